"""Every way that a Combat's support can turn out.

Twenty shots have too many ways to run one by one. So positions are told apart only by the damage done, a
shot's effect on a stack is run once and then remembered, and fire at one hex is summed apart from fire at
another unless the two can bear on each other.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ENEMY, PAJARI, SIDES
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.forecast.branches import THROWS, Branch, run_until
from redwinter.engine.rules.fire import fire_effect, fire_modifiers
from redwinter.engine.rules.friendly_fire import stray_hexes
from redwinter.engine.rules.supply import is_in_supply
from redwinter.engine.sequence.machine import Dice, GameOver, Transaction
from redwinter.engine.sequence.shooting import FireRoll, ReloadRoll
from redwinter.engine.sequence.upkeep import settle
from redwinter.engine.state import State

Damage = int
"""A set of changes to the position, each a bit whose meaning a `DamageTable` holds."""
Spread = dict[Damage, dict[int, float]]
"""The chance of each damage, by the net Suppressed results for the attacker."""
_Outcomes = dict[tuple[Damage, int], float]
"""Of one shot: the chance of each further damage and change to the net Suppressed results."""


class _Hit(NamedTuple):
    """One way that a roll with a given effect can work out."""

    chance: float
    damage: Damage
    suppression: int
    stray: FireRoll | None


_MISS: Final = _Hit(1.0, 0, 0, None)
_NOTHING: Final[_Outcomes] = {(0, 0): 1.0}
_ALL: Final = -1
_LOWEST: Final = (1, 1)


class DamageTable:
    """The changes that fire can make to one position, and the positions that result."""

    def __init__(self, state: State) -> None:
        self.base = state
        self._changes: list[ev.Event | Hex] = []
        """Each an event, or a hex that has been Suppressed."""
        self._bits: dict[ev.Event | Hex, Damage] = {}
        self._in_hex: defaultdict[Hex, Damage] = defaultdict(int)
        self._states = {0: state}
        self.steps = dict.fromkeys(SIDES, 0)
        """For each side, the changes that are a step lost."""

    def in_hex(self, hex_: Hex) -> Damage:
        """With NOWHERE, the changes that are to no one hex."""
        return self._in_hex[hex_]

    def suppressed(self, hex_: Hex) -> Damage:
        return self._bit(hex_, hex_)

    def of(self, events: Iterable[ev.Event], far_reaching: bool) -> Damage:
        """What these events did to stacks and, if `far_reaching`, to Pajari and to the game."""
        damage = 0
        for event in events:
            if isinstance(event, ev.Flipped | ev.Eliminated):
                unit = self.base.units[event.unit]
                damage |= (bit := self._bit(event, unit.hex))
                self.steps[unit.side] |= bit
            elif isinstance(event, ev.BonfireChanged):
                damage |= self._bit(event, event.hex)
            elif far_reaching and (
                isinstance(event, ev.ControlChanged | ev.GameEnded)
                or (isinstance(event, ev.Placed | ev.SetAside) and PAJARI in event.units)
            ):
                damage |= self._bit(event, NOWHERE)
        return damage

    def _bit(self, change: ev.Event | Hex, hex_: Hex) -> Damage:
        if (bit := self._bits.get(change)) is None:
            bit = self._bits[change] = 1 << len(self._changes)
            self._changes.append(change)
            self._in_hex[hex_] |= bit
        return bit

    def state(self, damage: Damage) -> State:
        if (state := self._states.get(damage)) is None:
            last = damage.bit_length() - 1  # bits are in the order in which their changes can happen
            state = self._states[damage] = self.state(damage ^ 1 << last).copy()
            if isinstance(change := self._changes[last], ev.Event):
                change.apply(state)
            else:
                state.suppressed |= {change}
        return state


class SupportFire:
    """The shots of one Combat, in the order in which they are rolled."""

    def __init__(self, table: DamageTable, rolls: Sequence[FireRoll]) -> None:
        self._table, state = table, table.base
        self._strays = {
            r.shot: stray_hexes(state, state.units[r.shot.unit], r.shot.target, _LOWEST) for r in rolls
        }
        self._posts = {state.units[r.shot.unit].hex for r in rolls}
        self._far_reaching = _is_far_reaching(
            state, {r.shot.target for r in rolls}.union(*self._strays.values())
        )
        apart = not self._far_reaching and not any(self._strays.values())
        self._groups: dict[Hex, list[FireRoll]] = {}
        for roll in rolls:
            self._groups.setdefault(roll.shot.target if apart else NOWHERE, []).append(roll)
        self._spreads: dict[tuple[Hex, Damage], Spread] = {}
        self._hits: dict[object, list[_Hit]] = {}
        self._shots: dict[FireRoll, dict[Damage, _Outcomes]] = defaultdict(dict)

    def spreads(self, start: Damage) -> list[Spread]:
        """Independent of one another. `start` was done before the first shot."""
        spreads = []
        for name, rolls in self._groups.items():
            own = start & self._bearing_on(*rolls)
            if (name, own) not in self._spreads:
                self._spreads[name, own] = self._fire(rolls, own)
            spreads.append(self._spreads[name, own])
        return spreads

    def _bearing_on(self, *rolls: FireRoll) -> Damage:
        """The changes on which the outcome of these shots can depend."""
        if self._far_reaching:
            return _ALL
        damage, units = 0, self._table.base.units
        for shot in (roll.shot for roll in rolls):
            for hex_ in (shot.target, units[shot.unit].hex, *self._strays.get(shot, ())):
                damage |= self._table.in_hex(hex_)
        return damage

    def _fire(self, rolls: Sequence[FireRoll], start: Damage) -> Spread:
        spread: Spread = {start: {0: 1.0}}
        for roll in rolls:
            before, spread = spread, defaultdict(lambda: defaultdict(float))
            bearing, known = self._bearing_on(roll), self._shots[roll]
            for damage, chances in before.items():
                outcomes = known.get(damage & bearing) or self._outcomes(roll, damage & bearing)
                for (more, change), share in outcomes.items():
                    after = spread[damage | more]
                    for net, chance in chances.items():
                        after[net + change] += chance * share
        return spread

    def _outcomes(self, roll: FireRoll, damage: Damage) -> _Outcomes:
        if damage in (known := self._shots[roll]):
            return known[damage]
        outcomes = known[damage] = defaultdict(float)
        state, target = self._table.state(damage), roll.shot.target
        if state.outcome or not roll.count(state):
            outcomes[0, 0] = 1.0
            return outcomes
        unit = state.units[roll.shot.unit]
        bonus = sum(f.value for f in fire_modifiers(state, unit, target, roll.spotter))
        alike = _throws_by_effect(bonus)
        if roll.kind != "stray" and self._strays[roll.shot]:
            alike = _throws_by_effect(
                bonus, tuple(stray_hexes(state, unit, target, dice) for dice in THROWS[2])
            )
        stack = damage if self._far_reaching else damage & self._table.in_hex(target)
        for (effect, strays), (dice, chance) in alike.items():
            # The stack's state matters only if it loses steps, and who fired only if the shot then strays.
            key = target, effect, effect > 1 and stack, strays and (roll.shot.unit, strays)
            if (hits := self._hits.get(key)) is None:
                hits = self._hits[key] = self._hit(roll, state, dice) if effect or strays else [_MISS]
            for share, more, change, stray in hits:
                then = self._outcomes(stray, (damage | more) & self._bearing_on(stray)) if stray else _NOTHING
                for (yet_more, later), part in then.items():
                    outcomes[more | yet_more, change + later] += chance * share * part
        return outcomes

    def _hit(self, roll: FireRoll, state: State, dice: Dice) -> list[_Hit]:
        """Run the real roll, up to the stray shot that follows it, if any."""
        fired = Branch(1.0, state, (roll,)).rolled(dice)
        # When the guns will be back has no bearing on this fight.
        fired = fired._replace(stack=tuple(step for step in fired.stack if not isinstance(step, ReloadRoll)))
        hits, target = [], roll.shot.target
        for end in run_until(fired, lambda _, step: isinstance(step, FireRoll)):
            damage = self._table.of(end.events, self._far_reaching)
            if target in self._posts and target in end.state.suppressed:
                damage |= self._table.suppressed(target)
            change = end.state.fight.suppression - state.fighting.suppression if end.state.fight else 0
            hits.append(
                _Hit(
                    end.chance, damage, change, next((s for s in end.stack if isinstance(s, FireRoll)), None)
                )
            )
        return hits


@lru_cache(maxsize=256)
def _throws_by_effect(
    bonus: int, strays: tuple[tuple[Hex, ...], ...] = ((),) * len(THROWS[2])
) -> dict[tuple[int, tuple[Hex, ...]], tuple[Dice, float]]:
    """For each effect of a shot, and where it strays: one throw that gives it, and the chance of them all."""
    alike: dict[tuple[int, tuple[Hex, ...]], tuple[Dice, float]] = {}
    for (dice, chance), hexes in zip(THROWS[2].items(), strays, strict=True):
        kind = fire_effect(sum(dice) + bonus), hexes
        alike[kind] = dice, chance + alike[kind][1] if kind in alike else chance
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


def together(first: Spread, second: Spread) -> Spread:
    """Of two spreads that do not depend on each other."""
    both: Spread = {}
    for damage, chances in first.items():
        for more, others in second.items():
            sums = both.setdefault(damage | more, defaultdict(float))
            for net, chance in chances.items():
                for other, share in others.items():
                    sums[net + other] += chance * share
    return both
