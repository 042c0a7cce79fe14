"""Positions in which the computer once went wrong, and others like them in which it must not."""

import pytest

from redwinter.ai import make_player
from redwinter.engine import (
    Assault,
    Attack,
    BreakDown,
    CommitArmor,
    Conceal,
    Exit,
    Fire,
    FireAtArmor,
    Game,
    load_scenario,
    parse_hex,
)
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.board import LAKE, SOVIET_SOURCE, distance
from redwinter.engine.queries.movement import Mover
from redwinter.engine.queries.victory import score
from redwinter.host.selfplay import play_out
from redwinter.levels import LADDER
from tests.ai.foes import Runner
from tests.ai.test_habits import EAST, campaign, kinds, play_phase
from tests.engine.table import (
    FINN,
    FINN_2,
    FINN_GUN,
    FINN_MG,
    FINN_MORTAR,
    RED,
    RED_GUN,
    RED_MG,
    TANK,
    THREE_FINNS,
    THREE_MORE_FINNS,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_FINNS,
    attack,
    unit,
)

SOVIET_MGS = "MG/1/609 MG/2/609 MG/3/609 MG/1/364 MG/2/364"


@pytest.fixture
def hard():
    return make_player("hard", 1)


def test_it_does_not_follow_an_assault_onto_the_ice_in_a_crowd(hard):
    """The winners must advance (9.2), here into the fire of five MGs, to which each company adds 1 (10.4)."""
    reds = {"I19": "1/1/718 2/1/718", "K20": SOVIET_MGS, "K21": THREE_REDS, "L22": "Mtr/609 Mtr/364"}
    game = campaign(9, reds, {"H19": THREE_FINNS}, phasing="finnish")
    last = play_phase(game, hard, stop=Assault)[-1]
    assert not (isinstance(last, Assault) and len(last.units) > 1)


@pytest.mark.parametrize("level", LADDER)
@pytest.mark.parametrize("seed", range(3))
def test_no_level_leaves_a_dug_in_objective_for_nothing(level, seed):
    game = campaign(
        9, {"O22": THREE_REDS}, {"M16": f"{FINN} {FINN_MG}", "K15": FINN_2}, phasing="finnish", dug_in="M16"
    )
    play_phase(game, make_player(level, seed))
    assert game.view(None).is_dug_in(parse_hex("M16"))


def test_armor_is_bought_together_and_not_at_dusk(hard):
    def bought(turn):
        command = hard.decide(campaign(turn, {"M16": THREE_REDS}, {"H19": THREE_FINNS}).decision)
        return command.units if isinstance(command, CommitArmor) else ()

    assert len(bought(21)) > 1
    assert not bought(25)


@pytest.mark.parametrize(("turn", "start"), [(19, "O20"), (21, "O20")])
def test_the_guard_stays_when_a_dash_along_the_road_would_win(hard, turn, start):
    game = position(turn, {"K20": THREE_REDS, "X28": RED_GUN}, {start: FINN}, scenario="17.6")
    play_phase(game, hard)
    view = game.view(None)
    assert SOVIET_SOURCE not in Mover(view, [view.units[FINN]._replace(marks=frozenset())]).reach()


def test_finns_with_the_morale_guard_their_source_with_one_company_at_most(hard):
    reds = {"O6": f"{THREE_REDS} {RED_MG}", "S11": "1/1/718- 2/1/718-"}
    finns = {"I10": f"{FINN} {FINN_2}", "L7": THREE_MORE_FINNS}
    game = position(27, reds, finns, scenario="17.10", phasing="finnish", own_dice=False)
    play_phase(game, hard)
    assert sum(distance(u.hex, parse_hex("A13")) <= 5 for u in game.view(None).units_of("finnish")) <= 1


def test_after_a_collapse_spent_units_leave_and_the_rest_stay(hard):
    reds = {"X28": f"{THREE_REDS} {RED_MG}", "W27": "1/1/364- 2/1/364-"}
    game = campaign(29, reds, {"O22": THREE_FINNS}, facts=["collapsed"], soviet_holds="X28 W27")
    gone = [id_ for command in play_phase(game, hard) if isinstance(command, Exit) for id_ in command.units]
    assert gone
    assert all(unit(game, id_).reduced for id_ in gone)


