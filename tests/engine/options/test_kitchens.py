"""20.8."""

import pytest

from redwinter.engine import DigIn, Game, Recover
from redwinter.engine.board.counters import KITCHENS
from redwinter.engine.config import KITCHEN_HEXES
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.position import opening_position
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.engine.queries.victory import score_lines
from tests.engine.table import (
    asked,
    assault,
    attack,
    decline,
    fire,
    modifier,
    move,
    names,
    pay,
    play_until,
    refused,
    shifts,
    unit,
    where,
)

KITCHEN = "Kitchen1/JR16"


def mess(finnish, soviet=None, turn=9, **more):
    return position(
        turn, soviet or {"X28": "9/3/609"}, finnish, options=["20.8"], **{"phasing": "finnish", **more}
    )


def feast():
    """Soviets have taken the kitchen in F16, and the Finns' Action phase begins."""
    finns = {"F16": KITCHEN, "F14": "1/1/JR16 2/1/JR16", "D13": "Mtr/JR16a"}
    game = mess(finns, {"F17": "1/1/609"}, phase="combat", phasing="soviet")
    attack(game, "1/1/609", "F16")
    decline(game)
    roll(game, 12)
    return game


def test_a_kitchen_keeps_to_the_main_road_within_four_of_lutikkamokki():
    assert names(KITCHEN_HEXES) == {"A13", "B13", "C13", "D13", "E13", "F14", "F15", "F16", "F17"}
    game = mess({"F16": KITCHEN})
    for path in ("E16", "F17 F18"):
        with refused("17.0.1"):
            move(game, KITCHEN, path)


def test_it_has_road_and_extended_movement_and_stacks_for_free():
    game = mess({"A13": KITCHEN, "F17": "1/PPP7 2/PPP7 3/PPP7 MG/1/JR16a MG/1/JR16b"})
    assert move(game, KITCHEN, "B13 C13 D13 E13 F14 F15 F16 F17") == 2 + 2


@pytest.mark.parametrize(("company", "bonus"), [("1/1/JR16", 1), ("1/PPP7", 0)])
def test_it_helps_only_jr16_to_recover(company, bonus):
    game = mess({"E13": f"{company}- {KITCHEN}"})
    game.submit(Recover(company))
    assert modifier(roll(game, 1)) == 1 + bonus  # 1 for being far from the enemy


def test_it_is_worth_two_vps():
    view = mess({"eliminated": KITCHEN, "E13": "1/PPP7"}, scenario="17.1").view(None)
    assert sum(line.points for line in score_lines(view) if "eliminated" in line.label) == 2


def test_its_captors_must_advance_and_lose_their_next_action_only():
    game = feast()
    assert where(game, "1/1/609") == "F16"
    play_until(game, 10, "action", "soviet")
    with refused("3"):
        game.submit(DigIn("1/1/609"))
    play_until(game, 11, "action", "soviet")
    assert move(game, "1/1/609", "F17") == 0.5


def test_they_go_no_farther_than_the_kitchen_however_far_the_others_retreat():
    game = mess(
        {"F16": f"{KITCHEN} 1/PPP7"}, {"F17": "1/1/609 2/1/609 3/1/609"}, phase="combat", phasing="soviet"
    )
    attack(game, "1/1/609 2/1/609 3/1/609", "F16")
    roll(game, 9)  # 3:1, so 0/3
    pay(game, KITCHEN, retreat=2)
    while game.decision.kind == "retreat":
        game.submit(game.decision.default)
    assert game.decision.kind != "advance"
    assert {where(game, f"{n}/1/609") for n in "123"} == {"F16"}


def test_armor_does_not_drive_on():
    game = mess({"F16": KITCHEN, "A13": "1/PPP7"}, {"F17": "T-26m31"}, phasing="soviet")
    assault(game, "T-26m31", "F16")
    roll(game, 12)
    assert where(game, "T-26m31") == "F16"
    with refused("3"):
        move(game, "T-26m31", "F15")


def test_in_the_next_finnish_turn_they_are_easy_prey():
    game = feast()
    move(game, "1/1/JR16", "F15")
    play_until(game, 9, "combat", "finnish")
    attack(game, "1/1/JR16", "F16", support="Mtr/JR16a")
    assert modifier(roll(game, 2)) == 4 + 1 + 2  # RAS, one company, the stew
    assert shifts(game) == {"Captured kitchen": 3}


def test_but_not_in_the_turn_after():
    game = feast()
    move(game, "1/1/JR16", "F15")
    play_until(game, 10, "combat", "finnish")
    attack(game, "1/1/JR16", "F16")
    assert shifts(game) == {}


def test_being_driven_out_ends_the_feast():
    game = feast()
    assault(game, "1/1/JR16", "F16", via="F15")
    roll(game, 4)  # 1:1, 3R and 1R for Finnish infantry is 5:1, so 1/1
    pay(game, retreat=1)
    while asked(game) != "finnish action":
        game.submit(game.decision.default)
    assert not unit(game, "1/1/609").marks & {"feasting", "sated"}


def under_fire(finns=KITCHEN):
    soviets = {"F17": "1/1/609 2/1/609 3/1/609", "support": "1/47"}
    return mess({"F16": finns, "A13": "2/PPP7"}, soviets, phase="combat", phasing="soviet")


def test_a_kitchen_killed_by_support_forces_the_advance_and_the_feast():
    game = under_fire()
    attack(game, "1/1/609", "F16", support="1/47")
    roll(game, 12)
    assert where(game, "1/1/609") == "F16"
    assert unit(game, "1/1/609").marks >= {"feasting", "sated"}


def test_so_it_does_when_the_combat_then_drives_the_rest_out():
    game = under_fire(f"{KITCHEN} 1/PPP7")
    attack(game, "1/1/609 2/1/609 3/1/609", "F16", support="1/47")
    roll(game, 11)
    pay(game, KITCHEN)
    roll(game, 8)  # 4:1, so 0/3
    pay(game, retreat=3)
    while game.decision.kind == "retreat":
        game.submit(game.decision.default)
    assert {(where(game, f"{n}/1/609"), "sated" in unit(game, f"{n}/1/609").marks) for n in "123"} == {
        ("F16", True)
    }


def test_fire_on_its_own_forces_neither():
    game = under_fire()
    fire(game, "1/47", "F16")
    roll(game, 12)
    assert (where(game, KITCHEN), where(game, "1/1/609")) == ("eliminated", "F17")
    assert "sated" not in unit(game, "1/1/609").marks


@pytest.mark.parametrize("scenario", [s for s in shipped_scenarios() if s.id != "HS1"], ids=lambda s: s.id)
def test_when_the_kitchens_appear(scenario):
    number = int(scenario.id.removeprefix("17.").removesuffix("a"))
    starting = 2 if number in (5, 6) else 1 if 7 <= number <= 13 else 0
    arriving = 2 if number in (1, 3, 4, 14) else 0
    kitchens = [u for u in opening_position(scenario, ["20.8"]).units.values() if u.id in KITCHENS]
    assert sum(k.hex in KITCHEN_HEXES for k in kitchens) == starting
    assert sum(bool(k.arrival) and k.arrival.turn == 8 <= scenario.last_turn for k in kitchens) == arriving
    assert {Game.new(scenario).view(None).units[id_].status for id_ in KITCHENS} == {"absent"}
