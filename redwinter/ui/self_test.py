"""Proves that this copy of the game is whole, by using each part of it in a window that nobody sees."""

import importlib
import multiprocessing
import pkgutil
import time
from collections.abc import Iterator
from contextlib import closing

import redwinter
from redwinter.engine import load_scenario
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.host.matches import new_match
from redwinter.storage import folders
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from redwinter.ui.app import App
from redwinter.ui.report import write_report
from redwinter.ui.screens.end import EndScreen
from redwinter.ui.shared import routes

_PATIENCE_SECONDS = 600


class SelfTestFailure(Exception):
    pass


def self_test() -> Iterator[str]:
    """A line for each part that works. It writes into the player's folder. Raises SelfTestFailure."""
    modules = [found.name for found in pkgutil.walk_packages(redwinter.__path__, "redwinter.")]
    for name in modules:
        importlib.import_module(name)
    if not (scenarios := shipped_scenarios()):
        raise SelfTestFailure("the scenarios are missing")
    yield f"{len(modules)} modules and {len(scenarios)} scenarios load."

    with closing(App((1280, 720))) as app:
        app.open_help("8.2")
        app.step()
        if not any("Odds round toward the defender" in text for text, _ in app.ui.texts):
            raise SelfTestFailure("the manual does not open at rule 8.2")
        for destination in (routes.ToPath(), routes.ToEditor(scenarios[0]), routes.ToTutorial()):
            app.go(destination)
            app.step()
        yield "The manual, the path, the editor and the tutorial open."

        match = new_match(load_scenario("17.16"), seed=1, players={"finnish": "easy", "soviet": "easy"})
        _watch(app, match)
        yield "The computer played a game to its end, in a child process."

    write_report(load_match(match.save_as("self-test")), folders.reports() / "self-test.html")
    yield "The game was saved, opened again and written up as a report."


def _watch(app: App, match: Match) -> None:
    app.settings.animation = "instant"
    app.go(routes.ToGame(match))
    deadline, has_had_child = time.monotonic() + _PATIENCE_SECONDS, False
    while not isinstance(app.screen, EndScreen):
        errors = [toast.text for toast in app.toasts if toast.tone == "error"]
        if errors or app.dialogs or time.monotonic() > deadline:
            said = errors or [dialog.title for dialog in app.dialogs] or ["it took too long"]
            raise SelfTestFailure(f"the computer's game did not finish: {said[0]}")
        app.step()
        has_had_child = has_had_child or bool(multiprocessing.active_children())
        time.sleep(0.02)
    if not has_had_child:
        raise SelfTestFailure("the computer did not think in a child process")
