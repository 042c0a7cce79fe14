import json
import os
import subprocess
import sys

import pygame
import pytest

from redwinter.engine import command_from_json
from redwinter.storage import folders, library
from redwinter.storage.loading import load_match
from redwinter.ui.crash import Crash
from redwinter.ui.shared.screen import Screen
from tests.storage.games import started


class Blank(Screen):
    def __init__(self, app, match=None):
        super().__init__(app)
        self.match = match

    def draw(self, ui):
        ui.region((100, 100, 50, 50), "spot", self.app.quit)


def test_a_fault_saves_the_game_and_logs_how_to_reproduce_it(driver, monkeypatch):
    match = started(6)
    blank = driver.show(Blank(driver.app, match))
    match.game.submit(match.game.decision.default)  # and not yet autosaved
    command = match.game.decision.default
    monkeypatch.setattr(match.game, "_run", lambda *_: 1 / 0)
    blank.update = lambda _: match.game.submit(command)
    with pytest.raises(ZeroDivisionError) as fault:
        driver.step()
    driver.app.recover(fault.value)
    driver.step()
    assert driver.shows("Your game is under Saved games")
    assert library.latest() is None, "Continue must not lead back into the fault"
    copy, log = sorted(folders.logs().iterdir())
    for path in (copy, library.saved_games()[0].path):
        assert load_match(path).game.record() == match.game.record()
    logged = log.read_text("utf-8").partition("The command under way: ")[2].splitlines()[0]
    assert command_from_json(json.loads(logged)) == command


def test_a_fault_that_keeps_coming_ends_the_loop(driver, monkeypatch):
    driver.show(Blank(driver.app))
    monkeypatch.setattr(driver.app, "step", lambda: 1 / 0)
    monkeypatch.setattr(driver.app, "close", lambda: None)
    with pytest.raises(Crash, match=r"ZeroDivisionError.*The log is in"):
        driver.app.run()


def test_a_failed_autosave_is_shown(driver, home):
    home.write_text("a file where the folder should be")
    driver.show(Blank(driver.app, started(2)))
    assert driver.shows("The game is not being saved")


def test_a_screen_with_unsaved_work_can_hold_the_window_open(driver):
    blank = driver.show(Blank(driver.app))
    blank.may_close = lambda: False
    driver.post(pygame.QUIT)
    driver.step()
    assert driver.app.running
    blank.may_close = lambda: True
    driver.app.retry_closing()
    assert not driver.app.running


def test_a_dense_display_reports_the_mouse_in_points(driver, monkeypatch):
    class Retina:
        size, surface = (1280, 720), pygame.Surface((2560, 1440))
        flip = destroy = driver.app.window.flip

        def get_surface(self):
            return self.surface

    with monkeypatch.context() as patch:
        patch.setattr(driver.app, "window", Retina())
        driver.show(Blank(driver.app))
        driver.click((125, 125))
    assert (driver.app.ui.scale, driver.app.running) == (2, False)


def test_the_key_that_opens_a_text_box_is_not_typed_into_it(driver):
    blank = driver.show(Blank(driver.app))
    blank.handle = lambda event: (
        event.type == pygame.KEYDOWN and driver.app.ask_text("Save", "old", "Save", print)
    )
    driver.post(pygame.KEYDOWN, key=pygame.K_s, mod=0, unicode="s")
    driver.type("s")
    assert "old" in driver.texts()


def test_time_spent_under_another_screen_is_counted(driver):
    blank, seconds = driver.show(Blank(driver.app)), []
    blank.update = seconds.append
    driver.show(Blank(driver.app))
    driver.wait(60)
    driver.press("Esc")
    assert sum(seconds) > 60


def test_the_menu_is_drawn_before_the_engine_is_loaded(home):
    program = (
        "import sys; from redwinter.ui.app import App; app = App((1280, 720)); app.draw(); app.close(); "
        "sys.exit('redwinter.engine' in sys.modules)"
    )
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    assert subprocess.run([sys.executable, "-c", program], env=os.environ | headless).returncode == 0
