"""16.4 Night Raids."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import combinations
from typing import Final, NamedTuple

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NEIGHBOURS, Hex, disc, distance, distances_to
from redwinter.engine.board.terrain import HOTEL, ROAD_LINKS, TERRAIN
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.modifiers import RaidFacts, raid_factors
from redwinter.engine.rules.movement import Path, may_act
from redwinter.engine.rules.odds import attack_factors, defence_factors, is_hampered, odds_from
from redwinter.engine.rules.terrain_costs import cost_table, open_hexes
from redwinter.engine.rules.zones import in_enemy_zone
from redwinter.engine.state import Factor, Odds, State, Unit

_LONGEST: Final = 18 * 2
_SHORT: Final = 7 * 2
_NO_SHIFT: Final = 4
_MOST_SHIFTS: Final = 5
_OPEN_GROUND: Final = frozenset(h for h in TERRAIN if ROAD_LINKS[h] or TERRAIN[h] in ("lake", "village"))
_CLAIMS: Final = ((True, True), (True, False), (False, True), (False, False))
"""Whether the routes are short, and whether on open ground: the best first."""


class RaidPlan(NamedTuple):
    """A route for each raider, and what those routes earn and cost."""

    short: bool
    open_ground: bool
    halved: tuple[str, ...]
    routes: tuple[Path, ...]


def is_raid_night(state: State, side: Side) -> bool:
    return state.is_night and side == "finnish" and state.config.rules.night_raids


def may_raid_tonight(state: State, side: Side) -> Refusal | None:
    if not is_raid_night(state, side):
        return Refusal("16.4", "no_raids")
    if state.raid_turn == state.turn:
        return Refusal("16.4", "already_raided")
    return None


def may_raid_with(state: State, units: Sequence[Unit]) -> Refusal | None:
    if refusal := may_raid_tonight(state, units[0].side):
        return refusal
    for unit in units:
        if unit.counter.kind != "leader" and (unit.reduced or not unit.counter.is_company):
            return Refusal("16.4", "cannot_raid")
        if refusal := may_act(unit):
            return refusal
        if in_enemy_zone(state, unit):
            return Refusal("16.4", "in_enemy_zone", unit=unit.id)
    if not 1 <= sum(u.counter.is_company for u in units) <= 3:
        return Refusal("16.4", "raid_size")
    if any(distance(a.hex, b.hex) > 1 for a, b in combinations(units, 2)):
        return Refusal("16.4", "raiders_apart")
    return None


def may_raid_hex(state: State, target: Hex) -> Refusal | None:
    if target not in state.stacks["soviet"]:
        return Refusal("16.4", "nobody_to_raid", hex=target)
    if target == HOTEL:
        return Refusal("16.4", "raid_on_hotel")
    if not disc(target, 3).isdisjoint(state.start_hexes):
        return Refusal("16.4", "raid_too_near")
    return None


def raid_plan(
    state: State, units: Sequence[Unit], target: Hex, short: bool, open_ground: bool
) -> RaidPlan | None:
    """Of the routes that meet the claims, those that halve the fewest; None if a raider has none."""
    by_hex = {}
    for unit in units:
        if unit.hex not in by_hex:
            by_hex[unit.hex] = _route(state, unit, target, _SHORT if short else _LONGEST, open_ground)
    routes = tuple(by_hex[unit.hex] for unit in units)
    if not all(routes):
        return None
    ends = zip(units, routes, strict=True)
    halved = tuple(u.id for u, route in ends if u.counter.is_company and is_hampered(route[-1], target))
    return RaidPlan(short, open_ground, halved, routes)


def raid_plans(state: State, units: Sequence[Unit], target: Hex) -> list[RaidPlan]:
    """The plans worth choosing between: none is as good as another in every way."""
    plans: list[RaidPlan] = []
    for short, open_ground in _CLAIMS:
        plan = raid_plan(state, units, target, short, open_ground)
        if plan and not any(_is_as_good(better, plan) for better in plans):
            plans.append(plan)
    return plans


def best_plan(
    state: State, units: Sequence[Unit], target: Hex, short: bool, open_ground: bool
) -> RaidPlan | None:
    """The plan claimed, with any further bonus that halves no more raiders."""
    if not (claimed := raid_plan(state, units, target, short, open_ground)):
        return None
    for more in _CLAIMS[: _CLAIMS.index((short, open_ground))]:
        if (plan := raid_plan(state, units, target, *more)) and _is_as_good(plan, claimed):
            return plan
    return claimed


def _is_as_good(plan: RaidPlan, other: RaidPlan) -> bool:
    return (
        plan.short >= other.short
        and plan.open_ground >= other.open_ground
        and set(plan.halved) <= set(other.halved)
    )


def raid_modifiers(state: State, units: Sequence[Unit], target: Hex, plan: RaidPlan) -> tuple[Factor, ...]:
    first = state.config.rules.first_raid_bonus and "raided" not in state.facts
    pajari = any(u.counter.kind == "leader" for u in units)
    return raid_factors(RaidFacts(first, pajari, target in state.bonfires, plan.short, plan.open_ground))


def raid_odds(
    state: State, units: Sequence[Unit], target: Hex, halved: Sequence[str], total: int
) -> Odds | None:
    return raid_odds_of(units, state.combat_units_at(target), halved, total)


def raid_shift(total: int) -> int | None:
    """The raid table: columns toward the raiders, or None if they are lost."""
    return min(total - _NO_SHIFT, _MOST_SHIFTS) if CHARTS.raid.is_passed_by(total) else None


def raid_odds_of(
    raiders: Sequence[Unit], defenders: Sequence[Unit], halved: Sequence[str], total: int
) -> Odds | None:
    """The column after this total on the raid table; None if the raiders are lost."""
    if (shift := raid_shift(total)) is None:
        return None
    attack = attack_factors([u for u in raiders if u.counter.is_combat_unit], halved, night=True)
    shifts = [Factor("Raid table", shift, "16.4", "raid_table")] if shift else []
    return odds_from(attack, defence_factors(defenders, night=True), shifts)


def _route(state: State, unit: Unit, target: Hex, limit: int, open_ground: bool) -> Path:
    """The cheapest route to a hex next to the target, one that does not halve if there is any."""
    ways, allowed = cost_table(state, (unit,)), open_hexes(state, (unit,))
    enemies, zone, beside = state.stacks["soviet"], state.zones["soviet"], NEIGHBOURS[target]
    if open_ground:
        allowed &= _OPEN_GROUND
    ends = [h for h in beside if h in allowed and h not in enemies and zone[h] <= 1]
    all_halve = all(is_hampered(h, target) for h in ends)
    queue: list[tuple[int, int, Hex, Path]] = [(0, 0, unit.hex, ())] if ends else []
    best, away = {unit.hex: 0}, distances_to(target)
    fallback: Path = ()
    while queue:
        _, cost, here, path = heappop(queue)
        if here in beside:
            if all_halve or not is_hampered(here, target):
                return path
            fallback = fallback or path
        for there, costs in ways[here].items() if cost == best[here] else ():
            near = there in beside
            total = cost + (costs.into_zone if near else costs.clear)
            if there in enemies or zone[there] > near or there not in allowed:
                continue
            # No hex costs less than a half MP, so the distance left guides and bounds the search.
            if total < best.get(there, limit + 1) and total + away[there] - 1 <= limit:
                best[there] = total
                heappush(queue, (total + away[there], total, there, (*path, there)))
    return fallback
