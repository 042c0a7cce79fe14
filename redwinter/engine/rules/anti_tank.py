"""11 Anti-tank fire."""

from typing import Final

from redwinter.engine.board.counters import ARMOR, COUNTERS
from redwinter.engine.board.hexes import distance
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.fire import may_take_part
from redwinter.engine.rules.modifiers import anti_tank_factors
from redwinter.engine.rules.sight import may_see_to_fire
from redwinter.engine.state import Factor, State, Unit

ANTI_TANK_GUNS: Final = tuple(c.id for c in COUNTERS.values() if c.at_range)


def has_an_anti_tank_shot(state: State, gun: Unit) -> Refusal | None:
    """Whether the gun may begin to fire. Neither an eZOC nor Suppression stops it."""
    if gun.id not in ANTI_TANK_GUNS or not gun.hex:
        return Refusal("11.0", "not_an_at_gun", unit=gun.id)
    if "retreated" in gun.marks:
        return Refusal("8.5.2.3", "has_retreated", unit=gun.id)
    fight = state.fight
    if fight and fight.kind == "assault":
        return None if gun.hex == fight.target else Refusal("11.2", "at_gun_not_defending")
    supports = fight is not None and any(shot.unit == gun.id for shot in fight.support)
    if supports or "fired" in gun.marks or "fired_at_armor" in gun.marks:
        return Refusal("11.0", "at_gun_fires_once", unit=gun.id)
    return may_take_part(state, gun)


def may_aim_at(state: State, gun: Unit, target: Unit) -> Refusal | None:
    """On its own a gun fires at any point of the phase, even at a hex that 8.1 has closed."""
    if not (target.counter.is_armor and target.hex):
        return Refusal("11.0", "at_target_not_armor")
    if fight := state.fight:
        if target.id not in (*fight.attackers, *fight.defenders, *(shot.unit for shot in fight.support)):
            return Refusal("11.2", "at_target_not_in_fight", target=target.id)
    elif target.hex in state.fought:
        return Refusal("11.0", "at_after_combat", hex=target.hex)
    if distance(gun.hex, target.hex) > gun.counter.at_range:
        return Refusal("11.0", "at_out_of_range", target=target.id, range=gun.counter.at_range, unit=gun.id)
    return may_see_to_fire(state, gun.side, gun.hex, target.hex)


def armor_targets(state: State, gun: Unit) -> list[Unit]:
    return [target for target in state.on_map(ARMOR) if not may_aim_at(state, gun, target)]


def anti_tank_modifiers(state: State, gun: Unit, target: Unit) -> tuple[Factor, ...]:
    assaulting = state.fight is not None and state.fight.kind == "assault"
    return anti_tank_factors(gun.counter, target.counter, assaulting, distance(gun.hex, target.hex) == 1)
