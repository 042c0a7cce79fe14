"""The play screen for a game on a server."""

from functools import partial

from redwinter.engine.queries.counters import SIDES
from redwinter.host.received_files import scenario_warning
from redwinter.net.my_games import MyGame
from redwinter.net.remote_seat import RemoteSeat
from redwinter.storage.files import StorageError
from redwinter.ui.play import menus
from redwinter.ui.play.online import dialogs, strip
from redwinter.ui.play.online.session import OnlineSession
from redwinter.ui.play.screen import GameScreen
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.invitations import show_links, show_own_link
from redwinter.ui.shared.saving import ask_to_save
from redwinter.ui.widgets import Rect, Ui, cut

_NOT_YET = "The server keeps this game. You can save it once it is over."


class OnlineGameScreen(GameScreen):
    """It takes over a seat that is ready."""

    session: OnlineSession

    def __init__(self, app: AppContext, remote: RemoteSeat, entry: MyGame) -> None:
        super().__init__(app, OnlineSession(remote, self._on_animation, entry.seen))
        self._remote, self._entry = remote, entry
        self._chat = dialogs.ChatDialog(app, self.session)
        self._strip = Rect(0, 0, 1, 1)
        self._lines_heard = len(remote.chat)
        self._clocks: list[str] = []
        self._has_saved_copy = False
        entry.title, entry.viewer = remote.view.config.scenario.title[:200], remote.viewer
        if side := self.session.seated:
            if (name := remote.players.names.get(side)) is None:  # his first visit
                self.session.set_orders(side, app.settings.orders[side], remote.players.defence)
                if not entry.invitations and (warning := scenario_warning(remote.view.config.scenario)):
                    app.notify(warning)
            entry.name = entry.name or name or ""
            if entry.name != name:
                remote.set_name(entry.name)
        self._remember()

    def _remember(self) -> None:
        self._entry.seen = self.session.seen
        try:
            self._entry.save()
        except StorageError as error:
            self.app.notify(f"Keep the link: this game cannot be added to your list. {error}", "error")

    def update(self, seconds: float) -> None:
        session, remote = self.session, self._remote
        session.holds_news = self.review is not None
        self._ended |= not session.match  # the result waits for the save
        super().update(seconds)
        if session.match and not self._has_saved_copy:
            self._finish()
        while remote.refusals:
            self.app.refuse(str(remote.refusals.pop(0)))
        while session.notices:
            self.app.notify(session.notices.pop(0), "error")
        if any(line.side != session.seated for line in remote.chat[self._lines_heard :]):
            self.app.sounds.play("turn")
        self._lines_heard = len(remote.chat)
        if self._chat in self.app.dialogs:
            self._entry.lines_read = len(remote.chat)
        clocks = [strip.clock_text(remote.seconds_left(side) or 0) for side in SIDES]
        if clocks != self._clocks:
            self._clocks = clocks
            self.app.redraw()

    def _finish(self) -> None:
        match, self._has_saved_copy = self.session.match, True
        assert match
        if not self._entry.is_saved:
            match.autosave()
            match.close()
            self._entry.is_saved = not match.unsaved
            self._remember()
        self.app.dialogs.clear()
        self.show_result()

    def _rename(self, name: str) -> None:
        self._remote.set_name(name)
        self._entry.name = name
        self._remember()

    def _show_own_link(self) -> None:
        is_settled = self._remote.is_connected and not self._remote.has_unanswered
        why_not = None if is_settled else "Wait until the server has answered."
        show_own_link(self.app, self._entry, self._change_link, why_not)

    def _change_link(self) -> None:
        try:
            self._entry.change_link()
        except StorageError as error:
            self.app.notify(f"Your link stays as it was. {error}", "error")
            return
        self.app.home()
        self.app.go(routes.ToJoining(self._entry))

    def _open_game_menu(self) -> None:
        rename = partial(dialogs.ask_for_name, self.app, self._entry.name, self._rename)
        links = partial(show_links, self.app, self._entry) if self._entry.invitations else None
        dialogs.open_game_menu(self.app, self.session, rename, self._show_own_link, links)

    def open_menu(self) -> None:
        app, match = self.app, self.session.match
        watching = None if self.session.seated else "Only a player can do this."
        items: list[menus.MenuItem] = [
            ("Save as…", self.save_as, "Ctrl+S", None if match else _NOT_YET),
            ("Briefing", self.open_briefing, "B", None),
            ("Charts", partial(menus.open_charts, app), "X", None),
            ("Replay the last turn", self.replay_last_turn, "P", None),
            ("Review the game", self.open_review, "Shift+P", None),
            *self.tools.entries(),
            ("Chat", self._chat.open, "Ctrl+M", watching),
            ("Take-back, draw, resign", self._open_game_menu, "", watching),
            ("Settings", partial(app.go, routes.ToSettings()), "", None),
            ("Keys", partial(menus.open_keys, app), "?", None),
            ("Help", partial(app.open_help, "distant-play"), "F1", None),
        ]
        note = "The server keeps the game. Play online, in the main menu, brings you back here."
        menus.show_menu(app, self._entry.title, items, note)

    def save_as(self) -> None:
        if match := self.session.match:
            ask_to_save(self.app, match)
        else:
            self.app.notify(_NOT_YET)

    def _key(self, name: str) -> bool:
        if name == "Ctrl+M" and self.session.seated:
            self._chat.open()
            return True
        return super()._key(name)

    def close(self) -> None:
        self._remember()
        super().close()

    def make_room(self, area: Rect) -> None:
        self._strip = cut(area, "top", strip.HEIGHT)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        fresh = self._remote.chat[self._entry.lines_read :]
        unread = sum(line.side != self.session.seated and not line.is_notice for line in fresh)
        was_sent = not (self._entry.invitations or self._entry.old_address)
        actions = strip.StripActions(
            self._chat.open, self._open_game_menu, self._show_own_link if was_sent else None
        )
        strip.draw(ui, self._strip, self.app, self.session, unread, actions)
