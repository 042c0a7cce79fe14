"""The painted map on screen: scaled, lit for the time of day, and dimmed outside the play area."""

from functools import partial
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.charts import Light
from redwinter.ui import theme
from redwinter.ui.board import geometry, lettering, markers
from redwinter.ui.board.art import SCALES, Art
from redwinter.ui.board.art.stored_sheet import TILE
from redwinter.ui.board.camera import Camera
from redwinter.ui.board.geometry import CENTRES, HEIGHT, WIDTH
from redwinter.ui.board.paint import blit_all, opaque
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
_TILES_TO_ONE_AHEAD: Final = 60
"""While the map is panned, a frame makes one tile before its time for each so many in view."""
_ROUGHEST: Final = 660
"""While zooming, the fewest pixels of a painted copy to the height of a large viewport."""
_Tile = tuple[int, int]
"""A column and a row."""


class Lighting(NamedTuple):
    """All that colours the map."""

    light: Light
    play_area: frozenset[Hex] | None
    bonfires: frozenset[Hex]

    @property
    def dims(self) -> bool:
        return self.play_area is not None and len(self.play_area) < len(CENTRES)

    @property
    def is_plain(self) -> bool:
        return self.light == "day" and not (self.dims or self.bonfires)


class Backdrop:
    """Finished tiles are kept, and made a few at a time before a pan uncovers them."""

    def __init__(self, art: Art, budget: FrameBudget) -> None:
        self._art = art
        self._budget = budget
        self._exact_sprites = Sprites(FrameBudget())  # what is kept must never be rough
        self._lit: dict[int, Surface] = {}
        self._tiles: dict[_Tile, tuple[Surface, int, int]] = {}
        """Each with its place on the sheet."""
        self._last_part = Rect()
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
        side, part = TILE * radius / scale, shown.move(-left, -top)
        wanted = _tiles_in(part, side)
        ahead = self._ahead(part, side)
        if len(self._tiles) > 1.3 * len(ahead):
            self._tiles = {at: self._tiles[at] for at in ahead if at in self._tiles}
        rough: dict[int, Rect] = {}
        blits, made = [], 0
        for at in wanted:
            if at not in self._tiles:
                made += 1
                self._budget.spend(partial(self._keep_tile, at, scale, radius, lighting))
            if tile := self._tiles.get(at):
                blits.append((tile[0], (left + tile[1], top + tile[2])))
            elif place := self._place(at, scale, radius)[1].move(left, top):
                rough[at[1]] = rough.get(at[1], place).union(place)
        surface.fblits(blits)
        if rough:
            first, *rest = rough.values()
            # Tiles are made in reading order, so the rough part is the end of one row and those below.
            for rect in (first, rest[0].unionall(rest)) if rest else (first,):
                self._draw_roughly(surface, rect.clip(shown), camera, lighting)
        elif len(ahead) > len(wanted):
            share = max(0, len(wanted) // _TILES_TO_ONE_AHEAD + 1 - made)
            for at in [at for at in ahead if at not in self._tiles][:share]:
                self._keep_tile(at, scale, radius, lighting)

    def _ahead(self, part: Rect, side: float) -> list[_Tile]:
        """The tiles in this part of the sheet, and the next ones in the direction in which it has moved."""
        before, self._last_part = self._last_part, part
        across, down = (
            round(side) * ((a > b) - (a < b)) for a, b in zip(part.center, before.center, strict=True)
        )
        return _tiles_in(part.union(part.move(across, down)), side)

    def _place(self, at: _Tile, scale: int, radius: float) -> tuple[Rect, Rect]:
        """Where a tile lies in the painted copy, and on the sheet as it is shown. Empty off the sheet."""
        source = Rect(at[0] * TILE, at[1] * TILE, TILE, TILE).clip(self._art[scale].get_rect())
        return source, _scaled(source, radius / scale)

    def _keep_tile(self, at: _Tile, scale: int, radius: float, lighting: Lighting) -> None:
        source, place = self._place(at, scale, radius)
        tile = self._make_tile(scale, source, place, radius, lighting) if place else opaque((0, 0))
        self._tiles[at] = tile, place.left, place.top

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
        # Never the largest copy, which is to be had only in tiles.
        scale = min(self._copy_for(radius * min(0.66, _ROUGHEST / camera.viewport.height)), SCALES[1])
        art = self._art[scale]
        assert isinstance(art, Surface)
        source = _scaled(rect.move(-left, -top), scale / radius).clip(art.get_rect())
        if not (source and rect):
            return
        if not (lighting.is_plain or scale in self._lit):
            self._lit[scale] = art.copy()
            _colour(self._lit[scale], (0, 0), scale, lighting, Sprites(FrameBudget()))
        part, target = self._lit.get(scale, art).subsurface(source), surface.subsurface(rect)
        if target.get_masks() == part.get_masks():
            pygame.transform.scale(part, rect.size, target)
        else:
            target.blit(pygame.transform.scale(part, rect.size))


def _tiles_in(part: Rect, side: float) -> list[_Tile]:
    """In reading order."""
    left, top, right, bottom = (int(max(edge, 0) / side) for edge in (*part.topleft, *part.bottomright))
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]


def _box(part: Surface, origin: Point, radius: float) -> geometry.Box:
    x, y = origin
    return -x / radius, -y / radius, (part.width - x) / radius, (part.height - y) / radius


def _colour(part: Surface, origin: Point, radius: float, lighting: Lighting, sprites: Sprites) -> None:
    """Light a part of the map. `origin` is where the sheet's corner lies from the part's."""
    for colour, blend in zip(_LIGHT[lighting.light], (pygame.BLEND_MULT, pygame.BLEND_ADD), strict=True):
        if colour:
            part.fill(colour, special_flags=blend)
    left, top, right, bottom = box = _box(part, origin, radius)
    if lighting.play_area is not None and lighting.dims:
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
