"""The two bars above the map: the state of the game, and the banner."""

from collections.abc import Callable
from functools import partial
from typing import Final

from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import State
from redwinter.engine.queries.victory import score
from redwinter.ui.play import header, headline
from redwinter.ui.play.session import Session
from redwinter.ui.widgets import Action, CachedPanel, Rect, Ui, cut

HEIGHT: Final = 88


class TopBar:
    def __init__(
        self,
        session: Session,
        headline_of: Callable[[State], headline.Headline],
        open_menu: Action,
        open_briefing: Action,
    ) -> None:
        self._session, self._headline_of = session, headline_of
        self._open_menu, self._open_briefing = open_menu, open_briefing
        self._score: tuple[State, object, dict[Side, float]] | None = None
        self._status, self._banner = CachedPanel(showing_is_all=True), CachedPanel()

    def draw(self, ui: Ui, rect: Rect, showing: object, view: State) -> None:
        """It is painted afresh when `showing` changes."""
        banner, points, clock = rect.copy(), self._points(view), headline.clock(self._session.match)
        status = cut(banner, "top", rect.h / 2)
        paint = partial(
            header.draw_status, ui, status, view, points, clock, self._open_menu, self._open_briefing
        )
        self._status.draw(ui, status, (showing, view, points, clock), paint)
        self._banner.draw(
            ui, banner, showing, lambda: header.draw_banner(ui, banner, *self._headline_of(view))
        )

    def _points(self, view: State) -> dict[Side, float]:
        """The score. While events are being shown it keeps still, for one viewer and one side's turn."""
        occasion, scored = (self._session.seat.replay, view.turn, view.phasing), self._score
        is_still = self._session.animations.current
        if not scored or scored[1] != occasion or (scored[0] is not view and not is_still):
            scored = self._score = view, occasion, score(view)
        return scored[2]
