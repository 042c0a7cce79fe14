"""Why one way to play a decision beats another, in the game's own terms.

Every sentence reports what the playouts of the two ways showed, and the weightiest differences are told.
"""

from typing import Final

from redwinter.coach.playouts import Comparison
from redwinter.coach.reasons.attacks import attacks
from redwinter.coach.reasons.contrast import Contrast, Reason
from redwinter.coach.reasons.dangers import dangers
from redwinter.coach.reasons.preparation import chores, marches, supply
from redwinter.coach.reasons.victory import endings, feats, ground, points

_KINDS: Final = (endings, dangers, attacks, ground, feats, supply, chores, marches, points)
_LEAST_WEIGHT, _ALWAYS_WORTH_TELLING = 0.2, 2.0


def reasons_for(comparison: Comparison, is_praise: bool = False) -> list[Reason]:
    """The weightiest, and a second if it is of another kind and weighty too. It may be empty."""
    contrast = Contrast(comparison)
    kinds = [
        kind for kind in _KINDS if not (is_praise and kind is marches)
    ]  # of course marching gets you nearer
    found = sorted((max(reasons) for kind in kinds if (reasons := list(kind(contrast)))), reverse=True)
    least = max(_LEAST_WEIGHT, min(_ALWAYS_WORTH_TELLING, 0.6 * found[0].weight)) if found else 0
    return [reason for reason in found[:2] if reason.weight >= least]
