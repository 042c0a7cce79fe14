"""7 Zones of control, and who owns a hex."""

import pytest

from redwinter.engine.notation import position, roll
from redwinter.engine.queries.board import HEXES
from redwinter.engine.queries.movement import heeded_zone
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_GUN,
    FINN_MORTAR,
    RED,
    RED_2,
    TANK,
    THREE_REDS,
    TWO_REDS,
    asked,
    attack,
    move,
    names,
    owner,
    play_until,
    refused,
    unit,
)


@pytest.mark.parametrize("finn", [FINN, FINN_MORTAR, FINN_GUN, "Eng/JR16"])
def test_each_combat_unit_has_a_zone_in_six_hexes_whatever_the_terrain(finn):
    game = position(DAY, {"X28": RED}, {"O21": finn})
    zone = heeded_zone(game.view(None), [unit(game, RED)])
    assert names(h for h in HEXES if zone[h]) == {"O20", "O22", "N21", "N22", "P21", "P22"}


def test_pajari_has_no_zone():
    assert move(position(DAY, {"F14": RED}, {"G15": "Pajari"}), RED, "F15 F16 F17") == 1.5


def test_entering_an_enemy_zone_ends_the_move_and_pays_the_terrain():
    game = position(DAY, {"F14": RED}, {"G15": FINN})
    with refused("7.1"):
        move(game, RED, "F15 E15")
    assert move(game, RED, "F15") == 2


def test_leaving_costs_one_more_on_top_of_road_or_terrain():
    game = position(DAY, {"F15": TWO_REDS}, {"F16": FINN})
    assert move(game, RED, "F14") == 1.5
    assert move(game, RED_2, "G14") == 3


def test_a_unit_may_move_from_one_zone_hex_straight_to_another_and_stops():
    game = position(DAY, {"F15": RED}, {"F16": FINN})
    with refused("7.1"):
        move(game, RED, "G15 H15")
    assert move(game, RED, "G15") == 3


def test_a_friend_does_not_cancel_a_zone_for_movement():
    with refused("7.1"):
        move(position(DAY, {"F14": RED, "F15": RED_2}, {"G15": FINN}), RED, "F15 E15")


def test_armor_heeds_only_the_zone_of_at_guns():
    assert move(position(DAY, {"F14": TANK}, {"G15": FINN}), TANK, "F15 F16 F17") == 1.5
    game = position(DAY, {"F14": TANK}, {"G15": FINN_GUN})
    with refused("7.1"):
        move(game, TANK, "F15 F16")
    assert move(game, TANK, "F15") == 2


def test_a_mixed_stack_heeds_every_zone():
    with refused("7.1"):
        move(position(DAY, {"F14": f"{TANK} {RED}"}, {"G15": FINN}), f"{TANK} {RED}", "F15 F16")


def test_a_hex_belongs_to_the_side_that_last_passed_through_or_next_to_it():
    game = position(DAY, {"Q26": RED}, {"H19": FINN})
    assert [owner(game, h) for h in ("Q26", "Q25", "P25", "X28")] == ["soviet", "soviet", "finnish", "soviet"]
    move(game, RED, "Q25 P25 P24 O23 O22")
    assert [owner(game, h) for h in ("P25", "O25", "Q26", "O21", "O20")] == [*["soviet"] * 4, "finnish"]


def test_a_units_own_hex_is_always_its_sides():
    game = position(DAY, {"F14": RED}, {"F16": FINN})
    move(game, RED, "F15")
    assert (owner(game, "F15"), owner(game, "F16")) == ("soviet", "finnish")


def test_an_empty_hex_in_both_zones_belongs_to_whoever_came_next_to_it_last():
    game = position(DAY, {"E13": RED}, {"F16": FINN, "H16": FINN_2})
    move(game, RED, "F14")
    assert owner(game, "F15") == "soviet"
    play_until(game, DAY, "action", "finnish")
    assert owner(game, "F15") == "soviet"
    move(game, FINN_2, "G15")
    assert owner(game, "F15") == "finnish"


def test_an_empty_hex_left_in_one_zone_alone_is_that_sides():
    game = position(DAY, {"F18": RED}, {"E15": FINN})
    move(game, RED, "F17")
    assert owner(game, "F16") == "soviet"
    play_until(game, 10, "action", "soviet")
    move(game, RED, "F18")
    assert owner(game, "F16") == "finnish"


def test_control_changes_after_an_elimination():
    game = position(DAY, {"F15": THREE_REDS}, {"F16": "1/PPP7-"}, phase="combat")
    attack(game, THREE_REDS, "F16")
    roll(game, 12)
    assert asked(game) == "soviet advance"
    assert (owner(game, "F16"), owner(game, "G15"), owner(game, "F17")) == ("soviet", "soviet", "finnish")


def test_pajari_takes_no_hex():
    game = position(DAY, finnish={"F14": "Pajari"}, phasing="finnish", soviet_holds="F15")
    move(game, "Pajari", "F15")
    assert owner(game, "F15") == "soviet"
