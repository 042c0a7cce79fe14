"""What players write on the map, and where private notes wait while a game by file is with the opponent."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.storage import folders
from redwinter.storage.files import StorageError, read_limited, write_atomically

MAX_NOTES_A_SIDE: Final = 1000
MAX_NOTES: Final = MAX_NOTES_A_SIDE * len(SIDES)
MAX_NOTE_TEXT: Final = 2000
MAX_ARROW_HEXES: Final = 100
_MAX_BYTES: Final = 16_000_000
NoteKind = Literal["note", "marker", "arrow"]


def _one_line(text: str) -> str:
    """A font cannot draw control characters, and refuses a null."""
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)


class Note(BaseModel):
    """Words or a named marker at one hex, or an arrow through several. Hexes are given by name."""

    model_config = ConfigDict(frozen=True)

    side: Side
    """Who wrote it."""
    shared: bool = False
    turn: Annotated[int, Field(ge=0, le=1000)]
    hexes: Annotated[tuple[Annotated[Hex, Field(gt=0)], ...], Field(min_length=1, max_length=MAX_ARROW_HEXES)]
    text: Annotated[str, Field(max_length=MAX_NOTE_TEXT), AfterValidator(_one_line)] = ""
    is_marker: bool = False
    """Its text is a name, which the map always shows."""
    marchers: Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Field(max_length=40)] = ()
    """If any, this is no writing but an order: these units keep marching to its hex."""

    @property
    def kind(self) -> NoteKind:
        return "arrow" if len(self.hexes) > 1 else "marker" if self.is_marker else "note"

    @property
    def caption(self) -> str:
        """Such as "Arrow from K15 to M16"."""
        first, last = hex_name(self.hexes[0]), hex_name(self.hexes[-1])
        return f"Arrow from {first} to {last}" if self.kind == "arrow" else f"{self.kind.title()} at {first}"


_NOTES: Final = TypeAdapter(tuple[Note, ...])


def readable_by(notes: Iterable[Note], *sides: str | None) -> tuple[Note, ...]:
    """The shared notes, and the private ones of these sides."""
    return tuple(note for note in notes if note.shared or note.side in sides)


def keep_private(game_id: str, side: Side, notes: Iterable[Note]) -> None:
    """Put the side's private notes by, in place of those kept before. Raises StorageError."""
    private, path = tuple(n for n in notes if n.side == side and not n.shared), _path(game_id, side)
    if private or path.exists():
        write_atomically(path, _NOTES.dump_json(private))


def with_kept(game_id: str, notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """The notes of a file from the opponent, and the private ones that were put by. Raises StorageError."""
    for side in SIDES:
        if (path := _path(game_id, side)).exists():
            try:
                kept = _NOTES.validate_json(read_limited(path, _MAX_BYTES))
            except ValidationError:
                raise StorageError(path, "it is damaged") from None
            notes = (*kept, *notes)
    return tuple(dict.fromkeys(notes))[:MAX_NOTES]


def _path(game_id: str, side: Side) -> Path:
    return folders.notes() / f"{game_id}-{side}.json"
