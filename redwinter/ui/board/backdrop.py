"""The painted map on screen: scaled, lit for the time of day, and dimmed outside the play area."""

from functools import partial
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.charts import Light
from redwinter.ui import theme
from redwinter.ui.board import geometry, lettering, markers
from redwinter.ui.board.camera import Camera
from redwinter.ui.board.geometry import CENTRES, HEIGHT, WIDTH
from redwinter.ui.board.paint import blit_all
from redwinter.ui.board.sprites import FrameBudget, Sprites
from redwinter.ui.theme import Colour
from redwinter.ui.widgets import Point

_LIGHT: Final[dict[Light, tuple[Colour | None, Colour | None]]] = {
    # What the colours are multiplied by, and what is then added.
    "dawn": ((244, 230, 238), None),
    "fog": ((184, 184, 181), (63, 64, 65)),
    "day": (None, None),
    "dusk": ((228, 208, 206), None),
    "night": ((122, 138, 180), None),
}
_OUT_OF_PLAY: Final = (30, 36, 50, 140)
_BEYOND: Final = tuple(
    {
        (round(x, 3), round(y, 3))
        for h, d in geometry.border(frozenset(CENTRES))
        for x, y in [geometry.shifted(CENTRES[h], geometry.SIDES[d], 2)]
    }
)
"""Where one more ring of hexes would lie: the margin is dimmed with them."""
_GLOW: Final = 2.2
"""How far a Bonfire lights the snow, in hex radii."""
_TILE: Final = 192
"""A tile's side in pixels of the painted copy that it is scaled from."""


class Lighting(NamedTuple):
    """All that colours the map."""

    light: Light
    play_area: frozenset[Hex] | None
    bonfires: frozenset[Hex]


class Backdrop:
    """Finished tiles are kept, so a pan costs only the tiles that it uncovers."""

    def __init__(self, art: dict[int, Surface], sprites: Sprites, budget: FrameBudget) -> None:
        self._art = art
        self._sprites = sprites
        self._budget = budget
        self._exact_sprites = Sprites(FrameBudget())  # what is kept must never be rough
        self._lit: dict[int, Surface] = {}
        self._tiles: dict[tuple[int, int], Surface] = {}
        self._tiles_show: tuple[float, Lighting] | None = None

    def draw(self, surface: Surface, camera: Camera, lighting: Lighting) -> None:
        radius, origin = camera.radius, camera.origin
        viewport = camera.viewport.clip(surface.get_rect())
        sheet = Rect(origin, (round(WIDTH * radius), round(HEIGHT * radius)))
        shown = sheet.clip(viewport)
        for strip in _around(shown, viewport):
            surface.fill(theme.WELL, strip)
        if self._tiles_show != (radius, lighting):
            if self._tiles_show and self._tiles_show[1] != lighting:
                self._lit.clear()
            self._tiles_show = radius, lighting
            self._tiles.clear()
        if camera.zooming:
            self._draw_roughly(surface, shown, camera, lighting)
        else:
            self._draw_tiles(surface, shown, camera, lighting)

    def _copy_for(self, radius: float) -> int:
        return min((scale for scale in self._art if scale >= radius), default=max(self._art))

    def _draw_tiles(self, surface: Surface, shown: Rect, camera: Camera, lighting: Lighting) -> None:
        radius, (left, top) = camera.radius, camera.origin
        scale = self._copy_for(radius)
        side = _TILE * radius / scale
        wanted = [
            (column, row)
            for row in range(int((shown.top - top) / side), int((shown.bottom - top) / side) + 1)
            for column in range(int((shown.left - left) / side), int((shown.right - left) / side) + 1)
        ]
        if len(self._tiles) > 1.5 * len(wanted):
            self._tiles = {at: self._tiles[at] for at in wanted if at in self._tiles}
        rough: dict[int, Rect] = {}
        for column, row in wanted:
            source = Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(self._art[scale].get_rect())
            place = _scaled(source, radius / scale)
            if not place:
                continue
            tile = self._tiles.get((column, row)) or self._budget.spend(
                partial(self._make_tile, scale, source, place, radius, lighting)
            )
            place = place.move(left, top)
            if tile:
                self._tiles[column, row] = tile
                surface.blit(tile, place)
            else:
                rough[row] = rough.get(row, place).union(place)
        if rough:
            first, *rest = rough.values()
            # Tiles are made in reading order, so the rough part is the end of one row and those below.
            for rect in (first, rest[0].unionall(rest)) if rest else (first,):
                self._draw_roughly(surface, rect.clip(shown), camera, lighting)

    def _make_tile(self, scale: int, source: Rect, place: Rect, radius: float, lighting: Lighting) -> Surface:
        art = self._art[scale]
        if radius > scale:  # enlarging blends toward the next pixel, which must be there or seams show
            source = Rect(source.topleft, (source.width + 1, source.height + 1)).clip(art.get_rect())
        tile = pygame.transform.smoothscale(art.subsurface(source), place.size)
        origin = -place.left, -place.top
        _colour(tile, origin, radius, lighting, self._exact_sprites)
        hexes = geometry.hexes_in(_box(tile, origin, radius))
        lettering.draw_numbers(tile, hexes, origin, radius, lighting.light == "night")
        return tile

    def _draw_roughly(self, surface: Surface, rect: Rect, camera: Camera, lighting: Lighting) -> None:
        radius, (left, top) = camera.radius, camera.origin
        scale = self._copy_for(radius * 0.66)
        source = _scaled(rect.move(-left, -top), scale / radius).clip(self._art[scale].get_rect())
        if not (source and rect):
            return
        # The largest copy is too large to keep twice, so it is lit frame by frame.
        lit = scale < max(self._art)
        if lit and scale not in self._lit:
            self._lit[scale] = self._art[scale].copy()
            _colour(self._lit[scale], (0, 0), scale, lighting, Sprites(FrameBudget()))
        part, target = (self._lit if lit else self._art)[scale].subsurface(source), surface.subsurface(rect)
        if target.get_masks() == part.get_masks():
            pygame.transform.scale(part, rect.size, target)
        else:
            target.blit(pygame.transform.scale(part, rect.size))
        if not lit:
            _colour(target, (left - rect.left, top - rect.top), radius, lighting, self._sprites)


