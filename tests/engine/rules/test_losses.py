"""8.5 to 8.7 Losses, retreats and advances.

F16 is forest, with F15, G15, G16, F17, E16 and E15 round it, clockwise. At 3:1 a roll of 7 is 0/1, 8 is 0/2,
9 is 0/3 and 10 is 0/4.
"""

import pytest

from redwinter.engine import (
    TakeLosses,
    hex_name,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.board import NOWHERE
from redwinter.engine.queries.combat import retreat_limit
from redwinter.engine.queries.victory import kill_count
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_MG,
    FINN_MORTAR,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_GUN,
    RED_MG,
    RED_MORTAR,
    THREE_FINNS,
    THREE_MORE_FINNS,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_FINNS,
    TWO_REDS,
    advance,
    asked,
    attack,
    decline,
    defend,
    ids,
    odds,
    only,
    pay,
    refused,
    retreat,
    unit,
    where,
)


def beaten(total, finnish=None, soviet=None, **more):
    """Three Soviet companies in F15 have attacked F16, which by default one company holds, at 3:1."""
    soviet = {"F15": THREE_REDS} | (soviet or {})
    game = position(more.pop("turn", DAY), soviet, {"F16": FINN} | (finnish or {}), phase="combat", **more)
    attack(game, THREE_REDS, "F16")
    odds(game)
    roll(game, total)
    return game


def ways(game, id_=FINN):
    assert game.decision.kind == "retreat"
    return {hex_name(c.hex) for c in game.decision.options if id_ in c.units}


def test_each_loss_is_a_step_or_a_hex_as_the_owner_likes():
    game = beaten(8)
    assert set(game.decision.options) == {TakeLosses((FINN, FINN)), TakeLosses((FINN,), 1), TakeLosses((), 2)}
    for steps, hexes_ in ((FINN, 0), ("", 1), (FINN, 2), ("", -1), (f"{FINN} {FINN} {FINN}", 0), (RED, 1)):
        with refused("8.5"):
            pay(game, steps, hexes_)
    pay(game, FINN, retreat=1)
    assert where(game, FINN) == "F16-"  # steps first
    retreat(game, FINN, "F17")
    assert where(game, FINN) == "F17-"


def test_all_the_units_in_the_fight_retreat():
    game = beaten(8, {"F16": f"1/PPP7 {FINN_MORTAR}"})
    with refused("8.5"):
        pay(game, "1/PPP7", retreat=1, stay=FINN_MORTAR)
    pay(game, "1/PPP7", retreat=1)
    retreat(game, "1/PPP7", "F17")
    retreat(game, FINN_MORTAR, "G16")  # they may part ways
    assert (where(game, "1/PPP7"), where(game, FINN_MORTAR)) == ("F17-", "G16")


def test_the_attackers_first_loss_is_a_step_and_he_retreats_from_the_defenders_hex():
    game = beaten(2)  # 2/0
    with refused("8.5"):
        pay(game, retreat=2)
    pay(game, RED, retreat=1)
    assert ways(game, RED) == {"F14", "E14", "G14"}


def test_losses_beyond_the_last_step_lapse():
    game = beaten(12, {"F16": "1/PPP7-"})  # 0/8
    assert (where(game, "1/PPP7"), asked(game)) == ("dead_pool", "soviet advance")


def test_example_two_companies_and_an_at_gun_owe_3():
    game = position(
        DAY, {"F16": f"{TWO_REDS} {RED_GUN}"}, {"F15": THREE_FINNS}, phase="combat", phasing="finnish"
    )
    attack(game, THREE_FINNS, "F16")
    roll(game, 12)  # 0/3 at 1:1
    with refused("8.5.2.1"):
        pay(game, retreat=3)
    pay(game, RED_GUN, retreat=2)
    assert (where(game, RED_GUN), asked(game)) == ("eliminated", "soviet retreat")


@pytest.mark.parametrize(
    ("id_", "limit"), [(FINN, 4), (RED, 3), (RED_MG, 2), (FINN_MORTAR, 1), (RED_MORTAR, 0)]
)
def test_the_limit_is_printed_ma_minus_2(id_, limit):
    assert retreat_limit(position(DAY, {"X28": RED}).view(None).units[id_]) == limit


def test_the_limit_does_not_double_at_night():
    game = beaten(12, turn=NIGHT)  # 0/5
    with refused("8.5.2.1"):
        pay(game, retreat=5)


def test_a_retreat_goes_away_from_the_enemy_and_the_owner_picks_among_equals():
    game = beaten(8)
    pay(game, retreat=2)
    assert ways(game) == {"G16", "F17", "E16"}
    for hex_ in ("G15", "F15", "F18"):
        with refused("8.5.2"):
            retreat(game, FINN, hex_)
    retreat(game, FINN, "G16")
    assert ways(game) == {"G17", "H17"}


def test_avoiding_a_zone_comes_before_going_away():
    # From G16, only H16 is outside every zone, and it is no farther from F15.
    game = beaten(8, soviet={"E17": RED_MG, "H18": "MG/2/609"})
    pay(game, retreat=2)
    assert where(game, FINN) == "H16"
    assert [hex_name(e.hex) for e in only(ev.Moved, game.history)] == ["G16", "H16"]


