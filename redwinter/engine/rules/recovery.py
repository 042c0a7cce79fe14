"""13.2 Replacements and 13.3 Recovery."""

from typing import Final

from redwinter.engine.board.counters import ENEMY, PAJARI, Side
from redwinter.engine.board.hexes import Hex, distance, within
from redwinter.engine.board.track import TURNS
from redwinter.engine.options import PLATOONS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import kitchens
from redwinter.engine.rules.modifiers import RecoveryFacts, recovery_factors
from redwinter.engine.rules.morale import is_demoralized, morale_holder
from redwinter.engine.rules.movement import may_act
from redwinter.engine.rules.stacking import may_stack
from redwinter.engine.rules.supply import is_in_supply, supplied_hexes
from redwinter.engine.rules.terrain_costs import open_hexes
from redwinter.engine.rules.zones import in_enemy_zone, is_far_from_enemy
from redwinter.engine.state import Factor, State, Unit

_REBUILD_RADIUS: Final = 10


def is_reduced_company(unit: Unit) -> bool:
    """Only these regain a step, by replacements (13.2) or by Recovery (13.3)."""
    return unit.counter.is_company and unit.reduced


def may_recover(state: State, unit: Unit) -> Refusal | None:
    """Only a reduced company clear of the enemy may try (13.3), also beside its own Bonfire (16.2)."""
    if not is_reduced_company(unit):
        return Refusal("13.3", "cannot_recover")
    if ("sheltered" not in unit.marks or "rested" in unit.marks) and (refusal := may_act(unit)):
        return refusal
    if in_enemy_zone(state, unit):
        return Refusal("13.3", "next_to_enemy", unit=unit.id)
    if is_demoralized(state, unit):
        return Refusal("17.0.4", "collapsed_no_recovery")
    return None


def pajari_can_help(state: State, unit: Unit) -> bool:
    """His bonus is open after he has moved in (12.3), but a raider takes no other action (16.4)."""
    return unit.hex == state.pajari_hex and "raider" not in state.units[PAJARI].marks


def recovery_facts(state: State, unit: Unit, with_pajari: bool = True) -> RecoveryFacts:
    return RecoveryFacts(
        unit.side,
        TURNS[state.turn].day,
        morale=morale_holder(state) == unit.side,
        far=is_far_from_enemy(state, unit.side, unit.hex),
        pajari=with_pajari and pajari_can_help(state, unit),
        night=state.is_night,
        out_of_supply=not is_in_supply(state, unit.side, unit.hex),
        kitchen=kitchens.is_fed(state, unit),
    )


def recovery_modifiers(state: State, unit: Unit, with_pajari: bool = True) -> tuple[Factor, ...]:
    return recovery_factors(recovery_facts(state, unit, with_pajari))


def may_restore(state: State, unit: Unit) -> Refusal | None:
    if not (is_reduced_company(unit) and unit.hex):
        return Refusal("13.2", "cannot_restore")
    if not state.replacements:
        return Refusal("13.2", "no_replacements")
    if not is_in_supply(state, unit.side, unit.hex):
        return Refusal("13.2", "unit_out_of_supply", unit=unit.id)
    return None


def rebuild_cost(unit: Unit, reduced: bool) -> int:
    """2 points reduced and 3 full (13.2.1); 1 for a platoon (20.2)."""
    return 1 if unit.counter.kind == "platoon" else 2 if reduced else 3


def may_pay_for_rebuild(state: State, unit: Unit, reduced: bool) -> Refusal | None:
    if (cost := rebuild_cost(unit, reduced)) > state.replacements:
        return Refusal("13.2.1", "too_few_replacements", cost=cost, left=state.replacements)
    return None


def may_rebuild(state: State, unit: Unit, reduced: bool, hex_: Hex) -> Refusal | None:
    """Without a hex, the unit comes as a reinforcement from the next turn on."""
    if unit.status != "dead_pool":
        return Refusal("13.2.1", "not_in_dead_pool", unit=unit.id)
    if reduced and unit.counter.reduced_cs is None:
        return Refusal(PLATOONS, "platoon_not_reducible")
    if refusal := may_pay_for_rebuild(state, unit, reduced):
        return refusal
    if not hex_:
        return Refusal("13.2.1", "no_later_turn") if state.turn >= state.last_turn else None
    if refusal := _may_muster(state, unit, hex_):
        return refusal
    if not is_in_supply(state, unit.side, hex_):
        return Refusal("13.2.1", "hex_out_of_supply", hex=hex_)
    return None


def muster_ground(state: State, side: Side) -> list[Hex]:
    """The hexes near enough to the side's supply source for a rebuilt unit."""
    return sorted(within(_REBUILD_RADIUS, state.config.sides[side].sources))


def rebuild_hexes(state: State, unit: Unit) -> list[Hex]:
    supplied = supplied_hexes(state, unit.side)
    return [h for h in muster_ground(state, unit.side) if h in supplied and not _may_muster(state, unit, h)]


def _may_muster(state: State, unit: Unit, hex_: Hex) -> Refusal | None:
    sources, enemy = state.config.sides[unit.side].sources, ENEMY[unit.side]
    if hex_ not in open_hexes(state, (unit,)) or min(distance(hex_, s) for s in sources) > _REBUILD_RADIUS:
        return Refusal("13.2.1", "rebuild_too_far")
    if state.zones[enemy][hex_] or hex_ in state.stacks[enemy]:
        return Refusal("13.2.1", "rebuild_in_enemy_zone", hex=hex_)
    if hex_ not in sources and not is_far_from_enemy(state, unit.side, hex_):
        return Refusal("13.2.1", "rebuild_near_enemy")
    return may_stack(state, (unit,), hex_)
