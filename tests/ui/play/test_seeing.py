"""Danger, the hover card, the News, the order of battle and pausing, on the play screen."""

import pygame
import pytest

from redwinter.engine import Attack, DigIn, EndPhase, Move, Recover, parse_hex
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.forces import order_of_battle
from redwinter.ui.board.board_view import total_strength
from redwinter.ui.play.news import read_news
from tests.engine.table import FINN, FINN_GUN, FINN_MG, RED, RED_MG, THREE_REDS, TWO_REDS, ids, names
from tests.ui.play.hands import start
from tools import scenes


def text(driver):
    return " ".join(" ".join(driver.texts()).split())


def point_at(hands, hex_):
    hands.driver.hover(hands.spot(hex_))
    hands.driver.until(lambda: not hands.screen.overlays.danger.busy)
    hands.driver.wait(0.2)
    return text(hands.driver)


def test_a_hovered_move_tells_of_its_danger(driver):
    hands = start(driver, position(9, {"O20": THREE_REDS}, {"O18": FINN_GUN}, phasing="finnish"))
    hands.click("O18")
    assert "Can be Assaulted at 6:1 or attacked at 6:1, no retreat." in point_at(hands, "O19")  # 15 to 2


def test_the_overlay_judges_an_empty_hex_for_a_company(driver):
    hands = start(driver, position(9, {"O20": THREE_REDS}, {"H19": FINN}, phasing="finnish"))
    assert "Can be" not in point_at(hands, "O19")
    driver.press("Q")
    assert "Can be attacked at 3:1 or Assaulted at 2:1." in point_at(hands, "O19")  # 15 to 5; 1L by 9.2
    assert "Can be" not in point_at(hands, "H19")
    assert not driver.problems()


def test_a_click_on_an_enemy_shows_its_reach_until_esc(driver):
    hands = start(driver, scenes.first_day("action"))
    hands.click("I17")
    assert "where the stack in I17 can move on turn 3" in text(driver)
    driver.press("Esc")
    assert "I17 can move" not in text(driver)
    assert not driver.app.dialogs


def test_ending_the_phase_warns_of_a_loss_outright(driver):
    start(driver, position(20, {"O20": RED}, {"U27": FINN}, scenario="17.6"))
    driver.press("E")
    assert f"{FINN} can reach X28" in text(driver)


def test_the_card_never_says_both_in_and_out_of_supply(driver):
    hands = start(driver, scenes.first_day("action"))
    assert "in Finnish supply" in point_at(hands, "J22")
    hands.click("L22")
    card = point_at(hands, "J22").partition("Frozen lake")[2]
    assert "out of supply" in card
    assert "in Finnish supply" not in card


@pytest.mark.parametrize(
    ("hex_", "words"),
    [
        ("K17", ["an attacker from land gains 4 columns", "fire at Soviets here is at +2", "halved"]),
        ("M16", ["ignore their first loss", "Total strength 8, 11 in defence"]),  # the MG counts double
        ("H19", ["the defender gains", "Dug-In"]),
        ("O19", ["the ground helps neither side"]),
    ],
)
def test_the_card_says_what_a_hex_does_to_a_fight(driver, hex_, words):
    card = point_at(start(driver, scenes.first_day("action")), hex_)
    assert [each for each in words if each not in card] == []


def test_alike_units_share_a_row_of_the_card(driver):
    hands = start(driver, position(9, {"O22": f"{TWO_REDS} 3/1/609-"}, {"H19": FINN}))
    card = point_at(hands, "O22")
    assert "1/1/609, 2/1/609: infantry company" in card
    assert "3/1/609: reduced infantry company" in card


def test_the_card_counts_hidden_counters(driver):
    game = position(9, {"O22": RED}, {"H19": f"{FINN} 2/1/JR16 3/1/JR16"}, options=["20.7"])
    hands = start(driver, game)
    hands.settle()
    assert "2 × hidden counter" in point_at(hands, "H19")


def test_the_card_takes_the_corner_that_hides_no_stack(driver):
    hands = start(driver, position(9, {"O22": RED}, {"H19": FINN}))
    camera = hands.screen.board.camera
    driver.drag(camera.to_screen(parse_hex("H19")), (120, camera.viewport.bottom - 90), pygame.BUTTON_MIDDLE)
    driver.hover((camera.viewport.centerx, camera.viewport.y + 100))
    [words] = [rect for text, rect in driver.app.ui.texts if text.startswith("Held by")]
    assert words.x > camera.viewport.centerx or words.y < camera.viewport.centery


def test_trying_it_leaves_the_map_where_it_was(driver):
    hands = start(driver, scenes.first_day("action"), mode="solitaire")
    camera = hands.screen.board.camera
    camera.centre_on(parse_hex("H10"), smooth=False)
    driver.step()
    centre = camera.centre
    driver.press("Ctrl+T")
    driver.wait(1)
    assert driver.shows("Trying it")
    assert camera.centre == centre


