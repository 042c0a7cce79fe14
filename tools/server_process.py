"""`redwinter serve` in a process of its own, and a relay whose connections can be cut. Loopback only."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from redwinter.engine.queries.history import Viewer
from redwinter.net.links import hash_of, new_token
from redwinter.net.server import VIEWERS
from redwinter.net.store import GameChange, GameStore

LOOPBACK = "127.0.0.1"


class ServerProcess:
    def __init__(self, folder: Path, port: int = 0) -> None:
        command = [sys.executable, "-m", "redwinter", "serve", "--port", str(port), "--data", str(folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self._output = self.process.stdout
        self.address = self._output.readline().split()[-1]
        self.port = int(self.address.rpartition(":")[2])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._output.close()


def put_in_store(folder: Path, games: Sequence[GameChange]) -> list[Mapping[Viewer, str]]:
    """Add games to a folder that no server is using, and return their tokens."""
    tokens: list[Mapping[Viewer, str]] = [{viewer: new_token() for viewer in VIEWERS} for _ in games]

    async def put() -> None:
        store = GameStore(folder)
        hashes = ({viewer: hash_of(token) for viewer, token in each.items()} for each in tokens)
        await asyncio.gather(*map(store.create, hashes, games))
        await store.close()

    asyncio.run(put())
    return tokens


class Relay:
    """Passes bytes between clients and a server's port. `heard` is all that the server sent, in order."""

    def __init__(self, port: int) -> None:
        self.heard = bytearray()
        self.is_deaf = False
        """What the server sends is dropped, as on a line that has half failed."""
        self._writers: set[asyncio.StreamWriter] = set()
        self._started: Future[int] = Future()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(port),), daemon=True)
        self._thread.start()
        self.address = f"ws://{LOOPBACK}:{self._started.result()}"

    def cut(self) -> None:
        async def cut() -> None:
            self.is_deaf = False
            for writer in list(self._writers):
                writer.transport.abort()

        asyncio.run_coroutine_threadsafe(cut(), self._loop).result()

    def close(self) -> None:
        self.cut()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    async def _run(self, port: int) -> None:
        async def relay(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
            with suppress(OSError, asyncio.CancelledError):
                from_server, to_server = await asyncio.open_connection(LOOPBACK, port)
                await asyncio.gather(
                    self._pass(from_client, to_server), self._pass(from_server, to_client, True)
                )
            to_client.close()

        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(relay, LOOPBACK, 0)
        self._started.set_result(server.sockets[0].getsockname()[1])
        await self._stop.wait()
        server.close()

    async def _pass(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, is_server: bool = False
    ) -> None:
        self._writers.add(sink)
        with suppress(OSError):
            while (data := await source.read(65536)) and not sink.is_closing():
                if is_server:
                    self.heard += data
                if not (is_server and self.is_deaf):
                    sink.write(data)
        self._writers.discard(sink)
        sink.close()
