"""What the Finns note under the house rules: each goes where the Soviets are likely to come.

The choice among the best hexes is random, since an opponent who knew it would step round.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random
from typing import Final

from redwinter.ai.advice import Advice
from redwinter.ai.firepower import shot
from redwinter.ai.masks import BIT, FAR, open_distances
from redwinter.ai.roster import costs_for, footing_of, standing
from redwinter.ai.strategy import Strategy
from redwinter.engine import Decision, LayWire, MineIce, PlaceTeeth, PlanBarrages, Shot
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, Hex, disc, distance, hex_name
from redwinter.engine.queries.fire import FirerFacts, TargetFacts, spotter_hexes
from redwinter.engine.queries.house import batteries_to_plan, hexes_to_note
from redwinter.engine.queries.movement import allowance_of, companies_among
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.setup import Setup, suggested_setup

_MOST_GOALS: Final = 6
_DETOUR_FADE: Final = 0.6
"""How much less likely a hex is for each half MP that it lies off the shortest way."""
_LONGEST_DETOUR: Final = 5
_GREED: Final = 4
"""A hex is drawn in proportion to this power of its worth."""
_STAYS: Final = 0.3
"""The chance that a stack that could come nearer does not."""


def _draw(worths: Mapping[Hex, float], rng: Random) -> Hex:
    best = sorted(worths, key=lambda h: (-worths[h], h))[:8]
    return rng.choices(best, [(worths[h] + 1e-3) ** _GREED for h in best])[0]


def _soviet_starts(view: State) -> Iterator[tuple[Unit, Hex, float]]:
    """Each unit, where it starts or will enter, and how much it counts: the later, the less."""
    is_to_set_up = view.config.scenario.sets_up_first == "finnish"
    guess = suggested_setup(Setup.of(view, "soviet")) if is_to_set_up else None
    places = dict(guess.hexes) if guess else {}
    for unit in view.units.values():
        if unit.side == "soviet" and (hex_ := unit.hex or places.get(unit.id) or standing(unit)):
            yield unit, hex_, 1 / (1 + max(0, unit.arrival.turn - view.turn if unit.arrival else 0))


def _goals(view: State, strategy: Strategy) -> dict[Hex, float]:
    """What the Soviets will make for, by its share of their effort."""
    worths = defaultdict[Hex, float](float)
    for hex_, worth in strategy.valuation.shares.items():
        worths[hex_] += worth * (view.owner(hex_) == "finnish")
    for hex_ in view.stacks["finnish"]:
        worths[hex_] += 1.0
    best = sorted(filter(worths.get, worths), key=lambda h: (-worths[h], h))[:_MOST_GOALS]
    return {h: worths[h] / sum(worths[each] for each in best) for h in best}


def _traffic(view: State, strategy: Strategy, hexes: frozenset[Hex], armor: bool = False) -> dict[Hex, float]:
    """The Soviet strength, or that of their armor, likely to pass through each of these hexes."""
    parties = defaultdict[tuple[Hex, str], list[tuple[Unit, float]]](list)
    for unit, start, weight in _soviet_starts(view):
        if unit.counter.is_armor or not armor:
            parties[start, footing_of(unit)].append((unit, weight))
    traffic, goals = dict.fromkeys(sorted(hexes), 0.0), _goals(view, strategy)
    for (start, _), party in parties.items():
        ways = costs_for(view, "soviet", footing_of(party[0][0]))
        strength, outward = sum(u.cs * weight for u, weight in party), open_distances(BIT[start], ways)
        for goal, share in goals.items():
            onward = open_distances(BIT[goal], ways)
            lengths = {h: outward[h] + onward[h] for h in traffic if ways.open & BIT[h]}
            least = min(lengths.values(), default=FAR)
            for hex_, length in lengths.items() if least < FAR else ():
                if length - least <= _LONGEST_DETOUR:
                    off_the_way = max(0, length - onward[start])
                    traffic[hex_] += strength * share * _DETOUR_FADE**off_the_way
    return traffic


def _nearness(view: State, hex_: Hex) -> float:
    """1 next to a Finnish stack, and less farther off."""
    return 1 / max(1, min((distance(hex_, h) for h in view.stacks["finnish"]), default=1))


def note_mine(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    """It must be in sight, in a poor light too. One unit alone is sure to come, and a stack may not."""
    view = decision.view
    traffic = _traffic(view, strategy, hexes_to_note(view, "mine"))
    hex_ = _draw(
        {
            h: t * _nearness(view, h) * (1 if spotter_hexes(view, "finnish", h) else 0.1)
            for h, t in traffic.items()
        },
        rng,
    )
    return Advice(MineIce(hex_, rng.choice((1, 1, 2))), f"The Soviets are likely to cross {hex_name(hex_)}.")


def note_wire(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view, default = decision.view, decision.default
    assert isinstance(default, LayWire)
    traffic = _traffic(view, strategy, hexes_to_note(view, "wire"))
    worths, hexes = {h: t * _nearness(view, h) for h, t in traffic.items()}, []
    for _ in default.hexes:
        hexes.append(_draw(worths, rng))
        del worths[hexes[-1]]
    return Advice(LayWire(tuple(hexes)), "Wire on the ways to our line breaks up Assaults.")


def note_teeth(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    """Never under our own units, where a tank would arrive only by having won."""
    view = decision.view
    traffic = _traffic(view, strategy, hexes_to_note(view, "teeth"), armor=True)
    worths = {
        h: (0.1 + t) * _nearness(view, h) * (h not in view.stacks["finnish"]) for h, t in traffic.items()
    }
    hex_ = max(worths, key=worths.__getitem__)
    return Advice(PlaceTeeth(hex_), f"Armor that comes for our line must pass {hex_name(hex_)}.")


def _next_hexes(view: State, strategy: Strategy) -> Iterator[tuple[list[Unit], Hex, float]]:
    """Each Soviet stack, a hex where it may end its next move, and the chance of that."""
    stacks, goals = defaultdict[Hex, list[Unit]](list), _goals(view, strategy)
    starts = (
        _soviet_starts(view) if view.phase == "setup" else ((u, u.hex, 1) for u in view.units_of("soviet"))
    )
    for unit, start, weight in starts:
        if weight == 1 and not unit.counter.is_armor:
            stacks[start].append(unit)
    ways, zone = costs_for(view, "soviet"), view.zones["finnish"]
    for start, stack in stacks.items():
        is_free = not (zone[start] or view.is_dug_in(start)) and goals
        yield stack, start, _STAYS if is_free else 1.0
        allowance = max(allowance_of(u.counter, False, False) for u in stack)
        for goal, share in goals.items() if is_free else ():
            onward, end = open_distances(BIT[goal], ways), start
            for step in onward.way_from(start):
                if onward[start] - onward[step] > allowance or zone[end] or step in view.stacks["finnish"]:
                    break
                end = step
            yield stack, end, (1 - _STAYS) * share


def note_barrages(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    """The batteries are spread over the likely targets: a covered one counts for less the next time."""
    view, shots = decision.view, []
    if not (batteries := view.named(batteries_to_plan(view))):  # the umpire has just taken the last
        return Advice(decision.default, "No battery is left to plan for.")
    firer, targets = FirerFacts(batteries[0].counter, batteries[0].ras or 0), defaultdict[Hex, float](float)
    for stack, hex_, chance in _next_hexes(view, strategy):
        facts = TargetFacts(
            "soviet", companies_among(u.counter for u in stack), hex_ in LAKE, view.is_dug_in(hex_)
        )
        suppressions, steps = shot(firer, facts, "day")
        # Suppression counts only in a Combat, so only beside our own units.
        worth = chance * (0.01 + steps + suppressions * (0.5 if view.zones["finnish"][hex_] else 0.1))
        targets[hex_] += worth
        for neighbour in NEIGHBOURS[hex_]:  # it will seldom be just where it is expected
            targets[neighbour] += worth / 6
    if not (aims := sorted(view.config.hexes.intersection(targets))):
        return Advice(decision.default, "No Soviet stack is in prospect.")
    for battery in batteries:
        aim = _draw({h: 10 * sum(targets.get(n, 0.0) for n in sorted(disc(h, 1))) for h in aims}, rng)
        shots.append(Shot(battery.id, aim))
        for hex_ in disc(aim, 1):
            targets[hex_] *= 0.7
    return Advice(PlanBarrages(tuple(shots)), "The Soviets are likely to be there after their next move.")


NOTES: Final = {"mine": note_mine, "wire": note_wire, "teeth": note_teeth, "barrages": note_barrages}
