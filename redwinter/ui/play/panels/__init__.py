"""The tabs under the sheet."""

from typing import Final

from redwinter.engine import Decision
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import State
from redwinter.ui import widgets as w
from redwinter.ui.play.known_history import KnownHistory
from redwinter.ui.play.news import News, read_news
from redwinter.ui.play.panels.forces import Forces
from redwinter.ui.play.panels.log import LogPanel
from redwinter.ui.play.panels.news import draw_news
from redwinter.ui.play.panels.pointing import PointAt
from redwinter.ui.play.panels.tables import Tables
from redwinter.ui.widgets import Rect, Ui, cut
from redwinter.ui.widgets.scrolling import BAR_ROOM

_TABS: Final = {
    "log": "Log",
    "news": "News",
    "turns": "Turns",
    "forces": "Forces",
    "score": "Score",
    "dice": "Dice",
}


class Panels:
    def __init__(self, point_at: PointAt) -> None:
        self.tab = "log"
        self._point_at = point_at
        self._log, self._tables = LogPanel(point_at), Tables(point_at)
        self._news: tuple[State, News] | None = None
        self._forces: tuple[State, Side, Forces] | None = None
        self._announced: tuple[int, Side] | None = None
        self._displaced: str | None = None
        """The tab that the News has taken the place of."""
        self._is_just_chosen = False
        self._chosen_under: object = None

    def wants_room(self, sheet: object) -> bool:
        """A table may squeeze the sheet under which the player chose it, but no later one."""
        if self._is_just_chosen:
            self._chosen_under, self._is_just_chosen = sheet, False
        elif sheet != self._chosen_under:
            self._chosen_under = None
        return self.tab != "log" and self._chosen_under is not None

    def choose(self, tab: str) -> None:
        self.tab, self._displaced, self._is_just_chosen = tab, None, True

    def next_tab(self) -> None:
        names = list(_TABS)
        self.choose(names[(names.index(self.tab) + 1) % len(names)])

    def follow(self, decision: Decision | None) -> None:
        """The News takes the open tab's place as a player's turn begins, until his first action."""
        if not decision:
            return
        view = decision.view
        is_opening = decision.kind == "reset" or (decision.kind == "action" and not view.has_acted)
        if self._displaced and not is_opening:
            self.tab, self._displaced = self._displaced, None
        if is_opening and self._announced != (view.turn, decision.side):
            self._announced = view.turn, decision.side
            self.tab, self._displaced = "news", self._displaced or self.tab

    def trails(
        self, view: State, side: Side, known_history: KnownHistory, index: int
    ) -> list[tuple[Hex, ...]]:
        """The enemy's last moves, while the News is open."""
        return self._news_of(view, side, known_history, index).trails if self.tab == "news" else []

    def _news_of(self, view: State, side: Side, known_history: KnownHistory, index: int) -> News:
        if not self._news or self._news[0] is not view or self._news[1].side != side:
            self._news = view, read_news(known_history.replay.known, index, view, side)
        return self._news[1]

    def draw(
        self, ui: Ui, rect: Rect, view: State, side: Side, known_history: KnownHistory, index: int
    ) -> None:
        """`view` is the position after `index` events, and `side` is looking at it."""
        rect = rect.copy()
        w.tabs(
            ui, cut(rect, "top", 30, 6).inflate(-BAR_ROOM, 0).move_to(x=rect.x), _TABS, self.tab, self.choose
        )
        if self.tab == "log":
            self._log.draw(ui, rect, view, known_history.log.lines, index)
        else:
            with w.scroll(ui, rect, f"panel {self.tab}", gap=4) as column:
                if self.tab == "news":
                    draw_news(column, self._news_of(view, side, known_history, index), self._point_at)
                elif self.tab == "forces":
                    self._forces_of(view, side).draw(column, self._point_at)
                else:
                    self._tables.draw(self.tab, column, view, known_history, index)
        if scroll := ui.page_keys:  # the arrows and Home belong to the map
            ui.page_keys = lambda name: name in ("PageUp", "PageDown") and scroll(name)

    def _forces_of(self, view: State, side: Side) -> Forces:
        if not self._forces or self._forces[0] is not view or self._forces[1] != side:
            self._forces = view, side, Forces(view, side)
        return self._forces[2]
