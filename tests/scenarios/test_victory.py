"""Each scenario's victory terms, with the figures of Playbook 17."""

import pytest

from redwinter.engine import Exit, TakePark, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.authoring import scenario_from
from redwinter.engine.queries.board import HEXES, hex_name
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.position import State, opening_position
from redwinter.engine.queries.victory import final_outcome, score, score_lines
from tests.engine.table import attack, fire, move, odds, play_until
from tests.scenarios.playbook import FIRST_SEVEN, KOTISAARI, MAIN_ROAD, NUMBERS, VILLAGE, opening

ev = ev
CAMPAIGNS = ["17.1", "17.12", "17.13", "17.14"]
PLACES = {
    "first seven": FIRST_SEVEN,
    "six of seven": FIRST_SEVEN[:-4],
    "Kivisalmi": "O21 O22",
    "half Kivisalmi": "O22",
    "Kotisaari": KOTISAARI,
    "some Kotisaari": "L22 K22",
    "Hotel": "M16",
    "Gravel Pits": "L16",
    "Hevossalmi": "J16 K15",
    "half Hevossalmi": "K15",
    "Hirvasvaara": "S11",
    "village": VILLAGE,
    "Lutikkamökki": "E13",
    "source": "A13",
    "O19": "O19",
}
NOTHING = [0] * len(PLACES)
CAMPAIGN_PRICES = [5, 0, 5, 0, 10, 5, 15, 10, 10, 0, 10, 40, 10, 10, 0]
# What each of PLACES pays the Soviets, and the Finns.
PRICES = {
    **dict.fromkeys(CAMPAIGNS, (CAMPAIGN_PRICES, NOTHING)),
    "17.2": ([0, 0, 0, 0, 2, 0, 4, 2, 2, 0, 0, 8, 0, 0, 0], NOTHING),
    "17.3": tuple([5, 0, 5, 0, 6, 3, 10, 6, 5, 2, 5, village, 5, 5, 0] for village in (16, 8)),
    "17.4": tuple([5, 0, 3, 0, 5, 2, 6, 4, 5, 2, 3, village, 5, 5, 0] for village in (16, 8)),
    "17.5": tuple([5, 0, 3, 0, 5, 3, 6, 4, 5, 2, 3, village, 5, 5, 0] for village in (16, 8)),
    "17.9": ([0, 0, 0, 0, 0, 0, 10, 5, 0, 0, 0, 0, 0, 0, 5], NOTHING),
    "17.10": tuple([0] * 10 + [farm, 0, 0, 0, 0] for farm in (2, 4)),
    "17.11": tuple([0] * 10 + [farm, 0, 0, 0, 0] for farm in (4, 2)),
    "17.15": ([0, 0, 4, 2] + [0] * 11, NOTHING),
    **dict.fromkeys(["17.6", "17.6a", "17.7", "17.8", "17.16"], (NOTHING, NOTHING)),
}


def table(number, soviet=None, finnish=None, holder=None, holds=""):
    """A position for scoring. `holder` controls the hexes of `holds` and no others."""
    view = State.before_setup(opening(number).config)
    for side, places in (("soviet", soviet), ("finnish", finnish)):
        for place, words in (places or {}).items():
            for word in words.split():
                id_ = word.removesuffix("-")
                ev.Flipped(id_, word != id_, "setup").apply(view)
                if place[0].isupper():
                    ev.Placed(side, (id_,), parse_hex(place), "setup").apply(view)
                else:
                    ev.SetAside(side, (id_,), place, "setup").apply(view)
    if holder:
        ev.ControlChanged(ENEMY[holder], HEXES).apply(view)
        ev.ControlChanged(holder, hexes(holds)).apply(view)
    return view


def gain(number, side, events=(), **places):
    """What these units and events add to the side's score."""
    view = table(number, **places)
    for event in events:
        event.apply(view)
    return score(view)[side] - score(table(number))[side]


def dead(ids):
    return [ev.Eliminated(id_, 0, "result", False) for id_ in ids.split()]


def play_out(game):
    game.own_dice = False
    while game.decision:
        game.submit(game.decision.default)
    return game.outcome


@pytest.mark.parametrize("number", NUMBERS)
def test_what_each_place_is_worth(number):
    for side, prices in zip(("soviet", "finnish"), PRICES[number], strict=True):
        paid = {name: score(table(number, holder=side, holds=at))[side] for name, at in PLACES.items()}
        assert paid == dict(zip(PLACES, prices, strict=True)), side


