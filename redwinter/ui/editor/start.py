"""The choice of what to start from."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from redwinter.engine import Scenario, ScenarioError
from redwinter.engine.queries.authoring import editing, load_unfinished
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.storage import folders, scenario_files
from redwinter.storage.files import listing
from redwinter.ui import theme
from redwinter.ui.editor.draft import ScenarioDraft
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Action, Choice, Column, Dialog, Span, split


def draft_for(app: AppContext, scenario: Scenario) -> ScenarioDraft:
    """One of the player's own is edited in place; any other is a copy."""
    path = None if scenario in shipped_scenarios() else scenario_files.file_of(scenario)
    return ScenarioDraft(app, scenario if path else editing.own_copy(scenario), path)


def draft_from_file(app: AppContext, path: Path) -> ScenarioDraft | None:
    """None, after telling the player why, if the file is not even well formed."""
    try:
        scenario = load_unfinished(path)
    except ScenarioError as error:
        text = "\n\n".join([*error.problems, "Mend it in a text editor. The file has been left as it is."])
        app.show(Dialog("This file cannot be edited", [Span(text, plain=True)], width=620))
        return None
    is_draft = path in scenario_files.drafts()
    draft = ScenarioDraft(
        app, scenario, path if path.parent == folders.scenarios() else None, saved=not is_draft
    )
    draft.draft_file = path if is_draft else None
    return draft


def ask_what_to_open(app: AppContext, in_use: Path | None, use: Callable[[ScenarioDraft], object]) -> None:
    def from_file(path: Path) -> None:
        if draft := draft_from_file(app, path):
            use(draft)

    def files(paths: Sequence[Path]) -> list[tuple[str, Action]]:
        return [(path.stem, partial(from_file, path)) for path in paths if path != in_use]

    def copy(scenario: Scenario) -> None:
        use(ScenarioDraft(app, editing.own_copy(scenario)))

    groups: dict[str, list[tuple[str, Action]]] = {
        "Work that was never saved": files(scenario_files.drafts()),
        "Your scenarios": files(listing(folders.scenarios(), ".toml")),
        "A copy of one from the Playbook": [
            (f"{s.id}  {s.title}", partial(copy, s)) for s in shipped_scenarios()
        ],
    }

    def choose(act: Action) -> None:
        app.dismiss()
        act()

    def body(column: Column) -> None:
        ui = column.ui
        for heading, offers in groups.items():
            if offers:
                column.heading(heading)
            for start in range(0, len(offers), 2):
                for (label, act), cell in zip(
                    offers[start : start + 2], split(column.row(30), 2, 6), strict=False
                ):
                    control = ui.region(cell, label, partial(choose, act))
                    ui.fill(cell, theme.CONTROL if control.hovered else theme.CARD, theme.RADIUS)
                    ui.text(cell.inflate(-24, 0), label, may_shorten=True)

    blank = Choice("An empty map", partial(copy, editing.blank_scenario()), primary=True)
    app.show(Dialog("Start from", choices=(Choice("Cancel"), blank), body=body, width=760))
