"""Smooth-edged drawing, which pygame's own primitives do not give."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import Surface

from redwinter.ui.board.geometry import heading
from redwinter.ui.theme import INK, Colour
from redwinter.ui.widgets import Point

WHITE = (255, 255, 255)


def faded(colour: Colour, alpha: int) -> Colour:
    return colour[0], colour[1], colour[2], alpha


def readable_on(colour: Colour) -> Colour:
    """Ink or white, whichever stands out on this colour."""
    return INK if 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 140 else WHITE


def opaque(size: tuple[int, int]) -> Surface:
    """A surface in the pixel format that windows use, made without a window."""
    return Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def clear(size: tuple[int, int], fringe: Colour = INK) -> Surface:
    """A transparent surface. Scaling it bleeds `fringe` into the edges of what is drawn."""
    surface = Surface(size, pygame.SRCALPHA, 32)
    surface.fill(faded(fringe, 0))
    return surface


def blurred(surface: Surface, by: float) -> Surface:
    width, height = surface.size
    small = pygame.transform.smoothscale(surface, (max(1, round(width / by)), max(1, round(height / by))))
    return pygame.transform.smoothscale(small, surface.size)


def blit_centred(surface: Surface, sprite: Surface, at: Point) -> pygame.Rect:
    return surface.blit(sprite, (round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)))


def blit_all(
    surface: Surface, sprite: Surface, origin: Point, radius: float, points: Iterable[Point], blend: int = 0
) -> None:
    """Centre a sprite on many points of the sheet, whose corner is at `origin`."""
    left, top = origin[0] - sprite.width / 2 + 0.5, origin[1] - sprite.height / 2 + 0.5
    # Flooring takes half as long as `round`, and this runs for hundreds of hexes a frame.
    surface.fblits([(sprite, ((left + x * radius) // 1, (top + y * radius) // 1)) for x, y in points], blend)


def polygon(surface: Surface, colour: Colour, points: Sequence[Point]) -> pygame.Rect:
    """A smooth-edged polygon on an opaque surface."""
    edge = pygame.draw.aalines(surface, colour, True, points)
    return edge.union(pygame.draw.polygon(surface, colour, [(round(x), round(y)) for x, y in points]))


def beside(points: Sequence[Point], distance: float) -> list[Point]:
    """The line that runs parallel to this one, on its right."""
    last = len(points) - 1
    headings = (heading(points[max(i - 1, 0)], points[min(i + 1, last)]) for i in range(last + 1))
    return [(x - dy * distance, y + dx * distance) for (x, y), (dx, dy) in zip(points, headings, strict=True)]


def ribbon(points: Sequence[Point], half_width: float) -> list[Point]:
    """The outline of a thick line with square ends."""
    right = beside(points, half_width)
    return right + [(2 * x - rx, 2 * y - ry) for (x, y), (rx, ry) in zip(points, right, strict=True)][::-1]


def stroke(surface: Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """A smooth line with round ends, on an opaque surface. Bends must be gentle."""
    half = max(width - 1, 0.2) / 2
    polygon(surface, colour, ribbon(points, half))
    if half >= 1.5:
        for x, y in (points[0], points[-1]):
            pygame.draw.aacircle(surface, colour, (round(x), round(y)), int(half))


def star(centre: Point, radius: float, points: int = 5, waist: float = 0.4) -> list[Point]:
    turns = ((i * math.pi / points, radius * (waist if i % 2 else 1)) for i in range(2 * points))
    return [(centre[0] + r * math.sin(a), centre[1] - r * math.cos(a)) for a, r in turns]


def haloed(text: Surface, halo: Colour, width: int) -> Surface:
    """Rendered text with a soft edge of another colour, to be read over the map."""
    edge = text.copy()
    edge.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    edge.fill(faded(halo, 0), special_flags=pygame.BLEND_RGBA_ADD)
    result = clear((text.width + 2 * width, text.height + 2 * width), halo)
    around = (i * math.pi / 4 for i in range(8))
    result.fblits(
        [(edge, (round(width * (1 + math.cos(a))), round(width * (1 + math.sin(a))))) for a in around]
    )
    result.blit(text, (width, width))
    return result


class Pen:
    """Draws a sprite on a grid of 100 units across, oversized, and shrinks it to get smooth edges."""

    def __init__(self, width: int, height: int | None = None, fringe: Colour = INK) -> None:
        self._size = max(width, 1), max(height or width, 1)
        over = 4 if width < 48 else 3 if width < 96 else 2
        self._sheet = clear((self._size[0] * over, self._size[1] * over), fringe)
        self._unit = self._sheet.width / 100

    def _at(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self._unit)) if length else 0

    def _rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        left, top, right, bottom = (round(v * self._unit) for v in (x, y, x + width, y + height))
        return pygame.Rect(left, top, right - left, bottom - top)

    def shape(self, colour: Colour, *points: Point) -> None:
        pygame.draw.polygon(self._sheet, colour, self._at(points))

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        spots, half = self._at(points), width * self._unit / 2
        for a, b in pairwise(spots):
            (ax, ay), (bx, by), (dx, dy) = a, b, heading(a, b)
            x, y = -dy * half, dx * half
            pygame.draw.polygon(
                self._sheet, colour, ((ax + x, ay + y), (bx + x, by + y), (bx - x, by - y), (ax - x, ay - y))
            )
        for spot in spots:
            pygame.draw.circle(self._sheet, colour, spot, half)

    def disc(self, colour: Colour, centre: Point, radius: float, rim: float = 0) -> None:
        pygame.draw.circle(self._sheet, colour, self._at([centre])[0], radius * self._unit, self._pixels(rim))

    def oval(self, colour: Colour, x: float, y: float, width: float, height: float) -> None:
        pygame.draw.ellipse(self._sheet, colour, self._rect(x, y, width, height))

    def box(
        self,
        colour: Colour,
        x: float,
        y: float,
        width: float,
        height: float,
        round_: float = 0,
    ) -> None:
        rect = self._rect(x, y, width, height)
        pygame.draw.rect(self._sheet, colour, rect, border_radius=self._pixels(round_))

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self._sheet, self._size)
