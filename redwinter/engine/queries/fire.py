"""Ranged fire, AT fire and sight."""

from redwinter.engine.options import FRICTION_FIRE
from redwinter.engine.rules.anti_tank import ANTI_TANK_GUNS, anti_tank_modifiers
from redwinter.engine.rules.fire import (
    fire_effect,
    fire_modifiers,
    firing_cost,
    has_a_shot,
    may_engage,
    may_fight_this_turn,
    may_fire,
    possible_shots,
    uses_ammo,
)
from redwinter.engine.rules.friction_fire import friction_modifiers, friction_shots
from redwinter.engine.rules.modifiers import (
    FirerFacts,
    Spotter,
    TargetFacts,
    anti_tank_factors,
    fire_factors,
    friction_factors,
)
from redwinter.engine.rules.sight import blockers, seen_from, sight_limit, spotter_hexes
