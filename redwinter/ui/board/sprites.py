"""Keeps frames short while the zoom changes: old pictures are stretched, and redrawn a few a frame."""

import time
from collections.abc import Callable, Hashable
from typing import Final, TypeVar

import pygame
from pygame import Surface

from redwinter.ui.board.camera import Camera

_T = TypeVar("_T")

_SECONDS_A_FRAME: Final = 0.0012
"""For each 1,000 pixels of the viewport's height: a larger window has more to sharpen."""
_MOST_KEPT: Final = 600
_MOST_PIXELS: Final = 6_000_000
"""24 MB. In a 4K window, 600 stacks alone could take several times that."""


class FrameBudget:
    """The time that a frame may spend on sharpening. It is limited only after a smooth zoom."""

    def __init__(self) -> None:
        self.behind = False
        """Something in this frame was drawn roughly."""
        self._left = float("inf")

    def start_frame(self, camera: Camera) -> None:
        seconds = _SECONDS_A_FRAME * max(1, camera.viewport.height / 1000)
        self._left = 0.0 if camera.zooming else seconds if self.behind else float("inf")
        self.behind = camera.zooming

    def spend(self, work: Callable[[], _T]) -> _T | None:
        """Do the work if there is time left."""
        if self._left <= 0:
            self.behind = True
            return None
        start = time.perf_counter()
        result = work()
        self._left -= time.perf_counter() - start
        return result


class Sprites:
    """Each sprite at the size last drawn. `draw(*arguments, size)` must depend on nothing else."""

    def __init__(self, budget: FrameBudget) -> None:
        self._budget = budget
        self._sharp: dict[Hashable, tuple[int, Surface]] = {}
        self._pixels = 0
        self._stretched: dict[Hashable, tuple[int, Surface]] = {}

    def get(
        self, size: float, draw: Callable[..., Surface], *arguments: Hashable, use: Hashable = None
    ) -> Surface:
        """`use` keeps apart the copies of a sprite that one frame shows in several sizes."""
        pixels, key = max(round(size), 1), (draw, arguments, use)
        kept = self._sharp.get(key)
        if kept and kept[0] == pixels:
            return kept[1]
        if kept is None:
            sprite = draw(*arguments, pixels)
        elif (redrawn := self._budget.spend(lambda: draw(*arguments, pixels))) is not None:
            sprite = redrawn
        else:
            return self._stretch(key, pixels)
        self._forget(key)
        while len(self._sharp) >= _MOST_KEPT or self._pixels > _MOST_PIXELS:
            self._forget(next(iter(self._sharp)))
        self._pixels += sprite.width * sprite.height
        self._sharp[key] = pixels, sprite
        return sprite

    def _forget(self, key: Hashable) -> None:
        if kept := self._sharp.pop(key, None):
            self._pixels -= kept[1].width * kept[1].height
        self._stretched.pop(key, None)

    def _stretch(self, key: Hashable, pixels: int) -> Surface:
        kept = self._stretched.get(key)
        if not kept or kept[0] != pixels:
            drawn_at, sprite = self._sharp[key]
            kept = self._stretched[key] = pixels, pygame.transform.scale_by(sprite, pixels / drawn_at)
        return kept[1]
