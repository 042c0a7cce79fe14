"""The charts, the turn track and the list of optional rules."""

from redwinter.engine.board.charts import CHARTS, DieTable
from redwinter.engine.board.track import LAST_TURN, TRACK, TURNS, Light, armor_price
from redwinter.engine.options import (
    DESIGNERS_FIVE,
    EVERY_OPTION,
    FOG_OF_WAR,
    FRICTION_FIRE,
    HOUSE_RULES,
    OPTIONS,
    PLATOONS,
    Option,
)
