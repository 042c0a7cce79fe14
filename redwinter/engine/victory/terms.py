"""A scenario's victory terms and special rules in words, made from its data."""

from collections.abc import Iterator
from typing import Final

from redwinter.engine.board.counters import COUNTERS, ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.board.hexes import hex_name
from redwinter.engine.board.track import TRACK, TURNS
from redwinter.engine.options import HOUSE_RULES, OPTIONS, options_named
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.forces import select
from redwinter.engine.scenario.format import (
    Award,
    Level,
    LossAward,
    Objective,
    Reinforcement,
    Scenario,
    Victory,
    Win,
)
from redwinter.engine.scenario.wording import (
    capitalised,
    counted,
    describe_area,
    describe_units,
    listed,
    name_area,
    name_units,
)
from redwinter.engine.victory.score import exits_need_a_gain, vp_text

_WHEN: Final = {"instant": "at once", "after_enemy_turn": "outright", "end": "at the end"}
_PARK_RULES: Final = {"soviet": "12.4.4", "finnish": "12.4.3"}


def victory_terms(scenario: Scenario) -> list[str]:
    """One sentence or two for each way to win or to score. Terms that both sides share are told once."""
    victory = scenario.victory
    lines = [_win_terms(win, victory) for win in victory.wins]
    lines.append(_ending(victory))
    for side in SIDES:
        if points := scenario.army(side).points:
            lines.append(f"The {PEOPLE[side]} start with {_vps(points)}.")
    lines += [_loss_terms(award, victory) for award in victory.losses]
    if victory.objectives:
        lines.append(
            "Objectives pay at the end, to the side that controls them: "
            "the one that last stood in the hex or next to it (7.3)."
        )
    lines += map(objective_terms, victory.objectives)
    if any(objective.needs_supply for objective in victory.objectives):
        lines.append(_supply_terms(victory))
    lines += [_award_terms(award, victory) for award in victory.awards]
    return list(dict.fromkeys(lines))


def _vps(points: float) -> str:
    return f"{vp_text(points)} VP{'s' * (abs(points) > 1)}"


def _is_mutual(term: Win | LossAward, among: tuple[Win, ...] | tuple[LossAward, ...]) -> bool:
    return term.model_copy(update={"side": ENEMY[term.side]}) in among


def _win_terms(win: Win, victory: Victory) -> str:
    who = "Either side wins" if _is_mutual(win, victory.wins) else f"The {PEOPLE[win.side]} win"
    return f"{who} {_WHEN[win.when]} by {win.text}."


def _ending(victory: Victory) -> str:
    opening = "Otherwise, after the last turn," if victory.wins else "After the last turn"
    if victory.otherwise == "draw":
        return f"{opening} it is a draw."
    if victory.otherwise != "score":
        return f"{opening} the {PEOPLE[victory.otherwise]} win."
    if not victory.levels:
        return f"{opening} the side with more victory points (VPs) wins."
    *upper, lowest = sorted(victory.levels, key=lambda level: -level.at_least)
    grades = [f"{_floor(level)}, {_verdict(level)}" for level in upper]
    grades.append(f"{'any less' if upper else 'any total'}, {_verdict(lowest)}")
    return f"{opening} take the Finnish victory points (VPs) from the Soviet: {'; '.join(grades)}."


def _floor(level: Level) -> str:
    if level.at_least % 1 == 0.25:
        return f"above {vp_text(level.at_least - 0.25)}"
    return f"{vp_text(level.at_least)} or more"


def _verdict(level: Level) -> str:
    words = ["a", level.winner.title(), level.name, "victory"] if level.winner else ["a draw"]
    return " ".join(filter(None, words))


