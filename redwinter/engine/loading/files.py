"""Finding and reading scenario files."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from redwinter.engine.loading.problems import KeyPath, Lines, Problem
from redwinter.engine.loading.soundness import problems_of
from redwinter.engine.loading.text import decode_text, explain_syntax, unpasted
from redwinter.engine.scenario.format import (
    SCENARIO_FORMAT,
    FormatTable,
    Scenario,
    clean_key,
    given_twice,
    keys_at,
    two_spellings,
)
from redwinter.engine.scenario.names import UnknownNames, fold, unknown
from redwinter.resources import SCENARIOS

_Tables = TypeVar("_Tables", bound=FormatTable)
MAX_BYTES: Final = 200_000
MAX_VALUES: Final = 10_000
MAX_NESTING: Final = 20
MAX_EXTENDS: Final = 10
MAX_PROBLEMS: Final = 100
_NOT_INHERITED: Final = ("id", "name", "summary", "beginner", "continues_as")
MERGED: Final = ("rules", "finnish", "soviet", "victory")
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


class ScenarioError(ValueError):
    """A scenario cannot be used. `problems` has a line for each fault found."""

    def __init__(self, source: str, problems: list[str]) -> None:
        self.source = source
        self.problems = [f"{source}: {problem}" for problem in problems]
        more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        super().__init__(self.problems[0] + more)

    def __reduce__(self) -> tuple[object, ...]:
        return ScenarioError, (self.source, [p.removeprefix(f"{self.source}: ") for p in self.problems])


class _File(NamedTuple):
    path: Path
    text: str
    data: dict[str, Any]


def load_scenario(which: str | Path) -> Scenario:
    """The scenario with this Playbook number ("17.2") or name ("first-day"), or in this file.

    Raises ScenarioError, naming the file, the place and the cause of each problem.
    """
    if isinstance(which, str) and fold(which) in _shipped_files():
        return _shipped(_shipped_files()[fold(which)])
    path = Path(which)
    if isinstance(which, str) and not which.lower().endswith(".toml") and not _is_file(path):
        raise ScenarioError("scenarios", [unknown("scenario", which, _shipped_files())])
    return _load(path)


def load_unfinished(path: Path, text: str | None = None) -> Scenario:
    """A well-formed scenario that may not be playable yet. With `text`, as if the file held that."""
    return _load(path, playable=False, text=text)


def has_table(path: Path, key: str) -> bool:
    """False too if the file cannot be read."""
    try:
        return key in _read(path).data
    except ScenarioError:
        return False


def load_with_tables(
    path: Path, form: type[_Tables]
) -> tuple[Scenario, _Tables, Callable[[Sequence[Problem]], ScenarioError]]:
    """A scenario whose file also has the tables of `form`, and what gives further problems their lines."""
    data, files = _merged(path, None)
    further = {key: data.pop(key) for key in form.model_fields if key in data}
    scenario, problems = check_form(data)
    error = partial(_error, str(path), files)
    try:
        tables = form.model_validate(further)
    except ValidationError as wrong:
        raise error([*problems, *(p for detail in wrong.errors() for p in _explain(detail, form))]) from None
    if not scenario or (problems := problems_of(scenario)):
        raise error(problems)
    return scenario, tables, error


def shipped_scenarios() -> list[Scenario]:
    """The scenarios that come with the game, in the Playbook's order."""
    return [_shipped(path) for path in dict.fromkeys(_shipped_files().values())]


def parse_scenario(data: dict[str, Any], source: str) -> Scenario:
    """A sound scenario from the tables of a file, or ScenarioError with all that is wrong."""
    return _parse(data, source, (), playable=True)


def check_form(data: dict[str, Any]) -> tuple[Scenario | None, list[Problem]]:
    """The scenario in its proper spelling, or else every key and word that is wrong."""
    if cause := _excess(data):
        return None, [Problem((), cause)]
    version = data.get("format")
    if isinstance(version, int) and version > SCENARIO_FORMAT:
        newer = f"it is in scenario format {version}; this version reads up to format {SCENARIO_FORMAT}"
        return None, [Problem((), newer)]
    try:
        scenario = Scenario.model_validate(data)
    except ValidationError as error:
        found = (problem for detail in error.errors() for problem in _explain(detail))
        return None, list(islice(found, MAX_PROBLEMS + 1))
    # Anything else would be taken for a file's path when the game is carried on.
    if scenario.continues_as and scenario.continues_as not in _shipped_files():
        cause = unknown("scenario", scenario.continues_as, _shipped_files())
        return None, [Problem(("continues_as",), cause)]
    return scenario, []


