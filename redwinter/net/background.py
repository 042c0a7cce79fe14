"""A server in a thread of this process, as when a player hosts a game from the window."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import aclosing, closing
from pathlib import Path
from typing import Any

from redwinter.net.connection import NetworkError
from redwinter.net.server import GameServer, cannot_listen
from redwinter.net.socket_errors import socket_cause
from redwinter.storage.files import StorageError


class BackgroundServer:
    """`settings` are a GameServer's. Raises NetworkError."""

    def __init__(self, folder: Path, **settings: Any) -> None:
        self._started: Future[GameServer] = Future()
        self._thread = threading.Thread(target=self._run, args=(folder, settings), name="server", daemon=True)
        self._thread.start()
        try:
            self._server = self._started.result()
        except StorageError as error:
            raise NetworkError(str(error)) from error

    def _run(self, folder: Path, settings: dict[str, Any]) -> None:
        with closing(asyncio.Runner()) as runner:
            try:
                runner.get_loop()
            except OSError as error:  # on Windows even the loop needs a connection to this machine
                cause = socket_cause(error)
                self._started.set_exception(NetworkError(f"The server cannot start: {cause}."))
            else:
                runner.run(self._serve(folder, settings))

    async def _serve(self, folder: Path, settings: dict[str, Any]) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            server = GameServer(folder, **settings)
        except Exception as error:
            self._started.set_exception(error)
            return
        async with aclosing(server):
            self._started.set_result(server)
            await self._stop.wait()

    def listen(self, host: str, port: int) -> int:
        """Returns the port."""
        try:
            return asyncio.run_coroutine_threadsafe(self._server.listen(host, port), self._loop).result()
        except (OSError, UnicodeError) as error:
            raise NetworkError(cannot_listen(host, port, error)) from error

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()
