"""15 Supply."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import chain, islice
from typing import Final

from redwinter.engine.board.counters import ENEMY, Side
from redwinter.engine.board.hexes import NEIGHBOURS, NOWHERE, Hex
from redwinter.engine.board.terrain import ROAD_LINKS
from redwinter.engine.state import State

_Links = Sequence[Iterable[Hex]]
_Tree = dict[Hex, Hex]
"""Each hex reached, and the hex from which it was reached."""

# A path has two legs: a few hexes over any ground, then a line of any length to the source. The Soviet line
# is a road (15.2). The Finnish one may run anywhere (15.3), so its first leg only leaves the starting hex.
_FIRST_LEG: Final[dict[Side, int]] = {"soviet": 4, "finnish": 1}
_LINES: Final[dict[Side, _Links]] = {"soviet": ROAD_LINKS, "finnish": NEIGHBOURS}


def supply_path(state: State, side: Side, start: Hex) -> tuple[Hex, ...] | None:
    """A path from `start` to the side's source, both included, or None if it is out of supply."""
    sources, is_open = state.config.sides[side].sources, _openness(state, side)
    if start in sources:
        return (start,)
    if not any(map(is_open, sources)):
        return None
    to_go = _line_lengths(side, sources)
    first_leg: _Tree = {}
    line: _Tree = {}
    for ring in islice(_rings([start], NEIGHBOURS, is_open, first_leg), _FIRST_LEG[side] + 1):
        # The line is sought from the hexes that would be nearest the source if nothing were in the way.
        queue = sorted([(to_go[h], h) for h in ring if h in to_go and h not in line])
        line.update(dict.fromkeys([h for _, h in queue], NOWHERE))
        while queue:
            left, here = heappop(queue)
            if not left:
                back = _walk(line, here)
                return tuple(reversed(back + _walk(first_leg, back[-1])[1:]))
            for there in _LINES[side][here]:
                if there not in line and is_open(there):
                    line[there] = here
                    heappush(queue, (to_go[there], there))
    return None


def is_in_supply(state: State, side: Side, hex_: Hex) -> bool:
    # Mostly the way that an empty map would offer is open, and nothing need be sought.
    way = _shortest_ways(side, state.config.sides[side].sources).get(hex_)
    return bool(way and all(map(_openness(state, side), way))) or supply_path(state, side, hex_) is not None


def supplied_hexes(state: State, side: Side) -> frozenset[Hex]:
    """Every hex from which the side could trace supply now: the same legs, from the source outward."""
    own, hexes = state.config.sides[side], state.config.hexes
    unseen = set(filter(_openness(state, side), own.open_hexes))
    reached = unseen.intersection(own.sources)
    for links, length in ((_LINES[side], len(unseen)), (NEIGHBOURS, _FIRST_LEG[side] - 1)):
        ring = reached
        for _ in range(length):
            unseen -= ring
            if not (ring := unseen.intersection(chain.from_iterable(map(links.__getitem__, ring)))):
                break
            reached |= ring
    # The starting hex itself is not tested, so one more ring counts, open or not.
    return hexes.difference(
        [h for h in hexes - reached if h not in own.sources and reached.isdisjoint(NEIGHBOURS[h])]
    )


def _openness(state: State, side: Side) -> Callable[[Hex], bool]:
    """A path enters no enemy hex, and no eZOC hex without a friendly unit (15.4, 7.2)."""
    allowed, friends = state.config.sides[side].open_hexes, state.stacks[side]
    enemies, zone = state.stacks[ENEMY[side]], state.zones[ENEMY[side]]
    return lambda h: h in allowed and h not in enemies and (not zone[h] or h in friends)


@cache
def _line_lengths(side: Side, sources: tuple[Hex, ...]) -> dict[Hex, int]:
    """On an empty map, for each hex that a line leads from."""
    rings = _rings(list(sources), _LINES[side], bool, {})
    return {h: length for length, ring in enumerate(rings) for h in ring}


@cache
def _shortest_ways(side: Side, sources: tuple[Hex, ...]) -> dict[Hex, tuple[Hex, ...]]:
    """On an empty map, the hexes that a path from each hex enters."""
    tree: _Tree = {}
    line = [h for ring in _rings(list(sources), _LINES[side], bool, tree) for h in ring]
    ways = {h: tuple(_walk(tree, tree[h])) for h in line}
    for ring in islice(_rings(line, NEIGHBOURS, bool, tree), 1, _FIRST_LEG[side] + 1):
        ways |= {h: (tree[h], *ways[tree[h]]) for h in ring}
    return ways


def _rings(
    ring: list[Hex], links: _Links, is_open: Callable[[Hex], bool], tree: _Tree
) -> Iterator[list[Hex]]:
    """These hexes, then the open ones a link farther, and so on. `tree` records the ways."""
    tree.update(dict.fromkeys(ring, NOWHERE))
    while ring:
        yield ring
        inner, ring = ring, []
        for here in inner:
            for there in links[here]:
                if there not in tree and is_open(there):
                    tree[there] = here
                    ring.append(there)


def _walk(tree: _Tree, hex_: Hex) -> list[Hex]:
    path = []
    while hex_:
        path.append(hex_)
        hex_ = tree[hex_]
    return path
