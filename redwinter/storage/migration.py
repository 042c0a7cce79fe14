"""Bringing saves of earlier formats up to today's. tests/fixtures holds a file of each."""

from hashlib import blake2b

from redwinter.storage.document import Document, dumps


def migrate(save: Document) -> Document:
    """For a save that its journal has already brought up to date."""
    return _from_format_1(save) if save["format"] == 1 else save


def _from_format_1(save: Document) -> Document:
    """Every copy of one game gets the same id. Its commands were not kept, so undo starts afresh."""
    events = save.get("events")
    return save | {
        "id": blake2b(dumps([save.get("seed"), save.get("scenario")]).encode(), digest_size=16).hexdigest(),
        "revision": len(events) if isinstance(events, list) else 0,
        "notes": [],
        "commands": [],
        "checksum": None,
    }
