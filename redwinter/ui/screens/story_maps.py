"""The maps of the five days, for the help."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final

import pygame

from redwinter.engine import parse_hex
from redwinter.learning.story import StoryArrow, day_arrows
from redwinter.ui import theme
from redwinter.ui.board import CENTRES, SIDE_COLOURS, BoardView
from redwinter.ui.board.geometry import shifted
from redwinter.ui.board.lettering import Label
from redwinter.ui.board.paint import opaque, polygon
from redwinter.ui.widgets import Point

_MIDDLE: Final = parse_hex("L17")
_RADII_ACROSS: Final = 36
_WHITE: Final = (255, 255, 255)
_NAMES: Final = {
    "Tolvajärvi": "E20",
    "Lutikkamökki": "C14",
    "Hevossalmi": "J15",
    "Hotel": "O16",
    "Hirvasvaara": "V11",
    "Kotisaari": "L20",
    "Kivisalmi": "R22",
}
"""Larger than the map's own, and clear of the arrows."""


@lru_cache(maxsize=5)
def day_map(name: str, pixels: int) -> pygame.Surface:
    """A square; `name` is one of `day_arrows`. The map's art must have been loaded."""
    arrows, board, surface = day_arrows()[name], BoardView(), opaque((pixels, pixels))
    board.camera.viewport = surface.get_rect()
    board.camera.radius, board.camera.centre = pixels / _RADII_ACROSS, shifted(CENTRES[_MIDDLE], (0.75, -0.6))
    names = [Label(text, "place", CENTRES[parse_hex(at)], 0.85) for text, at in _NAMES.items()]
    board.draw_map(surface, "day", labels=names)
    for arrow in arrows:
        _draw_arrow(surface, board, arrow, pixels / 130)
    for arrow in arrows:
        if arrow.label:
            _draw_tag(surface, board, arrow, pixels // 44)
    return surface


def _draw_tag(surface: pygame.Surface, board: BoardView, arrow: StoryArrow, size: int) -> None:
    """Just behind the arrow's tail."""
    text = theme.font(size, "bold").render(arrow.label, True, _WHITE)
    tail, ahead = (pygame.Vector2(board.camera.to_screen(h)) for h in arrow.way[:2])
    box = text.get_rect().inflate(size, size // 4)
    box.center = tail + (tail - ahead).normalize().elementwise() * pygame.Vector2(box.size) / 2
    box.clamp_ip(surface.get_rect())
    pygame.draw.rect(surface, SIDE_COLOURS[arrow.side], box, border_radius=size // 2)
    surface.blit(text, text.get_rect(center=box.center))


def _rounded(points: Sequence[Point]) -> list[Point]:
    """Chaikin's corner cutting."""
    for _ in range(3):
        cuts = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return list(points)


def _draw_arrow(surface: pygame.Surface, board: BoardView, arrow: StoryArrow, half_width: float) -> None:
    """The Finns' are hollow, so that the sides differ in more than colour."""
    *line, tip = map(pygame.Vector2, _rounded([board.camera.to_screen(h) for h in arrow.way]))
    shaft = [point for point in line if math.dist(point, tip) > 4 * half_width]
    sideways = [(b - a).normalize().rotate(90) for a, b in pairwise([*shaft, tip])]
    left, right = (
        [
            *(p + s * sign * half_width for p, s in zip(shaft, sideways, strict=True)),
            shaft[-1] + sideways[-1] * sign * 2.4 * half_width,
        ]
        for sign in (1, -1)
    )
    outline = [(point.x, point.y) for point in (*left, tip, *reversed(right))]
    colour = SIDE_COLOURS[arrow.side]
    polygon(surface, _WHITE if arrow.side == "finnish" else colour, outline)
    for a, b in pairwise([*outline, outline[0]]):
        pygame.draw.aaline(surface, colour, a, b, max(2, round(half_width / 2)))
