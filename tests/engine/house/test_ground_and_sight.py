"""H3 Thick ice, H8 Planned barrages, H9 Snow suits and H10 Aerosani; and how house rules are chosen."""

import pytest

from redwinter.engine import (
    Attack,
    Conceal,
    EndPhase,
    Fire,
    Game,
    PlanBarrages,
    ScenarioError,
    Shot,
    load_scenario,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.victory import score
from tests.engine.table import (
    DAY,
    FINN,
    FINN_MG,
    NIGHT,
    RED,
    RED_MG,
    RED_MORTAR,
    TANK,
    TWO_REDS,
    asked,
    assault,
    attack,
    defend,
    fire,
    modifier,
    move,
    odds,
    owner,
    play_until,
    refused,
    unit,
    where,
)

PRINTED, HOUSE = {f"20.{n}" for n in range(1, 11)}, {f"H{n}" for n in range(1, 11)}
SLED, FINN_SLED, BATTERY = "Aerosani", "Moottorireki", "5/KTR12"


def test_all_is_the_printed_ten_and_house_is_ours():
    def chosen(*options):
        return Game.new(load_scenario("17.7"), options=options).options

    assert (chosen(), chosen("all"), chosen("house")) == (set(), PRINTED, HOUSE)
    assert chosen("all", "h3") == PRINTED | {"H3"}
    with pytest.raises(ValueError, match="unknown optional rule 'H11'"):
        chosen("H11")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('"house"', HOUSE),
        ('["h1", "20.10"]', {"H1", "20.10"}),
        ('"all"', PRINTED),
        ("[20.10]", "quotation marks"),
        ('["H12"]', "unknown optional rule 'H12'"),
    ],
)
def test_a_scenario_can_require_them(tmp_path, value, expected):
    (path := tmp_path / "mine.toml").write_text(
        f'extends = "17.7"\ntitle = "Mine"\n[rules]\noptions = {value}\n'
    )
    if isinstance(expected, str):
        with pytest.raises(ScenarioError, match=expected):
            load_scenario(path)
    else:
        assert Game.new(load_scenario(path), options=["20.4"]).options == expected | {"20.4"}


def test_on_thick_ice_armor_pays_1_mp_a_hex_and_comes_ashore_at_a_road():
    with refused("12.1.3"):
        move(position(DAY, {"S11": TANK}, {"A13": FINN}), TANK, "R12")
    game = position(DAY, {"S11": f"{TANK} T-37"}, {"A13": FINN}, options=["H3"])
    assert move(game, TANK, "R12 Q12 P13 O13 N13") == 4 + 2
    with refused("12.1.3"):
        move(game, "T-37", "R12 R13 S13")  # forest with no road


def planned(soviets, finns, at="C26", **more):
    events = [ev.BarragesPlanned((Shot(BATTERY, parse_hex(at)),))]
    places = finns | {"support": BATTERY}
    return position(DAY, soviets, places, phase="combat", options=["H8"], events=events, **more)


def test_a_battery_fires_unspotted_at_its_hex_or_next_to_it_and_nowhere_else():
    soviets = {"C26": RED, "D26": "2/1/609", "E26": "3/1/609", "A14": RED_MG}
    game = planned(soviets, {"A13": FINN}, phasing="finnish")
    assert {o.target for o in game.decision.options if isinstance(o, Fire)} == {
        parse_hex("C26"),
        parse_hex("D26"),
    }
    for target in ("E26", "A14"):
        with refused("H8"):
            fire(game, BATTERY, target)
    fire(game, BATTERY, "D26")
    assert modifier(roll(game, 7)) == 2 + 1  # its RAS, and one company


def test_the_plan_binds_defensive_support_too():
    game = planned({"C26": RED, "A26": "2/1/609"}, {"B26": FINN})
    attack(game, TWO_REDS, "B26")
    with refused("H8"):
        defend(game, {BATTERY: "A26"})
    defend(game, {BATTERY: "C26"})
    assert asked(game) == "finnish dice"


def test_the_finn_notes_again_after_his_combat_phase_also_for_a_battery_about_to_arrive():
    game = planned({"C26": RED}, {"A13": FINN, "turn 10": "7/KTR6", "turn 11": "8/KTR6"}, phasing="finnish")
    game.submit(EndPhase())
    assert asked(game) == "finnish barrages"
    with refused("H8"):
        game.submit(PlanBarrages((Shot(BATTERY, "X1"),)))
    game.submit(PlanBarrages((Shot("7/KTR6", "C26"), Shot(BATTERY, "X1"))))
    play_until(game, DAY + 1, "combat", "finnish")
    with refused("H8"):
        fire(game, BATTERY, "C26")
    fire(game, "7/KTR6", "C26")


def test_soviet_artillery_still_needs_a_spotter():
    game = position(
        DAY, {"C26": RED, "support": "1/47"}, {"A13": FINN, "B26": FINN_MG}, phase="combat", options=["H8"]
    )
    with refused("10.5"):
        fire(game, "1/47", "A13")


