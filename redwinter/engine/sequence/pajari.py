"""What can befall Pajari: displacement and capture (12.3.1), and his heart (20.6)."""

from collections.abc import Iterator
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.charts import CHARTS, DieTable
from redwinter.engine.board.counters import PAJARI
from redwinter.engine.board.hexes import distance
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, Place
from redwinter.engine.rules import heart
from redwinter.engine.rules.arrivals import source_arrival
from redwinter.engine.rules.horizon import horizon
from redwinter.engine.sequence.machine import DecisionStep, Dice, Roll, Transaction
from redwinter.engine.sequence.upkeep import look_around, note, roll_test, set_aside
from redwinter.engine.state import Factor, State

_ESCAPE: Final = DieTable(target=2, modifiers={})


@plain
class Displacement(DecisionStep):
    kind = "displace"
    rule = "12.3.1"

    def prompt(self, state: State) -> str:
        return "Pajari slips away to the nearest Finnish unit. Choose which."

    def options(self, state: State) -> Iterator[Command]:
        here, stacks = state.pajari_hex, state.stacks["finnish"]
        nearest = min((distance(here, h) for h in stacks), default=0)
        return (Place((PAJARI,), h) for h in sorted(stacks) if here and distance(here, h) == nearest)

    def resolve(self, txn: Transaction, command: Command) -> None:
        if not isinstance(command, Place):
            if txn.state.pajari_hex:
                set_aside(txn, (txn.state.units[PAJARI],), "removed", "captured")
        elif command.hex != txn.state.pajari_hex:
            txn.emit(ev.Placed("finnish", (PAJARI,), command.hex, "displaced"))
            look_around(txn)


@plain
class _PajariRoll(Roll):
    def count(self, state: State) -> int:
        return self.dice(state) if state.pajari_hex else 0

    def dice(self, state: State) -> int:
        return 1


@plain
class EscapeRoll(_PajariRoll):
    def purpose(self) -> str:
        return "Pajari's escape"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        pajari = (txn.state.units[PAJARI],)
        if roll_test(txn, "escape", _ESCAPE, pajari, dice, ()):
            txn.then(Displacement("finnish"))
        else:
            set_aside(txn, pajari, "removed", "captured")


@plain
class HeartRoll(_PajariRoll):
    def dice(self, state: State) -> int:
        return 2

    def purpose(self) -> str:
        return "Pajari's heart"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state = txn.state
        pajari = (state.units[PAJARI],)
        if roll_test(txn, "heart", CHARTS.heart, pajari, dice, heart.heart_modifiers(state)):
            return
        if "heart_failed" in state.facts:
            set_aside(txn, pajari, "removed", "heart")
        else:
            note(txn, "heart_failed")
            txn.then(RestRoll("finnish"))


@plain
class RestRoll(_PajariRoll):
    def dice(self, state: State) -> int:
        return heart.rest_roll(state)[0]

    def purpose(self) -> str:
        return "the turns that Pajari rests"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state = txn.state
        _, extra = heart.rest_roll(state)
        modifiers = (Factor("after a fight", extra, "20.6", "after_fight"),) if extra else ()
        txn.emit(ev.Rolled("finnish", "return", (PAJARI,), state.pajari_hex, dice, modifiers, 0, True))
        turn = state.turn + sum(dice) + extra
        if turn > horizon(state):
            txn.emit(ev.SetAside("finnish", (PAJARI,), "removed", "heart"))
        else:
            txn.emit(
                ev.SetAside("finnish", (PAJARI,), "waiting", "heart", source_arrival(state, "finnish", turn))
            )
        look_around(txn)