def objective_terms(objective: Objective) -> str:
    """Such as "The Hotel (M16): 15 VPs for the Soviets."."""
    hexes = area(objective.area)
    size, name = len(hexes), objective.name
    whole = "" if size == 1 else " for both hexes" if size == 2 else f" for all {size} hexes"
    prices = ((objective.any, " for any hex"), (objective.each, " a hex"), (objective.all, whole))
    worth = ", or ".join(f"{_vps(points)}{what}" for points, what in prices if points)
    if size == 1 and hex_name(min(hexes)) not in name:
        name += f" ({hex_name(min(hexes))})"
    return f"{name}: {worth}{f', to the {PEOPLE[objective.side]} only' if objective.side else ''}."


def _supply_terms(victory: Victory) -> str:
    penalty = "half (17.0.5)" if victory.out_of_supply == "half" else "1 VP less"
    exempt = dict.fromkeys(name_area(o.area) for o in victory.objectives if not o.needs_supply)
    proviso = f" This does not apply to {listed(exempt, 'or')}." if exempt else ""
    return f"An objective that is out of supply pays {penalty}.{proviso}"


def _loss_terms(award: LossAward, victory: Victory) -> str:
    mutual, enemy = _is_mutual(award, victory.losses), ENEMY[award.side]
    who = "Each side scores" if mutual else f"The {PEOPLE[award.side]} score"
    unit = f"{'enemy' if mutual else enemy.title()} {describe_units(award.units, one=True)}"
    if award.each is not None:
        return f"{who} {_vps(award.each)} for eliminating any {unit}."
    two_step, one_step, least = (vp_text(award.times * points) for points in (3, 2, 1))
    small = f" ({one_step} if it has one step; {least} for an AT gun or engineer)"
    if all(COUNTERS[id_].is_armor for id_ in select(award.units, enemy)):
        small = ""
    reduced = f", and {least} for each that ends the game, or leaves the map, reduced" * award.reduced
    return f"{who} {two_step} VPs for eliminating any {unit}{small}{reduced}."


def _award_terms(award: Award, victory: Victory) -> str:
    where, unit = describe_area(award.area), describe_units(award.units, one=True)
    edge = "" if award.area == ("anywhere",) else f" from {name_area(award.area)}"
    proviso = ", if they also score for an objective or an enemy loss"
    proviso *= award.points > 0 and exits_need_a_gain(victory, award.side)
    feats = {
        "artillery_park": f", once, for taking the enemy's artillery park ({_PARK_RULES[award.side]})",
        "main_road": ", once, for holding the whole main road at any moment",
        "dug_in": f" for each of their Dug-In markers {where} at the end",
        "exit": f" for each full-strength {unit} that they move off the map{edge}{proviso}",
    }
    return f"The {PEOPLE[award.side]} score {_vps(award.points)}{feats[award.feat]}."


def special_rules(scenario: Scenario) -> list[str]:
    """A sentence for each way in which the scenario departs from the plain rules and the turn track."""
    lines = list(_general_rules(scenario))
    for side in SIDES:
        lines += [*_reinforcements(scenario, side), *_stores(scenario, side), *_bounds(scenario, side)]
    return lines


def _turns(scenario: Scenario) -> range:
    return range(scenario.first_turn, scenario.last_turn + 1)


