"""What all events share."""

from functools import cache

from pydantic import ConfigDict

from redwinter.engine.board.plain import plain
from redwinter.engine.state import Mark, State


@plain
class Event:
    """Something that happened, with every die and modifier that went into it."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    def apply(self, state: State) -> None:
        """Change the position accordingly. Internal."""


# Few sets of marks ever occur, so units share them.
@cache
def _plus(marks: frozenset[Mark], mark: Mark) -> frozenset[Mark]:
    return marks | {mark}


def add_mark(state: State, ids: tuple[str, ...], mark: Mark) -> None:
    units = state.units
    for id_ in ids:
        unit = units[id_]
        units[id_] = unit.with_marks(_plus(unit.marks, mark))
        state.marked[id_] = None
