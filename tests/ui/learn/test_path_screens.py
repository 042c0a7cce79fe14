import shutil

from redwinter.storage import folders
from redwinter.storage.progress import load_progress
from redwinter.ui.learn.tutorial import TutorialScreen
from redwinter.ui.shared import routes
from redwinter.ui.shared.learning_path import next_on_path
from tests.learning.test_path import FIXTURE, overrun, stand_still


def test_the_first_start_points_at_the_tutorial(driver):
    assert driver.shows("Start here: the tutorial")
    driver.press("Enter")
    assert isinstance(driver.screen, TutorialScreen)


def test_the_path_shows_the_best_wins_and_leads_to_the_next_game(driver, home):
    home.mkdir(exist_ok=True)
    shutil.copy(FIXTURE, folders.progress_file())
    driver.press("P")
    assert all(map(driver.shows, ("Hard", "with help", "Easy", "Next: The First Day")))
    assert "and Normal unaided" in driver.control("Firefight on the Ice").tooltip
    assert driver.problems() == []
    driver.press("Enter")
    assert (driver.screen.scenario.id, driver.screen.players) == (
        "17.2",
        {"soviet": "human", "finnish": "easy"},
    )
    assert next_on_path("17.2").title == "Lake Crossing"


def test_a_game_counts_when_it_is_won_in_the_window_and_not_when_a_finished_save_is_opened(driver):
    driver.app.go(routes.ToGame(finished := stand_still(overrun())))
    driver.wait(1)
    assert load_progress()[0].wins == []
    driver.app.go(routes.ToGame(stand_still(overrun(), len(finished.game.record().played) - 1)))
    driver.step()
    driver.screen.submit(driver.screen.session.question.default)
    driver.app.home()
    driver.step()
    assert driver.shows("Scenarios · 1 of 18")
