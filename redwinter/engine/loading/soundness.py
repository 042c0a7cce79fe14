"""What can be wrong with a scenario whose every key is well formed. One that passes can be played."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from pydantic import BaseModel

from redwinter.engine.board.counters import COUNTERS, ENEMY, KITCHENS, PEOPLE, SIDES, Side
from redwinter.engine.board.hexes import COMPASS, Hex, hex_name, parse_hex
from redwinter.engine.board.terrain import LAKE, ROAD_LINKS, TERRAIN
from redwinter.engine.commands import EndPhase
from redwinter.engine.config import GameConfig
from redwinter.engine.game import Game
from redwinter.engine.loading.problems import KeyPath, Problem
from redwinter.engine.options import FIELD_KITCHENS
from redwinter.engine.refusal import IllegalCommand
from redwinter.engine.rules.stacking import is_within_limit, load_of, overstacked
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.forces import foreign_words, select
from redwinter.engine.scenario.format import Scenario, Units, Win
from redwinter.engine.setup.layout import suggested_setup
from redwinter.engine.setup.requirements import Draft, Setup
from redwinter.engine.state import State
from redwinter.engine.victory.score import is_met

MOST_RULES: Final = {"limits": 10, "reductions": 20, "dug_in": 10}
"""With the two below, these bound the search for a legal setup."""
MOST_LINES_FOR_A_UNIT: Final = 16
MOST_BATTALIONS: Final = 6
_BOXES: Final = ("artillery", "eliminated", "dead_pool")


def config_of(scenario: Scenario) -> GameConfig:
    """With the field kitchens (20.8), since a scenario may place them."""
    return GameConfig(scenario, frozenset((FIELD_KITCHENS,)))


def problems_of(scenario: Scenario) -> list[Problem]:
    config = config_of(scenario)
    problems = list(_frame_problems(config))
    if config.hexes:
        for side in SIDES:
            problems += list(_army_problems(config, side)) or _setup_problems(config, side)
    opening = None
    if not problems:
        problems, opening = _lay_out(scenario)
    problems += _victory_problems(config, opening)
    return [Problem(("title",), "a scenario needs a title")] * (not scenario.title) + problems


def cautions_of(scenario: Scenario) -> Iterator[Problem]:
    """What is playable but seldom meant."""
    victory = scenario.victory
    scores = victory.objectives or victory.losses or victory.awards
    if not victory.wins and not (scores and victory.otherwise == "score"):
        yield Problem(("victory",), "nothing that the players do decides who wins")
    for side in SIDES:
        army = scenario.army(side)
        for index, group in enumerate(army.reinforcements):
            if group.turn > scenario.last_turn:
                due = f"due on turn {group.turn}, but the game ends on turn {scenario.last_turn}"
                yield Problem((side, "reinforcements", index, "turn"), f"{', '.join(group.units)}: {due}")
        for index, line in enumerate(army.setup):
            ids = select(line.units, side)
            if ids and all(COUNTERS[i].is_armor for i in ids) and not any(map(_bears_armor, area(line.area))):
                yield Problem((side, "setup", index), "armor cannot move off roads and villages (12.1.3)")
        guns = any(COUNTERS[id_].calibre == 76 for id_ in select(army.artillery, side))
        if guns and not army.ammo and not army.ammo_from_track:
            yield Problem((side, "ammo"), "the 76mm guns have nothing to fire (12.4)")


def _frame_problems(config: GameConfig) -> Iterator[Problem]:
    scenario = config.scenario
    if scenario.first_turn > scenario.last_turn:
        yield Problem(("last_turn",), "it comes before the first turn")
    if not config.hexes:
        yield Problem(("play_area",), "it has no hexes")
    if scenario.rules.stance_shift_turn and scenario.first_player != "finnish":
        yield Problem(("rules", "stance_shift_turn"), "after a change of stance the Finns move first")


def _foreign(place: KeyPath, units: Units, side: Side) -> Iterator[Problem]:
    for word in dict.fromkeys(foreign_words(units, side)):
        yield Problem(place, f"{word} names no {side.title()} counter")


def _named_units(value: object, place: KeyPath) -> Iterator[tuple[KeyPath, Units]]:
    """Every list of units within one side's part of a scenario."""
    if isinstance(value, BaseModel):
        for key, inner in value:
            if key in ("forces", "units", "stacked_with", "reduced", "eliminated", "dead_pool", "artillery"):
                yield (*place, key), inner
            elif key == "hexes":
                yield from (((*place, key, name), units) for name, units in inner.items())
            else:
                yield from _named_units(inner, (*place, key))
    elif isinstance(value, tuple):
        for index, inner in enumerate(value):
            yield from _named_units(inner, (*place, index))


