"""Setting up by hand: each test spoils or varies a suggested setup and reads what the game says."""

from random import Random

import pytest

from redwinter.engine import (
    BreakDown,
    Deploy,
    EndPhase,
    Game,
    Place,
    Regroup,
    SetDugIn,
    SetReduced,
    load_scenario,
    parse_hex,
)
from redwinter.engine.queries.actions import platoons_of
from redwinter.engine.queries.board import HOTEL, LAKE, NOWHERE
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.scenarios import parse_scenario
from redwinter.engine.queries.setup import Draft, Setup, draft_of
from redwinter.engine.queries.victory import score
from tests.scenarios.playbook import KOTISAARI, NUMBERS, at

IN_HAND = ("map", "tray", "split")


def drafting(number, side, options=(), suggested=True):
    """A game in this side's setup, with its suggestion on the table."""
    game = Game.new(load_scenario(number), options=options)
    while game.decision.side != side:
        game.submit(game.decision.default)
    if suggested:
        game.submit(next(option for option in game.decision.options if isinstance(option, Deploy)))
    return game


def put(game, **places):
    for name, ids in places.items():
        game.submit(Place(tuple(ids.split()), name))


def flip(game, reduce="", restore=""):
    for id_ in f"{reduce} {restore}".split():
        game.submit(SetReduced(id_, id_ in reduce.split()))


def owed(game):
    view, side = game.decision.view, game.decision.side
    texts = [item.text for item in Setup.of(view, side).checklist(draft_of(view, side)) if not item.done]
    assert (game.decision.refusal(EndPhase()) is None) == (not texts)
    return texts


def reason(game, command):
    return game.decision.refusal(command).reason


def custom(finnish, soviet):
    data = {"id": "test", "title": "Test", "first_turn": 6, "last_turn": 7}
    return parse_scenario(data | {"finnish": finnish, "soviet": soviet}, "test")


@pytest.mark.parametrize(
    ("number", "side", "command", "words"),
    [
        (
            "17.1",
            "finnish",
            Place(("1/1/JR16",), "A13"),
            "1/1/JR16 cannot start in A13. It starts within 4 hexes of O19.",
        ),
        ("17.1", "finnish", Place(("1/1/JR16",), "P21"), "P21 is frozen lake: no unit starts on the ice."),
        (
            "17.1",
            "finnish",
            Place(("Pajari",), "O20"),
            "Pajari cannot start in O20. It starts with any Finnish unit.",
        ),
        ("17.1", "finnish", Place(("AT/JR16",), "O20"), "AT/JR16 does not start on the map."),
        ("17.1", "finnish", Place(("1/1/609",), "Q25"), "1/1/609 is not a Finnish counter."),
        ("17.1", "finnish", SetReduced("1/PPP7", False), "1/PPP7 starts this scenario reduced."),
        ("17.1", "finnish", SetReduced("1/1/JR16"), "1/1/JR16 starts this scenario at full strength."),
        ("17.1", "finnish", SetDugIn("O22"), "O22 cannot start Dug-In in this scenario."),
        ("17.5", "finnish", SetReduced("Mtr/JR16a"), "Mtr/JR16a has no reduced side."),
        ("17.5", "finnish", SetDugIn("H18"), "A Dug-In marker in H18 needs one of your units there."),
        ("17.5", "finnish", SetDugIn("H19", False), "You have no marker in H19."),
        ("17.5", "soviet", Place(("7/3/609",), "A1"), "A1 is outside every area in which 7/3/609 may start."),
        ("17.5", "soviet", SetDugIn("K15"), "K15 cannot start Dug-In in this scenario."),
        ("17.5", "soviet", SetDugIn("O19"), "You have only 4 Dug-In markers: take one off the map first."),
        ("17.6a", "soviet", Place(("1/1/139AT",), "K25"), "K25 is out of bounds in this scenario."),
        ("17.12", "finnish", Place(("1/PPP7",), "K20"), "The enemy is in K20."),
        ("17.12", "finnish", Place(("Pajari",), "K21"), "K21 has too many enemy units next to it."),
        ("17.12", "finnish", SetReduced("MG/ErP112"), "MG/ErP112 has no reduced side."),
        (
            "17.12",
            "finnish",
            Place(("1/PPP7",), "J16"),
            "J16 can hold at most 5 units, at most 3 of them companies.",
        ),
        ("17.12", "finnish", Deploy((("Obuhov", "E13"),)), "Obuhov does not start on the map."),
    ],
)
def test_a_refusal_says_why(number, side, command, words):
    assert reason(drafting(number, side), command) == words


