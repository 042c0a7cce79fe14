"""Each scenario's special rules, played on a small position."""

import pytest

from redwinter.engine import (
    ChangeStance,
    CommitArmor,
    DigIn,
    EndPhase,
    IllegalCommand,
    Move,
    Raid,
    RaiseCompany,
    load_scenario,
    parse_hex,
)
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.actions import markers_left, recovery_modifiers, soviet_backbone
from redwinter.engine.queries.board import distance, row_of
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.charts import TRACK, TURNS
from redwinter.engine.queries.victory import score
from tests.engine.table import assault, attack, fire, move, play_until, refused, shifts, where
from tests.scenarios.playbook import NUMBERS, at, columns, near, opening, rows, set_up, units

every_scenario = pytest.mark.parametrize("number", NUMBERS)
BY_THE_HOTEL = at("K16 L16 L17 M16 M17 N16 N17")
SOUTH_SHORE = columns("A", "O") & rows(25, 31)
BY_THE_BATTLE = near(1, "L16 M16 N16 J16 K15") & rows(1, 16)
WEST_EDGE = "A16 B16 C16 D16 E16 F16"


def skirmish(number, turn, phasing="soviet", **more):
    """A company a side, far apart, on ground that the scenario has in play."""
    north = row_of(min(opening(number).config.hexes)) == 1
    soviet, finnish = ("T10", "F10") if north else ("S18", "F18")
    return position(
        turn, {soviet: "1/1/364"}, {finnish: "8/3/JR16"}, scenario=number, phasing=phasing, **more
    )


@pytest.mark.parametrize(
    ("number", "finnish", "soviet"),
    [
        ("17.6", BY_THE_HOTEL, at("J16 K16")),
        ("17.6a", BY_THE_HOTEL | SOUTH_SHORE, at("J16 K16") | SOUTH_SHORE),
        ("17.7", BY_THE_HOTEL, at("J16 K16")),
        ("17.8", BY_THE_HOTEL, BY_THE_HOTEL | at("I16 J16 J17")),
        ("17.10", BY_THE_BATTLE | near(1, "Q16") & rows(1, 16), BY_THE_BATTLE),
        ("17.11", BY_THE_BATTLE | near(1, "Q16") & rows(1, 16), BY_THE_BATTLE),
        *((number, set(), set()) for number in [*NUMBERS[:5], "17.9", *NUMBERS[12:]]),
    ],
)
def test_barred_hexes(number, finnish, soviet):
    config = opening(number).config
    assert config.hexes - config.sides["finnish"].open_hexes == finnish
    assert config.hexes - config.sides["soviet"].open_hexes == soviet


def test_a_barred_hex_stops_only_its_own_side():
    places = {"soviet": {"O18": "1/1/364"}, "finnish": {"J17": "7/3/JR16"}, "scenario": "17.7"}
    game = position(22, **places)
    move(game, "1/1/364", "N18 N17")
    assert where(game, "1/1/364") == "N17"
    assert position(22, phasing="finnish", **places).decision.refusal(Move(("7/3/JR16",), hexes("K16")))


@every_scenario
def test_supply_sources(number):
    fronts = opening(number).config.sides
    finnish = WEST_EDGE if number in ("17.6", "17.6a", "17.7", "17.8") else "A13"
    soviet = {"17.9": "O19", "17.10": "Q16", "17.11": "Q16"}.get(number, "X28")
    assert (set(fronts["finnish"].sources), set(fronts["soviet"].sources)) == (at(finnish), at(soviet))
    assert (fronts["soviet"].park, fronts["finnish"].park) == hexes("X28 A13")


@pytest.mark.parametrize("number", ["17.6", "17.6a", "17.7"])
def test_the_soviets_cannot_enter_k16(number):
    game = position(22, {"K20": "1/1/364"}, {"F18": "8/3/JR16"}, scenario=number)
    with refused("17.0.1"):
        move(game, "1/1/364", "K19 K18 K17 K16")


def test_o19_is_no_artillery_park():
    game = position(27, {"S14": "1/1/609"}, {"O18": "4/2/JR16"}, scenario="17.9", phasing="finnish")
    move(game, "4/2/JR16", "O19")
    assert game.decision.kind != "park"


@every_scenario
def test_digging_in_markers(number):
    view = skirmish(number, load_scenario(number).first_turn).view(None)
    finnish = 0 if number in ("17.8", "17.10", "17.11") else 10
    soviet = 2 if number in NUMBERS[5:12] else 0 if number in ("17.15", "17.16") else 4
    assert (markers_left(view, "finnish"), markers_left(view, "soviet")) == (finnish, soviet)


