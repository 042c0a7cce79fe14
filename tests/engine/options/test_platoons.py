"""20.2."""

import pytest

from redwinter.engine import BreakDown, DigIn, Game, Raid, Rebuild, Regroup, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.counters import COUNTERS
from redwinter.engine.queries.victory import kill_count, score
from tests.engine.table import fire, modifier, move, owner, play_until, refused, where

PLATOONS = ("PltA1/JR16", "PltA2/JR16", "PltA3/JR16", "PltA4/JR16")
SPLIT = ev.BrokeDown("1/1/JR16", PLATOONS)


def finns(stacks, turn=9, soviet=None, **more):
    return position(
        turn, soviet or {"O22": "1/1/609"}, stacks, **{"phasing": "finnish", "options": ["20.2"], **more}
    )


def test_splitting_is_free_and_the_platoons_move_on_their_own():
    game = finns({"E13": "1/1/JR16"})
    game.submit(BreakDown("1/1/JR16"))
    move(game, "PltA1/JR16", "F14")
    assert [where(game, id_) for id_ in ("1/1/JR16", *PLATOONS)] == ["split", "F14", "E13", "E13", "E13"]


def test_there_are_two_sets_for_jr16_and_one_for_the_erp_battalions():
    game = finns({"E13": "1/1/JR16 2/1/JR16 3/1/JR16", "F14": "1/ErP9 1/ErP112"})
    for company in ("1/1/JR16", "2/1/JR16", "1/ErP9"):
        game.submit(BreakDown(company))
    assert where(game, "Plt4/ErP") == "F14"
    for company in ("3/1/JR16", "1/ErP112"):
        with refused("20.2"):
            game.submit(BreakDown(company))


@pytest.mark.parametrize(
    "id_", ["1/PPP7", "8/3/JR37", "1/13/KT-Pr", "Prov/TF-P", "1/1/JR16-", "MG/1/JR16a", "Eng/JR16"]
)
def test_who_cannot_split(id_):
    with refused("20.2"):
        finns({"E13": id_}).submit(BreakDown(id_.removesuffix("-")))


@pytest.mark.parametrize(
    "why", [{"marks": {"lmg": "1/1/JR16"}}, {"marks": {"acted": "1/1/JR16"}}, {"options": []}]
)
def test_not_with_lmgs_nor_after_acting_nor_without_the_option(why):
    with refused("20.2"):
        finns({"E13": "1/1/JR16"}, **why).submit(BreakDown("1/1/JR16"))


def test_all_four_must_begin_together_to_rejoin():
    game = finns({"E13": "1/1/JR16"}, events=[SPLIT])
    move(game, " ".join(PLATOONS), "F14")
    with refused("20.2"):
        game.submit(Regroup("1/1/JR16"))
    play_until(game, 10, "action", "finnish")
    game.submit(Regroup("1/1/JR16"))
    move(game, "1/1/JR16", "F15")
    assert (where(game, "1/1/JR16"), where(game, PLATOONS[0])) == ("F15", "absent")


def test_a_lost_platoon_prevents_rejoining_and_costs_one_point_to_rebuild():
    lost = ev.Eliminated(PLATOONS[0], parse_hex("E13"), "fire", True)
    game = finns({"E13": "1/1/JR16"}, 13, events=[SPLIT, lost])
    with refused("20.2"):
        game.submit(Regroup("1/1/JR16"))
    play_until(game, 14, "reset", "finnish")
    game.submit(Rebuild(PLATOONS[0], False, "E13"))
    assert ev.ReplacementsChanged("finnish", -1) in game.history


def test_a_platoon_stacks_as_a_quarter_of_a_company():
    stacks = {
        "E13": "1/1/JR16",
        "F14": "2/1/JR16 3/1/JR16 MG/1/JR16a MG/1/JR16b",
        "D13": "1/PPP7 2/PPP7 3/PPP7",
    }
    game = finns(stacks, events=[SPLIT])
    with refused("6.0"):
        move(game, PLATOONS[0], "D13")
    move(game, " ".join(PLATOONS), "F14")
    assert len(game.view(None).units_at(parse_hex("F14"))) == 8


def test_a_platoon_is_a_quarter_of_the_vps_and_of_a_kill():
    lost = ev.Eliminated(PLATOONS[0], parse_hex("E13"), "fire", True)
    view = finns({"E13": "1/1/JR16"}, 3, scenario="17.2", events=[SPLIT, lost]).view(None)
    assert (score(view)["soviet"], kill_count(view, "soviet")) == (9 / 4, 0.25)


@pytest.mark.parametrize(("away", "bonus"), [((), 1), (PLATOONS[:1], 0)])
def test_four_platoons_draw_fire_as_one_company(away, bonus):
    events = [SPLIT, *(ev.Placed("finnish", (id_,), parse_hex("E13"), "setup") for id_ in away)]
    game = finns(
        {"I17": "1/1/JR16"}, soviet={"L16": "MG/1/609"}, phase="combat", phasing="soviet", events=events
    )
    fire(game, "MG/1/609", "I17")
    assert modifier(roll(game, 2)) == 5 - 1 + bonus


def test_platoons_neither_dig_nor_raid():
    game = finns({"J16": "1/1/JR16"}, 12, events=[SPLIT])
    with refused("14.1"):
        game.submit(DigIn(PLATOONS[0]))
    with refused("16.4"):
        game.submit(Raid(PLATOONS, "O22"))


def test_splitting_in_place_wins_no_contested_hex():
    game = finns({"O18": "1/1/JR16", "N21": "2/1/JR16"}, soviet={"O22": "1/1/609"}, phasing="soviet")
    move(game, "1/1/609", "O21")
    play_until(game, 9, "action", "finnish")
    before = game.view(None).last_near
    game.submit(BreakDown("2/1/JR16"))
    assert game.view(None).last_near == before
    assert owner(game, "O20") == "soviet"


@pytest.mark.parametrize(("scenario", "allowed"), [("17.1", 0), ("17.4", 1), ("17.5", 2), ("17.12", 2)])
def test_how_many_companies_may_start_split(scenario, allowed):
    game = Game.new(load_scenario(scenario), options=["20.2"])
    while game.decision.side != "finnish":
        game.submit(game.decision.default)
    for id_ in COUNTERS:
        if not game.decision.refusal(BreakDown(id_)):
            game.submit(BreakDown(id_))
    assert len(game.view(None).units_of("finnish", "split")) == allowed
