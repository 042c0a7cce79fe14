"""What a player at the table says of a roll on a chart file's table."""

from dataclasses import dataclass, field

from redwinter.charts.format import UNREADABLE, ChartModifier, Modified
from redwinter.charts.rolling import ChartCell, RolledTable, amount_text, modified_text
from redwinter.charts.rolls import PreparedRoll, SumLine


@dataclass
class ChartAtTable:
    """`values` has what has been set for each modifier, by its number in the table."""

    title: str
    name: str
    rolled: RolledTable
    picked: int = 0
    attack: int | None = None
    defence: int | None = None
    values: dict[int, int] = field(default_factory=dict)

    @property
    def modifiers(self) -> list[ChartModifier]:
        """The table's own, and two for whatever else the game's rules call for."""
        table = self.rolled.table
        return [*table.modifiers, _OTHER_MODIFIER, *[_OTHER_SHIFT] * (len(table.columns) > 1)]

    def value_of(self, number: int) -> int:
        """Until it is set, a modifier is as near to nothing as it can be."""
        modifier = self.modifiers[number]
        low, high = modifier.range or (0, 0)
        unset = min(modifier.choices.values(), key=abs) if modifier.choices else max(low, min(high, 0))
        return self.values.get(number, unset)

    def cell(self, total: int) -> ChartCell | None:
        """Where this total of the dice leads."""
        if (column := self.column) is None:
            return None
        row = self.rolled.row_for(total + self._sum("roll"))
        return ChartCell(self.name, row, self.rolled.table.columns[column])

    @property
    def column(self) -> int | None:
        """None while a strength is missing."""
        if self.rolled.table.column_by == "picked":
            return self.rolled.shifted(self.picked, self._sum("column"))
        strengths = self._strengths()
        return strengths and self.rolled.shifted(self.rolled.column_for(*strengths), self._sum("column"))

    def prepare(self) -> PreparedRoll | None:
        if (column := self.column) is None:
            return None
        rolled, table, modifier = self.rolled, self.rolled.table, self._sum("roll")
        lines = []
        if strengths := self._strengths():
            lines.append(
                SumLine("{} against {}".format(*strengths), table.columns[rolled.column_for(*strengths)])
            )
        elif self._sum("column"):
            lines.append(SumLine("Column before shifts", table.columns[self.picked]))
        for number, each in enumerate(self.modifiers):
            if value := self.value_of(number):
                whose = f" ({modified_text(table, each.applies_to)})" * (
                    each.applies_to in ("attack", "defence")
                )
                lines.append(SumLine(each.name + whose, amount_text(each.applies_to, value)))

        def result(total: int) -> str:
            text = rolled.result(column, total + modifier)
            return "unreadable" if text == UNREADABLE else text

        if len(table.columns) == 1:
            return PreparedRoll(self.title, rolled.dice, result, "", modifier, lines, table.columns[0])
        return PreparedRoll(self.title, rolled.dice, result, table.columns[column], modifier, lines)

    def _strengths(self) -> tuple[int, int] | None:
        if self.attack is None or self.defence is None:
            return None
        return self.attack + self._sum("attack"), self.defence + self._sum("defence")

    def _sum(self, modified: Modified) -> int:
        return sum(self.value_of(n) for n, each in enumerate(self.modifiers) if each.applies_to == modified)


_OTHER_MODIFIER = ChartModifier(name="Any other modifier", range=(-99, 99))
_OTHER_SHIFT = ChartModifier(name="Any other shift", applies_to="column", range=(-99, 99))
