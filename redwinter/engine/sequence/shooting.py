"""Rolling Ranged Attacks (10.4) and AT fire (11)."""

from collections.abc import Iterator

from redwinter.engine import events as ev
from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import ARMOR, ENEMY
from redwinter.engine.board.hexes import Hex, hex_name
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, DirectStrayFire, FireAtArmor, Pass
from redwinter.engine.options import FRIENDLY_FIRE
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.anti_tank import (
    ANTI_TANK_GUNS,
    anti_tank_modifiers,
    armor_targets,
    has_an_anti_tank_shot,
    may_aim_at,
)
from redwinter.engine.rules.fire import fire_effect, fire_modifiers, firing_cost, spotting
from redwinter.engine.rules.friendly_fire import stray_hexes
from redwinter.engine.rules.losses import Bill
from redwinter.engine.rules.modifiers import Spotter
from redwinter.engine.sequence.casualties import Losses, lose_step
from redwinter.engine.sequence.machine import DecisionStep, Dice, Roll, Transaction, may_command
from redwinter.engine.sequence.upkeep import mark, reveal, roll_test
from redwinter.engine.state import Arrival, Shot, State, Unit, ids_of, total_of


@plain
class FireRoll(Roll):
    shot: Shot
    kind: ev.FireKind
    spotter: Spotter | None

    @classmethod
    def declare(cls, state: State, shot: Shot, kind: ev.FireKind) -> "FireRoll":
        """The spotter is fixed now, whatever happens before the roll (10.3)."""
        unit = state.units[shot.unit]
        return cls(
            unit.side, shot, kind, spotting(state, unit, shot.target) if unit.counter.is_indirect else None
        )

    def count(self, state: State) -> int:
        """A shot whose firer is dead or Suppressed, or whose target is gone, is not fired (10.3, 10.4)."""
        unit = state.units[self.shot.unit]
        able = (unit.hex and unit.hex not in state.suppressed) or unit.status == "support"
        return (
            2 if self.kind == "stray" or (able and self.shot.target in state.stacks[ENEMY[self.side]]) else 0
        )

    def purpose(self) -> str:
        return f"fire at {hex_name(self.shot.target)}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state, target = txn.state, self.shot.target
        unit, victims = state.units[self.shot.unit], state.combat_units_at(target)
        modifiers = fire_modifiers(state, unit, target, self.spotter)
        effect = fire_effect(sum(dice) + total_of(modifiers))
        reveal(txn, (unit,))
        txn.emit(ev.Fired(self.side, unit.id, unit.hex, target, self.kind, dice, modifiers, effect))
        if effect and state.fight and target in (state.fight.target, *state.fight.origins):
            txn.emit(ev.Shifted(ENEMY[victims[0].side]))
        if self.kind != "stray":
            expend(txn, unit, target, dice, self.spotter)
        if effect > 1:
            side, ids = victims[0].side, ids_of(victims)
            txn.then(Losses(side, Bill(side, ids, effect - 1, "fire", "10.4", armor="immune")))


def expend(txn: Transaction, unit: Unit, target: Hex, dice: Dice, spotter: Spotter | None) -> None:
    """What indirect fire costs the firer (10.0, 12.4), and where it may stray (20.3)."""
    if (cost := firing_cost(txn.state, unit)) == "nothing":
        return
    mark(txn, (unit,), "spent")
    if cost == "ammo":
        txn.emit(ev.AmmoChanged(unit.side, -1, "fired"))
    elif cost == "removed":
        txn.emit(ev.SetAside(unit.side, (unit.id,), "removed", "fired"))
    elif cost == "reload":
        txn.then(ReloadRoll(unit.side, unit.id))
    if hexes := stray_hexes(txn.state, unit, target, dice):
        txn.then(StrayFire(ENEMY[unit.side], unit.id, hexes, spotter))


@plain
class ReloadRoll(Roll):
    """A battalion of the 354th returns in 1d6 turns (12.4.2)."""

    unit: str

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"the turns until {self.unit} is ready"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        txn.emit(ev.Rolled(self.side, "return", (self.unit,), 0, dice, (), 0, True))
        txn.emit(ev.SetAside(self.side, (self.unit,), "waiting", "fired", Arrival(txn.state.turn + dice[0])))


@plain
class StrayFire(DecisionStep):
    firer: str
    hexes: tuple[Hex, ...]
    spotter: Spotter | None
    kind = "stray_fire"
    rule = FRIENDLY_FIRE

    def prompt(self, state: State) -> str:
        return f"The fire of {self.firer} strays. Choose which of its own hexes it hits."

    def options(self, state: State) -> Iterator[Command]:
        return map(DirectStrayFire, self.hexes)

    def resolve(self, txn: Transaction, command: Command) -> None:
        if isinstance(command, DirectStrayFire):
            txn.then(FireRoll(ENEMY[self.side], Shot(self.firer, command.hex), "stray", self.spotter))


@plain
class AntiTankFire(DecisionStep):
    """The Finns name a target for one die. With `gun`, for the second die of that full-strength gun."""

    gun: str = ""
    done: tuple[str, ...] = ()
    kind = "anti_tank"
    rule = "11.0"

    def prompt(self, state: State) -> str:
        return (
            f"Choose the target of the second die of {self.gun}."
            if self.gun
            else "An AT gun may fire at armor."
        )

    def _may_fire(self, state: State, gun: Unit) -> Refusal | None:
        if self.gun:
            return None if gun.id == self.gun else Refusal("11.1", "at_second_die_first", unit=self.gun)
        if gun.id in self.done:
            return Refusal("11.0", "at_gun_has_fired", unit=gun.id)
        return has_an_anti_tank_shot(state, gun)

    def shots(self, state: State) -> Iterator[FireAtArmor]:
        for gun in state.on_map(ANTI_TANK_GUNS) if state.on_map(ARMOR) else ():
            if not self._may_fire(state, gun):
                yield from (FireAtArmor(gun.id, target.id) for target in armor_targets(state, gun))

    def options(self, state: State) -> Iterator[Command]:
        yield from self.shots(state)
        yield Pass()

    def check(self, state: State, command: Command) -> Refusal | None:
        if isinstance(command, FireAtArmor):
            return (
                may_command("finnish", (command.unit,))
                or may_command("soviet", (command.target,))
                or self._may_fire(state, state.units[command.unit])
                or may_aim_at(state, state.units[command.unit], state.units[command.target])
            )
        return None if isinstance(command, Pass) else self.out_of_turn(state)

    def resolve(self, txn: Transaction, command: Command) -> None:
        if not isinstance(command, FireAtArmor):
            return
        state = txn.state
        gun, target = state.units[command.unit], state.units[command.target]
        if not self.gun:
            if state.fight:
                txn.then(AntiTankFire("finnish", done=(*self.done, gun.id)))
            if gun.steps == 2:
                txn.then(AntiTankFire("finnish", gun.id))
        reveal(txn, (gun, target))
        txn.emit(ev.ArmorEngaged(gun.id, target.id, target.hex, closes=False))
        txn.then(AntiTankRoll("finnish", gun.id, target.id))


@plain
class AntiTankRoll(Roll):
    gun: str
    target: str

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"AT fire at {self.target}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        gun, target = txn.state.units[self.gun], txn.state.units[self.target]
        modifiers = anti_tank_modifiers(txn.state, gun, target)
        if roll_test(txn, "anti_tank", CHARTS.anti_tank, (gun, target), dice, modifiers):
            lose_step(txn, self.target, "anti_tank")
