"""Games through a real server."""

from dataclasses import replace
from random import Random

import pytest

from redwinter.cli import main
from redwinter.engine import (
    Attack,
    BreakDown,
    Conceal,
    EndPhase,
    Game,
    IllegalCommand,
    Move,
    ShowOnTop,
    load_scenario,
    parse_hex,
    to_json,
)
from redwinter.engine.events import Fired, TakenBack
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.position import Outcome
from redwinter.engine.queries.umpire import FlipCounters
from redwinter.net.connection import game_summaries
from redwinter.net.stored_game import StoredGame
from redwinter.storage.defence_orders import DefenceOrder, DefenceOrders
from redwinter.storage.notes import Note
from redwinter.storage.settings import StandingOrders
from tests.engine.options.test_fog_hides import HIDDEN_FACTS, SOVIETS, fogged, twins_with

SEED = 123456789123456789123456789
ON_A_SERVER = {"scenario": "17.1", "own_dice": False}
STEP = Move(("1/1/609",), hexes("O21"))


def skirmish(**more):
    return position(9, {"O22": "1/1/609 2/1/609"}, {"E13": "1/1/JR16 2/1/JR16"}, **ON_A_SERVER, **more)


def bare(view):
    return replace(view, config=None, marked={id_ for id_ in view.marked if view.units[id_].marks})


@pytest.mark.parametrize("options", [(), ("all",)])
def test_each_distant_seat_knows_just_what_a_local_one_would(served, options, tmp_path):
    twin, rng = Game.new(load_scenario("17.7"), SEED, options), Random(2)
    (links,) = served.plant(twin)
    relay = served.relay()
    seats = {viewer: served.seat(link, relay) for viewer, link in links.items()}
    while decision := twin.decision:
        seat = seats[decision.side]
        served.until(lambda seat=seat: seat.decision and bare(seat.view) == bare(twin.decision.view))
        if rng.random() < 0.15 and not seat.why_no_undo():
            seat.undo()
            twin.undo()
        else:
            seat.submit(command := decision.sample(rng))
            twin.submit(command)
        served.until(lambda seat=seat: not seat.has_unanswered)
    served.until(lambda: all(seat.view.outcome for seat in seats.values()))
    for viewer, seat in seats.items():
        local = Replay(twin, viewer)
        assert seat.replay.known == local.known
        assert [bare(view) for *_, view in seat.replay.frames(0)] == [
            bare(view) for *_, view in local.frames(0)
        ]
        assert (bare(seat.view), seat.refusals) == (bare(twin.view(None)), []), "the end lifts the fog"

    seats["watcher"].fetch_save()
    served.until(lambda: seats["watcher"].finished_match)
    seats["watcher"].finished_match.write(path := tmp_path / "over.redwinter")
    assert seats["watcher"].finished_match.game.history == twin.history
    assert main(["check", str(path)]) == 0
    assert b'"frames"' in relay.heard
    assert str(SEED).encode() not in relay.heard


def test_games_that_differ_in_a_hidden_fact_send_the_same_bytes(served):
    twins = [game for fact in HIDDEN_FACTS for game in twins_with(fact, **ON_A_SERVER).games]
    heard = []
    for links in served.plant(*twins):
        soviet, watcher = served.raw(links["soviet"]), served.raw(links["watcher"])
        # Setting such a position out puts dummies down last, which the first frames would show.
        soviet.heard[:] = watcher.heard[:] = [soviet.seat]
        for command in (Move(("1/1/609",), hexes("O21 O20")), EndPhase()):
            request = {"type": "command", "position": soviet.seat["position"], "command": to_json(command)}
            assert not soviet.ask(request)["refusal"]
            assert watcher.hear()["frames"]
        heard.append((soviet.heard, watcher.heard))
    assert heard[0::2] == heard[1::2]


def test_hidden_commands_notes_and_orders_send_the_other_side_nothing_and_move_no_number(served):
    games = [fogged(9, SOVIETS, {"O18": "1/1/JR16 2/1/JR16"}, phasing="finnish", **ON_A_SERVER) for _ in "ab"]
    secrets = [BreakDown("2/1/JR16"), ShowOnTop("1/1/JR16")], [Conceal("O18", False, 3)]
    heard = []
    for links, commands in zip(served.plant(*games), secrets, strict=True):
        finn, soviet = served.seat(links["finnish"]), served.raw(links["soviet"])
        for command in commands:
            finn.submit(command)
            served.until(lambda finn=finn: not finn.has_unanswered)
        heard.append(soviet.heard)
        finn.add_note(
            Note.model_validate({"side": "finnish", "turn": 9, "hexes": ["O18"], "text": str(commands)})
        )
        finn.set_orders(StandingOrders(), DefenceOrders(general=DefenceOrder(ammo=len(commands))))
        finn.submit(EndPhase())
        served.until(lambda finn=finn: not finn.has_unanswered)
        assert not finn.refusals
        assert [bool(soviet.hear()["frames"]) for _ in "ab"] == [False, True], "a taller stack, then the end"
    assert heard[0] == heard[1]


