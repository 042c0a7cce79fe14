"""A game in the server's memory, and the connections to it.

One lock covers a change and its writing, and updates are made under it: nobody hears of what is not on disk.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from redwinter.engine import IllegalCommand
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.history import Viewer
from redwinter.net import protocol as p
from redwinter.net.limits import Allowance, ServerLimits
from redwinter.net.links import hash_of
from redwinter.net.referee import Referee
from redwinter.net.store import GameStore
from redwinter.net.stored_game import StoredGame
from redwinter.net.updates import UpdateStream

_BURST_SECONDS: Final = 3
_SLOW: Final = {"undo": 5, "answer": 20, "save": 100}
"""The requests that may go through the whole history, and how many others each counts as."""
_COSTS: Final = _SLOW | {"add_note": 5, "erase_note": 5, "chat": 5, "offer": 5, "join": 5}
_BYTES_A_REQUEST: Final = 2000
_MOST_TOO_FAST: Final = 100


class ServerServices(NamedTuple):
    store: GameStore
    limits: ServerLimits
    off_loop: Callable[[Callable[[], Any]], Awaitable[Any]]
    """Runs slow work in another thread."""
    started: float


class _Client:
    def __init__(self, socket: ServerConnection, viewer: Viewer, token_hash: bytes) -> None:
        self.socket, self.viewer, self.token_hash = socket, viewer, token_hash
        self.has_news = asyncio.Event()
        self.sending = asyncio.Lock()
        self.dismissal: p.ServerRefusal | None = None

    def dismiss(self, refusal: p.ServerRefusal) -> None:
        self.dismissal = refusal
        self.has_news.set()


class OpenGame:
    def __init__(self, number: int, services: ServerServices) -> None:
        self._number, self._services, self._limits = number, services, services.limits
        self._lock = asyncio.Lock()
        self._referee: Referee | None = None
        self._clients: list[_Client] = []
        self._left_at = dict.fromkeys(SIDES, services.started)
        rate = self._limits.requests_a_second
        self._allowances = {viewer: Allowance(rate, _BURST_SECONDS) for viewer in (*SIDES, "watcher")}
        self.visitors = 0
        """Connections that are using it, counted by the server."""

    async def serve(self, socket: ServerConnection, viewer: Viewer, greeting: p.JoinGreeting) -> None:
        """Until the connection ends. Raises ServerRefusal, StorageError or ConnectionClosed."""
        client = self._admit(socket, viewer, hash_of(greeting.token))
        try:
            stream = await self._welcome(client, greeting)
            tasks = [asyncio.create_task(job(client, stream)) for job in (self._listen, self._push_news)]
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                async with self._lock:  # so that no change is cut off from its writing
                    for task in tasks:
                        task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            # The listener's failure comes first: it dismisses everybody, and so ends the other task too.
            next(task for task in tasks if not task.cancelled()).result()
        finally:
            self._clients.remove(client)
            if viewer != "watcher":
                self._left_at[viewer] = time.monotonic()
                self._announce()

    def _admit(self, socket: ServerConnection, viewer: Viewer, token_hash: bytes) -> _Client:
        limits, others = self._limits, [c for c in self._clients if c.viewer == viewer and not c.dismissal]
        if not self._allowances[viewer].take(_COSTS["join"]):
            raise p.ServerRefusal("busy", "This link is being used too often. Wait a moment.")
        if viewer == "watcher" and len(others) >= limits.watchers:
            raise p.ServerRefusal("limit", f"The game has {limits.watchers} watchers, which is the limit.")
        if viewer != "watcher" and len(others) >= limits.connections_a_side:  # the oldest is likeliest dead
            reason = f"This link has been opened elsewhere, and {limits.connections_a_side} is the limit."
            others[0].dismiss(p.ServerRefusal("replaced", reason))
        self._clients.append(client := _Client(socket, viewer, token_hash))
        return client

    async def _welcome(self, client: _Client, greeting: p.JoinGreeting) -> UpdateStream:
        viewer, off_loop = client.viewer, self._services.off_loop
        async with self._lock:
            if client.dismissal:
                raise client.dismissal
            if greeting.replaces:
                await self._change_link(client, hash_of(greeting.replaces))
            self._referee = referee = self._referee or await off_loop(self._load)
            await self._settle(referee, viewer != "watcher" and referee.arrive(viewer))
            stream: UpdateStream = await off_loop(
                partial(UpdateStream, referee, viewer, greeting.known, greeting.checksum)
            )
        self._announce()
        game = referee.stored.match.game
        scenario, options = game.scenario.model_dump(mode="json"), tuple(sorted(game.options))
        await client.socket.send(
            p.Welcome(viewer=viewer, scenario=scenario, options=options).model_dump_json()
        )
        return stream

    async def _change_link(self, client: _Client, old_hash: bytes) -> None:
        """Unless that is done already. Whoever came by the old link must leave."""
        store = self._services.store
        if client.viewer != "watcher" and not store.find(client.token_hash):
            await store.change_link(old_hash, client.token_hash)
        if not (found := store.find(client.token_hash)) or found[:2] != (self._number, client.viewer):
            raise p.ServerRefusal("link", "That link cannot be changed.")
        for other in self._clients:
            if other.viewer == client.viewer and other.token_hash != client.token_hash:
                other.dismiss(p.ServerRefusal("link", "This seat now has another link."))

    def _load(self) -> Referee:
        store = self._services.store
        return Referee(StoredGame.read(store.path, *store.read(self._number)), self._limits)

    async def _listen(self, client: _Client, stream: UpdateStream) -> None:
        too_fast = 0
        async for data in client.socket:
            request = p.read_request(data)
            if self._allowances[client.viewer].take(
                _COSTS.get(request.type, 1) + len(data) // _BYTES_A_REQUEST
            ):
                reply, too_fast = await self._answer(client, request), 0
            else:
                reason = f"The server takes {self._limits.requests_a_second:g} requests a second on a link."
                if (too_fast := too_fast + 1) > _MOST_TOO_FAST:
                    raise p.ServerRefusal("busy", reason)
                reply = p.Reply(id=request.id, refusal=("", reason), too_fast=True)
            await self._send_news(client, stream, reply)
            await asyncio.sleep(0)  # requests that are already waiting would otherwise hold up other games

    async def _answer(self, client: _Client, request: p.Request) -> p.Reply:
        viewer, off_loop, refusal = client.viewer, self._services.off_loop, None
        async with self._lock:
            if client.dismissal:
                raise client.dismissal
            referee = self._referee
            assert referee
            try:
                if request.type == "save":
                    return p.Reply(id=request.id, save=await off_loop(partial(referee.save_for, viewer)))
                if viewer == "watcher":
                    return p.Reply(id=request.id, refusal=("", "A watcher can only watch."))
                if request.type in _SLOW:
                    await off_loop(partial(referee.carry_out, viewer, request))
                else:
                    referee.carry_out(viewer, request)
            except IllegalCommand as error:
                refusal = error.rule, error.reason
            except Exception:
                self._forget()
                raise
            await self._settle(referee, has_changed=not refusal)  # a take-back may be refused part way
        self._announce(but=client)
        return p.Reply(id=request.id, refusal=refusal)

    async def follow_orders(self) -> None:
        """Call when a player may have been away for long enough."""
        async with self._lock:
            if self._referee and self._clients:
                await self._settle(self._referee, has_changed=False)
        self._announce()

    async def _settle(self, referee: Referee, has_changed: bool) -> None:
        long_ago = time.monotonic() - self._limits.away_seconds
        away = {side for side in SIDES if side not in self._present() and self._left_at[side] <= long_ago}
        try:
            if referee.follow_orders(away) or has_changed:
                await self._services.store.write(self._number, referee.stored.change())
        except Exception:
            self._forget()
            raise

    def _forget(self) -> None:
        """Memory may now be ahead of the disk, so everybody starts again from the disk."""
        self._referee = None
        for client in self._clients:
            client.dismiss(p.ServerRefusal("busy", "The server must read the game again."))

    def _present(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if any(client.viewer == side for client in self._clients))

    def _announce(self, but: _Client | None = None) -> None:
        for client in self._clients:
            if client is not but:
                client.has_news.set()

    async def _push_news(self, client: _Client, stream: UpdateStream) -> None:
        with suppress(ConnectionClosed):
            while await client.has_news.wait():
                client.has_news.clear()
                await self._send_news(client, stream)

    async def _send_news(self, client: _Client, stream: UpdateStream, reply: p.Reply | None = None) -> None:
        async with client.sending:
            while True:
                async with self._lock:
                    if client.dismissal:
                        raise client.dismissal
                    update = stream.next_update(self._present(), reply)
                if update:
                    await client.socket.send(update.model_dump_json())
                if not stream.has_more:
                    return
                await asyncio.sleep(0)
