"""The ways in which a fight can come to its roll on the table, or to none."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from redwinter.engine.forecast.branches import Branch
from redwinter.engine.forecast.damage import Damage, DamageTable
from redwinter.engine.forecast.shots import Shots
from redwinter.engine.forecast.strengths import SideStrength, Strengths
from redwinter.engine.forecast.support import NETS, Spread, SupportFire
from redwinter.engine.options import UNEVEN_UNITS
from redwinter.engine.rules.odds import COMBAT_COLUMNS, ratio_column, shifted_column, suppression_shift
from redwinter.engine.sequence.fight import FindOdds
from redwinter.engine.sequence.machine import Task
from redwinter.engine.sequence.shooting import FireRoll
from redwinter.engine.state import Odds

TableRoll = tuple[str, bool]
"""A column, and whether the Hotel spares a loss."""
Likeness = Callable[[Damage], Hashable]

_ROLLS: Final = (None, *((column, hotel) for hotel in (False, True) for column in COMBAT_COLUMNS))
_PLACES: Final = {roll: place for place, roll in enumerate(_ROLLS)}
_SUPPRESSION_SHIFTS: Final = [suppression_shift(net) for net in NETS]


class FightCases:
    """From `begun`, the `ends` have come to the first shot of support, to the odds, or to nothing."""

    def __init__(self, begun: Branch, ends: Sequence[Branch]) -> None:
        self.table = table = DamageTable(begun.state)
        self._spreads: list[tuple[Spread, NDArray[np.intp]]] = []
        """Each with a place in `_ROLLS` for every one of its chances."""
        starts = defaultdict[Damage, float](float)
        for end in ends:
            damage = table.of(end.events[len(begun.events) :], far_reaching=True)
            if end.stack:
                starts[damage] += end.chance
            else:
                called_off = Spread([0], [damage], np.array([[[end.chance]]]))
                self._spreads.append((called_off, np.array([[[_PLACES[None]]]])))
        if starts:
            strengths = Strengths(table)
            for spread in self._fire(next(end.stack for end in ends if end.stack), starts):
                if table.base.uses(UNEVEN_UNITS):
                    spread, attacks, defences = _after_first_fights(spread, strengths)
                else:
                    attacks = strengths.attacks(spread.attackers)
                    defences = [strengths.defence(damage) for damage in spread.defenders]
                self._spreads.append((spread, _rolls_of(spread, attacks, defences, strengths)))

    def rolls(self) -> Iterator[tuple[TableRoll | None, float]]:
        """The rolls on the table that can happen, and None for none. One may come more than once."""
        for spread, rolls in self._spreads:
            chances = np.bincount(rolls.ravel(), spread.chances.ravel()).tolist()
            yield from ((_ROLLS[place], chance) for place, chance in enumerate(chances) if chance)

    def cases(
        self, defenders: Likeness, attackers: Likeness
    ) -> Iterator[tuple[TableRoll | None, float, Damage]]:
        """The same, with a damage that stands for all those that are alike for both sides."""
        for spread, rolls in self._spreads:
            theirs, ours, _ = possible = spread.chances.nonzero()
            rows = _numbered(map(defenders, spread.defenders))[theirs]
            columns = _numbered(map(attackers, spread.attackers))[ours]
            kinds = (rows * len(spread.attackers) + columns) * len(_ROLLS) + rolls[possible]
            kinds, firsts, which = np.unique(kinds, return_index=True, return_inverse=True)
            chances = np.bincount(which, spread.chances[possible]).tolist()
            for kind, first, chance in zip(kinds, firsts, chances, strict=True):
                damage = spread.defenders[theirs[first]] | spread.attackers[ours[first]]
                yield _ROLLS[kind % len(_ROLLS)], chance, damage

    def _fire(self, stack: Sequence[Task], starts: dict[Damage, float]) -> Iterator[Spread]:
        waiting, rolls = list(stack), []
        while isinstance(step := waiting.pop(), FireRoll):
            rolls.append(step)
        assert isinstance(step, FindOdds)
        shots = Shots(self.table, rolls)
        while starts:
            first = next(iter(starts))
            fire = SupportFire(self.table, shots, rolls, first)
            yield self._after(
                {d: starts.pop(d) for d in list(starts) if not (d ^ first) & fire.bearing}, fire.spread
            )

    def _after(self, starts: dict[Damage, float], spread: Spread) -> Spread:
        """The same spread after each of these starts."""
        target = self.table.in_hex(self.table.base.fighting.target)
        return spread._replace(
            attackers=[start & ~target | damage for start in starts for damage in spread.attackers],
            chances=np.concatenate([chance * spread.chances for chance in starts.values()], axis=1),
        )


def _after_first_fights(
    spread: Spread, strengths: Strengths
) -> tuple[Spread, list[SideStrength], list[SideStrength]]:
    """With each damage once for each strength that the rolls of H4 can give it, and those strengths."""

    def listed(
        tried: Iterable[dict[SideStrength, float]],
    ) -> tuple[list[int], list[SideStrength], list[float]]:
        ways = [(place, *way) for place, chances in enumerate(tried) for way in chances.items()]
        return [way[0] for way in ways], [way[1] for way in ways], [way[2] for way in ways]

    rows, defences, theirs = listed(map(strengths.tried_defences, spread.defenders))
    columns, attacks, ours = listed(strengths.tried_attacks(spread.attackers))
    chances = spread.chances[np.ix_(rows, columns)] * np.outer(theirs, ours)[:, :, np.newaxis]
    damages = [spread.defenders[row] for row in rows], [spread.attackers[column] for column in columns]
    return Spread(*damages, chances), attacks, defences


def _rolls_of(
    spread: Spread, attacks: Sequence[SideStrength], defences: Sequence[SideStrength], strengths: Strengths
) -> NDArray[np.intp]:
    """For each of its chances, a place in `_ROLLS`."""
    alike = dict(zip(attacks, spread.attackers, strict=True))
    kinds: dict[tuple[int, int, int], int] = {}
    rolls, places = list[list[int]](), []
    for defenders, (defence, theirs) in zip(spread.defenders, defences, strict=True):
        for (attack, ours), attackers in alike.items():
            kind = ours, theirs, attack and defence and ratio_column(attack, defence)
            places.append(place := kinds.setdefault(kind, len(kinds)))
            if place == len(rolls):
                odds = strengths.odds((ours, theirs), defenders | attackers)
                rolls.append(_by_net(attack, defence, odds))
    by_pair = np.reshape(places, (-1, len(alike)))[:, _numbered(attacks)]
    return np.array(rolls, np.intp).take(by_pair, axis=0)


def _numbered(things: Iterable[Hashable]) -> NDArray[np.intp]:
    """Equal things get the same number, counting from 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(thing, len(numbers)) for thing in things])


def _by_net(attack: int, defence: int, odds: Odds | None) -> list[int]:
    """The roll for each of the `NETS`, with these strengths and the shifts of these odds."""
    if not odds:
        return [_PLACES[None]] * len(NETS)
    shift = sum([f.value for f in odds.shifts])
    return [
        _PLACES[shifted_column(attack, defence, shift + more), odds.hotel] for more in _SUPPRESSION_SHIFTS
    ]
