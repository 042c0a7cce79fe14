"""The tabs under the sheet."""

from collections.abc import Callable
from functools import partial
from typing import Final

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.position import State
from redwinter.ui import widgets as w
from redwinter.ui.play.known_history import KnownHistory
from redwinter.ui.play.panels.log import LogPanel
from redwinter.ui.play.panels.tables import Tables
from redwinter.ui.widgets import Rect, Ui, cut
from redwinter.ui.widgets.scrolling import BAR_ROOM

_TABS: Final = {"log": "Log", "turns": "Turns", "forces": "Forces", "score": "Score", "dice": "Dice"}


class Panels:
    def __init__(self, point_at: Callable[[Hex, bool], object]) -> None:
        """`point_at` rings a hex on the map; with True it also brings it into view."""
        self.tab = "log"
        self._log, self._tables = LogPanel(point_at), Tables(point_at)

    def next_tab(self) -> None:
        names = list(_TABS)
        self.tab = names[(names.index(self.tab) + 1) % len(names)]

    def draw(self, ui: Ui, rect: Rect, view: State, known_history: KnownHistory, index: int) -> None:
        """`view` is the position after `index` events."""
        rect = rect.copy()
        w.tabs(
            ui,
            cut(rect, "top", 30, 6).inflate(-BAR_ROOM, 0).move_to(x=rect.x),
            _TABS,
            self.tab,
            partial(setattr, self, "tab"),
        )
        if self.tab == "log":
            self._log.draw(ui, rect, view, known_history.log.lines, index)
        else:
            with w.scroll(ui, rect, f"panel {self.tab}", gap=4) as column:
                self._tables.draw(self.tab, column, view, known_history, index)
        if scroll := ui.page_keys:  # the arrows and Home belong to the map
            ui.page_keys = lambda name: name in ("PageUp", "PageDown") and scroll(name)
