"""Game itself: commands, undo, dice, time and records."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from redwinter.engine import (
    Assault,
    Command,
    Deploy,
    EndPhase,
    EnterDice,
    Game,
    IllegalCommand,
    Move,
    Pass,
    Recover,
    Retreat,
    Support,
    TakeLosses,
    hex_name,
    load_scenario,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.board import NOWHERE
from redwinter.engine.queries.counters import COUNTERS
from redwinter.engine.queries.history import RecordError, Replay
from redwinter.engine.sequence.dice import die
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    RED,
    RED_MG,
    RED_MORTAR,
    TANK,
    THREE_REDS,
    asked,
    assault,
    move,
    only,
    pay,
    refused,
    retreat,
    where,
)


def skirmish(**more):
    """Soviet companies are next to a Finnish one, and another has room to move."""
    return position(DAY, {"F15": THREE_REDS, "Q25": RED_MG}, {"F16": FINN, "H21": FINN_2}, **more)


def played(commands, seed=1, scenario="17.2"):
    game, rng = Game.new(load_scenario(scenario), seed), Random(seed)
    for _ in range(commands):
        if game.decision:
            game.submit(game.decision.sample(rng))
    return game


def snapshot(game):
    """Equal for two games at the same point."""
    view = game.view(None).copy()
    view.config = None
    return view, list(game.history), game.decision and (game.decision.kind, game.decision.options)


def test_a_refusal_has_a_sentence_and_a_rule_and_changes_nothing():
    game = skirmish()
    before, record = snapshot(game), game.record()
    with pytest.raises(IllegalCommand) as caught:
        move(game, RED_MG, "P25 P24 A1")  # the first two hexes are legal
    assert (caught.value.rule, str(caught.value)) == ("4.1", "A1 is not next to P24. (4.1)")
    assert (snapshot(game), game.record()) == (before, record)


@pytest.mark.parametrize(
    "command",
    [
        None,
        "EndPhase",
        EndPhase,
        Command(),
        Move(RED_MG, ("P25",)),
        Move((RED_MG,), "P25"),
        Move((RED_MG,), ("Z99",)),
        Move((RED_MG,), (9999,)),
        Move((RED_MG,), (1.5,)),
        Move((), ("P25",)),
        Move((7,), ("P25",)),
        Move(("nobody",), ("P25",)),
        Move((RED_MG, RED_MG), ("P25",)),
        Recover(RED, "perhaps"),
        Support((1.5,)),
        TakeLosses((), "two"),
        Deploy(((RED,),)),
        EnterDice((3,)),
        Pass(),
    ],
    ids=repr,
)
def test_a_malformed_or_untimely_command_is_refused(command):
    game = skirmish()
    before = snapshot(game)
    with refused("3"):
        game.submit(command)
    assert game.decision.refusal(command).rule == "3"
    assert snapshot(game) == before


def test_lists_and_hex_names_will_do():
    game = skirmish()
    game.submit(Move([RED_MG], ["p25"]))
    assert where(game, RED_MG) == "P25"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"options": ["20.11"]}, "optional rule"),
        ({"seed": "1"}, "seed"),
        ({"bid": ("swedish", 1)}, "bid"),
        ({"bid": ("soviet", -1)}, "bid"),
    ],
)
def test_a_game_with_bad_arguments_is_not_begun(arguments, words):
    with pytest.raises(ValueError, match=words):
        Game.new(load_scenario("17.2"), **arguments)


def test_one_seed_is_one_game():
    assert played(60).history == played(60).history != played(60, seed=2).history


def test_the_games_dice_are_fair():
    faces = [die(7, index) for index in range(6000)]
    assert all(900 < faces.count(pips) < 1100 for pips in range(1, 7))


def test_defaults_alone_play_a_game_to_its_end_after_which_nothing_is_accepted():
    game = Game.new(load_scenario("17.2"))
    while game.decision:
        game.submit(game.decision.default)
    assert game.view(None).turn == 5
    with refused("3"):
        game.submit(EndPhase())


def test_a_view_and_a_decision_stay_as_they_were_and_can_be_pickled():
    game = skirmish()
    decision, view = game.decision, game.view("soviet")
    move(game, RED_MG, "P25")
    assert hex_name(view.units[RED_MG].hex) == "Q25"
    assert pickle.loads(pickle.dumps(decision)).refusal(Move((RED_MG,), ("P25",))) is None


def test_moves_are_undone_and_redone():
    game = skirmish()
    start = snapshot(game)
    move(game, RED_MG, "P25")
    game.submit(EndPhase())
    end = snapshot(game)
    game.undo()
    game.undo()
    assert snapshot(game) == start
    with refused("3"):
        game.undo()
    game.redo()
    game.redo()
    assert (snapshot(game), game.can_redo) == (end, False)
    with refused("3"):
        game.redo()


def test_a_replay_follows_an_undo_though_a_later_event_recurs_in_its_place():
    game = position(9, {"O22": "1/1/609", "O26": "2/1/609"}, {"E13": "1/1/JR16"})
    replay = Replay(game, None)
    for first in ("O21", "O23"):
        game.submit(Move(("1/1/609",), (parse_hex(first),)))
        game.submit(Move(("2/1/609",), (parse_hex("O27"),)))
        assert list(replay.known) == list(game.history)
        game.undo()
        game.undo()


def test_undo_goes_back_through_a_long_phase():
    soviet = {f"A{row}": c.id for row, c in zip(range(1, 13), COUNTERS.values(), strict=False)}
    game, before = position(DAY, soviet, {"X28": FINN}), []
    for hex_, id_ in soviet.items():
        before.append(snapshot(game)[:2])
        move(game, id_, hex_.replace("A", "B"))
    while before:
        game.undo()
        assert snapshot(game)[:2] == before.pop()


def test_a_new_command_forgets_what_was_undone_but_a_refused_one_does_not():
    game = skirmish()
    move(game, RED_MG, "P25")
    game.undo()
    with refused("4.1"):
        move(game, RED_MG, "A1")
    assert game.can_redo
    move(game, RED_MG, "Q26")
    assert not game.can_redo


@pytest.mark.parametrize("own_dice", [True, False])
def test_undo_stops_at_a_roll(own_dice):
    game = skirmish(own_dice=own_dice)
    assault(game, THREE_REDS, "F16")
    if own_dice:
        roll(game, 7)
    assert "roll" in game.why_no_undo().reason
    with refused("3"):
        game.undo()


def test_undo_stops_at_the_other_sides_decision():
    game = position(DAY, {"Q25": RED}, {"H21": FINN})
    game.submit(EndPhase())
    assert (game.last_decider, game.why_no_undo()) == ("soviet", None)
    move(game, FINN, "H20")
    game.undo()
    assert "other side" in game.why_no_undo().reason


def test_a_take_back_passes_a_roll_is_logged_and_gets_fresh_dice():
    game, rolls = skirmish(own_dice=False), set()
    for _ in range(4):
        rolls.add(only(ev.Fought, assault(game, THREE_REDS, "F16"))[0].dice)
        game.undo(take_back=True)
        assert not game.can_redo
    assert (where(game, RED), only(ev.Fought, game.history)) == ("F15", [])
    assert len(only(ev.TakenBack, game.history)) == 4
    assert len(rolls) > 1


def test_own_dice_are_asked_for_checked_and_used():
    game = skirmish()
    assault(game, THREE_REDS, "F16")
    assert (asked(game), len(game.decision.options)) == ("soviet dice", 36)
    for dice in ((3,), (0, 7), (1, 2, 3), (1, 1.5)):
        with refused("3"):
            game.submit(EnterDice(dice))
    assert only(ev.Fought, game.submit(EnterDice((6, 2))))[0].dice == (6, 2)


def test_switching_own_dice_off_rolls_what_is_waiting():
    game = skirmish()
    assault(game, THREE_REDS, "F16")
    game.own_dice = False
    assert len(only(ev.Fought, game.history)) == 1
    assert game.why_no_undo()


def test_calling_time_makes_this_turn_the_last_and_survives_an_undo():
    game = skirmish()
    move(game, RED_MG, "P25")
    game.call_time()
    game.undo()
    game = Game.resume(game.record())
    while game.decision:
        game.submit(game.decision.default)
    assert game.view(None).turn == DAY


def test_time_called_in_the_middle_of_an_action_is_in_the_record():
    game = skirmish()
    assault(game, THREE_REDS, "F16")
    game.call_time()
    assert snapshot(Game.resume(game.record(), own_dice=True)) == snapshot(game)


def test_a_branch_goes_on_from_the_next_quiet_point_and_leaves_its_parent_alone():
    game = skirmish()
    start = len(game.history)
    move(game, RED_MG, "P25 P24")
    assault(game, THREE_REDS, "F16")
    roll(game, 7)
    pay(game, FINN)
    pay(game, RED)
    before = snapshot(game)
    branch = game.branched(start + 2, seed=5)  # in the middle of the move
    assert (where(branch, RED_MG), where(branch, FINN), branch.seed) == ("P24", "F16", 5)
    assault(branch, THREE_REDS, "F16")
    assert snapshot(game) == before


def test_a_game_can_be_branched_anywhere():
    game = played(400)
    assert game.outcome
    for index in range(0, len(game.history), 17):
        branch = game.branched(index, seed=index)
        assert branch.history[:index] == game.history[:index]
        assert branch.outcome or not branch.decision.refusal(branch.decision.default)


def test_a_finished_game_is_carried_on_under_the_longer_scenario():
    game = played(400)
    longer = game.carried_on(load_scenario(game.scenario.continues_as))
    assert (longer.outcome, longer.view(None).turn) == (None, 6)
    assert longer.view(None).kills == game.view(None).kills


def in_mid_retreat():
    game = skirmish()
    move(game, RED_MG, "P25")
    assault(game, THREE_REDS, "F16")
    roll(game, 10)
    pay(game, retreat=2)
    retreat(game, FINN, "F17")
    return game


def test_a_record_holds_events_up_to_the_quiet_point_and_commands_and_dice_since():
    game = in_mid_retreat()
    record = game.record()
    assert ([type(c) for c in record.tail], record.tail_dice) == ([Assault, TakeLosses, Retreat], (5, 5))
    assert not only(ev.FightBegan, record.events)
    resumed = Game.resume(record)
    assert (snapshot(resumed), resumed.notice) == (snapshot(game), None)


def test_a_resumed_game_rolls_on_as_the_original_would():
    game = played(50)
    games = [game, Game.resume(game.record())]
    for each in games:
        rng = Random(3)
        while each.decision:
            each.submit(each.decision.sample(rng))
    assert games[0].history == games[1].history


def test_if_the_rules_refuse_the_tail_play_resumes_before_it_with_a_notice():
    record = in_mid_retreat().record()
    resumed = Game.resume(replace(record, tail=(*record.tail[:2], Retreat((FINN,), parse_hex("G15")))))
    assert "8.5.2" in resumed.notice
    assert (where(resumed, RED_MG), where(resumed, FINN), asked(resumed)) == ("P25", "F16", "soviet action")


F15, F16 = hexes("F15 F16")


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (ev.Moved("soviet", (RED,), F15, NOWHERE, "move"), "1/1/609 would be off the map"),
        (ev.Placed("soviet", ("4/2/609",), F15, "setup"), "F15 is overstacked"),
        (ev.Placed("soviet", (RED,), F16, "setup"), "F16 holds units of both sides"),
        (ev.Placed("soviet", ("1/47",), parse_hex("A1"), "setup"), "1/47 is neither on the map nor off it"),
        (ev.Flipped("nobody", True, "setup"), "there is no counter 'nobody'"),
        (ev.Flipped(RED_MORTAR, True, "setup"), "has only one step"),
        (ev.AmmoChanged("soviet", -11, "fired"), "ammo is below zero"),
        (ev.ReplacementsChanged("soviet", -1), "replacement points are below zero"),
        (ev.PhaseBegan(33, "action", "soviet"), "no turn 33"),
        (ev.TimeCalled(3), "turn 9 of 3"),
        (ev.SetAside("soviet", (RED,), "waiting", "setup"), "neither on the turn track nor off it"),
        (ev.FightBegan("combat", "soviet", F16, (RED,), (FINN,), (F15,)), "in the middle of an action"),
        (ev.Overran((TANK,), 1), "in the middle of an overrun"),
    ],
)
def test_an_impossible_record_is_refused_by_name(event, words):
    record = skirmish().record()
    with pytest.raises(RecordError, match=words):
        Game.resume(replace(record, events=[*record.events, event]))


@pytest.mark.parametrize("change", [{"events": []}, {"tail_dice": (7,)}, {"options": ("21.1",)}])
def test_so_is_one_with_no_history_an_odd_die_or_an_unknown_option(change):
    with pytest.raises(RecordError):
        Game.resume(replace(skirmish().record(), **change))
