"""20.9 Armor and off-road movement."""

from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.terrain import TERRAIN


def surcharge(is_tank: bool, hex_: Hex) -> int:
    """Half MP on top of forest or suo not entered along a road: 1 MP for tanks, 2 for armored cars."""
    return 0 if TERRAIN[hex_] == "village" else 2 if is_tank else 4
