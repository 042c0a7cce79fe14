"""H1 Mined ice and H2 Obstacles."""

import pytest

from redwinter.engine import (
    Assault,
    ClearWire,
    EndPhase,
    Exit,
    Game,
    LayWire,
    MineIce,
    Move,
    PlaceTeeth,
    load_scenario,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position, roll
from redwinter.engine.queries.movement import Mover
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    NIGHT,
    RED,
    RED_2,
    RED_3,
    RED_GUN,
    RED_MG,
    TANK,
    THREE_MORE_REDS,
    THREE_REDS,
    TWO_REDS,
    advance,
    asked,
    assault,
    attack,
    ids,
    move,
    names,
    only,
    pay,
    play_until,
    refused,
    retreat,
    unit,
    where,
)


def mined(soviets, finns=None, least=2, turn=DAY, options=("H1", "H3"), at="P13", **more):
    """From N13 a Finn sees P13, two hexes off across the ice."""
    events = [ev.IceMined(parse_hex(at), least)]
    return position(turn, soviets, finns or {"N13": FINN}, options=options, events=events, **more)


def reach(game, units):
    view = game.decision.view
    return names(Mover(view, view.named(ids(units))).reach())


def test_the_charge_sinks_armor_costs_the_rest_a_step_and_sends_them_back():
    game = mined({"R13": f"{RED} {RED_2}- {TANK}", "R14": RED_3})
    move(game, f"{TWO_REDS} {TANK}", "Q13 P13 P12")
    assert asked(game) == "finnish dice"
    roll(game, 2)
    assert [where(game, id_) for id_ in (RED, RED_2, TANK)] == ["Q13-", "dead_pool", "eliminated"]
    with refused("H1"):
        move(game, RED_3, "Q13 P13")
    assert "P13" not in reach(game, RED_3)
    play_until(game, DAY, "action", "finnish")
    with refused("H1"):
        move(game, FINN, "O13 P13")


def test_a_dud_lets_the_stack_go_on_and_is_spent():
    game = mined({"Q13": THREE_REDS}, least=1)
    move(game, TWO_REDS, "P13 P12")
    roll(game, 1)
    assert where(game, RED) == "P12"
    move(game, RED_3, "P13")
    assert (asked(game), where(game, RED_3)) == ("soviet action", "P13")


@pytest.mark.parametrize(
    ("movers", "turn", "finns"),
    [(RED, DAY, {"N13": FINN}), (TWO_REDS, NIGHT, {"N13": FINN}), (TWO_REDS, DAY, {"K13": FINN})],
    ids=["too few", "too dark", "no line of sight"],
)
def test_the_charge_waits_for_a_stack_that_is_large_enough_and_spotted(movers, turn, finns):
    game = mined({"Q13": TWO_REDS}, finns, turn=turn)
    move(game, movers, "P13")
    assert (asked(game), where(game, RED)) == ("soviet action", "P13")


def test_finns_cross_their_own_mine():
    game = mined({"S13": RED}, {"O13": FINN, "N13": FINN_2}, least=1, phasing="finnish")
    move(game, FINN, "P13 P12")
    assert where(game, FINN) == "P12"


def test_those_who_stood_on_the_charge_suffer_too_and_nobody_is_overstacked():
    game = mined({"R13": TWO_REDS, "Q13": THREE_MORE_REDS, "P13": RED_3})
    move(game, TWO_REDS, "Q13 P13")
    roll(game, 6)
    assert [where(game, RED), where(game, RED_2)] == ["R13-", "R13-"]
    assert unit(game, RED_3).reduced
    assert parse_hex("P13") not in game.view(None).stacks["soviet"]


def test_an_advance_sets_it_off_and_those_behind_stay_out():
    finns = {"P13": "1/PPP7-", "N13": FINN}
    game = mined({"Q13": TWO_REDS, "Q12": RED_3}, finns, phase="combat")
    attack(game, THREE_REDS, "P13")
    roll(game, 12)
    advance(game, THREE_REDS, "P13")
    roll(game, 3)
    assert [where(game, id_) for id_ in (RED, RED_2, RED_3)] == ["Q13-", "Q13-", "Q12"]


def test_a_retreat_does_not():
    game = mined({"O13": TWO_REDS}, least=1, phase="combat", phasing="finnish")
    attack(game, FINN, "O13")
    roll(game, 7)  # 5 against 10 is 1:2, and 4R for the ice makes 4:1: 0/2
    pay(game, retreat=2)
    retreat(game, TWO_REDS, "P13")
    assert game.view(None).house.mine


def obstacles(soviets, finns=None, wire="C26", teeth="P25", found=False, options=("H2", "20.9"), **more):
    events = [ev.WireLaid(hexes(wire)), ev.TeethPlaced(parse_hex(teeth))]
    events += [ev.WireFound(parse_hex(wire))] * found
    return position(DAY, soviets, finns or {"A13": FINN}, options=options, events=events, **more)


def test_hidden_wire_halts_a_move_and_shows_itself():
    game = obstacles({"D26": TWO_REDS})
    assert "B26" in reach(game, RED)
    events = game.submit(Move((RED,), hexes("C26 B26")))
    assert (where(game, RED), only(ev.Halted, events)[0].code) == ("C26", "wire")
    with refused("H2"):
        move(game, RED_2, "C26 B26")
    assert "C26" in reach(game, RED_2)


