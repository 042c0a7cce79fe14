"""How far ahead 20.4 and 20.6 may put something on the turn track."""

from redwinter.engine.board.track import LAST_TURN
from redwinter.engine.state import State


def horizon(state: State) -> int:
    """The last turn; but a game that can be carried on must not lose LMGs or Pajari for having been short."""
    return LAST_TURN if state.config.scenario.continues_as else state.last_turn
