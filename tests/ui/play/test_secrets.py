"""Under Fog of War, nothing on the play screen tells a player what only the other may know."""

import pytest

from redwinter.engine import EndPhase, Move
from redwinter.engine.notation import hexes, position
from tests.ui.play.hands import start


def foggy(finnish="1/1/JR16 MG/1/JR16a", turn=9, **more):
    soviet = {"Q25": "1/1/609 2/1/609-"}
    return position(turn, soviet, {"H19": finnish}, own_dice=False, options=["20.7"], **more)


@pytest.mark.parametrize("item", ["Review the game", "Replay the last turn", "Make a scenario of this"])
def test_the_menu_is_no_way_round_the_curtain(driver, item):
    start(driver, foggy())
    driver.press("Esc")
    assert "20.7" in driver.control(item).disabled


def test_the_score_during_a_hand_over_is_the_new_viewers(driver):
    def score():
        return next(c.tooltip for c in driver.app.ui.controls if "as if the game ended" in c.tooltip)

    hands = start(driver, foggy(scenario="17.2", turn=3), speed="slow")
    hands.settle()
    soviets_know = score()  # only they know of the reduced company under 1/1/609
    hands.give(Move(("1/1/609", "2/1/609"), hexes("P25 P24")))
    driver.press("E")
    if driver.app.dialogs:
        driver.press("Enter")
    driver.click("I play the Finns")
    assert hands.screen.session.animations.current
    during = score()
    hands.settle()
    assert during == score() != soviets_know


def test_what_one_player_was_measuring_is_gone_for_the_next(driver):
    hands = start(driver, foggy())
    hands.settle()
    driver.press("V", "Up", "Space", "E", "Enter")
    assert hands.screen.overlays.anchor
    driver.click("I play the Finns")
    assert not hands.screen.overlays.anchor
    assert not hands.screen.map_input.cursor


def test_the_end_shows_everything_so_it_cannot_be_undone(driver):
    game = foggy()
    game.call_time()
    game.submit(EndPhase())
    hands = start(driver, game, mode="solitaire")
    hands.give(EndPhase())
    assert game.outcome
    driver.click("Review on the map")
    driver.click("Close")
    assert "20.7" in driver.control("Undo").disabled
