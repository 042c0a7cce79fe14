"""The battle report: one HTML page that needs no other file, no script and no network."""

from pathlib import Path

from redwinter.host.seat import Seat
from redwinter.storage import folders
from redwinter.storage.files import write_atomically
from redwinter.ui.board import BoardView
from redwinter.ui.board.art import Progress
from redwinter.ui.report.maps import draw_chapter
from redwinter.ui.report.page import render
from redwinter.ui.report.story import chapters


def report_html(seat: Seat, name: str = "", progress: Progress | None = None) -> str:
    """`name` is what the players call the game. Either player may read it, so the seat is a watcher's."""
    story, board, pictures = chapters(seat.replay), BoardView(folders.cache()), []
    for chapter in story:
        pictures.append(draw_chapter(board, chapter))
        if progress:
            progress(len(pictures) / len(story))
    return render(name, story, pictures)


def write_report(seat: Seat, path: Path, name: str = "", progress: Progress | None = None) -> None:
    """Needs no window. Raises StorageError, leaving any old file as it was."""
    write_atomically(path, report_html(seat, name, progress).encode(errors="replace"))
