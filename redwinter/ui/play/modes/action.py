"""The Action phase: picking a stack, its reach, moves and Assaults."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Surface

from redwinter.engine import (
    Assault,
    BreakDown,
    BuildBonfire,
    Command,
    Conceal,
    EndPhase,
    Exit,
    LiftMarker,
    Move,
    Regroup,
    ShowOnTop,
)
from redwinter.engine.queries.actions import has_action_left
from redwinter.engine.queries.board import NEIGHBOURS, NOWHERE, Hex, describe_hex, distance, hex_name
from redwinter.engine.queries.chances import assault_odds, is_estimate, result_chances
from redwinter.engine.queries.combat import Outlook
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.marches import MarchLeg, MarchRoutes, next_leg
from redwinter.engine.queries.movement import (
    Mover,
    Path,
    Route,
    cost_table,
    due_units,
    may_move_together,
    mp_text,
    supplied_hexes,
)
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import Odds, State, Unit, imagine
from redwinter.ui import theme
from redwinter.ui.board import CENTRES
from redwinter.ui.play import control_keys
from redwinter.ui.play import forecast_sheet as forecast
from redwinter.ui.play.danger import loss_warnings
from redwinter.ui.play.modes import orders
from redwinter.ui.play.modes.base import EDGE, HOSTILE, LIT, PICKED, Mode
from redwinter.ui.play.modes.marching import Marches, draw_march, march_sheet
from redwinter.ui.play.sheets import hint, number_key, prepare_rows, unit_row
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Choice, Column

_MOONLIT = (255, 236, 170, 40)
_EXTENDED = (60, 170, 120, 110)
_STOPPED = (232, 96, 40, 105)
_CUT_OFF = (40, 44, 58, 70)
_LEGEND = (
    "Striped: a zone of control stops the move (7.1). Dotted: Extended Movement (4.3). "
    "Crossed: out of supply (15)."
)


class _Joiner(NamedTuple):
    """The selection that was put down for a stack within its reach, and its way there."""

    hex: Hex
    pool: list[Unit]
    picked: list[str]
    via: Path
    path: Path


class ActionMode(orders.StackMode):
    def begin(self, previous: Mode | None) -> None:
        self.due = due_units(self.view, self.side)
        self.hex, self.pool = NOWHERE, []
        self.via: Path = ()
        same_phase = previous is not None and _when(previous.view) == _when(self.view)
        self.is_new = not same_phase
        self.keep: Hex = NOWHERE
        """The stack that stays picked after the next command, because more may follow there."""
        for hex_ in self.view.stacks[self.side] if self.is_new else ():
            cost_table(self.view, self.view.units_at(hex_))  # built now rather than at the first click
        prepare_rows(self.screen.app.ui, self.view.units_of(self.side) if self.is_new else ())
        self.marches = Marches(self)
        if self.is_new:
            self.marches.cancel()
        self.general = orders.for_the_side(self)
        self.refresh()
        if self.view.momentum:
            self.select(self.view.units[self.view.momentum.units[0]].hex)
        elif same_phase and isinstance(previous, ActionMode) and previous.keep in self.view.stacks[self.side]:
            self.select(previous.keep, previous.picked)

    # The selection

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
        self.screen.reveal(self.hex)

    def pick(self, ids: Iterable[str]) -> None:
        self.via = ()
        super().pick(ids)

    def refresh(self) -> None:
        view = self.view
        self.units = [u for u in self.pool if u.id in self.picked]
        self.refusal = may_move_together(view, self.units) if self.units else None
        self.mover = Mover(view, self.units) if self.units and not self.refusal else None
        self.reach: dict[Hex, Route] = {}
        self.approaches: dict[Hex, list[tuple[Route, Odds]]] = {}
        self.assault: tuple[Hex, int] | None = None
        self.march: tuple[Hex, MarchLeg] | None = None
        """A far hex that was clicked, and how far toward it the units would get now."""
        self.joiner: _Joiner | None = None
        self._far = MarchRoutes(view, self.units) if self.mover else None
        self._outlooks: dict[Assault, Outlook] = {}
        self.cut_off: list[Hex] = []
        self.exits: dict[Hex, Path] = {}
        self.orders = orders.for_the_stack(self)
        if not self.mover:
            return
        self.reach = {h: route for h, route in self.mover.reach(self.via).items() if h != self.mover.origin}
        sources = view.config.sides[self.side].sources
        routes = self.mover.routes(self.via) if self.mover.origin else {}
        self.exits = {
            h: r.path for h in sources if (r := routes.get(h)) and r.path and not self.mover.may_exit(r.path)
        }
        supplied = supplied_hexes(imagine(view, dict.fromkeys(self.picked, NOWHERE)), self.side)
        self.cut_off = [h for h in self.reach if h not in supplied]
        for target, route in self.mover.assaults(self.via):
            if odds := assault_odds(view, self.units, route.path, target):
                self.approaches.setdefault(target, []).append((route, odds))
        for ways in self.approaches.values():
            ways.sort(key=lambda way: (-_promise(way[1]), way[0].cost))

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

    # The banner and the sheet

    @property
    def prompt(self) -> str:
        if self.assault:
            return f"Assault {describe_hex(self.assault[0])}? Enter rolls the dice."
        if self.march:
            return f"March to {describe_hex(self.march[0])} over several turns? Enter sets out."
        if self.joiner:
            origin = hex_name(self.joiner.hex)
            return f"This stack is picked. Click it again to bring the units from {origin} here."
        if self.mover:
            return (
                "Click a lit hex to move"
                + ", or a ringed enemy to Assault" * bool(self.approaches)
                + ". Esc puts the stack down."
            )
        if not self.candidates():
            return "Every unit has acted. End the phase."
        return "Click a stack to give it orders." + " Reinforcements are waiting." * bool(self.due)

    @property
    def focus(self) -> Sequence[Hex]:
        if self.view.momentum:
            return (self.hex,)
        if not self.is_new:
            return ()
        enemies = self.view.stacks[ENEMY[self.side]]
        front = sorted(self.candidates(), key=lambda h: min((distance(h, foe) for foe in enemies), default=0))
        return front[1::-1]  # the foremost last, so that it is the one sure to be in view

    def candidates(self) -> Sequence[Hex]:
        ready = {u.hex for u in self.view.units_of(self.side) if self.is_ready(u)}
        return sorted(ready | {u.arrival.hex for u in self.due if u.arrival}, reverse=self.side == "finnish")

    def visit(self, hex_: Hex) -> None:
        self._take_up(hex_)

    def banner(self) -> Sequence[Choice]:
        return (Choice("End phase", self._end, hotkey="E", key=control_keys.END_PHASE),)

    def _end(self) -> None:
        self.marches.go_on(lambda mode: mode._end_or_warn() if isinstance(mode, ActionMode) else None)

    def _end_or_warn(self) -> None:
        end = partial(self.screen.submit, EndPhase())
        loose_ends = orders.loose_ends(self) if self.screen.warns_of_loose_ends else []
        if warnings := loss_warnings(self.view, self.side) + loose_ends:
            self.screen.app.ask(
                "End the Action phase?",
                " ".join(warnings),
                Choice("Go back"),
                Choice("End phase", end, True, key=control_keys.END_PHASE),
            )
        else:
            end()

    def footer(self) -> Sequence[Choice]:
        back = Choice("Back", self.cancel)
        if self.assault:
            assault = partial(self.order, self._assault_command(*self.assault))
            return back, Choice("Assault", assault, True, key=control_keys.ASSAULT)
        return (back, Choice("March", partial(self._set_out, *self.march), True)) if self.march else ()

    def _assault_command(self, target: Hex, way: int) -> Assault:
        return Assault(tuple(self.picked), self.approaches[target][way][0].path, target)

    def _set_out(self, goal: Hex, leg: MarchLeg) -> None:
        self.marches.begin(self.units, goal, leg)
        self.hex, self.pool = NOWHERE, []
        self.pick(())

    def order(self, command: Command) -> None:
        """After a unit's one action the stack is put down, so that the next click is no move by accident."""
        free = isinstance(command, BreakDown | Regroup | Conceal | ShowOnTop | BuildBonfire)
        self.keep = self.hex if free else NOWHERE
        if not isinstance(command, Conceal | ShowOnTop | LiftMarker):
            self.marches.cancel(getattr(command, "units", None) or [getattr(command, "unit", "")])
        self.screen.submit(command)

    def _go_to_source(self, source: Hex, path: Path) -> None:
        ids = tuple(self.picked)
        stop, leave = (
            Choice(
                "Stop there",
                partial(self.order, Move(ids, path)),
                True,
                disabled=self.why_not(Move(ids, path)),
            ),
            self.choice("Leave the map", Exit(ids, path)),
        )
        text = (
            "Units that leave the map from their supply source are gone for good, and count as no loss (4.2)."
        )
        self.screen.app.ask(f"Move to {hex_name(source)}", text, Choice("Cancel"), leave, stop)

    def sheet(self, column: Column) -> None:
        if self.assault:
            self._assault_sheet(column, *self.assault)
        elif self.march and self.mover:
            march_sheet(column, *self.march, self._why_not_there(self.mover, self.march[0]))
        elif self.pool:
            self._stack_sheet(column)
        else:
            ready = sum(map(self.is_ready, self.view.units_of(self.side)))
            column.heading("Action phase", f"{plural(ready, 'unit')} can act", theme.HEADING)
            night = " At night, units clear of the enemy move twice as far (16.1)." * self.view.is_night
            hint(
                column,
                f"Each unit may move, Assault, recover or dig in (3). N goes to the next stack.{night}",
            )
            orders.draw(column, self.general)
            self.marches.sheet(column)

    def _stack_sheet(self, column: Column) -> None:
        mover = self.mover
        note = f"{mp_text(mover.allowance - mover.spent)} MP" if mover else ""
        column.heading(
            describe_hex(self.hex) if self.pool[0].hex else f"Entering at {hex_name(self.hex)}",
            note,
            theme.HEADING,
        )
        for place, unit in enumerate(self.pool):
            done = None if self.is_ready(unit) else f"{unit.id} has already taken its action this turn (3)"
            tick, only = partial(self.tick, unit.id), partial(self.pick, [unit.id])
            note = "acted" if done else f"move {unit.counter.ma}"
            unit_row(
                column,
                unit,
                unit.id in self.picked,
                tick,
                only=only,
                note=note,
                hotkey=number_key(place),
                disabled=done,
            )
        column.space(5)
        if self.refusal:
            column.text(str(self.refusal), theme.ACCENT, theme.SMALL + 1)
        if self.joiner:
            label = f"Bring the units from {hex_name(self.joiner.hex)} here"
            column.button(label, partial(self._join, self.joiner), align="left")
        orders.draw(column, self.orders)
        self.marches.sheet(column, self.pool)
        if mover and not self.reach and not self.approaches:
            hint(column, "There is no hex that these units can reach (4.1).")
        elif mover:
            hint(column, f"Click a far hex to march there. Shift-click or W sets a waypoint. {_LEGEND}")

    def _assault_sheet(self, column: Column, target: Hex, way: int) -> None:
        ways = self.approaches[target]
        route, odds = ways[way]
        column.heading(f"Assault on {describe_hex(target)}", size=theme.HEADING)
        if (command := self._assault_command(target, way)) not in self._outlooks:
            self._outlooks[command] = self.decision.outlook(command)
        forecast.forecast_card(column, self._outlooks[command], self.view, self.side, target)
        hint(column, f"{mp_text(route.cost)} MP in all. No support; each of your losses is a step (9.2).")
        for index, (other, column_there) in enumerate(ways if len(ways) > 1 else ()):
            label = f"From {hex_name(self._end_of(other))}: {column_there.column}"
            column.button(label, partial(setattr, self, "assault", (target, index)), selected=index == way)
        forecast.odds_details(
            column, self._outlooks[command], odds, self.side, is_estimate(self.view, target)
        )

    # The map

    def _end_of(self, route: Route) -> Hex:
        return route.path[-1] if route.path else self.hex

    def under(self, surface: Surface) -> None:
        marks, routes = self.marks, self.reach.items()
        if self.assault:
            self.light(surface, [self._end_of(route) for route, _ in self.approaches[self.assault[0]]])
            return
        wash = _MOONLIT if self.view.is_night else LIT
        marks.tint(surface, [h for h, r in routes if not r.stops and not r.extended], wash)
        marks.tint(surface, [h for h, r in routes if r.extended], _EXTENDED, "dots")
        marks.tint(surface, [h for h, r in routes if r.stops], _STOPPED, "hatch")
        marks.tint(surface, self.cut_off, _CUT_OFF, "cross")
        marks.outline(surface, self.reach, PICKED if self.view.is_night else EDGE, 0.06)
        marks.pips(surface, self.reach)
        for hex_ in () if self.pool else self.candidates():
            marks.ring(surface, hex_, PICKED, 0.07)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        marks = self.marks
        if self.pool:
            marks.ring(surface, self.hex, PICKED, 0.1)
        for entry in dict.fromkeys(u.arrival.hex for u in self.due if u.arrival):
            count = sum(u.arrival is not None and u.arrival.hex == entry for u in self.due)
            marks.badge(surface, entry, f"{count} waiting", theme.SIDE[self.side], "top", 0.24)
        self.marches.draw(surface)
        if self.screen.is_dragging and hover and hover != self.hex:
            self.screen.board.draw_stack(surface, CENTRES[hover], self.units, self.picked)
        target, way = self.assault or (hover or NOWHERE, 0)
        if self.march and self._far:
            goal, leg = self.march
            draw_march(self, surface, goal, (self.hex, *self._far.to(goal)))
            self._draw_route(surface, leg.path)
        elif self.joiner and hover == self.hex:
            marks.path(surface, (self.joiner.hex, *self.joiner.path))
        elif target in self.approaches:
            route = self.approaches[target][way][0]
            self._draw_route(surface, route.path)
            marks.attack(surface, self._end_of(route), target)
        elif hover and hover in self.reach and not self._would_pick(hover):
            self._draw_route(surface, self.reach[hover].path)
            marks.badge(surface, hover, f"{mp_text(self.reach[hover].cost)} MP", place="bottom", size=0.26)
        elif self.via:
            self._draw_route(surface, self.via)
        for hex_, ways in self.approaches.items():
            if not self.assault or hex_ == target:
                marks.ring(surface, hex_, HOSTILE, 0.09, dashed=hex_ != target)
                marks.badge(
                    surface,
                    hex_,
                    "≈" * is_estimate(self.view, hex_) + ways[way if hex_ == target else 0][1].column,
                )

    def _draw_route(self, surface: Surface, path: Path) -> None:
        self.marks.path(surface, (self.units[0].hex, *path) if self.units[0].hex else path)

    def tip(self, hover: Hex) -> str:
        if self.assault or self.march:
            return ""
        if self.joiner and hover == self.hex:
            return f"Click again to bring the units from {hex_name(self.joiner.hex)} here."
        if self.mover and self._would_pick(hover):
            return "Click to pick this stack." + " To join it, click twice or drag." * (hover in self.reach)
        if hover in self.approaches:
            return f"Assault at {self.approaches[hover][0][1].column} before any fire: click for the sheet."
        if route := self.reach.get(hover):
            notes = ["stopped by a zone of control"] * route.stops + ["by Extended Movement"] * route.extended
            return (
                ", ".join(
                    [
                        f"Move here: {mp_text(route.cost)} MP",
                        *notes,
                        *["out of supply"] * (hover in self.cut_off),
                    ]
                )
                + "."
            )
        return ""

    def click(self, hex_: Hex, shift: bool = False) -> None:
        ends = [self._end_of(route) for route, _ in self.approaches[self.assault[0]]] if self.assault else []
        if self.assault and hex_ in ends:
            self.assault = self.assault[0], ends.index(hex_)
        elif hex_ in self.approaches:
            self.assault = hex_, 0
        elif self.assault:
            self.assault = None
        elif shift and self.mover:
            self._add_waypoint(self.mover, hex_)
        elif hex_ == self.hex and self.pool and hex_ not in self.reach:
            self._click_again()
        elif self._would_pick(hex_):
            route = self.reach.get(hex_)
            joiner = route and _Joiner(self.hex, self.pool, self.picked, self.via, route.path)
            self._take_up(hex_)
            self.joiner = joiner
        else:
            self._go(hex_)

    def grab(self, hex_: Hex) -> bool:
        if not (self.pool and hex_ == self.hex) and hex_ in self.candidates():
            self._take_up(hex_)
        return self.mover is not None and hex_ == self.hex

    def _would_pick(self, hex_: Hex) -> bool:
        """A click on another friendly stack picks it; a drag there joins it."""
        is_friendly = any(u.side == self.side for u in self.view.units_at(hex_))
        return is_friendly and hex_ != self.hex and not self.screen.is_dragging

    def _click_again(self) -> None:
        if self.screen.is_dragging:
            return
        if self.joiner:
            self._join(self.joiner)
        else:
            self._next_in_stack()

    def _join(self, joiner: _Joiner) -> None:
        goal, self.hex, self.pool = self.hex, joiner.hex, joiner.pool
        self.picked, self.via = joiner.picked, joiner.via
        self.refresh()
        self._go(goal)

    def _go(self, hex_: Hex) -> None:
        if hex_ in self.exits:
            self._go_to_source(hex_, self.exits[hex_])
        elif hex_ in self.reach:
            self.order(Move(tuple(self.picked), self.reach[hex_].path))
        elif (not self.screen.is_dragging and self._take_up(hex_)) or not (self.mover and self._far):
            return
        elif hex_ not in self.mover.routes() and self._far.to(hex_):
            self.march = hex_, next_leg(self.view, self.units, hex_)
        else:
            self.refuse(self._why_not_there(self.mover, hex_))

    def _take_up(self, hex_: Hex) -> bool:
        here = [u for u in self.view.units_at(hex_) if u.side == self.side]
        groups = [
            g for g in orders.arrival_groups(self.view, self.due) if g[0].arrival and g[0].arrival.hex == hex_
        ]
        if groups and not any(map(self.is_ready, here)):
            self.select_arrivals(groups[0])
        elif here:
            self.select(hex_)
        return bool(groups or here)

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


def _when(view: State) -> object:
    return view.turn, view.phasing, view.phase


def _promise(odds: Odds) -> float:
    return sum(chance * (theirs - mine) for (mine, theirs), chance in result_chances(odds).items())
