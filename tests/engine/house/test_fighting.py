"""H4 Uneven units, H5 Foxholes and forests, H6 Tank terror, H7 Tank hunters, and their forecasts."""

from random import Random

import pytest

from redwinter.engine import Attack, Exit, HuntArmor, Raid, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.house import hunt_chances
from tests.engine.table import (
    DAY,
    FINN,
    FINN_2,
    FINN_GUN,
    FINN_MG,
    NIGHT,
    RED,
    RED_2,
    RED_MG,
    TANK,
    TWO_FINNS,
    TWO_REDS,
    asked,
    assault,
    attack,
    ids,
    move,
    odds,
    only,
    play_until,
    refused,
    shifts,
    unit,
    where,
)
from tests.engine.test_forecast import assert_exact, generated


@pytest.mark.parametrize(
    ("die", "soviet", "finnish"), [(1, 5, 4), (2, 5, 4), (3, 5, 5), (4, 5, 5), (5, 6, 6), (6, 6, 6)]
)
def test_each_company_rolls_in_its_first_fight(die, soviet, finnish):
    game = position(
        DAY, {"C26": f"{RED} {RED_MG}"}, {"B26": f"{FINN} {FINN_MG}"}, phase="combat", options=["H4"]
    )
    attack(game, f"{RED} {RED_MG}", "B26")
    assert asked(game) == "soviet dice"
    roll(game, die)
    assert asked(game) == "finnish dice"
    roll(game, die)
    assert odds(game).strengths == (soviet + 4, finnish + 2 * 3)


def test_it_keeps_the_result_when_reduced_and_rolls_no_more():
    game = position(DAY, {"C26": TWO_REDS}, {"B26": FINN}, options=["H4"])
    assault(game, RED, "B26")
    roll(game, 6, 1, 7)  # 6 against 4, and 1L for the submachine guns: 1:2 gives 2/1
    game.submit(next(o for o in game.decision.options if not o.retreat))
    assert (where(game, FINN), unit(game, FINN).cs) == ("B26-", 3 - 1)
    assault(game, RED_2, "B26")
    roll(game, 3)
    assert odds(game).strengths == (5, 2)


def test_a_raid_is_a_fight_unless_it_loses_its_way():
    for die, tried in ((1, 0), (6, 2)):
        game = position(
            NIGHT, {"O22": RED}, {"J16": FINN}, phasing="finnish", options=["H4"], facts=["raided"]
        )
        game.submit(Raid((FINN,), "O22"))
        events = roll(game, die, *[5] * tried)
        assert sum(e.test == "quality" for e in only(ev.Rolled, events)) == tried
    assert odds(game).strengths == (6, 6)


@pytest.mark.parametrize("kind", [attack, assault])
@pytest.mark.parametrize(
    ("target", "origin", "dug_in", "more"),
    [("C26", "B26", True, -1), ("C26", "B26", False, 1), ("C25", "B26", False, 0), ("P25", "P24", False, 0),
     ("P25", "P24", True, -1)],
    ids=["dug into forest", "roadless forest", "suo", "forest road", "dug in on the road"],
)  # fmt: skip
def test_foxholes_and_forests(kind, target, origin, dug_in, more):
    def shift(options, phasing):
        defenders, attackers = (RED, FINN) if phasing == "finnish" else (FINN, RED)
        places = {target: defenders}, {origin: attackers}
        game = position(
            DAY,
            *(places if phasing == "finnish" else places[::-1]),
            phase="combat" if kind is attack else "action",
            phasing=phasing,
            options=options,
            dug_in=target * dug_in,
        )
        kind(game, attackers, target)
        return sum(shifts(game).values())

    assert shift(["H5"], "finnish") == shift([], "finnish") + more
    assert shift(["H5"], "soviet") == shift([], "soviet")


@pytest.mark.parametrize(
    ("attackers", "defenders", "elsewhere", "terror"),
    [
        (TANK, FINN, {}, 1),
        (f"{RED} BA-10", FINN, {}, 1),
        (RED, FINN, {}, 0),
        (TANK, f"{FINN} {FINN_GUN}", {}, 0),
        (TANK, FINN, {"X28": "T-37-"}, 0),
        (TANK, FINN, {"eliminated": "T-37"}, 0),
    ],
)
def test_tank_terror(attackers, defenders, elsewhere, terror):
    game = position(DAY, {"Q25": attackers} | elsewhere, {"P25": defenders}, phase="combat", options=["H6"])
    attack(game, attackers, "P25")
    assert shifts(game).get("Tank terror", 0) == terror


def test_armor_in_defence_spreads_no_terror():
    game = position(DAY, {"Q25": TANK}, {"P25": FINN}, phase="combat", phasing="finnish", options=["H6"])
    attack(game, FINN, "Q25")
    assert shifts(game) == {"Armor": -1}


