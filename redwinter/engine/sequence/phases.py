"""Which decision each phase rests on. Between actions the position alone says what comes next."""

from collections.abc import Callable
from typing import Final

from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.sequence.action_phase import ActionPhase
from redwinter.engine.sequence.combat_phase import CombatPhase
from redwinter.engine.sequence.machine import DecisionStep
from redwinter.engine.sequence.noting import NOTE_STEPS
from redwinter.engine.sequence.reset_phase import ResetPhase
from redwinter.engine.sequence.setup_phase import SetupPhase
from redwinter.engine.sequence.turn import TurnEnd
from redwinter.engine.state import Phase, State

_KINDS: Final[dict[Phase, Callable[[Side], DecisionStep]]] = {
    "setup": SetupPhase,
    "reset": ResetPhase,
    "action": ActionPhase,
    "combat": CombatPhase,
    "victory": lambda _: TurnEnd("finnish"),
}
_STEPS: Final = {phase: {side: kind(side) for side in SIDES} for phase, kind in _KINDS.items()}


def phase_step(state: State) -> DecisionStep:
    """The Sub-Zero phase has none: it runs to its end once begun."""
    due = state.house.due
    return NOTE_STEPS[due[0]] if due else _STEPS[state.phase][state.phasing]
