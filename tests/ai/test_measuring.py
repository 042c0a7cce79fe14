"""The statistics by which a change to the player is accepted."""

import math
from random import Random

import pytest

from redwinter.ai.weights import POSTURES
from redwinter.engine.queries.counters import SIDES
from tools.paired import evidence
from tools.tune import STEPS, gains


def test_the_evidence_is_even_halfway_between_no_gain_and_the_hope():
    assert evidence([0.5, 0.5, 1.0, 0.0, 0.75] * 10, hope=0.6) == pytest.approx(0)
    assert evidence([0.5, 1.0] * 20, hope=0.6) > math.log(19)
    assert evidence([0.5, 0.0] * 20, hope=0.6) < -math.log(19)


def test_the_tuner_finds_the_one_weight_that_matters():
    rng, games = Random(1), []
    for _ in range(600):
        moves = {side: {name: rng.choice((-1, 1)) for name in STEPS} for side in SIDES}
        luck = rng.gauss(0, 5)
        lead = luck + moves["soviet"]["danger"] - moves["finnish"]["danger"] + rng.gauss(0, 1)
        games.append(
            {"scenario": "", "moves": moves, "finnish_morale": rng.choice((0, 1)), "luck": [luck]}
            | {"points": float(lead > 0), "lead": lead, "kills": 0}
        )
    found = gains(games)
    assert {max(found[posture], key=found[posture].get) for posture in POSTURES} == {"danger"}
