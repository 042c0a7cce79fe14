"""Dice: the game's own, and those that a player rolls at the table."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import product
from random import Random

from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, EnterDice
from redwinter.engine.details import DiceDetails
from redwinter.engine.refusal import Refusal
from redwinter.engine.sequence.machine import AnyRoll, DecisionStep, Dice, Transaction
from redwinter.engine.state import State

_HASH = blake2b(digest_size=8)


def die(seed: int, index: int) -> int:
    """The game's `index`th die. Hashed, so that it needs no state but a counter."""
    hashed = _HASH.copy()
    hashed.update(b"%d:%d" % (seed, index))
    return int.from_bytes(hashed.digest()) % 6 + 1


@dataclass(slots=True)
class DiceSource:
    """Where a game's dice come from: a record's `script` first, then the seed, unless players roll."""

    seed: int
    rolled: int
    script: deque[int] = field(default_factory=deque)
    players_roll: bool = False
    rolls_first: bool = False
    """The seed makes the first roll even if players roll."""
    thrown: Dice = ()
    """In the command under way."""

    def throw(self, count: int) -> Dice | None:
        """None if a player must roll."""
        dice: Dice = ()
        if len(self.script) >= count:
            for _ in range(count):
                dice += (self.script.popleft(),)
        elif self.players_roll and (self.thrown or not self.rolls_first):
            return None
        else:
            for index in range(self.rolled, self.rolled + count):
                dice += (die(self.seed, index),)
            self.rolled += count
        self.thrown += dice
        return dice


@plain
class OwnDice(DecisionStep):
    roll: AnyRoll
    count: int
    kind = "dice"
    rule = "3"

    def prompt(self, state: State) -> str:
        return f"Roll {'a die' if self.count == 1 else 'two dice'} for {self.roll.purpose()}."

    def details(self, state: State) -> DiceDetails:
        return DiceDetails(self.count)

    def options(self, state: State) -> Iterator[Command]:
        return map(EnterDice, product(range(1, 7), repeat=self.count))

    def sample(self, state: State, rng: Random) -> Command:
        return EnterDice(tuple(rng.randint(1, 6) for _ in range(self.count)))

    def check(self, state: State, command: Command) -> Refusal | None:
        if isinstance(command, EnterDice) and command not in self.options(state):
            return Refusal("3", "wrong_dice", count=self.count)
        return DecisionStep.check(self, state, command)

    def resolve(self, txn: Transaction, command: Command) -> None:
        if isinstance(command, EnterDice):
            self.roll.resolve(txn, command.dice)
