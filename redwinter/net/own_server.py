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
        self._hosts: dict[int, str] = {}
        """By port. Each game's links name the port that it was created with."""
        self._lock = threading.Lock()

    def start(self, host: str, port: int) -> str:
        """Have it listen there too, and return its address for this machine. Raises NetworkError."""
        with self._lock:
            self._server = self._server or BackgroundServer(folders.server(), invite_key=self.key)
            if not (port in self._hosts and (is_loopback(host) or self._hosts[port] == host)):
                self._hosts.pop(port, None)
                self._server.listen(host, port)
                self._hosts[port] = host
            return server_address(ONLY_THIS_MACHINE, port)

    def stop(self) -> None:
        if self._server:
            self._server.close()
        self._server, self._hosts = None, {}


OWN_SERVER: Final = OwnServer()
