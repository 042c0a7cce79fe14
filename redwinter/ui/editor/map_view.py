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
from redwinter.ui.editor.draft import ScenarioDraft
from redwinter.ui.shared.map_input import MapInput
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


class EditorMap:
    def __init__(self, draft: ScenarioDraft) -> None:
        self.draft, self.app, self.board = draft, draft.app, draft.app.board
        self.cursor: Hex | None = None
        """The hex under the mouse, or where the arrow keys have gone."""
        self._map_input = MapInput(self.app, self)
        self._stroke: _Stroke | None = None
        self._fitted = False

    # Showing

    def fit(self) -> None:
        self.board.camera.fit(self.draft.config.hexes)

    def refit(self) -> None:
        """Another screen has had the camera."""
        self._fitted = False

    def draw(self, ui: Ui, rect: Rect, lit: Collection[Hex]) -> None:
        draft, board, surface = self.draft, self.board, ui.surface
        board.camera.viewport = ui.px(rect)
        if not self._fitted:
            self._fitted = True
            board.camera.fit(self._scene(), margin=1)
        self.cursor = self._map_input.hover(ui.under_mouse is None)
        reshaping = draft.brush is not None and draft.brush.place == ("play_area",)
        board.draw_map(surface, play_area=None if reshaping else draft.config.hexes or None)
        if draft.page == "setup":
            self._draw_setup_areas(surface)
        if draft.page == "rules":
            board.marks.tint(surface, area(draft.scenario.army(draft.side).barred), (*theme.INK, 70), "cross")
        painted = self._stroke.result if self._stroke else self._painted() if draft.brush else lit
        board.marks.tint(surface, painted, _PAINT)
        board.marks.outline(surface, painted, _PAINT_EDGE, 0.09)
        self._draw_places(surface)
        self._draw_stacks(surface)
        self._draw_terms(surface)
        if self.cursor:
            self._draw_cursor(surface, self.cursor)

    def _scene(self) -> Collection[Hex]:
        """The first view: the counters, or else the heart of the map."""
        return within(2, self.draft.stacks or area(("Tolvajärvi", "Kivisalmi Bridge")))

    def _draw_setup_areas(self, surface: pygame.Surface) -> None:
        side, marks = self.draft.side, self.board.marks
        for line in self.draft.scenario.army(side).setup:
            if not editing.is_fixed(line) and len(hexes := area(line.area)) < len(HEXES):
                marks.tint(surface, hexes, (*SIDE_COLOURS[side][:3], 36))
                marks.outline(surface, hexes, SIDE_COLOURS[side], 0.06, dashed=True)

    def _draw_places(self, surface: pygame.Surface) -> None:
        for side in SIDES:
            for hex_ in self.draft.config.sides[side].sources[:_MOST_FLAGS]:
                self.board.marks.source(surface, hex_, side)
            for hex_ in editing.fixed_markers(self.draft.scenario.army(side)):
                self.board.marks.dug_in(surface, hex_, True)

    def _draw_stacks(self, surface: pygame.Surface) -> None:
        draft = self.draft
        for hex_, ids in sorted(draft.stacks.items()):
            if left := [id_ for id_ in ids if not (draft.carrying and id_ in draft.selection)]:
                if any(draft.roster[id_].role == "area" for id_ in left):
                    self.board.marks.ring(
                        surface, hex_, SIDE_COLOURS[COUNTERS[left[0]].side], 0.08, dashed=True
                    )
                self._draw_stack(surface, CENTRES[hex_], left)

    def _draw_stack(self, surface: pygame.Surface, at: Point, ids: Sequence[str]) -> None:
        draft = self.draft
        top = max(
            ids, key=lambda i: (i in draft.selection, COUNTERS[i].is_combat_unit, COUNTERS[i].is_infantry)
        )
        face = Face.printed(COUNTERS[top], top in draft.roster and draft.roster[top].reduced)
        led = any(COUNTERS[id_].kind == "leader" for id_ in ids if id_ != top)
        self.board.draw_face(surface, at, face._replace(selected=top in draft.selection), len(ids), led)

    def _draw_terms(self, surface: pygame.Surface) -> None:
        draft, marks, victory = self.draft, self.board.marks, self.draft.scenario.victory
        wins = [(terms, win.side) for win in victory.wins for terms in (win.controls, win.occupies)]
        for terms, side in [(o.area, o.side) for o in victory.objectives] + wins:
            for hex_ in area(terms) if len(area(terms)) <= _MOST_FLAGS else ():
                marks.flag(surface, hex_, side)
        for objective in victory.objectives if draft.page == "victory" else ():
            if hexes := sorted(area(objective.area)):
                points = objective.all or objective.each or objective.any
                words = f"{vp_text(points)} VP" + " each" * bool(objective.each and not objective.all)
                marks.outline(surface, hexes, theme.INK, 0.05)
                marks.badge(surface, hexes[len(hexes) // 2], words)
        if draft.page == "arrivals":
            turns: dict[Hex, set[int]] = {}
            for group in draft.scenario.army(draft.side).reinforcements:
                entry = parse_hex(group.entry) if group.entry else draft.config.sides[draft.side].sources[0]
                turns.setdefault(entry, set()).add(group.turn)
            for hex_, due in turns.items():
                marks.badge(
                    surface, hex_, f"Turn {', '.join(map(str, sorted(due)))}", SIDE_COLOURS[draft.side]
                )

    def _draw_cursor(self, surface: pygame.Surface, hex_: Hex) -> None:
        draft, marks = self.draft, self.board.marks
        if draft.brush and self.draft.tool == "wide" and not draft.brush.single:
            marks.outline(surface, disc(hex_, 1), theme.INK, 0.07)
        elif draft.carrying or draft.picked_from == "tray":
            refused = editing.may_put(draft.scenario, draft.selection, hex_)
            marks.ring(surface, hex_, theme.BAD if refused else theme.GOOD, 0.12)
            if refused:
                marks.chip(surface, hex_, "blocked")
            elif not draft.carrying:
                self._draw_stack(surface, CENTRES[hex_], draft.selection)
        else:
            marks.ring(surface, hex_, theme.ACCENT if self._map_input.cursor else theme.TEXT, 0.09)

    # Acting

    def _hex_at(self, point: Point) -> Hex | None:
        return self.board.camera.hex_at((point[0] * self.app.ui.scale, point[1] * self.app.ui.scale))

    def take_keys(self) -> None:
        """Give the arrow keys to the map."""
        camera = self.board.camera
        self.app.ui.focus = ""
        self._map_input.put_cursor(self.cursor or camera.hex_at(camera.viewport.center) or HOTEL)

    def drop(self, point: Point) -> None:
        """The end of a drag, from the tray or from another hex."""
        carrying, self.draft.carrying = self.draft.carrying, False
        if carrying and self.app.ui.under_mouse is None and (hex_ := self._hex_at(point)):
            self._put(hex_)

    def _put(self, hex_: Hex) -> None:
        draft = self.draft
        if refusal := editing.may_put(draft.scenario, draft.selection, hex_):
            self.app.refuse(str(refusal))
        elif all(draft.hex_of(id_) == hex_ for id_ in draft.selection) or draft.change(
            editing.put(draft.scenario, draft.selection, hex_)
        ):
            draft.picked_from = None

    def _stack(self, hex_: Hex) -> tuple[str, ...]:
        """Of one side, even where an unfinished scenario has both."""
        ids = self.draft.stacks.get(hex_, [])
        return tuple(id_ for id_ in ids if COUNTERS[id_].side == COUNTERS[ids[0]].side)

    def _choose(self, hex_: Hex) -> None:
        """Put down what is in hand, or pick up a stack and then its units in turn."""
        draft, stack = self.draft, self._stack(hex_)
        # The mouse joins stacks by dragging, so that clicking from one to another only looks at them.
        elsewhere = not stack or (self._map_input.cursor and not set(draft.selection) <= set(stack))
        if draft.picked_from == "tray" or (draft.picked_from == "map" and elsewhere):
            self._put(hex_)
            return
        cycle = [stack, *((id_,) for id_ in stack if len(stack) > 1)]
        at = cycle.index(draft.selection) if draft.picked_from and draft.selection in cycle else -1
        draft.select(cycle[(at + 1) % len(cycle)], "map")

    def _painted(self) -> frozenset[Hex]:
        """The whole map counts as no paint, so that the first stroke starts afresh."""
        assert self.draft.brush
        value = self.draft.value(self.draft.brush.place)
        hexes = area((value,) if isinstance(value, str) else value or ())
        return frozenset() if len(hexes) == len(HEXES) else hexes

    def _begin_stroke(self, hex_: Hex) -> None:
        brush = self.draft.brush
        assert brush
        if brush.single:
            self.draft.set(brush.place, hex_name(hex_))
            self.draft.brush = None
        else:
            self._stroke = _Stroke(hex_, self._painted())
            self._extend_stroke(hex_)

    def _extend_stroke(self, hex_: Hex | None) -> None:
        if not (self._stroke and hex_):
            return
        if self.draft.tool == "box":
            west, east = sorted(map(column_of, (self._stroke.start, hex_)))
            north, south = sorted(map(row_of, (self._stroke.start, hex_)))
            inside = {h for h in HEXES if west <= column_of(h) <= east and north <= row_of(h) <= south}
            self._stroke.touched = inside
        else:
            self._stroke.touched |= disc(hex_, int(self.draft.tool == "wide"))

    def _end_stroke(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and self.draft.brush:
            self.draft.set(self.draft.brush.place, area_terms(stroke.result))

    def handle(self, event: pygame.Event) -> bool:
        draft, key = self.draft, key_name(event) if event.type == pygame.KEYDOWN else ""
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if not draft.brush:
            self._stroke = None
        if event.type == pygame.MOUSEBUTTONDOWN and left and draft.brush:
            self._map_input.cursor = None
            if hex_ := self._hex_at(self.app.ui.mouse):
                self._begin_stroke(hex_)
        elif event.type == pygame.MOUSEMOTION and self._stroke and not self._map_input.cursor:
            self._sweep(event.rel)
        elif event.type == pygame.MOUSEBUTTONUP and left and self._stroke:
            self._end_stroke()
        elif key == "Esc":
            return self.step_back()
        elif key == "Enter" and self._map_input.cursor:
            self.click_hex(self._map_input.cursor, False)
        else:
            used = self._map_input.handle(event)
            self._extend_stroke(self._map_input.cursor)
            draft.carrying &= event.type != pygame.MOUSEBUTTONUP
            return used
        return True

    def _sweep(self, moved: Point) -> None:
        """A quick hand skips hexes between two reports."""
        (x, y), (dx, dy) = self.app.ui.mouse, (part / self.app.ui.scale for part in moved)
        count = int(math.hypot(dx, dy) / 6) + 1
        for back in reversed(range(count)):
            self._extend_stroke(self._hex_at((x - dx * back / count, y - dy * back / count)))

    # What the map input reports

    def click_hex(self, hex_: Hex, shift: bool) -> None:
        """With a brush this is a key's press, since the mouse paints by strokes."""
        if self.draft.carrying:
            self._put(hex_)
        elif not self.draft.brush:
            self._choose(hex_)
        elif self._stroke:
            self._end_stroke()
        else:
            self._begin_stroke(hex_)
            if self.draft.tool != "box":  # a box waits for its other corner
                self._end_stroke()

    def grab_hex(self, hex_: Hex) -> bool:
        draft, stack = self.draft, self._stack(hex_)
        if stack:
            part = draft.picked_from == "map" and set(draft.selection) <= set(stack)
            draft.select(draft.selection if part else stack, "map")
            draft.carrying = True
        return bool(stack)

    def step_back(self) -> bool:
        """Let go of one thing, and say whether there was any."""
        draft = self.draft
        if self._stroke or draft.carrying:
            self._stroke, draft.carrying, draft.picked_from = None, False, None
        elif draft.brush or draft.selection:
            draft.brush = None
            draft.select(())
        else:
            return False
        return True
