"""A plain map to play on for the second in which the real one is painted."""

from typing import Final

import pygame
from pygame import Surface

from redwinter.engine.queries.board import TERRAIN, Terrain
from redwinter.ui.board.art import roads
from redwinter.ui.board.geometry import CENTRES, CORNERS, HEIGHT, WIDTH
from redwinter.ui.board.paint import opaque
from redwinter.ui.theme import Colour

_PAPER: Final = (226, 228, 220)
_GRID: Final = (150, 168, 184)
_COLOURS: Final[dict[Terrain, Colour]] = {
    "forest": (160, 184, 182),
    "suo": (226, 216, 192),
    "village": (246, 244, 240),
    "lake": (206, 226, 244),
}


def sketch(scale: int) -> Surface:
    sheet = opaque((WIDTH * scale, HEIGHT * scale))
    sheet.fill(_PAPER)
    for hex_, (x, y) in CENTRES.items():
        corners = [((x + dx) * scale, (y + dy) * scale) for dx, dy in CORNERS]
        pygame.draw.polygon(sheet, _COLOURS[TERRAIN[hex_]], corners)
        pygame.draw.aalines(sheet, _GRID, True, corners)
    for road, points in roads.lay_out():
        look = roads.LOOKS[road]
        line = [(x * scale, y * scale) for x, y in points]
        pygame.draw.lines(sheet, look.verge, False, line, round(look.width * scale))
    return sheet
