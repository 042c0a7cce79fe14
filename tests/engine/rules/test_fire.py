"""10 Ranged attacks.

From O23 the lake lies open to the west: M22 and M23 are 2 hexes away, and L22, on Kotisaari, is 3.
"""

import pytest

from redwinter.engine import (
    Advance,
    Fire,
    Pass,
    Shot,
    Support,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.board import HEXES
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.fire import seen_from
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_MG,
    FINN_MORTAR,
    RED,
    RED_2,
    RED_3,
    RED_GUN,
    RED_MG,
    RED_MORTAR,
    TANK,
    THREE_REDS,
    TWO_REDS,
    asked,
    attack,
    defend,
    fire,
    modifier,
    odds,
    only,
    pay,
    play_until,
    refused,
    shifts,
    unit,
    where,
)


def firing(soviet, finnish, turn=DAY, **more):
    return position(turn, soviet, finnish, phase="combat", **more)


def total(game, firer, target):
    """The RAS and all modifiers of this shot."""
    fire(game, firer, target)
    return modifier(roll(game, 2))


@pytest.mark.parametrize(
    ("dice", "effect", "left"),
    [(5, 0, "M22"), (6, 1, "M22"), (8, 1, "M22"), (9, 2, "M22-"), (10, 2, "M22-"), (11, 3, "dead_pool")],
)
def test_the_table_gives_suppression_at_14_a_step_at_17_and_two_at_19(dice, effect, left):
    game = firing({"O23": TANK}, {"M22": FINN})  # 6, +1 company, +1 on the ice
    fire(game, TANK, "M22")
    assert (only(ev.Fired, roll(game, dice))[0].effect, where(game, FINN)) == (effect, left)


def test_each_company_in_the_target_is_plus_1_full_or_reduced():
    stack = f"{FINN} {FINN_2}- Eng/JR16 {FINN_MG}"
    assert total(firing({"O23": RED_GUN}, {"L22": stack}), RED_GUN, "L22") == 1 + 2


def test_the_lake_is_plus_1_against_finns_and_plus_2_against_soviets():
    assert total(firing({"O23": RED_MG}, {"M22": FINN_MG}), RED_MG, "M22") == 5 + 1
    assert total(firing({"M22": RED_MG}, {"O23": FINN_MG}, phasing="finnish"), FINN_MG, "M22") == 4 + 2


@pytest.mark.parametrize(("firer", "expected"), [(RED_MG, 5 - 1), (TANK, 6 - 2), (RED_GUN, 1)])
def test_range_3_is_minus_1_for_mgs_and_minus_2_for_armor(firer, expected):
    assert total(firing({"O23": firer}, {"L22": FINN_MG}), firer, "L22") == expected


def test_a_reduced_unit_fires_with_its_reduced_strength():
    assert total(firing({"O23": f"{RED_MG}-"}, {"L22": FINN_MG}), RED_MG, "L22") == 4 - 1


@pytest.mark.parametrize(("turn", "light"), [(6, -1), (7, -1), (8, -1), (9, 0), (10, 0), (11, -1), (12, -2)])
def test_poor_light_is_minus_1_and_night_minus_2(turn, light):
    assert total(firing({"F15": RED, "support": "1/47"}, {"F16": FINN_MG}, turn), "1/47", "F16") == 5 + light


@pytest.mark.parametrize(
    ("soviet", "firer", "expected"),
    [
        pytest.param({"O23": RED_MORTAR}, RED_MORTAR, 5 + 1, id="a mortar for itself"),
        pytest.param({"O23": "IG/609"}, "IG/609", 3 + 2, id="an infantry gun for itself"),
        pytest.param({"P24": RED_MORTAR, "O23": RED}, RED_MORTAR, 5 - 1, id="a distant spotter"),
        pytest.param({"P24": RED_MORTAR, "O23": RED, "K22": RED_2}, RED_MORTAR, 5, id="an adjacent spotter"),
    ],
)
def test_the_best_spotter_counts(soviet, firer, expected):
    assert total(firing(soviet, {"L22": FINN_MG}), firer, "L22") == expected


