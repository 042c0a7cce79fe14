"""20.4 Captured Soviet LMGs."""

from typing import Final

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import COUNTERS
from redwinter.engine.board.hexes import NEIGHBOURS, Hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.board.track import TURNS
from redwinter.engine.options import CAPTURED_LMGS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.horizon import horizon
from redwinter.engine.rules.modifiers import table_factors
from redwinter.engine.rules.supply import is_in_supply
from redwinter.engine.state import Factor, Fight, State, Unit

_MARKERS: Final = 3


def _soviet_hex(fight: Fight) -> Hex:
    return fight.target if fight.side == "finnish" else fight.origins[0]


def bystanders(state: State, fight: Fight) -> tuple[str, ...]:
    """The Finnish companies next to the Soviets as the losses fall: these may be equipped at once."""
    near = [id_ for h in NEIGHBOURS[_soviet_hex(fight)] for id_ in state.stacks["finnish"].get(h, ())]
    return tuple(id_ for id_ in near if COUNTERS[id_].is_company)


def capture_modifiers(state: State, fight: Fight) -> tuple[Factor, ...] | None:
    """The modifiers of the capture roll that this fight has earned; None if it has earned none."""
    slain = [
        supplied
        for id_, supplied in fight.slain
        if COUNTERS[id_].is_company and COUNTERS[id_].side == "soviet"
    ]
    earned = (
        bool(fight.advanced) if fight.side == "finnish" else fight.kind == "assault" and not fight.advanced
    )
    if not (slain and earned and state.lmgs_taken < _MARKERS):
        return None
    conditions = (
        ("companies eliminated", "company", len(slain)),
        ("on the ice", "lake", _soviet_hex(fight) in LAKE),
        ("out of supply", "out_of_supply", not all(slain)),
        ("night", "night", state.is_night),
    )
    return table_factors(CHARTS.captured_lmgs, "20.4", conditions)


def next_dawn(state: State) -> int | None:
    return next((t for t in range(state.turn + 1, horizon(state) + 1) if TURNS[t].light == "dawn"), None)


def may_carry_lmgs(unit: Unit) -> bool:
    """A company is equipped only once in a game, even if it dies and is rebuilt."""
    return unit.counter.is_company and bool(unit.hex) and unit.marks.isdisjoint(("lmg", "had_lmg"))


def may_equip_at_dawn(state: State, unit: Unit) -> Refusal | None:
    if unit.side != "finnish" or state.turn not in state.lmgs_due:
        return Refusal(CAPTURED_LMGS, "no_lmgs_due")
    if not (may_carry_lmgs(unit) and is_in_supply(state, unit.side, unit.hex)):
        return Refusal(CAPTURED_LMGS, "cannot_carry_lmgs")
    return None