@pytest.mark.parametrize(
    ("number", "holds", "vps"),
    [
        ("17.1", "M16", 8),  # 15 halved, rounded up
        ("17.1", "M16 O21 O22", 10),  # (15 + 5) / 2, not 8 + 3
        ("17.1", FIRST_SEVEN, 5),
        ("17.2", f"M16 L16 {VILLAGE}", 3 + 8),
        ("17.3", "M16 L16", 9 + 5),
        ("17.3", "J16 K15 H19 H20 H21", 4 + 3 * 1),
        ("17.4", KOTISAARI, 4),
        ("17.5", "S11 O21 O22", 3),
        ("17.5", "S11", 2),
    ],
)
def test_soviet_objectives_out_of_supply(number, holds, vps):
    view = table(number, finnish={"X28": "1/PPP7"}, holder="soviet", holds=holds)
    assert score(view)["soviet"] == vps


@pytest.mark.parametrize(
    ("number", "side", "holds", "vps"),
    [
        ("17.3", "finnish", f"E13 {VILLAGE}", 4 + 0),
        ("17.9", "soviet", "M16 L16", 15),
        ("17.10", "finnish", "S11", 2),
        ("17.10", "soviet", "S11", 1),
        ("17.11", "finnish", "S11", 2),
        ("17.11", "soviet", "S11", 4),
    ],
)
def test_objectives_with_the_enemy_on_the_supply_source(number, side, holds, vps):
    source = hex_name(opening(number).config.sides[side].sources[0])
    blocker = {"soviet": {source: "1/1/609"}} if side == "finnish" else {"finnish": {source: "1/PPP7"}}
    assert score(table(number, holder=side, holds=holds, **blocker))[side] == vps


FINNISH_LOSSES = [
    {"dead_pool": "1/PPP7"},
    {"eliminated": "MG/ErP9"},
    {"eliminated": "Mtr/JR16a"},
    {"eliminated": "MG/ErP112"},
    {"eliminated": "AT/JR16"},
    {"eliminated": "Eng/JR16"},
    {"A1": "1/PPP7-"},
    {"removed": "Pajari 5/KTR12 2/PPP7", "exited": "1/PPP7"},
]
SOVIET_LOSSES = [
    {"dead_pool": "1/1/609"},
    {"eliminated": "MG/1/609"},
    {"eliminated": "IG/609"},
    {"eliminated": "Mtr/609"},
    {"eliminated": "1/1/139AT"},
    {"eliminated": "T-37"},
    {"X1": "1/1/609-"},
    {"X1": "T-37-"},
]
NO_VPS = [0] * 8
KILLS_ONLY = ([3, 3, 2, 2, 1, 1, 0, 0], [3, 3, 2, 2, 1, 3, 0, 0])
TO_SOVIETS, TO_FINNS = [3, 3, 2, 2, 1, 1, 1, 0], [3, 3, 2, 2, 1, 3, 1, 1]
LOSS_PRICES = {
    **dict.fromkeys(CAMPAIGNS, KILLS_ONLY),
    "17.2": ([9, 9, 6, 6, 3, 3, 3, 0], TO_FINNS),
    **dict.fromkeys(["17.3", "17.4"], ([6, 6, 4, 4, 2, 2, 2, 0], TO_FINNS)),
    **dict.fromkeys(["17.5", "17.9"], (TO_SOVIETS, TO_FINNS)),
    **dict.fromkeys(["17.10", "17.11"], ([1, 1, 0, 1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0])),
    "17.15": (TO_SOVIETS, [3, 3, 2, 2, 1, 9, 1, 3]),
    **dict.fromkeys(["17.6", "17.6a", "17.7", "17.8", "17.16"], (NO_VPS, NO_VPS)),
}


@pytest.mark.parametrize("number", NUMBERS)
def test_what_each_loss_is_worth(number):
    to_soviets = [gain(number, "soviet", finnish=loss) for loss in FINNISH_LOSSES]
    to_finns = [gain(number, "finnish", soviet=loss) for loss in SOVIET_LOSSES]
    assert (to_soviets, to_finns) == LOSS_PRICES[number]


