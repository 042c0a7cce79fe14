"""The forecast on the sheet, the shortcuts, and the traps that they must not become."""

import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from redwinter.engine import Attack, BreakDown, Game, Place, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.danger import Threats
from redwinter.engine.queries.setup import Draft, Setup
from redwinter.storage.loading import load_match
from redwinter.ui.play.modes import stack_picker
from tests.engine.table import FINN, RED, RED_2, TWO_REDS, attack, ids, only, where
from tests.ui.driver import Driver
from tests.ui.play.hands import start
from tools import scenes


@pytest.fixture
def driver():
    with Driver((1366, 768)) as driver:
        yield driver


def solitaire(driver, game, **more):
    return start(driver, game, mode="solitaire", own_dice=game.own_dice, **more)


def test_the_three_jobs_take_few_inputs():
    tool = Path(__file__).parents[3] / "tools" / "count_inputs.py"
    run = subprocess.run([sys.executable, tool], capture_output=True, check=True)
    assert json.loads(run.stdout) == {"combat": 5, "recover_five": 2, "retreat": 1}


def test_the_reach_of_the_next_stack_is_ready_before_the_key_asks_for_it(driver, monkeypatch):
    hands = solitaire(driver, position(9, {"O22": RED, "R25": RED_2}, {"E13": FINN}))
    driver.press("N")
    first = hands.mode.picked
    driver.wait(2)
    monkeypatch.setattr(stack_picker, "reach_of", lambda *_: pytest.fail("it was sought only now"))
    driver.screen.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_n, mod=0, unicode="n"))
    assert {*first, *hands.mode.picked} == {RED, RED_2}
    assert hands.mode.reach


# The sheet


def test_the_sheet_names_the_answer_and_the_costs_above_the_fold(driver):
    hands = solitaire(driver, scenes.big_attack())
    hands.click("M16")
    for words in ("Hex taken", "AT/JR16", "5/KTR12", "uses 1 of 5 ammo", "gone for 1 to 6 turns"):
        assert driver.shows(words)
    assert all(driver.control(id_).exposed.h > 20 for id_ in hands.mode.modifiers)
    before = hands.mode.outlook.prospects.emptied
    driver.click("3/354")
    assert hands.mode.outlook.prospects.emptied > before
    assert not driver.problems()


def test_tick_all_goes_once_there_is_nothing_left_to_tick(driver):
    solitaire(driver, scenes.big_attack()).click("M16")
    driver.click("Tick all")
    assert "Tick all" not in driver.labels()


def test_the_combat_phase_opens_on_an_attack_rather_than_a_far_shot(driver):
    game = position(9, {"N17": RED, "L27": "MG/1/609"}, {"M16": FINN, "L25": "2/1/JR16"})
    hands = solitaire(driver, game)
    camera = hands.screen.board.camera
    camera.centre_on(parse_hex("L28"), smooth=False)
    hands.end_phase()
    driver.until(lambda: not camera.moving)
    assert parse_hex("M16") in camera.visible_hexes()


def test_the_loss_picker_says_what_was_rolled(driver):
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": "1/1/JR16 2/1/JR16"}, phase="combat")
    game.submit(Attack(ids(TWO_REDS), "E10"))
    roll(game, 2)  # 3/0 at 1:1
    solitaire(driver, game)
    assert driver.shows("At 1:1 the dice gave you 3 losses, and them 0.")


def test_a_single_loss_that_must_be_a_step_offers_no_retreat(driver):
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": "1/1/JR16 2/1/JR16"}, phase="combat")
    game.submit(Attack(ids(TWO_REDS), "E10"))
    roll(game, 7)  # 1/0 at 1:1
    solitaire(driver, game)
    assert driver.shows("Lose 1 step")
    assert not driver.shows("retreat")


def test_the_assault_sheet_says_that_the_winner_must_go_in(driver):
    hands = solitaire(driver, scenes.first_day("action"))
    hands.click("N17")
    hands.click("M16")
    assert "you must enter it" in " ".join(" ".join(driver.texts()).split())


def test_the_defender_sees_it_from_his_side_and_keeps_the_354th(driver):
    soviets = {"E10": RED, "B10": "Mtr/609", "support": "1/354"}
    game = position(soviet=soviets, finnish={"F10": FINN}, phase="combat", phasing="finnish")
    attack(game, FINN, "E10")
    hands = solitaire(driver, game)
    assert hands.mode.picked == ["Mtr/609"]
    assert driver.shows("Hex given up")
    driver.click("Mtr/609")
    assert driver.shows("56%")  # at 1:1 the defender owes on a 6, or on 8 and more: 20 in 36


