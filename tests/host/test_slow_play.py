"""A defender's orders, and play by file."""

import json
from random import Random

import pytest

from redwinter.cli import main
from redwinter.engine import Attack, EnterDice, Game, Pass, TakeLosses, load_scenario
from redwinter.engine.notation import position
from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.position import Outcome
from redwinter.host.defence import defence_answer
from redwinter.host.host import Host
from redwinter.host.matches import new_match
from redwinter.host.received_files import FileReport, check_received
from redwinter.host.seating import Seating
from redwinter.storage.defence_orders import DefenceOrder, DefenceOrders
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match

HOTEL_SCORES = {"scenario": "17.1", "phase": "combat"}


def orders(hexes=(), **general):
    return DefenceOrders.model_validate({"general": general, "hexes": dict(hexes)})


def support_against(finns, **order):
    """A Soviet company of strength 4 in the open, with all the artillery behind it."""
    soviets = {"O22": "1/1/609", "support": "1/47 2/47 1/354"}
    game = position(9, soviets, {"O21": finns}, phase="combat", phasing="finnish")
    game.submit(Attack(tuple(finns.split()), "O22"))
    command = defence_answer(game.decision, orders(**order))
    assert not game.decision.refusal(command)
    return sorted(shot.unit for shot in getattr(command, "shots", ()))


def test_artillery_fires_only_as_ordered():
    two = "1/1/JR16 2/1/JR16"
    assert support_against("1/1/JR16", from_odds="2:1", heavy_artillery=True) == []
    assert support_against(two, from_odds="1:1") == ["1/47"]
    assert support_against(two, from_odds="1:1", ammo=2) == ["1/47", "2/47"]
    assert support_against(two, from_odds="1:1", ammo=0, heavy_artillery=True) == ["1/354"]


