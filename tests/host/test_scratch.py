"""A scratch copy: made from one seat's knowledge, never saved, and no touch on the real game."""

from random import Random

import pytest

from redwinter.engine import Game, IllegalCommand, load_scenario
from redwinter.engine.queries.history import view_to_json
from redwinter.host import scratch
from redwinter.host.host import Host
from redwinter.host.scratch import scratch_copy, why_no_scratch
from redwinter.host.seating import Seating
from redwinter.storage.match import Match
from tests.engine.options.test_fog_hides import HIDDEN_FACTS, twins_with
from tools import scenes


def copy_for(side, game, **arrangements):
    match = Match(game, **arrangements)
    return scratch_copy(match, Host(match, autosave=False).seat(side))


def play(match, commands):
    host, rng = Host(match), Random(1)
    while commands and (seat := host.deciding_seat):
        seat.submit(seat.decision.sample(rng))
        commands -= 1
    return host


@pytest.mark.parametrize("side", ["soviet", "finnish"])  # one has the decision, the other only a view
def test_it_undoes_to_its_start_and_leaves_no_trace(side, home):
    game = scenes.first_day("action")
    record, copy = game.record(), copy_for(side, game)
    start = view_to_json(copy.game.view(None))
    assert start == view_to_json(game.view(None))
    host = play(copy, 60)
    assert {played.side for played in copy.game._played} == {"soviet", "finnish"}
    seating = Seating(host)
    while not seating.seat_for_undo.why_no_undo():
        seating.seat_for_undo.undo()
    host.close()
    copy.close()
    assert view_to_json(copy.game.view(None)) == start
    assert game.record() == record
    assert not home.exists()


@pytest.mark.parametrize("fact", HIDDEN_FACTS)
def test_it_is_the_same_whatever_is_hidden(fact, monkeypatch):
    monkeypatch.setattr(scratch, "new_seed", lambda: 7)
    a, b = (view_to_json(copy_for("soviet", game).game.view(None)) for game in twins_with(fact).games)
    assert a == b


def test_its_dice_are_new_each_time():
    game = Game.new(load_scenario("17.2"), 5)
    side = game.decision.side
    assert len({game.seed, copy_for(side, game).game.seed, copy_for(side, game).game.seed}) == 3


def test_not_in_a_tournament_or_from_the_middle_of_the_other_sides_fight():
    with pytest.raises(IllegalCommand, match="tournament"):
        copy_for("soviet", scenes.first_day("action"), mode="tournament")
    host = Host(Match(scenes.support()), autosave=False)
    assert why_no_scratch(host.match, host.seat("soviet")).code == "scratch_not_now"
    assert why_no_scratch(host.match, host.seat("finnish")) is None
