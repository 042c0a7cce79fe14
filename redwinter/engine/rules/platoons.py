"""20.2 Finnish breakdown platoons."""

from typing import Final

from redwinter.engine.board.counters import COUNTERS
from redwinter.engine.board.track import TURNS
from redwinter.engine.options import PLATOONS
from redwinter.engine.refusal import Refusal
from redwinter.engine.state import State, Unit

_PLATOONS: Final = tuple(c.id for c in COUNTERS.values() if c.kind == "platoon")
_SETS: Final = tuple(_PLATOONS[first : first + 4] for first in range(0, len(_PLATOONS), 4))


def free_set(state: State, company: Unit) -> tuple[str, ...]:
    """Four unused platoons of the company's colour, if there are any."""
    regiment = company.counter.regiment
    colour = "ErP" if regiment.startswith("ErP") else regiment
    sets = (ids for ids in _SETS if ids[0].endswith(f"/{colour}"))
    return next((ids for ids in sets if all(state.units[id_].status == "absent" for id_ in ids)), ())


def platoons_of(state: State, company: str) -> tuple[str, ...]:
    return tuple(id_ for id_ in _PLATOONS if state.units[id_].parent == company)


def may_break_down(state: State, unit: Unit) -> Refusal | None:
    if not state.uses(PLATOONS):
        return Refusal(PLATOONS, "no_platoons")
    if (
        not unit.counter.is_company
        or unit.reduced
        or "lmg" in unit.marks
        or unit.status not in ("map", "tray")
    ):
        return Refusal(PLATOONS, "cannot_break_down")
    if "acted" in unit.marks:
        return Refusal(PLATOONS, "break_down_after_action")
    if not free_set(state, unit):
        return Refusal(PLATOONS, "no_free_platoons", unit=unit.id)
    if state.phase == "setup":
        allowed = min(2, TURNS[state.turn].day - 8)
        if len(state.units_of("finnish", "split")) >= allowed:
            return Refusal("20.2.1", "too_many_broken_down", allowed=allowed)
    return None


def may_regroup(state: State, company: Unit) -> Refusal | None:
    if company.status != "split":
        return Refusal(PLATOONS, "not_broken_down", unit=company.id)
    platoons = [state.units[id_] for id_ in platoons_of(state, company.id)]
    together = platoons[0].hex and all(p.hex == platoons[0].hex and "acted" not in p.marks for p in platoons)
    if state.phase != "setup" and not together:
        return Refusal(PLATOONS, "cannot_regroup")
    return None
