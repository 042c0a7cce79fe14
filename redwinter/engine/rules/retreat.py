"""8.5.2 Retreats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redwinter.engine.board.counters import ENEMY
from redwinter.engine.board.hexes import NOWHERE, Hex, distances_to
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.stacking import Load, is_within_limit, load_of
from redwinter.engine.rules.terrain_costs import CostTable, cost_table, open_hexes
from redwinter.engine.rules.zones import heeded_zone
from redwinter.engine.state import State, Unit

_Places = list[tuple[list[Hex], str]]
_Crowding = tuple[int, frozenset[tuple[Hex, Load]]]
_PRIORITIES = (
    Refusal("8.5.2", "retreat_off_map"),
    Refusal("8.5.2", "retreat_into_zone"),
    Refusal("8.5.2", "retreat_toward_enemy"),
)


def retreat_limit(unit: Unit) -> int:
    """A unit retreats or advances at most its printed MA minus 2 hexes (8.5.2.1)."""
    return max(0, unit.counter.ma - 2)


def retreat_toll(hexes_in_zone: int) -> int:
    """The steps that units retreating together lose for the eZOC hexes that they enter (8.5.2.2)."""
    return hexes_in_zone


class RetreatingUnit(NamedTuple):
    """A retreating unit: the hexes that it has been in, its own last, and how many it has to go."""

    id: str
    trail: tuple[Hex, ...]
    left: int

    def step(self, hex_: Hex) -> "RetreatingUnit":
        return RetreatingUnit(self.id, (*self.trail, hex_), self.left - 1 if hex_ else 0)


class RetreatPaths:
    """The ways open to units that retreat together. `gone` are fellows about to be eliminated."""

    def __init__(self, state: State, ids: Sequence[str], gone: Sequence[str] = ()) -> None:
        units = [state.units[id_] for id_ in ids]
        self._state, self._count, self._away = state, len(ids), {*ids, *gone}
        self._friends, self._enemies = state.stacks[units[0].side], state.stacks[ENEMY[units[0].side]]
        self._zone = heeded_zone(state, units)
        self._ground = {unit.id: _ground_for(state, unit) for unit in units}
        self._ends: dict[RetreatingUnit, list[Hex]] = {}

    def can_finish(self, runners: Sequence[RetreatingUnit]) -> bool:
        """Whether every unit has a whole path, its fellows counted for stacking."""
        tight = []
        for runner in runners:
            # A unit with as many places to go as there are runners cannot be crowded out.
            if len(ends := self._places(runner)) < self._count and NOWHERE not in ends:
                tight.append((ends, runner.id))
        return not tight or self._all_fit(sorted(tight, key=lambda each: len(each[0])), {}, set())

    def choices(
        self, runners: Sequence[RetreatingUnit], runner: RetreatingUnit, foes: Sequence[Hex]
    ) -> list[Hex]:
        """The best next hexes by the priorities, among those that let everyone finish."""
        return list(self.best_hexes(runners, runner, foes))

    def best_hexes(
        self, runners: Sequence[RetreatingUnit], runner: RetreatingUnit, foes: Sequence[Hex]
    ) -> Iterator[Hex]:
        """The same, found one at a time."""
        best = None
        for rank, hex_ in self._ranked(runner, foes):
            if best is not None and rank > best:
                return
            if self._leads_on(runners, runner, hex_):
                best = rank
                yield hex_

    def may_enter(
        self, runners: Sequence[RetreatingUnit], runner: RetreatingUnit, hex_: Hex, foes: Sequence[Hex]
    ) -> Refusal | None:
        ranks = {h: rank for rank, h in self._ranked(runner, foes)}
        if hex_ not in ranks:
            return Refusal("8.5.2", "retreat_closed", unit=runner.id, hex=hex_)
        for other, rank in ranks.items():
            if rank < ranks[hex_] and self._leads_on(runners, runner, other):
                lost = next(n for n in range(len(rank)) if rank[n] != ranks[hex_][n])
                return _PRIORITIES[lost]
        if not self._leads_on(runners, runner, hex_):
            return Refusal("8.5.2", "retreat_blocks_others", unit=runner.id, hex=hex_)
        return None

    def _leads_on(self, runners: Sequence[RetreatingUnit], runner: RetreatingUnit, hex_: Hex) -> bool:
        return self.can_finish([r.step(hex_) if r.id == runner.id else r for r in runners])

    def _ranked(self, runner: RetreatingUnit, foes: Sequence[Hex]) -> list[tuple[tuple[int, int, int], Hex]]:
        """The next hexes, the best first, each with how it fares under the three `_PRIORITIES`."""
        here, ranked = runner.trail[-1], []
        for hex_ in self._next(runner.id, runner.trail):
            gain = 1
            for foe in foes:
                gain = min(gain, distances_to(foe)[hex_] - distances_to(foe)[here])
            ranked.append(((0, self._zone[hex_] > 0, -gain) if hex_ else (1, 0, 0), hex_))
        return sorted(ranked)

    def _next(self, id_: str, trail: tuple[Hex, ...]) -> list[Hex]:
        (ways, allowed, edge), enemies = self._ground[id_], self._enemies
        hexes = [h for h in ways[trail[-1]] if h in allowed and h not in enemies and h not in trail]
        if trail[-1] in edge:
            hexes.append(NOWHERE)
        return hexes

    def _load(self, id_: str, hex_: Hex) -> Load:
        """Of the unit and the friends who will still be standing there."""
        return load_of([id_, *(friend for friend in self._friends.get(hex_, ()) if friend not in self._away)])

    def _places(self, runner: RetreatingUnit) -> list[Hex]:
        """Hexes with room where the unit could end: all of them, or as many as there are runners."""
        if (places := self._ends.get(runner)) is not None:
            return places
        places = self._ends[runner] = []
        id_, length, trails = runner.id, len(runner.trail) + runner.left, [runner.trail]
        while trails and len(places) < self._count:
            trail = trails.pop()
            end = trail[-1]
            if not end:
                places.append(end)
                break
            if len(trail) < length:
                trails += [(*trail, h) for h in self._next(id_, trail)]
            elif end not in places and (end not in self._friends or is_within_limit(self._load(id_, end))):
                places.append(end)
        return places

    def _all_fit(self, tight: _Places, loads: dict[Hex, Load], failed: set[_Crowding]) -> bool:
        """Whether each of these units can have one of its places, beside the `loads` of the others."""
        if not tight:
            return True
        if (key := (len(tight), frozenset(loads.items()))) in failed:
            return False
        ends, id_ = tight[0]
        for end in ends:
            load = load_of((id_,), loads[end]) if end in loads else self._load(id_, end)
            if is_within_limit(load) and self._all_fit(tight[1:], loads | {end: load}, failed):
                return True
        failed.add(key)
        return False


def _ground_for(state: State, unit: Unit) -> tuple[CostTable, frozenset[Hex], frozenset[Hex]]:
    """The hexsides that the unit can cross, the hexes that it may enter, and its ways off the map."""
    tethered = (unit.parent or unit.id) in state.config.tethers or "jammed" in unit.marks
    return (
        cost_table(state, (unit,)),
        open_hexes(state, (unit,)),
        frozenset() if tethered else state.config.edge,
    )


def retreating_units(units: Sequence[Unit], length: int) -> tuple[RetreatingUnit, ...]:
    return tuple(RetreatingUnit(unit.id, (unit.hex,), length) for unit in units)
