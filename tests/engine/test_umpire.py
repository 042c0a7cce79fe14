"""The umpire's changes: what follows from them, which are refused, and that a game goes on soundly."""

import json
from random import Random
from typing import get_args

import pytest

from redwinter.engine import Game, IllegalCommand, command_from_json, load_scenario, parse_hex, to_json
from redwinter.engine import events as ev
from redwinter.engine.notation import BARE_MAP, position, roll
from redwinter.engine.queries.counters import COUNTERS, SIDES
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.movement import supplied_hexes
from redwinter.engine.queries.narration import Log
from redwinter.engine.queries.umpire import (
    AddVps,
    Box,
    FlipCounters,
    HexMarker,
    PutCounters,
    ReadyCounters,
    RemoveCounters,
    SetAmmo,
    SetControl,
    SetHexMarker,
    Umpire,
)
from redwinter.engine.queries.victory import kill_count, score
from redwinter.engine.scenario.format import Victory, Win
from tests.engine.options.test_fog_hides import fogged
from tests.engine.random_play.referee import Effort, Referee, differences
from tests.engine.table import attack, move, owner, refused, where

RED, BLUE, MG = "1/1/609", "1/1/JR16", "MG/1/JR16a"


def put(units, hex_=None):
    return PutCounters(tuple(units.split()), parse_hex(hex_) if hex_ else 0)


def marker(hex_, kind, on=True):
    return SetHexMarker(parse_hex(hex_), kind, on)


def umpire(game, change, by="soviet"):
    return game.submit(Umpire(by, change))


def table(turn=9, **more):
    soviet = {"O22": RED, "O23": "4/2/609 5/2/609 6/2/609", "dead_pool": "2/1/609", "support": "1/47"}
    return position(turn, soviet, {"O18": f"{BLUE} {MG}", "K15": "Pajari"}, **more)


def test_a_moved_unit_takes_control_leaves_its_marker_behind_and_keeps_its_action():
    game = table(dug_in="O22")
    umpire(game, put(RED, "M16"))
    assert (where(game, RED), owner(game, "M16"), owner(game, "M17")) == ("M16", "soviet", "soviet")  # 7.3
    assert not game.view(None).dug_in_markers  # 14.4
    move(game, RED, "M17")


def test_supply_follows():
    game = table()
    assert parse_hex("O22") in supplied_hexes(game.view(None), "soviet")
    source = game.view(None).config.sides["soviet"].sources[0]
    umpire(game, PutCounters((MG,), source))
    assert parse_hex("O22") not in supplied_hexes(game.view(None), "soviet")  # 15.4


def test_a_change_can_win_the_game_and_be_undone():
    victory = Victory(wins=(Win(side="soviet", when="instant", kills=2, text="two kills"),))
    game = table(scenario=BARE_MAP.model_copy(update={"victory": victory}))
    umpire(game, RemoveCounters((MG,), "eliminated"))
    umpire(game, RemoveCounters((BLUE,), "removed"))
    assert not game.outcome
    umpire(game, RemoveCounters((BLUE,), "dead_pool"))
    assert game.outcome.winner == "soviet"
    game.undo()
    assert not game.outcome


def test_a_loss_counts_once_and_no_longer_when_the_unit_is_returned():
    game = table()
    umpire(game, FlipCounters((BLUE,), True))
    umpire(game, RemoveCounters((BLUE,), "dead_pool"))
    umpire(game, RemoveCounters((BLUE,), "eliminated"))
    assert kill_count(game.view(None), "soviet") == 1
    umpire(game, put(BLUE, "O18"))
    assert (kill_count(game.view(None), "soviet"), where(game, BLUE)) == (0, "O18")


def test_a_readied_unit_acts_again():
    game = table()
    move(game, RED, "O21")
    umpire(game, ReadyCounters((RED,)))
    move(game, RED, "O22")


