"""Notes, the umpire and Try it, worked through the window."""

import pytest

from redwinter.engine import EndPhase, Move, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes
from redwinter.engine.queries.victory import score
from redwinter.storage import library
from redwinter.storage.loading import load_match
from redwinter.storage.notes import Note
from redwinter.ui.play.tools.umpire import read_number
from redwinter.ui.shared import routes
from tests.engine.table import where
from tests.ui.play.hands import Hands, start
from tests.ui.play.test_secrets import foggy
from tools.scenes import first_day


def go_to(driver, hex_):
    driver.press("G")
    driver.type(hex_)
    driver.press("Enter")


def written(hands):
    return [(note.caption, note.text, note.shared) for note in hands.screen.match.notes]


def test_notes_by_keyboard_are_saved_and_can_be_erased(driver):
    hands = start(driver, first_day("action"))
    driver.press("Ctrl+N")
    go_to(driver, "M16")
    driver.press("Space")
    driver.type("<b>4.5 VP</b>")
    driver.press("Enter", "S", "2", "Down", "Space")
    driver.type("Rally")
    driver.press("Enter", "3", "Space", "Down", "Down", "Space", "Enter")
    wanted = [("Note at M16", "<b>4.5 VP</b>", False), ("Marker at M17", "Rally", True)]
    assert written(hands) == [*wanted, ("Arrow from M17 to M19", "", True)]
    assert load_match(library.latest().path).notes == hands.screen.match.notes
    driver.press("Delete")
    assert written(hands) == wanted
    driver.press("Ctrl+Z")
    assert len(written(hands)) == 3
    driver.press("Esc")
    assert hands.mode
    assert not hands.game.last_decider


def test_an_arrow_can_be_dragged_and_a_note_rewritten(driver):
    note = Note(side="soviet", turn=3, hexes=("L19",), text="old\0")
    hands = start(driver, first_day("action"), notes=(note,))
    driver.press("Esc")
    driver.click("Notes and arrows")
    hands.click("L19")
    driver.type("new")
    driver.click("Keep")
    driver.click("Arrow")
    driver.drag(hands.spot("L19"), hands.spot("K18"))
    assert written(hands) == [("Note at L19", "new", False), ("Arrow from L19 to K18", "", False)]


def test_at_one_screen_a_private_note_shows_only_while_its_side_decides(driver):
    hands = start(
        driver, first_day("action"), notes=(Note(side="soviet", turn=3, hexes=("L19",), text="feint"),)
    )
    driver.hover(hands.spot("L19"))
    assert driver.shows("feint")
    while hands.game.decision.side == "soviet":
        hands.give(EndPhase())
    driver.press("Ctrl+N")
    driver.hover(hands.spot("L19"))
    assert not driver.shows("feint")


@pytest.mark.parametrize("item", ["Notes and arrows", "Try it", "Umpire"])
def test_none_is_a_way_round_the_curtain(driver, item):
    hands = start(driver, foggy())
    hands.settle()
    hands.end_phase()
    assert hands.screen.session.awaited == "finnish"
    driver.press("Ctrl+T", "Esc")
    assert driver.screen is hands.screen
    assert driver.control(item).disabled


def test_the_umpire_by_mouse_once_both_agree(driver):
    hands = start(driver, first_day("action"))
    game = hands.game
    driver.press("Ctrl+U")
    driver.click("We both agree")
    hands.click("L16")
    driver.click("Flip")
    hands.click("K18")
    assert where(game, "2/1/JR16") == "K18"
    driver.drag(hands.spot("K18"), hands.spot("M17"))
    assert driver.shows("both sides")
    driver.click("Dead Pool")
    driver.click("Off the map")
    driver.click("Finns")
    driver.click("3/1/JR16")
    hands.click("J16")
    driver.click("Dug-In")
    assert (where(game, "2/1/JR16"), where(game, "3/1/JR16")) == ("dead_pool", "J16")
    assert game.view(None).is_dug_in(parse_hex("J16"))
    assert driver.shows("Umpire")
    for _ in range(5):
        driver.press("Ctrl+Z")
    assert (where(game, "2/1/JR16"), where(game, "3/1/JR16")) == ("L16-", "dead_pool")
    assert driver.problems() == []


