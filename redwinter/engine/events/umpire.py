"""The event of an umpire's change."""

from typing import Final

from redwinter.engine import changes as ch
from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.events.base import Event
from redwinter.engine.events.markers import BonfireChanged, Dug, MarkerLifted
from redwinter.engine.events.units import Marked
from redwinter.engine.state import Mark, State, Status, Unit

USED_MARKS: Final = frozenset[Mark](("acted", "rested", "attacked", "fired", "fired_at_armor", "spent"))
_MARKS_OF_A_PLACE: Final = frozenset[Mark](("pinned", "sheltered", "feasting", "on_top", "bogged", "jammed"))
_LOSSES: Final = ("dead_pool", "eliminated")


@plain
class Umpired(Event):
    """What follows from the change, such as a change of control, comes in events of its own."""

    by: Side
    """Who asked for it."""
    change: ch.Change

    def apply(self, state: State) -> None:
        match change := self.change:
            case ch.CounterChange():
                for unit in state.named(change.units):
                    _change_counter(state, unit, change)
            case ch.SetHexMarker():
                _set_marker(state, change)
            case ch.SetControl(hex_, side):
                # Where both sides are next to a hex, it is his who came last (7.3).
                state.soviet_held[hex_] = state.last_near[hex_] = side == "soviet"
            case ch.SetAmmo(side, ammo):
                state.ammo = state.ammo | {side: ammo}
            case ch.AddVps(side, vps):
                state.umpire_vps = state.umpire_vps | {side: state.umpire_vps[side] + vps}


def _change_counter(state: State, unit: Unit, change: ch.CounterChange) -> None:
    match change:
        case ch.FlipCounters():
            state.put(unit._replace(reduced=change.reduced))
        case ch.ReadyCounters():
            state.put(unit.with_marks(unit.marks - USED_MARKS))
        case ch.PutCounters():
            unit = unit.with_marks(unit.marks - _MARKS_OF_A_PLACE)
            _relocate(state, unit, "map" if change.hex else "support", change.hex)
        case ch.RemoveCounters():
            armed = not unit.marks.isdisjoint(("lmg", "had_lmg"))
            unit = unit._replace(marks=frozenset(("had_lmg",) if armed else ()), reduced=False)
            _relocate(state, unit, change.box, NOWHERE)
    if state.momentum and unit.id in state.momentum.units:
        state.momentum = None


def _relocate(state: State, unit: Unit, status: Status, hex_: Hex) -> None:
    """A loss or an exit that the umpire takes back no longer counts toward victory."""
    if status in _LOSSES and unit.status not in _LOSSES:
        state.kills += (unit.id,)
    elif unit.status in _LOSSES and status not in _LOSSES and unit.id in state.kills:
        latest = max(at for at, id_ in enumerate(state.kills) if id_ == unit.id)
        state.kills = state.kills[:latest] + state.kills[latest + 1 :]
    state.exits, state.passing = tuple(exit_ for exit_ in state.exits if exit_[0] != unit.id), None
    state.put(unit._replace(status=status, hex=hex_, arrival=None))


def _set_marker(state: State, change: ch.SetHexMarker) -> None:
    hex_ = change.hex
    side: Side = "soviet" if hex_ in state.stacks["soviet"] else "finnish"
    if change.marker != "bonfire":
        (Dug(side, hex_, change.marker == "dug_in") if change.on else MarkerLifted(side, hex_)).apply(state)
        return
    BonfireChanged(hex_, change.on).apply(state)
    Marked(state.stacks[side].get(hex_, ()), "sheltered", change.on).apply(state)
