"""A game that is played elsewhere, as far as one viewer has been told of it."""

from collections.abc import Iterator

from redwinter.engine.board.counters import COUNTERS, SIDES
from redwinter.engine.board.hexes import NOWHERE
from redwinter.engine.board.plain import plain
from redwinter.engine.config import GameConfig
from redwinter.engine.events import Event
from redwinter.engine.state import State
from redwinter.engine.view_changes import ViewChanges, apply_changes, view_changes


@plain
class Reported(Event):
    """An event as the viewer learnt of it, with what it did to his view."""

    event: Event
    changes: ViewChanges

    def apply(self, state: State) -> None:
        apply_changes(state, self.changes)


class ReportedGame:
    """A Replay goes through it as through a Game."""

    def __init__(self, config: GameConfig) -> None:
        self.start = State.before_setup(config)
        self.options = config.options
        self.history: list[Event] = []

    def add(self, event: Event, before: State, after: State) -> None:
        """`before` is the view that the history so far gives."""
        self.history.append(Reported(event, view_changes(before, after)))


def as_reported(event: Event) -> Event:
    return event.event if isinstance(event, Reported) else event


def faults_of_view(view: State) -> Iterator[str]:
    """What no view has at any moment, and what would therefore break whatever draws it."""
    scenario, units = view.config.scenario, view.units
    if not scenario.first_turn <= view.turn <= view.last_turn <= scenario.last_turn:
        yield f"turn {view.turn} of {view.last_turn} is not in the scenario"
    if not COUNTERS.keys() <= units.keys():
        yield "a counter is missing"
    if not view.ammo.keys() == view.bid_vps.keys() == set(SIDES):
        yield "a side's ammo or bid is missing"
    for side in SIDES:
        for hex_, ids in view.stacks[side].items():
            if hex_ == NOWHERE or any(id_ not in units or units[id_].hex != hex_ for id_ in ids):
                yield "a stack and its units disagree"
    named = [*view.kills, *(id_ for id_, _ in view.exits), *(view.momentum.units if view.momentum else ())]
    if fight := view.fight:
        named += [*fight.attackers, *fight.defenders, *fight.advanced, *(shot.unit for shot in fight.support)]
    if not COUNTERS.keys() >= set(named):
        yield "it names a counter that does not exist"
