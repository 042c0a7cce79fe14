"""Creating a game on a server: this computer's own, or another."""

import socket
from concurrent.futures import Future
from functools import partial
from typing import Final, Literal

from redwinter.engine import Scenario
from redwinter.engine.queries.counters import PEOPLE, Side
from redwinter.net.connection import NetworkError, create_game
from redwinter.net.links import DEFAULT_PORT, GameLink, parse_server, server_address
from redwinter.net.my_games import MyGame, my_games, usual_name
from redwinter.net.own_server import EVERY_ADDRESS, ONLY_THIS_MACHINE, OWN_SERVER
from redwinter.net.protocol import MAX_NAME
from redwinter.storage.files import StorageError
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.new_game import NewGameScreen
from redwinter.ui.screens.online.waiting import in_background
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.invitations import HOLDS_THE_SECRETS, after_any_warning
from redwinter.ui.widgets import Column, Span, cut

_Place = Literal["here", "server"]
_PLACES: Final[dict[_Place, str]] = {"here": "This computer", "server": "A server"}
_LABELS: Final = 110
_CLOCKS: Final = (0, 15, 30, 45, 60, 90, 120, 180, 240, 360, 1440, 3 * 1440, 7 * 1440, 14 * 1440, 30 * 1440)


def _clock_words(minutes: int) -> str:
    if not minutes:
        return "None"
    days, plural = minutes // 1440, "s" * (minutes >= 2880)
    return f"{days} day{plural} each" if days else f"{minutes} min each"


class HostingScreen(NewGameScreen):
    start_label = "Create the game"

    def __init__(self, app: AppContext, scenario: Scenario) -> None:
        super().__init__(app, scenario)
        hosted = [game.listens_on for game in my_games()[0] if game.listens_on]
        self.side: Side = scenario.first_player
        self.place: _Place = "here"
        self.name, self.server, self.key, self.clock = usual_name(), "", "", 0
        self.is_open_to_others, self.own_address = False, socket.gethostname()
        self.port = str(hosted[0][1] if hosted else DEFAULT_PORT)
        self._creating: Future[MyGame] | None = None

    def _start(self) -> None:
        try:
            if self.place == "server":
                after_any_warning(
                    self.app, server := parse_server(self.server), partial(self._create, server, None)
                )
                return
            if not (self.port.isascii() and self.port.isdigit() and 0 < int(self.port) < 65536):
                raise ValueError("a port is a number from 1 to 65535")
            name = self.own_address if self.is_open_to_others else ONLY_THIS_MACHINE
            public = parse_server(server_address(name.strip(), int(self.port)))
        except ValueError as error:
            self.app.ask("Check the address", [Span(f"{str(error)[0].upper()}{str(error)[1:]}.", plain=True)])
            return
        self._create(public, (EVERY_ADDRESS if self.is_open_to_others else ONLY_THIS_MACHINE, int(self.port)))

    def _create(self, public: str, listens_on: tuple[str, int] | None) -> None:
        side, name, options, key = self.side, self.name, sorted(self.options), self.key
        clock = _CLOCKS[self.clock] or None

        def create() -> MyGame:
            server = OWN_SERVER.start(*listens_on) if listens_on else public
            links = create_game(server, self.scenario, options, clock, OWN_SERVER.key if listens_on else key)
            game = MyGame(address=str(links.pop(side)), title=self.scenario.title, viewer=side, name=name)
            game.invitations = {viewer: str(GameLink(public, link.token)) for viewer, link in links.items()}
            game.listens_on = listens_on
            game.save()
            return game

        self._creating = self._creating or in_background(create)

    def update(self, seconds: float) -> None:
        if (creating := self._creating) and creating.done():
            self._creating = None
            try:
                self.app.go(routes.ToJoining(creating.result()))
            except (NetworkError, StorageError) as error:
                self.app.ask("The game was not created", [Span(str(error), plain=True)])

    def _draw_players(self, ui: w.Ui, column: Column) -> None:
        change = partial(partial, setattr, self)

        def field(label: str, name: str, limit: int, placeholder: str = "", secret: bool = False) -> None:
            row, value = column.field(label, _LABELS), getattr(self, name)
            w.text_input(
                ui, row, label, value, change(name), limit=limit, placeholder=placeholder, secret=secret
            )

        column.heading("Host a game", "Creating it…" * bool(self._creating), size=theme.HEADING)
        w.segmented(ui, column.field("I play the", _LABELS), PEOPLE, self.side, change("side"))
        field("My name", "name", MAX_NAME)
        box, shown = cut(column.field("Chess clock", _LABELS), "left", 200), _clock_words(_CLOCKS[self.clock])
        w.stepper(ui, box, "Chess clock", self.clock, 0, len(_CLOCKS) - 1, change("clock"), shown=shown)
        column.space(8)
        w.segmented(ui, column.field("It is kept on", _LABELS), _PLACES, self.place, change("place"))
        if self.place == "server":
            field("Address", "server", 300, "wss://example.org")
            field("Key", "key", 200, "if the server needs one", secret=True)
            column.text(
                "The server holds the dice and all that is hidden, and neither player can look.", theme.MUTED
            )
            return
        column.text(HOLDS_THE_SECRETS, theme.MUTED)
        column.checkbox("Let other computers connect", self.is_open_to_others, change("is_open_to_others"))
        if self.is_open_to_others:
            field("My address", "own_address", 250)
            text = (
                "Give the name or number by which your friend reaches this computer. Across the internet, "
                "your router must forward the port. The connection is not encrypted."
            )
            column.text(text, theme.MUTED)
        else:
            column.text("Tick that for a friend elsewhere, or only this computer can join.", theme.MUTED)
        field("Port", "port", 5)