@pytest.mark.parametrize(
    ("number", "soviet", "finnish"),
    [
        ("17.2", 15, 0),  # five reduced Finns
        ("17.9", 5 + 10 + 5, 2),
        ("17.13", 5 + 5 + 10 + 15 + 10 + 10, 12),  # the road, Kivisalmi, Kotisaari, Hotel, pits, farm; 1/718
        ("17.15", 5, 0),
    ],
)
def test_the_score_as_play_begins(number, soviet, finnish):
    assert score(opening(number)) == {"soviet": soviet, "finnish": finnish}


@pytest.mark.parametrize("number", NUMBERS)
def test_one_time_awards(number):
    parks = number in [*CAMPAIGNS, "17.3", "17.4", "17.5"]
    assert gain(number, "soviet", [ev.ParkTaken("finnish")]) == 5 * parks
    assert gain(number, "finnish", [ev.ParkTaken("soviet")] * 2) == 5 * (parks or number == "17.15")
    assert gain(number, "soviet", [ev.Noted("soviet_main_road")]) == 10 * (number in CAMPAIGNS)


def test_wrecking_the_park_pays_5_and_the_company_given_up_pays_nothing():
    finns = {"W27": "1/1/JR16", "F18": "2/1/JR16"}
    game = position(9, {"M16": "1/1/609"}, finns, scenario="17.1", phasing="finnish")
    move(game, "1/1/JR16", "X28")
    game.submit(TakePark("1/1/JR16"))
    assert score(game.view(None)) == {"soviet": 15 + 10, "finnish": 5}  # the Hotel, and the pits beside it


@pytest.mark.parametrize(("number", "vps"), [("17.2", 2), ("17.15", 2), ("17.3", 0)])
def test_only_finished_finnish_markers_in_the_village_score(number, vps):
    finns = {"H19": "1/PPP7", "I17": "2/PPP7", "H20": "3/PPP7", "F21": "MG/ErP9"}
    markers = [ev.Dug("finnish", parse_hex(h), h != "H20") for h in finns]
    assert gain(number, "finnish", markers, finnish=finns) == vps
    assert gain(number, "finnish", [ev.Dug("soviet", parse_hex("H19"), True)]) == 0


@pytest.mark.parametrize("number", ["17.10", "17.11"])
def test_full_companies_and_mgs_score_half_a_point_for_leaving_at_q16(number):
    leaving = ("2/1/609", "7/3/718", "8/3/718", "MG/3/718", "Mtr/718")
    soviets = {"Q16": "2/1/609 7/3/718 8/3/718- MG/3/718 Mtr/718", "S11": "4/2/718"}
    game = position(28, soviets, {"F10": "1/ErP9"}, scenario=number)
    before = score(game.view(None))
    game.submit(Exit(leaving))
    assert score(game.view(None)) == before | {"soviet": before["soviet"] + 1.5}


@pytest.mark.parametrize("number", ["17.10", "17.11"])
@pytest.mark.parametrize(
    ("finns", "terms", "vps"),
    [
        ({}, {}, 0),
        ({"eliminated": "Kitchen1/JR16"}, {}, 0),
        ({"eliminated": "2/ErP9"}, {}, 1 + 0.5),
        ({}, {"exits_score_alone": True}, 0.5),
        ({}, {"objectives": (), "losses": ()}, 0.5),
    ],
)
def test_without_hirvasvaara_an_exit_needs_a_kill(number, finns, terms, vps):
    scenario = load_scenario(number)
    scenario = scenario.model_copy(update={"victory": scenario.victory.model_copy(update=terms)})
    game = position(28, {"Q16": "2/1/609", "X1": "4/2/718"}, {"S11": "1/ErP9", **finns}, scenario=scenario)
    game.submit(Exit(("2/1/609",)))
    assert score(game.view(None))["soviet"] == vps


@pytest.mark.parametrize("box", ["exited", "removed"])
def test_a_unit_that_left_by_choice_or_in_retreat_still_scores_as_reduced(box):
    assert gain("17.2", "soviet", finnish={box: "1/PPP7- 2/PPP7"}) == 3
    assert gain("17.2", "finnish", soviet={box: "1/1/609-"}) == 1
    assert gain("17.1", "soviet", finnish={box: "1/PPP7-"}) == 0


