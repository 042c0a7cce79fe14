"""The notation for positions."""

import pytest

from redwinter.engine import (
    parse_hex,
)
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.position import Arrival
from tests.engine.table import (
    DAY,
    FINN,
    RED,
    RED_2,
    RED_3,
    THREE_REDS,
    asked,
    unit,
    where,
)


def test_every_kind_of_place():
    soviet = {"F15": f"{RED} T-37-", "support": "1/47", "dead_pool": RED_2, "turn 11 at X1": RED_3}
    game = position(DAY, soviet, {"F16": FINN}, phasing="finnish")
    assert [where(game, id_) for id_ in (RED, "T-37", "1/47", RED_2)] == [
        "F15",
        "F15-",
        "support",
        "dead_pool",
    ]
    assert unit(game, RED_3).arrival == Arrival(11, parse_hex("X1"))
    assert asked(game) == "finnish action"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"soviet": {"F15": FINN}}, "Soviet counter"),
        ({"soviet": {"F15": RED, "F14": RED}}, "given twice"),
        ({"soviet": {"F99": RED}}, "no hex"),
        ({"soviet": {"F15": f"{THREE_REDS} 4/2/609"}}, "overstacked"),
        ({"dug_in": "F15"}, "nobody is in F15"),
        ({"bonfires": "F15"}, "no Soviet unit is in F15"),
        ({"turn": 33}, "no turn 33"),
    ],
)
def test_what_is_no_position_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        position(**arguments)


def test_a_roll_that_is_not_due_is_refused():
    with pytest.raises(ValueError, match="no roll is due"):
        roll(position(DAY, {"F15": RED}), 7)
