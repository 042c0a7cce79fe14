import shutil

from redwinter.engine import EndPhase
from redwinter.learning.puzzles.orders import PHASES, commands_for, phase_of
from redwinter.storage import folders, library
from redwinter.storage.progress import load_progress
from redwinter.ui.shared import routes
from tests.learning.test_puzzles import FIXTURE, SHIPPED
from tests.ui.play.hands import Hands


class Solver(Hands):
    def settle(self):
        self.driver.until(lambda: self.mode or self.screen.verdict)


def play(driver, orders):
    """By mouse, to the verdict."""
    driver.app.settings.animation = "instant"
    hands = Solver(driver)
    hands.settle()
    for order in orders:
        while PHASES.index(hands.game.decision.kind) < phase_of(order):
            hands.give(EndPhase())
        hands.give(next(commands_for(order, hands.game.decision)))
    while not hands.screen.verdict:
        hands.give(EndPhase())
    driver.wait(0.2)
    assert driver.problems() == []


def test_a_wrong_plan_a_hint_the_right_plan_and_on_to_the_next(driver):
    driver.app.go(routes.ToPuzzle(SHIPPED["two-sides"]))
    terms = driver.screen.puzzle.terms
    play(driver, terms.mistakes[0].orders)
    assert all(map(driver.shows, ("Not yet", "42%")))
    assert not driver.shows("The answer")
    assert load_progress()[0].puzzles == {}
    driver.click("Hint")
    assert driver.shows("Hint:")
    play(driver, terms.solution)
    assert all(map(driver.shows, ("Solved", "58%")))
    assert load_progress()[0].puzzles == {"two-sides": ("hint",)}
    driver.press("Enter")
    assert driver.shows("Puzzle 2 of")
    driver.click("Leave")
    assert driver.shows("Next: No Way Back")
    assert library.saved_games() == []


def test_watching_the_answer_solves_nothing_and_is_remembered(driver):
    driver.app.go(routes.ToPuzzle(SHIPPED["the-long-road"], ("hint",)))
    driver.step()
    driver.click("Show the answer")
    play(driver, ())
    assert (driver.shows("100%"), load_progress()[0].puzzles) == (True, {})
    driver.click("Now you try")
    play(driver, driver.screen.puzzle.terms.solution)
    assert load_progress()[0].puzzles == {"the-long-road": ("hint", "answer")}
    driver.press("Ctrl+Z")
    assert driver.screen.view.outcome


def test_the_players_own_puzzles_are_listed_and_a_broken_one_says_why(driver):
    folders.puzzles().mkdir(parents=True)
    shutil.copy(FIXTURE, folders.puzzles() / "bridge.toml")
    (folders.puzzles() / "broken.toml").write_text(
        FIXTURE.read_text("utf-8").replace("needs = 90", "needs = 900"), "utf-8"
    )
    driver.press("P")
    driver.click("broken.toml")
    assert "line 21" in " ".join(driver.texts())
    driver.press("Esc")
    driver.click("Across the Bridge")
    play(driver, driver.screen.puzzle.terms.solution)
    assert list(load_progress()[0].puzzles) == ["bridge.toml"]
    driver.drop(FIXTURE)
    assert (driver.shows("Your puzzle"), driver.screen.verdict) == (True, None)
