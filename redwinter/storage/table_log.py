"""The table aid's log: a text file with a line for each roll, which is only ever added to."""

import os
from datetime import datetime
from pathlib import Path
from typing import Final, NamedTuple

from redwinter.storage import folders
from redwinter.storage.files import StorageError, unused_path
from redwinter.storage.terminal import printable

_BYTES_SHOWN: Final = 500_000


class LoggedRoll(NamedTuple):
    time: str
    result: str
    figures: str

    def __str__(self) -> str:
        return "\t".join(map(printable, self))


class TableLog:
    def __init__(self) -> None:
        self.path = folders.table_log()
        self.rolls = _latest(self.path)

    def add(self, result: str, figures: str) -> None:
        """Raises StorageError, but still has the roll in `rolls`."""
        self.rolls.append(roll := LoggedRoll(f"{datetime.now():%Y-%m-%d %H:%M}", result, figures))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                file.seek(max(0, file.tell() - 1))
                unfinished = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * unfinished + f"{roll}\n".encode(errors="replace"))
        except OSError as error:
            raise StorageError(self.path, f"it cannot be written: {error.strerror}") from error

    def put_aside(self) -> Path:
        """Begin afresh, and return where the old log now is. Raises StorageError."""
        kept = unused_path(self.path.parent, f"{self.path.stem} {datetime.now():%Y-%m-%d}", self.path.suffix)
        try:
            os.rename(self.path, kept)
        except OSError as error:
            raise StorageError(self.path, f"it cannot be renamed: {error.strerror}") from error
        self.rolls = []
        return kept


def _latest(path: Path) -> list[LoggedRoll]:
    """A line that the player has added himself is shown as it is."""
    try:
        with path.open("rb") as file:
            skipped = file.seek(max(0, path.stat().st_size - _BYTES_SHOWN))
            lines = file.read().decode("utf-8-sig", errors="replace").splitlines()[bool(skipped) :]
    except OSError:
        return []
    rows = (line.split("\t", 2) if line.count("\t") > 1 else ("", line, "") for line in lines if line.strip())
    return [LoggedRoll(*(printable(part) for part in row)) for row in rows]
