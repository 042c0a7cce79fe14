"""A scenario that loads can be played."""

from random import Random

import pytest

from redwinter.engine import ScenarioError
from redwinter.engine.queries.authoring import cautions_of
from redwinter.engine.queries.position import opening_position
from redwinter.engine.queries.scenarios import parse_scenario
from tests.engine.scenario.inventions import invent, play

FINNS, SOVIETS = {"units": "1/JR16", "area": "M16"}, {"units": "1/609", "area": "O19"}


def scenario(finnish=None, soviet=None, **keys):
    data = {"id": "x", "title": "X", "first_turn": 1, "last_turn": 3} | keys
    data["finnish"] = {"setup": [FINNS]} | (finnish or {})
    data["soviet"] = {"setup": [SOVIETS]} | (soviet or {})
    return parse_scenario(data, "x")


def arriving(**group):
    return {"reinforcements": [{"turn": 2, "units": "2/609"} | group]}


def winning(**terms):
    return {"wins": [{"side": "finnish", "text": "luck"} | terms]}


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"finnish": {"setup": []}}, "finnish: the Finns need at least one combat unit"),
        ({"finnish": {"setup": [FINNS | {"units": "Pajari"}]}}, "finnish: the Finns need"),
        ({"soviet": {"setup": []} | arriving(turn=4)}, "soviet: the Soviets need"),
        ({"play_area": []}, "play_area: it has no hexes"),
        ({"play_area": "columns K-X"}, "finnish.supply: the supply source A13 is out of play"),
        ({"rules": {"stance_shift_turn": 1}}, "the Finns move first"),
        ({"soviet": {"reduced": "PPP7"}}, "soviet.reduced: PPP7 names no Soviet counter"),
        (
            {"soviet": {"suggested": {"hexes": {"O19": "Pajari"}}}},
            "suggested.hexes.O19: Pajari names no Soviet",
        ),
        ({"soviet": {"artillery": "Mtr/609"}}, "Mtr/609 is not off-map artillery"),
        ({"soviet": {"dead_pool": "Mtr/609"}}, "Mtr/609 is not a company"),
        ({"soviet": arriving(units="1/1/609")}, "1/1/609 would come into the game twice"),
        ({"soviet": arriving(entry="O20")}, "entry: O20 is neither on the edge"),
        ({"soviet": arriving(entry="A16")}, "entry: A16 is a lake hex"),
        ({"soviet": arriving(entry="A1", units="T-37")}, "armor cannot enter there"),
        ({"soviet": {"setup": [SOVIETS, {"units": "1/47"}]}}, "setup[2].units: 1/47 is off-map artillery"),
        ({"soviet": {"setup": [SOVIETS | {"area": "K18"}]}}, "setup[1].area: it has no hex to start in"),
        ({"soviet": {"setup": [SOVIETS | {"units": "609"}]}}, "O19 can hold at most 5 units"),
        ({"soviet": {"setup": [SOVIETS | {"at_least": 5}]}}, "it names only 4 units"),
        (
            {"soviet": {"setup": [SOVIETS | {"stacked_with": "1/609"}]}},
            "none of these starts on the map by itself",
        ),
        ({"soviet": {"setup": [{"units": "609", "area": "O19 O20"}]}}, "no setup meets all its quotas"),
        ({"soviet": {"setup": [SOVIETS] * 17}}, "limit of 16 lines"),
        ({"soviet": {"setup": [{"whole_battalions": True}]}}, "limit of 6 battalions"),
        ({"soviet": {"forces": "1/609 Mtr/609"}}, "no line gives a hex to Mtr/609"),
        ({"soviet": {"reductions": [{"count": 5}]}}, "only 4 of its units can be reduced"),
        ({"soviet": {"dug_in": [{"at_least": 1}], "markers": 0}}, "the side has 0"),
        ({"soviet": {"setup": [SOVIETS | {"area": "M16"}]}}, "both sides start in M16"),
        (
            {"soviet": {"setup": [{"units": "1/609 2/609", "area": "M16 M17"}]}},
            "the two sides need the same hexes",
        ),
        ({"victory": {"losses": [{"side": "soviet", "units": "609"}]}}, "609 names no Finnish counter"),
        ({"victory": {"objectives": [{"name": "It", "area": "M16"}]}}, "it is worth nothing"),
        ({"victory": {"objectives": [{"name": "It", "area": [], "all": 1}]}}, "area: it has no hexes"),
        ({"victory": {"levels": [{"winner": "soviet"}, {}]}}, "an earlier level starts at the same total"),
        ({"victory": winning()}, "a win needs a condition"),
        ({"victory": winning(kills=1, units="JR16")}, "JR16 names no Soviet counter"),
        ({"victory": winning(occupies="Hotel")}, "the Finns would win before anybody has moved"),
        ({"victory": winning(controls="B2"), "play_area": "not rows 1-3"}, "controls: none of it is in play"),
    ],
)
def test_what_cannot_be_played_is_refused(keys, told):
    with pytest.raises(ScenarioError) as caught:
        scenario(**keys)
    assert told in caught.value.problems[0]


def test_both_sides_problems_come_together():
    with pytest.raises(ScenarioError) as caught:
        scenario({"reduced": "609"}, {"reduced": "JR16"}, title="", victory=winning())
    assert [line.split(": ")[1] for line in caught.value.problems] == [
        "title",
        "soviet.reduced",
        "finnish.reduced",
        "victory.wins[1]",
    ]


def test_a_side_may_begin_off_the_map_and_hold_a_hex_to_the_end():
    assert play(
        scenario(soviet={"setup": []} | arriving(), victory=winning(occupies="M16", when="end"))
    ).outcome


def test_what_is_seldom_meant_is_only_remarked_on():
    odd = scenario({"artillery": "5/KTR12"}, arriving(turn=9) | {"setup": [{"units": "T-37", "area": "M19"}]})
    assert {caution.place[:2] for caution in cautions_of(odd)} == {
        ("victory",),
        ("finnish", "ammo"),
        ("soviet", "reinforcements"),
        ("soviet", "setup"),
    }


def test_odd_scenarios_are_refused_or_play_to_the_end():
    played = 0
    for seed in range(80):
        rng = Random(seed)
        try:
            odd = parse_scenario(invent(rng), "odd")
        except ScenarioError:
            continue
        options = rng.choice([(), ("all",)])
        assert opening_position(odd, options).phase != "setup"
        assert play(odd, seed, options).outcome, seed
        played += 1
    assert played > 15
