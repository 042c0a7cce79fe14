"""Standing orders, Fog of War's curtain, the computer, tournaments, play by file, and looking back."""

import time

import pytest

from redwinter.ai import Advice
from redwinter.engine import Attack, EndPhase, Game, Move, Shot, Support, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.counters import SIDES
from redwinter.storage import folders
from redwinter.storage.loading import load_match
from redwinter.storage.settings import StandingOrders
from redwinter.ui.screens.end import EndScreen
from tests.ui.play.hands import Hands, start
from tools import scenes

HOTEL_ATTACK = Attack(("1/1/609", "2/1/609", "3/1/609"), parse_hex("M16"))
AUTOMATIC = StandingOrders(support="automatic", losses="automatic", advances="automatic")


def apart(**more):
    finnish = {"H19": "1/1/JR16 MG/1/JR16a"}
    return position(9, {"Q25": "1/1/609 2/1/609-"}, finnish, own_dice=False, **more)


def happened(game, kind):
    return [event for event in game.history if isinstance(event, kind)]


def wait_for(driver, condition):
    """The computer thinks in another process, which takes real time."""
    driver.until(lambda: condition() or time.sleep(0.02), limit=6000)


def test_standing_orders_answer_for_the_defender(driver):
    hands = start(
        driver, scenes.first_day("combat"), orders={"finnish": AUTOMATIC, "soviet": StandingOrders()}
    )
    hands.give(HOTEL_ATTACK)
    assert any(fired.side == "finnish" for fired in happened(hands.game, ev.Fired))
    assert hands.mode.side == "soviet"


def test_fire_can_be_held(driver):
    orders = {"finnish": StandingOrders(support="hold"), "soviet": StandingOrders()}
    hands = start(driver, scenes.first_day("combat"), orders=orders)
    hands.give(HOTEL_ATTACK)
    assert happened(hands.game, ev.Fought)
    assert not happened(hands.game, ev.Fired)


def test_fog_of_war_hides_the_hand_over_and_the_stacks(driver):
    hands = start(driver, apart(options=["20.7"]))
    assert driver.shows("Over to the Soviets")
    driver.press("Enter")
    driver.hover(hands.spot("H19"))
    assert driver.shows("1/1/JR16")
    assert not driver.shows("MG/1/JR16a")
    hands.end_phase()
    assert driver.shows("Over to the Finns")
    assert not driver.shows("Menu")


def test_odds_against_a_hidden_stack_are_estimates(driver):
    game = position(5, {"O20": "1/1/609"}, {"O19": "1/1/JR16 MG/1/JR16a"}, phase="combat", options=["20.7"])
    hands = start(driver, game, mode="solitaire")
    hands.click("O19")
    assert driver.shows("Estimate")
    assert not driver.shows("MG/1/JR16a")


def test_one_person_playing_both_sides_meets_no_curtain(driver):
    hands = start(driver, apart(options=["20.7"]), mode="solitaire")
    hands.end_phase()
    assert hands.mode.side == "finnish"
    assert hands.screen.session.seat.viewer == "finnish"


def test_a_take_back_passes_the_dice_and_is_logged(driver):
    hands = start(driver, apart(), mode="solitaire", take_backs=True)
    hands.click("Q25")
    driver.click("Recover")
    driver.press("Ctrl+Z")
    assert not happened(hands.game, ev.Rolled)
    assert driver.shows("Taken back")
    assert not driver.shows("Recovery: 2/1/609")


def test_take_backs_end_when_a_second_person_sits_down(driver):
    players = {"soviet": "human", "finnish": "random"}
    hands = start(driver, apart(), mode="hotseat", players=players, take_backs=True)
    driver.click("Menu")
    driver.click("Players and dice")
    driver.click("Human", nth=SIDES.index("finnish"))
    assert not hands.screen.match.take_backs


