"""The coach during play: it holds up the end of a phase to point at a grave mistake, a hint first."""

from collections.abc import Callable
from functools import partial

from redwinter.coach.debrief import TurningPoint
from redwinter.coach.words import percent
from redwinter.engine import Command, Decision, EndPhase
from redwinter.host.background import Background
from redwinter.host.coaching import is_coached, warning_work
from redwinter.host.host import Host
from redwinter.ui import theme
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.turning_points import draw_explanation
from redwinter.ui.widgets import Action, Choice, Column, Dialog, progress_bar


class Coach:
    def __init__(
        self, app: AppContext, host: Host, submit: Callable[[Command], object], undo: Action
    ) -> None:
        self._app, self._host, self._submit, self._undo = app, host, submit, undo
        self._search = Background[TurningPoint | None](host.computer.runner)
        self._asked: Decision | None = None
        self._undoable = 0
        self._waiting = Dialog(
            "The coach is looking",
            body=lambda column: progress_bar(column.ui, column.row(8), self._search.share),
            choices=(Choice("Go back"), Choice("End the phase now", self._end, hotkey="E")),
        )

    @property
    def is_looking(self) -> bool:
        return self._search.running

    def holds_up(self, decision: Decision | None, command: Command) -> bool:
        """It looks at a position once, so asking again ends the phase."""
        if not (decision and decision.kind in ("action", "combat") and isinstance(command, EndPhase)):
            return False
        if decision is self._asked or not is_coached(self._host.match):
            return False
        self._asked = decision
        self._undoable, work = warning_work(self._host, decision.side)
        self._search.start(work)
        self._app.show(self._waiting)
        return True

    def update(self) -> None:
        search, app = self._search, self._app
        if self._waiting not in app.dialogs:
            if search.running:
                search.stop()
                self._asked = None
            return
        if search.poll():
            app.redraw()
        if search.running or app.dialogs[-1] is not self._waiting:
            return
        app.dismiss()
        if search.result:
            self._hint(search.result)
            return
        if search.fault:
            app.notify(f"The coach could not look at this phase ({search.fault}).", "error")
        self._end()

    def close(self) -> None:
        self._search.stop()

    def _end(self) -> None:
        self._submit(EndPhase())

    def _hint(self, point: TurningPoint) -> None:
        self._host.match.note_aid("advice")

        def body(column: Column) -> None:
            column.text(point.hint, size=16, links=False)
            column.text(
                f"Ending now lowers your chance of winning by about {percent(-point.swing)}.", theme.MUTED
            )

        choices = self._anyway, Choice("Show the answer", partial(self._answer, point), hotkey="A")
        self._app.show(
            Dialog("A word from the coach", "", (*choices, Choice("Think again", primary=True)), body)
        )

    def _answer(self, point: TurningPoint) -> None:
        def undo_all() -> None:
            for _ in range(self._undoable):
                self._undo()

        def open_tip(place: str) -> None:
            self._app.dismiss()
            self._app.open_help(place)

        undo = [Choice("Undo these moves", undo_all, hotkey="U")] * bool(self._undoable)
        choices = (self._anyway, *undo, Choice("Think again", primary=True))
        body = partial(draw_explanation, point=point, open_help=open_tip)
        self._app.show(Dialog("The coach's answer", "", choices, body, width=640))

    @property
    def _anyway(self) -> Choice:
        return Choice("End it anyway", self._end)