def _box(part: Surface, origin: Point, radius: float) -> geometry.Box:
    x, y = origin
    return -x / radius, -y / radius, (part.width - x) / radius, (part.height - y) / radius


def _colour(part: Surface, origin: Point, radius: float, lighting: Lighting, sprites: Sprites) -> None:
    """Light a part of the map. `origin` is where the sheet's corner lies from the part's."""
    for colour, blend in zip(_LIGHT[lighting.light], (pygame.BLEND_MULT, pygame.BLEND_ADD), strict=True):
        if colour:
            part.fill(colour, special_flags=blend)
    left, top, right, bottom = box = _box(part, origin, radius)
    if lighting.play_area is not None and len(lighting.play_area) < len(CENTRES):
        dim = [CENTRES[h] for h in geometry.hexes_in(box) if h not in lighting.play_area]
        dim += [(x, y) for x, y in _BEYOND if left - 1 < x < right + 1 and top - 1 < y < bottom + 1]
        blit_all(part, sprites.get(2 * radius, markers.hex_tint, _OUT_OF_PLAY, None), origin, radius, dim)
    for x, y in map(CENTRES.__getitem__, lighting.bonfires):
        if left - _GLOW < x < right + _GLOW and top - _GLOW < y < bottom + _GLOW:
            glow = sprites.get(2 * _GLOW * radius, markers.glow)
            rect = glow.get_rect(center=(origin[0] + round(x * radius), origin[1] + round(y * radius)))
            part.blit(glow, rect, special_flags=pygame.BLEND_ADD)


def _scaled(rect: Rect, by: float) -> Rect:
    left, top, right, bottom = (round(edge * by) for edge in (*rect.topleft, *rect.bottomright))
    return Rect(left, top, right - left, bottom - top)


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    return [
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]
