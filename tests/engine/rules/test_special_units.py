"""12.3 Pajari, 12.4 artillery and its parks, and 12.8 the Provisional Company."""

import pytest

from redwinter.engine import (
    Advance,
    DigIn,
    EndPhase,
    Fire,
    Move,
    Pass,
    Place,
    RaiseCompany,
    Rebuild,
    Recover,
    TakePark,
)
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.victory import kill_count
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_3,
    FINN_MG,
    RED,
    RED_MG,
    RED_MORTAR,
    THREE_FINNS,
    THREE_REDS,
    advance,
    asked,
    assault,
    attack,
    decline,
    fire,
    ids,
    modifier,
    move,
    names,
    pay,
    play_until,
    refused,
    retreat,
    shifts,
    unit,
    where,
)

SOVIET_GUNS = {"support": "1/47 2/47 3/47 1/354", "turn 20": "2/354 3/354"}
PROVISIONAL = "Prov/TF-P"


def test_pajari_cannot_dig():
    with refused("14.1"):
        position(DAY, finnish={"F16": "Pajari"}, phasing="finnish").submit(DigIn("Pajari"))


def test_his_recovery_bonus_is_open_after_he_has_moved_in():
    game = position(DAY, finnish={"F15": "Pajari", "F16": f"{FINN}- {FINN_2}-"}, phasing="finnish")
    move(game, "Pajari", "F16")
    for finn in (FINN, FINN_2):
        game.submit(Recover(finn))
        assert modifier(roll(game, 1)) == 2  # and far from the enemy


def test_once_it_is_used_he_cannot_move_so_it_may_be_declined():
    game = position(DAY, finnish={"F16": f"{FINN}- {FINN_2}- Pajari"}, phasing="finnish")
    game.submit(Recover(FINN, with_pajari=False))
    assert modifier(roll(game, 1)) == 1
    assert game.decision.refusal(Move(("Pajari",), hexes("F15"))) is None
    game.submit(Recover(FINN_2))
    roll(game, 1)
    with refused("3"):
        move(game, "Pajari", "F15")


def test_alone_he_cannot_be_attacked():
    game = position(DAY, {"F15": RED, "support": "1/47"}, {"F16": "Pajari", "F14": FINN})
    with refused("9.1"):
        assault(game, RED, "F16")
    game.submit(EndPhase())
    with refused("8.0"):
        attack(game, RED, "F16")
    with refused("8.0"):
        fire(game, "1/47", "F16")


def test_when_an_enemy_enters_his_hex_he_goes_to_the_nearest_unit_of_his_choice():
    game = position(DAY, {"F15": RED}, {"F16": "Pajari", "F20": FINN, "J16": FINN_2, "A13": FINN_3})
    move(game, RED, "F16 F17")
    assert asked(game) == "finnish displace"
    assert names(c.hex for c in game.decision.options) == {"F20", "J16"}
    game.submit(Place(("Pajari",), "J16"))
    assert (where(game, "Pajari"), where(game, RED)) == ("J16", "F17")


def test_with_nobody_to_go_to_he_is_removed():
    game = position(DAY, {"F15": RED}, {"F16": "Pajari"})
    move(game, RED, "F16")
    assert where(game, "Pajari") == "removed"


def test_a_rebuilt_company_displaces_him_too():
    game = position(7, {"dead_pool": RED}, {"X28": "Pajari", "H19": FINN}, phase="reset")
    game.submit(Rebuild(RED, False, "X28"))
    assert (where(game, RED), where(game, "Pajari")) == ("X28", "H19")


def beaten(total, stack=FINN, soviet=None):
    """Three companies in F15 have attacked him and `stack` in F16. Another Finn is in H21."""
    soviet = {"F15": THREE_REDS} | (soviet or {})
    game = position(DAY, soviet, {"F16": f"{stack} Pajari", "H21": FINN_3}, phase="combat")
    attack(game, THREE_REDS, "F16")
    roll(game, total)
    return game


def test_he_never_pays_a_loss_and_retreats_with_any_part_of_his_stack():
    game = beaten(8, "1/PPP7- 2/PPP7-")  # 0/1 at 2:1
    with refused("8.5"):
        pay(game, "Pajari")
    pay(game, retreat=1)
    with refused("12.3"):
        retreat(game, "Pajari", "E16")
    retreat(game, "1/PPP7", "F17")
    retreat(game, "2/PPP7", "G16")
    assert names(c.hex for c in game.decision.options) == {"F17", "G16"}
    retreat(game, "Pajari", "G16")
    assert where(game, "Pajari") == "G16"


