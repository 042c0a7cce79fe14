"""The Action phase: checking and carrying out each unit's one action."""

from collections.abc import Callable, Iterator
from random import Random

from redwinter.engine import commands as cmd
from redwinter.engine import events as ev
from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import PAJARI, PROVISIONAL_COMPANY
from redwinter.engine.board.plain import plain, shared
from redwinter.engine.board.track import armor_price
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import arrivals, fog_of_war, platoons, raid
from redwinter.engine.rules.digging import finishes_digging, may_dig, may_lift
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.engine.rules.movement import Mover, may_act, may_move_together, step_costs
from redwinter.engine.rules.night import may_build_bonfire
from redwinter.engine.rules.obstacles import may_clear_wire
from redwinter.engine.rules.recovery import may_recover, pajari_can_help, recovery_modifiers
from redwinter.engine.sequence.action_options import action_options, sample_action
from redwinter.engine.sequence.fight import BeginAssault, RaidRoll, begin_fight
from redwinter.engine.sequence.machine import DecisionStep, Dice, Roll, Step, Transaction, may_command
from redwinter.engine.sequence.travel import Travel
from redwinter.engine.sequence.turn import end_action
from redwinter.engine.sequence.upkeep import check_wins, mark, roll_test, set_aside, settle
from redwinter.engine.state import Factor, State, Unit

_action_taken = shared(ev.ActionTaken)
_JOURNEYS = (cmd.Move, cmd.Assault, cmd.Exit)
_FOR_ONE_UNIT = (cmd.DigIn, cmd.Recover, cmd.BreakDown, cmd.Regroup, cmd.ShowOnTop, cmd.ClearWire)


@plain
class ActionPhase(DecisionStep):
    kind = "action"
    rule = "3"

    def prompt(self, state: State) -> str:
        if state.momentum:
            return "The armor may move on or Assault again. Any other action ends its move."
        return "Each unit may move, Assault, recover or dig in."

    def forced(self, state: State) -> cmd.Command | None:
        """It passes by itself only if it was empty from the start: until it ends, moves can be undone."""
        if state.has_acted or state.stacks[self.side]:
            return None
        return DecisionStep.forced(self, state)

    def options(self, state: State) -> Iterator[cmd.Command]:
        yield cmd.EndPhase()
        yield from (command for command in action_options(state) if not self.check(state, command))

    def sample(self, state: State, rng: Random) -> cmd.Command:
        return sample_action(state, rng, self.check)

    def check(self, state: State, command: cmd.Command) -> Refusal | None:
        if isinstance(command, _JOURNEYS):
            return may_command(self.side, command.units) or _may_travel(state, command)
        if isinstance(command, _FOR_ONE_UNIT):
            rule = _RULES_FOR_ONE_UNIT[type(command)]
            return may_command(self.side, (command.unit,)) or rule(state, state.units[command.unit])
        match command:
            case cmd.BuildBonfire(ids):
                return may_command(self.side, ids) or next(
                    filter(None, (may_build_bonfire(state, state.units[i]) for i in ids)), None
                )
            case cmd.Raid(ids):
                return may_command(self.side, ids) or _may_raid(state, command)
            case cmd.CommitArmor(ids):
                return may_command(self.side, ids) or arrivals.may_commit_armor(state, ids)
            case cmd.RaiseCompany(hex_):
                return arrivals.may_raise_company(state, hex_)
            case cmd.Conceal(hex_, cover, dummies):
                return fog_of_war.may_conceal(state, hex_, cover, dummies)
            case cmd.LiftMarker(hex_):
                return may_lift(state, self.side, hex_)
            case cmd.EndPhase():
                return None
        return self.out_of_turn(state)

    def resolve(self, txn: Transaction, command: cmd.Command) -> None:
        if isinstance(command, _JOURNEYS):
            self._travel(txn, command)
        else:
            self._act_in_place(txn, command)

    def _act_in_place(self, txn: Transaction, command: cmd.Command) -> None:
        state, side = txn.state, self.side
        match command:
            case cmd.Recover(id_, with_pajari):
                unit = state.units[id_]
                helped = with_pajari and pajari_can_help(state, unit)
                txn.emit(_action_taken(side, (id_, PAJARI) if helped else (id_,)))
                mark(txn, (unit,), "rested")
                txn.then(RecoveryRoll(side, id_, recovery_modifiers(state, unit, with_pajari)))
            case cmd.DigIn(id_):
                txn.emit(_action_taken(side, (id_,)))
                txn.emit(ev.Dug(side, state.units[id_].hex, finishes_digging(state, state.units[id_])))
            case cmd.ClearWire(id_):
                txn.emit(_action_taken(side, (id_,)))
                txn.emit(ev.WireCleared(state.units[id_].hex))
            case cmd.BuildBonfire(ids):
                txn.emit(_action_taken(side, ids))
                txn.emit(ev.Marked(ids, "sheltered"))
                for hex_ in dict.fromkeys(u.hex for u in state.on_map(ids) if u.hex not in state.bonfires):
                    txn.emit(ev.BonfireChanged(hex_, True))
            case cmd.Raid(ids, target, short, open_ground):
                units = state.on_map(ids)
                if plan := raid.best_plan(state, units, target, short, open_ground):
                    txn.emit(_action_taken(side, ids))
                    mark(txn, units, "raider")
                    begin_fight(txn, "raid", units, target)
                    txn.then(RaidRoll(side, plan))
            case cmd.CommitArmor(ids):
                txn.emit(
                    ev.SetAside(
                        side, ids, "waiting", "committed", arrivals.source_arrival(state, side, state.turn)
                    )
                )
                txn.emit(ev.ArmorPaid((armor_price(state.turn) or 0) * len(ids)))
            case cmd.RaiseCompany(hex_):
                txn.emit(ev.Placed(side, (PROVISIONAL_COMPANY,), hex_, "raised"))
                settle(txn, 0, hex_)
            case cmd.BreakDown(id_):
                txn.emit(ev.BrokeDown(id_, platoons.free_set(state, state.units[id_])))
            case cmd.Regroup(id_):
                txn.emit(ev.Regrouped(id_, platoons.platoons_of(state, id_)))
            case cmd.Conceal(hex_, cover, dummies):
                txn.emit(ev.Screened(side, hex_, cover, dummies))
            case cmd.ShowOnTop(id_):
                txn.emit(ev.Marked((id_,), "on_top"))  # first, so that no third unit shows in between
                mark(txn, [u for u in state.units_at(state.units[id_].hex) if u.id != id_], "on_top", False)
            case cmd.LiftMarker(hex_):
                txn.emit(ev.MarkerLifted(side, hex_))
            case _:
                if not state.has_acted and not state.stacks[side]:
                    txn.emit(ev.PhasePassed("action", side))
                end_action(txn)

    def _travel(self, txn: Transaction, command: cmd.Move | cmd.Assault | cmd.Exit) -> None:
        view = view_of(txn.state, self.side)
        units = view.named(command.units)
        origin, path = units[0].hex, command.path
        costs = step_costs(view, units, path)
        sequel: Step | None = None
        if type(command) is cmd.Assault:
            mover, end = Mover(view, units), path[-1] if path else origin
            spent = mover.spent + sum(costs) + mover.costs[end][command.target].assault
            sequel = BeginAssault(command.units, command.target, spent)
        elif type(command) is cmd.Exit:
            sequel = _LeaveMap(command.units)
        txn.emit(_action_taken(self.side, command.units))
        due = () if origin else tuple([u.arrival for u in units])
        Travel(command.units, "move", origin, path, costs, due, sequel).begin(txn, units)


