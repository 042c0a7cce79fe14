"""The sprites of everything on the map that is not a counter. Each is drawn at the size asked for."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Final, Literal

import pygame
from pygame import Surface

from redwinter.engine.queries.counters import Side
from redwinter.ui.board.geometry import APOTHEM, CORNERS, between, curve, shifted
from redwinter.ui.board.paint import WHITE, Pen, blit_centred, clear, faded, opaque, readable_on, star
from redwinter.ui.theme import INK, Colour, mix
from redwinter.ui.widgets import Point, typeset

Pattern = Literal["hatch", "backhatch", "cross", "dots"]
Icon = Literal[
    "acted", "fired", "lmg", "skull", "leader", "digging", "dug_in", "blocked",
    "bogged", "jammed", "strong", "ordinary", "weak",
]  # fmt: skip

SIDE_COLOURS: Final[dict[Side, Colour]] = {"finnish": (28, 92, 190), "soviet": (204, 40, 34)}
_GOLD: Final = (255, 212, 72)
_EARTH: Final = (92, 64, 42)
_MIDDLE: Final = (50.0, 50.0)
_PIPS: Final = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def _hexagon(radius: float) -> list[Point]:
    return [shifted(_MIDDLE, corner, radius) for corner in CORNERS]


def hex_tint(colour: Colour, pattern: Pattern | None, size: int) -> Surface:
    """A see-through hex, `size` from corner to corner."""
    pen = Pen(size, fringe=colour)
    alpha = colour[3] if len(colour) == 4 else 80
    pen.box(faded(colour, alpha), 0, 0, 100, 100)
    strong = faded(mix(colour, INK, 0.15), min(255, alpha + 105))
    if pattern == "dots":
        for row in range(-3, 4):
            for column in range(-3, 4):
                pen.disc(strong, (50 + 15 * column + 7.5 * (row % 2), 50 + 13 * row), 2.2)
    elif pattern:
        for slope in {"hatch": (-1,), "backhatch": (1,), "cross": (-1, 1)}[pattern]:
            # Spaced and sloped so that the lines run on from hex to hex.
            for i in range(-8, 9):
                x, lean = 50 + i * 50 / 3, slope * 25 / APOTHEM
                pen.line(strong, 1.8, (x - lean, 0), (x + lean, 100))
    inner, outer = _hexagon(50.3), _hexagon(100)
    for i in range(6):
        pen.shape(faded(colour, 0), inner[i - 1], inner[i], outer[i], outer[i - 1])
    return pen.finish().subsurface(0, round(size * 0.055), size, size - 2 * round(size * 0.055))


def hex_filter(colour: Colour, size: int) -> Surface:
    """A hex on white, to multiply the map by: quicker to draw than a tint, and it keeps the print dark."""
    tint = hex_tint(colour, None, size)
    sprite = opaque(tint.size)
    sprite.fill(WHITE)
    sprite.blit(tint)
    return sprite


def _dashes(a: Point, b: Point, dashed: bool) -> list[tuple[Point, Point]]:
    spans = ((0, 0.1), (0.36, 0.64), (0.9, 1)) if dashed else ((0, 1),)
    return [(between(a, b, start), between(a, b, end)) for start, end in spans]


def hex_ring(colour: Colour, width: float, dashed: bool, size: int) -> Surface:
    """A hex's outline with a dark edge. The hex is 0.9 of `size` across; `width` is in its radii."""
    pen = Pen(size)
    corners, thick = _hexagon(45 - 22 * width), max(45 * width, 150 / size)
    for ink, extra in ((faded(INK, 150), max(1.6, 130 / size)), (colour, 0)):
        for a, b in pairwise([*corners, corners[0]]):
            for dash in _dashes(a, b, dashed):
                pen.line(ink, thick + extra, *dash)
    return pen.finish()


def hex_side(colour: Colour, width: float, dashed: bool, direction: int, size: int) -> Surface:
    """One side of a hex, centred on the sprite. The side is 0.8 of `size` long."""
    pen = Pen(size, fringe=colour)
    a, b = CORNERS[direction], CORNERS[direction + 1]
    half = (b[0] - a[0]) * 40, (b[1] - a[1]) * 40
    for dash in _dashes(shifted(_MIDDLE, half, -1), shifted(_MIDDLE, half), dashed):
        pen.line(colour, max(80 * width, 150 / size), *dash)
    side = pen.finish()
    used = side.get_bounding_rect()
    return side.subsurface(
        side.get_rect().inflate(
            -2 * min(used.left, size - used.right), -2 * min(used.top, size - used.bottom)
        )
    )


