"""20.7 Fog of War: its markers, and the one place where a position is hidden from a side."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Final, Literal

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ARMOR, COUNTERS, ENEMY, HIDDEN, PAJARI, SIDES, UNKNOWN, Side
from redwinter.engine.board.hexes import NEIGHBOURS, TABLE_SIZE, Hex, hex_name
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.options import AEROSANI, FOG_OF_WAR
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import aerosani
from redwinter.engine.rules.arrivals import is_due
from redwinter.engine.rules.noted_hexes import without_noted_hexes
from redwinter.engine.rules.sight import spotter_hexes
from redwinter.engine.state import LONE_SLED, State, Unit

Viewer = Side | Literal["watcher"]
"""A watcher knows only what both sides do."""

_MARKERS: Final = 10
_ORDER: Final = {id_: index for index, id_ in enumerate(COUNTERS)}
_ABSENT: Final = {
    side: {c.id: Unit(c.id, side, c) for c in COUNTERS.values() if c.side == side} for side in SIDES
}
_IN_THE_OPEN: Final = ("support", "dead_pool", "eliminated", "exited", "removed")


# The markers


def fog_markers_left(state: State, side: Side) -> int:
    """Those taken off in the side's own phase are not to be had again until its next (20.7.4)."""
    out = sum(s.cover + s.dummies for s in state.fog_markers.values() if s.side == side)
    return _MARKERS - out - (state.fog_markers_lifted if side == state.phasing else 0)


def may_conceal(state: State, hex_: Hex, cover: bool, dummies: int) -> Refusal | None:
    side = state.phasing
    if not state.uses(FOG_OF_WAR):
        return Refusal(FOG_OF_WAR, "no_fog")
    if hex_ not in state.stacks[side] or dummies < 0:
        return Refusal("20.7.3", "fog_needs_stack")
    if state.stacks[side][hex_] == LONE_SLED[side]:
        return Refusal(AEROSANI, "sled_not_hidden")
    _, had_cover, had_dummies = state.fog_markers.get(hex_, (side, False, 0))
    if (cover > had_cover or dummies > had_dummies) and spotter_hexes(state, ENEMY[side], hex_):
        return Refusal("20.7.3", "fog_spotted", hex=hex_)
    if cover + dummies - had_cover - had_dummies > fog_markers_left(state, side):
        return Refusal("20.7.3", "no_fog_markers")
    return None


def may_show_on_top(state: State, unit: Unit) -> Refusal | None:
    if not (state.uses(FOG_OF_WAR) and unit.hex):
        return Refusal("20.7.1", "stack_order_irrelevant")
    if not unit.counter.is_company and any(u.counter.is_company for u in state.combat_units_at(unit.hex)):
        return Refusal("20.7.1", "company_on_top")
    return None


def look_around(state: State) -> Iterator[ev.Event]:
    """What the units' positions and the light now uncover (20.7.2, 20.7.4)."""
    exposed = set() if state.is_night else {h for side in SIDES for h in _open_to_examination(state, side)}
    for hex_, markers in sorted(state.fog_markers.items()):
        if hex_ in exposed or state.stacks[markers.side].get(hex_) in (None, LONE_SLED[markers.side]):
            yield ev.Screened(markers.side, hex_, False, 0)
        elif markers.cover and spotter_hexes(state, ENEMY[markers.side], hex_):
            yield ev.Screened(markers.side, hex_, False, markers.dummies)
    if exposed != state.exposed:
        yield ev.Exposed(tuple(sorted(exposed - state.exposed)), tuple(sorted(state.exposed - exposed)))


def _open_to_examination(state: State, side: Side) -> list[Hex]:
    """By day: the side's stacks that are next to an enemy, or on the ice in his sight."""
    enemy, zone = ENEMY[side], aerosani.beside(state, ENEMY[side])
    beside_pajari = NEIGHBOURS[state.pajari_hex] if enemy == "finnish" else ()
    return [
        h
        for h in state.stacks[side]
        if zone[h] or h in beside_pajari or (h in LAKE and spotter_hexes(state, enemy, h))
    ]


# What the enemy can tell


def top_unit(stack: Sequence[Unit]) -> Unit:
    """A company if there is one (20.7.1); among equals the owner's choice, else the first in the box."""
    return stack[0] if len(stack) == 1 else min(stack, key=_depth)


def _depth(unit: Unit) -> tuple[bool, bool, bool, bool, int]:
    c = unit.counter
    return not c.is_company, "on_top" not in unit.marks, c.id == HIDDEN, c.id == PAJARI, _ORDER.get(c.id, 0)


def in_box_order(ids: Iterable[str]) -> tuple[str, ...]:
    """An order that tells nothing of how these units came together."""
    return tuple(sorted(ids, key=_ORDER.__getitem__))


def _stack(state: State, side: Side, hex_: Hex) -> list[Unit]:
    """Only the side's own: for a moment, Soviets can stand in Pajari's hex."""
    stack = state.named(state.stacks[side].get(hex_, ()))
    return [*stack, state.units[PAJARI]] if side == "finnish" and state.pajari_hex == hex_ else stack


def height(state: State, side: Side, hex_: Hex) -> int:
    """The counters in a stack, dummies too: all that can always be seen of it."""
    markers = state.fog_markers.get(hex_)
    return len(_stack(state, side, hex_)) + (markers.dummies if markers and markers.side == side else 0)


def is_known(state: State, unit: Unit) -> bool:
    """Whether the unit's enemy can tell where it is, on the map or off it."""
    if unit.hex:
        return unit in _known_among(state, _stack(state, unit.side, unit.hex))
    # Once its turn has come, a reinforcement could be in any stack: so it leaves the track for the enemy.
    return unit.status in _IN_THE_OPEN or (unit.arrival is not None and not is_due(state, unit))