def test_the_loss_picker_counts_the_toll_and_guards_the_game(driver):
    hands = solitaire(driver, scenes.dear_retreat())
    assert {"Stand, lose 2 steps", "Retreat 1 hex, lose 2 steps"} <= set(driver.labels())
    assert hands.mode.payment.retreat == 0
    assert not driver.shows("unhurt")
    driver.click(f"Step from {RED}")  # the reduced company, whose death ends the game
    assert driver.shows("This loses the game")
    driver.press("Enter", "Enter")
    assert not hands.game.outcome


def test_a_step_lost_in_a_zone_is_not_announced_again_while_it_is_paid(driver):
    hands = solitaire(driver, scenes.dear_retreat())
    driver.click("Retreat 1 hex")
    assert driver.shows("Even the best way back")
    driver.press("Enter", "Enter")
    hands.settle()
    assert hands.mode.bill.cause == "retreat"
    assert not driver.shows("Even the best way back")
    assert not driver.shows("the dice gave")


def test_two_stacks_retreat_on_one_key(driver):
    game = position(soviet={"F10": RED, "F11": RED_2}, finnish={"E10": "1/1/JR16 2/1/JR16"}, phase="combat")
    game.submit(Attack(ids(TWO_REDS), "E10"))
    roll(game, 2)  # 3/0 at 1:1
    solitaire(driver, game)
    driver.press("Enter")
    assert game.decision.kind == "retreat"
    driver.press("Enter")
    driver.wait(1)
    assert len([e for e in only(ev.Moved, game.history) if e.gait == "retreat"]) == 4


def test_both_sides_retreat_from_one_fight(driver):
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": "1/1/JR16 2/1/JR16"}, phase="combat")
    game.submit(Attack(ids(TWO_REDS), "E10"))
    roll(game, 6)  # 2/1 at 1:1
    hands = solitaire(driver, game)
    for side in ("finnish", "soviet"):
        assert (game.decision.side, game.decision.kind) == (side, "losses")
        hands.give(next(option for option in game.decision.options if option.retreat))
        hands.give(game.decision.default)
    assert {e.side for e in only(ev.Moved, game.history) if e.gait == "retreat"} == {"finnish", "soviet"}


# Moving


def test_a_click_picks_a_friend_and_a_second_joins_him(driver):
    hands = solitaire(driver, scenes.rear_area())
    hands.click("R27")
    hands.click("Q25")
    assert (where(hands.game, "4/2/609"), hands.mode.picked) == ("R27-", [RED, RED_2])
    hands.click("Q25")
    assert where(hands.game, "4/2/609") == "Q25-"


def test_a_stack_is_dragged_onto_another(driver):
    hands = solitaire(driver, scenes.rear_area())
    centre = hands.screen.board.camera.centre
    driver.drag(
        hands.screen.board.camera.to_screen(parse_hex("R27")),
        hands.screen.board.camera.to_screen(parse_hex("Q25")),
    )
    assert where(hands.game, "4/2/609") == "Q25-"
    assert hands.screen.board.camera.centre == centre


def test_the_hex_pressed_is_the_hex_clicked_while_the_map_glides(driver):
    hands = solitaire(driver, scenes.rear_area())
    camera, at = hands.screen.board.camera, hands.spot("Q25")
    driver.hover(at)
    camera.centre_on(parse_hex("F18"))
    driver.post(pygame.MOUSEBUTTONDOWN, pos=at, button=1, touch=False)
    driver.wait(0.5)
    driver.post(pygame.MOUSEBUTTONUP, pos=at, button=1, touch=False)
    driver.step()
    assert (camera.hex_at(at), hands.mode.hex) == (parse_hex("Q25"), parse_hex("Q25"))


def test_the_dice_are_put_away_and_a_hopeless_recovery_is_refused(driver):
    # Weary, and too near the enemy for a bonus: no die reaches 6.
    game = position(24, {"N18": f"{RED}-", "Q25": f"{RED_2}-"}, {"M16": FINN}, own_dice=False)
    hands = solitaire(driver, game)
    hands.click("N18")
    assert "No roll can succeed" in driver.control(f"Recover {RED}, 0%").disabled
    driver.press("Esc", "E")
    assert driver.shows(f"{RED_2} could still try to recover")
    assert driver.shows("dig")
    driver.press("Esc", "R", "Enter")
    driver.wait(1)
    assert [e.units for e in only(ev.Rolled, game.history)] == [(RED_2,)]
    assert driver.shows(f"Recovery, {RED_2}")
    driver.wait(3)
    assert not driver.shows(f"Recovery, {RED_2}")