def _paint_emblem(pen: Pen, side: Side) -> None:
    pen.disc(INK, _MIDDLE, 49)
    if side == "soviet":
        pen.disc(SIDE_COLOURS[side], _MIDDLE, 45)
        pen.shape(_GOLD, *star((50, 52), 36))
    else:
        pen.disc(WHITE, _MIDDLE, 45)
        pen.box(SIDE_COLOURS[side], 6, 40, 88, 20)
        pen.box(SIDE_COLOURS[side], 31, 7, 20, 86)
        pen.disc(INK, _MIDDLE, 49, 4.5)


@lru_cache(maxsize=8)
def emblem(side: Side, size: int) -> Surface:
    """A star for the Soviets, a cross for the Finns."""
    pen = Pen(size)
    _paint_emblem(pen, side)
    return pen.finish()


@lru_cache(maxsize=32)
def chip(icon: Icon, size: int) -> Surface:
    """A small round sign."""
    pen = Pen(size)
    ground = {"digging": (244, 232, 204), "dug_in": _EARTH, "lmg": (176, 30, 30), "blocked": (190, 34, 30)}
    pen.disc(INK if icon == "digging" else WHITE, _MIDDLE, 50)
    pen.disc(ground.get(icon, INK), _MIDDLE, 44)
    match icon:
        case "acted":
            pen.line(WHITE, 12, (28, 52), (44, 68), (72, 34))
        case "fired":
            pen.shape((255, 170, 60), *star(_MIDDLE, 38, 8, 0.45))
        case "leader":
            pen.shape(_GOLD, *star((50, 52), 38))
        case "blocked":
            pen.line(WHITE, 12, (32, 32), (68, 68))
            pen.line(WHITE, 12, (32, 68), (68, 32))
        case "bogged":
            for x in (39, 61):
                pen.line(_GOLD, 12, (x, 30), (x, 70))
        case "jammed":
            pen.line((214, 160, 96), 22, (28, 66), (72, 34))
            pen.disc(_EARTH, (72, 34), 6)
        case "strong" | "ordinary" | "weak":
            for y in (39, 61) if icon == "ordinary" else (50,):
                pen.line(WHITE, 12, (27, y), (73, y))
            if icon == "strong":
                pen.line(WHITE, 12, (50, 27), (50, 73))
        case "lmg":
            pen.shape(WHITE, (14, 46), (36, 46), (36, 56), (14, 66))
            pen.line(WHITE, 8, (30, 50), (86, 50))
            pen.line(WHITE, 7, (42, 38), (62, 38))
            pen.line(WHITE, 5, (60, 72), (68, 52), (76, 72))
        case "skull":
            pen.disc(WHITE, (50, 44), 27)
            pen.box(WHITE, 36, 58, 28, 22, 4)
            for x in (39, 61):
                pen.disc(INK, (x, 47), 8)
            pen.shape(INK, (50, 55), (45, 65), (55, 65))
        case "digging" | "dug_in":
            ink = _EARTH if icon == "digging" else WHITE
            pen.line(ink, 8, (50, 20), (50, 54))
            pen.line(ink, 8, (40, 20), (60, 20))
            pen.shape(ink, (34, 50), (66, 50), *curve((66, 64), (64, 78), (50, 86), 4), (38, 77), (34, 64))
    return pen.finish()


def dug_in(finished: bool, size: int) -> Surface:
    """A breastwork round the hex: whole when Dug-In, in pieces while Digging In. `size` is the hex's."""
    pen = Pen(size, fringe=_EARTH)
    corners = _hexagon(44)
    for ink, width in ((_EARTH, 7), ((222, 196, 146), 4.2)):
        for a, b in pairwise([*corners, corners[0]]):
            for bag in range(4) if finished else (0, 3):
                pen.line(ink, width, between(a, b, bag / 4 + 0.065), between(a, b, bag / 4 + 0.185))
    return pen.finish()


