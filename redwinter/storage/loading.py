"""Opening saves and the player's scenarios. A file that is opened is never changed by it."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from redwinter.engine import (
    Command,
    Event,
    Game,
    Scenario,
    ScenarioError,
    command_from_json,
    event_from_json,
    events,
    load_scenario,
)
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Played, Record, RecordError, UndoBarrier, sign_of_editing
from redwinter.engine.queries.scenarios import decode_text, parse_scenario
from redwinter.storage import folders
from redwinter.storage.document import (
    MAX_BYTES,
    Document,
    NewerFormat,
    checksum,
    glance,
    looks_like_save,
    parse,
)
from redwinter.storage.files import StorageError, listing, read_limited
from redwinter.storage.journal import Journal, Stamp, spare_of
from redwinter.storage.journal_replay import foreign_journal_notice, replay_journal
from redwinter.storage.match import Arrangements, Match
from redwinter.storage.migration import migrate
from redwinter.storage.notes import MAX_NOTES, Note, with_kept

T = TypeVar("T")
_MAX_TAIL = 10_000
_MAX_PROBLEMS = 20
_SETUP_COMMANDS = 10  # each side's defaults need two
_Count = Annotated[int, Field(ge=0, le=10**9)]


class _Save(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
    id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    revision: _Count
    summary: Any = None
    match: Arrangements
    scenario: dict[str, Any]
    options: tuple[str, ...]
    seed: int
    rolled: _Count
    notes: Annotated[tuple[Note, ...], Field(max_length=MAX_NOTES)]
    checksum: int | None
    commands: list[tuple[_Count, _Count, _Count, Side, Any, UndoBarrier | None]]
    events: list[Any]
    tail: Annotated[list[Any], Field(max_length=_MAX_TAIL)]
    tail_dice: Annotated[tuple[int, ...], Field(max_length=_MAX_TAIL)]


def open_any(which: str | Path) -> Match | Scenario:
    """A save, a scenario file, or a scenario by number or name. Raises StorageError or ScenarioError."""
    if looks_like_save(Path(which)):
        return load_match(Path(which))
    try:
        return load_scenario(which)
    except ScenarioError:
        for path in listing(folders.scenarios(), ".toml"):
            if isinstance(which, str) and path.stem.casefold() == which.casefold():
                return load_scenario(path)
        if os.path.isdir(which):
            raise StorageError(Path(which), "it is a folder, not a file") from None
        raise


def players_scenarios() -> list[tuple[Path, Scenario | ScenarioError]]:
    """Each file in the player's folder, with its scenario or what is wrong with it."""
    return load_each(folders.scenarios(), load_scenario)


def load_each(folder: Path, load: Callable[[Path], T]) -> list[tuple[Path, T | ScenarioError]]:
    return [(path, loaded_or_faulty(path, load)) for path in listing(folder, ".toml")]


def loaded_or_faulty(path: Path, load: Callable[[Path], T]) -> T | ScenarioError:
    try:
        return load(path)
    except ScenarioError as error:
        return error


def load_match(path: Path) -> Match:
    """Raises StorageError. If it is not simply the game that was saved, the match's `notices` say so."""
    stamp, spare = Stamp.of(path), spare_of(path)
    try:
        match = _load(path, path)
    except StorageError as error:
        if not isinstance(error, NewerFormat) and os.path.exists(spare):
            with suppress(StorageError):
                match = _load(path, spare)
                match.notices.insert(0, f"{error}. The game was opened from the spare copy beside it.")
                return match
        raise
    with suppress(OSError, StorageError, TypeError, ValueError):
        revision = match.game.record().revision
        if match.notices or glance(spare).get("revision", 0) > revision:
            other = _load(path, spare)
            if other.id == match.id and other.game.record().revision > revision:
                other.notices.insert(0, f"{path} is older than the spare copy beside it, so that was opened.")
                return other
    if not match.notices and path.absolute().parent == folders.autosaves():
        match.take_over(Journal(path, stamp))
    return match


