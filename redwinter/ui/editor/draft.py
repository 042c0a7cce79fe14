"""The scenario being edited: its history, its problems, its file, and what the player has in hand."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

from redwinter.engine import Deploy, Scenario
from redwinter.engine.queries.authoring import (
    KeyPath,
    Problem,
    cautions_of,
    check_form,
    config_of,
    editing,
    problems_of,
)
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import COUNTERS, Side
from redwinter.engine.queries.scenarios import wording
from redwinter.storage import scenario_files
from redwinter.storage.files import StorageError
from redwinter.ui.shared.context import AppContext

PageId = Literal["scenario", "counters", "setup", "arrivals", "support", "victory", "rules", "briefing"]
Tool = Literal["hex", "wide", "box"]
_PAUSE: Final = 0.3
"""Seconds without a change before the scenario is tried out and its draft written."""


class Brush(NamedTuple):
    """The area, or with `single` the hex, that the map now sets."""

    place: KeyPath
    label: str
    single: bool = False


@dataclass
class Typing:
    """Text that is read only when it is finished, since half a name may name something else."""

    label: str
    text: str
    accept: Callable[[str], object]


class _Step(NamedTuple):
    scenario: Scenario
    page: PageId
    side: Side
    card: KeyPath


class ScenarioDraft:
    def __init__(
        self, app: AppContext, scenario: Scenario, path: Path | None = None, *, saved: bool = True
    ) -> None:
        self.app, self.path = app, path
        self.draft_file: Path | None = None
        self.page: PageId = "scenario"
        self.side: Side = "finnish"
        self.card: KeyPath = ()
        self.brush: Brush | None = None
        self.tool: Tool = "hex"
        self.typing: Typing | None = None
        self.selection: tuple[str, ...] = ()
        self.picked_from: Literal["tray", "map"] | None = None
        """Where the selection was picked up; None once it has been put down."""
        self.carrying = False
        self.problems: list[Problem] = []
        self.cautions: list[Problem] = []
        self._samples: list[Deploy] = []
        self._saved = scenario if saved else None
        self._on_file = scenario
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._run: KeyPath | None = None
        self._check_at: float | None = None
        self._adopt(scenario)

    # Changing

    def value(self, place: KeyPath) -> Any:
        return editing.value_at(self.scenario, place)

    def change(self, scenario: Scenario, run: KeyPath | None = None) -> bool:
        """Changes in a row with the same `run`, such as the letters of a title, are undone together."""
        if problems := check_form(scenario.model_dump(mode="json"))[1]:
            self.app.refuse(sentence(problems[0].cause))
            return False
        if scenario != self.scenario:
            if run is None or run != self._run:
                self._past.append(self._step())
            self._future.clear()
            self._run = run
            self._adopt(scenario)
        return True

    def set(self, place: KeyPath, value: object, *, run: bool = False) -> bool:
        return self.change(editing.with_value(self.scenario, place, value), place if run else None)

    def set_units(
        self, place: KeyPath, units: tuple[str, ...], base: Scenario | None = None, sent: tuple[str, ...] = ()
    ) -> KeyPath:
        """Returns where the list now is: lines before it may have been emptied."""
        scenario, moved = editing.with_units(base or self.scenario, place, units, sent)
        if not self.change(scenario):
            return place
        if len(moved) > 2 and moved[-1] == "units":
            self.card, self.brush = moved[:-1], None
        return moved

    def finish_typing(self) -> None:
        if typing := self.typing:
            self.typing = None
            try:
                typing.accept(typing.text)
            except ValueError as error:
                self.app.refuse(f"{typing.label} is left as it was. {sentence(str(error))}")

    @property
    def can_undo(self) -> bool:
        return bool(self._past or self.typing)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        if self.typing:
            self.typing = None
        else:
            self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _step(self) -> _Step:
        return _Step(self.scenario, self.page, self.side, self.card)

    def _travel(self, source: list[_Step], sink: list[_Step]) -> None:
        """Go to the page where the change was made, so that it is seen to be undone."""
        step = source.pop()
        sink.append(step._replace(scenario=self.scenario))
        brush = self.brush if (step.page, step.side, step.card) == (self.page, self.side, self.card) else None
        self.show(step.page, step.side, step.card)
        self._run = None
        self._adopt(step.scenario)
        try:
            self.value(brush.place if brush else ())
            self.brush = brush
        except IndexError:  # its card has gone
            self.brush = None

    def _adopt(self, scenario: Scenario) -> None:
        self.scenario, self.config, self.roster = scenario, config_of(scenario), editing.roster(scenario)
        self._check_at = self.app.now + _PAUSE
        self._locate()

    # Looking

    def show(self, page: PageId, side: Side | None = None, card: KeyPath = ()) -> None:
        self.finish_typing()
        if side and side != self.side:
            self.select(())
        self.page, self.side, self.card, self.brush = page, side or self.side, card, None

    def select(self, ids: Iterable[str], source: Literal["tray", "map"] | None = None) -> None:
        self.selection = tuple(dict.fromkeys(ids))
        self.picked_from = source if self.selection else None
        if self.selection:
            self.brush = None
            if (side := COUNTERS[self.selection[0]].side) != self.side:
                self.side, self.card = side, ()

    def take_brush(self, brush: Brush) -> None:
        self.select(())
        self.brush, self.tool = brush, "box" if len(brush.place) == 1 else "hex"  # ground comes in blocks
        self.app.ui.focus = ""  # the arrow keys now move the map's cursor

    def _locate(self) -> None:
        """Units that the player will place are shown where Suggest would put them."""
        sample = {id_: hex_ for deploy in self._samples for id_, hex_ in deploy.hexes}
        self.stacks: dict[Hex, list[str]] = {}
        for id_, post in self.roster.items():
            if hex_ := post.hex or (post.role == "area" and sample.get(id_)):
                self.stacks.setdefault(hex_, []).append(id_)

    def hex_of(self, id_: str) -> Hex | None:
        return next((hex_ for hex_, ids in self.stacks.items() if id_ in ids), None)

    # Checking and saving

    def update(self) -> None:
        if self._check_at is not None and self.app.now >= self._check_at and not self.carrying:
            self.check()

    def check(self) -> None:
        if self._check_at is not None:
            self._check_at = None
            finished = self.finished()
            self.problems, self.cautions = problems_of(finished), list(cautions_of(finished))
            self._samples = editing.sample_setups(finished)
            self._locate()
            self.keep_draft()
            self.app.redraw()

    def finished(self) -> Scenario:
        """As it will be read back from its file."""
        named = self.scenario.model_dump(mode="json") | {"id": self.path.stem if self.path else "new"}
        return check_form(named)[0] or self.scenario

    @property
    def unsaved(self) -> bool:
        return self.scenario != self._saved

    def save(self, as_copy: bool = False) -> bool:
        self.finish_typing()
        try:
            self.path = scenario_files.save_scenario(
                self.finished(), None if as_copy else self.path, self._on_file
            )
        except StorageError as error:
            self.app.notify(f"The scenario is not saved. {error}", "error")
            return False
        self._run, self._saved, self._on_file = None, self.scenario, self.finished()
        self.keep_draft()
        return True

    def discard(self) -> None:
        """Go back to what was last saved, if anything was."""
        self.show(self.page)
        self.change(self._saved or self.scenario)
        self._saved = self.scenario
        self.keep_draft()

    def keep_draft(self) -> None:
        if self.unsaved:
            try:
                self.draft_file = scenario_files.save_draft(self.finished(), self.draft_file)
            except StorageError as error:
                self.app.notify(f"Unsaved work would not outlast a crash. {error}", "error")
        elif self.draft_file:
            scenario_files.drop_draft(self.draft_file)
            self.draft_file = None


def sentence(cause: str) -> str:
    return wording.capitalised(cause) + "."
