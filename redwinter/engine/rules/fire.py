"""10 Ranged attacks, with the artillery of 12.4."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Final, Literal

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import COUNTERS, ENEMY, SIDES, Side
from redwinter.engine.board.hexes import NEIGHBOURS, Hex, disc, distance, distances_to
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.options import COORDINATION
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import coordination, kitchens
from redwinter.engine.rules.modifiers import FirerFacts, Spotter, TargetFacts, fire_factors
from redwinter.engine.rules.planned_barrages import fires_by_plan, may_fire_by_plan
from redwinter.engine.rules.sight import may_see_to_fire, posts_of, sight_of, spotter_hexes
from redwinter.engine.rules.stacking import companies_in
from redwinter.engine.rules.zones import in_enemy_zone, zone_makers
from redwinter.engine.state import Factor, Shot, State, Unit

FiringCost = Literal["nothing", "spent", "ammo", "reload", "removed"]

_USED_UP: Final = frozenset(("fired", "attacked", "spent", "retreated"))
INDIRECT_FIRERS: Final = {
    side: [c.id for c in COUNTERS.values() if c.side == side and c.is_indirect] for side in SIDES
}
_ARTILLERY_FIRST: Final = {
    side: sorted(ids, key=lambda id_: COUNTERS[id_].kind != "artillery")
    for side, ids in INDIRECT_FIRERS.items()
}


def uses_ammo(unit: Unit) -> bool:
    return unit.counter.calibre == 76


def firing_cost(state: State, unit: Unit) -> FiringCost:
    """Besides its one shot of the phase (10.0, 12.4)."""
    if uses_ammo(unit):
        return "ammo"
    if unit.counter.calibre:
        return "removed" if state.config.rules.heavy_artillery_fires_once else "reload"
    return "spent" if unit.counter.is_indirect else "nothing"


def may_engage(state: State, target: Hex) -> Refusal | None:
    """The phasing side attacks enemy hexes one after another (8.1)."""
    if target not in state.stacks[ENEMY[state.phasing]]:
        return Refusal("8.0", "no_enemy_there", hex=target)
    if target in state.closed:
        return Refusal("8.1", "hex_closed", hex=target)
    return None


def may_take_part(state: State, unit: Unit) -> Refusal | None:
    """What keeps a unit out of its own Combat phase altogether."""
    return may_fight_this_turn(unit) if unit.side == state.phasing and state.phase == "combat" else None


def may_fight_this_turn(unit: Unit) -> Refusal | None:
    if "sheltered" in unit.marks:
        return Refusal("16.2", "built_bonfire", unit=unit.id)
    if "deserted" in unit.marks:
        return Refusal("17.2", "left_post", unit=unit.id)
    return None


def is_able_to_fire(state: State, unit: Unit) -> Refusal | None:
    """What any shot asks of the firer, Friction Fire included."""
    if unit.ras is None:
        return Refusal("10.0", "no_ranged_strength", unit=unit.id)
    if not unit.hex and unit.status != "support":
        return Refusal("10.0", "not_in_play", unit=unit.id)
    if "spent" in unit.marks:
        return Refusal("10.0", "spent", unit=unit.id)
    if "retreated" in unit.marks:
        return Refusal("8.5.2.3", "has_retreated", unit=unit.id)
    if unit.hex in state.suppressed:
        return Refusal("10.2", "suppressed", unit=unit.id)
    return may_take_part(state, unit) if unit.marks else None


def has_a_shot(state: State, unit: Unit) -> Refusal | None:
    """Whether the unit's one Ranged Attack of this Combat phase is still to be had."""
    if "fired" in unit.marks or "fired_at_armor" in unit.marks:
        return Refusal("10.0", "has_fired", unit=unit.id)
    if "attacked" in unit.marks:
        return Refusal("10.0", "attacked_so_no_fire", unit=unit.id)
    if not state.ammo[unit.side] and uses_ammo(unit):
        return Refusal("12.4", "no_ammo")
    return is_able_to_fire(state, unit)


def may_reach(state: State, unit: Unit, target: Hex) -> Refusal | None:
    """Range, and sight or a spotter."""
    if unit.hex and distance(unit.hex, target) > unit.counter.range:
        return Refusal("10.0", "out_of_range", hex=target, unit=unit.id)
    if not unit.counter.is_indirect:
        return may_see_to_fire(state, unit.side, unit.hex, target)
    if spotting(state, unit, target) is None:
        if fires_by_plan(state, unit):
            return may_fire_by_plan(state, unit, target)
        if spotter_hexes(state, unit.side, target):
            return Refusal(COORDINATION, "no_own_spotter", unit=unit.id)
        return Refusal("10.5", "not_spotted", hex=target)
    return None


def may_fire(state: State, unit: Unit, target: Hex) -> Refusal | None:
    """Fire on its own, or in support of either side of a Combat."""
    if refusal := has_a_shot(state, unit):
        return refusal
    if unit.hex and not (state.fight and _covers_the_ice(state, unit, target)):
        if in_enemy_zone(state, unit):
            return Refusal("10.2", "in_enemy_zone", unit=unit.id)
        if target in NEIGHBOURS[unit.hex]:
            return Refusal("10.2", "fire_adjacent")
    return may_reach(state, unit, target)


