"""A march: a move of several turns toward a far hex, made a leg at a time and only while it is safe."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Final, Literal, NamedTuple

from redwinter.engine.board.counters import ENEMY
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.options import FRICTION_FIRE
from redwinter.engine.queries.danger import Threats
from redwinter.engine.queries.position import imagine
from redwinter.engine.rules.friction_fire import friction_shots
from redwinter.engine.rules.movement import Mover, Path
from redwinter.engine.rules.sight import spotter_hexes
from redwinter.engine.rules.supply import supplied_hexes
from redwinter.engine.state import State, Unit

Obstacle = Literal["no_way", "attack", "fire", "supply", "full"]

_ZONE_DETOUR: Final = 40  # half MP worth going round for, as an eZOC would end a leg (7.1)


class MarchLeg(NamedTuple):
    path: Path
    """Empty if the units should stay where they are."""
    obstacle: Obstacle | None = None
    """What keeps them from going as far as they could."""


class MarchRoutes:
    """The cheapest ways for a stack on the map or about to enter, however many turns they take."""

    def __init__(self, view: State, units: Sequence[Unit]) -> None:
        self._mover = mover = Mover(view, units)
        self._came_from: dict[Hex, Hex] = {}
        self._queue = [(0, mover.origin, NOWHERE)]

    def to(self, goal: Hex) -> Path:
        """Empty if there is none."""
        mover, came_from, queue = self._mover, self._came_from, self._queue
        while queue and goal not in came_from:
            cost, here, before = heappop(queue)
            if here not in came_from:
                came_from[here] = before
                for there, more in mover.steps_from(here):
                    if there not in came_from:
                        heappush(queue, (cost + more + _ZONE_DETOUR * bool(mover.zone[there]), there, here))
        path = []
        while goal in came_from and goal != mover.origin:
            path.append(goal)
            goal = came_from[goal]
        return tuple(reversed(path))


def next_leg(view: State, units: Sequence[Unit], goal: Hex) -> MarchLeg:
    """As far as the units can go without being shot at, cut off or open to attack next turn."""
    mover, ids = Mover(view, units), [u.id for u in units]
    way = MarchRoutes(view, units).to(goal)
    legs = [way[:length] for length in range(len(way), 0, -1) if not mover.may_move(way[:length])]
    if not legs:
        return MarchLeg((), "full" if way else "no_way")
    threats = Threats(view, mover.side, ids)
    supplied = supplied_hexes(imagine(view, dict.fromkeys(ids, NOWHERE)), mover.side)

    def obstacle(leg: Path) -> Obstacle | None:
        if view.zones[ENEMY[mover.side]][leg[-1]] or threats.at(leg[-1]):
            return "attack"
        steps = zip((mover.origin, *leg), leg, strict=False) if view.uses(FRICTION_FIRE) else ()
        if spotter_hexes(view, ENEMY[mover.side], leg[-1]) or any(
            friction_shots(view, units, *s) for s in steps
        ):
            return "fire"
        return (
            "supply" if leg[-1] not in supplied and (mover.origin in supplied or not mover.origin) else None
        )

    first = obstacle(legs[0])
    return MarchLeg(next((leg for leg in legs[1:] if not obstacle(leg)), ()) if first else legs[0], first)
