"""What stands on the ground: where each tree, tuft and house goes."""

import math
from random import Random
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from redwinter.engine.queries.board import HOTEL, PLACES, TERRAIN, Terrain
from redwinter.ui.board.art import sprites
from redwinter.ui.board.art.ground import GRAIN, Ground, places
from redwinter.ui.board.art.roads import LOOKS, Stretch
from redwinter.ui.board.geometry import CENTRES, HEIGHT, WIDTH, shifted
from redwinter.ui.board.lettering import NUMBER_SPOTS
from redwinter.ui.board.paint import opaque
from redwinter.ui.widgets import Point

_HOUSES_A_HEX: Final = 6
_Spots = NDArray[np.float64]
"""A row for each point of the sheet."""
_Flags = NDArray[np.bool_]


class Scenery:
    def __init__(self, scale: int, ground: Ground, stretches: list[Stretch]) -> None:
        self._scale = scale
        self._ground = ground
        self._random = Random(1939)
        self._dice = np.random.RandomState(1939)  # for many numbers at once
        self._standing: list[tuple[Point, Surface]] = []
        self._flat: list[tuple[Point, Surface]] = []
        self._taken = opaque((WIDTH * GRAIN, HEIGHT * GRAIN))
        for road, points in stretches:
            for point in points:
                self._take(point, LOOKS[road].width / 2 + 0.07)
        for spot in NUMBER_SPOTS.values():
            for across in (-0.1, 0.1):
                self._take(shifted(spot, (across, 0)), 0.11)
        self._landmarks()
        self._villages()
        self._forest()
        self._bogs()
        self._upright = self._placed(self._standing)

    def _take(self, at: Point, radius: float) -> None:
        pygame.draw.circle(self._taken, 1, (at[0] * GRAIN, at[1] * GRAIN), radius * GRAIN)

    def _is_free(self, at: _Spots, *offsets: Point) -> _Flags:
        taken = pygame.surfarray.pixels2d(self._taken)[places(at[:, None] + ((0, 0), *offsets))]
        return np.asarray(~taken.any(axis=1))

    def _is_in(self, kind: Terrain, at: _Spots, share: float) -> _Flags:
        return (self._ground.share(kind, at) > share) & (self._ground.share("lake", at) < 0.3)

    def _scatter(self, across: float, down: float) -> _Spots:
        rows, columns = np.indices((int(HEIGHT / down) + 2, int(WIDTH / across) + 1)).reshape(2, -1)
        regular = np.stack((columns + rows % 2 / 2, rows), axis=1)
        return np.asarray((regular + self._dice.uniform(-0.4, 0.4, regular.shape)) * (across, down))

    def _size(self, radii: float) -> int:
        return round(radii * self._scale)

    def _landmarks(self) -> None:
        at = shifted(CENTRES[HOTEL], (0.06, -0.2))
        self._standing.append((at, sprites.hotel(self._size(0.92))))
        for across in (-0.25, 0, 0.25):
            self._take(shifted(at, (across, -0.14)), 0.36)
        for offset, size in (((-0.36, 0.42), 0.62), ((0.3, -0.2), 0.56), ((0.14, 0.6), 0.4)):
            at = shifted(CENTRES[PLACES["Gravel Pits"][0]], offset)
            self._flat.append((at, sprites.gravel_pit(self._size(size), self._random)))
            self._take(shifted(at, (0, -0.18 * size)), size * 0.55)

    def _villages(self) -> None:
        random = self._random
        houses = [sprites.house(self._size(random.uniform(0.36, 0.46)), random) for _ in range(14)]
        birches = [sprites.birch(self._size(random.uniform(0.34, 0.42)), random) for _ in range(5)]
        walls = ((-0.15, 0), (0.16, 0), (-0.13, -0.17), (0.15, -0.19), (0, -0.23))
        for hex_ in (h for h, kind in TERRAIN.items() if kind == "village"):
            for choices, wanted in ((houses, _HOUSES_A_HEX), (birches, 3)):
                spots = CENTRES[hex_] + self._dice.uniform((-0.7, -0.5), (0.7, 0.72), (160, 2))
                spots = spots[self._is_in("village", spots, 0.62)]
                for _ in range(wanted):
                    if len(spots := spots[self._is_free(spots, *walls)]):
                        self._standing.append((at := tuple(spots[0].tolist()), random.choice(choices)))
                        self._take(shifted(at, (0, -0.1)), 0.19)

    def _forest(self) -> None:
        random = self._random
        spruces = [sprites.spruce(self._size(0.3 + 0.2 * i / 40), random) for i in range(40)]
        birches = [sprites.birch(self._size(random.uniform(0.32, 0.42)), random) for _ in range(5)]
        at = self._scatter(0.235, 0.2)
        thickness = self._ground.thickets[places(at)]
        grows = self._dice.random(len(at)) < 0.72 + 0.18 * thickness
        grows &= self._is_in("forest", at, 0.52) & self._is_in("forest", np.add(at, (0, -0.2)), 0.46)
        grows &= self._is_free(at, (0, -0.14), (0, -0.27))
        ages = self._dice.normal(19 + 7 * thickness[grows], 9).round().clip(0, len(spruces) - 1).astype(int)
        self._standing += [
            (spot, random.choice(birches) if random.random() < 0.04 else spruces[age])
            for spot, age in zip(at[grows].tolist(), ages.tolist(), strict=True)
        ]

    def _bogs(self) -> None:
        random = self._random
        tufts = [sprites.reeds(self._size(random.uniform(0.19, 0.3)), random) for _ in range(16)]
        at = self._scatter(0.36, 0.27)
        grows = (self._dice.random(len(at)) < 0.66) & self._is_in("suo", at, 0.6)
        grows &= self._is_free(at, (0, -0.12))
        self._flat += [(spot, random.choice(tufts)) for spot in at[grows].tolist()]

    def paint_cracks(self, sheet: Surface) -> None:
        starts = self._scatter(1.3, 1.3)
        shape = len(starts), 9
        bends = self._dice.uniform(0, math.tau, (len(starts), 1)) + self._dice.uniform(-0.8, 0.8, shape)
        steps = np.stack((np.cos(bends), np.sin(bends)), axis=2) * self._dice.uniform(0.05, 0.16, (*shape, 1))
        ways = starts[:, None] + steps.cumsum(axis=1)
        lengths = (self._ground.share("lake", ways) > 0.85).cumprod(axis=1).sum(axis=1)
        for way, length in zip(ways * self._scale, lengths, strict=True):
            crack = way[:length].tolist()
            if len(crack) > 3:
                pygame.draw.aalines(sheet, (170, 200, 228), False, crack)
                pygame.draw.aalines(sheet, (244, 250, 255), False, [(x + 1, y + 1) for x, y in crack])

    def _placed(self, things: list[tuple[Point, Surface]]) -> list[tuple[Surface, Point]]:
        """Far things first, each with the position of its top left corner."""
        across, down = sprites.FOOT
        return [
            (sprite, (x * self._scale - sprite.width * across, y * self._scale - sprite.height * down))
            for (x, y), sprite in sorted(things, key=lambda thing: thing[0][1])
        ]

    def paint_low(self, sheet: Surface) -> None:
        """What lies flat, and the shadows of what stands."""
        sheet.fblits(self._placed(self._flat))
        shadows = {sprite: sprites.shadow_of(sprite) for sprite in {sprite for _, sprite in self._standing}}
        sheet.fblits([(shadows[sprite], at) for sprite, at in self._upright])

    def paint_standing(self, sheet: Surface) -> None:
        sheet.fblits(self._upright)