def _covers_the_ice(state: State, unit: Unit, target: Hex) -> bool:
    """Defensive support against an adjacent attacker on the lake (10.3.6)."""
    fight = state.fight
    return (
        fight is not None
        and unit.side != fight.side
        and target in LAKE
        and target in NEIGHBOURS[unit.hex]
        and unit.hex != fight.target
        and not unit.counter.is_indirect
        and all(enemy.hex == target for enemy in zone_makers(state, unit))
    )


def may_support(state: State, side: Side, shots: Sequence[Shot]) -> Refusal | None:
    """A whole declaration of support (10.3)."""
    units = [state.units[shot.unit] for shot in shots]
    for unit, shot in zip(units, shots, strict=True):
        if refusal := may_fire(state, unit, shot.target):
            return refusal
    if sum(map(uses_ammo, units)) > state.ammo[side]:
        return Refusal("10.3", "too_little_ammo", ammo=state.ammo[side])
    return None


def possible_shots(state: State, side: Side, targets: Sequence[Hex]) -> list[Shot]:
    """Every shot that the side could now fire at one of these hexes."""
    return list(shots_at(state, side, targets))


def shots_at(state: State, side: Side, targets: Iterable[Hex]) -> Iterator[Shot]:
    """The same, found one at a time."""
    units, stacks = state.units, state.stacks[side]
    sight, posts = sight_of(state, side), posts_of(state, side)
    guns: list[Unit] | None = None
    by_plan = side == "finnish" and state.house.barrages
    # These sieves only save time: `may_fire` has the last word.
    for target in targets:
        if posts.isdisjoint(sight[target]) and not by_plan:
            continue
        away = distances_to(target)
        for post in sorted(posts & sight[target]):
            for id_ in stacks.get(post, ()) if away[post] > 1 or state.fight else ():
                unit = units[id_]
                direct = away[post] <= unit.counter.range and not unit.counter.is_indirect
                if direct and _USED_UP.isdisjoint(unit.marks) and not may_fire(state, unit, target):
                    yield Shot(id_, target)
        if guns is None:
            guns = _ready_guns(state, side)
        for gun in guns:
            if (not gun.hex or away[gun.hex] <= gun.counter.range) and not may_fire(state, gun, target):
                yield Shot(gun.id, target)


def can_fire_at(state: State, side: Side, target: Hex) -> bool:
    """Whether `shots_at` would find one. The first idle gun mostly settles it."""
    for id_ in _ARTILLERY_FIRST[side]:
        gun = state.units[id_]
        if not gun.marks and (gun.hex or (gun.status == "support" and state.ammo[side])):
            if not may_fire(state, gun, target):
                return True
            break
    return any(shots_at(state, side, (target,)))


def _ready_guns(state: State, side: Side) -> list[Unit]:
    units, has_ammo, guns = state.units, state.ammo[side] > 0, []
    for id_ in INDIRECT_FIRERS[side]:
        gun = units[id_]
        in_play = gun.hex or (gun.status == "support" and (has_ammo or not uses_ammo(gun)))
        if in_play and _USED_UP.isdisjoint(gun.marks):
            guns.append(gun)
    return guns


def spotting(state: State, unit: Unit, target: Hex) -> Spotter | None:
    """The best spotter for indirect fire; None if there is none (10.5), or it uses none (H8)."""
    if unit.hex and unit.hex in sight_of(state, unit.side)[target]:
        return "itself"
    if state.config.house_rules and fires_by_plan(state, unit):
        return None
    if state.zones[unit.side][target] and COORDINATION not in state.config.options:
        return "adjacent"  # the commonest case, found without a search
    hexes = spotter_hexes(state, unit.side, target)
    if COORDINATION in state.config.options:
        hexes = list(filter(partial(coordination.may_spot_from, state, unit), hexes))
    if not hexes:
        return None
    return "distant" if disc(target, 1).isdisjoint(hexes) else "adjacent"


def fire_modifiers(
    state: State, unit: Unit, target: Hex, spotter: Spotter | None = None
) -> tuple[Factor, ...]:
    """The RAS and all that is added to the dice. `spotter` is the one fixed at declaration, if any."""
    facts = target_facts(state, unit.side, target)
    return fire_factors(firer_facts(state, unit, target, spotter), facts, state.light)


def target_facts(state: State, firing: Side, target: Hex) -> TargetFacts:
    friendly = target in state.stacks[firing]
    side = firing if friendly else ENEMY[firing]
    # Those who attack out of a Dug-In hex have left its cover (14.3).
    at_attacker = state.fight is not None and state.fight.side != firing and target != state.fight.target
    return TargetFacts(
        side,
        companies_in(state.stacks[side].get(target, ())),
        target in LAKE,
        state.is_dug_in(target) and (friendly or not at_attacker),
        kitchens.is_feast(state, target),
    )


def firer_facts(state: State, unit: Unit, target: Hex, spotter: Spotter | None = None) -> FirerFacts:
    if unit.counter.is_indirect:
        return FirerFacts(unit.counter, unit.ras or 0, 0, spotter or spotting(state, unit, target))
    return FirerFacts(unit.counter, unit.ras or 0, distance(unit.hex, target))


def fire_effect(total: int) -> int:
    """0 nothing; 1 Suppressed; 2 Suppressed and a step; 3 Suppressed and two steps."""
    return bisect_right(CHARTS.fire.thresholds, total)
