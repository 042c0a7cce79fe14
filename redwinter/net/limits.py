"""What a server takes, all well above real play. docs/server.md lists these."""

import time
from dataclasses import dataclass
from typing import Final

MAX_REQUEST_BYTES: Final = 256 * 1024
MAX_ANSWER_BYTES: Final = 32 * 1024 * 1024
"""What a client takes in one message. The longest is a finished game's save."""
MAX_KNOWN_EVENTS: Final = 200_000
"""What a client takes in all. A campaign has some thousands."""
MAX_CHAT_LINES: Final = 5000


@dataclass(frozen=True)
class ServerLimits:
    stored_games: int = 100_000
    open_games: int = 2500
    connections: int = 6000
    connections_an_address: int = 100
    """The loopback address is exempt, since a proxy brings everybody in through it."""
    connections_a_side: int = 4
    watchers: int = 30
    commands_a_game: int = 20_000
    requests_a_second: float = 100
    """For each link. A slow or long request counts as several."""
    new_games_a_second: float = 5
    greeting_seconds: float = 10
    away_seconds: float = 30
    """How long a player must have been gone before his orders act, so that a hiccup decides nothing."""


class Allowance:
    """A steady rate, with room for a burst of so many seconds' worth."""

    def __init__(self, per_second: float, burst_seconds: float) -> None:
        self._rate, self._most = per_second, per_second * burst_seconds
        self._left, self._at = self._most, time.monotonic()

    def take(self, cost: float = 1) -> bool:
        now, cost = time.monotonic(), min(cost, self._most)
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        if self._left < cost:
            return False
        self._left -= cost
        return True
