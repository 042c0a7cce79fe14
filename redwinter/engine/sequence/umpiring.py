"""Carrying out an umpire's change, and what the rules make of it."""

from redwinter.engine import changes as ch
from redwinter.engine import events as ev
from redwinter.engine.board.hexes import NOWHERE, within
from redwinter.engine.commands import Umpire
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.sequence.upkeep import note_main_road, settle, update_control


def carry_out(txn: Transaction, command: Umpire) -> None:
    change = command.change
    units = txn.state.named(change.units) if isinstance(change, ch.CounterChange) else []
    left = sorted({unit.hex for unit in units if unit.hex})
    entered = change.hex if isinstance(change, ch.PutCounters) else NOWHERE
    txn.emit(ev.Umpired(command.by, change))
    if isinstance(change, ch.SetControl):
        note_main_road(txn, change.side)
    update_control(txn, within(1, filter(None, (*left, entered))))  # all of it, before anyone can win
    for hex_ in left or (NOWHERE,):
        settle(txn, hex_, entered)
