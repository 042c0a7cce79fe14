"""H4 Uneven units."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from redwinter.engine.board.counters import Side
from redwinter.engine.options import UNEVEN_UNITS
from redwinter.engine.state import QUALITY_BONUS, Mark, State, Unit


def quality_of(side: Side, pips: int) -> Mark:
    return "strong" if pips >= 5 else "weak" if pips <= 2 and side == "finnish" else "ordinary"


def untried(state: State, units: Iterable[Unit]) -> list[Unit]:
    """The companies among these that would roll if they fought now."""
    if not state.uses(UNEVEN_UNITS):
        return []
    return [unit for unit in units if unit.counter.is_company and unit.marks.isdisjoint(QUALITY_BONUS)]


@cache
def bonus_chances(side: Side, companies: int) -> dict[int, float]:
    """The chance of each change to the total CS of so many untried companies.

    No company is printed with less than 2, so the floor of 1 never cuts a change short.
    """
    if not companies:
        return {0: 1.0}
    chances = defaultdict[int, float](float)
    for bonus, chance in bonus_chances(side, companies - 1).items():
        for pips in range(1, 7):
            chances[bonus + QUALITY_BONUS[quality_of(side, pips)]] += chance / 6
    return dict(chances)
