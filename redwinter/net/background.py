"""A server in a thread of this process, as when a player hosts a game from the window."""

import asyncio
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from redwinter.net.connection import NetworkError
from redwinter.net.server import cannot_listen, running_server
from redwinter.storage.files import StorageError


class BackgroundServer:
    """It is listening once it is made. `settings` are running_server's. Raises NetworkError."""

    def __init__(self, folder: Path, host: str, port: int, **settings: Any) -> None:
        self.host = host
        self._started: Future[int] = Future()
        serving = self._serve(folder, port, settings)
        self._thread = threading.Thread(target=asyncio.run, args=(serving,), name="server", daemon=True)
        self._thread.start()
        try:
            self.port = self._started.result()
        except StorageError as error:
            raise NetworkError(str(error)) from error
        except (OSError, UnicodeError) as error:
            raise NetworkError(cannot_listen(host, port, error)) from error

    async def _serve(self, folder: Path, port: int, settings: dict[str, Any]) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            async with running_server(folder, self.host, port, **settings) as bound:
                self._started.set_result(bound)
                await self._stop.wait()
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()