def _general_rules(scenario: Scenario) -> Iterator[str]:
    rules = scenario.rules
    required = options_named(rules.options)
    for what, group in (
        ("optional rules", OPTIONS),
        ("house rules, no part of the printed game", HOUSE_RULES),
    ):
        if names := [f"{option.title} ({id_})" for id_, option in group.items() if id_ in required]:
            yield f"It is played with these {what}: {', '.join(names)}."
    if scenario.first_player == "finnish":
        yield "The Finns play first in each turn."
    if rules.stance_shift_turn:
        yield (
            f"The Finns have just changed stance: on turn {rules.stance_shift_turn} "
            "every Combat and Assault shifts one column their way (17.1)."
        )
    if rules.stance_change:
        yield (
            "Once, after any turn from {} to {}, the Finns may change stance: they play first from then on, "
            "and gain a column for one turn (17.1)."
        ).format(*rules.stance_change)
    if rules.morale_collapse is not None:
        yield (
            f"Soviet morale collapses for good if {rules.morale_collapse} or fewer full-strength "
            "companies and MGs are left on the map (17.0.4)."
        )
    if rules.armor_for_sale:
        yield "The Soviets may commit armor from turn 6 on, but each unit gives the Finns VPs (12.1.4)."
    if rules.provisional_company:
        yield "Once a Soviet unit has reached column I, Pajari may raise the Provisional Company (12.8)."
    if any(TURNS[turn].light == "night" for turn in _turns(scenario)):
        if not rules.night_raids:
            yield "There are no Night Raids (16.4)."
        elif rules.first_raid_bonus:
            yield "The first Night Raid of the game has a bonus for surprise (16.4)."
    if rules.heavy_artillery_fires_once:
        yield "Each battalion of the Soviet heavy artillery, the 354th, fires only once (12.4.2)."


def _reinforcements(scenario: Scenario, side: Side) -> Iterator[str]:
    army, whose = scenario.army(side), side.title()
    certain = sorted((g for g in army.reinforcements if not g.if_enemy_controls), key=lambda g: g.turn)
    if certain:
        arrivals = "; ".join(f"on turn {g.turn}, {name_units(g.units)}{_entry(g)}" for g in certain)
        rest = " The rest come as on the turn track." * army.reinforcements_from_track
        yield f"{whose} reinforcements: {arrivals}.{rest}"
    for group in army.reinforcements:
        if group.if_enemy_controls:
            enemy, where = PEOPLE[ENEMY[side]], describe_area(group.if_enemy_controls)
            yield (
                f"From turn {group.turn}, {name_units(group.units)} may enter{_entry(group)}, but only in "
                f"a turn when the {enemy} control a hex {where}."
            )
    if not army.reinforcements and not army.reinforcements_from_track:
        yield f"The {PEOPLE[side]} get no reinforcements."


def _entry(group: Reinforcement) -> str:
    cost = f" for {group.entry_cost} MP" if group.entry_cost is not None else ""
    return (f" at {group.entry}" if group.entry else "") + cost


def _stores(scenario: Scenario, side: Side) -> Iterator[str]:
    army, who, turns = scenario.army(side), f"The {PEOPLE[side]}", _turns(scenario)
    if not army.ammo_from_track and army.ammo:
        yield f"{who} have {counted(army.ammo, 'shot')} of 76mm ammo for the whole game (12.4)."
    if army.replacements:
        points = (f"{counted(n, 'replacement point')} on turn {t}" for t, n in army.replacements.items())
        yield f"{who} get {listed(points)} (13.2)."
    elif army.replacements is not None and any(turn in turns for turn in TRACK[side].replacements):
        yield f"{who} get no replacement points (13.2)."
    if army.markers is not None:
        markers = f"can dig in only {counted(army.markers, 'hex')} at a time" if army.markers else ""
        yield f"{who} {markers or 'cannot dig in'} (14.1)."
    if army.morale:
        yield "{} have the morale bonus on turns {} to {} (8.3).".format(who, *army.morale)


def _bounds(scenario: Scenario, side: Side) -> Iterator[str]:
    army, who = scenario.army(side), f"The {PEOPLE[side]}"
    if army.supply:
        any_of = "any of " * (len(area(army.supply)) > 1)
        yield f"{who} trace supply to {any_of}{name_area(army.supply)} (15)."
    if army.barred:
        yield f"Out of bounds to the {PEOPLE[side]}: {name_area(army.barred)}."
    for tether in army.tethers:
        units = capitalised(name_units(tether.units))
        yield f"{units} must stay {describe_area(tether.area)}, even in retreat."
    for garrison in army.garrisons:
        yield (
            f"A {side.title()} unit that begins turn {garrison.turn} {describe_area(garrison.area)} "
            "and moves out cannot attack or fire in that turn's Combat phase."
        )