def test_a_retreat_goes_away_from_every_enemy_that_added_strength():
    soviet = {"F15": TWO_REDS, "G15": RED_3}
    game = position(DAY, soviet, {"F16": FINN}, phase="combat")
    attack(game, THREE_REDS, "F16")
    roll(game, 8)
    pay(game, retreat=2)
    assert ways(game) == {"F17", "E16"}
    retreat(game, FINN, "F17")
    assert ways(game) == {"F18", "E17"}  # G17 is farther from F15, but not from G15


def test_each_zone_hex_entered_costs_a_step_that_pays_no_loss_and_the_retreat_goes_on():
    game = beaten(8, soviet={"F17": RED_MG})
    pay(game, retreat=2)
    retreat(game, FINN, "G16")
    assert where(game, FINN) == "H17-"


def test_units_that_enter_a_zone_hex_together_lose_one_step_between_them():
    finnish, soviet = {"F16": "1/PPP7- 2/PPP7-"}, {"F17": RED_MG}
    together = beaten(7, finnish, soviet)
    pay(together, retreat=1)
    retreat(together, "1/PPP7", "G16")
    retreat(together, "2/PPP7", "G16")
    pay(together, "2/PPP7")
    assert (where(together, "1/PPP7"), where(together, "2/PPP7")) == ("G16-", "dead_pool")
    apart = beaten(7, finnish, soviet)
    pay(apart, retreat=1)
    retreat(apart, "1/PPP7", "G16")
    retreat(apart, "2/PPP7", "E16")
    assert (where(apart, "1/PPP7"), where(apart, "2/PPP7")) == ("dead_pool", "dead_pool")


def test_a_friend_in_the_zone_hex_saves_no_step():
    game = beaten(7, {"G16": FINN_2}, {"F17": RED_MG})
    pay(game, retreat=1)
    retreat(game, FINN, "G16")
    assert where(game, FINN) == "G16-"


def test_losses_that_cannot_be_retreated_are_steps():
    ring = dict(zip(ids("G15 G16 F17 E16 E15"), ids(f"{THREE_MORE_REDS} {RED_MG} {RED_GUN}"), strict=True))
    assert where(beaten(7, soviet=ring), FINN) == "F16-"


def test_a_retreat_passes_through_a_full_hex_but_does_not_end_there():
    short = beaten(7, {"F17": THREE_MORE_FINNS})
    pay(short, retreat=1)
    assert ways(short) == {"G16", "E16"}
    long = beaten(8, {"F17": THREE_MORE_FINNS})
    pay(long, retreat=2)
    assert "F17" in ways(long)


def test_not_overstacking_comes_before_avoiding_a_zone():
    game = beaten(7, {"G16": THREE_MORE_FINNS}, {"E17": RED_MG})
    pay(game, retreat=1)
    assert ways(game) == {"F17", "E16"}


def test_who_gets_the_last_place_in_the_best_hex_is_the_owners_choice():
    finnish = {"F16": "1/PPP7- 2/PPP7-", "G16": TWO_FINNS}
    game = beaten(7, finnish, {"E17": RED_MG})
    pay(game, retreat=1)
    with refused("8.5.2"):
        retreat(game, "1/PPP7 2/PPP7", "G16")
    retreat(game, "2/PPP7", "G16")
    assert ways(game, "1/PPP7") == {"F17", "E16"}


def test_a_length_is_open_only_if_all_have_room_their_fellows_counted():
    ring = dict(zip(ids("G15 F17 E16 E15"), ids(f"{THREE_MORE_REDS} {RED_MG}"), strict=True))
    game = beaten(7, {"F16": "1/PPP7- 2/PPP7-", "G16": TWO_FINNS}, ring)
    with refused("8.5.2"):
        pay(game, retreat=1)


def test_no_hex_is_entered_twice_nor_the_starting_hex_again():
    walls = ids("G15 F17 E16 E15 G17 H16 H17")
    others = ids(f"{THREE_MORE_REDS} 7/3/609 8/3/609 9/3/609 {RED_MG}")
    game = beaten(8, soviet=dict(zip(walls, others, strict=True)))  # G16 is a dead end
    with refused("8.5.2"):
        pay(game, retreat=2)


def on_the_edge(soviet):
    game = position(DAY, {"B1": THREE_REDS} | soviet, {"A1": FINN}, phase="combat")
    attack(game, THREE_REDS, "A1")
    roll(game, 9)
    pay(game, retreat=3)
    return game


def test_a_unit_retreats_off_the_map_only_if_it_must_even_through_a_zone():
    game = on_the_edge({"B2": RED_MG})
    assert where(game, FINN) == "A4-"


def test_a_retreat_over_the_edge_is_complete_and_no_loss():
    game = on_the_edge({"B2": RED_MG, "A2": RED_GUN})
    assert where(game, FINN) == "removed"
    assert kill_count(game.view(None), "soviet") == 0


