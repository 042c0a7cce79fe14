"""Each scenario's frame, forces, stores and reinforcements, against Playbook 17 and the rulings on it."""

import pytest

from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.board import hex_name, within
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.scenarios import shipped_scenarios
from tests.scenarios.playbook import NUMBERS, at, columns, having, opening, rows, set_up, units

CAMPAIGN_FINNS = "1/JR16 Mtr/JR16a PPP7 8/3/JR37 3/ErP112 MG/ErP9"
WEARY_FINNS = "PPP7 8/3/JR37 3/ErP112"
FOUR_GUNS = "1/139AT 2/139AT"
NORTH_FINNS = "1/1/JR16 2/1/JR16 MG/1/JR16a MG/1/JR16b ErP9"
RESERVE = "Mtr/JR16a Mtr/JR16b Eng/JR16 AT/JR16 PPP7 8/3/JR37 Prov/TF-P"
LAST_DAY_FINNS = f"1/JR16 2/JR16 3/JR16 Mtr/JR16c ErP9 ErP10 ErP112 Pajari {RESERVE}"
LAST_DAY_SOVIETS = "609 364 2/718 3/718 Mtr/718 IG/718 139AT"

# The Finns, and the Soviets, that start on the map.
FORCES = {
    "17.1 17.2 17.3": (f"{CAMPAIGN_FINNS} Pajari", "1/609 2/609"),
    "17.4": (f"{CAMPAIGN_FINNS} 2/JR16 3/JR16", f"609 364 {FOUR_GUNS}"),
    "17.5": (
        f"{CAMPAIGN_FINNS} Pajari 2/JR16 3/JR16 1/ErP112 2/ErP112 Mtr/JR16b Mtr/JR16c Eng/JR16",
        f"609 364 1/718 {FOUR_GUNS}",
    ),
    "17.6 17.6a 17.7": ("3/JR16 Mtr/JR16a", f"1/364 2/364 Mtr/364 {FOUR_GUNS}"),
    "17.8": ("1/ErP10 ErP112 8/3/JR16 9/3/JR16 MG/3/JR16a MG/3/JR16b Mtr/JR16a", f"364 1/609 {FOUR_GUNS}"),
    "17.9": (f"2/ErP10 3/ErP10 2/JR16 Pajari 7/3/JR16 {RESERVE}", "609 3/139AT"),
    "17.10": (NORTH_FINNS, "2/718 3/718 2/609 Mtr/718 IG/718"),
    "17.11": (NORTH_FINNS, "2/718 3/718 Mtr/718 IG/718"),
    "17.12 17.13": (LAST_DAY_FINNS, LAST_DAY_SOVIETS),
    "17.14": (f"{CAMPAIGN_FINNS} Pajari 13/KT-Pr", ""),
    "17.15": (f"{CAMPAIGN_FINNS} Pajari", ""),
    "17.16": (f"{WEARY_FINNS} MG/ErP9 Pajari", ""),
}
# Turns, Player One, who sets up first, rows in play.
FRAMES = {
    "17.1 17.14": (1, 32, "soviet", "finnish", 1, 31),
    "17.2": (1, 5, "soviet", "finnish", 1, 31),
    "17.3": (1, 12, "soviet", "finnish", 1, 31),
    "17.4": (6, 12, "soviet", "finnish", 1, 31),
    "17.5": (13, 25, "soviet", "finnish", 1, 31),
    "17.6 17.6a": (19, 22, "soviet", "finnish", 16, 31),
    "17.7": (22, 25, "soviet", "finnish", 16, 31),
    "17.8": (27, 32, "finnish", "soviet", 16, 31),
    "17.9": (27, 30, "finnish", "soviet", 13, 19),
    "17.10 17.11": (27, 31, "finnish", "soviet", 1, 16),
    "17.12 17.13": (27, 32, "finnish", "soviet", 1, 31),
    "17.15 17.16": (1, 4, "soviet", "finnish", 1, 31),
}
# For the Finns, then the Soviets: the units that must start reduced, and how many more the player reduces.
REDUCED = {
    "17.1 17.2 17.3 17.15": (WEARY_FINNS, 0, "", 0),
    "17.4": ("", 4, "", 4),  # the fourth Finn is the suggested second unit in the Gravel Pits
    "17.5": ("", 4, "", 2),
    "17.6 17.6a": ("", 0, "", 3),
    "17.7": ("", 0, "", 0),
    "17.8": ("", 0, "2/364 1/609", 0),
    "17.9": ("", 0, "MG/2/609", 1),
    "17.10": ("MG/1/JR16a MG/1/JR16b", 0, "2/718 MG/2/609", 2),
    "17.11": ("MG/1/JR16a MG/1/JR16b", 0, "2/718", 0),
    "17.12": ("", 2, "", 10),
    "17.13": ("MG/1/JR16a MG/1/JR16b", 0, "2/718 2/364 MG/2/609", 1),
    "17.14": ("3/ErP112 8/3/JR37", 2, "", 0),
    "17.16": (f"{WEARY_FINNS} MG/ErP9", 0, "", 0),
}
ALL_GUNS = [76, 76, 76, 122, 122, 152]
# For the Finns, then the Soviets: off-map guns, and ammo before the first turn's.
ARTILLERY = {
    "17.1 17.2 17.3 17.14 17.15 17.16": ([76, 76], 3, [], 10),
    "17.4": ([76, 76], 2, [76, 76, 76], 2),
    "17.5": ([76, 76], 1, ALL_GUNS, 1),
    "17.6 17.6a 17.7": ([76, 76], 4, [76, 76, 122, 122, 152], 6),
    "17.8": ([76], 2, [76, 122], 2),
    "17.9": ([76, 76], 4, [76, 122, 152], 2),
    "17.10 17.11": ([76], 2, [76], 2),
    "17.12 17.13": ([76] * 4, 8, ALL_GUNS, 4),
}
FINNISH_TRACK = {
    "1 A13": "3/JR16",
    "3 A13": "4/2/JR16",
    "4 A13": "5/2/JR16 6/2/JR16",
    "5 A13": "MG/2/JR16a MG/2/JR16b",
    "6 A13": "1/ErP112 2/ErP112",
    "8 A13": "Mtr/JR16b Mtr/JR16c Eng/JR16",
    "15 A13": "AT/JR16",
    "15": "7/KTR6 8/KTR6",
    "22 A13": "1/ErP10 MG/ErP112",
    "25 A13": "2/ErP10 3/ErP10 1/ErP9 2/ErP9 3/ErP9",
    "28 A13": "Obuhov",
}
FLANK_MARCH = {"11 X1": "1/718", "13 X1": "2/718", "14 X1": "3/718 Mtr/718 IG/718 3/139AT"}
SOVIET_TRACK = FLANK_MARCH | {
    "1 X28": "3/609 Mtr/609 IG/609",
    "2 X28": "1/364",
    "2": "1/47 2/47",
    "3 X28": "2/364 3/364 Mtr/364 IG/364",
    "4 X28": FOUR_GUNS,
    "5": "3/47",
    "8": "354",
}
TWO_TURNS_LATE = {"1 X28": "1/609 2/609", "3 X28": "3/609 Mtr/609 IG/609", "4 X28": "1/364", "4": "1/47 2/47"}
ARMORED_COLUMN = TWO_TURNS_LATE | {"2 X28": "BA-10 T-26m31 T-26m33"}


