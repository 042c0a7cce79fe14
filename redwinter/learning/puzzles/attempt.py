"""One try at a puzzle, as the player sees it: a real game with real dice, and then the verdict."""

from typing import NamedTuple

from redwinter.engine import (
    Advance,
    Command,
    Decision,
    Deploy,
    EndPhase,
    Pass,
    Place,
    Retreat,
    Support,
    TakeLosses,
)
from redwinter.engine.queries.counters import SIDES
from redwinter.learning.puzzles.judge import Judge, OrdersLeft, Puzzle, TooManyPositions
from redwinter.learning.puzzles.orders import PHASES, Plan
from redwinter.storage.match import Match, new_seed

_NO_ORDERS = (Advance, Deploy, EndPhase, Pass, Place, Retreat, Support, TakeLosses)


class PuzzleVerdict(NamedTuple):
    chance: float
    passed: bool
    reached_goal: bool
    """With the dice of this try, which count for nothing."""
    others: list[tuple[str, float]]
    """Once it is solved, the other plans by name, with their chances."""


class Attempt:
    """The player gives the orders of his turn, unless it `demonstrates`; `answer` gives all the rest."""

    def __init__(self, puzzle: Puzzle, *, demonstrates: bool = False) -> None:
        self.puzzle, self.demonstrates = puzzle, demonstrates
        self.match = Match(puzzle.new_game(new_seed()), dict.fromkeys(SIDES, "human"), mode="tutorial")
        self._judge = Judge(puzzle, self.match.game)
        self._left = OrdersLeft(puzzle.terms.solution if demonstrates else (), puzzle.terms.reply)

    def is_the_players(self, decision: Decision) -> bool:
        return decision.side == self.puzzle.side and decision.kind in PHASES and not self.demonstrates

    @property
    def is_under_way(self) -> bool:
        """The player is still giving orders."""
        decision = self.match.game.decision
        return decision is not None and self.is_the_players(decision)

    def answer(self, decision: Decision) -> Command:
        """For a decision that is not the player's."""
        try:
            command, self._left = self._judge.best(self.match.game, self._left)
        except TooManyPositions:
            return decision.default
        return command

    def verdict(self) -> PuzzleVerdict:
        """Once the game is over. Raises TooManyPositions."""
        chance, outcome = self._judge.chance(self._plan()), self.match.game.outcome
        reached = outcome is not None and outcome.winner == self.puzzle.side
        passed = self.puzzle.is_passed_by(chance)
        plans = self.puzzle.named_plans[: -1 if self.demonstrates else None] if passed else []
        others = [(name, self._judge.chance(plan)) for name, plan in plans]
        return PuzzleVerdict(chance, passed, reached, others)

    def _plan(self) -> Plan:
        if self.demonstrates:
            return self.puzzle.terms.solution
        commands = (p.command for p in self.match.game.record().played if p.side == self.puzzle.side)
        return tuple(command for command in commands if not isinstance(command, _NO_ORDERS))
