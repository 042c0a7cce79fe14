"""Drawing in logical pixels. One scale factor turns them into sharp device pixels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame

from redwinter.ui import theme
from redwinter.ui.theme import Colour, Weight
from redwinter.ui.widgets import typeset

Rect = pygame.FRect
AnyRect = pygame.FRect | pygame.Rect | tuple[float, float, float, float]
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]


def split(area: AnyRect, shares: int | Sequence[float], gap: float = 8) -> list[Rect]:
    """Cells side by side: `shares` is their number, or their relative widths."""
    rect = Rect(area)
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (rect.w - gap * (len(weights) - 1)) / (sum(weights) or 1)
    return [
        Rect(rect.x + unit * sum(weights[:i]) + gap * i, rect.y, unit * weight, rect.h)
        for i, weight in enumerate(weights)
    ]


def cut(rect: Rect, edge: Literal["left", "right", "top", "bottom"], size: float, gap: float = 0) -> Rect:
    """Cut a strip off one edge of `rect`, which shrinks by the strip and the gap, and return the strip."""
    strip = rect.copy()
    if edge in ("left", "right"):
        strip.w, rect.w = size, rect.w - size - gap
        strip.x, rect.x = (rect.x, rect.x + size + gap) if edge == "left" else (rect.right + gap, rect.x)
    else:
        strip.h, rect.h = size, rect.h - size - gap
        strip.y, rect.y = (rect.y, rect.y + size + gap) if edge == "top" else (rect.bottom + gap, rect.y)
    return strip


@lru_cache(maxsize=512)
def _disc(radius: int, thickness: int, colour: Colour) -> pygame.Surface:
    """A smooth disc, or ring if it has a thickness, whose quarters are the corners of rounded boxes."""
    large = pygame.Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, (radius * 4, radius * 4), radius * 4, thickness * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))


@lru_cache(maxsize=16)
def _covering(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    crop = pygame.Rect((0, 0), size).fit(image.get_rect()).clip(image.get_rect())
    return pygame.transform.smoothscale(image.subsurface(crop), size)


class Canvas:
    """The window's surface for one frame, with a record of what was written on it."""

    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1))
        self.scale = 1.0
        self.rect = Rect(0, 0, 1, 1)
        self.visible = self.rect  # what `clip` lets through
        self.texts: list[tuple[str, Rect]] = []
        self.clipped: list[str] = []
        self.untouched: dict[object, pygame.Rect] = {}
        """Parts of the window that their owners want left for the next frame. Drawing on one takes it out."""

    def begin(self, surface: pygame.Surface, scale: float) -> None:
        self.surface, self.scale = surface, scale
        self.rect = self.visible = Rect(0, 0, surface.width / scale, surface.height / scale)
        self.texts, self.clipped = [], []
        surface.set_clip(None)

    def px(self, area: AnyRect) -> pygame.Rect:
        """The device pixels of a logical rectangle. Neighbours meet without a seam."""
        x, y, width, height = area
        left, top = round(x * self.scale), round(y * self.scale)
        right, bottom = round((x + width) * self.scale), round((y + height) * self.scale)
        return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))

    def dots(self, length: float) -> int:
        """A logical length in device pixels, never less than one."""
        return max(1, round(length * self.scale))

    @contextmanager
    def clip(self, area: AnyRect) -> Iterator[None]:
        outer = self.visible
        self.visible = outer.clip(area)
        self.surface.set_clip(self.px(self.visible))
        try:
            yield
        finally:
            self.visible = outer
            self.surface.set_clip(self.px(outer))

    def fill(self, area: AnyRect, colour: Colour, radius: float = 0) -> None:
        """A box, translucent if the colour has a fourth part."""
        box = self.px(area)
        self.touch(box)
        r = self._corners(box, colour, radius, 0)
        self._paint((box.x, box.y + r, box.w, box.h - 2 * r), colour)
        for y in (box.y, box.bottom - r) if r else ():
            self._paint((box.x + r, y, box.w - 2 * r, r), colour)

    def outline(self, area: AnyRect, colour: Colour, radius: float = theme.RADIUS, width: float = 1) -> None:
        box, thickness = self.px(area), self.dots(width)
        self.touch(box)
        r = self._corners(box, colour, radius, thickness)
        for y in (box.y, box.bottom - thickness):
            self._paint((box.x + r, y, box.w - 2 * r, thickness), colour)
        for x in (box.x, box.right - thickness):
            self._paint((x, box.y + r, thickness, box.h - 2 * r), colour)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        scaled = [pygame.Vector2(point) * self.scale for point in points]
        for start, end in pairwise(scaled):
            self.touch(pygame.draw.aaline(self.surface, colour, start, end, self.dots(width)))

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self.fill((centre[0] - radius, centre[1] - radius, radius * 2, radius * 2), colour, radius)

    def image(self, area: AnyRect, image: pygame.Surface) -> None:
        """Cover the area with a picture that never changes, cropping rather than stretching it."""
        box = self.px(area)
        if box.w and box.h:
            self.touch(
                self.surface.blit(image if image.size == box.size else _covering(image, box.size), box)
            )

    def measure(self, text: str, size: float = theme.BODY, weight: Weight = "regular") -> float:
        return typeset.width_of(text, self.dots(size), weight) / self.scale

    def text(
        self,
        area: AnyRect,
        text: str,
        colour: Colour = theme.TEXT,
        size: float = theme.BODY,
        weight: Weight = "regular",
        align: Align = "left",
        *,
        may_shorten: bool = False,
    ) -> Rect:
        """One line, centred from top to bottom; returns the part of the area that it took.

        Too long a line ends in an ellipsis, which counts as a layout fault unless `may_shorten`.
        """
        rect = Rect(area)
        shown = typeset.shortened(text, self.dots(size), weight, self.dots(rect.w) + 1) if text else ""
        if shown != text and not may_shorten:
            self.clipped.append(text)
        spare = rect.w - self.measure(shown, size, weight)
        rect.x += {"left": 0, "centre": spare / 2, "right": spare}[align]
        rect.w -= spare
        if self.visible.colliderect(rect):
            self.texts.append((text, rect))
            self.write(rect, shown, colour, size, weight)
        return rect

    def write(self, rect: Rect, text: str, colour: Colour, size: float, weight: Weight) -> None:
        """Put text at the left of `rect` as it is, unmeasured and unrecorded."""
        if typeset.width_of(text, self.dots(size), weight):
            image = typeset.rendered(text, self.dots(size), weight, colour)
            top = round(rect.centery * self.scale - typeset.line_height(image, self.dots(size), weight) / 2)
            self.touch(self.surface.blit(image, (round(rect.x * self.scale), top)))

    def touch(self, box: pygame.Rect) -> None:
        """Tell of drawing in these device pixels. Whoever draws on `surface` himself must, over a panel."""
        for owner, _ in box.clip(self.surface.get_clip()).collidedictall(self.untouched, values=True):
            del self.untouched[owner]

    def _corners(self, box: pygame.Rect, colour: Colour, radius: float, thickness: int) -> int:
        r = min(round(radius * self.scale), box.w // 2, box.h // 2)
        if r:
            disc = _disc(r, thickness, colour)
            for x, from_x in ((box.x, 0), (box.right - r, r)):
                for y, from_y in ((box.y, 0), (box.bottom - r, r)):
                    self.surface.blit(disc, (x, y), (from_x, from_y, r, r))
        return r

    def _paint(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        inside = self.surface.get_clip().clip(box)
        if not (inside.w and inside.h):
            return
        if len(colour) == 3:
            # Twice as quick as SDL's plain fill, which writes past the cache and slows what is drawn on it.
            self.surface.fill(colour, inside, pygame.BLEND_RGBA_MIN)
            self.surface.fill(colour, inside, pygame.BLEND_RGBA_MAX)
        else:
            # Two blended fills give the same as blitting a translucent surface, without making one.
            opacity = colour[3]
            self.surface.fill((255 - opacity,) * 3, inside, pygame.BLEND_RGB_MULT)
            self.surface.fill([part * opacity // 255 for part in colour[:3]], inside, pygame.BLEND_RGB_ADD)
