"""The main menu. It imports nothing of the engine, so that it comes up at once."""

from functools import partial

import pygame

from redwinter.storage import library
from redwinter.storage.progress import load_progress
from redwinter.ui import theme
from redwinter.ui.screens.path_card import draw_path_card
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Action, Column, Rect, Ui, button, cut, paragraph

_CREDIT = (
    "An unofficial computer edition of the board game designed by Mark Mokszycki and published by GMT Games, "
    "who have no part in it."
)
_PANEL_WIDTH = 420
_FADE_SECONDS = 0.5


class MenuScreen(Screen):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.latest = library.latest()
        self.progress, notice = load_progress()
        if notice:
            app.notify(notice, "error")
        self._tried = False
        self._map: pygame.Surface | None = None
        self._map_size: tuple[int, int] | None = None
        self._map_shown = 0.0

    def covered(self) -> None:
        self._map = None  # 26 MB in a 4K window, and soon drawn again

    def resumed(self) -> None:
        self.latest, self._tried = library.latest(), False
        self.progress = load_progress()[0]
        self.app.redraw()

    def back(self) -> None:
        """Esc, pressed once too often on the way here, must not quit."""

    @property
    def animating(self) -> bool:
        return self._map_shown < 1

    def update(self, seconds: float) -> None:
        if (
            self._map_size and self.latest and not self._tried
        ):  # both are slow, so only once the buttons are on screen
            self.latest, self._tried = library.latest(tried=True), True
            self.app.redraw()
        if self._map is None and self._map_size:
            self._map = self._paint_map(self._map_size)
        elif self._map and self._map_shown < 1:
            fade = _FADE_SECONDS * self.app.settings.duration_factor
            self._map_shown = min(1, self._map_shown + min(seconds, 0.1) / fade) if fade else 1
            if self._map_shown == 1:
                self._read_scenarios()

    def _read_scenarios(self) -> None:
        """While nothing moves, so that the lists of scenarios open at once. They are kept."""
        from redwinter.engine.queries.scenarios import shipped_scenarios

        shipped_scenarios()

    def _paint_map(self, size: tuple[int, int]) -> pygame.Surface:
        from redwinter.ui.screens.pictures import landscape

        return landscape(self.app, size)

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.rect, theme.BACKGROUND)
        view = ui.rect.copy()
        panel = cut(view, "left", _PANEL_WIDTH).inflate(-96, -56)
        self._map_size = ui.px(view).size
        if self._map:
            if self._map.size != self._map_size:
                self._map = self._paint_map(self._map_size)
            ui.image(view, self._map)
            if self._map_shown < 1:
                ui.fill(view, (*theme.BACKGROUND, round(255 * (1 - self._map_shown))))
            ui.fill((view.x, 0, 4, view.h), theme.SIDE["soviet"])
        paragraph(ui, cut(panel, "bottom", 52), _CREDIT, theme.MUTED, theme.SMALL)
        cut(panel, "top", max(0, (panel.h - 544) * 0.45))
        column = Column(ui, panel, gap=8)
        title = column.row(56)
        cut(title, "left", ui.text(title, "Red ", (226, 74, 62), 54, "bold").w)
        ui.text(title, "Winter", theme.TEXT, 54, "bold")
        ui.text(column.row(22), "Tolvajärvi, Finland · 8–12 December 1939", theme.MUTED, 15)
        column.space(18)
        self._draw_choices(ui, column)
        draw_path_card(ui, view, self.app, self.progress, takes_enter=not self.latest)

    def toast_area(self, ui: Ui) -> Rect:
        return ui.rect.inflate(-32, -340)

    def _draw_choices(self, ui: Ui, column: Column) -> None:
        if self.latest:
            button(
                ui, column.row(40), "Continue", self._continue, style="primary", hotkey="Enter", align="left"
            )
            note = Rect(column.row(12)).inflate(-28, 6)
            ui.text(note, self.latest.caption, theme.MUTED, theme.SMALL, may_shorten=True)
            column.space(2)
        go = self.app.go
        choices: tuple[tuple[str, Action, str], ...] = (
            ("New game", partial(go, routes.ToChooser()), "N"),
            ("Play online", partial(go, routes.ToOnlineGames()), "O"),
            ("Tutorial", partial(go, routes.ToTutorial()), "T"),
            ("Saved games", partial(go, routes.ToSavedGames()), "L"),
            ("Scenario editor", partial(go, routes.ToEditor()), "E"),
            ("Table aid", partial(go, routes.ToTableAid()), "A"),
            ("Help", self.app.open_help, "F1"),
            ("Settings", partial(go, routes.ToSettings()), "S"),
            ("Quit", self.app.quit, "Ctrl+Q"),
        )
        height = min(36, (column.rect.bottom - column.y) / len(choices) - column.gap)
        for label, action, key in choices:
            button(ui, column.row(height), label, action, hotkey=key, align="left")

    def _continue(self) -> None:
        if self.latest:
            self.app.go(routes.ToFile(self.latest.path))
