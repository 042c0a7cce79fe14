"""20.7: take two games that differ only in a hidden fact, and the other side can tell nothing apart."""

from dataclasses import replace
from itertools import groupby, islice
from random import Random

import pytest

from redwinter.engine import (
    Assault,
    Attack,
    BreakDown,
    BuildBonfire,
    Conceal,
    Deploy,
    DigIn,
    EndPhase,
    Fire,
    FireAtArmor,
    Game,
    Move,
    Raid,
    Recover,
    Restore,
    ShowOnTop,
    load_scenario,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.board import disc
from redwinter.engine.queries.counters import COUNTERS, ENEMY, SIDES
from redwinter.engine.queries.history import Replay, dice_rolled
from redwinter.engine.queries.movement import ARMOR, Mover
from redwinter.engine.queries.narration import Log
from redwinter.engine.queries.victory import score
from tests.engine.random_play.referee import ask_everything, differences
from tests.engine.table import attack, fire, move, play_until, where


def picture(view):
    """With the order of every table, which could tell as much as what is in it."""
    tables = (view.units, *view.stacks.values(), view.marked, view.fog_markers, view.dug_in_markers)
    return replace(view, config=None), [list(table) for table in tables]


def probes(view, side):
    """Commands aimed at every enemy stack and counter, most of them to be refused."""
    for unit in view.units_of(side):
        for hex_ in view.stacks[ENEMY[side]]:
            yield from (kind((unit.id,), hex_) for kind in (Attack, Raid))
            yield from (Fire(unit.id, hex_), Move((unit.id,), (hex_,)), Assault((unit.id,), (), hex_))
        yield from (FireAtArmor(unit.id, tank) for tank in ARMOR)
    yield from (DigIn(id_) for id_ in COUNTERS)


def knowledge(game, side, since):
    """All that the side's player can get out of the game from event number `since` on."""
    view, replay, decision = game.view(side), Replay(game, side), game.decision
    passed_through = (picture(replay.position(n)) for n in range(since, len(replay.known) + 1))
    known = {
        "view": picture(view),
        "events": [event for _, event in replay.events(since)],
        "frames": [picture(frame) for _, _, frame in replay.frames(since)],
        "replay": [position for position, _ in groupby(passed_through)],
        "log": [line[:3] for line in Log(replay.events()).lines],
        "dice": dice_rolled(event for _, event in replay.events()),
        "graphs": [(turn.turn, turn.score, turn.steps_lost) for turn in replay.turns()],
        "score, supply and odds": ask_everything(view),
        "reach": [Mover(view, [unit]).reach() for unit in view.units_of(side)],
        "undo": game.last_decider == side and game.why_no_undo(),
    }
    if decision and decision.side == side:
        known["decision"] = (decision.kind, decision.prompt, picture(decision.view), decision.options)
        known["refusals"] = [decision.refusal(command) for command in probes(view, side)]
    return known


class Twins:
    def __init__(self, viewer, *games):
        self.viewer, self.games = viewer, games
        self.since = [len(Replay(game, viewer).known) for game in games]

    def both(self, verb, *args):
        for game in self.games:
            verb(game, *args)

    def told_apart_by(self):
        assert differences(*(game.view(None) for game in self.games)), "the two games are the same"
        a, b = (knowledge(game, self.viewer, n) for game, n in zip(self.games, self.since, strict=True))
        return [name for name in a | b if a.get(name) != b.get(name)]


def fogged(turn=9, soviet=None, finnish=None, **more):
    return position(turn, soviet, finnish, options=["20.2", "20.6", "20.7", "20.8"], **more)


def screened(side, hex_, cover=False, dummies=0):
    return [ev.Screened(side, parse_hex(hex_), cover, dummies)]


SOVIETS = {"O22": "1/1/609 MG/1/609", "O23": "Mtr/609", "support": "1/47"}
HIDDEN_FACTS = {
    "which unit lies under the top one": ("1/1/JR16 2/1/JR16", "1/1/JR16 MG/1/JR16a", {}, {}),
    "reduced or not": ("1/1/JR16 2/1/JR16", "1/1/JR16 2/1/JR16-", {}, {}),
    "Pajari": ("1/1/JR16 Pajari", "1/1/JR16 2/1/JR16", {}, {}),
    "an AT gun": ("1/1/JR16 AT/JR16", "1/1/JR16 Mtr/JR16a", {}, {}),
    "LMGs": ("1/1/JR16 2/1/JR16", "1/1/JR16 2/1/JR16", {"marks": {"lmg": "2/1/JR16"}}, {}),
    "a dummy": ("1/1/JR16 2/1/JR16", "1/1/JR16", {}, {"events": screened("finnish", "O18", dummies=1)}),
    "a dummy, under cover": (
        "1/1/JR16 2/1/JR16",
        "1/1/JR16",
        {"events": screened("finnish", "O18", cover=True)},
        {"events": screened("finnish", "O18", cover=True, dummies=1)},
    ),
    "the top unit, under cover": (
        "1/1/JR16",
        "Mtr/JR16a",
        {"events": screened("finnish", "O18", cover=True)},
        {"events": screened("finnish", "O18", cover=True)},
    ),
}


def twins_with(fact, turn=9, **more):
    a, b, extra_a, extra_b = HIDDEN_FACTS[fact]
    games = (
        fogged(turn, SOVIETS, {"O18": a}, **extra_a, **more),
        fogged(turn, SOVIETS, {"O18": b}, **extra_b, **more),
    )
    return Twins("soviet", *games)


@pytest.mark.parametrize("fact", HIDDEN_FACTS)
def test_a_fact_is_hidden_until_a_unit_comes_alongside_by_day(fact):
    twins = twins_with(fact)
    assert twins.told_apart_by() == []
    twins.both(move, "1/1/609", "O21 O20")
    assert twins.told_apart_by() == []
    twins.both(move, "MG/1/609", "O21 O20 O19")
    assert "view" in twins.told_apart_by()


@pytest.mark.parametrize("fact", [fact for fact in HIDDEN_FACTS if "cover" not in fact])
def test_at_night_it_stays_hidden_until_the_attack(fact):
    twins = twins_with(fact, turn=12)
    twins.both(move, "1/1/609", "O21 O20 O19")
    twins.both(play_until, 12, "combat", "soviet")
    assert twins.told_apart_by() == []
    twins.both(attack, "1/1/609", "O18")
    assert "view" in twins.told_apart_by()


@pytest.mark.parametrize("fact", HIDDEN_FACTS)
def test_a_move_is_watched_and_gives_nothing_away(fact):
    twins = twins_with(fact, phasing="finnish")
    for game in twins.games:
        move(game, " ".join(u.id for u in game.view(None).units_of("finnish")), "N18 N17")
        play_until(game, 10, "action", "soviet")
    assert twins.told_apart_by() == []


def test_without_the_option_the_same_comparison_tells_the_games_apart():
    games = (position(9, SOVIETS, {"O18": f"1/1/JR16 {under}"}) for under in ("2/1/JR16", "MG/1/JR16a"))
    assert {"view", "replay", "score, supply and odds"} <= set(Twins("soviet", *games).told_apart_by())


def test_the_score_does_not_count_hidden_reduced_units():
    stacks = ("1/1/JR16 2/1/JR16", "1/1/JR16 2/1/JR16-")
    twins = Twins("soviet", *(fogged(3, {"O22": "1/1/609"}, {"O18": s}, scenario="17.2") for s in stacks))
    assert [score(game.view(None))["soviet"] for game in twins.games] == [0, 3]
    assert twins.told_apart_by() == []


def test_soviet_stacks_are_hidden_from_the_finns_and_their_at_gun():
    stacks = ("1/1/609 T-37", "1/1/609 MG/1/609")
    games = (fogged(16, {"K15": s}, {"K17": "AT/JR16"}, phase="combat", phasing="finnish") for s in stacks)
    twins = Twins("finnish", *games)
    assert twins.games[0].decision.kind == "combat"
    assert twins.told_apart_by() == []


def test_armor_is_offered_the_same_moves_and_finds_the_gun_by_running_into_it():
    stacks = ("1/1/JR16 AT/JR16", "1/1/JR16 Mtr/JR16a")
    twins = Twins("soviet", *(fogged(19, {"O22": "T-37"}, {"N19": s}) for s in stacks))
    assert twins.told_apart_by() == []
    twins.both(move, "T-37", "O21 O20 O19 P19")
    assert [where(game, "T-37") for game in twins.games] == ["O19", "P19"]
    assert [game.why_no_undo().rule for game in twins.games] == ["20.7", "20.7"]


def test_which_reinforcement_entered():
    finns = {"turn 9": "1/1/JR16 2/1/JR16 MG/1/JR16a"}
    twins = Twins("soviet", *(fogged(9, SOVIETS, finns, phasing="finnish") for _ in "ab"))
    for game, under in zip(twins.games, ("2/1/JR16", "MG/1/JR16a"), strict=True):
        move(game, f"{under} 1/1/JR16", "A13 B13")
    assert twins.told_apart_by() == []


def test_the_cost_of_a_move_does_not_tell_who_has_no_skis():
    stacks = ("1/1/JR16 AT/JR16", "1/1/JR16 Mtr/JR16a")
    twins = Twins("soviet", *(fogged(9, SOVIETS, {"B4": s}, phasing="finnish") for s in stacks))
    assert [move(game, s, "B3") for game, s in zip(twins.games, stacks, strict=True)] == [1.5, 1]
    assert twins.told_apart_by() == []


@pytest.mark.parametrize("die", [1, 6])
def test_a_recovery_under_the_top_unit(die):
    games = [fogged(9, SOVIETS, {"O18": "1/1/JR16 2/1/JR16-"}, phasing="finnish") for _ in "ab"]
    twins = Twins("soviet", *games)
    games[0].submit(Recover("2/1/JR16"))
    roll(games[0], die)
    assert twins.told_apart_by() == []


def test_the_top_units_recovery_does_not_tell_of_pajari_or_a_kitchen():
    stacks = ("1/1/JR16- Pajari Kitchen1/JR16", "1/1/JR16- Mtr/JR16a Mtr/JR16b")
    twins = Twins("soviet", *(fogged(9, SOVIETS, {"E13": s}, phasing="finnish") for s in stacks))
    for game, die in zip(twins.games, (3, 5), strict=True):
        game.submit(Recover("1/1/JR16"))
        roll(game, die)
        assert where(game, "1/1/JR16") == "E13"
    assert twins.told_apart_by() == []


def test_replacements_for_a_hidden_company():
    finns = {"O18": "1/1/JR16 2/1/JR16- 3/1/JR16-"}
    twins = Twins("soviet", *(fogged(7, SOVIETS, finns, phase="reset", phasing="finnish") for _ in "ab"))
    twins.games[0].submit(Restore("2/1/JR16"))
    assert twins.told_apart_by() == []


def test_platoons_look_like_dummies():
    finns = {"O18": "1/1/JR16 2/1/JR16"}
    twins = Twins("soviet", *(fogged(9, SOVIETS, finns, phasing="finnish") for _ in "ab"))
    twins.games[0].submit(BreakDown("2/1/JR16"))
    twins.games[1].submit(Conceal("O18", False, 3))
    assert twins.told_apart_by() == []


def test_a_platoon_in_sight_does_not_name_its_company():
    finns = {"O18": "1/1/JR16 2/1/JR16 3/1/JR16"}
    twins = Twins("soviet", *(fogged(9, SOVIETS, finns, phasing="finnish") for _ in "ab"))
    for game, company in zip(twins.games, ("2/1/JR16", "3/1/JR16"), strict=True):
        game.submit(BreakDown(company))
        move(game, "PltA1/JR16", "N18")
    assert twins.told_apart_by() == []


def test_changing_the_top_unit_shows_no_third_one_in_between():
    stacks = ("1/1/JR16 3/1/JR16 1/PPP7", "2/1/JR16 3/1/JR16 1/PPP7")
    games = (fogged(9, SOVIETS, {"O18": s}, phasing="finnish", marks={"on_top": "1/PPP7"}) for s in stacks)
    twins = Twins("soviet", *games)
    twins.both(Game.submit, ShowOnTop("3/1/JR16"))
    assert twins.told_apart_by() == []


def test_fire_tells_of_a_step_lost_but_not_whose():
    stacks = ("1/1/JR16 MG/1/JR16a", "1/1/JR16 Eng/JR16")
    games = (fogged(9, {"L16": "MG/1/609"}, {"I17": s}, phase="combat") for s in stacks)
    twins = Twins("soviet", *games)
    for game, stack in zip(twins.games, stacks, strict=True):
        fire(game, "MG/1/609", "I17")
        roll(game, 12)  # +5 RAS, +1 company, -1 long range: 17
        game.submit(next(c for c in game.decision.options if c.steps == (stack.split()[1],)))
    assert twins.told_apart_by() == []
    assert "a hidden unit is reduced" in [line.text for line in Log(Replay(game, "soviet").events()).lines]


def test_the_cold_does_not_tell_a_dummy_from_a_unit_without_shelter():
    finns = {"E13": "1/1/JR16"}
    real = fogged(12, {"O22": "1/1/609 2/1/609"}, finns)
    dummy = fogged(12, {"O22": "1/1/609"}, finns, events=screened("soviet", "O22", dummies=1))
    twins = Twins("finnish", real, dummy)
    twins.both(Game.submit, BuildBonfire(("1/1/609",)))
    twins.both(play_until, 13, "action", "finnish")
    assert twins.told_apart_by() == []


def test_a_setup_is_not_seen_in_the_making_nor_in_the_replay():
    twins = Twins("soviet", *(Game.new(load_scenario("17.2"), options=["20.7"]) for _ in "ab"))
    twins.since = [0, 0]
    a, b = twins.games
    assert {u.counter.kind for u in a.view("finnish").units_of("soviet")} == {"unknown"}
    for game, (under, elsewhere) in ((a, ("MG/1/JR16a", "Pajari")), (b, ("Pajari", "MG/1/JR16a"))):
        fixed = [(u.id, u.hex) for u in game.view(None).units_of("finnish")]
        spots = {
            "O22": f"{under} 1/1/JR16",
            "O21": f"{elsewhere} 2/1/JR16 3/1/JR16 MG/1/JR16b",
            "O18": "Mtr/JR16a",
        }
        game.submit(Deploy((*fixed, *((id_, h) for h, ids in spots.items() for id_ in ids.split()))))
    assert twins.told_apart_by() == []
    assert a.view("soviet").units_of("finnish") == []
    twins.both(Game.submit, EndPhase())
    assert twins.told_apart_by() == []
    assert a.view("soviet").units["1/1/JR16"].hex == parse_hex("O22")


def test_soviets_who_walk_in_on_pajari_at_night_are_not_examined():
    finns = {"O20": "Pajari", "O16": "1/1/JR16", "R18": "2/1/JR16", "K20": "3/1/JR16"}
    stacks = ("1/1/609 2/1/609", "1/1/609 MG/1/609")
    twins = Twins("finnish", *(fogged(12, {"O22": s}, finns) for s in stacks))
    for game, stack in zip(twins.games, stacks, strict=True):
        game.submit(Move(tuple(stack.split()), hexes("O21 O20")))
    assert twins.told_apart_by() == []


def _shuffled(game, side, rng):
    """The same game, but with the support units that lie under companies, far from `side`, swapped about."""
    state, events = game.view(None), []
    buried = [
        unit
        for hex_ in state.stacks[ENEMY[side]]
        if disc(hex_, 6).isdisjoint([*state.stacks[side], state.pajari_hex if side == "finnish" else 0])
        and any(u.counter.is_company for u in state.units_at(hex_))
        for unit in state.units_at(hex_)
        if unit.counter.kind in ("mg", "mortar", "infantry_gun")
    ]
    for unit, other in zip(buried, rng.sample(buried, len(buried)), strict=True):
        events.append(ev.Placed(unit.side, (unit.id,), other.hex, "setup"))
        events += [ev.Flipped(unit.id, not unit.reduced, "cold")] * bool(unit.counter.reduced_cs)
    record = game.record()
    return Game.resume(replace(record, events=[*record.events, *events]))


def _pairs_at_random(side):
    """From as many games as it takes, at the side's Combat phases."""
    for seed in range(20):
        game, rng, turn = Game.new(load_scenario("17.3"), seed, ["all"]), Random(seed), 2
        while decision := game.decision:
            state = game.view(None)
            if (decision.kind, decision.side) == ("combat", side) and state.turn > turn:
                turn, twin = state.turn, _shuffled(game, side, rng)
                if twin.view(None).units != state.units:
                    yield Twins(side, Game.resume(game.record()), twin)
            game.submit(decision.sample(rng))


@pytest.mark.parametrize("side", SIDES)
def test_in_a_game_played_at_random(side):
    assert [twins.told_apart_by() for twins in islice(_pairs_at_random(side), 2)] == [[], []]


def test_the_verdict_so_far_can_be_asked_with_a_covered_stack_on_the_objective():
    covered = screened("soviet", "H20", cover=True)
    games = (
        fogged(19, {"H20": units}, {"A16": "1/1/JR16"}, scenario="17.6", events=covered)
        for units in ("1/1/718", "MG/1/718")
    )
    assert Twins("finnish", *games).told_apart_by() == []


def test_friction_fire_is_offered_without_a_hint_of_who_moves_or_where_to():
    stacks = ("1/1/JR16 2/1/JR16", "1/1/JR16 MG/1/JR16a")
    games = [
        position(9, {"L16": "MG/1/609"}, {"I18": s}, phasing="finnish", options=["20.1", "20.7"])
        for s in stacks
    ]
    twins = Twins("soviet", *games)
    for game, stack, path in zip(games, stacks, ("J18 J17", "J18 J19"), strict=True):
        game.submit(Move(tuple(stack.split()), hexes(path)))
        assert game.decision.kind == "friction_fire"
    assert twins.told_apart_by() == []


def test_his_heart_does_not_tell_where_pajari_is():
    skull = {"skull": "Pajari"}
    finns = (
        {"O18": "1/1/JR16 Pajari", "E13": "2/1/JR16 Eng/JR16"},
        {"O18": "1/1/JR16 Eng/JR16", "E13": "2/1/JR16 Pajari"},
    )
    twins = Twins("soviet", *(fogged(12, SOVIETS, f, phasing="finnish", marks=skull) for f in finns))
    twins.both(play_until, 13, "action", "soviet")
    assert any(isinstance(e, ev.Rolled) and e.test == "heart" for e in twins.games[0].history)
    assert twins.told_apart_by() == []
