"""Every roll of some real games is put to the table aid as a player would read it off the board."""

from collections import Counter
from random import Random

from redwinter.charts.situations import (
    AntiTankAtTable,
    ColdAtTable,
    FightAtTable,
    FireAtTable,
    PickedCounter,
    RaidAtTable,
    RecoveryAtTable,
    Troops,
    TurnAtTable,
)
from redwinter.engine import Game, load_scenario
from redwinter.engine import events as ev
from redwinter.engine.board.hexes import distance
from redwinter.engine.board.terrain import HOTEL, LAKE
from redwinter.engine.board.track import TURNS
from redwinter.engine.notation import position
from redwinter.engine.queries.narration import fire_result, roll_result
from redwinter.engine.replay import Replay
from redwinter.engine.rules import coordination, kitchens
from redwinter.engine.rules.combat import hex_facts, turn_facts
from redwinter.engine.rules.morale import morale_holder
from redwinter.engine.rules.odds import is_concentric, is_hampered, is_led
from redwinter.engine.rules.raid import best_plan
from redwinter.engine.rules.recovery import recovery_facts
from redwinter.engine.rules.stacking import companies_among

OPTIONS = ["20.1", "20.2", "20.4", "20.8", "20.10"]


def turn_of(state):
    stance, collapsed = state.stance_turn == state.turn, "collapsed" in state.facts
    house = turn_facts(state)
    return TurnAtTable(
        state.light,
        morale_holder(state),
        TURNS[state.turn].day,
        stance,
        collapsed,
        house.foxholes,
        house.tank_terror,
    )


def picked(unit, hampered=False, apart=False):
    return PickedCounter(
        unit.counter, unit.reduced, hampered, apart, "retreated" in unit.marks, "lmg" in unit.marks
    )


def fight_at_table(state):
    fight, target = state.fight, state.fight.target
    attackers, defenders = state.on_map(fight.attackers), state.units_at(target)
    fighters = [u for u in attackers if u.counter.is_combat_unit]
    origins, armor = {u.hex for u in fighters}, [u.hex for u in fighters if u.counter.is_armor]
    return FightAtTable(
        assault=fight.kind == "assault",
        side=fight.side,
        attackers=Troops([picked(u, is_hampered(u.hex, target), armor.count(u.hex) == 1) for u in fighters]),
        defenders=Troops([picked(u) for u in defenders if u.counter.is_combat_unit]),
        from_lake=origins <= LAKE,
        concentric=is_concentric(origins, target),
        suppression=fight.suppression,
        lake=target in LAKE,
        hotel=target == HOTEL,
        dug_in=state.is_dug_in(target),
        bonfire=target in state.bonfires,
        feast=kitchens.is_feast(state, target),
        roadless_forest=hex_facts(state, target).roadless_forest,
        pajari=is_led(attackers) or is_led(defenders),
        mixed=coordination.is_mixed(fighters),
    )


def fire_at_table(state, event):
    """The spotter and a mover's gait are not in the position, so they come from the event."""
    unit, target, codes = state.units[event.unit], event.target, {f.code for f in event.modifiers}
    at_attacker = state.fight and state.fight.side != unit.side and target != state.fight.target
    gait = next((gait for gait in ("retreat", "advance") if f"friction_{gait}" in codes), "move")
    itself = f"{unit.counter.kind}_spots" in codes
    return FireAtTable(
        unit.side,
        [picked(unit)],
        distance=unit.hex and distance(unit.hex, target),
        spotter="itself" if itself else "distant" if "distant_spotter" in codes else "adjacent",
        companies=companies_among([u.counter for u in state.combat_units_at(target)]),
        lake=target in LAKE,
        dug_in=state.is_dug_in(target) and not at_attacker,
        feast=kitchens.is_feast(state, target),
        friction=gait if event.kind == "friction" else None,
    )


def small_roll(state, event):
    units, codes = state.named(event.units), {factor.code for factor in event.modifiers}
    if event.test == "recovery":
        facts = recovery_facts(state, units[0])
        recovery = RecoveryAtTable(
            event.side, facts.far, "pajari" in codes, facts.out_of_supply, facts.kitchen
        )
        return recovery.prepare(turn_of(state))
    if event.test == "sub_zero":
        return ColdAtTable(event.side, event.hex in LAKE).prepare()
    adjacent = distance(units[0].hex, units[1].hex) == 1
    return AntiTankAtTable(
        *event.units, adjacent, bool(state.fight and state.fight.kind == "assault")
    ).prepare()


