"""Snow, bog and ice: the map beneath its trees and roads."""

from collections.abc import Callable
from functools import reduce
from itertools import product
from typing import Final

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from pygame import Surface

from redwinter.engine.queries.board import BRIDGES, COMPASS, TERRAIN, Terrain
from redwinter.ui.board.geometry import CENTRES, CORNERS, HEIGHT, WIDTH, shifted, side_ends
from redwinter.ui.board.paint import clear, opaque
from redwinter.ui.theme import Colour

Raster = NDArray[np.float32]
"""A value for each point of the sheet, indexed [x, y] as pygame does."""
Points = ArrayLike
"""A point of the sheet, or an array of them with x and y on its last axis."""

GRAIN: Final = 24
"""Points of a field to a hex radius. Colour varies slowly; only the shore needs the map's full size."""
_SHAPE: Final = (WIDTH * GRAIN, HEIGHT * GRAIN)
_STRIP: Final = 96
"""Fields are blurred this many columns at a time, to stay within the processor's cache."""
_KINDS: Final[tuple[Terrain, ...]] = ("forest", "suo", "village", "lake")

_CLEAR_ICE, _UNDER_THE_BANK, _INLAND = 2, 142, 200
# From deep ice (0) through the waterline (128) to inland (255): a shadow, an ink line, a bank of snow.
_SHORE: Final = (
    (0, (128, 170, 208, 0)),
    (70, (128, 170, 208, 30)),
    (116, (108, 150, 194, 130)),
    (122, (70, 108, 150, 225)),
    (128, (84, 120, 160, 235)),
    (134, (255, 255, 255, 255)),
    (158, (252, 253, 255, 225)),
    (_INLAND, (248, 250, 253, 0)),
    (255, (248, 250, 253, 0)),
)


