"""Where things lie on the map sheet. The unit of length is the radius of a hex, centre to corner."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from redwinter.engine.queries.board import COLUMNS, COMPASS, HEXES, Hex, column_of, half_row_of
from redwinter.ui.widgets import Point

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

APOTHEM: Final = math.sqrt(3) / 2
MARGIN: Final = 0.75
WIDTH: Final = 38
HEIGHT: Final = 55
_LEFT: Final = MARGIN + 1
_TOP: Final = HEIGHT / 2 - 32 * APOTHEM

CENTRES: Final[dict[Hex, Point]] = {
    h: (_LEFT + 1.5 * column_of(h), _TOP + APOTHEM * half_row_of(h)) for h in HEXES
}
CORNERS: Final[tuple[Point, ...]] = (
    (-0.5, -APOTHEM),
    (0.5, -APOTHEM),
    (1.0, 0.0),
    (0.5, APOTHEM),
    (-0.5, APOTHEM),
    (-1.0, 0.0),
)
"""Corners `d` and `d + 1` end the side that faces direction `d` of the compass."""
SIDES: Final[tuple[Point, ...]] = tuple(
    (APOTHEM * math.sin(d * math.pi / 3), -APOTHEM * math.cos(d * math.pi / 3)) for d in range(6)
)
"""The middle of each side, clockwise from north."""

_COLUMNS: Final = tuple(tuple(h for h in HEXES if column_of(h) == c) for c in range(len(COLUMNS)))


def shifted(point: Point, by: Point, times: float = 1.0) -> Point:
    return point[0] + by[0] * times, point[1] + by[1] * times


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def heading(a: Point, b: Point) -> Point:
    """The unit vector from `a` to `b`."""
    length = math.dist(a, b) or 1.0
    return (b[0] - a[0]) / length, (b[1] - a[1]) / length


def curve(start: Point, control: Point, end: Point, steps: int = 12) -> list[Point]:
    """A quadratic Bézier curve."""
    shares = (i / steps for i in range(steps + 1))
    return [between(between(start, control, t), between(control, end, t), t) for t in shares]


def along(path: tuple[Hex, ...], share: float) -> Point:
    """The point reached after this share, 0 to 1, of a path."""
    travelled = min(max(share, 0.0), 1.0) * (len(path) - 1)
    step = int(travelled)
    return between(CENTRES[path[step]], CENTRES[path[min(step + 1, len(path) - 1)]], travelled - step)


def hexes_in(box: Box) -> list[Hex]:
    """The hexes that may reach into a box."""
    left, top, right, bottom = box
    found: list[Hex] = []
    first, last = math.ceil((left - 1 - _LEFT) / 1.5), math.floor((right + 1 - _LEFT) / 1.5)
    for column in _COLUMNS[max(first, 0) : max(last + 1, 0)]:
        north = CENTRES[column[0]][1]
        start = math.ceil((top - APOTHEM - north) / (2 * APOTHEM))
        stop = math.floor((bottom + APOTHEM - north) / (2 * APOTHEM)) + 1
        found += column[max(start, 0) : max(stop, 0)]
    return found


def hex_at(point: Point) -> Hex | None:
    x, y = point
    for hex_ in hexes_in((x, y, x, y)):
        across, down = abs(x - CENTRES[hex_][0]), abs(y - CENTRES[hex_][1])
        if across * APOTHEM + down / 2 <= APOTHEM + 1e-9:
            return hex_
    return None


def bounds(hexes: Iterable[Hex]) -> Box:
    """The box round these hexes, or round the whole sheet if there are none."""
    centres = [CENTRES[h] for h in hexes if h in CENTRES]
    if not centres:
        return 0, 0, WIDTH, HEIGHT
    xs, ys = zip(*centres, strict=True)
    return min(xs) - 1, min(ys) - APOTHEM, max(xs) + 1, max(ys) + APOTHEM


def side_ends(hex_: Hex, direction: int) -> tuple[Point, Point]:
    centre = CENTRES[hex_]
    return shifted(centre, CORNERS[direction]), shifted(centre, CORNERS[(direction + 1) % 6])


def border(region: frozenset[Hex]) -> list[tuple[Hex, int]]:
    """The sides that part a region from the rest, each as a hex inside and a direction."""
    rim = [h for h in sorted(region) if not region.issuperset(COMPASS[h])]
    return [(h, d) for h in rim for d, other in enumerate(COMPASS[h]) if other not in region]


@lru_cache(maxsize=64)
def border_middles(region: frozenset[Hex]) -> tuple[list[Point], ...]:
    """The middles of those sides, for each of the three ways in which a side can lie."""
    middles: tuple[list[Point], ...] = [], [], []
    for hex_, direction in border(region):
        middles[direction % 3].append(shifted(CENTRES[hex_], SIDES[direction]))
    return middles
