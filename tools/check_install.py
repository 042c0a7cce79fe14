"""Proves that an installed copy plays a game, with its fonts, help and scenarios.

Run it with the installation's own Python, from a folder outside the checkout.
"""

import os
import sys
import tempfile
import time
from pathlib import Path


def main() -> None:
    from redwinter import cli, resources
    from redwinter.engine import Game, load_scenario
    from redwinter.storage.match import Match
    from redwinter.ui.app import App
    from redwinter.ui.screens.end import EndScreen
    from redwinter.ui.shared import routes

    if not resources.ASSETS.is_relative_to(Path(sys.prefix).resolve()):
        sys.exit(f"This is no installed copy: its files are in {resources.ASSETS}.")
    if cli.main(["scenarios"]):
        sys.exit("The scenarios cannot be listed.")
    app = App((1280, 720))
    app.open_help("8.2")
    app.step()
    if not any("Odds round toward the defender" in text for text, _ in app.ui.texts):
        sys.exit("The help does not open at rule 8.2.")
    app.go(routes.ToTutorial())
    app.step()
    app.settings.animation = "instant"
    match = Match(Game.new(load_scenario("17.16")), {"finnish": "easy", "soviet": "easy"})
    app.go(routes.ToGame(match))
    deadline = time.monotonic() + 300
    while not isinstance(app.screen, EndScreen):
        if time.monotonic() > deadline or any(toast.tone == "error" for toast in app.toasts):
            sys.exit(f"The computer's game did not finish: {[toast.text for toast in app.toasts]}")
        app.step()
        time.sleep(0.005)
    print(f"The installed game played to its end screen. {app.screen.outcome.reason}")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(REDWINTER_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
