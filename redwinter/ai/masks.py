"""Sets of hexes as the bits of one integer, so that a march over the whole map costs microseconds.

These are estimates for looking ahead. Every move that is played takes its path from the engine.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Final, NamedTuple

from redwinter.engine.queries.board import (
    HEXES,
    NEIGHBOURS,
    ROAD_LINKS,
    TABLE_SIZE,
    Hex,
    column_of,
    is_hex,
    row_of,
)
from redwinter.engine.queries.combat import is_hampered
from redwinter.engine.queries.movement import MP, NEAR, Footing, footing_table

Mask = int

# Columns are skewed so that every hex has its neighbours 1, 32 and 33 bits away.
SHIFT: Final = tuple(33 * column_of(h) + row_of(h) - (column_of(h) + 1) // 2 for h in range(TABLE_SIZE))
"""Shifting a mask down by this brings the six neighbours of any hex to the same bits."""
BIT: Final = tuple(1 << SHIFT[h] + 33 if is_hex(h) else 0 for h in range(TABLE_SIZE))

FAR: Final = 200
"""The distance, in half MP, of what cannot be reached."""
_THROUGH_ZONE: Final = 6
_THROUGH_ENEMY: Final = 12


def mask_of(hexes: Iterable[Hex]) -> Mask:
    mask = 0
    for hex_ in hexes:
        mask |= BIT[hex_]
    return mask


@cache
def mask_of_area(hexes: frozenset[Hex]) -> Mask:
    return mask_of(hexes)


def spread(mask: Mask) -> Mask:
    """These hexes and their neighbours, with stray bits beyond the map's edge."""
    pair = mask | mask << 1
    return pair << 32 | pair >> 33 | pair | mask >> 1


MAP: Final = mask_of(HEXES)
RING: Final = tuple(mask_of(around) for around in NEIGHBOURS)
FIRM: Final = tuple(
    mask_of(n for n in around if not is_hampered(n, h)) for h, around in enumerate(NEIGHBOURS)
)
"""The neighbours from which a hex is attacked at full strength."""
_ROADS: Final = mask_of(h for h in HEXES if ROAD_LINKS[h])
_ROAD_RATE: Final = MP["road"]
_SOUTH, _NORTH_EAST, _SOUTH_EAST = (
    mask_of(h for h in HEXES if any(SHIFT[n] - SHIFT[h] == bits for n in ROAD_LINKS[h]))
    for bits in (1, 32, 33)
)
"""The hexes from which a road leads that way."""


def _along_roads(mask: Mask) -> Mask:
    onward = (mask & _SOUTH) << 1 | (mask & _NORTH_EAST) << 32 | (mask & _SOUTH_EAST) << 33
    return onward | mask >> 1 & _SOUTH | mask >> 32 & _NORTH_EAST | mask >> 33 & _SOUTH_EAST


class MoveCosts(NamedTuple):
    """The engine's costs for one kind of unit, as masks."""

    open: Mask
    costs: tuple[tuple[int, Mask], ...]
    """The hexes by what entering them costs without the road rate."""
    assault: bytes
    """The least that Assaulting each hex costs."""
    dearest_assault: int


@cache
def move_costs(footing: Footing, armor_rules: frozenset[str], allowed: frozenset[Hex]) -> MoveCosts:
    table, assault = footing_table(footing, armor_rules), bytearray(TABLE_SIZE)
    by_cost: dict[int, Mask] = defaultdict(int)
    for hex_ in allowed:
        if ways_in := [table[n][hex_] for n in NEIGHBOURS[hex_] if hex_ in table[n]]:
            by_cost[min(cost.into_zone for cost in ways_in)] |= BIT[hex_]
            assault[hex_] = min(cost.assault for cost in ways_in)
    return MoveCosts(sum(by_cost.values()), tuple(sorted(by_cost.items())), bytes(assault), max(assault))


def flood(start: Mask, allowance: int, ways: MoveCosts, enemies: Mask, zone: Mask) -> list[Mask]:
    """For each number of half MP up to the allowance, where a move of at most that cost can end."""
    unseen = ways.open & ~(enemies | start)
    clear = MAP & ~zone
    roads = _ROADS & clear
    first = min(allowance, MP["leave_zone"]) if start & zone else 0
    due = [0] * (allowance + 2)
    within = [start] * (first + 1)
    seen = frontier = start
    for spent in range(first, allowance):
        if frontier:
            near = spread(frontier)
            for cost, hexes in ways.costs:
                if spent + cost > allowance:
                    break
                due[spent + cost] |= near & hexes
            if on_road := frontier & _ROADS:
                due[spent + _ROAD_RATE] |= _along_roads(on_road) & roads
        if frontier := due[spent + 1] & unseen:
            unseen ^= frontier
            seen |= frontier
            frontier &= clear
        within.append(seen)
    within[-1] |= spread(start) & unseen  # one hex is always allowed
    return within


def watched_by(stacks: Mask) -> Mask:
    """The hexes that are not far from these."""
    for _ in range(NEAR):
        stacks = spread(stacks)
    return stacks


def extended_march(start: Mask, allowance: int, enemies: Mask) -> Mask:
    """Where Extended Movement can end (4.3)."""
    quiet = _ROADS & ~watched_by(enemies)
    reached = start & quiet
    for _ in range((allowance + MP["extended_bonus"]) // _ROAD_RATE if reached else 0):
        reached |= _along_roads(reached) & quiet
    return reached


class Distances(dict[Hex, int]):
    """Half MP from each hex to the nearest goal, worked out as far as it is asked for.

    Enemies and their zones do not bar the way, but cost about what forcing them takes.
    """

    def __init__(self, goal: Mask, ways: MoveCosts, enemies: Mask = 0) -> None:
        super().__init__()
        self._within = [goal]
        self._rest = _widen(goal, ways, enemies)

    def __missing__(self, hex_: Hex) -> int:
        self[hex_] = found = self.nearest(BIT[hex_])
        return found

    def nearest(self, hexes: Mask) -> int:
        within = self._within
        while not within[-1] & hexes:
            if not (wider := next(self._rest, 0)):
                return FAR
            within.append(wider)
        low, high = 0, len(within) - 1
        while low < high:
            middle = (low + high) // 2
            if within[middle] & hexes:
                high = middle
            else:
                low = middle + 1
        return low

    def way_from(self, hex_: Hex) -> list[Hex]:
        """The hexes of a short way to the goal."""
        way = []
        while self[hex_] > self[step := min(NEIGHBOURS[hex_], key=self.__getitem__)]:
            way.append(hex_ := step)
        return way


def _widen(goal: Mask, ways: MoveCosts, enemies: Mask) -> Iterator[Mask]:
    zone = spread(enemies)
    costs = [(cost, hexes & ~zone) for cost, hexes in ways.costs]
    costs += [(_THROUGH_ZONE, zone & ~enemies), (_THROUGH_ENEMY, enemies)] if enemies else []
    roads = _ROADS & ~zone
    due = [0] * (FAR + _THROUGH_ENEMY)
    due[2] = seen = goal
    unseen, on_road = ways.open & ~goal, 0
    for spent in range(1, FAR):
        reached = spread(due[spent]) if due[spent] else 0
        if on_road:
            reached |= _along_roads(on_road)
        if reached := reached & unseen:
            unseen ^= reached
            seen |= reached
            for cost, hexes in costs:
                due[spent + cost] |= reached & hexes
        on_road = reached & roads
        yield seen
        if not unseen:
            return


@lru_cache(maxsize=256)
def open_distances(goal: Mask, ways: MoveCosts) -> Distances:
    """With nobody in the way."""
    return Distances(goal, ways)
