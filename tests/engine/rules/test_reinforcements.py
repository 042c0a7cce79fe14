"""13 Reinforcements, replacements and Recovery."""

import pytest

from redwinter.engine import (
    Assault,
    EndPhase,
    Move,
    Rebuild,
    Recover,
    Restore,
    hex_name,
    parse_hex,
)
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.board import MAIN_ROAD
from tests.engine.table import (
    DAY,
    FINN,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_MG,
    RED_MORTAR,
    TANK,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_REDS,
    asked,
    assault,
    attack,
    modifier,
    move,
    play_until,
    refused,
    where,
)

NORTHERNER = "1/1/718"
FAR_FINN = {"A13": "9/3/JR16"}


def test_reinforcements_enter_at_their_source_at_the_road_rate_from_their_turn_on():
    game = position(DAY, {"turn 8": RED, "turn 9": NORTHERNER, "turn 10": RED_2}, FAR_FINN)
    for units, path in ((RED_2, "X28"), (RED, "W27"), (NORTHERNER, "X28")):
        with refused("13.1"):
            move(game, units, path)
    assert (move(game, RED, "X28 W27"), move(game, NORTHERNER, "X1 W1")) == (1, 1)


def test_they_enter_as_a_stack_within_the_limit_if_due_at_one_hex():
    game = position(DAY, {"turn 9": f"{THREE_REDS} 4/2/609 {NORTHERNER}"}, FAR_FINN)
    for units in (f"{THREE_REDS} 4/2/609", f"{RED} {NORTHERNER}"):
        with refused("6.1"):
            move(game, units, "X28")
    move(game, THREE_REDS, "X28")
    assert move(game, "4/2/609", "X28 W27") == 1


def test_they_may_enter_a_zone_paying_the_terrain_and_stop_or_assault():
    game = position(NIGHT, {"turn 12": TWO_REDS}, {"W27": FINN})
    with refused("7.1"):
        move(game, RED, "X28 X29")
    assert move(game, RED, "X28") == 2
    assault(game, RED_2, "W27", via="X28")
    assert asked(game) == "soviet dice"


@pytest.mark.parametrize(("turn", "mp"), [(DAY, 2 + 2), (NIGHT, 4 + 2)])
def test_they_use_extended_and_night_movement(turn, mp):
    game = position(turn, {"turn 9": RED_MORTAR}, FAR_FINN)
    road = [hex_name(h) for h in reversed(MAIN_ROAD)]
    with refused("4.1"):
        move(game, RED_MORTAR, " ".join(road[: 2 * mp + 1]))
    assert move(game, RED_MORTAR, " ".join(road[: 2 * mp])) == mp


@pytest.mark.parametrize(("id_", "turn", "mp"), [("4/2/JR16", 4, 6), ("5/2/JR16", 4, 4), ("6/2/JR16", 5, 10)])
def test_two_companies_of_jr16_have_2_mp_fewer_on_the_turn_they_enter(id_, turn, mp):
    game = position(turn, {"A16": RED}, {"turn 4": id_}, phasing="finnish")  # too near for Extended Movement
    road = [hex_name(h) for h in MAIN_ROAD]
    with refused("4.1"):
        move(game, id_, " ".join(road[: 2 * mp + 1]))
    assert move(game, id_, " ".join(road[: 2 * mp])) == mp


def test_the_owner_may_hold_them_back():
    game = position(DAY, {"turn 9": RED}, FAR_FINN)
    play_until(game, 11, "action", "soviet")
    assert move(game, RED, "X28") == 0.5


def entries(game, id_):
    return {hex_name(c.path[0]) for c in game.decision.options if isinstance(c, Move) and c.units == (id_,)}


def test_if_an_enemy_holds_the_entry_they_come_a_turn_later_along_that_edge_but_armor_waits():
    game = position(DAY, {"turn 9": f"{RED} {TANK}", "Q25": RED_2}, {"X28": FINN})
    assert entries(game, RED) == set()
    play_until(game, 10, "action", "soviet")
    assert entries(game, RED) == {"X25", "X26", "X27", "X29", "X30", "X31"}
    assert entries(game, TANK) == set()
    assert move(game, RED, "X26") == 2


def test_both_edges_count_for_x1():
    game = position(DAY, {"turn 9": NORTHERNER, "Q25": RED}, {"X1": FINN})
    play_until(game, 10, "action", "soviet")
    assert entries(game, NORTHERNER) == {"X2", "X3", "X4", "W1", "V1", "U1"}


def reset(soviet, finnish=FAR_FINN):
    """The Soviets have 4 points to spend."""
    return position(7, soviet, finnish, phase="reset")


def test_a_point_restores_a_reduced_company_in_supply_even_in_a_zone():
    game = reset({"Q25": f"{RED}- {RED_2} {RED_MG}-", "A1": f"{RED_3}-", "P25": "4/2/609-"}, {"P24": FINN})
    for id_ in (RED_2, RED_MG, RED_3):
        with refused("13.2"):
            game.submit(Restore(id_))
    game.submit(Restore("4/2/609"))
    assert (where(game, "4/2/609"), game.view(None).replacements) == ("P25", 3)


