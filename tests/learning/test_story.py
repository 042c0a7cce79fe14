import re
from dataclasses import replace

import pytest

from redwinter.engine import load_scenario, parse_hex
from redwinter.engine.notation import position
from redwinter.engine.queries.counters import COUNTERS
from redwinter.engine.state import Outcome
from redwinter.learning.story import compare_with_history, day_arrows, day_story, place_story, unit_story
from redwinter.resources import DOCS


def ended(scenario, soviet_holds="", winner="finnish", level=""):
    scenario = load_scenario(scenario)
    view = position(
        scenario.last_turn - 1,
        {"X28": "1/1/609"},
        {"A13": "1/1/JR16"},
        scenario=scenario,
        soviet_holds=soviet_holds,
    ).view(None)
    return replace(view, outcome=Outcome(winner, level, ""))


def test_every_counter_has_a_short_line_and_the_particular_comes_before_the_general():
    assert [id_ for id_ in COUNTERS if not 0 < len(unit_story(id_)) <= 90] == []
    assert "stormed the Hotel" in unit_story("6/2/JR16")
    assert "Hevossalmi" in unit_story("5/2/JR16")
    assert "Maxim" in unit_story("MG/1/718")
    assert "settlement" in place_story(parse_hex("K20"))
    assert "Home island" in place_story(parse_hex("K21"))
    assert place_story(parse_hex("C3")) == ""


def test_a_day_is_told_as_it_begins_and_only_in_a_historical_scenario():
    campaign = load_scenario("17.1")
    assert [turn for turn in range(1, 33) if day_story(campaign, turn)] == [1, 6, 13, 20, 27]
    assert "kitchens" in day_story(campaign, 13)
    assert day_story(load_scenario("17.14"), 6) == ""
    assert day_story(campaign.model_copy(update={"last_turn": 9}), 6) == ""


def test_the_history_page_has_each_days_map():
    pictures = re.findall(r"\(images/(.*)\.jpg\)", (DOCS / "history.md").read_text(encoding="utf-8"))
    assert pictures == list(day_arrows())
    assert all((DOCS / "images" / f"{name}.jpg").is_file() for name in pictures)


@pytest.mark.parametrize(
    ("holds", "words"),
    [
        ("O21 O22 M16 K20 K21 K22 K23 L22", "in the same hands."),
        ("O21 O22 K20", "the Finns hold the Hotel and part of Kotisaari."),
        ("O21 O22 M16 L16 K20 K21 K22 K23 L22", "the Soviets hold the Gravel Pits."),
    ],
)
def test_the_first_day_is_compared_by_the_ground_held(holds, words):
    assert compare_with_history(ended("17.2", holds)).endswith(words)


@pytest.mark.parametrize(
    ("winner", "level", "words"),
    [
        ("finnish", "minor", "just like this one"),
        ("finnish", "major", "the Finns have done better"),
        (None, "", "the Soviets have done better"),
    ],
)
def test_the_campaign_is_compared_with_a_finnish_minor_victory(winner, level, words):
    assert words in compare_with_history(ended("17.1", "", winner, level))


def test_nothing_is_said_of_a_battle_that_never_was_or_is_not_over():
    assert compare_with_history(ended("17.16")) == ""
    assert compare_with_history(replace(ended("17.2"), outcome=None)) == ""
