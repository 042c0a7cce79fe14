"""A game together with how it is being played: who, in which mode, and for how long."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from redwinter.engine import Event, Game, to_json
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.history import Record, prepare_json
from redwinter.engine.queries.narration import describe_turn
from redwinter.storage import folders
from redwinter.storage.document import SUFFIX, Document, Summary, SummaryText, dumps, encode
from redwinter.storage.files import StorageError, safe_name, unused_path, write_atomically
from redwinter.storage.journal import Journal, Stamp
from redwinter.storage.settings import StandingOrders

Who = Literal["human", "random", "easy", "normal", "hard"]
PlayMode = Literal["hotseat", "solitaire", "tournament", "by_file", "tutorial"]

_Seconds = Annotated[float, Field(ge=0, le=1e9)]
_BOTH_SIDES = Field(min_length=len(SIDES))


class Arrangements(BaseModel):
    """The fields of a Match that a save holds, as they are checked on opening."""

    players: dict[Side, Who] = _BOTH_SIDES
    name: SummaryText
    mode: PlayMode
    take_backs: bool
    own_dice: bool
    orders: dict[Side, StandingOrders] = _BOTH_SIDES
    seconds_played: _Seconds
    time_limit: _Seconds | None
    seen: dict[Side, Annotated[int, Field(ge=0)]] = _BOTH_SIDES


def new_seed() -> int:
    return secrets.randbelow(2**31)


@dataclass(eq=False)
class Match:
    """Call `autosave` after every command, undo or change to a field, and `close` on leaving the game."""

    game: Game
    players: dict[Side, Who] = field(default_factory=lambda: dict.fromkeys(SIDES, "human"))
    name: str = ""
    mode: PlayMode = "hotseat"
    take_backs: bool = False
    own_dice: bool = False
    orders: dict[Side, StandingOrders] = field(
        default_factory=lambda: {side: StandingOrders() for side in SIDES}
    )
    seconds_played: float = 0
    time_limit: float | None = None
    """In seconds."""
    seen: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    """How many events of the history each side has watched."""
    notices: list[str] = field(default_factory=list)
    """Messages for the player, such as a failed autosave. The window shows and removes them."""

    def __post_init__(self) -> None:
        self.unsaved = False
        """The last autosave failed."""
        self._journal: Journal | None = None
        self._journalled_game = self.game
        self._journalled = 0  # how many events the autosave has right
        self._events: list[Event] = []
        self._encoded: list[str | None] = []
        prepare_json()
        if self.own_dice:
            self.game.own_dice = True

    @property
    def title(self) -> str:
        return self.name or self.game.scenario.title

    def autosave(self) -> None:
        """Record the game as it stands. A failure becomes a notice, and the next call tries again."""
        if self.mode == "tutorial":
            return
        try:
            self._autosave()
        except StorageError as error:
            if not self.unsaved:
                self.notices.append(f"The game is not being saved, but you can play on. {error}")
            self.unsaved = True
        else:
            self.unsaved = False

    def close(self) -> None:
        """Fold the journal into the autosave, so that it opens quickly next time."""
        if self._journal or self.unsaved:
            self.unsaved = False  # so that a failure is told once more, now that it matters most
            self.autosave()
        if self._journal and not self.unsaved:
            with suppress(StorageError):  # the journal still has it all
                self._journal.rewrite(self.to_bytes())

    def save_as(self, name: str, *, replace: bool = False) -> Path:
        """Name the game and keep a copy, beside any of that name unless `replace`. Raises StorageError."""
        self.name = name[:200]
        if not replace:
            return self.save_in(folders.saves())
        self.write(path := save_path(name))
        return path

    def save_in(self, folder: Path) -> Path:
        """Keep a copy under the game's name, replacing nothing. Raises StorageError."""
        self.write(path := unused_path(folder, self.title, SUFFIX))
        return path

    def export(self) -> Path:
        """Write the file to send to the opponent. Raises StorageError."""
        name = f"{self.title[:40]} - turn {self.game.view(None).turn} - {self._status()}"
        path = unused_path(folders.outbox(), name, SUFFIX)
        self.write(path)
        return path

    def write(self, path: Path) -> None:
        write_atomically(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        record = self.game.record()
        self._follow(record.events)
        fixed = {
            "scenario": record.scenario.model_dump(mode="json"),
            "options": record.options,
            "seed": record.seed,
        }
        return encode(self._changing_parts(record) | fixed, self._encoded_from(0))

    def take_over(self, journal: Journal, events: Sequence[Event]) -> None:
        """Carry on the autosave that this was opened from, which holds these events."""
        self._follow(events)
        self._journal, self._journalled = journal, len(events)

    def _autosave(self) -> None:
        if self._journal and self._journal.is_ours and self._journalled_game is self.game:
            record = self.game.record()
            self._follow(record.events)
            parts = dumps(self._changing_parts(record) | {"keep": self._journalled})[:-1]
            self._journal.append(f'{parts},"events":[{",".join(self._encoded_from(self._journalled))}]}}')
        else:
            # Each window writes only files that nobody else has touched, so none overwrites another's game.
            path = folders.autosaves() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}{SUFFIX}"
            journal = Journal(path, Stamp.of(path))
            journal.rewrite(self.to_bytes())
            self._journal, self._journalled_game = journal, self.game
        self._journalled = len(self._events)

    def _follow(self, events: Sequence[Event]) -> None:
        """Keep in step with the history, whose end an undo replaces, without looking at the rest of it."""
        same = min(len(events), len(self._events))
        while same and events[same - 1] is not self._events[same - 1]:
            same -= 1
        self._events[same:] = events[same:]
        self._encoded[same:] = [None] * (len(events) - same)
        self._journalled = min(self._journalled, same)

    def _encoded_from(self, start: int) -> list[str]:
        pairs = zip(self._encoded[start:], self._events[start:], strict=True)
        texts = [text or dumps(to_json(event)) for text, event in pairs]
        self._encoded[start:] = texts
        return texts

    def _changing_parts(self, record: Record) -> Document:
        state = self.game.view(None)
        summary = Summary(
            name=self.title,
            scenario=f"{record.scenario.id[:80]} {record.scenario.title}",
            turn="Setup" if state.phase == "setup" else describe_turn(state.turn),
            status=self._status(),
            over=state.outcome is not None,
        )
        arrangements = Arrangements.model_construct(
            **{key: getattr(self, key) for key in Arrangements.model_fields}
        )
        return {
            "summary": summary.model_dump(),
            "match": arrangements.model_dump(),
            "rolled": record.rolled,
            "tail": [to_json(item) for item in record.tail],
            "tail_dice": record.tail_dice,
        }

    def _status(self) -> str:
        if self.game.decision:
            return f"{PEOPLE[self.game.decision.side]} to play"
        winner = self.game.outcome.winner if self.game.outcome else None
        return f"Won by the {PEOPLE[winner]}" if winner else "Drawn"


def save_path(name: str) -> Path:
    return folders.saves() / f"{safe_name(name)}{SUFFIX}"
