"""Telling the Playbook's scenarios from the player's own, which may bear any number."""

from typing import Final

from redwinter.engine import Scenario, load_scenario
from redwinter.learning.path import path_steps

_WORDS_ONLY: Final = {"title", "summary", "briefing", "minutes", "beginner"}


def is_shipped(scenario: Scenario) -> bool:
    """It plays as the Playbook's of that number does."""
    if not any(step.kind == "scenario" and step.key == scenario.id for step in path_steps()):
        return False
    return scenario.model_dump(exclude=_WORDS_ONLY) == load_scenario(scenario.id).model_dump(
        exclude=_WORDS_ONLY
    )
