"""A game's history sorted into turns and fights."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from redwinter.engine import Event
from redwinter.engine import events as ev
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import HIDDEN, Side
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.position import State
from redwinter.storage.notes import Note


@dataclass
class ReportedFight:
    """One Combat, Assault or raid. It has no `roll` if support fire settled it, or it is still under way."""

    start: ev.FightBegan
    roll: ev.Fought | None = None
    events: list[Event] = field(default_factory=list)


class Journey(NamedTuple):
    """One stack's move, retreat or advance."""

    side: Side
    gait: ev.Gait
    hexes: tuple[Hex, ...]


class Chapter(NamedTuple):
    """A game turn, or the setup before the first, and how things stood after it."""

    turn: int | None
    view: State
    events: list[tuple[int, Event]]
    fights: list[ReportedFight]
    score: dict[Side, float]
    steps_lost: dict[Side, int]
    journeys: list[Journey]
    notes: list[Note]
    """Those written in this turn."""
    markers: list[Note]
    """The named markers from earlier turns."""


def _fights(events: list[tuple[int, Event]]) -> list[ReportedFight]:
    fights: list[ReportedFight] = []
    under_way = False
    for _, event in events:
        if isinstance(event, ev.FightBegan):
            fights.append(ReportedFight(event))
            under_way = True
        elif isinstance(event, ev.FightEnded):
            under_way = False
        elif under_way and isinstance(event, ev.Fought):
            fights[-1].roll = event
        elif under_way:
            fights[-1].events.append(event)
    return fights


def _journeys(events: list[tuple[int, Event]]) -> list[Journey]:
    """Under Fog of War the units that are seen can change from hex to hex, so any may be the same stack."""
    journeys: list[Journey] = []
    last: ev.Moved | None = None
    for _, event in events:
        if isinstance(event, ev.ActionTaken | ev.PhaseBegan):
            last = None
        elif isinstance(event, ev.Moved):
            if (
                last
                and (last.side, last.gait, last.hex) == (event.side, event.gait, event.origin)
                and (last.units == event.units or HIDDEN in (*last.units, *event.units))
            ):
                journeys[-1] = journeys[-1]._replace(hexes=(*journeys[-1].hexes, event.hex))
            else:
                journeys.append(
                    Journey(event.side, event.gait, tuple(filter(None, (event.origin, event.hex))))
                )
            last = event
    return [journey for journey in dict.fromkeys(journeys) if len(journey.hexes) > 1]


def chapters(replay: Replay, notes: Sequence[Note] = ()) -> list[Chapter]:
    story: list[Chapter] = []
    start = 0
    turns = replay.turns()
    for number, (turn, end, score, steps_lost) in enumerate(turns):
        # A note can outlast its turn, if that was undone.
        written = [n for n in notes if max(turns[0].turn, min(n.turn, turns[-1].turn)) == turn]
        markers = [n for earlier in story for n in earlier.notes if n.kind == "marker"]
        own = list(enumerate(replay.known[start:end], start))
        view, title = replay.position(end), turn if number else None
        story.append(
            Chapter(title, view, own, _fights(own), score, steps_lost, _journeys(own), written, markers)
        )
        start = end
    return story