def test_a_repeated_or_stale_command_does_nothing_even_after_a_restart(served):
    (links,) = served.plant(skirmish())
    client = served.raw(links["soviet"])
    move = {"id": "one", "type": "command", "position": client.seat["position"], "command": to_json(STEP)}
    assert [client.ask(move)["refusal"] for _ in "ab"] == [None, None]
    client = served.start().raw(links["soviet"])
    assert client.ask(move)["refusal"] is None
    assert "has moved on" in client.ask(move | {"id": "two", "command": to_json(EndPhase())})["refusal"][1]
    view = served.seat(links["watcher"]).view
    assert (view.units["1/1/609"].hex, view.phasing) == (parse_hex("O21"), "soviet")


def test_a_command_whose_reply_is_lost_is_done_once_and_the_connection_mends(served):
    (links,) = served.plant(skirmish())
    relay = served.relay()
    soviet, finn = served.seat(links["soviet"], relay), served.seat(links["finnish"])
    known = list(soviet.replay.known)
    relay.is_deaf = True
    soviet.submit(STEP)
    soviet.say("Hello")
    served.until(lambda: finn.view.units["1/1/609"].hex == parse_hex("O21"))
    assert soviet.decision is None
    relay.cut()
    served.until(lambda: soviet.trouble)
    served.until(lambda: soviet.decision and finn.chat and not soviet.has_unanswered)
    assert (soviet.replay.known, soviet.refusals, len(finn.chat)) == (finn.replay.known, [], 1)
    assert soviet.replay.known[len(known) - 1] is known[-1], "what it had was not sent again"


def test_a_command_that_cannot_be_written_is_shown_to_nobody_until_it_is(served, monkeypatch):
    (links,) = served.plant(skirmish())
    soviet, finn = served.both(links)
    change = StoredGame.change
    monkeypatch.setattr(StoredGame, "change", lambda self: change(self)._replace(state=None))
    soviet.submit(STEP)
    served.until(lambda: soviet.trouble and finn.trouble)
    assert "cannot read or write" in str(soviet.trouble)
    assert finn.view.units["1/1/609"].hex == soviet.view.units["1/1/609"].hex == parse_hex("O22")
    monkeypatch.undo()
    served.until(lambda: finn.view.units["1/1/609"].hex == parse_hex("O21"))


def test_a_fault_in_the_rules_costs_only_that_command(served, monkeypatch):
    (links,) = served.plant(skirmish())
    soviet = served.seat(links["soviet"])
    submit = Game.submit
    monkeypatch.setattr(
        Game, "submit", lambda game, command: 1 / 0 if command == STEP else submit(game, command)
    )
    soviet.submit(STEP)
    served.until(lambda: soviet.refusals and soviet.is_connected)
    assert "fault in the program" in soviet.refusals[0].reason
    assert soviet.decision.kind == "action"


def test_names_chat_and_notes_reach_those_who_may_read_them_and_outlast_a_restart(served):
    links = served.create()
    soviet, finn = served.both(links)
    text = "<b>'); DROP TABLE games;--\x1b[2J Tolvajärvi"
    arrow = Note.model_validate({"side": "soviet", "turn": 1, "hexes": ["O18", "O19"], "shared": True})
    private, erased = arrow.model_copy(update={"shared": False}), arrow.model_copy(update={"turn": 2})
    soviet.set_name("Belyaev\n")
    for note in (erased, arrow, private):
        soviet.add_note(note)
    soviet.erase_note(erased)
    finn.erase_note(arrow)
    for _ in range(60):
        soviet.say(text)
    served.settle()
    assert (finn.notes, len(finn.refusals)) == ((arrow,), 1)
    served.start()
    soviet, finn, watcher = (served.seat(links[viewer]) for viewer in ("soviet", "finnish", "watcher"))
    assert [line.text for line in finn.chat] == [text.replace("\x1b", " ")] * 60
    assert (soviet.notes, finn.notes, watcher.notes, watcher.chat) == (
        (arrow, private),
        (arrow,),
        (arrow,),
        [],
    )
    assert watcher.players.names["soviet"] == "Belyaev"
    viewer, summary = game_summaries(served.address, [links["finnish"].token, "0" * 32]).popitem()[1]
    assert (viewer, summary.waiting_for) == ("finnish", finn.waiting_for)


def test_presence_is_shown(served):
    soviet, finn = served.both(served.create())
    served.until(lambda: len(soviet.players.present) == 2)
    finn.close()
    served.until(lambda: soviet.players.present == ("soviet",))


def test_resigning_loses_and_only_the_other_side_can_accept_a_draw(served):
    soviet, finn = served.both(served.create())
    soviet.offer("draw")
    soviet.fetch_save()
    served.settle()
    soviet.answer(soviet.players.offer, accept=True)
    served.settle()
    assert (len(soviet.refusals), soviet.view.outcome, soviet.finished_match) == (2, None, None)
    finn.answer(finn.players.offer, accept=True)
    served.settle()
    assert soviet.view.outcome == Outcome(None, "", "Both sides agreed to a draw.")
    soviet, finn = served.both(served.create())
    finn.resign()
    served.settle()
    assert soviet.view.outcome == Outcome("soviet", "", "The Finns resigned.")


