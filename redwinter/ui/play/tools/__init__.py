"""What a player can do at the table besides play: write on the map, try things out, or call the umpire."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import Refusal, State
from redwinter.host.scratch import scratch_copy, why_no_scratch
from redwinter.storage.notes import Note
from redwinter.ui.play.session import Session
from redwinter.ui.play.tools.base import MapTool
from redwinter.ui.play.tools.defence import DefenceTool
from redwinter.ui.play.tools.notes import NotesTool, draw_words
from redwinter.ui.play.tools.umpire import UmpireTool
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.map_input import MapInput
from redwinter.ui.widgets import Action, Choice

__all__ = ["MapTool", "MapTools", "ToolEntry", "draw_words"]

_AGREED: Final = (
    "The umpire can move, flip, remove or return any counter, and set markers, ammo and VPs. "
    "Every change is shown in the log and the report."
)


class ToolEntry(NamedTuple):
    """A line of the menu."""

    label: str
    action: Action
    key: str
    disabled: str | None


def _reason(refusal: Refusal | None) -> str | None:
    return refusal.reason if refusal else None


class MapTools:
    """`make_way` ends any animation or review, and `reviewed` gives the position under review, if any."""

    def __init__(
        self,
        app: AppContext,
        session: Session,
        map_input: MapInput,
        make_way: Action,
        reviewed: Callable[[], State | None],
    ) -> None:
        self._app, self._session, self._map_input = app, session, map_input
        self._make_way, self._reviewed = make_way, reviewed
        self._tool: MapTool | None = None
        self.hides_notes = False

    @property
    def current(self) -> MapTool | None:
        """A tool is put away when the screen passes to the other player, or the umpire ends the game."""
        tool, session = self._tool, self._session
        if tool and (tool.side != self._side or session.is_handing_over):
            self._tool = None
        if isinstance(tool, UmpireTool) and session.view.outcome:
            self._tool = None
        return self._tool

    @property
    def _side(self) -> Side | None:
        return self._session.seated

    def close(self) -> None:
        self._tool = None

    def notes(self, view: State) -> list[Note]:
        """Those to show on this view: in a review, none from a later turn."""
        if self.hides_notes:
            return []
        match = self._session.match  # a scratch copy holds just one player's, whichever side he is moving
        notes = match.notes if match and match.is_scratch else self._session.seat.notes
        return [n for n in notes if not n.marchers and (n.turn <= view.turn or not self._reviewed())]

    def position_changed(self) -> None:
        if isinstance(self._tool, UmpireTool):
            self._tool.forget_picks()

    def entries(self) -> list[ToolEntry]:
        session = self._session
        unseated = (
            "Only a player at the screen can do this." if not self._side or session.is_handing_over else None
        )
        is_scratch = session.match and session.match.is_scratch
        no_notes = "Notes are written in the game itself." if is_scratch else None
        no_umpire, curtained = session.why_no_umpire(), session.why_no_trying()
        no_scratch = curtained or _reason(why_no_scratch(session.match, session.seat, self._reviewed()))
        orders = ToolEntry("Orders for defence", self.open_orders, "Ctrl+D", unseated)
        return [
            *[orders] * session.is_distant,
            ToolEntry("Notes and arrows", partial(self._toggle, NotesTool), "Ctrl+N", unseated or no_notes),
            ToolEntry("Try it", self._try_it, "Ctrl+T", no_scratch),
            ToolEntry("Umpire", self._call_umpire, "Ctrl+U", unseated or no_umpire),
        ]

    def key(self, name: str) -> bool:
        if self.current and self.current.key(name):
            return True
        if name == "Ctrl+Shift+N":
            self.hides_notes = not self.hides_notes
            self._app.notify("Notes are hidden." if self.hides_notes else "Notes are shown.")
            return True
        entry = next((e for e in self.entries() if e.key == name), None) if name.startswith("Ctrl+") else None
        if entry and self._session.mode == "tutorial":
            self._app.notify("The tutorial keeps to its lessons.")
        elif entry and entry.disabled:
            self._app.refuse(entry.disabled)
        elif entry:
            entry.action()
        return entry is not None

    def open_orders(self) -> None:
        self._toggle(DefenceTool)

    def _toggle(self, kind: type[MapTool]) -> None:
        was_open, self._tool, self.hides_notes = isinstance(self._tool, kind), None, False
        if not was_open:
            self._make_way()
            if side := self._side:
                self._tool = kind(self._app, self._session, self._map_input, side, self.close)
        self._app.ui.start_afresh()
        self._app.ui.forget("sheet")

    def _call_umpire(self) -> None:
        open_it = partial(self._toggle, UmpireTool)
        if self._session.is_shared_by_opponents and not isinstance(self._tool, UmpireTool):
            self._app.ask(
                "Do both players agree?", _AGREED, Choice("No"), Choice("We both agree", open_it, True)
            )
        else:
            open_it()

    def _try_it(self) -> None:
        self.close()
        self._app.go(
            routes.ToScratch(scratch_copy(self._session.match, self._session.seat, self._reviewed()))
        )
