"""H3 Thick ice."""

from typing import Final

from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.terrain import LAKE, ROAD_LINKS

COST: Final = 2


def armor_cost(origin: Hex, hex_: Hex, ground: int) -> int | None:
    """Half MP onto the ice, or off it into a road hex whose terrain costs `ground`; None for other steps."""
    if hex_ in LAKE:
        return COST
    return ground if origin in LAKE and ROAD_LINKS[hex_] else None
