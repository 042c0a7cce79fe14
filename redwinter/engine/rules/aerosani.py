"""H10 Aerosani. That a sled has no ZOC is in the position's own tables: see `State.set_stack`."""

from typing import Final

from redwinter.engine.board.counters import SLEDS, Side
from redwinter.engine.board.hexes import NEIGHBOURS, Hex, distances_to
from redwinter.engine.board.terrain import LAKE, ROAD_LINKS, TERRAIN
from redwinter.engine.state import LONE_SLED, Arrival, State

GROUND: Final = LAKE.union(h for h in TERRAIN if ROAD_LINKS[h])
COST: Final = 2
"""Half MP for each of those hexes."""
VPS: Final = 1


def sled_arrival(state: State, side: Side) -> Arrival | None:
    """At the supply source, or the nearest hex of the edge that a sled can enter. None if there is none."""
    sources, open_hexes = state.config.sides[side].sources, state.config.sides[side].open_hexes
    edge = sorted(sorted(state.config.edge & open_hexes), key=distances_to(sources[0]).__getitem__)
    return next((Arrival(state.turn, h) for h in (*sources, *edge) if h in GROUND), None)


def holders(state: State, side: Side) -> dict[Hex, tuple[str, ...]]:
    """The side's stacks that control their hexes."""
    return {hex_: ids for hex_, ids in state.stacks[side].items() if ids != LONE_SLED[side]}


def beside(state: State, side: Side) -> bytearray:
    """Non-zero next to any of the side's combat units: in its ZOC, or beside its sled."""
    if not (state.config.has_sleds and (hex_ := state.units[SLEDS[side]].hex)):
        return state.zones[side]
    near = state.zones[side].copy()
    for neighbour in NEIGHBOURS[hex_]:
        near[neighbour] += 1
    return near
