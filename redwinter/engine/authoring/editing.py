"""Changing a scenario as the editor does. Each function returns a new one, which may not be playable yet."""

from collections.abc import Collection, Iterable
from typing import Any, Final, Literal, NamedTuple

from pydantic import BaseModel

from redwinter.engine.board.counters import COUNTERS, ENEMY, SIDES, Side
from redwinter.engine.board.hexes import NOWHERE, Hex, hex_name, parse_hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.commands import Deploy
from redwinter.engine.loading.files import check_form
from redwinter.engine.loading.problems import KeyPath
from redwinter.engine.loading.soundness import config_of
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.stacking import is_within_limit, load_of, overstacked
from redwinter.engine.scenario.areas import area, area_terms
from redwinter.engine.scenario.forces import name_counters, select
from redwinter.engine.scenario.format import (
    Army,
    DugIn,
    LossAward,
    Reinforcement,
    Scenario,
    SetupLine,
    Units,
    Victory,
)
from redwinter.engine.setup.layout import suggested_setup
from redwinter.engine.setup.requirements import Setup

Role = Literal["fixed", "area", "due", "artillery", "eliminated", "dead_pool"]
PROSE: Final = frozenset(("id", "title", "summary", "briefing", "minutes"))
"""The keys that make no difference to play."""
_BOXES: Final[tuple[Role, ...]] = ("artillery", "eliminated", "dead_pool")
_LISTS: Final = ("setup", "reinforcements")


class Posting(NamedTuple):
    """How a counter comes into a scenario. The hex of an "area" unit is the suggested one, if any."""

    role: Role
    hex: Hex = NOWHERE
    turn: int = 0
    reduced: bool = False


def blank_scenario() -> Scenario:
    losses = tuple(LossAward(side=side) for side in SIDES)
    return Scenario(id="new", title="New scenario", first_turn=1, last_turn=5, victory=Victory(losses=losses))


def own_copy(scenario: Scenario) -> Scenario:
    """Without what marks it as one of the Playbook's."""
    return scenario.model_copy(update={"id": "new", "name": "", "beginner": False})


def value_at(root: Any, place: KeyPath) -> Any:
    for part in place:
        root = getattr(root, str(part)) if isinstance(root, BaseModel) else root[part]
    return root


def with_value(scenario: Scenario, place: KeyPath, value: object) -> Scenario:
    def put(holder: Any, path: KeyPath) -> Any:
        if not path:
            return value
        part, inner = path[0], put(value_at(holder, path[:1]), path[1:])
        if isinstance(part, int):
            return (*holder[:part], inner, *holder[part + 1 :])
        return holder.model_copy(update={part: inner})

    changed: Scenario = put(scenario, place)
    if scenario.continues_as and place[0] not in PROSE and changed != scenario:
        return changed.model_copy(update={"continues_as": ""})  # it is no longer that scenario's opening
    return changed


def read_value(scenario: Scenario, place: KeyPath, typed: object) -> Any:
    """What a file would make of this value in this place. Raises ValueError with the cause."""
    data = scenario.model_dump(mode="json")
    value_at(data, place[:-1])[place[-1]] = typed
    read, problems = check_form(data)
    if read is None:
        raise ValueError(problems[0].cause)
    return value_at(read, place)


def is_fixed(line: SetupLine) -> bool:
    """The line does no more than put units in one hex."""
    plain = SetupLine.model_construct(units=line.units, area=line.area, on_ice=line.on_ice)
    return len(area(line.area)) == 1 and dict(line) == dict(plain)


