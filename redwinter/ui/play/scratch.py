"""Try it: the play screen for a scratch copy, which lies over the real game's and is thrown away."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.storage.match import Match
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.local_screen import PlayScreen
from redwinter.ui.shared.context import AppContext
from redwinter.ui.verdict import verdict
from redwinter.ui.widgets import Choice, Rect, Span, Ui, cut

_COLOUR: Final = (112, 66, 176)
_NOT_KEPT: Final = "A scratch copy is never saved. Your game is waiting as you left it."


class ScratchScreen(PlayScreen):
    def __init__(self, app: AppContext, match: Match) -> None:
        super().__init__(app, match)
        self._framed = True  # the map stays where the player had it
        self._strip = Rect(0, 0, 1, 1)

    def _bring_into_view(self, hexes: Sequence[Hex]) -> None:
        if self._last_mode:  # the first decision is the one that he was just looking at
            super()._bring_into_view(hexes)

    def _start_again(self) -> None:
        self.tools.close()
        self._close_review()
        while not self.session.why_no_undo():
            self.undo()

    def save_as(self) -> None:
        self.app.notify(_NOT_KEPT)

    def _play_on(self, index: int) -> None:
        self.app.notify("In a scratch copy, Undo goes back as far as you like.")

    def open_menu(self) -> None:
        self.app.ask(
            "Trying it", _NOT_KEPT, Choice("Go on trying"), Choice("Back to the game", self.app.pop, True)
        )

    def show_result(self) -> None:
        if outcome := self.session.view.outcome:
            text = f"{verdict(outcome.winner, outcome.level)}. {outcome.reason}"
            choices = (
                Choice("Look at it"),
                Choice("Undo", self.undo),
                Choice("Back to the game", self.app.pop, True),
            )
            self.app.ask("This try would end the game", [Span(text, plain=True)], *choices)

    def make_room(self, area: Rect) -> None:
        self._strip = cut(area, "top", 40)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        ui.outline(self.map_area, _COLOUR, 0, 4)
        ui.panel(self._strip, _COLOUR)
        bar = self._strip.inflate(-20, -10)
        leave = cut(bar, "right", w.button_width(ui, "Back to the game", "Ctrl+T"), 8)
        w.button(ui, leave, "Back to the game", self.app.pop, style="banner", hotkey="Ctrl+T")
        again = cut(bar, "right", w.button_width(ui, "Start again"), 8)
        why = self.session.why_no_undo() and "Nothing has been tried yet."
        w.button(ui, again, "Start again", self._start_again, style="banner", disabled=why or None)
        ui.text(
            cut(bar, "left", ui.measure("Trying it", 15, "bold") + 2, 10), "Trying it", size=15, weight="bold"
        )
        what = "Hidden units are guesses" if self.view.uses(FOG_OF_WAR) else "You move both sides"
        if self.view.config.has_noted_hexes and not self.view.uses(FOG_OF_WAR):
            what = "Noted hexes that you did not know are guesses"
        ui.text(bar, f"{what}, with other dice. Nothing is saved.", size=theme.SMALL + 1, may_shorten=True)
