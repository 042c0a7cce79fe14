"""Every way that a Combat's support can turn out.

Twenty shots have too many ways to run one by one. So the chances are one array, with an axis for the net
Suppressed results and one for the damage to each hex, and a shot is a matrix that acts on its target's axis.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redwinter.engine.board.hexes import Hex
from redwinter.engine.forecast.damage import Damage, DamageTable
from redwinter.engine.forecast.shots import Shots
from redwinter.engine.rules.odds import suppression_shift
from redwinter.engine.sequence.shooting import FireRoll

_CAP: Final = suppression_shift(1000)
NETS: Final = range(-_CAP, _CAP + 1)
"""The net Suppressed results for the attacker that the odds can tell apart."""

Chances = NDArray[np.float64]
_Part = tuple[int, Chances]
"""Some of the chances, and a change that is still to be made to their net Suppressed results."""


class Spread(NamedTuple):
    """What support may do to the two sides."""

    defenders: list[Damage]
    """To the defending hex."""
    attackers: list[Damage]
    """All the rest."""
    chances: Chances
    """By each of those two, and by `NETS`."""


class SupportFire:
    """The `rolls` in their order, after the damage `start`."""

    def __init__(self, table: DamageTable, shots: Shots, rolls: Sequence[FireRoll], start: Damage) -> None:
        self._table, self._shots, self._start = table, shots, start
        self._axes: dict[Hex, int] = {}
        """For each hex that a shot has come to."""
        self._places: dict[int, dict[Damage, int]] = {}
        """For each axis, where each damage lies along it."""
        self._axis(table.base.fighting.target)
        chances = np.ones((1, 1))
        for fired, roll in enumerate(rolls, 1):
            # A shot changes the net by one at most, so a net further out than this ends at the cap.
            chances = _capped(self._fire(roll, chances), _CAP + len(rolls) - fired)
        self.bearing = -1 if shots.far_reaching else sum(map(table.in_hex, self._axes))
        """The changes that the shots have met. A start that differs only in others goes the same way."""
        self.spread = self._by_side(chances)

    def _axis(self, hex_: Hex, shared: int = 0) -> int:
        """Tied hexes share theirs. Another that is not yet hit gets a new one, unless one is `shared`."""
        if hex_ not in self._axes:
            axis, tied = shared or len(self._places) + 1, self._shots.tied
            self._axes |= dict.fromkeys(tied if hex_ in tied else (hex_,), axis)
            self._places.setdefault(axis, {self._start: 0})
        return self._axes[hex_]

    def _fire(self, roll: FireRoll, chances: Chances) -> Chances:
        done, straying = self._roll(roll, self._axis(roll.shot.target), chances)
        emptied = axis = 0
        while straying and (stray := self._shots.stray(roll, emptied)):
            # A second hex is hit only when the first is empty, so the two have few damages between them.
            axis = self._axis(stray.shot.target, shared=axis)
            landed, straying = self._roll(stray, axis, _sum(straying))
            done += landed
            if straying:
                emptied |= self._emptied(stray.shot.target)
        return _sum(done + straying)

    def _emptied(self, hex_: Hex) -> Damage:
        """A damage to this hex that leaves nobody there."""
        damages = (damage & self._table.in_hex(hex_) for damage in reversed(self._places[self._axes[hex_]]))
        return next(damage for damage in damages if not self._table.state(damage).combat_units_at(hex_))

    def _roll(self, roll: FireRoll, axis: int, chances: Chances) -> tuple[list[_Part], list[_Part]]:
        """The parts in which the shot is over, and those in which it strays."""
        places, turned = self._places[axis], _with_axes(chances, axis + 1).swapaxes(1, axis)
        flat = turned.reshape(*turned.shape[:2], -1)
        possible = {d: places[d] for d in compress(places, flat.sum(axis=(0, 2)).tolist())}
        moves: dict[tuple[bool, int], list[tuple[int, int, float]]] = defaultdict(list)
        for (damage, old), outcomes in zip(
            possible.items(), self._shots.outcomes(roll, possible), strict=True
        ):
            for chance, more, kind in outcomes:
                moves[kind].append((places.setdefault(damage | more, len(places)), old, chance))
        parts: tuple[list[_Part], list[_Part]] = [], []
        for (strays, change), entries in moves.items():
            matrix = np.zeros((len(places), flat.shape[1]))
            for new, old, chance in entries:
                matrix[new, old] += chance
            part = (matrix @ flat).reshape(len(flat), -1, *turned.shape[2:])
            parts[strays].append((change, part.swapaxes(1, axis)))
        return parts

    def _by_side(self, chances: Chances) -> Spread:
        """The defending hex lies along the first axis of damage, with any hexes that are tied to it."""
        first, *others = self._places.values()
        rest = [0]
        for places in others:
            rest = [damage | more for damage in rest for more in places]
        target = self._table.in_hex(self._table.base.fighting.target)
        ours = self.bearing & ~target
        defenders, tied = dict[Damage, int](), dict[Damage, int]()
        rows = [defenders.setdefault(damage & target, len(defenders)) for damage in first]
        columns = [tied.setdefault(damage & ours, len(tied)) for damage in first]
        by_axis = np.zeros((len(defenders), len(tied), len(rest), len(NETS)))
        margin = _CAP - len(chances) // 2
        by_net = chances.reshape(len(chances), len(first), -1).transpose(1, 2, 0)
        by_axis[rows, columns, :, margin : len(NETS) - margin] = by_net
        by_side = by_axis.reshape(len(defenders), -1, len(NETS))
        attackers = [(damage | more) & ours for damage in tied for more in rest]
        possible = by_side.sum(axis=0).sum(axis=1) > 0
        return Spread(list(defenders), list(compress(attackers, possible.tolist())), by_side[:, possible])


def _with_axes(chances: Chances, count: int) -> Chances:
    return chances.reshape(chances.shape + (1,) * (count - chances.ndim))


def _sum(parts: Sequence[_Part]) -> Chances:
    """A net of 0 is in the middle of the first axis. The other axes grow at their ends."""
    axes = max([part.ndim for _, part in parts])
    parts = [(change, _with_axes(part, axes)) for change, part in parts]
    reach = max([len(part) // 2 + abs(change) for change, part in parts])
    total = np.zeros((2 * reach + 1, *map(max, zip(*[part.shape[1:] for _, part in parts], strict=True))))
    for change, part in parts:
        first = reach + change - len(part) // 2
        total[first : first + len(part), *map(slice, part.shape[1:])] += part
    return total


def _capped(chances: Chances, reach: int) -> Chances:
    """With the nets beyond `reach` counted as that."""
    while len(chances) > 2 * reach + 1:
        chances[1] += chances[0]
        chances[-2] += chances[-1]
        chances = chances[1:-1]
    return chances
