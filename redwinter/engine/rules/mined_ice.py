"""H1 Mined ice."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.board.charts import DieTable
from redwinter.engine.board.hexes import NOWHERE, Hex, distances_to
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.rules.sight import spotter_hexes
from redwinter.engine.rules.stacking import has_room
from redwinter.engine.rules.terrain_costs import can_stand_in
from redwinter.engine.state import State, Unit

CHARGE: Final = DieTable(target=2, modifiers={})
LEAST_UNITS: Final = range(1, 6)
"""What the Finn may note as the fewest units worth the charge. No stack is larger (6.0)."""


def could_be_mined(state: State, hex_: Hex) -> bool:
    """For all that the Soviets know, the charge could go off here now."""
    return bool(state.house.mine and hex_ in LAKE and spotter_hexes(state, "finnish", hex_))


def sets_off_mine(state: State, count: int, hex_: Hex) -> bool:
    """Of a Soviet stack of so many units that enters the hex."""
    mine = state.house.mine
    return mine is not None and mine.hex == hex_ and count >= mine.least and could_be_mined(state, hex_)


def refuge(state: State, units: Sequence[Unit], trail: Sequence[Hex]) -> Hex:
    """Where survivors halt: the last hex of their trail with room, else the nearest; NOWHERE if none."""
    away = distances_to(units[0].hex)
    for hex_ in (*reversed(trail), *sorted(sorted(state.config.hexes), key=away.__getitem__)):
        is_free = hex_ not in state.stacks["finnish"] and hex_ != state.pajari_hex
        if is_free and can_stand_in(state, units, hex_) and has_room(state, units, hex_):
            return hex_
    return NOWHERE
