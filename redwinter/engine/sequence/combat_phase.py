"""The Combat phase: Combats, Ranged Attacks and AT fire, in any order."""

from collections.abc import Iterator
from random import Random

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ENEMY
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Attack, Command, EndPhase, Fire, FireAtArmor, HuntArmor, LiftMarker
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import aerosani
from redwinter.engine.rules.combat import may_attack_hex, may_attack_with, possible_attackers, with_pajari
from redwinter.engine.rules.digging import may_lift
from redwinter.engine.rules.fire import (
    can_fire_at,
    may_engage,
    may_fire,
    may_support,
    possible_shots,
    shots_at,
)
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.engine.rules.noted_hexes import without_noted_hexes
from redwinter.engine.rules.tank_hunters import hunted_hexes, may_hunt, possible_hunts
from redwinter.engine.sequence.fight import DefensiveSupport, begin_fight, declare_support
from redwinter.engine.sequence.hunting import begin_hunt
from redwinter.engine.sequence.machine import DecisionStep, Transaction, may_command
from redwinter.engine.sequence.noting import close_phase
from redwinter.engine.sequence.shooting import AntiTankFire, FireRoll
from redwinter.engine.state import Shot, State, ids_of

_ANTI_TANK = AntiTankFire("finnish")


@plain
class CombatPhase(DecisionStep):
    kind = "combat"
    rule = "8.0"

    def prompt(self, state: State) -> str:
        return "Choose an enemy hex to attack or to fire at."

    def options(self, state: State) -> Iterator[Command]:
        yield EndPhase()
        targets = self._open_targets(state)
        yield from self._all_out(state, targets)
        yield from (Fire(shot.unit, shot.target) for shot in shots_at(state, self.side, targets))
        yield from self._at_armor(state)

    def forced(self, state: State) -> Command | None:
        if state.house.barrages:  # whether the phase passes by itself must not tell where they are
            state = without_noted_hexes(state)
        last = state.engaged  # the likeliest to leave a shot
        if last and not may_engage(state, last) and can_fire_at(state, self.side, last):
            return None
        targets = self._open_targets(state)
        if any(self._all_out(state, targets)) or any(shots_at(state, self.side, targets)):
            return None
        return None if self._at_armor(state) else EndPhase()

    def _open_targets(self, state: State) -> list[Hex]:
        enemies, closed = state.stacks[ENEMY[self.side]], state.closed
        return [hex_ for hex_ in enemies if hex_ not in closed] if closed else list(enemies)

    def _all_out(self, state: State, targets: list[Hex]) -> Iterator[Attack]:
        """For each hex, the Combat with every unit that can join it."""
        near = aerosani.beside(state, self.side)
        for target in targets:
            is_open = near[target] and not may_attack_hex(state, target)
            if is_open and (units := possible_attackers(state, target)):
                yield Attack(ids_of(units), target)

    def _at_armor(self, state: State) -> list[Command]:
        if self.side != "finnish":
            return []
        hunts = possible_hunts(state) if state.config.house_rules else ()
        return [*_ANTI_TANK.shots(state), *[HuntArmor(unit.id, target.id) for unit, target in hunts]]

    def sample(self, state: State, rng: Random) -> Command:
        """The kind comes first: mostly a Combat, else fire, and now and then the end of the phase."""
        if rng.random() < 0.05:
            return EndPhase()
        if rng.random() < 0.3 and (shots_at_armor := self._at_armor(state)):
            return rng.choice(shots_at_armor)
        targets = self._open_targets(state)
        start = int(len(targets) * rng.random())
        targets = targets[start:] + targets[:start]
        if rng.random() < 0.7 and (attack := next(self._all_out(state, targets), None)):
            units = tuple([id_ for id_ in attack.units if rng.random() < 0.8]) or attack.units
            shots = possible_shots(state, self.side, (attack.target,))
            shots = [shot for shot in shots if shot.unit not in units and rng.random() < 0.5]
            support = () if may_support(state, self.side, shots) else tuple([shot.unit for shot in shots])
            return Attack(units, attack.target, support)
        if shot := next(shots_at(state, self.side, targets), None):
            return Fire(shot.unit, shot.target)
        return rng.choice(list(self.options(state)))

    def check(self, state: State, command: Command) -> Refusal | None:
        match command:
            case Attack(ids, target, support):
                if set(ids) & set(support):
                    return Refusal("10.0", "attacks_and_fires")
                return (
                    may_command(self.side, ids)
                    or may_command(self.side, ids + support)
                    or may_attack_hex(state, target)
                    or may_attack_with(state, [state.units[id_] for id_ in ids], target)
                    or may_support(state, self.side, [Shot(id_, target) for id_ in support])
                )
            case Fire(id_, target):
                return (
                    may_command(self.side, (id_,))
                    or may_engage(state, target)
                    or may_fire(state, state.units[id_], target)
                )
            case FireAtArmor() if self.side == "finnish":
                return _ANTI_TANK.check(state, command)
            case HuntArmor(id_, target_id):
                return (
                    may_command(self.side, (id_,))
                    or may_command(ENEMY[self.side], (target_id,))
                    or may_hunt(state, state.units[id_], state.units[target_id])
                )
            case LiftMarker(hex_):
                return may_lift(state, self.side, hex_)
            case EndPhase():
                return None
        return self.out_of_turn(state)

    def resolve(self, txn: Transaction, command: Command) -> None:
        state = txn.state
        match command:
            case Fire():
                txn.then(FireRoll.declare(state, Shot(command.unit, command.target), "own"))
            case Attack(ids, target, support):
                begin_fight(txn, "combat", with_pajari(state, state.on_map(ids)), target)
                offensive = declare_support(txn, tuple(Shot(id_, target) for id_ in support))
                txn.then(DefensiveSupport(ENEMY[self.side], tuple(offensive)))
            case FireAtArmor():
                _ANTI_TANK.resolve(txn, command)
            case HuntArmor():
                begin_hunt(txn, command)
            case LiftMarker(hex_):
                txn.emit(ev.MarkerLifted(self.side, hex_))
            case _:
                has_hunted = state.house.hunts and self.side == "finnish" and hunted_hexes(state)
                if not (state.engaged or state.shelled or has_hunted) and self.forced(
                    view_of(state, self.side)
                ):
                    txn.emit(ev.PhasePassed("combat", self.side))
                close_phase(txn)
