"""The client's end of the socket: single questions, and a connection to a game that mends itself."""

import asyncio
import queue
import random
import socket
import ssl
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Final, NamedTuple, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, WebSocketException
from websockets.frames import CloseCode

from redwinter.engine import Scenario
from redwinter.engine.queries.history import Viewer
from redwinter.net import protocol as p
from redwinter.net.limits import MAX_ANSWER_BYTES, MAX_REQUEST_BYTES
from redwinter.net.links import SILENT, GameLink, is_on_this_machine
from redwinter.net.socket_errors import socket_cause

_ANSWER_SECONDS: Final = 20
_PING_SECONDS: Final = 10
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 15.0
_INBOX_BYTES: Final = 4_000_000
"""Enough for all that happens while the player reads the help, and nobody takes it in."""
_FAILURES: Final = (OSError, EOFError, WebSocketException, p.ServerRefusal)

M = TypeVar("M")


class NetworkError(Exception):
    """The server cannot be reached, has refused, or makes no sense. The message is one line for a player."""

    def __init__(self, reason: str, *, may_pass: bool = False) -> None:
        super().__init__(reason)
        self.may_pass = may_pass
        """Trying again later may help."""


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        return exc  # a token goes only to the server that its link names


def _open(server: str) -> connect:
    return _Connect(
        server,
        proxy=None if is_on_this_machine(server) else True,
        compression=None,
        max_size=MAX_ANSWER_BYTES,
        max_queue=4,
        ping_interval=_PING_SECONDS,
        ping_timeout=2 * _PING_SECONDS,
        close_timeout=1,
        logger=SILENT,
    )


def _read(data: str | bytes) -> p.ServerMessage:
    try:
        message = p.read_server_message(data)
    except p.ServerRefusal as error:
        raise NetworkError(f"The server's answer makes no sense. {error}") from None
    if isinstance(message, p.Refused):
        raise p.ServerRefusal(message.code, message.reason)
    return message


def _explained(server: str, error: Exception) -> NetworkError:
    if isinstance(error, p.ServerRefusal):
        return NetworkError(str(error), may_pass=error.code in ("busy", "fault"))
    if isinstance(error, ssl.SSLCertVerificationError):
        return NetworkError(f"The certificate of {server} cannot be trusted: {error.verify_message}.")
    if isinstance(error, ConnectionClosed):
        if any(frame and frame.code == CloseCode.MESSAGE_TOO_BIG for frame in (error.sent, error.rcvd)):
            limit = (
                MAX_REQUEST_BYTES if error.rcvd and error.rcvd_then_sent is not False else MAX_ANSWER_BYTES
            )
            return NetworkError(f"A message was larger than the limit of {limit:,} bytes.")
        return NetworkError(f"The connection to {server} was lost.", may_pass=True)
    if isinstance(error, InvalidHandshake | EOFError | ssl.SSLError):
        cause = "no Red Winter server answers there, or it wants the other of ws:// and wss://"
    elif isinstance(error, TimeoutError):
        cause = "it does not answer"
    elif isinstance(error, socket.gaierror):
        cause = "no machine has that name"
    elif isinstance(error, OSError) and error.errno:
        cause = socket_cause(error)
    else:
        cause = "the connection failed"
    return NetworkError(f"Cannot reach {server}: {cause}.", may_pass=True)


def _ask(server: str, greeting: p.Greeting, kind: type[M]) -> M:
    async def ask() -> p.ServerMessage:
        async with asyncio.timeout(_ANSWER_SECONDS), _open(server) as connection:
            with suppress(ConnectionClosed):  # a full server refuses before it listens
                await connection.send(greeting.model_dump_json())
            return _read(await connection.recv())

    try:
        answer = asyncio.run(ask())
    except _FAILURES as error:
        raise _explained(server, error) from None
    if not isinstance(answer, kind):
        raise NetworkError("The server's answer makes no sense.")
    return answer


