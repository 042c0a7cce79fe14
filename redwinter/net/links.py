"""A server's address, and a link: that address with a token after it."""

import ipaddress
import logging
import re
import secrets
from hashlib import sha256
from typing import Final, NamedTuple
from urllib.parse import urlsplit

DEFAULT_PORT: Final = 1939
TOKEN_PATTERN: Final = "^[0-9a-f]{32}$"
SILENT: Final = logging.getLogger("redwinter.websockets")
"""For websockets, which at its lower levels would log the messages, and with them the tokens."""
SILENT.disabled = True
_SCHEMES: Final = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_WRAPPING: Final = " \t\r\n<>\"'“”‘’().,;/"
"""What mail and chat put around a link."""


class GameLink(NamedTuple):
    server: str
    token: str

    def __str__(self) -> str:
        return f"{self.server}/{self.token}"


def new_token() -> str:
    return secrets.token_hex(16)


def hash_of(token: str) -> bytes:
    """A token has 128 random bits, so its hash needs neither salt nor slowness."""
    return sha256(token.encode()).digest()


def parse_server(text: str) -> str:
    """The address in full, as in "wss://example.org/redwinter". Raises ValueError, which never repeats it."""
    text = text.strip(_WRAPPING)
    is_bare = "://" not in text
    try:
        parts = urlsplit(f"ws://{text}" if is_bare else text)
        port = parts.port or (DEFAULT_PORT if is_bare else None)
        (parts.hostname or "").encode("idna")
    except ValueError:
        raise ValueError("the server's name or port is malformed") from None
    if parts.scheme not in _SCHEMES or not parts.hostname or re.search(r"[\x00-\x20@?#]", text):
        raise ValueError("a server's address looks like ws://name:1939 or wss://name")
    return server_address(parts.hostname, port, _SCHEMES[parts.scheme] == "wss") + parts.path


def server_address(host: str, port: int | None, is_secure: bool = False) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"{'wss' if is_secure else 'ws'}://{name}{f':{port}' if port else ''}"


def parse_link(text: str) -> GameLink:
    """Raises ValueError, which never repeats the token."""
    server, _, token = "".join(text.split()).strip(_WRAPPING).rpartition("/")
    if "://" not in server:
        raise ValueError(
            "that is no link to a game: one looks like ws://name:1939/ and 32 letters and digits"
        )
    if not re.match(TOKEN_PATTERN, token.lower()):
        raise ValueError("the link is cut short or mistyped: it should end in 32 letters and digits")
    return GameLink(parse_server(server), token.lower())


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_on_this_machine(server: str) -> bool:
    return is_loopback(urlsplit(server).hostname or "")


def plain_text_warning(server: str) -> str | None:
    """What to tell a player before anything is sent to this server."""
    if server.startswith("wss:") or is_on_this_machine(server):
        return None
    return (
        f"{server} is not encrypted. Anyone on the network between you and it can read the game "
        "and take your seat."
    )
