"""The words that the log has for events."""

import pytest

from redwinter.engine import events as ev
from redwinter.engine.queries.narration import roll_result


@pytest.mark.parametrize(("pips", "words"), [(1, "1 turn"), (4, "4 turns")])
def test_a_heavy_battalion_is_away_for_as_many_turns_as_the_die_shows(pips, words):
    """12.4.2"""
    assert roll_result(ev.Rolled("soviet", "return", ("2/354",), 0, (pips,), (), 0, True)) == words
