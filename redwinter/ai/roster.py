"""Which units a side has to plan with, where they are, and how they march."""

from typing import Final

from redwinter.ai.masks import MoveCosts, move_costs
from redwinter.engine.queries.actions import is_demoralized
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import COUNTERS, Side
from redwinter.engine.queries.movement import FOOTING, Footing
from redwinter.engine.queries.position import State, Unit

TURN: Final = 10
"""Half MP in a turn's march."""
TYPICAL_COMPANY: Final = {c.side: Unit(c.id, c.side, c) for c in (COUNTERS["1/1/609"], COUNTERS["1/1/JR16"])}
"""Stands in for a counter that Fog of War hides."""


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
    return FOOTING.get(unit.id) or FOOTING[TYPICAL_COMPANY[unit.side].id]


def costs_for(view: State, side: Side, footing: Footing | None = None) -> MoveCosts:
    """For the side's infantry, unless a footing is given."""
    footing = footing or footing_of(TYPICAL_COMPANY[side])
    allowed = view.config.sides[side].open_hexes
    if view.house.open_water:
        allowed -= {view.house.open_water}
    return move_costs(footing, view.config.armor_rules, allowed)


def battalion_of(unit: Unit) -> str:
    """Empty for a unit that belongs to none."""
    return COUNTERS[unit.parent].battalion if unit.parent else unit.counter.battalion


def is_spent(view: State, unit: Unit) -> bool:
    """Demoralized, and a step from being lost."""
    return unit.steps == 1 and is_demoralized(view, unit)
