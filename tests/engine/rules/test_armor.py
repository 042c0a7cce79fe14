"""11 Anti-tank fire and 12.1 armor. The main road runs through F14, F15, F16, F17, F18 and G18."""

import pytest

from redwinter.engine import (
    CommitArmor,
    EndPhase,
    FireAtArmor,
    TakeLosses,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.movement import ARMOR
from redwinter.engine.queries.victory import score
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_GUN,
    FINN_MG,
    FINN_MORTAR,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_MORTAR,
    TANK,
    THREE_FINNS,
    advance,
    asked,
    assault,
    attack,
    decline,
    fire,
    ids,
    modifier,
    move,
    odds,
    only,
    pay,
    refused,
    retreat,
    where,
)

FAR_FINN = {"A13": "9/3/JR16"}


def at_shot(game, target=TANK, gun=FINN_GUN, die=1):
    game.submit(FireAtArmor(gun, target))
    return roll(game, die)


def finnish_combat(soviet, finnish, turn=DAY):
    return position(turn, soviet, finnish, phase="combat", phasing="finnish")


@pytest.mark.parametrize(
    ("gun", "post", "target", "expected"),
    [
        (FINN_GUN, "M23", TANK, 0),
        (FINN_GUN, "O22", TANK, 1),
        (FINN_GUN, "M23", "BA-10", 1),
        (FINN_GUN, "O22", "T-37", 1 + 2),
        ("Obuhov", "O22", "T-37", 1 + 2 - 4),
    ],
)
def test_the_modifiers_of_at_fire(gun, post, target, expected):
    assert modifier(at_shot(finnish_combat({"O23": target}, {post: gun}), target, gun)) == expected


def test_a_gun_rolls_a_die_for_each_step_at_targets_named_in_turn_and_hits_on_5():
    game = finnish_combat({"O23": f"{TANK} T-26m31"}, {"M23": FINN_GUN})
    at_shot(game, TANK, die=4)
    assert asked(game) == "finnish anti_tank"
    at_shot(game, "T-26m31", die=5)
    assert (where(game, TANK), where(game, "T-26m31"), game.decision.kind) == ("O23", "O23-", "action")


def test_a_reduced_gun_has_one_die_and_no_ranged_attack_besides():
    game = finnish_combat({"O23": TANK, "K23": RED}, {"M23": f"{FINN_GUN}- {FINN}"})
    at_shot(game)
    with refused("11.0"):
        game.submit(FireAtArmor(FINN_GUN, TANK))
    with refused("10.0"):
        fire(game, FINN_GUN, "K23")


def test_a_gun_that_has_made_a_ranged_attack_has_no_at_fire():
    game = finnish_combat({"O23": TANK}, {"M23": f"{FINN_GUN} {FINN}"})
    fire(game, FINN_GUN, "O23")
    roll(game, 2)
    with refused("11.0"):
        game.submit(FireAtArmor(FINN_GUN, TANK))


@pytest.mark.parametrize(
    ("tank", "gun", "turn", "rule"),
    [("O23", "L22", DAY, "11.0"), ("F15", "F17", DAY, "10.6"), ("O23", "M23", NIGHT, "10.6")],
)
def test_at_fire_reaches_2_hexes_with_a_line_of_sight(tank, gun, turn, rule):
    game = finnish_combat({tank: TANK, "A1": RED}, {gun: FINN_GUN, "A2": FINN}, turn)
    with refused(rule):
        game.submit(FireAtArmor(FINN_GUN, TANK))


def test_at_fire_is_only_at_armor():
    game = finnish_combat({"F15": RED}, {"F16": FINN_GUN})
    with refused("11.0"):
        game.submit(FireAtArmor(FINN_GUN, RED))


def test_at_a_hex_that_is_attacked_the_gun_fires_only_at_step_4():
    pieces = {"F15": TANK, "A1": RED}, {"F16": f"{FINN_GUN}- {FINN}", "A2": FINN_2}
    before = finnish_combat(*pieces)
    at_shot(before)
    with refused("10.4"):
        attack(before, FINN, "F15")
    after = finnish_combat(*pieces)
    attack(after, FINN, "F15")
    assert asked(after) == "finnish anti_tank"
    decline(after)
    roll(after, 8)  # 2/1
    pay(after)
    pay(after, f"{FINN} {FINN}")
    with refused("11.0"):
        after.submit(FireAtArmor(FINN_GUN, TANK))


