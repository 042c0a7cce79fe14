"""The server: it greets connections, creates games, and keeps in memory only those that somebody has open."""

import asyncio
import gc
import logging
import ssl
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from hmac import compare_digest
from pathlib import Path
from socket import gaierror
from typing import Any, Final

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from redwinter.engine import ScenarioError
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.history import Viewer
from redwinter.engine.queries.scenarios import parse_scenario
from redwinter.host.matches import new_match
from redwinter.net import protocol as p
from redwinter.net.limits import MAX_REQUEST_BYTES, Allowance, ServerLimits
from redwinter.net.links import SILENT, hash_of, is_loopback, new_token
from redwinter.net.open_game import OpenGame, ServerServices
from redwinter.net.socket_errors import socket_cause
from redwinter.net.store import GameChange, GameStore
from redwinter.net.stored_game import ServedState, StoredGame
from redwinter.storage.files import StorageError

VIEWERS: Final[tuple[Viewer, ...]] = (*SIDES, "watcher")
_LOG: Final = logging.getLogger("redwinter.server")
_NEW_GAMES_BURST_SECONDS: Final = 100
_CLOSED_GAMES_A_COLLECTION: Final = 100
_CONNECTIONS_A_COLLECTION: Final = 500
_REFUSAL_SECONDS: Final = 2


def cannot_listen(host: str, port: int, error: OSError | UnicodeError) -> str:
    cause = "no such address"
    if isinstance(error, OSError) and not isinstance(error, gaierror) and error.errno:
        cause = socket_cause(error)
    return f"Cannot listen on {host}, port {port}: {cause}."


