"""8.0 to 8.4 Who may attack, the odds, the shifts and the table.

F16 is forest, with F15, G15, G16, F17, E16 and E15 round it, clockwise.
"""

import pytest

from redwinter.engine import (
    EndPhase,
    Fire,
    FireAtArmor,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.combat import odds_from
from redwinter.engine.queries.counters import COUNTERS
from redwinter.engine.queries.position import Factor
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_3,
    FINN_GUN,
    FINN_MG,
    FINN_MORTAR,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_GUN,
    RED_MG,
    RED_MORTAR,
    TANK,
    THREE_FINNS,
    THREE_REDS,
    TWO_FINNS,
    TWO_REDS,
    asked,
    attack,
    decline,
    defend,
    fire,
    ids,
    odds,
    only,
    pay,
    refused,
    retreat,
    shifts,
    where,
)


def combat(soviet, finnish, attackers, target, turn=DAY, **more):
    """The game once this Combat is declared."""
    side = COUNTERS[ids(attackers)[0]].side
    game = position(turn, soviet, finnish, phase="combat", phasing=side, **more)
    attack(game, attackers, target)
    return game


def test_adjacent_units_join_against_a_hex_that_defends_as_a_whole():
    game = combat({"F15": TWO_REDS, "G15": f"{RED_3}-"}, {"F16": f"{FINN} {FINN_MORTAR}"}, THREE_REDS, "F16")
    assert odds(game).strengths == (13, 6)


def test_attackers_must_be_adjacent_to_an_enemy():
    game = position(DAY, {"F15": RED, "F14": RED_2}, {"F16": FINN}, phase="combat")
    for units, target in ((TWO_REDS, "F16"), (RED, "G15"), (RED, "F14")):
        with refused("8.0"):
            attack(game, units, target)


def test_a_unit_attacks_once_and_a_hex_is_attacked_once_but_a_stack_may_split_its_attacks():
    game = combat({"F15": TWO_REDS}, {"F16": FINN, "G15": FINN_2}, RED, "F16")
    roll(game, 7)
    assert where(game, RED) == "F15-"
    with refused("8.0"):
        attack(game, RED_2, "F16")
    with refused("8.0"):
        attack(game, RED, "G15")
    attack(game, RED_2, "G15")
    assert odds(game).column == "1:1"


def test_armor_attacks_into_terrain_that_it_cannot_enter_but_does_not_advance():
    game = combat({"F16": "T-26m31"}, {"G16": "1/PPP7-"}, "T-26m31", "G16")
    roll(game, 12)
    assert (where(game, "1/PPP7"), where(game, "T-26m31"), asked(game)) == (
        "dead_pool",
        "F16",
        "soviet action",
    )


def test_mortars_only_defend_but_guns_may_attack():
    game = position(DAY, {"F15": f"{RED_MORTAR} IG/609 {RED_GUN}"}, {"F16": FINN}, phase="combat")
    with refused("8.0"):
        attack(game, RED_MORTAR, "F16")
    attack(game, f"IG/609 {RED_GUN}", "F16")
    assert odds(game).strengths == (3, 5)


@pytest.mark.parametrize(("defender", "cs"), [(RED_MG, 8), (f"{RED_MG}-", 4), (RED_GUN, 2), ("IG/609", 2)])
def test_mgs_and_soviet_at_guns_defend_doubled(defender, cs):
    assert odds(combat({"F16": defender}, {"F15": FINN_MG}, FINN_MG, "F16")).strengths == (3, cs)


def test_finnish_at_guns_are_not_doubled():
    assert odds(combat({"F15": RED}, {"F16": FINN_GUN}, RED, "F16")).strengths == (5, 2)