def second_attack(waiting):
    """A company has retreated to F17, which `waiting` holds, and the Soviets attack it there."""
    game = beaten(7, {"F17": waiting}, {"F18": THREE_MORE_REDS, "G17": RED_MG, "D17": "MG/2/609"})
    pay(game, retreat=1)
    retreat(game, FINN, "F17")
    decline(game)
    attack(game, THREE_MORE_REDS, "F17")
    return game


def test_units_that_retreated_earlier_add_nothing_but_share_the_losses():
    game = second_attack(FINN_2)
    assert odds(game).strengths == (15, 5)
    roll(game, 7)
    pay(game, FINN)
    assert unit(game, FINN).hex == NOWHERE


def test_alone_they_defend_halved_rounded_up_with_a_fresh_limit():
    game = second_attack("")
    assert odds(game).strengths == (15, 2)  # the zone cost a step, and 3 halves to 2
    roll(game, 7)  # 0/4
    assert game.decision.refusal(TakeLosses((), 4)) is None


def test_units_that_retreated_cannot_fire_in_that_phase():
    soviet = {"O22": THREE_REDS, "N23": RED_MG}
    game = position(DAY, soviet, {"O21": FINN_MG, "M23": FINN_2, "support": "5/KTR12"}, phase="combat")
    attack(game, THREE_REDS, "O21")
    decline(game)
    roll(game, 9)  # 0/1 at 1:1
    pay(game, retreat=1)
    retreat(game, FINN_MG, "N21")
    decline(game)
    attack(game, RED_MG, "M23")
    with refused("8.5.2.3"):
        defend(game, {FINN_MG: "N23"})


def test_only_a_company_eliminated_in_supply_goes_to_the_dead_pool():
    game = beaten(12, {"F16": f"1/PPP7- {FINN_MORTAR}"})  # 0/7
    assert (where(game, "1/PPP7"), where(game, FINN_MORTAR)) == ("dead_pool", "eliminated")
    cut_off = beaten(12, {"F16": "1/PPP7-"}, {"F17": RED_MG})
    assert where(cut_off, "1/PPP7") == "eliminated"


def driven_back(*path, **more):
    game = beaten(6 + len(path), **more)
    pay(game, retreat=len(path))
    for hex_ in path:
        retreat(game, FINN, hex_)
    return game


def test_advancing_is_each_units_choice():
    game = driven_back("F17")
    assert asked(game) == "soviet advance"
    advance(game, RED, "F16")
    decline(game)
    assert [where(game, id_) for id_ in ids(THREE_REDS)] == ["F16", "F15", "F15"]


def test_an_advance_starts_with_the_emptied_hex_and_is_as_long_as_the_retreat():
    game = driven_back("F17", "F18")
    with refused("8.7"):
        advance(game, RED, "G15")
    with refused("8.7.1"):
        advance(game, RED, "F16 G16 H16")
    advance(game, RED, "F16 G16")
    advance(game, RED_2, "F16 E15")  # paths may part
    assert (where(game, RED), where(game, RED_2)) == ("G16", "E15")


def test_an_advance_is_within_each_units_own_limit():
    game = driven_back("F17", "F18", "F19", "F20")
    with refused("8.5.2.1"):
        advance(game, RED, "F16 G16 H16 I16")
    advance(game, RED, "F16 G16 H16")


def test_any_zone_hex_stops_an_advance_the_first_included():
    game = driven_back("F17", "F18", finnish={"G16": FINN_2})
    with refused("8.7.1"):
        advance(game, RED, "F16 E16")


def test_if_every_defender_died_the_advance_is_only_into_the_hex():
    game = beaten(8, {"F16": "1/PPP7-"}, {"F17": RED_MG, "H16": "MG/2/609"})  # 0/4, and no safe first hex
    pay(game, retreat=4)
    retreat(game, "1/PPP7", "G16")
    with refused("8.7.1"):
        advance(game, RED, "F16 E16")


def test_an_advance_keeps_to_stacking_and_guns_never_advance():
    soviet = {"F15": f"{THREE_REDS} {RED_GUN} IG/609", "G15": "4/2/609"}
    game = position(DAY, soviet, {"F16": "1/PPP7-"}, phase="combat")
    attack(game, " ".join(soviet.values()), "F16")
    roll(game, 12)
    for gun in (RED_GUN, "IG/609"):
        with refused("8.7"):
            advance(game, gun, "F16")
    with refused("6.0"):
        advance(game, f"{THREE_REDS} 4/2/609", "F16")
    advance(game, f"{TWO_REDS} 4/2/609", "F16")
    assert game.decision.kind == "action"


def test_attackers_that_retreated_do_not_advance():
    game = beaten(4)  # 2/1
    pay(game, retreat=1)
    retreat(game, FINN, "F17")
    pay(game, RED, retreat=1)
    retreat(game, THREE_REDS, "F14")
    assert asked(game) == "finnish action"


def test_units_that_advanced_fight_no_further_combat():
    game = driven_back("F17", soviet={"support": "1/47"})
    advance(game, THREE_REDS, "F16")
    with refused("8.0"):
        attack(game, THREE_REDS, "F17")
