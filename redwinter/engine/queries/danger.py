"""The best attacks that the enemy could make on a hex in his next turn, worked out from one side's view.

    threats = Threats(view, side, movers=("1/1/609",))
    for threat in threats.at(hex_): ...             # were that unit to stand there

Each threat is a list of commands that the engine would accept. Its odds are those before any supporting or
AT fire. Left out are Night Raids, an attack that another must first clear the way for, and whatever the
enemy adds in his Reset or buys.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations, islice
from typing import Final, Literal, NamedTuple

from redwinter.engine.board.counters import ENEMY, Side
from redwinter.engine.board.hexes import NEIGHBOURS, NOWHERE, Hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.commands import Assault, Attack, Move
from redwinter.engine.queries.chances import assault_odds
from redwinter.engine.queries.enemy_turn import (
    COMPANY,
    after_enemy_reset,
    begin_action,
    by_mobility,
    forces_by_start,
    has_hidden,
    mobility,
)
from redwinter.engine.queries.position import imagine
from redwinter.engine.rules.combat import may_attack
from redwinter.engine.rules.combat import odds as odds_of
from redwinter.engine.rules.losses import Bill, defender_bill, payments
from redwinter.engine.rules.movement import Mover, Path, Route, may_assault_with, may_move_together
from redwinter.engine.rules.odds import COMBAT_COLUMNS, is_concentric, is_hampered
from redwinter.engine.rules.retreat import RetreatPaths, retreating_units
from redwinter.engine.rules.stacking import has_room, is_within_limit, load_of
from redwinter.engine.rules.zones import heeded_zone
from redwinter.engine.state import Odds, State, Unit, ids_of

WayOut = Literal["open", "zone", "none"]
"""A defender's retreat: free, only into an eZOC at the cost of a step (8.5.2.2), or impossible."""

_TRIAL_COMPANY: Final = "a company"


@dataclass(frozen=True, slots=True)
class PossibleAttack:
    moves: tuple[Move, ...]
    """What the enemy does first, in this order."""
    attack: Assault | Attack
    odds: Odds
    attackers: tuple[Unit, ...]
    """As they stand when they fight."""
    start: State
    """The position as his Action phase begins."""

    @property
    def kind(self) -> Literal["assault", "combat"]:
        return "assault" if isinstance(self.attack, Assault) else "combat"

    @property
    def is_estimate(self) -> bool:
        """Fog of War hides some of the attackers."""
        return has_hidden(self.attackers)

    def position(self) -> State:
        """With the attackers in place."""
        return imagine(self.start, {unit.id: unit.hex for unit in self.attackers})

    def bill(self, owed: int) -> Bill:
        """The defenders', for a result of so many losses."""
        defenders, foes = self.start.units_at(self.attack.target), sorted({u.hex for u in self.attackers})
        return defender_bill(self.kind, defenders[0].side, ids_of(defenders), owed, tuple(foes))

    def way_out(self) -> WayOut:
        state, bill = self.position(), self.bill(1)
        if not any(payments(state, bill, 1)):
            return "none"
        units = state.named(bill.units)
        paths, zone = RetreatPaths(state, bill.units), heeded_zone(state, units)
        runners = retreating_units(units, 1)
        return "zone" if any(zone[h] for h in paths.choices(runners, runners[0], bill.foes)) else "open"


def severity(odds: Odds) -> tuple[int, int]:
    """Greater is worse for the defender."""
    return COMBAT_COLUMNS.index(odds.column), odds.strengths[0]


class _Party(NamedTuple):
    """Enemy units that can go the same ways, and those ways while the movers are off the map."""

    ids: tuple[str, ...]
    routes: dict[Hex, Route]


