"""20.6."""

import pytest

from redwinter.engine import EndPhase, Raid
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.victory import score
from tests.engine.table import attack, decline, move, only, play_until, unit, where

FINNS = "1/1/JR16 2/1/JR16 3/1/JR16"


def led_attack(turn=9, options=("20.6",), **more):
    stacks = {"O21": "Mtr/609"}, {"O20": f"{FINNS} Pajari"}
    game = position(turn, *stacks, phase="combat", phasing="finnish", options=options, **more)
    attack(game, FINNS, "O21")
    roll(game, 12)
    decline(game)
    return game


def rolls_for_his_heart(game):
    return game.decision.kind == "dice" and "heart" in game.decision.prompt


def test_only_with_the_option():
    assert rolls_for_his_heart(led_attack())
    assert not rolls_for_his_heart(led_attack(options=()))


def test_by_day_four_holds():
    game = led_attack()
    roll(game, 4)
    assert where(game, "Pajari") == "O20"


def test_by_day_three_takes_him_out_for_a_die_plus_one_and_he_returns_at_a13():
    game = led_attack()
    roll(game, 3, 1)
    assert (where(game, "Pajari"), unit(game, "Pajari").arrival.turn) == ("waiting", 11)
    play_until(game, 11, "action", "finnish")
    move(game, "Pajari", "A13 B13")
    assert where(game, "Pajari") == "B13"


@pytest.mark.parametrize(("total", "place"), [(4, "waiting"), (5, "O20")])
def test_a_night_attack_means_a_roll_at_once_and_another_in_the_sub_zero_phase(total, place):
    game = led_attack(12)
    roll(game, 4, 6, total)  # between them the companies roll for the cold
    assert [r.test for r in only(ev.Rolled, game.history)] == ["heart", "sub_zero", "heart"]
    if place == "waiting":
        roll(game, 12)
        assert unit(game, "Pajari").arrival.turn == 24
    assert where(game, "Pajari") == place


def test_if_the_first_roll_of_the_night_fails_he_rests_as_by_day_and_rolls_no_more():
    game = led_attack(12)
    roll(game, 3, 1, 6)
    assert unit(game, "Pajari").arrival.turn == 14
    assert [r.test for r in only(ev.Rolled, game.history)] == ["heart", "return", "sub_zero"]


def test_a_raid_has_only_the_roll_in_the_sub_zero_phase():
    game = position(12, {"O22": "1/1/609"}, {"J16": "1/1/JR16 Pajari"}, phasing="finnish", options=["20.6"])
    game.submit(Raid(("1/1/JR16", "Pajari"), "O22"))
    roll(game, 6, 12)
    assert not rolls_for_his_heart(game)
    game.submit(EndPhase())
    roll(game, 6)
    assert rolls_for_his_heart(game)


def test_a_night_defence_rolls_at_once_as_by_day():
    game = position(12, {"O21": "1/1/609-"}, {"O20": f"{FINNS} Pajari"}, phase="combat", options=["20.6"])
    attack(game, "1/1/609", "O20")
    roll(game, 2)
    assert rolls_for_his_heart(game)
    roll(game, 4)
    assert where(game, "Pajari") == "O20"


def test_the_second_failure_is_for_good_and_scores_nothing():
    game = led_attack(3, facts=["heart_failed"], scenario="17.2")
    roll(game, 3)
    assert (where(game, "Pajari"), score(game.view(None))["soviet"]) == ("removed", 0)


def test_a_first_failure_is_remembered():
    game = led_attack()
    roll(game, 3, 1)
    assert "heart_failed" in game.view(None).facts


@pytest.mark.parametrize(
    ("turn", "more", "die", "place"),
    [(29, {}, 2, "waiting"), (29, {}, 3, "removed"), (4, {"scenario": "17.2"}, 6, "waiting")],
)
def test_a_return_after_the_last_turn_removes_him_unless_the_game_can_be_carried_on(turn, more, die, place):
    game = led_attack(turn, **more)
    roll(game, 3, die)
    assert where(game, "Pajari") == place
