"""Setup, moving and fighting on the play screen."""

import pytest

from redwinter.engine import Assault, Attack, EnterDice, Game, Retreat, TakeLosses, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.ui.screens.help import HelpScreen
from tests.ui.play.hands import start
from tools import scenes


def where(game, unit):
    return game.view(None).units[unit].hex


def skirmish(**more):
    soviet = {"O22": "1/1/609 2/1/609 MG/1/609", "Q25": "4/2/609-", "support": "1/47"}
    return position(9, soviet, {"O18": "1/1/JR16"}, own_dice=False, **more)


def test_a_counter_is_placed_by_a_click_or_a_drag(driver):
    hands = start(driver, "17.2")
    driver.click("2/1/JR16")
    hands.click("O21")
    driver.drag("3/1/JR16", hands.spot("O19"))
    driver.drag(hands.spot("O21"), hands.spot("O20"))
    assert (where(hands.game, "2/1/JR16"), where(hands.game, "3/1/JR16")) == hexes("O20 O19")


def test_setup_says_what_is_owed_and_refuses_the_ice(driver):
    hands = start(driver, "17.2")
    assert "7 to go" in driver.control("Finish setup").disabled
    hands.click("P22")
    assert not where(hands.game, "1/1/JR16")
    assert "17.0" in driver.app.toasts[-1].text


def test_setup_can_be_undone(driver):
    hands = start(driver, "17.2")
    driver.click("Suggest")
    assert where(hands.game, "Pajari") == parse_hex("O23")  # his historical place
    driver.press("Ctrl+Z")
    assert not where(hands.game, "Pajari")


def test_reach_marks_zones_and_extended_movement(driver):
    hands = start(driver, skirmish())
    hands.click("O22")
    reach = hands.mode.reach
    assert reach[parse_hex("O19")].stops  # next to the Finn, for 1/2 + 1/2 + 3 MP
    assert reach[parse_hex("X28")].extended  # twelve road hexes for an MG (4.3)
    driver.hover(hands.spot("O19"))
    assert driver.shows("Move here: 4 MP, stopped by a zone of control")


def test_a_waypoint_changes_the_route(driver):
    hands = start(driver, skirmish())
    hands.click("O22")
    hands.click("N22", shift=True)
    hands.click("O21")
    assert tuple(e.hex for e in hands.game.history if isinstance(e, ev.Moved)) == hexes("N22 O21")


def test_clicking_a_stack_again_picks_its_units_one_by_one(driver):
    hands = start(driver, skirmish())
    for _ in range(3):
        hands.click("O22")
    hands.click("O21")
    assert [where(hands.game, id_) for id_ in ("1/1/609", "2/1/609")] == list(hexes("O22 O21"))


def test_recovery_shows_its_chance_and_undo_stops_at_its_die(driver):
    hands = start(driver, skirmish())
    hands.click("Q25")
    driver.click("Recover 4/2/609, 33%")  # 5 or 6, with +1 for being far from the enemy
    assert "roll" in driver.control("Undo").disabled


def test_a_refusal_gives_its_rule_and_the_number_opens_the_help(driver):
    hands = start(driver, position(9, {"O22": "T-26m33"}, {"H19": "1/1/JR16"}))
    hands.click("O22")
    hands.click("N22")
    driver.click("12.1.3")
    assert isinstance(driver.screen, HelpScreen)
    assert driver.shows("12.1.3")


def test_ending_the_phase_warns_only_when_something_is_left(driver):
    start(driver, scenes.first_day("action"))
    driver.press("E")
    assert driver.shows("4 reinforcements could still enter")
    driver.press("Esc")
    hands = start(driver, position(9, {"O22": "Mtr/609"}, {"F18": "1/1/JR16"}))
    driver.press("E")
    assert not driver.app.dialogs
    assert hands.game.decision.side == "finnish"


def test_soviets_about_to_freeze_are_warned(driver):
    start(driver, position(5, {"Q25": "1/1/609"}, {"H19": "1/1/JR16"}))
    driver.press("E")
    assert driver.shows("Q25 could build a Bonfire")


def test_a_plain_attack_takes_at_most_four_clicks(driver):
    soviet = {"O20": "1/1/609 2/1/609", "support": "1/47"}
    hands = start(driver, position(9, soviet, {"O19": "1/1/JR16"}, phase="combat", own_dice=False))
    hands.click("O19")
    assert driver.shows("10 against 5")
    driver.click("1/47")
    driver.click("Attack")
    fired, fought = (next(e for e in hands.game.history if isinstance(e, k)) for k in (ev.Fired, ev.Fought))
    assert fired.unit == "1/47"
    assert driver.shows(f"{sum(fought.dice)}: attacker owes")


