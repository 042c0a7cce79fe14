"""What the player has solved and won. docs/learning.md is the reference. Nothing here needs the engine."""

import json
import os
from collections.abc import Callable
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from redwinter.storage import folders
from redwinter.storage.document import NewerFormat
from redwinter.storage.files import StorageError, read_limited, unused_path, write_atomically

PROGRESS_FORMAT: Final = 1
_MAX_BYTES: Final = 1_000_000
_Name = Annotated[str, Field(max_length=400)]


class WonGame(BaseModel):
    """A win against the computer."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    scenario: _Name
    side: Literal["finnish", "soviet"]
    level: _Name
    aids: tuple[_Name, ...] = ()


class Progress(BaseModel):
    model_config = ConfigDict(extra="forbid")  # or a key that was misspelt would be lost at the next write

    format: Literal[1] = PROGRESS_FORMAT
    tutorial: bool = False
    puzzles: dict[_Name, tuple[_Name, ...]] = {}
    """Each one solved, with the aids that it took."""
    wins: list[WonGame] = []
    last: _Name = ""
    """The step of the path that was done last."""


class _Damaged(StorageError):
    """It was read, and makes no sense."""


def load_progress() -> tuple[Progress, str]:
    """The progress; or none, and a notice of why. The file is never changed by this."""
    try:
        return _read(), ""
    except StorageError as error:
        return Progress(), f"Your progress cannot be shown. {error}."


def update_progress(change: Callable[[Progress], object]) -> str:
    """Change the file as it now is, so that two windows add up. Returns a notice if anything was amiss."""
    path, notice = folders.progress_file(), ""
    try:
        try:
            progress = _read()
        except _Damaged as damage:
            kept = unused_path(path.parent, "progress (damaged)", ".json")
            write_atomically(kept, read_limited(path, _MAX_BYTES))
            progress, notice = Progress(), f"{damage}. It is kept as {kept.name}, and progress starts afresh."
        change(progress)
        write_atomically(path, progress.model_dump_json(indent=2).encode() + b"\n")
    except StorageError as error:
        return f"This is not recorded in your progress. {error}."
    return notice


def _read() -> Progress:
    path = folders.progress_file()
    if not os.path.exists(path):
        return Progress()
    try:
        data = json.loads(read_limited(path, _MAX_BYTES))
    except json.JSONDecodeError as error:
        raise _Damaged(path, f"it is cut short or damaged at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise _Damaged(path, "it is damaged") from None
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > PROGRESS_FORMAT:
        newer = f"it is in progress format {version}; this version reads up to format {PROGRESS_FORMAT}"
        raise NewerFormat(path, newer)
    try:
        return Progress.model_validate(data)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))[:80]
        raise _Damaged(path, f"it is damaged at {place}" if place else "it is damaged") from None