def places(at: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index of these points in a `Raster`."""
    index = np.clip(np.multiply(at, GRAIN).astype(np.intp), 0, np.subtract(_SHAPE, 1))
    return index[..., 0], index[..., 1]


def _running_sums(field: Raster, span: int) -> Raster:
    """Of each `span` rows. Sums of 1, 2, 4... rows are added up, which is far quicker than `cumsum`."""
    count, parts, start, width = len(field) - span + 1, [], 0, 1
    while width <= span:
        if span & width:
            parts.append(field[start : start + count])
            start += width
        if 2 * width <= span:
            field = field[:-width] + field[width:]
        width *= 2
    return reduce(np.add, parts)


def _blur(field: Raster | NDArray[np.bool_], radius: float) -> Raster:
    """Three running means each way, which is close to a Gaussian."""
    reach = max(1, round(radius * GRAIN))
    span, margin = 2 * reach + 1, 3 * reach
    padded, blurred = np.pad(field, margin, mode="edge"), np.empty(field.shape, np.float32)
    for first in range(0, len(field), _STRIP):
        strip = padded[first : first + _STRIP + 2 * margin].astype(np.float32)
        if strip.min() == strip.max():
            blurred[first : first + _STRIP] = strip[0, 0]
            continue
        for _ in range(2):
            for _ in range(3):
                strip = _running_sums(strip, span)
            strip = strip.T
        blurred[first : first + _STRIP] = strip / span**6
    return blurred


def _stretched(field: Raster, rows: int) -> Raster:
    """With this many rows, eased from each of its own to the next."""
    at = np.linspace(0, len(field) - 1.001, rows, dtype=np.float32)
    index = at.astype(np.intp)
    result: Raster = np.diff(field, axis=0)[index]
    result *= _step(at % 1, 0, 1)[:, None]
    result += field[index]
    return result


def _step(field: Raster, low: float, high: float, top: float = 1) -> Raster:
    """From 0 at `low` to `top` at `high`, smoothly."""
    t = field - low
    t *= 1 / (high - low)
    np.clip(t, 0, 1, out=t)
    rise = t * (-2 * top)
    rise += 3 * top
    rise *= t
    rise *= t
    return rise


def _plain(colour: Colour, like: Raster) -> Raster:
    return np.full((3, *like.shape), np.reshape(colour, (3, 1, 1)), np.float32)


def _over(base: Raster, colour: Colour, cover: Raster) -> None:
    change = np.reshape(colour, (3, 1, 1)).astype(np.float32) - base
    change *= cover
    base += change


def _surface(pixels: NDArray[np.uint32]) -> Surface:
    """One point wider and higher, since enlarging reads that far."""
    surface = opaque((_SHAPE[0] + 1, _SHAPE[1] + 1))
    pygame.surfarray.blit_array(surface, np.pad(pixels, (0, 1), mode="edge"))
    return surface


def _land(
    suo: Raster, village: Raster, thickets: Raster, peat: Raster, snow: Raster, slope: Raster
) -> Raster:
    land, bog = _plain((200, 214, 212), suo), _plain((230, 221, 196), suo)
    _over(land, (158, 184, 180), _step(thickets, -1.2, 1.6, 0.8))
    _over(bog, (208, 188, 148), _step(peat, -0.6, 2, 0.8))
    _over(bog, (248, 247, 243), _step(snow, 0.1, 1.7, 0.8))
    land += (bog - land) * suo
    _over(land, (168, 146, 106), suo * (1 - suo) * 1.1)
    _over(land, (250, 249, 245), village)
    # Low sun from the south-west: lit slopes go warm, the others blue.
    _over(land, (255, 252, 242), _step(slope, 0, 3, 0.4))
    _over(land, (132, 156, 190), _step(slope, 0, -3.5, 0.3))
    return land


def _ice(open_water: Raster, dark: Raster, drifts: Raster) -> Raster:
    offshore = _step(open_water, 0.4, 1)
    ice = _plain((178, 208, 234), offshore)
    _over(ice, (212, 231, 247), offshore)
    _over(ice, (170, 205, 232), _step(dark, 0, 2, 0.55))
    _over(ice, (244, 249, 255), _step(drifts, -0.1, 1.9) * (0.25 + 0.55 * offshore))
    return ice


def _coloured(colours: Callable[..., Raster], *fields: Raster) -> NDArray[np.uint32]:
    pixels = np.empty(_SHAPE, np.uint32)
    for first in range(0, _SHAPE[0], GRAIN):
        strip = slice(first, first + GRAIN)
        red, green, blue = colours(*(field[strip] for field in fields)).astype(np.uint32)
        pixels[strip] = red << 16 | green << 8 | blue
    return pixels


class Ground:
    """The lie of the land. Borders wander, but never by more than a quarter of a hex radius or so."""

    def __init__(self) -> None:
        self._random = np.random.RandomState(1939)  # its stream is frozen across numpy's versions
        kinds = self._terrain()
        self._cover = {
            kind: _blur(kinds == i, 0.17 if kind == "lake" else 0.25) for i, kind in enumerate(_KINDS)
        }
        ragged = self._noise(0.55, size=0.085) + self._noise(0.2, size=0.035)
        lake = self._cover["lake"]
        self._cover["lake"] = np.maximum(lake + ragged * _step(lake * (1 - lake), 0, 0.12), self._straits())
        self._cover["suo"] += (ragged + self._noise(0.09, size=0.04)) * _step(self._cover["suo"], 0, 0.3)
        self._cover["village"] += ragged * _step(self._cover["village"], 0, 0.3)
        self.thickets = self._noise(0.9)

    def share(self, kind: Terrain, at: Points) -> Raster:
        """1 well inside this terrain, a half on its border, 0 well outside."""
        return self._cover[kind][places(at)]

    def _noise(self, across: float, down: float | None = None, slant: float = 0, size: float = 1) -> Raster:
        """Smooth noise, mostly within `size` of 0, with features about this many radii across and down."""
        shape = int(WIDTH / across) + 3, int(HEIGHT / (down or across)) + 3
        field = (self._random.standard_normal(shape) * size).astype(np.float32)
        field = _stretched(np.ascontiguousarray(_stretched(field.T, _SHAPE[1]).T), _SHAPE[0])
        for x in range(_SHAPE[0]) if slant else ():
            shift = round(x * slant)
            field[x] = np.concatenate((field[x, shift:], field[x, :shift]))
        return field

    @staticmethod
    def _terrain() -> NDArray[np.uint8]:
        sheet = Surface(_SHAPE, depth=8)
        # Oversized hexes first, so that the land runs on into the margin.
        for size in (3.5, 2.5, 1.7, 1.0):
            for hex_, kind in TERRAIN.items():
                if size == 1 or not all(COMPASS[hex_]):
                    corners = (shifted(CENTRES[hex_], corner, size) for corner in CORNERS)
                    points = [(x * GRAIN, y * GRAIN) for x, y in corners]
                    pygame.draw.polygon(sheet, _KINDS.index(kind), points)
        return np.ascontiguousarray(pygame.surfarray.pixels2d(sheet), np.uint8)

    @staticmethod
    def _straits() -> Raster:
        """The water under each bridge, which joins the lakes at the ends of its hexside."""
        sheet = Surface(_SHAPE, depth=8)
        for a, b in BRIDGES.values():
            (x0, y0), (x1, y1) = side_ends(a, COMPASS[a].index(b))
            for t in np.linspace(-0.45, 1.45, 40):
                at = ((x0 + (x1 - x0) * t) * GRAIN, (y0 + (y1 - y0) * t) * GRAIN)
                pygame.draw.circle(sheet, 1, at, (0.2 + 0.22 * (t - 0.5) ** 2) * GRAIN)
        return _blur(np.ascontiguousarray(pygame.surfarray.pixels2d(sheet) > 0), 0.1)

    def _land(self) -> NDArray[np.uint32]:
        noise, cover = self._noise, self._cover
        peat = noise(0.6, 0.3) + noise(0.15, 0.07, size=0.4)
        snow = noise(0.7, 0.22, 0.3) + noise(0.12, size=0.3)
        height = _blur(noise(1.5, size=1.1) + noise(0.5, None, 0.4, 0.26) + noise(0.16, size=0.04), 0.08)
        dry: Raster = np.maximum(cover["forest"] + cover["suo"] + cover["village"], 0.05)
        suo, village = _step(cover["suo"] / dry, 0.42, 0.56), _step(cover["village"] / dry, 0.3, 0.6)
        slope = np.subtract(*np.gradient(height * (1 - 0.7 * suo))) * GRAIN
        return _coloured(_land, suo, village, self.thickets, peat, snow, slope)

    def _ice(self) -> NDArray[np.uint32]:
        noise = self._noise
        dark = noise(1.6, 0.8, 0.3)
        drifts = noise(1.3, 0.3, 0.3) + noise(0.7, 0.09, 0.3, 0.5) + noise(0.25, 0.05, 0.3, 0.25)
        return _coloured(_ice, _blur(self._cover["lake"], 0.45), dark, drifts)

    def paint(self, sheet: Surface, progress: Callable[[float], None]) -> None:
        land = self._land()
        progress(0.4)
        levels = np.clip((1 - self._cover["lake"]) * 255, 0, 255).astype(np.uint32)
        ground = _surface(np.where(levels < _UNDER_THE_BANK, self._ice(), land))
        progress(0.7)
        steps, colours = zip(*_SHORE, strict=True)
        red, green, blue, alpha = (
            np.interp(range(256), steps, channel).astype(np.uint32) for channel in zip(*colours, strict=True)
        )
        shore_colours = alpha << 24 | red << 16 | green << 8 | blue
        shore, zoom = _surface(levels), sheet.width // _SHAPE[0]
        size = GRAIN * zoom, GRAIN * zoom
        level, edge = opaque(size), clear(size)
        for y, x in product(range(0, _SHAPE[1], GRAIN), range(0, _SHAPE[0], GRAIN)):
            square, part = (x, y, GRAIN + 1, GRAIN + 1), sheet.subsurface((x * zoom, y * zoom), size)
            pygame.transform.smoothscale(ground.subsurface(square), size, part)
            here = levels[x : x + GRAIN + 1, y : y + GRAIN + 1]
            if here.max() > _CLEAR_ICE and here.min() < _INLAND:
                pygame.transform.smoothscale(shore.subsurface(square), size, level)
                shore_colours.take(
                    pygame.surfarray.pixels2d(level).T, out=pygame.surfarray.pixels2d(edge).T, mode="clip"
                )
                part.blit(edge)
