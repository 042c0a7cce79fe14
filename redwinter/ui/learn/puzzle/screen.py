"""The play screen with a puzzle beside it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from redwinter.engine import ScenarioError
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import area
from redwinter.learning.path import path_steps, puzzle_key, record_puzzle
from redwinter.learning.puzzles.attempt import Attempt, PuzzleVerdict
from redwinter.learning.puzzles.files import load_puzzle
from redwinter.learning.puzzles.judge import Puzzle, TooManyPositions
from redwinter.ui import theme
from redwinter.ui.board import scene_of
from redwinter.ui.learn.puzzle import card
from redwinter.ui.learn.puzzle.session import PuzzleSession
from redwinter.ui.play import menus
from redwinter.ui.play.headline import Headline
from redwinter.ui.play.screen import GameScreen
from redwinter.ui.screens.opening import refuse_file
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.learning_path import NextOnPath, next_on_path
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Choice, Column, Rect, Ui, cut

_NOT_KEPT = "A puzzle is not saved, and leaves your own games as they are."


def open_puzzle(app: AppContext, top: Screen, route: routes.ToPuzzle) -> Screen | None:
    """It takes the place of a puzzle that is on top."""
    try:
        puzzle = load_puzzle(route.path)
    except ScenarioError as error:
        refuse_file(app, error.problems)
        return None
    app.dialogs.clear()
    if isinstance(top, PuzzleScreen):
        app.pop()
    return PuzzleScreen(app, puzzle, route)


class PuzzleScreen(GameScreen):
    warns_of_loose_ends = False

    def __init__(self, app: AppContext, puzzle: Puzzle, route: routes.ToPuzzle) -> None:
        self.puzzle, self._route = puzzle, route
        self._attempt = Attempt(puzzle, demonstrates=route.demonstrates)
        super().__init__(app, PuzzleSession(self._attempt, self._on_animation))
        self.verdict: PuzzleVerdict | None = None
        self._trouble = ""
        self._next: NextOnPath | None = None
        self._card_area = Rect(0, 0, 1, 1)
        self._says_judging = False
        files = [step.file for step in path_steps() if step.kind == "puzzle"]
        is_ours = route.path in files
        self._caption = f"Puzzle {files.index(route.path) + 1} of {len(files)}" if is_ours else "Your puzzle"
        app.ui.forget("puzzle")

    # The verdict

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._says_judging and not (self.verdict or self._trouble):  # it may take a second or two
            self._judge()
            self.app.ui.forget("puzzle")
            self.app.guard()

    def show_result(self) -> None:
        """It is on the card."""
        self._close_review()
        self.app.redraw()

    def _judge(self) -> None:
        try:
            self.verdict = self._attempt.verdict()
        except TooManyPositions as error:
            self._trouble = f"This plan has too many turns and twists: {error}. Try a simpler one."
            return
        if self.verdict.passed and not self._route.demonstrates:
            key = puzzle_key(self._route.path)
            if notice := record_puzzle(key, self._route.aids):
                self.app.notify(notice, "error")
            self._next = next_on_path(key)

    # What the player may do

    def _with_aid(self, aid: str) -> routes.ToPuzzle:
        return replace(self._route, aids=tuple(dict.fromkeys((*self._route.aids, aid))))

    def _show_hint(self) -> None:
        self._route = self._with_aid("hint")
        self.app.guard()  # the answer's button takes its place
        if self._ended:
            self._try_again()

    def _show_answer(self) -> None:
        self.app.go(replace(self._with_aid("answer"), demonstrates=True))

    def _try_again(self) -> None:
        self.app.go(replace(self._route, demonstrates=False))

    def save_as(self) -> None:
        self.app.notify(_NOT_KEPT)

    def _play_on(self, index: int) -> None:
        self._try_again()

    def open_briefing(self) -> None:
        self.app.ask(
            self.puzzle.scenario.title, f"{self.puzzle.terms.goal}\n\n{self.puzzle.scenario.briefing}"
        )

    def open_menu(self) -> None:
        self.app.ask(
            "Puzzle",
            _NOT_KEPT,
            Choice("Leave", self.app.pop),
            Choice("Settings", partial(self.app.go, routes.ToSettings())),
            Choice("Keys", partial(menus.open_keys, self.app)),
            Choice("Resume", primary=True),
        )

    def resumed(self) -> None:
        """Back to the card, not to a review of the finished game."""

    # Drawing

    def make_room(self, room: Rect) -> None:
        self._card_area = cut(room, "left", card.WIDTH)
        self._framed &= self.app.ui.px(room) == self.board.camera.viewport

    def _first_sight(self, view: State) -> list[Hex]:
        return list(scene_of(view, area(self.puzzle.terms.shows)))

    def _frame(self, hexes: Sequence[Hex]) -> None:
        """All of the position, however small that makes it."""
        self.board.camera.fit(hexes, 0.6)

    def _bring_into_view(self, hexes: Sequence[Hex]) -> None:
        """It is all in view."""

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        title = self.puzzle.scenario.title
        card.draw_card(ui, self._card_area, self._caption, title, self._draw_body, self._choices())

    def _headline(self, view: State) -> Headline:
        """Who won with this try's dice is not the verdict."""
        if view.outcome and not (self.review or self.tools.current):
            return Headline(None, "The turn is over", "The verdict is on the left.")
        return super()._headline(view)

    def _draw_body(self, column: Column) -> None:
        if self.verdict:
            card.draw_verdict(column, self.puzzle, self.verdict, self._route.demonstrates)
        elif self._ended:
            self._says_judging = True
            column.text(self._trouble or "Trying your plan against every roll…", theme.MUTED)
        elif self._route.demonstrates:
            column.text("Watch the answer.", theme.ACCENT, 15, "semibold")
            column.text(self.puzzle.terms.lesson)
        else:
            card.draw_task(column, self.puzzle, "hint" in self._route.aids)

    def _choices(self) -> list[list[Choice]]:
        leave, again = Choice("Leave", self.app.pop), Choice("Try again", self._try_again)
        if self._route.demonstrates:
            return [[Choice("Now you try", self._try_again, primary=self._ended), leave]]
        if self.verdict and self.verdict.passed:
            onward = (
                [[Choice("Next", partial(self.app.go, self._next.route), primary=True)]] if self._next else []
            )
            return [*onward, [again, leave]]
        wants_hint = self.puzzle.terms.hint and "hint" not in self._route.aids
        aid = Choice("Hint", self._show_hint) if wants_hint else Choice("Show the answer", self._show_answer)
        return [[aid], [again._replace(primary=self._ended), leave]]
