"""Opening a save or a scenario file in the window."""

from pathlib import Path

from redwinter.engine import ScenarioError
from redwinter.storage.files import StorageError
from redwinter.storage.loading import open_any
from redwinter.storage.match import Match
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Dialog, Span


def open_file(app: AppContext, path: Path) -> None:
    try:
        opened = open_any(path)
    except (StorageError, ScenarioError) as error:
        text = "\n\n".join([*error.problems, "The file has been left as it is."])
        app.show(Dialog("This file cannot be opened", [Span(text, plain=True)], width=620))
        return
    if isinstance(opened, Match):
        app.go(routes.ToGame(opened))
    else:
        app.dialogs.clear()
        app.go(routes.ToNewGame(opened))