def _known_among(state: State, stack: list[Unit]) -> list[Unit]:
    hex_, side = stack[0].hex, stack[0].side
    if state.phase == "setup":
        # Units are put down one by one, so each would be the top of its stack for a moment.
        is_set_up = side == state.config.scenario.sets_up_first != state.phasing
        return [top_unit(stack)] if is_set_up else []
    if hex_ in state.exposed or stack[0].id == PAJARI:
        return stack
    if state.config.has_sleds and state.stacks[side][hex_] == LONE_SLED[side]:  # it shows in having no ZOC
        return stack
    markers = state.fog_markers.get(hex_)
    top = None if markers and markers.cover else top_unit(stack)
    return [
        u
        for u in stack
        if u is top or "revealed" in u.marks or (u.counter.at_range and _stops_armor(state, u))
    ]


def _stops_armor(state: State, gun: Unit) -> bool:
    """An AT gun gives itself away to the armor in its zone of control (7.2)."""
    return any(tank.hex in NEIGHBOURS[gun.hex] for tank in state.on_map(ARMOR))


def is_drafting(state: State, side: Side) -> bool:
    """Nothing of a setup is seen until it is finished."""
    return state.phase == "setup" and state.phasing == side


def view_of(state: State, viewer: Viewer) -> State:
    """The position as a viewer knows it. Hidden counters and dummies alike are units of kind `unknown`."""
    if not state.config.has_secrets:
        return state
    if viewer != "finnish" and state.config.has_noted_hexes:
        state = without_noted_hexes(state)
    if FOG_OF_WAR not in state.config.options:
        return state
    if viewer == "watcher":
        return _fogged(view_of(state, "soviet"), "finnish")
    return _fogged(state, viewer)


def _fogged(state: State, viewer: Side) -> State:
    side, view = ENEMY[viewer], state.copy()
    units, absent = view.units, _ABSENT[side]
    units.update(absent)
    for id_ in absent:
        if not (unit := state.units[id_]).hex and unit.status != "absent" and is_known(state, unit):
            units[id_] = _as_seen(unit)
    stacks = view.stacks[side] = {}
    if is_drafting(state, side):
        view.zones[side] = bytearray(TABLE_SIZE)
        view.dug_in_markers = {
            h: marker for h, marker in state.dug_in_markers.items() if marker.side == viewer
        }
    else:
        special = {*state.fog_markers, state.pajari_hex}
        for hex_, ids in sorted(state.stacks[side].items()):
            if len(ids) == 1 and hex_ not in special and state.phase != "setup":  # by far the commonest
                stacks[hex_], units[ids[0]] = ids, _as_seen(state.units[ids[0]])
            else:
                stacks[hex_] = _show_stack(state, side, hex_, units)
        if side == "finnish" and state.pajari_hex and is_known(state, state.units[PAJARI]):
            units[PAJARI] = _as_seen(state.units[PAJARI])
    view.fog_markers = {
        h: s if s.side == viewer else s._replace(dummies=0)
        for h, s in sorted(state.fog_markers.items())
        if s.side == viewer or s.cover
    }
    view.marked = {id_: None for id_ in in_box_order(state.marked.keys() & _ORDER) if units[id_].marks}
    view.last_near, view.passing = bytearray(TABLE_SIZE), None
    view.start_hexes = tuple(sorted(state.start_hexes)) if state.phase != "setup" else ()
    if state.phasing == side:
        view.has_acted, view.replacements, view.fog_markers_lifted = False, 0, 0
    return view


def _show_stack(state: State, side: Side, hex_: Hex, units: dict[str, Unit]) -> tuple[str, ...]:
    """Put what is seen of an enemy stack among `units`, and return the ids of its combat units."""
    known = _known_among(state, _stack(state, side, hex_))
    for unit in known:
        units[unit.id] = _as_seen(unit)
    blanks = _blanks(side, hex_, height(state, side, hex_) - len(known))
    units.update(blanks)
    return (*in_box_order([u.id for u in known if u.id != PAJARI]), *blanks)


def _as_seen(unit: Unit) -> Unit:
    """A platoon in play does not show which company it stands for."""
    if "on_top" in unit.marks or unit.parent:
        return unit._replace(marks=unit.marks - {"on_top"}, parent="" if unit.hex else unit.parent)
    return unit


@cache
def _blanks(side: Side, hex_: Hex, count: int) -> dict[str, Unit]:
    ids = [f"{HIDDEN}{hex_name(hex_)}.{n}" for n in range(count)]
    return {id_: Unit(id_, side, UNKNOWN[side], "map", hex_) for id_ in ids}


def has_learnt(side: Side, before: State, events: Iterable[ev.Event], after: State) -> bool:
    """Whether these events showed the side anything that was hidden, if only in passing.

    It goes by what the side could see, or else a refused undo would itself give something away.
    """
    enemy = ENEMY[side]
    for event in events:
        match event:
            case ev.Exposed() if not before.stacks[enemy].keys().isdisjoint(event.opened):
                return True
            case ev.Screened() if event.side == enemy:
                return True
            case ev.Moved() if event.side == side and any(id_ in ARMOR for id_ in event.units):
                # Armor finds out whether there is an AT gun in each stack that it comes next to.
                if before.zones[enemy][event.hex] and before.is_night:
                    return True
            case ev.Marked(mark="revealed") | ev.PhaseBegan() | ev.Eliminated() | ev.Umpired():
                if not _identified(after, enemy) <= _identified(before, enemy):
                    return True
    return False


def _identified(state: State, side: Side) -> set[str]:
    return {u.id for h in state.stacks[side] for u in _known_among(state, _stack(state, side, h))}
