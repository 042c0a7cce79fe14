"""The ways in which a fight can come to its roll on the table, or to none."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, reduce
from typing import NamedTuple

from redwinter.engine.board.hexes import NOWHERE
from redwinter.engine.forecast.branches import Branch
from redwinter.engine.forecast.support import Damage, DamageTable, Spread, SupportFire, together
from redwinter.engine.rules.odds import result_chances, shifted_column, suppression_shift
from redwinter.engine.sequence.fight import CombatRoll, FindOdds
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.sequence.shooting import FireRoll
from redwinter.engine.state import Factor, Odds


class FightCase(NamedTuple):
    """The two sides as fire may leave them, and the chance of that together with each column."""

    defenders: Damage
    """To the defending hex."""
    attackers: Damage
    """All the rest."""
    columns: dict[str, float]
    hotel: bool = False
    no_roll: float = 0.0


class _OneSide(NamedTuple):
    """The odds if only one side has suffered."""

    attack: int
    defence: int
    shifts: int
    """A number for each different set of them."""
    hotel: bool


@cache
def owed_chances(column: str, hotel: bool) -> dict[tuple[int, int], float]:
    return result_chances(Odds((), (), (), column, column, hotel))


class FightCases:
    """From `begun`, the `ends` have come to the first shot of support, to the odds, or to nothing.

    A side's strength, and the shifts that it brings, do not depend on what the other side has lost. So the
    odds are found once for each state of each side, not for every pair.
    """

    def __init__(self, begun: Branch, ends: Sequence[Branch]) -> None:
        self.table = table = DamageTable(begun.state)
        self._sides: dict[Damage, _OneSide | None] = {}
        self._sets_of_shifts: dict[tuple[Factor, ...], int] = {}
        self._shifts: dict[tuple[int, int], int] = {}
        self._called_off: list[FightCase] = []
        starts = defaultdict[Damage, float](float)
        for end in ends:
            damage = table.of(end.events[len(begun.events) :], far_reaching=True)
            if end.stack:
                starts[damage] += end.chance
            else:
                self._called_off.append(FightCase(0, damage, {}, no_roll=end.chance))
        self._pairs: dict[int, tuple[Spread, Spread]] = {}
        """Fire at the defender, and all else that happens independently of it."""
        if starts:
            self._fire(next(end.stack for end in ends if end.stack), starts)

    def _fire(self, stack: Sequence[object], starts: dict[Damage, float]) -> None:
        waiting, rolls = list(stack), []
        while isinstance(step := waiting.pop(), FireRoll):
            rolls.append(step)
        assert isinstance(step, FindOdds)
        fire, nothing = SupportFire(self.table, rolls), {0: {0: 1.0}}
        for start, chance in starts.items():
            first, *others = fire.spreads(start) or [nothing]
            rest = self._pairs.setdefault(id(first), (first, {}))[1]
            _add(rest, reduce(together, others, {start: {0: chance}}))

    def cases(self, told_apart_by: Callable[[Damage], Hashable] = lambda _: None) -> Iterator[FightCase]:
        """Damage that leaves the attack as strong is one case, unless it is to be told apart."""
        yield from self._called_off
        for first, rest in self._pairs.values():
            target, merged = self.table.in_hex(self.table.base.fighting.target), Spread()
            if not any(damage & ~target for damage in first):
                likes: dict[Hashable, Damage] = {}
                for damage, chances in rest.items():
                    key = damage & target, self._side(damage & ~target), told_apart_by(damage & ~target)
                    _add(merged, {likes.setdefault(key, damage): chances})
            for damage, chances in together(first, merged or rest).items():
                yield self._case(damage & target, damage & ~target, chances)

    def _case(self, defenders: Damage, attackers: Damage, chances: dict[int, float]) -> FightCase:
        ours, theirs = self._side(attackers), self._side(defenders | attackers & self.table.in_hex(NOWHERE))
        if not (ours and theirs):
            return FightCase(defenders, attackers, {}, no_roll=sum(chances.values()))
        if (shift := self._shifts.get((ours.shifts, theirs.shifts))) is None:
            odds = self._odds(defenders | attackers)
            assert odds
            shift = self._shifts[ours.shifts, theirs.shifts] = sum(f.value for f in odds.shifts)
        columns: dict[str, float] = defaultdict(float)
        for net, chance in chances.items():
            columns[_column(ours.attack, theirs.defence, shift + _suppression_shift(net))] += chance
        return FightCase(defenders, attackers, columns, theirs.hotel)

    def _side(self, damage: Damage) -> _OneSide | None:
        """None if there is no roll."""
        if damage not in self._sides:
            self._sides[damage], sets = None, self._sets_of_shifts
            if odds := self._odds(damage):
                shifts = sets.setdefault(odds.shifts, len(sets))
                self._sides[damage] = _OneSide(*odds.strengths, shifts, odds.hotel)
        return self._sides[damage]

    def _odds(self, damage: Damage) -> Odds | None:
        txn = Transaction(self.table.state(damage), ())
        if not txn.state.outcome:
            FindOdds().run(txn)
        return next((step.odds for step in txn.stack if isinstance(step, CombatRoll)), None)


_column, _suppression_shift = cache(shifted_column), cache(suppression_shift)


def _add(spread: Spread, more: Spread) -> None:
    for damage, chances in more.items():
        sums = spread.setdefault(damage, defaultdict(float))
        for net, chance in chances.items():
            sums[net] += chance
