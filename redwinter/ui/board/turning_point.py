"""A debrief's turning point on the map: what was played, and what Hard would have."""

from collections.abc import Iterator, Sequence
from typing import Final

from pygame import Surface

from redwinter.coach.choices import units_in
from redwinter.coach.debrief import TurningPoint
from redwinter.engine import Command
from redwinter.engine.queries.board import Hex, within
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui.board.board_view import BoardView, scene_of
from redwinter.ui.board.markers import SIDE_COLOURS
from redwinter.ui.board.notes import draw_arrow

HARD_COLOUR: Final = (20, 140, 70)
MAP_KEY: Final = "Solid arrows are what was played, green dashed ones what Hard would play."


def _ways(view: State, commands: Sequence[Command]) -> Iterator[tuple[tuple[str, ...], tuple[Hex, ...]]]:
    """Each unit's way from its hex to where it goes, and on to the hex that it attacks."""
    for command in commands:
        target = getattr(command, "target", None)
        rest = (*getattr(command, "path", ()), *([target] if isinstance(target, int) else []))
        ids = tuple(id_ for id_ in units_in(command) if id_ in view.units)
        for origin in dict.fromkeys(unit.hex for unit in view.named(ids)) if rest else ():
            yield ids, tuple(filter(None, (origin, *rest)))


def _telling_ways(point: TurningPoint, commands: Sequence[Command]) -> list[tuple[Hex, ...]]:
    """Of a large army's moves, only those that the explanation is about."""
    ways, near = list(_ways(point.view, commands)), within(1, point.hexes)
    telling = [way for ids, way in ways if set(ids) & set(point.units) or near & {way[0], way[-1]}]
    return telling if point.hexes and len(ways) > 4 else [way for _, way in ways]


def draw_point(surface: Surface, board: BoardView, point: TurningPoint) -> None:
    """Fills the surface, in daylight so that it reads small. It moves the board's camera."""
    view = point.view
    played, hard = _telling_ways(point, point.played), _telling_ways(point, point.hard)
    scene = {*point.hexes, *(h for way in (*played, *hard) for h in way)}
    scene |= {unit.hex for unit in view.on_map(point.units)}
    board.camera.viewport = surface.get_rect()
    board.camera.fit(within(1 if len(scene) > 6 else 2, scene) if scene else scene_of(view), margin=0)
    board.draw_map(surface, "day", view.config.hexes, view.bonfires)
    for hex_ in point.hexes:
        board.marks.ring(surface, hex_, theme.ACCENT, 0.14)
    board.draw_counters(surface, view)
    for way in played:
        draw_arrow(surface, board, way, SIDE_COLOURS[point.side], 0.12, cut_corners=True)
    for way in hard:
        draw_arrow(surface, board, way, HARD_COLOUR, 0.12, dashed=True, cut_corners=True)
