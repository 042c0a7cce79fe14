"""10.6 along the map's edge, and between every pair of hexes."""

import pytest

from redwinter.engine import FireAtArmor, parse_hex
from redwinter.engine.board.hexes import HEXES, NOWHERE, distance
from redwinter.engine.board.track import TURNS
from redwinter.engine.notation import position
from redwinter.engine.rules.sight import blockers, may_see_to_fire, seen_from, spotter_hexes
from redwinter.ui.board.overlays import sightline_legend
from tests.engine.table import refused


@pytest.mark.parametrize("turn", [9, 11])
def test_spotting_fire_and_the_line_agree_on_every_pair_of_hexes(turn):
    view, limit = position(turn, {"X28": "1/1/609"}).view(None), TURNS[turn].sight
    for a in HEXES:
        seen = seen_from(view, a)
        for b in HEXES:
            if a != b:
                clear = distance(a, b) <= limit and not blockers(a, b)
                refusal = may_see_to_fire(view, "finnish", a, b)
                assert (b in seen) == clear == (refusal is None), (a, b)
                assert not refusal or refusal.code == "beyond_sight" or refusal.reason


def test_beyond_the_edge_blocks_as_the_forest_across_the_line_does():
    game = position(
        9,
        {"D1": "T-37", "X28": "1/1/609"},
        {"B1": "AT/JR16", "X27": "1/PPP7"},
        phase="combat",
        phasing="finnish",
    )
    view, gun, tank = game.view(None), parse_hex("B1"), parse_hex("D1")
    assert blockers(gun, tank) == [parse_hex("C1"), NOWHERE]
    assert not spotter_hexes(view, "finnish", tank)
    assert "C1 blocks the line of sight" in sightline_legend(view, gun, tank)
    with refused("10.6"):
        game.submit(FireAtArmor("AT/JR16", "T-37"))


def test_the_friend_is_named_and_not_the_land_across_the_line():
    view = position(9, {"J16": "MG/1/609", "K16": "1/1/609"}, {"L16": "1/PPP7"}).view(None)
    assert (
        "Friendly units in K16" in may_see_to_fire(view, "soviet", parse_hex("J16"), parse_hex("L16")).reason
    )
