"""Saves that release 1.0.0 wrote, with moves that the rules no longer allow."""

from pathlib import Path

from redwinter.engine import event_from_json, parse_hex
from redwinter.engine.notation import position
from redwinter.storage.loading import load_match
from tests.engine.table import asked, where

FIXTURES = Path(__file__).parent.parent / "fixtures"


def finished(game):
    while game.decision:
        game.submit(game.decision.default)
    return game.outcome


def test_a_move_in_the_history_stands():
    match = load_match(FIXTURES / "format-1-in-k16.redwinter")
    assert (where(match.game, "1/1/364"), match.notices) == ("K16", [])
    assert finished(match.game)


def test_an_action_under_way_is_taken_back_and_the_player_is_told():
    """Support has killed a kitchen in F16, and a company has advanced beyond it."""
    match = load_match(FIXTURES / "format-1-past-the-kitchen.redwinter")
    assert "play goes on from before it" in match.notices[0]
    assert (asked(match.game), where(match.game, "Kitchen1/JR16")) == ("soviet combat", "F16")
    assert finished(match.game)


def test_at_fire_of_that_release_still_closes_the_hex_attacked_before():
    state = (
        position(9, {"H19": "BA-10"}, {"G18": "AT/JR16"}, phase="combat", phasing="finnish").view(None).copy()
    )
    state.engaged = parse_hex("A1")
    event_from_json({"type": "ArmorEngaged", "unit": "AT/JR16", "target": "BA-10", "hex": "H19"}).apply(state)
    assert state.closed == {parse_hex("A1")}
