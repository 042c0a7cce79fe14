"""Players' notes, markers and arrows on the map. What is private has a dashed line, or a paler plate."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Final

from pygame import Surface

from redwinter.engine.queries.board import Hex
from redwinter.storage.notes import Note
from redwinter.ui import theme
from redwinter.ui.board import markers
from redwinter.ui.board.board_view import BoardView
from redwinter.ui.board.geometry import CENTRES, between, heading, shifted
from redwinter.ui.board.paint import WHITE, Pen, polygon, stroke
from redwinter.ui.theme import INK, Colour
from redwinter.ui.widgets import Point

NOTE_COLOURS: Final[dict[str, Colour]] = {"soviet": (255, 138, 40), "finnish": (40, 200, 190)}
"""Apart from the sides' own, in which moves and fights are drawn."""
MOST_NAME: Final = 24
"""The letters of a marker's name that the map shows."""
_MOST_POINTS, _MOST_LABELS = 200, 100  # only the newest are drawn, so that no flood of notes stalls the map
_TAIL, _TIP = 0.62, 0.72  # in hex radii from the centre: an arrow starts and ends beside the counters


def _dashes(a: Point, b: Point, stride: float) -> Iterator[list[Point]]:
    count = max(1, round(math.dist(a, b) / stride))
    return ([between(a, b, n / count), between(a, b, (n + 0.45) / count)] for n in range(count))


def draw_arrow(
    surface: Surface,
    board: BoardView,
    hexes: Sequence[Hex],
    colour: Colour,
    width: float = 0.14,
    *,
    dashed: bool = False,
    cut_corners: bool = False,
) -> None:
    """Straight from each hex to the next, however far. With `cut_corners`, by the midpoints between them."""
    points: list[Point] = [board.camera.to_screen(h) for h in hexes]
    radius = board.camera.radius
    if len(set(hexes)) < 2:
        return
    if cut_corners:
        points = [points[0], *(between(a, b) for a, b in pairwise(points[:-1])), points[-1]]
    thick, way = max(width * radius, 2.5), heading(points[-2], points[-1])
    head = max(thick, 0.15 * radius)
    tip = shifted(points[-1], way, -_TIP * radius)
    points[0] = shifted(points[0], heading(points[0], points[1]), _TAIL * radius)
    points[-1] = neck = shifted(tip, way, -2.6 * head)
    pieces = [[a, b] for a, b in pairwise(points) if a != b]
    if dashed:
        pieces = [dash for a, b in pieces for dash in _dashes(a, b, 4 * thick)]
    near, across = board.camera.viewport.inflate(4 * thick, 4 * thick), (-way[1], way[0])
    seen = [line for a, b in pieces if (line := near.clipline(a, b)) and line[0] != line[1]]
    with board.marks.clipped(surface):
        for ink, extra in ((INK, max(1.0, thick * 0.18)), (colour, 0.0)):
            for line in seen:
                stroke(surface, ink, line, thick + 2 * extra)
            base, wing = shifted(neck, way, -extra), 1.5 * head + 1.8 * extra
            corners = shifted(base, across, wing), shifted(tip, way, 2 * extra), shifted(base, across, -wing)
            polygon(surface, ink, corners)


def _slip(colour: Colour, size: int) -> Surface:
    """A slip of paper with three lines of writing."""
    pen, corners = Pen(size, fringe=WHITE), ((14, 10), (86, 10), (86, 68), (64, 90), (14, 90))
    pen.line(INK, 12, *corners, corners[0])
    pen.shape(colour, *corners)
    for y, end in ((32, 70), (50, 70), (68, 52)):
        pen.line(INK, 7, (30, y), (end, y))
    return pen.finish()


def draw_notes(surface: Surface, board: BoardView, notes: Sequence[Note]) -> None:
    names: Counter[Hex] = Counter()
    arrows, in_view = (
        [note for note in reversed(notes) if note.kind == "arrow"],
        set(board.camera.visible_hexes()),
    )
    for note, points in zip(arrows, accumulate(len(note.hexes) for note in arrows), strict=True):
        if points <= _MOST_POINTS:
            draw_arrow(surface, board, note.hexes, NOTE_COLOURS[note.side], dashed=not note.shared)
    for note in [note for note in notes if note.kind != "arrow" and note.hexes[0] in in_view][-_MOST_LABELS:]:
        hex_, colour = note.hexes[0], NOTE_COLOURS[note.side]
        colour = colour if note.shared else theme.mix(colour, WHITE, 0.65)
        if note.kind == "note":
            at = shifted(CENTRES[hex_], (0.66 if note.side == "soviet" else -0.66, 0.56))
            board.marks.stamp(surface, at, 0.5, _slip, colour, least=14)
            continue
        name = " ".join(note.text.split())
        name = name if len(name) <= MOST_NAME else name[: MOST_NAME - 1] + "…"
        board.marks.ring(surface, hex_, NOTE_COLOURS[note.side], 0.09, dashed=not note.shared)
        at = shifted(CENTRES[hex_], (0, 0.8 + 0.45 * names[hex_]))
        board.marks.stamp(surface, at, 0.28, markers.badge, f" {name} ", colour, least=10)
        names[hex_] += 1
