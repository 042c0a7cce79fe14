"""Bringing a save up to date with the journal beside it, if that journal is its own."""

from pathlib import Path
from typing import Any, Final

from redwinter.storage.document import Document, checksum
from redwinter.storage.files import StorageError
from redwinter.storage.journal import entries

LISTS: Final = {"events": "keep", "commands": "keep_commands"}
"""The lists to which an entry adds, each with its key for how many of the old items still stand."""


def replay_journal(path: Path, save: Document) -> tuple[Document, str]:
    """The latest point that the two files give together, and a notice if that is not the journal's last."""
    whole: list[Document] = []
    notice = f"{path}: the last autosave is cut short or damaged, so the one before it was opened."
    try:
        for entry in entries(path):
            if entry is None:
                break
            whole.append(entry)
        else:
            notice = ""
    except StorageError:
        pass
    if not whole:
        return save, notice
    try:
        return _applied(save, whole), notice
    except (LookupError, TypeError, ValueError):
        return save, foreign_journal_notice(path, save, whole[-1])


def foreign_journal_notice(path: Path, save: Document, other: Document) -> str:
    return (
        f"{path}: the journal beside it is from another copy of a game ({_point(other)}), as when a sync "
        f"folder replaces one file. The save was opened without it ({_point(save)}). Neither is changed."
    )


def _point(document: Document) -> str:
    summary = document.get("summary")
    return f"{summary.get('turn')}, {summary.get('status')}"[:100] if isinstance(summary, dict) else "unnamed"


def _applied(save: Document, journal: list[Document]) -> Document:
    """Raises if they do not belong together. Entries from before the save was written are passed over."""
    if any(entry.get("id") != save.get("id") for entry in journal):
        raise ValueError("another game")
    if _progress(journal[-1]) < _progress(save):
        return save
    latest = save | {name: list(save[name]) for name in LISTS if name in save}
    for entry in journal:
        if entry.get("revision", 0) >= save.get("revision", 0):
            rest = dict(entry)
            for name in LISTS.keys() & entry.keys():
                if not 0 <= (keep := rest.pop(LISTS[name])) <= len(latest[name]):
                    raise ValueError("turns are missing between them")
                latest[name][keep:] = rest.pop(name)
            latest |= rest
    if "checksum" in latest and latest["checksum"] != checksum(latest["events"]):
        raise ValueError("another history")
    return latest | {"format": save["format"]}


def _progress(document: Document) -> Any:
    """What tells the later of two points. Format 1 has no revision, so other counts must do."""
    if "revision" in document:
        return document["revision"]
    length = document.get("keep", 0) + len(document["events"])
    return document["rolled"], document["match"]["seconds_played"], length, len(document["tail"])
