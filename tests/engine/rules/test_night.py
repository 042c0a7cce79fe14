"""16 Night: movement, Bonfires, the cold and raids."""

import pytest

from redwinter.engine import (
    BuildBonfire,
    EndPhase,
    Move,
    Raid,
    Recover,
    TakeLosses,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.combat import raid_plans
from tests.engine.table import (
    FINN,
    FINN_2,
    FINN_3,
    FINN_MG,
    FINN_MORTAR,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_MG,
    TANK,
    THREE_FINNS,
    THREE_REDS,
    TWO_FINNS,
    TWO_REDS,
    asked,
    assault,
    attack,
    decline,
    ids,
    move,
    names,
    odds,
    only,
    pay,
    play_until,
    refused,
    retreat,
    shifts,
    unit,
    where,
)

FAR_FINN = {"A13": "9/3/JR16"}


def cold_rolls(game, *dice):
    """Ends the turn; returns who rolled, and with what modifier."""
    while game.view(None).phase != "sub_zero":
        game.submit(EndPhase())
    return [(" ".join(e.units), total_of(e.modifiers)) for e in only(ev.Rolled, roll(game, *dice))]


def test_a_unit_that_starts_outside_a_zone_has_double_ma():
    game = position(NIGHT, {"G26": RED, "F15": RED_2}, {"F16": FINN})
    assert move(game, RED, "G27 H28 H29 I29 I28") == 10
    with refused("4.1"):
        move(game, RED_2, "G14 H14 I13")  # 7 MP


def test_what_counts_is_the_start_of_the_phase():
    game = position(NIGHT, {"F15": THREE_REDS, "G15": "4/2/609"}, {"F16": FINN_MORTAR})
    assault(game, THREE_REDS, "F16")
    roll(game, 12)
    with refused("4.1"):
        move(game, "4/2/609", "H15 H14 I13")  # 6 MP
    with refused("16.2"):
        game.submit(BuildBonfire(("4/2/609",)))


@pytest.mark.parametrize(
    ("turn", "hex_", "finn"),
    [
        pytest.param(11, "Q25", "A13", id="dusk"),
        pytest.param(NIGHT, "M22", "A13", id="lake"),
        (NIGHT, "Q25", "Q22"),
    ],
)
def test_a_bonfire_needs_night_land_and_4_hexes_to_the_enemy(turn, hex_, finn):
    with refused("16.2"):
        position(turn, {hex_: RED}, {finn: FINN}).submit(BuildBonfire((RED,)))


def test_finns_build_none():
    with refused("16.2"):
        position(NIGHT, finnish={"F16": FINN}, phasing="finnish").submit(BuildBonfire((FINN,)))


def test_a_bonfire_is_an_action_that_goes_only_with_one_recovery_roll_in_either_order():
    game = position(NIGHT, {"Q25": f"{RED}- {RED_2}-", "Q26": RED_3}, {"Q21": FINN})
    game.submit(BuildBonfire((RED,)))
    for id_ in (RED, RED_2):
        game.submit(Recover(id_))
        roll(game, 1)
    game.submit(BuildBonfire((RED_2,)))
    move(game, RED_3, "Q25")
    for command in (Recover(RED), Recover(RED_2), Move((RED,), hexes("Q26")), BuildBonfire((RED_3,))):
        with refused("3"):
            game.submit(command)


def test_only_the_builders_are_sheltered_and_the_bonfire_goes_with_the_night():
    game = position(NIGHT, {"Q25": RED, "Q26": RED_2, "R27": RED_3}, FAR_FINN)
    game.submit(BuildBonfire((RED, RED_3)))
    move(game, RED_2, "Q25")
    assert cold_rolls(game, 3) == [(RED_2, 0)]
    assert (where(game, RED), where(game, RED_2), game.view(None).bonfires) == ("Q25", "Q25-", frozenset())


def test_a_builder_does_nothing_in_its_combat_phase():
    game = position(NIGHT, {"F15": RED, "F17": RED_2}, {"F16": FINN}, phase="combat", bonfires="F15")
    with refused("16.2"):
        attack(game, RED, "F16")


def test_a_builder_that_retreats_loses_its_shelter_and_the_last_takes_the_bonfire_along():
    game = position(NIGHT, {"F16": RED}, {"F15": FINN}, phase="combat", phasing="finnish", bonfires="F16")
    attack(game, FINN, "F16")
    roll(game, 7)  # 0/1 at 3:1
    pay(game, retreat=1)
    assert game.view(None).bonfires == frozenset()
    retreat(game, RED, "F17")
    decline(game)
    assert cold_rolls(game, 6, 6) == [(RED, 0), (FINN, 1)]  # the Soviets roll first


def test_the_bonfire_stays_while_a_builder_does():
    game = position(NIGHT, {"F16": f"{RED}- {RED_2}-"}, {"F15": TWO_FINNS}, phasing="finnish", bonfires="F16")
    assault(game, TWO_FINNS, "F16")
    roll(game, 6)  # 0/1 at 4:1
    pay(game, RED)
    assert names(game.view(None).bonfires) == {"F16"}


def test_each_soviet_hex_rolls_once_and_the_owner_picks_the_step():
    game = position(NIGHT, {"M22": RED_3, "Q25": TWO_REDS}, FAR_FINN)
    assert cold_rolls(game, 5, 3) == [(RED_3, -1), (TWO_REDS, 0)]
    assert set(game.decision.options) == {TakeLosses((RED,)), TakeLosses((RED_2,))}
    assert where(game, RED_3) == "M22"


def test_only_finns_that_attacked_get_a_skull_and_pajari_never_pays():
    finnish = {"F15": f"{TWO_FINNS} Pajari", "G16": FINN_3, "H19": "7/3/JR16"}
    game = position(NIGHT, {"F16": THREE_REDS}, finnish, phase="combat")
    attack(game, THREE_REDS, "G16")
    roll(game, 5)  # 1/0
    pay(game, RED)
    move(game, "7/3/JR16", "I18")
    assault(game, f"{FINN} Pajari", "F16")
    roll(game, 9)  # 0/1 at 1:1
    pay(game, RED_2)
    assert cold_rolls(game, 4, 2) == [(THREE_REDS, 0), (FINN, 1)]
    assert (where(game, FINN), where(game, FINN_2)) == ("F15-", "F15")


def test_a_skull_lasts_one_night():
    game = position(NIGHT, {"F16": RED}, {"F15": FINN}, phase="combat", phasing="finnish")
    attack(game, FINN, "F16")
    roll(game, 7, 6, 3)
    assert (where(game, FINN), unit(game, FINN).marks) == ("F15-", frozenset())


def night(soviet, finnish, **more):
    return position(NIGHT, soviet, finnish, phasing="finnish", **more)


def raid(game, raiders, target, die, **claims):
    """Returns the modifiers by name."""
    game.submit(Raid(ids(raiders), target, **claims))
    return {f.label: f.value for f in only(ev.Rolled, roll(game, die))[0].modifiers}


LATER = {"facts": ["raided"]}
"""Not the first raid of the game."""


def test_the_modifiers_of_a_raid():
    game = night({"Q25": RED}, {"O20": f"{FINN} Pajari"}, bonfires="Q25")
    assert raid(game, f"{FINN} Pajari", "Q25", 1) == {
        "first raid": 2,
        "Pajari": 2,
        "Bonfire": 2,
        "short route": 1,
        "road, lake or village": 1,
    }
    assert shifts(game) == {"Raid table": 5}


@pytest.mark.parametrize(("die", "column"), [(3, "1:2"), (4, "1:1"), (5, "2:1"), (6, "3:1")])
def test_the_raid_tables_shift_is_the_only_one(die, column):
    game = night({"A4": RED}, {"A9": FINN}, dug_in="A4", **LATER)
    assert raid(game, FINN, "A4", die) == {}
    assert odds(game).column == column


def test_lost_raiders_do_not_fight_but_each_rolls_for_the_cold_on_its_own():
    game = night({"A4": RED}, {"A9": THREE_FINNS}, **LATER)
    raid(game, TWO_FINNS, "A4", 2)
    assert asked(game) == "finnish action"
    with refused("16.4"):
        game.submit(Raid((FINN_3,), "A4"))  # one raid a night
    with refused("3"):
        move(game, FINN, "A10")
    assert cold_rolls(game, 6, 2, 3) == [(RED, 0), (FINN, 1), (FINN_2, 1)]
    assert [where(game, id_) for id_ in ids(THREE_FINNS)] == ["A9-", "A9", "A9"]


def test_every_loss_is_a_step_even_for_armor_and_the_raiders_stay_at_home():
    game = night({"A4": f"{RED_MG} {TANK}"}, {"A9": THREE_FINNS}, dug_in="A9", **LATER)
    raid(game, THREE_FINNS, "A4", 5)
    assert (odds(game).strengths, odds(game).column) == ((15, 8 + 3), "2:1")
    roll(game, 12)  # 0/4
    assert (where(game, RED_MG), where(game, TANK)) == ("eliminated", "eliminated")
    assert (where(game, FINN), asked(game)) == ("A9", "finnish action")
    assert game.view(None).is_dug_in(parse_hex("A9"))


def test_nobody_retreats_from_a_raid_and_no_support_is_asked():
    game = night({"A4": TWO_REDS, "support": "1/47"}, {"A9": TWO_FINNS}, **LATER)
    raid(game, TWO_FINNS, "A4", 4)
    roll(game, 6)  # 2/1
    with refused("16.4"):
        pay(game, retreat=1)
    pay(game, RED)
    with refused("16.4"):
        pay(game, FINN, retreat=1)


@pytest.mark.parametrize(
    ("finnish", "raiders"),
    [
        pytest.param({"O19": f"{FINN}-"}, FINN, id="reduced"),
        pytest.param({"O19": f"{FINN} {FINN_MG}"}, f"{FINN} {FINN_MG}", id="an MG"),
        pytest.param({"O19": "Eng/JR16"}, "Eng/JR16", id="the engineer"),
        pytest.param({"O19": "Pajari"}, "Pajari", id="Pajari alone"),
        pytest.param({"O19": THREE_FINNS, "O18": "1/PPP7"}, f"{THREE_FINNS} 1/PPP7", id="four companies"),
        pytest.param({"O20": FINN, "O19": FINN_2, "O18": FINN_3}, THREE_FINNS, id="a chain"),
        pytest.param({"A2": FINN}, FINN, id="in a zone"),
        pytest.param({"O19": FINN, "Q22": FINN_MG}, FINN, id="a Finn is 3 hexes from the target"),
        pytest.param({"A30": FINN}, FINN, id="more than 18 MP"),
    ],
)
def test_who_may_not_raid(finnish, raiders):
    with refused("16.4"):
        night({"Q25": RED, "A1": RED_2}, finnish).submit(Raid(ids(raiders), "Q25"))


def test_raiders_in_neighbouring_hexes_go_together():
    game = night({"Q25": RED}, {"O19": FINN, "O18": FINN_2, "P19": FINN_3})
    raid(game, THREE_FINNS, "Q25", 1)
    assert odds(game).strengths == (15, 5)


def test_no_raid_by_day_or_on_the_hotel():
    with refused("16.4"):
        position(11, {"Q25": RED}, {"O19": FINN}, phasing="finnish").submit(Raid((FINN,), "Q25"))
    with refused("16.4"):
        night({"M16": RED}, {"H19": FINN}).submit(Raid((FINN,), "M16"))


def test_the_4_hexes_are_measured_when_the_phase_began():
    game = night({"Q25": RED}, {"O19": FINN, "O18": FINN_2})
    move(game, FINN_2, "O19 O20 O21 O22 O23")
    assert game.decision.refusal(Raid((FINN,), "Q25")) is None
    game = night({"Q25": RED}, {"O19": FINN, "O23": FINN_2})
    move(game, FINN_2, "O22 O21 O20")
    with refused("16.4"):
        game.submit(Raid((FINN,), "Q25"))


def test_the_zones_of_other_hexes_bar_a_route():
    with refused("16.4"):
        night({"A1": RED, "A3": RED_2, "C1": RED_3}, {"A7": FINN}).submit(Raid((FINN,), "A1"))


def test_a_route_that_ends_on_the_lake_halves_and_the_player_may_pick_a_longer_one():
    # L22 can be reached over the ice in 7 MP, but from its own island only by a longer way.
    pieces = {"L22": RED}, {"S19": FINN}
    game = night(*pieces, **LATER)
    plans = raid_plans(game.view(None), [unit(game, FINN)], parse_hex("L22"))
    assert [(plan.short, plan.halved) for plan in plans] == [(True, (FINN,)), (False, ())]
    assert "short route" in raid(game, FINN, "L22", 4, short=True)
    assert odds(game).strengths == (3, 5)
    game = night(*pieces, **LATER)
    assert "short route" not in raid(game, FINN, "L22", 4)
    assert odds(game).strengths == (5, 5)


def test_only_the_first_raid_of_the_game_has_its_bonus():
    game = night({"A4": RED}, {"A9": FINN})
    assert raid(game, FINN, "A4", 1) == {"first raid": 2}
    roll(game, 10)  # 0/1 at 1:2
    play_until(game, 19, "action", "finnish")
    assert raid(game, FINN, "A4", 1) == {}
