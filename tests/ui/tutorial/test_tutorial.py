"""The tutorial, played through the window by someone who does only what its card says."""

import re
from random import Random

import pygame
import pytest

from redwinter.engine import Game, hex_name, load_scenario, parse_hex
from redwinter.engine.queries.board import column_of, row_of
from redwinter.engine.queries.victory import score
from redwinter.storage import library
from redwinter.storage.match import Match
from redwinter.storage.settings import StandingOrders
from redwinter.ui.learn.tutorial.lessons import LESSONS
from redwinter.ui.play import control_keys
from redwinter.ui.screens.menu import MenuScreen
from redwinter.ui.shared import routes

TITLES = [lesson.title for lesson in LESSONS]


class Pupil:
    def __init__(self, driver, speed="instant"):
        driver.app.settings.animation = speed
        driver.press("T")
        self.driver, self.screen = driver, driver.screen
        self.game = self.screen.session.match.game

    @property
    def title(self):
        return self.screen.lesson.title

    def unit(self, id_):
        return self.game.view(None).units[id_]

    def settle(self):
        def is_asked():
            on_show = self.screen.cue or {"Next", "Play The First Day"} & set(self.driver.labels())
            return on_show and not self.screen.animating

        self.driver.step()
        self.driver.until(is_asked, limit=300)

    def click_hex(self, hex_):
        self.driver.click(self.screen.board.camera.to_screen(hex_))

    def by_mouse(self, cue):
        if not cue:
            self.driver.click("Next")
        elif cue.control:
            self.driver.click(self.driver.app.ui.px(self.driver.app.ui.find(cue.control).exposed).center)
        elif "Show me where" in self.driver.labels():
            self.driver.click("Show me where")
        else:
            self.click_hex(cue.hex)

    def by_keyboard(self, cue):
        press, map_input = self.driver.press, self.screen.map_input
        if not cue or cue.control:
            control = self.driver.app.ui.find(cue.control) if cue else self.driver.control("Next")
            press(control.hotkey)
            return
        for _ in range(30):
            if map_input.cursor == cue.hex:
                break
            here = map_input.cursor or cue.hex
            across, down = column_of(cue.hex) - column_of(here), row_of(cue.hex) - row_of(here)
            press(("Right" if across > 0 else "Left") if across else "Down" if down > 0 else "Up")
        assert map_input.cursor == cue.hex
        press("Space")

    def play(self, until=TITLES[-1], act=None, before=lambda: None):
        for _ in range(150):
            self.settle()
            if self.title == until:
                return
            before()
            self.settle()
            if self.title != until:
                (act or self.by_mouse)(self.screen.cue)
        raise AssertionError(f"stranded in {self.title!r} at {self.screen.cue}")

    def has_won(self):
        # Two flags at 3 and a company destroyed at 3, against one flag and one company reduced (17.0.3).
        points = score(self.game.view(None))
        return self.game.outcome.winner == "soviet" and points == {"soviet": 9, "finnish": 4}


@pytest.fixture
def pupil(driver):
    return Pupil(driver)


def test_by_mouse_every_lesson_is_met_and_can_be_read_whole(driver):
    pupil, met = Pupil(driver, "normal"), []

    def look():
        lesson, cue = pupil.screen.lesson, pupil.screen.cue
        met.append(lesson.title)
        assert driver.problems() == []
        assert "lesson bar" not in driver.labels(), f"{lesson.title} needs scrolling"
        assert driver.shows(lesson.text)
        assert not cue or driver.shows(cue.text)
        assert "Show me where" not in driver.labels()

    pupil.play(before=look)
    look()
    assert list(dict.fromkeys(met)) == TITLES
    assert pupil.has_won()


def test_by_keyboard_alone_and_on_into_a_game_against_the_easy_computer(pupil, driver):
    pupil.play(act=pupil.by_keyboard)
    assert pupil.has_won()
    driver.press("Enter", "Enter")
    match = driver.screen.match
    assert match.game.scenario.beginner
    assert match.players == {"soviet": "human", "finnish": "easy"}
    assert match.mode == "solitaire"
    assert len(driver.app.screens) == 2


def test_what_the_cards_say_is_what_the_engine_does(pupil, driver):
    def place(id_):
        return hex_name(pupil.unit(id_).hex)

    pupil.play("An Assault")
    pupil.play("Zones of control")
    assert driver.shows("7: attacker owes 0")
    assert (pupil.unit("1/PPP7").status, place("1/1/609")) == ("dead_pool", "O20")
    pupil.by_mouse(pupil.screen.cue)
    assert pupil.screen.mode.reach[parse_hex("O19")].stops
    pupil.play("Losses")
    assert driver.shows("Suppressed")
    assert driver.shows("5: attacker owes 1, defender 1")
    assert place("1/1/JR16") == "N18"
    pupil.play("Advancing")
    assert (pupil.unit("5/2/609").reduced, pupil.unit("5/2/609").cs) == (True, 3)
    pupil.play("Retreating")
    assert driver.shows("9: attacker owes 0, defender 1")
    pupil.play("Recovery")
    assert pupil.game.view(None).is_night
    pupil.play("A night march")
    assert not pupil.unit("5/2/609").reduced
    pupil.by_mouse(pupil.screen.cue)
    assert driver.shows("10 MP")
    assert pupil.screen.mode.reach[parse_hex("K20")].cost > 2 * 5  # in half MPs: too far by day
    pupil.play("The cold")
    assert set(pupil.game.view(None).bonfires) == {parse_hex("O22")}
    pupil.play("How a game is won")
    reduced = [unit.id for unit in pupil.game.view(None).units_of("soviet") if unit.reduced]
    assert (reduced, place("3/1/609")) == (["3/1/609"], "K20")


