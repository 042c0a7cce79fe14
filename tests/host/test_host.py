"""A match hosted without a window."""

import json
import pickle
import time
from random import Random

import pytest

from redwinter.ai import Advice
from redwinter.engine import (
    Attack,
    BreakDown,
    Conceal,
    EndPhase,
    IllegalCommand,
    Move,
    Recover,
    ShowOnTop,
    load_scenario,
)
from redwinter.engine.events import Fired
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.counters import ENEMY, SIDES
from redwinter.engine.queries.history import view_to_json
from redwinter.host.host import Host
from redwinter.host.matches import new_match
from redwinter.host.seating import Seating
from redwinter.storage import library
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from redwinter.storage.settings import StandingOrders
from tests.engine.options.test_fog_hides import HIDDEN_FACTS, SOVIETS, _pairs_at_random, fogged, twins_with


def hosted(game, **arrangements):
    return Host(Match(game, **arrangements), autosave=False)


def received(seat, start):
    """Every byte that the seat is given from event number `start` on, as JSON and by pickle."""
    frames = [(number - start, view_to_json(view)) for number, _, view in seat.replay.frames(start)]
    message = seat.to_json(start) | {"start": 0}
    return json.dumps([message, frames]).encode(), pickle.dumps(seat.decision)


class TwinHosts:
    def __init__(self, viewer, games):
        self.hosts = [hosted(game) for game in games]
        self.seats = [host.seat(viewer) for host in self.hosts]
        self.starts = [len(seat.replay.known) for seat in self.seats]

    def look_alike(self):
        assert self.hosts[0].seat(None).to_json() != self.hosts[1].seat(None).to_json(), "one game twice"
        a, b = map(received, self.seats, self.starts)
        return a == b

    def both(self, command):
        for host in self.hosts:
            host.deciding_seat.submit(command)


@pytest.mark.parametrize("viewer", ["soviet", "watcher"])
@pytest.mark.parametrize("fact", HIDDEN_FACTS)
def test_games_that_differ_in_a_hidden_fact_give_a_seat_the_same_bytes(fact, viewer):
    twins = TwinHosts(viewer, twins_with(fact).games)
    assert twins.look_alike()
    for command in (Move(("1/1/609",), hexes("O21 O20")), EndPhase(), EndPhase()):
        twins.both(command)
        assert twins.look_alike()
    while twins.hosts[0].deciding_seat.viewer != "soviet":
        twins.both(EndPhase())
    twins.both(Move(("1/1/609",), hexes("O19")))
    assert not twins.look_alike(), "a unit alongside by day sees the stack"


def test_hidden_commands_leave_no_trace_not_even_in_the_numbers_of_events():
    games = [fogged(9, SOVIETS, {"O18": "1/1/JR16 2/1/JR16 3/1/JR16-"}, phasing="finnish") for _ in "ab"]
    twins = TwinHosts("soviet", games)
    busy, idle = (host.seat("finnish") for host in twins.hosts)
    for command in (BreakDown("2/1/JR16"), ShowOnTop("1/1/JR16"), Recover("3/1/JR16")):
        busy.submit(command)
    idle.submit(Conceal("O18", False, 3))
    twins.both(EndPhase())
    assert twins.look_alike()
    assert twins.seats[0].to_json() == twins.seats[1].to_json()


@pytest.mark.parametrize("side", SIDES)
def test_twins_from_a_game_played_at_random_give_a_seat_the_same_bytes(side):
    twins = TwinHosts(side, next(_pairs_at_random(side)).games)
    assert twins.look_alike()


def test_a_decision_in_the_middle_of_a_hidden_move_tells_nothing_of_it():
    stacks, paths = ("1/1/JR16 2/1/JR16", "1/1/JR16 MG/1/JR16a"), ("J18 J17", "J18 J19")
    options = ["20.1", "20.7"]
    games = [position(9, {"L16": "MG/1/609"}, {"I18": s}, phasing="finnish", options=options) for s in stacks]
    twins = TwinHosts("soviet", games)
    for host, stack, path in zip(twins.hosts, stacks, paths, strict=True):
        host.seat("finnish").submit(Move(tuple(stack.split()), hexes(path)))
    assert twins.seats[0].decision.kind == "friction_fire"
    assert twins.look_alike()


