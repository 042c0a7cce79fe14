"""The player's saved games: listing, renaming and deleting them."""

import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from redwinter.storage import folders
from redwinter.storage.document import MAX_BYTES, SUFFIX, Document, Summary, glance, parse
from redwinter.storage.files import StorageError, listing, read_limited, unused_path
from redwinter.storage.journal import files_of, journal_of, read_entry, spare_of

_KEEP_DELETED_SECONDS = 30 * 24 * 3600
_LAST_LINE = 100_000  # bytes enough for most last lines of a journal


@dataclass(frozen=True)
class Entry:
    path: Path
    written: float

    @cached_property
    def summary(self) -> Summary | None:
        """Read when first wanted. None if a glance is not enough; opening the file gives the cause."""
        for read in (glance, _whole_file):
            for source in (self.path, spare_of(self.path)):
                with suppress(OSError, StorageError, ValueError, TypeError):
                    if source.is_file():
                        latest = _later(read(source), _last_journal_entry(self.path))
                        return Summary.model_validate(latest.get("summary"))
        return None

    @property
    def is_autosave(self) -> bool:
        return self.path.parent == folders.autosaves()

    @property
    def name(self) -> str:
        return self.summary.name if self.summary else self.path.name

    @property
    def caption(self) -> str:
        return f"{self.name} · {self.summary.turn}" if self.summary else self.name


def saved_games() -> list[Entry]:
    """Named saves and autosaves, the latest first."""
    return _by_date(folders.saves(), folders.autosaves())


def latest(*, tried: bool = False) -> Entry | None:
    """What Continue opens: the game played last that is unfinished and did not end in a fault.

    If `tried`, it is one that really opens; finding that out loads the engine.
    """
    for entry in _by_date(folders.autosaves()):
        if (
            entry.summary
            and not (entry.summary.over or entry.summary.crashed)
            and (not tried or _opens(entry))
        ):
            return entry
    return None


def _opens(entry: Entry) -> bool:
    from redwinter.storage.loading import load_match  # listing must not wait for the engine

    with suppress(StorageError):
        return bool(load_match(entry.path))
    return False


def rename(entry: Entry, name: str) -> None:
    """Raises StorageError. The game keeps its date."""
    from redwinter.storage.loading import load_match  # listing must not wait for the engine
    from redwinter.storage.match import save_path

    match = load_match(entry.path)
    if entry.is_autosave:
        match.rename(name)
        path = entry.path
        match.autosave()
        match.close()
        if match.unsaved:
            raise StorageError(path, "it cannot be written")
    else:
        path = match.save_as(name, replace=save_path(name) == entry.path)
    with suppress(OSError):
        os.utime(path, (entry.written, entry.written))
        if path != entry.path:
            entry.path.unlink()


def delete(entry: Entry) -> Callable[[], None]:
    """Move a game to the folder of deleted ones, and return what brings it back. Both raise StorageError."""
    for old in listing(folders.deleted()):
        if _written(old) < time.time() - _KEEP_DELETED_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
    binned = folders.deleted() / secrets.token_hex(4) / entry.path.name
    _move(entry.path, binned)
    return lambda: _move(binned, unused_path(entry.path.parent, entry.path.stem, SUFFIX))


def _move(save: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for source, destination in zip(files_of(save), files_of(target), strict=True):
            if source.exists():
                source.rename(destination)
    except OSError as error:
        raise StorageError(save, f"it cannot be moved: {error.strerror}") from error


def _by_date(*places: Path) -> list[Entry]:
    entries = (Entry(path, _written(path)) for place in places for path in listing(place, SUFFIX))
    return sorted(entries, key=lambda entry: entry.written, reverse=True)


def _written(save: Path) -> float:
    times = [0.0]
    for path in (save, journal_of(save)):
        with suppress(OSError):
            times.append(path.stat().st_mtime)
    return max(times)


def _later(save: Document, entry: Document) -> Document:
    is_own = (
        entry and entry.get("id") == save.get("id") and entry.get("revision", 0) >= save.get("revision", 0)
    )
    return entry if is_own else save


def _last_journal_entry(save: Path) -> Document:
    with suppress(OSError), journal_of(save).open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _LAST_LINE))
        return next(filter(None, map(read_entry, reversed(file.read().split(b"\n")))), {})
    return {}


def _whole_file(save: Path) -> Document:
    """For a save that an editor has laid out afresh."""
    return parse(save, read_limited(save, MAX_BYTES))
