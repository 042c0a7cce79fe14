"""14 Digging in."""

from redwinter.engine.board.counters import Counter, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.movement import may_act
from redwinter.engine.rules.zones import in_enemy_zone
from redwinter.engine.state import State, Unit


def markers_left(state: State, side: Side) -> int:
    return state.config.sides[side].markers - sum(
        marker.side == side for marker in state.dug_in_markers.values()
    )


def can_dig(counter: Counter) -> bool:
    return counter.kind in ("infantry", "engineer", "mg")


def actions_to_dig(night: bool, engineer: bool = False) -> int:
    """Two, on different turns (14.2); one for the engineer, or at night (14.5)."""
    return 1 if night or engineer else 2


def may_dig_at(hex_: Hex) -> Refusal | None:
    return Refusal("14.1", "dig_on_ice") if hex_ in LAKE else None


def may_dig(state: State, unit: Unit) -> Refusal | None:
    if not can_dig(unit.counter):
        return Refusal("14.1", "cannot_dig")
    if refusal := may_act(unit):
        return refusal
    if refusal := may_dig_at(unit.hex):
        return refusal
    if state.is_dug_in(unit.hex):
        return Refusal("14.2", "already_dug_in", hex=unit.hex)
    covered = unit.counter.kind == "engineer" and len(state.combat_units_at(unit.hex)) > 1
    if in_enemy_zone(state, unit) and not (covered or state.is_night):
        return Refusal("14.1", "dig_next_to_enemy", unit=unit.id)
    if unit.hex not in state.dug_in_markers:
        return None if markers_left(state, unit.side) else Refusal("14.1", "no_marker_left")
    return None if finishes_digging(state, unit) else Refusal("14.2", "dig_later")


def finishes_digging(state: State, unit: Unit) -> bool:
    begun = state.dug_in_markers.get(unit.hex)
    done = 1 + (begun is not None and begun.turn < state.turn)
    return done >= actions_to_dig(state.is_night, unit.counter.kind == "engineer")


def may_lift(state: State, side: Side, hex_: Hex) -> Refusal | None:
    if hex_ not in state.dug_in_markers or state.dug_in_markers[hex_].side != side:
        return Refusal("14.1", "no_marker_to_lift", hex=hex_)
    return None
