"""20.7: what is seen, and the markers. test_fog_hides.py shows that nothing else is."""

import pytest

from redwinter.engine import Conceal, Game, ShowOnTop, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.chances import is_estimate
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.narration import Log
from tests.engine.table import attack, decline, fire, move, play_until, refused


def fogged(turn=9, soviet=None, finnish=None, phasing="finnish", **more):
    return position(turn, soviet or {"X28": "9/3/609"}, finnish, phasing=phasing, options=["20.7"], **more)


def seen(game, hex_, side="soviet"):
    return [u.counter.id for u in game.view(side).units_at(parse_hex(hex_))]


def markers(game):
    return {hex_name(h): (s.cover, s.dummies) for h, s in game.view(None).fog_markers.items()}


def log(game, side="soviet"):
    return [line.text for line in Log(Replay(game, side).events()).lines]


def test_a_stack_shows_its_height_and_a_company_on_top():
    game = fogged(finnish={"O18": "MG/1/JR16a Pajari 1/PPP7"})
    assert seen(game, "O18") == ["1/PPP7", "?", "?"]
    assert seen(game, "O18", "finnish") == ["MG/1/JR16a", "1/PPP7", "Pajari"]
    assert is_estimate(game.view("soviet"), parse_hex("O18"))


def test_the_owner_picks_the_top_unit_but_it_must_be_a_company():
    game = fogged(finnish={"O18": "1/1/JR16 1/PPP7 MG/1/JR16a"})
    game.submit(ShowOnTop("1/PPP7"))
    assert seen(game, "O18")[0] == "1/PPP7"
    with refused("20.7.1"):
        game.submit(ShowOnTop("MG/1/JR16a"))


def test_a_cover_hides_the_top_and_dummies_add_height():
    game = fogged(finnish={"O18": "1/1/JR16"})
    game.submit(Conceal("O18", True, 2))
    assert seen(game, "O18") == ["?", "?", "?"]


@pytest.mark.parametrize(
    ("turn", "soviet", "finnish", "examined"),
    [
        (9, "O19", "O18", True),  # adjacent
        (12, "O19", "O18", False),  # but not at night
        (9, "K15", "J18", True),  # on the ice in sight
        (6, "K15", "J19", False),  # dawn: sight is 2
        (9, "L16", "I17", False),  # in sight, on land
    ],
)
def test_when_a_stack_may_be_examined(turn, soviet, finnish, examined):
    game = fogged(turn, {soviet: "1/1/609"}, {finnish: "1/1/JR16 2/1/JR16"})
    assert seen(game, finnish) == ["1/1/JR16", "2/1/JR16" if examined else "?"]


def test_pajari_examines_too_and_alone_is_in_plain_view():
    game = fogged(9, {"O19": "1/1/609 2/1/609"}, {"O18": "Pajari", "E13": "1/1/JR16"})
    assert seen(game, "O19", "finnish") == ["1/1/609", "2/1/609"]
    assert seen(game, "O18") == ["Pajari"]


def test_markers_go_only_on_unspotted_stacks_in_the_action_phase():
    game = fogged(9, {"L16": "1/1/609"}, {"I17": "1/1/JR16 MG/1/JR16a", "E13": "2/1/JR16"})
    with refused("20.7.3"):
        game.submit(Conceal("I17", True))
    with refused("20.7.3"):
        game.submit(Conceal("A13", True))
    play_until(game, 9, "combat", "finnish")
    assert game.decision.refusal(Conceal("E13", True))


def test_there_are_ten_and_a_lifted_one_waits_for_the_next_action_phase():
    game = fogged(finnish={"O18": "1/1/JR16", "E13": "2/1/JR16"})
    game.submit(Conceal("O18", True, 9))
    with refused("20.7.3"):
        game.submit(Conceal("E13", True))
    game.submit(Conceal("O18", True, 8))
    with refused("20.7.3"):
        game.submit(Conceal("E13", True))
    play_until(game, 10, "action", "finnish")
    game.submit(Conceal("E13", True))
    assert markers(game) == {"O18": (True, 8), "E13": (True, 0)}


def test_spotting_lifts_the_cover_and_examining_the_dummies():
    events = [ev.Screened("finnish", parse_hex("I17"), True, 1)]
    game = fogged(9, {"N17": "1/1/609 2/1/609"}, {"I17": "1/1/JR16"}, "soviet", events=events)
    move(game, "1/1/609", "M16 L16 K15")
    assert seen(game, "I17") == ["1/1/JR16", "?"]
    move(game, "2/1/609", "M16 L16 K15 J16 I16")
    assert seen(game, "I17") == ["1/1/JR16"]
    assert markers(game) == {}


