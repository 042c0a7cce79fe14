"""Playing ahead on forks, and views and decisions as JSON."""

import json
import pickle
from dataclasses import replace
from random import Random

import pytest

from redwinter.engine import Attack, Game, IllegalCommand, Move, load_scenario
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.history import (
    Replay,
    decision_from_json,
    decision_to_json,
    view_from_json,
    view_to_json,
)
from redwinter.engine.record import impossibilities
from tests.engine.random_play.referee import differences

GAMES = [("17.2", ()), ("17.2", ["all"]), ("17.9", ["all"]), ("17.15", ["all"]), ("17.6", ["all"])]


def moments(scenario, options, seed=1):
    """A game at each of its decisions. With odd seeds the players roll the dice."""
    game, rng = Game.new(load_scenario(scenario), seed, options), Random(seed)
    game.own_dice = bool(seed % 2)
    while decision := game.decision:
        yield game
        game.submit(decision.sample(rng))


def play(game, commands=-1):
    rng = Random(1)
    while commands and game.decision:
        game.submit(game.decision.sample(rng))
        commands -= 1
    return game


def assault_on_the_hotel():
    game = position(9, {"M17": "1/1/609 2/1/609"}, {"M16": "1/1/JR16"}, phase="combat", own_dice=False)
    return game, Attack(("1/1/609", "2/1/609"), "M16")


def test_a_fork_stands_at_the_same_decision_and_leaves_the_game_untouched():
    kinds = set()
    for number, game in enumerate(moments("17.9", ["all"])):
        if number % 5 == 0:
            record, view, fork = game.record(), view_to_json(game.view(None)), game.fork(seed=7)
            assert (fork.view(None), fork.decision.prompt) == (game.view(None), game.decision.prompt)
            assert (fork.history, fork.seed, fork.last_decider) == ([], 7, None)
            play(fork, 30)
            assert (game.record(), view_to_json(game.view(None))) == (record, view)
            kinds.add(game.decision.kind)
    assert kinds >= {"action", "combat", "dice"}


def test_a_fork_has_dice_of_its_own():
    game, attack = assault_on_the_hotel()

    def dice(seed):
        return next(event.dice for event in game.fork(seed=seed).submit(attack) if hasattr(event, "odds"))

    assert dice(3) == dice(3)
    assert len({dice(seed) for seed in range(300)}) == 36


def test_a_fork_can_be_replayed_and_undone_to_its_start_but_no_further():
    game = position(9, {"O22": "1/1/609"}, {"E13": "1/1/JR16"})
    fork = game.fork(seed=1)
    fork.submit(Move(("1/1/609",), hexes("O21")))
    assert Replay(fork, None).position(0) == game.view(None)
    fork.undo()
    assert fork.view(None) == game.view(None)
    with pytest.raises(IllegalCommand, match="nothing to undo"):
        fork.undo()


def test_a_fork_undoes_several_moves_in_a_row():
    movers = {"O22": "1/1/609", "O24": "2/1/609", "O26": "3/1/609", "O28": "4/2/609"}
    game = position(9, movers, {"E13": "1/1/JR16"})
    fork = game.fork()
    for start, id_ in movers.items():
        fork.submit(Move((id_,), hexes(f"O{int(start[1:]) - 1}")))
    for _ in movers:
        fork.undo()
    assert fork.view(None) == game.view(None)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("scenario", "options"), GAMES)
def test_a_fork_from_a_decision_looks_the_same_to_its_side_and_can_be_played(scenario, options, seed):
    for number, game in enumerate(moments(scenario, options, seed)):
        decision = game.decision
        if decision.kind in ("action", "dice") and number % 4:
            continue
        fork = Game.from_decision(decision, number)
        seen, side = fork.view(decision.side), decision.side
        assert list(impossibilities(fork.view(None), at_rest=False)) == []
        assert not any(id_.startswith("?") for id_ in fork.view(None).units)
        assert seen.stacks == decision.view.stacks
        assert (fork.decision.side, fork.decision.prompt) == (side, decision.prompt)
        assert fork.view(None).stacks[ENEMY[side]].keys() == game.view(None).stacks[ENEMY[side]].keys()
        play(fork, 12)


def test_without_fog_a_fork_from_a_decision_plays_as_a_fork_of_the_game():
    for number, game in enumerate(moments("17.9", (), seed=2)):
        if game.decision.kind == "displace":
            continue  # the Finns do not know where the Soviets who met Pajari are going
        assert (
            play(Game.from_decision(game.decision, number), 8).history == play(game.fork(number), 8).history
        )


def test_hidden_units_are_drawn_from_those_not_seen():
    game = Game.new(load_scenario("17.2"), 1, ["20.7"])
    while game.decision.kind == "setup":
        game.submit(game.decision.default)
    finns = {u.id for u in game.view(None).units_of("finnish")}
    guesses = [Game.from_decision(game.decision, seed).view(None).units_of("finnish") for seed in range(20)]
    assert all({u.id for u in guess} == finns for guess in guesses)
    assert len({tuple((u.id, u.hex) for u in guess) for guess in guesses}) > 1


@pytest.mark.parametrize(("scenario", "options"), GAMES)
def test_views_and_decisions_survive_json(scenario, options):
    for number, game in enumerate(moments(scenario, options)):
        decision = game.decision
        if decision.kind in ("setup", "action") and number % 10:
            continue
        sent = json.loads(json.dumps([view_to_json(decision.view), decision_to_json(decision)]))
        view = view_from_json(sent[0], decision.view.config)
        assert not differences(replace(view, marked={}), replace(decision.view, marked={}))
        again = decision_from_json(sent[1], view)
        assert (again._steps, again.default, again.details) == (
            decision._steps,
            decision.default,
            decision.details,
        )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turn": "soon"}, "view.turn"),
        ({"stacks": {"soviet": {"A1": ["1/1/609"]}}}, "disagree"),
        ({"units": [["9/9", "soviet", "map", "A1", False, [], None, ""]]}, "no Soviet counter '9/9'"),
    ],
)
def test_what_is_no_view_is_refused(change, cause):
    view = assault_on_the_hotel()[0].view(None)
    with pytest.raises(ValueError, match=cause):
        view_from_json(view_to_json(view) | change, view.config)


def test_a_pickled_decision_holds_neither_hidden_movers_nor_their_path():
    def offer(under, path):
        stack = {"I18": f"1/1/JR16 {under}"}
        game = position(9, {"L16": "MG/1/609"}, stack, phasing="finnish", options=["20.1", "20.7"])
        game.submit(Move(("1/1/JR16", under), hexes(path)))
        assert game.decision.kind == "friction_fire"
        return pickle.dumps(game.decision)

    assert offer("2/1/JR16", "J18 J17") == offer("MG/1/JR16a", "J18 J19")


def test_undo_reaches_back_through_a_resumed_game_as_through_a_live_one():
    game = play(Game.new(load_scenario("17.9"), 4, ["20.1"]), 60)
    again = Game.resume(game.record())
    for _ in range(60):
        assert again.why_no_undo() == game.why_no_undo()
        position_then = game.before_command(len(game.record().played) - 1).view(None)
        for each in (game, again):
            each.undo(take_back=True)
        assert not differences(again.view(None), position_then)
        assert (again.history, again.decision.prompt) == (game.history, game.decision.prompt)
    assert again.history[:-1] == Game.new(load_scenario("17.9"), 4, ["20.1"]).history
