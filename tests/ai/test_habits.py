"""The habits of good play (Playbook 21), each on a position where it is plainly right."""

import pytest

from redwinter.ai import make_player
from redwinter.ai.strategy import Strategy
from redwinter.ai.weights import LEVEL_WEIGHTS
from redwinter.engine import (
    Assault,
    Attack,
    BuildBonfire,
    ChangeStance,
    CommitArmor,
    DigIn,
    EndPhase,
    Exit,
    Move,
    Pass,
    Raid,
    Recover,
    Restore,
    hex_name,
)
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, SOVIET_SOURCE
from redwinter.engine.queries.combat import is_concentric
from redwinter.engine.queries.movement import Mover, in_enemy_zone, is_in_supply
from redwinter.engine.queries.scenarios import area
from tests.engine.table import (
    FINN,
    FINN_2,
    NIGHT,
    RED,
    RED_2,
    RED_GUN,
    RED_MG,
    RED_MORTAR,
    THREE_FINNS,
    THREE_MORE_FINNS,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_REDS,
    attack,
    play_until,
    unit,
    where,
)

EAST = " ".join(map(hex_name, area(("columns J-X",))))


@pytest.fixture(params=["normal", "hard"])
def player(request):
    return make_player(request.param, 1)


def play_phase(game, player, stop=()):
    """The player's commands to the end of the phase, or up to the first of a kind in `stop`."""
    view, commands = game.view(None), []
    while game.decision and (game.view(None).phase, game.view(None).phasing) == (view.phase, view.phasing):
        commands.append(player.decide(game.decision))
        if isinstance(commands[-1], stop):
            break
        game.submit(commands[-1])
    return commands


def kinds(commands):
    return {type(command) for command in commands}


def assignments_of(game, units):
    view = game.decision.view
    assignments = Strategy(view, game.decision.side, LEVEL_WEIGHTS["normal"]).assignments
    return [assignments.of(view.units[id_]) for id_ in units.split()]


def campaign(turn, soviet, finnish, **more):
    return position(turn, soviet, finnish, scenario="17.1", own_dice=False, **more)


def test_it_bars_the_retreat_of_a_company_that_it_can_surround(player):
    game = position(3, {"T6": THREE_REDS, "T10": THREE_MORE_REDS}, {"T8": FINN})
    play_phase(game, player)
    assert is_concentric(game.view(None).stacks["soviet"], unit(game, FINN).hex)


def test_it_supports_a_combat_with_its_mortar(player):
    game = campaign(3, {"O23": THREE_REDS, "Q26": RED_MORTAR}, {"O22": FINN}, phase="combat")
    command = player.decide(game.decision)
    assert (type(command), command.support) == (Attack, (RED_MORTAR,))


def test_it_makes_no_hopeless_attack(player):
    game = campaign(3, {"O22": f"{THREE_REDS} {RED_MG}"}, {"O21": FINN}, phase="combat", phasing="finnish")
    assert Attack not in kinds(play_phase(game, player))


def test_finns_assault_when_the_morale_is_theirs(player):
    game = campaign(23, {"L16": RED}, {"K15": THREE_FINNS}, phasing="finnish")
    assert Assault in kinds(play_phase(game, player, stop=Assault))


def test_it_falls_back_before_it_is_surrounded(player):
    game = campaign(3, {"T9": THREE_REDS, "S8": THREE_MORE_REDS}, {"T8": f"{FINN}-"}, phasing="finnish")
    play_phase(game, player)
    assert not in_enemy_zone(game.view(None), unit(game, FINN))


def test_it_gets_off_the_ice_under_fire(player):
    game = campaign(9, {"J20": THREE_REDS}, {"H20": f"{FINN} {FINN_2} MG/1/JR16a MG/1/JR16b"})
    play_phase(game, player)
    assert not LAKE.intersection(game.view(None).stacks["soviet"])


def test_a_reduced_company_recovers_and_a_garrison_digs(player):
    game = campaign(2, {"X28": THREE_REDS}, {"M16": FINN, "H19": f"{FINN_2}-"}, phasing="finnish")
    assert {Recover(FINN_2), DigIn(FINN)} <= set(play_phase(game, player))


def test_soviets_far_from_the_enemy_light_a_bonfire(player):
    game = position(NIGHT, {"M16": f"{RED}- {RED_2}-"}, {"A1": THREE_FINNS}, own_dice=False)
    assert BuildBonfire in kinds(play_phase(game, player))


def test_finns_raid_a_bonfire(player):
    finns = {"H19": f"{THREE_FINNS} Pajari"}
    game = campaign(NIGHT, {"O19": TWO_REDS}, finns, bonfires="O19", phasing="finnish")
    command = player.decide(game.decision)
    assert (type(command), hex_name(command.target), "Pajari" in command.units) == (Raid, "O19", True)


def test_it_takes_a_win_that_is_one_move_away(player):
    game = position(28, {"K21": THREE_REDS}, {"Q25": FINN}, scenario="17.8", phasing="finnish")
    play_phase(game, player)
    assert game.outcome.winner == "finnish"


def test_it_guards_a_source_whose_loss_would_end_the_game(player):
    game = position(28, {"K21": THREE_REDS, "U27": RED_GUN}, {"Q25": FINN}, scenario="17.8")
    play_phase(game, player)
    view = game.view(None)
    assert SOVIET_SOURCE not in Mover(view, [view.units[FINN]._replace(marks=frozenset())]).reach()


def test_on_the_last_move_it_cuts_the_supply_of_the_objectives(player):
    """Not at Kivisalmi Bridge, which the side road through T23 goes round."""
    game = campaign(32, {"M16": THREE_REDS, "L16": THREE_MORE_REDS}, {"N25": FINN}, phasing="finnish")
    play_phase(game, player)
    assert not is_in_supply(game.view(None), "soviet", unit(game, RED).hex)