class Threats:
    """What `side` has to fear in each hex, with `movers` joining whatever of its own stands there.

    Without movers, an empty hex is judged for one full company.
    """

    def __init__(self, view: State, side: Side, movers: Sequence[str] = ()) -> None:
        self._view, self._side, self._movers = view, side, tuple(movers)
        self._reset: State | None = None
        self._singles: list[_Party] = []
        self._stacks: list[_Party] = []
        self._near: set[Hex] = set()
        self._searches = self._search()

    def prepare_some(self) -> bool:
        """Find one more stack's routes, for callers who spread the work. False once all are known."""
        return next(self._searches, False)

    def hexes(self) -> frozenset[Hex]:
        """Outside these, `at` finds nothing."""
        while self.prepare_some():
            pass
        open_hexes = self._view.config.sides[self._side].open_hexes
        return open_hexes.intersection(self._near).difference(self._view.stacks[ENEMY[self._side]])

    def at(self, hex_: Hex) -> list[PossibleAttack]:
        """The best Assault and the best Combat found, if any; the worse for the defender first."""
        while self.prepare_some():
            pass
        if not self._reset or hex_ not in self._near or not (state := self._defended(self._reset, hex_)):
            return []
        approaches = _Approaches(state, hex_)
        found = _best_assault(approaches, self._stacks), _best_combat(approaches, self._singles)
        return sorted(filter(None, found), key=lambda threat: severity(threat.odds)[0], reverse=True)

    def _search(self) -> Iterator[bool]:
        lifted = imagine(self._view, dict.fromkeys(self._movers, NOWHERE))
        self._reset = after_enemy_reset(lifted, self._side)
        if not self._reset:
            return
        state, known = begin_action(self._reset), dict[object, dict[Hex, Route]]()

        def party(units: Sequence[Unit], mover: Mover) -> _Party:
            if (key := mobility(mover)) not in known:
                known[key] = {h: route for h, route in mover.routes().items() if not route.extended}
                self._near.update(*[NEIGHBOURS[h] for h in known[key]])
            return _Party(ids_of(units), known[key])

        for force in forces_by_start(state):
            self._near.update(NEIGHBOURS[force[0].hex])
            groups = by_mobility(state, force)
            for group in groups:
                yield True
                self._singles.append(party(group, Mover(state, group[:1])))
            for stack in _assault_stacks(state, groups):
                yield True
                self._stacks.append(party(stack, Mover(state, stack)))

    def _defended(self, reset: State, hex_: Hex) -> State | None:
        if any(u.side != self._side for u in reset.units_at(hex_)):
            return None
        state, movers = reset.copy(), reset.named(self._movers)
        if not movers and hex_ not in state.stacks[self._side]:
            movers = [Unit(_TRIAL_COMPANY, self._side, COMPANY[self._side])]
        for unit in movers if movers and has_room(state, movers, hex_) else ():
            state.put(unit._replace(status="map", hex=hex_))
        return begin_action(state) if hex_ in state.stacks[self._side] else None


def _assault_stacks(state: State, groups: Sequence[Sequence[Unit]]) -> Iterator[list[Unit]]:
    """The strongest stack of each mix of these groups, since the slowest holds back the rest."""
    for count in range(1, len(groups) + 1):
        for mix in combinations(groups, count):
            stack: list[Unit] = []
            for unit in sorted((u for group in mix for u in group), key=lambda u: -u.cs):
                if not (may_assault_with(state, [*stack, unit]) or may_move_together(state, [*stack, unit])):
                    stack.append(unit)
            if all(any(unit in stack for unit in group) for group in mix):
                yield stack


class _Approaches:
    """The enemy's ways to the hexes round one target."""

    def __init__(self, state: State, target: Hex) -> None:
        self.state, self.target = state, target
        self._ring = frozenset((target, *NEIGHBOURS[target]))
        self._known: dict[int, dict[Hex, Path]] = {}

    def of(self, party: _Party) -> dict[Hex, Path]:
        """The cheapest path to each hex next to the target, full or not."""
        routes = party.routes
        if id(routes) not in self._known:
            ways = self._known[id(routes)] = {}
            if ends := [h for h in NEIGHBOURS[self.target] if h in routes]:
                mover = Mover(self.state, self.state.named(party.ids))
                ways.update((h, path) for h in ends if (path := self._path(mover, routes, h)) is not None)
        return self._known[id(routes)]

    def _path(self, mover: Mover, routes: dict[Hex, Route], end: Hex) -> Path | None:
        """Searches back from the end, until it meets a known route that the defenders do not disturb.

        A search from the start for every target would be too slow for a whole map.
        """
        origin, ring = mover.origin, self._ring
        if end == origin:
            return ()
        queue: list[tuple[int, int, Hex, Path]] = [(0, 0, end, ())]
        seen = set()
        while queue:
            _, cost, here, rest = heappop(queue)
            if here == origin:
                return rest
            if here in seen:
                continue
            if origin not in ring and ring.isdisjoint(routes[here].path):
                return routes[here].path + rest
            seen.add(here)
            for before in (*NEIGHBOURS[here], NOWHERE) if here in mover.entries else NEIGHBOURS[here]:
                if before == origin:
                    least = 0
                elif before in routes and before not in seen and before != self.target:
                    least = routes[before].cost
                    if least + cost >= mover.allowance or mover.is_stopped((before,)):
                        continue
                else:
                    continue
                step = mover.step_cost(before, here)
                if isinstance(step, int) and least + cost + step <= mover.allowance:
                    heappush(queue, (least + cost + step, cost + step, before, (here, *rest)))
        is_next = end in NEIGHBOURS[origin] or end in mover.entries  # then the cost may not matter (4.1.1)
        return (end,) if is_next and not mover.may_move((end,)) else None