def raid_at_table(state, event, halved):
    units, codes, target = state.named(event.units), {f.code for f in event.modifiers}, state.fight.target
    return RaidAtTable(
        Troops([picked(u, u.id in halved) for u in units if u.counter.is_combat_unit]),
        Troops([picked(u) for u in state.combat_units_at(target)]),
        first=state.config.rules.first_raid_bonus and "raided" not in state.facts,
        pajari="Pajari" in event.units,
        bonfire=target in state.bonfires,
        short="short" in codes,
        open_ground="open_ground" in codes,
    )


def check_fight(roll, event):
    attacker, defender = event.result
    assert roll.column == event.odds.column
    assert roll.lines[0].label == "{} against {}".format(*event.odds.strengths)
    assert roll.result(sum(event.dice)) == f"{attacker}/{max(0, defender - event.odds.hotel)}"


def check_modifiers(roll, event):
    assert roll.modifier == sum(factor.value for factor in event.modifiers)


def rolls_checked(game):
    state = game.start
    for _, event, after in Replay(game, None).frames(0):
        if isinstance(event, ev.Fought) and event.kind != "raid":
            check_fight(fight_at_table(state).prepare(turn_of(state)), event)
            yield event.kind
        elif isinstance(event, ev.Fired):
            check_modifiers(roll := fire_at_table(state, event).prepare(turn_of(state)), event)
            assert roll.result(sum(event.dice)) == fire_result(event)
            yield "friction" if event.kind == "friction" else "fire"
        elif isinstance(event, ev.Rolled) and event.test in ("recovery", "sub_zero", "anti_tank"):
            check_modifiers(roll := small_roll(state, event), event)
            assert roll.result(sum(event.dice)) == roll_result(event)
            yield event.test
        elif isinstance(event, ev.Rolled) and event.test == "raid":
            codes, target = {factor.code for factor in event.modifiers}, state.fight.target
            plan = best_plan(
                state, state.named(event.units), target, "short" in codes, "open_ground" in codes
            )
            check_modifiers(roll := raid_at_table(state, event, plan.halved).prepare(), event)
            raids_fight = roll.sequel(sum(event.dice))
            assert bool(raids_fight) == event.passed
        elif isinstance(event, ev.Fought):
            check_fight(raids_fight, event)
            yield "raid"
        state = after


def played(game, seed, commands=400):
    rng = Random(seed)
    for _ in range(commands):
        if decision := game.decision:
            game.submit(decision.default if decision.kind == "setup" else decision.sample(rng))
    return game


def skirmish(seed):
    """Armor, guns and a kitchen round the Hotel, and raiders far off: rare in whole scenarios."""
    soviet = {
        "N17": "1/1/609 1/1/364- T-37 BA-10-",
        "M17": "4/2/609 MG/2/609",
        "O19": "T-26m33 7/3/718 Mtr/609",
    }
    finnish = {
        "M16": "1/1/JR16 AT/JR16 Obuhov Kitchen1/JR16 Pajari",
        "L16": "2/1/JR16- MG/1/JR16a",
        "I18": "8/3/JR16 9/3/JR16",
    }
    turn, facts = (12, 26, 23, 5)[seed % 4], ["collapsed"] * (seed % 5 == 0)
    return position(
        turn,
        soviet,
        finnish,
        phasing=("soviet", "finnish")[seed // 4 % 2],
        options=OPTIONS + ["H5", "H6"] * (seed % 7 < 2),
        facts=facts,
        dug_in="L16",
        stance_turn=turn if seed % 3 == 0 else None,
        seed=seed,
        own_dice=False,
    )


def test_the_aid_agrees_with_every_roll_of_these_games():
    games = [played(Game.new(load_scenario(f"17.{n}"), n, options=OPTIONS), n) for n in range(2, 17)]
    games += [played(skirmish(seed), seed, 40) for seed in range(60)]
    checked = Counter(kind for game in games for kind in rolls_checked(game))
    kinds = ("combat", "assault", "raid", "fire", "friction", "anti_tank", "recovery", "sub_zero")
    assert [kind for kind in kinds if checked[kind] < 5] == []
