"""9 Assaults. F16 is forest, with F15, G15, G16, F17, E16 and E15 round it, clockwise."""

import pytest

from redwinter.engine import (
    EndPhase,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.chances import assault_odds
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_GUN,
    FINN_MG,
    FINN_MORTAR,
    RED,
    RED_2,
    RED_3,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_FINNS,
    advance,
    asked,
    assault,
    attack,
    decline,
    ids,
    odds,
    only,
    pay,
    refused,
    retreat,
    shifts,
    unit,
    where,
)


def test_an_assault_costs_the_terrain_plus_2_never_the_road_rate():
    game = position(DAY, {"H20": RED, "H21": RED_2}, {"F20": FINN})
    with refused("9.1"):
        assault(game, RED_2, "F20", via="H20 G19")  # ½ + 1 + 4
    assault(game, RED, "F20", via="G19")  # 1 + 4
    assert (where(game, RED), asked(game)) == ("G19", "soviet dice")


def test_no_point_for_leaving_a_zone_is_due_for_the_assault_itself():
    game = position(DAY, finnish={"F14": FINN}, soviet={"F16": RED}, phasing="finnish")
    assault(game, FINN, "F16", via="F15")  # 2 + 4 of its 6 MP
    assert asked(game) == "finnish dice"


def test_only_infantry_mgs_and_armor_assault():
    stack = f"{FINN} {FINN_MG} Eng/JR16 {FINN_MORTAR} {FINN_GUN} Pajari"
    game = position(DAY, {"F16": RED}, {"F15": stack}, phasing="finnish")
    for units in (f"{FINN} {FINN_MORTAR}", f"{FINN} {FINN_GUN}", "Pajari"):
        with refused("9.1"):
            assault(game, units, "F16")
    assault(game, f"{FINN} {FINN_MG} Eng/JR16 Pajari", "F16")
    assert odds(game).strengths == (10, 5)


def test_the_target_is_an_adjacent_enemy_hex():
    game = position(DAY, {"F14": RED}, {"F16": FINN})
    with refused("9.1"):
        assault(game, RED, "F15")
    with refused("4.1"):
        assault(game, RED, "F16")


def test_it_is_fought_from_the_hex_that_the_stack_stands_in():
    game = position(DAY, {"O22": THREE_REDS}, {"O21": FINN})
    assault(game, THREE_REDS, "O21")
    assert odds(game).strengths == (8, 5)


@pytest.mark.parametrize(
    ("soviet", "finnish", "expected"),
    [
        pytest.param("F15", {"F16": FINN}, {"Finnish submachine guns": -1}, id="infantry"),
        pytest.param("F15", {"F16": "Eng/JR16"}, {"Finnish submachine guns": -1}, id="the engineer"),
        pytest.param("F15", {"F16": FINN_MG}, {}, id="an MG"),
        pytest.param("O21", {"N21": FINN}, {"Defender on the ice": 3}, id="on the lake"),
    ],
)
def test_finnish_infantry_has_a_column_unless_the_defender_is_on_the_lake(soviet, finnish, expected):
    game = position(DAY, {soviet: RED}, finnish)
    assault(game, RED, *finnish)
    assert shifts(game) == expected


def test_morale_counts_double_and_pajari_only_if_he_goes_along():
    game = position(23, {"F16": THREE_REDS}, {"F15": f"{TWO_FINNS} Pajari"}, phasing="finnish")
    assault(game, FINN, "F16")
    assert shifts(game) == {"Finnish morale": 2, "Finnish submachine guns": 1}
    roll(game, 7)  # 1/1 at 2:1
    pay(game, RED)
    assault(game, f"{FINN_2} Pajari", "F16")  # one hex may be Assaulted many times
    assert shifts(game)["Pajari"] == 1


def test_there_is_no_support():
    game = position(DAY, {"F15": RED}, {"F16": FINN, "support": "5/KTR12"})
    assault(game, RED, "F16")
    assert asked(game) == "soviet dice"


def test_all_the_attackers_losses_are_steps():
    game = position(DAY, {"F15": THREE_REDS}, {"F16": FINN})
    assault(game, THREE_REDS, "F16")
    roll(game, 2)  # 3/0 at 2:1
    with refused("9.2"):
        pay(game, RED, retreat=2)
    pay(game, THREE_REDS)
    assert [where(game, id_) for id_ in ids(THREE_REDS)] == ["F15-"] * 3


def stormed(*path, soviet=None):
    """Three companies have Assaulted F16 at 2:1, and its defender has taken this path."""
    game = position(DAY, {"F15": THREE_REDS} | (soviet or {}), {"F16": FINN})
    assault(game, THREE_REDS, "F16")
    roll(game, {1: 8, 2: 10}[len(path)])
    pay(game, retreat=len(path))
    for hex_ in path:
        retreat(game, FINN, hex_)
    return game


def test_the_attackers_must_advance_and_then_their_move_is_over():
    game = stormed("F17")
    assert [where(game, id_) for id_ in ids(THREE_REDS)] == ["F16"] * 3
    with refused("3"):
        assault(game, THREE_REDS, "F17")


def test_they_may_go_on_as_far_as_the_defender_retreated():
    game = stormed("F17", "F18")
    advance(game, RED, "F16 G16")
    with refused("9.2"):
        decline(game)
    advance(game, f"{RED_2} {RED_3}", "F16")
    assert asked(game) == "soviet action"


def test_they_may_still_fight_in_the_combat_phase_where_the_retreat_no_longer_tells():
    game = stormed("F17")
    game.submit(EndPhase())
    attack(game, THREE_REDS, "F17")
    assert odds(game).strengths == (15, 5)


def test_a_retreat_in_the_action_phase_halves_the_defence_until_that_phase_ends():
    game = position(DAY, {"F15": THREE_REDS, "G18": "4/2/609"}, {"F16": FINN})
    assault(game, THREE_REDS, "F16")
    roll(game, 8)
    pay(game, retreat=1)
    retreat(game, FINN, "F17")
    assert assault_odds(game.view(None), [unit(game, "4/2/609")], hexes("F18"), *hexes("F17")).strengths == (
        5,
        3,
    )


def test_the_hotel_ignores_the_first_loss_of_each_assault():
    game = position(DAY, {"N17": THREE_REDS, "L16": THREE_MORE_REDS}, {"M16": FINN})
    for stack in (THREE_REDS, THREE_MORE_REDS):
        assault(game, stack, "M16")
        assert only(ev.Fought, roll(game, 8))[0].result == (0, 1)
    assert (where(game, FINN), asked(game)) == ("M16", "soviet action")
