"""Which changes an umpire may make: any that leaves a position that the rules can go on from."""

from dataclasses import replace
from typing import Final

from redwinter.engine import changes as ch
from redwinter.engine.board.counters import COUNTERS, ENEMY, HIDDEN, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.events.umpire import USED_MARKS, Umpired
from redwinter.engine.options import AEROSANI, FIELD_KITCHENS, FOG_OF_WAR, PLATOONS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.digging import markers_left
from redwinter.engine.rules.night import is_bonfire_night
from redwinter.engine.rules.stacking import may_stack
from redwinter.engine.rules.terrain_costs import can_stand_in, open_hexes, why_house_rules_close
from redwinter.engine.rules.zones import control_changes
from redwinter.engine.state import State, Unit

MOST_AMMO: Final = 99
MOST_VPS: Final = 999


def may_change(view: State, side: Side, change: ch.Change) -> Refusal | None:
    """`view` is that of the side that asks, so that no refusal gives hidden units away."""
    match change:
        case ch.CounterChange():
            return may_name(view, side, change.units) or _may_change_counters(view, change)
        case ch.SetHexMarker():
            return _in_play(view, change.hex) or _may_set_marker(view, change)
        case ch.SetControl():
            return _in_play(view, change.hex) or _may_set_control(view, change)
        case ch.SetAmmo(owner, ammo):
            if not 0 <= ammo <= MOST_AMMO:
                return Refusal("10.0", "umpire_ammo", most=MOST_AMMO)
            return None if ammo != view.ammo[owner] else Refusal("3", "same_ammo", side=owner, ammo=ammo)
        case ch.AddVps(owner, vps):
            if not (abs(view.umpire_vps[owner] + vps) <= MOST_VPS and vps * 4 == round(vps * 4)):
                return Refusal("17.0", "umpire_vps", most=MOST_VPS)
            return None if vps != 0 else Refusal("3", "same_vps", side=owner)


def _in_play(view: State, hex_: Hex) -> Refusal | None:
    return None if hex_ in view.config.hexes else Refusal("17.0", "hex_not_in_play")


def may_name(view: State, side: Side, ids: tuple[str, ...]) -> Refusal | None:
    for id_ in ids:
        if id_ not in COUNTERS and not id_.startswith(HIDDEN):
            return Refusal("3", "unknown_counter", unit=id_[:40])
        unit = view.units[id_] if id_ in COUNTERS else None
        if not unit or (view.uses(FOG_OF_WAR) and unit.side != side and unit.status == "absent"):
            return Refusal(FOG_OF_WAR, "hidden_counter")
        if unit.status == "split":
            return Refusal(PLATOONS, "change_the_platoons", unit=id_)
        if unit.status == "absent" and unit.counter.kind == "platoon":
            return Refusal(PLATOONS, "platoon_absent")
        if unit.counter.kind == "field_kitchen" and not view.uses(FIELD_KITCHENS):
            return Refusal(FIELD_KITCHENS, "no_kitchens")
        if unit.counter.kind == "aerosani" and not view.uses(AEROSANI):
            return Refusal(AEROSANI, "house_rule_off")
    if len(set(ids)) < len(ids) or len({COUNTERS[id_].side for id_ in ids}) != 1:
        return Refusal("3", "name_one_side")
    return None


def _may_change_counters(view: State, change: ch.CounterChange) -> Refusal | None:
    units = view.named(change.units)
    refusal = next(filter(None, (_may_change_counter(view, unit, change) for unit in units)), None)
    if refusal or not (isinstance(change, ch.PutCounters) and change.hex):
        return refusal
    there = view.units_at(change.hex)
    if any(u.side != units[0].side for u in there):
        return Refusal("6.0", "both_sides", hex=change.hex)
    if any(u.id.startswith(HIDDEN) for u in there):  # whether there is room would tell what they are
        return Refusal(FOG_OF_WAR, "hidden_stack")
    return may_stack(view, units, change.hex)


