"""Digging, Recovery, morale, the night, platoons and Fog of War markers."""

from redwinter.engine.rules.arrivals import has_company_to_raise
from redwinter.engine.rules.digging import (
    actions_to_dig,
    can_dig,
    finishes_digging,
    markers_left,
    may_dig,
    may_dig_at,
)
from redwinter.engine.rules.fog_of_war import fog_markers_left, top_unit
from redwinter.engine.rules.modifiers import RecoveryFacts, cold_factors, recovery_factors
from redwinter.engine.rules.morale import is_demoralized, morale_holder, soviet_backbone
from redwinter.engine.rules.movement import has_action_left, may_act
from redwinter.engine.rules.night import (
    freezing_groups,
    may_build_bonfire,
    may_have_bonfire,
    sub_zero_modifiers,
)
from redwinter.engine.rules.platoons import platoons_of
from redwinter.engine.rules.recovery import (
    is_reduced_company,
    may_pay_for_rebuild,
    may_recover,
    pajari_can_help,
    rebuild_cost,
    rebuild_hexes,
    recovery_facts,
    recovery_modifiers,
)