def test_the_finns_cannot_dig_at_hirvasvaara():
    with refused("14.1"):
        skirmish("17.10", 27, "finnish").submit(DigIn("8/3/JR16"))


@every_scenario
def test_ammo_and_replacement_points_to_come(number):
    view = opening(number)
    turns = range(load_scenario(number).first_turn, view.last_turn + 1)
    track = {"finnish": {7: 2, 14: 3, 21: 4, 28: 4}, "soviet": {7: 4, 14: 3}}
    own = {"17.8": {28: 1}, "17.9": {28: 2}} | {n: {} for n in ("17.6", "17.6a", "17.7", "17.10", "17.11")}
    for side, front in view.config.sides.items():
        expected = own.get(number, track[side]) if side == "finnish" else track[side]
        assert [front.replacements.get(t) for t in turns] == [expected.get(t) for t in turns]
        assert front.ammo == ({} if number in NUMBERS[5:14] else TRACK[side].ammo)


@every_scenario
def test_armor_can_be_bought(number):
    game = skirmish(number, load_scenario(number).last_turn)
    for_sale = number in ("17.1", "17.3", "17.4", "17.5", "17.12", "17.14")
    assert (game.decision.refusal(CommitArmor(("T-37",))) is None) == for_sale


@pytest.mark.parametrize("number", ["17.1", "17.3", "17.4", "17.5", "17.12", "17.14"])
def test_the_provisional_company_can_be_raised(number):
    finns, turn = {"E13": "Pajari 7/3/JR16"}, load_scenario(number).last_turn
    game = position(
        turn, {"S18": "1/1/364"}, finns, scenario=number, phasing="finnish", facts=["column_i_reached"]
    )
    assert (game.decision.refusal(RaiseCompany("E13")) is None) == (number not in ("17.4", "17.12"))


def test_no_soviet_has_reached_column_i_as_the_third_day_begins():
    assert "column_i_reached" not in opening("17.5").facts


@pytest.mark.parametrize(
    ("number", "turn", "bonus"),
    [("17.1", 5, 2), ("17.2", 5, 2), ("17.3", 5, 2), ("17.14", 5, 2), ("17.4", 12, 0), ("17.5", 19, 0)],
)
def test_the_first_raid_bonus(number, turn, bonus):
    game = position(turn, {"F6": "1/1/364"}, {"F10": "8/3/JR16"}, scenario=number, phasing="finnish")
    game.submit(Raid(("8/3/JR16",), "F6"))
    (rolled,) = (e for e in roll(game, 1) if hasattr(e, "modifiers"))
    assert total_of(rolled.modifiers) == bonus + 1 + 1  # the route is short, and all by road


def test_there_is_no_raid_in_the_lake_crossing():
    game = position(19, {"K21": "1/1/364"}, {"F21": "8/3/JR16"}, scenario="17.6", phasing="finnish")
    with refused("16.4"):
        game.submit(Raid(("8/3/JR16",), "K21"))


@pytest.mark.parametrize("number", NUMBERS[3:15])
def test_the_354th_fires_once_or_returns(number):
    turn = next(t for t in range(opening(number).last_turn, 0, -1) if TURNS[t].light != "night")
    front = "S18", "S17"
    if number in ("17.10", "17.11"):
        front = "T10", "T9"
    soviets = {front[0]: "1/1/364", "support": "1/354 1/47"}
    game = position(turn, soviets, {front[1]: "8/3/JR16"}, scenario=number, phase="combat")
    fire(game, "1/354", front[1])
    roll(game, 2)
    once = number in ("17.6", "17.6a", "17.7", "17.8", "17.9", "17.12", "17.13")
    assert (where(game, "1/354") == "removed") == once


@pytest.mark.parametrize("number", [n for n in NUMBERS if n not in ("17.2", "17.15", "17.16")])
def test_soviet_morale_collapses(number):
    threshold = {"17.9": 4} | dict.fromkeys(("17.1", "17.5", "17.12", "17.13", "17.14"), 12)
    backbone = sorted(units("1/609 2/609 3/609 1/364"))
    column = "T9 T10 T11 T12 T13" if number in ("17.10", "17.11") else "S16 S17 S18 S19 R17"

    def collapses_with(count):
        stacks = {name: " ".join(backbone[:count][n::5]) for n, name in enumerate(column.split())}
        turn = load_scenario(number).last_turn
        game = position(turn, stacks, {"F16": "8/3/JR16"}, scenario=number, phase="reset")
        play_until(game, turn, "action", "soviet")
        return "collapsed" in game.view(None).facts

    if number in threshold:
        assert collapses_with(threshold[number])
        assert not collapses_with(threshold[number] + 1)
    else:
        assert not collapses_with(1)


