"""How long the program takes to start, and its lists to open. Each is timed in a new process."""

import os
import shutil
import subprocess
import sys
import time
from random import Random
from typing import Final

from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.authoring import scenario_toml
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.storage import folders
from redwinter.storage.document import SUFFIX
from redwinter.storage.journal import files_of
from redwinter.storage.match import Match

_SCENARIOS, _SAVES = 100, 500
_START: Final = """
import sys, time
from redwinter import cli
from redwinter.ui.app import App

def first_frame(app):
    app.step()
    print(time.time() - float(sys.argv[1]), time.process_time(), flush=True)
    app.close()

App.run = first_frame
cli.main(sys.argv[2:])
"""
_OPEN: Final = """
import sys, time
from redwinter.storage import folders
from redwinter.ui.app import App
from redwinter.ui.shared import routes

app = App((1920, 1080))
while app.screen.animating:
    app.step()
    time.sleep(1 / 60)
began, used = time.time(), time.process_time()
app.go(eval(sys.argv[2]))
app.step()
print(time.time() - began, time.process_time() - used, flush=True)
app.close()
"""
_LISTS: Final = {
    "scenarios": "routes.ToChooser()",
    "saved games": "routes.ToSavedGames()",
    "files": "routes.ToFileChooser(folders.saves())",
    "the editor's scenarios": "routes.ToEditor()",
}


def _run(program: str, *arguments: str) -> tuple[float, float]:
    """The seconds that it reports, on the clock and of the processor."""
    environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"} | dict(os.environ)
    # An installed copy has its bytecode compiled.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment.setdefault("PYTHONPYCACHEPREFIX", os.path.join(os.environ["REDWINTER_HOME"], "bytecode"))
    command = [sys.executable, "-c", program, str(time.time()), *arguments]
    *_, clock, processor = subprocess.check_output(command, env=environment).split()
    return float(clock), float(processor)


def _report(name: str, program: str, *arguments: str, first: bool = False) -> None:
    """The middle of three runs, after one that compiles the bytecode."""
    runs = []
    for _ in range(4):
        if first:
            shutil.rmtree(folders.cache(), ignore_errors=True)
        runs.append(_run(program, *arguments))
    clock, processor = (sorted(each)[1] for each in zip(*runs[1:], strict=True))
    print(f"  {name}: {clock:.2f} s ({processor:.2f} s of processor time)")


def start() -> None:
    _report("From the command to a game, at the very first start", _START, "play", "17.12", first=True)
    _report("From the command to a game", _START, "play", "17.12")
    _report("From the command to the menu", _START)


def fill_folders() -> None:
    """Copies of the shipped scenarios, and of a campaign's first 1,000 commands, half of them autosaves."""
    shipped = shipped_scenarios()
    for folder in (folders.scenarios(), folders.saves()):
        folder.mkdir(parents=True, exist_ok=True)
    for number in range(_SCENARIOS):
        scenario = shipped[number % len(shipped)]
        copy = scenario.model_copy(update={"id": f"own-{number}", "title": f"{scenario.title}, {number}"})
        (folders.scenarios() / f"{copy.id}.toml").write_text(scenario_toml(copy), encoding="utf-8")
    match, rng = Match(Game.new(load_scenario("17.1"), 1)), Random(1)
    for count in range(1000):
        if decision := match.game.decision:
            match.game.submit(decision.sample(rng))
        if count >= 950:  # left open, with a journal, as after a crash
            match.autosave()
    autosave, named = next(folders.autosaves().glob(f"*{SUFFIX}")), match.save_as("game")
    for number in range(1, _SAVES // 2):
        for save in (autosave, named):
            for source, target in zip(files_of(save), files_of(save.with_stem(str(number))), strict=True):
                if source.exists():
                    shutil.copy(source, target)


def lists() -> None:
    fill_folders()
    print(f"With {_SCENARIOS} scenarios and {_SAVES} saves, from the menu to the first frame of the list of")
    for name, route in _LISTS.items():
        _report(name, _OPEN, route)
