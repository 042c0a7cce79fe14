"""A decision, as the player who must make it sees it."""

from functools import cached_property
from random import Random

from redwinter.engine.board.counters import Side
from redwinter.engine.codec import tidy
from redwinter.engine.commands import Command
from redwinter.engine.details import Details
from redwinter.engine.refusal import IllegalCommand, Refusal
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.engine.sequence.machine import DecisionStep
from redwinter.engine.state import State


class Decision:
    """Who must choose, and among what. It stays as it is when the game moves on, and can be pickled."""

    def __init__(self, step: DecisionStep, state: State) -> None:
        self.side: Side = step.side
        self.kind: str = step.kind
        """Such as "setup", "action", "combat", "losses" or "retreat"; docs/engine.md lists them."""
        self.rule: str = step.rule
        self._step = step
        self._facts = step.facts(state)

    @cached_property
    def view(self) -> State:
        """The position as the deciding side knows it."""
        return view_of(self._facts, self.side) if self._step.sees_all else self._facts

    @property
    def prompt(self) -> str:
        return self._step.prompt(self._facts)

    @cached_property
    def options(self) -> tuple[Command, ...]:
        """Legal commands, the default first. Where subsets or paths abound, only a spread of them."""
        return tuple(self._step.options(self._facts))

    @cached_property
    def default(self) -> Command:
        """A legal command. Defaults alone play any game to its end."""
        return next(self._step.options(self._facts))

    @cached_property
    def details(self) -> Details | None:
        """What the decision is about, by its kind. Internal."""
        return self._step.details(self._facts)

    def sample(self, rng: Random) -> Command:
        """A random legal command."""
        return self._step.sample(self._facts, rng)

    def refusal(self, command: Command) -> Refusal | None:
        """Why the command would be refused, with `.rule` and `.reason`; None if it is legal."""
        try:
            return self._step.check(self._facts, tidy(command))
        except IllegalCommand as malformed:
            return Refusal(malformed.rule, malformed.reason)

    def __repr__(self) -> str:
        return f"<Decision {self.side} {self.kind}: {self.prompt}>"