@pytest.mark.parametrize(
    ("turn", "finnish", "more", "words"),
    [
        (3, "N17", {}, None),  # the work would only begin
        (3, "F18", {"digging_in": "F18"}, "Dug-In at once"),
        (5, "N17", {}, "Dug-In at once"),  # by night one action is enough (14.5), and the enemy is near
        (5, "A13", {}, None),
        (3, "G18", {"scenario": "17.2"}, "Dug-In scores there"),  # in the village
    ],
)
def test_end_phase_asks_about_digging_only_when_it_matters(driver, turn, finnish, more, words):
    solitaire(driver, position(turn, {"Q25": RED, "O20": RED_2}, {finnish: FINN}, phasing="finnish", **more))
    driver.press("E")
    assert words in " ".join(driver.texts()) if words else not driver.app.dialogs


def test_the_legend_names_only_the_marks_on_the_map(driver):
    hands = solitaire(driver, position(9, {"X28": RED, "H19": RED_2}, {"F18": FINN}))
    hands.click("X28")
    assert not driver.shows("Red stripes")
    driver.press("Esc")
    hands.click("H19")
    assert driver.shows("Red stripes")


def test_an_open_table_does_not_squeeze_the_next_sheet(driver):
    hands = solitaire(driver, scenes.big_attack())
    driver.click("Forces")
    hands.click("M16")
    assert all(driver.control(id_).exposed.h > 20 for id_ in hands.mode.modifiers)


def marching(driver, goal, **match):
    game = position(1, {"X28": "Mtr/609"}, {"F18": FINN}, scenario="17.2", own_dice=False)
    hands = start(driver, game, **match)
    hands.settle()
    hands.click("X28")
    hands.click(goal)
    assert where(game, "Mtr/609") == "X28"  # one stray click moves nothing
    driver.press("Enter")
    hands.settle()
    return hands


def end_phases(hands, until_turn):
    while (view := hands.game.view(None)).turn < until_turn or view.phase != "action":
        hands.driver.press("E")
        hands.driver.wait(0.3)
        if hands.driver.app.dialogs:
            hands.driver.press("Enter")
        hands.settle()


def test_a_march_goes_on_by_itself_and_stops_short_of_danger(driver):
    hands = marching(driver, "I17", mode="solitaire")
    first = where(hands.game, "Mtr/609")
    end_phases(hands, 4)
    view, last = hands.game.view(None), where(hands.game, "Mtr/609")
    assert "X28" != first != last
    assert not Threats(view, "soviet").at(parse_hex(last))
    driver.press("E")
    driver.wait(0.3)
    assert driver.shows("halted")
    driver.press("Esc")
    driver.click("Cancel")
    assert not hands.screen.seat.marches


def test_a_march_is_saved_and_never_sent(driver, tmp_path):
    hands = marching(driver, "P25", mode="by_file")
    match = hands.screen.session.match
    match.write(tmp_path / "own.redwinter")
    assert [note.marchers for note in load_match(tmp_path / "own.redwinter").notes] == [("Mtr/609",)]
    assert json.loads(match.export().read_text("utf-8"))["notes"] == []
    assert not hands.screen.session.host.seat("finnish").notes


# Setup


@pytest.mark.parametrize("options", [(), ("20.2",)])
def test_enter_places_the_rest_and_keeps_what_was_placed(driver, options):
    game = Game.new(load_scenario("17.12"), options=options)
    while game.decision.side != "finnish":
        game.submit(game.decision.default)
    setup = Setup.of(game.view(None), "finnish")
    hex_ = min(setup.hexes_for(FINN, Draft()))
    game.submit(Place((FINN,), hex_))
    if options:
        game.submit(BreakDown(FINN))
    placed = game.view(None).units_at(hex_)
    hands = solitaire(driver, game)
    driver.press("Enter")
    driver.until(lambda: hands.mode and not hands.mode.finish.disabled, limit=200)
    assert {game.view(None).units[u.id].hex for u in placed} == {hex_}
