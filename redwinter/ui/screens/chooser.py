"""Choosing a scenario."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import pygame

from redwinter.engine import IllegalCommand, Scenario, ScenarioError, load_scenario
from redwinter.engine.queries.counters import PEOPLE
from redwinter.engine.queries.position import State, opening_position
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.storage import folders
from redwinter.storage.files import listing
from redwinter.storage.loading import loaded_or_faulty
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens import pictures
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.briefing import dates_of, draw_briefing, length_of
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Rect, Ui, cut

_ROW = 50
_LIST = "scenario list"
_READ_AT_ONCE = 3


@dataclass(eq=False)
class _Item:
    content: Scenario | ScenarioError | None = None  # None until the file is read
    path: Path | None = None  # of a player's file

    def load(self) -> Scenario | ScenarioError:
        if self.content is None:
            assert self.path
            self.content = loaded_or_faulty(self.path, load_scenario)
        return self.content

    @property
    def title(self) -> str:
        return (
            self.content.title if isinstance(self.content, Scenario) else self.path.name if self.path else ""
        )

    @cached_property
    def opening(self) -> State | None:
        """None where no setup can be suggested, which a player's file may manage."""
        try:
            return opening_position(content) if isinstance(content := self.load(), Scenario) else None
        except IllegalCommand:
            return None


class ChooserScreen(Screen):
    def __init__(self, app: AppContext, to_host: bool = False) -> None:
        super().__init__(app)
        self._next = routes.ToHosting if to_host else routes.ToNewGame
        self.items = self._find()
        gentle = (item for item in self.items if isinstance(item.content, Scenario) and item.content.beginner)
        self.chosen = next(gentle, self.items[0])
        self._picture: tuple[_Item, pygame.Surface] | None = None
        self._reveal = True
        self._in_view: list[_Item] = []

    @staticmethod
    def _find() -> list[_Item]:
        own = [_Item(path=path) for path in listing(folders.scenarios(), ".toml")]
        for item in own[:_READ_AT_ONCE]:
            item.load()
        return [*map(_Item, shipped_scenarios()), *own]

    @property
    def animating(self) -> bool:
        return any(item.content is None for item in self.items)

    def update(self, seconds: float) -> None:
        """Checking a scenario means setting it up, so one is read to a frame, those in view first."""
        if item := next((item for item in (*self._in_view, *self.items) if item.content is None), None):
            item.load()

    def resumed(self) -> None:
        """The editor may have written a file."""
        place, self.items = self.items.index(self.chosen), self._find()
        self.chosen = self.items[min(place, len(self.items) - 1)]

    def _choose(self, item: _Item) -> None:
        self.chosen = item
        self.app.ui.forget("briefing")

    def _go_on(self) -> None:
        if isinstance(content := self.chosen.load(), Scenario):
            self.app.go(self._next(content))

    def _edit(self) -> None:
        if self.chosen.path:
            self.app.go(routes.ToEditor(self.chosen.path))
        elif isinstance(content := self.chosen.load(), Scenario):
            self.app.go(routes.ToEditor(content))

    def handle(self, event: pygame.Event) -> bool:
        step = {"Up": -1, "Down": 1}.get(w.key_name(event), 0) if event.type == pygame.KEYDOWN else 0
        if step:
            self._choose(self.items[(self.items.index(self.chosen) + step) % len(self.items)])
            self._reveal = True
        return bool(step)

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, "Choose a scenario", width=1700)
        with w.scroll(ui, cut(body, "left", 350, 14), _LIST, gap=3) as column:
            self._in_view = []
            for place, item in enumerate(self.items):
                if item.path and not self.items[place - 1].path:
                    column.space(6)
                    column.heading("Your scenarios")
                self._draw_row(ui, column.row(_ROW), item)
            column.space(6)
            hint = f"Scenarios of your own are listed here from {folders.scenarios()}"
            column.text(hint, theme.MUTED, theme.SMALL, links=False)
        content = self.chosen.load()
        if isinstance(content, Scenario):
            self._draw_scenario(ui, body, content)
        else:
            with w.scroll(ui, body, "briefing") as column:
                column.heading("This file cannot be played", size=20)
                for problem in content.problems:
                    column.text(problem, theme.BAD, links=False)
        unfit = None if isinstance(content, Scenario) else "Mend the file first."
        box = cut(bar, "right", 230, 8)
        w.button(ui, box, "Play this scenario", self._go_on, style="primary", hotkey="Enter", disabled=unfit)
        w.button(ui, cut(bar, "right", 170), "Open in the editor", self._edit)

    def _draw_row(self, ui: Ui, row: Rect, item: _Item) -> None:
        control = ui.region(row, item.title, partial(self._choose, item), key=str(item.path or ""))
        if item is self.chosen:
            if self._reveal and control.reveal:
                control.reveal(row)
                self._reveal = not ui.visible.contains(row)
                ui.unsettled = True
            ui.fill(row, theme.CONTROL, theme.RADIUS)
            ui.fill((row.x, row.y + 8, 3, row.h - 16), theme.ACCENT, 1.5)
        elif control.hovered:
            ui.fill(row, theme.CARD, theme.RADIUS)
        if not ui.visible.colliderect(row):
            return
        self._in_view.append(item)
        inner, content = row.inflate(-24, -10), item.content
        if not item.path and isinstance(content, Scenario):
            ui.text(cut(cut(inner, "left", 46, 4), "top", 22), content.id, theme.MUTED, 13)
        title = cut(inner, "top", 22)
        if isinstance(content, Scenario) and content.beginner:
            ui.text(cut(inner, "right", 84), "★ First game", theme.ACCENT, theme.SMALL, align="right")
        ui.text(title, item.title, weight="semibold", may_shorten=True)
        if isinstance(content, Scenario):
            ui.text(inner, length_of(content), theme.MUTED, theme.SMALL)
        elif content:
            ui.text(inner, f"Cannot be played: {len(content.problems)} to mend", theme.BAD, theme.SMALL)

    def _draw_scenario(self, ui: Ui, rect: Rect, scenario: Scenario) -> None:
        opening = self.chosen.opening
        if opening:
            box = cut(rect, "right", min(rect.w * 0.48, rect.h * 0.8), 12)
            caption = cut(box, "bottom", 18, 6)
            size = ui.px(box).size
            if not self._picture or self._picture[0] is not self.chosen or self._picture[1].size != size:
                self._picture = self.chosen, pictures.position(self.app, opening, size)
            ui.image(box, self._picture[1])
            ui.text(caption, "The suggested setup", theme.MUTED, theme.SMALL, align="centre")
        with w.scroll(ui, rect, "briefing") as column:
            column.text(scenario.title, size=theme.TITLE, weight="semibold", links=False)
            facts = [f"{dates_of(scenario)} · {length_of(scenario)}"]
            if opening:
                finnish, soviet = (len(opening.units_of(side)) for side in ("finnish", "soviet"))
                facts.append(f"{finnish} Finnish and {soviet} Soviet counters at the start")
            facts.append(f"The {PEOPLE[scenario.first_player]} move first")
            column.text("\n".join(facts), theme.MUTED, 13, links=False)
            column.divider()
            draw_briefing(column, scenario)
