"""What is added to the dice of fire, AT fire, Recovery, a raid and the cold, on plain facts.

The module of each rule gathers those facts from a position.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, NamedTuple

from redwinter.engine.board.charts import CHARTS, DieTable
from redwinter.engine.board.counters import Counter, Side
from redwinter.engine.board.plain import shared
from redwinter.engine.board.track import Light
from redwinter.engine.events import Gait
from redwinter.engine.state import Factor

Spotter = Literal["itself", "adjacent", "distant"]
"""Who spots for indirect fire (10.5)."""

_factor: Final = shared(Factor)
_LONG_RANGE: Final = 3
_FIRST_WEARY_DAY: Final = 11


class FirerFacts(NamedTuple):
    counter: Counter
    ras: int
    distance: int = 0
    """To the target. Indirect fire does not depend on it."""
    spotter: Spotter | None = None


class TargetFacts(NamedTuple):
    """A stack under fire."""

    side: Side
    companies: int = 0
    lake: bool = False
    dug_in: bool = False
    feast: bool = False


class RecoveryFacts(NamedTuple):
    side: Side
    day: int
    """Of December."""
    morale: bool = False
    far: bool = False
    pajari: bool = False
    night: bool = False
    out_of_supply: bool = False
    kitchen: bool = False


class RaidFacts(NamedTuple):
    first: bool = False
    pajari: bool = False
    bonfire: bool = False
    short: bool = False
    open_ground: bool = False


def fire_factors(firer: FirerFacts, target: TargetFacts, light: Light) -> tuple[Factor, ...]:
    """The RAS and all that is added to it (10.4)."""
    factors = [_factor("ranged strength", firer.ras, "10.0", "ras")]
    if companies := target.companies:
        label = "1 company" if companies == 1 else f"{companies} companies"
        factors.append(_fire(label, "company", times=companies))
    if target.dug_in:
        key = "dug_in_indirect" if firer.counter.is_indirect else "dug_in_direct"
        factors.append(_fire("Dug-In", key, "14.3"))
    if target.feast:
        factors.append(_fire("captured kitchen", "kitchen", "20.8"))
    return (*factors, *_field_factors(firer, target, light))


def friction_factors(firer: FirerFacts, target: TargetFacts, light: Light, gait: Gait) -> tuple[Factor, ...]:
    """The same for Friction Fire (20.1)."""
    if firer.counter.is_indirect:
        factors = [Factor("half its ranged strength", -(-firer.ras // 2), "20.1", "half_ras")]
    else:
        factors = [_factor("ranged strength", firer.ras, "10.0", "ras")]
    if gait != "move":
        factors.append(_fire(f"at a{'n' * (gait == 'advance')} {gait}", f"friction_{gait}", "20.1"))
    return (*factors, *_field_factors(firer, target, light))


def _field_factors(firer: FirerFacts, target: TargetFacts, light: Light) -> list[Factor]:
    """For ground, spotter, light and range."""
    counter, factors = firer.counter, []
    if target.lake:
        factors.append(_fire("on the ice", "soviets_on_lake" if target.side == "soviet" else "finns_on_lake"))
    if firer.spotter == "distant":
        factors.append(_fire("distant spotter", "distant_spotter", "10.5"))
    elif firer.spotter == "itself" and CHARTS.fire.modifiers[key := f"{counter.kind}_spots"]:
        factors.append(_fire("spots for itself", key, "10.5"))
    if light != "day":
        factors.append(_fire(light, "night" if light == "night" else "poor_light"))
    if firer.distance >= _LONG_RANGE and (counter.kind == "mg" or counter.is_armor):
        factors.append(_fire("long range", "armor_long_range" if counter.is_armor else "mg_long_range"))
    return factors


def _fire(label: str, key: str, rule: str = "10.4", times: int = 1) -> Factor:
    return _factor(label, times * CHARTS.fire.modifiers[key], rule, key)


def anti_tank_factors(gun: Counter, armor: Counter, assaulting: bool, adjacent: bool) -> tuple[Factor, ...]:
    lines = (
        ("assaulting the gun", "assaulting", assaulting),
        ("adjacent", "adjacent", adjacent and not assaulting),
        *((c.id, c.id, c.id in CHARTS.anti_tank.modifiers) for c in (armor, gun)),
    )
    return table_factors(CHARTS.anti_tank, "11.1", lines)


@cache
def recovery_factors(facts: RecoveryFacts) -> tuple[Factor, ...]:
    lines = (
        ("morale", "morale", facts.morale),
        ("far from the enemy", "far", facts.far),
        ("Pajari", "pajari", facts.pajari),
        ("night", "night", facts.night),
        ("out of supply", "out_of_supply", facts.out_of_supply),
        ("weariness", "weary", facts.side == "soviet" and facts.day >= _FIRST_WEARY_DAY),
        ("field kitchen", "kitchen", facts.kitchen),
    )
    return table_factors(CHARTS.recovery, "13.3", lines)


def raid_factors(facts: RaidFacts) -> tuple[Factor, ...]:
    lines = (
        ("first raid", "first", facts.first),
        ("Pajari", "pajari", facts.pajari),
        ("Bonfire", "bonfire", facts.bonfire),
        ("short route", "short", facts.short),
        ("road, lake or village", "open_ground", facts.open_ground),
    )
    return table_factors(CHARTS.raid, "16.4", lines)


@cache
def cold_factors(side: Side, lake: bool) -> tuple[Factor, ...]:
    lines = (("on the ice", "lake", lake), ("Finnish", "finnish", side == "finnish"))
    return table_factors(CHARTS.sub_zero, "16.3", lines)


def table_factors(table: DieTable, rule: str, lines: Iterable[tuple[str, str, int]]) -> tuple[Factor, ...]:
    """Each line is a label, a key of the table, and how many times it applies."""
    return tuple(
        _factor(label, times * table.modifiers[key], rule, key) for label, key, times in lines if times
    )
