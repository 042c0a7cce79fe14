"""The editor's window: a bar, the pages' rail, the map, and the page with the problems under it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final, Self

import pygame

from redwinter.engine import Scenario
from redwinter.engine.queries.authoring import Problem, editing, scenario_from
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.position import State
from redwinter.engine.queries.victory import special_rules, victory_terms
from redwinter.host.matches import new_match
from redwinter.ui import theme
from redwinter.ui.editor import selection, start
from redwinter.ui.editor.balance import Balance
from redwinter.ui.editor.draft import ScenarioDraft, Tool, sentence
from redwinter.ui.editor.fields import Form, draw_fields
from redwinter.ui.editor.map_view import EditorMap
from redwinter.ui.editor.pages import PAGES, SIDE_NAMES, page_of
from redwinter.ui.editor.tray import draw_tray, on_map_counters, toggled
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import (
    Action,
    Choice,
    Column,
    Control,
    Dialog,
    Point,
    Rect,
    Span,
    Ui,
    button,
    button_width,
    cut,
    key_name,
    paragraph,
    paragraph_height,
    scroll,
    segmented,
    split,
)

_BAR: Final = 50
_RAIL: Final = 124
_PANEL: Final = 384
_TOOLS: Final[dict[Tool, str]] = {"hex": "Hex", "wide": "Wide", "box": "Box"}
_KEYS: Final = {
    "1 to 8": "Go to a page",
    "F": "The other side",
    "Tab, Enter": "Move among the controls; use one",
    "M, then arrows": "Move the cursor on the map",
    "Enter or Space": "Pick up, put down or paint at the cursor",
    "B": "The next brush",
    "R, D, S, Delete": "Reduce, dig in, send or remove the selection",
    "Shift+arrows": "Move the map",
    "+, -, Home": "Zoom in, out, or to the play area",
    "Ctrl+Z, Ctrl+Y": "Undo, redo",
    "Ctrl+O, Ctrl+S": "Open, save",
    "Ctrl+Shift+S": "Save as a new file",
    "T, P": "Test balance, play",
    "Esc": "Let go of the brush or the counters; leave",
}


class EditorScreen(Screen):
    def __init__(self, app: AppContext, scenario: Scenario | None = None) -> None:
        """Without a scenario, it asks what to start from."""
        super().__init__(app)
        self._on_showing: Action | None = None if scenario else self._choose_another
        self._map = Rect()
        self._camera_was = app.board.camera.radius, app.board.camera.centre  # a game underneath shares it
        self._set_up(
            start.draft_for(app, scenario) if scenario else ScenarioDraft(app, editing.blank_scenario())
        )

    @classmethod
    def from_position(cls, app: AppContext, view: State) -> Self:
        """It tells the player what a scenario cannot keep of the position."""
        screen, (scenario, lost) = cls(app), scenario_from(view)
        screen._use(ScenarioDraft(app, scenario, saved=False))
        text = "\n".join(f"•  {line}" for line in lost)
        notice = Dialog("What a scenario cannot keep of this position", text, width=620)
        screen._on_showing = partial(app.show, notice) if lost else None
        return screen

    @classmethod
    def from_file(cls, app: AppContext, path: Path) -> Self:
        """The file may have problems, so long as its keys and names can be read."""
        screen = cls(app)
        screen._on_showing = lambda: (draft := start.draft_from_file(app, path)) and screen._use(draft)
        return screen

    def _set_up(self, draft: ScenarioDraft) -> None:
        self.draft, self.map_view, self.balance = draft, EditorMap(draft), Balance(draft)
        draft.check()

    def _use(self, draft: ScenarioDraft) -> None:
        self.balance.stop()
        self._set_up(draft)

    # Time and input

    @property
    def animating(self) -> bool:
        return self.app.board.busy

    def update(self, seconds: float) -> None:
        if act := self._on_showing:
            self._on_showing = None
            act()
        self.app.board.update(seconds)
        self.draft.update()
        self.balance.update()

    def handle(self, event: pygame.Event) -> bool:
        tools = list(_TOOLS)
        keys: dict[str, Action] = {
            "Ctrl+Shift+S": partial(self._save, as_copy=True),
            "Ctrl+Shift+Z": lambda: self.draft.redo() if self.draft.can_redo else None,
            "F": lambda: self._set_side(ENEMY[self.draft.side]),
            "B": lambda: self._set_tool(tools[(tools.index(self.draft.tool) + 1) % len(tools)]),
        }
        if event.type == pygame.KEYDOWN and key_name(event) in keys:
            keys[key_name(event)]()
            return True
        return self.map_view.handle(event)

    def resumed(self) -> None:
        self.map_view.refit()

    # Files

    def back(self) -> None:
        self._once_safe(self.app.pop)

    def may_close(self) -> bool:
        self.draft.finish_typing()
        if self.draft.unsaved:
            self.app.dialogs.clear()
            self._once_safe(self.app.retry_closing)
        return not self.draft.unsaved

    def close(self) -> None:
        self.balance.stop()
        self.draft.finish_typing()
        self.draft.keep_draft()
        self.app.board.camera.radius, self.app.board.camera.centre = self._camera_was

    def _once_safe(self, then: Action) -> None:
        """Go on when the work is saved, or the player has given it up."""
        draft = self.draft
        draft.finish_typing()

        def discard() -> None:
            draft.discard()
            then()

        if not draft.unsaved:
            then()
            return
        self.app.ask(
            "Save your changes?",
            [Span(f"“{draft.scenario.title}” has changes that are not saved.", plain=True)],
            Choice("Discard them", discard),
            Choice("Cancel"),
            Choice("Save", lambda: self._save() and then(), primary=True),
        )

    def _save(self, as_copy: bool = False) -> bool:
        if saved := self.draft.save(as_copy):
            self.draft.check()
            unfinished = " It can be played once its problems are mended." * bool(self.draft.problems)
            self.app.notify(f"Saved as {self.draft.path}.{unfinished}")
        return saved

    def _choose_another(self) -> None:
        start.ask_what_to_open(self.app, self.draft.draft_file, self._replace_draft)

    def _replace_draft(self, draft: ScenarioDraft) -> None:
        self._once_safe(partial(self._use, draft))

    def _if_playable(self, then: Action) -> None:
        self.draft.finish_typing()
        self.draft.check()
        if self.draft.problems:
            self._go_to(self.draft.problems[0])
            self.app.refuse(f"Mend this first. {sentence(self.draft.problems[0].cause)}")
        else:
            then()

    def _play(self) -> None:
        # Starting a game closes the editor. If saving fails the player is told, and may still play.
        if self.draft.unsaved:
            self._save()
        self.app.go(routes.ToGame(new_match(self.draft.finished(), mode="solitaire", take_backs=True)))
        self.app.notify("You play both sides. Menu, then Players and dice, hands one to the computer.")

    # Drawing

    def toast_area(self, ui: Ui) -> Rect:
        return self._map.inflate(-20, -140)

    def draw(self, ui: Ui) -> None:
        draft, room, lit = self.draft, ui.rect.copy(), set[Hex]()
        if draft.typing and ui.focus != draft.typing.label:
            draft.finish_typing()
        bar, rail, panel = cut(room, "top", _BAR), cut(room, "left", _RAIL), cut(room, "right", _PANEL)
        banner, self._map = cut(room, "top", 44), room
        # In the order in which Tab should reach them.
        self._draw_rail(ui, rail)
        self._draw_panel(ui, panel, lit)
        self._draw_banner(ui, banner)
        self.map_view.draw(ui, room, lit)
        if self.map_view.cursor and not draft.carrying:
            selection.draw_readout(ui, room, draft, self.map_view.cursor)
        if draft.selection and not draft.carrying:
            selection.draw_actions(ui, room, draft)
        self._draw_bar(ui, bar)
        if draft.carrying:
            selection.draw_carried(ui, draft)

    def _draw_bar(self, ui: Ui, rect: Rect) -> None:
        draft = self.draft
        ui.panel(rect, theme.WELL)
        bar = rect.inflate(-20, -18)
        button(ui, cut(bar, "left", _RAIL - 20, 24), "Back", self.back)
        buttons: list[tuple[str, Action, str, str | None]] = [
            ("Undo", draft.undo, "Ctrl+Z", None if draft.can_undo else "There is nothing to undo."),
            ("Redo", draft.redo, "Ctrl+Y", None if draft.can_redo else "There is nothing to redo."),
            ("Open", self._choose_another, "Ctrl+O", None),
            ("Save", self._save, "Ctrl+S", None),
            (self.balance.label, partial(self._if_playable, self.balance.open), "T", None),
            ("Play", partial(self._if_playable, self._play), "P", None),
        ]
        widths = (68, 68, 68, 68, 150, 92)
        cells = split(cut(bar, "right", sum(widths) + 30, 16), widths, 6)
        for (label, act, key, why_not), cell in zip(buttons, cells, strict=True):
            button(
                ui, cell, label, act, hotkey=key, disabled=why_not, style="primary" if key == "P" else "plain"
            )
        state = "Not saved" if draft.unsaved else "Saved" if draft.path else "No changes"
        title = draft.scenario.title or "No title"
        taken = ui.text(
            bar.move_to(w=bar.w - 90), title, size=theme.HEADING, weight="semibold", may_shorten=True
        )
        ui.text(
            (taken.right + 14, bar.y + 1, 76, bar.h),
            state,
            theme.ACCENT if draft.unsaved else theme.FAINT,
            theme.SMALL,
        )

    def _draw_rail(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect)
        column = Column(ui, rect.inflate(-16, -16), 2)
        troubled = {page_of(problem.place)[0] for problem in self.draft.problems}
        for number, name in enumerate(PAGES, 1):
            row, current = column.row(38), name == self.draft.page
            control = ui.region(
                row, PAGES[name].title, partial(self.draft.show, name), hotkey=str(number), focusable=False
            )
            if current or control.hovered:
                ui.fill(row, theme.CONTROL if current else theme.CARD, theme.RADIUS)
            ui.text(cut(row, "left", 24), str(number), theme.FAINT, theme.SMALL, align="centre")
            if name in troubled:
                ui.dot((row.right - 9, row.centery), 3.5, theme.BAD)
            ui.text(
                row,
                PAGES[name].title,
                theme.ACCENT if current else theme.TEXT,
                weight="semibold" if current else "regular",
            )
        foot = Column(ui, column.rect.move_to(y=rect.bottom - 4 * 32 - 8), 2)
        links: tuple[tuple[str, Action, str], ...] = (
            ("Cursor", self.map_view.take_keys, "M"),
            ("Fit", self.map_view.fit, "Home"),
            ("Keys", self._show_keys, "?"),
            ("Help", partial(self.app.open_help, "editor"), "H"),
        )
        for label, act, key in links:
            button(ui, foot.row(30), label, act, style="quiet", hotkey=key, align="left")
            ui.controls[-1].focusable = False  # all here have keys, so Tab goes straight to the page

    def _show_keys(self) -> None:
        def body(column: Column) -> None:
            for keys, meaning in _KEYS.items():
                column.ui.text(column.field(keys, 130, 20), meaning)

        self.app.show(Dialog("Keys", body=body, width=540))

    def _set_side(self, side: Side) -> None:
        self.draft.show(self.draft.page, side)

    def _set_tool(self, tool: Tool) -> None:
        self.draft.tool = tool

    def _draw_banner(self, ui: Ui, rect: Rect) -> None:
        draft, page = self.draft, PAGES[self.draft.page]
        sided = draft.selection or (not page.shared) or (draft.brush and draft.brush.place[0] in SIDES)
        ui.panel(rect, theme.SIDE[draft.side] if sided else theme.CARD)
        bar, words = rect.inflate(-24, -14), page.hint
        if brush := draft.brush:
            button(
                ui,
                cut(bar, "right", button_width(ui, "Done", "Esc"), 6),
                "Done",
                self.map_view.step_back,
                hotkey="Esc",
                style="banner",
            )
            clear = partial(draft.set, brush.place, None if brush.single else ())
            button(ui, cut(bar, "right", 62, 6), "Clear", clear, style="banner")
            words = f"{brush.label}: click a hex."
            if not brush.single:
                segmented(ui, cut(bar, "right", 160, 8), _TOOLS, self.draft.tool, self._set_tool)
                words = f"{brush.label}: drag to paint, or from a painted hex to erase."
        elif draft.picked_from == "tray":
            words = "Click a hex to put them there, or pick more. By keys: M, the arrows, Enter."
        elif draft.picked_from == "map":
            words = "Drag to move. Click the stack again for one counter at a time."
        size = theme.BODY if ui.measure(words) < bar.w else theme.SMALL
        height = paragraph_height(ui, bar.w, words, size)
        paragraph(ui, (bar.x, bar.centery - height / 2, bar.w, 0), words, size=size)

    def _draw_panel(self, ui: Ui, rect: Rect, lit: set[Hex]) -> None:
        draft, page = self.draft, PAGES[self.draft.page]
        ui.panel(rect)
        count = len(draft.problems) + len(draft.cautions)
        foot = cut(rect, "bottom", 42 + min(count * 56, 112))
        room = Rect(rect.x + 14, rect.y + 10, rect.w - 18, rect.h - 14)
        if not page.shared:
            self._draw_sides(ui, cut(room, "top", 32, 10).move_to(w=room.w - 12))
        with scroll(ui, room, f"{draft.page} page") as column:
            form = Form(draft, column, lit)
            draw_fields(form, (), page.shared)
            if page.shared and page.army:
                column.divider()
                self._draw_sides(ui, column.row())
            draw_fields(form, (draft.side,), page.army)
            if draft.page == "counters":
                draw_tray(
                    column, draft, on_map_counters(draft.side), draft.selection, self._pick, self._equip
                )
            elif draft.page == "briefing":
                for heading, lines in (("Victory", victory_terms), ("Special rules", special_rules)):
                    if told := list(lines(draft.scenario)):
                        column.heading(heading)
                        column.text([Span("\n".join(told), plain=True)], theme.MUTED, theme.SMALL + 1)
            column.space(4)
        self._draw_problems(ui, foot)

    def _draw_sides(self, ui: Ui, rect: Rect) -> None:
        segmented(ui, rect, SIDE_NAMES, self.draft.side, self._set_side)

    def _pick(self, ids: Sequence[str]) -> None:
        draft = self.draft
        chosen = draft.selection if draft.picked_from == "tray" else ()
        draft.select(ids if draft.carrying else toggled(chosen, ids), "tray")
        draft.carrying = False

    def _equip(self, control: Control, ids: Sequence[str]) -> None:
        draft = self.draft

        def drag(point: Point) -> None:
            if not draft.carrying and not control.rect.collidepoint(point):
                together = draft.picked_from == "tray" and set(ids) <= set(draft.selection)
                draft.select(draft.selection if together else ids, "tray")
                draft.carrying = True

        control.on_drag, control.on_drop = drag, self.map_view.drop

    def _draw_problems(self, ui: Ui, rect: Rect) -> None:
        draft = self.draft
        ui.fill(rect, theme.WELL)
        room = Rect(rect.x + 14, rect.y + 6, rect.w - 18, rect.h - 10)
        head, count = cut(room, "top", 30), len(draft.problems)
        colour = theme.BAD if count else theme.GOOD
        ui.dot(cut(head, "left", 10, 8).center, 4.5, colour)
        ui.text(
            head,
            f"{count} problem{'s' * (count > 1)}" if count else "Ready to play",
            colour,
            weight="semibold",
        )
        if not (count or draft.cautions):
            return
        with scroll(ui, room, "problems", gap=2) as column:
            for problem in (*draft.problems, *draft.cautions):
                page, label = page_of(problem.place)
                side = [PEOPLE[side] for side in SIDES if problem.place[:1] == (side,)]
                where = " · ".join(dict.fromkeys(filter(None, (PAGES[page].title, *side, label))))
                where = where if problem in draft.problems else f"Worth a look: {where}"
                words = [Span(sentence(problem.cause), plain=True)]
                row = column.row(paragraph_height(ui, column.rect.w - 12, words, theme.SMALL + 1) + 22)
                if ui.region(row, sentence(problem.cause), partial(self._go_to, problem)).hovered:
                    ui.fill(row, theme.CARD, 4)
                ui.text(
                    (row.x + 6, row.y + 2, row.w - 12, 16), where, theme.LINK, theme.SMALL, may_shorten=True
                )
                paragraph(ui, (row.x + 6, row.y + 18, row.w - 12, 0), words, size=theme.SMALL + 1)

    def _go_to(self, problem: Problem) -> None:
        place = problem.place
        card = next((place[: n + 1] for n, part in enumerate(place) if isinstance(part, int)), ())
        self.draft.show(page_of(place)[0], next((side for side in SIDES if place[:1] == (side,)), None), card)
