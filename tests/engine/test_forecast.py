"""The forecast against the rules by hand, and against the real game played down every roll."""

from collections import defaultdict
from itertools import product
from random import Random

import pytest

from redwinter.engine import (
    Assault,
    Attack,
    EndPhase,
    EnterDice,
    IllegalCommand,
    Pass,
    Shot,
    Support,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.board.hexes import NEIGHBOURS, disc, hex_name
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.notation import BARE_MAP, hexes, position
from redwinter.engine.queries.fire import possible_shots
from redwinter.engine.scenario.format import Win
from tests.engine.table import (
    FINN,
    FINN_GUN,
    FINN_MORTAR,
    RED,
    TANK,
    THREE_REDS,
    TWO_FINNS,
    TWO_REDS,
    attack,
    ids,
)

WAYS = {1: {(n,): 1 for n in range(1, 7)}, 2: defaultdict(int)}
for throw in product(range(1, 7), repeat=2):
    WAYS[2][next((t for t in WAYS[2] if sum(t) == sum(throw)), throw)] += 1


def played_out(game, command):
    """The chance of each result, from forks. Games that have come to the very same point go on as one."""
    results, games = defaultdict(float), []

    def go(game, command, chance, into):
        fork = game.fork()
        events = fork.submit(command)
        fought = next((e for e in events if isinstance(e, ev.Fought)), None)
        is_over = any(isinstance(e, ev.FightEnded | ev.Halted | ev.GameEnded) for e in events)
        if fought or is_over or fork.decision.kind == "advance":
            results["{}/{}".format(*fought.result) if fought else "none"] += chance
            return
        for twin in into:
            if twin[0]._now.stack == fork._now.stack and twin[0].view(None) == fork.view(None):
                twin[1] += chance
                return
        into.append([fork, chance])

    go(game, command, 1.0, games)
    while games:
        before, games = games, []
        for game, chance in before:
            if game.decision.kind != "dice":
                go(game, game.decision.default, chance, games)
                continue
            count = game.decision.details.count
            reload = "is ready" in game.decision.prompt  # six times the work, and after the fight
            for dice, ways in ({(1,): 6} if reload else WAYS[count]).items():
                go(game, EnterDice(dice), chance * ways / 6**count, games)
    return {"none": 0.0} | results


def assert_exact(game, command):
    forecast = game.decision.forecast(command)
    assert sum(forecast.values()) == pytest.approx(1, abs=1e-12)
    assert forecast == pytest.approx(played_out(game, command), abs=1e-12)


def generated(seed, house_rules=()):
    """A fight near the ice, with guns of every kind about. None if no attack is open."""
    rng = Random(seed)
    target = parse_hex(rng.choice(["K16", "K15", "J16", "L16", "I17", "L18", "M16"]))
    side = rng.choice(["soviet", "finnish"])
    troops = {
        "soviet": ["1/1/609", "2/1/609", "1/1/364", "2/1/364", "MG/1/609", "T-37", "BA-10", "1/1/139AT"],
        "finnish": ["1/1/JR16", "2/1/JR16", "1/PPP7", "MG/1/JR16a", "AT/JR16", "Eng/JR16", "Obuhov"],
    }
    guns = {"soviet": ["Mtr/609", "IG/364", "MG/2/609", "T-26m31"], "finnish": ["Mtr/JR16a", "MG/2/JR16a"]}
    if "H10" in house_rules:
        troops["soviet"].append("Aerosani")
        guns["finnish"].append("Moottorireki")
    places = {"soviet": {"support": rng.choice(["1/47", "3/354"])}, "finnish": {"support": "5/KTR12"}}
    enemy = "finnish" if side == "soviet" else "soviet"
    posts = [(enemy, target), *((side, h) for h in rng.sample(sorted(NEIGHBOURS[target]), rng.randint(1, 3)))]
    leader = rng.choice([h for owner, h in posts if owner == "finnish"] + [None])
    for owner, hex_ in posts:
        rng.shuffle(pool := troops[owner])
        stack = [pool.pop() for _ in range(rng.randint(1, 2))]
        flips = [id_ not in ("Obuhov", "1/1/139AT", "Aerosani") and rng.random() < 0.5 for id_ in stack]
        places[owner][hex_name(hex_)] = " ".join(
            [id_ + "-" * flip for id_, flip in zip(stack, flips, strict=True)] + ["Pajari"] * (hex_ == leader)
        )
    rear = rng.sample(sorted(disc(target, 3) - disc(target, 1)), 4)
    for owner in places:
        for id_ in rng.sample(guns[owner], rng.randint(1, 2)):
            places[owner][hex_name(rear.pop())] = id_
    assault = rng.random() < 0.2
    game = position(
        rng.choice([9, 9, 11, 12]),
        **places,
        phase="action" if assault else "combat",
        phasing=side,
        options=[*house_rules, *(rule for rule in ("20.1", "20.3", "20.5", "20.10") if rng.random() < 0.3)],
        events=[ev.BarragesPlanned((Shot("5/KTR12", target),))] * ("H8" in house_rules),
        dug_in=hex_name(target) * (target not in LAKE and rng.random() < 0.3),
        scenario=rng.choice([BARE_MAP, BARE_MAP, sudden_death(rng.randint(1, 2))]),
    )
    fights = [c for c in game.decision.options if isinstance(c, Attack | Assault) and c.target == target]
    if not fights or game.decision.side != side:
        return None
    if isinstance(command := rng.choice(fights), Attack):
        shots = possible_shots(game.view(None), side, (target,))
        command = Attack(command.units, target, tuple(shot.unit for shot in shots)[:2])
    return game, command


def sudden_death(kills):
    wins = [Win(side=side, when="instant", text="killing", kills=kills) for side in ("soviet", "finnish")]
    return BARE_MAP.model_copy(update={"victory": BARE_MAP.victory.model_copy(update={"wins": tuple(wins)})})


@pytest.mark.parametrize("options", [[], ["20.3"]])
def test_fire_at_several_hexes_comes_out_as_forecast(options):
    """A stray shot can empty the first attacking hex, and then falls on the second."""
    soviets = {"F10": RED + "-", "D10": "2/1/609-", "H10": "Mtr/609", "support": "1/47 2/47"}
    finns = {"E10": TWO_FINNS, "B10": FINN_MORTAR, "G10": "MG/1/JR16a"}
    game = position(soviet=soviets, finnish=finns, phase="combat", options=options)
    assert_exact(game, Attack((RED, "2/1/609"), parse_hex("E10"), ("1/47", "2/47")))


def test_generated_attacks_come_out_as_forecast():
    fights = list(filter(None, map(generated, range(50))))
    assert len(fights) > 35
    for game, command in fights:
        assert_exact(game, command)


def defence_played_out(game, command, chance=1.0, lost=0):
    """The defender's expected lost steps, and the chance that he has left the hex, once he has paid."""
    view, fork = game.view(None), game.fork()
    attacker, target = view.phasing, view.fight.target if view.fight else command.target
    events, steps, gone = fork.submit(command), 0.0, 0.0
    for event in events:
        if isinstance(event, ev.FightEnded):
            break
        lost += isinstance(event, ev.Flipped | ev.Eliminated) and view.units[event.unit].side != attacker
    after, decision = fork.view(None), fork.decision
    is_over = any(isinstance(e, ev.FightEnded) for e in events)
    if is_over or (after.fight.result and decision.side == attacker):
        return chance * lost, chance * all(u.side == attacker for u in after.combat_units_at(target))
    count = decision.details.count if decision.kind == "dice" else 0
    answers = (
        {EnterDice(d): ways / 6**count for d, ways in WAYS[count].items()} if count else {decision.default: 1}
    )
    for answer, share in answers.items():
        more = defence_played_out(fork, answer, chance * share, lost)
        steps, gone = steps + more[0], gone + more[1]
    return steps, gone


@pytest.mark.parametrize("ring", [{}, {"C10": "3/1/609"}, {"C10": "3/1/609", "E12": "4/2/609"}])
def test_the_defenders_prospects_are_what_his_defaults_come_to(ring):
    soviets = {"F10": TWO_REDS, "I10": "Mtr/609"} | ring
    game = position(soviet=soviets, finnish={"E10": f"{FINN}- MG/1/JR16a-"}, phase="combat")
    command = Attack(ids(TWO_REDS), parse_hex("E10"), ("Mtr/609",))
    prospects = game.decision.outlook(command).prospects
    expected = defence_played_out(game, command)
    assert (prospects.expected_steps["finnish"], prospects.emptied) == pytest.approx(expected)


def test_a_supporting_tank_that_is_hit_counts_among_the_defenders_losses():
    soviets, finns = {"J16": RED + "-", "I14": "T-26m31-"}, {"J15": f"{FINN} {FINN_GUN}"}
    game = position(soviet=soviets, finnish=finns, phase="combat", phasing="finnish")
    prospects = game.decision.outlook(Attack((FINN, FINN_GUN), "J16")).prospects
    # Two dice hit the tank on 4 or more. The company has room to retreat.
    assert prospects.expected_steps["soviet"] == pytest.approx(3 / 4)


def test_a_hex_is_emptied_even_if_the_kill_ends_the_game():
    places = {"soviet": {"F10": TANK + "-"}, "finnish": {"E10": FINN_GUN}}
    game = position(**places, phase="combat", phasing="finnish", scenario=sudden_death(1))
    # Two dice hit on 4 or more, and armor that survives them ignores the result (12.1.1).
    assert game.decision.outlook(Attack((FINN_GUN,), "F10")).prospects.emptied == pytest.approx(3 / 4)


def test_a_plain_attack_is_one_column_of_the_table():
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": FINN}, phase="combat")
    in_36 = {
        "3/0": 1,
        "2/0": 2,
        "1/0": 8,
        "2/1": 4,
        "1/1": 6,
        "0/1": 5,
        "1/2": 4,
        "0/2": 3,
        "0/3": 2,
        "0/4": 1,
    }
    expected = {result: ways / 36 for result, ways in in_36.items()} | {"none": 0}
    assert game.decision.forecast(Attack(ids(TWO_REDS), "E10")) == pytest.approx(expected)


def test_the_defenders_mortar_is_counted_and_his_artillery_is_named():
    finns = {"E10": FINN, "B10": FINN_MORTAR, "support": "5/KTR12"}
    game = position(soviet={"F10": TWO_REDS}, finnish=finns, phase="combat")
    outlook = game.decision.outlook(Attack(ids(TWO_REDS), "E10"))
    # RAS 4 and two companies: 8 to 10 shifts 2:1 to 1:1; 11 or 12 also takes a step, for 8 to 5 and 1:2.
    assert outlook.columns == pytest.approx({"2:1": 21 / 36, "1:1": 12 / 36, "1:2": 3 / 36})
    assert (outlook.answers, outlook.held_back) == ((FINN_MORTAR,), ("5/KTR12",))


def test_armor_that_dies_on_the_way_in_never_rolls():
    game = position(soviet={"F10": TANK + "-"}, finnish={"E10": FINN_GUN}, phase="combat")
    # Two dice, each +1 for being adjacent, hit on 4 or more.
    assert game.decision.forecast(Attack((TANK,), "E10"))["none"] == pytest.approx(3 / 4)


def test_the_defender_has_a_forecast_for_each_choice_of_support():
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": FINN, "B10": FINN_MORTAR}, phase="combat")
    before = game.decision.forecast(Attack(ids(TWO_REDS), "E10"))
    attack(game, TWO_REDS, "E10")
    assert game.decision.forecast(game.decision.default) == pytest.approx(before)
    assert game.decision.outlook(Pass()).columns == pytest.approx({"2:1": 1})


def test_the_354th_waits_to_be_asked_for():
    soviets = {"E10": RED, "B10": "Mtr/609", "support": "1/354 1/47"}
    game = position(soviet=soviets, finnish={"F10": TWO_FINNS}, phase="combat", phasing="finnish")
    attack(game, TWO_FINNS, "E10")
    default = game.decision.default
    assert isinstance(default, Support)
    assert [shot.unit for shot in default.shots] == ["Mtr/609"]


def test_steps_and_ground_follow_from_the_results():
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": FINN}, phase="combat")
    prospects = game.decision.outlook(Attack(ids(TWO_REDS), "E10")).prospects
    # At 2:1 the Finn owes on 25 rolls of 36, and has room to retreat instead.
    assert prospects.emptied == pytest.approx(25 / 36)
    assert prospects.expected_steps == pytest.approx({"soviet": (3 + 2 * 6 + 18) / 36, "finnish": 0})
    assert prospects.worst["soviet"] == (3, pytest.approx(1 / 36))


def test_an_assault_that_friction_fire_halts_has_no_roll():
    game = position(9, {"K16": RED, "I18": "MG/1/609"}, {"K18": FINN}, phasing="finnish", options=["20.1"])
    command = Assault((FINN,), hexes("K17"), "K16")
    assert_exact(game, command)
    # RAS 5, +1 for Finns on the ice: 8 or more halts them.
    assert game.decision.forecast(command)["none"] == pytest.approx(15 / 36)


@pytest.mark.parametrize("turn", [9, 12])
def test_fog_of_war_keeps_hidden_guns_out_of_the_forecast(turn):
    def forecast(under_the_company, beside_the_defender):
        finns = {"E10": f"{FINN} {beside_the_defender}", "B10": f"2/1/JR16 {under_the_company}"}
        game = position(turn, {"F10": THREE_REDS}, finns, phase="combat", options=["20.7"])
        return game.decision.forecast(Attack(ids(THREE_REDS), "E10"))

    by_night = "3/1/JR16" if turn == 12 else "MG/1/JR16a"  # by day an adjacent stack is open to view
    assert forecast(FINN_MORTAR, "MG/1/JR16a") == forecast("Eng/JR16", by_night)


def test_only_a_legal_fight_has_a_forecast():
    game = position(soviet={"F10": RED}, finnish={"E10": FINN}, phase="combat")
    with pytest.raises(IllegalCommand, match="no enemy"):
        game.decision.forecast(Attack((RED,), "K15"))
    with pytest.raises(ValueError, match="only an Attack or an Assault"):
        game.decision.forecast(EndPhase())
