"""A position, its parts, and positions to reason about."""

from collections.abc import Iterable, Mapping
from random import Random

from redwinter.engine.board.counters import HIDDEN, SIDES
from redwinter.engine.board.hexes import Hex
from redwinter.engine.config import GameConfig
from redwinter.engine.game import Game, read_options
from redwinter.engine.hidden_units import draw_hidden_units
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.fog_of_war import Viewer
from redwinter.engine.rules.stacking import is_within_limit, load_of
from redwinter.engine.scenario.format import Scenario
from redwinter.engine.state import (
    STRENGTH_MARKS,
    Arrival,
    DugInMarker,
    Factor,
    FogMarkers,
    Mark,
    Odds,
    Outcome,
    Phase,
    State,
    Unit,
    ids_of,
)


def opening_position(scenario: Scenario, options: Iterable[str] = ()) -> State:
    """The position once both sides have set up as suggested, before anybody has acted."""
    game = Game.new(scenario, options=options)
    while (decision := game.decision) and decision.kind == "setup":
        game.submit(decision.default)
    return game.view(None)


def is_playable(view: State) -> bool:
    """Whether `Game.from_view` can go on from it: no fight is under way, and no stack is passing another."""
    seen = ([i for i in ids if not i.startswith(HIDDEN)] for s in view.stacks.values() for ids in s.values())
    at_rest = not view.fight and all(is_within_limit(load_of(ids)) for ids in seen)
    return at_rest and view.phase in ("reset", "action", "combat") and not view.outcome


def imagine(view: State, hexes: Mapping[str, Hex]) -> State:
    """The view with these units put in these hexes, or with NOWHERE lifted. Control and markers stay."""
    other = view.copy()
    for id_, hex_ in hexes.items():
        other.put(other.units[id_]._replace(hex=hex_, status="map" if hex_ else "removed", arrival=None))
    return other


def guessed(view: State, viewer: Viewer | None) -> State:
    """The view with one guess, always the same, at whatever Fog of War hides from the viewer."""
    for side in SIDES:
        if viewer in (side, "watcher"):
            view = draw_hidden_units(view, side, Random(0))
    return view
