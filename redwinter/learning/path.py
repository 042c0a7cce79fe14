"""The path from the tutorial to the campaign. The menu shows it, so nothing here needs the engine."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Final, Literal

from redwinter.resources import ASSETS, SCENARIOS
from redwinter.storage.progress import Progress, update_progress

StepKind = Literal["tutorial", "puzzle", "scenario"]

_GENTLEST_FIRST: Final = (
    "17.7", "17.10", "17.2", "17.6", "17.6a", "17.15", "17.16", "HS1", "17.11", "17.8", "17.9",
    "17.4", "17.13", "17.12", "17.3", "17.5", "17.1", "17.14",
)  # fmt: skip


@dataclass(frozen=True)
class PathStep:
    kind: StepKind
    key: str
    """A puzzle's name or a scenario's number. Progress is kept under it."""
    file: Path

    @cached_property
    def title(self) -> str:
        return str(tomllib.loads(self.file.read_text(encoding="utf-8"))["title"])

    def is_done(self, progress: Progress) -> bool:
        if self.kind == "scenario":
            return any(win.scenario == self.key for win in progress.wins)
        return progress.tutorial if self.kind == "tutorial" else self.key in progress.puzzles


@cache
def path_steps() -> tuple[PathStep, ...]:
    """Files are called NUMBER-NAME.toml, so that listing them reads none."""
    puzzles = sorted((ASSETS / "puzzles").glob("*.toml"))
    scenarios = {file.stem.split("-")[0]: file for file in SCENARIOS.glob("*.toml")}
    return (
        PathStep("tutorial", "tutorial", ASSETS / "tutorial.toml"),
        *(PathStep("puzzle", file.stem.split("-", 1)[1], file) for file in puzzles),
        *(PathStep("scenario", number, scenarios[number]) for number in _GENTLEST_FIRST),
    )


def next_step(progress: Progress, after: str = "") -> PathStep | None:
    """The first not yet done after this step, or after the one done last. What was skipped comes later."""
    steps = path_steps()
    keys = [step.key for step in steps]
    start = next((keys.index(key) + 1 for key in (after, progress.last) if key in keys), 0)
    return next(
        (s for s in steps[start:] + steps[:start] if s.key != after and not s.is_done(progress)), None
    )


def puzzle_key(file: Path) -> str:
    """The player's own go by their file's name, which no step of the path has."""
    return next((step.key for step in path_steps() if step.file == file), file.name)


def record_tutorial() -> str:
    """Returns a notice if anything was amiss, as do the other records."""

    def change(progress: Progress) -> None:
        if not progress.tutorial:
            progress.tutorial, progress.last = True, "tutorial"

    return update_progress(change)


def record_puzzle(key: str, aids: tuple[str, ...]) -> str:
    def change(progress: Progress) -> None:
        progress.puzzles[key] = min(progress.puzzles.get(key, aids), aids, key=len)
        if any(step.key == key for step in path_steps()):
            progress.last = key

    return update_progress(change)
