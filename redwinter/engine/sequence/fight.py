"""A Combat, Assault or raid, from its declaration to its end, in the order of 8.1."""

from collections.abc import Iterator, Sequence
from random import Random

from redwinter.engine import events as ev
from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import ENEMY, PAJARI
from redwinter.engine.board.hexes import Hex, hex_name
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, Equip, Pass, Support
from redwinter.engine.details import SupportDetails
from redwinter.engine.options import CAPTURED_LMGS, PAJARIS_HEART, UNEVEN_UNITS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import captured_lmgs, kitchens, raid
from redwinter.engine.rules.combat import odds
from redwinter.engine.rules.fire import firing_cost, may_support, possible_shots, shots_at
from redwinter.engine.rules.losses import Bill, attacker_bill, defender_bill
from redwinter.engine.rules.movement import Mover, may_assault_with
from redwinter.engine.rules.noted_hexes import without_noted_hexes
from redwinter.engine.rules.obstacles import halting_hexes
from redwinter.engine.rules.odds import combat_result, is_led, losses_owed
from redwinter.engine.sequence.advancing import AdvanceAfterCombat
from redwinter.engine.sequence.first_fights import quality_rolls
from redwinter.engine.sequence.machine import DecisionStep, Dice, Roll, Step, Transaction, may_command
from redwinter.engine.sequence.pajari import HeartRoll
from redwinter.engine.sequence.retreating import FightLosses
from redwinter.engine.sequence.shooting import AntiTankFire, FireRoll
from redwinter.engine.sequence.upkeep import mark, reveal, roll_test
from redwinter.engine.state import Factor, FightKind, Odds, Shot, State, Unit, ids_of, total_of


def begin_fight(txn: Transaction, kind: FightKind, attackers: Sequence[Unit], target: Hex) -> None:
    state, side = txn.state, attackers[0].side
    defenders, origins = state.units_at(target), tuple(dict.fromkeys(u.hex for u in attackers))
    reveal(txn, [*attackers, *defenders])
    for hex_ in (target, *origins):
        if hex_ in state.fog_markers:  # 20.7.4
            txn.emit(ev.Screened(state.fog_markers[hex_].side, hex_, False, 0))
    ids = ids_of(attackers), ids_of(defenders)
    txn.emit(ev.FightBegan(kind, side, target, *ids, origins))
    if side == "finnish" and state.is_night:  # 16.3.1
        mark(txn, attackers, "skull")
    txn.then(EndFight())


def declare_support(txn: Transaction, shots: tuple[Shot, ...]) -> list[FireRoll]:
    state = txn.state
    if shots:
        reveal(txn, [state.units[shot.unit] for shot in shots])
        txn.emit(ev.SupportDeclared(state.units[shots[0].unit].side, shots))
    return [FireRoll.declare(state, shot, "support") for shot in shots]


@plain
class DefensiveSupport(DecisionStep):
    offensive: tuple[FireRoll, ...]
    kind = "support"
    rule = "10.3"

    def details(self, state: State) -> SupportDetails:
        return SupportDetails(tuple(self.shots(state)))

    def shots(self, state: State) -> list[Shot]:
        return possible_shots(state, self.side, state.fighting.origins)

    def prompt(self, state: State) -> str:
        return f"{hex_name(state.fighting.target)} is attacked. Choose the units that fire in its defence."

    def options(self, state: State) -> Iterator[Command]:
        shots = self.shots(state)
        # The default holds back only artillery: each unit fires at the hex with the most companies.
        crowded = sorted(
            shots, key=lambda s: sum(u.counter.is_company for u in state.combat_units_at(s.target))
        )
        free = {s.unit: s for s in crowded if firing_cost(state, state.units[s.unit]) in ("nothing", "spent")}
        if free:
            yield Support(tuple(free.values()))
        yield Pass()
        yield from (Support((shot,)) for shot in shots)

    def forced(self, state: State) -> Command | None:
        if state.house.barrages:  # whether the Finn is asked must not tell where they are
            state = without_noted_hexes(state)
        return None if any(shots_at(state, self.side, state.fighting.origins)) else Pass()

    def sample(self, state: State, rng: Random) -> Command:
        shots = {shot.unit: shot for shot in self.shots(state) if rng.random() < 0.5}
        command = Support(tuple(shots.values()))
        return Pass() if self.check(state, command) else command

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, Support):
            return None if isinstance(command, Pass) else self.out_of_turn(state)
        if command.shots and (refusal := may_command(self.side, tuple(shot.unit for shot in command.shots))):
            return refusal
        if any(shot.target not in state.fighting.origins for shot in command.shots):
            return Refusal("10.3", "support_wrong_target")
        return may_support(state, self.side, command.shots)

    def resolve(self, txn: Transaction, command: Command) -> None:
        defensive = declare_support(txn, command.shots if isinstance(command, Support) else ())
        txn.then(AntiTankFire("finnish"), *self.offensive, *defensive, FindOdds(txn.state.uses(UNEVEN_UNITS)))