def owing(owed, finns, hex_, beside):
    for total in range(2, 13):
        game = position(9, {beside: "1/1/609 2/1/609"}, {hex_: finns}, **HOTEL_SCORES)
        game.submit(Attack(("1/1/609", "2/1/609"), hex_))
        while game.decision.kind == "support":
            game.submit(Pass())
        game.submit(EnterDice((total // 2, total - total // 2)))
        asked = game.decision
        if (asked.kind, asked.side) == ("losses", "finnish") and asked.details.bill.owed == owed:
            return asked
    raise AssertionError("no roll gives that")


def test_a_defender_holds_or_gives_ground_by_the_order_for_his_hex():
    stand, go = TakeLosses(("1/1/JR16",)), TakeLosses((), 1)
    hotel, woods = owing(1, "1/1/JR16", "M16", "M17"), owing(1, "1/1/JR16", "O18", "O19")
    for given, answers in (
        (orders(), [stand, go]),
        (orders(ground="hold"), [stand, stand]),
        (orders(ground="give_ground"), [go, go]),
        (orders({"O18": {"ground": "hold"}}, ground="give_ground"), [go, stand]),
    ):
        assert [defence_answer(decision, given) for decision in (hotel, woods)] == answers


def test_nobody_dies_for_a_hex_that_is_lost_either_way():
    assert defence_answer(owing(1, "1/1/JR16-", "M16", "M17"), orders(ground="hold")) == TakeLosses((), 1)


def test_he_is_asked_just_when_a_unit_would_die_or_an_objective_fall():
    hotel, woods = owing(1, "1/1/JR16", "M16", "M17"), owing(1, "1/1/JR16", "O18", "O19")
    asks = {"ask_for_units": True, "ask_for_objectives": True}
    assert defence_answer(hotel, orders(ground="give_ground", **asks)) is None
    assert defence_answer(woods, orders(ground="give_ground", **asks))
    assert defence_answer(hotel, orders(ground="hold", **asks))
    weak = owing(1, "1/1/JR16- 2/1/JR16-", "O18", "O19")
    assert defence_answer(weak, orders(ground="hold", **asks)) is None


@pytest.fixture
def at_home_of(tmp_path, monkeypatch):
    return lambda side: monkeypatch.setenv("REDWINTER_HOME", str(tmp_path / side))


def play_turn(match, rng):
    """Take the offered seat and play until the file must go."""
    host = Host(match)
    seating = Seating(host)
    seating.hand_over()
    while host.deciding_seat and not seating.awaited:
        if not host.advance():
            seating.seat.submit(seating.question.sample(rng))
    host.close()


def sent_and_opened(match, at_home_of):
    """The match as the other player has it, once the file has passed every check."""
    path = match.export()
    assert "the file that you sent" in check_received(load_match(path), path).warnings[0]
    at_home_of(ENEMY[match.local_side])
    report = check_received(received := load_match(path), path)
    assert (report.faults, report.warnings, received.notices) == ([], [], [])
    assert "every die" in report.checked
    return received


def test_an_honest_game_by_file_passes_every_check(at_home_of):
    asking = DefenceOrders(general=DefenceOrder(ground="hold", ask_for_units=True))
    defence = dict.fromkeys(ENEMY, asking)
    match = new_match(load_scenario("17.9"), ["all"], seed=3, mode="by_file", defence=defence)
    side, rng = match.game.decision.side, Random(3)
    at_home_of(side)
    while match.game.decision:
        play_turn(match, rng)
        assert match.local_side == side
        match, side = sent_and_opened(match, at_home_of), ENEMY[side]


STORM = Attack(("1/1/609", "2/1/609"), "M16")


def hotel_to_storm():
    """Before an attack that will cost the Finns one step or one hex, whatever a seed's dice are."""
    soviets, finns = {"M17": "1/1/609 2/1/609", "K20": "7/3/609"}, {"M16": "1/1/JR16", "K19": "2/1/JR16"}
    for seed in range(100):
        game, trial = (position(9, soviets, finns, seed=seed, own_dice=False, **HOTEL_SCORES) for _ in "ab")
        trial.submit(STORM)
        while (asked := trial.decision).kind == "support" or (asked.kind, asked.side) == ("losses", "soviet"):
            trial.submit(Pass() if asked.kind == "support" else asked.default)
        if (asked.kind, asked.side) == ("losses", "finnish") and asked.details.bill.owed == 1:
            return game
    raise AssertionError("no seed gives that")


def fight(match, command):
    """Take the offered seat, answer, and see the fight out. Returns the side that the file must go to."""
    host = Host(match)
    seating = Seating(host)
    seating.hand_over()
    seating.seat.submit(command)
    while not seating.awaited and (asked := match.game.decision).kind != "combat":
        if not host.advance():
            seating.seat.submit(Pass() if asked.kind == "support" else asked.default)
    host.close()
    return seating.awaited


@pytest.mark.parametrize("asks", [True, False])
def test_only_ask_me_sends_the_file_back_in_mid_turn(asks, at_home_of):
    defence = {"finnish": orders(ground="give_ground", ask_for_objectives=asks)}
    at_home_of("finnish")
    path = Match(hotel_to_storm(), mode="by_file", local_side="finnish", defence=defence).export()
    at_home_of("soviet")
    match = load_match(path)
    assert fight(match, STORM) == ("finnish" if asks else None)
    if asks:
        match = sent_and_opened(match, at_home_of)
        assert fight(match, TakeLosses(("1/1/JR16",))) == "soviet"
        match = sent_and_opened(match, at_home_of)
    view = match.game.decision.view
    assert (view.turn, view.phasing, view.phase) == (9, "soviet", "combat")
    assert (view.units["1/1/JR16"].reduced, hex_name(view.units["1/1/JR16"].hex) == "M16") == (asks, asks)


class Exchange:
    """The first player has sent a file, and the second has it open."""

    def __init__(self, at_home_of):
        self.go_to, rng = at_home_of, Random(1)
        match = new_match(load_scenario("17.8"), seed=1, mode="by_file")
        self.files, side = [], match.game.decision.side
        for _ in range(5):
            at_home_of(side)
            play_turn(match, rng)
            self.files.append(match.export())
            match, side = load_match(self.files[-1]), ENEMY[side]
        self.match, self.me, self.them = match, ENEMY[side], side
        at_home_of(side)

    def answer(self, edit=lambda save: None):
        play_turn(self.match, Random(5))
        self.path = self.match.export()
        save = json.loads(self.path.read_text("utf-8")) | {"checksum": None}
        edit(save)
        self.path.write_text(json.dumps(save))
        return self.opened(self.path)

    def opened(self, path):
        self.go_to(self.me)
        report = check_received(load_match(path), path)
        return " ".join(report.faults + report.warnings)


def make_illegal(save):
    last = next(row for row in reversed(save["commands"]) if row[4]["type"] == "Move")
    last[4]["path"] = ["A1"]


EDITS = {
    "Its dice were changed": lambda save: save.update(seed=2),
    "dice were skipped": lambda save: save.update(rolled=save["rolled"] + 1),
    "optional rules were changed": lambda save: save.update(options=["20.4"]),
    "way of playing": lambda save: save["match"].update(mode="hotseat", sent_by=None),
    "Your orders were changed": lambda save: save["match"].update(defence={side: {} for side in ENEMY}),
    "not the one that you sent": lambda save: save["events"].insert(1, {"type": "Noted", "fact": "raided"}),
    "a move or a roll was changed": lambda save: save["events"].append({"type": "Noted", "fact": "raided"}),
    "taken back": lambda save: save["events"].append({"type": "TakenBack"}),
    "breaks rule": make_illegal,
}


@pytest.mark.parametrize("finding", EDITS)
def test_an_edited_file_is_found_out(finding, at_home_of):
    exchange = Exchange(at_home_of)
    assert finding in exchange.answer(EDITS[finding])
    assert main(["check", str(exchange.path)]) == 1


def test_playing_the_other_sides_turn_is_found_out(at_home_of):
    exchange = Exchange(at_home_of)
    game = exchange.match.game
    while game.decision.side == exchange.them or game.decision.kind != "action":
        game.submit(game.decision.default)
    while game.decision.side == exchange.me:
        game.submit(game.decision.default)
    assert "Someone else made a decision of yours" in exchange.answer()


def test_a_turn_played_twice_and_typed_dice_are_shown(at_home_of):
    exchange = Exchange(at_home_of)
    play_turn(load_match(exchange.files[-1]), Random(5))
    assert "rolled dice again once" in exchange.answer()
    at_home_of(exchange.them)
    exchange.match = load_match(exchange.files[-1])
    exchange.match.own_dice = True
    found = exchange.answer()
    assert "Dice were typed in" in found
    assert "changed" not in found


def test_old_and_foreign_files_get_a_warning_and_ones_own_saves_none(at_home_of):
    exchange = Exchange(at_home_of)
    assert "an old file" in exchange.opened(exchange.files[-2])
    assert "from your own side" in exchange.opened(exchange.files[0])
    mine = load_match(exchange.files[-2])
    play_turn(mine, Random(1))
    assert check_received(mine, mine.save_as("mine")) == FileReport()
    exchange.me = "stranger"
    assert "no file of it was sent from this computer" in exchange.opened(exchange.files[-1])


def test_a_first_file_with_a_changed_scenario_gets_a_warning(at_home_of):
    scenario = load_scenario("17.7")
    match = new_match(scenario.model_copy(update={"last_turn": scenario.last_turn + 1}), mode="by_file")
    play_turn(match, Random(1))
    path = match.export()
    at_home_of("the other")
    report = check_received(load_match(path), path)
    assert (report.faults, ["differs" in line for line in report.warnings]) == ([], [True])


def test_a_game_ended_at_any_decision_is_a_sound_save(tmp_path):
    game, rng, kinds = Game.new(load_scenario("17.15"), 1, ["all"]), Random(1), set()
    while decision := game.decision:
        if (kind := (decision.kind, decision.view.phase, bool(decision.view.momentum))) not in kinds:
            kinds.add(kind)
            ended = Game.resume(game.record())
            ended.end(Outcome("soviet", "", "The Finns resigned."))
            Match(ended).write(path := tmp_path / "ended.redwinter")
            assert (load_match(path).game.outcome.winner, load_match(path).notices) == ("soviet", [])
        game.submit(decision.sample(rng))
    assert len(kinds) > 5
