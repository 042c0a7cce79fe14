"""A real server on the loopback address, and clients for it."""

import json
import time
from contextlib import ExitStack, closing

from websockets.sync.client import connect

from redwinter.engine import load_scenario
from redwinter.engine.queries.counters import SIDES
from redwinter.net.background import BackgroundServer
from redwinter.net.connection import create_game
from redwinter.net.limits import ServerLimits
from redwinter.net.links import GameLink
from redwinter.net.protocol import PROTOCOL_VERSION
from redwinter.net.remote_seat import RemoteSeat
from redwinter.net.stored_game import ServedState, StoredGame
from redwinter.storage.match import Match
from tools.server_process import LOOPBACK, Relay, put_in_store

PATIENCE = 20


class Served(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.server, self.seats, self.port = folder, None, [], 0
        self.callback(self.stop)

    def start(self, invite_key="", tls=None, **limits):
        """Again on the same port, if it has run before."""
        self.stop()
        limits = ServerLimits(**{"requests_a_second": 100_000} | limits)
        self.server = BackgroundServer(self.folder, limits=limits, invite_key=invite_key, tls=tls)
        self.port = self.server.listen(LOOPBACK, self.port)
        self.address = f"{'wss' if tls else 'ws'}://{LOOPBACK}:{self.port}"
        return self

    def stop(self):
        if self.server:
            self.server.close()

    def create(self, scenario="17.7", options=(), **more):
        if not self.server:
            self.start()
        return create_game(self.address, load_scenario(scenario), options, **more)

    def plant(self, *games, **limits):
        """Start with these games, as they stand, in the store. Returns the links of each."""
        self.stop()
        tokens = put_in_store(self.folder, [StoredGame(Match(game), ServedState()).whole() for game in games])
        self.start(**limits)
        return [{viewer: GameLink(self.address, token) for viewer, token in each.items()} for each in tokens]

    def relay(self):
        return self.enter_context(closing(Relay(self.port)))

    def seat(self, link, through=None, replaces=None):
        seat = self.enter_context(
            closing(RemoteSeat(link._replace(server=through.address) if through else link, replaces))
        )
        self.seats.append(seat)
        self.until(lambda: seat.is_ready or seat.trouble)
        return seat

    def both(self, links):
        """The Soviet seat and the Finnish."""
        seats = {side: self.seat(links[side]) for side in SIDES}
        self.settle()
        return seats["soviet"], seats["finnish"]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, [(seat.trouble, seat.refusals) for seat in self.seats]
            for seat in self.seats:
                seat.poll(0.001)

    def settle(self):
        """Until every request has its reply, and each seat has heard of all that they did."""
        seats = [seat for seat in self.seats if seat.is_connected]
        self.until(lambda: not any(seat.has_unanswered for seat in seats))
        for seat in seats:
            kept, seat.refusals = seat.refusals, []
            seat.claim_time() if seat.viewer == "watcher" else seat.set_name(
                seat.players.names.get(seat.viewer, "")
            )
            self.until(lambda seat=seat: not seat.has_unanswered)
            seat.refusals = kept

    def raw(self, link=None):
        return Raw(
            self.enter_context(connect(self.address, proxy=None, close_timeout=1, max_queue=None)), link
        )


class Raw:
    """A client that sends whatever it is given. `heard` has every message from the server."""

    def __init__(self, socket, link):
        self.socket, self.heard, self.seat, self._sent = socket, [], None, 0
        if link:
            self.send({"type": "join", "protocol": PROTOCOL_VERSION, "token": link.token})
            while (message := self.hear())["type"] != "refused" and not self.seat:
                pass
            self.refusal = message.get("reason")

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def hear(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        self.seat = message.get("seat") or self.seat
        return message

    def ask(self, request):
        """The reply, or the message that refuses the connection."""
        self._sent += 1
        self.send({"id": f"r{self._sent}"} | request if isinstance(request, dict) else request)
        while (message := self.hear())["type"] != "refused" and not message["reply"]:
            pass
        return message.get("reply") or message
