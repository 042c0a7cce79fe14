"""The dialogs that write a game to a file: a named save, the file to send, and the report."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from redwinter.coach.debrief import Debrief
from redwinter.host.matches import notes_to_report
from redwinter.storage import folders
from redwinter.storage.files import StorageError, listing, unused_path
from redwinter.storage.match import Match, save_path
from redwinter.ui.shared import desktop
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Dialog, Span


def ask_to_save(app: AppContext, match: Match) -> None:
    def save(name: str, replace: bool = False) -> None:
        if _write(app, partial(match.save_as, name, replace=replace)):
            match.autosave()
            app.notify(f"Saved as “{name}”.")

    def confirm(name: str) -> None:
        if save_path(name).name.casefold() in {path.name.casefold() for path in listing(folders.saves())}:
            keep, replace = partial(save, name), partial(save, name, True)
            text = [Span(f"There is already a game saved as “{name}”.", plain=True)]
            app.ask(
                "Replace it?",
                text,
                Choice("Cancel"),
                Choice("Replace", replace),
                Choice("Keep both", keep, True),
            )
        else:
            save(name)

    app.ask_text("Save the game as", match.title, "Save", confirm)


def export(app: AppContext, match: Match) -> None:
    if path := _write(app, match.export):
        text = "Send this file to your opponent. When the answer comes, drop it on this window."
        _show_file(
            app,
            "Ready to send",
            text,
            path,
            Choice("Open the folder", partial(open_on_desktop, app, path.parent), True),
        )


def write_report(app: AppContext, match: Match, debrief: Debrief | None = None) -> None:
    from redwinter.ui import report

    def write() -> Path:
        path = unused_path(folders.reports(), match.title, ".html")
        app.load_map()
        report.write_report(match, path, partial(app.show_progress, "Writing the report"), debrief)
        return path

    if path := _write(app, write):
        text = "It is one page that needs no other file, so it can be sent as it is."
        if any(not note.shared for note in notes_to_report(match)):
            text += " It shows the private notes too."
        _show_file(
            app,
            "The report is written",
            text,
            path,
            Choice("Open it", partial(open_on_desktop, app, path), True),
        )


def _write(app: AppContext, write: Callable[[], Path]) -> Path | None:
    try:
        return write()
    except StorageError as error:
        app.ask("Nothing was written", [Span(str(error), plain=True)])
        return None


def copy_text(app: AppContext, text: str, what: str) -> None:
    with suppress(pygame.error, UnicodeError):
        pygame.scrap.put_text(text)
        app.notify(f"The {what} is on the clipboard.")


def _show_file(app: AppContext, title: str, text: str, path: Path, launch: Choice) -> None:
    copy = partial(copy_text, app, str(path), "path")
    words = [Span(f"{text}\n\n"), Span(str(path), weight="semibold", plain=True)]
    app.show(Dialog(title, words, (Choice("Close"), Choice("Copy the path", copy), launch), width=560))


def open_on_desktop(app: AppContext, path: Path) -> None:
    if not desktop.launch(path):
        app.notify(f"No program would open {path}", "error")
