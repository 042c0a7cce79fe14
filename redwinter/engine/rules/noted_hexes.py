"""The secrecy of the hexes that the Finns note under H1, H2 and H8. It needs no Fog of War."""

from collections.abc import Iterable

from redwinter.engine import events as ev
from redwinter.engine.board.hexes import NOWHERE
from redwinter.engine.rules.mined_ice import could_be_mined
from redwinter.engine.rules.obstacles import WIRE_GROUND
from redwinter.engine.state import Mine, Shot, State


def without_noted_hexes(state: State) -> State:
    """The position with each noted hex NOWHERE. How many there are is no secret."""
    house = state.house
    hidden = house._replace(
        mine=house.mine and Mine(NOWHERE, 0),
        hidden_wire=(NOWHERE,) * len(house.hidden_wire),
        barrages=_unaimed(house.barrages),
    )
    if hidden == house:
        return state
    view = state.copy()
    view.house = hidden
    return view


def without_noted_hex(event: ev.Event) -> ev.Event:
    match event:
        case ev.IceMined():
            return ev.IceMined(NOWHERE, 0)
        case ev.WireLaid():
            return ev.WireLaid((NOWHERE,) * len(event.hexes))
        case ev.BarragesPlanned():
            return ev.BarragesPlanned(_unaimed(event.shots))
    return event


def _unaimed(shots: Iterable[Shot]) -> tuple[Shot, ...]:
    return tuple([Shot(shot.unit, NOWHERE) for shot in shots])


def has_tried_the_ground(before: State, events: Iterable[ev.Event]) -> bool:
    """Whether Soviets entered a hex that might have been noted: that nothing happened is news too."""
    return any(
        (before.house.hidden_wire and event.hex in WIRE_GROUND) or could_be_mined(before, event.hex)
        for event in events
        if isinstance(event, ev.Moved) and event.side == "soviet" and event.gait != "retreat"
    )