@cache
def _shipped_files() -> dict[str, Path]:
    """Files are called NUMBER-NAME.toml, so that finding one reads none."""
    paths = sorted(SCENARIOS.glob("*.toml"), key=lambda p: ([int(n) for n in re.findall(r"\d+", p.stem)], p))
    return {key: path for path in paths for key in path.stem.split("-", 1)}


@cache
def _shipped(path: Path) -> Scenario:
    return _load(path, playable=False)  # the tests try these out, so that starting the game need not


def _load(path: Path, playable: bool = True, text: str | None = None) -> Scenario:
    data, files = _merged(path, text)
    return _parse(data, str(path), files, playable)


def _merged(path: Path, text: str | None) -> tuple[dict[str, Any], list[_File]]:
    files = _read_with_parents(path, text)
    data: dict[str, Any] = {}
    for file in reversed(files):
        inherited = {key: value for key, value in data.items() if key not in _NOT_INHERITED}
        data = inherited | file.data
        for key in MERGED:
            if isinstance(inherited.get(key), dict) and isinstance(file.data.get(key), dict):
                data[key] = _clean_keys(inherited[key]) | _clean_keys(file.data[key])
    data.pop("extends", None)
    stem = path.stem.encode(errors="replace").decode()
    return {"id": stem} | data, files


def _parse(data: dict[str, Any], source: str, files: Sequence[_File], playable: bool) -> Scenario:
    scenario, problems = check_form(data)
    if scenario and playable:
        problems = [*problems_of(scenario), *_sequel_problems(scenario)]
    if problems or not scenario:
        raise _error(source, files, problems)
    return scenario


def _sequel_problems(scenario: Scenario) -> Iterator[Problem]:
    if scenario.continues_as:
        sequel = load_scenario(scenario.continues_as)
        longer = sequel.first_turn <= scenario.first_turn and sequel.last_turn > scenario.last_turn
        if not longer or sequel.first_player != scenario.first_player or sequel.play_area != ("anywhere",):
            cause = "it must cover these turns and more, on the whole map, with the same first player"
            yield Problem(("continues_as",), cause)


def _error(source: str, files: Sequence[_File], problems: Sequence[Problem]) -> ScenarioError:
    lines = [Lines(file.text) for file in files]
    told = []
    for problem in problems[:MAX_PROBLEMS]:
        # A key of a merged table is inherited whole, so it stands in the first file that has it.
        depth = min(len(problem.place), 2 if problem.place and problem.place[0] in MERGED else 1)
        found = [(file, *index.nearest(problem.place)) for file, index in zip(files, lines, strict=True)]
        where = next(((file, line) for file, parts, line in found if line and parts >= depth), None)
        if where:
            parent = "" if where[0] is files[0] else f" of {where[0].path.name}"
            told.append(f"line {where[1]}{parent}: {problem}")
        else:
            told.append(str(problem))
    more = [f"only the first {MAX_PROBLEMS} problems are listed"] * (len(problems) > MAX_PROBLEMS)
    return ScenarioError(source, told + more)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _read_with_parents(path: Path, text: str | None) -> list[_File]:
    files = [_read(path, text)]
    while "extends" in files[-1].data:
        parent, paths = _find_parent(files[-1]), [file.path for file in files]
        if parent in paths or len(files) > MAX_EXTENDS:
            what = "a loop" if parent in paths else f"more than the limit of {MAX_EXTENDS} parents"
            chain = " → ".join(p.name for p in (*paths, parent))
            raise _error(str(path), files[:1], [Problem(("extends",), f"{what}: {chain}")])
        files.append(_read(parent))
    return files


