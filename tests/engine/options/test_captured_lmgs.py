"""20.4."""

import pytest

from redwinter.engine import Equip, Rebuild, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from tests.engine.table import advance, asked, assault, attack, decline, modifier, play_until, refused, unit

FINNS = "1/1/JR16 2/1/JR16 3/1/JR16"


def after_a_kill(turn=9, target="O21", origin="O20", soviets="1/1/609-", options=("20.4",), **more):
    """The Finns have destroyed the defenders, and may advance."""
    stacks = {target: soviets, "X28": "9/3/609"}, {origin: FINNS, "E13": "1/PPP7"}
    game = position(turn, *stacks, phase="combat", phasing="finnish", options=options, **more)
    attack(game, FINNS, target)
    roll(game, 12)
    if game.decision.kind == "losses":
        game.submit(game.decision.options[-1])
    return game


def captured(turn=9, **more):
    game = after_a_kill(turn, **more)
    advance(game, FINNS, "O21")
    roll(game, 12)
    return game


def rolls_for_lmgs(game):
    return game.decision.kind == "dice" and "LMG" in game.decision.prompt


@pytest.mark.parametrize(
    ("case", "bonus"),
    [
        ({}, 1),
        ({"soviets": "1/1/609- 2/1/609-"}, 2),
        ({"target": "P21"}, 1 + 1),
        ({"target": "A1", "origin": "A2"}, 1 + 2),
        ({"turn": 12}, 1 - 1),
    ],
)
def test_the_modifiers(case, bonus):
    game = after_a_kill(**case)
    advance(game, FINNS, case.get("target", "O21"))
    assert modifier(roll(game, 2)) == bonus


@pytest.mark.parametrize(("total", "success"), [(10, False), (11, True)])
def test_twelve_succeeds(total, success):
    game = after_a_kill()
    advance(game, FINNS, "O21")
    roll(game, total)
    assert (game.decision.kind == "lmgs") == success


def test_no_roll_unless_a_finn_advances():
    game = after_a_kill()
    decline(game)
    assert not rolls_for_lmgs(game)


@pytest.mark.parametrize(
    "case", [{"soviets": "MG/1/609-"}, {"options": ()}, {"events": [ev.LmgsChanged(3, ())]}]
)
def test_no_roll_without_a_dead_company_the_option_or_one_of_the_three_markers(case):
    game = after_a_kill(**case)
    advance(game, FINNS, "O21")
    assert not rolls_for_lmgs(game)


@pytest.mark.parametrize(("fight", "phase", "rolls"), [(assault, "action", True), (attack, "combat", False)])
def test_a_company_lost_in_a_failed_assault_counts_but_not_in_a_failed_combat(fight, phase, rolls):
    game = position(9, {"O21": "1/1/609-", "X28": "9/3/609"}, {"O20": FINNS}, phase=phase, options=["20.4"])
    fight(game, "1/1/609", "O20")
    roll(game, 2)
    assert rolls_for_lmgs(game) == rolls


def test_a_company_that_was_adjacent_is_equipped_at_once():
    game = captured()
    with refused("20.4"):
        game.submit(Equip("1/PPP7"))
    game.submit(Equip("2/1/JR16"))
    company = unit(game, "2/1/JR16")
    assert (company.cs, company.ras, company._replace(reduced=True).cs) == (7, 4, 5)


def test_or_any_company_in_supply_at_the_next_dawn():
    game = captured()
    decline(game)
    play_until(game, 13, "reset", "finnish")
    game.submit(Equip("1/PPP7"))
    assert (unit(game, "1/PPP7").cs, asked(game)) == (6, "finnish action")


def test_not_a_company_out_of_supply():
    finns = {"A1": "1/PPP7", "E13": "2/PPP7"}
    game = position(
        12, {"B2": "1/1/609", "A3": "2/1/609"}, finns, options=["20.4"], events=[ev.LmgsChanged(1, (13,))]
    )
    play_until(game, 13, "reset", "finnish")
    with refused("20.4"):
        game.submit(Equip("1/PPP7"))


@pytest.mark.parametrize(
    ("turn", "more", "due"), [(26, {}, (27,)), (27, {}, ()), (4, {"scenario": "17.2"}, (6,))]
)
def test_a_marker_is_kept_only_if_a_dawn_can_still_come(turn, more, due):
    game = captured(turn, **more)
    decline(game)
    assert (game.view(None).lmgs_due, game.view(None).lmgs_taken) == (due, len(due))


def test_the_marker_dies_with_the_company_which_never_gets_another():
    death = ev.Eliminated("1/1/JR16", parse_hex("E13"), "fire", True)
    events = [ev.LmgsChanged(2, (20,)), ev.Marked(("1/1/JR16",), "lmg"), death]
    game = position(13, {"X28": "9/3/609"}, {"E13": "1/1/JR16 1/PPP7"}, options=["20.4"], events=events)
    play_until(game, 14, "reset", "finnish")
    game.submit(Rebuild("1/1/JR16", False, "E13"))
    play_until(game, 20, "reset", "finnish")
    assert (unit(game, "1/1/JR16").cs, game.view(None).lmgs_taken) == (5, 2)
    with refused("20.4"):
        game.submit(Equip("1/1/JR16"))


def test_a_kill_by_support_earns_no_roll():
    finns = {"K15": "1/1/JR16", "support": "5/KTR12"}
    game = position(
        9, {"K16": "1/1/609-", "X28": "2/1/609"}, finns, phase="combat", phasing="finnish", options=["20.4"]
    )
    attack(game, "1/1/JR16", "K16", support="5/KTR12")
    roll(game, 12)
    advance(game, "1/1/JR16", "K16")
    assert game.decision.kind != "dice"
