"""The whole map sheet, painted layer by layer."""

from collections.abc import Callable

import pygame
from pygame import Surface

from redwinter.engine.queries.board import COMPASS, HEXES
from redwinter.ui.board.art import roads
from redwinter.ui.board.art.ground import Ground
from redwinter.ui.board.art.scenery import Scenery
from redwinter.ui.board.geometry import CENTRES, CORNERS, HEIGHT, WIDTH, border, hexes_in, shifted, side_ends
from redwinter.ui.board.paint import Pen, opaque, stroke

_PAPER = (236, 234, 226)
_FRAME = (58, 68, 84)
_RIM = 3
"""Further than this from the sheet's edge, in radii, there are only hexes."""


def _grid(sheet: Surface, scale: int) -> None:
    """Each hex draws its northern three sides; the rim of the map supplies the rest."""
    ink, across = (44, 62, 86), 2.2
    pen = Pen(round(across * scale), fringe=ink)
    corners = [shifted((50, 50), CORNERS[i], 100 / across) for i in (5, 0, 1, 2)]
    pen.line((*ink, 92), 0.75, *corners)
    sides = pen.finish()
    inked = sides.get_bounding_rect()
    left, top = inked.left - sides.width / 2, inked.top - sides.height / 2
    sides = sides.subsurface(inked)
    sheet.fblits([(sides, (round(left + x * scale), round(top + y * scale))) for x, y in CENTRES.values()])


def _margin(sheet: Surface, scale: int) -> None:
    """Fade the land beyond the last hexes, and frame it."""
    rim = [h for h in HEXES if not all(COMPASS[h])]
    for left, top, right, bottom in (
        (0, 0, WIDTH, _RIM),
        (0, _RIM, _RIM, HEIGHT - _RIM),
        (WIDTH - _RIM, _RIM, WIDTH, HEIGHT - _RIM),
        (0, HEIGHT - _RIM, WIDTH, HEIGHT),
    ):
        wash = Surface(((right - left) * scale, (bottom - top) * scale), pygame.SRCALPHA)
        wash.fill((*_PAPER, 176))
        for hex_ in hexes_in((left, top, right, bottom)):
            corners = (shifted(CENTRES[hex_], corner, 1.01) for corner in CORNERS)
            points = [((x - left) * scale, (y - top) * scale) for x, y in corners]
            pygame.draw.polygon(wash, (0, 0, 0, 0), points)
        sheet.blit(wash, (left * scale, top * scale))
    for hex_, direction in border(frozenset(rim)):
        if not COMPASS[hex_][direction]:
            stroke(
                sheet, (104, 116, 134), [(x * scale, y * scale) for x, y in side_ends(hex_, direction)], 2.5
            )
    for colour, inset in ((_FRAME, 0.3), (_PAPER, 0.28), (_FRAME, 0.23), (_PAPER, 0.17)):
        pygame.draw.rect(sheet, colour, sheet.get_rect(), round(inset * scale))


def paint_sheet(scale: int, progress: Callable[[float], None]) -> Surface:
    """The map at `scale` pixels to a hex radius, a multiple of the ground's grain. Always the same."""
    sheet = opaque((WIDTH * scale, HEIGHT * scale))
    ground = Ground()
    progress(0.15)
    ground.paint(sheet, lambda share: progress(0.15 + 0.5 * share))
    stretches = roads.lay_out()
    scenery = Scenery(scale, ground, stretches)
    progress(0.8)
    scenery.paint_cracks(sheet)
    scenery.paint_low(sheet)
    roads.paint(sheet, scale, stretches)
    progress(0.9)
    scenery.paint_standing(sheet)
    _grid(sheet, scale)
    _margin(sheet, scale)
    return sheet