def _army_problems(config: GameConfig, side: Side) -> Iterator[Problem]:
    army, side_config = config.scenario.army(side), config.sides[side]
    for place, units in _named_units(army, (side,)):
        yield from _foreign(place, units, side)
    for id_ in config.select(army.artillery, side):
        if COUNTERS[id_].kind != "artillery":
            yield Problem((side, "artillery"), f"{id_} is not off-map artillery")
    for id_ in config.select(army.dead_pool, side):
        if not COUNTERS[id_].is_company:
            yield Problem((side, "dead_pool"), f"{id_} is not a company, so it cannot be rebuilt (8.6)")
    seen = set(side_config.forces)
    lists: list[tuple[KeyPath, Units]] = [((side, key), getattr(army, key)) for key in _BOXES]
    lists += [((side, "reinforcements", n, "units"), g.units) for n, g in enumerate(army.reinforcements)]
    for place, units in lists:
        if twice := [id_ for id_ in config.select(units, side) if id_ in seen]:
            yield Problem(place, f"{' '.join(twice)} would come into the game twice")
        seen.update(config.select(units, side))
    if not _has_troops(config, side):
        yield Problem((side,), f"the {PEOPLE[side]} need at least one combat unit")
    if shut := [hex_name(h) for h in side_config.sources if h not in side_config.open_hexes]:
        cause = f"the supply source {' '.join(shut[:8])} is out of play or barred; choose another"
        yield Problem((side, "supply"), cause)
    if army.supply and not area(army.supply):
        yield Problem((side, "supply"), "it has no hexes")
    for index, group in enumerate(army.reinforcements):
        place = (side, "reinforcements", index)
        ids = config.select(group.units, side)
        if not ids:
            yield Problem((*place, "units"), "it names no counter")
        entry = parse_hex(group.entry) if group.entry else side_config.sources[0]
        if (group.entry or not shut) and (cause := _bad_entry(config, side, entry, ids)):
            yield Problem((*place, "entry"), f"{hex_name(entry)} {cause}")
    for index, tether in enumerate(army.tethers):
        if not area(tether.area) & side_config.open_hexes:
            yield Problem((side, "tethers", index, "area"), "none of it is open to this side")
    yield from _excess(config, side)


def _has_troops(config: GameConfig, side: Side) -> bool:
    scenario = config.scenario
    army, ids = scenario.army(side), list(config.sides[side].forces)
    for group in army.reinforcements:
        ids += config.select(group.units, side) if group.turn <= scenario.last_turn else ()
    if army.reinforcements_from_track:
        turns = range(scenario.first_turn, scenario.last_turn + 1)
        ids += [c.id for c in COUNTERS.values() if c.side == side and c.arrives in turns]
    return any(COUNTERS[id_].is_combat_unit and COUNTERS[id_].kind != "field_kitchen" for id_ in ids)


def _bears_armor(hex_: Hex) -> bool:
    return bool(ROAD_LINKS[hex_]) or TERRAIN[hex_] == "village"


