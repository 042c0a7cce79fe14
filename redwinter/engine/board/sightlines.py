"""Which hexes lie between two others (10.6). Exact: the arithmetic is in whole numbers."""

from functools import cache
from typing import NamedTuple

from redwinter.engine.board.hexes import Hex, column_of, half_row_of, hex_at

# On a grid stretched so that a column is 3 wide and a row 2 high, every corner is a whole point.
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


class Sightline(NamedTuple):
    """A hex that the line only touches at a corner is in none of these."""

    through: tuple[Hex, ...]
    left: tuple[Hex, ...]
    """Hexes with a side along the line, on its left; likewise `right`."""
    right: tuple[Hex, ...]


def sightline(a: Hex, b: Hex) -> Sightline:
    """The hexes between the centres of `a` and `b`, nearest to `a` first; NOWHERE beyond the map's edge."""
    x, y = column_of(a), half_row_of(a)
    through, left, right = _shape(column_of(b) - x, half_row_of(b) - y)
    return Sightline(_placed(through, x, y), _placed(left, x, y), _placed(right, x, y))


def _placed(offsets: list[tuple[int, int]], x: int, y: int) -> tuple[Hex, ...]:
    return tuple([hex_at(x + dx, y + dy) for dx, dy in offsets]) if offsets else ()


@cache
def _shape(across: int, down: int) -> tuple[list[tuple[int, int]], ...]:
    """The same for any line that runs so many columns and half rows, as offsets from its start."""
    through, left, right = (list[tuple[int, int]]() for _ in range(3))
    columns, half_rows = range(min(0, across), max(0, across) + 1), range(min(0, down) - 1, max(0, down) + 2)
    for along, x, y in sorted((3 * x * across + y * down, x, y) for x in columns for y in half_rows):
        # A hex is between the ends if its centre projects onto the line strictly inside them.
        if (x + y) % 2 or not 0 < along < 3 * across**2 + down**2:
            continue
        sides = [3 * across * (y + cy) - down * (3 * x + cx) for cx, cy in _CORNERS]
        if min(sides) < 0 < max(sides):
            through.append((x, y))
        elif sides.count(0) == 2:
            (left if min(sides) < 0 else right).append((x, y))
    return through, left, right