@plain
class BeginAssault(Step):
    """At the end of the approach, which has cost `spent` with the Assault itself."""

    units: tuple[str, ...]
    target: Hex
    spent: int

    def run(self, txn: Transaction) -> None:
        units = txn.state.on_map(self.units)
        if units and not may_assault_with(txn.state, units):
            if all(u.counter.is_armor for u in units):
                txn.then(Overrun(self.units, self.target, self.spent))
            begin_fight(txn, "assault", units, self.target)
            txn.then(AntiTankFire("finnish"), FindOdds(txn.state.uses(UNEVEN_UNITS)))


@plain
class Overrun(Step):
    """Armor that has emptied the hex, and is still together, may move on (12.1.2)."""

    units: tuple[str, ...]
    target: Hex
    spent: int

    def run(self, txn: Transaction) -> None:
        units = txn.state.on_map(self.units)
        emptied, together = self.target not in txn.state.stacks["finnish"], len({u.hex for u in units}) == 1
        feasting = any("sated" in u.marks for u in units)  # 20.8
        halted = feasting or (together and units[0].hex in halting_hexes(txn.state, units))  # H2
        if emptied and together and not halted and self.spent < Mover(txn.state, units).allowance:
            txn.emit(ev.Overran(ids_of(units), self.spent))


@plain
class FindOdds(Step):
    """Steps 6 and 7: the odds of those who are left."""

    tries_companies: bool = False
    """Those in their first fight have yet to roll for it (H4)."""

    def run(self, txn: Transaction) -> None:
        state, fight = txn.state, txn.state.fighting
        if fight.target not in state.stacks[ENEMY[fight.side]]:  # 10.4.3
            txn.then(AdvanceAfterCombat(fight.side), _Feast())
        elif column := odds(state, fight.kind, _attackers(state), fight.target, fight.suppression):
            if self.tries_companies and (rolls := quality_rolls(state)):
                txn.then(*rolls, FindOdds())
            else:
                txn.then(CombatRoll(fight.side, column))


def _attackers(state: State) -> list[Unit]:
    """Those still in the fight. Pajari drops out if fire has killed the attackers in his hex."""
    units = state.on_map(state.fighting.attackers)
    return units if is_led(units) or state.fighting.kind == "raid" else [u for u in units if u.id != PAJARI]


def bills(state: State, attacker_owes: int, defender_owes: int) -> tuple[Bill, Bill]:
    """The attacker's and the defender's, for a result of the fight under way."""
    fight, attackers = state.fighting, _attackers(state)
    ids, origins = ids_of(attackers), tuple(dict.fromkeys(u.hex for u in attackers))
    return (
        attacker_bill(fight.kind, fight.side, ids, attacker_owes, (fight.target,)),
        defender_bill(fight.kind, ENEMY[fight.side], fight.defenders, defender_owes, origins),
    )


@plain
class CombatRoll(Roll):
    odds: Odds

    def count(self, state: State) -> int:
        return 2

    def purpose(self) -> str:
        return f"the fight at {self.odds.column}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state, fight = txn.state, txn.state.fighting
        kind, attacker = fight.kind, fight.side
        txn.emit(
            ev.Fought(
                kind, attacker, fight.target, self.odds, dice, combat_result(self.odds.column, sum(dice))
            )
        )
        ours, theirs = bills(state, *losses_owed(self.odds, sum(dice)))
        if kind != "raid":
            if state.uses(PAJARIS_HEART) or state.uses(CAPTURED_LMGS):
                txn.then(AfterResult(captured_lmgs.bystanders(state, fight)))
            txn.then(AdvanceAfterCombat(attacker), _Feast())
        txn.then(*(FightLosses(each.side, each) for each in (theirs, ours) if each.owed))


