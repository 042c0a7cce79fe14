"""The house rules H1 to H10."""

from redwinter.engine.options import (
    AEROSANI,
    FOXHOLES,
    MINED_ICE,
    OBSTACLES,
    PLANNED_BARRAGES,
    SNOW_SUITS,
    TANK_HUNTERS,
    TANK_TERROR,
    THICK_ICE,
    UNEVEN_UNITS,
)
from redwinter.engine.rules.foxholes import ROADLESS_FOREST
from redwinter.engine.rules.tank_hunters import hunt_chances, hunt_modifiers, possible_hunts
from redwinter.engine.sequence.noting import NOTE_STEPS
