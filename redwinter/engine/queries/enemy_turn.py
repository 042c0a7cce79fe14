"""The enemy's next turn as one side can foresee it: who may move, how far, and what they can fire at."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import COUNTERS, ENEMY, HIDDEN, SIDES, UNKNOWN, Counter, Side
from redwinter.engine.board.hexes import Hex, disc
from redwinter.engine.options import FOG_OF_WAR
from redwinter.engine.rules.arrivals import due_units
from redwinter.engine.rules.fire import may_fire
from redwinter.engine.rules.movement import Mover, may_move_together
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.sequence.turn import BeginPhase, end_reset
from redwinter.engine.state import State, Unit

COMPANY: Final[dict[Side, Counter]] = {
    side: next(c for c in COUNTERS.values() if c.side == side and c.is_company) for side in SIDES
}
"""An ordinary company of each side."""
_STAND_INS: Final = {
    side: replace(COMPANY[side], cs=UNKNOWN[side].cs, ras=None, regiment="", battalion="") for side in SIDES
}
"""A counter that Fog of War hides is taken to move as a company does, at the usual guess of its strength."""


class StackReach(NamedTuple):
    """What an enemy stack could do in its next turn."""

    moves: frozenset[Hex]
    """Where at least one of its units could end a move."""
    fire: frozenset[Hex]
    """What it could fire at without moving."""
    is_estimate: bool


def next_enemy_turn(view: State, side: Side) -> int | None:
    """The game turn of the enemy's next Action phase; None if the game ends first."""
    if view.phasing == side:
        is_to_come = side == view.first_player and view.phase in ("reset", "action", "combat")
    else:
        is_to_come = view.phase == "reset"
    turn = view.turn if is_to_come or view.phase == "setup" else view.turn + 1
    return turn if turn <= view.last_turn and not view.outcome else None


def after_enemy_reset(view: State, side: Side) -> State | None:
    """The view once the enemy's next Reset is over, if no unit moves, falls or is restored before."""
    if (turn := next_enemy_turn(view, side)) is None:
        return None
    enemy, txn = ENEMY[side], Transaction(view.copy(), ())
    state = txn.state
    state.fight = None
    for unit in state.units_of(enemy):
        if unit.id.startswith(HIDDEN):
            state.put(unit._replace(counter=_STAND_INS[enemy]))
    if turn > view.turn:
        txn.emit(ev.PhaseBegan(view.turn, "victory", view.phasing))
    BeginPhase(turn, "reset", enemy).run(txn)
    if not (state.replacements or state.uses(FOG_OF_WAR)):  # either may stave off a collapse of morale
        end_reset(txn)
    return state


def begin_action(state: State) -> State:
    """A copy of a position at the end of a Reset, as the Action phase begins."""
    txn = Transaction(state.copy(), ())
    BeginPhase(state.turn, "action", state.phasing).run(txn)
    return txn.state


def forces_by_start(state: State) -> list[list[Unit]]:
    """The phasing side's stacks, and its reinforcements by entry hex."""
    starts: dict[tuple[Hex, Hex], list[Unit]] = {}
    for unit in (*state.units_of(state.phasing), *due_units(state, state.phasing)):
        starts.setdefault((unit.hex, unit.arrival.hex if unit.arrival else 0), []).append(unit)
    return list(starts.values())


def mobility(mover: Mover) -> tuple[object, ...]:
    """Movers that agree in this have the same routes."""
    entries = tuple(mover.entries.items())
    return mover.origin, entries, id(mover.costs), mover.allowance, mover.open, mover.shy


def by_mobility(state: State, units: Iterable[Unit]) -> list[list[Unit]]:
    """Those of the units that may move, grouped with the others that move just as they do."""
    groups: dict[object, list[Unit]] = {}
    for unit in units:
        if not may_move_together(state, (unit,)):
            groups.setdefault(mobility(Mover(state, (unit,))), []).append(unit)
    return list(groups.values())


def has_hidden(units: Sequence[Unit]) -> bool:
    return any(unit.id.startswith(HIDDEN) for unit in units)


def stack_reach(view: State, side: Side, hex_: Hex) -> StackReach | None:
    """Of the stack of `side`'s enemy in this hex; None if it will have no more turns."""
    if (reset := after_enemy_reset(view, side)) is None:
        return None
    state = begin_action(reset)
    stack = state.units_at(hex_)
    moves = {h for group in by_mobility(state, stack) for h in Mover(state, group[:1]).reach()}
    fire = {
        h
        for unit in stack
        for h in disc(hex_, unit.counter.range) & state.config.hexes
        if h not in state.stacks[unit.side] and not may_fire(state, unit, h)
    }
    return StackReach(frozenset(moves), frozenset(fire), has_hidden(stack))
