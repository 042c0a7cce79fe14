"""Starting a match: afresh, from a point in another, or on into a longer scenario."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from redwinter.engine import Game, Scenario
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.engine.queries.history import Replay
from redwinter.host.host import Host
from redwinter.host.seat import Seat
from redwinter.storage.match import Match, new_id, new_seed
from redwinter.storage.notes import Note, readable_by


def new_match(
    scenario: Scenario,
    options: Iterable[str] = (),
    *,
    seed: int | None = None,
    bid: tuple[Side, int] | None = None,
    **arrangements: Any,
) -> Match:
    """`arrangements` are fields of Match. Raises ValueError for an unknown option."""
    tie_breaks = arrangements.get("mode") == "tournament"
    game = Game.new(scenario, new_seed() if seed is None else seed, options, bid=bid, tie_breaks=tie_breaks)
    return Match(game, **arrangements)


def branched(match: Match, replay: Replay, count: int) -> Match:
    """A new match with new dice, from where `count` events of this replay had happened."""
    return Match(
        match.game.branched(replay.place_of(count), new_seed()),
        dict(match.players),
        mode="solitaire" if match.mode == "solitaire" else "hotseat",
        take_backs=match.take_backs,
        own_dice=match.own_dice,
        orders=deepcopy(match.orders),
        aids=tuple(dict.fromkeys((*match.aids, "take_backs"))),  # going back is one long take-back
        played_by=match.played_by,
        coach=match.coach,
    )


def rematch(match: Match, swap: bool = False) -> Match:
    """The same scenario and optional rules afresh, at this computer, with new dice and no bid."""
    return new_match(
        match.game.scenario,
        match.game.options,
        players={side: match.players[ENEMY[side] if swap else side] for side in SIDES},
        mode="solitaire" if match.mode == "solitaire" else "hotseat",
        take_backs=match.take_backs,
        own_dice=match.own_dice,
        orders={side: match.orders[ENEMY[side] if swap else side].model_copy() for side in SIDES},
        coach=match.coach,
    )


def carried_on(match: Match, sequel: Scenario) -> Match:
    """A finished match, continued under a longer scenario. Raises RecordError."""
    return replace(match, game=match.game.carried_on(sequel), id=new_id(), time_limit=None, notices=[])


def notes_to_report(match: Match) -> tuple[Note, ...]:
    """Private notes stay out of a report for as long as an opponent could profit by them."""
    host = Host(match, autosave=False)
    notes = tuple(note for note in match.notes if not note.marchers)
    return readable_by(notes) if host.is_between_people and host.deciding_seat else notes


def watch(match: Match) -> Seat:
    """A look at a match that is not being played, which either of its players may take."""
    return Host(match, autosave=False).seat("watcher")
