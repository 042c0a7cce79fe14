"""Handing a file, a folder or a web address to the program that the system has for it."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

_SECONDS_TO_FAIL = 0.5


def launch(target: Path | str) -> bool:
    """False if nothing would open it."""
    try:
        if sys.platform == "win32":
            os.startfile(target)
            return True
        openers = [["open"]] if sys.platform == "darwin" else [["xdg-open"], ["gio", "open"]]
        name = target if isinstance(target, str) else str(target.absolute())
        return any(_run([*opener, name]) for opener in openers if shutil.which(opener[0]))
    except OSError:
        return False


def _environment() -> dict[str, str]:
    """A download points Linux at its own libraries, with which the system's programs may not start."""
    variables = dict(os.environ)
    if getattr(sys, "frozen", False):
        variables.pop("LD_LIBRARY_PATH", None)
        if usual := variables.pop("LD_LIBRARY_PATH_ORIG", None):
            variables["LD_LIBRARY_PATH"] = usual
    return variables


def _run(command: list[str]) -> bool:
    """xdg-open may last as long as the program that it starts, so only an early failure is noticed."""
    nowhere = subprocess.DEVNULL
    opener = subprocess.Popen(
        command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, env=_environment()
    )
    waiting = threading.Thread(target=opener.wait, daemon=True)
    waiting.start()
    waiting.join(_SECONDS_TO_FAIL)
    return not opener.returncode