def test_snow_suits_take_a_hex_off_soviet_sight_alone():
    """At 9:00 the limit is 3, and Q12 is 3 hexes from N13."""
    soviets, finns = {"Q12": f"{RED_MG} {RED_MORTAR}", "C26": RED}, {"N13": FINN_MG, "B26": FINN}
    plain, suited = (position(7, soviets, finns, phase="combat", options=o) for o in ([], ["H9"]))
    assert [plain.decision.refusal(Fire(id_, "N13")) for id_ in (RED_MG, RED_MORTAR)] == [None, None]
    assert [suited.decision.refusal(Fire(id_, "N13")).rule for id_ in (RED_MG, RED_MORTAR)] == ["H9", "10.5"]
    play_until(suited, 7, "combat", "finnish")
    assert not suited.decision.refusal(Fire(FINN_MG, "Q12"))


def test_at_night_they_are_still_seen_next_door():
    game = position(NIGHT, {"C26": RED, "support": "1/47"}, {"B26": FINN}, phase="combat", options=["H9"])
    assert not game.decision.refusal(Fire("1/47", "B26"))


def test_each_side_gets_a_sled_on_the_first_turn_at_its_supply_source():
    game = Game.new(load_scenario("17.2"), options=["H10"])
    while game.decision.kind != "action":
        game.submit(game.decision.default)
    sled = unit(game, SLED)
    assert (sled.steps, sled.cs, sled.ras, sled.counter.range, sled.counter.ma) == (1, 1, 2, 2, 12)
    assert move(game, SLED, "X28 W27 V28") == 3
    play_until(game, 1, "action", "finnish")
    assert move(game, FINN_SLED, "A13") == 1
    assert unit(Game.new(load_scenario("17.2"), options=["all"]), SLED).status == "absent"


def sleds(soviets, finns, options=("H10",), **more):
    return position(DAY, soviets, finns, options=options, **more)


def test_a_sled_enters_only_lake_and_road_hexes():
    game = sleds({"S11": SLED}, {"A13": FINN})
    with refused("H10"):
        move(game, SLED, "S12")
    with refused("4.1"):
        move(game, SLED, "R12 Q12 P13 O13 N13 M13 L14 K14 J15 I15 H15 G14 F14 E13 D13")
    assert move(game, SLED, "R12 Q12 P13 O13 N13 M13") == 6


def test_a_sled_has_no_zone_of_control_unless_others_stand_with_it():
    alone, with_company = (
        sleds({"Q13": RED}, {"O12": stack}) for stack in (FINN_SLED, f"{FINN_SLED} {FINN}")
    )
    assert move(alone, RED, "P13 O13") == 3
    with refused("7.1"):
        move(with_company, RED, "P13 O13")
    play_until(with_company, DAY, "action", "finnish")
    move(with_company, FINN, "N12 M11")
    play_until(with_company, DAY + 1, "action", "soviet")
    assert move(with_company, RED, "P13 O13") == 3


def test_a_sled_controls_no_hex_and_wins_nothing_by_being_there():
    game = sleds({"S11": SLED}, {"A13": FINN})
    move(game, SLED, "R12 Q12")
    assert (owner(game, "Q12"), owner(game, "P12")) == ("finnish", "finnish")
    raid = position(
        27, {"Q25": RED}, {"W27": FINN_SLED, "H20": FINN}, phasing="finnish", options=["H10"], scenario="17.8"
    )
    move(raid, FINN_SLED, "X28")
    assert not raid.outcome


def test_a_sled_spots_fires_and_attacks_but_never_assaults():
    game = sleds({"O13": SLED, "support": "1/47"}, {"N13": FINN, "P12": FINN_MG})
    with refused("9.1"):
        assault(game, SLED, "N13")
    play_until(game, DAY, "combat", "soviet")
    assert {Fire("1/47", parse_hex("N13")), Attack((SLED,), parse_hex("N13"))} <= set(game.decision.options)
    game = sleds({"P13": SLED}, {"N13": FINN}, phase="combat")
    fire(game, SLED, "N13")
    assert modifier(roll(game, 7)) == 2 + 1


def test_a_sled_can_be_assaulted_and_is_worth_1_vp():
    game = sleds({"N12": RED}, {"N13": FINN_SLED, "A13": FINN})
    assert any(getattr(option, "target", 0) == parse_hex("N13") for option in game.decision.options)
    assault(game, RED, "N13")
    assert odds(game).strengths == (5, 1)
    roll(game, 12)
    game.submit(next(option for option in game.decision.options if option.steps))
    assert where(game, FINN_SLED) == "eliminated"
    assert score(game.view(None)) == {"soviet": 1, "finnish": 0}


def test_under_fog_of_war_a_lone_sled_cannot_be_hidden():
    game = sleds({"S11": f"{SLED} {RED}"}, {"A13": FINN}, options=["H10", "20.7"])
    game.submit(Conceal("S11", True, 1))
    move(game, RED, "T12")
    assert [u.id for u in game.view("finnish").units_at(parse_hex("S11"))] == [SLED]
    with refused("H10"):
        game.submit(Conceal("S11", True))
