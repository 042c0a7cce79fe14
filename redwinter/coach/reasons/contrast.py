"""Two ways to play a decision side by side, and the words that all reasons share."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from statistics import median_low
from typing import NamedTuple

from redwinter.coach.choices import FIGHTS, units_in
from redwinter.coach.playouts import Comparison
from redwinter.coach.reasons.tally import Tally, Trace
from redwinter.engine import events as ev
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.combat import COMBAT_COLUMNS
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.scenarios import wording


class Tip(StrEnum):
    """Headings of docs/tactics.md."""

    TERMS = "Play for the victory terms"
    WEIGH = "Weigh each attack"
    DANGER = "Look before you stop"
    TWO_SIDES = "Attack from two sides"
    RETREAT = "Cut the retreat"
    SUPPORT = "Stack your support"
    ICE = "Respect the ice"
    MGS = "Guard your machine guns"
    REST = "Rest reduced companies"
    DIG = "Dig in early"
    SUPPLY = "Mind the supply line"
    ALIVE = "Keep your army alive"
    SPREAD = "One company to a hex"
    NIGHT = "Own the night"
    PRESS = "Press early"
    WARM = "Keep warm"
    ARMOR = "Spend armor with care"

    @property
    def place(self) -> str:
        """In the help."""
        return f"tactics#{self.lower().replace(' ', '-')}"


class Reason(NamedTuple):
    weight: float
    """Roughly in VPs."""
    worse: str
    """What happens the worse way, as a clause to follow "As played,"; and `better` the same for the other."""
    better: str
    hint: str
    """A question that points at it without giving the answer."""
    tip: Tip
    hexes: tuple[Hex, ...] = ()
    units: tuple[str, ...] = ()


class Contrast:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.view = comparison, comparison.decision.view
        self.side = side = comparison.decision.side
        self.enemy, self.count = ENEMY[side], len(comparison.worse)
        self.worse, self.better = Tally(comparison.worse, side), Tally(comparison.better, side)
        self.all_own = [u.id for u in self.view.units.values() if u.side == side and (u.hex or u.arrival)]
        self.own = self.all_own
        """The units of which a reason may say where they end the turn."""
        if self.view.phase == "action" and isinstance(comparison.worse_commands[-1], FIGHTS):
            # Normal moves the others in the playouts, and that is not the player's doing.
            ordered = {id_ for command in comparison.worse_commands for id_ in units_in(command)}
            self.own = [id_ for id_ in self.own if id_ in ordered]

    def counts(self, test: Callable[[Trace], object]) -> tuple[int, int]:
        return self.worse.count(test), self.better.count(test)

    def share(self, difference: int) -> float:
        """One playout more or less is no difference."""
        return difference / self.count if difference > 1 else 0.0

    def times(self, count: int) -> str:
        if count == self.count:
            return f"in all {count} replays"
        return f"in {count or 'none'} of {self.count} replays"

    def times_again(self, count: int) -> str:
        """After `times` has said of how many."""
        return f"they do so in {'all' if count == self.count else count or 'none'} of them"


def unit_names(ids: Sequence[str]) -> str:
    """Such as "A, B and C", or "A, B and 3 other units"."""
    names = name_units(ids).split(", ")
    return wording.listed(names if len(names) <= 3 else [*ids[:2], f"{len(ids) - 2} other units"])


def steps_text(count: float) -> str:
    return "nothing" if count < 0.05 else wording.counted(round(count, 1), "step")


def column_text(rolls: Sequence[ev.Fought]) -> str:
    columns = [COMBAT_COLUMNS.index(roll.odds.column) for roll in rolls]
    return f"{'about ' * (len(set(columns)) > 1)}{COMBAT_COLUMNS[median_low(columns)]}"


def is_concentric(rolls: Sequence[ev.Fought]) -> bool:
    """In most of these fights."""
    return 2 * sum(any(shift.code == "concentric" for shift in r.odds.shifts) for r in rolls) > len(rolls)