def test_tracks_markers_and_their_words():
    game = table(turn=5)
    changes = {
        SetAmmo("finnish", 3): "Finnish 76mm ammo set to 3",
        AddVps("finnish", 2.5): "the Finns gain 2½ VPs",
        AddVps("finnish", -1): "the Finns lose 1 VP",
        marker("O18", "dug_in"): "Dug-In marker placed in O18",
        marker("O22", "bonfire"): "Bonfire marker placed in O22",
        SetControl(parse_hex("C5"), "soviet"): "the Soviets control C5",
        RemoveCounters(("1/47",), "removed"): "1/47 out of the game, as no loss",
        put("1/47"): "1/47 available again",
    }
    for change, words in changes.items():
        lines = Log(enumerate(umpire(game, change))).lines
        assert lines[0].text == f"Umpire, for the Soviets: {words}."
    view = game.view(None)
    assert (view.ammo["finnish"], score(view)["finnish"], owner(game, "C5")) == (3, 1.5, "soviet")
    assert view.dug_in_markers[parse_hex("O18")][:2] == ("finnish", True)
    assert "sheltered" in view.units[RED].marks
    assert where(game, "1/47") == "support"


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (put(RED, "O18"), "6.0"),
        (put(RED, "K15"), "6.0"),
        (put(RED, "O23"), "6.0"),
        (put(RED), "17.0"),
        (put("1/47", "O22"), "12.4"),
        (put(f"{RED} {BLUE}", "M16"), "3"),
        (put(f"{RED} {RED}", "M16"), "3"),
        (put("nobody", "M16"), "3"),
        (put(next(c.id for c in COUNTERS.values() if c.kind == "tank"), "C5"), "12.1.3"),
        (put(next(c.id for c in COUNTERS.values() if c.kind == "platoon"), "C5"), "20.2"),
        (FlipCounters((MG,), False), "3"),
        (FlipCounters(("Pajari",), True), "8.5"),
        (FlipCounters(("2/1/609",), True), "8.5"),
        (RemoveCounters((MG,), "dead_pool"), "8.6"),
        (RemoveCounters(("Pajari",), "eliminated"), "8.6"),
        (marker("M16", "dug_in"), "14.4"),
        (marker("O22", "bonfire"), "16.2"),
        (SetControl(parse_hex("O18"), "soviet"), "7.3"),
        (SetControl(parse_hex("O17"), "soviet"), "7.3"),
        (SetAmmo("soviet", -1), "10.0"),
        (AddVps("soviet", 0.1), "17.0"),
        (AddVps("soviet", 1000), "17.0"),
        (AddVps("soviet", float("nan")), "3"),
    ],
    ids=str,
)
def test_an_impossible_position_is_refused_and_nothing_changes(change, rule):
    game = table()
    before = game.view(None)
    with refused(rule):
        umpire(game, change)
    assert game.view(None) is before


def test_not_in_the_setup_or_in_the_middle_of_an_action():
    with refused("3"):
        umpire(Game.new(load_scenario("17.2")), SetAmmo("soviet", 50))
    game = position(9, {"O22": RED}, {"O21": BLUE}, phase="combat")
    attack(game, RED, "O21")
    with refused("3"):
        umpire(game, put(BLUE, "M16"))


def test_a_change_that_empties_a_phase_survives_a_save_in_the_roll_that_follows():
    game = position(5, {"O22": RED}, {"O21": BLUE}, phase="combat", phasing="finnish")
    umpire(game, RemoveCounters((BLUE,), "removed"))
    assert (game.decision.kind, game.view(None).phase) == ("dice", "sub_zero")
    again = Game.resume(game.record(), own_dice=True)
    assert (again.notice, again.history) == (None, game.history)
    assert roll(again, 6) == roll(game, 6)
    assert where(game.before_command(0), BLUE) == "O21"


