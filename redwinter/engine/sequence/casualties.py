"""Losing steps (8.5, 8.6)."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from random import Random

from redwinter.engine import events as ev
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, TakeLosses
from redwinter.engine.details import LossDetails
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.losses import Bill, may_pay, payments, retreat_lengths
from redwinter.engine.rules.supply import is_in_supply
from redwinter.engine.sequence.loss_costs import LossCost, cheapest_payment
from redwinter.engine.sequence.machine import DecisionStep, Transaction
from redwinter.engine.sequence.pajari import EscapeRoll
from redwinter.engine.sequence.upkeep import settle
from redwinter.engine.state import State

_LISTED = 8  # ways to pay, for each length of retreat


def lose_step(txn: Transaction, id_: str, cause: ev.LossCause) -> None:
    state = txn.state
    unit = state.units[id_]
    if unit.steps == 2:
        txn.emit(ev.Flipped(id_, True, cause))
        settle(txn, 0)
        return
    rebuildable = unit.counter.kind in ("infantry", "platoon")
    last_with_pajari = unit.hex == state.pajari_hex and state.stacks["finnish"].get(unit.hex) == (id_,)
    supplied = (rebuildable or last_with_pajari) and is_in_supply(state, unit.side, unit.hex)
    txn.emit(ev.Eliminated(id_, unit.hex, cause, rebuildable and supplied))
    settle(txn, unit.hex)
    if last_with_pajari and not supplied:
        txn.then(EscapeRoll("finnish"))


@plain
class Losses(DecisionStep):
    """The owner pays a bill in steps."""

    bill: Bill
    kind = "losses"
    rule = "8.5"

    def prompt(self, state: State) -> str:
        bill = self.bill
        if bill.leaves_a_retreat:
            how = "; the first must be a step" * bill.first_is_step
            return f"Pay {bill.owed} loss{'es' * (bill.owed > 1)} in steps or hexes of retreat{how}."
        causes = {"retreat": "retreating into a zone of control", "fire": "enemy fire", "cold": "the cold"}
        return f"Lose {bill.owed} step{'s' * (bill.owed > 1)} to {causes.get(bill.cause, 'the fight')}."

    def details(self, state: State) -> LossDetails:
        return LossDetails(self.bill)

    def options(self, state: State) -> Iterator[Command]:
        if self.bill.may_retreat or state.config.instant_wins:
            yield (default := self.cheapest(state)[0])
        else:
            yield (default := next(payments(state, self.bill, 0)))
        for length in self._lengths(state):
            yield from (way for way in islice(payments(state, self.bill, length), _LISTED) if way != default)

    def cheapest(self, state: State) -> tuple[TakeLosses, LossCost]:
        return cheapest_payment(state, self, (payments(state, self.bill, n) for n in self._lengths(state)))

    def _lengths(self, state: State) -> range:
        """The longest retreat first, as it may save the most; armor alone has no steps to save."""
        lengths = retreat_lengths(self.bill)
        return lengths[::-1] if any(map(self.bill.is_bound, self.bill.payers(state))) else lengths

    def forced(self, state: State) -> Command | None:
        bill, payers = self.bill, self.bill.payers(state)
        bound = [u.steps for u in payers if bill.is_bound(u)]
        if len(bound) > 1 and sum(bound) > bill.owed:
            return None  # at the least, which of them keeps a step
        if len(payers) == len(bound) == 1 and not (bill.leaves_a_retreat and bound[0] > bill.first_is_step):
            return next(payments(state, bill, 0))
        ways = chain.from_iterable(map(partial(payments, state, bill), retreat_lengths(bill)))
        first = next(ways)
        return None if next(ways, None) else first

    def check(self, state: State, command: Command) -> Refusal | None:
        return (
            may_pay(state, self.bill, command) if isinstance(command, TakeLosses) else self.out_of_turn(state)
        )

    def sample(self, state: State, rng: Random) -> Command:
        """The length of retreat is picked first, and shortened until it can be paid."""
        for length in range(rng.choice(retreat_lengths(self.bill)), -1, -1):
            if some := list(islice(payments(state, self.bill, length), 1 + int(3 * rng.random()))):
                return some[-1]
        return next(self.options(state))

    def resolve(self, txn: Transaction, command: Command) -> None:
        for id_ in command.steps if isinstance(command, TakeLosses) else ():
            lose_step(txn, id_, self.bill.cause)