def test_the_checklist_counts_the_tray_and_finishing_names_what_is_owed():
    game = drafting("17.1", "finnish", suggested=False)
    assert owed(game) == ["Place every unit (7 to go)"]
    assert reason(game, EndPhase()) == "The setup is not finished. Place every unit (7 to go)."


def test_pajari_must_follow_when_his_hex_is_emptied():
    game = drafting("17.1", "finnish")
    put(game, O20="MG/1/JR16a MG/1/JR16b")
    assert owed(game) == ["Move Pajari from O23: it starts with any Finnish unit"]
    put(game, H19="Pajari")
    assert not owed(game)


def test_a_marker_goes_when_its_hex_is_emptied():
    game = drafting("17.7", "finnish")
    put(game, G18="7/3/JR16")
    assert parse_hex("I17") not in game.view(None).dug_in_markers


@pytest.mark.parametrize(
    ("number", "side", "hexes"),
    [
        ("17.6", "finnish", "I17"),
        ("17.7", "finnish", "G19"),
        ("17.4", "soviet", "K22"),
        ("17.9", "finnish", "I14"),
        ("17.12", "finnish", "H19"),
        ("17.14", "finnish", "H19"),
        ("17.5", "finnish", "H19"),
        ("17.4", "finnish", "H19 K15"),
        ("17.13", "finnish", "I14"),
    ],
)
def test_the_suggestions_leave_no_marker_for_these_hexes_until_one_is_lifted(number, side, hexes):
    game = drafting(number, side)
    for name in hexes.split():
        assert reason(game, SetDugIn(name)).endswith("take one off the map first.")
    for hex_ in draft_of(game.view(None), side).dug_in:
        game.submit(SetDugIn(hex_, False))
    game.submit(SetDugIn(hexes.split()[0]))
    assert not owed(game)


def test_17_4_all_but_one_unit_in_the_gravel_pits_start_reduced():
    game = drafting("17.4", "finnish")
    put(game, L16="8/3/JR16")
    assert owed(game) == ["Reduce all but 1 of your units in the Gravel Pits (1 of 2 reduced)"]
    put(game, J16="1/PPP7 8/3/JR16")
    assert owed(game) == ["Restore 1/PPP7: it cannot start reduced in J16"]
    flip(game, restore="1/PPP7")
    put(game, J16="MG/3/JR16a")
    assert owed(game) == ["In the Gravel Pits (L16): at least 1 company or MG (0 placed)"]


def test_17_4_at_most_five_finns_start_near_hirvasvaara():
    game = drafting("17.4", "finnish")
    put(game, T12="5/2/JR16 6/2/JR16 Mtr/JR16a MG/ErP9")
    assert not owed(game)
    put(game, T11="8/3/JR37")
    (text,) = owed(game)
    assert text.endswith("that area has all the units that it may")


def test_17_4_the_hotel_takes_any_one_whole_battalion():
    game = drafting("17.4", "soviet")
    put(game, N18="MG/1/609", M16="MG/2/609")
    assert owed(game) == [
        "In the Hotel (M16): 1 whole battalion of the 609th (3 units placed)",
        "Move MG/2/609 from M16: only whole battalions start there",
    ]
    put(game, N18="1/1/609 2/1/609 3/1/609", M16="4/2/609 5/2/609 6/2/609")
    flip(game, reduce="MG/2/609", restore="1/1/609")
    assert not owed(game)


