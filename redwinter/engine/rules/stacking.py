"""6 Stacking. Loads count in quarters, for the platoons of 20.2."""

from collections.abc import Iterable, Sequence
from typing import Final

from redwinter.engine.board.counters import COUNTERS, Counter
from redwinter.engine.board.hexes import Hex
from redwinter.engine.refusal import Refusal
from redwinter.engine.state import State, Unit

Load = tuple[int, int]
"""Quarters of a unit, and quarters of a company."""

_MOST_UNITS: Final = 5 * 4
_MOST_COMPANIES: Final = 3 * 4
_SPECIAL: Final = {"infantry": (4, 4), "platoon": (1, 1), "leader": (0, 0), "field_kitchen": (0, 0)}
_LOADS: Final = {c.id: _SPECIAL.get(c.kind, (4, 0)) for c in COUNTERS.values()}


def load_of(ids: Iterable[str], base: Load = (0, 0)) -> Load:
    units, companies = base
    for id_ in ids:
        more = _LOADS.get(id_, (4, 0))  # a counter that Fog of War hides counts as one unit
        units += more[0]
        companies += more[1]
    return units, companies


def is_within_limit(load: Load) -> bool:
    """At most 5 units, of which at most 3 are companies (6.0)."""
    return load[0] <= _MOST_UNITS and load[1] <= _MOST_COMPANIES


def has_room(state: State, units: Sequence[Unit], hex_: Hex) -> bool:
    """Whether these units can all stand in the hex, with the friends already there."""
    there = state.stacks[units[0].side].get(hex_, ())
    return len(units) + len(there) <= 3 or is_within_limit(load_of({*there, *[u.id for u in units]}))


def may_stack(state: State, units: Sequence[Unit], hex_: Hex) -> Refusal | None:
    return None if has_room(state, units, hex_) else overstacked(hex_)


def overstacked(hex_: Hex) -> Refusal:
    return Refusal("6.0", "overstacked", hex=hex_)


def companies_in(ids: Iterable[str]) -> int:
    """Whole companies: four platoons make one (20.2)."""
    return load_of(ids)[1] // 4


def companies_among(counters: Iterable[Counter]) -> int:
    return companies_in([c.id for c in counters])
