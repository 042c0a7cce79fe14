"""Snow, bog and ice: the map beneath its trees and roads."""

from collections.abc import Callable, Iterable
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from redwinter.engine.queries.board import BRIDGES, COMPASS, TERRAIN, Terrain
from redwinter.ui.board.geometry import CENTRES, CORNERS, HEIGHT, WIDTH, shifted, side_ends
from redwinter.ui.board.paint import clear, opaque
from redwinter.ui.theme import Colour
from redwinter.ui.widgets import Point

Raster = NDArray[np.float32]
"""A value for each point of the sheet, indexed [x, y] as pygame does."""

GRAIN: Final = 24
"""Points of a field to a hex radius. Colour varies slowly; only the shore needs the map's full size."""
_SHAPE: Final = (WIDTH * GRAIN, HEIGHT * GRAIN)
_KINDS: Final[tuple[Terrain, ...]] = ("forest", "suo", "village", "lake")

# From deep ice (0) through the waterline (128) to inland (255): a shadow, an ink line, a bank of snow.
_SHORE: Final = (
    (0, (128, 170, 208, 0)),
    (70, (128, 170, 208, 30)),
    (116, (108, 150, 194, 130)),
    (122, (70, 108, 150, 225)),
    (128, (84, 120, 160, 235)),
    (134, (255, 255, 255, 255)),
    (158, (252, 253, 255, 225)),
    (200, (248, 250, 253, 0)),
    (255, (248, 250, 253, 0)),
)


def _blur(field: Raster, radius: float) -> Raster:
    """Three running means each way, which is close to a Gaussian."""
    reach = max(1, round(radius * GRAIN))
    span = 2 * reach + 1
    for _ in range(6):
        sums = np.cumsum(np.pad(field, ((0, 0), (reach + 1, reach)), mode="edge"), axis=1)
        field = ((sums[:, span:] - sums[:, :-span]) / span).T
    return field


def _step(field: Raster, low: float, high: float) -> Raster:
    t = np.clip((field - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t), np.float32)


def _over(base: Raster, colour: Colour, cover: Raster) -> None:
    for channel, value in zip(base, colour, strict=True):
        channel += (value - channel) * cover


def _surface(channels: Iterable[Raster]) -> Surface:
    surface = opaque(_SHAPE)
    pixels = pygame.surfarray.pixels3d(surface)
    for index, channel in enumerate(channels):
        pixels[..., index] = np.clip(channel, 0, 255)
    return surface