def shelled_armor():
    """H19, with the BA-10 in it, has just been shelled to no effect."""
    soviets = {"H19": "BA-10", "A1": RED, "C8": RED_2}
    game = finnish_combat(
        soviets,
        {"G18": f"{FINN_GUN}-", "A2": FINN, "A4": FINN_MORTAR, "support": "5/KTR12 9/KTR13", "C9": FINN_2},
    )
    fire(game, "5/KTR12", "H19")
    roll(game, 2)
    return game


def test_on_its_own_the_gun_fires_at_a_closed_hex_and_neither_reopens_it_nor_closes_another():
    game = shelled_armor()
    fire(game, FINN_MORTAR, "A1")
    roll(game, 2)
    game.submit(FireAtArmor(FINN_GUN, "BA-10"))
    roll(game, 1)
    with refused("8.1"):
        fire(game, "9/KTR13", "H19")
    fire(game, "9/KTR13", "A1")


def test_the_gun_fires_before_the_odds_and_still_adds_its_strength():
    game = position(DAY, {"F15": TANK}, {"F16": FINN_GUN}, phase="combat")
    attack(game, TANK, "F16")
    at_shot(game, die=4)
    decline(game)
    assert odds(game).strengths == (4, 2)


def test_any_gun_in_range_fires_at_supporting_armor_and_a_dead_tank_gives_no_support():
    soviet = {"O23": f"{TANK}-", "K22": RED}
    game = position(DAY, soviet, {"L22": FINN, "M23": f"{FINN_GUN}-"}, phase="combat")
    attack(game, RED, "L22", support=TANK)
    decline(game)  # defensive support
    at_shot(game, die=5)
    assert (where(game, TANK), odds(game).column) == ("eliminated", "1:1")


def test_armor_that_takes_no_part_is_not_fired_at_in_the_soviet_phase():
    game = position(DAY, {"F15": f"{RED} {TANK}"}, {"F16": FINN_GUN}, phase="combat")
    attack(game, RED, "F16")
    assert asked(game) == "soviet dice"


def test_suppression_does_not_stop_at_fire():
    game = position(DAY, {"F15": TANK, "support": "1/47"}, {"F16": FINN, "G15": FINN_GUN}, phase="combat")
    fire(game, "1/47", "G15")
    assert only(ev.Fired, roll(game, 9))[0].effect == 1
    attack(game, TANK, "F16")
    assert asked(game) == "finnish anti_tank"


def test_against_assaults_only_guns_in_the_hex_fire_at_plus_2_and_every_time():
    game = position(DAY, {"F15": f"{TANK}- T-26m31-"}, {"F16": f"{FINN_GUN}-", "G15": "Obuhov"})
    for tank in (TANK, "T-26m31"):
        assault(game, tank, "F16")
        with refused("11.2"):
            game.submit(FireAtArmor("Obuhov", tank))
        assert modifier(at_shot(game, tank, die=3)) == 2
        assert (where(game, tank), asked(game)) == ("eliminated", "soviet action")


def attacked(soviet, total, finns=THREE_FINNS):
    game = finnish_combat({"F16": soviet}, {"F15": finns})
    attack(game, finns, "F16")
    roll(game, total)
    return game


def test_armor_alone_ignores_a_combats_losses_and_may_retreat_up_to_their_number():
    game = attacked(TANK, 11)  # 0/2 at 1:1
    assert game.decision.options == (TakeLosses(), TakeLosses((), 1), TakeLosses((), 2))
    with refused("12.1.1"):
        pay(game, TANK)
    pay(game, retreat=1)
    assert where(game, TANK) == "F17"  # along the road


def test_attacking_armor_alone_owes_no_first_step():
    game = position(DAY, {"F15": TANK}, {"F16": FINN}, phase="combat")
    attack(game, TANK, "F16")
    roll(game, 2)  # 3/0
    pay(game)
    assert where(game, TANK) == "F15"


