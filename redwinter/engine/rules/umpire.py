"""Which changes an umpire may make: any that leaves a position that the rules can go on from."""

from dataclasses import replace
from typing import Final

from redwinter.engine import changes as ch
from redwinter.engine.board.counters import COUNTERS, ENEMY, HIDDEN, PEOPLE, Side
from redwinter.engine.board.hexes import Hex, hex_name
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.events.umpire import USED_MARKS, Umpired
from redwinter.engine.options import FIELD_KITCHENS, FOG_OF_WAR, PLATOONS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.digging import markers_left
from redwinter.engine.rules.night import is_bonfire_night
from redwinter.engine.rules.stacking import may_stack
from redwinter.engine.rules.terrain_costs import cost_table, open_hexes
from redwinter.engine.rules.zones import control_changes
from redwinter.engine.state import State, Unit

MOST_AMMO: Final = 99
MOST_VPS: Final = 999


def may_change(view: State, side: Side, change: ch.Change) -> Refusal | None:
    """`view` is that of the side that asks, so that no refusal gives hidden units away."""
    match change:
        case ch.CounterChange():
            return _may_name(view, side, change.units) or _may_change_counters(view, change)
        case ch.SetHexMarker():
            return _in_play(view, change.hex) or _may_set_marker(view, change)
        case ch.SetControl():
            return _in_play(view, change.hex) or _may_set_control(view, change)
        case ch.SetAmmo(owner, ammo):
            if not 0 <= ammo <= MOST_AMMO:
                return Refusal("10.0", f"Ammo is a whole number from 0 to {MOST_AMMO}.")
            return _unless_changed(ammo != view.ammo[owner], f"The {PEOPLE[owner]} have {ammo} ammo")
        case ch.AddVps(owner, vps):
            if not (abs(view.umpire_vps[owner] + vps) <= MOST_VPS and vps * 4 == round(vps * 4)):
                return Refusal(
                    "17.0", f"VPs come in quarters, and an umpire gives or takes at most {MOST_VPS}."
                )
            return _unless_changed(vps != 0, f"The {PEOPLE[owner]} have that many VPs")


def _unless_changed(changes: bool, fact: str) -> Refusal | None:
    return None if changes else Refusal("3", f"{fact} already.")


def _in_play(view: State, hex_: Hex) -> Refusal | None:
    return None if hex_ in view.config.hexes else Refusal("17.0", "Choose a hex that is in play.")


def _may_name(view: State, side: Side, ids: tuple[str, ...]) -> Refusal | None:
    for id_ in ids:
        if id_ not in COUNTERS and not id_.startswith(HIDDEN):
            return Refusal("3", f"There is no counter {id_[:40]!r}.")
        unit = view.units[id_] if id_ in COUNTERS else None
        if not unit or (view.uses(FOG_OF_WAR) and unit.side != side and unit.status == "absent"):
            return Refusal(FOG_OF_WAR, "Only its owner can ask to change a counter that is hidden.")
        if unit.status == "split":
            return Refusal(PLATOONS, f"{id_} is in play as platoons: change those.")
        if unit.status == "absent" and unit.counter.kind == "platoon":
            return Refusal(PLATOONS, "A platoon comes into play only when its company breaks down.")
        if unit.counter.kind == "field_kitchen" and not view.uses(FIELD_KITCHENS):
            return Refusal(FIELD_KITCHENS, "Field kitchens are not in use.")
    if len(set(ids)) < len(ids) or len({COUNTERS[id_].side for id_ in ids}) != 1:
        return Refusal("3", "Name one or more counters of one side, each only once.")
    return None


def _may_change_counters(view: State, change: ch.CounterChange) -> Refusal | None:
    units = view.named(change.units)
    refusal = next(filter(None, (_may_change_counter(view, unit, change) for unit in units)), None)
    if refusal or not (isinstance(change, ch.PutCounters) and change.hex):
        return refusal
    there = view.units_at(change.hex)
    if any(u.side != units[0].side for u in there):
        return Refusal("6.0", f"{hex_name(change.hex)} cannot hold units of both sides.")
    if any(u.id.startswith(HIDDEN) for u in there):  # whether there is room would tell what they are
        return Refusal(FOG_OF_WAR, "Only its owner can ask to add to a stack with hidden counters.")
    return may_stack(view, units, change.hex)


