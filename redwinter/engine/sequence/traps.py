"""What Soviets run into as they move or advance: the mine (H1), wire and dragon's teeth (H2)."""

from collections.abc import Sequence

from redwinter.engine import events as ev
from redwinter.engine.board.hexes import Hex, hex_name
from redwinter.engine.board.plain import plain
from redwinter.engine.rules import mined_ice, obstacles
from redwinter.engine.sequence.casualties import lose_step
from redwinter.engine.sequence.machine import Dice, Roll, Transaction
from redwinter.engine.sequence.upkeep import mark, reveal, roll_test, settle
from redwinter.engine.state import State, Unit, ids_of


def meet_obstacle(txn: Transaction, party: Sequence[Unit], hex_: Hex) -> None:
    """These units have entered one that halts them."""
    if hex_ in txn.state.house.hidden_wire:
        txn.emit(ev.WireFound(hex_))
    reveal(txn, tanks := obstacles.tanks_among(party))
    txn.then(*(BoggingRoll("soviet", tank.id) for tank in tanks))


@plain
class BoggingRoll(Roll):
    unit: str

    def count(self, state: State) -> int:
        return 1 if state.units[self.unit].hex else 0

    def purpose(self) -> str:
        return f"{self.unit} in the obstacle"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        tank = (txn.state.units[self.unit],)
        if not roll_test(txn, "obstacle", obstacles.BOGGING, tank, dice, ()):
            mark(txn, tank, "bogged")


def fire_mine(txn: Transaction, party: Sequence[Unit], trail: Sequence[Hex]) -> None:
    """These units have come by `trail`, whose last hex is mined."""
    reveal(txn, txn.state.combat_units_at(trail[-1]))
    txn.then(MineRoll("finnish", trail[-1], ids_of(party), tuple(filter(None, trail[:-1]))))


@plain
class MineRoll(Roll):
    hex: Hex
    party: tuple[str, ...]
    trail: tuple[Hex, ...]

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"the charge under {hex_name(self.hex)}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        state, target = txn.state, mined_ice.CHARGE.target
        victims, blows = state.stacks["soviet"][self.hex], dice[0] >= target
        txn.emit(ev.Rolled(self.side, "mine", victims, self.hex, dice, (), target, blows))
        txn.emit(ev.MineSprung(self.hex, dud=not blows))
        if not blows:
            return
        for unit in state.named(victims):
            for _ in range(unit.steps if unit.counter.is_armor else 1):
                lose_step(txn, unit.id, "mine")
        self._scramble(txn, state.on_map(self.party), self.trail)
        for unit in state.combat_units_at(self.hex):  # those who stood there already
            self._scramble(txn, [unit], self.trail[-1:])

    def _scramble(self, txn: Transaction, units: Sequence[Unit], trail: Sequence[Hex]) -> None:
        if units and (refuge := mined_ice.refuge(txn.state, units, trail)):
            txn.emit(ev.Placed("soviet", ids_of(units), refuge, "mine"))
            settle(txn, self.hex, refuge)
            return
        for unit in units:  # nowhere to go, so to the bottom
            lose_step(txn, unit.id, "mine")
