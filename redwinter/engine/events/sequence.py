"""Events of the sequence of play."""

from functools import cache

from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NOWHERE
from redwinter.engine.board.plain import plain
from redwinter.engine.board.values import Amount, TrackTurn
from redwinter.engine.events.base import Event
from redwinter.engine.state import (
    GAME_TURN_MARKS,
    PHASE_MARKS,
    PLAYER_TURN_MARKS,
    Fact,
    Mark,
    Outcome,
    Phase,
    State,
)


@cache
def _less(marks: frozenset[Mark], gone: frozenset[Mark]) -> frozenset[Mark]:
    return marks - gone


@plain
class PhaseBegan(Event):
    turn: TrackTurn
    phase: Phase
    side: Side

    def apply(self, state: State) -> None:
        expired = PLAYER_TURN_MARKS if self.phase == "reset" else PHASE_MARKS
        if self.phase == "victory":
            expired, state.bonfires = GAME_TURN_MARKS, frozenset()
        units, marked, state.marked = state.units, state.marked, {}
        for id_ in marked:
            unit = units[id_]
            if not expired.isdisjoint(unit.marks):
                unit = units[id_] = unit.with_marks(_less(unit.marks, expired))
            if unit.marks:
                state.marked[id_] = None
        state.turn, state.phase, state.phasing = self.turn, self.phase, self.side
        state.has_acted, state.momentum, state.engaged, state.replacements = False, None, NOWHERE, 0
        state.suppressed = state.fought = state.shelled = state.closed = frozenset()
        state.start_hexes, state.passing, state.fog_markers_lifted = tuple(state.stacks[self.side]), None, 0


@plain
class PhasePassed(Event):
    """There was nothing, or nothing more, to do."""

    phase: Phase
    side: Side


@plain
class Noted(Event):
    fact: Fact

    def apply(self, state: State) -> None:
        state.facts |= {self.fact}


@plain
class StanceChanged(Event):
    turn: Amount
    """The game turn of the shift."""

    def apply(self, state: State) -> None:
        state.stance_turn, state.first_player = self.turn, "finnish"


@plain
class BidPaid(Event):
    side: Side
    vps: Amount

    def apply(self, state: State) -> None:
        state.bid_vps = state.bid_vps | {self.side: self.vps}


@plain
class TimeCalled(Event):
    last_turn: TrackTurn

    def apply(self, state: State) -> None:
        state.last_turn = self.last_turn


@plain
class TakenBack(Event):
    """A player went back past a roll, a reveal or the other side's decision."""


@plain
class GameEnded(Event):
    outcome: Outcome

    def apply(self, state: State) -> None:
        state.outcome, state.fight = self.outcome, None
