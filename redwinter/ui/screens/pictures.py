"""Pictures of the map for the screens that are not played on."""

import pygame

from redwinter.engine.queries.board import HOTEL
from redwinter.engine.queries.position import State
from redwinter.ui.board import CENTRES, BoardView, picture
from redwinter.ui.shared.context import AppContext

_LANDSCAPE = (26, 19)  # the most that is shown, in hex radii


def landscape(app: AppContext, size: tuple[int, int]) -> pygame.Surface:
    """The ground between the lakes where the battle turned."""
    app.load_map()
    board, surface = BoardView(), pygame.Surface(size)
    board.camera.viewport = surface.get_rect()
    board.camera.radius = max(size[0] / _LANDSCAPE[0], size[1] / _LANDSCAPE[1])
    x, y = CENTRES[HOTEL]
    board.camera.centre = (x - 3, y + 3.5)
    board.draw_map(surface, "day")
    return surface


def position(app: AppContext, view: State, size: tuple[int, int]) -> pygame.Surface:
    """A play area, or on the whole map the part with the counters; in daylight, so that it reads small."""
    app.load_map()
    return picture(view, size, lit=False, close=len(view.config.hexes) == len(CENTRES))
