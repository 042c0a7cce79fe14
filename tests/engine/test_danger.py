"""The danger that a side is shown: attacks that the engine accepts, at those odds, from its view alone."""

from random import Random

import pytest

from redwinter.engine import Attack, EndPhase, Game, Move, Pass, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position
from redwinter.engine.queries.chances import assault_odds
from redwinter.engine.queries.danger import Threats, severity
from redwinter.engine.queries.enemy_turn import next_enemy_turn, stack_reach
from redwinter.engine.queries.movement import Mover
from redwinter.engine.queries.sudden_loss import sudden_losses
from tests.engine.table import (
    FINN,
    FINN_GUN,
    FINN_MG,
    NIGHT,
    RED,
    RED_MG,
    RED_MORTAR,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_FINNS,
    TWO_REDS,
    ids,
    names,
    only,
)


def idle(game):
    """Answer without doing anything."""
    decision = game.decision
    game.submit(next((c for c in (EndPhase(), Pass()) if not decision.refusal(c)), decision.default))


def to_enemy_action(game, side):
    while game.decision and (game.decision.kind != "action" or game.decision.side == side):
        idle(game)


def rolled_odds(game, threat):
    for move in threat.moves:
        game.submit(move)
    if isinstance(threat.attack, Attack):
        game.submit(EndPhase())
    events = list(game.submit(threat.attack))
    while not only(ev.Fought, events):
        events += game.submit(Pass())  # support and AT fire
    return only(ev.Fought, events)[0].odds


def action_phases(scenario, seed, options=(), turns=7):
    """The start of each Action phase of a game of random play."""
    game, rng, seen = Game.new(load_scenario(scenario), seed, options), Random(seed), set()
    while (decision := game.decision) and decision.view.turn < game.scenario.first_turn + turns:
        if decision.kind == "action" and (when := (decision.view.turn, decision.side)) not in seen:
            seen.add(when)
            yield game, rng
        game.submit(decision.sample(rng))


def some_moves(game, rng):
    """Moves of single units, each to the hex in reach that is nearest an enemy, or to any."""
    view, side = game.decision.view, game.decision.side
    ready = [u for u in view.units_of(side) if u.counter.is_combat_unit and "acted" not in u.marks]
    for unit in rng.sample(ready, min(3, len(ready))):
        if routes := list(Mover(view, (unit,)).reach().values()):
            yield Move(
                (unit.id,), rng.choice([r for r in routes if r.stops or rng.random() < 0.2] or routes).path
            )


def standing(view):
    return {(u.id, u.hex, u.reduced) for u in view.units.values() if u.hex}


@pytest.mark.parametrize(
    ("scenario", "options"), [("17.1", ()), ("17.2", ("20.10",)), ("17.4", ()), ("17.12", ("20.9",))]
)
def test_the_danger_shown_is_an_attack_that_the_engine_accepts_at_those_odds(scenario, options):
    proved = []
    for game, rng in action_phases(scenario, 3, options):
        view, side = game.decision.view, game.decision.side
        for move in some_moves(game, rng):
            threats, ahead = Threats(view, side, move.units).at(move.path[-1]), game.fork(1)
            ahead.submit(move)
            before = standing(ahead.view(None))
            to_enemy_action(ahead, side)
            if ahead.outcome or standing(ahead.view(None)) != before:  # the cold has taken a step
                continue
            for threat in threats:
                assert rolled_odds(ahead.fork(2), threat) == threat.odds
                proved.append(threat.kind)
    assert min(proved.count("assault"), proved.count("combat")) >= 3


def test_no_assault_that_the_engine_offers_is_better_than_the_one_shown():
    compared = 0
    for game, rng in action_phases("17.1", 5):
        view, side = game.decision.view, game.decision.side
        for move in some_moves(game, rng):
            target = move.path[-1]
            threats = Threats(view, side, move.units).at(target)
            shown = [severity(t.odds) for t in threats if t.kind == "assault"]
            ahead = game.fork(1)
            ahead.submit(move)
            before = standing(ahead.view(None))
            to_enemy_action(ahead, side)
            if standing(state := ahead.view(None)) != before:
                continue
            for hex_ in state.stacks[state.phasing]:
                stack = state.units_at(hex_)
                for units in (stack, *([unit] for unit in stack)):
                    for at, route in Mover(state, units).assaults():
                        if at == target and (odds := assault_odds(state, units, route.path, at)):
                            assert [severity(odds)] <= shown
                            compared += 1
    assert compared > 50


def dangers(game, hex_, movers="", side="finnish"):
    threats = Threats(game.view(side), side, ids(movers)).at(parse_hex(hex_))
    return {threat.kind: threat for threat in threats}


def finnish_turn(soviet, finnish, turn=9, **more):
    return position(turn, soviet, finnish, phasing="finnish", **more)


def test_an_assault_comes_from_one_stack_and_a_combat_from_all():
    found = dangers(finnish_turn({"O19": THREE_REDS, "O17": THREE_MORE_REDS}, {"O18": FINN}), "O18")
    assert (found["assault"].odds.strengths, found["assault"].odds.column) == ((15, 5), "2:1")  # 1L: 9.2
    assert (found["combat"].odds.strengths, found["combat"].odds.column) == (
        (30, 5),
        "6:1",
    )  # and no higher (8.3.1)


