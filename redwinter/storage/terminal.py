"""Printing text that came from a file or a file's name."""

import re
import sys
from collections.abc import Sequence

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
"""What a terminal would obey: the C0 and C1 controls, line breaks, and changes of writing direction."""


def printable(text: str) -> str:
    """One line, with each control character written out, as in \\x1b."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(line: str) -> None:
    print(printable(line))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len  # some letters are two wide

    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


def complain(message: str) -> None:
    print("redwinter:", printable(" ".join(message.splitlines())), file=sys.stderr)
