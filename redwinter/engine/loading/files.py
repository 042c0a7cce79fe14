"""Finding and reading scenario files."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, Final, TypeVar

from pydantic import ValidationError

from redwinter.engine.loading.problems import Problem
from redwinter.engine.loading.soundness import problems_of
from redwinter.engine.loading.toml_file import (
    MAX_PROBLEMS,
    FileError,
    TomlFile,
    clean_keys,
    excess,
    explain,
    read_toml,
    with_lines,
)
from redwinter.engine.scenario.format import (
    SCENARIO_FORMAT,
    FormatTable,
    Scenario,
    keys_at,
)
from redwinter.engine.scenario.names import fold, unknown
from redwinter.resources import SCENARIOS

_Tables = TypeVar("_Tables", bound=FormatTable)
MAX_EXTENDS: Final = 10
_NOT_INHERITED: Final = ("id", "name", "summary", "beginner", "continues_as")
MERGED: Final = ("rules", "finnish", "soviet", "victory")


class ScenarioError(FileError):
    """A scenario cannot be used. `problems` has a line for each fault found."""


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
        found = (p for detail in wrong.errors() for p in explain(detail, partial(_unknown_key, form=form)))
        raise error([*problems, *found]) from None
    if not scenario or (problems := problems_of(scenario)):
        raise error(problems)
    return scenario, tables, error


def shipped_scenarios() -> list[Scenario]:
    """The scenarios that come with the game, in the Playbook's order, and then our own."""
    return [_shipped(path) for path in dict.fromkeys(_shipped_files().values())]


def parse_scenario(data: dict[str, Any], source: str) -> Scenario:
    """A sound scenario from the tables of a file, or ScenarioError with all that is wrong."""
    return _parse(data, source, (), playable=True)


def check_form(data: dict[str, Any]) -> tuple[Scenario | None, list[Problem]]:
    """The scenario in its proper spelling, or else every key and word that is wrong."""
    if cause := excess(data):
        return None, [Problem((), cause)]
    version = data.get("format")
    if isinstance(version, int) and version > SCENARIO_FORMAT:
        newer = f"it is in scenario format {version}; this version reads up to format {SCENARIO_FORMAT}"
        return None, [Problem((), newer)]
    try:
        scenario = Scenario.model_validate(data)
    except ValidationError as error:
        found = (problem for detail in error.errors() for problem in explain(detail, _unknown_key))
        return None, list(islice(found, MAX_PROBLEMS + 1))
    # Anything else would be taken for a file's path when the game is carried on.
    if scenario.continues_as and scenario.continues_as not in _shipped_files():
        cause = unknown("scenario", scenario.continues_as, _shipped_files())
        return None, [Problem(("continues_as",), cause)]
    return scenario, []


@cache
def _shipped_files() -> dict[str, Path]:
    """Files are called NUMBER-NAME.toml, so that finding one reads none."""

    def place(path: Path) -> tuple[bool, list[int], Path]:
        return not path.stem[0].isdigit(), [int(n) for n in re.findall(r"\d+", path.stem)], path

    paths = sorted(SCENARIOS.glob("*.toml"), key=place)
    return {fold(key): path for path in paths for key in path.stem.split("-", 1)}


@cache
def _shipped(path: Path) -> Scenario:
    return _load(path, playable=False)  # the tests try these out, so that starting the game need not


def _load(path: Path, playable: bool = True, text: str | None = None) -> Scenario:
    data, files = _merged(path, text)
    return _parse(data, str(path), files, playable)


def _merged(path: Path, text: str | None) -> tuple[dict[str, Any], list[TomlFile]]:
    files = _read_with_parents(path, text)
    data: dict[str, Any] = {}
    for file in reversed(files):
        inherited = {key: value for key, value in data.items() if key not in _NOT_INHERITED}
        data = inherited | file.data
        for key in MERGED:
            if isinstance(inherited.get(key), dict) and isinstance(file.data.get(key), dict):
                data[key] = clean_keys(inherited[key]) | clean_keys(file.data[key])
    data.pop("extends", None)
    stem = path.stem.encode(errors="replace").decode()
    return {"id": stem} | data, files


def _parse(data: dict[str, Any], source: str, files: Sequence[TomlFile], playable: bool) -> Scenario:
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


def _error(source: str, files: Sequence[TomlFile], problems: Sequence[Problem]) -> ScenarioError:
    return ScenarioError(source, with_lines(files, problems, MERGED))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _read_with_parents(path: Path, text: str | None) -> list[TomlFile]:
    files = [read_toml(path, ScenarioError, text)]
    while "extends" in files[-1].data:
        parent, paths = _find_parent(files[-1]), [file.path for file in files]
        if parent in paths or len(files) > MAX_EXTENDS:
            what = "a loop" if parent in paths else f"more than the limit of {MAX_EXTENDS} parents"
            chain = " → ".join(p.name for p in (*paths, parent))
            raise _error(str(path), files[:1], [Problem(("extends",), f"{what}: {chain}")])
        files.append(read_toml(parent, ScenarioError))
    return files


def _find_parent(child: TomlFile) -> Path:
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


def _unknown_key(key: str, parents: tuple[str, ...], form: type[FormatTable] = Scenario) -> str:
    """In TOML a key falls under the last heading above it, so a good key often lands in the wrong table."""
    top = (*keys_at(()), "extends")
    if key == "puzzle" and not parents:
        return "this makes the file a puzzle, which is played from the folder of puzzles"
    if parents and key in top:
        return "this key belongs at the top of the file, above the first table"
    if homes := [f"[{table}]" for table in MERGED if key in keys_at((table,))]:
        return f"this key belongs directly under {' or '.join(homes)}"
    return unknown("key", key, keys_at(parents, form) if parents else top)
