"""The battle report: one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence
from pathlib import Path

from redwinter.coach.debrief import Debrief
from redwinter.host.matches import notes_to_report, watch
from redwinter.host.seat import Seat
from redwinter.learning.story import compare_with_history
from redwinter.storage import folders
from redwinter.storage.files import write_atomically
from redwinter.storage.match import Match
from redwinter.storage.notes import Note
from redwinter.ui.board import BoardView
from redwinter.ui.board.art import Progress
from redwinter.ui.report.debrief import debrief_section
from redwinter.ui.report.maps import draw_chapter
from redwinter.ui.report.page import render
from redwinter.ui.report.story import chapters


def report_html(
    seat: Seat,
    name: str = "",
    progress: Progress | None = None,
    notes: Sequence[Note] = (),
    debrief: Debrief | None = None,
) -> str:
    """`name` is what the players call the game. Either player may read it, so the seat is a watcher's."""
    story, board, pictures = chapters(seat.replay, notes), BoardView(folders.cache()), []
    for chapter in story:
        pictures.append(draw_chapter(board, chapter))
        if progress:
            progress(len(pictures) / len(story))
    lessons = debrief_section(debrief, board, compare_with_history(seat.view)) if debrief else ""
    return render(name, story, pictures, lessons)


def write_report(
    match: Match, path: Path, progress: Progress | None = None, debrief: Debrief | None = None
) -> None:
    """Needs no window. Raises StorageError, leaving any old file as it was."""
    page = report_html(watch(match), match.name, progress, notes_to_report(match), debrief)
    write_atomically(path, page.encode(errors="replace"))