def test_the_umpire_by_keyboard_against_the_computer(driver):
    hands = start(driver, first_day("action"), players={"soviet": "human", "finnish": "easy"})
    driver.press("Ctrl+U")
    go_to(driver, "O18")
    driver.press("Space", "1", "Down", "W")
    assert (where(hands.game, "MG/2/609"), where(hands.game, "IG/609")) == ("O18", "O19")
    driver.tab_to("Ammo, VPs")
    driver.press("Enter")
    for label, text in (("Finnish ammo", "2"), ("Soviet VPs", "many"), ("Soviet VPs", "4,5")):
        driver.tab_to(label)
        driver.press("Ctrl+A")
        driver.type(text)
        driver.press("Enter")
        assert driver.shows("as a number") == (text == "many")
    view = hands.game.view(None)
    assert (view.ammo["finnish"], score(view)["soviet"]) == (2, 4.5)


@pytest.mark.parametrize(
    ("text", "number"),
    [("4½", 4.5), (" 4,25 ", 4.25), ("−3", -3), ("-¾", -0.75), ("1,000", None), ("", None), ("nan", None)],
)
def test_figures_are_read_as_people_type_them(text, number):
    assert read_number(text) == number


def test_by_file_the_opponent_is_told_of_the_umpire(driver):
    hands = start(driver, first_day("action"), mode="by_file", local_side="soviet")
    driver.press("Ctrl+U", "Enter")
    hands.click("L16")
    driver.press("F", "Enter")
    while not hands.screen.session.awaited:
        driver.press("E")
        if driver.app.dialogs:
            driver.press("Enter")
    driver.app.go(routes.ToFile(hands.screen.match.export()))
    driver.wait(0.2)
    driver.click("Open it anyway")
    driver.click("I play the Finns")
    assert any("umpire: 2/1/JR16 back to full strength" in toast.text for toast in driver.app.toasts)


def test_trying_it_plays_both_sides_and_returns_to_the_untouched_game(driver, home):
    real = start(driver, first_day("action"), players={"soviet": "human", "finnish": "easy"})
    record, files = real.game.record(), set(home.rglob("*.redwinter"))
    driver.press("Ctrl+T")
    hands = Hands(driver)
    assert driver.shows("Trying it")
    hands.give(Move(("MG/2/609",), hexes("N18")))
    while hands.game.decision.side == "soviet":
        hands.give(EndPhase())
    hands.give(Move(("2/1/JR16",), hexes("K15")))
    driver.press("Ctrl+S", "Shift+P", "Esc", "P", "Space")
    driver.click("Start again")
    assert (where(hands.game, "MG/2/609"), where(hands.game, "2/1/JR16")) == ("O18", "L16-")
    assert driver.problems() == []
    driver.press("Ctrl+T")
    assert driver.screen is real.screen
    assert (real.game.record(), set(home.rglob("*.redwinter"))) == (record, files)


def test_a_try_that_ends_the_game_says_so_and_ends_nothing(driver):
    real = start(driver, first_day("action", turn=5))
    driver.press("Ctrl+T")
    copy = driver.screen.match.game
    while decision := copy.decision:
        driver.screen.submit(decision.default)
    driver.until(lambda: driver.shows("would end the game"))
    driver.press("Enter")
    assert driver.screen is real.screen
    assert not any(isinstance(event, ev.GameEnded) for event in real.game.history)


def test_in_a_review_it_starts_from_the_point_shown(driver):
    hands = start(driver, first_day("action"))
    hands.give(Move(("MG/2/609",), hexes("N18")))
    driver.press("Shift+P", ",", "Ctrl+T")
    assert where(driver.screen.match.game, "MG/2/609") == "O18"
    assert driver.shows("Trying it")
