"""By file: noticing that a game has gone back to before dice that this computer had rolled."""

from contextlib import suppress
from pathlib import Path

from redwinter.engine.queries.counters import Side
from redwinter.storage import folders
from redwinter.storage.files import StorageError, read_limited, write_atomically
from redwinter.storage.match import Match


class DiceSeen:
    """Rolling a die that was rolled here before counts as one reload. Looking at an old file does not."""

    def __init__(self, match: Match) -> None:
        self._match, self._rolled = match, match.game.record().rolled
        self._has_counted = False

    def follow(self) -> None:
        """Call after each change."""
        match = self._match
        before, self._rolled = self._rolled, match.game.record().rolled
        if self._rolled <= before or not (side := match.local_side):
            return
        most = self._most_rolled(side)
        if before < most and not self._has_counted:
            match.reloads[side], self._has_counted = match.reloads.get(side, 0) + 1, True
        if self._rolled > most:
            with suppress(StorageError):  # the autosave will say that the disk is failing
                write_atomically(self._path(side), b"%d" % self._rolled)

    def _most_rolled(self, side: Side) -> int:
        try:
            return int(read_limited(self._path(side), 20))
        except (StorageError, ValueError):
            return 0

    def _path(self, side: Side) -> Path:
        return folders.sent() / f"{self._match.id}-{side}.dice"
