"""The switches over the map: its overlays, and lifting the counters."""

from functools import partial
from typing import Final

from pygame import Surface

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import BoardView
from redwinter.ui.board.overlays import OVERLAYS, draw_sightline, sightline_legend
from redwinter.ui.play import control_keys
from redwinter.ui.widgets import Rect, Ui, cut

_KEYS: Final = {"zones": "Z", "supply": "U", "sight": "V", "control": "C"}
_TIPS: Final = {
    "zones": "Zones of control",
    "supply": "Supply, with the path from the hex that you point at",
    "sight": "Sight and range; click a hex to measure from it",
    "control": "Who holds each hex, and the objectives",
}


class Overlays:
    def __init__(self, board: BoardView) -> None:
        self.board = board
        self.overlay: str | None = None
        self.lifted = False
        self.anchor: Hex | None = None
        """The hex from which sight is measured."""

    @property
    def measures(self) -> bool:
        """Clicks on the map measure sight instead of giving orders."""
        return self.overlay == "sight"

    def toggle(self, name: str) -> None:
        self.overlay, self.anchor = None if self.overlay == name else name, None

    def _subject(self, view: State, side: Side, hover: Hex | None) -> tuple[Side, Hex | None]:
        """Pointing at an enemy stack shows its supply, not one's own."""
        theirs = self.overlay == "supply" and hover in view.stacks[ENEMY[side]]
        return ENEMY[side] if theirs else side, self.anchor or hover

    def under(self, surface: Surface, view: State, side: Side, hover: Hex | None) -> None:
        if self.overlay:
            OVERLAYS[self.overlay].draw(surface, self.board, view, *self._subject(view, side, hover))

    def over(self, surface: Surface, view: State, hover: Hex | None) -> None:
        if self.anchor and hover:
            draw_sightline(surface, self.board, view, self.anchor, hover)

    def draw(self, ui: Ui, room: Rect, view: State, side: Side, hover: Hex | None) -> None:
        switches = [
            (n, o.title, partial(self.toggle, n), _KEYS[n], _TIPS[n], n == self.overlay)
            for n, o in OVERLAYS.items()
        ]
        switches.append(
            (
                "lift",
                "Lift counters",
                partial(setattr, self, "lifted", not self.lifted),
                "L",
                "See the ground",
                self.lifted,
            )
        )
        widths = [ui.measure(switch[1]) + 18 for switch in switches]
        bar = Rect(0, 0, sum(widths) + 8, 36).move_to(bottomright=(room.right - 12, room.bottom - 12))
        ui.panel(bar, theme.BACKGROUND, 8)
        for (name, label, action, hotkey, tip, on), cell in zip(
            switches, w.split(bar.inflate(-8, -8), widths, 0), strict=True
        ):
            w.button(
                ui,
                cell,
                label,
                action,
                style="quiet",
                hotkey=hotkey,
                tooltip=tip,
                selected=on,
                key=control_keys.overlay(name),
            )
        if self.overlay:
            measuring = self.anchor and hover and hover != self.anchor
            legend = (
                sightline_legend(view, self.anchor, hover)
                if measuring and self.anchor and hover
                else OVERLAYS[self.overlay].legend(view, *self._subject(view, side, hover))
            )
            card = Rect(
                0, room.y + 12, bar.w, w.paragraph_height(ui, bar.w - 24, legend, theme.SMALL + 1) + 16
            ).move_to(right=bar.right)
            ui.fill(card, theme.BACKGROUND, 8)
            cut(card, "top", 8)
            w.paragraph(ui, (card.x + 12, card.y, card.w - 24, 0), legend, size=theme.SMALL + 1)
