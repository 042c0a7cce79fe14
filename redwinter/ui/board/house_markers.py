"""The markers of the house rules: the mine, open water, wire, dragon's teeth and planned barrages."""

import math
from typing import Final

from pygame import Surface

from redwinter.engine.queries.board import Hex, disc
from redwinter.engine.queries.house import HouseState
from redwinter.engine.queries.position import State
from redwinter.ui.board.geometry import CENTRES, shifted
from redwinter.ui.board.markers import SIDE_COLOURS, badge
from redwinter.ui.board.marks import Marks
from redwinter.ui.board.paint import WHITE, Pen, star
from redwinter.ui.theme import INK

_FINNISH: Final = SIDE_COLOURS["finnish"]
_WATER: Final = (22, 52, 84)
_CHARGE: Final = (226, 84, 40)


def _open_water(size: int) -> Surface:
    pen = Pen(size, fringe=WHITE)
    pen.shape(WHITE, *star((50, 50), 49, 9, 0.8))
    pen.shape(_WATER, *star((50, 50), 44, 9, 0.78))
    for x, y in ((30, 38), (48, 54), (34, 68)):
        pen.line((130, 176, 214), 2.5, *((x + 2 * n, y + 2.5 * math.sin(n)) for n in range(13)))
    return pen.finish()


def _charge(size: int) -> Surface:
    pen = Pen(size, fringe=WHITE)
    pen.shape(WHITE, *star((50, 50), 50, 8, 0.66))
    pen.shape(INK, *star((50, 50), 44, 8, 0.62))
    pen.disc(_CHARGE, (50, 50), 17)
    return pen.finish()


def _wire(size: int) -> Surface:
    """Two coils, clear of a counter's place."""
    pen = Pen(size, fringe=WHITE)
    for y in (19, 81):
        coil = [(30 + n * 0.8 + 5 * math.cos(n * 0.75), y + 5 * math.sin(n * 0.75)) for n in range(51)]
        pen.line(WHITE, 3.6, *coil)
        pen.line(INK, 1.7, *coil)
    return pen.finish()


def _teeth(size: int) -> Surface:
    pen = Pen(size, fringe=WHITE)
    for y in (21, 90):
        for x in (33, 44.3, 55.7, 67):
            pen.shape(INK, (x - 7, y + 1), (x, y - 14), (x + 7, y + 1))
            pen.shape((206, 206, 200), (x - 4.6, y - 0.6), (x, y - 10.4), (x + 4.6, y - 0.6))
    return pen.finish()


def draw_house_ground(surface: Surface, marks: Marks, house: HouseState, in_play: frozenset[Hex]) -> None:
    """What lies under the counters. A hex that the viewer may not know is NOWHERE, and is not drawn."""
    for hex_ in {shot.target for shot in house.barrages if shot.target}:
        marks.outline(surface, disc(hex_, 1) & in_play, _FINNISH, 0.05, dashed=True)
        marks.gunsights(surface, (hex_,), _FINNISH)
    wire = [(h, _wire) for h in (*house.hidden_wire, *house.found_wire)]
    for hex_, sprite in ((house.open_water, _open_water), (house.teeth, _teeth), *wire):
        if hex_:
            marks.stamp(surface, CENTRES[hex_], 2, sprite)
    if house.mine and house.mine.hex:
        marks.stamp(surface, CENTRES[house.mine.hex], 0.62, _charge, least=14)


def draw_house_labels(surface: Surface, marks: Marks, house: HouseState, view: State) -> None:
    """Only noted hexes have them, in the Finns' blue: the Soviets do not see these."""
    words: dict[Hex, list[str]] = {hex_: ["Hidden wire"] for hex_ in house.hidden_wire}
    if house.mine:
        words[house.mine.hex] = [f"Mine {house.mine.least}+"]
    for shot in house.barrages:
        words.setdefault(shot.target, []).append(shot.unit)
    for hex_, names in words.items():
        if hex_:
            text = ", ".join(names) if len(names) < 3 else f"{names[0]} +{len(names) - 1}"
            drop = 0.72 if view.units_at(hex_) else 0 if hex_ in house.hidden_wire else 0.48
            marks.stamp(surface, shifted(CENTRES[hex_], (0, drop)), 0.2, badge, text, _FINNISH, least=9)