def _load(path: Path, source: Path) -> Match:
    raw = read_limited(source, MAX_BYTES)
    if raw.startswith(b"PK"):
        raise StorageError(source, "it is a zip archive: unzip it, and open the saved game inside")
    try:
        save = parse(source, decode_text(raw))
    except UnicodeError:
        raise StorageError(source, "it is damaged, or not a saved game") from None
    latest, notice = replay_journal(path, save)
    try:
        match = match_of_document(source, latest)
    except StorageError:
        if latest is save:
            raise
        match, notice = match_of_document(source, save), foreign_journal_notice(path, save, latest)
    match.notices[:0] = [notice] * bool(notice)
    return match


def match_of_document(source: Path, data: Document) -> Match:
    """Raises StorageError, which names the source."""
    try:
        save = _Save.model_validate(migrate(data))
        scenario = parse_scenario(save.scenario, "scenario")
    except ValidationError as error:
        details = error.errors()[:_MAX_PROBLEMS]
        raise StorageError(
            source, *(f"{'.'.join(map(str, d['loc']))}: {d['msg']}" for d in details)
        ) from None
    except ScenarioError as error:
        raise StorageError(source, *error.problems) from None
    history = _decode(source, "event", save.events, event_from_json)
    tail = tuple(_decode(source, "command", save.tail, _tail_item))
    played = _decode(
        source,
        "command",
        save.commands,
        lambda row: Played(row[0], row[1], row[2], row[3], command_from_json(row[4]), row[5]),
    )
    record = Record(
        scenario, save.options, save.seed, save.rolled, history, tail, save.tail_dice, played, save.revision
    )
    game = _resume(source, record, save.match.own_dice)
    match = Match(game, id=save.id, notes=save.notes, **dict(save.match))
    match.seen = {side: min(count, len(game.history)) for side, count in match.seen.items()}
    if match.mode == "by_file" and not match.local_side:  # as it was sent, without private notes
        try:
            match.notes = with_kept(match.id, match.notes)
        except StorageError as error:
            match.notices.append(f"Your private notes on this game cannot be shown. {error}")
    if match.mode == "tutorial":  # its lessons are in no file, and it would never be saved
        match.mode = "solitaire"
    # Elsewhere than by file, a game of format 1 may have gone on from another's history with a new seed.
    sign = sign_of_editing(record, one_seed=match.mode == "by_file")
    if not sign and save.checksum is not None and save.checksum != checksum(save.events):
        sign = "it no longer matches its checksum"
    if sign:
        match.notices.append(f"{source}: the history was changed after it was saved: {sign}.")
    if game.notice:
        match.notices.append(game.notice)
    return match


def _tail_item(data: Any) -> Command | Event:
    is_event = isinstance(data, dict) and hasattr(events, str(data.get("type")))
    return event_from_json(data) if is_event else command_from_json(data)


def _decode(path: Path, what: str, items: list[Any], read: Callable[[Any], T]) -> list[T]:
    decoded, problems = [], []
    for number, item in enumerate(items, 1):
        try:
            decoded.append(read(item))
        except ValueError as error:
            problems.append(f"{what} {number}: {error}")
            if len(problems) == _MAX_PROBLEMS:
                break
    if problems:
        raise StorageError(path, *problems)
    return decoded


def _resume(path: Path, record: Record, own_dice: bool) -> Game:
    try:
        game = Game.resume(record, own_dice)
        _try_playing_on(game.fork())
    except RecordError as error:
        raise StorageError(path, f"the game in it is impossible: {error}") from None
    except Exception as error:
        # The rules assume a position that play can reach; an edited file can break that in endless ways.
        raise StorageError(path, f"the game in it cannot be played on ({error!r})") from error
    return game


def _try_playing_on(fork: Game) -> None:
    """One command; or a whole setup, which could be one that nobody can finish."""
    for _ in range(_SETUP_COMMANDS):
        if decision := fork.decision:
            fork.submit(decision.default)
        if not (fork.decision and fork.decision.kind == "setup"):
            return
    raise RecordError("its setup cannot be finished")
