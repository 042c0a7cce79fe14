"""The rolls of companies in their first fight (H4)."""

from redwinter.engine import events as ev
from redwinter.engine.board.plain import plain
from redwinter.engine.rules.uneven_units import quality_of, untried
from redwinter.engine.sequence.machine import Dice, Roll, Transaction
from redwinter.engine.state import State


@plain
class QualityRoll(Roll):
    unit: str

    def count(self, state: State) -> int:
        return 1

    def purpose(self) -> str:
        return f"the first fight of {self.unit}"

    def resolve(self, txn: Transaction, dice: Dice) -> None:
        quality, hex_ = quality_of(self.side, dice[0]), txn.state.units[self.unit].hex
        txn.emit(ev.Rolled(self.side, "quality", (self.unit,), hex_, dice, (), 0, True))
        txn.emit(ev.Marked((self.unit,), quality))


def quality_rolls(state: State) -> list[QualityRoll]:
    """Of those who are left in the fight under way, the attackers first."""
    units = state.on_map((*state.fighting.attackers, *state.fighting.defenders))
    return [QualityRoll(unit.side, unit.id) for unit in untried(state, units)]
