"""The bid, tie-breaks and fractions. Each scenario's own terms are tested in tests/scenarios."""

import pytest

from redwinter.engine import BreakDown
from redwinter.engine import events as ev
from redwinter.engine.notation import position
from redwinter.engine.queries.actions import platoons_of
from redwinter.engine.queries.victory import final_outcome, kill_count, score, vp_text
from tests.scenarios.playbook import set_up

ev = ev


def kills(ids):
    return [ev.Eliminated(id_, 0, "result", False) for id_ in ids.split()]


@pytest.mark.parametrize(
    ("points", "text"), [(0, "0"), (4.5, "4½"), (0.25, "¼"), (-19.75, "−19¾"), (12, "12")]
)
def test_points_are_written_in_quarters(points, text):
    assert vp_text(points) == text


@pytest.mark.parametrize(("bid", "winner"), [(14, "soviet"), (15, None), (16, "finnish")])
def test_the_bid_is_added_to_the_other_players_score(bid, winner):
    """The First Day opens at 15 to 0."""
    view = set_up("17.2", bid=("finnish", bid)).view(None)
    assert score(view) == {"soviet": 15, "finnish": bid}
    assert final_outcome(view).winner == winner


def test_a_tournament_game_knows_that_it_breaks_ties():
    assert "tie_breaks" in set_up("17.2", tie_breaks=True).view(None).facts


@pytest.mark.parametrize(
    ("dead", "soviet_hex", "bid", "winner", "why"),
    [
        ("1/1/139AT 2/1/139AT", "S11", ("finnish", 2), "finnish", "destroyed more enemy units"),
        ("Mtr/JR16a", "T5", ("soviet", 4), "soviet", "destroyed more enemy units"),
        ("", "S11", ("finnish", 2), "soviet", "hold more objectives"),
    ],
)
def test_a_tie_goes_to_kills_and_then_to_objectives(dead, soviet_hex, bid, winner, why):
    """At Hirvasvaara guns and mortars score nothing, and the farm is 2 VPs to the Soviets, 4 to the Finns."""
    farm = {"K7" if soviet_hex == "S11" else "S11": "1/ErP9"}
    events = [*kills(dead), ev.BidPaid(*bid)]
    for facts, expected in (((), None), (["tie_breaks"], winner)):
        game = position(31, {soviet_hex: "7/3/718"}, farm, scenario="17.10", facts=facts, events=events)
        outcome = final_outcome(game.view(None))
        assert outcome.winner == expected
    assert outcome.reason.endswith(f"who {why}.")


def test_a_tie_that_nothing_breaks_is_a_draw():
    game = position(25, {"K21": "1/1/364"}, {"H19": "7/3/JR16"}, scenario="17.7", facts=["tie_breaks"])
    assert final_outcome(game.view(None)).winner is None


def test_a_platoon_is_a_quarter_of_its_company_and_a_kitchen_is_no_kill():
    finns = {"H19": "7/3/JR16", "E13": "Kitchen1/JR16"}
    game = position(
        27, {"M16": "1/1/609"}, finns, scenario="17.9", phasing="finnish", options=["20.2", "20.8"]
    )
    game.submit(BreakDown("7/3/JR16"))
    view = game.view(None).copy()
    before = score(view)["soviet"]
    for event in kills(f"{platoons_of(view, '7/3/JR16')[0]} Kitchen1/JR16"):
        event.apply(view)
    assert score(view)["soviet"] - before == 0.75 + 2
    assert kill_count(view, "soviet") == 0.25
