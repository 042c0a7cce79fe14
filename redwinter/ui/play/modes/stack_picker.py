"""The Action phase's selection: which units are picked, and where they can go."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from redwinter.engine import (
    Assault,
    Move,
)
from redwinter.engine.queries.actions import has_action_left
from redwinter.engine.queries.board import NEIGHBOURS, NOWHERE, Hex, hex_name
from redwinter.engine.queries.combat import Outlook
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.marches import MarchLeg, MarchRoutes
from redwinter.engine.queries.movement import (
    Mover,
    Path,
    Route,
    may_move_together,
)
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import Unit
from redwinter.ui.play.modes import orders
from redwinter.ui.play.modes.reach import Approaches, Reach, reach_of


class Joiner(NamedTuple):
    """The selection that was put down for a stack within its reach, and its way there."""

    hex: Hex
    pool: list[Unit]
    picked: list[str]
    via: Path
    path: Path


class StackPicker(orders.StackMode):
    via: Path
    """The way to the last waypoint."""

    @cached_property
    def _reaches(self) -> dict[tuple[Unit, ...], Reach]:
        return {}

    def is_ready(self, unit: Unit) -> bool:
        return has_action_left(self.view, unit)

    def select(self, hex_: Hex, wish: Sequence[str] = ()) -> None:
        self.hex, self.pool = hex_, self.view.units_at(hex_)
        momentum = self.view.momentum
        ready = [u.id for u in self.pool if self.is_ready(u)]
        if momentum and set(momentum.units) <= set(ready):
            ready = list(momentum.units)
        self.pick([id_ for id_ in wish if id_ in ready] or ready)

    def select_arrivals(self, group: Sequence[Unit]) -> None:
        self.hex = group[0].arrival.hex if group[0].arrival else NOWHERE
        self.pool = [u for u in self.due if u.arrival and u.arrival.hex == self.hex]
        self.pick(u.id for u in group)
        self.screen.board.camera.reveal((self.hex,))

    def pick(self, ids: Iterable[str]) -> None:
        self.via = ()
        super().pick(ids)

    def refresh(self) -> None:
        view = self.view
        self.units = [u for u in self.pool if u.id in self.picked]
        self.refusal = may_move_together(view, self.units) if self.units else None
        self.mover = None
        self.reach: dict[Hex, Route] = {}
        self.approaches: Approaches = {}
        self.cut_off: list[Hex] = []
        self.exits: dict[Hex, Path] = {}
        if self.units and not self.refusal:
            found = self._reach_of(self.units, self.via)
            self.mover, self.reach, self.approaches, self.cut_off, self.exits = found
        self.assault: tuple[Hex, int] | None = None
        self.march: tuple[Hex, MarchLeg] | None = None
        """A far hex that was clicked, and how far toward it the units would get now."""
        self.joiner: Joiner | None = None
        self._far = MarchRoutes(view, self.units) if self.mover else None
        self._outlooks: dict[Assault, Outlook] = {}
        self.orders = orders.for_the_stack(self)

    def expect(self, hex_: Hex) -> None:
        ready = [u for u in self.view.units_at(hex_) if u.side == self.side and self.is_ready(u)]
        units = ready or self._arriving_at(hex_)
        if units and not may_move_together(self.view, units):
            self._reach_of(units, ())

    def _reach_of(self, units: list[Unit], via: Path) -> Reach:
        if via:
            return reach_of(self.view, units, via)
        if (key := tuple(units)) not in self._reaches:
            self._reaches[key] = reach_of(self.view, units, via)
        return self._reaches[key]

    def cancel(self) -> bool:
        if self.assault or self.march:
            self.assault = self.march = None
        elif self.via:
            self.pick(self.picked)
        elif self.pool:
            self.hex, self.pool = NOWHERE, []
            self.pick(())
        else:
            return False
        return True

    def _take_up(self, hex_: Hex) -> bool:
        here = [u for u in self.view.units_at(hex_) if u.side == self.side]
        arriving = self._arriving_at(hex_)
        if arriving and not any(map(self.is_ready, here)):
            self.select_arrivals(arriving)
        elif here:
            self.select(hex_)
        return bool(arriving or here)

    def _arriving_at(self, hex_: Hex) -> list[Unit]:
        """The first group of reinforcements that waits to enter there."""
        groups = orders.arrival_groups(self.view, self.due)
        return next((list(g) for g in groups if g[0].arrival and g[0].arrival.hex == hex_), [])

    def _next_in_stack(self) -> None:
        """Clicking the stack again goes through its units one by one, and back to all."""
        ready = [u.id for u in self.pool if self.is_ready(u)]
        if len(self.picked) == 1 and self.picked[0] in ready[:-1]:
            self.pick([ready[ready.index(self.picked[0]) + 1]])
        else:
            self.pick(ready[:1] if len(self.picked) > 1 else ready)

    def _add_waypoint(self, mover: Mover, hex_: Hex) -> None:
        route = mover.routes(self.via).get(hex_)
        if route is None:
            self.refuse(self._why_not_there(mover, hex_))
        else:
            self.via = route.path
            self.refresh()

    def _why_not_there(self, mover: Mover, hex_: Hex) -> str:
        """The engine's reason against the nearest thing to what the click asked for."""
        routes, ids = mover.routes(self.via), tuple(self.picked)
        near = sorted(
            (routes[h] for h in NEIGHBOURS[hex_] if h in routes), key=lambda route: (route.stops, route.cost)
        )
        why = None
        if hex_ in routes:
            why = self.why_not(Move(ids, routes[hex_].path))
        elif near and hex_ in self.view.stacks[ENEMY[self.side]]:
            why = self.why_not(Assault(ids, near[0].path, hex_))
        elif near:
            why = self.why_not(Move(ids, (*near[0].path, hex_)))
        return why or f"{hex_name(hex_)} is out of reach for {name_units(ids)} this turn (4.1)"
