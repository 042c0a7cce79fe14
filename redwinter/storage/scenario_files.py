"""Writing the player's scenarios, and the drafts that keep unsaved work through a crash."""

from contextlib import suppress
from pathlib import Path

from redwinter.engine import Scenario, ScenarioError
from redwinter.engine.queries.authoring import load_unfinished, revised_toml, scenario_toml
from redwinter.storage import folders
from redwinter.storage.files import listing, unused_path, write_atomically


def save_scenario(scenario: Scenario, path: Path | None, replaces: Scenario) -> Path:
    """Without a path, as a new file named for its title. Raises StorageError.

    A file keeps its comments and layout. If it has more in it than `replaces`, such as those or another
    window's work, it is first copied into the folder "backups" beside it, under a name of its own.
    """
    path = path or unused_path(folders.scenarios(), scenario.title.strip() or "scenario", ".toml")
    text, old = scenario_toml(scenario), b""
    with suppress(OSError):
        old = path.read_bytes()
    if old and old != scenario_toml(replaces).encode():
        text = (revised_toml(path, scenario) or text).replace("\n", "\r\n" if b"\r" in old else "\n")
        if text.encode() != old:
            write_atomically(unused_path(path.parent / "backups", path.stem, ".toml"), old)
    write_atomically(path, text.encode())
    return path


def file_of(scenario: Scenario) -> Path | None:
    """The file in the player's folder that holds just this scenario."""
    for path in listing(folders.scenarios(), ".toml"):
        with suppress(ScenarioError):
            if load_unfinished(path) == scenario:
                return path
    return None


def drafts() -> list[Path]:
    return listing(_drafts_folder(), ".toml")


def save_draft(scenario: Scenario, path: Path | None) -> Path:
    """Raises StorageError."""
    path = path or unused_path(_drafts_folder(), scenario.title.strip() or "scenario", ".toml")
    write_atomically(path, scenario_toml(scenario).encode())
    return path


def drop_draft(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _drafts_folder() -> Path:
    return folders.scenarios() / "unsaved"
