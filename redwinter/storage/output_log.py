"""What a program with no terminal prints. Windows gives such a program no stdout and no stderr at all."""

import io
import sys
from contextlib import suppress

from redwinter.storage import folders

_MAX_BYTES = 1_000_000


class OutputLog(io.TextIOBase):
    """The file is made when there is something to say, and is not held open, since processes share it."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._path = folders.logs() / "output.txt"

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        with suppress(OSError):  # there is nowhere to report this
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding=self.encoding, errors="backslashreplace") as file:
                if file.tell() > _MAX_BYTES:
                    file.truncate(0)
                file.write(text)
        return len(text)


def replace_missing_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, OutputLog())
