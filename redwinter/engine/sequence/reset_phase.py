"""The Reset phase: spending replacement points (13.2) and fitting captured LMGs (20.4)."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, EndPhase, Equip, Rebuild, Restore
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.arrivals import source_arrival
from redwinter.engine.rules.captured_lmgs import may_equip_at_dawn
from redwinter.engine.rules.recovery import (
    may_rebuild,
    may_restore,
    muster_ground,
    rebuild_cost,
    rebuild_hexes,
)
from redwinter.engine.sequence.machine import DecisionStep, Transaction, may_command
from redwinter.engine.sequence.pajari import Displacement
from redwinter.engine.sequence.turn import end_reset
from redwinter.engine.sequence.upkeep import check_wins, settle
from redwinter.engine.state import State, Unit

_TRIES: Final = 8


@plain
class ResetPhase(DecisionStep):
    kind = "reset"
    rule = "13.2"

    def prompt(self, state: State) -> str:
        points = state.replacements
        tasks = [f"Spend {points} replacement point{'s' * (points > 1)}, or lose them."] * bool(points)
        if self.side == "finnish" and state.turn in state.lmgs_due:
            tasks.append("Give the captured LMGs to a company.")
        return " ".join(tasks)

    def options(self, state: State) -> Iterator[Command]:
        for command in self._choices(state):
            if isinstance(command, Rebuild):
                hexes = rebuild_hexes(state, state.units[command.unit])
                yield from (Rebuild(command.unit, command.reduced, h) for h in hexes)
            if not self.check(state, command):
                yield command
        yield EndPhase()

    def _choices(self, state: State) -> Iterator[Command]:
        """Commands still to be checked. A Rebuild stands also for those with a hex."""
        if state.lmgs_due:
            yield from (Equip(u.id) for u in self._strongest_first(state))
        if state.replacements:
            yield from (Restore(u.id) for u in self._strongest_first(state) if u.reduced)
            for unit in state.units_of(self.side, "dead_pool"):
                sides = (False, True) if unit.counter.is_company else (False,)
                yield from (Rebuild(unit.id, r) for r in sides if rebuild_cost(unit, r) <= state.replacements)

    def _strongest_first(self, state: State) -> list[Unit]:
        return sorted(state.units_of(self.side), key=lambda u: -u.counter.cs)

    def forced(self, state: State) -> Command | None:
        if not (state.replacements or state.lmgs_due):
            return EndPhase()
        if any(not self.check(state, command) for command in self._choices(state)):
            return None
        return DecisionStep.forced(self, state)

    def sample(self, state: State, rng: Random) -> Command:
        """The kind of command is picked first."""
        kinds: dict[type, list[Command]] = {EndPhase: [EndPhase()]}
        for choice in self._choices(state):
            kinds.setdefault(type(choice), []).append(choice)
        for _ in range(_TRIES):
            command = rng.choice(rng.choice(list(kinds.values())))
            if isinstance(command, Rebuild) and rng.random() < 0.7:
                command = replace(command, hex=rng.choice(muster_ground(state, self.side)))
            if not self.check(state, command):
                return command
        return EndPhase()

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, Restore | Rebuild | Equip):
            return None if isinstance(command, EndPhase) else self.out_of_turn(state)
        if refusal := may_command(self.side, (command.unit,)):
            return refusal
        unit = state.units[command.unit]
        if isinstance(command, Rebuild):
            return may_rebuild(state, unit, command.reduced, command.hex)
        return may_restore(state, unit) if isinstance(command, Restore) else may_equip_at_dawn(state, unit)

    def resolve(self, txn: Transaction, command: Command) -> None:
        state, side = txn.state, self.side
        match command:
            case Restore(id_):
                txn.emit(ev.ReplacementsChanged(side, -1))
                txn.emit(ev.Flipped(id_, False, "replacement"))
                check_wins(txn)
            case Rebuild(id_, reduced, hex_):
                txn.emit(ev.ReplacementsChanged(side, -rebuild_cost(state.units[id_], reduced)))
                if reduced:
                    txn.emit(ev.Flipped(id_, True, "rebuilt"))
                if hex_:
                    txn.emit(ev.Placed(side, (id_,), hex_, "rebuilt"))
                    settle(txn, 0, hex_)
                    if side == "soviet" and hex_ == state.pajari_hex:
                        txn.then(Displacement("finnish"))
                else:
                    arrival = source_arrival(state, side, state.turn + 1)
                    txn.emit(ev.SetAside(side, (id_,), "waiting", "rebuilt", arrival))
            case Equip(id_):
                due = list(state.lmgs_due)
                due.remove(state.turn)
                txn.emit(ev.LmgsChanged(state.lmgs_taken, tuple(due)))
                txn.emit(ev.Marked((id_,), "lmg"))
            case _:
                end_reset(txn)
