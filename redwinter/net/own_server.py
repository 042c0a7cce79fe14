"""The server that a player runs from the window. It lasts until the program ends."""

import threading
from typing import Final

from redwinter.net.background import BackgroundServer
from redwinter.net.links import is_loopback, new_token, server_address
from redwinter.storage import folders

ONLY_THIS_MACHINE: Final = "127.0.0.1"
EVERY_ADDRESS: Final = "0.0.0.0"


class OwnServer:
    def __init__(self) -> None:
        self.key = new_token()
        """Nobody but this program may create games on it."""
        self._server: BackgroundServer | None = None
        self._lock = threading.Lock()

    def start(self, host: str, port: int) -> str:
        """Have it listen there, and return its address for this machine. Raises NetworkError."""
        with self._lock:
            server = self._server
            if not (server and server.port == port and (is_loopback(host) or server.host == host)):
                self.stop()
                self._server = BackgroundServer(folders.server(), host, port, invite_key=self.key)
            return server_address(ONLY_THIS_MACHINE, port)

    def stop(self) -> None:
        if self._server:
            self._server.close()
        self._server = None


OWN_SERVER: Final = OwnServer()