def test_an_answer_counts_only_for_the_offer_that_was_seen(served):
    soviet, finn = served.both(served.create())
    soviet.offer("advice")
    served.settle()
    seen = finn.players.offer
    soviet.answer(seen, accept=False)
    soviet.offer("draw")
    served.settle()
    finn.answer(seen, accept=True)
    served.settle()
    assert (finn.view.outcome, finn.players.advice, len(finn.refusals)) == (None, False, 1)


def hotel_under_attack():
    finns = {"M16": "1/1/JR16", "K15": "Mtr/JR16a"}
    return position(9, {"M17": "1/1/609 2/1/609"}, finns, phase="combat", **ON_A_SERVER)


ATTACK = Attack(("1/1/609", "2/1/609"), "M16")


def test_a_take_back_needs_consent_and_returns_to_before_the_attack(served):
    (links,) = served.plant(hotel_under_attack())
    soviet, finn = served.both(links)
    before = soviet.view.units
    soviet.submit(ATTACK)
    served.settle()
    finn.submit(finn.decision.default)
    soviet.offer("take_back")
    served.settle()
    assert any(isinstance(event, Fired) for event in soviet.replay.known)
    finn.answer(finn.players.offer, accept=True)
    served.settle()
    for seat in (soviet, served.start().seat(links["soviet"])):
        assert (seat.view.units, seat.decision.kind, seat.replay.known[-1]) == (before, "combat", TakenBack())
        assert not any(isinstance(event, Fired) for event in seat.replay.known)


def test_an_umpires_change_waits_for_the_other_side_even_over_a_restart(served):
    (links,) = served.plant(skirmish())
    soviet, _ = served.both(links)
    soviet.propose(FlipCounters(("1/1/JR16",), True))
    served.settle()
    assert not soviet.view.units["1/1/JR16"].reduced
    finn = served.start().seat(links["finnish"])
    assert finn.proposal.change == FlipCounters(("1/1/JR16",), True)
    finn.answer_proposal(True)
    served.until(lambda: soviet.view.units["1/1/JR16"].reduced)
    with pytest.raises(IllegalCommand, match="both sides agreed"):
        soviet.undo()


def test_orders_act_only_for_a_defender_who_left_some_and_is_away(served):
    with_orders, without = served.plant(hotel_under_attack(), hotel_under_attack(), away_seconds=0.05)
    for links in (without, with_orders):
        soviet, finn = served.both(links)
        if links is with_orders:
            finn.set_orders(StandingOrders(), DefenceOrders())
        soviet.submit(ATTACK)
        served.settle()
        assert (finn.decision.kind, soviet.players.defence) == ("support", None)
        finn.close()
    served.until(lambda: any(isinstance(event, Fired) for event in soviet.replay.known))
    assert served.seat(without["finnish"]).decision.kind == "support"


def test_the_clock_runs_for_whoever_must_decide_once_both_have_come(served, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("redwinter.net.referee.time", type("Clock", (), {"time": lambda: now[0]}))
    links = served.create(clock_minutes=2)
    first = served.seat(links["soviet"])
    now[0] += 500
    seats = {"soviet": first, "finnish": served.seat(links["finnish"])}
    slow = seats.pop(first.waiting_for)
    (other,) = seats.values()
    now[0] += 100
    other.claim_time()
    served.settle()
    assert other.seconds_left(other.viewer) == 120
    assert (other.view.outcome, 0 < other.seconds_left(slow.viewer) <= 20) == (None, True)
    now[0] += 21
    other.claim_time()
    served.settle()
    assert slow.view.outcome.winner == other.viewer


@pytest.mark.parametrize("fog", [[], ["20.7"]])
def test_games_in_which_other_hexes_are_noted_send_the_same_bytes(served, fog):
    games, heard = [Game.new(load_scenario("HS1"), 1, fog) for _ in "ab"], []
    for number, links in enumerate(served.plant(*games)):
        finn, soviet, watcher = (
            served.seat(links["finnish"]),
            *(served.raw(links[v]) for v in ("soviet", "watcher")),
        )
        while decision := finn.decision:
            is_secret = decision.kind in ("mine", "wire", "barrages")
            finn.submit(decision.options[-number * is_secret])
            served.until(lambda finn=finn: not finn.has_unanswered)
        for client in (soviet, watcher):
            while client.seat["waiting_for"] != "soviet":
                client.hear()
        assert (bool(finn.view.house.mine.hex), finn.refusals) == (True, [])
        heard.append((soviet.heard, watcher.heard, finn.view.house))
    assert heard[0][:2] == heard[1][:2]
    assert heard[0][2] != heard[1][2]
