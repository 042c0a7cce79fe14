"""4 Movement, with the approach to an Assault (9.1). All costs are in half MP."""

from collections.abc import Iterator, Sequence, Set
from heapq import heappop, heappush
from typing import Final, NamedTuple

from redwinter.engine.board.counters import ENEMY, Counter
from redwinter.engine.board.hexes import NEIGHBOURS, NOWHERE, Hex
from redwinter.engine.board.terrain import ROAD_LINKS
from redwinter.engine.board.track import NIGHTS
from redwinter.engine.board.values import MAX_AMOUNT
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import aerosani
from redwinter.engine.rules.arrivals import entry_costs, is_due
from redwinter.engine.rules.morale import any_demoralized, is_demoralized
from redwinter.engine.rules.stacking import has_room, is_within_limit, load_of, may_stack
from redwinter.engine.rules.terrain_costs import (
    MP,
    Cost,
    cost_table,
    onward_table,
    open_hexes,
    why_house_rules_close,
)
from redwinter.engine.rules.zones import heeded_zone, is_far_from_enemy
from redwinter.engine.state import State, Unit, ids_of

Path = tuple[Hex, ...]
_ON_ROADS: Final = frozenset(h for h, links in enumerate(ROAD_LINKS) if links)
_TOLL: Final = MP["leave_zone"]


class Route(NamedTuple):
    path: Path
    cost: int
    extended: bool = False
    """Only Extended Movement gets this far (4.3)."""
    stops: bool = False
    """It ends in an eZOC (7.1)."""


def may_act(unit: Unit) -> Refusal | None:
    """Each unit on the map takes at most one action (3)."""
    if not unit.hex:
        return Refusal("3", "not_on_map", unit=unit.id)
    if "acted" in unit.marks:
        return Refusal("3", "has_acted", unit=unit.id)
    return None


def has_action_left(state: State, unit: Unit) -> bool:
    """Also of armor that may move on after an Overrun (12.1.2), and of a reinforcement."""
    return "acted" not in unit.marks or bool(state.momentum and unit.id in state.momentum.units)


def may_move_together(state: State, units: Sequence[Unit]) -> Refusal | None:
    first = units[0]
    if state.momentum and first.id in state.momentum.units:
        if {u.id for u in units} == set(state.momentum.units):
            return None
        return Refusal("6.1", "stack_changed")
    if first.hex:
        for unit in units:
            if refusal := may_act(unit):
                return refusal
            if unit.hex != first.hex:
                return Refusal("6.1", "not_one_stack")
        return None
    for unit in units:
        if not (is_due(state, unit) and unit.arrival and first.arrival):
            return Refusal("13.1", "not_due", unit=unit.id)
        if unit.arrival.hex != first.arrival.hex:
            return Refusal("6.1", "different_entries")
    if not is_within_limit(load_of(u.id for u in units)):
        return Refusal("6.1", "entry_overstacked")
    return None


def can_assault(counter: Counter) -> bool:
    return counter.is_infantry or counter.is_armor or counter.kind in ("mg", "leader")


def may_assault_with(state: State, units: Sequence[Unit]) -> Refusal | None:
    for unit in units:
        if not can_assault(unit.counter):
            return Refusal("9.1", "cannot_assault", unit=unit.id)
        if is_demoralized(state, unit):
            return Refusal("17.0.4", "collapsed_no_attack")
    if not any(u.counter.is_combat_unit for u in units):
        return Refusal("9.1", "pajari_assaults_alone")
    return None