def between(first, last, track):
    return {when: who for when, who in track.items() if first <= int(when.split()[0]) <= last}


# "Turn and entry hex": who comes. 17.2 keeps the whole track, so that it can be carried on.
ARRIVALS = {
    "17.1 17.2": (FINNISH_TRACK, SOVIET_TRACK),
    "17.3": (between(1, 12, FINNISH_TRACK), between(1, 12, SOVIET_TRACK)),
    "17.4": (between(6, 12, FINNISH_TRACK), between(6, 12, SOVIET_TRACK)),
    "17.5": (between(13, 25, FINNISH_TRACK), between(13, 25, SOVIET_TRACK)),
    "17.6 17.6a 17.7": ({}, {}),
    "17.8": ({"29 F16": "7/3/JR16"}, {}),
    "17.9": ({"28 A13": "Obuhov"}, {"29 O19": "T-26m31"}),
    "17.10 17.11": ({"28 F16": "3/1/JR16"}, {"28 Q16": "2/1/609"}),
    "17.12": ({"28 A13": "Obuhov"}, {}),
    "17.13": ({"28 A13": "Obuhov"}, {"28 X28": "T-26m31"}),
    "17.14": (
        FINNISH_TRACK,
        FLANK_MARCH
        | TWO_TURNS_LATE
        | {"5 X28": "2/364 3/364 Mtr/364 IG/364", "6 X28": FOUR_GUNS, "7": "3/47", "10": "354"},
    ),
    "17.15": (between(1, 4, FINNISH_TRACK) | {"1 A13": "3/JR16 AT/JR16"}, ARMORED_COLUMN),
    "17.16": ({}, ARMORED_COLUMN),
}
# With 20.8: kitchens on the map, and kitchens due on turn 8.
KITCHENS = {
    "17.1 17.2 17.3 17.4 17.14": (0, 2),
    "17.5 17.6 17.6a": (2, 0),
    "17.7 17.8 17.9 17.10 17.11 17.12 17.13": (1, 0),
    "17.15 17.16": (0, 0),
}
every_scenario = pytest.mark.parametrize("number", NUMBERS)


