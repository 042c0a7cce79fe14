"""Where the play screen points the camera by itself."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.queries.board import Hex, distance
from redwinter.engine.queries.position import State
from redwinter.ui.board.camera import Camera
from redwinter.ui.play.modes import Mode

_LEGIBLE: Final = (36, 50)
"""The least and greatest hex radius, in logical pixels."""


def first_sight(view: State, mode: Mode | None) -> list[Hex]:
    if mode and view.phase == "setup" and mode.focus:
        return list(mode.focus)
    return [u.hex for u in view.units.values() if u.hex] or list(view.config.hexes)


def frame_legibly(camera: Camera, hexes: Sequence[Hex], scale: float) -> None:
    camera.fit(hexes, 2)
    least, most = (radius * scale for radius in _LEGIBLE)
    too_wide = camera.radius < least
    camera.zoom(max(least, min(most, camera.radius)) / camera.radius, smooth=False)
    if too_wide:  # show the middle of things rather than all of it, too small to read
        middle = min(hexes, key=lambda h: sum(distance(h, other) for other in hexes[::3]))
        camera.centre_on(middle, smooth=False)
