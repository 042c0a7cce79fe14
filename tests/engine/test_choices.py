"""Every real choice is asked, and nothing else: shortcuts against brute force, in random play."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from redwinter.engine import Game, Shot, TakeLosses, load_scenario
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.fire import may_fire, possible_shots
from redwinter.engine.rules.losses import may_pay
from redwinter.engine.sequence.casualties import Losses


def play(scenario, seed, commands):
    """Yields each decision of a random game."""
    game, rng = Game.new(load_scenario(scenario), seed), Random(seed)
    for _ in range(commands):
        if decision := game.decision:
            yield decision
            game.submit(decision.sample(rng))


def every_payment(view, bill):
    payers = bill.payers(view)
    armor = [u.id for u in payers if u.counter.is_armor]
    stays = [stay for count in range(len(armor) + 1) for stay in combinations(armor, count)]
    for counts in product(*(range(u.steps + 1) for u in payers)):
        steps = tuple(u.id for u, count in zip(payers, counts, strict=True) for _ in range(count))
        for length in range(bill.owed - len(steps) + 1):
            payments = (TakeLosses(steps, length, stay) for stay in (stays if length else [()]))
            yield from (payment for payment in payments if not may_pay(view, bill, payment))


def test_losses_are_asked_exactly_when_there_are_two_ways_to_pay(monkeypatch):
    forced, seen = Losses.forced, Counter()

    def checked(step, view):
        answer, ways = forced(step, view), list(every_payment(view, step.bill))
        assert (answer is None) == (len(ways) > 1)
        assert {way.retreat for way in ways} == {option.retreat for option in step.options(view)}
        seen[answer is None] += 1
        return answer

    monkeypatch.setattr(Losses, "forced", checked)
    for scenario in ("17.9", "17.13"):
        list(play(scenario, 1, 400))
    assert min(seen[True], seen[False]) > 10


@pytest.mark.parametrize("scenario", ["17.9", "17.13"])
def test_nothing_with_one_answer_is_asked_and_every_legal_shot_is_offered(scenario):
    shots = 0
    for decision in play(scenario, 2, 300):
        view, side = decision.view, decision.side
        assert decision.kind in ("setup", "action") or len(set(decision.options)) > 1
        if decision.kind in ("combat", "support"):
            targets = view.fight.origins if view.fight else list(view.stacks[ENEMY[side]])
            own = [u for u in view.units.values() if u.side == side]
            legal = {Shot(u.id, h) for u in own for h in targets if not may_fire(view, u, h)}
            assert set(possible_shots(view, side, targets)) == legal
            shots += len(legal)
    assert shots > 50
