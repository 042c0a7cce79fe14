"""Opening a step of the path."""

from typing import cast

from redwinter.engine import load_scenario
from redwinter.engine.queries.counters import ENEMY
from redwinter.learning.path import PathStep
from redwinter.learning.wins import suggested_game
from redwinter.storage.match import Who
from redwinter.storage.progress import load_progress
from redwinter.ui.shared import routes


def route_of(step: PathStep) -> routes.Destination:
    if step.kind == "tutorial":
        return routes.ToTutorial()
    if step.kind == "puzzle":
        return routes.ToPuzzle(step.file)
    scenario = load_scenario(step.key)
    side, level = suggested_game(load_progress()[0], scenario)
    return routes.ToNewGame(scenario, {side: "human", ENEMY[side]: cast("Who", level)})