def supported_defence():
    """The Finnish mortar is about to roll, and then the Soviets for their attack."""
    game = position(10, {"O20": "1/1/609 2/1/609"}, {"O19": "1/1/JR16", "O17": "Mtr/JR16a"}, phase="combat")
    game.submit(Attack(("1/1/609", "2/1/609"), parse_hex("O19")))
    game.submit(Support((Shot("Mtr/JR16a", parse_hex("O20")),)))
    assert (game.decision.kind, game.decision.side) == ("dice", "finnish")
    return game


@pytest.mark.parametrize(
    "way", [{"mode": "solitaire", "players": {"soviet": "human", "finnish": "random"}}, {"mode": "by_file"}]
)
def test_the_game_rolls_for_whoever_is_not_there_and_for_nobody_else(driver, way):
    hands = start(driver, supported_defence(), own_dice=True, **way)
    hands.settle()
    assert hands.game.record().rolled == 2
    assert (hands.mode.decision.kind, hands.mode.side) == ("dice", "soviet")
    assert driver.control("Advise me").disabled
    driver.press("3", "4", "Enter")
    assert happened(hands.game, ev.Fought)[0].dice == (3, 4)


def test_the_computer_plays_its_turn_and_gives_advice(driver):
    hands = start(driver, apart(), mode="solitaire", players={"soviet": "human", "finnish": "easy"})
    hands.end_phase()
    wait_for(driver, lambda: hands.mode and hands.game.view(None).turn == 10)
    assert "other side" in driver.control("Undo").disabled or "roll" in driver.control("Undo").disabled
    driver.press("A")
    wait_for(driver, lambda: driver.shows("Advice:"))
    assert driver.shows("Plan:")
    decision = hands.game.decision
    driver.click("Do that")
    assert hands.game.decision is not decision


def test_a_side_changes_hands_in_mid_game_and_the_computer_plays_itself(driver):
    hands = start(driver, "17.16", mode="solitaire")
    driver.click("Menu")
    driver.click("Players and dice")
    driver.click("Random", nth=0)
    driver.click("Random", nth=1)
    driver.press("Enter")
    wait_for(driver, lambda: isinstance(driver.screen, EndScreen))
    assert hands.game.outcome.winner


def test_a_tournament_ends_after_the_turn_in_which_time_runs_out(driver):
    hands = start(driver, apart(scenario="17.1"), mode="tournament", time_limit=60)
    assert driver.control("Advise me").disabled
    driver.step(3600)  # the laptop slept
    assert hands.screen.match.seconds_played < 1
    for _ in range(7):
        driver.step(9)
    hands.end_phase()
    assert hands.game.decision.side == "finnish"  # the game turn is played out
    hands.end_phase()
    assert isinstance(driver.screen, EndScreen)
    assert hands.game.view(None).turn == 9


def test_by_file_a_turn_is_one_exchange_and_the_opponent_sees_it_replayed(driver):
    hands = start(driver, scenes.first_day("combat"), mode="by_file")
    hands.settle()
    hands.give(HOTEL_ATTACK)
    while hands.game.decision.kind != "combat":
        assert hands.mode.side == "soviet"  # the Finns' interrupts never stop him
        hands.give(hands.game.decision.default)
    driver.press("E")
    driver.click("Export the file to send")
    (sent,) = folders.outbox().iterdir()

    driver.app.settings.animation = "normal"
    driver.drop(sent)
    assert driver.shows("This is the file that you sent")
    driver.click("Open it anyway")
    driver.click("I play the Finns")
    animations = driver.screen.session.animations
    driver.until(lambda: animations.current and isinstance(animations.current.event, ev.Fought))
    Hands(driver).settle()
    assert driver.screen.mode.side == "finnish"


def test_by_file_orders_can_be_left_once_the_turn_is_done_and_go_with_the_file(driver):
    hands = start(driver, apart(scenario="17.1"), mode="by_file", local_side="soviet")
    hands.settle()
    hands.screen.submit(EndPhase())
    driver.wait(1)
    driver.click("Orders for defence")
    driver.click("Ask me if a unit would die")
    assert driver.problems() == []
    driver.click("Done")
    assert driver.problems() == []
    driver.click("Export the file to send")
    (sent,) = folders.outbox().iterdir()
    assert load_match(sent).defence["soviet"].general.ask_for_units


