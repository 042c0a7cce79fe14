"""A match's debrief, worked out in the background and kept for as long as the game stands still."""

from functools import partial
from typing import Final
from weakref import WeakKeyDictionary

from redwinter.coach.debrief import Debrief
from redwinter.engine.queries.history import Viewer
from redwinter.host.background import Background
from redwinter.host.coaching import debrief_work, why_no_debrief
from redwinter.host.host import Host
from redwinter.storage.match import Match
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.saving import write_report
from redwinter.ui.widgets import Choice, Column, Dialog, progress_bar

_KEPT: Final[WeakKeyDictionary[Match, tuple[object, Viewer | None, Debrief]]] = WeakKeyDictionary()


class Debriefing(Background[Debrief]):
    def __init__(self, match: Match, viewer: Viewer | None) -> None:
        super().__init__()
        host = Host(match, autosave=False)
        self._match, self._viewer = match, viewer if host.has_secrets else None
        self._position = host.seat(None).view
        kept = _KEPT.get(match)
        if kept and kept[0] is self._position and kept[1] == self._viewer:
            self.result = kept[2]
        else:
            self.start(debrief_work(match, self._viewer))

    def poll(self) -> bool:
        if (has_news := super().poll()) and self.result:
            _KEPT[self._match] = self._position, self._viewer, self.result
            self.stop()
        return has_news


class ReportRequest:
    """Writes a match's report once its debrief is ready. Call `update` every frame."""

    def __init__(self, app: AppContext, match: Match) -> None:
        self._app, self._match = app, match
        self._debriefing: Debriefing | None = None
        without = Choice("Leave the debrief out", partial(write_report, app, match))
        self._dialog = Dialog("Preparing the debrief", "", (Choice("Cancel"), without), self._draw)

    def begin(self) -> None:
        if why_no_debrief(self._match):
            write_report(self._app, self._match)
        else:
            self._debriefing = Debriefing(self._match, "watcher")
            self._app.show(self._dialog)

    def update(self) -> None:
        app, debriefing = self._app, self._debriefing
        if not debriefing or self._dialog not in app.dialogs:
            self.stop()
        elif debriefing.poll():
            app.redraw()
        elif not debriefing.running and app.dialogs[-1] is self._dialog:
            app.dismiss()
            if debriefing.fault:
                app.notify(f"The debrief failed ({debriefing.fault}), so the report has none.", "error")
            write_report(app, self._match, debriefing.result)

    def stop(self) -> None:
        if self._debriefing:
            self._debriefing.stop()
        self._debriefing = None

    def _draw(self, column: Column) -> None:
        progress_bar(column.ui, column.row(8), self._debriefing.share if self._debriefing else 0)