def test_he_follows_his_only_unit_without_being_asked():
    game = beaten(8)
    pay(game, retreat=1)
    retreat(game, FINN, "E16")
    assert (where(game, "Pajari"), asked(game)) == ("E16", "soviet advance")


def test_his_shift_holds_after_he_has_retreated():
    game = beaten(8, soviet={"F18": "4/2/609", "G17": RED_MG, "D17": "MG/2/609"})
    pay(game, retreat=1)
    retreat(game, f"{FINN} Pajari", "F17")
    roll(game, 6)
    decline(game)
    attack(game, "4/2/609", "F17")
    assert shifts(game) == {"Pajari": -1}


@pytest.mark.parametrize(("die", "fate"), [(1, "removed"), (2, "H17")])
def test_a_retreat_into_a_zone_is_one_roll_when_it_is_over(die, fate):
    game = beaten(10, soviet={"F17": RED_MG})  # 0/2
    pay(game, retreat=2)
    retreat(game, f"{FINN} Pajari", "G16")
    roll(game, die)
    assert (where(game, "Pajari"), asked(game)) == (fate, "soviet advance")


def test_if_his_stack_dies_on_the_way_he_stops_and_rolls_once():
    game = beaten(7, "1/PPP7-", {"F17": RED_MG})  # 0/4 at 6:1
    pay(game, retreat=4)
    retreat(game, "1/PPP7 Pajari", "G16")
    roll(game, 2)
    assert (where(game, "Pajari"), asked(game)) == ("H21", "soviet advance")


@pytest.mark.parametrize(("die", "fate"), [(1, "removed"), (2, "H21")])
def test_if_his_whole_stack_dies_out_of_supply_he_rolls(die, fate):
    game = beaten(12, "1/PPP7-", {"F17": RED_MG})
    roll(game, die)
    assert where(game, "Pajari") == fate


def test_if_it_dies_in_supply_he_stays_until_an_advance_displaces_him():
    game = beaten(12, "1/PPP7-")
    assert (where(game, "Pajari"), asked(game)) == ("F16", "soviet advance")
    advance(game, RED, "F16")
    assert where(game, "Pajari") == "H21"


def test_he_advances_only_with_his_stack():
    game = position(DAY, {"F16": RED_MORTAR}, {"F15": f"{FINN} Pajari"}, phase="combat", phasing="finnish")
    attack(game, FINN, "F16")
    roll(game, 12)
    with refused("12.3"):
        advance(game, "Pajari", "F16")
    advance(game, FINN, "F16")
    assert set(game.decision.options) == {Advance(("Pajari",), hexes("F16")), Pass()}


def test_after_an_assault_he_goes_in_too():
    game = position(DAY, {"F16": RED}, {"F15": f"{FINN} Pajari"}, phasing="finnish")
    assault(game, f"{FINN} Pajari", "F16")
    roll(game, 8)  # 0/2 at 3:1
    pay(game, retreat=2)
    retreat(game, RED, "F17")
    retreat(game, RED, "F18")
    advance(game, FINN, "F16 G16")
    assert (where(game, "Pajari"), asked(game)) == ("G16", "finnish action")


def test_artillery_reaches_any_spotted_hex_and_each_76mm_shot_uses_ammo():
    game = position(DAY, {"A2": RED, "support": "1/47 2/47"}, {"A1": FINN}, phase="combat", ammo=1)
    fire(game, "1/47", "A1")
    roll(game, 2)
    assert game.view(None).ammo == {"soviet": 0, "finnish": 1}
    game = position(DAY, {"A2": RED, "support": "2/47"}, {"A1": FINN}, phase="combat", ammo=0)
    with refused("12.4"):
        fire(game, "2/47", "A1")


def test_example_the_354th_fires_on_turn_9_rolls_4_and_is_ready_on_turn_13():
    game = position(9, {"A2": RED, "support": "1/354"}, {"A1": FINN}, phase="combat", ammo=0)
    fire(game, "1/354", "A1")
    roll(game, 2, 4)
    play_until(game, 12, "combat", "soviet")
    with refused("10.0"):
        fire(game, "1/354", "A1")
    play_until(game, 13, "combat", "soviet")
    assert game.decision.refusal(Fire("1/354", "A1")) is None


def at_the_park(finns):
    return position(DAY, SOVIET_GUNS | {"H19": RED}, {"W27": finns}, phasing="finnish", ammo=7)


