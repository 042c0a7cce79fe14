"""Events of the map's markers, and of the tracks."""

from typing import Annotated, Literal

from pydantic import Field

from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.board.plain import plain
from redwinter.engine.board.values import (
    Amount,
    MapHex,
    SignedAmount,
)
from redwinter.engine.events.base import Event
from redwinter.engine.state import DugInMarker, FogMarkers, State


@plain
class ControlChanged(Event):
    side: Side
    hexes: tuple[MapHex, ...]

    def apply(self, state: State) -> None:
        held, soviet = state.soviet_held, 1 if self.side == "soviet" else 0
        for hex_ in self.hexes:
            held[hex_] = soviet


@plain
class Dug(Event):
    side: Side
    hex: MapHex
    finished: bool

    def apply(self, state: State) -> None:
        state.dug_in_markers = state.dug_in_markers | {
            self.hex: DugInMarker(self.side, self.finished, state.turn)
        }


@plain
class MarkerLifted(Event):
    side: Side
    hex: MapHex

    def apply(self, state: State) -> None:
        state.dug_in_markers = {h: marker for h, marker in state.dug_in_markers.items() if h != self.hex}


@plain
class BonfireChanged(Event):
    hex: MapHex
    burning: bool

    def apply(self, state: State) -> None:
        state.bonfires = state.bonfires | {self.hex} if self.burning else state.bonfires - {self.hex}


@plain
class Screened(Event):
    """The Fog of War markers in a hex are now these."""

    side: Side
    hex: MapHex
    cover: bool
    dummies: Annotated[int, Field(ge=0, le=100)]

    def apply(self, state: State) -> None:
        if self.side == state.phasing and (old := state.fog_markers.get(self.hex)):
            state.fog_markers_lifted += max(0, old.cover + old.dummies - self.cover - self.dummies)
        if state.passing and state.passing.hex == self.hex:
            state.passing = None
        state.fog_markers = {h: markers for h, markers in state.fog_markers.items() if h != self.hex}
        if self.cover or self.dummies:
            state.fog_markers[self.hex] = FogMarkers(self.side, self.cover, self.dummies)


@plain
class Exposed(Event):
    """Stacks came into, or passed out of, their enemy's examination (20.7.2)."""

    opened: tuple[MapHex, ...]
    shut: tuple[MapHex, ...]

    def apply(self, state: State) -> None:
        state.exposed = state.exposed.difference(self.shut).union(self.opened)


@plain
class AmmoChanged(Event):
    side: Side
    change: SignedAmount
    why: Literal["setup", "track", "fired", "park"]

    def apply(self, state: State) -> None:
        state.ammo = {s: state.ammo[s] + (self.change if s == self.side else 0) for s in SIDES}


@plain
class ReplacementsChanged(Event):
    side: Side
    change: SignedAmount

    def apply(self, state: State) -> None:
        state.replacements += self.change


@plain
class ArmorPaid(Event):
    vps: Amount

    def apply(self, state: State) -> None:
        state.armor_vps += self.vps


@plain
class ParkTaken(Event):
    side: Side
    """Whose park it was."""

    def apply(self, state: State) -> None:
        state.facts |= {"soviet_park_taken" if self.side == "soviet" else "finnish_park_taken"}
        if self.side == "soviet":
            state.park_turn = state.turn


@plain
class LmgsChanged(Event):
    """How many markers are now out of the box, and the turns on which those not yet fitted are due."""

    taken: Amount
    due: tuple[Amount, ...]

    def apply(self, state: State) -> None:
        state.lmgs_taken, state.lmgs_due = self.taken, self.due