def test_a_seat_is_never_given_the_seed_nor_the_other_sides_decision():
    seed = 123456789123456789123456789
    host, rng = Host(new_match(load_scenario("17.7"), ["all"], seed=seed), autosave=False), Random(1)
    while seat := host.deciding_seat:
        for other in (ENEMY[seat.viewer], "watcher", None):
            assert host.seat(other).decision is None
            with pytest.raises(IllegalCommand, match="not your decision"):
                host.seat(other).submit(seat.decision.default)
        seat.submit(seat.decision.sample(rng))
    assert str(seed) not in json.dumps([host.seat(viewer).to_json() for viewer in (*SIDES, "watcher")])
    assert host.seat("soviet").replay.known == host.match.game.history, "the end lifts the fog"


def before_the_hotel(**arrangements):
    finns = {"M16": "1/1/JR16", "K15": "Mtr/JR16a"}
    game = position(9, {"M17": "1/1/609 2/1/609"}, finns, phase="combat", own_dice=False)
    host = hosted(game, **arrangements)
    host.seat("soviet").submit(Attack(("1/1/609", "2/1/609"), "M16"))
    assert host.seat("finnish").decision.kind == "support"
    return host


def test_standing_orders_and_absence_answer_without_a_window():
    assert not before_the_hotel().advance()
    holding = before_the_hotel(orders={"finnish": StandingOrders(support="hold"), "soviet": StandingOrders()})
    absent = before_the_hotel()
    absent.absent = {"finnish"}
    for host, fires in ((holding, False), (absent, True)):
        assert host.advance()
        assert any(isinstance(event, Fired) for event in host.seat(None).replay.known) == fires


def test_a_seat_undoes_only_its_own_commands():
    host = hosted(position(9, {"O22": "1/1/609"}, {"E13": "1/1/JR16"}, own_dice=False))
    host.seat("soviet").submit(Move(("1/1/609",), hexes("O21")))
    for viewer in ("finnish", "watcher"):
        with pytest.raises(IllegalCommand, match="other side's decision"):
            host.seat(viewer).undo()
    host.seat("soviet").undo()
    assert (host.seat("soviet").can_redo, host.seat("finnish").can_redo) == (True, False)


def test_the_computer_plays_a_whole_match_that_is_saved_as_it_goes():
    host = Host(new_match(load_scenario("17.7"), players=dict.fromkeys(SIDES, "random")))
    deadline = time.monotonic() + 120
    while host.deciding_seat and time.monotonic() < deadline:
        if not host.advance():
            time.sleep(0.002)
    host.close()
    assert load_match(library.saved_games()[0].path).game.outcome


def test_a_computer_that_cannot_decide_plays_nothing_until_a_person_chooses(monkeypatch):
    host = before_the_hotel(players={"finnish": "hard", "soviet": "human"})
    decision = host.seat("finnish").decision
    monkeypatch.setattr(host.computer, "think", lambda *_: Advice(decision.default, "", "It died."))
    for _ in range(3):
        host.advance()
    assert (host.computer_fault, host.seat("finnish").decision) == ("It died.", decision)
    host.take_default()
    assert (host.computer_fault, host.seat("finnish").decision is decision) == (None, False)


def test_by_file_continue_keeps_my_seat_and_the_file_sent_offers_the_other():
    host = Host(
        Match(fogged(9, SOVIETS, {"E13": "1/1/JR16"}, scenario="17.1", own_dice=False), mode="by_file")
    )
    seating = Seating(host)
    seating.hand_over()
    seating.seat.submit(EndPhase())
    host.close()
    continued = Seating(Host(load_match(library.latest().path)))
    assert (continued.seated, continued.awaited, continued.seat.viewer) == ("soviet", "finnish", "soviet")
    sent = Seating(Host(load_match(host.match.export())))
    assert (sent.seated, sent.awaited, sent.seat.viewer) == (None, "finnish", "watcher")