def test_a_stacks_total_leaves_out_what_is_hidden():
    game = position(9, {"O22": f"{TWO_REDS} {RED_MG}"}, {"H19": FINN}, options=["20.7"])
    totals = [total_strength(game.view(side).units_at(parse_hex("O22"))) for side in ("soviet", "finnish")]
    assert totals == ["14", "5+"]


def after_a_soviet_turn():
    """The Soviets march up, destroy the Hotel's reduced garrison and go in; a company arrives."""
    soviet = {"O18": THREE_REDS, "turn 3": RED_MG}
    game = position(
        3, soviet, {"M16": f"{FINN}-", "H19": FINN_MG, "turn 3": "7/3/JR16"}, scenario="17.2", phase="reset"
    )
    for command in (
        Move(ids(THREE_REDS), hexes("N18 N17")),
        Move((RED_MG,), hexes("X28 W27")),
        EndPhase(),
        Attack(ids(THREE_REDS), parse_hex("M16")),
    ):
        game.submit(command)
    roll(game, 12)
    game.submit(next(c for c in game.decision.options if getattr(c, "path", None)))
    while (game.decision.side, game.decision.kind) != ("finnish", "action"):
        game.submit(game.decision.default)
    return game


def test_the_news_tells_of_the_enemys_turn_and_points_at_the_map(driver):
    hands = start(driver, after_a_soviet_turn(), mode="solitaire")
    shown = text(driver)
    assert f"the Finns lost 1 step; {FINN} eliminated; the hex was taken" in shown
    assert "taken by the Soviets" in shown
    assert "Reinforcements at A13: 7/3/JR16" in shown
    driver.click(f"Arrived at X28: {RED_MG}")
    camera = hands.screen.board.camera
    driver.until(lambda: not camera.moving)
    assert parse_hex("W27") in camera.visible_hexes()
    assert not driver.problems()
    hands.give(Move((FINN_MG,), hexes("H20")))
    assert hands.screen.panels.tab == "log"


def test_the_trails_are_the_enemys_moves():
    game = after_a_soviet_turn()
    news = read_news(game.history, len(game.history), game.view(None), "finnish")
    assert news.trails == [hexes("O18 N18 N17"), hexes("X28 W27"), hexes("N17 M16")]


def test_the_news_tells_of_recoveries_and_finished_digging():
    game = position(5, {"O22": RED}, {"H19": f"{FINN}-", "F18": FINN_MG}, phasing="finnish")
    game.submit(Recover(FINN))
    roll(game, 6)
    game.submit(DigIn(FINN_MG))  # at night one action finishes it (14.5)
    while (game.decision.side, game.decision.kind) != ("soviet", "action"):
        game.submit(game.decision.default)
    news = read_news(game.history, len(game.history), game.view(None), "soviet")
    assert {f"Back at full strength: {FINN}.", "Now Dug-In: F18."} <= {line.text for line in news.happenings}


def test_a_new_turn_announces_its_light_and_a_change_of_morale():
    def announced(turn):
        view = position(turn, {"O22": RED}, {"H19": FINN}).view(None)
        return " ".join(line.text for line in read_news([], 0, view, "soviet").announcements)

    first, last = (
        position(9, {"O22": RED}).view(None).config.sides["finnish"].morale_turns[n] for n in (0, -1)
    )
    assert "The Finns gain the morale bonus" in announced(first)
    assert "morale" not in announced(last)
    assert "Night: sight is 1 hex, fire is at −2" in announced(5)


def test_pointing_at_a_formation_rings_its_units(driver):
    hands = start(driver, scenes.first_day("action"))
    driver.click("Forces")
    assert "4 units, 1 reduced, in N17" in text(driver)
    assert "2 due on turn 4" in text(driver)
    driver.hover("3/609")
    assert names(hands.screen._pointed) == {"O19", "O21"}


def test_the_order_of_battle_names_no_hidden_unit():
    game = position(9, {"O22": f"{RED} 4/2/609 Mtr/609"}, {"H19": FINN}, options=["20.7"])
    formations = {side: order_of_battle(game.view(side), "soviet") for side in ("soviet", "finnish")}
    assert [formation.name for formation in formations["soviet"]] == ["1/609", "2/609", "609 support"]
    assert [formation.name for formation in formations["finnish"]] == ["1/609"]


def test_a_replay_can_be_paused(driver):
    hands = start(driver, after_a_soviet_turn(), mode="solitaire")
    animations = hands.screen.session.animations
    driver.press("P", "P")
    held = animations.current
    driver.wait(3)
    hands.click("H19")
    assert held
    assert animations.current is held
    driver.click("Resume")
    driver.until(lambda: hands.mode)
    assert not animations.paused
