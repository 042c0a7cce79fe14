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
        return Refusal(PLATOONS, "Breakdown platoons are not in use.")
    if (
        not unit.counter.is_company
        or unit.reduced
        or "lmg" in unit.marks
        or unit.status not in ("map", "tray")
    ):
        return Refusal(PLATOONS, "Only a full company in play, without captured LMGs, breaks down.")
    if "acted" in unit.marks:
        return Refusal(PLATOONS, "A company breaks down before it acts.")
    if not free_set(state, unit):
        return Refusal(PLATOONS, f"There is no free set of platoons for {unit.id}.")
    if state.phase == "setup":
        allowed = min(2, TURNS[state.turn].day - 8)
        if len(state.units_of("finnish", "split")) >= allowed:
            most = ("no company", "only one company", "only two companies")[allowed]
            return Refusal("20.2.1", f"In this scenario {most} may start broken down.")
    return None


def may_regroup(state: State, company: Unit) -> Refusal | None:
    if company.status != "split":
        return Refusal(PLATOONS, f"{company.id} is not broken down.")
    platoons = [state.units[id_] for id_ in platoons_of(state, company.id)]
    together = platoons[0].hex and all(p.hex == platoons[0].hex and "acted" not in p.marks for p in platoons)
    if state.phase != "setup" and not together:
        return Refusal(PLATOONS, "All four platoons must begin the phase in one hex, and not have acted.")
    return None