class Mover:
    """A unit or stack about to move: where it can go and what that costs. See `may_move_together` first."""

    __slots__ = (
        "_found", "allowance", "costs", "enemies", "entries", "fresh", "open", "origin", "shy", "side",
        "spent", "state", "units", "zone",
    )  # fmt: skip

    def __init__(self, state: State, units: Sequence[Unit]) -> None:
        self.state, self.units = state, units
        self._found: tuple[Path, dict[Hex, Route]] | None = None
        first = units[0]
        self.side, self.origin = first.side, first.hex
        self.enemies = state.stacks[ENEMY[first.side]]
        self.zone = heeded_zone(state, units)
        self.costs = (onward_table if state.config.house_rules else cost_table)(state, units)
        self.open = open_hexes(state, units)
        self.shy = any_demoralized(state, units)
        self.allowance = _allowance(state, units)
        self.fresh, self.spent = True, 0
        if state.momentum and first.id in state.momentum.units:
            self.fresh, self.spent = False, state.momentum.spent
        self.entries: dict[Hex, int] = {}
        if not self.origin:
            self.entries = _entries(state, units, self.zone)

    def steps_from(self, here: Hex, among: Set[Hex] | None = None) -> list[tuple[Hex, int]]:
        """Each hex that may be entered next, with its cost. A search may narrow the `open` hexes."""
        if not here:
            return self._first_steps()
        zone, enemies, shy = self.zone, self.enemies, self.shy
        open_ = self.open if among is None else among
        toll, steps = _TOLL if zone[here] else 0, []
        for h, cost in self.costs[here].items():
            if h not in open_ or h in enemies:
                continue
            if not zone[h]:
                steps.append((h, toll + cost.clear))
            elif not shy:
                steps.append((h, toll + cost.into_zone))
        return steps

    def _first_steps(self) -> list[tuple[Hex, int]]:
        return [(h, cost) for h, cost in self.entries.items() if not (self.shy and self.zone[h])]

    def step_cost(self, here: Hex, there: Hex) -> int | Refusal:
        if there in self.enemies:
            return Refusal("4.1", "enemy_hex", hex=there)
        if self.shy and self.zone[there]:
            return Refusal("17.0.4", "collapsed_no_zone")
        if not here:
            cost = self.entries.get(there)
            return Refusal("13.1", "wrong_entry", hex=there) if cost is None else cost
        costs = self.costs[here].get(there)
        if costs is None or there not in self.open:
            return why_closed(self.state, self.units, here, there)
        return _step_cost(self.zone, here, there, costs)

    def is_stopped(self, path: Path) -> bool:
        """Entering an eZOC ends a move (7.1), also when armor has advanced into it."""
        return self.zone[path[-1]] > 0 if path else not self.fresh and self.zone[self.origin] > 0

    def path_cost(self, path: Path) -> int | Refusal:
        """What will have been spent at the end of the path, whether or not the stack has that much."""
        spent, here, stopped = self.spent, self.origin, self.is_stopped(())
        for there in path:
            if stopped:
                return Refusal("7.1", "move_stopped", hex=here)
            cost = self.step_cost(here, there)
            if not isinstance(cost, int):
                return cost
            spent, here, stopped = spent + cost, there, self.zone[there] > 0
        return spent

    def is_extended(self, path: Path) -> bool:
        """On connected roads throughout, and never within 3 hexes of an enemy (4.3)."""
        hexes = (self.origin, *path) if self.origin else path
        by_road = bool(self.origin) or any(u.arrival and u.arrival.hex == path[0] for u in self.units)
        return (
            self.fresh
            and by_road
            and bool(ROAD_LINKS[hexes[0]])
            and all(hexes[i] in ROAD_LINKS[hexes[i - 1]] for i in range(1, len(hexes)))
            and all(is_far_from_enemy(self.state, self.side, h) for h in hexes)
        )

    def may_move(self, path: Path) -> Refusal | None:
        if not path:
            return Refusal("4.1", "empty_path")
        cost = self.path_cost(path)
        if not isinstance(cost, int):
            return cost
        return self._may_pay(cost, path, len(path)) or may_stack(self.state, self.units, path[-1])

    def may_exit(self, path: Path) -> Refusal | None:
        end = path[-1] if path else self.origin
        if end not in self.state.config.sides[self.side].sources:
            return Refusal("4.2", "exit_not_at_source")
        cost = self.path_cost(path)
        if not isinstance(cost, int):
            return cost
        if self.is_stopped(path):
            return Refusal("7.1", "move_stopped", hex=end)
        if refusal := why_house_rules_close(self.state, self.units, end, end):
            return refusal
        cost += MP["road"] + (_TOLL if self.zone[end] else 0)
        return self._may_pay(cost, path, len(path) + 1)

    def may_assault(self, path: Path, target: Hex) -> Refusal | None:
        if refusal := may_assault_with(self.state, self.units):
            return refusal
        end = path[-1] if path else self.origin
        if target not in self.enemies:
            return Refusal("9.1", "nobody_to_assault", hex=target)
        cost = self.path_cost(path)
        if not isinstance(cost, int):
            return cost
        if target not in self.costs[end] or target not in self.open:
            return why_closed(self.state, self.units, end, target)
        cost += self.costs[end][target].assault
        if not self.can_pay_assault(path, cost):
            return Refusal(
                "9.1", "assault_too_dear", cost=cost, units=ids_of(self.units), allowance=self.allowance
            )
        return may_stack(self.state, self.units, end)

    def can_pay_assault(self, path: Path, cost: int) -> bool:
        """`cost` includes the Assault. One from where the stack stands is always affordable (4.1.1)."""
        return cost <= self.allowance or (self.fresh and not path)

    def routes(self, via: Path = ()) -> dict[Hex, Route]:
        """The cheapest way to each hex that the stack can reach by way of `via`, full hexes included."""
        if self._found is None or self._found[0] != via:
            self._found = via, self._find_routes(via)
        return self._found[1]

    def _find_routes(self, via: Path) -> dict[Hex, Route]:
        spent = self.path_cost(via)
        if not isinstance(spent, int):
            return {}
        found = self._search(via, spent, extended=False)
        for h, route in self._search(via, spent, extended=True).items():
            found.setdefault(h, route)
        if self.fresh and not via:  # 4.1.1
            for h, cost in self.steps_from(self.origin):
                if h not in found or cost < found[h].cost:
                    found[h] = Route((h,), cost, False, bool(self.zone[h]))
        return found

    def reach(self, via: Path = ()) -> dict[Hex, Route]:
        """The hexes where the move may end."""
        friends, routes = self.state.stacks[self.side], self.routes(via).items()
        return {
            h: r for h, r in routes if r.path and (h not in friends or has_room(self.state, self.units, h))
        }

    def assaults(self, via: Path = ()) -> Iterator[tuple[Hex, Route]]:
        """Each target, with the way to each hex that it can be Assaulted from, and the cost in all."""
        if may_assault_with(self.state, self.units):
            return
        near = aerosani.beside(self.state, ENEMY[self.side])
        for h, route in self.routes(via).items():
            for target in NEIGHBOURS[h] if near[h] else ():
                if target in self.enemies and not self.may_assault(route.path, target):
                    yield target, route._replace(cost=route.cost + self.costs[h][target].assault)

    def _may_pay(self, cost: int, path: Path, hexes: int) -> Refusal | None:
        if cost <= self.allowance or (hexes == 1 and self.fresh):  # 4.1.1
            return None
        if cost <= self.allowance + MP["extended_bonus"] and self.is_extended(path):
            return None
        return Refusal("4.1", "move_too_dear", cost=cost, units=ids_of(self.units), allowance=self.allowance)

    def _search(self, via: Path, spent: int, extended: bool) -> dict[Hex, Route]:
        start = via[-1] if via else self.origin
        limit = self.allowance + (MP["extended_bonus"] if extended else 0)
        if spent > limit or (extended and start and not self.is_extended(via)):
            return {}
        found: dict[Hex, Route] = {}
        queue = [(spent, 0, start, via)]
        best, unseen = {start: queue[0]}, set(self.open & _ON_ROADS if extended else self.open)
        while queue:
            cost, length, here, path = heappop(queue)
            if here in found:
                continue
            stops = self.is_stopped(path)
            found[here] = Route(path, cost, extended and cost > self.allowance, stops)
            unseen.discard(here)
            for there, more in () if stops else self.steps_from(here, unseen):
                total = cost + more
                if total > (best[there][0] if there in best else limit):
                    continue
                way = total, length + 1, there, (*path, there)
                if (there not in best or way < best[there]) and (not extended or self._extends(here, there)):
                    best[there] = way
                    heappush(queue, way)
        found.pop(NOWHERE, None)
        return found

    def _extends(self, here: Hex, there: Hex) -> bool:
        if not here:
            return self.is_extended((there,))
        return there in ROAD_LINKS[here] and is_far_from_enemy(self.state, self.side, there)


