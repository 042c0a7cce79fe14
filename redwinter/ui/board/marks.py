"""Marks that the screens put on the map. Colours may carry an alpha; widths are in hex radii."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Final, Literal

from pygame import BLEND_RGB_MULT, Rect, Surface

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side
from redwinter.ui import theme
from redwinter.ui.board import geometry, markers
from redwinter.ui.board.camera import Camera
from redwinter.ui.board.geometry import CENTRES, between, heading, shifted
from redwinter.ui.board.markers import SIDE_COLOURS, Pattern
from redwinter.ui.board.paint import WHITE, blit_all, blit_centred, polygon, stroke
from redwinter.ui.board.sprites import Sprites
from redwinter.ui.theme import INK, Colour
from redwinter.ui.widgets import Point

BadgeSpot = Literal["top", "centre", "bottom"]
_PLACES: Final[dict[BadgeSpot, Point]] = {"top": (0, -0.8), "centre": (0, 0), "bottom": (0, 0.76)}
_RED: Final = SIDE_COLOURS["soviet"]


class Marks:
    """Everything is clipped to the camera's viewport. The surface must be opaque, as a window is."""

    def __init__(self, camera: Camera, sprites: Sprites) -> None:
        self._camera = camera
        self._sprites = sprites
        self._in_view: tuple[object, frozenset[Hex]] = None, frozenset()

    @contextmanager
    def clipped(self, surface: Surface) -> Iterator[None]:
        before = surface.get_clip()
        surface.set_clip(before.clip(self._camera.viewport))
        try:
            yield
        finally:
            surface.set_clip(before)

    def stamp(
        self,
        surface: Surface,
        at: Point,
        size: float,
        draw: Callable[..., Surface],
        *arguments: Hashable,
        least: float = 0,
    ) -> Rect:
        """Centre `draw(*arguments, pixels)` on a point of the sheet: `size` radii, or `least` pixels."""
        sprite = self._sprites.get(max(size * self._camera.radius, least), draw, *arguments, use=size)
        before = surface.get_clip()  # as `clipped` does, which is too slow for a hundred stamps a frame
        surface.set_clip(before.clip(self._camera.viewport))
        drawn = blit_centred(surface, sprite, self._camera.project(at))
        surface.set_clip(before)
        return drawn

    def _stamp_all(self, surface: Surface, sprite: Surface, points: Iterable[Point], blend: int = 0) -> None:
        with self.clipped(surface):
            blit_all(surface, sprite, self._camera.origin, self._camera.radius, points, blend)

    def _visible(self, hexes: Iterable[Hex]) -> list[Point]:
        camera = self._camera
        if self._in_view[0] != (outlook := (camera.centre, camera.radius, tuple(camera.viewport))):
            self._in_view = outlook, frozenset(camera.visible_hexes())
        return [CENTRES[h] for h in self._in_view[1].intersection(hexes)]

    def tint(
        self, surface: Surface, hexes: Iterable[Hex], colour: Colour, pattern: Pattern | None = None
    ) -> None:
        """Wash hexes with a colour (alpha 80 unless given), and a pattern for those who cannot tell it."""
        points = self._visible(hexes)
        # Even with no hexes, a still map paints the sprite, to have it ready for the click that brings some.
        if points or not self._camera.zooming:
            sprite = self._sprites.get(2 * self._camera.radius, markers.hex_tint, colour, pattern)
            self._stamp_all(surface, sprite, points)

    def shade(self, surface: Surface, hexes: Iterable[Hex], colour: Colour | None, figure: str) -> None:
        """Wash hexes with a colour, if any, and write in each the figure, if any, that it stands for."""
        if points := self._visible(hexes):
            radius = self._camera.radius
            if colour:
                sprite = self._sprites.get(2 * radius, markers.hex_filter, colour)
                self._stamp_all(surface, sprite, points, BLEND_RGB_MULT)
            if figure and not self._camera.zooming:
                plate = self._sprites.get(max(0.27 * radius, 9), markers.badge, figure, WHITE)
                self._stamp_all(surface, plate, ((x, y + 0.44) for x, y in points))  # clear of a pip

    def gunsights(self, surface: Surface, hexes: Iterable[Hex], colour: Colour) -> None:
        sprite = self._sprites.get(0.8 * self._camera.radius, markers.gunsight, colour, use="small")
        self._stamp_all(surface, sprite, (CENTRES[h] for h in hexes))

    def pips(self, surface: Surface, hexes: Iterable[Hex], colour: Colour = theme.ACCENT) -> None:
        """A dot in each hex that can be clicked, which shows where a tint does not: in grey, or on suo."""
        sprite = self._sprites.get(max(0.26 * self._camera.radius, 7), markers.pip, colour)
        self._stamp_all(surface, sprite, self._visible(hexes))

    def outline(
        self,
        surface: Surface,
        hexes: Iterable[Hex],
        colour: Colour,
        width: float = 0.07,
        dashed: bool = False,
    ) -> None:
        """Draw round the edge of a region, and of any holes in it."""
        for axis, middles in enumerate(geometry.border_middles(frozenset(hexes))):
            sprite = self._sprites.get(
                1.25 * self._camera.radius, markers.hex_side, colour, width, dashed, axis
            )
            self._stamp_all(surface, sprite, middles)

    def ring(
        self, surface: Surface, hex_: Hex, colour: Colour = WHITE, width: float = 0.08, dashed: bool = False
    ) -> None:
        self.stamp(surface, CENTRES[hex_], 2 / 0.9, markers.hex_ring, colour, width, dashed)

    def path(
        self,
        surface: Surface,
        hexes: Sequence[Hex],
        colour: Colour = theme.ACCENT,
        width: float = 0.13,
        short: float = 0,
    ) -> None:
        """An arrow through these hexes, the starting one first. It may double back.

        It ends `short` of the last centre, where a counter would hide its head.
        """
        centres = [self._camera.project(CENTRES[h]) for h in hexes]
        if len(centres) < 2:
            return
        thick = max(width * self._camera.radius, 2.5)
        way = heading(centres[-2], centres[-1])
        gates = [between(a, b) for a, b in pairwise(centres)]
        neck = shifted(centres[-1], way, -2.2 * thick - short * self._camera.radius)
        near = self._camera.viewport.inflate(2 * self._camera.radius, 2 * self._camera.radius)
        pieces = [[gates[-1], neck], [between(centres[0], gates[0], 0.7), gates[0]]]
        for (a, b), centre in zip(pairwise(gates), centres[1:], strict=False):
            if not near.collidepoint(centre):
                continue
            if a == b:
                pieces.append([a, centre])
            elif math.dist(between(a, b), centre) > 0.5:
                pieces.append(geometry.curve(a, centre, b, 4 + int(self._camera.radius / 30)))
            elif len(pieces[-1]) == 2 and pieces[-1][1] == a:  # straight on: one stroke will do
                pieces[-1][1] = b
            else:
                pieces.append([a, b])
        with self.clipped(surface):
            for ink, extra in ((INK, max(1.0, thick * 0.2)), (colour, 0.0)):
                for piece in pieces:
                    stroke(surface, ink, piece, thick + 2 * extra)
                base, wing = shifted(neck, way, -extra), 1.5 * thick + 1.8 * extra
                across = (-way[1], way[0])
                tip = shifted(neck, way, 2.7 * thick + 2 * extra)
                polygon(surface, ink, [shifted(base, across, wing), tip, shifted(base, across, -wing)])

    def attack(self, surface: Surface, origin: Hex, target: Hex, colour: Colour = _RED) -> None:
        """A stubby arrow across the hexside from an attacker to its target."""
        dx, dy = way = heading(CENTRES[origin], CENTRES[target])
        degrees = round(math.degrees(math.atan2(dx, -dy)))
        at = shifted(CENTRES[target], way, -geometry.APOTHEM)
        self.stamp(surface, at, 0.62, markers.attack_arrow, colour, degrees)

    def line_of_fire(
        self, surface: Surface, origin: Hex, target: Hex, colour: Colour = _RED, share: float = 1.0
    ) -> None:
        """A dashed line ending in a gunsight. `share` below 1 draws it part of the way, for animation."""
        radius = self._camera.radius
        start, end = self._camera.to_screen(origin), self._camera.to_screen(target)
        way, length = heading(start, end), math.dist(start, end) * share - 0.5 * radius
        thick, stride = max(0.06 * radius, 2), max(0.36 * radius, 9)
        with self.clipped(surface):
            for dash in range(math.ceil((length - 0.5 * radius) / stride)):
                near = 0.5 * radius + dash * stride
                ends = [shifted(start, way, near), shifted(start, way, min(near + 0.6 * stride, length))]
                stroke(surface, WHITE, ends, thick + 2.5)
                stroke(surface, colour, ends, thick)
        if share >= 1:
            self.stamp(surface, CENTRES[target], 1.2, markers.gunsight, colour)

    def badge(
        self,
        surface: Surface,
        hex_: Hex,
        text: str,
        colour: Colour = INK,
        place: BadgeSpot = "top",
        size: float = 0.3,
    ) -> Rect:
        """A word or a figure on a hex, such as odds or a cost. It stays legible when zoomed out."""
        at = shifted(CENTRES[hex_], _PLACES[place])
        return self.stamp(surface, at, size, markers.badge, text, colour, least=max(36 * size, 9))

    def chip(self, surface: Surface, hex_: Hex, icon: markers.Icon, size: float = 0.6) -> None:
        self.stamp(surface, CENTRES[hex_], size, markers.chip, icon)

    def flag(self, surface: Surface, hex_: Hex, side: Side | None) -> None:
        """An objective's flag, in the corner of the hex that counters leave free."""
        self.stamp(surface, shifted(CENTRES[hex_], (-0.84, -0.06)), 0.66, markers.flag, side, least=16)

    def source(self, surface: Surface, hex_: Hex, side: Side) -> None:
        """A supply source."""
        self.ring(surface, hex_, SIDE_COLOURS[side], 0.06, dashed=True)
        self.stamp(surface, CENTRES[hex_], 0.8, markers.emblem, side)
        if self._camera.radius >= 30:
            self.badge(surface, hex_, "Supply", SIDE_COLOURS[side], "bottom", 0.22)

    def dug_in(self, surface: Surface, hex_: Hex, finished: bool) -> None:
        """Dug-In, or only Digging In. Draw it before the counters."""
        self.stamp(surface, CENTRES[hex_], 2, markers.dug_in, finished)

    def spade(self, surface: Surface, hex_: Hex, finished: bool) -> None:
        """The sign that goes with `dug_in`. Draw it after the counters, since a tall stack would hide it."""
        at = shifted(CENTRES[hex_], (0.8, -0.1))
        self.stamp(surface, at, 0.42, markers.chip, "dug_in" if finished else "digging")
