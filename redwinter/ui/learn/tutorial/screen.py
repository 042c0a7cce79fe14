"""The play screen with a lesson beside it."""

from collections.abc import Sequence
from functools import partial

from redwinter.engine import Command, Scenario
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.learning.path import record_tutorial
from redwinter.ui.learn.tutorial import card
from redwinter.ui.learn.tutorial.cues import Cue, cue_for, press
from redwinter.ui.learn.tutorial.lessons import PLAYER
from redwinter.ui.learn.tutorial.script import ScriptedSession, tutorial_match
from redwinter.ui.play import PlayScreen, control_keys, menus
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Rect, Ui, cut

_NOT_KEPT = "The tutorial is not saved, and leaves your own games as they are."


class TutorialScreen(PlayScreen):
    session: ScriptedSession
    warns_of_loose_ends = False  # a lesson says when to end the phase

    def __init__(self, app: AppContext) -> None:
        super().__init__(app, tutorial_match(), ScriptedSession)
        self.lesson = self.session.lesson
        """The lesson on the card. It stays until what it set off has been shown."""
        self._card_area = Rect(0, 0, 1, 1)
        self._first_battle = next(scenario for scenario in shipped_scenarios() if scenario.beginner)

    # Following the script

    def update(self, seconds: float) -> None:
        self._ended = True  # the last lessons tell the result, so the end screen waits for its button
        super().update(seconds)

    def _follow_decision(self) -> None:
        super()._follow_decision()
        lesson = self.session.lesson
        if lesson is not self.lesson and not self.session.animations.current:
            self._framed &= lesson.scene == self.lesson.scene and self._is_in_view(lesson.scene)
            self.lesson, self.panels.tab = lesson, lesson.panel
            if not self.session.step and (notice := record_tutorial()):
                self.app.notify(notice, "error")
            self._put_down()
            self.app.ui.forget("lesson")
            self.app.guard()

    def _put_down(self) -> None:
        while self.mode and self.mode.cancel():
            pass

    @property
    def cue(self) -> Cue | None:
        """What to do next; None while there is only something to watch, or a card to read."""
        task = self.session.task
        if self.review:
            return press("Close", control_keys.CLOSE_REVIEW)
        if not (task and self.mode):
            return None
        if self.overlays.measures:
            return Cue("Press Sight again to put it away.", control=control_keys.overlay("sight"))
        return cue_for(self.mode, task)

    # Input

    def submit(self, command: Command) -> bool:
        if not self.session.expects(command):
            self._nudge()
            return False
        return super().submit(command)

    def click_hex(self, hex_: Hex, shift: bool) -> None:
        if self.overlays.measures or self.review:
            super().click_hex(hex_, shift)
        elif self.session.animations.current:
            self.skip()
        elif self.cue and hex_ == self.cue.hex:
            if hex_ in self.view.stacks[PLAYER]:
                self._put_down()  # or another stack, picked with the N key, would move there
            super().click_hex(hex_, False)
        else:
            self._nudge()

    def grab_hex(self, hex_: Hex) -> bool:
        """The lessons go by clicks, so a drag always moves the map."""
        return False

    def _nudge(self) -> None:
        if cue := self.cue:
            self.app.notify(f"No harm done, but this lesson needs something else. {cue.text}", "refusal")
            self._framed &= self._is_in_view((cue.hex,) * bool(cue.hex))
        elif self.session.is_reading:
            self.app.notify(
                "Nothing to do on the map yet. Press Next when you have read the card.", "refusal"
            )

    def save_as(self) -> None:
        self.app.notify(_NOT_KEPT)

    def _play_on(self, index: int) -> None:
        self.app.notify("In a real game this starts a new one from here. The tutorial keeps to its lessons.")

    def open_menu(self) -> None:
        self.app.ask(
            "Tutorial",
            _NOT_KEPT,
            Choice("Leave", self.app.home),
            Choice("Start again", partial(self.app.go, routes.ToTutorial())),
            Choice("Settings", partial(self.app.go, routes.ToSettings())),
            Choice("Keys", partial(menus.open_keys, self.app)),
            Choice("Resume", primary=True),
        )

    def resumed(self) -> None:
        """Back to the card, not to a review of the finished game."""

    def _offer(self, scenario: Scenario) -> None:
        self.app.go(routes.ToNewGame(scenario, {PLAYER: "human", ENEMY[PLAYER]: "easy"}))

    # Drawing

    def make_room(self, area: Rect) -> None:
        self._card_area = cut(area, "left", card.WIDTH)
        self._framed &= self.app.ui.px(area) == self.board.camera.viewport

    def _first_sight(self, view: State) -> list[Hex]:
        return list(self.lesson.scene)

    def _frame(self, hexes: Sequence[Hex]) -> None:
        """All of the scene, however small that makes it."""
        self.board.camera.fit(hexes, 1.8)

    def _bring_into_view(self, hexes: Sequence[Hex]) -> None:
        """Each lesson frames its own scene."""

    def _is_in_view(self, hexes: Sequence[Hex]) -> bool:
        camera = self.board.camera
        return all(camera.viewport.collidepoint(camera.to_screen(hex_)) for hex_ in hexes)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        cue = self.cue
        if self.lesson.flags:
            card.name_flags(ui, self.board, self.view)
        if cue:
            card.point_at(ui, self.board, cue)
        card.draw_card(ui, self._card_area, self.lesson, self.view, cue, self._choices(cue))

    def _choices(self, cue: Cue | None) -> list[Choice]:
        choices = [Choice("Leave the tutorial", self.app.home)]
        if self.review or self.session.animations.current:
            return choices
        if self.session.is_reading:
            return [Choice("Next", self._read_on, primary=True), *choices]
        if not self.session.step:
            battle = self._first_battle
            return [Choice(f"Play {battle.title}", partial(self._offer, battle), primary=True), *choices]
        if cue and cue.hex and not self._is_in_view((cue.hex,)):
            return [Choice("Show me where", partial(self._frame, self.lesson.scene)), *choices]
        return choices

    def _read_on(self) -> None:
        self.session.read_on()
        self._answered()