def test_points_not_spent_in_that_reset_are_lost():
    game = reset({"Q25": f"{RED}-"})
    game.submit(EndPhase())
    play_until(game, 7, "action", "finnish")
    game.submit(EndPhase())
    assert (game.view(None).turn, asked(game), where(game, RED)) == (8, "soviet action", "Q25-")


def test_2_points_rebuild_a_company_reduced_and_3_at_full_strength():
    game = reset({"dead_pool": THREE_REDS, "eliminated": "4/2/609"})
    with refused("13.2.1"):
        game.submit(Rebuild("4/2/609", True, "X28"))
    game.submit(Rebuild(RED, True, "Q25"))
    with refused("13.2.1"):
        game.submit(Rebuild(RED_2, False, "Q25"))
    game.submit(Rebuild(RED_2, True, "Q25"))
    assert (where(game, RED), where(game, RED_2), asked(game)) == ("Q25-", "Q25-", "soviet action")
    full = reset({"dead_pool": RED})
    full.submit(Rebuild(RED, False, "Q25"))
    assert where(full, RED) == "Q25"


@pytest.mark.parametrize(
    ("finn", "hex_", "allowed"),
    [
        pytest.param("A13", "O23", True, id="9 from the source"),
        pytest.param("A13", "O22", True, id="10 from the source"),
        pytest.param("A13", "O21", False, id="11 from the source"),
        pytest.param("X28", "Q25", False, id="out of supply"),
        pytest.param("Q21", "Q25", True, id="4 from the enemy"),
        pytest.param("Q22", "Q25", False, id="3 from the enemy"),
        pytest.param("X30", "X28", True, id="the source is exempt from the 4"),
        pytest.param("X29", "X28", False, id="but not from the zone"),
    ],
)
def test_where_a_company_may_be_rebuilt(finn, hex_, allowed):
    game = reset({"dead_pool": RED}, {finn: FINN})
    assert (game.decision.refusal(Rebuild(RED, False, hex_)) is None) == allowed
    assert (Rebuild(RED, False, parse_hex(hex_)) in game.decision.options) == allowed


def test_a_rebuilt_company_keeps_to_stacking():
    with refused("6.0"):
        reset({"dead_pool": RED, "X28": THREE_MORE_REDS}).submit(Rebuild(RED, False, "X28"))


def test_or_it_comes_on_a_later_turn_and_always_at_the_supply_source():
    game = reset({"dead_pool": NORTHERNER, "Q25": RED})
    game.submit(Rebuild(NORTHERNER, True))
    with refused("13.1"):
        move(game, NORTHERNER, "X28")
    play_until(game, 8, "action", "soviet")
    move(game, NORTHERNER, "X28")
    assert where(game, NORTHERNER) == "X28-"


@pytest.mark.parametrize(("die", "after"), [(5, "Q25-"), (6, "Q25")])
def test_recovery_succeeds_on_6(die, after):
    game = position(DAY, {"Q25": f"{RED}-"}, {"Q22": FINN})
    game.submit(Recover(RED))
    assert (modifier(roll(game, die)), where(game, RED)) == (0, after)


@pytest.mark.parametrize(
    ("turn", "finn", "expected"),
    [
        pytest.param(2, "Q22", 1, id="morale"),
        pytest.param(DAY, "Q21", 1, id="4 hexes from the enemy"),
        pytest.param(NIGHT, "Q22", 1, id="night"),
        pytest.param(DAY, "X28", 1 - 1, id="out of supply"),
        pytest.param(18, "Q22", 0, id="December 10"),
        pytest.param(20, "Q22", -1, id="December 11"),
        pytest.param(32, "Q22", -1, id="December 12"),
    ],
)
def test_the_modifiers_of_soviet_recovery(turn, finn, expected):
    game = position(turn, {"Q25": f"{RED}-"}, {finn: FINN})
    game.submit(Recover(RED))
    assert modifier(roll(game, 1)) == expected


def test_only_a_reduced_company_outside_a_zone_recovers():
    game = position(DAY, {"Q25": f"{RED} {RED_MG}- {TANK}-", "P25": f"{RED_2}-"}, {"P24": FINN})
    for id_ in (RED, RED_MG, TANK, RED_2):
        with refused("13.3"):
            game.submit(Recover(id_))


def test_collapsed_soviets_other_than_armor_neither_recover_nor_close_with_the_enemy():
    soviet = {"F14": f"{RED}- {TANK}", "F17": RED_2}
    game = position(23, soviet, {"F16": FINN}, facts=["collapsed"])
    for command in (Recover(RED), Move((RED,), hexes("F15")), Assault((RED_2,), (), "F16")):
        with refused("17.0.4"):
            game.submit(command)
    move(game, TANK, "F15")
    game.submit(EndPhase())
    with refused("17.0.4"):
        attack(game, RED_2, "F16")
    attack(game, TANK, "F16")
