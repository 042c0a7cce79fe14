"""A guess at the whole position from one side's view: hidden units drawn from those it has not seen."""

from functools import lru_cache
from random import Random

from redwinter.engine.board.counters import ENEMY, HIDDEN, PROVISIONAL_COMPANY, Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.config import GameConfig
from redwinter.engine.options import FOG_OF_WAR
from redwinter.engine.rules.arrivals import is_due
from redwinter.engine.rules.fog_of_war import is_known, top_unit
from redwinter.engine.rules.stacking import has_room
from redwinter.engine.rules.terrain_costs import can_stand_in
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.sequence.setup_phase import Opening
from redwinter.engine.setup.notes import guess_noted_hexes
from redwinter.engine.state import FogMarkers, State, Unit


def draw_hidden_units(view: State, viewer: Side, rng: Random) -> State:
    """A position that would look like `view` to the viewer. Counters left over become dummies."""
    if viewer == "soviet" and view.config.has_noted_hexes:
        view = guess_noted_hexes(view, rng)
    if not view.uses(FOG_OF_WAR):
        return view
    side, state = ENEMY[viewer], view.copy()
    expected, possible = _unseen(view, side, rng)
    places = _lift_unknown_counters(state, side, rng)
    pool = [u for u in expected if _may_have_entered(view, u)]
    for hex_ in [h for h in dict.fromkeys(places) if h not in state.stacks[side]]:  # nothing of it is seen
        if any(not state.units[u.id].hex and _try_in(state, u, hex_) for u in (*pool, *possible)):
            places.remove(hex_)
    # The latest reinforcements may be still off the map; companies are the hardest to hide (20.7.1).
    for unit in sorted(pool, key=lambda u: (_is_due_now(view, u), not u.counter.is_company)):
        if not state.units[unit.id].hex and (hex_ := next((h for h in places if _try_in(state, unit, h)), 0)):
            places.remove(hex_)
    for hex_ in places:
        _, cover, dummies = state.fog_markers.get(hex_, (side, False, 0))
        state.fog_markers = state.fog_markers | {hex_: FogMarkers(side, cover, dummies + 1)}
    seen = [u.reduced for u in view.units_of(side) if u.counter.reduced_cs]
    is_yet_to_set_up = view.phase == "setup" and view.config.scenario.sets_up_first == viewer
    for unit in expected:
        if not (drawn := state.units[unit.id]).hex:
            if unit.arrival or is_yet_to_set_up:
                state.put(unit)
        elif unit.counter.reduced_cs and rng.random() < sum(seen) / (len(seen) + 1):
            state.put(drawn._replace(reduced=True))
    state.last_near = state.soviet_held.copy()  # so that no contested hex changes hands (7.3)
    return state


@lru_cache(maxsize=4)
def _opening(config: GameConfig) -> State:
    txn = Transaction(State.before_setup(config), ())
    Opening().run(txn)
    return txn.state


def _unseen(view: State, side: Side, rng: Random) -> tuple[list[Unit], list[Unit]]:
    """The units that should be in play by now, and those that merely could be."""
    expected, possible = [], []
    for unit in _opening(view.config).units.values():
        if unit.side != side or view.units[unit.id].status != "absent" or unit.counter.kind == "artillery":
            continue
        if unit.status in ("map", "tray", "dead_pool", "eliminated"):
            expected.append(unit._replace(status="tray", hex=NOWHERE))
        elif is_due(view, unit):
            expected.append(unit)
        elif unit.counter.is_armor or unit.counter.kind == "platoon" or unit.id == PROVISIONAL_COMPANY:
            possible.append(unit)
    rng.shuffle(expected)
    rng.shuffle(possible)
    return expected, possible


def _is_due_now(view: State, unit: Unit) -> bool:
    return unit.arrival is not None and unit.arrival.turn == view.turn


def _may_have_entered(view: State, unit: Unit) -> bool:
    has_moved = view.phase != "setup" and (
        unit.side in (view.phasing, view.first_player) or view.phase in ("sub_zero", "victory")
    )
    return has_moved or not _is_due_now(view, unit)


def _lift_unknown_counters(state: State, side: Side, rng: Random) -> list[Hex]:
    """A hex for each counter lifted, in random order. What is seen on top of a stack stays there."""
    places = []
    for unit in [u for u in state.units_of(side) if u.id.startswith(HIDDEN)]:
        places.append(unit.hex)
        state.put(unit._replace(hex=NOWHERE))
        del state.units[unit.id]
    for hex_ in dict.fromkeys(places):
        if known := [u for u in state.units_at(hex_) if u.side == side]:
            top = top_unit(known)
            state.put(top._replace(marks=top.marks | {"on_top"}))
    rng.shuffle(places)
    return places


def _try_in(state: State, unit: Unit, hex_: Hex) -> bool:
    """Put the unit there, if it could be there without being seen."""
    if not (can_stand_in(state, (unit,), hex_) and has_room(state, (unit,), hex_)):
        return False
    alone = hex_ not in state.stacks[unit.side]
    if alone and (not unit.counter.is_combat_unit or unit.counter.kind == "aerosani"):
        return False
    before, placed = state.units[unit.id], unit._replace(status="map", hex=hex_, arrival=None)
    state.put(placed)
    if is_known(state, placed) and not alone:
        state.put(before)
        return False
    return True
