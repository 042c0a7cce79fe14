"""20.3."""

import pytest

from redwinter.engine import Assault, DirectStrayFire, Fire, event_from_json, parse_hex, to_json
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from tests.engine.table import asked, attack, fire, modifier, names, only, shifts, unit, where


def barrage(soviet, options=("20.3",)):
    soviet = {"support": "1/47 3/354", "Q25": "Mtr/609", **soviet}
    return position(9, soviet, {"O20": "1/1/JR16"}, phase="combat", options=options)


@pytest.mark.parametrize(
    ("total", "options", "strays"),
    [(2, ["20.3"], True), (3, ["20.3"], True), (4, ["20.3"], False), (2, [], False)],
)
def test_an_unmodified_two_or_three_strays(total, options, strays):
    game = barrage({"O21": "1/1/609"}, options)
    fire(game, "1/47", "O20")
    roll(game, total)
    assert (game.decision.kind == "dice") == strays


def test_the_enemy_picks_the_hex_and_the_shot_has_its_normal_effect():
    game = barrage({"O21": "1/1/609", "P21": "2/1/609 3/1/609-"})
    fire(game, "1/47", "O20")
    roll(game, 2)
    assert asked(game) == "finnish stray_fire"
    game.submit(DirectStrayFire("P21"))
    assert modifier(roll(game, 8)) == 5 + 2 + 2  # RAS, two companies, Soviets on the ice: 17
    assert asked(game) == "soviet losses"
    assert names(game.view(None).suppressed) == {"P21"}


def test_the_stray_shot_costs_no_ammo_and_does_not_stray_again():
    game = barrage({"O21": "1/1/609"})
    fire(game, "1/47", "O20")
    roll(game, 2, 2)
    assert (asked(game), game.view(None).ammo["soviet"]) == ("soviet combat", 9)


def test_the_first_shot_still_resolves():
    finns = {"N21": "1/1/JR16 2/1/JR16 3/1/JR16"}
    game = position(9, {"support": "3/354", "O21": "1/1/609"}, finns, phase="combat", options=["20.3"])
    fire(game, "3/354", "N21")
    roll(game, 3, 12)  # 3 + 8 + 3 companies + 1 for the ice is 15; then 12 + 8 + 1 is 21
    assert [shot.kind for shot in only(ev.Fired, game.history)] == ["own", "stray"]
    assert names(game.view(None).suppressed) == {"N21", "O21"}
    assert where(game, "1/1/609") == "dead_pool"


def test_a_hex_beyond_the_firers_range_is_safe():
    game = barrage({"O21": "1/1/609", "O19": "2/1/609"})  # the mortar reaches 6: O20, but not O19
    fire(game, "Mtr/609", "O20")
    assert only(ev.Fired, roll(game, 2, 2))[-1].target == parse_hex("O21")
    assert "spent" in unit(game, "Mtr/609").marks


def test_direct_fire_never_strays():
    game = position(
        9, {"L16": "MG/1/609", "I16": "1/1/609"}, {"I17": "1/1/JR16"}, phase="combat", options=["20.3"]
    )
    fire(game, "MG/1/609", "I17")
    roll(game, 2)
    assert len(only(ev.Fired, game.history)) == 1
    assert game.decision.kind != "dice"


@pytest.mark.parametrize(("hit", "expected"), [("O21", {"Suppression": -1}), ("O19", {})])
def test_it_shifts_the_combat_only_from_a_hex_that_takes_part(hit, expected):
    game = barrage({"O21": "1/1/609", "O19": "2/1/609"})
    attack(game, "1/1/609", "O20", support="1/47")
    roll(game, 2)
    game.submit(DirectStrayFire(hit))
    roll(game, 8)  # 14: Suppressed
    assert shifts(game) == expected


def test_an_assault_on_a_hex_that_stray_friction_fire_has_emptied_advances_and_can_be_saved():
    soviet = {"Q22": "1/1/609-", "R20": "IG/609"}
    game = position(
        9, soviet, {"O22": "1/1/JR16"}, phase="action", phasing="finnish", options=["20.1", "20.3"]
    )
    game.submit(Assault(("1/1/JR16",), ("P23",), "Q22"))
    game.submit(Fire("IG/609", "P23"))
    roll(game, 2, 12)
    assert where(game, "1/1/JR16") == "Q22"
    assert [event_from_json(to_json(event)) for event in game.history] == list(game.history)
