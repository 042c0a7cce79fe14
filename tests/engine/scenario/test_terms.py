"""Victory terms, special rules, areas and units in words."""

import re

import pytest

from redwinter.engine import load_scenario
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.setup import Draft, Setup
from redwinter.engine.queries.victory import special_rules, victory_terms
from redwinter.engine.scenario.wording import describe_area, describe_units, name_area, name_units
from tests.scenarios.playbook import NUMBERS, opening

RAW = re.compile(r"\bmg\b|_|\binfantry\b(?! gun)|within \d+ of|\b(609|364|718) [a-z]+ mg|\bnot [A-Z\d]|\(\)")


@pytest.mark.parametrize(
    ("terms", "many", "these"),
    [
        (("all",), "units", "units"),
        (("609 infantry mg",), "companies or MGs of the 609th", "the companies or MGs of the 609th"),
        (("1/JR16 PPP7",), "units of 1/JR16 or PPP7", "1/JR16 and PPP7"),
        (("1/PPP7 2/PPP7",), "units among 1/PPP7 and 2/PPP7", "1/PPP7 and 2/PPP7"),
        (("at_gun", "not Obuhov"), "AT guns other than Obuhov", "AT guns other than Obuhov"),
    ],
)
def test_units(terms, many, these):
    assert (describe_units(terms), name_units(terms)) == (many, these)


@pytest.mark.parametrize(
    ("terms", "where", "what"),
    [
        (("Hotel", "Kotisaari"), "in the Hotel or on Kotisaari", "the Hotel and Kotisaari"),
        (("within 1 of K7 J10",), "in or next to K7 or J10", "the hexes in or next to K7 or J10"),
        (("main road O19-R27",), "on the main road from O19 to R27", "the main road from O19 to R27"),
        (("columns M-M and rows 1-9",), "in column M and in rows 1 to 9", "column M in rows 1 to 9"),
        (("not K15",), "anywhere but K15", "every hex but K15"),
    ],
)
def test_areas(terms, where, what):
    assert (describe_area(terms), name_area(terms)) == (where, what)


@pytest.mark.parametrize("number", NUMBERS)
def test_no_word_of_the_file_format_reaches_the_player(number):
    view = opening(number, ("all",))
    scenario = view.config.scenario
    sentences = [*victory_terms(scenario), *special_rules(scenario)]
    assert all(text.endswith(".") for text in sentences)
    for side in SIDES:
        setup = Setup.of(view, side)
        sentences += [item.text for item in setup.checklist(Draft())] + [g.label for g in setup.groups]
    assert [text for text in sentences if RAW.search(text)] == []


def test_the_terms_of_a_scenario_scored_in_points():
    assert victory_terms(load_scenario("17.10")) == [
        "The Soviets win at once by entering the Finnish supply source, A13, with a full-strength unit.",
        "Otherwise, after the last turn, the side with more victory points (VPs) wins.",
        "Each side scores 1 VP for eliminating any enemy company or MG.",
        "Objectives pay at the end, to the side that controls them: "
        "the one that last stood in the hex or next to it (7.3).",
        "Hirvasvaara (S11): 4 VPs, to the Finns only.",
        "Hirvasvaara (S11): 2 VPs, to the Soviets only.",
        "An objective that is out of supply pays half (17.0.5).",
        "The Soviets score ½ VP for each full-strength company or MG that they move off the map from Q16, "
        "if they also score for an objective or an enemy loss.",
    ]


def test_the_campaigns_levels_are_told_from_the_top():
    levels = (
        "40 or more, a Soviet major victory; 20 or more, a Soviet minor victory; above 0, a draw; "
        "above −20, a Finnish minor victory; any less, a Finnish major victory."
    )
    assert any(line.endswith(levels) for line in victory_terms(load_scenario("17.1")))


def test_a_reinforcement_is_told_with_its_condition():
    assert (
        "From turn 24, the companies of ErP112 may enter at F16 for 3 MP, "
        "but only in a turn when the Soviets control a hex in Tolvajärvi."
    ) in special_rules(load_scenario("17.7"))


def test_night_rules_are_told_only_where_there_is_a_night():
    told = {
        n: any("Night Raid" in line for line in special_rules(load_scenario(n))) for n in ("17.6", "17.7")
    }
    assert told == {"17.6": True, "17.7": False}
