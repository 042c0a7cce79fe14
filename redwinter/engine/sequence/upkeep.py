"""What follows at once when units appear, move or die: control, markers, reveals and instant wins."""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter
from typing import NoReturn

from redwinter.engine import events as ev
from redwinter.engine.board.charts import DieTable
from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import COLUMNS, NEIGHBOURS, NOWHERE, Hex, column_of
from redwinter.engine.board.plain import plain, shared
from redwinter.engine.board.terrain import MAIN_ROAD
from redwinter.engine.options import FOG_OF_WAR
from redwinter.engine.rules import fog_of_war
from redwinter.engine.rules.zones import control_changes
from redwinter.engine.sequence.machine import Dice, GameOver, Step, Transaction
from redwinter.engine.state import Fact, Factor, Mark, Outcome, Status, Unit, ids_of, total_of
from redwinter.engine.victory.score import is_met, outcome_of

_COLUMN_I = COLUMNS.index("I")
_ALONG_MAIN_ROAD = itemgetter(*MAIN_ROAD)
_marked = shared(ev.Marked)


def settle(txn: Transaction, left: Hex, entered: Hex = 0) -> None:
    """Bring the position up to date after units have left one hex, entered another, or both."""
    state, config = txn.state, txn.state.config
    if left in state.dug_in_markers and left not in state.stacks[state.dug_in_markers[left].side]:  # 14.4
        txn.emit(ev.MarkerLifted(state.dug_in_markers[left].side, left))
    if left in state.bonfires and not any("sheltered" in u.marks for u in state.combat_units_at(left)):
        txn.emit(ev.BonfireChanged(left, False))  # 16.2
    if left or entered:
        update_control(txn, _around(left, entered))
    # This runs for every hex moved, so the usual answers are found without a call.
    if entered in state.stacks["soviet"] and "column_i_reached" not in state.facts:
        note_advance(txn, entered)
    if FOG_OF_WAR in config.options:
        look_around(txn)
    if config.instant_wins:
        check_wins(txn)


@cache
def _around(a: Hex, b: Hex) -> tuple[Hex, ...]:
    if a > b:
        return _around(b, a)
    return tuple({a, b, *NEIGHBOURS[a], *NEIGHBOURS[b]} - {NOWHERE})


def note_advance(txn: Transaction, soviet_hex: Hex) -> None:
    if column_of(soviet_hex) <= _COLUMN_I:  # 12.8
        note(txn, "column_i_reached")


def update_control(txn: Transaction, hexes: Iterable[Hex]) -> None:
    to_soviets, to_finns = control_changes(txn.state, hexes)
    if to_soviets:
        _take(txn, "soviet", to_soviets)
    if to_finns:
        _take(txn, "finnish", to_finns)


def _take(txn: Transaction, side: Side, hexes: list[Hex]) -> None:
    hexes.sort()
    txn.emit(ev.ControlChanged(side, tuple(hexes)))
    note_main_road(txn, side)


def note_main_road(txn: Transaction, side: Side) -> None:
    held, soviet = txn.state.soviet_held, side == "soviet"
    if held[MAIN_ROAD[0]] == held[MAIN_ROAD[-1]] == soviet and (not soviet) not in _ALONG_MAIN_ROAD(held):
        note(txn, "soviet_main_road" if soviet else "finnish_main_road")


def look_around(txn: Transaction) -> None:
    if FOG_OF_WAR in txn.state.config.options:
        for event in list(fog_of_war.look_around(txn.state)):
            txn.emit(event)


def check_wins(txn: Transaction) -> None:
    for win in txn.state.config.instant_wins:
        if is_met(txn.state, win):
            end_game(txn, outcome_of(win))


def end_game(txn: Transaction, outcome: Outcome) -> NoReturn:
    txn.emit(ev.GameEnded(outcome))
    raise GameOver


@plain
class EndGame(Step):
    """An end that the players bring about, and no rule."""

    outcome: Outcome

    def run(self, txn: Transaction) -> None:
        end_game(txn, self.outcome)


def note(txn: Transaction, fact: Fact) -> None:
    if fact not in txn.state.facts:
        txn.emit(ev.Noted(fact))


def mark(txn: Transaction, units: Iterable[Unit], what: Mark, on: bool = True) -> None:
    """Put a mark on, or take it off, those of the units that need it."""
    ids: tuple[str, ...] = ()
    for unit in units:
        if (what in txn.state.units[unit.id].marks) != on:
            ids += (unit.id,)
    if ids:
        txn.emit(_marked(ids, what, on))


def reveal(txn: Transaction, units: Iterable[Unit]) -> None:
    """Under Fog of War, units that fight or fire are known until the phase ends."""
    if txn.state.uses(FOG_OF_WAR):
        mark(txn, [u for u in units if u.hex], "revealed")


def set_aside(txn: Transaction, units: Sequence[Unit], status: Status, why: ev.Why) -> None:
    """Take units that stand together off the map."""
    txn.emit(ev.SetAside(units[0].side, ids_of(units), status, why))
    settle(txn, units[0].hex)


def roll_test(
    txn: Transaction,
    test: ev.Test,
    chart: DieTable,
    units: Sequence[Unit],
    dice: Dice,
    modifiers: tuple[Factor, ...],
) -> bool:
    """Log a roll on one of the small tables, and say whether it reached its target."""
    passed = chart.is_passed_by(sum(dice) + total_of(modifiers))
    ids = ids_of(units)
    txn.emit(ev.Rolled(units[0].side, test, ids, units[0].hex, dice, modifiers, chart.target, passed))
    return passed
