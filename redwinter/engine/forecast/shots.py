"""What one shot of support can do. The real steps are run once for each stack, and then remembered."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from typing import Final, NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ENEMY, SIDES, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.track import Light
from redwinter.engine.commands import TakeLosses
from redwinter.engine.forecast.branches import THROWS, Branch, run_until
from redwinter.engine.forecast.damage import Damage, DamageTable
from redwinter.engine.rules.fire import fire_effect, firer_facts, target_facts
from redwinter.engine.rules.friendly_fire import stray_hexes
from redwinter.engine.rules.modifiers import FirerFacts, TargetFacts, fire_factors
from redwinter.engine.rules.supply import is_in_supply
from redwinter.engine.sequence.casualties import Losses, lose_step
from redwinter.engine.sequence.machine import Dice, GameOver, Transaction
from redwinter.engine.sequence.shooting import FireRoll, expend
from redwinter.engine.sequence.upkeep import settle
from redwinter.engine.state import Shot, State

_LOWEST: Final = (1, 1)

ShotOutcome = tuple[float, Damage, tuple[bool, int]]
"""Its chance, its damage, whether the shot strays (20.3), and the change to the net Suppressed results."""
_NOT_FIRED: Final[list[ShotOutcome]] = [(1.0, 0, (False, 0))]
_STRAYS_ON: Final[list[ShotOutcome]] = [(1.0, 0, (True, 0))]


class _Hit(NamedTuple):
    """What a roll with some effect does at once, and the losses that it leaves to pay."""

    damage: Damage = 0
    suppression: int = 0
    losses: Losses | None = None


class Shots:
    """The shots of one Combat."""

    def __init__(self, table: DamageTable, rolls: Sequence[FireRoll]) -> None:
        self._table, state = table, table.base
        posts = [state.units[roll.shot.unit].hex for roll in rolls]
        reaches = [(roll.shot.target, *self._stray_hexes(roll, _LOWEST)) for roll in rolls]
        self._posts, hexes = set(posts), set[Hex]().union(*reaches)
        self.far_reaching = _is_far_reaching(state, hexes)
        self.tied = set(hexes) if self.far_reaching else set()
        """Hexes whose damage can bear on a shot at another of them, not only on one at itself."""
        for post, reach in zip(posts, reaches, strict=True):
            if post and (post in hexes or table.in_hex(post)):
                self.tied.update((post, *reach))
        self._facts: dict[tuple[Side, Hex, Damage], TargetFacts] = {}
        self._outcomes: dict[object, list[ShotOutcome]] = {}
        self._strays: dict[tuple[Hex, tuple[Hex, ...]], FireRoll] = {}
        self._hits: dict[tuple[Hex, int], _Hit] = {}
        self._paid: dict[tuple[Hex, int, Damage], list[tuple[Damage, float]]] = {}
        self._steps_lost: dict[tuple[Damage, str], list[tuple[Damage, float]]] = {}

    def outcomes(self, roll: FireRoll, damages: Iterable[Damage]) -> Iterator[list[ShotOutcome]]:
        """For each of these damages in turn."""
        table, target, side = self._table, roll.shot.target, roll.side
        throws = () if roll.kind == "stray" else THROWS[2]
        straying = frozenset(takewhile(partial(self._stray_hexes, roll), throws))  # the lowest totals
        to_stack = -1 if self.far_reaching else table.in_hex(target)
        to_firer = table.in_hex(table.base.units[roll.shot.unit].hex)
        bonuses: dict[tuple[TargetFacts, Damage], int] = {}
        for damage in damages:
            state = table.state((stack := damage & to_stack) | damage & to_firer)
            if state.outcome or not roll.count(state):
                yield _NOT_FIRED
            elif roll.kind == "stray" and target not in state.stacks[side]:
                yield _STRAYS_ON
            else:
                if (facts := self._facts.get((side, target, stack))) is None:
                    facts = self._facts[side, target, stack] = target_facts(state, side, target)
                if (bonus := bonuses.get((facts, damage & to_firer))) is None:
                    bonus = bonuses[facts, damage & to_firer] = _bonus(state, roll, facts)
                if (outcomes := self._outcomes.get(alike := (target, stack, bonus, straying))) is None:
                    outcomes = self._outcomes[alike] = list(self._rolled(roll, stack, bonus, straying))
                yield outcomes

    def stray(self, roll: FireRoll, emptied: Damage) -> FireRoll | None:
        """The shot that follows if this one strays, once the hexes that it would rather hit are `emptied`."""
        state = self._table.state(emptied)
        unit, target = state.units[roll.shot.unit], roll.shot.target
        if not (hexes := stray_hexes(state, unit, target, _LOWEST)):
            return None
        if (like := self._strays.get((target, hexes))) is None:
            fired = Branch(1.0, state, ()).after(lambda txn: expend(txn, unit, target, _LOWEST, None))
            step = next(run_until(fired, lambda _, step: isinstance(step, FireRoll))).stack[-1]
            assert isinstance(step, FireRoll)
            like = self._strays[target, hexes] = step
        return replace(like, shot=Shot(unit.id, like.shot.target), spotter=roll.spotter)

    def _stray_hexes(self, roll: FireRoll, dice: Dice) -> tuple[Hex, ...]:
        state = self._table.base
        return stray_hexes(state, state.units[roll.shot.unit], roll.shot.target, dice)

    def _rolled(
        self, roll: FireRoll, stack: Damage, bonus: int, straying: frozenset[Dice]
    ) -> Iterator[ShotOutcome]:
        target = roll.shot.target
        for (effect, strays), (total, chance) in _throws_by_effect(bonus, straying).items():
            if (hit := self._hits.get((target, effect))) is None:
                hit = self._hits[target, effect] = self._hit(roll, total) if effect else _Hit()
            if (paid := self._paid.get((target, effect, stack))) is None:
                paid = self._paid[target, effect, stack] = self._pay(stack, hit.losses)
            for damage, share in paid:
                yield chance * share, hit.damage | damage, (strays, hit.suppression)

    def _hit(self, roll: FireRoll, total: int) -> _Hit:
        """Run the real roll at the unharmed stack, with whatever dice come to this modified total."""
        state, target = self._table.base, roll.shot.target
        bonus = _bonus(state, roll, target_facts(state, roll.side, target))
        fired = Branch(1.0, state, (roll,)).rolled((total - bonus, 0))
        silences = target in self._posts and target in fired.state.suppressed
        return _Hit(
            self._table.suppressed(target) if silences else 0,
            fired.state.fighting.suppression - state.fighting.suppression,
            next((step for step in fired.stack if isinstance(step, Losses)), None),
        )

    def _pay(self, stack: Damage, losses: Losses | None) -> list[tuple[Damage, float]]:
        """What the default payment may leave, with the chances."""
        ends = [(stack, 1.0)]
        if losses and isinstance(payment := next(losses.options(self._table.state(stack))), TakeLosses):
            for id_ in payment.steps:
                ends = [(d, chance * share) for was, chance in ends for d, share in self._lose_step(was, id_)]
        return ends

    def _lose_step(self, damage: Damage, id_: str) -> list[tuple[Damage, float]]:
        if (state := self._table.state(damage)).outcome:
            return [(damage, 1.0)]
        if (damage, id_) not in self._steps_lost:
            lost = Branch(1.0, state, ()).after(lambda txn: lose_step(txn, id_, "fire"))
            self._steps_lost[damage, id_] = [
                (damage | self._table.of(end.events, self.far_reaching), end.chance)
                for end in run_until(lost, lambda *_: False)
            ]
        return self._steps_lost[damage, id_]


def _bonus(state: State, roll: FireRoll, target: TargetFacts) -> int:
    firer = firer_facts(state, state.units[roll.shot.unit], roll.shot.target, roll.spotter)
    return _sum_of_factors(firer, target, state.light)


@cache
def _sum_of_factors(firer: FirerFacts, target: TargetFacts, light: Light) -> int:
    return sum([f.value for f in fire_factors(firer, target, light)])


@cache
def _throws_by_effect(bonus: int, straying: frozenset[Dice]) -> dict[tuple[int, bool], tuple[int, float]]:
    """For each effect of a shot, and whether it strays: a modified total that gives it, and its chance."""
    alike: dict[tuple[int, bool], tuple[int, float]] = {}
    for dice, chance in THROWS[2].items():
        kind = fire_effect(total := sum(dice) + bonus), dice in straying
        alike[kind] = total, chance + alike[kind][1] if kind in alike else chance
    return alike


def _is_far_reaching(state: State, hexes: set[Hex]) -> bool:
    """Whether, at the very worst, losses in these hexes could end the game or put Pajari to flight."""
    exposed = state.pajari_hex in hexes - {state.fighting.target}
    for side in [s for s in SIDES if state.config.instant_wins or (exposed and s == "finnish")]:
        txn = Transaction(state.copy(), ())
        for hex_ in hexes & state.stacks[side].keys():
            for id_ in state.stacks[side][hex_]:
                txn.emit(ev.Eliminated(id_, hex_, "fire", False))
        try:
            for hex_ in hexes - state.stacks[ENEMY[side]].keys():
                settle(txn, hex_)
        except GameOver:
            return True
        if exposed and side == "finnish" and not is_in_supply(txn.state, side, state.pajari_hex):
            return True
    return False
