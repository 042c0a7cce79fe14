"""A scenario made from a position."""

import pytest

from redwinter.engine import Game, load_scenario, parse_hex
from redwinter.engine.notation import position
from redwinter.engine.queries.authoring import check_form, problems_of, scenario_from
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.position import imagine, opening_position
from redwinter.engine.queries.scenarios import parse_scenario
from redwinter.engine.queries.victory import score
from tests.engine.scenario.inventions import play


def restarted(state):
    scenario, lost = scenario_from(state)
    return opening_position(parse_scenario(scenario.model_dump(mode="json"), "position")), " ".join(lost)


def test_a_position_is_kept_and_the_rest_is_told():
    game = position(
        9,
        soviet={"K18": "1/1/609 2/1/609-", "support": "1/47", "turn 11": "1/1/718", "dead_pool": "3/1/609"},
        finnish={"M16": "MG/1/JR16a", "H19": "1/PPP7", "eliminated": "Mtr/JR16a"},
        phasing="finnish",
        dug_in="M16",
        digging_in="H19",
        marks={"lmg": "1/PPP7"},
        facts=["finnish_park_taken"],
        scenario="17.1",
    )
    state, lost = restarted(game.view(None))
    units = state.units
    assert (state.turn, state.phasing, state.phase) == (9, "finnish", "action")
    assert [(u.id, u.reduced) for u in state.units_at(parse_hex("K18"))] == [
        ("1/1/609", False),
        ("2/1/609", True),
    ]
    assert list(state.dug_in_markers) == [parse_hex("M16")]
    assert [units[id_].status for id_ in ("1/47", "3/1/609", "Mtr/JR16a")] == [
        "support",
        "dead_pool",
        "eliminated",
    ]
    assert (units["1/1/718"].arrival.turn, units["1/1/718"].arrival.hex) == (11, parse_hex("X1"))
    assert state.config.scenario.soviet.points == 5  # the park, which cannot be scored again
    assert "artillery_park" not in [
        a.feat for a in state.config.scenario.victory.awards if a.side == "soviet"
    ]
    for words in ("Digging In markers: H19", "Captured LMGs: 1/PPP7", "the Finns are to move"):
        assert words in lost


def test_the_turns_ammo_is_not_given_twice():
    game = position(8, soviet={"O19": "1/1/609"}, finnish={"H19": "1/PPP7"}, ammo=14, scenario="17.1")
    assert restarted(game.view(None))[0].ammo["soviet"] == 14


@pytest.mark.parametrize(
    ("name", "commands"),
    [("17.1", 150), ("17.1", 900), ("17.4", 300), ("17.7", 25), ("17.10", 80), ("17.12", 120)],
)
def test_a_random_games_position_is_kept(name, commands):
    game = play(load_scenario(name), commands=commands)
    while game.decision.kind != "action":
        game.submit(game.decision.default)
    before = game.view(None)
    after, _ = restarted(before)

    def standing(state):
        return {u.id: (u.hex, u.reduced) for u in state.units.values() if u.hex}

    assert standing(after) == standing(before)
    assert after.soviet_held == before.soviet_held
    assert {h for h in before.dug_in_markers if before.is_dug_in(h)} == set(after.dug_in_markers)
    assert score(after) == score(before)
    assert after.ammo[before.phasing] == before.ammo[before.phasing]
    for side in SIDES:
        for status in ("dead_pool", "eliminated"):
            assert [u.id for u in after.units_of(side, status)] == [
                u.id for u in before.units_of(side, status)
            ]


def test_fog_of_war_gives_nothing_away():
    game = position(9, soviet={"X28": "1/1/609 2/1/609"}, finnish={"H19": "1/PPP7"}, options=["20.7"])
    view = game.view("finnish")
    scenario, lost = scenario_from(view)
    named = " ".join(term for line in scenario.soviet.setup for term in line.units).split()
    assert len(named) < 2
    assert all(view.units[id_].hex for id_ in named)
    assert any("Fog of War hides" in line for line in lost)


def test_a_game_with_every_option_gives_a_well_formed_scenario():
    game = play(load_scenario("17.12"), options=["all"], commands=250)
    assert check_form(scenario_from(game.view(None))[0].model_dump(mode="json"))[1] == []


def test_during_the_setup_it_is_the_scenario_itself():
    scenario, lost = scenario_from(Game.new(load_scenario("17.2")).view(None))
    assert scenario.finnish == load_scenario("17.2").finnish
    assert not problems_of(scenario)
    assert "setup is not finished" in lost[0]


def test_a_marker_that_only_a_kitchen_holds_is_given_up():
    finns = {"E13": "Kitchen1/JR16", "H19": "1/PPP7"}
    game = position(9, soviet={"O19": "1/1/609"}, finnish=finns, dug_in="E13", options=["20.8"])
    state, lost = restarted(game.view(None))
    assert not state.dug_in_markers
    assert "only a field kitchen holds: E13" in lost


def test_pajari_overrun_starts_with_the_nearest_finns():
    game = position(9, soviet={"O19": "1/1/609"}, finnish={"M16": "1/PPP7", "E13": "2/PPP7", "N19": "Pajari"})
    overrun = imagine(game.view(None), {"1/1/609": parse_hex("N19")})
    assert restarted(overrun)[0].pajari_hex == parse_hex("M16")
