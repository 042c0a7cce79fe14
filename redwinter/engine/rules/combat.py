"""8 Combat: who may attack, and the facts of a fight. Assaults (9.2) and raids (16.4) use the same table."""

from collections.abc import Sequence

from redwinter.engine.board.counters import PAJARI
from redwinter.engine.board.hexes import NEIGHBOURS, Hex
from redwinter.engine.board.terrain import HOTEL, LAKE
from redwinter.engine.options import COORDINATION, FOXHOLES
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import kitchens
from redwinter.engine.rules.fire import may_engage, may_take_part
from redwinter.engine.rules.foxholes import ROADLESS_FOREST
from redwinter.engine.rules.morale import is_demoralized, morale_holder
from redwinter.engine.rules.odds import (
    FightFacts,
    HexFacts,
    TurnFacts,
    defence_factors,
    fight_odds,
    is_concentric,
    is_hampered,
    only_defends,
    troop_facts,
)
from redwinter.engine.rules.tank_terror import terror_holds
from redwinter.engine.state import Factor, FightKind, Odds, State, Unit


def may_attack_hex(state: State, target: Hex) -> Refusal | None:
    if target in state.fought:
        return Refusal("8.0", "already_attacked_hex", hex=target)
    if target in state.shelled:
        return Refusal("10.4", "already_fired_on", hex=target)
    return may_engage(state, target)


def may_attack(state: State, unit: Unit, target: Hex) -> Refusal | None:
    if target not in NEIGHBOURS[unit.hex]:
        return Refusal("8.0", "attacker_not_adjacent", unit=unit.id, hex=target)
    if unit.counter.kind == "leader":
        return Refusal("12.3", "pajari_has_no_strength")
    if only_defends(unit.counter):
        return Refusal("8.0", "only_defends", unit=unit.id)
    if "attacked" in unit.marks:
        return Refusal("8.0", "has_attacked", unit=unit.id)
    if "fired" in unit.marks:
        return Refusal("10.0", "fired_so_no_attack", unit=unit.id)
    if is_demoralized(state, unit):
        return Refusal("17.0.4", "collapsed_no_attack")
    return may_take_part(state, unit)


def possible_attackers(state: State, target: Hex) -> list[Unit]:
    friends = state.stacks[state.phasing]
    near = [state.units[id_] for h in NEIGHBOURS[target] if h in friends for id_ in friends[h]]
    return [unit for unit in near if not may_attack(state, unit, target)]


def with_pajari(state: State, attackers: Sequence[Unit]) -> list[Unit]:
    """He takes part in every Combat with an attacker in his hex, named or not (8.3)."""
    fighters = [unit for unit in attackers if unit.id != PAJARI]
    here = state.pajari_hex
    return [*fighters, state.units[PAJARI]] if any(unit.hex == here for unit in fighters) else fighters


def may_attack_with(state: State, units: Sequence[Unit], target: Hex) -> Refusal | None:
    for unit in units:
        if refusal := may_attack(state, unit, target):
            goes_along = unit.id == PAJARI and unit in with_pajari(state, units)
            if not goes_along:
                return refusal
    return None


def odds(
    state: State, kind: FightKind, attackers: Sequence[Unit], target: Hex, suppression: int = 0
) -> Odds | None:
    """The column of a Combat or Assault by these units where they stand; None if they have no strength."""
    fighters = [u for u in attackers if u.counter.is_combat_unit]
    if not fighters:
        return None
    fight = fight_facts(state, kind, attackers, target, suppression)
    hampered = {u.id for u in fighters if is_hampered(u.hex, target)}
    return fight_odds(fight, attackers, state.units_at(target), hampered)


def fight_facts(
    state: State, kind: FightKind, attackers: Sequence[Unit], target: Hex, suppression: int = 0
) -> FightFacts:
    origins = {u.hex for u in attackers if u.counter.is_combat_unit}
    return FightFacts(
        attackers[0].side,
        troop_facts(attackers),
        troop_facts(state.units_at(target)),
        hex_facts(state, target),
        turn_facts(state),
        assault=kind == "assault",
        from_lake=origins <= LAKE,
        concentric=len(origins) > 1 and is_concentric(origins, target),
        suppression=suppression,
    )


def turn_facts(state: State) -> TurnFacts:
    stance, collapsed = state.stance_turn == state.turn, "collapsed" in state.facts
    printed = state.is_night, morale_holder(state), stance, collapsed, state.uses(COORDINATION)
    if state.config.house_rules:
        return TurnFacts(*printed, state.uses(FOXHOLES), terror_holds(state))
    return TurnFacts(*printed)


def hex_facts(state: State, hex_: Hex) -> HexFacts:
    feast, woods = kitchens.is_feast(state, hex_), hex_ in ROADLESS_FOREST
    return HexFacts(hex_ in LAKE, hex_ == HOTEL, state.is_dug_in(hex_), hex_ in state.bonfires, feast, woods)


def defence_strength(state: State, target: Hex) -> list[Factor]:
    return defence_factors(state.combat_units_at(target), state.is_night)
