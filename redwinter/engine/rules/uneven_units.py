"""H4 Uneven units."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod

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


def with_bonus(companies: Sequence[Unit], bonus: int) -> list[Unit]:
    """Untried companies as they could turn out, with this change to their total CS."""
    quality: Mark = "strong" if bonus > 0 else "weak"
    return [u.with_marks(u.marks | {quality}) if n < abs(bonus) else u for n, u in enumerate(companies)]


def ways_to_prove(state: State, units: Sequence[Unit]) -> Iterator[tuple[list[Unit], float]]:
    """Every way that a few units could be once the untried have rolled, with its chance."""
    rolling = untried(state, units)
    each = [
        [(with_bonus([unit], bonus)[0], chance) for bonus, chance in bonus_chances(unit.side, 1).items()]
        if unit in rolling
        else [(unit, 1.0)]
        for unit in units
    ]
    for way in product(*each):
        yield [unit for unit, _ in way], prod(chance for _, chance in way)
