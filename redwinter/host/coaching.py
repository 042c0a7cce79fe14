"""What the coach is told of a match: for its debrief, and for a warning before a phase ends."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile
from typing import Final

from redwinter.ai.jobs import Progress
from redwinter.coach.choices import PlayerChoice
from redwinter.coach.debrief import Debrief, TurningPoint, make_debrief
from redwinter.coach.warning import grave_mistake
from redwinter.engine import EndPhase, Game
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Record, Replay, Viewer
from redwinter.engine.queries.umpire import Umpire
from redwinter.host.host import Host
from redwinter.storage.match import Match, Who

_COACHED_BY_DEFAULT: Final = "beginner"


def debrief_work(match: Match, viewer: Viewer | None) -> "partial[Debrief]":
    """For a Background, or to call. While Fog of War lasts, it tells only what the viewer knows."""
    host = Host(match, autosave=False)
    return partial(_debrief, match.game.record(), viewer if host.has_secrets else None, host.humans)


def _debrief(
    record: Record, viewer: Viewer | None, people: list[Side], progress: Progress = lambda _: None
) -> Debrief:
    game = Game.resume(record, own_dice=True)  # or a roll that waits for a player's dice would be made
    return make_debrief(Replay(game, viewer), viewer, people, progress)


def only_person(match: Match) -> Side | None:
    """The side of the one person who reads this copy of the game, if there is just one."""
    humans = Host(match, autosave=False).humans
    return humans[0] if len(humans) == 1 else match.local_side


def usual_viewer(match: Match) -> Viewer | None:
    """Who reads a save's debrief. Computers keep no secrets, and two people may both be looking."""
    return only_person(match) or ("watcher" if "human" in match.players.values() else None)


def why_no_debrief(match: Match) -> str | None:
    if match.is_scratch:
        return "A scratch copy has no history to go through."
    if match.mode == "tournament" and not match.game.outcome:
        return "Not until a tournament game is over."
    return None


def why_no_coach(match: Match) -> str | None:
    if Host(match, autosave=False).is_between_people:
        return "The coach keeps out of games between people."
    return (
        None
        if match.mode in ("solitaire", "hotseat") and not match.is_scratch
        else "Not in this kind of game."
    )


def wants_coach(players: Mapping[Side, Who], said: bool | None) -> bool:
    return _COACHED_BY_DEFAULT in players.values() if said is None else said


def is_coached(match: Match) -> bool:
    return wants_coach(match.players, match.coach) and not why_no_coach(match)


def warning_work(host: Host, side: Side) -> tuple[int, Callable[[Progress], TurningPoint | None]]:
    """How many commands of this phase the side could undo, and the search for a grave mistake among them."""
    game, replay = host.match.game, host.seat(side).replay
    history = game.history
    began = next(at for at in reversed(range(len(history))) if isinstance(history[at], ev.PhaseBegan))
    free = list(
        takewhile(
            lambda p: p.at > began and p.at == p.quiet and not (p.barrier or isinstance(p.command, Umpire)),
            reversed(game.record().played),
        )
    )
    number = replay.count_at(free[-1].at if free else len(history))
    commands = (*(played.command for played in reversed(free)), EndPhase())
    choice = PlayerChoice(number, replay.position(number), commands)
    return len(free), partial(grave_mistake, choice, side if host.has_secrets else None)