def test_a_fight_lifts_the_markers_and_shows_the_units_until_the_phase_ends():
    events = [ev.Screened("finnish", parse_hex("O18"), False, 2)]
    game = fogged(
        12, {"O19": "1/1/609"}, {"O18": "1/1/JR16 2/1/JR16"}, "soviet", phase="combat", events=events
    )
    attack(game, "1/1/609", "O18")
    assert seen(game, "O18") == ["1/1/JR16", "2/1/JR16"]
    roll(game, 9)  # 1:2, so 1/1
    play_until(game, 12, "action", "finnish")
    assert seen(game, "O18").count("?") == 1


def test_fire_leaves_the_markers_and_shows_the_firer():
    events = [ev.Screened("finnish", parse_hex("I17"), False, 1)]
    game = fogged(
        9,
        {"L16": "1/1/609 MG/1/609", "support": "1/47"},
        {"I17": "1/1/JR16"},
        "soviet",
        phase="combat",
        events=events,
    )
    fire(game, "MG/1/609", "I17")
    roll(game, 2)
    assert markers(game) == {"I17": (False, 1)}
    assert seen(game, "L16", "finnish") == ["1/1/609", "MG/1/609"]


def test_markers_go_with_a_whole_stack_even_through_friends():
    game = fogged(finnish={"E13": "1/1/JR16", "F14": "2/1/JR16", "F15": "3/1/JR16"})
    game.submit(Conceal("E13", True, 2))
    game.submit(Conceal("F14", True, 1))
    move(game, "1/1/JR16", "F14 F15 F16")
    assert markers(game) == {"F14": (True, 1), "F16": (True, 2)}
    assert not any("1/1/JR16" in line for line in log(game))


def test_markers_stay_when_part_of_a_stack_leaves_and_merge_when_stacks_do():
    game = fogged(finnish={"E13": "1/1/JR16 2/1/JR16", "F15": "3/1/JR16"})
    game.submit(Conceal("E13", True, 2))
    game.submit(Conceal("F15", True, 1))
    move(game, "2/1/JR16", "D13")
    assert seen(game, "D13") == ["2/1/JR16"]
    move(game, "1/1/JR16", "F14 F15")
    assert markers(game) == {"F15": (True, 3)}
    play_until(game, 10, "action", "finnish")
    move(game, "1/1/JR16", "F16")
    assert markers(game) == {"F15": (True, 3)}


def test_the_log_speaks_of_hidden_units_only_where_there_are_some():
    game = fogged(finnish={"E13": "1/1/JR16", "C13": "2/1/JR16 MG/1/JR16a"})
    move(game, "1/1/JR16", "F14")
    move(game, "MG/1/JR16a 2/1/JR16", "B13")
    assert log(game)[-2:] == ["1/1/JR16: move E13 → F14", "2/1/JR16, hidden units: move C13 → B13"]


def test_undo_stops_where_something_was_seen_and_not_before():
    game = fogged(9, {"O22": "1/1/609 2/1/609"}, {"O18": "1/1/JR16"}, "soviet")
    move(game, "1/1/609", "O21")
    assert game.why_no_undo() is None
    move(game, "2/1/609", "O21 O20 O19")
    with refused("20.7"):
        game.undo()


def test_declined_support_leaves_no_trace():
    game = fogged(
        9, {"K15": "1/1/609"}, {"J16": "1/1/JR16", "F16": "2/1/JR16 Mtr/JR16a"}, "soviet", phase="combat"
    )
    attack(game, "1/1/609", "J16")
    before = log(game)
    decline(game)
    assert log(game) == before
    assert seen(game, "F16") == ["2/1/JR16", "?"]


def test_without_the_option_there_are_no_markers():
    game = position(9, {"O22": "1/1/609"}, {"O18": "1/1/JR16 2/1/JR16"})
    assert seen(game, "O18") == ["1/1/JR16", "2/1/JR16"]
    with refused("20.7"):
        game.submit(Conceal("O22", True))


def test_a_replay_follows_an_undo():
    game = Game.new(load_scenario("17.2"), options=["20.7"])
    while game.decision.kind == "setup":
        game.submit(game.decision.default)
    replay = Replay(game, "finnish")
    for path in ("S27", "Q26"):
        start = len(replay.known)
        move(game, "4/2/609", path)
        assert [event.hex for _, event in replay.events(start) if isinstance(event, ev.Moved)] == [
            parse_hex(path)
        ]
        assert replay.position(len(replay.known)) == game.view("finnish")
        game.undo()
