"""20.6 Pajari's heart condition."""

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.rules.modifiers import table_factors
from redwinter.engine.state import Factor, State


def heart_modifiers(state: State) -> tuple[Factor, ...]:
    """The roll in the Sub-Zero phase fails on 4 or less; that after a fight, at night too, on 3 or less."""
    return table_factors(CHARTS.heart, "20.6", [("night", "night", state.phase == "sub_zero")])


def rest_roll(state: State) -> tuple[int, int]:
    """The dice to roll and the turns to add: 2d6 in the Sub-Zero phase, otherwise 1d6+1."""
    return (2, 0) if state.phase == "sub_zero" else (1, 1)
