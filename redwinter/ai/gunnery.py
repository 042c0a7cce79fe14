"""The fire that one side can bring down on a hex."""

from functools import cache
from typing import Final, NamedTuple

from redwinter.ai.fights import SHIFTS
from redwinter.engine.queries.board import LAKE, Hex, disc, distance, within
from redwinter.engine.queries.chances import fire_chances
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.fire import seen_from, uses_ammo
from redwinter.engine.queries.position import Factor, State, Unit

_MODIFIERS: Final = CHARTS.fire.modifiers
BY_THE_ICE: Final = within(1, LAKE)
"""Only from these hexes does sight go beyond a neighbour."""
_CAP: Final = SHIFTS["suppression_cap"]


class Volley(NamedTuple):
    """Expected Suppressed results and steps lost."""

    suppressions: float = 0.0
    steps: float = 0.0


@cache
def shot(bonus: int) -> Volley:
    """Of one Ranged Attack that adds this much to the dice."""
    miss, _, one, two = fire_chances([Factor("", bonus, "")])
    return Volley(1 - miss, one + 2 * two)


def columns_for(suppressions: float) -> float:
    """The mean shift from this many expected Suppressed results: the cap bites before the mean reaches it."""
    return suppressions if suppressions <= _CAP - 1 else min(_CAP, _CAP - 1 + (suppressions - _CAP + 1) / 2.5)


class Gunnery:
    """One side's firers in the light of one turn. If they are `fresh` they have had a Reset and a move."""

    def __init__(self, view: State, side: Side, fresh: bool) -> None:
        self._view, self._fresh = view, fresh
        self._light = 0 if view.light == "day" else _MODIFIERS["night" if view.is_night else "poor_light"]
        self._on_lake = _MODIFIERS["finns_on_lake" if side == "soviet" else "soviets_on_lake"]
        self._artillery: list[int] = []
        self._mortars: list[Unit] = []
        self._rifles: list[Unit] = []
        ammo, zone = view.ammo[side], view.zones[ENEMY[side]]
        for unit in view.units.values():
            if unit.side != side or not (unit.hex or unit.status == "support") or unit.ras is None:
                continue
            if not fresh and (unit.marks & {"spent", "fired"} or zone[unit.hex]):
                continue
            if unit.hex:
                (self._mortars if unit.counter.is_indirect else self._rifles).append(unit)
            elif (ammo := ammo - uses_ammo(unit)) >= 0 or not uses_ammo(unit):
                self._artillery.append(unit.ras)
        self._firers: dict[Hex, tuple[list[int], list[int]]] = {}
        self._movers: dict[Hex, list[int]] = {}
        self._volleys: dict[tuple[Hex, int, bool], tuple[Volley, Volley]] = {}

    def cover(self, hex_: Hex, companies: int, dug_in: bool, indirect: bool) -> int:
        """What the target and the light add to a firer's RAS."""
        bonus = self._light + companies * _MODIFIERS["company"] + self._on_lake * (hex_ in LAKE)
        return bonus + dug_in * _MODIFIERS["dug_in_indirect" if indirect else "dug_in_direct"]

    def artillery(self, hex_: Hex, companies: int, dug_in: bool) -> Volley:
        return _volley(self._artillery, self.cover(hex_, companies, dug_in, True))

    def on(self, hex_: Hex, companies: int, dug_in: bool) -> tuple[Volley, Volley]:
        """All the indirect fire that reaches such a stack, given a spotter; and all the direct."""
        key = (hex_, companies, dug_in)
        if key not in self._volleys:
            indirect, direct = self._firers.get(hex_) or self._find_firers(hex_)
            self._volleys[key] = (
                _volley(indirect, self.cover(hex_, companies, dug_in, True)),
                _volley(direct, self.cover(hex_, companies, dug_in, False)),
            )
        return self._volleys[key]

    def moving_up(self, hex_: Hex, companies: int, dug_in: bool) -> Volley:
        """The direct fire of a stack's worth of units that have no line of sight yet, but could get one."""
        if hex_ not in self._movers:
            seen = seen_from(self._view, hex_) if hex_ in BY_THE_ICE else frozenset()
            stands = [h for h in seen if distance(h, hex_) == 2]
            able = [
                u.ras or 0
                for u in self._rifles
                if distance(u.hex, hex_) <= u.counter.ma + 2
                and not _has_a_shot(u, distance(u.hex, hex_), seen)
                and any(distance(u.hex, h) < u.counter.ma for h in stands)
            ]
            self._movers[hex_] = sorted(able)[-5:]
        return _volley(self._movers[hex_], self.cover(hex_, companies, dug_in, False))

    def _find_firers(self, hex_: Hex) -> tuple[list[int], list[int]]:
        step = int(self._fresh)
        indirect = [u.ras or 0 for u in self._mortars if distance(u.hex, hex_) <= u.counter.range + step]
        direct = []
        if hex_ in BY_THE_ICE:
            seen, near = seen_from(self._view, hex_), disc(hex_, 4)
            for unit in [u for u in self._rifles if u.hex in near]:
                away = distance(unit.hex, hex_)
                # In the open a firer that can move will find a line of sight; elsewhere it must have one.
                if _has_a_shot(unit, away, seen) or (
                    step and hex_ in LAKE and away <= unit.counter.range + 1
                ):
                    direct.append(direct_bonus(unit, away))
        self._firers[hex_] = found = (self._artillery + indirect, direct)
        return found


def _has_a_shot(unit: Unit, away: int, seen: frozenset[Hex]) -> bool:
    """From where it stands, at a hex this far off that sees the hexes `seen`."""
    return unit.hex in seen and 1 < away <= unit.counter.range


def direct_bonus(unit: Unit, away: int) -> int:
    long_range = _MODIFIERS["armor_long_range" if unit.counter.is_armor else "mg_long_range"]
    return (unit.ras or 0) + long_range * (away > 2)


def _volley(strengths: list[int], bonus: int) -> Volley:
    suppressions = steps = 0.0
    for strength in strengths:
        one = shot(strength + bonus)
        suppressions += one[0]
        steps += one[1]
    return Volley(suppressions, steps)
