"""20.8 Finnish field kitchens."""

from redwinter.engine.board.counters import KITCHENS
from redwinter.engine.board.hexes import Hex
from redwinter.engine.options import FIELD_KITCHENS
from redwinter.engine.state import Fight, State, Unit

_IDS = frozenset(KITCHENS)


def is_fed(state: State, unit: Unit) -> bool:
    """A JR16 unit recovers better beside a kitchen."""
    return unit.counter.regiment == "JR16" and any(u.id in KITCHENS for u in state.combat_units_at(unit.hex))


def was_captured(state: State, fight: Fight) -> bool:
    """A kitchen has been eliminated at some step of this fight, support fire included."""
    kitchens = _IDS.intersection(fight.defenders)
    return bool(kitchens) and any(state.units[id_].status == "eliminated" for id_ in kitchens)


def is_feast(state: State, hex_: Hex) -> bool:
    """Soviets at the stew are easy prey in the next Finnish turn."""
    if FIELD_KITCHENS not in state.config.options:
        return False
    return state.phasing == "finnish" and any("feasting" in u.marks for u in state.combat_units_at(hex_))
