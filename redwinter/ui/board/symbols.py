"""The pictures on the counters, drawn on a counter 100 units square."""

from collections.abc import Callable
from typing import Final

from redwinter.engine.queries.counters import Counter, Kind
from redwinter.ui.board.geometry import curve
from redwinter.ui.board.paint import Pen, star
from redwinter.ui.theme import INK, Colour, mix

_COLOURS: Final[dict[str, Colour]] = {
    # By battalion; a regiment's own troops take its entry.
    "1/609": (232, 84, 66),
    "2/609": (248, 152, 52),
    "3/609": (250, 218, 74),
    "609": (246, 190, 160),
    "1/364": (84, 180, 100),
    "2/364": (176, 218, 92),
    "3/364": (84, 206, 190),
    "364": (196, 226, 190),
    "1/718": (168, 120, 224),
    "2/718": (240, 140, 196),
    "3/718": (128, 160, 244),
    "718": (216, 198, 236),
    "1/139AT": (240, 234, 220),
    "2/139AT": (200, 196, 188),
    "3/139AT": (172, 190, 204),
    "1/JR16": (96, 170, 240),
    "2/JR16": (246, 208, 84),
    "3/JR16": (74, 196, 156),
    "JR16": (176, 206, 236),
    "PPP7": (168, 152, 222),
    "JR37": (206, 172, 132),
    "ErP112": (244, 156, 84),
    "ErP10": (238, 146, 184),
    "ErP9": (166, 208, 92),
    "13/KT-Pr": (104, 214, 228),
}
_PLAIN: Final = (214, 214, 208)
_GOLD: Final = (226, 172, 44)


def formation_colour(counter: Counter) -> Colour:
    return _COLOURS.get(counter.battalion or counter.regiment, _PLAIN)


def _frame(pen: Pen, colour: Colour) -> None:
    pen.box(INK, 27, 27, 46, 32, 1.5)
    pen.box(colour, 29.5, 29.5, 41, 27)


def _infantry(pen: Pen, counter: Counter, colour: Colour) -> None:
    _frame(pen, colour)
    pen.line(INK, 2.4, (29, 29), (71, 57))
    pen.line(INK, 2.4, (29, 57), (71, 29))
    if counter.bicycle:
        pen.disc(INK, (50, 51.5), 5, 1.9)
    if counter.kind == "platoon":
        for x in (43, 50, 57):
            pen.disc(INK, (x, 33), 2.3)


def _engineer(pen: Pen, counter: Counter, colour: Colour) -> None:
    _frame(pen, colour)
    pen.line(INK, 3, (37, 49), (37, 38), (63, 38), (63, 49))
    pen.line(INK, 3, (50, 38), (50, 49))


def _plate(pen: Pen, colour: Colour) -> None:
    """Weapons stand on a patch of their formation's colour."""
    pen.box(mix(colour, INK, 0.55), 22, 26, 56, 34, 7)
    pen.box(colour, 23.5, 27.5, 53, 31, 6)


def _wheel(pen: Pen, x: float, y: float, radius: float, colour: Colour) -> None:
    pen.disc(colour, (x, y), radius + 1)
    pen.disc(INK, (x, y), radius, radius * 0.3)
    for dx, dy in ((1, 0), (0.5, 0.87), (-0.5, 0.87)):
        reach = radius * 0.8
        pen.line(INK, 1.1, (x - dx * reach, y - dy * reach), (x + dx * reach, y + dy * reach))
    pen.disc(INK, (x, y), radius * 0.3)


def _machine_gun(pen: Pen, counter: Counter, colour: Colour) -> None:
    _plate(pen, colour)
    pen.box(INK, 47, 34.5, 22, 6.5, 1.5)
    pen.box(INK, 34, 33.5, 14, 9, 1)
    pen.line(INK, 2.2, (29.5, 34), (29.5, 41))
    pen.line(INK, 2.2, (30, 37.5), (73, 37.5))
    pen.line(INK, 2.8, (30, 55), (46, 44), (57, 55))
    pen.line(INK, 3.5, (46, 41), (46, 46))


def _mortar(pen: Pen, counter: Counter, colour: Colour) -> None:
    _plate(pen, colour)
    pen.shape(INK, (37, 51), (57, 29.5), (62, 34), (42, 55.5))
    pen.line(INK, 3, (32, 55), (46, 55))
    pen.line(INK, 2.2, (57, 55.5), (54, 38), (66, 55.5))


