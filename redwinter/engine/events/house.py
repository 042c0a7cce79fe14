"""Events of the house rules. Told to one who may not know it, a noted hex is NOWHERE."""

from typing import Annotated

from pydantic import Field

from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.board.values import Amount, MapHex, UnitId
from redwinter.engine.events.base import Event, add_mark
from redwinter.engine.state import HouseNote, Mine, Shot, State


@plain
class NotesDue(Event):
    """This is what the Finns have yet to note."""

    kinds: tuple[HouseNote, ...]

    def apply(self, state: State) -> None:
        state.house = state.house._replace(due=self.kinds)


@plain
class IceMined(Event):
    hex: Hex
    least: Amount

    def apply(self, state: State) -> None:
        state.house = state.house._replace(mine=Mine(self.hex, self.least))


@plain
class MineSprung(Event):
    hex: MapHex
    dud: bool

    def apply(self, state: State) -> None:
        state.house = state.house._replace(mine=None, open_water=0 if self.dud else self.hex)


@plain
class WireLaid(Event):
    hexes: Annotated[tuple[Hex, ...], Field(max_length=3)]

    def apply(self, state: State) -> None:
        state.house = state.house._replace(hidden_wire=self.hexes)


@plain
class WireFound(Event):
    hex: MapHex

    def apply(self, state: State) -> None:
        house = state.house
        hidden = tuple(h for h in house.hidden_wire if h != self.hex)
        state.house = house._replace(hidden_wire=hidden, found_wire=(*house.found_wire, self.hex))


@plain
class WireCleared(Event):
    hex: MapHex

    def apply(self, state: State) -> None:
        house = state.house
        state.house = house._replace(found_wire=tuple(h for h in house.found_wire if h != self.hex))


@plain
class TeethPlaced(Event):
    hex: MapHex

    def apply(self, state: State) -> None:
        state.house = state.house._replace(teeth=self.hex)


@plain
class ArmorHunted(Event):
    """A company's hunters go in. That is its attack of the phase."""

    unit: UnitId
    hex: MapHex

    def apply(self, state: State) -> None:
        add_mark(state, (self.unit,), "attacked")
        earlier = [hunt for hunt in state.house.hunts if hunt[0] == state.turn]
        state.house = state.house._replace(hunts=(*earlier, (state.turn, self.hex)))


@plain
class BarragesPlanned(Event):
    shots: tuple[Shot, ...]

    def apply(self, state: State) -> None:
        state.house = state.house._replace(barrages=self.shots)
