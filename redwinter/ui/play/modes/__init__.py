"""One mode to a kind of decision."""

from typing import Final

from redwinter.engine import Decision
from redwinter.ui.play.modes.action import ActionMode
from redwinter.ui.play.modes.base import Mode, ModeScreen
from redwinter.ui.play.modes.combat import CombatMode
from redwinter.ui.play.modes.interrupts import DiceMode, ListMode, SupportMode
from redwinter.ui.play.modes.losses import LossesMode
from redwinter.ui.play.modes.noting import NOTE_MODES
from redwinter.ui.play.modes.reset import ResetMode
from redwinter.ui.play.modes.retreat_advance import AdvanceMode, RetreatMode
from redwinter.ui.play.modes.setup import SetupMode

__all__ = ["Mode", "ModeScreen", "mode_for"]

_MODES: Final[dict[str, type[Mode]]] = {
    "setup": SetupMode,
    "reset": ResetMode,
    "action": ActionMode,
    "combat": CombatMode,
    "support": SupportMode,
    "losses": LossesMode,
    "under_fire": LossesMode,
    "retreat": RetreatMode,
    "advance": AdvanceMode,
    "dice": DiceMode,
    **NOTE_MODES,
}


def mode_for(screen: ModeScreen, decision: Decision, previous: Mode | None) -> Mode:
    """A decision with no mode of its own gets a list of its options."""
    return _MODES.get(decision.kind, ListMode)(screen, decision, previous)
