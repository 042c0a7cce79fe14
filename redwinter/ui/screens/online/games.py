"""The player's games on servers, and whose move it is in each."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Final

from redwinter.engine.queries.counters import ENEMY, PEOPLE
from redwinter.engine.queries.history import Viewer
from redwinter.net.connection import NetworkError, game_summaries
from redwinter.net.links import parse_link
from redwinter.net.my_games import MyGame, entry_for, my_games, usual_name
from redwinter.net.own_server import OWN_SERVER
from redwinter.net.protocol import MAX_NAME, GameSummary
from redwinter.storage.files import StorageError
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.screens.online.waiting import in_background
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, Span, Ui, cut

_Summaries = dict[str, tuple[Viewer, GameSummary]]
_ASK_AGAIN_SECONDS: Final = 15
_NONE_YET: Final = (
    "Play someone at another computer, live or over weeks. Host a game and send its link, "
    "or join with a link that you were sent. There are no accounts."
)


def _ask(server: str, games: list[MyGame]) -> _Summaries:
    for game in games:
        if game.listens_on:
            with suppress(NetworkError):  # another window may be serving it
                OWN_SERVER.start(*game.listens_on)
    return game_summaries(server, [game.link.token for game in games])


class OnlineGamesScreen(Screen):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._asking: dict[str, Future[_Summaries]] = {}
        self._answers: dict[str, _Summaries | None] = {}
        self._link, self._name = "", usual_name()
        self.resumed()

    def resumed(self) -> None:
        self._games, self._damaged = my_games()
        self._ask_in = 0.0

    def update(self, seconds: float) -> None:
        self._ask_in -= seconds
        if self._ask_in <= 0:
            self._ask_in = _ASK_AGAIN_SECONDS
            # A finished game that is hosted here may still have to reach the opponent.
            live = [game for game in self._games if game.listens_on or not game.is_saved]
            for server in {game.link.server for game in live} - self._asking.keys():
                games = [game for game in live if game.link.server == server]
                self._asking[server] = in_background(partial(_ask, server, games))
        for server in [server for server, future in self._asking.items() if future.done()]:
            try:
                self._answers[server] = self._asking.pop(server).result()
            except NetworkError:
                self._answers[server] = None
            self.app.redraw()

    def _ask_for_link(self) -> None:
        def join() -> None:
            entry = entry_for(parse_link(self._link))
            entry.name = self._name
            self.app.go(routes.ToJoining(entry))

        def body(column: Column) -> None:
            change, problem = partial(partial, setattr, self), None
            row = column.field("Link", 80)
            w.text_input(
                column.ui, row, "Link", self._link, change("_link"), placeholder="Paste it here", limit=400
            )
            row = column.field("My name", 80)
            w.text_input(column.ui, row, "My name", self._name, change("_name"), limit=MAX_NAME)
            try:
                parse_link(self._link)
            except ValueError as error:
                problem = (
                    f"{str(error)[0].upper()}{str(error)[1:]}." if self._link else "Paste the link first."
                )
                if self._link:
                    column.text([Span(problem, theme.ACCENT, plain=True)])
            dialog.choices = Choice("Cancel"), Choice("Join the game", join, True, disabled=problem)

        self._link = ""
        self.app.show(dialog := Dialog("Join a game", body=body, width=640))
        self.app.ui.forget("Link")
        self.app.ui.focus = "Link"

    def _ask_to_remove(self, game: MyGame) -> None:
        def remove() -> None:
            try:
                game.forget()
            except StorageError as error:
                self.app.notify(str(error), "error")
            self.resumed()

        text = "The game stays on its server, but you cannot get back to it without this link:\n\n"
        words = [Span(text), Span(game.address, theme.LINK, plain=True)]
        choices = Choice("Keep it", primary=True), Choice("Remove", remove)
        self.app.show(Dialog("Remove it from the list?", words, choices, width=620))

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, "Play online", width=1000)
        host = partial(self.app.go, routes.ToChooser(to_host=True))
        w.button(ui, cut(bar, "right", 160, 8), "Host a game", host, hotkey="H")
        w.button(ui, cut(bar, "right", 120, 8), "Join", self._ask_for_link, hotkey="J")
        w.button(ui, cut(bar, "right", 140), "How it works", partial(self.app.open_help, "distant-play"))
        with w.scroll(ui, body, "online games", gap=8, main=True) as column:
            column.heading("My games", size=theme.HEADING)
            if not self._games:
                column.text(_NONE_YET, theme.MUTED)
            for game in self._games:
                self._draw_game(ui, column.row(64), game)
            for path in self._damaged:
                column.text(
                    [Span(f"{path} cannot be read. Its link may still be in it.", theme.BAD, plain=True)]
                )

    def _draw_game(self, ui: Ui, row: Rect, game: MyGame) -> None:
        ui.fill(row, theme.CARD, theme.RADIUS)
        row, server, key = row.inflate(-28, -18), game.link.server, game.path.stem
        found = (self._answers.get(server) or {}).get(game.link.token)
        summary = found[1] if found else None
        remove, join = partial(self._ask_to_remove, game), partial(self.app.go, routes.ToJoining(game))
        w.button(ui, cut(row, "right", 90, 8).inflate(0, -12), "Remove", remove, key=f"remove {key}")
        w.button(ui, cut(row, "right", 90, 16).inflate(0, -12), "Open", join, key=f"open {key}")
        status, is_mine = self._status(game, summary)
        colour = theme.ACCENT if is_mine else theme.MUTED
        ui.text(
            cut(row, "right", 190, 12),
            status,
            colour,
            weight="semibold" if is_mine else "regular",
            align="right",
        )
        ui.text(cut(row, "top", 24), game.title, size=16, weight="semibold", may_shorten=True)
        facts = ["Watching"]
        if game.viewer and game.viewer != "watcher":
            opponent = summary and summary.names.get(ENEMY[game.viewer])
            facts = [f"You play the {PEOPLE[game.viewer]}" + (f" against {opponent}" if opponent else "")]
        facts += [f"Turn {summary.turn}"] if summary else []
        facts.append("Kept on this computer" if game.listens_on else server)
        ui.text(row, " · ".join(facts), theme.MUTED, may_shorten=True)

    def _status(self, game: MyGame, summary: GameSummary | None) -> tuple[str, bool]:
        server = game.link.server
        if game.is_saved or (summary and not summary.waiting_for):
            return "Over", False
        if summary and summary.waiting_for:
            is_mine = summary.waiting_for == game.viewer
            return "Your move" if is_mine else f"{PEOPLE[summary.waiting_for]} to move", is_mine
        if server not in self._answers:
            return "Asking…", False
        return "Server out of reach" if self._answers[server] is None else "Not on its server", False