def test_on_the_last_move_it_takes_the_whole_of_an_objective(hard):
    """Kivisalmi Bridge pays the Soviets only while they hold both ends, so one hex of it is enough."""
    game = campaign(32, {"S11": RED}, {"N19": FINN}, phasing="finnish", soviet_holds=EAST)
    before = score(game.view(None))["soviet"]
    play_phase(game, hard)
    assert score(game.view(None))["soviet"] <= before - 10


def test_the_last_blow_of_a_lost_game_is_struck_at_any_odds(hard):
    """At 1:3 only a 12 or an 11 takes the Hotel's last step, but nothing else wins 17.16."""
    reds, finns = {"N17": THREE_REDS}, {"M16": "1/PPP7- MG/ErP9"}
    game = position(4, reds, finns, scenario="17.16", phase="combat")
    assert isinstance(hard.decide(game.decision), Attack)


def test_the_advice_gives_the_plan_with_an_arrow_along_the_road(hard):
    game = position(2, {"O22": THREE_REDS, "O23": RED_MG}, {"M16": FINN}, scenario="17.16")
    advice = hard.advise(game.decision)
    assert advice.plan == "Take the Hotel with 1/609."
    assert advice.arrows == (hexes("O22 O21 O20 O19 O18 N18 N17 M16"),)


def test_setups_differ_from_game_to_game():
    decision = Game.new(load_scenario("17.2")).decision
    assert len({make_player("hard", seed).decide(decision) for seed in range(3)}) > 1


def test_a_lone_unit_in_the_fog_gets_a_dummy(hard):
    game = campaign(9, {"O16": THREE_REDS}, {"M16": FINN}, phasing="finnish", options=["20.7"], dug_in="M16")
    assert any(isinstance(command, Conceal) and command.dummies for command in play_phase(game, hard))


def test_platoons_take_more_hexes_on_the_last_move(hard):
    holds = f"{EAST} G18 G19 H18 H19 H20 H21 I17 I18 E13 A13"
    game = campaign(32, {"X1": RED}, {"F17": FINN}, phasing="finnish", options=["20.2"], soviet_holds=holds)
    assert BreakDown in kinds(play_phase(game, hard))


def test_it_does_not_cross_the_ice_under_friction_fire():
    def crosses(options):
        reds = {"K20": SOVIET_MGS, "K21": THREE_REDS}
        game = campaign(9, reds, {"I18": f"{FINN}-"}, phasing="finnish", options=options)
        commands = play_phase(game, make_player("hard", 1))
        return any(LAKE.intersection(getattr(command, "path", ())) for command in commands)

    assert not crosses(["20.1"])


def test_it_leaves_out_a_regiment_that_would_cost_a_column(hard):
    """15 or 17 against 3 is 5:1 either way, and mixed regiments shift it left (20.10)."""
    game = campaign(
        9, {"T9": THREE_REDS, "S9": "MG/1/364-"}, {"T8": f"{FINN}-"}, phase="combat", options=["20.10"]
    )
    assert set(hard.decide(game.decision).units) == set(THREE_REDS.split())


@pytest.mark.parametrize(("dead", "leaves"), [({}, False), ({"dead_pool": FINN_2}, True)])
def test_it_leaves_the_map_only_once_exits_score(hard, dead, leaves):
    """In 17.11 they score only with the farm, which the Finns hold here, or with a kill."""
    game = position(31, {"R16": RED}, {"S11": THREE_MORE_FINNS, **dead}, scenario="17.11")
    assert (Exit in kinds(play_phase(game, hard))) == leaves


def test_an_at_gun_fires_at_a_hex_that_a_combat_elsewhere_has_closed(hard):
    """11.0."""
    reds, finns = (
        {"T8": f"{TANK} {RED_MG}", "O6": f"{RED}-"},
        {"T9": FINN_GUN, "U9": FINN_MORTAR, "O7": THREE_FINNS},
    )
    game = campaign(9, reds, finns, phasing="finnish", phase="combat")
    game.submit(Fire(FINN_MORTAR, parse_hex("T8")))
    attack(game, THREE_FINNS, "O6")
    while game.decision.kind != "combat":
        game.submit(hard.decide(game.decision))
    assert parse_hex("T8") in game.view(None).closed
    assert hard.decide(game.decision) == FireAtArmor(FINN_GUN, TANK)


def test_it_takes_a_win_at_night(hard):
    game = position(19, {"K20": THREE_REDS}, {"Q25": FINN}, scenario="17.6", phasing="finnish")
    assert game.view(None).is_night
    play_phase(game, hard)
    assert game.outcome.winner == "finnish"


