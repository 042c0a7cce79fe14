"""The hex grid: names, neighbours and distances.

A hex is the integer `32 * column + row`, so that tables are plain lists. In JSON it is its name.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Final

from pydantic import BeforeValidator, PlainSerializer, ValidationInfo

COLUMNS: Final = "ABCDEFGHIJKLMNOPQRSTUVWX"
TABLE_SIZE: Final = 32 * len(COLUMNS)
NOWHERE: Final = 0
"""Off the map. No hex has this number."""


def column_of(hex_: int) -> int:
    """0 for column A, up to 23 for X."""
    return hex_ >> 5


def row_of(hex_: int) -> int:
    return hex_ & 31


def half_row_of(hex_: int) -> int:
    """How far south the centre lies, in half hexes: columns A, C, E ... sit half a hex lower."""
    return 2 * row_of(hex_) + 1 - column_of(hex_) % 2


HEXES: Final = tuple(32 * c + r for c in range(len(COLUMNS)) for r in range(1, 31 + c % 2))
_NAMES: Final = {h: f"{COLUMNS[column_of(h)]}{row_of(h)}" for h in HEXES}
_BY_NAME: Final = {name: h for h, name in _NAMES.items()}
_BY_CENTRE: Final = {(column_of(h), half_row_of(h)): h for h in HEXES}


def hex_at(column: int, half_row: int) -> int:
    """The hex with its centre here, or NOWHERE beyond the edge."""
    return _BY_CENTRE.get((column, half_row), NOWHERE)


def is_hex(hex_: object) -> bool:
    return isinstance(hex_, int) and hex_ in _NAMES


def hex_name(hex_: int) -> str:
    """The name printed on the map, such as "M16"."""
    return _NAMES.get(hex_, "off the map")


def parse_hex(name: str) -> int:
    """The hex with this name, in either case. Raises ValueError if the map has none."""
    try:
        return _BY_NAME[name.strip().upper()]
    except KeyError:
        raise ValueError(f"the map has no hex {name!r}") from None


ALLOW_NUMBERS: Final = object()
"""The validation context of commands made in Python, whose hexes may be integers already."""


def _from_json(value: object, info: ValidationInfo) -> int:
    if type(value) is int and info.context is ALLOW_NUMBERS:
        return value if value in _NAMES or value == NOWHERE else parse_hex(str(value))
    if value is None:
        return NOWHERE
    if not isinstance(value, str):
        raise ValueError(f"a hex is a name such as 'M16', not {value!r}")
    return parse_hex(value)


Hex = Annotated[int, BeforeValidator(_from_json), PlainSerializer(_NAMES.get, return_type=str | None)]

_DIRECTIONS: Final = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

COMPASS: Final = tuple(
    tuple(hex_at(column_of(h) + dx, half_row_of(h) + dy) for dx, dy in _DIRECTIONS) if h in _NAMES else ()
    for h in range(TABLE_SIZE)
)
"""Each hex's six neighbours, clockwise from north, with NOWHERE beyond the edge."""

NEIGHBOURS: Final = tuple(tuple(n for n in around if n) for around in COMPASS)
_HALF_ROWS: Final = tuple(half_row_of(h) for h in range(TABLE_SIZE))


def distance(a: Hex, b: Hex) -> int:
    """Neighbours are 1 apart."""
    across = abs((a >> 5) - (b >> 5))
    down = abs(_HALF_ROWS[a] - _HALF_ROWS[b])
    return across if down <= across else (across + down) >> 1


@cache
def distances_to(hex_: Hex) -> bytes:
    """Every hex's distance from this one, for loops that ask often."""
    if row_of(hex_) > 1:
        # Each column is that of the hex to the north, moved down a row.
        north = distances_to(hex_ - 1)
        tops = range(0, TABLE_SIZE, 32)
        return b"".join([bytes((distance(top, hex_),)) + north[top : top + 31] for top in tops])
    return bytes([distance(h, hex_) for h in range(TABLE_SIZE)])


@cache
def disc(centre: Hex, radius: int) -> frozenset[Hex]:
    """The hexes at most `radius` from `centre`, itself included."""
    if radius <= 0:
        return frozenset((centre,))
    inner = disc(centre, radius - 1)
    return inner.union(*[NEIGHBOURS[h] for h in inner])


def within(radius: int, hexes: Iterable[Hex]) -> frozenset[Hex]:
    return frozenset[Hex]().union(*(disc(h, radius) for h in hexes))
