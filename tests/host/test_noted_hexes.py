"""The hexes that the Finns note under H1, H2 and H8 are theirs alone, with or without Fog of War."""

import json
from random import Random

import pytest

from redwinter.engine import (
    Attack,
    EndPhase,
    Game,
    IllegalCommand,
    LayWire,
    MineIce,
    Move,
    Pass,
    PlanBarrages,
    Shot,
    load_scenario,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.history import view_to_json
from redwinter.host.coaching import debrief_work
from redwinter.host.scratch import scratch_copy
from redwinter.host.seating import Seating
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from tests.engine.table import DAY, FINN, RED, RED_2, TWO_REDS
from tests.host.test_host import TwinHosts, hosted

FOG = pytest.mark.parametrize("fog", [[], ["20.7"]], ids=["clear", "fog"])
NOTES = (
    [
        ev.IceMined(parse_hex("P13"), 2),
        ev.WireLaid(hexes("L13 S13")),
        ev.BarragesPlanned((Shot("5/KTR12", parse_hex("N12")),)),
    ],
    [
        ev.IceMined(parse_hex("O9"), 1),
        ev.WireLaid(hexes("C26 K13")),
        ev.BarragesPlanned((Shot("5/KTR12", parse_hex("A1")),)),
    ],
)


def twins(viewer, fog, **more):
    soviets, finns = (
        {"Q13": TWO_REDS, "N12": "3/1/609", "T14": "MG/1/609"},
        {"N13": FINN, "support": "5/KTR12"},
    )
    games = [
        position(DAY, soviets, finns, options=["house", *fog], events=n, own_dice=False, **more)
        for n in NOTES
    ]
    pair = TwinHosts(viewer, games)
    pair.starts = [0, 0]
    return pair


@FOG
@pytest.mark.parametrize("viewer", ["soviet", "watcher"])
def test_games_with_other_notes_give_a_seat_the_same_bytes_from_the_setup_on(viewer, fog):
    pair = TwinHosts(viewer, [Game.new(load_scenario("HS1"), 1, fog) for _ in "ab"])
    notes = {
        "mine": (MineIce("O12", 1), MineIce("P9", 4)),
        "wire": (LayWire(("K13", "L13", "K9")), LayWire(("K10", "K8", "L8"))),
        "barrages": (PlanBarrages((Shot("5/KTR12", "S11"),)), PlanBarrages((Shot("5/KTR12", "K8"),))),
    }
    asked = []
    while (seat := pair.hosts[0].deciding_seat) and seat.view.turn < seat.view.last_turn:
        asked.append(kind := seat.decision.kind)
        for host, command in zip(pair.hosts, notes.get(kind, (seat.decision.default,) * 2), strict=True):
            host.deciding_seat.submit(command)
        assert "mine" not in asked or pair.look_alike()
    assert asked.count("barrages") > 2


@FOG
@pytest.mark.parametrize("viewer", ["soviet", "watcher"])
def test_nor_does_play_tell_until_a_note_takes_effect(viewer, fog):
    pair = twins(viewer, fog)
    pair.both(Move((RED,), hexes("P13")))  # too few for the charge
    assert pair.look_alike()
    pair.both(EndPhase())
    pair.both(Attack(("3/1/609",), "N13"))
    assert [host.deciding_seat.decision.kind for host in pair.hosts] == ["support", "support"]
    pair.both(Pass())
    assert pair.look_alike()

    for units, path in (((RED, RED_2), "P13"), (("MG/1/609",), "S13")):
        pair = twins(viewer, fog)
        pair.both(Move(units, hexes(path)))
        assert not pair.look_alike()


@FOG
def test_options_refusals_forecasts_and_forks_are_the_same(fog):
    def known(game):
        decision = game.decision
        fork = Game.from_decision(decision, 3).view(None)
        assert all((fork.house.mine.hex, *fork.house.hidden_wire, fork.house.barrages[0].target)), "guesses"
        refusals = [decision.refusal(Move(("MG/1/609",), hexes(path))) for path in ("S13 R14", "S13 S12")]
        fights = [
            decision.forecast(c) for c in decision.options if hasattr(c, "units") and hasattr(c, "target")
        ]
        return decision.options, refusals, fights, json.dumps(view_to_json(fork))

    for phase in ("action", "combat"):
        first, second = (known(host.match.game) for host in twins("soviet", fog, phase=phase).hosts)
        assert first == second


def test_try_it_holds_guesses_and_not_the_notes():
    host = twins("soviet", []).hosts[0]
    guesses = {
        scratch_copy(host.match, host.seat("soviet")).game.view(None).house.hidden_wire for _ in range(3)
    }
    assert hexes("L13 S13") not in guesses
    assert len(guesses) > 1


@pytest.mark.parametrize(
    ("unit", "path", "may_undo"),
    [
        (RED, "P13", False),
        ("MG/1/609", "S13", False),
        ("MG/1/609", "U14", False),
        ("MG/1/609", "T13", True),
        (RED, "R14", True),
    ],
    ids=["spotted ice", "wire", "forest", "road", "ice out of sight"],
)
def test_no_undo_where_a_trap_could_have_been_whether_or_not_one_was(unit, path, may_undo):
    for host in twins("soviet", []).hosts:
        host.seat("soviet").submit(Move((unit,), hexes(path)))
        assert (host.seat("soviet").why_no_undo() is None) == may_undo


def test_two_people_at_one_screen_hand_it_over():
    game = Game.new(load_scenario("17.2"), options=["H1"])
    host = hosted(game, mode="hotseat", players={"soviet": "human", "finnish": "human"})
    seating = Seating(host)
    assert (seating.awaited, seating.seat.viewer) == ("finnish", "watcher")
    seating.hand_over()
    while seating.question:
        seating.seat.submit(seating.question.default)
    assert (seating.awaited, bool(seating.seat.view.house.mine.hex)) == ("soviet", True)
    seating.hand_over()
    assert seating.seat.view.house.mine.hex == 0
    with pytest.raises(IllegalCommand):
        seating.seat.undo()


def test_a_save_at_every_note_opens_on_that_note_and_the_end_tells_all(tmp_path):
    host, rng = hosted(Game.new(load_scenario("HS1"), 2)), Random(2)
    while seat := host.deciding_seat:
        if seat.view.house.due:
            host.match.write(tmp_path / "game.redwinter")
            opened = load_match(tmp_path / "game.redwinter").game
            assert (opened.decision.kind, opened.history) == (seat.decision.kind, host.match.game.history)
        seat.submit(seat.decision.sample(rng))
    assert host.seat("soviet").replay.known == host.match.game.history


def test_by_file_the_notes_wait_for_the_finn_and_his_orders_answer_for_the_batteries():
    host = twins("soviet", [], phase="combat").hosts[1]
    host.absent = {"finnish"}
    host.seat("soviet").submit(Attack(("3/1/609",), "N13"))
    assert host.advance(), "asked for support, though no plan is in reach"
    host = twins("soviet", [], phase="combat", phasing="finnish").hosts[1]
    host.seat("finnish").submit(EndPhase())
    host.absent = {"finnish"}
    assert (host.deciding_seat.decision.kind, host.advance()) == ("barrages", False)


def test_a_debrief_during_play_is_the_same_whatever_is_noted():
    told = []
    for notes in (
        (MineIce("O9", 5), LayWire(("K8", "L8", "K9"))),
        (MineIce("L10", 4), LayWire(("K13", "L13", "K10"))),
    ):
        game = Game.new(load_scenario("HS1"), 1)
        while (decision := game.decision).view.turn < 9:
            game.submit(next((c for c in notes if not decision.refusal(c)), decision.default))
        match = Match(game, {"soviet": "human", "finnish": "human"})
        told.append(debrief_work(match, "soviet")(lambda *_: None))
    assert list(told[0].lines()) == list(told[1].lines())