def roster(scenario: Scenario) -> dict[str, Posting]:
    """Every counter that takes part."""
    config, posts = config_of(scenario), {}
    for side in SIDES:
        army = scenario.army(side)
        for id_ in _by_track(scenario, side):
            posts[id_] = Posting("due", turn=COUNTERS[id_].arrives or 0)
        for group in army.reinforcements:
            posts |= dict.fromkeys(config.select(group.units, side), Posting("due", turn=group.turn))
        for box in _BOXES:
            posts |= dict.fromkeys(config.select(getattr(army, box), side), Posting(box))
        hints = {i: parse_hex(h) for h, units in army.suggested.hexes.items() for i in select(units, side)}
        reduced = select(army.reduced, side)
        for id_ in config.sides[side].forces:
            lines = [line for line in army.setup if id_ in select(line.units, side)]
            fixed = len(lines) == 1 and is_fixed(lines[0].model_copy(update={"label": ""}))
            hex_ = min(area(lines[0].area)) if fixed else hints.get(id_, NOWHERE)
            flipped = id_ in reduced and COUNTERS[id_].reduced_cs is not None
            posts[id_] = Posting("fixed" if fixed else "area", hex_, reduced=flipped)
    return posts


def sample_setups(scenario: Scenario) -> list[Deploy]:
    """How the sides might set up, as far as an unfinished scenario allows."""
    config, deploys = config_of(scenario), list[Deploy]()
    taken = {
        p.hex: 1 for i, p in roster(scenario).items() if p.role == "fixed" and COUNTERS[i].side != SIDES[0]
    }
    for side in SIDES:
        deploy = suggested_setup(Setup(config, side, taken))
        deploys += [deploy] if deploy else []
        taken = {hex_: 1 for _, hex_ in deploy.hexes} if deploy else {}
    return deploys


def fixed_markers(army: Army) -> frozenset[Hex]:
    """The hexes that must start Dug-In."""
    return frozenset(h for rule in army.dug_in if _leaves_no_choice(rule) for h in area(rule.area))


def may_put(scenario: Scenario, ids: Collection[str], hex_: Hex) -> Refusal | None:
    side = _side_of(ids)
    if guns := [id_ for id_ in ids if COUNTERS[id_].kind == "artillery"]:
        return Refusal("12.4", "artillery_on_map", unit=guns[0])
    if hex_ not in config_of(scenario).sides[side].open_hexes:
        return Refusal("17.0", "outside_play_area", hex=hex_)
    there = [id_ for id_, post in roster(scenario).items() if post.role == "fixed" and post.hex == hex_]
    if any(COUNTERS[id_].side == ENEMY[side] for id_ in there):
        return Refusal("4.1", "enemy_starts_there", hex=hex_)
    return None if is_within_limit(load_of({*there, *ids})) else overstacked(hex_)


def fix(scenario: Scenario, ids: Collection[str], hex_: Hex) -> Scenario:
    """Start these units in this hex. A Dug-In marker goes along with a whole stack."""
    side, before = _side_of(ids), roster(scenario)
    army = _withdraw(scenario.army(side), side, ids, everywhere=False)
    here = [line for line in army.setup if is_fixed(line) and area(line.area) == {hex_}]
    together = [*ids, *(id_ for line in here for id_ in _listed(army, side, line.units))]
    line = SetupLine(units=name_counters(together), area=(hex_name(hex_),), on_ice=hex_ in LAKE)
    setup = (*(other for other in army.setup if other not in here), line)
    scenario = _with_army(scenario, side, army, setup=setup, forces=_joined(army.forces, side, ids))
    tidy = _drop_empty_markers(scenario, side)
    emptied = fixed_markers(army) - fixed_markers(tidy.army(side))
    carried = emptied & {before[id_].hex for id_ in ids if id_ in before} and hex_ not in LAKE
    return set_dug_in(tidy, side, hex_, True) if carried else tidy


def put(scenario: Scenario, ids: Collection[str], hex_: Hex) -> Scenario:
    """Within their own setup areas units only get a suggested hex; anywhere else they are fixed."""
    side, posts = _side_of(ids), roster(scenario)
    army = scenario.army(side)
    lines = [line for line in army.setup if hex_ in area(line.area) and (line.on_ice or hex_ not in LAKE)]
    for id_ in ids:
        free = id_ in posts and posts[id_].role == "area"
        if not (free and any(id_ in select(line.units, side) for line in lines)):
            return fix(scenario, ids, hex_)
    hints = _without_hints(army, side, ids)
    hints[hex_name(hex_)] = name_counters((*select(hints.get(hex_name(hex_), ()), side), *ids))
    return with_value(scenario, (side, "suggested", "hexes"), hints)