def test_by_file_the_last_turn_is_replayed_before_the_result(driver):
    game = apart(scenario="17.1")
    game.call_time()
    game.submit(EndPhase())
    hands = start(driver, game, mode="by_file", seen=dict.fromkeys(SIDES, len(game.history)))
    hands.settle()
    hands.give(Move(("1/1/JR16",), hexes("I18 I17 I16")))
    hands.give(EndPhase())
    driver.click("Send the result")
    (sent,) = folders.outbox().iterdir()

    driver.drop(sent)
    driver.click("Open it anyway")
    assert driver.screen.session.animations.current.event.units == ("1/1/JR16",)
    driver.until(lambda: isinstance(driver.screen, EndScreen))


def test_continue_returns_to_the_very_decision(driver):
    game = scenes.losses()
    start(driver, game, own_dice=True)
    driver.click("Menu")
    driver.click("Main menu")
    driver.click("Continue")
    resumed = driver.screen.session.match.game
    assert resumed is not game
    assert resumed.decision.options == game.decision.options
    assert driver.shows("1 loss to pay")


def two_moves(driver):
    game = apart()
    for command in (
        Move(("1/1/609",), hexes("P25 P24")),
        EndPhase(),
        Move(("1/1/JR16",), hexes("I18 I17 I16 J16 K15")),
        EndPhase(),
    ):
        game.submit(command)
    return start(driver, game, mode="solitaire")


def test_one_key_replays_the_other_sides_last_turn(driver):
    screen = two_moves(driver).screen
    driver.press("P")
    assert screen.session.animations.current.event.units == ("1/1/JR16",)


def test_a_game_is_stepped_through_and_played_on_from_any_point(driver):
    hands = two_moves(driver)
    driver.press("Shift+P", "[")
    assert hands.screen.view.units["1/1/JR16"].hex == parse_hex("H19")
    driver.click("Play on from here")
    branch = driver.screen.session.match.game
    assert (branch.decision.side, branch.view(None).turn) == ("finnish", 9)
    assert branch.view(None).units["1/1/609"].hex == parse_hex("P24")
    assert hands.game.view(None).turn == 10


def test_a_scenario_made_in_a_review_starts_from_the_position_on_show(driver):
    two_moves(driver)
    driver.press("Shift+P", "[")
    driver.click("Menu")
    driver.click("Make a scenario of this")
    assert driver.screen.draft.scenario.first_turn == 9


def test_advice_is_not_drawn_on_an_earlier_position(driver):
    def reviewed():
        driver.press("Shift+P")
        driver.wait(2)
        picture = driver.app.ui.surface.subsurface(screen.board.camera.viewport).copy()
        driver.press("Esc")
        return picture.get_buffer().raw

    screen = two_moves(driver).screen
    without = reviewed()
    screen.session.advice = Advice(Move(("1/1/609",), hexes("P23 P22")), "Forward.")
    assert reviewed() == without


def test_the_logs_hexes_point_at_the_map(driver):
    hands = two_moves(driver)
    camera = hands.screen.board.camera
    driver.click("Log")
    driver.click("P24")
    driver.until(lambda: not camera.moving)
    assert camera.hex_at(camera.viewport.center) == parse_hex("P24")


def test_the_panels_show_the_track_the_forces_the_score_and_the_dice(driver):
    game = Game.new(load_scenario("17.2"))
    start(driver, game)
    for tab, text in (
        ("Turns", "1/364 at X28"),
        ("Forces", "digging markers"),
        ("Score", "Finnish units reduced: 5"),
        ("Dice", "no dice yet"),
    ):
        driver.click(tab)
        assert driver.shows(text)
        assert not driver.problems()