def test_the_reduced_finns_of_17_2_cannot_walk_away_from_their_15_vps():
    finns = {"A13": "1/PPP7- 2/PPP7- 3/PPP7-", "F18": "1/ErP112- 2/ErP112-"}
    game = position(1, {"X28": "1/1/609"}, finns, scenario="17.2", phasing="finnish")
    game.submit(Exit(("1/PPP7", "2/PPP7", "3/PPP7")))
    assert score(game.view(None))["soviet"] == 15
    assert score(opening_position(scenario_from(game.view(None))[0]))["soviet"] == 15


@pytest.mark.parametrize("number", CAMPAIGNS)
@pytest.mark.parametrize(
    ("total", "winner", "level"),
    [
        *[(40, "soviet", "major"), (39, "soviet", "minor"), (20, "soviet", "minor")],
        *[(19, None, ""), (1, None, "")],
        *[(0, "finnish", "minor"), (-19, "finnish", "minor"), (-20, "finnish", "major")],
    ],
)
def test_the_campaigns_levels(number, total, winner, level):
    view = table(number)
    ev.BidPaid("soviet" if total > 0 else "finnish", abs(total)).apply(view)
    outcome = final_outcome(view)
    assert (outcome.winner, outcome.level) == (winner, level)


def road_all_but_a13(number, turn, finn="F6"):
    holds = MAIN_ROAD.removeprefix("A13 ")
    return position(turn, {"C13": "1/1/609"}, {finn: "1/PPP7"}, scenario=number, soviet_holds=holds)


@pytest.mark.parametrize(("number", "turn"), [("17.3", 9), ("17.4", 9), ("17.5", 15)])
def test_the_whole_main_road_wins_at_once(number, turn):
    game = road_all_but_a13(number, turn)
    move(game, "1/1/609", "B13")
    assert game.outcome.winner == "soviet"


@pytest.mark.parametrize("number", CAMPAIGNS)
def test_in_a_campaign_the_road_must_be_held_through_the_enemys_turn(number):
    game = road_all_but_a13(number, 29)
    move(game, "1/1/609", "B13")
    assert not game.outcome
    assert "soviet_main_road" in game.view(None).facts
    outcome = play_out(game)
    assert (outcome.winner, outcome.level, game.view(None).phasing) == ("soviet", "decisive", "finnish")


def test_the_finns_break_the_road_in_time_but_the_award_stays():
    game = road_all_but_a13("17.1", 9, finn="G12")
    move(game, "1/1/609", "B13")
    play_until(game, 9, "action", "finnish")
    move(game, "1/PPP7", "F13")
    play_until(game, 10, "action", "soviet")
    assert ("The whole main road, once held", 10) in [
        (s.label, s.points) for s in score_lines(game.view(None))
    ]


@pytest.mark.parametrize(("number", "level"), [("17.3", ""), ("17.1", "decisive")])
def test_the_finns_too_can_win_by_the_road(number, level):
    game = position(9, {"F6": "1/1/609"}, {"V28": "1/PPP7"}, scenario=number, phasing="finnish")
    move(game, "1/PPP7", "W27")
    assert bool(game.outcome) == (number == "17.3")
    assert (play_out(game).winner, game.outcome.level) == ("finnish", level)


@pytest.mark.parametrize(
    ("number", "side", "earlier", "victim", "wins"),
    [
        *((n, "finnish", "2/1/364 MG/1/364", "1/1/364-", True) for n in ("17.6", "17.6a", "17.7", "17.8")),
        ("17.6", "finnish", "2/1/364 Mtr/364 1/1/139AT", "1/1/364-", False),
        ("17.6", "finnish", "2/1/364 MG/1/364", "1/1/364", False),
        ("17.6", "soviet", "8/3/JR16 MG/3/JR16a", "7/3/JR16-", False),
        ("17.8", "soviet", "8/3/JR16 MG/3/JR16a", "7/3/JR16-", True),
        ("17.8", "soviet", "8/3/JR16 Mtr/JR16a", "7/3/JR16-", False),
        ("17.16", "finnish", "Mtr/609", "1/1/364-", True),
        ("17.16", "soviet", "MG/ErP9", "1/PPP7-", True),
        ("17.16", "soviet", "", "1/PPP7-", False),
    ],
)
def test_wins_by_kills(number, side, earlier, victim, wins):
    """A mortar that spots for itself and rolls 12 costs the victim a step."""
    mortar, enemy = ("Mtr/JR16b", "soviet") if side == "finnish" else ("Mtr/718", "finnish")
    places = {side: {"G22": mortar}, enemy: {"I23": victim}}
    turn = {"17.8": 30, "17.16": 2}.get(number, 22)
    game = position(turn, **places, scenario=number, phase="combat", phasing=side, events=dead(earlier))
    fire(game, mortar, "I23")
    roll(game, 12)
    assert (game.outcome.winner if game.outcome else None) == (side if wins else None)


