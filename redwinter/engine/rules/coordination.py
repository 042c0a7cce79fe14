"""20.10 Soviet coordination."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.board.hexes import Hex
from redwinter.engine.state import State, Unit

_REGIMENTS: Final = frozenset(("364", "609", "718"))


def is_mixed(attackers: Sequence[Unit]) -> bool:
    """More than one rifle regiment adds its strength."""
    return len(_REGIMENTS.intersection(u.counter.regiment for u in attackers)) > 1


def may_spot_from(state: State, firer: Unit, hex_: Hex) -> bool:
    """A regiment's mortar or gun listens only to its own infantry and MGs."""
    regiment = firer.counter.regiment
    return regiment not in _REGIMENTS or any(
        u.counter.regiment == regiment and u.counter.kind in ("infantry", "mg")
        for u in state.combat_units_at(hex_)
    )
