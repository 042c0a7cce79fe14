"""Retreats and advances, chosen on the map."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Advance, Pass, Retreat
from redwinter.engine.queries.board import NEIGHBOURS, NOWHERE, Hex, hex_name
from redwinter.engine.queries.combat import RetreatRoute, advance_paths, retreat_routes
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.decisions import (
    AdvanceDetails,
    RetreatDetails,
)
from redwinter.engine.queries.movement import Path
from redwinter.engine.queries.position import Unit
from redwinter.ui import theme
from redwinter.ui.play.modes.base import HOSTILE, Mode, flipped
from redwinter.ui.play.sheets import hint
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Choice, Column


class _Sending(Mode):
    """Some units to tick, and lit hexes to send them to."""

    units: list[Unit]

    def draw_units(self, column: Column) -> None:
        for place, unit in enumerate(self.units):
            self.unit_row(column, place, unit, hex_name(unit.hex))

    def units_in(self, hex_: Hex) -> list[str]:
        return [u.id for u in self.units if u.hex == hex_]

    def grab(self, hex_: Hex) -> bool:
        here = self.units_in(hex_)
        if here and set(here).isdisjoint(self.picked):
            self.pick(here)
        return bool(here)


class _RetreatPlan:
    """Answers the rest of a retreat: by the routes given, and with `by_default` for all other units too."""

    def __init__(self, mode: Mode) -> None:
        self._retreat = self._retreat_in(mode)
        self.routes: dict[tuple[str, ...], dict[int, Hex]] = {}
        """For units that keep together, their next hex by how many are left to go."""
        self.by_default = False

    @staticmethod
    def _retreat_in(mode: Mode) -> tuple[object, Side]:
        view, fight = mode.view, mode.view.fight
        return fight and (view.turn, view.phase, fight.target, fight.attackers, fight.result), mode.side

    def is_for(self, mode: Mode) -> bool:
        """Both sides may retreat from one fight, each with a plan of its own."""
        return self._retreat_in(mode) == self._retreat

    def __call__(self, mode: Mode) -> None:
        if self._retreat_in(mode)[0] != self._retreat[0] or mode.decision.kind == "advance":
            return
        if isinstance(mode, RetreatMode) and self.is_for(mode):
            waiting = [u.id for u in mode.units]
            moves = [
                Retreat(ids, route[mode.left])
                for units, route in self.routes.items()
                if mode.left in route and (ids := tuple(id_ for id_ in units if id_ in waiting))
            ]
            legal = [move for move in moves if not mode.why_not(move)]
            if (legal or self.by_default) and not mode.screen.submit(
                legal[0] if legal else mode.decision.default
            ):
                return
        mode.screen.follow_up = self


class RetreatMode(_Sending):
    def begin(self, previous: Mode | None) -> None:
        details = self.decision.details
        assert isinstance(details, RetreatDetails)
        self.details, self.left = details, details.left
        self.units = self.view.named(details.units)
        default = self.decision.default
        assert isinstance(default, Retreat)
        self.suggested = self.decision.cost(default)
        self.pick(self.units_in(self.units[0].hex))

    def refresh(self) -> None:
        """For each hex, as many of the ticked units as may go there together."""
        self.moves: dict[Hex, Retreat] = {}
        for option in self.decision.options:
            if isinstance(option, Retreat) and option.hex not in self.moves:
                going: tuple[str, ...] = ()
                for id_ in self.picked:
                    going += () if self.why_not(Retreat((*going, id_), option.hex)) else (id_,)
                if going:
                    self.moves[option.hex] = Retreat(going, option.hex)
        self.routes: dict[Hex, RetreatRoute] = {}
        """For each hex where the ticked units can end together, the cheapest way there."""
        if len({u.hex for u in self.view.named(self.picked)}) == 1:
            for route in retreat_routes(self.view, self.details.runners, self.picked, self.details.foes):
                if route.hexes[-1] not in self.routes and not self.why_not(self._first_hex(route)):
                    self.routes[route.hexes[-1]] = route

    def _first_hex(self, route: RetreatRoute) -> Retreat:
        return Retreat(tuple(self.picked), route.hexes[0])

    def _follow(self, route: RetreatRoute | None) -> None:
        """Without a route, everybody goes the suggested way."""
        plan = self.screen.follow_up
        if not (isinstance(plan, _RetreatPlan) and plan.is_for(self)):
            plan = _RetreatPlan(self)
        if route:
            plan.routes[tuple(self.picked)] = {self.left - n: hex_ for n, hex_ in enumerate(route.hexes)}
        plan.by_default = not route
        plan(self)

    @property
    def prompt(self) -> str:
        return f"Retreat {plural(self.left, 'hex')}: click the lit hex where it is to end."

    @property
    def focus(self) -> Sequence[Hex]:
        return [self.units[0].hex, *self.candidates()][:12]

    def candidates(self) -> Sequence[Hex]:
        return [h for h in self.routes or self.moves if h]

    def footer(self) -> Sequence[Choice]:
        ends = {trail[-1] for trail in self.suggested.trails}
        label = "Retreat as shown" if ends else "Retreat off the map"
        if len(ends) == 1 and not self.suggested.off_map:
            label = f"Retreat to {hex_name(ends.pop())}"
        return (Choice(label, partial(self._follow, None), True),)

    def sheet(self, column: Column) -> None:
        column.heading("Retreat", f"{plural(self.left, 'hex')} to go", theme.HEADING)
        hint(
            column,
            "The arrow shows the cheapest way. Or click any lit hex for the ticked units; a hex on the way "
            "takes them only that far. Untick units to send them elsewhere (8.5.2).",
        )
        if self.suggested.toll or any(route.toll for route in self.routes.values()):
            column.text(
                "Each enemy zone of control entered costs a step (8.5.2.2).", theme.ACCENT, theme.SMALL + 1
            )
        if self.suggested.loses_the_game:
            column.text("The way shown loses the game.", theme.BAD, weight="semibold")
        self.draw_units(column)
        if NOWHERE in self.routes or NOWHERE in self.moves:
            column.button("Off the map", partial(self.click, NOWHERE))

    def under(self, surface: Surface) -> None:
        self.marks.pips(surface, [h for h in self.moves if h])
        self.light(surface, self.candidates())

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if hover and hover in self.routes:
            self.marks.path(surface, (self.view.units[self.picked[0]].hex, *self.routes[hover].hexes))
        elif hover and hover in self.moves:
            self.marks.path(surface, (self.view.units[self.moves[hover].units[0]].hex, hover))
        else:
            for trail in self.suggested.trails:
                self.marks.path(surface, trail)
        for hex_, route in self.routes.items():
            if hex_ and route.toll:
                self.marks.badge(surface, hex_, f"−{plural(route.toll, 'step')}", HOSTILE, "bottom", 0.24)

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if hex_ in self.routes and not (shift and hex_ in self.moves):
            self._follow(self.routes[hex_])
        elif hex_ in self.moves:
            self.screen.submit(self.moves[hex_])
        elif here := self.units_in(hex_):
            self.pick(here)
        else:
            self.screen.submit(Retreat(tuple(self.picked), hex_))  # to hear why not


class AdvanceMode(_Sending):
    def begin(self, previous: Mode | None) -> None:
        details = self.decision.details
        assert isinstance(details, AdvanceDetails)
        self.target, self.units = self.view.fighting.target, self.view.named(details.units)
        self.is_first = details.is_first
        self.pick(details.first_group or details.units[:1])

    def refresh(self) -> None:
        units = self.view.on_map(tuple(self.picked))
        self.paths = advance_paths(self.view, self.view.fighting, units) if units else {}
        self.via: Path = ()

    def _add_waypoint(self, path: Path) -> None:
        """From a waypoint on, the way is given a hex at a time."""
        self.via = path
        ways = [path, *((*path, h) for h in NEIGHBOURS[path[-1]])]
        self.paths = {way[-1]: way for way in ways if not self.why_not(Advance(tuple(self.picked), way))}

    def cancel(self) -> bool:
        had = bool(self.via)
        self.refresh()
        return had

    def candidates(self) -> Sequence[Hex]:
        return list(self.paths)

    def footer(self) -> Sequence[Choice]:
        go = self.choice(f"Advance to {hex_name(self.target)}", Advance(tuple(self.picked), (self.target,)))
        stay = self.choice("Stay", Pass())
        # Once some have gone in, the rest usually stay.
        goes = not go.disabled and (self.is_first or bool(stay.disabled))
        return stay._replace(primary=not goes, hotkey="S" * goes), go._replace(primary=goes)

    def sheet(self, column: Column) -> None:
        column.heading("Advance", size=theme.HEADING)
        hint(
            column,
            (
                "Click a lit hex for the ticked units; the rest may follow, or go another way. "
                "A zone of control stops them (8.7.1). Shift-click or W sets a waypoint."
            ),
        )
        self.draw_units(column)

    def under(self, surface: Surface) -> None:
        self.light(surface, self.paths)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if hover and hover in self.paths:
            for origin in {u.hex for u in self.view.on_map(tuple(self.picked))}:
                self.marks.path(surface, (origin, *self.paths[hover]))

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if shift and hex_ in self.paths:
            self._add_waypoint(self.paths[hex_])
        elif (here := self.units_in(hex_)) and hex_ not in self.paths:
            self.pick(self.picked if self.screen.is_dragging else flipped(self.picked, here))
        else:
            guess = (self.target,) if hex_ == self.target else (self.target, hex_)
            self.screen.submit(Advance(tuple(self.picked), self.paths.get(hex_, guess)))