def test_undo_goes_back_through_more_changes_than_are_kept_in_memory():
    game, views = table(), []
    for ammo in range(20, 32):
        views.append(game.view(None))
        umpire(game, SetAmmo("soviet", ammo))
    game = Game.resume(game.record())
    for view in reversed(views):
        game.undo()
        assert not differences(game.view(None), view)
    game.redo()
    assert game.view(None).ammo["soviet"] == 20


def test_under_fog_refusals_and_the_log_tell_nothing_of_a_hidden_stack():
    told = []
    for hidden in ("2/1/JR16 3/1/JR16", f"{MG} Pajari"):
        game = fogged(9, {"O22": RED}, {"O18": f"{BLUE} {hidden}", "M16": "4/2/JR16"})
        probes = [put(id_, "K15") for id_ in ("2/1/JR16", MG, "Pajari", "?O18.0")] + [put("4/2/JR16", "O18")]
        assert {game.may_umpire(Umpire("soviet", probe)).rule for probe in probes} == {"20.7"}
        umpire(game, RemoveCounters((hidden.split()[0],), "removed"), by="finnish")
        told.append([Replay(game, viewer).known[-1] for viewer in ("soviet", "watcher")])
    assert told == [[ev.Umpired("finnish", RemoveCounters(("?",), "removed"))] * 2] * 2


def test_under_fog_a_change_that_uncovers_a_unit_cannot_be_undone():
    game = fogged(9, {"O22": RED}, {"O18": f"{BLUE} 2/1/JR16"})
    umpire(game, put(BLUE, "M16"))
    assert game.why_no_undo().rule == "20.7"


def _any_change(view, rng):
    side = rng.choice(SIDES)
    counters = view.named(list(COUNTERS))
    on_map = [u for u in counters if u.hex]
    unit = rng.choice(on_map if on_map and rng.random() < 0.6 else counters)
    ids = tuple(u.id for u in on_map if u.hex == unit.hex) if unit.hex and rng.random() < 0.3 else (unit.id,)
    hex_ = rng.choice(on_map).hex + rng.choice((0, 0, 1, -1)) if on_map else 0
    hex_ = hex_ if hex_ in view.config.hexes else rng.choice(sorted(view.config.hexes))
    return rng.choice(
        [
            *[PutCounters(ids, hex_)] * 4,
            PutCounters(ids),
            FlipCounters(ids, rng.random() < 0.5),
            RemoveCounters(ids, rng.choice(get_args(Box))),
            ReadyCounters(ids),
            SetHexMarker(hex_, rng.choice(get_args(HexMarker)), rng.random() < 0.7),
            SetControl(rng.choice(sorted(view.config.hexes)), side),
            SetAmmo(side, rng.randrange(5)),
            AddVps(side, rng.randrange(-8, 8) / 4),
        ]
    )


def play_umpired(scenario, options, seed, commands):
    """Random play and random changes, under all of the referee's checks. Returns the kinds that were made."""
    rng, made = Random(seed), set()
    game = Game.new(load_scenario(scenario), seed, options)
    referee = Referee(game, Effort(0.03, 0.1, 0.005, 1, 0.02), rng)
    while (decision := game.decision) and referee.commands < commands:
        if decision.kind == "setup" or rng.random() < 0.4:
            referee.submit(decision.default if decision.kind == "setup" else decision.sample(rng))
            continue
        command = Umpire(by := rng.choice(SIDES), _any_change(game.view(by), rng))
        assert command_from_json(json.loads(json.dumps(to_json(command)))) == command
        if game.may_umpire(command):
            with pytest.raises(IllegalCommand):
                game.submit(command)
        else:
            referee.submit(command)
            made.add(command.change.kind)
    referee.finish_by_defaults()
    return made


@pytest.mark.parametrize("options", [(), ("all",)])
def test_a_game_stays_sound_whatever_the_umpire_does(options):
    assert len(play_umpired("17.1", options, 1, 400)) == 8
