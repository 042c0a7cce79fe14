"""The house rules H1 to H10."""

from redwinter.engine.options import TANK_HUNTERS, options_named
from redwinter.engine.rules.aerosani import VPS as SLED_VPS
from redwinter.engine.rules.foxholes import ROADLESS_FOREST
from redwinter.engine.rules.mined_ice import LEAST_UNITS, could_be_mined
from redwinter.engine.rules.planned_barrages import batteries_to_plan
from redwinter.engine.rules.tank_hunters import hunt_chances, hunt_modifiers, possible_hunts
from redwinter.engine.setup.notes import hexes_to_note
from redwinter.engine.state import HouseNote, HouseState, Mine
