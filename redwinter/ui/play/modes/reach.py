"""All that the map shows of where some units can go."""

from collections.abc import Sequence
from typing import NamedTuple

from redwinter.engine.queries.board import NOWHERE, Hex
from redwinter.engine.queries.chances import assault_odds, result_chances
from redwinter.engine.queries.movement import Mover, Path, Route, supplied_hexes
from redwinter.engine.queries.position import Odds, State, Unit, imagine

Approaches = dict[Hex, list[tuple[Route, Odds]]]
"""The ways to Assault each hex, the most promising first."""


class Reach(NamedTuple):
    mover: Mover
    routes: dict[Hex, Route]
    approaches: Approaches
    cut_off: list[Hex]
    exits: dict[Hex, Path]


def reach_of(view: State, units: Sequence[Unit], via: Path) -> Reach:
    """Of units that may move together, after the way to their last waypoint."""
    mover, side = Mover(view, units), units[0].side
    ends = {h: route for h, route in mover.reach(via).items() if h != mover.origin}
    routes = mover.routes(via) if mover.origin else {}
    sources = view.config.sides[side].sources
    exits = {h: r.path for h in sources if (r := routes.get(h)) and r.path and not mover.may_exit(r.path)}
    supplied = supplied_hexes(imagine(view, {u.id: NOWHERE for u in units}), side)
    approaches: Approaches = {}
    for target, route in mover.assaults(via):
        if odds := assault_odds(view, units, route.path, target):
            approaches.setdefault(target, []).append((route, odds))
    for ways in approaches.values():
        ways.sort(key=lambda way: (-_promise(way[1]), way[0].cost))
    return Reach(mover, ends, approaches, [h for h in ends if h not in supplied], exits)


def _promise(odds: Odds) -> float:
    return sum(chance * (theirs - mine) for (mine, theirs), chance in result_chances(odds).items())
