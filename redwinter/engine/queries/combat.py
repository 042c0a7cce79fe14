"""Odds, losses, retreats, advances and raids."""

from redwinter.engine.rules.advance import advance_paths
from redwinter.engine.rules.combat import (
    COMBAT_COLUMNS,
    combat_result,
    defence_strength,
    is_concentric,
    losses_owed,
    may_attack,
    may_attack_hex,
    odds,
    odds_from,
    possible_attackers,
    with_pajari,
)
from redwinter.engine.rules.losses import payments
from redwinter.engine.rules.raid import (
    RaidPlan,
    may_raid_hex,
    may_raid_with,
    raid_modifiers,
    raid_odds,
    raid_plans,
)
from redwinter.engine.rules.retreat import retreat_limit