_RULES_FOR_ONE_UNIT: dict[type, Callable[[State, Unit], Refusal | None]] = {
    cmd.Recover: may_recover,
    cmd.DigIn: may_dig,
    cmd.ClearWire: lambda state, unit: may_clear_wire(state, unit) or may_act(unit),
    cmd.BreakDown: platoons.may_break_down,
    cmd.Regroup: platoons.may_regroup,
    cmd.ShowOnTop: fog_of_war.may_show_on_top,
}


def _may_travel(state: State, command: cmd.Move | cmd.Assault | cmd.Exit) -> Refusal | None:
    units = state.named(command.units)
    if refusal := may_move_together(state, units):
        return refusal
    mover = Mover(state, units)
    if isinstance(command, cmd.Assault):
        return mover.may_assault(command.path, command.target)
    return mover.may_move(command.path) if isinstance(command, cmd.Move) else mover.may_exit(command.path)


def _may_raid(state: State, command: cmd.Raid) -> Refusal | None:
    units = state.named(command.units)
    if refusal := raid.may_raid_with(state, units) or raid.may_raid_hex(state, command.target):
        return refusal
    if not raid.raid_plan(state, units, command.target, command.short, command.open_ground):
        return Refusal("16.4", "no_raid_route", hex=command.target)
    return None


@plain
class _LeaveMap(Step):
    units: tuple[str, ...]

    def run(self, txn: Transaction) -> None:
        set_aside(txn, txn.state.on_map(self.units), "exited", "exit")


@plain
class RecoveryRoll(Roll):
    unit: str
    modifiers: tuple[Factor, ...]

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"the Recovery of {self.unit}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        if roll_test(txn, "recovery", CHARTS.recovery, (txn.state.units[self.unit],), dice, self.modifiers):
            txn.emit(ev.Flipped(self.unit, False, "recovery"))
            check_wins(txn)
