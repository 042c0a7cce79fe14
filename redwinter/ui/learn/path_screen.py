"""The whole path, with what has been solved and won."""

from functools import partial
from typing import Final

from redwinter.engine import load_scenario
from redwinter.engine.queries.counters import PEOPLE, Side
from redwinter.learning.path import PathStep, next_step, path_steps, puzzle_key
from redwinter.learning.puzzles.files import players_puzzles
from redwinter.learning.puzzles.judge import Puzzle
from redwinter.learning.wins import best_win
from redwinter.storage import folders
from redwinter.storage.progress import WonGame, load_progress
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.briefing import length_of
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.learning_path import draw_step_mark
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Column, Rect, Ui, cut

_ROW, _RESULT = 31, 132
_SIDES: Final[tuple[Side, Side]] = ("soviet", "finnish")
_AIDS: Final = {
    "take_backs": "take-backs",
    "umpire": "the umpire",
    "hint": "the hint",
    "answer": "the answer",
}


def _with(aids: tuple[str, ...]) -> str:
    return "with " + " and ".join(_AIDS.get(aid, aid) for aid in aids) if aids else "unaided"


class PathScreen(Screen):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.resumed()

    def resumed(self) -> None:
        self.progress, self._notice = load_progress()
        self.lit = next_step(self.progress)
        self._own = [
            (
                PathStep("puzzle", puzzle_key(file), file),
                found.scenario.title if isinstance(found, Puzzle) else f"{file.name}: to be mended",
            )
            for file, found in players_puzzles()
        ]

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, "Your path", width=1240)
        left, right = w.split(body, (9, 20), 20)
        with w.scroll(ui, left, "path puzzles", gap=2) as column:
            if self._notice:
                column.text(self._notice, theme.BAD, links=False)
            column.heading("Tutorial and puzzles")
            for step in path_steps():
                if step.kind != "scenario":
                    self._draw_lesson(ui, column.row(_ROW), step, step.title)
            if self._own:
                column.space(6)
                column.heading("Your puzzles")
            for step, title in self._own:
                self._draw_lesson(ui, column.row(_ROW), step, title)
            column.space(4)
            hint = f"Puzzles of your own are listed here from {folders.puzzles()}"
            column.text(hint, theme.MUTED, theme.SMALL, links=False)
        with w.scroll(ui, right, "path scenarios", gap=2) as column:
            self._draw_scenarios(ui, column)
        if self.lit:
            label, go = f"Next: {self.lit.title}", partial(self.app.go, routes.ToStep(self.lit))
            box = cut(bar, "right", min(bar.w, w.button_width(ui, label, "Enter")))
            w.button(ui, box, label, go, style="primary", hotkey="Enter")

    def _draw_row(self, ui: Ui, row: Rect, step: PathStep, title: str, tooltip: str = "") -> Rect:
        """Returns the room to the right of the step's mark."""
        go = partial(self.app.go, routes.ToStep(step))
        if ui.region(row, title, go, key=step.key, tooltip=tooltip).hovered or step is self.lit:
            ui.fill(row, theme.CARD, theme.RADIUS)
        room = row.inflate(-12, 0)
        draw_step_mark(ui, cut(room, "left", 24, 8).center, 8, step.is_done(self.progress), step is self.lit)
        return room

    def _draw_lesson(self, ui: Ui, row: Rect, step: PathStep, title: str) -> None:
        room = self._draw_row(ui, row, step, title)
        if step.kind == "puzzle" and (aids := self.progress.puzzles.get(step.key)):
            note = _with(aids[-1:])
            ui.text(cut(room, "right", ui.measure(note, theme.SMALL), 8), note, theme.MUTED, theme.SMALL)
        ui.text(room, title, theme.ACCENT if step is self.lit else theme.TEXT, may_shorten=True)

    def _draw_scenarios(self, ui: Ui, column: Column) -> None:
        head = column.row(theme.BODY * 1.6).inflate(-12, 0)
        for side in reversed(_SIDES):
            cell = cut(head, "right", _RESULT)
            ui.text(cell, f"Beaten as {PEOPLE[side]}", theme.SIDE_TEXT[side], theme.SMALL)
        ui.text(head.move(-6, 0), "Scenarios, the gentlest first", weight="semibold", may_shorten=True)
        for step in path_steps():
            if step.kind == "scenario":
                self._draw_scenario(ui, column.row(_ROW), step)
        column.space(4)
        text = "Nothing is locked. A win over the computer counts; help is advice, a take-back or the umpire."
        column.text(text, theme.MUTED, theme.SMALL)

    def _draw_scenario(self, ui: Ui, row: Rect, step: PathStep) -> None:
        wins = [best_win(self.progress, step.key, side) for side in _SIDES]
        room = self._draw_row(
            ui, row, step, step.title, "\n".join(self._describe(win) for win in wins if win)
        )
        for win in reversed(wins):
            cell = cut(room, "right", _RESULT)
            if win:
                cut(cell, "left", ui.text(cell, win.level.title(), theme.GOOD, weight="semibold").w, 6)
            ui.text(cell, "with help" * bool(win.aids) if win else "–", theme.MUTED, theme.SMALL)
        if room.w > 420:
            ui.text(cut(room, "right", 170), length_of(load_scenario(step.key)), theme.MUTED, theme.SMALL)
        ui.text(room, step.title, theme.ACCENT if step is self.lit else theme.TEXT, may_shorten=True)

    def _describe(self, win: WonGame) -> str:
        alone = best_win(self.progress, win.scenario, win.side, unaided=True)
        also = f", and {alone.level.title()} unaided" if alone and alone != win else ""
        return f"As the {PEOPLE[win.side]} you beat {win.level.title()} {_with(win.aids)}{also}."
