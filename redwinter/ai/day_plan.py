"""The side's plan, battalion by battalion, in words and arrows."""

from collections import defaultdict
from typing import Final, NamedTuple

from redwinter.ai.goals import Goal
from redwinter.ai.masks import Distances
from redwinter.ai.reasons import in_a_sentence
from redwinter.ai.roster import battalion_of, in_play, standing
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, Hex, distance
from redwinter.engine.queries.position import State, Unit

_MOST_TASKS: Final = 3


class DayPlan(NamedTuple):
    text: str = ""
    arrows: tuple[tuple[Hex, ...], ...] = ()


def describe_plan(view: State, strategy: Strategy) -> DayPlan:
    """The main effort first, then the strongest other tasks, then who rests."""
    assignments, formations = strategy.assignments, defaultdict(list)
    for unit in in_play(view, strategy.side, view.turn):
        if unit.counter.is_armor or (battalion_of(unit) and unit.counter.kind != "at_gun"):
            formations[battalion_of(unit) or "the armor"].append(unit)
    tasks: dict[Goal, dict[str, list[Unit]]] = defaultdict(dict)
    resting = []
    for name, units in formations.items():
        fit = [u for u in units if not assignments.may_rest(u)]
        if 2 * len(fit) < len(units):
            resting.append(name)
            continue
        parties: dict[Goal, list[Unit]] = defaultdict(list)
        for unit in fit:
            parties[assignments.of(unit).goal].append(unit)
        goal, party = max(parties.items(), key=lambda item: sum(u.cs for u in item[1]))
        tasks[goal][name] = party

    def rank(goal: Goal) -> tuple[bool, int]:
        return goal is assignments.main_effort, sum(u.cs for party in tasks[goal].values() for u in party)

    clauses, arrows = [], []
    for goal in sorted(tasks, key=rank, reverse=True)[:_MOST_TASKS]:
        leaders = [max(party, key=lambda u: u.cs) for party in tasks[goal].values()]
        ways = [_way(standing(u), assignments.of(u).distances) for u in leaders]
        arrows += [way for way in ways if len(way) - 1 > goal.held]
        verb = _verb(goal, strategy, min(distance(way[0], h) for way in ways for h in goal.hexes))
        clauses.append(f"{verb} {in_a_sentence(goal.name)} with {_listed(list(tasks[goal]))}")
    if resting:
        clauses.append(f"let {_listed(resting)} recover")
    sentences = ["; ".join(part) for part in (clauses[:1], clauses[1:]) if part]
    return DayPlan(" ".join(f"{s[0].upper()}{s[1:]}." for s in sentences), tuple(dict.fromkeys(arrows)))


def _way(start: Hex, distances: Distances) -> tuple[Hex, ...]:
    """Of ways about as short, the one over land."""
    way = [start]
    while nearer := [h for h in NEIGHBOURS[way[-1]] if distances[h] < distances[way[-1]]]:
        way.append(min(nearer, key=lambda h: distances[h] + 3 * (h in LAKE)))
    return tuple(way)


def _verb(goal: Goal, strategy: Strategy, away: int) -> str:
    if goal.is_works:
        return "dig in at"
    if goal.held:
        return "hold" if away <= 1 else "screen" if goal.approach else "fall back on"
    if goal.is_road:
        return "cut"
    if not goal.is_ground:
        return "attack"
    return "take" if goal is strategy.assignments.main_effort or goal.strength else "threaten"


def _listed(names: list[str]) -> str:
    if len(names) > 4:
        names = [*names[:3], f"{len(names) - 3} more battalions"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
