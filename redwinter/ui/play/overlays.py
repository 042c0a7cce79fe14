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
from redwinter.ui.play.danger import DangerMap, Selection, danger_legend
from redwinter.ui.play.enemy_stack import InspectedStack
from redwinter.ui.widgets import Rect, Ui, cut

_KEYS: Final = {"zones": "Z", "supply": "U", "sight": "V", "control": "C", "danger": "Q"}
_TITLES: Final = {name: overlay.title for name, overlay in OVERLAYS.items()} | {"danger": "Danger"}
_TIPS: Final = {
    "zones": "Zones of control",
    "supply": "Supply, with the path from the hex that you point at",
    "sight": "Sight and range; click a hex to measure from it",
    "control": "Who holds each hex, and the objectives",
    "danger": "The best attack that the enemy could make on each hex in his next turn",
}


class Overlays:
    def __init__(self, board: BoardView) -> None:
        self.board = board
        self.overlay: str | None = None
        self.lifted = False
        self.anchor: Hex | None = None
        """The hex from which sight is measured."""
        self.danger = DangerMap(board)
        self.enemy_stack: InspectedStack | None = None
        self._selection: Selection | None = None

    @property
    def measures(self) -> bool:
        """Clicks on the map measure sight instead of giving orders."""
        return self.overlay == "sight"

    def toggle(self, name: str) -> None:
        self.overlay, self.anchor = None if self.overlay == name else name, None
        self.enemy_stack = None

    def inspect(self, view: State, side: Side, hex_: Hex | None) -> None:
        """Show the reach of the enemy stack in this hex. Any other hex, or the same again, puts it away."""
        is_new = hex_ in view.stacks[ENEMY[side]] and not (self.enemy_stack and self.enemy_stack.hex == hex_)
        self.enemy_stack = InspectedStack(view, side, hex_) if hex_ and is_new else None

    def follow(self, view: State, side: Side, selection: Selection | None, is_still: bool) -> None:
        """Call it before each frame."""
        self._selection = selection
        if self.enemy_stack and (self.enemy_stack.view is not view or selection):
            self.enemy_stack = None
        if is_still and (selection or self.overlay == "danger"):
            self.danger.watch(view, side, selection, self.overlay == "danger")
        else:
            self.danger.rest()

    def _subject(self, view: State, side: Side, hover: Hex | None) -> tuple[Side, Hex | None]:
        """Pointing at an enemy stack shows its supply, not one's own."""
        theirs = self.overlay == "supply" and hover in view.stacks[ENEMY[side]]
        return ENEMY[side] if theirs else side, self.anchor or hover

    def under(self, surface: Surface, view: State, side: Side, hover: Hex | None) -> None:
        if self.enemy_stack:
            self.enemy_stack.under(surface, self.board)
        elif self.overlay in OVERLAYS:
            OVERLAYS[self.overlay].draw(surface, self.board, view, *self._subject(view, side, hover))

    def shade(self, surface: Surface) -> None:
        """Over a mode's own marks, which would hide the figures."""
        if self.overlay == "danger" and not self.enemy_stack:
            self.danger.under(surface, with_figures=self._selection is not None)

    def over(self, surface: Surface, view: State, side: Side, hover: Hex | None) -> None:
        if self.enemy_stack:
            self.enemy_stack.over(surface, self.board)
        elif self.overlay == "danger":
            self.danger.over(surface, view, side, None if self._selection else hover)
        if self.anchor and hover:
            draw_sightline(surface, self.board, view, self.anchor, hover)

    def draw(self, ui: Ui, room: Rect, view: State, side: Side, hover: Hex | None) -> None:
        switches = [
            (n, title, partial(self.toggle, n), _KEYS[n], _TIPS[n], n == self.overlay)
            for n, title in _TITLES.items()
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
        if legend := self._legend(view, side, hover):
            card = Rect(
                0, room.y + 12, bar.w, w.paragraph_height(ui, bar.w - 24, legend, theme.SMALL + 1) + 16
            ).move_to(right=bar.right)
            ui.fill(card, theme.BACKGROUND, 8)
            cut(card, "top", 8)
            w.paragraph(ui, (card.x + 12, card.y, card.w - 24, 0), legend, size=theme.SMALL + 1)

    def _legend(self, view: State, side: Side, hover: Hex | None) -> str:
        if self.enemy_stack:
            return self.enemy_stack.legend
        if self.overlay == "danger":
            return danger_legend(view, side, self._selection)
        if self.anchor and hover and hover != self.anchor:
            return sightline_legend(view, self.anchor, hover)
        return OVERLAYS[self.overlay].legend(view, *self._subject(view, side, hover)) if self.overlay else ""