def test_in_a_mixed_stack_the_others_pay_unless_the_owner_chooses_the_armor():
    game = attacked(f"{TANK} {RED}", 12)  # 0/2 at 1:2
    with refused("8.5"):
        pay(game, RED)
    for steps in (f"{RED} {RED}", f"{RED} {TANK}", f"{TANK} {TANK}"):
        assert game.decision.refusal(TakeLosses(ids(steps))) is None


def test_with_others_it_goes_the_whole_way_or_stays():
    game = attacked(f"{TANK} {RED}", 12)
    pay(game, retreat=2, stay=TANK)
    retreat(game, RED, "G16")
    retreat(game, RED, "H17")
    assert (where(game, TANK), game.decision.kind) == ("F16", "action")


def test_when_the_others_are_dead_the_rest_of_the_losses_lapse():
    game = attacked(f"{TANK} {RED_MORTAR}", 12, THREE_FINNS)  # 0/2 at 1:2
    pay(game, RED_MORTAR)
    assert where(game, TANK) == "F16"


def test_attackers_in_several_hexes_are_one_stack():
    game = position(DAY, {"F15": TANK, "G15": RED}, {"F16": THREE_FINNS}, phase="combat")
    attack(game, f"{TANK} {RED}", "F16")
    roll(game, 7)  # 1/0 at 1:1
    assert set(game.decision.options) == {TakeLosses((RED,)), TakeLosses((TANK,))}


@pytest.mark.parametrize(("watcher", "left"), [(FINN_MG, "F17"), ("Obuhov", "F17-")])
def test_only_a_zone_that_armor_heeds_costs_it_a_step_in_retreat(watcher, left):
    game = finnish_combat({"F16": TANK}, {"F15": THREE_FINNS, "G17": watcher})
    attack(game, THREE_FINNS, "F16")
    odds(game)
    roll(game, 9)  # 0/1
    pay(game, retreat=1)
    assert where(game, TANK) == left


def test_example_0_4_in_an_assault_on_three_companies_and_a_tank():
    soviet = {"F16": f"{RED}- {RED_2}- {RED_3} T-37"}  # 16
    game = position(23, soviet, {"F15": f"{THREE_FINNS} {FINN_MG} Pajari"}, phasing="finnish")
    assault(game, f"{THREE_FINNS} {FINN_MG} Pajari", "F16")
    assert only(ev.Fought, roll(game, 9))[0].result == (0, 4)
    assert game.decision.refusal(TakeLosses(("T-37", "T-37"), 2)) is None
    assert game.decision.refusal(TakeLosses((RED, RED_2, RED_3, RED_3))) is None
    for steps, stay in ((f"{RED} {RED_2}", ""), (f"{RED} T-37", ""), (f"{RED} {RED_2}", "T-37")):
        with refused("12.1.1"):
            pay(game, steps, retreat=2, stay=stay)


def test_an_assault_costs_armor_steps_against_its_will():
    game = position(DAY, {"F16": TANK}, {"F15": THREE_FINNS}, phasing="finnish")
    assault(game, THREE_FINNS, "F16")
    roll(game, 8)  # 0/1 at 2:1
    assert where(game, TANK) == "F16-"


def test_the_cold_hits_armor():
    game = position(NIGHT, {"F16": TANK}, FAR_FINN, phasing="finnish")
    game.submit(EndPhase())
    roll(game, 3)
    assert where(game, TANK) == "F16-"


@pytest.mark.parametrize(
    ("armor", "start", "to", "mp"),
    [
        pytest.param("BA-10", "F15", "F16", 0.5, id="main road"),
        pytest.param("BA-10", "O18", "P18", 0.5, id="primary road"),
        pytest.param(TANK, "F14", "G14", 1, id="a tank on a secondary road"),
        pytest.param("BA-10", "F14", "G14", 2, id="the BA-10 on a secondary road"),
        pytest.param("BA-10", "G18", "G19", 1, id="a village is cheaper than its secondary road"),
        pytest.param(TANK, "H19", "H18", 1, id="into a village across any hexside"),
        pytest.param(TANK, "G18", "F19", 2, id="out of a village into a road hex"),
    ],
)
def test_what_armor_pays(armor, start, to, mp):
    assert move(position(DAY, {start: armor}, FAR_FINN), armor, to) == mp


