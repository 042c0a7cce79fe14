"""Moving and fighting under the house rules, beyond what the engine's own costs and odds already tell."""

from collections.abc import Iterator, Sequence
from typing import Final

from redwinter.ai.advice import Advice
from redwinter.ai.strategy import Strategy
from redwinter.ai.valuation import Valuation
from redwinter.engine import ClearWire, HuntArmor
from redwinter.engine.queries.board import NEIGHBOURS, Hex
from redwinter.engine.queries.house import TANK_HUNTERS, could_be_mined, hunt_chances, possible_hunts
from redwinter.engine.queries.movement import ARMOR, Path
from redwinter.engine.queries.position import State, Unit

_JAMMED: Final = 0.7
"""The part of its use that armor loses with its tracks."""
_HUNTED: Final = 0.1
"""The part of a step that armor risks where a company could come and hunt it; twice that without infantry."""


def _hunt_gain(view: State, valuation: Valuation, hunter: Unit, armor: Unit) -> float:
    worths = {
        "burnt": valuation.steps(armor)[0],
        "jammed": _JAMMED * valuation.use(armor) * ("jammed" not in armor.marks),
        "hunters_lose": -valuation.steps(hunter)[0],
    }
    return sum(chance * worths.get(result, 0.0) for result, chance in hunt_chances(view, armor.hex).items())


def hunts(view: State, strategy: Strategy) -> Iterator[Advice]:
    """Those that are worth their risk, the best first."""
    gains = [(_hunt_gain(view, strategy.valuation, *pair), *pair) for pair in possible_hunts(view)]
    for gain, hunter, armor in sorted(gains, key=lambda each: -each[0]):
        if gain > 0:
            chances = hunt_chances(view, armor.hex)
            reason = f"{hunter.id} has a {chances['burnt'] + chances['jammed']:.0%} chance to burn or jam it."
            yield Advice(HuntArmor(hunter.id, armor.id), reason)


def hunting_worth(view: State, strategy: Strategy, stack: Sequence[Unit], hex_: Hex, in_reach: bool) -> float:
    """For Finns, of the best hunt from this hex; for Soviets `in_reach` of the Finns, of being hunted."""
    valuation = strategy.valuation
    if not view.uses(TANK_HUNTERS):
        return 0.0
    if strategy.side == "finnish":
        prey = [armor for armor in view.on_map(ARMOR) if armor.hex in NEIGHBOURS[hex_]]
        hunters = [u for u in stack if u.counter.is_company and view.phasing == "finnish"]
        return max([0.0, *(_hunt_gain(view, valuation, u, armor) for u in hunters for armor in prey)])
    steps = [valuation.steps(u)[0] for u in stack if u.counter.is_armor and in_reach]
    is_escorted = any(u.counter.is_infantry for u in stack)
    return -_HUNTED * max(steps, default=0.0) * (1 if is_escorted else 2)


def moving_groups(view: State, strategy: Strategy, party: Sequence[Unit], path: Path) -> list[Sequence[Unit]]:
    """The stacks in which to try a move, in order. Over ice that may be mined, one by one, cheapest first."""
    singles: list[Sequence[Unit]] = [[unit] for unit in party if len(party) > 1]
    is_wary = view.house.mine and strategy.side == "soviet" and strategy.weights.minds_mines
    if singles and is_wary and any(could_be_mined(view, hex_) for hex_ in path):
        steps = strategy.valuation.steps
        return sorted(singles, key=lambda one: sum(steps(one[0])[: 1 + one[0].counter.is_armor]))
    return [party, *singles]


def wire_cutting(view: State) -> Iterator[Advice]:
    """For whoever has nothing else to do. They may not all be legal."""
    for hex_ in view.house.found_wire:
        for id_ in view.stacks["soviet"].get(hex_, ()):
            yield Advice(ClearWire(id_), "Cleared, the wire will halt nobody who follows.")
