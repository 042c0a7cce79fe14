"""The report's picture of each turn."""

import io
import math
from collections import defaultdict
from typing import Final, NamedTuple

import pygame

from redwinter.engine.queries.board import Hex
from redwinter.ui.board import SIDE_COLOURS, BoardView, scene_of
from redwinter.ui.board.geometry import HEIGHT, WIDTH, bounds
from redwinter.ui.board.notes import draw_arrow, draw_notes
from redwinter.ui.board.paint import opaque
from redwinter.ui.report.story import Chapter

_RADIUS: Final = 44
_MOST_PIXELS: Final = 1_300_000
"""Keeps the report of a whole campaign small enough to send by mail."""
_PAGE_WIDTH: Final = 1080


class TurnMap(NamedTuple):
    jpeg: bytes
    width: int
    height: int


def draw_chapter(board: BoardView, chapter: Chapter) -> TurnMap:
    """Where the counters went and fought, with each fight numbered as in the turn's table, and the notes."""
    view = chapter.view
    numbers: dict[Hex, list[int]] = defaultdict(list)
    for number, fight in enumerate(chapter.fights, 1):
        numbers[fight.start.target].append(number)
    notes = [*chapter.markers, *chapter.notes]
    shown = scene_of(view, {*numbers, *(h for journey in chapter.journeys for h in journey.hexes)})
    shown |= {h for note in notes for h in note.hexes}
    left, top, right, bottom = bounds(shown)
    across, down = right - left, bottom - top
    radius = min(_RADIUS, _PAGE_WIDTH / across, _MOST_PIXELS / _PAGE_WIDTH / down)
    surface = opaque((min(_PAGE_WIDTH, round((across + 6) * radius)), math.ceil(max(down, 10) * radius)))
    board.camera.viewport = surface.get_rect()
    board.camera.fit(shown, margin=0)
    board.draw_ground(surface, view)
    for fight in chapter.fights:
        board.marks.ring(surface, fight.start.target, SIDE_COLOURS[fight.start.side], 0.1)
    for side, gait, hexes in chapter.journeys:
        draw_arrow(surface, board, hexes, SIDE_COLOURS[side], 0.1, dashed=gait == "retreat", cut_corners=True)
    board.draw_counters(surface, view)
    draw_notes(surface, board, notes)
    for fight in chapter.fights:
        for origin in fight.start.origins:
            board.marks.attack(surface, origin, fight.start.target, SIDE_COLOURS[fight.start.side])
    for target, here in numbers.items():
        board.marks.badge(surface, target, ", ".join(map(str, here)), place="bottom", size=0.32)
    jpeg = io.BytesIO()
    sheet = pygame.Rect(board.camera.origin, (WIDTH * board.camera.radius, HEIGHT * board.camera.radius))
    surface = surface.subsurface(sheet.clip(surface.get_rect()))
    pygame.image.save(surface, jpeg, "map.jpg")
    return TurnMap(jpeg.getvalue(), *surface.size)
