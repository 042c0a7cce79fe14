"""Where each scenario lets its units start, and that its suggestion is laid out as written."""

import pytest

from redwinter.engine import Game, load_scenario, parse_hex
from redwinter.engine.queries.board import HEXES, LAKE, within
from redwinter.engine.queries.counters import COUNTERS, SIDES
from redwinter.engine.queries.scenarios import area, parse_scenario, shipped_scenarios
from redwinter.engine.queries.setup import Draft, Setup
from tests.scenarios.playbook import (
    KOTISAARI,
    NUMBERS,
    VILLAGE,
    at,
    columns,
    near,
    opening,
    road,
    rows,
    units,
)

ISLAND = at(KOTISAARI)
SHORE = near(1, VILLAGE) | near(3, "F21")
GUN_POSTS = at("I23 K25") | near(3, "Q25") | road("O19", "X28")
CAMPAIGN = {"PPP7": at("H19"), "8/3/JR37 3/ErP112 MG/ErP9": at("F21")}
CROSSING = {
    "3/JR16 Mtr/JR16a": near(2, f"{VILLAGE} F25"),
    "1/364": ISLAND,
    "2/364 Mtr/364": near(3, "O19"),
    "1/139AT 2/139AT": GUN_POSTS,
}
THE_364TH = {
    "1/364": ISLAND,
    "2/364 3/364": road("O19", "Q25"),
    "Mtr/364 IG/364": ISLAND | near(2, "O19") | road("O19", "Q25"),
    "1/139AT 2/139AT": GUN_POSTS,
}
CENTRE = {
    "4/2/609 MG/2/609": near(1, "P15"),
    "3/609": near(2, "M16"),
    "2/ErP10 3/ErP10": near(1, "I14"),
    "2/JR16 Pajari": near(1, "I16"),
    "Mtr/JR16a Mtr/JR16b Eng/JR16 AT/JR16 PPP7 7/3/JR16 8/3/JR37 Prov/TF-P": near(3, "E13"),
}
NORTH = {"1/1/JR16 2/1/JR16 MG/1/JR16a MG/1/JR16b ErP9": near(1, "K7 J10")}
WEST = near(1, VILLAGE) | near(7, "E13 A21") | near(6, "S11")
REAR = near(2, "S11") | at("K25") | near(3, "Q25") | near(7, "T22")
ROADSIDE = set(within(1, road("O19", "R27")))
FRONT = at("M16 L16 K15") | near(2, "P15")
AREAS = {
    "17.1": CAMPAIGN | {"1/JR16 Mtr/JR16a": near(4, "O19"), "1/609": at("Q25"), "2/609": at("R27")},
    "17.4": {
        "1/JR16": at("E13"),
        "4/2/JR16 9/3/JR16": near(1, "F21"),
        "PPP7 MG/ErP9 7/3/JR16": WEST,
        "Mtr/JR16a": WEST - at("L16"),
        "Mtr/364 Mtr/609 IG/364 IG/609 1/139AT 2/139AT": road("O19", "R27"),
        "1/609 2/609 3/609": at("M16") | near(3, "O19"),
        "1/364 2/364 3/364": ISLAND | near(2, "Q25"),
    },
    "17.5": {
        "1/JR16 PPP7 Eng/JR16": SHORE | near(1, "I14") | near(4, "J10") | near(5, "E13") | near(7, "A21"),
        "Mtr/JR16a Mtr/JR16b Mtr/JR16c": near(5, "E13") | near(7, "A21"),
        "1/718": at("S11"),
        "IG/609": at("N16"),
        "1/609 2/609 3/609": FRONT | ROADSIDE | REAR,
        "Mtr/609": FRONT | REAR,
        "1/364 2/364 3/364": ISLAND | ROADSIDE | REAR,
        "Mtr/364 IG/364 1/139AT 2/139AT": REAR,
    },
    "17.6": CROSSING,
    "17.6a": {who: hexes - (columns("A", "O") & rows(25, 31)) for who, hexes in CROSSING.items()},
    "17.7": CROSSING | {"2/364 Mtr/364": near(5, "O21 O22")},
    "17.8": THE_364TH | {"1/609": near(2, "O19"), "1/ErP10 ErP112 8/3/JR16 MG/3/JR16a Mtr/JR16a": SHORE},
    "17.9": CENTRE
    | {"5/2/609 6/2/609 Mtr/609": near(1, "P17"), "1/609 IG/609 3/139AT": near(2, "O19") | columns("M", "N")},
    "17.10": NORTH
    | {
        "2/718": near(1, "S11"),
        "3/718": near(1, "P7"),
        "2/609": near(3, "X12"),
        "Mtr/718 IG/718": near(1, "S11 P7") | near(3, "X12"),
    },
    "17.11": NORTH | {"2/718 3/718 Mtr/718 IG/718": columns("O", "X")},
    "17.12": {
        "609 364 2/718 3/718 139AT": near(3, "S11 O19 Q25")
        | near(6, "U5 U6")
        | near(2, f"P15 M16 {KOTISAARI}")
        | road("O19", "X28"),
        "1/JR16 ErP9 AT/JR16 Pajari": near(1, f"K7 J10 F21 {VILLAGE}") | near(5, "E13") | ISLAND,
    },
    "17.13": THE_364TH
    | CENTRE
    | {
        "2/718": near(1, "S11"),
        "3/718": near(1, "P7"),
        "Mtr/718 IG/718": near(2, "S11"),
        "5/2/609 6/2/609 Mtr/609": at("O19 O18 P18 P17 Q16"),
        "1/609 IG/609 3/139AT": near(3, "O19 P15"),
        "1/JR16": near(1, "K7"),
        "2/ErP9": at("K9"),
        "3/ErP9": at("K10"),
        "1/ErP9": at("J11"),
        "8/3/JR16 9/3/JR16 MG/3/JR16a MG/3/JR16b 1/ErP10 Mtr/JR16c": SHORE,
        "ErP112": near(1, "F21"),
    },
    "17.14": {
        "13/KT-Pr 1/JR16 Mtr/JR16a": near(4, "O19") | near(2, "Q25"),
        "PPP7 3/ErP112 8/3/JR37": at(f"{VILLAGE} F21") | near(4, "M16"),
        "MG/ErP9": at("F21"),
    },
    "17.15": CAMPAIGN | {"1/JR16 Mtr/JR16a": near(4, "O19 R27")},
    "17.16": {"PPP7 MG/ErP9 3/ErP112 8/3/JR37": set(HEXES) - at("X28")},
}


