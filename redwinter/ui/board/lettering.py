"""Hex numbers and names. They are set in type at the zoom shown, so they are always sharp."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from pygame import Surface

from redwinter.engine.queries.board import (
    BRIDGES,
    COLUMNS,
    COMPASS,
    HOTEL,
    LAKE,
    LAKE_LABELS,
    PLACES,
    ROAD_LINKS,
    Hex,
    column_of,
    row_of,
)
from redwinter.ui import theme
from redwinter.ui.board.camera import Camera
from redwinter.ui.board.geometry import CENTRES, MARGIN, WIDTH, between, hex_at, shifted
from redwinter.ui.board.paint import blit_centred, clear, haloed
from redwinter.ui.board.sprites import Sprites
from redwinter.ui.widgets import Point

NUMBER_SPOTS: Final = {
    h: shifted(centre, (-0.31 if COMPASS[h][0] in ROAD_LINKS[h] else 0, -0.74))
    for h, centre in CENTRES.items()
}
"""Numbers stand above the counters' place in a hex, beside any road; names stand below it."""
_NAME_AT: Final = 0.76
_SMALLEST_TYPE: Final = 9

_Style = Literal["water", "place"]
_INKS: Final = {
    # By style, and by day or night: the ink and its halo.
    ("water", False): ((44, 92, 142), (226, 238, 250)),
    ("water", True): ((176, 200, 240), (50, 66, 112)),
    ("place", False): ((40, 34, 32), (255, 255, 255)),
    ("place", True): ((232, 236, 248), (26, 34, 62)),
}


class Label(NamedTuple):
    text: str
    style: _Style
    at: Point
    size: float
    """The height of the type, in hex radii."""


def _lake_size(start: int) -> int:
    found, fringe = {start}, [start]
    while fringe:
        fresh = [h for h in COMPASS[fringe.pop()] if h in LAKE and h not in found]
        found.update(fresh)
        fringe += fresh
    return len(found)


def _labels() -> list[Label]:
    labels = []
    for name, hex_ in LAKE_LABELS.items():
        size = 0.3 if _lake_size(hex_) > 14 else 0.23
        labels.append(Label(name, "water", shifted(CENTRES[hex_], (0, _NAME_AT - 0.06)), size))
    for name, hexes in PLACES.items():
        middle = hexes[len(hexes) // 2 - 1] if len(hexes) > 1 else hexes[0]
        if COMPASS[middle][2] in hexes and COMPASS[middle][4] not in hexes:
            middle = max(hexes, key=lambda h: CENTRES[h][1])  # a narrow place is named below its flags
        size = 0.29 if len(hexes) > 1 else 0.215
        aside = -0.14 * (COMPASS[middle][2] == HOTEL)  # clear of the Hotel's flag
        labels.append(Label(name, "place", shifted(CENTRES[middle], (aside, _NAME_AT)), size))
    for name, (a, b) in BRIDGES.items():
        # On the ice beside the bridge, in the gap between two rows of counters.
        ice = max(set(COMPASS[a]) & set(COMPASS[b]), key=lambda h: CENTRES[h][::-1])
        x, y = between(CENTRES[a], CENTRES[b])
        at = (x + 1.3, y - 0.02) if CENTRES[ice][1] < y + 0.1 else (CENTRES[ice][0], CENTRES[ice][1] - 0.36)
        labels.append(Label(name.replace(" ", "\n") if at[1] > y else name, "place", at, 0.2))
    return labels


LABELS: Final = _labels()
_LABEL_HEXES: Final = [(label, hex_at(label.at)) for label in LABELS]


def labels_in(hexes: Container[Hex]) -> list[Label]:
    return [label for label, hex_ in _LABEL_HEXES if hex_ in hexes]


def _name(text: str, style: _Style, night: bool, size: int) -> Surface:
    ink, halo = _INKS[style, night]
    if style == "water":
        lines = [theme.font(size, "italic").render("\u200a".join(text), True, ink)]
    else:
        lines = [theme.font(size, "semibold").render(line, True, ink) for line in text.splitlines()]
    block = clear((max(line.width for line in lines), lines[0].height + size * (len(lines) - 1)), ink)
    for row, line in enumerate(lines):
        block.blit(line, ((block.width - line.width) // 2, row * size))
    return haloed(block, halo, max(1, round(size / 9)))


@lru_cache(maxsize=128)
def _figure(text: str, night: bool, size: int) -> Surface:
    return theme.font(size).render(text, True, (214, 222, 242) if night else (52, 68, 90))


def draw_numbers(surface: Surface, hexes: Iterable[Hex], origin: Point, radius: float, night: bool) -> None:
    """`origin` is where the sheet's corner lies on the surface."""
    if radius < 30:
        return
    size = max(round(radius * 0.17), _SMALLEST_TYPE)
    for hex_ in hexes:
        # In two pieces, since 55 of them make all 732 names.
        letter, number = (
            _figure(COLUMNS[column_of(hex_)], night, size),
            _figure(str(row_of(hex_)), night, size),
        )
        x, y = shifted((0, 0), NUMBER_SPOTS[hex_], radius)
        x, y = origin[0] + round(x - (letter.width + number.width) / 2), origin[1] + round(y - size * 0.55)
        surface.fblits(((letter, (x, y)), (number, (x + letter.width, y))))


def draw_names(
    surface: Surface, camera: Camera, sprites: Sprites, night: bool, labels: Iterable[Label] = LABELS
) -> None:
    near = camera.viewport.inflate(6 * camera.radius, 2 * camera.radius)
    for text, style, (x, y), height in labels:
        size = height * camera.radius
        if size >= 0.6 * _SMALLEST_TYPE and near.collidepoint(camera.project((x, y))):
            name = sprites.get(max(size, _SMALLEST_TYPE), _name, text, style, night, use=height)
            room = MARGIN / 2 + name.width / 2 / camera.radius
            blit_centred(surface, name, camera.project((min(max(x, room), WIDTH - room), y)))