class GameServer:
    """Have it `listen`, and `aclose` it at the end. Raises StorageError."""

    def __init__(
        self,
        folder: Path,
        *,
        tls: ssl.SSLContext | None = None,
        invite_key: str = "",
        limits: ServerLimits | None = None,
    ) -> None:
        store, limits = GameStore(folder), limits or ServerLimits()
        self._store, self._limits, self._invite_key, self._tls = store, limits, invite_key, tls
        self._listeners: dict[int, Server] = {}
        self._worker = ThreadPoolExecutor(1)  # more would only take the interpreter's lock from the loop
        self._services = ServerServices(store, limits, self._off_loop, time.monotonic())
        self._games: dict[int, OpenGame] = {}
        self._games_closed = self._connections_ended = 0
        self._connections = Counter[str]()
        self._new_games = Allowance(limits.new_games_a_second, _NEW_GAMES_BURST_SECONDS)
        self._timers: set[asyncio.Task[None]] = set()

    async def _off_loop(self, work: Callable[[], Any]) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def listen(self, host: str, port: int) -> int:
        """Beside any other ports, and instead of this one's address until now. Raises OSError."""
        await self._stop_listening(port)
        listener = await serve(
            self._handle,
            host,
            port,
            ssl=self._tls,
            origins=[None],  # a web page that a player visits must not be able to reach his server
            compression=None,
            max_size=MAX_REQUEST_BYTES,
            max_queue=4,
            close_timeout=_REFUSAL_SECONDS,
            server_header=None,
            logger=SILENT,
            backlog=1024,
        )
        bound: int = next(iter(listener.sockets)).getsockname()[1]
        self._listeners[bound] = listener
        return bound

    async def _stop_listening(self, port: int) -> None:
        if listener := self._listeners.pop(port, None):
            listener.close()
            await listener.wait_closed()

    async def aclose(self) -> None:
        for port in list(self._listeners):
            await self._stop_listening(port)
        for timer in self._timers:
            timer.cancel()
        await self._store.close()
        self._worker.shutdown()

    async def _handle(self, socket: ServerConnection) -> None:
        address = (socket.remote_address or ("",))[0]
        self._connections[address] += 1
        try:
            await self._converse(socket, address)
        except ConnectionClosed:
            pass
        except Exception as error:
            refusal = error if isinstance(error, p.ServerRefusal) else _refusal_for(error)
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(_REFUSAL_SECONDS):
                    await socket.send(p.Refused(code=refusal.code, reason=str(refusal)).model_dump_json())
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]
            self._connections_ended += 1
            if self._connections_ended % _CONNECTIONS_A_COLLECTION == 0:
                gc.collect(1)  # each leaves cycles behind, and `serve` by itself collects only the youngest

    async def _converse(self, socket: ServerConnection, address: str) -> None:
        limits = self._limits
        if self._connections.total() > limits.connections:
            raise p.ServerRefusal("busy", f"The server is full, with {limits.connections:,} connections.")
        if self._connections[address] > limits.connections_an_address and not is_loopback(address):
            raise p.ServerRefusal(
                "busy", f"One address may have {limits.connections_an_address} connections."
            )
        try:
            async with asyncio.timeout(limits.greeting_seconds):
                greeting = p.read_greeting(await socket.recv())
        except TimeoutError:
            raise p.ServerRefusal("busy", f"No greeting came in {limits.greeting_seconds:g} s.") from None
        if isinstance(greeting, p.JoinGreeting):
            await self._join(socket, greeting)
        elif isinstance(greeting, p.CreateGreeting):
            await socket.send((await self._create(greeting)).model_dump_json())
        else:
            await socket.send(p.Statuses(games=list(map(self._summary, greeting.tokens))).model_dump_json())

    def _summary(self, token: str) -> tuple[Viewer, p.GameSummary] | None:
        if not (found := self._store.find(hash_of(token))):
            return None
        summary = ServedState.model_validate_json(found[2]).summary
        return (found[1], summary) if summary else None

    async def _create(self, greeting: p.CreateGreeting) -> p.Created:
        limits = self._limits
        if self._invite_key and not compare_digest(hash_of(greeting.key), hash_of(self._invite_key)):
            given = "That is not its key." if greeting.key else "Ask its host for the key."
            raise p.ServerRefusal("key", f"This server needs a key to create a game. {given}")
        if self._store.count >= limits.stored_games:
            raise p.ServerRefusal(
                "limit", f"The server has {limits.stored_games:,} games, which is its limit."
            )
        if not self._new_games.take():
            raise p.ServerRefusal("busy", f"The server creates {limits.new_games_a_second:g} games a second.")
        change = await self._off_loop(partial(_new_game, greeting))
        tokens = {viewer: new_token() for viewer in VIEWERS}
        await self._store.create({viewer: hash_of(token) for viewer, token in tokens.items()}, change)
        return p.Created(tokens=tokens)

    async def _join(self, socket: ServerConnection, greeting: p.JoinGreeting) -> None:
        tokens = filter(None, (greeting.token, greeting.replaces))
        if not (found := next(filter(None, (self._store.find(hash_of(token)) for token in tokens)), None)):
            raise p.ServerRefusal("link", "The server has no game with that link, or its player changed it.")
        number, viewer, _ = found
        if number not in self._games:
            if len(self._games) >= self._limits.open_games:
                raise p.ServerRefusal("busy", f"The server is full, with {len(self._games):,} games open.")
            self._games[number] = OpenGame(number, self._services)
            self._look_in_later(number)
        game = self._games[number]
        game.visitors += 1
        try:
            await game.serve(socket, viewer, greeting)
        finally:
            game.visitors -= 1
            self._look_in_later(number)

    def _look_in_later(self, number: int) -> None:
        """Whoever is gone will by then count as away, and a game that nobody has open leaves memory."""
        game = self._games[number]
        game.visitors += 1

        async def look_in() -> None:
            await asyncio.sleep(self._limits.away_seconds + 0.05)
            try:
                await game.follow_orders()
            except Exception as error:
                _refusal_for(error)
            game.visitors -= 1
            if not game.visitors:
                del self._games[number]
                self._games_closed += 1
                if self._games_closed % _CLOSED_GAMES_A_COLLECTION == 0:
                    gc.collect()  # `serve` seldom does otherwise

        self._timers.add(timer := asyncio.create_task(look_in()))
        timer.add_done_callback(self._timers.discard)


def _new_game(greeting: p.CreateGreeting) -> GameChange:
    try:
        match = new_match(parse_scenario(greeting.scenario, "scenario"), greeting.options)
    except (ScenarioError, ValueError) as error:
        raise p.ServerRefusal("scenario", str(error)) from None
    clock = dict.fromkeys(SIDES, 60.0 * greeting.clock_minutes) if greeting.clock_minutes else None
    return StoredGame(match, ServedState(seconds_left=clock)).whole()


def _refusal_for(error: Exception) -> p.ServerRefusal:
    """Log the trouble. The client hears no details, which could be of something hidden."""
    if isinstance(error, StorageError):
        _LOG.error("%s", error)
        return p.ServerRefusal("busy", "The server cannot read or write this game just now.")
    _LOG.error("a fault in the program", exc_info=error)
    return p.ServerRefusal("fault", "The server met a fault in the program, and the game stays as it was.")
