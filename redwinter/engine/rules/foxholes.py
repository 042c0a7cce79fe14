"""H5 Foxholes and forests."""

from typing import Final

from redwinter.engine.board.terrain import ROAD_LINKS, TERRAIN
from redwinter.engine.options import FOXHOLES
from redwinter.engine.state import Factor

ROADLESS_FOREST: Final = frozenset(h for h, kind in TERRAIN.items() if kind == "forest" and not ROAD_LINKS[h])


def shifts_against_soviets(dug_in: bool, roadless_forest: bool) -> list[Factor]:
    if dug_in:
        return [Factor("Soviet foxholes", -1, FOXHOLES, "foxholes")]
    return [Factor("Soviets in the woods", 1, FOXHOLES, "roadless_forest")] if roadless_forest else []
