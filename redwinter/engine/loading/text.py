"""From a file's bytes to its text, and what is wrong with text that is not TOML."""

import math
import re
from contextlib import suppress
from typing import Final

from redwinter.engine.loading.problems import Lines

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


def decode_text(raw: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16, UTF-32 or Windows-1252. Raises UnicodeError."""
    from charset_normalizer import from_bytes  # 30 ms, which the menu need not wait for

    # No threshold: TOML and JSON are too full of signs to pass for prose. A "coding" in the text is no hint.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise UnicodeError("it is not text")
    # They come best first, but in a file of a line or two a few accents can rank sound UTF-8 too low.
    best = max(readings, key=lambda reading: reading.encoding == "utf_8" and b"\0" not in raw)
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def unpasted(text: str) -> str:
    """Without what copying leaves behind: a code fence, no-break spaces, inner marks, a closing Ctrl+Z."""
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        text = re.sub("```.*", "", text.rstrip().removesuffix("```"), count=1)
    return text.replace("\xa0", " ").replace("\ufeff", "").rstrip("\x1a\0")


def explain_syntax(message: str, text: str) -> str:
    """The TOML reader's message, with its line first and a hint where the cause is a common one."""
    if not (match := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL)):
        return f"it is not valid TOML: {message}"
    *before, line = text.split("\n")[: int(match[2])]
    if match[1].startswith(("Cannot overwrite", "Cannot declare")):
        # The reader names no key, and stops where the second value ends. Up to there the text is sound.
        read = "\n".join([*before, line[: int(match[3]) - 1]])
        with suppress(IndexError):  # unless it stopped within an inline table
            return Lines(read + "]" * line.lstrip().startswith("[")).repeats[-1]
    hint = ""
    if re.search("[“”„‘’]", line):
        hint = '; use straight quotes (")'
    elif match[1] == "Invalid value":
        hint = "; text needs quotes, and true and false are in lower case"
    return f"line {match[2]}: it is not valid TOML at column {match[3]}: {match[1][:200]}{hint}"
