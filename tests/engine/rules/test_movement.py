"""4 Movement, 5 terrain and 6 stacking."""

import pytest

from redwinter.engine import (
    Exit,
    Move,
    parse_hex,
)
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.movement import FOOTING, Mover, ground_cost
from redwinter.engine.queries.victory import kill_count
from tests.engine.table import (
    DAY,
    FINN,
    FINN_GUN,
    FINN_MG,
    FINN_MORTAR,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_MG,
    RED_MORTAR,
    TANK,
    THREE_FINNS,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_REDS,
    asked,
    assault,
    move,
    names,
    refused,
    unit,
    where,
)

FAR_FINN = {"A13": "9/3/JR16"}
FROM_X28 = (
    "W27 V28 U27 T28 S27 R27 Q26 Q25 P25 P24 O23 O22 O21 O20 O19 O18 N18 N17 M16 L16 K15 J16 I16 I17 I18"
)


def road(length):
    return " ".join(FROM_X28.split()[:length])


@pytest.mark.parametrize(
    ("start", "to", "mp"),
    [
        pytest.param("G16", "G15", 2, id="forest"),
        pytest.param("G16", "H17", 3, id="suo"),
        pytest.param("H17", "H18", 1, id="village"),
        pytest.param("I17", "J18", 1.5, id="lake"),
        pytest.param("O20", "O19", 0.5, id="main road into suo"),
        pytest.param("O18", "P18", 0.5, id="primary road"),
        pytest.param("O19", "P19", 0.5, id="secondary road"),
        pytest.param("O22", "O21", 0.5, id="bridge"),
        pytest.param("P18", "P19", 3, id="road hexes that no road joins"),
        pytest.param("M17", "M16", 2, id="the Hotel is forest"),
    ],
)
def test_what_a_hex_costs(start, to, mp):
    assert move(position(DAY, {start: RED}, FAR_FINN), RED, to) == mp


@pytest.mark.parametrize(
    ("finn", "mp"), [(FINN, 1), (FINN_MORTAR, 1), ("Pajari", 1), (FINN_GUN, 1.5), ("Obuhov", 1.5)]
)
def test_finns_other_than_at_guns_ski_over_the_lake(finn, mp):
    assert move(position(DAY, finnish={"I17": finn}, phasing="finnish"), finn, "J18") == mp


def test_kitchens_have_no_skis():
    assert ground_cost(FOOTING["Kitchen1/JR16"], parse_hex("J18")) == 3  # half MP


def test_a_move_is_limited_by_the_movement_allowance():
    game = position(DAY, {"G14": RED}, FAR_FINN)
    with refused("4.1"):
        move(game, RED, "G15 G16 G17")
    assert move(game, RED, "F14 F15 G15 G16") == 5


def test_a_path_goes_from_neighbour_to_neighbour():
    game = position(DAY, {"F14": RED}, FAR_FINN)
    for path in ("F16", ""):
        with refused("4.1"):
            move(game, RED, path)


def test_no_unit_enters_an_enemy_hex():
    with refused("4.1"):
        move(position(DAY, {"F15": RED}, {"F16": FINN}), RED, "F16")


def test_a_unit_can_always_move_one_hex_but_only_as_its_whole_move():
    game = position(DAY, {"G16": RED_MORTAR, "N18": "IG/609"}, FAR_FINN)  # both have MA 2
    assert move(game, RED_MORTAR, "H17") == 3
    with refused("4.1"):
        move(game, "IG/609", "O18 N19")


def test_one_hex_is_never_into_prohibited_terrain():
    with refused("12.1.3"):
        move(position(DAY, {"F16": TANK}, FAR_FINN), TANK, "G16")


def test_a_unit_can_always_assault_a_hex_that_it_began_next_to():
    game = position(DAY, {"O20": RED_MG, "O22": "MG/2/609"}, {"O19": FINN})  # MA 4; suo takes 3 + 2
    with refused("9.1"):
        assault(game, "MG/2/609", "O19", via="O21 O20")
    assault(game, RED_MG, "O19")
    assert asked(game) == "soviet dice"


def test_a_unit_leaves_the_map_only_from_its_own_supply_source():
    game = position(DAY, {"W27": RED, "A13": RED_2, "X1": RED_3}, {"H19": FINN})
    for stranger in (RED_2, RED_3):
        with refused("4.2"):
            game.submit(Exit((stranger,)))
    game.submit(Exit((RED,), hexes("X28")))
    assert where(game, RED) == "exited"
    assert kill_count(game.view(None), "finnish") == 0


def test_leaving_costs_what_a_road_hex_costs():
    # The Finn rules out Extended Movement. A mortar has 2 MP.
    game = position(DAY, {"U27": RED_MORTAR, "T28": "IG/609"}, {"T25": FINN})
    with refused("4.1"):
        game.submit(Exit(("IG/609",), hexes("U27 V28 W27 X28")))
    game.submit(Exit((RED_MORTAR,), hexes("V28 W27 X28")))
    assert where(game, RED_MORTAR) == "exited"


