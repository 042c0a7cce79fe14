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
from redwinter.engine.queries.history import Record, RecordError
from redwinter.engine.queries.scenarios import decode_text, parse_scenario
from redwinter.storage import folders
from redwinter.storage.document import MAX_BYTES, Document, NewerFormat, looks_like_save, parse
from redwinter.storage.files import StorageError, listing, read_limited
from redwinter.storage.journal import Journal, Stamp, entries, spare_of
from redwinter.storage.match import Arrangements, Match

T = TypeVar("T")
_MAX_TAIL = 10_000
_MAX_PROBLEMS = 20


class _Save(BaseModel):
    model_config = ConfigDict(extra="forbid")

    summary: Any = None
    match: Arrangements
    scenario: dict[str, Any]
    options: tuple[str, ...]
    seed: int
    rolled: Annotated[int, Field(ge=0)]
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
    found: list[tuple[Path, Scenario | ScenarioError]] = []
    for path in listing(folders.scenarios(), ".toml"):
        try:
            found.append((path, load_scenario(path)))
        except ScenarioError as error:
            found.append((path, error))
    return found


def load_match(path: Path) -> Match:
    """Raises StorageError. If it had to fall back on something earlier, the match's `notices` say so."""
    stamp = Stamp.of(path)
    try:
        match, record = _load(path, path)
    except StorageError as error:
        if not isinstance(error, NewerFormat) and os.path.exists(spare_of(path)):
            with suppress(StorageError):
                match, _ = _load(path, spare_of(path))
                match.notices.insert(0, f"{error}. The game was opened from the spare copy beside it.")
                return match
        raise
    if not match.notices and path.absolute().parent == folders.autosaves():
        match.take_over(Journal(path, stamp), record.events)
    return match


def _load(path: Path, source: Path) -> tuple[Match, Record]:
    try:
        data = parse(source, decode_text(read_limited(source, MAX_BYTES)))
    except UnicodeError:
        raise StorageError(source, "it is damaged, or not a saved game") from None
    whole = _replay_journal(path, data)
    try:
        save = _Save.model_validate(data)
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
    record = Record(scenario, save.options, save.seed, save.rolled, history, tail, save.tail_dice)
    match = Match(_resume(source, record, save.match.own_dice), **dict(save.match))
    match.seen = {side: min(count, len(match.game.history)) for side, count in match.seen.items()}
    if not whole:
        match.notices.append(
            f"{path}: the last autosave is cut short or damaged, so the one before it was opened."
        )
    if match.game.notice:
        match.notices.append(match.game.notice)
    return match, record


def _replay_journal(path: Path, data: Document) -> bool:
    """Bring a save up to date with its journal, if it has one. False if that stops at some damage."""
    history = data.get("events")
    if not isinstance(history, list):
        return True  # and the save is refused for that
    try:
        for entry in entries(path):
            match entry:
                case {"keep": int(keep), "events": list(added), **rest}:
                    history[keep:] = added
                    data.update((str(key), value) for key, value in rest.items())
                case _:
                    return False
    except StorageError:
        return False
    return True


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
        if game.decision:
            game.decision.refusal(game.decision.default)
    except RecordError as error:
        raise StorageError(path, f"the game in it is impossible: {error}") from None
    except Exception as error:
        # The rules assume a position that play can reach; an edited file can break that in endless ways.
        raise StorageError(path, f"the game in it cannot be played on ({error!r})") from error
    return game