def test_it_leaves_the_map_when_that_scores(player):
    game = position(31, {"R16": RED, "S11": "4/2/718"}, {"A13": FINN}, scenario="17.10")
    assert Exit in kinds(play_phase(game, player))


def test_it_retreats_from_worthless_ground_but_pays_a_step_for_the_hotel(player):
    def answer(turn, hex_, beside):
        game = position(turn, {beside: THREE_REDS}, {hex_: FINN}, scenario="17.1", phase="combat")
        attack(game, THREE_REDS, hex_)
        roll(game, 8)  # 3:1 gives 0/2, of which the Hotel ignores one
        return player.decide(game.decision)

    assert answer(9, "T8", "T9").retreat == 2
    assert answer(9, "M16", "N17").steps == (FINN,)


def test_it_spends_replacement_points(player):
    game = campaign(7, {"T8": THREE_REDS}, {"H19": f"{FINN}-"}, phase="reset", phasing="finnish")
    assert Restore(FINN) in play_phase(game, player)
    assert where(game, FINN) == "H19"


def test_it_buys_armor_only_while_that_can_pay(player):
    def buys(turn):
        game = campaign(turn, {"M16": THREE_REDS}, {"H19": THREE_FINNS})
        return isinstance(player.decide(game.decision), CommitArmor)

    assert (buys(21), buys(6)) == (True, False)


@pytest.mark.parametrize(("stacks", "command"), [(("K15", "N15"), ChangeStance()), (("A13", "B13"), Pass())])
def test_finns_change_stance_with_their_companies_at_hand(player, stacks, command):
    finns = dict(zip(stacks, (THREE_FINNS, THREE_MORE_FINNS), strict=True))
    game = campaign(27, {"M16": THREE_REDS}, finns, phasing="finnish")
    play_until(game, 27, "victory", "finnish")
    assert player.decide(game.decision) == command


def test_soviets_huddle_at_dusk(player):
    """Each hex rolls for the cold (16.3), and so near the enemy none may have a Bonfire (16.2)."""
    game = position(NIGHT - 1, {"T8": RED, "T9": RED_2, "U8": RED_MG}, {"T11": f"{FINN}-"}, own_dice=False)
    play_phase(game, player)
    assert len(game.view(None).stacks["soviet"]) == 1


def test_a_digger_stays_at_work_that_scores(player):
    finns = {"G18": FINN, "H19": "MG/ErP9 1/PPP7- 2/PPP7-", "O21": THREE_MORE_FINNS}
    game = position(2, {"X28": THREE_REDS}, finns, scenario="17.15", phasing="finnish", digging_in="G18")
    assert [hex_name(h) for h in assignments_of(game, FINN)[0].goal.hexes] == ["G18"]
    assert DigIn(FINN) in play_phase(game, player)


def test_nobody_marches_when_the_game_is_about_to_end(player):
    game = campaign(32, {"X1": RED}, {"A13": FINN, "B13": FINN_2}, phasing="finnish", facts=["collapsed"])
    assert Move not in kinds(play_phase(game, player))


@pytest.mark.parametrize(("turn", "sets_out"), [(9, True), (18, False)])
def test_soviets_begin_no_long_march_as_the_morale_passes_to_the_finns(turn, sets_out):
    game = campaign(turn, {"O22": THREE_REDS, "S11": THREE_MORE_REDS}, {"A1": FINN}, soviet_holds=EAST)
    assert any(not assignment.goal.held for assignment in assignments_of(game, THREE_MORE_REDS)) == sets_out


def test_reduced_companies_are_sent_to_no_distant_attack():
    reduced = " ".join(f"{id_}-" for id_ in THREE_MORE_REDS.split())
    game = campaign(9, {"W27": THREE_REDS, "X28": reduced}, {"A1": FINN}, soviet_holds=EAST)
    assert not all(assignment.goal.held for assignment in assignments_of(game, THREE_REDS))
    assert all(assignment.goal.held for assignment in assignments_of(game, THREE_MORE_REDS))


def test_soviet_anti_tank_guns_only_defend():
    game = campaign(9, {"O19": f"{THREE_REDS} 1/1/139AT"}, {"M16": FINN})
    assert not any(assignment.goal.held for assignment in assignments_of(game, RED))
    assert all(assignment.goal.held for assignment in assignments_of(game, "1/1/139AT"))


@pytest.mark.parametrize("seed", range(6))
def test_a_mortar_is_not_left_on_the_road_in_front_of_the_enemy(seed):
    reds = {"O23": f"{THREE_REDS} {RED_MG}", "P24": THREE_MORE_REDS}
    finns = {"O21": "Mtr/JR16a", "M16": f"{THREE_FINNS} MG/1/JR16a MG/1/JR16b"}
    game = position(1, reds, finns, scenario="17.2", phasing="finnish", own_dice=False)
    play_phase(game, make_player("normal", seed))
    view = game.view(None)
    reach = Mover(view, [view.units[RED]._replace(marks=frozenset())]).reach()
    mortar = unit(game, "Mtr/JR16a").hex
    assert len(view.units_at(mortar)) > 1 or reach.keys().isdisjoint(NEIGHBOURS[mortar])


def test_it_plans_against_pajari_alone(player):
    """He is worth no VPs, and too far from the Hotel to make for anything that is."""
    game = position(4, {"X28": THREE_REDS}, {"X1": "Pajari", "M16": "1/PPP7"}, scenario="17.16")
    assert isinstance(play_phase(game, player)[-1], EndPhase)