def test_a_combat_goes_in_the_order_of_8_1():
    soviet = {"F15": f"{TANK} {RED}", "support": "1/47"}
    game = position(DAY, soviet, {"F16": "AT/JR16-", "support": "5/KTR12"}, phase="combat")
    start = len(game.history)
    attack(game, f"{TANK} {RED}", "F16", support="1/47")
    assert asked(game) == "finnish support"
    with refused("10.3"):
        game.submit(EndPhase())  # it cannot be called off
    defend(game, {"5/KTR12": "F15"})
    game.submit(FireAtArmor(FINN_GUN, TANK))
    roll(game, 1, 2, 2, 2)
    rolls = only(ev.Rolled | ev.Fired | ev.Fought, game.history[start:])
    assert [(type(e), e.side) for e in rolls] == [
        (ev.Rolled, "finnish"),
        (ev.Fired, "soviet"),
        (ev.Fired, "finnish"),
        (ev.Fought, "soviet"),
    ]


def test_the_defender_pays_first():
    game = combat({"F15": TWO_REDS}, {"F16": TWO_FINNS}, TWO_REDS, "F16")
    roll(game, 8)  # 1/1
    assert asked(game) == "finnish losses"
    pay(game, FINN)
    assert asked(game) == "soviet losses"


def test_fire_may_follow_a_combat_until_another_hex_is_attacked():
    soviet = {"F15": TWO_REDS, "support": "1/47 2/47"}
    game = combat(soviet, {"F16": FINN, "G15": FINN_2}, RED, "F16")
    roll(game, 7)
    fire(game, "1/47", "F16")
    roll(game, 2)
    attack(game, RED_2, "G15")
    roll(game, 7)
    with refused("8.1"):
        fire(game, "2/47", "F16")


def test_a_closed_hex_opens_to_fire_when_enemies_retreat_into_it():
    soviet = {"F15": THREE_REDS, "F18": RED_MG, "G17": "MG/2/609", "D17": "MG/3/609", "H16": RED_GUN}
    soviet["support"] = "1/47 2/47"
    game = position(DAY, soviet, {"F16": FINN, "F17": FINN_2}, phase="combat")
    fire(game, "1/47", "F17")
    roll(game, 2)
    attack(game, THREE_REDS, "F16")
    roll(game, 7)  # 0/1
    pay(game, retreat=1)  # every hex is in an eZOC, and F17 leads away
    retreat(game, FINN, "F17")
    decline(game)
    assert game.decision.refusal(Fire("2/47", "F17")) is None


def test_a_retreat_that_only_passes_through_a_closed_hex_leaves_it_closed():
    soviet = {"L18": THREE_REDS, "support": "1/47 2/47"}
    game = position(DAY, soviet, {"L19": FINN, "L20": FINN_2}, phase="combat")
    fire(game, "1/47", "L20")
    roll(game, 2)
    attack(game, THREE_REDS, "L19")
    assert odds(game).column == "2:1"
    roll(game, 10)  # 0/2
    pay(game, retreat=2)
    retreat(game, FINN, "L20")
    retreat(game, FINN, "L21")
    decline(game)
    with refused("8.1"):
        fire(game, "2/47", "L20")


@pytest.mark.parametrize(
    ("attackers", "defenders", "ratio"),
    [
        pytest.param(f"{RED} {RED_MG}", FINN, "1:1", id="9 to 5"),
        pytest.param(f"{RED}-", f"{FINN} 1/PPP7-", "1:3", id="3 to 7"),
        pytest.param(f"{RED}-", f"{FINN_MG}", "1:2", id="3 to 6"),
        pytest.param(TWO_REDS, FINN, "2:1", id="10 to 5"),
    ],
)
def test_odds_round_toward_the_defender(attackers, defenders, ratio):
    game = combat({"F15": attackers}, {"F16": defenders}, attackers.rstrip("-"), "F16")
    assert odds(game).column == ratio


def test_example_5_from_forest_and_5_from_lake_against_5():
    game = combat({"O20": RED, "N21": RED_2}, {"O21": FINN}, TWO_REDS, "O21")
    assert (odds(game).strengths, odds(game).column) == ((8, 5), "1:1")


