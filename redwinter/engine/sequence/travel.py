"""The one hex step that moves, retreats and advances share, and the interrupts along a path."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import ENEMY
from redwinter.engine.board.hexes import Hex, hex_name
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, Fire, Halt, Pass, TakeLosses
from redwinter.engine.details import FrictionDetails
from redwinter.engine.options import FOG_OF_WAR, FRICTION_FIRE, GETTING_LOST, MINED_ICE, OBSTACLES
from redwinter.engine.refusal import Refusal
from redwinter.engine.refusal_words import HALTS
from redwinter.engine.rules.fire import fire_effect, spotting
from redwinter.engine.rules.friction_fire import friction_modifiers, friction_shots
from redwinter.engine.rules.getting_lost import is_trackless, lost_modifiers
from redwinter.engine.rules.losses import Bill
from redwinter.engine.rules.mined_ice import sets_off_mine
from redwinter.engine.rules.obstacles import halting_hexes
from redwinter.engine.rules.stacking import has_room
from redwinter.engine.rules.zones import heeded_zone
from redwinter.engine.sequence.casualties import Losses
from redwinter.engine.sequence.machine import AnyStep, DecisionStep, Dice, Roll, Step, Transaction
from redwinter.engine.sequence.pajari import Displacement
from redwinter.engine.sequence.parks import enter_park
from redwinter.engine.sequence.shooting import expend
from redwinter.engine.sequence.traps import fire_mine, meet_obstacle
from redwinter.engine.sequence.upkeep import mark, reveal, roll_test, settle
from redwinter.engine.state import Arrival, Shot, State, Unit, ids_of, total_of

_INTERRUPTING: Final = frozenset((FRICTION_FIRE, GETTING_LOST, FOG_OF_WAR, MINED_ICE, OBSTACLES))
"""The optional rules that can stop a stack between any two hexes."""


@plain
class Travel(Step):
    """Units that stand together go along `path`, of which `done` hexes are behind them."""

    units: tuple[str, ...]
    gait: ev.Gait
    origin: Hex
    path: tuple[Hex, ...]
    costs: tuple[int, ...] = ()
    arrivals: tuple[Arrival | None, ...] = ()
    """For reinforcements: their places on the turn track, in case they are turned back."""
    sequel: AnyStep | None = None
    """What they do if they reach the end."""
    done: int = 0

    @property
    def here(self) -> Hex:
        return self.path[self.done - 1] if self.done else self.origin

    def party(self, state: State) -> list[Unit]:
        here, party = self.here, []
        for id_ in self.units:
            if (unit := state.units[id_]).hex == here and (here or unit.arrival):
                party.append(unit)
        return party

    def onward(self, done: int) -> "Travel":
        return Travel(
            self.units, self.gait, self.origin, self.path, self.costs, self.arrivals, self.sequel, done
        )

    def begin(self, txn: Transaction, party: Sequence[Unit]) -> None:
        """As `run`, for a move whose units are known to stand at its origin."""
        if self.path and _INTERRUPTING.isdisjoint(txn.state.config.options):
            self.enter(txn, party)
        else:
            self.run(txn)

    def run(self, txn: Transaction) -> None:
        state = txn.state
        if not (party := self.party(state)):
            return
        if self.done == len(self.path):
            if self.sequel:
                txn.then(self.sequel)
        elif self.done and state.uses(FOG_OF_WAR) and heeded_zone(state, party)[self.here]:
            self.halt(txn, "7.1", "enemy_zone")  # that of a hidden AT gun
        elif self.path[self.done] == state.house.open_water:  # since the advance was ordered
            self.halt(txn, MINED_ICE, "open_water")
        elif FRICTION_FIRE in state.config.options and (
            shots := friction_shots(state, party, self.here, self.path[self.done])
        ):
            txn.then(FrictionFire(ENEMY[party[0].side], self, shots))
        else:
            self.enter(txn, party)

    def enter(self, txn: Transaction, party: Sequence[Unit], shot: Shot | None = None) -> None:
        """Leave one hex and enter the next, where `shot` may meet them; go on while nothing can interrupt."""
        state, side, path, here = txn.state, party[0].side, self.path, self.here
        ids = self.units if len(party) == len(self.units) else ids_of(party)
        park, pajari = state.config.sides[ENEMY[side]].park, state.pajari_hex if side == "soviet" else 0
        watched = not _INTERRUPTING.isdisjoint(state.config.options)
        done = self.done - 1
        for there in path[self.done :]:
            done += 1
            txn.emit(ev.Moved(side, ids, here, there, self.gait, self.costs[done] if self.costs else 0))
            # A garrison deserts by a move, or by the advance that ends an Assault.
            if not done and state.config.has_garrisons and state.phase == "action":
                mark(txn, [u for u in party if "garrison" in u.marks], "deserted")
            settle(txn, here, there)
            if watched or there in (park, pajari):
                break
            here = there
        more = done + 1 < len(path)
        may_be_trapped = (
            watched and side == "soviet" and self.gait != "retreat" and state.config.has_noted_hexes
        )
        if may_be_trapped and there in halting_hexes(state, party):
            self.onward(done + 1)._stop_at_obstacle(txn, party)
        elif shot:
            txn.then(FrictionRoll(ENEMY[side], self.onward(done + 1), shot, entered=True))
        elif more and self.gait == "move" and state.uses(GETTING_LOST) and is_trackless(state, ids, there):
            txn.then(LostRoll(side, self.onward(done + 1)))
        elif more or self.sequel:
            txn.then(self.onward(done + 1))
        if there == park:
            enter_park(txn, party)
        if there == pajari:
            txn.then(Displacement("finnish"))
        if may_be_trapped and sets_off_mine(state, len(party), there):
            fire_mine(txn, party, (self.origin, *path[: done + 1]))

    def _stop_at_obstacle(self, txn: Transaction, party: Sequence[Unit]) -> None:
        meet_obstacle(txn, party, self.here)
        if self.here == txn.state.house.teeth:
            self.halt(txn, OBSTACLES, "teeth")
        else:
            self.halt(txn, OBSTACLES, "wire")

    def halt(self, txn: Transaction, rule: str, code: str) -> None:
        """End here; or, if the hex is full, at the last hex of the path that has room (6.0)."""
        state, party = txn.state, self.party(txn.state)
        side, ids = party[0].side, ids_of(party)
        txn.emit(ev.Halted(side, self.here, rule, HALTS[code], code))
        if not self.here or has_room(state, party, self.here):
            return
        behind = [h for h in self.path[: self.done] if has_room(state, party, h)] or [self.origin]
        if behind[-1]:
            txn.emit(ev.Placed(side, ids, behind[-1], "fell_back"))
        else:
            for id_ in ids:
                txn.emit(ev.SetAside(side, (id_,), "waiting", "fell_back", self._tomorrow(state, id_)))
        settle(txn, self.here, behind[-1])

    def _tomorrow(self, state: State, id_: str) -> Arrival:
        arrival = self.arrivals[self.units.index(id_)] or Arrival(0, self.path[0])
        return replace(arrival, turn=state.turn + 1)


@plain
class LostRoll(Roll):
    travel: Travel

    def count(self, state: State) -> int:
        return 2 if self.travel.party(state) else 0

    def purpose(self) -> str:
        return f"finding the way in {hex_name(self.travel.here)}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        party = self.travel.party(txn.state)
        if roll_test(txn, "lost", CHARTS.lost, party, dice, lost_modifiers(txn.state, self.side)):
            txn.then(self.travel)
        else:
            self.travel.halt(txn, "20.5", "lost")


@plain
class FrictionFire(DecisionStep):
    travel: Travel
    shots: tuple[Shot, ...]
    kind = "friction_fire"
    rule = FRICTION_FIRE

    def prompt(self, state: State) -> str:
        way = f"from {hex_name(self.travel.here)} to {hex_name(self.travel.path[self.travel.done])}"
        return f"The enemy is about to {self.travel.gait} {way}. One unit may give Friction Fire."

    def details(self, state: State) -> FrictionDetails:
        return FrictionDetails(self.travel.gait, self.travel.here, self.travel.path[self.travel.done])

    def options(self, state: State) -> Iterator[Command]:
        def promise(shot: Shot) -> tuple[bool, int]:
            firer = state.units[shot.unit]
            modifiers = friction_modifiers(state, firer, shot.target, self.travel.gait)
            return firer.counter.is_indirect, -total_of(modifiers)

        # Direct fire costs nothing, so it is the default; a mortar would be spent.
        shots = sorted(self.shots, key=promise)
        yield from (Fire(s.unit, s.target) for s in shots if not promise(s)[0])
        yield Pass()
        yield from (Fire(s.unit, s.target) for s in shots if promise(s)[0])

    def resolve(self, txn: Transaction, command: Command) -> None:
        shot = Shot(command.unit, command.target) if isinstance(command, Fire) else None
        if shot and shot.target == self.travel.here:
            txn.then(FrictionRoll(self.side, self.travel, shot, entered=False))
        elif party := self.travel.party(txn.state):  # a fork may not know who is moving
            self.travel.enter(txn, party, shot)


@plain
class PressOn(Step):
    """Go on from a hex under fire; the step that was fired on is not fired on again."""

    travel: Travel
    entered: bool

    def run(self, txn: Transaction) -> None:
        if self.entered:
            txn.then(self.travel)
        elif party := self.travel.party(txn.state):
            self.travel.enter(txn, party)


@plain
class FrictionRoll(Roll):
    travel: Travel
    shot: Shot
    entered: bool

    def count(self, state: State) -> int:
        return 2 if self.travel.party(state) else 0

    def purpose(self) -> str:
        return f"Friction Fire at {hex_name(self.shot.target)}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state, target = txn.state, self.shot.target
        firer, victim = state.units[self.shot.unit], ENEMY[self.side]
        modifiers = friction_modifiers(state, firer, target, self.travel.gait)
        effect = fire_effect(sum(dice) + total_of(modifiers))
        reveal(txn, (firer,))
        txn.emit(ev.Fired(self.side, firer.id, firer.hex, target, "friction", dice, modifiers, effect))
        bill = Bill(victim, ids_of(self.travel.party(state)), effect, "fire", "20.1", armor="immune")
        onward = PressOn(self.travel, self.entered)
        if not effect:
            txn.then(onward)
        elif self.travel.gait == "retreat":
            txn.then(Losses(victim, bill), onward)
        else:
            txn.then(UnderFire(victim, bill, onward))
        expend(
            txn, firer, target, dice, spotting(state, firer, target) if firer.counter.is_indirect else None
        )


@plain
class UnderFire(Losses):
    """Friction Fire has told: halt, or lose steps and go on."""

    onward: PressOn
    kind = "under_fire"
    rule = FRICTION_FIRE

    def prompt(self, state: State) -> str:
        return (
            f"Halt under Friction Fire, or lose {self.bill.owed} step{'s' * (self.bill.owed > 1)} and go on."
        )

    def options(self, state: State) -> Iterator[Command]:
        yield Halt()
        travel = self.onward.travel
        if travel.done < len(travel.path) or travel.sequel:
            yield from Losses.options(self, state)

    def check(self, state: State, command: Command) -> Refusal | None:
        return None if isinstance(command, Halt) else Losses.check(self, state, command)

    def forced(self, state: State) -> Command | None:
        return DecisionStep.forced(self, state)

    def sample(self, state: State, rng: Random) -> Command:
        return DecisionStep.sample(self, state, rng)

    def resolve(self, txn: Transaction, command: Command) -> None:
        if isinstance(command, TakeLosses):
            txn.then(self.onward)
            Losses.resolve(self, txn, command)
        else:
            self.onward.travel.halt(txn, "20.1", "friction_fire")