def test_dug_in_is_minus_1_for_indirect_fire_and_minus_2_for_direct():
    game = firing({"O23": f"{RED_MORTAR} {RED_GUN}"}, {"L22": FINN_MG}, dug_in="L22")
    assert total(game, RED_MORTAR, "L22") == 5 + 1 - 1
    assert total(game, RED_GUN, "L22") == 1 - 2


def test_indirect_fire_needs_a_spotter_and_pajari_will_do():
    finnish = {"support": "5/KTR12", "F15": "Pajari"}
    game = firing({"F16": RED, "L22": RED_2}, finnish, phasing="finnish")
    with refused("10.5"):
        fire(game, "5/KTR12", "L22")
    assert total(game, "5/KTR12", "F16") == 2 + 1


def test_a_unit_fires_once_within_its_range_at_an_enemy():
    game = firing({"O23": f"{RED} {RED_MG}"}, {"L22": FINN, "M23": FINN_2})
    with refused("10.0"):
        fire(game, RED, "L22")
    with refused("8.0"):
        fire(game, RED, "M22")
    total(game, RED, "M23")
    with refused("10.0"):
        fire(game, RED, "M23")


def test_the_engineer_has_no_ranged_attack():
    with refused("10.0"):
        fire(firing({"M22": RED}, {"O23": f"Eng/JR16 {FINN}"}, phasing="finnish"), "Eng/JR16", "M22")


def test_a_unit_either_fires_or_attacks():
    soviet, finnish = {"O23": f"{TANK} {RED}"}, {"O22": FINN, "M23": FINN_2}
    game = firing(soviet, finnish)
    with refused("10.0"):
        attack(game, TANK, "O22", support=TANK)
    total(game, TANK, "M23")
    with refused("10.0"):
        attack(game, TANK, "O22")
    game = firing(soviet | {"support": "1/47"}, finnish)
    attack(game, TANK, "O22")
    odds(game)
    roll(game, 4)
    pay(game)
    with refused("10.0"):
        fire(game, TANK, "M23")


def test_no_fire_from_a_zone_or_at_an_adjacent_hex():
    game = firing({"O23": f"{RED_MG} {RED_MORTAR} {TANK}"}, {"O22": FINN, "L22": FINN_2})
    for firer, target in ((RED_MG, "L22"), (RED_MORTAR, "L22"), (TANK, "O22")):
        with refused("10.2"):
            fire(game, firer, target)
    assert total(game, TANK, "L22") == 6 + 1 - 2  # armor ignores the zone of infantry


def test_indirect_firers_are_spent_until_their_reset_and_direct_ones_fire_in_both_phases():
    game = firing({"O23": f"{RED_MORTAR} {RED_MG}", "K22": RED}, {"L22": FINN})
    total(game, RED_MORTAR, "L22")
    total(game, RED_MG, "L22")
    play_until(game, DAY, "combat", "finnish")
    attack(game, FINN, "K22")
    with refused("10.0"):
        defend(game, {RED_MORTAR: "L22"})
    defend(game, {RED_MG: "L22"})
    roll(game, 2, 7)
    play_until(game, 10, "combat", "soviet")
    assert game.decision.refusal(Fire(RED_MORTAR, "L22")) is None


def test_steps_are_the_owners_choice_among_unarmored_units_and_cannot_be_retreated():
    game = firing({"O23": f"{TWO_REDS} {TANK}"}, {"L22": FINN_MORTAR}, phasing="finnish")
    fire(game, FINN_MORTAR, "O23")
    roll(game, 10)  # 17
    for steps, length in ((TANK, 0), ("", 1)):
        with refused("10.4"):
            pay(game, steps, length)
    pay(game, RED_2)
    assert where(game, RED_2) == "O23-"


