"""Showing events one after another, each for as long as it takes to see."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from redwinter.engine import Event
from redwinter.engine import events as ev
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.position import State

Dice = ev.Fired | ev.Fought | ev.Rolled

_SECONDS: Final[dict[type[Event], float]] = {
    ev.Moved: 0.13,
    ev.FightBegan: 0.6,
    ev.Fired: 0.95,
    ev.Fought: 1.4,
    ev.Rolled: 0.8,
    ev.Flipped: 0.45,
    ev.Eliminated: 0.7,
    ev.Placed: 0.4,
    ev.Dug: 0.3,
    ev.BonfireChanged: 0.3,
    ev.Halted: 0.5,
}
_ROLLS_KEPT: Final = 4
TUMBLE: Final = 0.3
"""The share of a roll's beat for which its dice are still rolling."""
_BRISK: Final = 0.45


class Beat(NamedTuple):
    number: int
    """The event's place in the history."""
    event: Event
    before: State
    after: State
    seconds: float


class Reel:
    """`on_beat` hears of each event as it comes on screen."""

    def __init__(self, on_beat: Callable[[Beat], object]) -> None:
        self.beat: Beat | None = None
        self.rolls: list[Dice] = []
        """The latest rolls, which stay on show once the reel has run out."""
        self._on_beat = on_beat
        self._elapsed = self._least_slowness = 0.0
        self._beats: Iterator[Beat] = iter(())

    @property
    def share(self) -> float:
        """How far the present beat has gone, from 0 to 1."""
        return min(1.0, self._elapsed / self.beat.seconds) if self.beat else 1.0

    @property
    def is_rolling(self) -> bool:
        """The dice of this beat are still tumbling, so nothing should tell the result yet."""
        return self.beat is not None and isinstance(self.beat.event, Dice) and self.share < TUMBLE

    def load(self, replay: Replay, start: int, to_watch: bool = False) -> None:
        """A replay that is there `to_watch` runs even if animations are set to instant."""
        self._least_slowness = _BRISK if to_watch else 0.0
        self._beats, self._elapsed = _beats(replay, start), 0.0
        self._next(announce=True)

    def update(self, seconds: float, slowness: float) -> None:
        if not (slowness := max(slowness, self._least_slowness)):
            self.skip()
            return
        self._elapsed += min(seconds, 0.25) / slowness
        while self.beat and self._elapsed >= self.beat.seconds:
            self._elapsed -= self.beat.seconds
            self._next(announce=True)

    def skip(self) -> None:
        while self.beat:
            self._next(announce=False)

    def clear(self) -> None:
        self.beat, self.rolls, self._beats = None, [], iter(())

    def _next(self, announce: bool) -> None:
        for beat in self._beats:
            if isinstance(beat.event, ev.FightBegan | ev.ActionTaken):
                self.rolls = []
            elif isinstance(beat.event, Dice):
                self.rolls = [*self.rolls, beat.event][-_ROLLS_KEPT:]
            if beat.seconds:
                self.beat = beat
                if announce:
                    self._on_beat(beat)
                return
        self.beat = None


def _beats(replay: Replay, start: int) -> Iterator[Beat]:
    before = replay.position(start)
    for index, event, after in replay.frames(start):
        seconds = 0.0 if after.phase == "setup" else _SECONDS.get(type(event), 0.0)
        if isinstance(event, ev.Moved) and event.gait != "move":
            seconds *= 2
        yield Beat(index, event, before, after, seconds)
        before = after