def test_the_movers_join_the_stack_and_an_empty_hex_is_judged_for_a_company():
    game = finnish_turn({"O20": THREE_REDS}, {"O18": FINN, "N17": FINN_MG})
    assert dangers(game, "O18", FINN_MG)["combat"].odds.strengths == (15, 5 + 2 * 3)
    assert dangers(game, "O19")["combat"].odds.strengths == (15, 5)
    assert not dangers(game, "C5")


def test_a_unit_goes_round_the_defenders_zone_to_make_the_combat_concentric():
    game = finnish_turn({"O20": TWO_REDS}, {"O18": FINN}, NIGHT - 1)
    assert "concentric" in [shift.code for shift in dangers(game, "O18")["combat"].odds.shifts]


def test_mortars_are_no_danger_and_reinforcements_are():
    assert not dangers(finnish_turn({"O20": RED_MORTAR}, {"O18": FINN}), "O18")
    assert dangers(finnish_turn({"turn 10": RED}, {"U27": FINN}), "U27")
    assert not dangers(finnish_turn({"turn 11": RED}, {"U27": FINN}), "U27")


@pytest.mark.parametrize(
    ("soviet", "defender", "way_out"),
    [
        ({"O19": RED}, FINN, "open"),
        ({"O19": RED}, FINN_GUN, "none"),  # 8.5.2.1
        ({"O19": RED, "O17": RED_MORTAR}, FINN, "zone"),
    ],
)
def test_the_way_out(soviet, defender, way_out):
    assert dangers(finnish_turn(soviet, {"O18": defender}), "O18")["combat"].way_out() == way_out


def test_the_enemys_next_turn():
    def turn(phasing, side, number=3):
        game = position(number, {"O20": RED}, {"O10": FINN}, phasing=phasing, scenario="17.2")
        return next_enemy_turn(game.view(None), side)

    assert (turn("soviet", "soviet"), turn("finnish", "finnish"), turn("soviet", "finnish")) == (3, 4, 4)
    assert turn("finnish", "finnish", 5) is None


def test_fog_of_war_hides_from_the_danger_what_it_hides_from_the_view():
    def seen(hidden):
        game = finnish_turn({"O21": f"{RED} {hidden}"}, {"O18": FINN}, options=("20.7",))
        threats = dangers(game, "O18").values()
        assert all(threat.is_estimate for threat in threats)
        reach = stack_reach(game.view("finnish"), "finnish", parse_hex("O21"))
        return [(t.moves, t.attack, t.odds) for t in threats], reach

    assert seen("2/1/609") == seen(RED_MORTAR) == seen(RED_MG)
    assert seen(RED_MG)[0]


def test_an_enemy_stacks_reach_and_field_of_fire():
    game = finnish_turn({"L19": RED_MG}, {"C5": FINN})
    reach = stack_reach(game.view(None), "finnish", parse_hex("L19"))
    assert {"J19", "K17", "I19"} <= names(reach.fire)  # across the ice, to a range of 3
    assert not {"K19", "H19", "O19"} & names(reach.fire)  # adjacent (10.2), too far, behind the shore
    to_enemy_action(game, "finnish")
    state = game.view(None)
    assert reach.moves == set(Mover(state, state.named([RED_MG])).reach())


# Losing outright. In 17.6 the Finns win by entering X28, or by three kills.


def soviet_turn(soviet, finnish, scenario="17.6", **more):
    turn = load_scenario(scenario).first_turn
    return position(turn, soviet, finnish, scenario=scenario, own_dice=False, **more)


def test_a_move_that_wins_outright_is_found_and_does_win():
    game = soviet_turn({"O20": RED}, {"U27": FINN})
    (loss,) = sudden_losses(game.view("soviet"), "soviet")
    to_enemy_action(game, "soviet")
    for move in loss.moves:
        game.submit(move)
    assert game.outcome.winner == "finnish"
    assert not sudden_losses(soviet_turn({"O20": RED}, {"H19": FINN}).view("soviet"), "soviet")


def test_an_attack_that_could_bring_the_last_kill_is_found():
    def losses(dead):
        kills = [ev.Eliminated(id_, 0, "result", True) for id_ in ids(dead)]
        game = soviet_turn({"H20": f"{RED}-"}, {"H19": TWO_FINNS, "H21": "7/3/JR16"}, events=kills)
        return sudden_losses(game.view("soviet"), "soviet")

    (loss,) = losses("4/2/609 5/2/609")
    assert loss.threat.attack.target == parse_hex("H20")
    assert not losses("4/2/609")


def test_ending_a_turn_with_the_enemy_on_the_whole_main_road_is_found():
    game = position(9, {"X20": RED}, {"H19": FINN}, scenario="17.1", soviet_holds="")
    view = game.view("soviet").copy()
    view.soviet_held = bytearray(len(view.soviet_held))
    assert [loss.win.side for loss in sudden_losses(view, "soviet")] == ["finnish"]
    assert not sudden_losses(game.view("soviet"), "soviet")
