"""Advancing into an emptied hex (8.7)."""

from collections.abc import Iterator

from redwinter.engine.board.hexes import hex_name
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Advance, Command, Pass
from redwinter.engine.details import AdvanceDetails
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.advance import advance_paths, advancers, may_advance, must_advance
from redwinter.engine.rules.stacking import has_room
from redwinter.engine.sequence.machine import DecisionStep, Transaction, may_command
from redwinter.engine.sequence.travel import Travel
from redwinter.engine.state import State, Unit, ids_of


@plain
class AdvanceAfterCombat(DecisionStep):
    """Asked again after each group, until nobody is left or the player passes."""

    done: tuple[str, ...] = ()
    kind = "advance"
    rule = "8.7"

    def units(self, state: State) -> list[Unit]:
        return advancers(state, state.fighting, self.done)

    def prompt(self, state: State) -> str:
        verb = "must" if self._obligation(state) else "may"
        return f"{hex_name(state.fighting.target)} is taken. The attackers {verb} advance."

    def first_group(self, state: State) -> list[Unit]:
        """As many as fit into the emptied hex, the strongest first."""
        group: list[Unit] = []
        for unit in sorted(self.units(state), key=lambda u: -u.cs):
            if has_room(state, [*group, unit], state.fighting.target):
                group.append(unit)
        return group

    def details(self, state: State) -> AdvanceDetails:
        units, first = (ids_of(group) for group in (self.units(state), self.first_group(state)))
        return AdvanceDetails(units, first, not self.done)

    def _obligation(self, state: State) -> Refusal | None:
        """It binds as long as anybody can still go in."""
        fight = state.fighting
        if (refusal := must_advance(state, fight)) and (group := self.first_group(state)):
            return refusal if advance_paths(state, fight, group) else None
        return None

    def options(self, state: State) -> Iterator[Command]:
        units = self.units(state)
        groups = [self.first_group(state), *([u] for u in units)] if len(units) > 1 else [units]
        for ids, group in {ids_of(group): group for group in groups if group}.items():
            yield from (Advance(ids, path) for path in advance_paths(state, state.fighting, group).values())
        if not self._obligation(state):
            yield Pass()

    def forced(self, state: State) -> Command | None:
        units = self.units(state)
        if not units:
            return Pass()
        if not must_advance(state, state.fighting):  # he may pass, so one way forward makes it a choice
            return None if isinstance(first := next(self.options(state)), Advance) else first
        options: list[Command] = []
        one_way = has_room(state, units, state.fighting.target)
        for command in self.options(state):
            one_way = one_way and isinstance(command, Advance) and len(command.path) == 1
            if options and not one_way:
                return None
            options.append(command)
        return options[0]

    def check(self, state: State, command: Command) -> Refusal | None:
        if isinstance(command, Pass):
            return self._obligation(state)
        if not isinstance(command, Advance):
            return self.out_of_turn(state)
        if refusal := may_command(self.side, command.units):
            return refusal
        able = {u.id for u in self.units(state)}
        for id_ in command.units:
            if id_ not in able:
                return Refusal("8.7", "cannot_advance", unit=id_)
        return may_advance(state, state.fighting, state.on_map(command.units), command.path)

    def resolve(self, txn: Transaction, command: Command) -> None:
        if isinstance(command, Advance):
            units = txn.state.on_map(command.units)
            # Pajari's own hex goes last, so that he never arrives ahead of the others.
            origins = sorted(dict.fromkeys(u.hex for u in units), key=lambda h: h == txn.state.pajari_hex)
            parties = [
                Travel(tuple(u.id for u in units if u.hex == h), "advance", h, command.path) for h in origins
            ]
            txn.then(*parties, AdvanceAfterCombat(self.side, self.done + command.units))