@pytest.mark.parametrize(("number", "turn"), [("17.6", 20), ("17.7", 22), ("17.8", 27)])
def test_any_finn_in_x28_wins(number, turn):
    finns = {"V28": "Mtr/JR16a"}
    game = position(turn, {"K21": "1/1/364"}, finns, scenario=number, phasing="finnish")
    move(game, "Mtr/JR16a", "W27 X28")
    assert game.outcome.winner == "finnish"


@pytest.mark.parametrize("number", ["17.6", "17.6a", "17.7"])
@pytest.mark.parametrize(
    ("soviets", "winner"),
    [
        ({"H21": "1/1/364-"}, "soviet"),
        ({"I17": "MG/1/364"}, "soviet"),
        ({"H21": "Mtr/364 1/1/139AT"}, None),
        ({"I21": "1/1/364"}, None),
        ({"F21": "1/1/364"}, None),
    ],
)
def test_the_soviets_need_a_company_or_mg_in_the_village_at_the_end(number, soviets, winner):
    turn = opening(number).last_turn
    game = position(turn, soviets, {"C20": "7/3/JR16"}, scenario=number)
    assert not game.outcome
    assert play_out(game).winner == winner


@pytest.mark.parametrize(("soviet_hex", "at_once"), [("T22", True), ("K20", False)])
def test_kotisaari_is_won_by_an_empty_island_and_the_bridge(soviet_hex, at_once):
    game = position(30, {soviet_hex: "1/1/139AT"}, {"O19": "8/3/JR16"}, scenario="17.8", phasing="finnish")
    move(game, "8/3/JR16", "O20 O21")
    assert bool(game.outcome) == at_once
    assert play_out(game).winner == ("finnish" if at_once else "soviet")


@pytest.mark.parametrize("number", ["17.10", "17.11"])
@pytest.mark.parametrize(("runner", "wins"), [("7/3/718", True), ("Mtr/718", True), ("7/3/718-", False)])
def test_a_full_strength_soviet_in_a13_wins(number, runner, wins):
    game = position(28, {"B13": runner, "S11": "4/2/718"}, {"K7": "1/ErP9"}, scenario=number)
    move(game, runner.removesuffix("-"), "A13")
    assert (game.outcome.winner if game.outcome else None) == ("soviet" if wins else None)


@pytest.mark.parametrize(("losses", "wins"), [("MG/1/609 1/1/139AT", True), ("MG/1/609 Mtr/609", False)])
def test_the_bridge_wins_at_the_narrows_unless_the_soviets_are_behind(losses, wins):
    """The bridge itself is 4 VPs, against 4 or 5 for the losses."""
    game = position(3, {"O23": "1/1/609", "eliminated": losses}, {"F18": "7/3/JR16"}, scenario="17.15")
    move(game, "1/1/609", "O22")
    assert (game.outcome.winner if game.outcome else None) == ("soviet" if wins else None)


@pytest.mark.parametrize(("soviet_hex", "winner"), [("N17", "soviet"), ("O18", "finnish")])
def test_overrun_goes_to_whoever_controls_the_hotel(soviet_hex, winner):
    game = position(4, {soviet_hex: "1/1/609"}, {"F18": "1/PPP7"}, scenario="17.16")
    assert not game.outcome
    assert play_out(game).winner == winner


def test_when_both_sides_reach_their_kills_in_one_combat_the_defenders_loss_comes_first():
    soviets, finns = {"R27": "1/1/609-"}, {"Q26": "1/PPP7-"}
    game = position(4, soviets, finns, scenario="17.16", phase="combat", events=dead("MG/ErP9 Mtr/609"))
    attack(game, "1/1/609", "Q26")
    assert odds(game).column == "2:1"
    roll(game, 7)  # 1/1
    game.submit(next(option for option in game.decision.options if not option.retreat))
    assert game.outcome.winner == "soviet"
