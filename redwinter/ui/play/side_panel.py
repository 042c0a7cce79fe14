"""The panel beside the map: a sheet, its buttons, and the tabs in whatever room they leave."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, Protocol

from redwinter.engine import Command
from redwinter.engine.queries.board import describe_hex
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.narration import FIGHT_NAMES
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play import advice_view
from redwinter.ui.play.modes import Mode
from redwinter.ui.play.panels import Panels
from redwinter.ui.play.session import Session
from redwinter.ui.play.sheets import odds_lines, roll_chart
from redwinter.ui.widgets import Choice, Column, Rect, Ui, cut
from redwinter.ui.widgets.scrolling import BAR_ROOM

WIDTH: Final = 372
_LEAST_FOR_TABS: Final = 76


class SheetOwner(Protocol):
    """A mode, a map tool or the review."""

    def sheet(self, column: Column) -> None: ...
    def footer(self) -> Sequence[Choice]: ...


class SidePanel:
    def __init__(self, session: Session, panels: Panels, submit: Callable[[Command], bool]) -> None:
        self._session, self._panels, self._submit = session, panels, submit
        self._cached = w.CachedPanel()

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        showing: object,
        owner: SheetOwner | None,
        view: State,
        viewer: Side,
        events_shown: int,
    ) -> None:
        """It is painted afresh when `showing` changes."""
        self._cached.draw(
            ui, rect, showing, partial(self._paint, ui, rect, owner, view, viewer, events_shown)
        )

    def _paint(
        self, ui: Ui, rect: Rect, owner: SheetOwner | None, view: State, viewer: Side, events_shown: int
    ) -> None:
        ui.panel(rect)
        rect = Rect(rect.x + 16, rect.y + 12, rect.w - 20, rect.h - 18)
        footer = owner.footer() if owner else ()
        least = rect.h * 0.55 if self._panels.wants_room((owner, bool(footer))) else _LEAST_FOR_TABS
        room = rect.move_to(height=rect.h - least - 46 * bool(footer))
        with w.scroll(ui, room, "sheet") as column:
            if isinstance(owner, Mode):
                advice_view.draw_card(column, self._session, self._submit)
            if owner:
                owner.sheet(column)
            else:
                _draw_fight(column, view, viewer)
        cut(rect, "top", min(room.h, max(0, column.y - column.gap - column.rect.y) + 2), 8)
        if footer:
            row = cut(rect, "top", 38, 8)
            row.w -= BAR_ROOM
            cells = w.split(row, [choice.width(ui) for choice in footer])
            for choice, cell in zip(footer, cells, strict=True):
                choice.draw(ui, cell)
        self._panels.draw(ui, rect, view, viewer, self._session.known_history, events_shown)


def _draw_fight(column: Column, view: State, viewer: Side) -> None:
    """The fight that is being shown, while nobody at this screen is asked anything."""
    if (fight := view.fight) and fight.odds:
        column.heading(f"{FIGHT_NAMES[fight.kind]} at {describe_hex(fight.target)}", size=theme.HEADING)
        odds_lines(column, fight.odds)
        roll_chart(column, fight.odds, fight.side == viewer)