def test_hidden_wire_stops_an_assault_and_known_wire_forbids_one():
    game = obstacles({"D26": f"{TANK} T-37"}, {"B26": FINN})
    assert not only(ev.FightBegan, assault(game, TANK, "B26", via="C26") + roll(game, 6))
    with refused("H2"):
        assault(game, "T-37", "B26", via="C26")


def test_a_stack_that_begins_in_wire_is_free():
    game = obstacles({"C26": TWO_REDS}, {"B26": FINN}, found=True)
    move(game, RED, "D26")
    assert only(ev.FightBegan, assault(game, RED_2, "B26"))


def test_finns_pass_through_wire():
    game = obstacles({"X28": RED}, {"D26": FINN}, phasing="finnish")
    move(game, FINN, "C26 B26")
    assert (where(game, FINN), game.view("soviet").house.found_wire) == ("B26", ())


def test_infantry_in_the_hex_spends_an_action_to_clear_it():
    game = obstacles({"C26": f"{RED} {RED_MG}", "D26": f"{RED_2} {RED_3}"}, found=True)
    for id_ in (RED_MG, RED_2):
        with refused("H2"):
            game.submit(ClearWire(id_))
    game.submit(ClearWire(RED))
    with refused("3"):
        move(game, RED, "B26")
    move(game, RED_2, "C26 B26")
    assert where(game, RED_2) == "B26"


def test_the_teeth_bar_the_armored_car_halt_a_tank_and_let_the_rest_through():
    game = obstacles({"Q25": f"BA-10 {TANK} {RED} {RED_GUN}"}, options=["H2"])
    with refused("H2"):
        move(game, "BA-10", "P25")
    with refused("H2"):
        move(game, TANK, "P25 P24")
    assert "P24" not in reach(game, TANK)
    move(game, f"{RED} {RED_GUN}", "P25 P24")
    assert where(game, RED) == "P24"


@pytest.mark.parametrize(("die", "is_stuck"), [(1, True), (2, True), (3, False)])
@pytest.mark.parametrize(("start", "obstacle"), [("Q25", "P25"), ("D26", "C26")])
def test_a_tank_that_enters_either_may_miss_its_next_action_phase(start, obstacle, die, is_stuck):
    game = obstacles({start: TANK})
    move(game, TANK, obstacle)
    roll(game, die)
    back = Move((TANK,), hexes(start))
    play_until(game, DAY + 1, "action", "soviet")
    assert bool(game.decision.refusal(back)) == is_stuck
    play_until(game, DAY + 2, "action", "soviet")
    assert not game.decision.refusal(back)


def test_an_overrun_ends_in_the_teeth():
    game = obstacles({"Q25": "T-26m31"}, {"P25": "Mtr/JR16a", "A13": FINN})
    game.submit(Assault(("T-26m31",), (), "P25"))
    roll(game, 12, 6)
    assert (where(game, "T-26m31"), game.view(None).momentum) == ("P25", None)


def test_teeth_on_the_supply_source_keep_a_tank_from_driving_off_the_map():
    game = obstacles({"W27": TANK}, teeth="X28")
    with refused("H2"):
        game.submit(Exit((TANK,), hexes("X28")))


def noting(kind):
    game = Game.new(load_scenario("17.2"), options=["H1", "H2"])
    while game.decision.kind != kind:
        game.submit(game.decision.default)
    return game


def test_the_notes_come_between_the_finnish_setup_and_the_first_turn():
    game, kinds = noting("setup"), []
    while game.decision.kind != "action":
        kinds.append(asked(game))
        game.submit(game.decision.default)
    assert [k for k in kinds if "setup" not in k] == ["finnish mine", "finnish wire", "finnish teeth"]
    assert kinds[0] == "finnish setup"


@pytest.mark.parametrize(
    ("kind", "command", "code"),
    [
        ("mine", MineIce("O19"), "mine_not_on_ice"),
        ("mine", MineIce("P22", 0), "mine_count"),
        ("mine", MineIce("P22", 6), "mine_count"),
        ("mine", MineIce("Q27"), "note_near_soviets"),
        ("mine", EndPhase(), "not_open_now"),
        ("wire", LayWire(("B26", "C26")), "wire_count"),
        ("wire", LayWire(("B26", "C26", "C26")), "wire_count"),
        ("wire", LayWire(("B26", "C26", "O19")), "wire_ground"),
        ("wire", LayWire(("B26", "C26", "P22")), "wire_ground"),
        ("wire", LayWire(("B26", "C26", "R26")), "note_near_soviets"),
        ("teeth", PlaceTeeth("B26"), "teeth_off_road"),
        ("teeth", PlaceTeeth("Q25"), "note_near_soviets"),
        ("teeth", PlaceTeeth("P25"), "note_near_soviets"),
    ],
)
def test_where_no_note_may_go(kind, command, code):
    """The Soviets of 17.2 start in Q25 and R27."""
    assert noting(kind).decision.refusal(command).code == code


def test_no_note_goes_where_the_soviets_may_yet_set_up():
    game = Game.new(load_scenario("HS1"))
    while game.decision.kind != "wire":
        game.submit(game.decision.default)
    assert game.decision.refusal(LayWire(("S12", "K13", "L13"))).code == "note_near_soviets"
