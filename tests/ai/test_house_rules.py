"""The computer under the house rules, each time on a position where one thing is plainly right."""

import pytest

from redwinter.ai import make_player
from redwinter.engine import ClearWire, EndPhase, Game, HuntArmor, Move, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.board import LAKE, column_of, distance
from redwinter.engine.queries.fire import spotter_hexes
from redwinter.engine.queries.scenarios import area
from redwinter.engine.scenario.format import Tether
from redwinter.host.selfplay import play_out, players_for
from tests.ai.test_habits import play_phase
from tests.engine.table import FINN, RED, TANK, THREE_REDS, TWO_FINNS, unit


def notes(scenario, seed, options=()):
    game, player = Game.new(load_scenario(scenario), seed, options), make_player("normal", seed)
    while game.decision.view.phase == "setup":
        decision = game.decision
        game.submit(decision.default if decision.kind == "setup" else player.decide(decision))
    return game.view(None)


def test_its_notes_lie_between_the_armies_and_vary():
    views = [notes("HS1", seed) for seed in range(6)]
    for view in views:
        mine, shore = view.house.mine.hex, column_of(parse_hex("N13"))
        assert column_of(mine) >= shore
        assert spotter_hexes(view, "finnish", mine)
        assert all(
            min(distance(h, finn) for finn in view.stacks["finnish"]) <= 5 for h in view.house.hidden_wire
        )
        assert column_of(view.house.barrages[0].target) > shore
    assert len({view.house.mine.hex for view in views}) > 1


def test_the_teeth_go_on_the_road_between_the_armor_and_its_goal():
    """The armor of 17.15 enters at X28, and makes for Kivisalmi Bridge."""
    assert notes("17.15", 1, ["H2"]).house.teeth in area(("main road O22-W27",))


def test_a_barrage_is_planned_on_the_attackers_in_front_of_the_line():
    soviets, finns = {"O13": THREE_REDS, "X28": "MG/1/609"}, {"N13": FINN, "support": "5/KTR12"}
    game = position(9, soviets, finns, phase="combat", phasing="finnish", options=["H8"])
    game.submit(EndPhase())
    (shot,) = make_player("normal", 1).decide(game.decision).shots
    assert distance(shot.target, parse_hex("O13")) <= 1


@pytest.mark.parametrize("is_mined", [True, False])
def test_soviets_cross_ice_that_may_be_mined_one_at_a_time(is_mined):
    events = [ev.IceMined(parse_hex("O9"), 2)] * is_mined
    game = position(
        10, {"R12": THREE_REDS}, {"N13": "MG/ErP9-"}, scenario="HS1", events=events, own_dice=False
    )
    moves = [c for c in play_phase(game, make_player("normal", 1)) if isinstance(c, Move)]
    stacks = [len(move.units) for move in moves if not LAKE.isdisjoint(move.path)]
    assert (max(stacks) == 1) == is_mined


def test_on_thick_ice_a_tank_takes_the_lake():
    game = position(8, {"S11": TANK}, {"K12": "MG/ErP9-"}, scenario="HS1", own_dice=False)
    play_phase(game, make_player("normal", 1))
    assert column_of(unit(game, TANK).hex) < column_of(parse_hex("Q11"))


def tethered(hex_):
    scenario = load_scenario("HS1")
    army = scenario.soviet.model_copy(update={"tethers": (Tether(units=(RED,), area=(hex_,)),)})
    return scenario.model_copy(update={"soviet": army})


def test_idle_infantry_clears_the_wire_that_it_stands_in():
    wire = [ev.WireLaid(hexes("N11")), ev.WireFound(parse_hex("N11"))]
    game = position(11, {"N11": RED}, {"K8": FINN}, scenario=tethered("N11"), events=wire)
    assert ClearWire(RED) in play_phase(game, make_player("normal", 1))


def test_finns_hunt_a_lone_tank_but_not_with_the_last_step_of_a_company_against_an_escorted_one():
    def hunts(soviets, finns):
        game = position(
            3,
            {"Q25": soviets},
            {"P25": finns},
            phase="combat",
            phasing="finnish",
            scenario="17.2",
            options=["H7"],
        )
        return isinstance(make_player("normal", 1).decide(game.decision), HuntArmor)

    assert hunts(TANK, TWO_FINNS)
    assert not hunts(f"{TANK} {THREE_REDS}", FINN + "-")


@pytest.mark.parametrize(("scenario", "options"), [("HS1", ["all", "house"]), ("17.16", ["house"])])
def test_it_plays_both_sides_to_the_end_with_every_house_rule(scenario, options):
    game = Game.new(load_scenario(scenario), 1, options)
    assert play_out(game, players_for({"soviet": "normal", "finnish": "normal"}, 1)).fault is None
    entered = {id_ for event in game.history if isinstance(event, ev.Moved) for id_ in event.units}
    assert {"Aerosani", "Moottorireki"} <= entered
