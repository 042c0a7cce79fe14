"""A game's history sorted into turns and fights, as far as both players may know it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from redwinter.engine import Event, Game
from redwinter.engine import events as ev
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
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


def is_veiled(game: Game) -> bool:
    """Either player may read the report, so while Fog of War lasts it tells each only what he knows."""
    return FOG_OF_WAR in game.options and not game.outcome


def _common_view(seen_by: dict[Side, State]) -> State:
    """Each side's counters and markers as its enemy sees them."""
    view = seen_by["soviet"].copy()
    view.units, view.fog_markers = {}, {}
    for side in SIDES:
        seen = seen_by[ENEMY[side]]
        view.units.update((id_, unit) for id_, unit in seen.units.items() if unit.side == side)
        view.fog_markers.update((h, screen) for h, screen in seen.fog_markers.items() if screen.side == side)
        view.stacks[side] = seen.stacks[side]
    return view


def _common_events(game: Game, replays: dict[Side, Replay]) -> list[tuple[int, Event]]:
    """The events that both sides learnt of, each as the side that learnt less has it."""
    finnish = dict(replays["finnish"].events())
    return [
        (index, finnish[index] if event == game.history[index] else event)
        for index, event in replays["soviet"].events()
        if index in finnish
    ]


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


def chapters(game: Game) -> list[Chapter]:
    whole = Replay(game, None)
    replays = {side: Replay(game, side) if is_veiled(game) else whole for side in SIDES}
    events = _common_events(game, replays)
    turns = {side: replay.turns() for side, replay in replays.items()}
    story: list[Chapter] = []
    start = 0
    for number, (turn, end, _, _) in enumerate(turns["soviet"]):
        own = [(index, event) for index, event in events if start <= index < end]
        story.append(
            Chapter(
                turn if number else None,
                _common_view({side: replay.position(end) for side, replay in replays.items()}),
                own,
                _fights(own),
                {side: turns[side][number].score[side] for side in SIDES},
                {side: turns[ENEMY[side]][number].steps_lost[side] for side in SIDES},
            )
        )
        start = end
    return story
