"""Opening a file from Saved games."""

import os

import pytest

from redwinter.engine import Game, load_scenario
from redwinter.storage.match import Match
from redwinter.ui.screens import file_chooser
from redwinter.ui.screens.saved_games import SavedGamesScreen


@pytest.fixture
def downloads(driver, tmp_path, monkeypatch):
    """The chooser, open on a folder with two saves, a picture, a hidden file and a folder."""
    folder = tmp_path / "Downloads"
    (folder / "Älä").mkdir(parents=True)
    monkeypatch.setattr(file_chooser.platformdirs, "user_downloads_path", lambda: folder)
    Match(Game.new(load_scenario("17.2"), seed=1)).save_as("Turn").rename(folder / "Älä" / "Turn 3.redwinter")
    for age, name in enumerate(["new.redwinter.txt", "cat.png", ".hidden.toml", "A.REDWINTER"]):
        (folder / name).write_text("not a game")
        os.utime(folder / name, (0, 1e9 - age))
    driver.press("L", "Ctrl+O")
    return folder


def rows(driver):
    return [c.label for c in driver.app.ui.controls if os.path.isabs(c.key)]


def test_a_game_is_found_and_opened_by_keys_alone(driver, downloads):
    assert rows(driver) == ["new.redwinter.txt", "A.REDWINTER", "Älä"]
    assert not driver.problems()
    driver.press("Down", "Down", "Down", "Enter")
    assert rows(driver) == ["Turn 3.redwinter"]
    driver.press("Alt+Up")
    driver.type("ÄL")
    driver.press("Enter", "Enter")
    assert driver.screen.match.name == "Turn"


@pytest.mark.parametrize("written", [str, '"{}" '.format, lambda path: path.as_uri()])
def test_a_path_is_taken_as_file_managers_copy_it(driver, downloads, written):
    driver.type(written(downloads / "Älä" / "Turn 3.redwinter"))
    driver.press("Enter")
    assert driver.screen.match.name == "Turn"


def test_a_double_click_only_enters_the_folder_which_is_remembered(driver, downloads):
    for name in ("new.redwinter.txt", "A.REDWINTER"):
        (downloads / name).unlink()
    driver.click("Downloads")
    driver.click("Älä", times=2)
    driver.press("Esc")
    assert isinstance(driver.screen, SavedGamesScreen)
    driver.click("Open a file")
    assert rows(driver) == ["Turn 3.redwinter"]


def test_what_cannot_be_opened_is_explained(driver, downloads):
    driver.type("nowhere/x")
    driver.press("Enter")
    assert driver.shows("no file or folder of that name")
    driver.click("Show all files")
    driver.click("cat.png")
    assert driver.shows("This file cannot be opened")
    driver.press("Esc")
    downloads.rename(downloads.with_name("Moved"))
    driver.click("Downloads")
    assert driver.shows("This folder cannot be read")
