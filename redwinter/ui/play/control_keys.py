"""The keys by which others, such as the tutorial, find the play screen's controls whatever their words."""

from typing import Final

END_PHASE: Final = "end_phase"
ASSAULT: Final = "assault"
ATTACK: Final = "attack"
BONFIRE: Final = "bonfire"
CONFIRM_LOSSES: Final = "confirm_losses"
CLOSE_REVIEW: Final = "close_review"
COMBAT: Final = "combat"
"""The choice of a Combat rather than fire on its own."""


def overlay(name: str) -> str:
    return f"overlay:{name}"


def tick(unit: str) -> str:
    return f"tick:{unit}"


def recover(unit: str) -> str:
    return f"recover:{unit}"


def take_step(unit: str) -> str:
    return f"take_step:{unit}"


def retreat(hexes: int) -> str:
    return f"retreat:{hexes}"
