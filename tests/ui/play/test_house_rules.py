"""The house rules in the window."""

from random import Random

import pygame

from redwinter.engine import ClearWire, Game, HuntArmor, Move, load_scenario
from redwinter.engine.notation import hexes
from redwinter.engine.queries.charts import HOUSE_RULES
from redwinter.host.matches import watch
from redwinter.storage.match import Match
from redwinter.ui.report import report_html
from redwinter.ui.shared import routes
from redwinter.ui.shared.manual import manual
from tests.host.test_noted_hexes import twins
from tests.ui.play.hands import play_on, start
from tools import scenes


def test_they_have_their_own_heading_and_all_is_still_the_printed_ten(driver):
    driver.app.go(routes.ToNewGame(load_scenario("17.7")))
    driver.step()
    driver.click("All")
    assert driver.screen.options == {f"20.{n}" for n in range(1, 11)}
    driver.click("All house rules")
    assert driver.shows("no part of the printed game")
    driver.click("Thick ice")
    driver.click("None")
    assert driver.screen.options == {f"H{n}" for n in range(1, 11)} - {"H3"}


def test_the_editor_can_require_them(driver):
    driver.app.go(routes.ToEditor(load_scenario("17.7")))
    driver.step()
    for label in ("Rules", "Snow suits", "Mined ice", "Fog of War", "Snow suits"):
        driver.click(label)
    assert driver.screen.draft.scenario.rules.options == ("20.7", "H1")


def test_each_has_its_place_in_the_help():
    for rule, option in HOUSE_RULES.items():
        page, block = manual().find(rule)
        assert manual().pages[page].blocks[block].text == f"{rule} {option.title}"


def test_a_hunt_shows_its_chances_and_is_made_by_clicks(driver):
    hands = start(driver, scenes.house_rules(), mode="solitaire")
    hands.click("O13")
    driver.click("Hunt or fire")
    texts = driver.texts()
    assert "33%" in texts[texts.index("It burns, and loses a step") - 1 :][:3]  # 5 or 6, with +1
    assert not driver.problems()
    hands.give(HuntArmor("1/ErP112", "T-26m33"))
    assert hands.game.view(None).house.hunts


def test_wire_is_cleared_by_a_button_and_the_mine_is_in_the_log(driver):
    hands = start(driver, scenes.house_rules("soviet"), mode="solitaire")
    hands.give(ClearWire("3/1/718"))
    hands.give(Move(("1/1/718", "2/1/718"), hexes("O12")))
    assert driver.shows("Mined ice")
    assert (hands.game.view(None).house.found_wire, hands.game.view(None).house.mine) == ((), None)


def test_the_soviets_screen_and_the_report_are_the_same_whatever_is_noted(driver):
    seen = []
    for host in twins("soviet", []).hosts:
        hands = start(
            driver, host.match.game, players={"soviet": "human", "finnish": "human"}, mode="hotseat"
        )
        assert driver.shows("notes are secret")
        hands.settle()
        driver.hover(hands.spot("P13"))
        driver.wait(1)
        picture = pygame.image.tobytes(driver.app.ui.surface, "RGB")
        seen.append((driver.texts(), hash(picture), report_html(watch(Match(host.match.game)))))
    assert seen[0] == seen[1]


def test_random_commands_by_mouse_with_every_house_rule(driver):
    hands = start(driver, Game.new(load_scenario("HS1"), 1, ["house"]), mode="solitaire")
    problems = []
    kinds = play_on(hands, Random(1), 30, lambda: problems.extend(driver.problems()))
    assert {"mine", "wire", "teeth", "barrages", "action"} <= kinds
    assert problems == []
