"""H2 Obstacles: wire under the drifts, and dragon's teeth."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.board.charts import DieTable
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.terrain import ROAD_LINKS, TERRAIN
from redwinter.engine.options import OBSTACLES
from redwinter.engine.refusal import Refusal
from redwinter.engine.state import State, Unit

WIRE_HEXES: Final = 3
WIRE_GROUND: Final = frozenset(
    h for h, kind in TERRAIN.items() if kind in ("forest", "suo") and not ROAD_LINKS[h]
)
TEETH_GROUND: Final = frozenset(h for h in TERRAIN if ROAD_LINKS[h])
BOGGING: Final = DieTable(target=3, modifiers={})
"""A tank that fails misses its next Action phase."""


def tanks_among(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.counter.kind == "tank"]


def halting_hexes(state: State, units: Sequence[Unit]) -> tuple[Hex, ...]:
    """Where these units halt when they enter, as far as this position shows."""
    if units[0].side != "soviet":
        return ()
    house = state.house
    teeth = (house.teeth,) if tanks_among(units) else ()
    return tuple(filter(None, (*house.hidden_wire, *house.found_wire, *teeth)))


def is_kept_out_by_teeth(units: Sequence[Unit]) -> bool:
    return any(unit.counter.kind == "armored_car" for unit in units)


def may_clear_wire(state: State, unit: Unit) -> Refusal | None:
    """Apart from having its action left."""
    if not (unit.side == "soviet" and unit.counter.is_infantry and unit.hex in state.house.found_wire):
        return Refusal(OBSTACLES, "no_wire_to_clear")
    return None
