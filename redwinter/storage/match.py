"""A game together with how it is being played: who, in which mode, and for how long."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from redwinter.engine import Event, Game, to_json
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.history import Played, Record, prepare_json
from redwinter.engine.queries.narration import describe_turn
from redwinter.levels import ComputerLevel
from redwinter.storage import folders
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.document import SUFFIX, Document, Summary, SummaryText, dumps, encode
from redwinter.storage.encoded_list import EncodedList
from redwinter.storage.files import StorageError, safe_name, unused_path, write_atomically
from redwinter.storage.journal import Journal, Stamp
from redwinter.storage.journal_replay import LISTS
from redwinter.storage.notes import Note, keep_private, readable_by
from redwinter.storage.settings import StandingOrders

Who = Literal["human", ComputerLevel]
PlayMode = Literal["hotseat", "solitaire", "tournament", "by_file", "tutorial"]
Aid = Literal["advice", "take_backs"]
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
    local_name: SummaryText = ""
    local_side: Side | None = None
    aids: tuple[Aid, ...] = ()
    played_by: dict[Side, tuple[Who, ...]] = {}
    coach: bool | None = None
    defence: dict[Side, DefenceOrders] = {}
    sent_by: Side | None = None
    reloads: dict[Side, Annotated[int, Field(ge=0, le=10**6)]] = {}


def new_seed() -> int:
    """Too long to be found by trying seeds against the rolls so far."""
    return secrets.randbits(128)


def played_to_json(played: Played) -> list[object]:
    return [played.at, played.quiet, played.rolled, played.side, to_json(played.command), played.barrier]


def new_id() -> str:
    return secrets.token_hex(16)


@dataclass(eq=False)
class Match:
    """Call `autosave` after any change to a field, and `close` on leaving. Only a Host plays its game."""

    game: Game
    players: dict[Side, Who] = field(default_factory=lambda: dict.fromkeys(SIDES, "human"))
    name: str = ""
    mode: PlayMode = "hotseat"
    take_backs: bool = False
    own_dice: bool = False
    orders: dict[Side, StandingOrders] = field(default_factory=lambda: {s: StandingOrders() for s in SIDES})
    seconds_played: float = 0
    time_limit: float | None = None
    """In seconds."""
    seen: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    """How many events of the history each side has watched."""
    local_name: str = ""
    """By file, what this player calls his copy. Like `local_side`, it is never sent."""
    local_side: Side | None = None
    """By file, the side that is played at this computer."""
    aids: tuple[Aid, ...] = ()
    """Help that a person has had, and that the history does not show."""
    played_by: dict[Side, tuple[Who, ...]] = field(default_factory=dict)
    """Everyone who has decided for each side."""
    coach: bool | None = None
    """Whether the player wants the coach during play; None if he has not said."""
    defence: dict[Side, DefenceOrders] = field(default_factory=dict)
    """The orders of each side that has left any for its absence."""
    sent_by: Side | None = None
    """By file, who sent the file from which this copy comes."""
    reloads: dict[Side, int] = field(default_factory=dict)
    """By file, how often each side's computer has seen it go back to before dice that it had rolled."""
    id: str = field(default_factory=new_id)
    """The same in every copy of one game."""
    notes: tuple[Note, ...] = ()
    is_scratch: bool = False
    """A copy to try things on. Its game has no record, so it is never saved."""
    notices: list[str] = field(default_factory=list)
    """Messages for the player, such as a failed autosave. The window shows and removes them."""

    def __post_init__(self) -> None:
        self.unsaved = False
        """The last autosave failed."""
        self.crashed = False
        """A fault in the program ended play, so Continue must not lead back into it."""
        self._journal: Journal | None = None
        self._saved_notes: tuple[Note, ...] | None = None  # None until the whole autosave has been written
        self._lists: dict[str, EncodedList[Any]] = {
            "commands": EncodedList[Played](played_to_json),
            "events": EncodedList[Event](to_json),
        }
        prepare_json()
        if self.own_dice:
            self.game.own_dice = True

    @property
    def title(self) -> str:
        return self.local_name or self.name or self.game.scenario.title

    def rename(self, name: str) -> None:
        """By file, the other player keeps his own name for the game."""
        if self.mode == "by_file":
            self.local_name = name[:200]
        else:
            self.name = name[:200]

    def set_notes(self, side: Side, notes: tuple[Note, ...]) -> None:
        """After this side has written or erased one. By file, its private notes also wait for the answer."""
        self.notes = notes
        if self.mode == "by_file":
            try:
                keep_private(self.id, side, notes)
            except StorageError as error:
                self.notices.append(f"Your private notes will be missing from the next file. {error}")

    def note_aid(self, aid: Aid) -> None:
        if aid not in self.aids:
            self.aids += (aid,)
            self.autosave()

    def note_player(self, side: Side) -> None:
        """Whoever holds the side is about to decide for it."""
        if self.players[side] not in (earlier := self.played_by.get(side, ())):
            self.played_by = self.played_by | {side: (*earlier, self.players[side])}

    def autosave(self) -> None:
        """Record the game as it stands. A failure becomes a notice, and the next call tries again."""
        if self.mode == "tutorial" or self.is_scratch:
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
        self.rename(name)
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
        save, title = self._document(), self.name or self.game.scenario.title
        save["summary"]["name"] = title
        save |= self._notes(readable_by(self.notes))
        for side in {note.side for note in self.notes if not note.shared}:
            keep_private(self.id, side, self.notes)
        save["match"] |= {"local_name": "", "local_side": None, "sent_by": self.local_side}
        name = f"{title[:40]} - turn {self.game.view(None).turn} - {self._status()}"
        write_atomically(path := unused_path(folders.outbox(), name, SUFFIX), data := encode(save))
        if self.local_side:
            write_atomically(last_sent_path(self.id, self.local_side), data)
        return path

    def write(self, path: Path) -> None:
        write_atomically(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        return encode(self._document())

    def take_over(self, journal: Journal) -> None:
        """Carry on the autosave that this was opened from."""
        self._journal = journal

    def _autosave(self) -> None:
        journal = self._journal
        if not (journal and journal.is_ours):
            # Each window writes only files that nobody else has touched, so none overwrites another's game.
            path = folders.autosaves() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}{SUFFIX}"
            journal, self._saved_notes = Journal(path, Stamp.of(path)), None
        if self._saved_notes is None:
            journal.rewrite(self.to_bytes())
        else:
            entry = self._changing_parts(self.game.record())
            for name, items in self._lists.items():
                entry |= {LISTS[name]: items.saved, name: items.data[items.saved :]}
            journal.append(
                dumps(entry if self.notes == self._saved_notes else entry | self._notes(self.notes))
            )
        self._journal, self._saved_notes = journal, self.notes
        for items in self._lists.values():
            items.saved = len(items.data)

    def _document(self) -> Document:
        record = self.game.record()
        fixed = {
            "scenario": record.scenario.model_dump(mode="json"),
            "options": record.options,
            "seed": record.seed,
        }
        lists = {name: items.data for name, items in self._lists.items()}
        return self._changing_parts(record) | fixed | self._notes(self.notes) | lists

    def _notes(self, notes: tuple[Note, ...]) -> Document:
        return {"notes": [note.model_dump(mode="json") for note in notes]}

    def _changing_parts(self, record: Record) -> Document:
        self._lists["events"].follow(record.events)
        self._lists["commands"].follow(record.played)
        state = self.game.view(None)
        summary = Summary(
            name=self.title,
            scenario=f"{record.scenario.id[:80]} {record.scenario.title}",
            turn="Setup" if state.phase == "setup" else describe_turn(state.turn),
            status=self._status(),
            over=state.outcome is not None,
            crashed=self.crashed,
        )
        arrangements = Arrangements.model_construct(
            **{key: getattr(self, key) for key in Arrangements.model_fields}
        )
        return {
            "id": self.id,
            "revision": record.revision,
            "summary": summary.model_dump(),
            "match": arrangements.model_dump(),
            "rolled": record.rolled,
            "tail": [to_json(item) for item in record.tail],
            "tail_dice": record.tail_dice,
            "checksum": self._lists["events"].checksum,
        }

    def _status(self) -> str:
        if self.game.decision:
            return f"{PEOPLE[self.game.decision.side]} to play"
        winner = self.game.outcome.winner if self.game.outcome else None
        return f"Won by the {PEOPLE[winner]}" if winner else "Drawn"


def last_sent_path(game_id: str, side: Side) -> Path:
    """A copy of the last file that the side sent, against which the answer is checked."""
    return folders.sent() / f"{game_id}-{side}{SUFFIX}"


def save_path(name: str) -> Path:
    return folders.saves() / f"{safe_name(name)}{SUFFIX}"