def test_a_unit_stopped_on_its_source_cannot_leave_but_one_that_began_there_can():
    game = position(DAY, {"X28": RED, "V28": RED_2}, {"X29": FINN})
    with refused("7.1"):
        game.submit(Exit((RED_2,), hexes("W27 X28")))
    game.submit(Exit((RED,)))
    assert where(game, RED) == "exited"


def test_example_an_mg_with_extended_movement_goes_12_road_hexes():
    game = position(DAY, {"X28": RED_MG}, FAR_FINN)
    with refused("4.1"):
        move(game, RED_MG, road(13))
    assert move(game, RED_MG, road(12)) == 6


def test_example_ma_5_at_night_with_extended_movement_goes_24_road_hexes():
    game = position(NIGHT, {"X28": RED}, FAR_FINN)
    with refused("4.1"):
        move(game, RED, road(25))
    assert move(game, RED, road(24)) == 12


@pytest.mark.parametrize(
    ("finn", "allowed"),
    [
        pytest.param({"O18": FINN}, True, id="4 from the last hex"),
        pytest.param({"O19": FINN}, False, id="3 from the last hex"),
        pytest.param({"X31": FINN}, False, id="3 from the first hex"),
        pytest.param({"R30": FINN}, False, id="3 from a hex on the way"),
        pytest.param({"O19": "Pajari"}, True, id="Pajari alone is no enemy"),
    ],
)
def test_extended_movement_keeps_4_hexes_from_every_enemy(finn, allowed):
    game = position(DAY, {"X28": RED_MG}, finn)
    assert (game.decision.refusal(Move((RED_MG,), hexes(road(12)))) is None) == allowed


def test_extended_movement_starts_on_a_road_and_never_leaves_it():
    game = position(DAY, {"X29": RED, "X28": RED_2}, FAR_FINN)
    with refused("4.1"):
        move(game, RED, f"X28 {road(7)}")  # 5½ MP
    with refused("4.1"):
        move(game, RED_2, f"{road(8)} Q24")  # 6 MP


def test_reach_is_exactly_the_hexes_that_a_move_is_accepted_to():
    game = position(DAY, {"O23": RED_MORTAR}, {"O21": FINN})
    reach = Mover(game.view(None), [unit(game, RED_MORTAR)]).reach()
    neighbours, by_road = "O22 O24 N23 N24 P23 P24", "P25 Q25 Q26 Q23 R24 S23"
    assert names(reach) == set(f"{neighbours} {by_road}".split())
    assert all(game.decision.refusal(Move((RED_MORTAR,), route.path)) is None for route in reach.values())


def test_a_hex_holds_three_companies_full_or_reduced():
    game = position(DAY, {"P24": "4/2/609- 5/2/609- 6/2/609-", "P25": f"{RED} {RED_MG}"}, FAR_FINN)
    with refused("6.0"):
        move(game, RED, "P24")
    move(game, RED_MG, "P24")
    assert where(game, RED_MG) == "P24"


def test_a_hex_holds_five_units_and_pajari_is_free():
    full = f"{THREE_FINNS} {FINN_MG} MG/1/JR16b"
    game = position(DAY, finnish={"H19": full, "I18": f"{FINN_MORTAR} Pajari"}, phasing="finnish")
    with refused("6.0"):
        move(game, FINN_MORTAR, "H19")
    move(game, "Pajari", "H19")
    assert where(game, "Pajari") == "H19"


def test_passing_through_a_full_hex_is_free():
    game = position(DAY, {"P24": THREE_MORE_REDS, "P25": THREE_REDS}, FAR_FINN)
    assert move(game, THREE_REDS, "P24 O23") == 1


def test_the_limit_holds_at_the_moment_of_an_assault():
    game = position(NIGHT, {"F15": THREE_MORE_REDS, "F14": RED}, {"F16": FINN})
    with refused("6.0"):
        assault(game, RED, "F16", via="F15")


def test_only_units_that_began_in_one_hex_move_together():
    game = position(DAY, {"P25": RED, "P24": RED_2}, FAR_FINN)
    with refused("6.1"):
        move(game, TWO_REDS, "O24")
    move(game, RED, "P24")
    with refused("3"):
        move(game, TWO_REDS, "O23")


def test_a_stack_has_its_slowest_members_allowance_and_part_of_a_hex_may_form_it():
    game = position(DAY, {"O23": f"{RED} {RED_MG}"}, FAR_FINN)
    with refused("4.1"):
        move(game, f"{RED} {RED_MG}", "N23 M23 L23")
    assert move(game, RED, "N23 M23 L23") == 4.5


def test_a_stack_pays_its_dearest_members_cost():
    finns = position(DAY, finnish={"I17": f"{FINN} {FINN_GUN}"}, phasing="finnish")
    assert move(finns, f"{FINN} {FINN_GUN}", "J18") == 1.5
    reds = position(DAY, {"O19": f"{RED} BA-10"}, FAR_FINN)
    assert move(reds, f"{RED} BA-10", "P19") == 2
