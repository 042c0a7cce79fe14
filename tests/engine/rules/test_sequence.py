"""3 The sequence of play, and the turn track."""

import pytest

from redwinter.engine import (
    DigIn,
    EndPhase,
    Fire,
    Move,
    Recover,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.actions import morale_holder
from redwinter.engine.queries.charts import TURNS
from tests.engine.table import (
    DAY,
    FINN,
    FINN_MG,
    NIGHT,
    RED,
    RED_MG,
    attack,
    fire,
    move,
    only,
    play_until,
    refused,
    where,
)


def phases_until(game, turn):
    start = len(game.history)
    play_until(game, turn, "action", "soviet")
    return [(e.turn, e.side, e.phase) for e in only(ev.PhaseBegan, game.history[start:])]


def test_a_game_turn_is_each_players_reset_action_and_combat():
    game = position(DAY, {"Q25": RED}, {"H19": FINN})
    assert phases_until(game, 10) == [
        (9, "soviet", "combat"),
        (9, "finnish", "reset"),
        (9, "finnish", "action"),
        (9, "finnish", "combat"),
        (9, "finnish", "victory"),
        (10, "soviet", "reset"),
        (10, "soviet", "action"),
    ]


def test_a_night_turn_ends_with_the_sub_zero_phase():
    game = position(NIGHT, {"Q25": RED}, {"H19": FINN}, phasing="finnish")
    assert [phase for _, _, phase in phases_until(game, 13)] == [
        "combat",
        "sub_zero",
        "victory",
        "reset",
        "action",
    ]


def test_the_game_ends_after_its_last_turn():
    game = position(32, {"Q25": RED}, {"H19": FINN}, phasing="finnish")
    game.submit(EndPhase())
    assert game.decision is None
    assert game.outcome is not None


@pytest.mark.parametrize(
    ("turn", "day", "time", "light", "sight"),
    [
        (1, 8, "10:30", "fog", 4),
        (5, 8, "16:30", "night", 1),
        (6, 9, "7:30", "dawn", 2),
        (14, 10, "9:00", "fog", 3),
        (23, 11, "12:00", "day", 5),
        (31, 12, "13:30", "day", 5),
        (32, 12, "15:00", "dusk", 2),
    ],
)
def test_the_turn_track(turn, day, time, light, sight):
    assert TURNS[turn] == (turn, day, time, light, sight)


@pytest.mark.parametrize(
    ("turn", "holder"),
    [(1, "soviet"), (5, "soviet"), (6, None), (19, None), (20, "finnish"), (32, "finnish")],
)
def test_who_holds_the_morale_bonus(turn, holder):
    assert morale_holder(position(turn, {"Q25": RED}).view(None)) == holder


def test_ammo_and_replacement_points_come_as_the_track_says():
    game = position(1, {"X28": RED}, {"A13": FINN}, ammo=0)
    play_until(game, 32, "action", "finnish")
    ammo, points = {"soviet": {}, "finnish": {}}, {"soviet": {}, "finnish": {}}
    for event in game.history:
        if isinstance(event, ev.PhaseBegan):
            turn = event.turn
        elif isinstance(event, ev.AmmoChanged) and event.why == "track":
            ammo[event.side][turn] = event.change
        elif isinstance(event, ev.ReplacementsChanged):
            points[event.side][turn] = event.change
    assert ammo["soviet"] == {6: 6, 8: 10, 13: 10, 20: 6, 27: 4}
    assert ammo["finnish"] == {4: 2, 6: 4, 13: 4, 15: 4, 20: 6, 27: 6}
    assert points == {"soviet": {7: 4, 14: 3}, "finnish": {7: 2, 14: 3, 21: 4, 28: 4}}


def test_artillery_due_this_turn_arrives_in_the_reset():
    game = position(7, {"Q25": RED, "turn 8": "1/354"}, {"H19": FINN})
    play_until(game, 7, "action", "finnish")
    assert where(game, "1/354") == "waiting"
    play_until(game, 8, "action", "soviet")
    assert where(game, "1/354") == "support"


@pytest.mark.parametrize("second", [Move((RED,), hexes("O24")), DigIn(RED), Recover(RED)])
def test_a_unit_takes_one_action_a_turn(second):
    game = position(DAY, {"P25": f"{RED}-"}, {"H19": FINN})
    move(game, RED, "P24")
    with refused("3"):
        game.submit(second)


def test_only_the_phasing_side_acts():
    game = position(DAY, {"P25": RED}, {"H19": FINN})
    with refused("3"):
        move(game, FINN, "I18")


def test_combat_waits_for_the_combat_phase_and_moves_for_the_action_phase():
    game = position(DAY, {"F15": RED}, {"F16": FINN})
    with refused("3"):
        attack(game, RED, "F16")
    game.submit(EndPhase())
    with refused("8.0"):
        move(game, RED, "F14")


def test_suppression_ends_with_the_phase():
    game = position(DAY, {"O23": RED_MG}, {"M22": FINN_MG}, phase="combat")
    fire(game, RED_MG, "M22")
    assert only(ev.Fired, roll(game, 8))[0].effect == 1
    play_until(game, DAY, "combat", "finnish")
    assert game.decision.refusal(Fire(FINN_MG, "O23")) is None
