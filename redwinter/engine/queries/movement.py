"""Movement, stacking, zones of control and supply."""

from redwinter.engine.board.charts import mp_text
from redwinter.engine.board.counters import ARMOR
from redwinter.engine.rules.arrivals import due_units
from redwinter.engine.rules.movement import (
    Mover,
    Path,
    Route,
    allowance_of,
    can_assault,
    may_assault_with,
    may_move_together,
)
from redwinter.engine.rules.stacking import companies_among, has_room, is_within_limit, load_of
from redwinter.engine.rules.supply import is_in_supply, supplied_hexes, supply_path
from redwinter.engine.rules.terrain_costs import FOOTING, MP, Footing, cost_table, footing_table, ground_cost
from redwinter.engine.rules.zones import NEAR, heeded_zone, in_enemy_zone, is_far_from_enemy
