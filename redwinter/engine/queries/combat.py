"""Odds, losses, retreats, advances and raids."""

from redwinter.engine.forecast.outlook import Outlook
from redwinter.engine.rules.advance import advance_paths
from redwinter.engine.rules.combat import (
    defence_strength,
    hex_facts,
    may_attack,
    may_attack_hex,
    odds,
    possible_attackers,
    turn_facts,
    with_pajari,
)
from redwinter.engine.rules.losses import attacker_bill, defender_bill
from redwinter.engine.rules.modifiers import RaidFacts, raid_factors
from redwinter.engine.rules.odds import (
    COMBAT_COLUMNS,
    FightFacts,
    HexFacts,
    TroopFacts,
    TurnFacts,
    attack_factors,
    combat_result,
    defence_factors,
    fight_odds,
    halved,
    hotel_spares_a_loss,
    is_concentric,
    is_hampered,
    losses_owed,
    odds_from,
    only_defends,
    ratio_column,
    shift_factors,
    troop_facts,
)
from redwinter.engine.rules.raid import (
    RaidPlan,
    is_raid_night,
    may_raid_hex,
    may_raid_tonight,
    may_raid_with,
    raid_modifiers,
    raid_odds,
    raid_odds_of,
    raid_plans,
    raid_shift,
)
from redwinter.engine.rules.retreat import retreat_limit, retreat_toll
from redwinter.engine.rules.retreat_routes import RetreatRoute, retreat_routes
from redwinter.engine.sequence.loss_costs import LossCost
