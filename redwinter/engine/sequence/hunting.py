"""Rolling a hunt for armor (H7)."""

from redwinter.engine import events as ev
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import HuntArmor
from redwinter.engine.rules.tank_hunters import HUNT, hunt_modifiers, hunt_result
from redwinter.engine.sequence.casualties import lose_step
from redwinter.engine.sequence.machine import Dice, Roll, Transaction
from redwinter.engine.sequence.upkeep import mark, reveal
from redwinter.engine.state import State


def begin_hunt(txn: Transaction, hunt: HuntArmor) -> None:
    hex_ = txn.state.units[hunt.target].hex
    reveal(txn, [txn.state.units[hunt.unit], *txn.state.combat_units_at(hex_)])
    txn.emit(ev.ArmorHunted(hunt.unit, hex_))
    txn.then(HuntRoll("finnish", hunt.unit, hunt.target))


@plain
class HuntRoll(Roll):
    unit: str
    target: str

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"the hunt for {self.target}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        armor = txn.state.units[self.target]
        modifiers = hunt_modifiers(txn.state, armor.hex)
        result = hunt_result(dice[0], modifiers)
        passed, units = result in ("burnt", "jammed"), (self.unit, self.target)
        txn.emit(ev.Rolled(self.side, "hunt", units, armor.hex, dice, modifiers, HUNT.target, passed))
        if result == "jammed":
            mark(txn, (armor,), "jammed")
        elif result != "nothing":
            lose_step(txn, self.target if result == "burnt" else self.unit, "hunt")