def create_game(
    server: str,
    scenario: Scenario,
    options: Iterable[str] = (),
    clock_minutes: int | None = None,
    key: str = "",
) -> dict[Viewer, GameLink]:
    """Waits for the answer, as does the next. Raises NetworkError."""
    greeting = p.CreateGreeting(
        scenario=scenario.model_dump(mode="json"),
        options=tuple(options),
        clock_minutes=clock_minutes,
        key=key,
    )
    return {
        viewer: GameLink(server, token) for viewer, token in _ask(server, greeting, p.Created).tokens.items()
    }


def game_summaries(server: str, tokens: Sequence[str]) -> dict[str, tuple[Viewer, p.GameSummary]]:
    """By token, for those that the server knows."""
    found: dict[str, tuple[Viewer, p.GameSummary]] = {}
    for first in range(0, len(tokens), p.MAX_STATUSES):
        some = tuple(tokens[first : first + p.MAX_STATUSES])
        games = _ask(server, p.StatusGreeting(tokens=some), p.Statuses).games
        found |= {token: game for token, game in zip(some, games, strict=False) if game}
    return found


class Disconnection(NamedTuple):
    error: NetworkError
    was_at_fault: bool = False
    """The server failed on a request, which must not be sent again."""


class GameConnection:
    """A thread that connects, and connects again after ever longer pauses. What it hears goes to `inbox`.

    `greet` is called in that thread, and only while the inbox is empty and all from it has been dealt with.
    """

    def __init__(self, server: str, greet: Callable[[], p.JoinGreeting]) -> None:
        self.inbox: queue.Queue[p.ServerMessage | Disconnection] = queue.Queue()
        self._inbox_bytes = 0
        self._server, self._greet = server, greet
        self._has_worked = False
        self._loop = asyncio.new_event_loop()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._task = self._loop.create_task(self._keep_connected())
        self._thread = threading.Thread(target=self._run, name="connection", daemon=True)
        self._thread.start()

    def send(self, request: p.Request, after_seconds: float = 0) -> None:
        """Never waits. If the connection is lost the request may be too, so send it again after a Welcome."""
        put, text = self._outbox.put_nowait, request.model_dump_json()
        with suppress(RuntimeError):  # the thread has given up
            self._loop.call_soon_threadsafe(self._loop.call_later, after_seconds, put, text)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(2)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    async def _keep_connected(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            self._has_worked = False
            try:
                await self._converse()
            except NetworkError as error:
                end = Disconnection(error)
            except _FAILURES as error:
                is_fault = isinstance(error, p.ServerRefusal) and error.code == "fault"
                self._has_worked &= not isinstance(error, p.ServerRefusal)
                end = Disconnection(_explained(self._server, error), is_fault)
            self._outbox = asyncio.Queue()
            self.inbox.put(end)
            if not end.error.may_pass:
                return
            pause = _FIRST_PAUSE if self._has_worked else min(2 * pause, _LONGEST_PAUSE)
            await asyncio.sleep(pause * random.uniform(0.5, 1))  # so that not all come back at once
            while self.inbox.unfinished_tasks:
                await asyncio.sleep(0.01)

    async def _converse(self) -> None:
        async with _open(self._server) as connection:
            with suppress(ConnectionClosed):  # a full server refuses before it listens
                await connection.send(self._greet().model_dump_json())
            async with asyncio.timeout(3 * _ANSWER_SECONDS):
                data = await connection.recv()
            sender = asyncio.create_task(self._send_all(connection))
            try:
                while True:
                    await self._deliver(message := _read(data), len(data))
                    self._has_worked |= isinstance(message, p.Update)
                    data = await connection.recv()
            finally:
                sender.cancel()

    async def _send_all(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await connection.send(await self._outbox.get())

    async def _deliver(self, message: p.ServerMessage, size: int) -> None:
        while self._inbox_bytes > _INBOX_BYTES and not self.inbox.empty():
            await asyncio.sleep(0.005)
        self._inbox_bytes = size + (0 if self.inbox.empty() else self._inbox_bytes)
        self.inbox.put(message)