def remove(scenario: Scenario, ids: Collection[str]) -> Scenario:
    """Take these units out of the scenario."""
    side = _side_of(ids)
    army = _withdraw(scenario.army(side), side, ids, everywhere=True)
    changed = _with_army(scenario, side, army)
    by_track = _by_track(changed, side)
    if not set(ids).isdisjoint(by_track):  # the track would bring them back, so list the others instead
        turns: dict[int, list[str]] = {}
        for id_ in by_track:
            if id_ not in ids and (turn := COUNTERS[id_].arrives or 0) <= scenario.last_turn:
                turns.setdefault(turn, []).append(id_)
        groups = [Reinforcement(turn=turn, units=name_counters(turns[turn])) for turn in sorted(turns)]
        listed = (*army.reinforcements, *groups)
        changed = _with_army(scenario, side, army, reinforcements=listed, reinforcements_from_track=False)
    return _drop_empty_markers(changed, side)


def with_units(
    scenario: Scenario, place: KeyPath, units: Units, moved: Collection[str] = ()
) -> tuple[Scenario, KeyPath]:
    """Set a list of units, and return where it now is. A list that brings units in takes them from others.

    A unit may have a choice of setup areas, so it stays in the others unless it is among `moved`.
    """
    scenario = with_value(scenario, place, units)
    if place[0] not in SIDES or not (place[1] in _BOXES or (place[1] in _LISTS and place[-1] == "units")):
        return scenario, place
    side: Side = "soviet" if place[0] == "soviet" else "finnish"
    key, army, ids = str(place[1]), scenario.army(side), select(units, side)
    if key in _BOXES:
        army = _withdraw(army, side, ids, everywhere=True).model_copy(update={key: units})
        return _drop_empty_markers(_with_army(scenario, side, army), side), place
    items, index = getattr(army, key), int(place[2])
    in_setup = key == "setup"
    spared = [item for n, item in enumerate(items) if n == index or (in_setup and not is_fixed(item))]
    army = _withdraw(army, side, ids, everywhere=not in_setup, spared=spared)
    army = _withdraw(army, side, moved, everywhere=False, spared=(items[index],))
    if in_setup and army.forces:
        lined = {id_ for line in army.setup for id_ in select(line.units, side)}
        forces = lined.intersection((*select(army.forces, side), *ids))
        army = army.model_copy(update={"forces": name_counters(forces)})
    index = next(n for n, item in enumerate(getattr(army, key)) if item is items[index])
    return _drop_empty_markers(_with_army(scenario, side, army), side), (side, key, index, "units")


def units_at(scenario: Scenario, place: KeyPath, side: Side) -> tuple[str, ...]:
    """The counters that a list names. A setup line reaches only those among the side's `forces`."""
    units = value_at(scenario, place)
    in_line = place[1:2] == ("setup",) and place[-1] == "units"
    return _listed(scenario.army(side), side, units) if in_line else config_of(scenario).select(units, side)


def set_reduced(scenario: Scenario, ids: Collection[str], reduced: bool) -> Scenario:
    side = _side_of(ids)
    now = set(select(scenario.army(side).reduced, side))
    chosen = now.union(ids) if reduced else now.difference(ids)
    two_step = (id_ for id_ in chosen if COUNTERS[id_].reduced_cs is not None)
    return with_value(scenario, (side, "reduced"), name_counters(two_step))


def set_dug_in(scenario: Scenario, side: Side, hex_: Hex, dug_in: bool) -> Scenario:
    """The side gains a marker if it has too few."""
    now = fixed_markers(scenario.army(side))
    scenario = _with_markers(scenario, side, now | {hex_} if dug_in else now - {hex_})
    needed = sum(rule.at_least for rule in scenario.army(side).dug_in)
    short = needed > config_of(scenario).sides[side].markers
    return with_value(scenario, (side, "markers"), needed) if short else scenario


