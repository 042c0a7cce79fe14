"""The outer shape of a save: one JSON object, whose first few hundred bytes say what game it is.

Nothing here needs the engine, so saves can be listed without loading it. docs/files.md is the reference.
"""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Final

from pydantic import BaseModel, Field
from pydantic_core import from_json

from redwinter.storage.files import StorageError

SAVE_FORMAT: Final = 2
SUFFIX: Final = ".redwinter"
MAX_BYTES: Final = 100_000_000
_GLANCE: Final = 20_000  # bytes enough for the keys that lead a save
_MARK: Final = "redwinter save"
_CANONICAL: Final = json.JSONEncoder(separators=(",", ":"), sort_keys=True)

Document = dict[str, Any]
SummaryText = Annotated[str, Field(max_length=400)]


class Summary(BaseModel):
    """What a list of saves shows. Opening a save makes no use of it."""

    name: SummaryText
    scenario: SummaryText
    turn: SummaryText
    status: SummaryText
    over: bool
    crashed: bool = False


def dumps(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def encode(parts: Document) -> bytes:
    return dumps({"is": _MARK, "format": SAVE_FORMAT} | parts).encode()


def checksum(events: Sequence[object], earlier: int = 0) -> int:
    """Of a history as plain data, going on from that of the `earlier` events. No layout changes it."""
    # With a comma for the list's brackets, a history gives the same sum whole as an event at a time.
    return zlib.crc32(f"{_CANONICAL.encode(events)[1:-1]},".encode(), earlier) if events else earlier


def glance(path: Path) -> Document:
    """The leading keys of a save, without reading the rest. Raises OSError or ValueError."""
    with path.open("rb") as file:
        head = from_json(file.read(_GLANCE), allow_partial=True)
    if not isinstance(head, dict) or head.get("is") != _MARK:
        raise ValueError("not a save")
    return head


def parse(path: Path, text: str | bytes) -> Document:
    """The object in a save's text, if it is a save of a format that we know."""
    try:
        data = json.loads(text)
    except RecursionError:
        raise StorageError(path, "it is nested far deeper than any save") from None
    except json.JSONDecodeError as error:
        raise StorageError(path, f"it is cut short or damaged at line {error.lineno}") from None
    except ValueError:
        raise StorageError(path, "it is damaged, or not a saved game") from None
    if not isinstance(data, dict) or data.pop("is", None) != _MARK:
        raise StorageError(path, "it is not a saved game of Red Winter")
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise StorageError(path, "it has no format number")
    if version > SAVE_FORMAT:
        raise NewerFormat(
            path,
            f"it is in save format {version}; this version reads up to format {SAVE_FORMAT}",
        )
    return data


class NewerFormat(StorageError):
    """The file is not damaged, so no older copy should stand in for it."""


def looks_like_save(path: Path) -> bool:
    """Whether to read a file as a save or as a scenario, whatever a mail program has renamed it to."""
    if path.suffix.lower() in (SUFFIX, ".json", ".zip", ".toml"):
        return path.suffix.lower() != ".toml"
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(200).strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    except (OSError, ValueError):
        return False
