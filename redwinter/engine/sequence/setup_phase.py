"""Laying the scenario out, and each side's setup."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from redwinter.engine import events as ev
from redwinter.engine.board.counters import COUNTERS, ENEMY, SIDES, SLEDS, Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.board.track import LAST_TURN
from redwinter.engine.commands import (
    BreakDown,
    Command,
    Deploy,
    EndPhase,
    Place,
    Regroup,
    SetDugIn,
    SetReduced,
)
from redwinter.engine.details import SetupDetails
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import platoons
from redwinter.engine.rules.aerosani import sled_arrival
from redwinter.engine.rules.arrivals import arrival_of
from redwinter.engine.rules.stacking import is_within_limit, load_of, may_stack, overstacked
from redwinter.engine.scenario.areas import area
from redwinter.engine.sequence.machine import DecisionStep, Step, Transaction, may_command
from redwinter.engine.sequence.noting import close_phase
from redwinter.engine.setup.layout import lay_out, suggested_setup
from redwinter.engine.setup.requirements import Draft, Setup, draft_of
from redwinter.engine.state import Arrival, State, Status, Unit


@plain
class Opening(Step):
    """Everything that the scenario fixes, as events: a save then depends on no rule for it."""

    def run(self, txn: Transaction) -> None:
        config = txn.state.config
        txn.emit(ev.ControlChanged("soviet", tuple(sorted(area(config.scenario.soviet_control)))))
        if config.rules.stance_shift_turn:
            txn.emit(ev.StanceChanged(config.rules.stance_shift_turn))
        for side in SIDES:
            self._muster(txn, side)
        txn.emit(ev.PhaseBegan(txn.state.turn, "setup", config.scenario.sets_up_first))

    def _muster(self, txn: Transaction, side: Side) -> None:
        state, config = txn.state, txn.state.config
        army, setup = config.scenario.army(side), Setup.facing(config, side, {})
        boxes: dict[Status, tuple[str, ...]] = {
            "tray": setup.forces,
            "support": config.select(army.artillery, side),
            "eliminated": config.select(army.eliminated, side),
            "dead_pool": config.select(army.dead_pool, side),
        }
        for status, ids in boxes.items():
            if ids:
                txn.emit(ev.SetAside(side, ids, status, "setup"))
        for id_ in setup.start_reduced:
            txn.emit(ev.Flipped(id_, True, "setup"))
        for id_, hex_ in setup.fixed_hexes().items():
            txn.emit(ev.Placed(side, (id_,), hex_, "setup"))
        for hex_ in setup.fixed_markers():
            txn.emit(ev.Dug(side, hex_, True))
        txn.emit(ev.AmmoChanged(side, army.ammo, "setup"))
        for arrival, due in self._schedule(state, side).items():
            txn.emit(ev.SetAside(side, tuple(due), "waiting", "setup", arrival))

    def _schedule(self, state: State, side: Side) -> dict[Arrival, list[str]]:
        """The reinforcements that are sure to come. Those with a condition wait until it holds."""
        config, scenario = state.config, state.config.scenario
        army = scenario.army(side)
        # A game that may be carried on needs the rest of the track.
        turns = range(scenario.first_turn, (LAST_TURN if scenario.continues_as else scenario.last_turn) + 1)
        listed = {id_: group for group in army.reinforcements for id_ in config.select(group.units, side)}
        schedule: dict[Arrival, list[str]] = defaultdict(list)
        for id_ in config.select(("all",), side):
            printed = COUNTERS[id_].arrives or 0
            if group := listed.get(id_):
                if not group.if_enemy_controls:
                    schedule[arrival_of(state, id_, group.turn, group)].append(id_)
            elif army.reinforcements_from_track and printed in turns and state.units[id_].status == "absent":
                schedule[arrival_of(state, id_, printed)].append(id_)
        if state.config.has_sleds and (arrival := sled_arrival(state, side)):
            schedule[arrival].append(SLEDS[side])
        return schedule


@plain
class SetupPhase(DecisionStep):
    kind = "setup"
    rule = "17.0"

    def prompt(self, state: State) -> str:
        return "Place your units, then finish the setup."

    def forced(self, state: State) -> Command | None:
        if Setup.of(state, self.side).leaves_a_choice or state.units_of(self.side, "split"):
            return None
        may_split = any(not platoons.may_break_down(state, u) for u in state.units_of(self.side))
        return None if may_split or self.check(state, EndPhase()) else EndPhase()

    def options(self, state: State) -> Iterator[Command]:
        setup, draft = Setup.of(state, self.side), draft_of(state, self.side)
        if not self.check(state, EndPhase()):
            yield EndPhase()
        if suggestion := self.suggestion(state):
            yield suggestion
        for unit in state.units_of(self.side, "tray"):
            hexes = sorted(setup.hexes_for(unit.parent or unit.id, draft))
            yield from (Place((unit.id,), h) for h in hexes if not may_stack(state, (unit,), h))

    def details(self, state: State) -> SetupDetails:
        return SetupDetails(self.suggestion(state))

    def suggestion(self, state: State) -> Deploy | None:
        """The scenario's suggested setup, or another if that would leave the enemy no room."""
        setup, rng = Setup.of(state, self.side), Random(0)
        deploy = suggested_setup(setup)
        for _ in range(20):
            if deploy and not self._crowds_out(state, Counter(h for _, h in deploy.hexes)):
                return deploy
            deploy = lay_out(setup, rng, Draft())
        return None

    def sample(self, state: State, rng: Random) -> Command:
        splits = [BreakDown(u.id) for u in state.units_of(self.side) if not platoons.may_break_down(state, u)]
        if splits and rng.random() < 0.3:
            return rng.choice(splits)
        if not self.check(state, EndPhase()):
            return EndPhase()
        return lay_out(Setup.of(state, self.side), rng, Draft()) or next(self.options(state))

    def check(self, state: State, command: Command) -> Refusal | None:
        setup, draft = Setup.of(state, self.side), draft_of(state, self.side)
        match command:
            case Place(ids, hex_):
                return may_command(self.side, ids) or self._may_place(state, setup, draft, ids, hex_)
            case SetReduced(id_):
                return may_command(self.side, (id_,)) or _may_flip(setup, state.units[id_])
            case SetDugIn(hex_, True):
                return setup.why_no_marker(hex_, draft)
            case SetDugIn(hex_):
                return None if hex_ in draft.dug_in else Refusal("17.0", "no_marker_there", hex=hex_)
            case BreakDown(id_):
                return may_command(self.side, (id_,)) or platoons.may_break_down(state, state.units[id_])
            case Regroup(id_):
                return may_command(self.side, (id_,)) or platoons.may_regroup(state, state.units[id_])
            case Deploy():
                return self._may_deploy(setup, command)
            case EndPhase():
                if owed := next((item for item in setup.checklist(draft) if not item.done), None):
                    return Refusal("17.0", "setup_unfinished", owed=owed.text)
                return self._crowds_out(state, Counter(u.hex for u in state.units_of(self.side)))
        return self.out_of_turn(state)

    def _may_place(
        self, state: State, setup: Setup, draft: Draft, ids: tuple[str, ...], hex_: Hex
    ) -> Refusal | None:
        units = [state.units[id_] for id_ in ids]
        moved = Draft(draft.hexes | dict.fromkeys(ids, hex_), split=dict(draft.split))
        for unit in units:
            if unit.parent in moved.split:
                moved.split[unit.parent] += (hex_,)
        for unit in units:
            if refusal := _not_in_hand(unit):
                return refusal
            if hex_ and (refusal := setup.why_not_in(unit.parent or unit.id, hex_, moved)):
                return refusal
        return may_stack(state, units, hex_) if hex_ else None

    def _may_deploy(self, setup: Setup, deploy: Deploy) -> Refusal | None:
        draft = Draft(dict(deploy.hexes))
        stacks: dict[Hex, list[str]] = defaultdict(list)
        for id_, hex_ in draft.hexes.items():
            if refusal := setup.why_not_in(id_, hex_, draft):
                return refusal
            stacks[hex_].append(id_)
            if not is_within_limit(load_of(stacks[hex_])):
                return overstacked(hex_)
        for id_ in deploy.reduced:
            if id_ not in setup.start_reduced and not setup.may_be_reduced(id_):
                return Refusal("17.0", "cannot_start_reduced", unit=id_)
        for hex_ in deploy.dug_in:
            if refusal := setup.why_no_marker(hex_, draft):
                return refusal
            draft.dug_in += [hex_] * (hex_ not in draft.dug_in)
        return None

    def _crowds_out(self, state: State, hexes: Counter[Hex]) -> Refusal | None:
        """Whoever sets up first must leave the enemy a legal setup."""
        config, enemy = state.config, ENEMY[self.side]
        if self.side != config.scenario.sets_up_first:
            return None
        if suggested_setup(Setup.facing(config, enemy, hexes)) is None:
            return Refusal("17.0", "crowds_out", side=enemy)
        return None

    def resolve(self, txn: Transaction, command: Command) -> None:
        state, side = txn.state, self.side
        match command:
            case Place(ids, hex_):
                self._put(txn, ids, hex_)
            case SetReduced(id_, reduced):
                txn.emit(ev.Flipped(id_, reduced, "setup"))
            case SetDugIn(hex_, dug_in):
                txn.emit(ev.Dug(side, hex_, True) if dug_in else ev.MarkerLifted(side, hex_))
            case BreakDown(id_):
                txn.emit(ev.BrokeDown(id_, platoons.free_set(state, state.units[id_])))
            case Regroup(id_):
                self._regroup(txn, id_)
            case Deploy():
                self._deploy(txn, command)
            case _:
                close_phase(txn)

    def _put(self, txn: Transaction, ids: tuple[str, ...], hex_: Hex) -> None:
        state, side = txn.state, self.side
        txn.emit(ev.Placed(side, ids, hex_, "setup") if hex_ else ev.SetAside(side, ids, "tray", "setup"))
        for h in [
            h
            for h, marker in state.dug_in_markers.items()
            if marker.side == side and h not in state.stacks[side]
        ]:
            txn.emit(ev.MarkerLifted(side, h))

    def _regroup(self, txn: Transaction, company: str) -> None:
        ids = platoons.platoons_of(txn.state, company)
        if len({txn.state.units[id_].hex for id_ in ids}) > 1:
            self._put(txn, ids, NOWHERE)
        txn.emit(ev.Regrouped(company, ids))

    def _deploy(self, txn: Transaction, deploy: Deploy) -> None:
        state, setup = txn.state, Setup.of(txn.state, self.side)
        for company in state.units_of(self.side, "split"):
            self._regroup(txn, company.id)
        self._put(txn, setup.forces, NOWHERE)
        for id_, hex_ in dict(deploy.hexes).items():
            self._put(txn, (id_,), hex_)
        for id_ in setup.forces:
            if (reduced := id_ in deploy.reduced or id_ in setup.start_reduced) != state.units[id_].reduced:
                txn.emit(ev.Flipped(id_, reduced, "setup"))
        for hex_ in dict.fromkeys(deploy.dug_in):
            txn.emit(ev.Dug(self.side, hex_, True))


def _not_in_hand(unit: Unit) -> Refusal | None:
    if unit.status == "split":
        return Refusal("17.0", "is_broken_down", unit=unit.id)
    return None if unit.status in ("map", "tray") else Refusal("17.0", "not_in_setup", unit=unit.id)


def _may_flip(setup: Setup, unit: Unit) -> Refusal | None:
    if refusal := _not_in_hand(unit):
        return refusal
    if unit.counter.reduced_cs is None:
        return Refusal("17.0", "no_reduced_side", unit=unit.id)
    return (
        None
        if setup.may_be_reduced(unit.id)
        else Refusal("17.0", "strength_is_fixed", unit=unit.id, reduced=unit.reduced)
    )
