"""Whole games, and the promises that every level keeps."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from redwinter.ai import LEVELS, make_player
from redwinter.engine import EnterDice, Game, load_scenario
from redwinter.engine.notation import position
from redwinter.engine.queries.counters import ENEMY, SIDES
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.host.selfplay import play_out, players_for
from tests.ai.foes import FOES
from tests.engine.table import FINN, FINN_MG, FINN_MORTAR, THREE_REDS

SCENARIOS = [scenario.id for scenario in shipped_scenarios()]


def play(scenario, seed, finnish, soviet, options=()):
    game = Game.new(load_scenario(scenario), seed, options)
    result = play_out(game, players_for({"finnish": finnish, "soviet": soviet}, seed))
    assert result.fault is None
    return game


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_it_sets_up_and_opens_every_scenario_under_every_optional_rule(scenario):
    game = Game.new(load_scenario(scenario), 1, "all")
    game.call_time()
    result = play_out(game, players_for({"finnish": "easy", "soviet": "easy"}, 1))
    assert (result.fault, bool(game.outcome)) == (None, True)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("foe", ["random", *FOES])
def test_normal_beats_the_simple_foes(side, foe):
    game = Game.new(load_scenario("17.9"), 1)
    other = FOES[foe]() if foe in FOES else make_player(foe, 1)
    assert play_out(game, {side: make_player("normal", 1), ENEMY[side]: other}).winner == side


def test_one_seed_is_one_game():
    first, second = (play("17.7", 4, "normal", "easy", "all").history for _ in range(2))
    assert first == second


def test_it_plays_a_scenario_with_no_victory_terms():
    game = position(30, {"O19": THREE_REDS}, {"M16": f"{FINN} {FINN_MG}"}, own_dice=False)
    assert play_out(game, players_for({"finnish": "normal", "soviet": "normal"}, 1)).fault is None


def test_it_advises_on_positions_that_do_not_follow_from_each_other():
    """As after an undo, a load or a human's own moves; and through the pickling that a thinker needs."""
    game, rng, decisions = Game.new(load_scenario("17.11"), 2, "all"), Random(2), []
    while decision := game.decision:
        decisions.append(decision)
        game.submit(decision.sample(rng))
    adviser = make_player("easy", 1)
    for decision in rng.sample(decisions, min(60, len(decisions))):
        advice = adviser.advise(pickle.loads(pickle.dumps(decision)))
        assert decision.refusal(advice.command) is None
        assert advice.reason.endswith(".")
        assert "\n" not in advice.reason


def test_it_cannot_see_the_dice_to_come():
    record = Game.new(load_scenario("17.16"), 1).record()
    setups = []
    for seed in (1, 2):
        game, player, commands = Game.resume(replace(record, seed=seed), True), make_player("normal", 7), []
        while game.decision.kind != "dice":
            commands.append(player.decide(game.decision))
            game.submit(commands[-1])
        setups.append(commands)
    assert setups[0] == setups[1]


def test_it_cannot_see_under_a_stack_in_the_fog():
    def first_move(hidden):
        game = position(
            9, {"O22": THREE_REDS}, {"M16": f"{FINN} {hidden}"}, options=["20.7"], scenario="17.1"
        )
        return make_player("normal", 1).advise(game.decision)

    assert first_move(FINN_MG) == first_move(FINN_MORTAR)


@pytest.mark.parametrize("who", LEVELS)
def test_it_rolls_when_asked_for_dice(who):
    game = position(soviet={"O23": THREE_REDS}, finnish={"O22": FINN}, phase="combat")
    game.submit(game.decision.options[1])
    command = make_player(who, 1).decide(game.decision)
    assert isinstance(command, EnterDice)
    assert game.decision.refusal(command) is None


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match=r"'clever'.*easy, normal, hard"):
        make_player("clever", 1)
