"""10.5 Spotting and 10.6 line of sight."""

from collections.abc import Container
from functools import cache, partial
from typing import Final

from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NEIGHBOURS, NOWHERE, Hex, distance, distances_to, within
from redwinter.engine.board.sightlines import sightline
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.board.track import TURNS
from redwinter.engine.options import SNOW_SUITS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.snow_suits import soviet_sight
from redwinter.engine.state import State

_SHORE: Final = within(1, LAKE)
"""Only on the lake or next to it can a hex see, or be seen from, farther than its neighbours."""


def blockers(a: Hex, b: Hex, units: Container[Hex] = ()) -> list[Hex]:
    """The hexes that block the line: any that is not lake, or that is among `units`.

    A line along hexsides is blocked only with one on its left and one on its right. Beyond the map's edge
    counts as a blocking hex, NOWHERE. Hexes among `units` come first, and NOWHERE last.
    """
    line = sightline(a, b)
    found = _blocking(line.through, units)
    if line.left and (left := _blocking(line.left, units)) and (right := _blocking(line.right, units)):
        found += left + right
    return sorted(found, key=lambda h: (h not in units, not h)) if units or NOWHERE in found else found


def _blocking(hexes: tuple[Hex, ...], units: Container[Hex]) -> list[Hex]:
    return [h for h in hexes if h not in LAKE or h in units]


@cache
def _on_the_line(a: Hex, b: Hex) -> frozenset[Hex]:
    return frozenset[Hex]().union(*sightline(a, b))


class _Sight(dict[Hex, frozenset[Hex]]):
    """What each hex sees up to a limit, worked out when first asked."""

    def __init__(self, limit: int) -> None:
        self.limit = limit

    def __missing__(self, hex_: Hex) -> frozenset[Hex]:
        if self.limit == 1 or hex_ not in _SHORE:
            seen = frozenset(NEIGHBOURS[hex_])
        else:
            away, limit = distances_to(hex_), self.limit
            ring = [h for h in _SHORE if away[h] == limit]
            seen = _sight(self.limit - 1)[hex_].union(filter(partial(self._sees, hex_), ring))
        self[hex_] = seen
        return seen

    def _sees(self, a: Hex, b: Hex) -> bool:
        return a in self[b] if b in self else not blockers(a, b)


_sight: Final = cache(_Sight)
_SIGHT_ON: Final = {number: _sight(turn.sight) for number, turn in TURNS.items()}
_SOVIET_SIGHT_OF_SNOW_SUITS: Final = {number: _sight(soviet_sight(t.sight)) for number, t in TURNS.items()}


def sight_of(state: State, side: Side | None) -> _Sight:
    """`seen_from` for every hex."""
    in_snow_suits = side == "soviet" and SNOW_SUITS in state.config.options
    return (_SOVIET_SIGHT_OF_SNOW_SUITS if in_snow_suits else _SIGHT_ON)[state.turn]


def sight_limit(state: State, side: Side | None = None) -> int:
    return sight_of(state, side).limit


def seen_from(state: State, hex_: Hex, side: Side | None = None) -> frozenset[Hex]:
    """The hexes that can be spotted from this one on this turn, and from which it can be; by `side`."""
    return sight_of(state, side)[hex_]


def posts_of(state: State, side: Side) -> set[Hex]:
    """Where the side has a unit that can spot, Pajari too."""
    posts = set(state.stacks[side])
    if side == "finnish" and (pajari := state.pajari_hex):
        posts.add(pajari)
    return posts


def spotter_hexes(state: State, side: Side, target: Hex) -> list[Hex]:
    """Where the side has a unit, Pajari too, that spots the target."""
    seen = sight_of(state, side)[target]
    hexes = sorted(seen.intersection(state.stacks[side]))
    if side == "finnish" and (pajari := state.pajari_hex) in seen and pajari not in hexes:
        hexes.append(pajari)
    return hexes


def may_see_to_fire(state: State, side: Side, origin: Hex, target: Hex) -> Refusal | None:
    """Direct fire needs the firer's own line of sight, which friendly units block."""
    if target not in sight_of(state, side)[origin]:
        if distance(origin, target) > (limit := TURNS[state.turn].sight):
            return Refusal("10.6", "beyond_sight", limit=limit)
        if distance(origin, target) > (limit := sight_limit(state, side)):
            return Refusal(SNOW_SUITS, "snow_suits", limit=limit)
        return Refusal("10.6", "sight_blocked", hex=blockers(origin, target)[0])
    # Most lines pass no friend at all.
    if not _on_the_line(origin, target).isdisjoint(posts := state.stacks[side]) and (
        friends := blockers(origin, target, posts)
    ):
        return Refusal("10.6", "friends_in_the_way", hex=friends[0])
    return None
