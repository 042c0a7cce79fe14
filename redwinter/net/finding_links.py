"""Links to games inside other text: a note, a message, or the shortcut made by dragging a link."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Final

from redwinter.engine.queries.scenarios import decode_text
from redwinter.net.links import GameLink, parse_link
from redwinter.storage.files import StorageError, read_limited

_MAX_BYTES: Final = 100_000
_LINK: Final = re.compile(r"wss?://[^\s<>\"']{1,400}/[0-9a-f]{32}(?![0-9a-z])", re.IGNORECASE)


def links_in(text: str) -> list[GameLink]:
    """Each link once, in the order of the text."""
    links = []
    for found in _LINK.findall(text):
        with suppress(ValueError):
            links.append(parse_link(found))
    return list(dict.fromkeys(links))


def links_in_file(path: Path) -> list[GameLink]:
    """Only short text has any. A save or a scenario has none, though it may quote one."""
    try:
        text = decode_text(read_limited(path, _MAX_BYTES))
    except (StorageError, UnicodeError):
        return []
    return [] if text.lstrip().startswith("{") or path.suffix.lower() == ".toml" else links_in(text)
