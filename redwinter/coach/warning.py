"""The coach during play: is what has been done so far a grave mistake?"""

from collections.abc import Callable
from typing import Final

from redwinter.coach.choices import PlayerChoice
from redwinter.coach.debrief import TurningPoint, decision_at, point_of
from redwinter.coach.judging import find_mistake
from redwinter.coach.playouts import Budget
from redwinter.engine.queries.history import Viewer

GRAVE: Final = 0.1
_BUDGET: Final = 600


def grave_mistake(
    choice: PlayerChoice, viewer: Viewer | None, progress: Callable[[float], object] = lambda _: None
) -> TurningPoint | None:
    """Only one that can be explained: a warning without a reason teaches nothing."""
    decision = decision_at(choice, viewer)
    verdict = decision and find_mistake(choice, decision, GRAVE, Budget(_BUDGET, progress))
    return point_of(verdict, is_mistake=True) if verdict and verdict.reasons else None
