"""H8 Planned barrages."""

from typing import Final

from redwinter.engine.board.counters import COUNTERS
from redwinter.engine.board.hexes import NOWHERE, Hex, distance
from redwinter.engine.options import PLANNED_BARRAGES
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.horizon import horizon
from redwinter.engine.state import State, Unit

_BATTERIES: Final = tuple(c.id for c in COUNTERS.values() if c.side == "finnish" and c.kind == "artillery")


def fires_by_plan(state: State, unit: Unit) -> bool:
    return not unit.hex and unit.id in _BATTERIES and state.uses(PLANNED_BARRAGES)


def batteries_to_plan(state: State) -> tuple[str, ...]:
    """Those that could fire before the Finn notes again, as his setup or Combat phase ends."""
    next_turn = state.turn + (state.phase != "setup")
    if not state.uses(PLANNED_BARRAGES) or (next_turn > horizon(state) and state.first_player != "finnish"):
        return ()
    return tuple(
        unit.id
        for unit in state.named(_BATTERIES)
        if unit.status == "support" or (unit.arrival and unit.arrival.turn <= next_turn)
    )


def may_fire_by_plan(state: State, battery: Unit, target: Hex) -> Refusal | None:
    """One who does not know the noted hex must take any hex to be within reach."""
    for shot in state.house.barrages:
        if shot.unit == battery.id:
            if shot.target == NOWHERE or distance(shot.target, target) <= 1:
                return None
            return Refusal(PLANNED_BARRAGES, "off_the_plan", unit=battery.id, hex=shot.target)
    return Refusal(PLANNED_BARRAGES, "no_plan", unit=battery.id)
