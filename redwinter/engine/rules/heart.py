"""20.6 Pajari's heart condition."""

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.rules.modifiers import table_factors
from redwinter.engine.state import Factor, Fight, State


def strain_waits_for_the_cold(state: State, fight: Fight) -> bool:
    """A night attack or raid means one roll, in the Sub-Zero phase; any other fight a roll at once."""
    return state.is_night and fight.side == "finnish"


def heart_modifiers(state: State) -> tuple[Factor, ...]:
    """The night's roll fails on 4 or less, any other on 3 or less."""
    return table_factors(CHARTS.heart, "20.6", [("night", "night", state.phase == "sub_zero")])


def rest_roll(state: State) -> tuple[int, int]:
    """The dice to roll and the turns to add: 2d6 after the night, otherwise 1d6+1."""
    return (2, 0) if state.phase == "sub_zero" else (1, 1)
