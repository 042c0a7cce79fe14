"""The play screen for a match that this computer holds."""

from redwinter.engine import Command
from redwinter.storage.match import Match
from redwinter.ui.play import handover, menus
from redwinter.ui.play.coach import Coach
from redwinter.ui.play.local_session import LocalSession
from redwinter.ui.play.screen import GameScreen
from redwinter.ui.play.tools.defence import DefenceTool
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.saving import ask_to_save
from redwinter.ui.widgets import Ui


class PlayScreen(GameScreen):
    session: LocalSession

    def __init__(
        self, app: AppContext, match: Match, session_kind: type[LocalSession] = LocalSession
    ) -> None:
        self.app, self.match, self.board = app, match, app.board  # the session may animate at once
        super().__init__(app, session_kind(match, self._on_animation))
        self.coach = Coach(app, self.session.host, super().submit, self.undo)

    def update(self, seconds: float) -> None:
        self.coach.update()
        super().update(seconds)
        if self.session.host.computer_fault and not (self.app.dialogs or self.session.animations.current):
            menus.open_computer_fault(self.app, self.session)

    def submit(self, command: Command) -> bool:
        return not self.coach.holds_up(self.session.question, command) and super().submit(command)

    def close(self) -> None:
        self.coach.close()
        super().close()

    def open_menu(self) -> None:
        position = self.view if self.review else self.session.view
        menus.open_menu(self.app, self.session, position, self.replay_last_turn, self.open_review, self.tools)

    def save_as(self) -> None:
        ask_to_save(self.app, self.session.match)

    def _take_seat(self) -> None:
        self.session.hand_over()
        self.map_input.cursor = self.overlays.anchor = None  # they would tell of the other's plans
        self.app.ui.start_afresh()

    def _leave_orders(self) -> None:
        self.session.is_leaving_orders = True
        self.tools.open_orders()

    def draw(self, ui: Ui) -> None:
        self.session.is_leaving_orders &= isinstance(self.tools.current, DefenceTool)
        self._follow_decision()
        if (side := self.session.awaited) and not self.review:
            handover.draw(ui, self.app, self.session, side, self._take_seat, self._leave_orders)
            return
        super().draw(ui)