def _gun(pen: Pen, counter: Counter, colour: Colour) -> None:
    _plate(pen, colour)
    muzzle, bore = {"at_gun": ((74, 40), 2.4), "infantry_gun": ((65, 35), 5)}.get(
        counter.kind, ((72, 31.5), 3.6) if counter.calibre < 100 else ((68, 32), 5.5)
    )
    pen.line(INK, 3, (27, 55), (50, 46))
    pen.line(INK, bore, (43, 42), muzzle)
    pen.line(INK, 2.4, (51, 32), (56, 45))
    _wheel(pen, 51, 49, 7 if counter.kind == "at_gun" else 8.2, colour)


def _tank(pen: Pen, counter: Counter, colour: Colour) -> None:
    pen.shape(INK, (19, 47), (23, 41), (38, 39), (64, 39), (68, 43), (81, 46), (81, 49), (19, 49))
    if counter.id.endswith("m31"):  # twin turrets
        pen.box(INK, 38, 30, 13, 10, 2)
        pen.box(INK, 52.5, 30, 12, 10, 2)
        pen.line(INK, 2.2, (62, 35), (72, 35))
    elif counter.cs > 5:
        pen.shape(INK, (42, 40), (42, 36), (37, 36), (37, 29), (60, 28), (63, 32), (63, 40))
        pen.line(INK, 2.6, (60, 33.5), (81, 32.5))
    else:
        pen.box(INK, 45, 31, 14, 9, 3)
        pen.line(INK, 1.8, (58, 35.5), (66, 35.5))
    pen.box(INK, 18, 47, 64, 14, 7)
    for x in range(26, 76, 8):
        pen.disc(colour, (x, 54), 3.1)
        pen.disc(INK, (x, 54), 1)


def _armored_car(pen: Pen, counter: Counter, colour: Colour) -> None:
    pen.shape(INK, (20, 53), (20, 40), (46, 40), (48, 37), (59, 37), (63, 43), (80, 45), (82, 53))
    pen.shape(INK, (25, 40), (27, 29), (42, 29), (45, 40))
    pen.line(INK, 2.4, (42, 33), (63, 31.5))
    for x in (28, 42, 72):
        pen.disc(colour, (x, 54), 7.4)
        pen.disc(INK, (x, 54), 6.2, 3.8)


def _leader(pen: Pen, counter: Counter, colour: Colour) -> None:
    """An officer in a fur cap."""
    coat = (70, 84, 100)
    pen.shape(coat, *curve((29, 63), (31, 52), (45, 50), 5), *curve((55, 50), (69, 52), (71, 63), 5))
    pen.oval((232, 196, 164), 41.5, 33, 17, 21)
    pen.box(coat, 38.5, 26, 23, 13, 5)
    pen.disc((250, 250, 250), (50, 32), 2.4)
    for x in (17, 83):
        pen.shape(_GOLD, *star((x, 45), 9))


def _kitchen(pen: Pen, counter: Counter, colour: Colour) -> None:
    _plate(pen, colour)
    pen.box(INK, 37, 38, 26, 13, 3)
    pen.box(INK, 39, 30, 4, 10)
    pen.oval(INK, 46, 35, 15, 7)
    pen.line(INK, 2, (62, 48), (73, 51))
    _wheel(pen, 49, 51, 6, colour)


def _sled(pen: Pen, counter: Counter, colour: Colour) -> None:
    """A cabin on skis, with its propeller behind."""
    _plate(pen, colour)
    pen.shape(INK, (35, 48), (35, 36), (54, 36), (70, 44), (70, 48))
    pen.box(colour, 47, 38.5, 7, 4.5, 1)
    pen.line(INK, 2.4, (30, 30), (30, 49))
    pen.line(INK, 2.4, (30, 39.5), (36, 39.5))
    for x in (40, 62):
        pen.line(INK, 2, (x, 47), (x, 54))
        pen.line(INK, 2.2, (x - 9, 55), (x + 7, 55), (x + 10, 52))


SYMBOLS: Final[dict[Kind, Callable[[Pen, Counter, Colour], None]]] = {
    "infantry": _infantry,
    "platoon": _infantry,
    "engineer": _engineer,
    "mg": _machine_gun,
    "mortar": _mortar,
    "infantry_gun": _gun,
    "at_gun": _gun,
    "artillery": _gun,
    "tank": _tank,
    "armored_car": _armored_car,
    "leader": _leader,
    "field_kitchen": _kitchen,
    "aerosani": _sled,
}
