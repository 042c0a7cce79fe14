"""Stepping through a whole game, a line of the log at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from redwinter.engine.events import PhaseBegan
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play import control_keys
from redwinter.ui.play.session import Session
from redwinter.ui.play.sheets import hint
from redwinter.ui.widgets import Action, Choice, Column


class Review:
    def __init__(self, session: Session, leave: Action, play_on: Callable[[int], object]) -> None:
        self._session, self._leave, self._play_on = session, leave, play_on
        self._replay, lines = session.known_history.replay, session.known_history.log.lines
        stops = dict.fromkeys(line.event + 1 for line in lines)
        self._stops = list(stops) or [len(self._replay.known)]
        self._turn_starts = [
            index + 1
            for index, event in self._replay.events(0)
            if isinstance(event, PhaseBegan) and event.phase == "action"
        ]
        self.go(len(self._stops) - 1)

    @property
    def index(self) -> int:
        """How many events have happened in the position shown."""
        animation = self._session.animations.current
        return animation.number + 1 if animation else self._stops[self.stop]

    def go(self, stop: int) -> None:
        self._session.animations.clear()
        self.stop = max(0, min(len(self._stops) - 1, stop))
        self.view: State = self._replay.position(self._stops[self.stop])

    def _nearest(self, index: int) -> int:
        return max(0, sum(stop <= index for stop in self._stops) - 1)

    def _step(self, by: int) -> None:
        self.go(self._nearest(self.index) + by)

    def _skip_turn(self, forward: bool) -> None:
        starts, now = self._turn_starts, self.index
        later, earlier = [s for s in starts if s > now], [s for s in starts if s < now]
        self.go(self._nearest((later or self._stops[-1:])[0] if forward else (earlier or [0])[-1]))

    def _toggle_play(self) -> None:
        if self._session.animations.current:
            self._step(0)
        else:
            start = self.index if self.stop < len(self._stops) - 1 else 0
            self.go(len(self._stops) - 1)
            self._session.animations.load(self._replay, start, to_watch=True)

    def sheet(self, column: Column) -> None:
        ui = column.ui
        column.heading("Review", size=theme.HEADING)
        w.slider(
            ui,
            column.row(28),
            "Point in the game",
            self._nearest(self.index),
            0,
            len(self._stops) - 1,
            self.go,
        )
        buttons: tuple[tuple[str, Action, str], ...] = (
            ("« Turn", partial(self._skip_turn, False), "["),
            ("‹", partial(self._step, -1), ","),
            ("Pause" if self._session.animations.current else "Play", self._toggle_play, "P"),
            ("›", partial(self._step, 1), "."),
            ("Turn »", partial(self._skip_turn, True), "]"),
        )
        for (label, action, key), cell in zip(
            buttons, w.split(column.row(), (7, 4, 7, 4, 7), 5), strict=True
        ):
            w.button(ui, cell, label, action, hotkey=key)
        hint(column, "Play on from here starts a new game with new dice. This one is kept.")

    def footer(self) -> Sequence[Choice]:
        close = Choice("Close", self._leave, True, key=control_keys.CLOSE_REVIEW)
        return Choice("Play on from here", lambda: self._play_on(self.index)), close
