"""Which part of the map is on screen, and how large."""

import math
from collections.abc import Iterable, Sequence
from typing import Final

import pygame
from pygame import Rect

from redwinter.engine.queries.board import Hex
from redwinter.ui.board import geometry
from redwinter.ui.board.geometry import CENTRES, HEIGHT, WIDTH
from redwinter.ui.widgets import Point

_EASING: Final = 0.055
"""Seconds in which a glide or a zoom covers about two thirds of what is left."""
_FEWEST_ROWS: Final = 5.5
_SLACK: Final = 0.12
"""How much of the viewport may show beyond the sheet, so that no hex is stuck under a floating panel."""


class Camera:
    """`radius` is the pixels from a hex's centre to a corner; `centre` is the point of the sheet in view."""

    def __init__(self, viewport: pygame.typing.RectLike = (0, 0, 1280, 720)) -> None:
        self._viewport = Rect(viewport)
        self.radius = 48.0
        self.centre: Point = (WIDTH / 2, HEIGHT / 2)
        self._zoom: tuple[float, Point] | None = None
        self._glide: Point | None = None
        self.is_held = False
        """A button is down on the map."""
        self._clamp()

    @property
    def viewport(self) -> Rect:
        """The part of the window that shows the map. Setting it keeps the centre."""
        return self._viewport.copy()

    @viewport.setter
    def viewport(self, rect: pygame.typing.RectLike) -> None:
        self._viewport = Rect(rect)
        self._clamp()

    @property
    def zooming(self) -> bool:
        return self._zoom is not None

    @property
    def moving(self) -> bool:
        return self.zooming or self._glide is not None

    # ---- Between the sheet and the screen

    @property
    def origin(self) -> tuple[int, int]:
        """The screen position of the sheet's top left corner. Whole pixels, so that nothing shimmers."""
        x, y = self._viewport.center
        return round(x - self.centre[0] * self.radius), round(y - self.centre[1] * self.radius)

    def project(self, point: Point) -> Point:
        return geometry.shifted(self.origin, point, self.radius)

    def unproject(self, position: Point) -> Point:
        x, y = self.origin
        return (position[0] - x) / self.radius, (position[1] - y) / self.radius

    def to_screen(self, hex_: Hex, offset: Point = (0, 0)) -> tuple[int, int]:
        """The centre of a hex, or a point `offset` hex radii from it."""
        x, y = self.project(geometry.shifted(CENTRES[hex_], offset))
        return round(x), round(y)

    def hex_at(self, position: Point) -> Hex | None:
        """None outside the viewport or off the map."""
        return geometry.hex_at(self.unproject(position)) if self._viewport.collidepoint(position) else None

    def visible_hexes(self, margin: float = 0.0) -> list[Hex]:
        rect = self._viewport.inflate(2 * margin * self.radius, 2 * margin * self.radius)
        return geometry.hexes_in((*self.unproject(rect.topleft), *self.unproject(rect.bottomright)))

    # ---- Moving

    def pan(self, dx: float, dy: float) -> None:
        """Drag the map by this many pixels."""
        self._glide = None
        self.centre = geometry.shifted(self.centre, (dx, dy), -1 / self.radius)
        self._clamp()

    def zoom(self, factor: float, at: Point | None = None, *, smooth: bool = True) -> None:
        """Magnify, keeping still the point under `at`. A smooth zoom happens as `update` is called."""
        radius = self._allowed((self._zoom[0] if self._zoom else self.radius) * factor)
        at = at or self._viewport.center
        self._glide = None
        self._zoom = (radius, at) if smooth and radius != self.radius else None
        if not smooth:
            self._magnify(radius, at)

    def fit(self, hexes: Iterable[Hex] = (), margin: float = 0.5) -> None:
        """Show all these hexes, or the whole map, as large as may be. `margin` is in hex radii."""
        left, top, right, bottom = geometry.bounds(hexes)
        width, height = right - left + 2 * margin, bottom - top + 2 * margin
        self._zoom = self._glide = None
        self.radius = min(self._viewport.width / width, self._viewport.height / height)
        self.centre = (left + right) / 2, (top + bottom) / 2
        self._clamp()

    def centre_on(self, hex_: Hex, *, smooth: bool = True) -> None:
        self._go_to(CENTRES[hex_], smooth)

    def ensure_visible(self, hex_: Hex, *, smooth: bool = True, margin: float = 2.0) -> None:
        """Move as little as brings the hex `margin` radii inside the viewport."""
        start = self._glide or self.centre
        x, y = (
            min(max(now, wanted - reach), wanted + reach)
            for now, wanted, size in zip(start, CENTRES[hex_], self._viewport.size, strict=True)
            for reach in [max(size / 2 / self.radius - margin, 0)]
        )
        if (x, y) != start:
            self._go_to((x, y), smooth)

    def reveal(self, hexes: Sequence[Hex], clearance: float = 0.5) -> None:
        """Bring these into view, unless all are `clearance` radii inside it or a button is pressed."""
        room = self._viewport.inflate(-2 * clearance * self.radius, -2 * clearance * self.radius)
        if not (self.is_held or all(room.collidepoint(self.to_screen(hex_)) for hex_ in hexes)):
            for hex_ in hexes:
                self.ensure_visible(hex_, margin=max(4.5, clearance))

    def update(self, seconds: float) -> bool:
        """Carry on a zoom or a glide. True if the picture has changed."""
        was_moving = self.moving
        # A window that slept reports a long time; the movement should still be seen.
        share = 1 - math.exp(-min(seconds, 0.1) / _EASING)
        if self._zoom:
            radius, at = self._zoom
            if abs(math.log(radius / self.radius)) < 0.008:
                self._zoom = None
            self._magnify(self.radius * (radius / self.radius) ** share if self._zoom else radius, at)
        elif self._glide:
            goal = self._inside(self._glide)
            if math.dist(self.centre, goal) * self.radius < 1.5:
                self._glide = None
            self.centre = geometry.between(self.centre, goal, share) if self._glide else goal
        return was_moving

    def _go_to(self, point: Point, smooth: bool) -> None:
        self._glide = point if smooth else None
        if not smooth:
            self.centre = self._inside(point)

    def _magnify(self, radius: float, at: Point) -> None:
        from_middle = geometry.shifted(at, self._viewport.center, -1)
        self.centre = geometry.shifted(self.centre, from_middle, 1 / self.radius - 1 / radius)
        self.radius = radius
        self._clamp()

    def _allowed(self, radius: float) -> float:
        width, height = self._viewport.size
        smallest = max(min(width / (WIDTH + 1), height / (HEIGHT + 1)), 1.0)
        largest = height / (_FEWEST_ROWS * 2 * geometry.APOTHEM)
        return max(min(radius, largest), smallest)

    def _inside(self, centre: Point) -> Point:
        x, y = (
            min(max(wanted, reach), length - reach)
            for wanted, length, size in zip(centre, (WIDTH, HEIGHT), self._viewport.size, strict=True)
            for reach in [min(size * (0.5 - _SLACK) / self.radius, length / 2)]
        )
        return x, y

    def _clamp(self) -> None:
        self.radius = self._allowed(self.radius)
        self.centre = self._inside(self.centre)