@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_a_double_click_never_answers_the_next_decision(driver, speed):
    hands = start(driver, scenes.support(), speed)
    hands.game.undo()
    driver.step()
    hands.click("M16")
    driver.click("Attack", times=2)
    driver.wait(3)
    assert hands.game.decision.kind == "support"


def test_a_double_click_never_ends_the_other_players_phase(driver):
    hands = start(driver, position(9, {"Q25": "Mtr/609"}, {"H19": "Mtr/JR16a"}))
    driver.click("End phase", times=2)
    assert (hands.game.decision.side, hands.game.view(None).turn) == ("finnish", 9)


@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_a_held_enter_never_answers_the_next_decision(driver, speed):
    hands = start(driver, scenes.first_day("combat"), speed)
    hands.click("M16")
    driver.press("Enter", repeats=40)
    assert hands.game.decision.kind == "support"


def test_losses_are_chosen_on_the_map(driver):
    hands = start(driver, scenes.losses(), own_dice=True)
    driver.click("Step from MG/1/JR16a")
    driver.press("Enter")
    view = hands.game.view(None)
    assert view.units["MG/1/JR16a"].reduced
    assert not view.units["1/1/JR16"].reduced
    assert where(hands.game, "1/1/JR16") == parse_hex("M16")


def test_a_night_raid_is_made_from_its_sheet(driver):
    hands = start(driver, scenes.night())
    hands.click("I16")
    driver.press("K")
    hands.click("O19")
    driver.press("Enter")
    raid = next(e for e in hands.game.history if isinstance(e, ev.Rolled) and e.test == "raid")
    assert set(raid.units) == {"1/1/JR16", "2/1/JR16", "Pajari"}


def test_real_dice_are_typed_in(driver):
    hands = start(driver, scenes.dice(), own_dice=True)
    driver.press("6", "5", "Enter")
    assert next(e for e in hands.game.history if isinstance(e, ev.Fought)).dice == (6, 5)


@pytest.mark.parametrize("size", [(1280, 720), (800, 450), (1920, 1080)])
def test_the_hover_card_shows_the_whole_stack_inside_the_window(driver, size):
    driver.resize(size)
    hands = start(driver, scenes.first_day("action"))
    driver.hover(hands.spot("M16"))
    for text in ("M16 · Hotel", "in Finnish supply", "1/1/JR16", "MG/1/JR16a", "Pajari"):
        assert driver.shows(text)
    assert all(driver.app.ui.rect.contains(rect) for text, rect in driver.app.ui.texts if "Pajari" in text)
    assert not driver.problems()


@pytest.mark.parametrize("scenario", ["17.5", "17.12"])
def test_a_large_setup_has_a_checklist_and_no_dead_end(driver, scenario):
    hands = start(driver, Game.new(load_scenario(scenario), options={"all"}), mode="solitaire")
    for _ in range(2):
        driver.click("Checklist")
        assert driver.shows("to go")
        assert not driver.problems()
        driver.click("Suggest")
        assert driver.control("Checklist: all done")
        driver.press("Enter")
        driver.press(*["Enter"] * len(driver.app.dialogs))
    assert hands.game.decision.kind != "setup"


def test_an_advance_can_take_a_waypoint(driver):
    game = position(9, {"F18": "1/1/609 2/1/609 3/1/609"}, {"F17": "1/1/JR16"}, phase="combat")
    game.submit(Attack(("1/1/609", "2/1/609", "3/1/609"), "F17"))
    roll(game, 9)  # 3:1, so 0/3
    game.submit(TakeLosses(retreat=3))
    for hex_ in ("F16", "F15", "F14"):
        game.submit(Retreat(("1/1/JR16",), hex_))
    hands = start(driver, game)
    hands.click("E17", shift=True)
    hands.click("E16")
    assert [e.hex for e in game.history if isinstance(e, ev.Moved)][-3:] == list(hexes("F17 E17 E16"))


def test_a_click_on_the_supply_source_offers_to_leave_the_map(driver):
    hands = start(driver, position(9, {"V28": "1/1/609", "Q25": "2/1/609"}, {"H19": "1/1/JR16"}))
    hands.click("V28")
    hands.click("X28")
    driver.click("Leave the map")
    assert hands.game.view(None).units["1/1/609"].status == "exited"


def test_the_map_stays_at_an_assault_once_it_is_over(driver):
    soviet = {"O20": "1/1/609 2/1/609 3/1/609", "X2": "6/2/609"}
    hands = start(driver, position(10, soviet, {"O19": "1/1/JR16-", "W2": "2/1/JR16"}), own_dice=True)
    hands.give(Assault(("1/1/609", "2/1/609", "3/1/609"), (), parse_hex("O19")))
    hands.give(EnterDice((1, 2)))
    while hands.game.decision.kind != "action":
        hands.give(hands.game.decision.default)
    camera = hands.screen.board.camera
    driver.until(lambda: not camera.moving)
    assert parse_hex("O19") in camera.visible_hexes()