def hunting(soviets=TANK, finns=TWO_FINNS, turn=DAY, options=("H7",), at="Q25", beside="P25"):
    return position(turn, {at: soviets}, {beside: finns}, phase="combat", phasing="finnish", options=options)


@pytest.mark.parametrize(
    ("soviets", "turn", "results"),
    [
        (f"{TANK} {RED}", DAY, "lose lose - - jam burn"),
        (f"{TANK} {RED_MG}", DAY, "lose lose - jam burn burn"),
        (f"{TANK} {RED}", NIGHT, "lose lose - jam burn burn"),
        (TANK, NIGHT, "lose lose jam burn burn burn"),
    ],
)
def test_each_roll_of_a_hunt_and_its_chances(soviets, turn, results):
    for die, result in enumerate(results.split(), 1):
        game = hunting(soviets, turn=turn)
        chances = hunt_chances(game.decision.view, parse_hex("Q25"))
        game.submit(HuntArmor(FINN, TANK))
        roll(game, die)
        tank = unit(game, TANK)
        assert (unit(game, FINN).reduced, "jammed" in tank.marks, tank.reduced) == tuple(
            result == each for each in ("lose", "jam", "burn")
        )
    words = {"hunters_lose": "lose", "nothing": "-", "jammed": "jam", "burnt": "burn"}
    assert {words[r]: c for r, c in chances.items()} == {
        r: results.split().count(r) / 6 for r in results.split()
    }


def test_a_hunt_is_the_companys_attack_and_a_hex_is_hunted_once_a_phase():
    game = hunting(f"{TANK} T-37")
    game.submit(HuntArmor(FINN, TANK))
    roll(game, 3)
    with refused("8.0"):
        attack(game, FINN, "Q25")
    with refused("H7"):
        game.submit(HuntArmor(FINN_2, "T-37"))
    assert not game.decision.refusal(Attack((FINN_2,), "Q25"))
    play_until(game, DAY + 1, "combat", "finnish")
    assert not game.decision.refusal(HuntArmor(FINN, TANK))


def test_who_cannot_hunt():
    assert hunting(options=()).decision.refusal(HuntArmor(FINN, TANK)).code == "house_rule_off"
    game = position(
        DAY,
        {"Q25": f"{TANK} {RED}", "P22": "2/1/609"},
        {"P25": f"{FINN} {FINN_MG}", "O20": FINN_2},
        phase="combat",
        phasing="finnish",
        options=["H7"],
    )
    for hunter, target in ((FINN_MG, TANK), (FINN, RED), (FINN_2, TANK)):
        with refused("H7"):
            game.submit(HuntArmor(hunter, target))
    attack(game, f"{FINN} {FINN_MG}", "Q25")
    while game.decision.kind != "combat" and game.view(None).phase == "combat":
        game.submit(game.decision.default)
    assert game.decision.refusal(HuntArmor(FINN, TANK))


def test_jammed_armor_never_moves_assaults_retreats_or_leaves_but_still_fights():
    game = position(DAY, {"X28": TANK}, {"W27": FINN}, options=["H7"], marks={"jammed": TANK})
    for deed in (lambda: move(game, TANK, "X27"), lambda: assault(game, TANK, "W27")):
        with refused("H7"):
            deed()
    with refused("H7"):
        game.submit(Exit((TANK,)))
    play_until(game, DAY, "combat", "soviet")
    attack(game, TANK, "W27")
    roll(game, 2)  # 3/0, which armor that could retreat would be asked about
    assert (where(game, TANK), game.view(None).phasing) == ("X28", "finnish")


def test_the_forecast_knows_that_a_hit_from_the_side_ends_the_terror():
    finns = {"P25": FINN, "Q24": FINN_GUN}
    game = position(DAY, {"Q25": f"{TANK} {RED}"}, finns, phase="combat", options=["H6"])
    assert_exact(game, Attack((TANK, RED), parse_hex("P25")))


def test_the_forecast_counts_first_fights_on_the_ice_and_ashore():
    soviets = {"O13": TWO_REDS, "N12": "3/1/609", "Q13": "Mtr/609"}
    game = position(DAY, soviets, {"N13": f"{FINN} {FINN_2}-"}, phase="combat", options=["H4"])
    assert_exact(game, Attack(ids("1/1/609 2/1/609 3/1/609"), parse_hex("N13"), ("Mtr/609",)))


def test_generated_attacks_under_house_rules_come_out_as_forecast():
    tried = 0
    for seed in range(100, 124):
        rules = [
            rule
            for rule in ("H3", "H4", "H5", "H6", "H8", "H9", "H10")
            if Random(f"{seed}{rule}").random() < 0.6
        ]
        if fight := generated(seed, rules):
            assert_exact(*fight)
            tried += 1
    assert tried > 15