def _bad_entry(config: GameConfig, side: Side, entry: Hex, ids: tuple[str, ...]) -> str:
    side_config = config.sides[side]
    if entry not in side_config.open_hexes:
        return "is out of play or barred"
    if entry not in side_config.sources:
        if side_config.open_hexes.issuperset(COMPASS[entry]):
            return "is neither on the edge of the play area nor a supply source (13.1)"
        if entry in LAKE:
            return "is a lake hex"
    if any(COUNTERS[id_].is_armor for id_ in ids) and not _bears_armor(entry):
        return "has no road or village, so armor cannot enter there (12.1.3)"
    return ""


def _excess(config: GameConfig, side: Side) -> Iterator[Problem]:
    army = config.scenario.army(side)
    for key, most in MOST_RULES.items():
        if len(getattr(army, key)) > most:
            yield Problem((side, key), f"it has more than the limit of {most} entries")
    lines_for = Counter(id_ for line in army.setup for id_ in select(line.units, side))
    if max(lines_for.values(), default=0) > MOST_LINES_FOR_A_UNIT:
        yield Problem((side, "setup"), f"a unit is in more than the limit of {MOST_LINES_FOR_A_UNIT} lines")
    whole = [select(line.units, side) for line in army.setup if line.whole_battalions]
    if sum(len({COUNTERS[id_].battalion for id_ in ids} - {""}) for ids in whole) > MOST_BATTALIONS:
        cause = f"its lines with whole_battalions name more than the limit of {MOST_BATTALIONS} battalions"
        yield Problem((side, "setup"), cause)


def _setup_problems(config: GameConfig, side: Side) -> list[Problem]:
    setup, problems = Setup(config, side, {}), []
    placeable = {id_ for id_ in setup.forces if setup.hexes_for(id_, Draft())}
    for index, group in enumerate(setup.groups):
        place, line = (side, "setup", index), group.line
        guns = [id_ for id_ in select(line.units, side) if COUNTERS[id_].kind == "artillery"]
        if not group.units:
            cause = f"{guns[0]} is off-map artillery" if guns else "it names no unit that starts on the map"
            problems.append(Problem((*place, "units"), cause))
        elif not group.hexes:
            cause = "it has no hex to start in (lake, barred and out-of-play hexes do not count)"
            problems.append(Problem((*place, "area"), cause))
        elif line.stacked_with and placeable.isdisjoint(group.hosts):
            problems.append(Problem((*place, "stacked_with"), "none of these starts on the map by itself"))
        elif line.at_least > len(group.units):
            problems.append(Problem((*place, "at_least"), f"it names only {len(group.units)} units"))
    followers = {id_ for group in setup.groups if group.hosts for id_ in group.units}
    if not problems and (homeless := [i for i in setup.forces if i not in placeable | followers]):
        problems.append(Problem((side, "setup"), f"no line gives a hex to {' '.join(homeless)}"))
    for index, rule in enumerate(setup.army.reductions):
        if (rule.count or 0) > (most := sum(map(setup.may_be_reduced, setup.named(rule.units)))):
            problems.append(Problem((side, "reductions", index), f"only {most} of its units can be reduced"))
    if (owed := sum(rule.at_least for rule in setup.army.dug_in)) > (pool := config.sides[side].markers):
        problems.append(Problem((side, "dug_in"), f"it needs {owed} markers, and the side has {pool}"))
    fixed = setup.fixed_hexes()
    for hex_ in dict.fromkeys(fixed.values()):
        if not is_within_limit(load_of(id_ for id_, h in fixed.items() if h == hex_)):
            problems.append(Problem((side, "setup"), overstacked(hex_).reason[:-1] + " (6.0)"))
    if side == SIDES[1]:
        shared = set(fixed.values()) & set(Setup(config, ENEMY[side], {}).fixed_hexes().values())
        problems += [Problem((side, "setup"), f"both sides start in {hex_name(h)}") for h in sorted(shared)]
    return problems


