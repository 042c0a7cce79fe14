from collections import Counter
from itertools import combinations
from random import Random

import pytest

from redwinter.engine import load_scenario
from redwinter.engine.queries.scenarios import shipped_scenarios
from tests.engine.random_play.players import MIXES, Plan, house_plans, never_seen, play, play_plan
from tests.engine.random_play.referee import Effort, Referee
from tests.engine.random_play.stages import STAGES, play_stage

QUICK = Effort(save=0.03, short_lists=1, long_lists=0.005, tried=1, queries=0.03)
THOROUGH = Effort(save=1, short_lists=1, long_lists=1, tried=3, queries=1)


@pytest.mark.parametrize("mix", [mix for mix in MIXES if mix != "any"])
@pytest.mark.parametrize("scenario", [s.id for s in shipped_scenarios()])
def test_the_opening_of_every_scenario(scenario, mix):
    referee = play_plan(Plan(scenario, mix, 1), QUICK, commands=30)
    assert referee.game.outcome


@pytest.mark.parametrize(
    "plan", [Plan("17.11", "all", 2), Plan("17.7", "none", 2), Plan("17.16", "some", 2)], ids=str
)
def test_a_short_scenario_with_every_check_after_every_command(plan):
    referee = play_plan(plan, THOROUGH._replace(long_lists=0.1))
    assert referee.game.outcome
    assert referee.checks["save"] > referee.commands


COVERING_MIXES = (0, 1023, 15, 113, 402, 676, 840, 1008, 910, 621, 347, 183)


def test_the_sample_of_house_mixes_has_every_pair_of_rules_on_and_off_in_all_four_ways():
    for a, b in combinations(range(10), 2):
        assert len({(mix >> a & 1, mix >> b & 1) for mix in COVERING_MIXES}) == 4


@pytest.mark.parametrize("plan", [*house_plans(COVERING_MIXES), Plan("HS1", "all", 1)], ids=str)
def test_a_mix_of_house_rules(plan):
    assert play_plan(plan, QUICK).game.outcome


def test_a_whole_campaign():
    referee = play_plan(
        Plan("17.1", "all", 2), Effort(save=0.003, short_lists=1, long_lists=0, tried=0, queries=0.003)
    )
    assert referee.game.outcome


def test_every_kind_of_decision_command_and_event_occurs():
    seen = sum((play_stage(name, QUICK._replace(save=0.2, queries=0.2)) for name in STAGES), Counter())
    seen += play_plan(Plan("17.2", "all", 3), QUICK).seen
    assert never_seen(seen) == []


def test_one_plan_is_one_game():
    first, second = (play_plan(Plan("17.8", "some", 4), QUICK).game for _ in range(2))
    assert first.history == second.history


def test_a_game_that_is_carried_on_or_branched_stays_sound():
    rng, game = Random(5), play_plan(Plan("17.2", "all", 5), QUICK).game
    sequels = [game.branched(rng.randrange(len(game.history)), seed) for seed in range(4)]
    for sequel in (*sequels, game.carried_on(load_scenario("17.3"))):
        referee = Referee(sequel, QUICK, rng)
        play(referee, rng, 20)
        assert referee.commands == 20 or sequel.outcome