def _may_change_counter(view: State, unit: Unit, change: ch.CounterChange) -> Refusal | None:
    match change:
        case ch.PutCounters():
            return _may_put(view, unit, change.hex)
        case ch.FlipCounters(_, reduced):
            if unit.counter.reduced_cs is None:
                return Refusal("8.5", "one_step", unit=unit.id)
            if unit.status not in ("map", "waiting"):
                return Refusal("8.5", "off_the_map", unit=unit.id)
            return None if reduced != unit.reduced else Refusal("3", "same_strength", unit=unit.id)
        case ch.RemoveCounters(_, box):
            if box == "dead_pool" and unit.counter.kind not in ("infantry", "platoon"):
                return Refusal("8.6", "not_for_dead_pool")
            if box == "eliminated" and not unit.counter.is_combat_unit:
                return Refusal("8.6", "cannot_be_eliminated", unit=unit.id)
            return None if box != unit.status else Refusal("3", "same_box", unit=unit.id)
    return Refusal("3", "has_not_acted", unit=unit.id) if unit.marks.isdisjoint(USED_MARKS) else None


def _may_put(view: State, unit: Unit, hex_: Hex) -> Refusal | None:
    if unit.counter.kind == "artillery":
        if hex_:
            return Refusal("12.4", "artillery_in_hex", unit=unit.id)
        return None if unit.status != "support" else Refusal("3", "already_available", unit=unit.id)
    if refusal := _in_play(view, hex_):
        return refusal
    freed = (unit.with_marks(frozenset()),)  # he may move armor whose tracks are jammed
    if refusal := why_house_rules_close(view, freed, unit.hex, hex_):
        return refusal
    if hex_ not in open_hexes(view, freed):
        return Refusal("17.0", "barred_unit", unit=unit.id, hex=hex_)
    if not can_stand_in(view, freed, hex_):
        return Refusal("12.1.3", "no_hex_for_armor", hex=hex_)
    return None if hex_ != unit.hex else Refusal("3", "same_hex", unit=unit.id, hex=hex_)


def has_marker(view: State, hex_: Hex, marker: ch.HexMarker) -> bool:
    if marker == "bonfire":
        return hex_ in view.bonfires
    return hex_ in view.dug_in_markers and view.is_dug_in(hex_) == (marker == "dug_in")


def _may_set_marker(view: State, change: ch.SetHexMarker) -> Refusal | None:
    hex_, stack = change.hex, view.combat_units_at(change.hex)
    if has_marker(view, hex_, change.marker) == change.on:
        if change.on:
            return Refusal("3", "marker_already", hex=hex_)
        return Refusal("3", "no_such_marker", hex=hex_)
    if not change.on:
        return None
    if change.marker == "bonfire":
        if not (stack and is_bonfire_night(view, stack[0].side)) or hex_ in LAKE:
            return Refusal("16.2", "bonfire_misplaced")
        return None
    if not stack:
        return Refusal("14.4", "marker_unmanned")
    if hex_ in LAKE:
        return Refusal("14.1", "dig_on_ice")
    if hex_ not in view.dug_in_markers and markers_left(view, stack[0].side) <= 0:
        return Refusal("14.1", "side_has_no_marker", side=stack[0].side)
    return None


def _may_set_control(view: State, change: ch.SetControl) -> Refusal | None:
    after = view.copy()
    Umpired(change.side, change).apply(after)
    if any(control_changes(after, (change.hex,))):
        return Refusal("7.3", "enemy_holds_hex", side=ENEMY[change.side], hex=change.hex)
    return (
        None
        if view.owner(change.hex) != change.side
        else Refusal("3", "same_owner", side=change.side, hex=change.hex)
    )


def as_seen(change: ch.Change, view: State) -> ch.Change:
    """A change as one who has this view is told of it: without the names of counters hidden from him."""
    if not (isinstance(change, ch.CounterChange) and view.uses(FOG_OF_WAR)):
        return change
    seen = tuple(id_ for id_ in change.units if view.units[id_].status != "absent")
    return change if seen == change.units else replace(change, units=(*sorted(seen), HIDDEN))