def _lay_out(scenario: Scenario) -> tuple[list[Problem], State | None]:
    """Set both sides up as a game would: without the field kitchens of 20.8, and with any that start."""
    config = config_of(scenario)
    kitchens = not set(KITCHENS).isdisjoint(config.sides["finnish"].forces)
    opening = None
    for options in ((FIELD_KITCHENS,), ()) if kitchens else ((),):
        config = GameConfig(scenario, frozenset(options))
        proviso = ", with field kitchens (20.8)" * bool(options)
        for side in SIDES:
            if suggested_setup(Setup(config, side, {})) is None:
                cause = "no setup meets all its quotas, reductions and markers within the stacking limit"
                return [Problem((side, "setup"), cause + proviso)], None
        game = Game.new(scenario, options=options)
        while (decision := game.decision) and decision.kind == "setup":
            if not _set_up_as_suggested(game, decision.side):
                cause = "the two sides need the same hexes; keep their areas apart, or suggest hexes"
                return [Problem((decision.side, "setup"), cause + proviso)], None
        opening = game.view(None)
    return [], opening


def _set_up_as_suggested(game: Game, side: Side) -> bool:
    """A game would search on for some other setup, which a file could make last for minutes."""
    if (deploy := suggested_setup(Setup.of(game.view(None), side))) is None:
        return False
    try:
        game.submit(deploy)
        if (decision := game.decision) and (decision.kind, decision.side) == ("setup", side):
            game.submit(EndPhase())
    except IllegalCommand:
        return False
    return True


def _victory_problems(config: GameConfig, opening: State | None) -> Iterator[Problem]:
    victory = config.scenario.victory
    for index, objective in enumerate(victory.objectives):
        place: KeyPath = ("victory", "objectives", index)
        yield from _out_of_play(config, (*place, "area"), objective.area)
        if not (objective.all or objective.each or objective.any):
            yield Problem(place, "it is worth nothing: give it VPs for all, each or any")
    for index, loss in enumerate(victory.losses):
        yield from _foreign(("victory", "losses", index, "units"), loss.units, ENEMY[loss.side])
    for index, award in enumerate(victory.awards):
        yield from _foreign(("victory", "awards", index, "units"), award.units, award.side)
        yield from _out_of_play(config, ("victory", "awards", index, "area"), award.area)
    for index, win in enumerate(victory.wins):
        yield from _win_problems(config, ("victory", "wins", index), win, opening)
    floors = [level.at_least for level in victory.levels]
    for index, floor in enumerate(floors):
        if floor in floors[:index]:
            yield Problem(("victory", "levels", index), "an earlier level starts at the same total")


def _out_of_play(config: GameConfig, place: KeyPath, terms: tuple[str, ...]) -> Iterator[Problem]:
    if config.hexes.isdisjoint(area(terms)):
        yield Problem(place, "none of it is in play" if area(terms) else "it has no hexes")


def _win_problems(config: GameConfig, place: KeyPath, win: Win, opening: State | None) -> Iterator[Problem]:
    areas = {key: terms for key in ("controls", "occupies", "no_enemy_in") if (terms := getattr(win, key))}
    problems = [p for key, terms in areas.items() for p in _out_of_play(config, (*place, key), terms)]
    if win.units != ("all",) and win.kills and win.occupies:
        problems.append(Problem((*place, "units"), "they cannot count for both kills and occupies"))
    else:
        problems += _foreign((*place, "units"), win.units, ENEMY[win.side] if win.kills else win.side)
    if not (areas or win.kills or win.not_behind):
        cause = "a win needs a condition, such as hexes to control or a number of kills"
        problems.append(Problem(place, cause))
    if not problems and opening and win.when == "instant" and is_met(opening, win):
        problems.append(Problem(place, f"the {PEOPLE[win.side]} would win before anybody has moved"))
    yield from problems
