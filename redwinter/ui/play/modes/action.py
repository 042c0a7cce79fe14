"""The Action phase: moves, marches and Assaults, on the map and on the sheet."""

from collections.abc import Iterator, Sequence
from functools import partial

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
from redwinter.engine.queries.board import NOWHERE, Hex, describe_hex, distance, hex_name
from redwinter.engine.queries.chances import is_estimate
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.marches import MarchLeg, next_leg
from redwinter.engine.queries.movement import (
    Path,
    Route,
    cost_table,
    due_units,
    mp_text,
)
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui.board import CENTRES
from redwinter.ui.play import control_keys
from redwinter.ui.play import forecast_sheet as forecast
from redwinter.ui.play.danger import loss_warnings
from redwinter.ui.play.modes import orders
from redwinter.ui.play.modes.base import EDGE, HOSTILE, LIT, PICKED, Mode
from redwinter.ui.play.modes.loose_ends import loose_ends
from redwinter.ui.play.modes.marching import Marches, draw_march, march_sheet
from redwinter.ui.play.modes.stack_picker import Joiner, StackPicker
from redwinter.ui.play.sheets import hint, prepare_rows
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Choice, Column

_MOONLIT = (255, 236, 170, 40)
_EXTENDED = (60, 170, 120, 110)
_STOPPED = (232, 96, 40, 105)
_CUT_OFF = (40, 44, 58, 70)


class ActionMode(StackPicker):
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

    @property
    def clearance(self) -> float:
        """The enemy's turn leaves the camera on his last move, and the player's front at its edge."""
        return 6 if self.is_new else super().clearance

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
        forgotten = loose_ends(self) if self.screen.warns_of_loose_ends else []
        if warnings := loss_warnings(self.view, self.side) + forgotten:
            self.screen.app.ask(
                "End the Action phase?",
                "\n\n".join(warnings),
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
            ready = sum(map(self.is_ready, self.view.units_of(self.side))) + len(self.due)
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
            self.unit_row(column, place, unit, "acted" if done else f"move {unit.counter.ma}", done)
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
            hint(column, "A far hex starts a march. Shift-click: waypoint.")
            for line in self._legend():
                hint(column, line)

    def _legend(self) -> Iterator[str]:
        """Only for the marks that are on the map now."""
        if any(route.stops for route in self.reach.values()):
            yield "Red stripes: the enemy stops the move (7.1)."
        if any(route.extended for route in self.reach.values()):
            yield "Green speckles: only by Extended Movement (4.3)."
        if self.cut_off:
            yield "Grey crosses: out of supply (15)."

    def _assault_sheet(self, column: Column, target: Hex, way: int) -> None:
        ways = self.approaches[target]
        route, odds = ways[way]
        column.heading(f"Assault on {describe_hex(target)}", size=theme.HEADING)
        if (command := self._assault_command(target, way)) not in self._outlooks:
            self._outlooks[command] = self.decision.outlook(command)
        forecast.forecast_card(column, self._outlooks[command], self.view, self.side, target)
        terms = "No support; each of your losses is a step. If the hex is emptied you must enter it (9.2)."
        hint(column, f"{mp_text(route.cost)} MP in all. {terms}")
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
        if self.assault:
            self.light(surface, [self._end_of(route) for route, _ in self.approaches[self.assault[0]]])
        else:
            self._draw_reach(surface)
        for hex_ in (self.hex,) if self.pool else self.candidates():
            self.marks.ring(surface, hex_, PICKED, 0.1 if self.pool else 0.07)

    def _draw_reach(self, surface: Surface) -> None:
        marks, routes = self.marks, self.reach.items()
        wash = _MOONLIT if self.view.is_night else LIT
        marks.tint(surface, [h for h, r in routes if not r.stops and not r.extended], wash)
        marks.tint(surface, [h for h, r in routes if r.extended], _EXTENDED, "dots")
        marks.tint(surface, [h for h, r in routes if r.stops], _STOPPED, "hatch")
        marks.tint(surface, self.cut_off, _CUT_OFF, "cross")
        marks.outline(surface, self.reach, PICKED if self.view.is_night else EDGE, 0.06)
        marks.pips(surface, self.reach)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        marks = self.marks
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
            joiner = route and Joiner(self.hex, self.pool, self.picked, self.via, route.path)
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

    def _join(self, joiner: Joiner) -> None:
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


def _when(view: State) -> object:
    return view.turn, view.phasing, view.phase
