"""The statistics by which a change to the player is accepted."""

import math
from random import Random

import pytest

from redwinter.ai.postures import POSTURES
from redwinter.engine.queries.counters import SIDES
from tools.paired import evidence
from tools.tune import KNOBS, best_setting

NAMES = [next(iter(knob)) for knob in KNOBS]


def test_the_evidence_is_even_halfway_between_no_gain_and_the_hope():
    assert evidence([0.5, 0.5, 1.0, 0.0, 0.75] * 10, hope=0.6) == pytest.approx(0)
    assert evidence([0.5, 1.0] * 20, hope=0.6) > math.log(19)
    assert evidence([0.5, 0.0] * 20, hope=0.6) < -math.log(19)


def tuned(outcome):
    """The setting after a round of games whose lead and luck follow from each side's steps."""
    rng, games = Random(1), []
    postures = [POSTURES.index((side, "early", "short")) for side in SIDES]
    for _ in range(1000):
        turned = {side: [rng.choice((-1, 0, 1)) for _ in KNOBS] for side in SIDES}
        luck = rng.gauss(0, 5)
        lead = outcome({side: dict(zip(NAMES, turned[side], strict=True)) for side in SIDES}, luck)
        games.append(
            {"scenario": "17.2", "turned": turned, "learner": "soviet", "postures": postures, "luck": [luck]}
            | {"points": (lead > 0) + (lead == 0) / 2, "lead": lead, "kills": 0}
        )
    setting = best_setting([{"setting": best_setting([]).tolist(), "games": games}])
    return [dict(zip(NAMES, setting[number], strict=True)) for number in postures]


def test_the_tuner_finds_the_knob_that_matters_to_each_side():
    soviet, finnish = tuned(lambda steps, luck: luck + steps["soviet"]["hunt"] + steps["finnish"]["march"])
    assert max(soviet, key=soviet.get) == "hunt"
    assert min(finnish, key=finnish.get) == "march"


def test_the_tuner_never_lowers_the_guard():
    soviet, _ = tuned(lambda steps, luck: luck - steps["soviet"]["vigilance"])
    assert soviet["vigilance"] == 0


def test_the_tuner_does_not_play_for_a_draw():
    soviet, _ = tuned(lambda steps, luck: luck * (steps["soviet"]["danger"] < 1))
    assert soviet["danger"] < 0