def test_a_finn_given_up_at_x28_wrecks_the_soviet_artillery():
    game = at_the_park(FINN)
    move(game, FINN, "X28")
    game.submit(TakePark(FINN))
    assert [where(game, id_) for id_ in ids(f"{FINN} 1/354 2/354 3/354 3/47")] == ["removed"] * 5
    assert game.view(None).ammo["soviet"] == 4
    assert kill_count(game.view(None), "soviet") == 0
    play_until(game, 13, "action", "soviet")
    assert where(game, "1/47") == "waiting"
    play_until(game, 14, "action", "soviet")
    assert (where(game, "1/47"), where(game, "2/47")) == ("support", "support")


def test_the_finn_may_decline():
    game = at_the_park(FINN)
    move(game, FINN, "X28 X27")
    decline(game)
    assert (where(game, FINN), where(game, "1/354")) == ("X27", "support")


@pytest.mark.parametrize("finn", [f"{FINN}-", FINN_MG, "Pajari"])
def test_it_takes_full_strength_infantry(finn):
    game = at_the_park(finn)
    move(game, finn.rstrip("-"), "X28")
    assert asked(game) == "finnish action"


def test_further_units_repeat_the_76mm_part_once_a_turn():
    game = at_the_park(THREE_FINNS)
    move(game, FINN, "X28")
    game.submit(TakePark(FINN))
    move(game, FINN_2, "X28")
    assert asked(game) == "finnish action"
    play_until(game, 10, "action", "finnish")
    move(game, FINN_3, "X28")
    game.submit(TakePark(FINN_3))
    assert (where(game, "2/47"), unit(game, "1/47").arrival.turn, game.view(None).ammo["soviet"]) == (
        "removed",
        15,
        2,
    )


def test_soviet_infantry_in_a13_removes_all_finnish_artillery_arrived_or_not():
    finnish = {"support": "5/KTR12", "turn 15": "7/KTR6", "H19": FINN}
    game = position(DAY, {"B13": f"{RED}- {RED_MG}"}, finnish)
    move(game, RED_MG, "A13")
    assert where(game, "5/KTR12") == "support"
    move(game, RED, "A13")
    assert (where(game, "5/KTR12"), where(game, "7/KTR6")) == ("removed", "removed")


def test_the_provisional_company_is_raised_once_and_both_may_then_act():
    game = position(6, {"I23": RED}, {"F15": "Pajari"}, phasing="finnish")
    game.submit(RaiseCompany("F16"))
    assert where(game, PROVISIONAL) == "F16"
    with refused("12.8"):
        game.submit(RaiseCompany("F15"))
    assert (move(game, PROVISIONAL, "F17"), move(game, "Pajari", "F14")) == (0.5, 0.5)


def test_a_soviet_unit_need_only_have_passed_through_column_i():
    game = position(6, {"J16": RED}, {"E13": "Pajari"})
    move(game, RED, "I16 J16 K15")
    game.submit(EndPhase())
    game.submit(RaiseCompany("E13"))
    assert where(game, PROVISIONAL) == "E13"


@pytest.mark.parametrize(
    ("turn", "soviet", "finnish", "hex_", "rule"),
    [
        pytest.param(5, "I23", {"F15": "Pajari"}, "F15", "12.8", id="December 8"),
        pytest.param(6, "J16", {"F15": "Pajari"}, "F15", "12.8", id="no Soviet has reached column I"),
        pytest.param(6, "I23", {"F18": "Pajari"}, "F17", "12.8", id="Pajari is 5 from E13"),
        pytest.param(6, "I23", {"F15": "Pajari"}, "F17", "12.8", id="not next to him"),
        pytest.param(6, "F16", {"F15": "Pajari"}, "F14", "12.8", id="he is in a zone"),
        pytest.param(6, "F17", {"F15": "Pajari"}, "F16", "12.8", id="it is in a zone"),
        pytest.param(6, "A13", {"F15": "Pajari"}, "F15", "12.8", id="out of supply"),
        pytest.param(6, "I23", {"F15": f"Pajari {THREE_FINNS}"}, "F15", "6.0", id="a full hex"),
    ],
)
def test_each_condition_of_the_provisional_company(turn, soviet, finnish, hex_, rule):
    with refused(rule):
        position(turn, {soviet: RED}, finnish, phasing="finnish").submit(RaiseCompany(hex_))


def test_pajari_must_not_have_acted():
    game = position(6, {"I23": RED}, {"F15": "Pajari"}, phasing="finnish")
    move(game, "Pajari", "F14")
    with refused("12.8"):
        game.submit(RaiseCompany("F14"))
