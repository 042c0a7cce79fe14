"""3 The sequence of play: what happens as each phase begins, and what follows it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import ENEMY, PAJARI, Side
from redwinter.engine.board.hexes import HEXES, Hex, hex_name
from redwinter.engine.board.plain import plain, shared
from redwinter.engine.commands import ChangeStance, Command, Pass
from redwinter.engine.options import PAJARIS_HEART
from redwinter.engine.rules.arrivals import arrival_of, due_units
from redwinter.engine.rules.fire import INDIRECT_FIRERS
from redwinter.engine.rules.losses import Bill
from redwinter.engine.rules.morale import may_change_stance, morale_collapses
from redwinter.engine.rules.night import freezing_groups, sub_zero_modifiers
from redwinter.engine.rules.zones import in_enemy_zone
from redwinter.engine.scenario.areas import area
from redwinter.engine.sequence.casualties import Losses
from redwinter.engine.sequence.machine import DecisionStep, Dice, Roll, Step, Transaction
from redwinter.engine.sequence.pajari import HeartRoll
from redwinter.engine.sequence.upkeep import (
    end_game,
    look_around,
    mark,
    note,
    note_advance,
    roll_test,
    update_control,
)
from redwinter.engine.state import Phase, State, ids_of
from redwinter.engine.victory.score import final_outcome, is_met, outcome_of

_LOST_ACTION: Final = ("sated", "bogged")  # 20.8, H2
_phase_began: Final = shared(ev.PhaseBegan)


@plain
class BeginPhase(Step):
    turn: int
    phase: Phase
    side: Side

    def run(self, txn: Transaction) -> None:
        txn.emit(_phase_began(self.turn, self.phase, self.side))
        if self.phase == "reset":
            _begin_reset(txn, self.side)
        elif self.phase == "action":
            _begin_action(txn, self.side)
        elif self.phase == "sub_zero":
            _begin_sub_zero(txn)
        elif self.phase == "victory" and self.turn >= txn.state.last_turn:
            end_game(txn, final_outcome(txn.state))


def end_setup(txn: Transaction) -> None:
    """Occupation and uncontested zones of control apply once both sides have set up (7.3)."""
    state = txn.state
    if state.phasing == state.config.scenario.sets_up_first:
        txn.emit(ev.PhaseBegan(state.turn, "setup", ENEMY[state.phasing]))
        return
    red, white = state.zones["soviet"], state.zones["finnish"]
    update_control(txn, [h for h in HEXES if not (red[h] and white[h]) or state.combat_units_at(h)])
    for hex_ in state.stacks["soviet"]:
        note_advance(txn, hex_)
    txn.then(BeginPhase(state.turn, "reset", state.first_player))


def _begin_reset(txn: Transaction, side: Side) -> None:
    state, side_config = txn.state, txn.state.config.sides[side]
    look_around(txn)  # the light has changed
    guns = state.named(INDIRECT_FIRERS[side])
    mark(txn, guns, "spent", on=False)
    if due := tuple(u.id for u in guns if u.arrival and not u.arrival.hex and u.arrival.turn <= state.turn):
        txn.emit(ev.SetAside(side, due, "support", "arrival"))
    if ammo := side_config.ammo.get(state.turn):
        txn.emit(ev.AmmoChanged(side, ammo, "track"))
    if points := side_config.replacements.get(state.turn):
        txn.emit(ev.ReplacementsChanged(side, points))
    for garrison in state.config.scenario.army(side).garrisons:
        if garrison.turn == state.turn:
            mark(txn, [u for u in state.units_of(side) if u.hex in area(garrison.area)], "garrison")


def end_reset(txn: Transaction) -> None:
    state = txn.state
    if state.phasing == "soviet" and morale_collapses(state):
        note(txn, "collapsed")
    if state.phasing == "finnish" and (unfitted := state.lmgs_due.count(state.turn)):
        txn.emit(
            ev.LmgsChanged(state.lmgs_taken - unfitted, tuple(t for t in state.lmgs_due if t != state.turn))
        )
    txn.then(BeginPhase(state.turn, "action", state.phasing))


def _begin_action(txn: Transaction, side: Side) -> None:
    state = txn.state
    if state.is_night:  # 16.1
        mark(txn, [u for u in state.units_of(side) if in_enemy_zone(state, u)], "pinned")
    if side == "soviet" and (
        idle := [u for id_ in state.marked if not (u := state.units[id_]).marks.isdisjoint(_LOST_ACTION)]
    ):
        mark(txn, idle, "acted")
        for what in _LOST_ACTION:
            mark(txn, idle, what, on=False)
    for group in state.config.scenario.army(side).reinforcements:
        if group.if_enemy_controls and state.turn >= group.turn:
            called = any(state.owner(h) != side for h in area(group.if_enemy_controls))
            for id_ in state.config.select(group.units, side):
                unit = state.units[id_]
                if called and unit.status == "absent":
                    txn.emit(
                        ev.SetAside(
                            side, (id_,), "waiting", "arrival", arrival_of(state, id_, state.turn, group)
                        )
                    )
                elif not called and unit.status == "waiting" and id_ not in state.kills:
                    txn.emit(ev.SetAside(side, (id_,), "absent", "withdrawn"))


def end_action(txn: Transaction) -> None:
    """Reinforcements whose entry hex the enemy holds may come along the edge from now on (13.1)."""
    state, side = txn.state, txn.state.phasing
    for unit in due_units(state, side):
        if (arrival := unit.arrival) and not arrival.diverted and arrival.hex in state.stacks[ENEMY[side]]:
            txn.emit(ev.SetAside(side, (unit.id,), "waiting", "diverted", replace(arrival, diverted=True)))
    txn.then(BeginPhase(state.turn, "combat", side))


def end_combat(txn: Transaction) -> None:
    state, side = txn.state, txn.state.phasing
    if side == "finnish":
        mark(txn, [state.units[id_] for id_ in state.marked], "feasting", on=False)
    for win in state.config.scenario.victory.wins:
        if win.when == "after_enemy_turn" and win.side != side and is_met(state, win):
            end_game(txn, outcome_of(win))
    if side == state.first_player:
        txn.then(BeginPhase(state.turn, "reset", ENEMY[side]))
    else:
        txn.then(BeginPhase(state.turn, "sub_zero" if state.is_night else "victory", side))


def _begin_sub_zero(txn: Transaction) -> None:
    state = txn.state
    txn.then(BeginPhase(state.turn, "victory", state.phasing))
    if state.uses(PAJARIS_HEART) and "skull" in state.units[PAJARI].marks:
        txn.then(HeartRoll("finnish"))
    txn.then(*(ColdRoll(group[0].side, ids_of(group), group[0].hex) for group in freezing_groups(state)))


@plain
class ColdRoll(Roll):
    units: tuple[str, ...]
    hex: Hex

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"the cold in {hex_name(self.hex)}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        units, modifiers = txn.state.on_map(self.units), sub_zero_modifiers(self.side, self.hex)
        if not roll_test(txn, "sub_zero", CHARTS.sub_zero, units, dice, modifiers):
            txn.then(Losses(self.side, Bill(self.side, self.units, 1, "cold", "16.3")))


@plain
class TurnEnd(DecisionStep):
    """Between game turns, where the Finns may change their stance."""

    kind = "stance"
    rule = "17.1"

    def prompt(self, state: State) -> str:
        return "Change stance? You would move first from now on, with one column in your favour next turn."

    def options(self, state: State) -> Iterator[Command]:
        yield Pass()
        if may_change_stance(state):
            yield ChangeStance()

    def resolve(self, txn: Transaction, command: Command) -> None:
        state = txn.state
        if isinstance(command, ChangeStance):
            txn.emit(ev.StanceChanged(state.turn + 1))
        txn.then(BeginPhase(state.turn + 1, "reset", state.first_player))
