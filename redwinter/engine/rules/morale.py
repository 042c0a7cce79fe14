"""The morale bonus, Soviet morale collapse (17.0.4) and the Finnish change of stance (17.1)."""

from collections.abc import Iterable
from typing import Final

from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.state import State, Unit

_FIRST_COLLAPSE_TURN: Final = 6  # until then the division is still arriving


def morale_holder(state: State) -> Side | None:
    for side in SIDES:
        if state.turn in state.config.sides[side].morale_turns:
            return side
    return None


def is_demoralized(state: State, unit: Unit) -> bool:
    return "collapsed" in state.facts and unit.side == "soviet" and not unit.counter.is_armor


def any_demoralized(state: State, units: Iterable[Unit]) -> bool:
    if "collapsed" in state.facts:
        for unit in units:
            if is_demoralized(state, unit):
                return True
    return False


def soviet_backbone(state: State) -> int:
    """The full-strength Soviet companies and MGs on the map."""
    return sum(u.counter.kind in ("infantry", "mg") and not u.reduced for u in state.units_of("soviet"))


def morale_collapses(state: State) -> bool:
    threshold = state.config.rules.morale_collapse
    if threshold is None or state.turn < _FIRST_COLLAPSE_TURN or "collapsed" in state.facts:
        return False
    return soviet_backbone(state) <= threshold


def may_change_stance(state: State) -> bool:
    """Asked at the end of a game turn."""
    turns = state.config.rules.stance_change
    return turns is not None and turns[0] <= state.turn <= turns[1] and state.stance_turn is None
