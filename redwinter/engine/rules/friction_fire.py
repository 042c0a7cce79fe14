"""20.1 Friction Fire."""

from collections.abc import Sequence

from redwinter.engine.board.counters import ENEMY
from redwinter.engine.board.hexes import Hex, distance
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.events import Gait
from redwinter.engine.rules.fire import firer_facts, is_able_to_fire, may_reach
from redwinter.engine.rules.modifiers import TargetFacts, friction_factors
from redwinter.engine.rules.zones import zone_makers
from redwinter.engine.state import Factor, Shot, State, Unit


def friction_shots(state: State, movers: Sequence[Unit], origin: Hex, destination: Hex) -> tuple[Shot, ...]:
    """The shots open to the enemy as these units leave or enter a lake hex."""
    targets = [h for h in (origin, destination) if h in LAKE]
    if not targets or not any(u.counter.is_combat_unit for u in movers):
        return ()
    return tuple(
        Shot(firer.id, target)
        for firer in state.units_of(ENEMY[movers[0].side])
        for target in targets
        if firer.ras
        and 1 < distance(firer.hex, target) <= firer.counter.range
        and not is_able_to_fire(state, firer)
        and all(enemy in movers for enemy in zone_makers(state, firer))  # they count as in the target hex
        and not may_reach(state, firer, target)
    )


def friction_modifiers(state: State, firer: Unit, target: Hex, gait: Gait) -> tuple[Factor, ...]:
    facts = TargetFacts(ENEMY[firer.side], lake=target in LAKE)
    return friction_factors(firer_facts(state, firer, target), facts, state.light, gait)
