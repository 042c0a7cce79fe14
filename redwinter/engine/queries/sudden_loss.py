"""Ways in which a side could lose the game outright before its next turn, by the scenario's own terms."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ENEMY, Side
from redwinter.engine.board.hexes import NOWHERE, Hex, within
from redwinter.engine.commands import Move, TakeLosses
from redwinter.engine.queries.chances import result_chances
from redwinter.engine.queries.danger import PossibleAttack, Threats
from redwinter.engine.queries.enemy_turn import after_enemy_reset, begin_action, forces_by_start
from redwinter.engine.rules.losses import payments, retreat_lengths
from redwinter.engine.rules.movement import Mover, may_move_together
from redwinter.engine.rules.retreat import RetreatPaths, retreating_units
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.format import Win
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.sequence.upkeep import update_control
from redwinter.engine.state import State
from redwinter.engine.victory.score import is_met


class SuddenLoss(NamedTuple):
    """With neither moves nor a threat, the enemy meets the terms already, and wins as this turn ends."""

    win: Win
    moves: tuple[Move, ...] = ()
    """They win by themselves."""
    threat: PossibleAttack | None = None
    """Its worst result wins, however the defender pays."""


def sudden_losses(view: State, side: Side) -> list[SuddenLoss]:
    """One way, if any is found, for each of the enemy's terms. Ranged fire and the cold are left out."""
    found = []
    for win in view.config.scenario.victory.wins:
        if win.side == side:
            continue
        if win.when == "after_enemy_turn" and view.phasing == side and is_met(view, win):
            found.append(SuddenLoss(win))
        elif win.when == "instant" and (reset := after_enemy_reset(view, side)):
            if moves := _winning_moves(begin_action(reset), win):
                found.append(SuddenLoss(win, moves))
            elif threat := next(_winning_attacks(view, side, win), None):
                found.append(SuddenLoss(win, threat=threat))
    return found


def _winning_moves(state: State, win: Win) -> tuple[Move, ...]:
    """A move that wins, after any that each take more of the hexes to be controlled."""
    goals, made = within(1, area(win.controls)) | area(win.occupies), list[Move]()

    def held(position: State) -> int:
        return sum(position.owner(h) == win.side for h in area(win.controls))

    for unit in (u for force in forces_by_start(state) for u in force) if goals else ():
        if may_move_together(state, (unit,)):
            continue
        best: tuple[State, Move] | None = None
        for hex_, route in Mover(state, (unit,)).reach().items():
            if hex_ in goals:
                txn, move = Transaction(state.copy(), ()), Move((unit.id,), route.path)
                for there in route.path:
                    _enter(txn, move.units, there)
                    if is_met(txn.state, win):
                        return (*made, move)
                if held(txn.state) > held(best[0] if best else state):
                    best = txn.state, move
        if best:
            state = best[0]
            made.append(best[1])
    return ()


def _enter(txn: Transaction, ids: tuple[str, ...], hex_: Hex) -> None:
    origin = txn.state.units[ids[0]].hex
    txn.emit(ev.Moved(txn.state.phasing, ids, origin, hex_, "move"))
    update_control(txn, within(1, filter(None, (origin, hex_))))


def _winning_attacks(view: State, side: Side, win: Win) -> Iterator[PossibleAttack]:
    places = within(1, area(win.controls)) | area(win.occupies) | area(win.no_enemy_in)
    threats = Threats(view, side)
    for hex_ in sorted(view.stacks[side]):
        # Only where the loss of the whole stack could matter is an attack looked for.
        if hex_ in places or is_met(_without(view, view.stacks[side][hex_]).state, win):
            yield from (threat for threat in threats.at(hex_) if _can_win(threat, win))


def _can_win(threat: PossibleAttack, win: Win) -> bool:
    state = threat.position()
    bill = threat.bill(max(defender for _, defender in result_chances(threat.odds)))
    lengths = retreat_lengths(bill) if threat.way_out() == "open" else (0,)
    ways = [payment for length in lengths for payment in payments(state, bill, length)]
    return bool(ways) and all(is_met(_after(state, threat, payment), win) for payment in ways)


def _after(state: State, threat: PossibleAttack, payment: TakeLosses) -> State:
    """The dead are gone and, if the hex was emptied, the strongest attacker has advanced into it."""
    target = threat.attack.target
    defenders = state.combat_units_at(target)
    dead = [u.id for u in defenders if payment.steps.count(u.id) == u.steps]
    txn = _without(state, dead)
    if payment.retreat and not payment.stay:
        foes, ids = threat.bill(0).foes, [u.id for u in defenders if u.id not in dead]
        runners = retreating_units(state.named(ids), payment.retreat)
        for runner in runners:  # the first hex tells well enough where they go
            hex_ = RetreatPaths(txn.state, (runner.id,)).choices((runner,), runner, foes)[:1]
            txn.state.put(state.units[runner.id]._replace(hex=hex_[0] if hex_ else NOWHERE))
    if target not in txn.state.stacks[ENEMY[state.phasing]]:
        _enter(txn, (max(threat.attackers, key=lambda u: u.cs).id,), target)
    return txn.state


def _without(state: State, dead: Sequence[str]) -> Transaction:
    txn = Transaction(state.copy(), ())
    for unit in state.named(dead):
        txn.emit(ev.Eliminated(unit.id, unit.hex, "result", False))
        update_control(txn, within(1, (unit.hex,)))
    return txn
