"""Retreating in lockstep, a hex a round (8.5.2), after the losses of a fight are shared out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from redwinter.engine import events as ev
from redwinter.engine.board.counters import PAJARI
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, Retreat, TakeLosses
from redwinter.engine.details import RetreatDetails
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.losses import Bill, retreaters
from redwinter.engine.rules.retreat import RetreatingUnit, RetreatPaths, retreat_toll, retreating_units
from redwinter.engine.rules.retreat_routes import retreat_routes
from redwinter.engine.rules.zones import heeded_zone
from redwinter.engine.sequence.casualties import Losses
from redwinter.engine.sequence.machine import DecisionStep, Step, Task, Transaction, may_command
from redwinter.engine.sequence.pajari import EscapeRoll
from redwinter.engine.sequence.travel import Travel
from redwinter.engine.sequence.upkeep import mark, set_aside, settle
from redwinter.engine.state import State, ids_of


@plain
class FightLosses(Losses):
    """Losses that may be paid in hexes of retreat."""

    def resolve(self, txn: Transaction, command: Command) -> None:
        if isinstance(command, TakeLosses) and command.retreat:
            ids = ids_of(retreaters(txn.state, self.bill, command))
            txn.then(BeginRetreat(ids, command.retreat, self.bill.foes))
        Losses.resolve(self, txn, command)


@plain
class BeginRetreat(Step):
    units: tuple[str, ...]
    length: int
    foes: tuple[Hex, ...]

    def run(self, txn: Transaction) -> None:
        units = txn.state.on_map(self.units)
        side = units[0].side
        txn.emit(ev.RetreatBegan(side, ids_of(units), self.length))
        for what in ("sheltered", "feasting", "sated"):  # 16.2, 20.8
            mark(txn, units, what, on=False)
        if units[0].hex in txn.state.bonfires:
            settle(txn, units[0].hex)
        txn.then(RetreatRound(RetreatHex(side, retreating_units(units, self.length), self.foes, self.length)))


@plain
class RetreatHex(DecisionStep):
    """The owner moves each unit that has `left` hexes to go; the others have had their hex of this round."""

    runners: tuple[RetreatingUnit, ...]
    foes: tuple[Hex, ...]
    left: int
    kind = "retreat"
    rule = "8.5.2"

    @property
    def waiting(self) -> list[RetreatingUnit]:
        return [r for r in self.runners if r.left == self.left]

    def prompt(self, state: State) -> str:
        return f"Retreat: choose the next hex ({self.left} to go). Units may part ways."

    def details(self, state: State) -> RetreatDetails:
        return RetreatDetails(tuple(r.id for r in self.waiting), self.left, self.runners, self.foes)

    def choices(self, state: State) -> dict[str, list[Hex]]:
        """Where each waiting unit may go next, if it goes first. NOWHERE is off the map.

        Pajari's hexes are those of the units that he stands with, since he goes with one of them (12.3).
        """
        escape, troops = self._escape(state), self._troops()
        choices = {r.id: escape.choices(troops, r, self.foes) for r in troops if r.left == self.left}
        if pajari := next((r for r in self.waiting if r.id == PAJARI), None):
            escorts = _escorts(pajari, troops)
            choices[PAJARI] = list(dict.fromkeys(h for r in escorts for h in choices.get(r.id, r.trail[-1:])))
        return choices

    def _troops(self) -> list[RetreatingUnit]:
        return [r for r in self.runners if r.id != PAJARI]

    def _escape(self, state: State) -> RetreatPaths:
        return RetreatPaths(state, [r.id for r in self._troops()])

    def _first_stack(self) -> tuple[str, ...]:
        waiting = self.waiting
        return tuple([r.id for r in waiting if r.trail[-1] == waiting[0].trail[-1]])

    def options(self, state: State) -> Iterator[Command]:
        options = self._next_hexes(state)
        default = self._along_the_cheapest_route(state) or next(options)
        yield default
        yield from (command for command in options if command != default)

    def _along_the_cheapest_route(self, state: State) -> Retreat | None:
        """The first stack keeps together if it can."""
        stack = self._first_stack()
        for ids in dict.fromkeys((stack, stack[:1])):
            if route := next(retreat_routes(state, self.runners, ids, self.foes), None):
                for units in dict.fromkeys((stack, ids)):
                    if not self.check(state, command := Retreat(units, route.hexes[0])):
                        return command
        return None

    def _next_hexes(self, state: State) -> Iterator[Command]:
        choices, stack = self.choices(state), self._first_stack()
        if len(stack) > 1:
            yield from (c for h in choices[stack[0]] if not self.check(state, c := Retreat(stack, h)))
        for id_, hexes in choices.items():
            alone = (Retreat((id_,), h) for h in hexes)
            yield from (c for c in alone if id_ != PAJARI or not self.check(state, c))

    def forced(self, state: State) -> Command | None:
        """Only if each unit has one hex, and all can have theirs: who gets a crowded hex is a choice."""
        escape, troops = self._escape(state), self._troops()
        ahead = []
        for runner in troops:
            if runner.left == self.left:
                hexes = list(islice(escape.best_hexes(troops, runner, self.foes), 2))
                if len(hexes) > 1:
                    return None
                runner = runner.step(hexes[0])
            ahead.append(runner)
        choices, stack = self.choices(state), self._first_stack()
        if len(choices.get(PAJARI, ())) > 1 or not escape.can_finish(ahead):
            return None
        hex_ = choices[stack[0]][0]
        return Retreat(tuple(id_ for id_ in stack if choices[id_] == [hex_]), hex_)

    def sample(self, state: State, rng: Random) -> Command:
        """Mostly a stack keeps together."""
        if (first := self.waiting[0]).id == PAJARI:
            return DecisionStep.sample(self, state, rng)
        hex_ = rng.choice(self._escape(state).choices(self._troops(), first, self.foes))
        stack = self._first_stack()
        if len(stack) > 1 and rng.random() < 0.7 and not self.check(state, Retreat(stack, hex_)):
            return Retreat(stack, hex_)
        return Retreat((first.id,), hex_)

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, Retreat):
            return self.out_of_turn(state)
        if refusal := may_command(self.side, command.units):
            return refusal
        escape, troops, waiting = self._escape(state), self._troops(), {r.id: r for r in self.waiting}
        for id_ in command.units:
            if id_ not in waiting:
                return Refusal("8.5.2", "not_retreating", unit=id_)
            if state.units[id_].hex != state.units[command.units[0]].hex:
                return Refusal("8.5.2", "retreat_from_two_hexes")
            if id_ != PAJARI:
                if refusal := escape.may_enter(troops, waiting[id_], command.hex, self.foes):
                    return refusal
                troops[troops.index(waiting[id_])] = waiting[id_].step(command.hex)
        if PAJARI in command.units:
            trail = waiting[PAJARI].step(command.hex).trail
            if all(r.trail != trail for r in troops):
                return Refusal("12.3", "pajari_retreats_alone")
        return None

    def resolve(self, txn: Transaction, command: Command) -> None:
        if not isinstance(command, Retreat):
            return
        units = txn.state.on_map(command.units)
        runners = tuple(r.step(command.hex) if r.id in command.units else r for r in self.runners)
        txn.then(RetreatRound(replace(self, runners=runners)))
        if command.hex:
            txn.then(Travel(command.units, "retreat", units[0].hex, (command.hex,)))
        else:
            set_aside(txn, units, "removed", "retreat")


def _escorts(pajari: RetreatingUnit, runners: Iterable[RetreatingUnit]) -> list[RetreatingUnit]:
    """The units that have come every hex of the way with him."""
    return [r for r in runners if r.id != PAJARI and r.trail[: len(pajari.trail)] == pajari.trail]


@plain
class RetreatRound(Step):
    """Ask for the next hex; when all have had theirs, take the eZOC tolls and begin the next round."""

    retreat: RetreatHex

    def run(self, txn: Transaction) -> None:
        state, side, foes, left = txn.state, self.retreat.side, self.retreat.foes, self.retreat.left
        # Those who have died or been displaced drop out; Pajari stops if he has nobody to go with.
        runners = [r for r in self.retreat.runners if state.units[r.id].hex == r.trail[-1]]
        runners = [r._replace(left=0) if r.id == PAJARI and not _escorts(r, runners) else r for r in runners]
        pajari = next((r for r in runners if r.id == PAJARI), None)
        if not left:
            if pajari and any(state.zones["soviet"][h] for h in pajari.trail[1:]):  # 12.3.1
                txn.then(EscapeRoll("finnish"))
        elif any(r.left == left for r in runners):
            txn.then(RetreatHex(side, tuple(runners), foes, left))
        else:
            onward = RetreatHex(side, tuple(runners), foes, left - 1)
            txn.then(*self._tolls(state, [r for r in runners if r.trail[-1]]), RetreatRound(onward))

    def _tolls(self, state: State, runners: list[RetreatingUnit]) -> Iterator[Task]:
        """Units that entered one eZOC hex together lose one step between them (8.5.2.2)."""
        side = self.retreat.side
        for hex_ in dict.fromkeys(r.trail[-1] for r in runners):
            ids = tuple(r.id for r in runners if r.trail[-1] == hex_)
            if heeded_zone(state, state.on_map(ids))[hex_]:
                yield Losses(side, Bill(side, ids, retreat_toll(1), "retreat", "8.5.2.2"))
