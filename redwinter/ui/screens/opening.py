"""Opening a save, a scenario or a chart file in the window."""

from functools import partial
from pathlib import Path

from redwinter.charts.files import ChartError, is_chart_file, load_chart
from redwinter.engine import ScenarioError
from redwinter.host.received_files import check_received
from redwinter.learning.puzzles.files import is_puzzle_file
from redwinter.storage.files import StorageError
from redwinter.storage.loading import open_any
from redwinter.storage.match import Match
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Dialog, Span


def open_file(app: AppContext, path: Path) -> None:
    if is_puzzle_file(path):
        app.go(routes.ToPuzzle(path))
        return
    try:
        if is_chart_file(path):
            route = routes.ToTableAid(load_chart(path))
            app.dialogs.clear()
            app.go(route)
            return
        opened = open_any(path)
    except (ChartError, StorageError, ScenarioError) as error:
        refuse_file(app, error.problems)
        return
    if isinstance(opened, Match):
        _open_match(app, opened, path)
    else:
        app.dialogs.clear()
        app.go(routes.ToNewGame(opened))


def refuse_file(app: AppContext, problems: list[str]) -> None:
    text = "\n\n".join([*problems, "The file has been left as it is."])
    app.show(Dialog("This file cannot be opened", [Span(text, plain=True)], width=620))


def _open_match(app: AppContext, match: Match, path: Path) -> None:
    report, play = check_received(match, path), partial(app.go, routes.ToGame(match))
    if findings := report.faults + report.warnings:
        title = "This file does not follow from yours" if report.faults else "Before you play on"
        choices = Choice("Open it anyway", play), Choice("Cancel", primary=True)
        app.show(Dialog(title, [Span("\n\n".join(findings), plain=True)], choices, width=620))
        return
    play()
    if report.checked:
        app.notify(report.checked)
