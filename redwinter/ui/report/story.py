"""A game's history sorted into turns and fights."""

from dataclasses import dataclass, field
from typing import NamedTuple

from redwinter.engine import Event
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.position import State


@dataclass
class ReportedFight:
    """One Combat, Assault or raid. It has no `roll` if support fire settled it, or it is still under way."""

    start: ev.FightBegan
    roll: ev.Fought | None = None
    events: list[Event] = field(default_factory=list)


class Chapter(NamedTuple):
    """A game turn, or the setup before the first, and how things stood after it."""

    turn: int | None
    view: State
    events: list[tuple[int, Event]]
    fights: list[ReportedFight]
    score: dict[Side, float]
    steps_lost: dict[Side, int]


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


def chapters(replay: Replay) -> list[Chapter]:
    story: list[Chapter] = []
    start = 0
    for number, (turn, end, score, steps_lost) in enumerate(replay.turns()):
        own = list(enumerate(replay.known[start:end], start))
        story.append(
            Chapter(turn if number else None, replay.position(end), own, _fights(own), score, steps_lost)
        )
        start = end
    return story
