"""Choosing between distinct plans for a turn by playing each ahead on the real rules, with shared dice."""

from collections.abc import Callable, Iterator
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from redwinter.ai.action import ActionPlan
from redwinter.ai.advice import Advice, Player
from redwinter.ai.layouts import LayoutScorer
from redwinter.ai.placements import PlacementScorer
from redwinter.ai.roster import in_play
from redwinter.ai.strategy import Strategy
from redwinter.engine import BreakDown, Decision, Game
from redwinter.engine.queries.charts import PLATOONS
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.position import State
from redwinter.engine.queries.victory import score


class Candidate(NamedTuple):
    """One way to play the turn."""

    strategy: Strategy
    plan: ActionPlan
    first: Advice | None = None
    """What must be done before the plan fits the position."""


Opponents = Callable[[Candidate, int], tuple[Player, Player]]
"""For a seed: a quick player who follows the candidate, and one for the enemy."""


def choose_plan(decision: Decision, strategy: Strategy, rng: Random, players: Opponents) -> Candidate:
    """The usual plan, unless the game may be decided before our next turn and another does better."""
    view, weights = decision.view, strategy.weights
    usual = Candidate(strategy, ActionPlan(view, strategy, rng))
    sides = SIDES if strategy.valuation.answered else (strategy.side,)
    size = 1 + sum(len(in_play(view, side, view.turn)) for side in sides)
    games = min(weights.most_playouts, weights.playouts // size)
    if games < 2 or not strategy.valuation.is_critical:
        return usual
    candidates = [usual]
    for other in _alternatives(decision, usual, rng):
        if all(other.plan.places != known.plan.places for known in candidates):
            candidates.append(other)
    results: list[list[float]] = [[] for _ in candidates]
    alive = list(range(len(candidates)))

    def worth(number: int) -> float:
        return fmean(results[number]) + weights.conviction * (not number) / sqrt(len(results[number]))

    for played in range(1, games + 1) if len(candidates) > 1 else ():
        seed = rng.getrandbits(32)
        for number in alive:
            results[number].append(_play_ahead(decision, candidates[number], strategy, seed, players))
        if played == max(2, games // 2):
            alive = sorted(alive, key=worth)[-2:]
    return candidates[max(alive, key=worth)] if len(candidates) > 1 else usual


def _alternatives(decision: Decision, usual: Candidate, rng: Random) -> Iterator[Candidate]:
    view, strategy, swing = decision.view, usual.strategy, usual.strategy.weights.swing
    for boldness in (swing, 1 / swing):
        other = strategy.bolder(boldness)
        yield Candidate(other, ActionPlan(view, other.hasty(), rng, start=usual.plan))
    if view.uses(PLATOONS) and strategy.side == "finnish":
        # Four platoons can claim or bar four hexes, which may be worth more than a company's weight.
        idle = sorted(view.units_of("finnish"), key=lambda u: usual.plan.attacks_with(u.id))
        if split := next((c for u in idle if not decision.refusal(c := BreakDown(u.id))), None):
            game = Game.from_decision(decision, rng.getrandbits(32))
            game.submit(split)
            reason = Advice(split, "As four platoons the company can cover more hexes.")
            yield Candidate(strategy, ActionPlan(game.view("finnish"), strategy, rng), reason)


def _play_ahead(
    decision: Decision, candidate: Candidate, strategy: Strategy, seed: int, players: Opponents
) -> float:
    """The worth of the position when our next turn begins, or of the game's end."""
    game, (ours, theirs) = Game.from_decision(decision, seed), players(candidate, seed)
    if candidate.first:
        game.submit(candidate.first.command)
    turn = decision.view.turn
    while (asked := game.decision) and not (asked.side == strategy.side and _is_next_turn(asked, turn)):
        game.submit((ours if asked.side == strategy.side else theirs).decide(asked))
    return _worth(game, decision.view, strategy)


def _is_next_turn(decision: Decision, turn: int) -> bool:
    return decision.kind in ("reset", "action") and decision.view.turn > turn


def _worth(game: Game, before: State, strategy: Strategy) -> float:
    valuation, side, view = strategy.valuation, strategy.side, game.view(strategy.side)
    result = 0.0
    if game.outcome:
        winner = game.outcome.winner
        result = 0.0 if winner is None else strategy.weights.win * (1 if winner == side else -1)
        if valuation.turns_left == 1:
            vps = score(view)
            return result + valuation.point * (vps[side] - vps[strategy.enemy])
    # What is left of each side, and how ours stands.
    for unit in view.units.values():
        if unit.status in ("dead_pool", "eliminated"):
            lost = sum(valuation.steps(unit._replace(reduced=False)))
        else:
            lost = valuation.steps(unit._replace(reduced=False))[0] if unit.reduced else 0.0
        result += -lost if unit.side == side else lost
    places = {u.id: u.hex for u in view.units_of(side) if u.id in before.units}
    scorer = LayoutScorer(PlacementScorer(view, strategy.bolder(strategy.weights.swing), Random(0)))
    return result + scorer.value(scorer.lay_out(places))
