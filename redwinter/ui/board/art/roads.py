"""Roads and bridges."""

from itertools import combinations, pairwise
from typing import Final, NamedTuple

from pygame import Surface

from redwinter.engine.queries.board import (
    BRIDGES,
    COMPASS,
    HEXES,
    ROAD_LINKS,
    ROADS_TO_THE_EDGE,
    Hex,
    RoadClass,
)
from redwinter.ui.board.geometry import CENTRES, HEIGHT, SIDES, WIDTH, between, curve, heading, shifted
from redwinter.ui.board.paint import beside, polygon, stroke
from redwinter.ui.theme import Colour
from redwinter.ui.widgets import Point


class Stretch(NamedTuple):
    road: RoadClass
    points: list[Point]


class _Look(NamedTuple):
    width: float
    verge: Colour
    bed: Colour
    bed_width: float


LOOKS: Final[dict[RoadClass, _Look]] = {
    "secondary": _Look(0.066, (134, 100, 68), (150, 116, 80), 0.03),
    "primary": _Look(0.135, (104, 80, 58), (244, 234, 214), 0.085),
    "main": _Look(0.205, (70, 52, 40), (226, 186, 122), 0.145),
}
"""From the least road to the greatest."""
_RANK: Final = {road: rank for rank, road in enumerate(LOOKS)}


def _gap(a: int, b: int) -> int:
    return min((a - b) % 6, (b - a) % 6)


def _way_off(hex_: Hex, exits: dict[int, RoadClass]) -> int:
    """The side by which a road leaves the map: outward, and as straight on as it can."""
    x, y = CENTRES[hex_]
    outward = min((x, 4.5), (WIDTH - x, 1.5), (y, 0), (HEIGHT - y, 3))[1]
    open_ = [d for d, other in enumerate(COMPASS[hex_]) if not other and abs(d - outward) < 1]
    return max(open_, key=lambda d: min(_gap(d, taken) for taken in exits))


def _within(hex_: Hex) -> list[Stretch]:
    """The chief road curves through the hex, and every other joins it at the middle of that curve."""
    centre = CENTRES[hex_]
    exits = {COMPASS[hex_].index(other): road for other, road in ROAD_LINKS[hex_].items()}
    stretches = []
    if hex_ in ROADS_TO_THE_EDGE:
        way = _way_off(hex_, exits)
        exits[way] = max(exits.values(), key=_RANK.__getitem__)
        stretches.append(Stretch(exits[way], [shifted(centre, SIDES[way], i / 4) for i in range(4, 14)]))
    gates = {d: shifted(centre, SIDES[d]) for d in exits}
    junction = centre
    if len(exits) > 1:
        a, b = max(combinations(exits, 2), key=lambda p: (sum(_RANK[exits[d]] for d in p), _gap(*p)))
        through = curve(gates[a], centre, gates[b], 16)
        junction = through[8]
        stretches += [Stretch(exits.pop(a), through[:9]), Stretch(exits.pop(b), through[:7:-1])]
    for d, road in exits.items():
        stretches.append(Stretch(road, curve(gates[d], shifted(centre, SIDES[d], 0.55), junction, 8)))
    return stretches


def lay_out() -> list[Stretch]:
    stretches = [stretch for hex_ in HEXES if ROAD_LINKS[hex_] for stretch in _within(hex_)]
    return sorted(stretches, key=lambda stretch: _RANK[stretch.road])


def paint(sheet: Surface, scale: int, stretches: list[Stretch]) -> None:
    lines = [(LOOKS[road], [(x * scale, y * scale) for x, y in points]) for road, points in stretches]
    # Coat by coat over the whole network, so that junctions have no seams.
    for look, points in lines:
        stroke(sheet, (244, 245, 244), points, (look.width + 0.06) * scale)
    for look, points in lines:
        stroke(sheet, look.verge, points, look.width * scale)
    for look, points in lines:
        stroke(sheet, look.bed, points, look.bed_width * scale)
    for look, points in lines:
        if look is LOOKS["main"]:
            for rut in (-0.028, 0.028):
                stroke(sheet, (204, 162, 102), beside(points, rut * scale), 0.014 * scale)
    for a, b in BRIDGES.values():
        _bridge(sheet, scale, CENTRES[a], CENTRES[b])


def _bridge(sheet: Surface, scale: int, a: Point, b: Point) -> None:
    middle, (dx, dy) = between(a, b), heading(a, b)

    def at(along: float, across: float, drop: float = 0) -> Point:
        x, y = shifted(shifted(middle, (dx, dy), along), (-dy, dx), across)
        return (x + drop) * scale, (y + drop) * scale

    def slab(colour: Colour, start: float, end: float, half: float, drop: float = 0) -> None:
        corners = ((start, -half), (end, -half), (end, half), (start, half))
        polygon(sheet, colour, [at(along, across, drop) for along, across in corners])

    slab((98, 132, 172), -0.2, 0.2, 0.17, 0.05)
    for pier in (-0.12, 0.12):
        slab((92, 94, 102), pier - 0.03, pier + 0.03, 0.22)
    slab((74, 52, 36), -0.32, 0.32, 0.14)
    for plank in range(10):
        start = -0.31 + plank * 0.063
        slab((196, 150, 98) if plank % 2 else (214, 172, 118), start, start + 0.04, 0.13)
    for side in (-1, 1):
        rail = [at(-0.4, side * 0.23), at(-0.31, side * 0.15), at(0.31, side * 0.15), at(0.4, side * 0.23)]
        for colour, width in (((48, 36, 30), 0.055), ((240, 240, 238), 0.014)):
            for pair in pairwise(rail):
                stroke(sheet, colour, pair, width * scale)