def test_after_a_collapse_it_keeps_a_hex_of_the_main_road(hard):
    """Finns who hold all of it at the end of a Soviet turn have won (17.1)."""
    reds = {"X28": "1/1/364- 2/1/364-", "X20": f"{RED}-"}
    game = campaign(
        28, reds, {"V28": THREE_FINNS, "U27": THREE_MORE_FINNS}, facts=["collapsed"], soviet_holds="X28"
    )
    play_phase(game, hard)
    assert game.view(None).owner(SOVIET_SOURCE) == "soviet"
    assert game.view(None).units_at(SOVIET_SOURCE)


def test_the_hotel_is_not_emptied_by_an_advance_with_tanks_at_hand(hard):
    reds = {"L16": f"{RED}-", "O19": f"{TANK} T-26m31", "O20": THREE_MORE_REDS}
    finns = {"M16": TWO_FINNS, "K15": THREE_MORE_FINNS}
    game = position(21, reds, finns, scenario="17.1", phasing="finnish", phase="combat")
    attack(game, f"{TWO_FINNS} {THREE_MORE_FINNS}", "L16")
    roll(game, 12)
    while game.decision.kind not in ("combat", "action", "reset"):
        game.submit(hard.decide(game.decision))
    assert unit(game, RED).status != "map"
    assert game.view(None).units_at(parse_hex("M16"))


def test_tanks_do_not_meet_the_night_without_infantry(hard):
    reds = {"L16": f"{TANK} T-26m31 T-37", "N17": THREE_REDS, "M16": THREE_MORE_REDS}
    game = campaign(25, reds, {"J16": THREE_FINNS, "I17": THREE_MORE_FINNS}, soviet_holds=EAST)
    play_phase(game, hard)
    view = game.view(None)
    for tank in [u for u in view.units_of("soviet") if u.counter.is_armor]:
        is_near = any(distance(tank.hex, h) <= 3 for h in view.stacks["finnish"])
        assert not is_near or any(u.counter.is_company for u in view.units_at(tank.hex))


def test_a_reduced_engineer_is_not_put_on_the_ice_to_bar_the_way(hard):
    game = campaign(
        13,
        {"N18": THREE_REDS, "O19": THREE_MORE_REDS},
        {"M17": "Eng/JR16-", "M16": TWO_FINNS},
        phasing="finnish",
    )
    play_phase(game, hard)
    assert unit(game, "Eng/JR16").hex not in LAKE


@pytest.mark.parametrize("seed", range(3))
def test_a_guard_keeps_his_lead_on_runners_though_kills_beckon(seed):
    """Two full companies are three moves from A13, and entering it wins (17.10)."""
    reds = {"J8": "8/3/718 9/3/718", "R12": "5/2/718- MG/2/718-", "T11": "Mtr/718 IG/718", "S9": "6/2/718-"}
    finns = {"S11": "1/ErP9- 2/ErP9- 3/ErP9-", "S13": FINN_2, "M11": FINN, "K12": "3/1/JR16"}
    game = position(29, reds, finns, scenario="17.10", phasing="finnish", own_dice=False, seed=seed)
    assert play_out(game, {"finnish": make_player("hard", seed), "soviet": Runner()}).winner == "finnish"


def test_two_guards_do_not_each_rely_on_the_other(hard):
    reds = {"H9": "8/3/718 9/3/718", "Q7": "7/3/718 MG/3/718", "S9": "6/2/718-"}
    finns = {"S11": "1/ErP9- 2/ErP9- 3/ErP9-", "A13": FINN, "C13": "3/1/JR16"}
    game = position(30, reds, finns, scenario="17.10", phasing="finnish", own_dice=False)
    assert play_out(game, {"finnish": hard, "soviet": Runner()}).winner == "finnish"


def test_the_garrison_of_a_hex_that_loses_the_game_makes_no_sortie(hard):
    garrison = "1/2/139AT 2/2/139AT 4/2/364"
    reds = {"X28": garrison, "R26": "5/2/364-", "K20": THREE_REDS}
    game = position(31, reds, {"U27": "1/ErP112 2/ErP112"}, scenario="17.8", own_dice=False)
    play_phase(game, hard)
    assert {unit(game, id_).hex for id_ in garrison.split()} == {SOVIET_SOURCE}