@pytest.mark.parametrize(
    ("side", "places", "texts"),
    [
        (
            "finnish",
            {"G14": "MG/3/JR16a MG/3/JR16b"},
            ["At Hevossalmi Bridge, west end (J16): at least 2 companies, engineers or MGs (1 placed)"],
        ),
        (
            "finnish",
            {"G14": "5/2/JR16 MG/2/JR16a"},
            ["In or next to I14: at least 2 companies, engineers or MGs (1 placed)"],
        ),
        (
            "finnish",
            {"G14": "1/PPP7"},
            ["In Lutikkamökki (E13): at least 3 companies, engineers or MGs (2 placed)"],
        ),
        (
            "finnish",
            {"G14": "8/3/JR37 Eng/JR16 8/3/JR16 MG/2/JR16b"},
            [
                "In or next to Tolvajärvi, or within 3 hexes of F21: "
                "at least 6 companies, engineers or MGs (5 placed)"
            ],
        ),
        # I12 is near J10, but it is also within 5 hexes of Lutikkamökki: caps count lines, not hexes.
        ("finnish", {"I12": "6/2/JR16 Eng/JR16"}, []),
        ("finnish", {"M7": "Eng/JR16"}, ["Move Eng/JR16 from M7: that area has all the units that it may"]),
        (
            "soviet",
            {"O18": "MG/1/609", "K15": "8/3/609"},
            ["At Hevossalmi Bridge, east end (K15): at least 1 MG of the 609th (0 placed)"],
        ),
        (
            "soviet",
            {"O18": "2/1/609"},
            ["In the Gravel Pits (L16): at least 1 more unit of the 609th (0 placed)"],
        ),
        ("soviet", {"O18": "4/2/609"}, []),
        (
            "soviet",
            {"O18": "7/3/609"},
            ["Within 2 hexes of Hirvasvaara (S11): 1 to 4 units besides 1/718 (0 placed)"],
        ),
        (
            "soviet",
            {"P19": "5/2/609 6/2/609"},
            ["Within 2 hexes of P15: at least 2 units of the 609th besides IG/609 (1 placed)"],
        ),
        ("soviet", {"O22": "1/1/139AT"}, ["On Okkolansaari (K25): 1 AT gun (0 placed)"]),
        ("soviet", {"O22": "2/1/139AT"}, ["Within 3 hexes of Q25: 2 AT guns (1 placed)"]),
        ("soviet", {"K25": "7/3/364 8/3/364 MG/3/364"}, []),
        (
            "soviet",
            {"T22": "4/2/364 5/2/364"},
            ["On or next to the main road from O19 to R27: at least 5 companies or MGs (4 placed)"],
        ),
        ("soviet", {"K23": "7/3/364 8/3/364 9/3/364 MG/3/364"}, []),
        ("soviet", {"K23": "7/3/364"}, ["Move 7/3/364 from K23: only whole battalions start there"]),
        (
            "soviet",
            {"K23": "1/1/364 MG/1/364"},
            ["Put 1 Dug-In marker on your units on Kotisaari (0 placed)"],
        ),
    ],
)
def test_17_5_quotas(side, places, texts):
    game = drafting("17.5", side)
    put(game, **places)
    assert owed(game) == texts


def test_17_5_kotisaari_takes_no_third_battalion():
    game = drafting("17.5", "soviet")
    put(game, K23="7/3/364 8/3/364 9/3/364 MG/3/364", L22="4/2/364 5/2/364 6/2/364 MG/2/364")
    assert sum("only whole battalions" in text for text in owed(game)) == 4


def test_17_12_a_company_in_two_sectors_counts_for_one():
    game = drafting("17.12", "finnish")
    put(game, G14="8/3/JR16")
    assert owed(game) == [
        "In the south (in or next to Tolvajärvi or F21, or on Kotisaari): at least 6 companies (5 placed)"
    ]
    put(game, F18="8/3/JR16")
    assert not owed(game)
    # Six of the centre's eleven companies leave, and now the one in F18 is its sixth.
    put(game, K7="1/PPP7 2/PPP7 3/PPP7", F21="2/ErP10 3/ErP10 Prov/TF-P")
    assert not owed(game)
    put(game, K8="7/3/JR16 8/3/JR37")
    assert len(owed(game)) == 1


def test_17_12_reductions_are_seven_companies_and_three_mgs():
    game = drafting("17.12", "soviet")
    flip(game, reduce="MG/1/609", restore="6/2/609")
    assert owed(game) == ["Reduce 7 companies (6 of 7 reduced)", "Reduce 3 MGs (4 of 3 reduced)"]


def test_17_12_three_finns_and_pajari_may_start_on_an_abandoned_kotisaari():
    game = drafting("17.12", "soviet")
    put(game, O22="1/1/364 2/1/364 MG/1/364", K23="1/1/139AT 2/1/139AT", O20="3/1/364")
    put(game, K20="Mtr/364", N20="IG/364")
    game.submit(EndPhase())
    game.submit(game.decision.default)
    # K21 touches one Soviet counter and L22 none; K22 touches the two guns in K23.
    legal = Setup.of(game.decision.view, "finnish").hexes_for("1/ErP112", Draft())
    assert legal & at(KOTISAARI) == at("K21 L22")
    put(game, K21="1/ErP112 2/ErP112 3/ErP112 Pajari")
    assert not owed(game)
    put(game, L22="MG/ErP112")
    assert owed(game) == ["On Kotisaari: up to 3 units other than Pajari (4 placed)"]