@plain
class _Feast(Step):
    """Those who have advanced into a captured kitchen stop to eat (20.8)."""

    def run(self, txn: Transaction) -> None:
        state, fight = txn.state, txn.state.fighting
        if kitchens.was_captured(state, fight):
            for what in ("feasting", "sated"):
                mark(txn, state.on_map(fight.advanced), what)


@plain
class AfterResult(Step):
    """What the optional rules make of a result: Pajari's strain (20.6) and LMGs (20.4)."""

    bystanders: tuple[str, ...]

    def run(self, txn: Transaction) -> None:
        state, fight = txn.state, txn.state.fighting
        led = fight.odds is not None and any(shift.code == "pajari" for shift in fight.odds.shifts)
        if state.uses(PAJARIS_HEART) and led:
            txn.then(HeartRoll("finnish"))
        if (
            state.uses(CAPTURED_LMGS)
            and (modifiers := captured_lmgs.capture_modifiers(state, fight)) is not None
        ):
            txn.then(_CaptureRoll("finnish", modifiers, self.bystanders))


@plain
class _CaptureRoll(Roll):
    modifiers: tuple[Factor, ...]
    bystanders: tuple[str, ...]

    def count(self, state: State) -> int:
        return 2

    def purpose(self) -> str:
        return "capturing LMGs"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        fight = txn.state.fighting
        finns = [
            txn.state.units[id_] for id_ in (fight.attackers if fight.side == "finnish" else fight.defenders)
        ]
        if roll_test(txn, "lmgs", CHARTS.captured_lmgs, finns, dice, self.modifiers):
            txn.then(CapturedLmgs("finnish", self.bystanders))


@plain
class CapturedLmgs(DecisionStep):
    bystanders: tuple[str, ...]
    kind = "lmgs"
    rule = CAPTURED_LMGS

    def prompt(self, state: State) -> str:
        otherwise = "keep them for any company at dawn" if captured_lmgs.next_dawn(state) else "leave them"
        return f"LMGs captured. Equip a company that was next to the enemy, or {otherwise}."

    def options(self, state: State) -> Iterator[Command]:
        yield from (Equip(u.id) for u in state.on_map(self.bystanders) if captured_lmgs.may_carry_lmgs(u))
        yield Pass()

    def resolve(self, txn: Transaction, command: Command) -> None:
        state = txn.state
        if isinstance(command, Equip):
            txn.emit(ev.LmgsChanged(state.lmgs_taken + 1, state.lmgs_due))
            txn.emit(ev.Marked((command.unit,), "lmg"))
        elif dawn := captured_lmgs.next_dawn(state):
            txn.emit(ev.LmgsChanged(state.lmgs_taken + 1, (*state.lmgs_due, dawn)))


@plain
class RaidRoll(Roll):
    plan: raid.RaidPlan

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return "the Night Raid"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state, target = txn.state, txn.state.fighting.target
        units = _attackers(state)
        modifiers = raid.raid_modifiers(state, units, target, self.plan)
        roll_test(txn, "raid", CHARTS.raid, units, dice, modifiers)
        total = sum(dice) + total_of(modifiers)
        if total >= CHARTS.raid.target and (rolls := quality_rolls(state)):
            txn.then(*rolls, RaidOdds(self.plan.halved, total))
        else:
            RaidOdds(self.plan.halved, total).run(txn)


@plain
class RaidOdds(Step):
    halved: tuple[str, ...]
    total: int

    def run(self, txn: Transaction) -> None:
        state, fight = txn.state, txn.state.fighting
        if column := raid.raid_odds(state, _attackers(state), fight.target, self.halved, self.total):
            txn.then(CombatRoll(fight.side, column))


@plain
class EndFight(Step):
    def run(self, txn: Transaction) -> None:
        txn.emit(ev.FightEnded())
