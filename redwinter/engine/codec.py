"""Commands and events as JSON: an object with the class's name under "type", then its fields."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from redwinter.engine import commands, events
from redwinter.engine.board.hexes import ALLOW_NUMBERS
from redwinter.engine.commands import Command
from redwinter.engine.events import Event
from redwinter.engine.refusal import IllegalCommand, Refusal

T = TypeVar("T")


def _kinds(module: object, base: type[T]) -> dict[str, type[T]]:
    found = {
        name: kind for name, kind in vars(module).items() if isinstance(kind, type) and issubclass(kind, base)
    }
    return {name: kind for name, kind in found.items() if kind is not base}


COMMAND_KINDS = _kinds(commands, Command)
EVENT_KINDS = _kinds(events, Event)
adapter_for: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(item: Command | Event) -> dict[str, Any]:
    """Plain data for `json.dumps`. Hexes are given by name."""
    return write_tagged(normalize(item) if isinstance(item, Command) else item)


def prepare_json() -> None:
    """Do now the few milliseconds of work that the first `to_json` of each kind would do in mid-play."""
    for kind in (*COMMAND_KINDS.values(), *EVENT_KINDS.values()):
        adapter_for(kind)


def command_from_json(data: Mapping[str, Any]) -> Command:
    """Raises ValueError, in one line, if the data is no command."""
    return read_tagged(data, COMMAND_KINDS, "command")


def event_from_json(data: Mapping[str, Any]) -> Event:
    """Raises ValueError, in one line, if the data is no event."""
    return read_tagged(data, EVENT_KINDS, "event")


def normalize(command: Command) -> Command:
    """The command with lists made tuples and hex names made hexes. Refuses one that is malformed."""
    kind = type(command)
    if COMMAND_KINDS.get(kind.__name__) is not kind:
        raise IllegalCommand.of(Refusal("3", "not_a_command", command=repr(command)))
    try:
        clean: Command = adapter_for(kind).validator.validate_python(command, context=ALLOW_NUMBERS)
    except ValidationError as error:
        raise IllegalCommand.of(
            Refusal("3", "malformed", cause=first_problem(kind.__name__, error))
        ) from None
    return clean


def write_tagged(item: object) -> dict[str, Any]:
    return {"type": type(item).__name__, **adapter_for(type(item)).dump_python(item, mode="json")}


def read_tagged(data: object, kinds: Mapping[str, type[T]], what: str) -> T:
    name = data.get("type") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(name, str) or name not in kinds:
        raise ValueError(f"unknown {what} {str(name)[:40]!r}")
    try:
        item: T = adapter_for(kinds[name]).validate_python({k: v for k, v in data.items() if k != "type"})
    except ValidationError as error:
        raise ValueError(first_problem(name, error)) from None
    return item


def first_problem(name: str, error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, (name, *first['loc'])))}: {first['msg'].removeprefix('Value error, ')}"
