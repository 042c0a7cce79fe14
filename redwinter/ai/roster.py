"""Which units a side has to plan with, where they are, and how they march."""

from typing import Final

from redwinter.ai.masks import Going, going
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.movement import FOOTING, Footing
from redwinter.engine.queries.position import State, Unit

TURN: Final = 10
"""Half MP in a turn's march."""
_FOOT: Final[dict[Side, Footing]] = {"soviet": "foot", "finnish": "skis"}


def standing(unit: Unit) -> Hex:
    """Where it is, or will enter."""
    return unit.hex or (unit.arrival.hex if unit.arrival else 0)


def in_play(view: State, side: Side, turn: int) -> list[Unit]:
    """The side's units on the map, and those due to enter by this turn."""
    return [
        u
        for u in view.units.values()
        if u.side == side and (u.hex or (u.arrival and u.arrival.hex and u.arrival.turn <= turn))
    ]


def footing_of(unit: Unit) -> Footing:
    return FOOTING.get(unit.id) or _FOOT[unit.side]


def going_for(view: State, side: Side, footing: Footing | None = None) -> Going:
    """For the side's infantry, unless a footing is given."""
    return going(footing or _FOOT[side], view.config.sides[side].open_hexes)