def test_17_13_three_markers_are_compulsory_and_the_fourth_goes_to_either_group():
    game = drafting("17.13", "soviet")
    for name in ("S11", "L16", "M16", "K20"):
        game.submit(SetDugIn(name, False))
    assert len(owed(game)) == 3
    assert (
        reason(game, SetDugIn("T11")) == "A Dug-In marker in T11 needs one of your units of the 609th there."
    )
    for name in ("S11", "K15", "K22", "O21"):
        game.submit(SetDugIn(name))
    assert not owed(game)
    assert game.decision.refusal(SetDugIn("P17"))
    game.submit(SetDugIn("O21", False))
    game.submit(SetDugIn("P17"))
    assert not owed(game)


def test_platoons_may_start_apart_but_fill_a_quota_only_together():
    game = drafting("17.5", "finnish", options=["20.2"])
    game.submit(BreakDown("4/2/JR16"))
    first, *_ = platoons_of(game.view(None), "4/2/JR16")
    put(game, I13=first, G14="MG/2/JR16a")
    assert not owed(game)
    put(game, G13=first)
    assert owed(game) == ["In or next to I14: at least 2 companies, engineers or MGs (1 placed)"]
    game.submit(Regroup("4/2/JR16"))
    assert owed(game)[0] == "Place every unit (1 to go)"


@pytest.mark.parametrize("number", NUMBERS)
def test_random_setups_finish_and_the_suggestion_still_fits_after_them(number):
    for seed in range(3):
        game, rng = Game.new(load_scenario(number), options=["all"]), Random(seed)
        first = game.decision.side
        for _ in range(60):
            if game.decision.kind == "setup":
                mine = game.decision.side == first or seed
                game.submit(game.decision.sample(rng) if mine else game.decision.default)
        assert game.view(None).phase != "setup"
        assert not any(unit.status == "tray" or unit.hex in LAKE for unit in game.view(None).units.values())


@pytest.mark.parametrize("number", ["17.4", "17.5", "17.12", "17.13"])
def test_no_muddle_is_a_dead_end_and_every_draft_can_be_saved(number):
    game, rng = Game.new(load_scenario(number), options=["all"]), Random(number)
    for side in (game.decision.side, ENEMY[game.decision.side]):
        for _ in range(150):
            view = game.decision.view
            unit = rng.choice([u for u in view.units.values() if u.side == side and u.status in IN_HAND])
            legal = Setup.of(view, side).hexes_for(unit.parent or unit.id, draft_of(view, side))
            place = Place((unit.id,), rng.choice([NOWHERE, *sorted(legal)]))
            flips = SetReduced(unit.id, not unit.reduced), SetDugIn(unit.hex or HOTEL, rng.random() < 0.8)
            command = rng.choice([place, place, *flips, BreakDown(unit.id), Regroup(unit.parent or unit.id)])
            if not game.decision.refusal(command):
                game.submit(command)
                owed(game)
        assert Game.resume(game.record()).view(None).units == game.view(None).units
        game.submit(next(option for option in game.decision.options if isinstance(option, Deploy)))
        game.submit(EndPhase())
    assert game.view(None).phase != "setup"


def test_the_first_side_may_not_take_the_only_ground_of_the_second():
    finnish = {"setup": [{"units": "1/PPP7 2/PPP7", "area": "L16 M16 K15"}]}
    game = Game.new(custom(finnish, {"setup": [{"units": "1/1/609", "area": "L16 M16"}]}))
    put(game, L16="1/PPP7", M16="2/PPP7")
    assert reason(game, EndPhase()) == "This would leave the Soviets no room to set up."
    put(game, K15="1/PPP7")
    game.submit(EndPhase())
    assert game.decision.side == "soviet"
    assert game.view(None).units["1/1/609"].status == "tray"


def test_a_position_with_nothing_to_choose_starts_at_once():
    finnish = {
        "setup": [{"units": "1/PPP7", "area": "K15"}, {"units": "2/PPP7", "area": "K17", "on_ice": True}],
        "dug_in": [{"area": "K15", "at_least": 1}],
        "dead_pool": "3/PPP7",
        "points": 2.5,
    }
    view = Game.new(custom(finnish, {"setup": [{"units": "1/1/609", "area": "O19"}]})).view(None)
    assert view.phase == "action"
    assert view.is_dug_in(parse_hex("K15"))
    assert view.units["2/PPP7"].hex == parse_hex("K17")
    assert view.units["3/PPP7"].status == "dead_pool"
    assert score(view) == {"soviet": 0, "finnish": 2.5}
