"""H6 Tank terror."""

from typing import Final

from redwinter.engine.board.counters import ARMOR
from redwinter.engine.options import TANK_TERROR
from redwinter.engine.state import Factor, State

TERROR_SHIFT: Final = Factor("Tank terror", 1, TANK_TERROR, "tank_terror")
"""For armor that adds its CS against a hex with no AT gun."""


def terror_holds(state: State) -> bool:
    """Armor never regains a step, so the position shows whether it has lost one."""
    return state.uses(TANK_TERROR) and not any(
        unit.reduced or unit.status == "eliminated" for unit in state.named(ARMOR)
    )