def test_a_lesson_is_two_or_three_sentences():
    for lesson in LESSONS:
        assert len(re.findall(r"\.(?: |$)", lesson.text)) in (2, 3), lesson.title


def test_a_wrong_click_gets_a_kind_word_and_changes_nothing(pupil, driver):
    def stray():
        cue, before = pupil.screen.cue, (len(pupil.game.history), pupil.title)
        wrong = [lambda: pupil.click_hex(parse_hex("N21"))]
        if cue and cue.control != control_keys.END_PHASE and "End phase" in driver.labels():
            wrong.append(lambda: driver.click("End phase"))
        for slip in wrong:
            driver.app.toasts.clear()
            slip()
            if driver.app.dialogs:  # ending the night's phase without a Bonfire is asked about first
                driver.press("Enter")
            assert (len(pupil.game.history), pupil.title) == before
            assert pupil.screen.cue == cue
            assert (cue.text if cue else "Press Next") in driver.app.toasts[-1].text

    pupil.play(before=stray)
    assert pupil.has_won()


def test_undo_and_redo_take_the_lesson_with_them_and_stop_at_the_dice(pupil, driver):
    pupil.play("An Assault")
    driver.press("Ctrl+Z")
    assert (pupil.title, hex_name(pupil.unit("Mtr/609").hex)) == ("Moving", "P25")
    driver.press("Ctrl+Y")
    assert (pupil.title, hex_name(pupil.unit("Mtr/609").hex)) == ("An Assault", "O22")
    pupil.play("Zones of control")
    driver.press("Ctrl+Z")
    assert pupil.title == "Zones of control"
    assert driver.shows("Undo stops")


def test_standing_orders_answer_no_lesson(driver):
    driver.app.settings.soviet_orders = StandingOrders(losses="automatic", advances="automatic")
    pupil = Pupil(driver)
    pupil.screen.match.orders["soviet"] = driver.app.settings.soviet_orders
    for title in ("Losses", "Advancing", "Retreating"):
        pupil.play(title)
        driver.wait(2)
        assert pupil.title == title


@pytest.mark.parametrize(("seed", "speed"), [(1, "instant"), (2, "normal")])
def test_no_fidgeting_strands_it(driver, seed, speed):
    rng, pupil = Random(seed), Pupil(driver, speed)
    keys = [
        "Esc",
        "Ctrl+Z",
        "Ctrl+Y",
        "Ctrl+Shift+Z",
        "Ctrl+S",
        "N",
        "1",
        "2",
        "D",
        "R",
        "F",
        "E",
        "S",
        "A",
        "V",
        "Z",
        "L",
        "T",
        "P",
        "Shift+P",
        "B",
        "F1",
        "Home",
        "Space",
    ]
    sizes = [(800, 450), (1280, 720), (900, 700)]

    def act(cue):
        pupil.by_mouse(cue)
        for _ in range(rng.randrange(4)):  # also while the last click is still being shown
            match rng.randrange(8):
                case 0:
                    driver.resize(rng.choice(sizes))
                case 1:
                    middle = pupil.screen.board.camera.viewport.center
                    driver.drag(middle, (middle[0] + 300, middle[1]), pygame.BUTTON_MIDDLE)
                case 2:
                    pupil.click_hex(rng.choice(list(pupil.game.view(None).stacks["soviet"])))
                case _:
                    driver.press(rng.choice(keys))
            if driver.app.dialogs or driver.screen is not pupil.screen:
                driver.press("Esc")

    pupil.play(act=act)
    assert pupil.has_won()


@pytest.mark.parametrize("way_out", [("Leave the tutorial",), ("Menu", "Leave")])
def test_it_can_be_left_and_continue_is_still_the_players_own_game(driver, home, way_out):
    driver.app.go(routes.ToGame(Match(Game.new(load_scenario("17.7")), name="My own game")))
    driver.app.home()
    driver.step()
    own, saves = library.latest().path, set(home.rglob("*" + library.latest().path.suffix))
    pupil = Pupil(driver)
    pupil.play("Zones of control")
    driver.press("Ctrl+S")
    assert driver.shows("not saved")
    for label in way_out:
        driver.click(label)
    assert isinstance(driver.screen, MenuScreen)
    assert driver.screen.latest.path == own
    assert set(home.rglob("*" + own.suffix)) == saves


def test_start_again_begins_at_the_first_lesson(pupil, driver):
    pupil.play("An Assault")
    driver.press("Esc")
    driver.click("Start again")
    assert driver.shows("Lesson 1 of")
    assert len(driver.app.screens) == 2