@pytest.mark.parametrize("number", ["17.1", "17.14"])
def test_morale_does_not_collapse_while_the_division_arrives(number):
    game = set_up(number)
    play_until(game, 2, "action", "soviet")
    assert soviet_backbone(game.view(None)) <= 12
    assert "collapsed" not in game.view(None).facts


@pytest.mark.parametrize(
    ("number", "turn", "offered"),
    [
        *[("17.1", 19, False), ("17.1", 20, True), ("17.1", 31, True)],
        *[("17.5", 19, False), ("17.5", 20, True), ("17.5", 24, True)],
        *[("17.14", 25, False), ("17.14", 26, True), ("17.14", 31, True)],
        *[("17.6", 20, False), ("17.7", 22, False), ("17.3", 11, False)],
    ],
)
def test_the_change_of_stance_is_offered_after_the_game_turn(number, turn, offered):
    game = skirmish(number, turn, "finnish", own_dice=False)
    while game.view(None).turn == turn and game.decision.kind != "stance":
        game.submit(game.decision.default)
    assert (game.decision.kind == "stance") == offered
    if offered:
        game.submit(ChangeStance())
        assert (game.view(None).turn, game.view(None).phasing) == (turn + 1, "finnish")


@pytest.mark.parametrize(
    ("number", "turn", "columns_right"),
    [
        ("17.12", 27, 4),
        ("17.13", 27, 4),
        ("17.12", 28, 3),
        ("17.8", 27, 3),
        ("17.9", 27, 3),
        ("17.1", 20, 3),
        ("17.14", 25, 1),
        ("17.14", 27, 3),
    ],
)
def test_the_shift_of_a_finnish_assault(number, turn, columns_right):
    game = position(turn, {"H17": "1/1/364"}, {"H16": "8/3/JR16"}, scenario=number, phasing="finnish")
    assault(game, "8/3/JR16", "H17")
    assert sum(shifts(game).values()) == columns_right


@pytest.mark.parametrize(
    ("number", "turn", "soviet", "finnish"),
    [("17.6", 19, 1, 1), ("17.6", 20, -1, 1), ("17.14", 20, -1, 0), ("17.14", 27, -1, 1), ("17.15", 4, 1, 0)],
)
def test_recovery_follows_the_date(number, turn, soviet, finnish):
    """Turn 19 is a night (+1 for both) of December 10; everybody is far from the enemy (+1)."""
    view = position(turn, {"O20": "1/1/364-"}, {"F18": "8/3/JR16-"}, scenario=number).view(None)
    totals = [total_of(recovery_modifiers(view, view.units[i], False)) for i in ("1/1/364", "8/3/JR16")]
    assert totals == [1 + soviet, 1 + finnish]


# 17.2 The garrisons


def last_night(start, number="17.2"):
    finns = {start: "7/3/JR16", "M17": "8/3/JR16"}
    return position(5, {"N18": "1/1/609"}, finns, scenario=number, phasing="finnish", phase="reset")


@pytest.mark.parametrize(
    ("start", "path"),
    [("M16", "N17"), ("L16", "M16 N17"), ("K15", "L16 M16 N17"), ("J16", "K15 L16 M16 N17")],
)
def test_a_garrison_that_moves_out_on_turn_5_cannot_attack(start, path):
    game = last_night(start)
    move(game, "7/3/JR16", path)
    play_until(game, 5, "combat", "finnish")
    with refused("17.2"):
        attack(game, "7/3/JR16", "N18")


@pytest.mark.parametrize(("start", "number"), [("N16", "17.2"), ("M16", "17.3")])
def test_others_may_move_and_attack(start, number):
    game = last_night(start, number)
    move(game, "7/3/JR16", "N17")
    play_until(game, 5, "combat", "finnish")
    attack(game, "7/3/JR16", "N18")
    assert game.view(None).fight.attackers == ("7/3/JR16",)


def test_a_garrison_may_still_assault():
    game = last_night("M16")
    assault(game, "7/3/JR16", "N18", via="N17")
    assert game.view(None).fight.kind == "assault"