@pytest.mark.parametrize("number", AREAS)
def test_setup_areas_are_the_playbooks_less_lake_and_closed_hexes(number):
    config = Game.new(load_scenario(number)).view(None).config
    setups = {side: Setup(config, side, {}) for side in SIDES}
    for who, hexes in AREAS[number].items():
        for id_ in units(who):
            side = COUNTERS[id_].side
            expected = (hexes - LAKE) & config.sides[side].open_hexes
            assert setups[side].hexes_for(id_, Draft()) == expected, id_


@pytest.mark.parametrize("options", [(), ("all",)])
@pytest.mark.parametrize("number", NUMBERS)
def test_the_suggestion_is_used_exactly_as_written(number, options):
    view = opening(number, options)
    for side in SIDES:
        hint, setup = view.config.scenario.army(side).suggested, Setup(view.config, side, {})
        written = {id_: parse_hex(name) for name, who in hint.hexes.items() for id_ in setup.named(who)}
        assert {u.id: u.hex for u in view.units_of(side)} == setup.fixed_hexes() | written
        reduced = {u.id for u in view.units_of(side) if u.reduced}
        assert reduced == {*setup.start_reduced, *setup.named(hint.reduced)}
        assert {h for h, works in view.dug_in_markers.items() if works.side == side} == area(hint.dug_in)


def test_the_campaign_suggests_the_historical_positions():
    view = opening("17.1")
    kinds = {
        h: sorted(u.counter.kind for u in view.units_at(parse_hex(h)))
        for h in ["O23", "O22", "O21", "L22", "O18"]
    }
    company = ["infantry"]
    assert kinds == {
        "O23": ["leader", "mg", "mg"],
        "O22": company,
        "O21": company,
        "L22": company,
        "O18": ["mortar"],
    }


@pytest.mark.parametrize("number", NUMBERS)
def test_a_shipped_file_is_sound_and_has_what_the_chooser_shows(number):
    scenario = load_scenario(number)
    assert parse_scenario(scenario.model_dump(mode="json", exclude_defaults=True), number) == scenario
    assert scenario.summary
    assert scenario.minutes
    assert "**Finns:**" in scenario.briefing
    assert "**Soviets:**" in scenario.briefing
    others = [s for s in shipped_scenarios() if s.id != number]
    assert all(s.briefing != scenario.briefing and s.title != scenario.title for s in others)