def _find_parent(child: _File) -> Path:
    """A shipped scenario or a file beside the child; never a path, so a file cannot reach other folders."""
    name = child.data["extends"]
    if not isinstance(name, str):  # the number 17.10 is 17.1
        cause = 'write the name or number in quotes, as in extends = "17.10"'
    elif fold(name) in _shipped_files():
        return _shipped_files()[fold(name)]
    elif (stem := fold(name).removesuffix(".toml")) in (siblings := _siblings(child.path)):
        return siblings[stem]
    else:
        cause = unknown("scenario", name, [*_shipped_files(), *siblings])
    raise _error(str(child.path), [child], [Problem(("extends",), cause)])


def _siblings(path: Path) -> dict[str, Path]:
    try:
        files = sorted(p for p in path.parent.iterdir() if p.suffix.lower() == ".toml")
        return {fold(p.stem): p for p in files if not p.is_symlink()}
    except OSError:
        return {}


def read_source(path: Path) -> str:
    """A scenario file's text. Raises ScenarioError."""
    try:
        if path.exists() and not path.is_file():
            raise ScenarioError(str(path), ["it is not a file"])
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise ScenarioError(str(path), [f"it is larger than the limit of {MAX_BYTES:,} bytes"])
        return unpasted(decode_text(raw))
    except ScenarioError:
        raise
    except OSError as error:
        raise ScenarioError(str(path), [f"it cannot be read: {error.strerror}"]) from None
    except UnicodeError:
        raise ScenarioError(str(path), ["it is not text in UTF-8, UTF-16 or Windows-1252"]) from None
    except ValueError as error:
        raise ScenarioError(str(path), [f"it cannot be read: {error}"]) from None


def _read(path: Path, text: str | None = None) -> _File:
    text = (read_source(path) if text is None else text) + "\n"  # or a fault in the last line has no number
    try:
        # The TOML reader takes quadratic time over a long dotted key, so look before it does.
        data = None if _LONG_KEY.search(text) else tomllib.loads(text)
    except RecursionError:
        data = None
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(str(path), [explain_syntax(str(error), text)]) from None
    except ValueError as error:
        raise ScenarioError(str(path), [f"it cannot be read: {error}"]) from None
    if data is None or (cause := _excess(data)):
        raise ScenarioError(str(path), [_TOO_DEEP if data is None else cause])
    if not data:
        raise ScenarioError(str(path), ["it is empty"])
    file = _File(path, text, _clean_keys(data))
    if twice := list(islice(_spelt_twice(data), MAX_PROBLEMS + 1)):
        raise _error(str(path), [file], twice)
    return file


def _clean_keys(table: dict[str, Any]) -> dict[str, Any]:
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


def _excess(data: object) -> str:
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


def _explain(detail: ErrorDetails, form: type[FormatTable] = Scenario) -> Iterator[Problem]:
    place = tuple(part for part in detail["loc"] if part != "[key]")
    context = detail.get("ctx", {})
    if detail["type"] == "extra_forbidden":
        parents = tuple(part for part in place[:-1] if isinstance(part, str))
        yield Problem((*place[:-1], str(place[-1])[:60]), _unknown_key(str(place[-1]), parents, form))
    elif isinstance(error := context.get("error"), UnknownNames):
        yield from (Problem(_without_term(place), cause) for cause in error.causes())
    elif detail["type"] in _WORDING:
        yield Problem(place, _WORDING[detail["type"]].format_map(context))
    else:
        cause = re.sub("^(Input|String) should", "this must", detail["msg"].removeprefix("Value error, "))
        yield Problem(place, cause)


def _unknown_key(key: str, parents: tuple[str, ...], form: type[FormatTable]) -> str:
    """In TOML a key falls under the last heading above it, so a good key often lands in the wrong table."""
    top = (*keys_at(()), "extends")
    if key == "puzzle" and not parents:
        return "this makes the file a puzzle, which is played from the folder of puzzles"
    if parents and key in top:
        return "this key belongs at the top of the file, above the first table"
    if homes := [f"[{table}]" for table in MERGED if key in keys_at((table,))]:
        return f"this key belongs directly under {' or '.join(homes)}"
    return unknown("key", key, keys_at(parents, form) if parents else top)


def _without_term(place: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """One term needs no list round it, so "area[1]" would name something that the file may not have."""
    return place[:-1] if place[-1:] == (0,) else place