def test_a_garrison_that_advances_after_its_assault_has_moved_out():
    soviets, finns = {"N17": "Mtr/609", "N18": "1/1/609"}, {"M16": "7/3/JR16", "M17": "8/3/JR16"}
    game = position(5, soviets, finns, scenario="17.2", phasing="finnish", phase="reset")
    assault(game, "7/3/JR16", "N17")
    roll(game, 12)
    assert where(game, "7/3/JR16") == "N17"
    play_until(game, 5, "combat", "finnish")
    with refused("17.2"):
        attack(game, "7/3/JR16", "N18")


def test_the_first_day_is_carried_on_into_the_second():
    game = set_up("17.2", seed=1)
    while game.decision:
        game.submit(game.decision.default)
    ended, longer = game.view(None), game.carried_on(load_scenario(game.scenario.continues_as))
    assert (longer.scenario.id, longer.outcome, longer.view(None).turn) == ("17.3", None, 6)
    assert longer.view(None).stacks == ended.stacks
    assert longer.view(None).ammo["soviet"] == 10 + 6
    assert longer.decision.refusal(CommitArmor(("T-37",))) is None
    assert where(longer, "1/ErP112") == "waiting"
    while longer.decision:
        longer.submit(longer.decision.default)
    assert longer.view(None).turn == 12
    assert where(longer, "1/354") == "support"


# 17.7 The conditional reinforcements


def morning(turn, soviet_hex):
    return position(turn, {soviet_hex: "1/1/364"}, {"C20": "8/3/JR16"}, scenario="17.7", phasing="finnish")


@pytest.mark.parametrize(
    ("turn", "soviet_hex", "status"),
    [
        (23, "H21", "absent"),
        (24, "K21", "absent"),
        (24, "H21", "waiting"),
        (24, "I21", "waiting"),
        (25, "H21", "waiting"),
    ],
)
def test_help_comes_from_turn_24_if_the_soviets_control_a_village_hex(turn, soviet_hex, status):
    game = morning(turn, soviet_hex)
    assert [where(game, f"{n}/ErP112") for n in (1, 2, 3)] == [status] * 3
    assert where(game, "MG/ErP112") == "absent"


def test_the_help_pays_3_mp_for_f16():
    assert move(morning(24, "H21"), "1/ErP112", "F16") == 3


# 17.9 The tanks


def test_the_tanks_enter_at_o19_for_no_vps():
    game = set_up("17.9")
    play_until(game, 29, "action", "soviet")
    before = score(game.view(None))
    move(game, "T-26m31", "O19")
    assert where(game, "T-26m31") == "O19"
    assert score(game.view(None)) == before


def test_the_tanks_come_a_turn_later_at_p19_if_the_finns_hold_o19():
    soviets = {"M16": "1/1/609", "turn 29": "T-26m31"}
    game = position(29, soviets, {"O19": "4/2/JR16"}, scenario="17.9")
    assert game.decision.refusal(Move(("T-26m31",), hexes("P19")))
    game.submit(EndPhase())
    play_until(game, 30, "action", "soviet")
    move(game, "T-26m31", "P19")
    assert where(game, "T-26m31") == "P19"


# 17.10 and 17.11 The orders of 2/718


def test_2_718_stays_within_4_hexes_of_hirvasvaara_except_in_two_on_two():
    tied, free = (position(27, {"T8": "4/2/718"}, {"F10": "1/ErP9"}, scenario=n) for n in ("17.10", "17.11"))
    assert distance(parse_hex("S11"), parse_hex("T8")) == 4
    with pytest.raises(IllegalCommand):
        move(tied, "4/2/718", "T7")
    move(free, "4/2/718", "T7")
    assert where(free, "4/2/718") == "T7"


@pytest.mark.parametrize(("number", "after"), [("17.10", "T8-"), ("17.11", "retreats")])
def test_2_718_loses_a_step_rather_than_retreat_from_its_post(number, after):
    """Every neighbour of T8 that the Finns leave open is 5 hexes from S11."""
    finns = {"T9": "1/ErP9", "S8": "2/ErP9", "U8": "3/ErP9", "S7": "1/1/JR16"}
    game = position(27, {"T8": "4/2/718"}, finns, scenario=number, phasing="finnish", phase="combat")
    attack(game, "1/ErP9", "T8")
    assert shifts(game)
    assert game.decision._step.roll.odds.column == "2:1"
    roll(game, 8)  # 0/1
    may_retreat = game.decision.kind == "losses" and any(option.retreat for option in game.decision.options)
    assert ("retreats" if may_retreat else where(game, "4/2/718")) == after