def test_attackers_on_lake_and_across_a_bridge_are_totalled_before_they_are_halved():
    game = combat({"O22": RED, "N22": RED_2}, {"O21": FINN}, TWO_REDS, "O21")
    assert odds(game).strengths == (5, 5)


def test_at_night_each_stacks_armor_is_totalled_and_halved_down():
    both = f"{TANK} T-37"  # CS 7 and 5
    assert odds(combat({"F15": both}, {"F16": FINN}, both, "F16", NIGHT)).strengths == (6, 5)
    assert odds(combat({"F15": TANK, "F17": "T-37"}, {"F16": FINN}, both, "F16", NIGHT)).strengths == (5, 5)
    assert odds(combat({"F16": f"{TANK} {RED}"}, {"F15": FINN}, FINN, "F16", NIGHT)).strengths == (5, 8)


def test_night_halves_armor_first_and_the_bridge_second():
    assert odds(combat({"O22": TANK}, {"O21": FINN}, TANK, "O21", NIGHT)).strengths == (2, 5)


def test_with_no_attacker_left_there_is_no_combat():
    game = combat({"N22": f"{RED}-"}, {"O21": FINN, "O23": FINN_MG}, RED, "O21")
    defend(game, {FINN_MG: "N22"})
    events = roll(game, 10)
    assert where(game, RED) != "N22-"
    assert only(ev.FightEnded, events)
    assert game.decision.kind == "action"


def test_with_no_defending_strength_the_column_is_6_to_1_whatever_the_shifts():
    assert odds_from([Factor("a", 1, "8.0")], [], [Factor("b", -3, "8.3")]).column == "6:1"


@pytest.mark.parametrize(
    ("origins", "concentric"),
    [("F15 F17", True), ("G15 E16", True), ("F15 G16 E16", True), ("F15 G16", False), ("F15 G15 G16", False)],
)
def test_concentric_is_two_opposite_hexes_or_three_alternate_ones(origins, concentric):
    soviet = dict(zip(origins.split(), ids(THREE_REDS), strict=False))
    game = combat(soviet, {"F16": FINN}, " ".join(soviet.values()), "F16")
    assert shifts(game) == ({"Concentric attack": 1} if concentric else {})


def test_a_defender_on_the_lake_gives_3r_to_soviets_and_4r_to_finns():
    assert odds(combat({"O21": RED}, {"N21": FINN}, RED, "N21")).column == "4:1"
    assert odds(combat({"N21": RED}, {"O21": FINN}, FINN, "N21")).column == "5:1"


def test_with_everyone_on_the_lake_nobody_is_halved_and_the_finns_get_a_column():
    assert odds(combat({"M22": TWO_REDS}, {"M21": FINN}, TWO_REDS, "M21")).column == "1:1"
    assert odds(combat({"M22": RED}, {"M21": FINN}, FINN, "M22")).column == "2:1"


def test_one_attacker_ashore_brings_back_the_halving_and_the_3r():
    game = combat({"O21": RED, "N22": RED_2}, {"N21": FINN}, TWO_REDS, "N21")
    assert (odds(game).strengths, odds(game).column) == ((8, 5), "4:1")


def test_pajari_shifts_in_defence_and_in_any_combat_with_an_attacker_in_his_hex():
    assert shifts(combat({"F15": RED}, {"F16": f"{FINN} Pajari"}, RED, "F16")) == {"Pajari": -1}
    finnish = {"F15": f"{TWO_FINNS} Pajari", "G15": FINN_3}
    assert shifts(combat({"F16": RED}, finnish, FINN, "F16")) == {"Pajari": 1}
    assert shifts(combat({"F16": RED}, finnish, f"{FINN} Pajari", "F16")) == {"Pajari": 1}
    assert shifts(combat({"F16": RED}, finnish, FINN_3, "F16")) == {}
    for without_his_stack in ("Pajari", f"{FINN_3} Pajari"):
        with refused("12.3"):
            combat({"F16": RED}, finnish, without_his_stack, "F16")


