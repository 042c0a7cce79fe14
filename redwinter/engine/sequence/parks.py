"""Overrunning the artillery parks (12.4.3, 12.4.4)."""

from collections.abc import Iterator, Sequence
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.counters import Side
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, Pass, TakePark
from redwinter.engine.rules.fire import uses_ammo
from redwinter.engine.sequence.machine import DecisionStep, Transaction
from redwinter.engine.sequence.upkeep import set_aside
from redwinter.engine.state import Arrival, State, Unit, ids_of

_TURNS_OUT: Final = 5


def enter_park(txn: Transaction, units: Sequence[Unit]) -> None:
    """These units have just entered the enemy's park."""
    state = txn.state
    if units[0].side == "finnish":
        if state.park_turn != state.turn:
            txn.then(SovietPark("finnish", ids_of(units)))
    elif any(u.counter.is_infantry for u in units) and "finnish_park_taken" not in state.facts:
        txn.emit(ev.ParkTaken("finnish"))
        _remove(txn, _guns(state, "finnish"))


def _guns(state: State, side: Side) -> list[Unit]:
    """The side's off-map artillery, arrived or not."""
    in_game = [u for u in state.units.values() if u.side == side and u.status in ("support", "waiting")]
    return [u for u in in_game if u.counter.kind == "artillery"]


def _remove(txn: Transaction, guns: Sequence[Unit]) -> None:
    if guns:
        txn.emit(ev.SetAside(guns[0].side, ids_of(guns), "removed", "park"))


@plain
class SovietPark(DecisionStep):
    units: tuple[str, ...]
    kind = "park"
    rule = "12.4.3"

    def prompt(self, state: State) -> str:
        return "Give up a full-strength infantry unit to wreck the Soviet artillery park?"

    def options(self, state: State) -> Iterator[Command]:
        yield Pass()
        yield from (
            TakePark(u.id) for u in state.on_map(self.units) if u.counter.is_infantry and not u.reduced
        )

    def resolve(self, txn: Transaction, command: Command) -> None:
        if not isinstance(command, TakePark):
            return
        state = txn.state
        txn.emit(ev.ParkTaken("soviet"))
        guns = _guns(state, "soviet")
        light = [u for u in guns if uses_ammo(u)]
        _remove(txn, [u for u in guns if not uses_ammo(u)] + light[-1:])
        if lost := state.ammo["soviet"] // 2:
            txn.emit(ev.AmmoChanged("soviet", -lost, "park"))
        for gun in light[:-1]:
            turn = max(state.turn + _TURNS_OUT, gun.arrival.turn if gun.arrival else 0)
            txn.emit(ev.SetAside("soviet", (gun.id,), "waiting", "park", Arrival(turn)))
        set_aside(txn, (state.units[command.unit],), "removed", "park")
