"""Showing events one after another, each for as long as it takes to see."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from redwinter.engine import Event
from redwinter.engine import events as ev
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.position import State

RollEvent = ev.Fired | ev.Fought | ev.Rolled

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
    ev.MineSprung: 0.8,
    ev.WireFound: 0.5,
    ev.WireCleared: 0.3,
}
_ROLLS_KEPT: Final = 4
_ROLLS_LINGER: Final = 3.0  # seconds
TUMBLE: Final = 0.3
"""The share of a roll's animation for which its dice are still rolling."""
_BRISK: Final = 0.45


class Animation(NamedTuple):
    number: int
    """The event's place in the history."""
    event: Event
    before: State
    after: State
    seconds: float


class AnimationQueue:
    """`on_animation` hears of each event as it comes on screen."""

    def __init__(self, on_animation: Callable[[Animation], object]) -> None:
        self.current: Animation | None = None
        self.rolls: list[RollEvent] = []
        """The latest rolls, which stay on show for a moment after the last."""
        self.paused = False
        self._on_animation = on_animation
        self._elapsed = self._least_slowness = self._since_roll = 0.0
        self._queued: Iterator[Animation] = iter(())

    @property
    def share(self) -> float:
        """How far the present animation has gone, from 0 to 1."""
        return min(1.0, self._elapsed / self.current.seconds) if self.current else 1.0

    @property
    def is_rolling(self) -> bool:
        """The dice of this animation are still tumbling, so nothing should tell the result yet."""
        return self.current is not None and isinstance(self.current.event, RollEvent) and self.share < TUMBLE

    def load(self, replay: Replay, start: int, to_watch: bool = False) -> None:
        """A replay that is there `to_watch` runs even if animations are set to instant."""
        self._least_slowness = _BRISK if to_watch else 0.0
        self._queued, self._elapsed = _animations(replay, start), 0.0
        self._next(announce=True)

    def update(self, seconds: float, slowness: float) -> None:
        if self.paused:
            return
        if not (slowness := max(slowness, self._least_slowness)):
            self.skip()
            return
        self._elapsed += min(seconds, 0.25) / slowness
        while self.current and self._elapsed >= self.current.seconds:
            self._elapsed -= self.current.seconds
            self._next(announce=True)

    def age_rolls(self, seconds: float) -> bool:
        """True as the dice are put away."""
        if (
            self.rolls
            and not self.paused
            and not (self.current and isinstance(self.current.event, RollEvent))
        ):
            self._since_roll += min(seconds, 1.0)
            if self._since_roll >= _ROLLS_LINGER:
                self.rolls = []
                return True
        return False

    @property
    def is_running(self) -> bool:
        return self.current is not None and not self.paused

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def skip(self) -> None:
        self.paused = False
        while self.current:
            self._next(announce=False)

    def clear(self) -> None:
        self.current, self.rolls, self._queued, self.paused = None, [], iter(()), False

    def _next(self, announce: bool) -> None:
        for animation in self._queued:
            if isinstance(animation.event, ev.FightBegan | ev.ActionTaken):
                self.rolls = []
            elif isinstance(animation.event, RollEvent):
                self.rolls, self._since_roll = [*self.rolls, animation.event][-_ROLLS_KEPT:], 0.0
            if animation.seconds:
                self.current = animation
                if announce:
                    self._on_animation(animation)
                return
        self.current = None


def _animations(replay: Replay, start: int) -> Iterator[Animation]:
    before = replay.position(start)
    for index, event, after in replay.frames(start):
        seconds = 0.0 if after.phase == "setup" else _SECONDS.get(type(event), 0.0)
        if isinstance(event, ev.Moved) and event.gait != "move":
            seconds *= 2
        yield Animation(index, event, before, after, seconds)
        before = after