@pytest.mark.parametrize(("start", "to"), [("F16", "G16"), ("O21", "N21"), ("P18", "P19"), ("H18", "G17")])
def test_armor_keeps_to_connected_roads(start, to):
    with refused("12.1.3"):
        move(position(DAY, {start: TANK}, FAR_FINN), TANK, to)


def test_armor_never_assaults_into_prohibited_terrain():
    with refused("12.1.3"):
        assault(position(DAY, {"F16": TANK}, {"G16": FINN}), TANK, "G16")


def overrun(game, armor, target, via=""):
    assault(game, armor, target, via)
    roll(game, 12)


def test_an_overrun_costs_2_and_a_half_and_the_armor_goes_on_with_what_is_left():
    finnish = {"F15": FINN_MORTAR, "F16": "Mtr/JR16b", "F17": "Mtr/JR16c", "F18": FINN}
    game = position(DAY, {"F14": TANK}, finnish)
    for target in ("F15", "F16", "F17"):
        overrun(game, TANK, target)
    assert where(game, TANK) == "F17"
    with refused("9.1"):
        assault(game, TANK, "F18")
    with refused("4.1"):
        move(game, TANK, "F16 F15")
    assert move(game, TANK, "F16") == 0.5


def test_armor_goes_on_even_if_its_advance_ends_where_it_began():
    game = position(DAY, {"F14": TANK}, {"F15": "1/PPP7-"})
    assault(game, TANK, "F15")
    roll(game, 8)  # 0/2 at 3:1
    pay(game, retreat=2)
    retreat(game, "1/PPP7", "F16")
    retreat(game, "1/PPP7", "F17")
    advance(game, TANK, "F15 F14")
    assert move(game, TANK, "E13") == 0.5


@pytest.mark.parametrize(("armor", "cost"), [(TANK, 4), ("BA-10", 6)])
def test_an_overrun_on_a_secondary_road(armor, cost):
    game = position(DAY, {"F14": armor}, {"G14": FINN_MORTAR})
    overrun(game, armor, "G14")
    assert game.view(None).momentum.spent == 2 * cost


def test_a_mixed_stack_pays_the_terrain_and_does_not_go_on():
    both = f"{TANK} {RED}"
    with refused("9.1"):
        assault(position(DAY, {"F14": both}, {"F16": FINN_MORTAR}), both, "F16", via="F15")  # 2 + 4
    game = position(DAY, {"F15": both}, {"F16": FINN_MORTAR})
    overrun(game, both, "F16")
    with refused("3"):
        move(game, TANK, "F17")


def test_the_move_ends_if_the_hex_holds_or_another_unit_acts():
    game = position(DAY, {"F15": TANK}, {"F16": FINN_MG})
    assault(game, TANK, "F16")
    roll(game, 6)  # 1/0 at 2:1
    with refused("3"):
        move(game, TANK, "F14")
    game = position(DAY, {"F15": f"{TANK} T-37", "Q25": RED}, {"F16": FINN_MORTAR})
    overrun(game, f"{TANK} T-37", "F16")
    with refused("6.1"):
        move(game, TANK, "F17")
    move(game, RED, "P25")
    with refused("3"):
        move(game, f"{TANK} T-37", "F17")


@pytest.mark.parametrize(("turn", "vps"), [(6, 40), (8, 40), (9, 36), (20, 24), (29, 12), (30, 8), (32, 4)])
def test_committed_armor_gives_the_finns_the_turns_price(turn, vps):
    game = position(turn, {"Q25": RED}, FAR_FINN)  # turn 30 is the Rule Book's example
    game.submit(CommitArmor(ARMOR))
    assert score(game.view(None))["finnish"] == vps
    assert move(game, TANK, "X28 W27") == 1


def test_armor_is_committed_once_from_turn_6_at_the_start_of_the_phase():
    with refused("12.1.4"):
        position(5, {"Q25": RED}, FAR_FINN).submit(CommitArmor((TANK,)))
    game = position(6, {"Q25": RED}, FAR_FINN)
    game.submit(CommitArmor((TANK,)))
    for id_ in (TANK, RED_2):
        with refused("12.1.4"):
            game.submit(CommitArmor((id_,)))
    move(game, RED, "P25")
    with refused("12.1.4"):
        game.submit(CommitArmor(("T-37",)))