def step_costs(state: State, units: Sequence[Unit], path: Path) -> tuple[int, ...]:
    """The cost of each hex of a legal path."""
    zone, ways, here, costs = heeded_zone(state, units), cost_table(state, units), units[0].hex, []
    for there in path:
        if here:
            costs.append(_step_cost(zone, here, there, ways[here][there]))
        else:
            costs.append(_entries(state, units, zone)[there])
        here = there
    return tuple(costs)


def _entries(state: State, units: Sequence[Unit], zone: bytearray) -> dict[Hex, int]:
    """Where these reinforcements can all enter, at the dearest one's cost (13.1)."""
    if len(units) == 1:
        return entry_costs(state, units[0], zone)
    each = [entry_costs(state, unit, zone) for unit in units]
    return {h: max(e[h] for e in each) for h in each[0] if all(h in e for e in each)}


def _step_cost(zone: bytearray, here: Hex, there: Hex, cost: Cost) -> int:
    return (_TOLL if zone[here] else 0) + (cost.into_zone if zone[there] else cost.clear)


def why_closed(state: State, units: Sequence[Unit], here: Hex, there: Hex) -> Refusal:
    """Why there is no way from one hex into the other."""
    if there not in NEIGHBOURS[here]:
        return Refusal("4.1", "hex_not_adjacent", hex=there, origin=here)
    if refusal := why_house_rules_close(state, units, here, there):
        return refusal
    if there not in open_hexes(state, units):
        return Refusal("17.0.1", "hex_barred", hex=there)
    return Refusal("12.1.3", "armor_off_road", hex=there, origin=here)


def allowance_of(counter: Counter, night: bool, pinned: bool) -> int:
    """It is doubled at night, unless the unit began in an eZOC (16.1)."""
    return counter.ma * (4 if night and not pinned else 2)


def _allowance(state: State, units: Sequence[Unit]) -> int:
    """The slowest member's (6.1)."""
    night, least = state.turn in NIGHTS, MAX_AMOUNT
    for unit in units:
        allowance = allowance_of(unit.counter, night, "pinned" in unit.marks)
        if unit.arrival:
            allowance -= unit.arrival.penalty
        if allowance < least:
            least = allowance
    return least