class Ground:
    """The lie of the land. Borders wander, but never by more than a quarter of a hex radius or so."""

    def __init__(self) -> None:
        self._random = np.random.RandomState(1939)  # its stream is frozen across numpy's versions
        kinds = self._terrain()
        self._cover = {
            kind: _blur((kinds == i).astype(np.float32), 0.17 if kind == "lake" else 0.25)
            for i, kind in enumerate(_KINDS)
        }
        ragged = self._noise(0.55) * 0.085 + self._noise(0.2) * 0.035
        lake = self._cover["lake"]
        self._cover["lake"] = np.maximum(lake + ragged * _step(lake * (1 - lake), 0, 0.12), self._straits())
        self._cover["suo"] += (ragged + self._noise(0.09) * 0.04) * _step(self._cover["suo"], 0, 0.3)
        self._cover["village"] += ragged * _step(self._cover["village"], 0, 0.3)
        self.thickets = self._noise(0.9)

    def share(self, kind: Terrain, at: Point) -> float:
        """1 well inside this terrain, a half on its border, 0 well outside."""
        return self.sample(self._cover[kind], at)

    @staticmethod
    def sample(field: Raster, at: Point) -> float:
        x, y = (min(max(int(v * GRAIN), 0), size - 1) for v, size in zip(at, _SHAPE, strict=True))
        return float(field[x, y])

    def _noise(self, across: float, down: float | None = None, slant: float = 0) -> Raster:
        """Smooth noise, mostly within -1 to 1, with features about this many radii across and down."""
        field = self._random.standard_normal(
            (int(WIDTH / across) + 3, int(HEIGHT / (down or across)) + 3)
        ).astype(np.float32)
        for size in _SHAPE[::-1]:
            at = np.linspace(0, field.shape[1] - 1.001, size, dtype=np.float32)
            index = at.astype(np.intp)
            weight = _step(at % 1, 0, 1)
            field = (field[:, index] * (1 - weight) + field[:, index + 1] * weight).T
        if slant:
            field = np.stack([np.roll(column, -round(x * slant)) for x, column in enumerate(field)])
        return np.ascontiguousarray(field)

    @staticmethod
    def _terrain() -> NDArray[np.int32]:
        sheet = opaque(_SHAPE)
        # Oversized hexes first, so that the land runs on into the margin.
        for size in (3.5, 2.5, 1.7, 1.0):
            for hex_, kind in TERRAIN.items():
                corners = (shifted(CENTRES[hex_], corner, size) for corner in CORNERS)
                pygame.draw.polygon(sheet, _KINDS.index(kind), [(x * GRAIN, y * GRAIN) for x, y in corners])
        return pygame.surfarray.array2d(sheet)

    @staticmethod
    def _straits() -> Raster:
        """The water under each bridge, which joins the lakes at the ends of its hexside."""
        sheet = opaque(_SHAPE)
        for a, b in BRIDGES.values():
            (x0, y0), (x1, y1) = side_ends(a, COMPASS[a].index(b))
            for t in np.linspace(-0.45, 1.45, 40):
                at = ((x0 + (x1 - x0) * t) * GRAIN, (y0 + (y1 - y0) * t) * GRAIN)
                pygame.draw.circle(sheet, 1, at, (0.2 + 0.22 * (t - 0.5) ** 2) * GRAIN)
        return _blur(pygame.surfarray.array2d(sheet).astype(np.float32), 0.1)

    def _land(self) -> Surface:
        dry: Raster = np.maximum(self._cover["forest"] + self._cover["suo"] + self._cover["village"], 0.05)
        suo, village = (
            _step(self._cover["suo"] / dry, 0.42, 0.56),
            _step(self._cover["village"] / dry, 0.3, 0.6),
        )
        land = np.empty((3, *_SHAPE), np.float32)
        land[:] = np.reshape((200, 214, 212), (3, 1, 1))
        _over(land, (158, 184, 180), _step(self.thickets, -1.2, 1.6) * 0.8)

        bog = np.empty_like(land)
        bog[:] = np.reshape((230, 221, 196), (3, 1, 1))
        _over(
            bog, (208, 188, 148), _step(self._noise(0.6, 0.3) + self._noise(0.15, 0.07) * 0.4, -0.6, 2) * 0.8
        )
        _over(
            bog, (248, 247, 243), _step(self._noise(0.7, 0.22, 0.3) + self._noise(0.12) * 0.3, 0.1, 1.7) * 0.8
        )
        land += (bog - land) * suo
        _over(land, (168, 146, 106), suo * (1 - suo) * 1.1)
        _over(land, (250, 249, 245), village)

        # Low sun from the south-west: lit slopes go warm, the others blue.
        height = self._noise(1.5) * 1.1 + self._noise(0.5, slant=0.4) * 0.26 + self._noise(0.16) * 0.04
        height = _blur(height, 0.08) * (1 - 0.7 * suo)
        slope: Raster = np.subtract(*np.gradient(height)) * GRAIN
        _over(land, (255, 252, 242), _step(slope, 0, 3) * 0.4)
        _over(land, (132, 156, 190), _step(-slope, 0, 3.5) * 0.3)
        return _surface(land)

    def _ice(self) -> Surface:
        ice = np.empty((3, *_SHAPE), np.float32)
        ice[:] = np.reshape((178, 208, 234), (3, 1, 1))
        offshore = _step(_blur(self._cover["lake"], 0.45), 0.4, 1)
        _over(ice, (212, 231, 247), offshore)
        _over(ice, (170, 205, 232), _step(self._noise(1.6, 0.8, 0.3), 0, 2) * 0.55)
        drifts = (
            self._noise(1.3, 0.3, 0.3)
            + self._noise(0.7, 0.09, 0.3) * 0.5
            + self._noise(0.25, 0.05, 0.3) * 0.25
        )
        _over(ice, (244, 249, 255), _step(drifts, -0.1, 1.9) * (0.25 + 0.55 * offshore))
        return _surface(ice)

    def paint(self, sheet: Surface, progress: Callable[[float], None]) -> None:
        land = self._land()
        progress(0.4)
        ice = self._ice()
        progress(0.6)
        dry = (1 - self._cover["lake"]) * 255
        shore = _surface([dry] * 3)
        levels, colours = zip(*_SHORE, strict=True)
        red, green, blue, alpha = (
            np.interp(range(256), levels, channel).astype(np.uint32) for channel in zip(*colours, strict=True)
        )
        shore_colours = alpha << 24 | red << 16 | green << 8 | blue
        zoom = sheet.width // _SHAPE[0]
        # In bands, to keep memory small. Enlarging reads one row beyond the band.
        for top in range(0, _SHAPE[1], 5 * GRAIN):
            rows = pygame.Rect(0, top, _SHAPE[0], 5 * GRAIN + 1).clip(land.get_rect())
            band = sheet.subsurface(0, top * zoom, sheet.width, 5 * GRAIN * zoom)
            on_land, on_ice, level = (
                pygame.surfarray.pixels2d(pygame.transform.smoothscale(layer.subsurface(rows), band.size)).T
                for layer in (land, ice, shore)
            )
            level &= 255
            pygame.surfarray.pixels2d(band).T[:] = np.where(level < 128, on_ice, on_land)
            edge = clear(band.size)
            pygame.surfarray.pixels2d(edge).T[:] = shore_colours[level]
            band.blit(edge)
            progress(0.6 + 0.4 * top / _SHAPE[1])
