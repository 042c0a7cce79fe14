"""The computer's reasons for its attacks and marches, in words."""

from redwinter.ai.attacks import PlannedAssault
from redwinter.ai.fights import column_name
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.board import Hex, disc, distance, hex_name
from redwinter.engine.queries.position import State, Unit


def assaulting(assault: PlannedAssault, toll: int) -> str:
    return f"An Assault at {column_name(assault.column)} {_prospect(assault.target, assault.gone, toll)}."


def attacking(target: Hex, column: float, gone: float, toll: int, supported: bool) -> str:
    odds = f"about {column_name(column)}{' with support' * supported}"
    return f"A Combat at {odds} {_prospect(target, gone, toll)}."


def _prospect(target: Hex, gone: float, toll: int) -> str:
    barred = ", and the way of retreat is covered" * bool(toll)
    if gone < 0.3:
        return f"should cost the defenders of {hex_name(target)} more than it costs us{barred}"
    return f"clears {hex_name(target)} about {min(9, round(10 * gone))} times in 10{barred}"


def firing(target: Hex, steps: float) -> str:
    return f"{hex_name(target)} is its best target: {steps:.0%} of a step, on average."


def joining(hex_: Hex, target: Hex, column: float | None, toll: int) -> str:
    odds = "" if column is None else f" at about {column_name(column)}"
    barred = " and cover its retreat" * bool(toll)
    return f"From {hex_name(hex_)}, attack {hex_name(target)}{odds}{barred}."


def marching(view: State, strategy: Strategy, unit: Unit, end: Hex) -> str:
    assignment, there, valuation = strategy.assignments.of(unit), hex_name(end), strategy.valuation
    nearer = not unit.hex or assignment.distances[end] < assignment.distances[unit.hex]
    if unit.reduced and unit.counter.is_company and not (nearer or view.zones[strategy.enemy][end]):
        return f"In {there} the company can rest and try to recover."
    if name := valuation.names.get(end):
        verb = "Hold" if view.owner(end) == unit.side else "Take"
        return f"{verb} {there}: {in_a_sentence(name)} counts for victory."
    if unit.side == "finnish" and not valuation.lifeline.keys().isdisjoint(disc(end, 1)):
        return f"From {there}, cut the Soviet supply road."
    if assignment.goal.held and end in strategy.block:
        return f"In {there}, bar the enemy's way to {in_a_sentence(assignment.goal.name)}."
    if (
        nearer
        and unit.hex
        and min(distance(end, h) - distance(unit.hex, h) for h in assignment.goal.hexes) >= 0
    ):
        return f"By way of {there}, go round toward {in_a_sentence(assignment.goal.name)}."
    if nearer:
        return f"March {'to defend' if assignment.goal.held else 'on'} {in_a_sentence(assignment.goal.name)}."
    return f"In {there} the stacks cover each other better."


def in_a_sentence(name: str) -> str:
    return f"the{name[3:]}" if name.startswith("The ") else name