def test_steps_that_only_armor_could_pay_lapse():
    game = firing({"O23": TANK}, {"L22": FINN_MORTAR}, phasing="finnish")
    fire(game, FINN_MORTAR, "O23")
    assert (only(ev.Fired, roll(game, 12))[0].effect, where(game, TANK)) == (2, "O23")


def test_fire_on_its_own_rules_out_a_later_combat():
    game = firing({"F15": RED, "support": "1/47 2/47"}, {"F16": FINN})
    total(game, "1/47", "F16")
    with refused("10.4"):
        attack(game, RED, "F16")


def test_a_suppressed_hex_fires_no_more_and_shifts_no_other_combat():
    soviet = {"O23": RED, "K22": RED_2, "support": "1/47"}
    game = firing(soviet, {"L22": FINN_MORTAR, "O22": FINN, "support": "5/KTR12"})
    fire(game, "1/47", "L22")
    roll(game, 9)
    attack(game, RED, "O22")
    with refused("10.2"):
        defend(game, {FINN_MORTAR: "O23"})
    assert shifts(game) == {}


def test_example_four_suppressions_against_one_are_3r():
    guns = "1/47 2/47 3/47 1/354"
    game = firing({"F15": THREE_REDS, "support": guns}, {"F16": FINN, "support": "5/KTR12"})
    attack(game, THREE_REDS, "F16", support=guns)
    defend(game, {"5/KTR12": "F15"})
    roll(game, 8, 8, 8, 6, 1, 9)  # the 1 is for the return of the 354th
    assert shifts(game) == {"Suppression": 3}


def test_suppression_is_capped_at_3():
    guns = "1/47 2/47 3/47 1/354"
    game = firing({"F15": RED, "support": guns}, {"F16": FINN})
    attack(game, RED, "F16", support=guns)
    roll(game, 8, 8, 8, 6, 1)
    assert odds(game).column == "4:1"


def test_example_at_hevossalmi_bridge():
    soviet = {"K15": THREE_REDS, "L16": RED_MG, "N17": RED_MORTAR}
    game = firing(soviet, {"J16": FINN_MG, "K20": FINN_MORTAR})
    attack(game, THREE_REDS, "J16", support=f"{RED_MG} {RED_MORTAR}")
    defend(game, {FINN_MORTAR: "K15"})
    shots = only(ev.Fired, roll(game, 7, 9, 9))
    assert [(total_of(shot.modifiers), shot.effect) for shot in shots] == [(5, 0), (5, 1), (8, 2)]
    pay(game, RED)
    assert (odds(game).strengths, odds(game).column) == ((7, 6), "1:1")
    assert only(ev.Fought, roll(game, 8))[0].result == (1, 1)


def test_each_defensive_supporter_fires_at_an_attacking_hex_of_its_choice_and_ignores_dug_in():
    soviet = {"F15": RED, "G15": RED_2, "F17": RED_3}
    game = firing(soviet, {"F16": FINN, "support": "5/KTR12 9/KTR13"}, dug_in="F15")
    attack(game, TWO_REDS, "F16")
    with refused("10.3"):
        defend(game, {"5/KTR12": "F17"})
    with refused("3"):
        game.submit(Support((Shot("5/KTR12", "F15"), Shot("5/KTR12", "G15"))))
    defend(game, {"5/KTR12": "F15", "9/KTR13": "G15"})
    assert modifier(roll(game, 11, 11)) == 2 + 1
    assert shifts(game) == {"Suppression": -2}


def test_declared_76mm_shots_cannot_exceed_the_ammo():
    game = firing({"F15": RED, "support": "1/47 2/47 1/354"}, {"F16": FINN}, ammo=1)
    with refused("10.3"):
        attack(game, RED, "F16", support="1/47 2/47")
    attack(game, RED, "F16", support="1/47 1/354")