def row(table, number):
    (found,) = (value for key, value in table.items() if number in key.split())
    return found


def laid_out(number):
    """The table as the first side begins its setup."""
    return Game.new(load_scenario(number)).view(None)


def test_the_game_ships_the_playbooks_scenarios_in_its_order_and_then_our_own():
    assert [scenario.id for scenario in shipped_scenarios()] == [*NUMBERS, "HS1"]


@every_scenario
def test_turns_order_of_play_and_play_area(number):
    first, last, player_one, sets_up_first, north, south = row(FRAMES, number)
    assert Game.new(load_scenario(number)).decision.side == sets_up_first
    view = opening(number)
    assert (view.turn, view.last_turn, view.phasing) == (first, last, player_one)
    assert view.config.hexes == rows(north, south)


@every_scenario
def test_forces_on_the_map(number):
    finns, soviets = row(FORCES, number)
    view = opening(number)
    assert having(view, "finnish", "map") == units(finns)
    assert having(view, "soviet", "map") == units(soviets)
    dead = {u.id for u in view.units.values() if u.status in ("eliminated", "dead_pool")}
    assert dead == having(view, "soviet", "eliminated") == units("1/718" * (number in ("17.12", "17.13")))


@every_scenario
def test_reduced_units(number):
    finns, more_finns, soviets, more_soviets = row(REDUCED, number)
    for side, fixed, more in (("finnish", finns, more_finns), ("soviet", soviets, more_soviets)):
        assert {u.id for u in laid_out(number).units.values() if u.reduced and u.side == side} == units(fixed)
        assert sum(u.reduced for u in opening(number).units_of(side)) == len(units(fixed)) + more


@every_scenario
def test_artillery_and_ammo(number):
    view = laid_out(number)
    guns = {side: sorted(u.counter.calibre for u in view.units_of(side, "support")) for side in SIDES}
    found = (guns["finnish"], view.ammo["finnish"], guns["soviet"], view.ammo["soviet"])
    assert found == row(ARTILLERY, number)


@every_scenario
def test_reinforcements(number):
    for side, schedule in zip(("finnish", "soviet"), row(ARRIVALS, number), strict=True):
        due = {
            u.id: str(u.arrival.turn) + f" {hex_name(u.arrival.hex)}" * bool(u.arrival.hex)
            for u in laid_out(number).units_of(side, "waiting")
        }
        assert due == {id_: when for when, who in schedule.items() for id_ in units(who)}


@every_scenario
def test_field_kitchens(number):
    kitchens = [u for u in opening(number, ("all",)).units.values() if u.counter.kind == "field_kitchen"]
    assert {u.hex for u in kitchens if u.hex} <= at("A13 B13 C13 D13 E13 F14 F15 F16 F17")
    due = sum(u.status == "waiting" and u.arrival.turn == 8 for u in kitchens)
    assert (sum(u.status == "map" for u in kitchens), due) == row(KITCHENS, number)


@pytest.mark.parametrize(
    ("number", "soviet_ground"),
    [(n, at("X28")) for n in ("17.1", "17.2", "17.3", "17.14", "17.15", "17.16")]
    + [("17.4", columns("K", "X") & rows(16, 31))]
    + [(n, columns("K", "X")) for n in NUMBERS[4:14]],
)
def test_control_at_the_start(number, soviet_ground):
    view = opening(number)
    soviets, finns = ({u.hex for u in view.units_of(side)} for side in ("soviet", "finnish"))
    red, white = within(1, soviets), within(1, finns)
    expected = (soviet_ground | (red - white) | soviets) - (white - red) - finns
    assert {h for h in view.config.hexes if view.owner(h) == "soviet"} == expected & view.config.hexes


@pytest.mark.parametrize(("number", "soviet", "finnish"), [("17.4", 8, 6), ("17.5", 11, 5), ("17.12", 4, 8)])
def test_ammo_once_both_sides_have_had_their_first_reset(number, soviet, finnish):
    game = set_up(number)
    while (view := game.view(None)).phasing == view.first_player or view.phase == "reset":
        game.submit(game.decision.default)
    assert view.ammo == {"soviet": soviet, "finnish": finnish}
