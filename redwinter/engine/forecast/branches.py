"""Running waiting steps down every roll of the dice, with the default for every choice."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from redwinter.engine.board.charts import TWO_DICE
from redwinter.engine.commands import Pass
from redwinter.engine.events import Event
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.engine.sequence.fight import DefensiveSupport
from redwinter.engine.sequence.machine import DecisionStep, Dice, GameOver, Roll, Step, Task, Transaction
from redwinter.engine.state import State

THROWS: Final[dict[int, dict[Dice, float]]] = {
    1: {(pips,): 1 / 6 for pips in range(1, 7)},
    2: {(total // 2, total - total // 2): ways / 36 for total, ways in TWO_DICE.items()},
}
"""For one die and for two, a throw of each total with its chance. No rule looks beyond the total."""


class Branch(NamedTuple):
    """One way that things can go. Its stack is empty if nothing is left to do, or the game is over."""

    chance: float
    state: State
    stack: tuple[Task, ...]
    events: tuple[Event, ...] = ()

    def after(self, action: Callable[[Transaction], object], chance: float = 1.0) -> "Branch":
        """With its next step taken off, and `action` done on a copy."""
        txn = Transaction(self.state.copy(), self.stack[:-1])
        try:
            action(txn)
        except GameOver:
            txn.stack.clear()
        return Branch(self.chance * chance, txn.state, tuple(txn.stack), (*self.events, *txn.events))

    def rolled(self, dice: Dice, chance: float = 1.0) -> "Branch":
        roll = self.stack[-1]
        assert isinstance(roll, Roll)
        return self.after(lambda txn: roll.resolve(txn, dice), chance)


def run_until(branch: Branch, stop: Callable[[State, Task], bool]) -> Iterator[Branch]:
    """Each way that leads to a step at which to `stop`, or to the end."""
    open_ = [branch]
    while open_:
        _, state, stack, _ = branch = open_.pop()
        if not stack or stop(state, step := stack[-1]):
            yield branch
        elif isinstance(step, Step):
            open_.append(branch.after(step.run))
        elif isinstance(step, DecisionStep):
            open_.append(_by_default(branch, step))
        elif count := step.count(state):
            open_ += _merged([branch.rolled(dice, chance) for dice, chance in THROWS[count].items()])
        else:
            open_.append(branch._replace(stack=stack[:-1]))


def _by_default(branch: Branch, step: DecisionStep) -> Branch:
    # Only the aim of defensive support can turn on what Fog of War hides from the one who chooses.
    view = view_of(branch.state, step.side) if isinstance(step, DefensiveSupport) else branch.state
    command = next(step.options(view), Pass())
    return branch.after(lambda txn: step.resolve(txn, command))


def _merged(branches: list[Branch]) -> list[Branch]:
    """Neighbouring totals that come to the same are one branch, with the events of the first."""
    merged = branches[:1]
    for branch in branches[1:]:
        last = merged[-1]
        if last.stack == branch.stack and last.state == branch.state:
            merged[-1] = last._replace(chance=last.chance + branch.chance)
        else:
            merged.append(branch)
    return merged
