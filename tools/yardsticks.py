"""What the tools that measure the computer player share."""

import math
from collections.abc import Iterable
from typing import Final

from redwinter.engine import Game
from redwinter.engine import events as ev
from redwinter.engine.queries.chances import fire_chances, result_chances, total_of
from redwinter.engine.queries.counters import Side
from redwinter.host.selfplay import GameResult

SMALL: Final = ("17.2", "17.6", "17.7", "17.8", "17.9", "17.10", "17.11", "17.15", "17.16")
LARGE: Final = ("17.1", "17.3", "17.4", "17.5", "17.12", "17.13", "17.14")
_SIGN: Final = {"soviet": 1, "finnish": -1}


def points(result: GameResult, side: Side) -> float:
    return 0.5 if result.winner is None else float(result.winner == side)


def mean_and_error(values: Iterable[float]) -> tuple[float, float]:
    """With the standard error of the mean."""
    sample = list(values)
    mean = sum(sample) / len(sample)
    return mean, math.sqrt(sum((v - mean) ** 2 for v in sample) / max(1, len(sample) - 1) / len(sample))


def soviet_luck(game: Game) -> list[float]:
    """What the dice gave the Soviets beyond what was due: to attackers, to defenders, in fire and in tests.

    Each averages zero whoever plays, so taking their part out of a result leaves less noise and no bias.
    """
    luck = [0.0] * 4
    for event in game.history:
        if isinstance(event, ev.Fought):
            chances, stake = result_chances(event.odds).items(), math.sqrt(event.odds.strengths[1]) / 2
            owed = event.result[0], max(0, event.result[1] - event.odds.hotel)
            luck[0] -= _SIGN[event.side] * (bool(owed[0]) - sum(p for (a, _), p in chances if a))
            luck[1] += _SIGN[event.side] * stake * (owed[1] - sum(d * p for (_, d), p in chances))
        elif isinstance(event, ev.Fired):
            due = sum(effect * p for effect, p in enumerate(fire_chances(event.modifiers)))
            luck[2] += _SIGN[event.side] * (event.effect - due)
        elif isinstance(event, ev.Rolled) and len(event.dice) == 1:
            chance = max(0, min(6, 7 + total_of(event.modifiers) - event.target)) / 6
            luck[3] += _SIGN[event.side] * (event.passed - chance)
    return luck
