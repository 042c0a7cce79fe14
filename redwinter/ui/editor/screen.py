"""The editor's window: a bar, the pages' rail, the map, and the page with the problems under it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final, Self

import pygame

from redwinter.engine import Game, Scenario
from redwinter.engine.queries.authoring import Problem, editing, scenario_from
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.position import State
from redwinter.engine.queries.victory import special_rules, victory_terms
from redwinter.storage.match import Match, new_seed
from redwinter.ui import theme
from redwinter.ui.editor import selection, start
from redwinter.ui.editor.balance import Balance
from redwinter.ui.editor.fields import Form, draw_fields
from redwinter.ui.editor.pages import PAGES, SIDE_NAMES, page_of
from redwinter.ui.editor.table import Table
from redwinter.ui.editor.tray import draw_tray, on_map_counters, toggled
from redwinter.ui.editor.workbench import Tool, Workbench, sentence
from redwinter.ui.screen import Screen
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

if TYPE_CHECKING:
    from redwinter.ui.app import App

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
    def __init__(self, app: "App", scenario: Scenario | None = None) -> None:
        """Without a scenario, it asks what to start from."""
        super().__init__(app)
        self._on_showing: Action | None = None if scenario else self._choose_another
        self._map = Rect()
        self._camera_was = app.board.camera.radius, app.board.camera.centre  # a game underneath shares it
        self._set_up(start.bench_for(app, scenario) if scenario else Workbench(app, editing.blank_scenario()))

    @classmethod
    def from_position(cls, app: "App", view: State) -> Self:
        """It tells the player what a scenario cannot keep of the position."""
        screen, (scenario, lost) = cls(app), scenario_from(view)
        screen._use(Workbench(app, scenario, saved=False))
        text = "\n".join(f"•  {line}" for line in lost)
        notice = Dialog("What a scenario cannot keep of this position", text, width=620)
        screen._on_showing = partial(app.show, notice) if lost else None
        return screen

    @classmethod
    def from_file(cls, app: "App", path: Path) -> Self:
        """The file may have problems, so long as its keys and names can be read."""
        screen = cls(app)
        screen._on_showing = lambda: (work := start.bench_from_file(app, path)) and screen._use(work)
        return screen

    def _set_up(self, work: Workbench) -> None:
        self.work, self.table, self.balance = work, Table(work), Balance(work)
        work.check()

    def _use(self, work: Workbench) -> None:
        self.balance.stop()
        self._set_up(work)

    # Time and input

    @property
    def animating(self) -> bool:
        return self.app.board.busy

    def update(self, seconds: float) -> None:
        if act := self._on_showing:
            self._on_showing = None
            act()
        self.app.board.update(seconds)
        self.work.update()
        self.balance.update()

    def handle(self, event: pygame.Event) -> bool:
        tools = list(_TOOLS)
        keys: dict[str, Action] = {
            "Ctrl+Shift+S": partial(self._save, as_copy=True),
            "Ctrl+Shift+Z": lambda: self.work.redo() if self.work.can_redo else None,
            "F": lambda: self._set_side(ENEMY[self.work.side]),
            "B": lambda: self._set_tool(tools[(tools.index(self.work.tool) + 1) % len(tools)]),
        }
        if event.type == pygame.KEYDOWN and key_name(event) in keys:
            keys[key_name(event)]()
            return True
        return self.table.handle(event)

    def resumed(self) -> None:
        self.table.refit()

    # Files

    def back(self) -> None:
        self._once_safe(self.app.pop)

    def may_close(self) -> bool:
        self.work.finish_typing()
        if self.work.unsaved:
            self.app.dialogs.clear()
            self._once_safe(self.app.retry_closing)
        return not self.work.unsaved

    def close(self) -> None:
        self.balance.stop()
        self.work.finish_typing()
        self.work.keep_draft()
        self.app.board.camera.radius, self.app.board.camera.centre = self._camera_was

    def _once_safe(self, then: Action) -> None:
        """Go on when the work is saved, or the player has given it up."""
        work = self.work
        work.finish_typing()

        def discard() -> None:
            work.discard()
            then()

        if not work.unsaved:
            then()
            return
        self.app.ask(
            "Save your changes?",
            [Span(f"“{work.scenario.title}” has changes that are not saved.", plain=True)],
            Choice("Discard them", discard),
            Choice("Cancel"),
            Choice("Save", lambda: self._save() and then(), primary=True),
        )

    def _save(self, as_copy: bool = False) -> bool:
        if saved := self.work.save(as_copy):
            self.work.check()
            unfinished = " It can be played once its problems are mended." * bool(self.work.problems)
            self.app.notify(f"Saved as {self.work.path}.{unfinished}")
        return saved

    def _choose_another(self) -> None:
        start.ask_what_to_open(self.app, self.work.draft, self._replace_work)

    def _replace_work(self, work: Workbench) -> None:
        self._once_safe(partial(self._use, work))

    def _if_playable(self, then: Action) -> None:
        self.work.finish_typing()
        self.work.check()
        if self.work.problems:
            self._go_to(self.work.problems[0])
            self.app.refuse(f"Mend this first. {sentence(self.work.problems[0].cause)}")
        else:
            then()

    def _play(self) -> None:
        # Starting a game closes the editor. If saving fails the player is told, and may still play.
        if self.work.unsaved:
            self._save()
        self.app.play(Match(Game.new(self.work.finished(), new_seed()), mode="solitaire", take_backs=True))
        self.app.notify("You play both sides. Menu, then Players and dice, hands one to the computer.")

    # Drawing

    def toast_area(self, ui: Ui) -> Rect:
        return self._map.inflate(-20, -140)

    def draw(self, ui: Ui) -> None:
        work, room, lit = self.work, ui.rect.copy(), set[Hex]()
        if work.typing and ui.focus != work.typing.label:
            work.finish_typing()
        bar, rail, panel = cut(room, "top", _BAR), cut(room, "left", _RAIL), cut(room, "right", _PANEL)
        banner, self._map = cut(room, "top", 44), room
        # In the order in which Tab should reach them.
        self._draw_rail(ui, rail)
        self._draw_panel(ui, panel, lit)
        self._draw_banner(ui, banner)
        self.table.draw(ui, room, lit)
        if self.table.cursor and not work.carrying:
            selection.draw_readout(ui, room, work, self.table.cursor)
        if work.selection and not work.carrying:
            selection.draw_actions(ui, room, work)
        self._draw_bar(ui, bar)
        if work.carrying:
            selection.draw_carried(ui, work)

    def _draw_bar(self, ui: Ui, rect: Rect) -> None:
        work = self.work
        ui.panel(rect, theme.WELL)
        bar = rect.inflate(-20, -18)
        button(ui, cut(bar, "left", _RAIL - 20, 24), "Back", self.back)
        buttons: list[tuple[str, Action, str, str | None]] = [
            ("Undo", work.undo, "Ctrl+Z", None if work.can_undo else "There is nothing to undo."),
            ("Redo", work.redo, "Ctrl+Y", None if work.can_redo else "There is nothing to redo."),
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
        state = "Not saved" if work.unsaved else "Saved" if work.path else "No changes"
        title = work.scenario.title or "No title"
        taken = ui.text(
            bar.move_to(w=bar.w - 90), title, size=theme.HEADING, weight="semibold", may_shorten=True
        )
        ui.text(
            (taken.right + 14, bar.y + 1, 76, bar.h),
            state,
            theme.ACCENT if work.unsaved else theme.FAINT,
            theme.SMALL,
        )

    def _draw_rail(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect)
        column = Column(ui, rect.inflate(-16, -16), 2)
        troubled = {page_of(problem.place)[0] for problem in self.work.problems}
        for number, name in enumerate(PAGES, 1):
            row, current = column.row(38), name == self.work.page
            control = ui.region(row, name, partial(self.work.show, name), hotkey=str(number), focusable=False)
            if current or control.hovered:
                ui.fill(row, theme.CONTROL if current else theme.CARD, theme.RADIUS)
            ui.text(cut(row, "left", 24), str(number), theme.FAINT, theme.SMALL, align="centre")
            if name in troubled:
                ui.dot((row.right - 9, row.centery), 3.5, theme.BAD)
            ui.text(
                row,
                name,
                theme.ACCENT if current else theme.TEXT,
                weight="semibold" if current else "regular",
            )
        foot = Column(ui, column.rect.move_to(y=rect.bottom - 4 * 32 - 8), 2)
        links: tuple[tuple[str, Action, str], ...] = (
            ("Cursor", self.table.take_keys, "M"),
            ("Fit", self.table.fit, "Home"),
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
        self.work.show(self.work.page, side)

    def _set_tool(self, tool: Tool) -> None:
        self.work.tool = tool

    def _draw_banner(self, ui: Ui, rect: Rect) -> None:
        work, page = self.work, PAGES[self.work.page]
        sided = work.selection or (not page.shared) or (work.brush and work.brush.place[0] in SIDES)
        ui.panel(rect, theme.SIDE[work.side] if sided else theme.CARD)
        bar, words = rect.inflate(-24, -14), page.hint
        if brush := work.brush:
            button(
                ui,
                cut(bar, "right", button_width(ui, "Done", "Esc"), 6),
                "Done",
                self.table.step_back,
                hotkey="Esc",
                style="banner",
            )
            clear = partial(work.set, brush.place, None if brush.single else ())
            button(ui, cut(bar, "right", 62, 6), "Clear", clear, style="banner")
            words = f"{brush.label}: click a hex."
            if not brush.single:
                segmented(ui, cut(bar, "right", 160, 8), _TOOLS, self.work.tool, self._set_tool)
                words = f"{brush.label}: drag to paint, or from a painted hex to erase."
        elif work.picked_from == "tray":
            words = "Click a hex to put them there, or pick more. By keys: M, the arrows, Enter."
        elif work.picked_from == "map":
            words = "Drag to move. Click the stack again for one counter at a time."
        size = theme.BODY if ui.measure(words) < bar.w else theme.SMALL
        height = paragraph_height(ui, bar.w, words, size)
        paragraph(ui, (bar.x, bar.centery - height / 2, bar.w, 0), words, size=size)

    def _draw_panel(self, ui: Ui, rect: Rect, lit: set[Hex]) -> None:
        work, page = self.work, PAGES[self.work.page]
        ui.panel(rect)
        count = len(work.problems) + len(work.cautions)
        foot = cut(rect, "bottom", 42 + min(count * 56, 112))
        room = Rect(rect.x + 14, rect.y + 10, rect.w - 18, rect.h - 14)
        if not page.shared:
            self._draw_sides(ui, cut(room, "top", 32, 10).move_to(w=room.w - 12))
        with scroll(ui, room, f"{work.page} page") as column:
            form = Form(work, column, lit)
            draw_fields(form, (), page.shared)
            if page.shared and page.army:
                column.divider()
                self._draw_sides(ui, column.row())
            draw_fields(form, (work.side,), page.army)
            if work.page == "Counters":
                draw_tray(column, work, on_map_counters(work.side), work.selection, self._pick, self._equip)
            elif work.page == "Briefing":
                for heading, lines in (("Victory", victory_terms), ("Special rules", special_rules)):
                    if told := list(lines(work.scenario)):
                        column.heading(heading)
                        column.text([Span("\n".join(told), plain=True)], theme.MUTED, theme.SMALL + 1)
            column.space(4)
        self._draw_problems(ui, foot)

    def _draw_sides(self, ui: Ui, rect: Rect) -> None:
        segmented(ui, rect, SIDE_NAMES, self.work.side, self._set_side)

    def _pick(self, ids: Sequence[str]) -> None:
        work = self.work
        chosen = work.selection if work.picked_from == "tray" else ()
        work.select(ids if work.carrying else toggled(chosen, ids), "tray")
        work.carrying = False

    def _equip(self, control: Control, ids: Sequence[str]) -> None:
        work = self.work

        def drag(point: Point) -> None:
            if not work.carrying and not control.rect.collidepoint(point):
                together = work.picked_from == "tray" and set(ids) <= set(work.selection)
                work.select(work.selection if together else ids, "tray")
                work.carrying = True

        control.on_drag, control.on_drop = drag, self.table.drop

    def _draw_problems(self, ui: Ui, rect: Rect) -> None:
        work = self.work
        ui.fill(rect, theme.WELL)
        room = Rect(rect.x + 14, rect.y + 6, rect.w - 18, rect.h - 10)
        head, count = cut(room, "top", 30), len(work.problems)
        colour = theme.BAD if count else theme.GOOD
        ui.dot(cut(head, "left", 10, 8).center, 4.5, colour)
        ui.text(
            head,
            f"{count} problem{'s' * (count > 1)}" if count else "Ready to play",
            colour,
            weight="semibold",
        )
        if not (count or work.cautions):
            return
        with scroll(ui, room, "problems", gap=2) as column:
            for problem in (*work.problems, *work.cautions):
                page, label = page_of(problem.place)
                side = [PEOPLE[side] for side in SIDES if problem.place[:1] == (side,)]
                where = " · ".join(dict.fromkeys(filter(None, (page, *side, label))))
                where = where if problem in work.problems else f"Worth a look: {where}"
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
        self.work.show(page_of(place)[0], next((side for side in SIDES if place[:1] == (side,)), None), card)
