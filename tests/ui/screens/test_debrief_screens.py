import multiprocessing
import time

from redwinter.engine import hex_name
from redwinter.storage import folders
from redwinter.storage.match import Match
from redwinter.ui.screens.debrief import DebriefScreen
from redwinter.ui.screens.end import EndScreen
from redwinter.ui.screens.help import HelpScreen
from redwinter.ui.shared import routes
from tests.coach import staged

PLAYERS = {"soviet": "human", "finnish": "beginner"}


def open_game(driver, game):
    driver.app.settings.animation = "instant"
    driver.app.go(routes.ToGame(match := Match(game, dict(PLAYERS), mode="solitaire")))
    driver.wait(0.3)
    return match


def wait_for(driver, text):
    """It is worked out in another process, which takes real time."""
    driver.until(lambda: driver.shows(text) or time.sleep(0.02), limit=2500)


def guard_hex(match):
    return hex_name(match.game.view(None).units[staged.GUARD[0]].hex)


def test_the_debrief_explains_links_goes_into_the_report_and_tries_again(driver):
    finished = open_game(driver, staged.blunder())
    driver.click("Debrief")
    wait_for(driver, "Soviet mistake")
    assert driver.problems() == []
    driver.click("Turn 22: Soviet mistake")
    driver.click("Tip: Play for the victory terms")
    assert isinstance(driver.screen, HelpScreen)
    driver.press("Esc", "Esc")
    driver.click("Battle report")
    wait_for(driver, "The report is written")
    (report,) = folders.reports().iterdir()
    assert "Turn 22: Soviet mistake" in report.read_text(encoding="utf-8")
    driver.press("Esc", "D")
    driver.click("Try again from here")
    again = driver.screen.match
    assert (guard_hex(finished), guard_hex(again), again.game.decision.side) == ("X26", "X28", "soviet")
    assert finished.aids == ()


def test_cancelling_ends_the_process(driver):
    open_game(driver, staged.blunder())
    driver.press("D")
    assert isinstance(driver.screen, DebriefScreen)
    driver.click("Cancel")
    assert isinstance(driver.screen, EndScreen)
    names = lambda: [child.name for child in multiprocessing.active_children()]  # noqa: E731
    driver.until(lambda: "redwinter-jobs" not in names() or time.sleep(0.02))


def test_play_again_swap_sides_and_next(driver):
    for label, soviet in (("Play again", "human"), ("Swap sides", "beginner")):
        open_game(driver, staged.blunder())
        driver.click(label)
        match = driver.screen.match
        assert (match.players["soviet"], match.game.scenario.id) == (soviet, "17.6")
        assert match.game.view(None).phase == "setup"
    open_game(driver, staged.blunder())
    driver.click("Next")
    assert driver.screen.scenario.id == "17.6a"


def test_the_coach_hints_then_answers_then_undoes(driver):
    match = open_game(driver, staged.raider_near_x28())
    driver.screen.submit(staged.LEAVE_X28)
    driver.wait(0.3)
    driver.screen.submit(match.game.decision.default)
    assert match.aids == ()
    wait_for(driver, "A word from the coach")
    assert match.aids == ("advice",)
    driver.click("Show the answer")
    assert driver.shows("Hard would play")
    assert driver.problems() == []
    driver.click("Undo these moves")
    assert (guard_hex(match), match.game.decision.kind) == ("X28", "action")
    driver.wait(0.3)
    driver.screen.submit(match.game.decision.default)
    driver.until(lambda: match.game.view(None).phasing == "finnish" or time.sleep(0.02), limit=2500)
