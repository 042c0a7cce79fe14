"""16.2 Bonfires and 16.3 sub-zero losses."""

from collections.abc import Sequence

from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.modifiers import cold_factors
from redwinter.engine.rules.movement import may_act
from redwinter.engine.rules.zones import is_far_from_enemy
from redwinter.engine.state import Factor, State, Unit


def is_bonfire_night(state: State, side: Side) -> bool:
    return state.is_night and side == "soviet"


def may_build_bonfire(state: State, unit: Unit) -> Refusal | None:
    if not is_bonfire_night(state, unit.side):
        return Refusal("16.2", "no_bonfires")
    if ("rested" not in unit.marks or "sheltered" in unit.marks) and (refusal := may_act(unit)):
        return refusal
    return may_have_bonfire(state, unit.hex, "pinned" in unit.marks)


def may_have_bonfire(state: State, hex_: Hex, pinned: bool = False) -> Refusal | None:
    """What a Bonfire asks of its hex."""
    if hex_ in LAKE:
        return Refusal("16.2", "bonfire_on_ice")
    if pinned or not is_far_from_enemy(state, "soviet", hex_):
        return Refusal("16.2", "bonfire_near_enemy")
    return None


def freezing_groups(state: State) -> list[Sequence[Unit]]:
    """Who rolls together, Soviets first: those exposed in each hex, and each raider alone (16.4)."""
    groups: list[Sequence[Unit]] = []
    for side in SIDES:
        for hex_ in sorted(state.stacks[side]):
            stack = state.combat_units_at(hex_)
            if side == "soviet":
                groups.append([u for u in stack if "sheltered" not in u.marks])
            else:
                groups.append([u for u in stack if "skull" in u.marks and "raider" not in u.marks])
                groups += [[u] for u in stack if "raider" in u.marks]
    return [group for group in groups if group]


def sub_zero_modifiers(side: Side, hex_: Hex) -> tuple[Factor, ...]:
    return cold_factors(side, hex_ in LAKE)