def _side_of(ids: Iterable[str]) -> Side:
    return COUNTERS[next(iter(ids))].side


def _with_army(scenario: Scenario, side: Side, army: Army, **changes: object) -> Scenario:
    return with_value(scenario, (side,), army.model_copy(update=changes))


def _by_track(scenario: Scenario, side: Side) -> list[str]:
    army, config = scenario.army(side), config_of(scenario)
    if not army.reinforcements_from_track:
        return []
    lists = (*(getattr(army, box) for box in _BOXES), *(group.units for group in army.reinforcements))
    named = {*config.sides[side].forces, *(id_ for units in lists for id_ in select(units, side))}
    due = (i for i in config.select(("all",), side) if (COUNTERS[i].arrives or 0) >= scenario.first_turn)
    return [id_ for id_ in due if id_ not in named]


def _listed(army: Army, side: Side, units: Units) -> tuple[str, ...]:
    forces = set(select(army.forces or ("all",), side)).difference(select(army.eliminated, side))
    return tuple(
        i for i in select(units, side) if i in forces and COUNTERS[i].kind not in ("platoon", "artillery")
    )


def _joined(units: Units, side: Side, ids: Collection[str]) -> Units:
    """An empty list of forces stands for all that the lines name, so it stays empty."""
    return name_counters((*select(units, side), *ids)) if units else ()


def _less(units: Units, side: Side, ids: Collection[str]) -> Units:
    named = [id_ for id_ in select(units, side) if COUNTERS[id_].kind != "platoon"]
    if not (gone := set(named).intersection(ids)):
        return units
    listing = name_counters(set(named) - gone)
    excepting = (*units, *(f"not {term}" for term in name_counters(gone)))
    return min(listing, excepting, key=lambda terms: len(" ".join(terms)))


def _without_hints(army: Army, side: Side, ids: Collection[str]) -> dict[str, Units]:
    hints = {name: _less(units, side, ids) for name, units in army.suggested.hexes.items()}
    return {name: units for name, units in hints.items() if units}


def _withdraw(
    army: Army, side: Side, ids: Collection[str], everywhere: bool, spared: Iterable[object] = ()
) -> Army:
    """Strike the units from each list that brings them in, and drop the lines that this empties.

    Unless `everywhere`, they are still to start on the map, and keep their strength.
    """
    keep = {id(item) for item in spared}
    changes: dict[str, object] = {box: _less(getattr(army, box), side, ids) for box in _BOXES}
    for key in _LISTS:
        items = []
        for item in getattr(army, key):
            left = item.units if id(item) in keep else _less(item.units, side, ids)
            if left == item.units:
                items.append(item)
            elif _listed(army, side, left) if key == "setup" else left:
                items.append(item.model_copy(update={"units": left}))
        changes[key] = tuple(items)
    changes["suggested"] = army.suggested.model_copy(update={"hexes": _without_hints(army, side, ids)})
    if everywhere:
        changes |= {key: _less(getattr(army, key), side, ids) for key in ("forces", "reduced")}
    return army.model_copy(update=changes)


def _leaves_no_choice(rule: DugIn) -> bool:
    return rule.units == ("all",) and rule.at_least == len(area(rule.area)) > 0


def _with_markers(scenario: Scenario, side: Side, hexes: Collection[Hex]) -> Scenario:
    rules = [rule for rule in scenario.army(side).dug_in if not _leaves_no_choice(rule)]
    rules += [DugIn(area=area_terms(hexes), at_least=len(hexes), up_to=len(hexes))] if hexes else []
    return with_value(scenario, (side, "dug_in"), tuple(rules))


def _drop_empty_markers(scenario: Scenario, side: Side) -> Scenario:
    army = scenario.army(side)
    lines = [n for n in army.setup if any(COUNTERS[i].is_combat_unit for i in _listed(army, side, n.units))]
    manned = {h for h in fixed_markers(army) if any(h in area(line.area) for line in lines)}
    return scenario if manned == fixed_markers(army) else _with_markers(scenario, side, manned)
