"""Finding a column and a result in a chart's table. A roll or column past the end counts as the last."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from redwinter.charts.dice import DiceSet, parse_dice
from redwinter.charts.format import ChartTable, Modified
from redwinter.charts.headings import number_range, numbered, ratio_range
from redwinter.engine.queries.toml_files import fold


class ChartCell(NamedTuple):
    """A place in a chart, by its names and headings."""

    table: str
    row: str
    column: str


class RolledTable:
    """A sound table that has dice. Columns are counted from 0."""

    def __init__(self, table: ChartTable) -> None:
        assert table.dice
        self.table = table
        self.dice: DiceSet = parse_dice(table.dice)._replace(first_face=table.first_face)
        self._rows = sorted((found.low, row) for row in table.rows if (found := number_range(row)))
        read = ratio_range if table.column_by == "ratio" else number_range
        self._lows = [found.low for heading in table.columns if (found := read(heading))]

    @property
    def row_headings(self) -> list[str]:
        return [row for _, row in self._rows]

    def row_for(self, total: int) -> str:
        return self._rows[max(0, bisect_right(self._rows, Fraction(total), key=lambda row: row[0]) - 1)][1]

    def result(self, column: int, total: int) -> str:
        return self.table.rows[self.row_for(total)][column]

    def chances(self, column: int, modifier: int = 0) -> dict[str, float]:
        return self.dice.chances(lambda total: self.result(column, total + modifier))

    def column_for(self, attack: int, defence: int) -> int:
        """Of a ratio or a difference. What falls between two columns takes the lower."""
        if self.table.column_by == "difference":
            return self._column_at(Fraction(attack - defence))
        return self._column_at(Fraction(attack, defence)) if defence > 0 else len(self._lows) - 1

    def shifted(self, column: int, shift: int) -> int:
        return max(0, min(len(self.table.columns) - 1, column + shift))

    def column_named(self, name: str) -> int:
        """By its heading, or by a ratio, a difference or a number like the headings'. Raises ValueError."""
        table = self.table
        if fold(name) in (headings := [fold(heading) for heading in table.columns]):
            return headings.index(fold(name))
        if table.column_by == "picked":
            column = _numbered_column(table.columns, name)
        else:
            found = ratio_range(name) if table.column_by == "ratio" else number_range(name)
            column = self._column_at(found.low) if found and found.low == found.high else None
        if column is None:
            raise ValueError(f"there is no column {name[:60]!r}; the columns are {', '.join(table.columns)}")
        return column

    def _column_at(self, figure: Fraction) -> int:
        return max(0, bisect_right(self._lows, figure) - 1)


def _numbered_column(headings: Sequence[str], name: str) -> int | None:
    """Among "m6" to "m1", "4" is "m4" and "m8" is "m6"."""
    parts = [part for heading in headings if (part := numbered(heading))]
    words, numbers, asked = {word for word, _ in parts}, [number for _, number in parts], numbered(name)
    if not asked or len(parts) < len(headings) or len(words) > 1 or asked[0] not in ("", *words):
        return None
    number = max(min(numbers), min(max(numbers), asked[1]))
    return numbers.index(number) if number in numbers else None


def rows_in_order(table: ChartTable) -> list[str]:
    return RolledTable(table).row_headings if table.dice else list(table.rows)


def amount_text(modified: Modified, value: int) -> str:
    """ "+2", or for columns "2R"."""
    if modified == "column" and value:
        return f"{abs(value)}{'R' if value > 0 else 'L'}"
    return f"{value:+d}" if value else "0"


def modified_text(table: ChartTable, modified: Modified) -> str:
    return {"attack": table.sides[0], "defence": table.sides[1]}.get(modified, modified.title())
