"""The moment between choosing a game on a server and seeing it."""

from redwinter.net.connection import NetworkError
from redwinter.net.my_games import MyGame
from redwinter.net.own_server import OWN_SERVER
from redwinter.net.remote_seat import RemoteSeat
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.invitations import after_any_warning, show_links
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Column, Span, Ui


class JoiningScreen(Screen):
    def __init__(self, app: AppContext, entry: MyGame) -> None:
        super().__init__(app)
        self._entry, self._problem = entry, ""
        self._seat: RemoteSeat | None = None
        self._is_new = not entry.path.exists()
        self._has_begun = False

    def _connect(self) -> None:
        if self._entry.listens_on:
            try:
                OWN_SERVER.start(*self._entry.listens_on)
            except NetworkError as error:  # another window may be serving it, so go on
                self._problem = str(error)
        self._seat = RemoteSeat(self._entry.link, self._entry.old_link)

    def update(self, seconds: float) -> None:
        if not self._has_begun:
            self._has_begun = True
            if self._is_new:
                after_any_warning(self.app, self._entry.link.server, self._connect)
            else:
                self._connect()
        if not (seat := self._seat):
            if not self.app.dialogs:  # he would rather not
                self.app.pop()
        elif seat.poll():
            self.app.redraw()
            if seat.is_ready:
                self._seat, is_first_visit = None, not self._entry.seen
                self.app.go(routes.ToOnlineGame(seat, self._entry))
                if self._entry.invitations and is_first_visit:
                    show_links(self.app, self._entry)

    def close(self) -> None:
        if self._seat:
            self._seat.close()

    def draw(self, ui: Ui) -> None:
        body, _ = frame(self, ui, "Join a game", width=760)
        column, trouble = Column(ui, body.move(0, 40), gap=12), self._seat and self._seat.trouble
        is_hopeless = trouble and not trouble.may_pass
        column.heading("The game cannot be joined" if is_hopeless else "Connecting…", size=theme.HEADING)
        column.text([Span(self._entry.link.server, theme.MUTED, plain=True)])
        if trouble:
            column.text([Span(f"{trouble} {self._problem}", theme.ACCENT, plain=True)])
            if trouble.may_pass:
                column.text("It keeps trying. If a friend hosts the game, Red Winter must be running there.")
            w.button(ui, w.cut(column.row(), "left", 120), "Give up", self.app.pop)
