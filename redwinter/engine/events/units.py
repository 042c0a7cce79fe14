"""Events that place, move, mark, flip and remove units."""

from typing import Literal

from redwinter.engine.board.counters import PAJARI, Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.board.values import Amount, MapHex, SomeUnitIds, UnitId
from redwinter.engine.events.base import Event, add_mark
from redwinter.engine.state import Arrival, FogMarkers, Mark, Momentum, PassingStack, State, Status, Unit

Gait = Literal["move", "retreat", "advance"]
LossCause = Literal["result", "retreat", "fire", "anti_tank", "cold", "mine", "hunt"]
Why = Literal[
    "setup", "arrival", "exit", "retreat", "rebuilt", "raised", "committed", "displaced", "captured",
    "park", "fired", "heart", "diverted", "withdrawn", "fell_back", "mine",
]  # fmt: skip


def _lift(state: State, u: Unit, status: Status, arrival: Arrival | None = None) -> None:
    state.put(Unit(u.id, u.side, u.counter, status, NOWHERE, u.reduced, u.marks, arrival, u.parent))


@plain
class Placed(Event):
    """Units were put in a hex without moving there."""

    side: Side
    units: SomeUnitIds
    hex: MapHex
    why: Why

    def apply(self, state: State) -> None:
        for id_ in self.units:
            state.put(state.units[id_]._replace(status="map", hex=self.hex, arrival=None))


@plain
class SetAside(Event):
    """Units went to a place off the map."""

    side: Side
    units: SomeUnitIds
    status: Status
    why: Why
    arrival: Arrival | None = None

    def apply(self, state: State) -> None:
        for id_ in self.units:
            if self.status == "exited":
                state.exits += ((id_, state.units[id_].hex),)
            _lift(state, state.units[id_], self.status, self.arrival)


@plain
class ActionTaken(Event):
    side: Side
    units: SomeUnitIds

    def apply(self, state: State) -> None:
        add_mark(state, self.units, "acted")
        state.has_acted, state.momentum = True, None


@plain
class Moved(Event):
    """One hex of a move, retreat or advance. A reinforcement comes from NOWHERE."""

    side: Side
    units: SomeUnitIds
    origin: Hex
    hex: MapHex
    gait: Gait
    cost: Amount = 0

    def apply(self, state: State) -> None:
        for id_ in self.units:
            u = state.units[id_]
            state.put(Unit(id_, u.side, u.counter, "map", self.hex, u.reduced, u.marks, None, u.parent))
        if state.fog_markers:
            self._carry_fog_markers(state)
        if self.gait == "advance" and (fight := state.fight) and self.hex == fight.target:
            state.fight = fight._replace(advanced=fight.advanced + self.units)

    def _carry_fog_markers(self, state: State) -> None:
        """Fog of War markers go along in the same event, so that no view shows them apart."""
        passing, state.passing, stacks = state.passing, None, state.stacks[self.side]
        mine, stays = state.fog_markers.get(self.origin), None
        if mine and self.origin in stacks:
            goes_on = passing and set(passing.units).issuperset(self.units)
            mine, stays = (passing.brought, passing.found) if passing and goes_on else (None, None)
        if not mine:
            return
        fog_markers = state.fog_markers = {
            h: markers for h, markers in state.fog_markers.items() if h != self.origin
        }
        if stays:
            fog_markers[self.origin] = stays
        if len(stacks.get(self.hex, ())) > len(set(self.units) - {PAJARI}):
            state.passing = PassingStack(self.units, self.hex, mine, fog_markers.get(self.hex))
        there = fog_markers.get(self.hex, FogMarkers(self.side, False, 0))
        fog_markers[self.hex] = FogMarkers(self.side, mine.cover or there.cover, mine.dummies + there.dummies)


@plain
class Halted(Event):
    """A move or advance ended short of its goal."""

    side: Side
    hex: Hex
    rule: str
    reason: str
    code: str = ""
    """Such as "enemy_zone", "lost" or "friction_fire". Empty in events from save format 1."""


@plain
class Overran(Event):
    units: SomeUnitIds
    spent: Amount

    def apply(self, state: State) -> None:
        state.momentum = Momentum(self.units, self.spent)


@plain
class Marked(Event):
    units: SomeUnitIds
    mark: Mark
    on: bool = True

    def apply(self, state: State) -> None:
        if self.on:
            add_mark(state, self.units, self.mark)
        else:
            for id_ in self.units:
                state.put(state.units[id_].with_marks(state.units[id_].marks - {self.mark}))


@plain
class Flipped(Event):
    unit: UnitId
    reduced: bool
    why: Literal[LossCause, "setup", "recovery", "replacement", "rebuilt"]

    def apply(self, state: State) -> None:
        state.put(state.units[self.unit]._replace(reduced=self.reduced))


@plain
class Eliminated(Event):
    unit: UnitId
    hex: MapHex
    why: LossCause
    dead_pool: bool

    def apply(self, state: State) -> None:
        armed = not state.units[self.unit].marks.isdisjoint(("lmg", "had_lmg"))
        unit = state.units[self.unit]._replace(marks=frozenset(("had_lmg",) if armed else ()), reduced=False)
        _lift(state, unit, "dead_pool" if self.dead_pool else "eliminated")
        state.kills += (self.unit,)
        if state.fight and self.why in ("result", "retreat"):
            state.fight = state.fight._replace(slain=(*state.fight.slain, (self.unit, self.dead_pool)))


@plain
class BrokeDown(Event):
    unit: UnitId
    platoons: SomeUnitIds

    def apply(self, state: State) -> None:
        company, last_near = state.units[self.unit], state.last_near.copy()
        for id_ in self.platoons:
            state.put(company._replace(id=id_, counter=state.units[id_].counter, parent=self.unit))
        _lift(state, company, "split")
        state.last_near = last_near  # nobody has come next to any hex (7.3)


@plain
class Regrouped(Event):
    unit: UnitId
    platoons: SomeUnitIds

    def apply(self, state: State) -> None:
        first, last_near = state.units[self.platoons[0]], state.last_near.copy()
        state.put(first._replace(id=self.unit, counter=state.units[self.unit].counter, parent=""))
        for id_ in self.platoons:
            _lift(state, state.units[id_]._replace(parent="", marks=frozenset()), "absent")
        state.last_near = last_near
