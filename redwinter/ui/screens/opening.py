"""Opening a save, a scenario, a chart file or an invitation in the window."""

from functools import partial
from pathlib import Path

from redwinter.charts.files import ChartError, is_chart_file, load_chart
from redwinter.engine import ScenarioError
from redwinter.host.received_files import check_received
from redwinter.learning.puzzles.files import is_puzzle_file
from redwinter.net.finding_links import links_in, links_in_file
from redwinter.net.links import GameLink, parse_link
from redwinter.storage.files import StorageError
from redwinter.storage.loading import open_any
from redwinter.storage.match import Match
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Dialog, Span


def open_dropped(app: AppContext, text: str) -> None:
    """A path, a file's URL as a Linux desktop may give it, or a link with or without words around it."""
    if text.lower().startswith("file://"):
        from urllib.request import url2pathname

        open_file(app, Path(url2pathname("/" + text[len("file://") :].partition("/")[2].strip())))
    elif "://" in text:
        _open_link(app, text)
    else:
        open_file(app, Path(text))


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
        _open_invitation(app, path, error.problems)
        return
    if isinstance(opened, Match):
        _open_match(app, opened, path)
    else:
        app.dialogs.clear()
        app.go(routes.ToNewGame(opened))


def refuse_file(app: AppContext, problems: list[str]) -> None:
    text = "\n\n".join([*problems, "The file has been left as it is."])
    app.show(Dialog("This file cannot be opened", [Span(text, plain=True)], width=620))


def _open_invitation(app: AppContext, path: Path, problems: list[str]) -> None:
    if links := links_in_file(path):
        _join(app, links)
    else:
        refuse_file(app, problems)


def _open_link(app: AppContext, text: str) -> None:
    try:
        links = links_in(text) or [parse_link(text)]
    except ValueError as error:
        _refuse_invitation(app, f"{str(error)[0].upper()}{str(error)[1:]}.")
    else:
        _join(app, links)


def _join(app: AppContext, links: list[GameLink]) -> None:
    from redwinter.net.my_games import entry_for

    if len(links) > 1:  # a guess could take the opponent's seat
        _refuse_invitation(app, f"It has {len(links)} links. Paste your own under Play online, Join.")
    else:
        app.dialogs.clear()
        app.go(routes.ToJoining(entry_for(links[0])))


def _refuse_invitation(app: AppContext, cause: str) -> None:
    app.show(Dialog("This invitation cannot be opened", [Span(cause, plain=True)], width=620))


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