def _best_assault(approaches: _Approaches, stacks: Sequence[_Party]) -> PossibleAttack | None:
    state, target = approaches.state, approaches.target
    found: list[tuple[Odds, Assault, Hex]] = []
    for party in stacks:
        if not (ways := approaches.of(party)):
            continue
        units = state.named(party.ids)
        mover, tried = Mover(state, units), set()
        for end, path in ways.items():
            # Of the hex that it starts from, an Assault's odds ask only whether it is ice or a bridge.
            ground = end in LAKE, is_hampered(end, target)
            if ground not in tried and not mover.may_assault(path, target):
                tried.add(ground)
                if odds := assault_odds(state, units, path, target):
                    found.append((odds, Assault(party.ids, path, target), end))
    if not found:
        return None
    odds, assault, end = max(found, key=lambda each: severity(each[0]))
    return PossibleAttack(
        (), assault, odds, tuple(u._replace(hex=end) for u in state.named(assault.units)), state
    )


def _best_combat(approaches: _Approaches, parties: Sequence[_Party]) -> PossibleAttack | None:
    """All who can get there join, the strongest first; one may go round to make it concentric."""
    state, target = approaches.state, approaches.target
    ways = {id_: ways for party in parties if (ways := approaches.of(party)) for id_ in party.ids}
    for unit in (u for h in NEIGHBOURS[target] for u in state.units_at(h) if u.side == state.phasing):
        ways.setdefault(unit.id, {unit.hex: ()})
    for unit in state.named(list(ways)):
        if "garrison" in unit.marks:  # it could move, but then not attack
            ways[unit.id] = {h: path for h, path in ways[unit.id].items() if not path}
    able = [
        unit
        for unit in state.named(list(ways))
        if ways[unit.id]
        and not (
            unit.counter.is_combat_unit and may_attack(state, unit._replace(hex=min(ways[unit.id])), target)
        )
    ]
    able.sort(key=lambda u: (not u.counter.is_armor, -u.cs, len(ways[u.id])))
    best = _combat_by(state, target, able, ways)
    if best and any(shift.code == "mixed_regiments" for shift in best.odds.shifts):
        for regiment in dict.fromkeys(u.counter.regiment for u in able):
            alone = _combat_by(state, target, [u for u in able if u.counter.regiment in (regiment, "")], ways)
            best = alone if alone and severity(alone.odds) > severity(best.odds) else best
    return best


def _combat_by(
    state: State, target: Hex, units: Sequence[Unit], ways: dict[str, dict[Hex, Path]]
) -> PossibleAttack | None:
    ends = _gather(state, target, units, ways)
    plans = [ends]
    if not is_concentric(set(ends.values()), target):
        plans += _go_round(state, target, ends, ways)
    found = []
    for plan in plans:
        placed = [state.units[id_]._replace(hex=h) for id_, h in plan.items()]
        for leader in (u for u in units if not u.counter.is_combat_unit):
            placed += [leader._replace(hex=h) for h in ways[leader.id] if h in plan.values()][:1]
        if odds := odds_of(state, "combat", placed, target):
            found.append((odds, placed))
    if not found:
        return None
    odds, placed = max(found, key=lambda each: severity(each[0]))
    moves = tuple(Move((u.id,), path) for u in placed if (path := ways[u.id][u.hex]))
    return PossibleAttack(moves, Attack(ids_of(placed), target), odds, tuple(placed), state)


def _gather(
    state: State, target: Hex, units: Sequence[Unit], ways: dict[str, dict[Hex, Path]]
) -> dict[str, Hex]:
    """A hex for each unit that finds room when they move in this order."""
    stacks = {h: set(state.stacks[state.phasing].get(h, ())) for h in NEIGHBOURS[target]}
    wanted = {h: sum(h in ways[unit.id] for unit in units) for h in stacks}
    order = sorted(stacks, key=lambda h: (is_hampered(h, target), wanted[h]))
    ends = {}
    for unit in (u for u in units if u.counter.is_combat_unit):
        stays = unit.hex in stacks and not is_hampered(unit.hex, target)
        for hex_ in (unit.hex,) if stays else order:
            if hex_ in ways[unit.id] and is_within_limit(load_of(stacks[hex_] | {unit.id})):
                stacks.get(unit.hex, set()).discard(unit.id)
                stacks[hex_].add(unit.id)
                ends[unit.id] = hex_
                break
    return ends


def _go_round(
    state: State, target: Hex, ends: dict[str, Hex], ways: dict[str, dict[Hex, Path]]
) -> Iterator[dict[str, Hex]]:
    """For each empty hex, the plan that sends there the weakest unit that makes it concentric."""
    for hex_ in NEIGHBOURS[target]:
        if hex_ not in ends.values() and hex_ not in state.stacks[state.phasing]:
            plans = (ends | {id_: hex_} for id_ in reversed(ends) if hex_ in ways[id_])
            yield from islice((plan for plan in plans if is_concentric(set(plan.values()), target)), 1)
