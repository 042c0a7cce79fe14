"""The settings screen."""

from functools import partial
from typing import TYPE_CHECKING

from pydantic import BaseModel

from redwinter.storage import folders
from redwinter.storage.settings import MAX_SCALE, MIN_SCALE, StandingOrders
from redwinter.ui import display, theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.shared.standing_orders import MEANINGS, ORDERS
from redwinter.ui.widgets import Column, Rect, Ui, cut

if TYPE_CHECKING:
    from redwinter.engine.queries.counters import Side
    from redwinter.storage.match import Match

_SPEEDS = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
_LABELS = 150


class SettingsScreen(Screen):
    """With a match, the standing orders are that game's; without, those that new games start with."""

    def __init__(self, app: AppContext, match: "Match | None" = None) -> None:
        super().__init__(app)
        self.match = match

    def _set(self, owner: BaseModel, field: str, value: object) -> None:
        setattr(owner, field, value)
        self.app.apply_settings()
        if field in ("volume", "muted"):
            self.app.sounds.play("dice")
        if self.match and isinstance(owner, StandingOrders):
            self.match.autosave()

    def draw(self, ui: Ui) -> None:
        body, _ = frame(self, ui, "Settings", width=900)
        with w.scroll(ui, body, "settings", gap=8, main=True) as column:
            self._draw_preferences(ui, column)
            column.divider()
            self._draw_orders(ui, column)
            column.divider()
            column.text(f"Saved games are kept in {folders.saves()}", theme.MUTED, theme.SMALL, links=False)

    def _draw_preferences(self, ui: Ui, column: Column) -> None:
        settings = self.app.settings
        change = partial(partial, self._set, settings)
        column.heading("Display and sound", size=theme.HEADING)
        row = column.field("Interface scale", _LABELS)
        shown = f"{settings.scale}%"
        box = cut(row, "left", 160, 14)
        w.stepper(
            ui, box, "Scale", settings.scale, MIN_SCALE, MAX_SCALE, change("scale"), step=25, shown=shown
        )
        if display.crowds_layout(ui.surface.size, self.app.density, settings.scale):
            ui.text(row, "Held to the most that this window has room for.", theme.MUTED)
        row = cut(column.field("Window", _LABELS, 28), "left", 160)
        w.checkbox(ui, row, "Full screen", settings.full_screen, self.app.set_full_screen, note="F11")
        row = cut(column.field("Animation", _LABELS), "left", 340)
        w.segmented(ui, row, _SPEEDS, settings.animation, change("animation"))
        row = column.field("Volume", _LABELS)
        box, shown = cut(row, "left", 340, 14), f"{settings.volume}%"
        w.slider(ui, box, "Volume", settings.volume, 0, 100, change("volume"), step=5, shown=shown)
        w.checkbox(ui, cut(row, "left", 90), "Mute", settings.muted, change("muted"))

    def _draw_orders(self, ui: Ui, column: Column) -> None:
        column.heading(
            f"Standing orders for {'this game' if self.match else 'new games'}", size=theme.HEADING
        )
        column.text(
            "Choices that a side may leave to the game, so that play is not interrupted.", theme.MUTED
        )
        orders = self.match.orders if self.match else self.app.settings.orders
        sides: tuple[Side, Side] = "finnish", "soviet"
        finnish, soviet = self._halves(column.field("", _LABELS, 22))
        ui.text(finnish, "Finns", theme.SIDE_TEXT["finnish"], weight="semibold", align="centre")
        ui.text(soviet, "Soviets", theme.SIDE_TEXT["soviet"], weight="semibold", align="centre")
        for field, (label, choices) in ORDERS.items():
            cells = self._halves(column.field(label, _LABELS))
            for cell, side in zip(cells, sides, strict=True):
                own = orders[side]
                w.segmented(
                    ui,
                    cell,
                    choices,
                    getattr(own, field),
                    partial(self._set, own, field),
                    tooltips=MEANINGS,
                    disabled=self._why_not_mine(side),
                )

    def _why_not_mine(self, side: "Side") -> str | None:
        is_by_file = self.match and self.match.mode == "by_file"
        return (
            "Those are your opponent's."
            if self.match and is_by_file and side != self.match.local_side
            else None
        )

    @staticmethod
    def _halves(row: Rect) -> list[Rect]:
        return w.split(row, 2, 20)
