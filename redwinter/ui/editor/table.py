"""The map: showing the scenario on it, moving counters about and painting areas, by mouse or by keys."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Final

import pygame

from redwinter.engine.queries.authoring import editing
from redwinter.engine.queries.board import (
    HEXES,
    HOTEL,
    Hex,
    column_of,
    disc,
    hex_name,
    parse_hex,
    row_of,
    within,
)
from redwinter.engine.queries.counters import COUNTERS, SIDES
from redwinter.engine.queries.scenarios import area, area_terms
from redwinter.engine.queries.victory import vp_text
from redwinter.ui import theme
from redwinter.ui.board import CENTRES, SIDE_COLOURS, Face
from redwinter.ui.editor.workbench import Workbench
from redwinter.ui.play.steering import Steering
from redwinter.ui.widgets import Point, Rect, Ui, key_name

_MOST_FLAGS: Final = 12
_PAINT: Final = (255, 176, 0, 95)
_PAINT_EDGE: Final = (214, 120, 0)


@dataclass
class _Stroke:
    """One press of the brush. Begun on a painted hex, it erases."""

    start: Hex
    base: frozenset[Hex]
    touched: set[Hex] = field(default_factory=set)

    @property
    def result(self) -> frozenset[Hex]:
        return self.base - self.touched if self.start in self.base else self.base | self.touched


class Table:
    def __init__(self, work: Workbench) -> None:
        self.work, self.app, self.board = work, work.app, work.app.board
        self.cursor: Hex | None = None
        """The hex under the mouse, or where the arrow keys have gone."""
        self._steering = Steering(self.app, self)
        self._stroke: _Stroke | None = None
        self._fitted = False

    # Showing

    def fit(self) -> None:
        self.board.camera.fit(self.work.config.hexes)

    def refit(self) -> None:
        """Another screen has had the camera."""
        self._fitted = False

    def draw(self, ui: Ui, rect: Rect, lit: Collection[Hex]) -> None:
        work, board, surface = self.work, self.board, ui.surface
        board.camera.viewport = ui.px(rect)
        if not self._fitted:
            self._fitted = True
            board.camera.fit(self._scene(), margin=1)
        self.cursor = self._steering.hover(ui.under_mouse is None)
        reshaping = work.brush is not None and work.brush.place == ("play_area",)
        board.draw_map(surface, play_area=None if reshaping else work.config.hexes or None)
        if work.page == "Setup":
            self._draw_setup_areas(surface)
        if work.page == "Rules":
            board.marks.tint(surface, area(work.scenario.army(work.side).barred), (*theme.INK, 70), "cross")
        painted = self._stroke.result if self._stroke else self._painted() if work.brush else lit
        board.marks.tint(surface, painted, _PAINT)
        board.marks.outline(surface, painted, _PAINT_EDGE, 0.09)
        self._draw_places(surface)
        self._draw_stacks(surface)
        self._draw_terms(surface)
        if self.cursor:
            self._draw_cursor(surface, self.cursor)

    def _scene(self) -> Collection[Hex]:
        """The first view: the counters, or else the heart of the map."""
        return within(2, self.work.stacks or area(("Tolvajärvi", "Kivisalmi Bridge")))

    def _draw_setup_areas(self, surface: pygame.Surface) -> None:
        side, marks = self.work.side, self.board.marks
        for line in self.work.scenario.army(side).setup:
            if not editing.is_fixed(line) and len(hexes := area(line.area)) < len(HEXES):
                marks.tint(surface, hexes, (*SIDE_COLOURS[side][:3], 36))
                marks.outline(surface, hexes, SIDE_COLOURS[side], 0.06, dashed=True)

    def _draw_places(self, surface: pygame.Surface) -> None:
        for side in SIDES:
            for hex_ in self.work.config.sides[side].sources[:_MOST_FLAGS]:
                self.board.marks.source(surface, hex_, side)
            for hex_ in editing.fixed_markers(self.work.scenario.army(side)):
                self.board.marks.works(surface, hex_, True)

    def _draw_stacks(self, surface: pygame.Surface) -> None:
        work = self.work
        for hex_, ids in sorted(work.stacks.items()):
            if left := [id_ for id_ in ids if not (work.carrying and id_ in work.selection)]:
                if any(work.roster[id_].role == "area" for id_ in left):
                    self.board.marks.ring(
                        surface, hex_, SIDE_COLOURS[COUNTERS[left[0]].side], 0.08, dashed=True
                    )
                self._draw_pile(surface, CENTRES[hex_], left)

    def _draw_pile(self, surface: pygame.Surface, at: Point, ids: Sequence[str]) -> None:
        work = self.work
        top = max(
            ids, key=lambda i: (i in work.selection, COUNTERS[i].is_combat_unit, COUNTERS[i].is_infantry)
        )
        face = Face.printed(COUNTERS[top], top in work.roster and work.roster[top].reduced)
        led = any(COUNTERS[id_].kind == "leader" for id_ in ids if id_ != top)
        self.board.draw_pile(surface, at, face._replace(selected=top in work.selection), len(ids), led)

    def _draw_terms(self, surface: pygame.Surface) -> None:
        work, marks, victory = self.work, self.board.marks, self.work.scenario.victory
        wins = [(terms, win.side) for win in victory.wins for terms in (win.controls, win.occupies)]
        for terms, side in [(o.area, o.side) for o in victory.objectives] + wins:
            for hex_ in area(terms) if len(area(terms)) <= _MOST_FLAGS else ():
                marks.flag(surface, hex_, side)
        for objective in victory.objectives if work.page == "Victory" else ():
            if hexes := sorted(area(objective.area)):
                points = objective.all or objective.each or objective.any
                words = f"{vp_text(points)} VP" + " each" * bool(objective.each and not objective.all)
                marks.outline(surface, hexes, theme.INK, 0.05)
                marks.badge(surface, hexes[len(hexes) // 2], words)
        if work.page == "Arrivals":
            turns: dict[Hex, set[int]] = {}
            for group in work.scenario.army(work.side).reinforcements:
                entry = parse_hex(group.entry) if group.entry else work.config.sides[work.side].sources[0]
                turns.setdefault(entry, set()).add(group.turn)
            for hex_, due in turns.items():
                marks.badge(
                    surface, hex_, f"Turn {', '.join(map(str, sorted(due)))}", SIDE_COLOURS[work.side]
                )

    def _draw_cursor(self, surface: pygame.Surface, hex_: Hex) -> None:
        work, marks = self.work, self.board.marks
        if work.brush and self.work.tool == "wide" and not work.brush.single:
            marks.outline(surface, disc(hex_, 1), theme.INK, 0.07)
        elif work.carrying or work.picked_from == "tray":
            refused = editing.may_put(work.scenario, work.selection, hex_)
            marks.ring(surface, hex_, theme.BAD if refused else theme.GOOD, 0.12)
            if refused:
                marks.chip(surface, hex_, "blocked")
            elif not work.carrying:
                self._draw_pile(surface, CENTRES[hex_], work.selection)
        else:
            marks.ring(surface, hex_, theme.ACCENT if self._steering.cursor else theme.TEXT, 0.09)

    # Acting

    def _hex_at(self, point: Point) -> Hex | None:
        return self.board.camera.hex_at((point[0] * self.app.ui.scale, point[1] * self.app.ui.scale))

    def take_keys(self) -> None:
        """Give the arrow keys to the map."""
        camera = self.board.camera
        self.app.ui.focus = ""
        self._steering.put_cursor(self.cursor or camera.hex_at(camera.viewport.center) or HOTEL)

    def drop(self, point: Point) -> None:
        """The end of a drag, from the tray or from another hex."""
        carrying, self.work.carrying = self.work.carrying, False
        if carrying and self.app.ui.under_mouse is None and (hex_ := self._hex_at(point)):
            self._put(hex_)

    def _put(self, hex_: Hex) -> None:
        work = self.work
        if refusal := editing.may_put(work.scenario, work.selection, hex_):
            self.app.refuse(str(refusal))
        elif all(work.hex_of(id_) == hex_ for id_ in work.selection) or work.change(
            editing.put(work.scenario, work.selection, hex_)
        ):
            work.picked_from = None

    def _stack(self, hex_: Hex) -> tuple[str, ...]:
        """Of one side, even where an unfinished scenario has both."""
        ids = self.work.stacks.get(hex_, [])
        return tuple(id_ for id_ in ids if COUNTERS[id_].side == COUNTERS[ids[0]].side)

    def _choose(self, hex_: Hex) -> None:
        """Put down what is in hand, or pick up a stack and then its units in turn."""
        work, stack = self.work, self._stack(hex_)
        # The mouse joins stacks by dragging, so that clicking from one to another only looks at them.
        elsewhere = not stack or (self._steering.cursor and not set(work.selection) <= set(stack))
        if work.picked_from == "tray" or (work.picked_from == "map" and elsewhere):
            self._put(hex_)
            return
        cycle = [stack, *((id_,) for id_ in stack if len(stack) > 1)]
        at = cycle.index(work.selection) if work.picked_from and work.selection in cycle else -1
        work.select(cycle[(at + 1) % len(cycle)], "map")

    def _painted(self) -> frozenset[Hex]:
        """The whole map counts as no paint, so that the first stroke starts afresh."""
        assert self.work.brush
        value = self.work.value(self.work.brush.place)
        hexes = area((value,) if isinstance(value, str) else value or ())
        return frozenset() if len(hexes) == len(HEXES) else hexes

    def _begin_stroke(self, hex_: Hex) -> None:
        brush = self.work.brush
        assert brush
        if brush.single:
            self.work.set(brush.place, hex_name(hex_))
            self.work.brush = None
        else:
            self._stroke = _Stroke(hex_, self._painted())
            self._extend_stroke(hex_)

    def _extend_stroke(self, hex_: Hex | None) -> None:
        if not (self._stroke and hex_):
            return
        if self.work.tool == "box":
            west, east = sorted(map(column_of, (self._stroke.start, hex_)))
            north, south = sorted(map(row_of, (self._stroke.start, hex_)))
            inside = {h for h in HEXES if west <= column_of(h) <= east and north <= row_of(h) <= south}
            self._stroke.touched = inside
        else:
            self._stroke.touched |= disc(hex_, int(self.work.tool == "wide"))

    def _end_stroke(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and self.work.brush:
            self.work.set(self.work.brush.place, area_terms(stroke.result))

    def handle(self, event: pygame.Event) -> bool:
        work, key = self.work, key_name(event) if event.type == pygame.KEYDOWN else ""
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if not work.brush:
            self._stroke = None
        if event.type == pygame.MOUSEBUTTONDOWN and left and work.brush:
            self._steering.cursor = None
            if hex_ := self._hex_at(self.app.ui.mouse):
                self._begin_stroke(hex_)
        elif event.type == pygame.MOUSEMOTION and self._stroke and not self._steering.cursor:
            self._sweep(event.rel)
        elif event.type == pygame.MOUSEBUTTONUP and left and self._stroke:
            self._end_stroke()
        elif key == "Esc":
            return self.step_back()
        elif key == "Enter" and self._steering.cursor:
            self.click_hex(self._steering.cursor, False)
        else:
            used = self._steering.handle(event)
            self._extend_stroke(self._steering.cursor)
            work.carrying &= event.type != pygame.MOUSEBUTTONUP
            return used
        return True

    def _sweep(self, moved: Point) -> None:
        """A quick hand skips hexes between two reports."""
        (x, y), (dx, dy) = self.app.ui.mouse, (part / self.app.ui.scale for part in moved)
        count = int(math.hypot(dx, dy) / 6) + 1
        for back in reversed(range(count)):
            self._extend_stroke(self._hex_at((x - dx * back / count, y - dy * back / count)))

    # What the steering reports

    def click_hex(self, hex_: Hex, shift: bool) -> None:
        """With a brush this is a key's press, since the mouse paints by strokes."""
        if self.work.carrying:
            self._put(hex_)
        elif not self.work.brush:
            self._choose(hex_)
        elif self._stroke:
            self._end_stroke()
        else:
            self._begin_stroke(hex_)
            if self.work.tool != "box":  # a box waits for its other corner
                self._end_stroke()

    def grab_hex(self, hex_: Hex) -> bool:
        work, stack = self.work, self._stack(hex_)
        if stack:
            part = work.picked_from == "map" and set(work.selection) <= set(stack)
            work.select(work.selection if part else stack, "map")
            work.carrying = True
        return bool(stack)

    def step_back(self) -> bool:
        """Let go of one thing, and say whether there was any."""
        work = self.work
        if self._stroke or work.carrying:
            self._stroke, work.carrying, work.picked_from = None, False, None
        elif work.brush or work.selection:
            work.brush = None
            work.select(())
        else:
            return False
        return True
