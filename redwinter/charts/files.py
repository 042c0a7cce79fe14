"""Reading chart files, and finding a chart by its name."""

import os
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from pydantic import ValidationError

from redwinter.charts.format import CHART_FORMAT, ChartFile, ChartModifier, ChartTable
from redwinter.charts.red_winter import red_winter_chart
from redwinter.charts.soundness import chart_problems
from redwinter.engine.queries.toml_files import (
    MAX_PROBLEMS,
    FileError,
    Problem,
    explain,
    fold,
    has_table,
    read_toml,
    unknown,
    with_lines,
)
from redwinter.resources import ASSETS

OURS: Final = "red-winter"
_SHIPPED: Final = ASSETS / "charts"


class ChartError(FileError):
    """A chart cannot be found or used."""


class Chart(NamedTuple):
    name: str
    content: ChartFile
    path: Path | None = None
    """None for ours, which is in no file."""

    @property
    def is_players_own(self) -> bool:
        return self.path is not None and self.path.parent != _SHIPPED


def is_chart_file(path: Path) -> bool:
    """Also where "tables" is mistyped or missing, so that the mistake is told in a chart's terms."""
    return has_table(path, "tables", "table", "credit")


def load_chart(path: Path, text: str | None = None) -> Chart:
    """With `text`, as if the file held that. Raises ChartError, with the line and cause of each problem."""
    file = read_toml(path, ChartError, text)
    problems: Iterable[Problem]
    if isinstance(version := file.data.get("format"), int) and version > CHART_FORMAT:
        newer = f"it is in chart format {version}; this version reads up to format {CHART_FORMAT}"
        raise ChartError(str(path), [newer])
    try:
        content = ChartFile.model_validate(file.data)
    except ValidationError as error:
        problems = (problem for detail in error.errors() for problem in explain(detail, _unknown_key))
    else:
        if not (problems := list(chart_problems(content))):
            return Chart(path.stem, content, path)
    raise ChartError(str(path), with_lines([file], list(islice(problems, MAX_PROBLEMS + 1))))


def all_charts(own: Sequence[Path]) -> tuple[list[Chart], list[ChartError]]:
    """Ours, the shipped ones and those in the player's files; and what is wrong with any of those.

    A sound file of the player's takes the place of the shipped chart of its name.
    """
    charts, errors = {OURS: Chart(OURS, red_winter_chart())}, []
    for path in (*_shipped_files().values(), *own):
        try:
            charts[fold(path.stem)] = load_chart(path)
        except ChartError as error:
            errors.append(error)
    return list(charts.values()), errors


def find_chart(name: str, own: Sequence[Path]) -> Chart:
    """By its name, the player's own first, or by its file's path. Raises ChartError."""
    paths = _shipped_files() | {fold(path.stem): path for path in own}
    if fold(name) in paths:
        return load_chart(paths[fold(name)])
    if fold(name) == OURS:
        return Chart(OURS, red_winter_chart())
    if name.lower().endswith(".toml") or os.path.isfile(name):
        return load_chart(Path(name))
    raise ChartError("charts", [unknown("chart", name, [OURS, *paths])])


def shipped_chart(name: str) -> Chart | None:
    """The chart that a player's file of this name is a copy of."""
    path = _shipped_files().get(fold(name))
    return load_chart(path) if path else None


def _shipped_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.toml"))}


def _unknown_key(key: str, parents: tuple[str, ...]) -> str:
    """In TOML a key falls under the last heading above it, so a good key often lands in the wrong table."""
    keys = (ChartFile, ChartFile, ChartTable, ChartModifier)[len(parents)].model_fields
    if key in ChartTable.model_fields:
        return "this key belongs directly under its table's heading, as in [tables.combat]"
    if key in ChartFile.model_fields:
        return "this key belongs at the top of the file, above the first table"
    return unknown("key", key, keys)
