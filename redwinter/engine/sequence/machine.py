"""The three kinds of step, and the transaction in which one command runs them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Annotated, ClassVar

from pydantic import PlainSerializer, PlainValidator

from redwinter.engine.board.counters import COUNTERS, Side
from redwinter.engine.board.plain import plain
from redwinter.engine.codec import read_tagged, write_tagged
from redwinter.engine.commands import Command, Pass
from redwinter.engine.details import Details
from redwinter.engine.events import Event
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.engine.state import State

Dice = tuple[int, ...]


class GameOver(Exception):
    """Cuts the running step short: nothing happens after the end."""


class Step:
    """Something still to be done. Each kind is plain data, so a stack of steps copies and compares."""

    __slots__ = ()

    def run(self, txn: "Transaction") -> None:
        raise NotImplementedError


@plain
class Roll:
    """Dice to be rolled, by the game or by a player."""

    side: Side

    def count(self, state: State) -> int:
        """How many dice; 0 if the roll has lapsed."""
        raise NotImplementedError

    def purpose(self) -> str:
        raise NotImplementedError

    def resolve(self, txn: "Transaction", dice: Dice) -> None:
        raise NotImplementedError


@plain
class DecisionStep:
    """A player's decision: its prompt, options, check and handler, kept together.

    All but `resolve` are given the decider's view, so that no option or refusal gives hidden units away.
    """

    side: Side
    kind: ClassVar[str]
    rule: ClassVar[str]

    def prompt(self, state: State) -> str:
        raise NotImplementedError

    def options(self, state: State) -> Iterator[Command]:
        """Legal commands, the default first. Where subsets or paths abound, only a spread of them."""
        raise NotImplementedError

    def resolve(self, txn: "Transaction", command: Command) -> None:
        raise NotImplementedError

    def details(self, state: State) -> Details | None:
        return None

    def check(self, state: State, command: Command) -> Refusal | None:
        return None if command in self.options(state) else self.out_of_turn(state)

    def forced(self, state: State) -> Command | None:
        """The only answer, if there is no real choice."""
        options = list(islice(self.options(state), 2))
        return None if len(options) == 2 else options[0] if options else Pass()

    def sample(self, state: State, rng: Random) -> Command:
        return rng.choice(list(self.options(state)))

    def out_of_turn(self, state: State) -> Refusal:
        return Refusal(self.rule, "not_open_now", side=self.side, prompt=self.prompt(state))


Task = Step | Roll | DecisionStep


def _kinds(base: type) -> Iterator[type]:
    kind: type
    for kind in base.__subclasses__():
        if "__slots__" in vars(kind):  # and not the class that `dataclass` replaced by one with slots
            yield kind
        yield from _kinds(kind)


def _read_task(data: object) -> object:
    kinds = {kind.__name__: kind for base in (Step, Roll, DecisionStep) for kind in _kinds(base)}
    return read_tagged(data, kinds, "step")


AnyTask = Annotated[Task, PlainValidator(_read_task), PlainSerializer(write_tagged)]
AnyStep = Annotated[Step, PlainValidator(_read_task), PlainSerializer(write_tagged)]
AnyRoll = Annotated[Roll, PlainValidator(_read_task), PlainSerializer(write_tagged)]
"""For fields that may hold a step of any kind, which as JSON is named under "type"."""


class Transaction:
    """A position being changed by one command: the steps left to run, and the events so far."""

    __slots__ = ("events", "stack", "state", "view")

    def __init__(self, state: State, stack: Iterable[Task]) -> None:
        self.state, self.stack = state, [*stack]
        self.events: list[Event] = []
        self.view: State | None = None
        """Once it has run up to a player's choice: what he sees."""

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def then(self, *steps: Task) -> None:
        """Do these next, in this order, before anything already waiting."""
        self.stack += steps[::-1]

    def run(self, phase_step: Callable[[State], Task], throw: Callable[[int], Dice | None]) -> bool:
        """Run until someone must choose, or `throw` leaves the dice to a player. True at a quiet point."""
        stack, state = self.stack, self.state
        while True:
            quiet = not stack
            step = phase_step(state) if quiet else stack.pop()
            if isinstance(step, DecisionStep):
                view = view_of(state, step.side) if state.config.has_secrets else state
                if (command := step.forced(view)) is None:
                    self.view = view
                    break
                step.resolve(self, command)
            elif isinstance(step, Step):
                step.run(self)
            elif count := step.count(state):
                if (dice := throw(count)) is None:
                    break
                step.resolve(self, dice)
        stack.append(step)
        return quiet


def may_command(side: Side, ids: tuple[str, ...]) -> Refusal | None:
    """A command names one or more of the side's own counters, each once."""
    for id_ in ids:
        if id_ not in COUNTERS or COUNTERS[id_].side != side:
            return Refusal("3", "not_your_counter", unit=id_, side=side)
    if not ids or (len(ids) > 1 and len(set(ids)) < len(ids)):
        return Refusal("3", "name_units_once")
    return None
