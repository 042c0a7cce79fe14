"""15 Supply."""

from itertools import pairwise
from random import Random

import pytest

from redwinter.engine import (
    EndPhase,
    hex_name,
    parse_hex,
)
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.board import HEXES, ROAD_LINKS, distance
from redwinter.engine.queries.counters import COUNTERS, ENEMY, SIDES
from redwinter.engine.queries.movement import is_in_supply, supplied_hexes, supply_path
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    RED,
    RED_2,
    RED_3,
    attack,
    move,
    odds,
)


def supplied(side, hex_, soviet=None, finnish=None):
    view = position(DAY, {"turn 9": "9/3/609"} | (soviet or {}), finnish).view(None)
    answer = is_in_supply(view, side, parse_hex(hex_))
    assert answer == (parse_hex(hex_) in supplied_hexes(view, side))
    return answer


@pytest.mark.parametrize(
    ("hex_", "expected"),
    [
        pytest.param("X28", True, id="the source"),
        pytest.param("Q30", True, id="4 hexes from the main road"),
        pytest.param("P31", False, id="5 hexes from it"),
        pytest.param("A23", True, id="along secondary roads"),
        pytest.param("K23", False, id="the trail on Kotisaari joins no road"),
    ],
)
def test_a_soviet_path_runs_4_hexes_to_a_road_and_then_along_it(hex_, expected):
    assert supplied("soviet", hex_, finnish={"I22": FINN, "M23": FINN_2}) == expected


def test_a_finnish_path_runs_any_distance_over_any_terrain():
    assert supplied("finnish", "X23", soviet={"O19": RED})


def test_a_zone_cuts_the_road_unless_a_friend_stands_in_it():
    finn = {"X27": FINN}  # its zone covers W27 and X28
    assert not supplied("soviet", "Q25", {"X28": RED}, finn | {"V29": FINN_2})
    assert not supplied("soviet", "Q25", {"W27": RED}, finn)
    assert supplied("soviet", "Q25", {"X28": RED, "W27": RED_2}, finn)


def test_the_road_leg_follows_links_and_not_merely_neighbouring_road_hexes():
    # With O19 held, P19 lies next to P18 and O18, but no road joins them. Friends cancel the zones.
    friends = {"P19": RED, "O18": RED_2, "O20": RED_3}
    assert supplied("soviet", "P17", friends, {"O19": FINN})
    assert not supplied("soviet", "S11", friends, {"O19": FINN})


def test_x1_is_no_source():
    assert not supplied("soviet", "X1", finnish={"O18": FINN})


def test_the_starting_hex_is_not_tested():
    assert supplied("soviet", "P25", finnish={"P24": FINN})
    assert supplied("finnish", "F15", soviet={"F16": RED})


def test_an_enemy_on_the_source_or_its_zone_cuts_everyone_off():
    assert not supplied("finnish", "F16", {"A13": RED})
    assert not supplied("finnish", "F16", {"A12": RED})
    assert supplied("finnish", "F16", {"A12": RED}, {"A13": FINN})


def test_pajari_alone_blocks_nothing_and_cancels_no_zone():
    assert supplied("soviet", "Q25", finnish={"X28": "Pajari"})
    assert not supplied("finnish", "F16", {"A12": RED}, {"A13": "Pajari"})


def test_being_out_of_supply_costs_no_movement_or_strength():
    game = position(DAY, {"F14": RED}, {"X28": FINN_2, "G16": FINN})
    assert move(game, RED, "G14 F15 F16") == 4.5
    game.submit(EndPhase())
    attack(game, RED, "G16")
    assert odds(game).column == "1:1"


@pytest.mark.parametrize("seed", range(4))
def test_paths_are_open_all_the_way_and_agree_with_the_supplied_area(seed):
    rng = Random(seed)
    spots = iter(rng.sample(HEXES, 40))
    armies = [[c.id for c in COUNTERS.values() if c.side == s and c.is_company][:20] for s in SIDES]
    view = position(DAY, *({hex_name(next(spots)): id_ for id_ in army} for army in armies)).view(None)
    for side, source in zip(SIDES, hexes("X28 A13"), strict=True):
        area, enemy = supplied_hexes(view, side), ENEMY[side]
        for start in rng.sample(HEXES, 60):
            path = supply_path(view, side, start)
            assert (path is not None) == (start in area) == is_in_supply(view, side, start)
            if path:
                assert (path[0], path[-1]) == (start, source)
                assert all(distance(a, b) == 1 for a, b in pairwise(path))
                assert not any(h in view.stacks[enemy] for h in path[1:])
                assert all(h in view.stacks[side] or not view.zones[enemy][h] for h in path[1:])
                assert side == "finnish" or all(b in ROAD_LINKS[a] for a, b in pairwise(path[4:]))
