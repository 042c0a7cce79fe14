"""The fire that one side can bring down on a hex."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Final, NamedTuple

from redwinter.engine.queries.board import LAKE, Hex, disc, distance, within
from redwinter.engine.queries.chances import fire_chances
from redwinter.engine.queries.charts import CHARTS, Light
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.fire import (
    FirerFacts,
    TargetFacts,
    fire_factors,
    has_a_shot,
    seen_from,
    uses_ammo,
)
from redwinter.engine.queries.movement import in_enemy_zone
from redwinter.engine.queries.position import State, Unit

BY_THE_ICE: Final = within(1, LAKE)
"""Only from these hexes does sight go beyond a neighbour."""


class FireEstimate(NamedTuple):
    """Expected Suppressed results and steps lost."""

    suppressions: float = 0.0
    steps: float = 0.0

    @classmethod
    def of(cls, chances: list[float]) -> "FireEstimate":
        miss, _, one, two = chances
        return cls(1 - miss, one + 2 * two)


_NO_FIRE: Final = FireEstimate()


@cache
def shot(firer: FirerFacts, target: TargetFacts, light: Light) -> FireEstimate:
    return FireEstimate.of(fire_chances(fire_factors(firer, target, light)))


@lru_cache(maxsize=20_000)
def _volley(firers: tuple[FirerFacts, ...], target: TargetFacts, light: Light) -> FireEstimate:
    shots = [shot(firer, target, light) for firer in firers]
    return FireEstimate(sum(s.suppressions for s in shots), sum(s.steps for s in shots))


def columns_for(suppressions: float) -> float:
    """The mean shift from this many expected Suppressed results: the cap bites before the mean reaches it."""
    cap = CHARTS.shifts["suppression_cap"]
    return suppressions if suppressions <= cap - 1 else min(cap, cap - 1 + (suppressions - cap + 1) / 2.5)


def _spotted(units: Iterable[Unit]) -> tuple[FirerFacts, ...]:
    return tuple([FirerFacts(u.counter, u.ras or 0, 0, "adjacent") for u in units])


class Firepower:
    """One side's firers in the light of one turn. If they are `fresh` they have had a Reset and a move."""

    def __init__(self, view: State, side: Side, fresh: bool) -> None:
        self._view, self._fresh, self._light, self._enemy = view, fresh, view.light, ENEMY[side]
        self._mortars: list[Unit] = []
        self._rifles: list[Unit] = []
        ammo, artillery = view.ammo[side], []
        for unit in view.units.values():
            if unit.side != side or not (unit.hex or unit.status == "support") or unit.ras is None:
                continue
            if not fresh and (has_a_shot(view, unit) or in_enemy_zone(view, unit)):
                continue
            if unit.hex:
                (self._mortars if unit.counter.is_indirect else self._rifles).append(unit)
            elif (ammo := ammo - uses_ammo(unit)) >= 0 or not uses_ammo(unit):
                artillery.append(unit)
        self._artillery = _spotted(artillery)
        self._firers: dict[Hex, tuple[tuple[FirerFacts, ...], tuple[FirerFacts, ...]]] = {}
        self._movers: dict[Hex, tuple[FirerFacts, ...]] = {}
        self._volleys: dict[tuple[Hex, int, bool], tuple[FireEstimate, FireEstimate]] = {}

    def _volley(
        self, firers: tuple[FirerFacts, ...], hex_: Hex, companies: int, dug_in: bool
    ) -> FireEstimate:
        if not firers:
            return _NO_FIRE
        return _volley(firers, TargetFacts(self._enemy, companies, hex_ in LAKE, dug_in), self._light)

    def artillery(self, hex_: Hex, companies: int, dug_in: bool) -> FireEstimate:
        return self._volley(self._artillery, hex_, companies, dug_in)

    def on(self, hex_: Hex, companies: int, dug_in: bool) -> tuple[FireEstimate, FireEstimate]:
        """All the indirect fire that reaches such a stack, given a spotter; and all the direct."""
        key = (hex_, companies, dug_in)
        if key not in self._volleys:
            indirect, direct = self._firers.get(hex_) or self._find_firers(hex_)
            self._volleys[key] = self._volley(indirect, *key), self._volley(direct, *key)
        return self._volleys[key]

    def moving_up(self, hex_: Hex, companies: int, dug_in: bool) -> FireEstimate:
        """The direct fire of a stack's worth of units that have no line of sight yet, but could get one."""
        if hex_ not in self._movers:
            seen = seen_from(self._view, hex_, ENEMY[self._enemy]) if hex_ in BY_THE_ICE else frozenset()
            stands = [h for h in seen if distance(h, hex_) == 2]
            able = [
                FirerFacts(u.counter, u.ras or 0, 2)
                for u in (self._rifles if stands else ())
                if distance(u.hex, hex_) <= u.counter.ma + 2
                and not _is_in_range(u, distance(u.hex, hex_), seen)
                and any(distance(u.hex, h) < u.counter.ma for h in stands)
            ]
            self._movers[hex_] = tuple(sorted(able, key=lambda firer: firer.ras)[-5:])
        return self._volley(self._movers[hex_], hex_, companies, dug_in)

    def _find_firers(self, hex_: Hex) -> tuple[tuple[FirerFacts, ...], tuple[FirerFacts, ...]]:
        step = int(self._fresh)
        indirect = _spotted(u for u in self._mortars if distance(u.hex, hex_) <= u.counter.range + step)
        direct = []
        if hex_ in BY_THE_ICE:
            seen, near = seen_from(self._view, hex_, ENEMY[self._enemy]), disc(hex_, 4)
            for unit in [u for u in self._rifles if u.hex in near]:
                away = distance(unit.hex, hex_)
                # In the open a firer that can move will find a line of sight; elsewhere it must have one.
                if _is_in_range(unit, away, seen) or (
                    step and hex_ in LAKE and away <= unit.counter.range + 1
                ):
                    direct.append(FirerFacts(unit.counter, unit.ras or 0, away))
        self._firers[hex_] = found = (self._artillery + indirect, tuple(direct))
        return found


def _is_in_range(unit: Unit, away: int, seen: frozenset[Hex]) -> bool:
    """From where it stands, at a hex this far off that sees the hexes `seen`."""
    return unit.hex in seen and 1 < away <= unit.counter.range
