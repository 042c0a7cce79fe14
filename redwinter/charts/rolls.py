"""A roll that is about to be made at the table, whatever the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redwinter.charts.dice import DiceSet


class SumLine(NamedTuple):
    """A strength, shift or modifier, as the player would check it."""

    label: str
    figure: str = ""
    rule: str = ""


@dataclass(frozen=True)
class PreparedRoll:
    """`result` and `sequel` take the total of the dice alone; `modifier` is already allowed for."""

    title: str
    dice: DiceSet
    result: Callable[[int], str]
    column: str = ""
    modifier: int = 0
    lines: Sequence[SumLine] = ()
    legend: str = ""
    """How to read the results."""
    sequel: "Callable[[int], PreparedRoll | None] | None" = None
    """The roll that follows this one, as a raid's fight does."""

    @property
    def summary(self) -> object:
        """Equal for two that are the same roll."""
        return self.title, self.column, self.lines

    def chances(self) -> dict[str, float]:
        return self.dice.chances(self.result)

    def final_chances(self) -> dict[str, float]:
        """Of each result once any sequel has been rolled too."""
        final: dict[str, float] = {}
        for total, share in self.dice.chances(str).items():
            sequel = self.sequel and self.sequel(int(total))
            for result, chance in sequel.chances().items() if sequel else [(self.result(int(total)), 1.0)]:
                final[result] = final.get(result, 0) + share * chance
        return final

    def told(self, dice: Sequence[int], typed: bool) -> tuple[str, str]:
        """For the log: the result, and enough to work it out again by hand."""
        total, at = sum(dice), f" at {self.column}" * bool(self.column)
        rolled = f"{'own dice' if typed else 'rolled'} {'+'.join(map(str, dice))}" + f" = {total}" * (
            len(dice) > 1
        )
        rolled += f", modified to {total + self.modifier}" * bool(self.modifier)
        figures = [line.label + f" ({line.figure})" * bool(line.figure) for line in self.lines]
        return f"{self.title}{at}: {self.result(total)}", "; ".join([*figures, rolled])


def chance_text(chance: float) -> str:
    """Never "0.0%" for what can happen."""
    return "<0.1%" if chance < 0.0005 else "100%" if chance == 1 else f"{min(chance, 0.999):.1%}"
