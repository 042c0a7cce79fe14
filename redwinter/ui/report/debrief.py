"""The report's section on the debrief."""

import base64
import io
from html import escape

import pygame

from redwinter.coach.debrief import Debrief, TurningPoint
from redwinter.coach.estimate import for_side
from redwinter.engine.queries.counters import SIDES
from redwinter.ui.board import BoardView
from redwinter.ui.board.paint import opaque
from redwinter.ui.board.turning_point import MAP_KEY, draw_point
from redwinter.ui.report import charts

_SIZE = (1080, 460)


def debrief_section(debrief: Debrief, board: BoardView, history: str) -> str:
    """`history` says how the result compares with the real one."""
    graph = ""
    if debrief.start is not None:
        labels, chances = zip(*debrief.graph(), strict=True)
        title = "Chance of winning, %"
        lines = {side: [round(100 * for_side(side, each)) for each in chances] for side in SIDES}
        short = [label.removeprefix("Turn ") for label in labels]
        graph = f'<div class="card"><h3>{title}</h3>{charts.by_turn(title, short, lines, top=100)}</div>'
    words = "".join(f"<p>{escape(line)}</p>" for line in (*debrief.summary(), history) if line)
    points = "".join(_point(point, board) for point in debrief.points)
    return (
        f'<section id="debrief"><h2>The debrief</h2><div class="pair">{graph}'
        f'<div class="card">{words}</div></div>{points}</section>'
    )


def _point(point: TurningPoint, board: BoardView) -> str:
    surface, jpeg = opaque(_SIZE), io.BytesIO()
    draw_point(surface, board, point)
    pygame.image.save(surface, jpeg, "map.jpg")
    notes = point.notes() + [MAP_KEY] * bool(point.hard)
    return (
        f'<h3 class="{point.side}">{escape(point.title)}, {point.size}</h3>'
        f'<img alt="The position" width="{_SIZE[0]}" height="{_SIZE[1]}" '
        f'src="data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"><div class="card">'
        + "".join(f"<p>{escape(line)}</p>" for line in point.why.splitlines())
        + "".join(f'<p class="note">{escape(note)}</p>' for note in notes)
        + "</div>"
    )
