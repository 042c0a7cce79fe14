import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty player's folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("REDWINTER_HOME", str(folder))
    return folder


@pytest.fixture
def driver():
    """A window of 1280x720 at the main menu."""
    from tests.ui.driver import Driver

    with Driver() as driver:
        yield driver


@pytest.fixture
def run(capsys):
    """The command line, giving its status, output and errors."""
    from redwinter import cli

    def run(*args):
        try:
            status = cli.main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
