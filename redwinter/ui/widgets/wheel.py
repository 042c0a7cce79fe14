"""What a wheel event means: how far it went, and whether fingers on a trackpad made it."""

import math
import sys
from dataclasses import dataclass

import pygame

_GESTURE_SECONDS = 0.6
_PARTS_OF_A_NOTCH = 120


@dataclass
class _Axis:
    ahead: float = 0  # travel already passed on, which SDL has yet to count as a whole notch

    def travel(self, notches: int, last_step: float) -> float:
        """SDL adds up small steps into whole notches, and pygame drops each event that completes none.

        So only the notches hold all the travel. A step that does get through is passed on in advance.
        """
        if self.ahead * last_step < 0:
            self.ahead = 0  # as SDL does when the direction changes
        if not notches:
            self.ahead = max(-1, min(1, self.ahead + last_step))
            return last_step
        rest, self.ahead = notches - self.ahead, 0
        return rest


def _is_a_wheels(step: float) -> bool:
    """A high-resolution wheel steps by eighths or fifteenths of a notch, but by whole ones on macOS."""
    if sys.platform == "darwin":
        return step == int(step)
    parts = round(abs(step) * _PARTS_OF_A_NOTCH, 2)
    return parts % 15 == 0 or parts in (8, 16)


class Wheel:
    """The latest wheel event, in notches."""

    def __init__(self) -> None:
        self.right = self.up = 0.0
        self.is_trackpad = False
        self._x, self._y = _Axis(), _Axis()
        self._last_at = -math.inf

    def read(self, event: pygame.Event, now: float) -> None:
        self.right = self._x.travel(event.x, event.precise_x)
        self.up = self._y.travel(event.y, event.precise_y)
        by_fingers = bool(event.precise_x) or not _is_a_wheels(event.precise_y)
        self.is_trackpad = by_fingers or (self.is_trackpad and now - self._last_at < _GESTURE_SECONDS)
        self._last_at = now