def bonfire(size: int) -> Surface:
    pen = Pen(size, fringe=(230, 90, 30))
    for ink, width in ((INK, 17), ((150, 100, 60), 10)):
        pen.line(ink, width, (18, 90), (82, 74))
        pen.line(ink, width, (18, 74), (82, 90))
    for ink, scale in (
        ((120, 30, 16), 1.1),
        ((240, 96, 28), 1.0),
        ((255, 178, 48), 0.7),
        ((255, 246, 190), 0.38),
    ):
        flame = [
            *curve((0, 0), (-40, -8), (-22, -46), 6),
            (-13, -34),
            *curve((-13, -34), (-14, -56), (4, -72), 5),
            *curve((4, -72), (4, -54), (19, -42), 5),
            *curve((19, -42), (42, -8), (0, 0), 6),
        ]
        pen.shape(ink, *(shifted((50, 80), point, scale) for point in flame))
    return pen.finish()


@lru_cache(maxsize=1)
def _small_glow() -> Surface:
    light = opaque((96, 96))
    for radius in range(47, 0, -1):
        heat = (1 - radius / 48) ** 1.5
        pygame.draw.circle(light, (255 * heat, 148 * heat, 14 * heat), (48, 48), radius)
    return light


def glow(size: int) -> Surface:
    """Firelight, to be added to the map's colours."""
    return pygame.transform.smoothscale(_small_glow(), (size, size))


def flag(side: Side | None, size: int) -> Surface:
    """An objective's flag in its owner's colours, or gold for none. The pole is at the right."""
    pen = Pen(size)
    pen.oval(faded(INK, 110), 68, 91, 30, 8)
    pen.line(INK, 5, (84, 8), (84, 94))
    pen.box(INK, 10, 9, 75, 53, 2)
    pen.box(WHITE if side == "finnish" else SIDE_COLOURS[side] if side else _GOLD, 14, 13, 68, 45)
    if side == "finnish":
        pen.box(SIDE_COLOURS[side], 14, 29, 68, 13)
        pen.box(SIDE_COLOURS[side], 51, 13, 13, 45)
    elif side:
        pen.shape(_GOLD, *star((48, 37), 19))
    pen.disc(_GOLD, (84, 6), 5.5)
    return pen.finish()


def badge(text: str, colour: Colour, size: int) -> Surface:
    """A word or a figure on a rounded plate. `size` is the height of the type."""
    words = typeset.rendered(text, size, "bold", readable_on(colour))
    height = round(size * 1.45)
    width = max(words.width + round(size * 0.8), height)
    plate = clear((2 * width, 2 * height), WHITE)
    edge = max(2, size // 7)
    pygame.draw.rect(plate, readable_on(colour), plate.get_rect(), border_radius=height)
    pygame.draw.rect(plate, colour, plate.get_rect().inflate(-2 * edge, -2 * edge), border_radius=height)
    plate = pygame.transform.smoothscale(plate, (width, height))
    blit_centred(plate, words, (width / 2, height / 2))
    return plate


def attack_arrow(colour: Colour, degrees: int, size: int) -> Surface:
    """A stubby arrow, turned clockwise from north."""
    pen = Pen(size, fringe=WHITE)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    outline = ((0, -38), (34, 4), (15, 4), (15, 34), (-15, 34), (-15, 4), (-34, 4))
    points = [(50 + x * cos - y * sin, 50 + x * sin + y * cos) for x, y in outline]
    pen.line(INK, 13, *points, points[0])
    pen.line(WHITE, 8, *points, points[0])
    pen.shape(colour, *points)
    return pen.finish()


@lru_cache(maxsize=64)
def die(value: int, size: int, colour: Colour = WHITE) -> Surface:
    """A die showing 1 to 6. Shared: do not draw on it."""
    pen = Pen(size)
    pen.box(mix(colour, INK, 0.75), 0, 0, 100, 100, 20)
    pen.box(mix(colour, INK, 0.2), 2.5, 2.5, 95, 95, 18)
    pen.box(colour, 2.5, 2.5, 92, 90, 18)
    for pip in _PIPS[value - 1]:
        pen.disc(readable_on(colour), (26 + 23 * (pip % 3), 25 + 23 * (pip // 3)), 9)
    return pen.finish()


def pip(colour: Colour, size: int) -> Surface:
    pen = Pen(size)
    pen.disc(INK, _MIDDLE, 48)
    pen.disc(colour, _MIDDLE, 32)
    return pen.finish()


def gunsight(colour: Colour, size: int) -> Surface:
    pen = Pen(size, fringe=WHITE)
    for ink, width in ((WHITE, 9), (colour, 5)):
        pen.disc(ink, _MIDDLE, 34 + width / 2, width)
        for way in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            pen.line(ink, width, shifted(_MIDDLE, way, 24), shifted(_MIDDLE, way, 44))
    return pen.finish()
