"""The record of an unexpected exception, with what it takes to make it happen again."""

import json
import platform
import time
import traceback
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from redwinter.storage import folders
from redwinter.storage.document import SUFFIX
from redwinter.storage.files import unused_path, write_atomically

if TYPE_CHECKING:
    from redwinter.storage.match import Match


def write_crash_log(error: Exception, match: "Match | None" = None, recent_input: Iterable[str] = ()) -> Path:
    """Save the game, if there is one, and write a log that names the copy. Raises StorageError."""
    log = unused_path(folders.logs(), time.strftime("crash-%Y-%m-%d-%H%M%S"), ".txt")
    lines = [f"Red Winter {_version()}, Python {platform.python_version()}, {platform.platform()}", ""]
    lines += ["".join(traceback.format_exception(error))]
    if match:
        try:
            match.crashed = True
            match.autosave()
            match.write(save := log.with_suffix(SUFFIX))
            lines += [f'To see it again: redwinter play "{save}"', *_command_lines(error)]
        except Exception as failure:  # the fault may lie in saving itself
            lines.append(f"The game could not be copied: {failure!r}")
    if recent := list(recent_input):
        lines += ["", "The last input, oldest first:", *recent]
    write_atomically(log, "\n".join([*lines, ""]).encode(errors="backslashreplace"))
    return log


def _version() -> str:
    return next((found.version for found in metadata.distributions(name="redwinter")), "(not installed)")


def _command_lines(error: Exception) -> list[str]:
    """A command that fails leaves no trace in the game, so it is looked for in the traceback."""
    from redwinter.engine import Command, to_json

    values = (
        value for frame, _ in traceback.walk_tb(error.__traceback__) for value in frame.f_locals.values()
    )
    commands = [value for value in values if isinstance(value, Command)]
    return [f"The command under way: {json.dumps(to_json(command))}" for command in commands[:1]]
