"""What a computer player is, and what it answers."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from redwinter.engine import Command, Decision
from redwinter.engine.queries.board import Hex


class Advice(NamedTuple):
    command: Command
    reason: str
    """One line that a player can read."""
    fault: str | None = None
    """A notice for the player, if the thinking failed and `command` is only the decision's default."""
    plan: str = ""
    """The side's plan for the day, in a sentence or two. Only the Action phase has one."""
    arrows: tuple[tuple[Hex, ...], ...] = ()
    """The way of each battalion in the plan, from where it stands to where it is going."""


class Player(ABC):
    """Answers any decision of either side, from the decision alone."""

    @abstractmethod
    def advise(self, decision: Decision) -> Advice: ...

    def decide(self, decision: Decision) -> Command:
        return self.advise(decision).command
