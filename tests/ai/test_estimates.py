"""The planner's quick estimates against the engine's own answers."""

from random import Random

import pytest

from redwinter.ai.attacks import AttackModel, zones_on_retreat
from redwinter.ai.fights import TRAPPED, ColumnFinder, Force, RatedUnit, column_name
from redwinter.ai.masks import BIT, FIRM, MAP, RING, Distances, flood, mask_of, move_costs, spread
from redwinter.ai.strategy import Strategy
from redwinter.ai.valuation import Valuation
from redwinter.ai.weights import LEVEL_WEIGHTS
from redwinter.engine import Game, load_scenario, parse_hex
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.board import HEXES, NEIGHBOURS
from redwinter.engine.queries.combat import COMBAT_COLUMNS, HexFacts, odds
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.movement import Mover
from tests.engine.table import FINN, RED, RED_MG, THREE_REDS

STYLE = LEVEL_WEIGHTS["normal"]


def force(view, hex_):
    valuation = Valuation(view, "soviet", STYLE)
    return Force([RatedUnit(view, valuation, unit) for unit in view.units_at(hex_)], STYLE)


def test_spreading_a_hex_gives_its_neighbours():
    for hex_ in HEXES:
        assert spread(BIT[hex_]) & MAP == BIT[hex_] | RING[hex_]


@pytest.mark.parametrize("start", ["R27", "K21", "T8", "M19"])
def test_the_flood_finds_where_a_company_can_move(start):
    view = position(soviet={start: RED}, finnish={"O20": FINN}).view(None)
    enemy = mask_of(view.stacks["finnish"])
    within = flood(
        BIT[parse_hex(start)], 10, move_costs("foot", frozenset(), view.config.hexes), enemy, spread(enemy)
    )
    routes = Mover(view, [view.units[RED]]).routes()
    assert within[-1] == mask_of(h for h, route in routes.items() if not route.extended)


def test_a_road_hex_is_half_an_mp_from_the_next():
    distances = Distances(BIT[parse_hex("X28")], move_costs("foot", frozenset(), frozenset(HEXES)))
    assert distances[parse_hex("R27")] - distances[parse_hex("U27")] == 3


@pytest.mark.parametrize("scenario", ["17.2", "17.9", "17.15"])
def test_columns_agree_with_the_engine_wherever_stacks_meet(scenario):
    game, rng, compared = Game.new(load_scenario(scenario), 3), Random(3), 0
    while decision := game.decision:
        view, side = decision.view, decision.side
        if decision.kind == "combat" and not view.fought:
            offence = AttackModel(view, Strategy(view, side, STYLE))
            for start in view.stacks[side]:
                party = force(view, start)
                for hex_ in view.stacks[ENEMY[side]].keys() & set(NEIGHBOURS[start]):
                    if not all(member.attack or member.is_leader for member in party.members):
                        continue
                    target, firm = offence.target(hex_), party.attack * bool(BIT[start] & FIRM[hex_])
                    for kind in ("combat", "assault"):
                        column = ColumnFinder(view, side).column(
                            firm, party.attack - firm, party, target.force, target.ground, kind == "assault"
                        )
                        assert column_name(column) == odds(view, kind, view.units_at(start), hex_).column
                        compared += 1
        game.submit(decision.sample(rng))
    assert compared


def test_a_lone_reduced_company_dies_only_beyond_its_retreat_limit():
    view = position(soviet={"T8": f"{RED}-"}, finnish={"A1": FINN}).view(None)
    company, four_to_one = force(view, parse_hex("T8")), COMBAT_COLUMNS.index("4:1")
    free, gone = company.suffers(four_to_one, HexFacts(), 0, 0.0, False)
    trapped, _ = company.suffers(four_to_one, HexFacts(), TRAPPED, 0.0, False)
    # At 4:1 it owes nothing on 2 and 4, and more than its 3 hexes on 9 to 12.
    assert gone == pytest.approx(32 / 36)
    assert trapped == pytest.approx(32 / 36 * company.stand[1])
    assert 10 / 36 * company.stand[1] < free < 14 / 36 * company.stand[1]


@pytest.mark.parametrize(
    ("enemies", "toll"), [("T7", 0), ("T7 U7", 0), ("T7 T9", 1), ("T7 T9 S7 S8 U7 U8", TRAPPED)]
)
def test_a_retreat_costs_a_step_once_zones_cover_every_way(enemies, toll):
    assert zones_on_retreat(parse_hex("T8"), MAP, mask_of(hexes(enemies))) == toll


def test_losses_are_worth_what_the_scenario_pays_for_them():
    """17.2 pays the Soviets triple; on its last move nothing but VPs is left to count."""
    game = position(5, {"T8": THREE_REDS}, {"A1": FINN}, scenario="17.2", phasing="finnish")
    view = game.view(None)
    valuation = Valuation(view, "finnish", STYLE)
    assert sum(valuation.steps(view.units[FINN])) / valuation.point == pytest.approx(9)
    assert sum(valuation.steps(view.units[RED])) / valuation.point == pytest.approx(3)


def test_an_mg_step_is_dearer_than_a_company_step():
    view = position(soviet={"T8": f"{RED} {RED_MG}"}, finnish={"A1": FINN}).view(None)
    valuation = Valuation(view, "soviet", STYLE)
    assert valuation.steps(view.units[RED_MG])[0] > valuation.steps(view.units[RED])[0]
