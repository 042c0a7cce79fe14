"""H7 Tank hunters."""

from collections.abc import Iterator
from typing import Final, Literal

from redwinter.engine.board.charts import DieTable
from redwinter.engine.board.counters import ARMOR
from redwinter.engine.board.hexes import NEIGHBOURS, Hex
from redwinter.engine.options import TANK_HUNTERS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.combat import may_attack
from redwinter.engine.rules.modifiers import table_factors
from redwinter.engine.state import Factor, State, Unit, total_of

HuntResult = Literal["burnt", "jammed", "nothing", "hunters_lose"]

HUNT: Final = DieTable(target=5, modifiers={"unescorted": 1, "night": 1})


def hunted_hexes(state: State) -> list[Hex]:
    """In this turn's Finnish Combat phase."""
    return [hex_ for turn, hex_ in state.house.hunts if turn == state.turn]


def may_hunt(state: State, unit: Unit, target: Unit) -> Refusal | None:
    if not state.uses(TANK_HUNTERS):
        return Refusal(TANK_HUNTERS, "house_rule_off")
    if not (unit.side == "finnish" and unit.counter.is_company):
        return Refusal(TANK_HUNTERS, "cannot_hunt")
    if not (target.counter.is_armor and target.hex in NEIGHBOURS[unit.hex]):
        return Refusal(TANK_HUNTERS, "no_armor_beside", unit=unit.id)
    if target.hex in hunted_hexes(state):
        return Refusal(TANK_HUNTERS, "already_hunted", hex=target.hex)
    return may_attack(state, unit, target.hex)


def possible_hunts(state: State) -> Iterator[tuple[Unit, Unit]]:
    """Each company that may hunt now, with each of its targets."""
    for target in state.on_map(ARMOR) if state.uses(TANK_HUNTERS) else ():
        for hex_ in NEIGHBOURS[target.hex]:
            yield from ((u, target) for u in state.combat_units_at(hex_) if not may_hunt(state, u, target))


def hunt_modifiers(state: State, hex_: Hex) -> tuple[Factor, ...]:
    """A counter that Fog of War hides is taken for infantry."""
    escorted = any(u.counter.is_infantry or u.counter.kind == "unknown" for u in state.combat_units_at(hex_))
    lines = (("no infantry with it", "unescorted", not escorted), ("night", "night", state.is_night))
    return table_factors(HUNT, TANK_HUNTERS, lines)


def hunt_result(pips: int, modifiers: tuple[Factor, ...]) -> HuntResult:
    total = pips + total_of(modifiers)
    if total >= HUNT.target:
        return "jammed" if total == HUNT.target else "burnt"
    return "hunters_lose" if pips <= 2 else "nothing"


def hunt_chances(state: State, hex_: Hex) -> dict[HuntResult, float]:
    results = [hunt_result(pips, hunt_modifiers(state, hex_)) for pips in range(6, 0, -1)]
    return {result: results.count(result) / 6 for result in results}
