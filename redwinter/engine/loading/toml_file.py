"""Reading a TOML file that a player wrote, within limits, and wording what is wrong with it."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple

from pydantic_core import ErrorDetails

from redwinter.engine.loading.problems import KeyPath, Lines, Problem
from redwinter.engine.loading.text import decode_text, explain_syntax, unpasted
from redwinter.engine.scenario.format import clean_key, given_twice, two_spellings
from redwinter.engine.scenario.names import UnknownNames

MAX_BYTES: Final = 200_000
MAX_VALUES: Final = 10_000
MAX_NESTING: Final = 20
MAX_PROBLEMS: Final = 100
_TOO_DEEP: Final = f"it is nested deeper than the limit of {MAX_NESTING}"
_KEY_PART: Final = r"""(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')"""
_LONG_KEY: Final = re.compile(
    rf"(?:^|[{{,])[ \t\[]{{0,200}}+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}", re.MULTILINE
)
_WORDING: Final = {
    "missing": "this is required",
    "model_type": "this must be a table: {{ key = value }}",
    "dict_type": "this must be a table: {{ key = value }}",
    "tuple_type": "this must be a list: [first, second]",
    "string_type": "this must be text, in quotes",
    "bool_type": "this must be true or false",
    "bool_parsing": "this must be true or false",
    "too_long": "it has more than the limit of {max_length} entries",
}


class FileError(ValueError):
    """A file cannot be used. `problems` has a line for each fault found."""

    def __init__(self, source: str, problems: list[str]) -> None:
        self.source = source
        self.problems = [f"{source}: {problem}" for problem in problems]
        more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        super().__init__(self.problems[0] + more)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.source, [p.removeprefix(f"{self.source}: ") for p in self.problems])


class TomlFile(NamedTuple):
    path: Path
    text: str
    data: dict[str, Any]


def read_source(path: Path, error_type: type[FileError] = FileError) -> str:
    try:
        if path.exists() and not path.is_file():
            raise error_type(str(path), ["it is not a file"])
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise error_type(str(path), [f"it is larger than the limit of {MAX_BYTES:,} bytes"])
        return unpasted(decode_text(raw))
    except FileError:
        raise
    except OSError as error:
        raise error_type(str(path), [f"it cannot be read: {error.strerror}"]) from None
    except UnicodeError:
        raise error_type(str(path), ["it is not text in UTF-8, UTF-16 or Windows-1252"]) from None
    except ValueError as error:
        raise error_type(str(path), [f"it cannot be read: {error}"]) from None


def read_toml(path: Path, error_type: type[FileError], text: str | None = None) -> TomlFile:
    """With `text`, as if the file held that."""
    text = read_source(path, error_type) if text is None else text
    text += "\n"  # or a fault in the last line has no number
    try:
        # The TOML reader takes quadratic time over a long dotted key, so look before it does.
        data = None if _LONG_KEY.search(text) else tomllib.loads(text)
    except RecursionError:
        data = None
    except tomllib.TOMLDecodeError as error:
        raise error_type(str(path), [explain_syntax(str(error), text)]) from None
    except ValueError as error:
        raise error_type(str(path), [f"it cannot be read: {error}"]) from None
    if data is None or (cause := excess(data)):
        raise error_type(str(path), [_TOO_DEEP if data is None else cause])
    if not data:
        raise error_type(str(path), ["it is empty"])
    file = TomlFile(path, text, clean_keys(data))
    if twice := list(islice(_spelt_twice(data), MAX_PROBLEMS + 1)):
        raise error_type(str(path), with_lines([file], twice))
    return file


def has_table(path: Path, *keys: str) -> bool:
    """Whether the file has any of these keys at its top. False too if it cannot be read."""
    try:
        return not read_toml(path, FileError).data.keys().isdisjoint(keys)
    except FileError:
        return False


def with_lines(
    files: Sequence[TomlFile], problems: Sequence[Problem], merged: Sequence[str] = ()
) -> list[str]:
    """Each problem with its line, in the first file or in those that it extends."""
    lines = [Lines(file.text) for file in files]
    told = []
    for problem in problems[:MAX_PROBLEMS]:
        # A key of a merged table is inherited whole, so it stands in the first file that has it.
        depth = min(len(problem.place), 2 if problem.place and problem.place[0] in merged else 1)
        found = [(file, *index.nearest(problem.place)) for file, index in zip(files, lines, strict=True)]
        where = next(((file, line) for file, parts, line in found if line and parts >= depth), None)
        if where:
            parent = "" if where[0] is files[0] else f" of {where[0].path.name}"
            told.append(f"line {where[1]}{parent}: {problem}")
        else:
            told.append(str(problem))
    more = [f"only the first {MAX_PROBLEMS} problems are listed"] * (len(problems) > MAX_PROBLEMS)
    return told + more


def clean_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {clean_key(key): value for key, value in table.items()}


def _spelt_twice(value: object, place: KeyPath = ()) -> Iterator[Problem]:
    if isinstance(value, dict):
        if pair := two_spellings(value):
            yield Problem((*place, pair[1][:60]), given_twice(*pair))
        for key, inner in value.items():
            yield from _spelt_twice(inner, (*place, key[:60]))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _spelt_twice(inner, (*place, index))


def excess(data: object) -> str:
    """The limit that these tables pass, if any."""
    level: list[Any] = [data]
    values = letters = 0
    for _ in range(MAX_NESTING + 1):
        values += len(level)
        letters += sum(len(value) for value in level if isinstance(value, str))
        if values > MAX_VALUES or letters > MAX_BYTES:
            return f"it has more than the limit of {MAX_VALUES:,} values or {MAX_BYTES:,} letters"
        level = [inner for value in level for inner in _parts(value)]
    return _TOO_DEEP if level else ""


def _parts(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()


def explain(detail: ErrorDetails, unknown_key: Callable[[str, tuple[str, ...]], str]) -> Iterator[Problem]:
    """A fault that pydantic found. `unknown_key` words a key that has no place under these parents."""
    place = tuple(part for part in detail["loc"] if part != "[key]")
    context = detail.get("ctx", {})
    if detail["type"] == "extra_forbidden":
        parents = tuple(part for part in place[:-1] if isinstance(part, str))
        yield Problem((*place[:-1], str(place[-1])[:60]), unknown_key(str(place[-1]), parents))
    elif isinstance(error := context.get("error"), UnknownNames):
        yield from (Problem(_without_term(place), cause) for cause in error.causes())
    elif detail["type"] in _WORDING:
        yield Problem(place, _WORDING[detail["type"]].format_map(context))
    else:
        cause = re.sub("^(Input|String) should", "this must", detail["msg"].removeprefix("Value error, "))
        yield Problem(place, cause)


def _without_term(place: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """One term needs no list round it, so "area[1]" would name something that the file may not have."""
    return place[:-1] if place[-1:] == (0,) else place