def test_once_support_has_emptied_the_hex():
    soviet = {"F15": RED, "support": "1/47 2/47"}
    game = firing(soviet, {"F16": "1/PPP7-", "support": "5/KTR12"})
    attack(game, RED, "F16", support="1/47 2/47")
    defend(game, {"5/KTR12": "F15"})
    roll(game, 11)
    # The second Soviet shot is not fired; the Finnish one is, with the spotter that it was declared with.
    assert asked(game) == "finnish dice"
    assert modifier(roll(game, 2)) == 2 + 1
    assert game.view(None).ammo == {"soviet": 9, "finnish": 9}
    assert "spent" not in unit(game, "2/47").marks
    assert set(game.decision.options) == {Advance((RED,), hexes("F16")), Pass()}


def test_a_unit_covers_the_ice_next_to_it_in_defence():
    game = firing({"N22": RED}, {"O21": FINN, "O22": f"{FINN_MG} {FINN_MORTAR}"})
    attack(game, RED, "O21")
    for firer in (FINN, FINN_MORTAR):  # in the defending hex; indirect
        with refused("10.2"):
            defend(game, {firer: "N22"})
    defend(game, {FINN_MG: "N22"})
    assert modifier(roll(game, 2)) == 4 + 1 + 2


@pytest.mark.parametrize(
    ("soviet", "post"),
    [
        pytest.param({"N22": RED, "O23": RED_2}, "O22", id="in another zone"),
        pytest.param({"O20": RED}, "N20", id="the attacker is ashore"),
    ],
)
def test_but_only_against_the_lake_and_from_no_other_zone(soviet, post):
    game = firing(soviet, {"O21": FINN, post: FINN_MG})
    attack(game, RED, "O21")
    assert asked(game) == "soviet dice"


def sees(a, b, turn=DAY):
    view = position(turn, {a: RED}).view(None)
    a, b = hexes(f"{a} {b}")
    assert (b in seen_from(view, a)) == (a in seen_from(view, b))
    return b in seen_from(view, a)


@pytest.mark.parametrize(("turn", "limit"), [(6, 2), (7, 3), (8, 4), (9, 5), (11, 2), (12, 1)])
def test_sight_reaches_the_turns_limit(turn, limit):
    assert sees("O8", f"O{8 + limit}", turn)
    assert not sees("O8", f"O{9 + limit}", turn)


@pytest.mark.parametrize(
    ("a", "b", "clear"),
    [
        pytest.param("F15", "F16", True, id="adjacent in the forest"),
        pytest.param("F15", "F17", False, id="through forest"),
        pytest.param("O18", "O20", False, id="through suo"),
        pytest.param("K19", "K21", False, id="through a village"),
        pytest.param("K15", "K20", True, id="from shore to shore"),
        pytest.param("J16", "L16", True, id="along a hexside with land on one side"),
        pytest.param("P17", "R14", True, id="two hexsides with land on the same side"),
        pytest.param("E15", "G15", False, id="along a hexside with land on both sides"),
        pytest.param("J16", "N16", False, id="land on the left, and later on the right"),
    ],
)
def test_every_hex_between_must_be_lake(a, b, clear):
    assert sees(a, b) == clear


def test_sight_is_the_same_both_ways_everywhere():
    view = position(DAY, {"X28": RED}).view(None)
    assert all(a in seen_from(view, b) for a in HEXES for b in seen_from(view, a))


def test_friends_block_direct_fire_but_not_spotting_and_enemies_block_nothing():
    game = firing({"K15": f"{RED_MG} {RED_MORTAR}", "K16": RED}, {"K18": FINN_MG})
    with refused("10.6"):
        fire(game, RED_MG, "K18")
    assert total(game, RED_MORTAR, "K18") == 5 + 1 + 1
    game = firing({"K15": RED_MG}, {"K17": FINN, "K18": FINN_MG})
    assert total(game, RED_MG, "K18") == 5 + 1 - 1


def test_a_friend_on_one_side_of_the_line_and_land_on_the_other_block_direct_fire():
    game = firing({"L16": RED_MG, "K16": RED}, {"J16": FINN})
    with refused("10.6"):
        fire(game, RED_MG, "J16")
