"""Whole retreats: every way that 8.5.2 leaves to units that keep together, hex by hex."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from redwinter.engine.board.counters import PAJARI
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.rules.retreat import RetreatingUnit, RetreatPaths, retreat_toll
from redwinter.engine.rules.zones import heeded_zone
from redwinter.engine.state import State


class RetreatRoute(NamedTuple):
    hexes: tuple[Hex, ...]
    """The last is NOWHERE if it leaves the map."""
    toll: int


def retreat_routes(
    state: State, runners: Sequence[RetreatingUnit], ids: Collection[str], foes: Sequence[Hex]
) -> Iterator[RetreatRoute]:
    """For those of the runners named in `ids`: the lowest toll first, and off the map last."""
    troops = tuple(r for r in runners if r.id != PAJARI)
    places = [place for place, runner in enumerate(troops) if runner.id in ids]
    if not places:
        return
    paths = RetreatPaths(state, [r.id for r in troops])
    zone = heeded_zone(state, [state.units[troops[place].id] for place in places])
    queue = [(False, 0, 0, False, tuple[Hex, ...](), troops)]
    while queue:
        _, in_zone, _, _, hexes, troops = heappop(queue)
        if not troops[places[0]].left:
            yield RetreatRoute(hexes, retreat_toll(in_zone))
            continue
        for hex_ in paths.choices(troops, troops[places[0]], foes):
            ahead = list(troops)
            for place in places:
                if place != places[0] and paths.may_enter(ahead, ahead[place], hex_, foes):
                    break
                ahead[place] = ahead[place].step(hex_)
            else:
                # Among equals, go on from the longest way, and keep off the ice.
                rank = hex_ == NOWHERE, in_zone + (zone[hex_] > 0), -len(hexes), hex_ in LAKE
                heappush(queue, (*rank, (*hexes, hex_), tuple(ahead)))