def test_dug_in_is_1l_and_digging_in_nothing():
    assert odds(combat({"F15": RED}, {"F16": FINN}, RED, "F16", dug_in="F16 F15")).column == "1:2"
    assert odds(combat({"F15": RED}, {"F16": FINN}, RED, "F16", digging_in="F16")).column == "1:1"


@pytest.mark.parametrize(
    ("turn", "attacker", "column"), [(2, RED, "2:1"), (2, FINN, "1:2"), (23, RED, "1:2"), (23, FINN, "2:1")]
)
def test_the_morale_bonus_is_a_column_for_its_holder(turn, attacker, column):
    target = "F16" if attacker == RED else "F15"
    assert odds(combat({"F15": RED}, {"F16": FINN}, attacker, target, turn)).column == column


def test_armor_is_one_column_for_the_soviets_however_much_there_is():
    both = f"{TANK} T-37"
    assert shifts(combat({"F15": both}, {"F16": FINN}, both, "F16")) == {"Armor": 1}
    assert shifts(combat({"F15": both}, {"F16": FINN}, FINN, "F15")) == {"Armor": -1}
    assert shifts(combat({"F15": f"{TANK} {RED}"}, {"F16": FINN}, RED, "F16")) == {}


def test_the_stance_shift_lasts_one_game_turn_attacking_and_defending():
    pair = {"F15": RED}, {"F16": FINN}
    assert shifts(combat(*pair, FINN, "F15", 23, stance_turn=23))["Change of stance"] == 1
    assert shifts(combat(*pair, RED, "F16", 23, stance_turn=23))["Change of stance"] == -1
    assert "Change of stance" not in shifts(combat(*pair, FINN, "F15", 24, stance_turn=23))


def test_a_bonfire_in_the_defending_hex_is_2r():
    assert odds(combat({"F15": RED}, {"F16": FINN}, FINN, "F15", NIGHT, bonfires="F15")).column == "3:1"


def test_collapsed_soviets_defend_at_1r_but_not_armor():
    assert shifts(combat({"F15": RED}, {"F16": FINN}, FINN, "F15", facts=["collapsed"])) == {
        "Soviet collapse": 1
    }
    assert shifts(combat({"F15": TANK}, {"F16": FINN}, FINN, "F15", facts=["collapsed"])) == {"Armor": -1}


def test_example_19_against_2_with_2l_is_rolled_as_6_to_1():
    four = f"{THREE_REDS} {RED_MG}"
    game = combat({"F15": four}, {"F16": "1/PPP7- Pajari"}, four, "F16", dug_in="F16")
    assert (odds(game).ratio, sum(shifts(game).values()), odds(game).column) == ("9:1", -2, "6:1")


def test_the_true_ratio_is_shifted_at_the_low_end_too():
    game = combat({"F15": f"{RED}-"}, {"F16": f"{THREE_FINNS} {FINN_MG}"}, RED, "F16", turn=2)
    assert (odds(game).ratio, odds(game).column) == ("1:7", "1:4")


@pytest.mark.parametrize(("garrison", "owed"), [(FINN, 1), (FINN_MG, 1), ("Eng/JR16", 1), (FINN_GUN, 2)])
def test_infantry_or_an_mg_in_the_hotel_ignores_the_first_loss(garrison, owed):
    game = combat({"N17": THREE_REDS}, {"M16": garrison}, THREE_REDS, "M16")
    total = {"2:1": 10, "3:1": 8, "6:1": 5}[odds(game).column]
    events = roll(game, total)
    assert only(ev.Fought, events)[0].result == (0, 2)
    steps_lost = len(only(ev.Flipped | ev.Eliminated, events))
    assert (game.decision.details.bill.owed if game.decision.kind == "losses" else steps_lost) == owed
