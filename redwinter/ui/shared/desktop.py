"""Handing a file or a folder to the program that the system has for it."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

_SECONDS_TO_FAIL = 0.5


def launch(path: Path) -> bool:
    """False if nothing would open it."""
    try:
        if sys.platform == "win32":
            os.startfile(path)
            return True
        openers = [["open"]] if sys.platform == "darwin" else [["xdg-open"], ["gio", "open"]]
        return any(_run([*opener, str(path.absolute())]) for opener in openers if shutil.which(opener[0]))
    except OSError:
        return False


def _run(command: list[str]) -> bool:
    """xdg-open may last as long as the program that it starts, so only an early failure is noticed."""
    nowhere = subprocess.DEVNULL
    opener = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    waiting = threading.Thread(target=opener.wait, daemon=True)
    waiting.start()
    waiting.join(_SECONDS_TO_FAIL)
    return not opener.returncode