def _may_change_counter(view: State, unit: Unit, change: ch.CounterChange) -> Refusal | None:
    match change:
        case ch.PutCounters():
            return _may_put(view, unit, change.hex)
        case ch.FlipCounters(_, reduced):
            if unit.counter.reduced_cs is None:
                return Refusal("8.5", f"{unit.id} has only one step.")
            if unit.status not in ("map", "waiting"):
                return Refusal("8.5", f"{unit.id} is out of play: put it on the map first.")
            return _unless_changed(reduced != unit.reduced, f"{unit.id} shows that side")
        case ch.RemoveCounters(_, box):
            if box == "dead_pool" and unit.counter.kind not in ("infantry", "platoon"):
                return Refusal("8.6", "Only infantry companies and platoons go to the Dead Pool.")
            if box == "eliminated" and not unit.counter.is_combat_unit:
                return Refusal("8.6", f"{unit.id} cannot be eliminated, only taken out of the game.")
            return _unless_changed(box != unit.status, f"{unit.id} is there")
    return Refusal("3", f"{unit.id} has not acted or fired.") if unit.marks.isdisjoint(USED_MARKS) else None


def _may_put(view: State, unit: Unit, hex_: Hex) -> Refusal | None:
    if unit.counter.kind == "artillery":
        if hex_:
            return Refusal("12.4", f"{unit.id} is off-map artillery, and stands in no hex.")
        return _unless_changed(unit.status != "support", f"{unit.id} is available")
    if refusal := _in_play(view, hex_):
        return refusal
    if hex_ not in open_hexes(view, (unit,)):
        return Refusal("17.0", f"The scenario bars {unit.id} from {hex_name(hex_)}.")
    ways = cost_table(view, (unit,))
    if not any(hex_ in ways[h] for h in ways[hex_]):
        return Refusal("12.1.3", f"Armor cannot enter {hex_name(hex_)}.")
    return _unless_changed(hex_ != unit.hex, f"{unit.id} is in {hex_name(hex_)}")


def has_marker(view: State, hex_: Hex, marker: ch.HexMarker) -> bool:
    if marker == "bonfire":
        return hex_ in view.bonfires
    return hex_ in view.dug_in_markers and view.is_dug_in(hex_) == (marker == "dug_in")


def _may_set_marker(view: State, change: ch.SetHexMarker) -> Refusal | None:
    hex_, stack = change.hex, view.combat_units_at(change.hex)
    if has_marker(view, hex_, change.marker) == change.on:
        return Refusal(
            "3", f"{hex_name(hex_)} has {'that marker already' if change.on else 'no such marker'}."
        )
    if not change.on:
        return None
    if change.marker == "bonfire":
        if not (stack and is_bonfire_night(view, stack[0].side)) or hex_ in LAKE:
            return Refusal("16.2", "A Bonfire burns only at night, on land, and with Soviet units.")
        return None
    if not stack:
        return Refusal("14.4", "The marker needs a unit in its hex.")
    if hex_ in LAKE:
        return Refusal("14.1", "Nobody digs in on the ice.")
    if hex_ not in view.dug_in_markers and markers_left(view, stack[0].side) <= 0:
        return Refusal("14.1", f"The {PEOPLE[stack[0].side]} have no marker left.")
    return None


def _may_set_control(view: State, change: ch.SetControl) -> Refusal | None:
    after, name = view.copy(), hex_name(change.hex)
    Umpired(change.side, change).apply(after)
    if any(control_changes(after, (change.hex,))):
        return Refusal(
            "7.3", f"The {PEOPLE[ENEMY[change.side]]} hold {name} with a unit or its zone of control."
        )
    return _unless_changed(view.owner(change.hex) != change.side, f"The {PEOPLE[change.side]} hold {name}")


def as_seen(change: ch.Change, view: State) -> ch.Change:
    """A change as one who has this view is told of it: without the names of counters hidden from him."""
    if not (isinstance(change, ch.CounterChange) and view.uses(FOG_OF_WAR)):
        return change
    seen = tuple(id_ for id_ in change.units if view.units[id_].status != "absent")
    return change if seen == change.units else replace(change, units=(*sorted(seen), HIDDEN))
