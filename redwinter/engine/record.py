"""What a save holds, and rebuilding the position from it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import count
from typing import Any, Final, Literal

from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.board.hexes import hex_name
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, EnterDice
from redwinter.engine.config import GameConfig
from redwinter.engine.events import (
    Event,
    Fired,
    Fought,
    GameEnded,
    Moved,
    PhaseBegan,
    Placed,
    Rolled,
    SetAside,
    TakenBack,
    TimeCalled,
)
from redwinter.engine.rules.odds import combat_result
from redwinter.engine.rules.stacking import is_within_limit, load_of
from redwinter.engine.scenario.format import Scenario
from redwinter.engine.sequence.dice import die
from redwinter.engine.state import State

Interjection = TakenBack | TimeCalled
"""The events that come from outside the rules."""
UndoBarrier = Literal["rolled", "revealed", "answered", "tried_ground"]


@plain
class Played:
    """A command that a player gave."""

    at: int
    """How many events had happened."""
    quiet: int
    """How many had at the last quiet point before it."""
    rolled: int
    """How many of the seed's dice had been used."""
    side: Side
    command: Command
    barrier: UndoBarrier | None = None
    """What keeps it from being undone."""


_PLAYED_FIELDS: Final = len(fields(Played))


class CommandLog:
    """The commands that stand. They become `Played` only when read, which in playing ahead is never."""

    __slots__ = ("_played", "_unread")

    def __init__(self, played: Iterable[Played] = ()) -> None:
        self._played = list(played)
        self._unread: list[Any] = []

    def add(self, values: tuple[int, int, int, Side, Command, UndoBarrier | None]) -> None:
        """A `Played`'s fields. Kept flat, they give the garbage collector nothing to walk."""
        self._unread += values

    @property
    def played(self) -> list[Played]:
        """The log's own list."""
        played, unread = self._played, self._unread
        for at in range(0, len(unread), _PLAYED_FIELDS):
            new = Played(*unread[at : at + _PLAYED_FIELDS])
            if played and played[-1].side != new.side and not played[-1].barrier:
                played[-1] = replace(played[-1], barrier="answered")
            played.append(new)
        unread.clear()
        return played


@dataclass(frozen=True, slots=True)
class Record:
    """A whole game. The step stack is no part of it, so it outlives changes to the rules."""

    scenario: Scenario
    options: tuple[str, ...]
    seed: int
    rolled: int
    """How many of the seed's dice have been used."""
    events: Sequence[Event]
    """The history up to the last quiet point, between two actions."""
    tail: tuple[Command | Event, ...] = ()
    """The commands since then, and any event that came from outside the rules, such as time being called."""
    tail_dice: tuple[int, ...] = ()
    played: Sequence[Played] = ()
    """Every command that stands, the tail's too. A game begun in save format 1 lacks the early ones."""
    revision: int = 0
    """Grows with every command, undo and roll, so of two copies of a game the later has the higher."""


class RecordError(ValueError):
    """A record is well formed but tells of something impossible."""


def dice_of(events: Iterable[Event]) -> tuple[int, ...]:
    """Every die that these events show, in the order of rolling."""
    return tuple(
        pips for event in events if isinstance(event, Fired | Fought | Rolled) for pips in event.dice
    )


def sign_of_editing(record: Record, one_seed: bool) -> str | None:
    """What shows that a roll is not the one that was made. `one_seed` if the game never had another."""
    dice = dice_of(record.events)
    from_seed = one_seed and len(dice) + len(record.tail_dice) == record.rolled
    from_seed = from_seed and not any(isinstance(item, TakenBack) for item in (*record.events, *record.tail))
    expected = (die(record.seed, index) for index in count())
    for number, event in enumerate(record.events, 1):
        if from_seed and any(pips != next(expected) for pips in dice_of((event,))):
            return f"event {number} ({type(event).__name__}) shows dice that the game did not roll"
        if isinstance(event, Fought) and event.result != combat_result(event.odds.column, sum(event.dice)):
            return f"event {number} (Fought) has a result that its dice do not give"
    return None


def rewound(record: Record, history: Sequence[Event], number: int) -> Record:
    """The record as it was before command `number` was played. `history` includes the tail's events."""
    target = record.played[number]
    action = [p for p in record.played[:number] if p.quiet == target.quiet]
    since = history[target.quiet : target.at]
    tail: list[tuple[int, Command | Event]] = [
        (p.at, p.command) for p in action if not isinstance(p.command, EnterDice)
    ]
    tail += [(at, event) for at, event in enumerate(since, target.quiet) if isinstance(event, Interjection)]
    return replace(
        record,
        rolled=target.rolled,
        events=history[: target.quiet],
        tail=tuple(item for _, item in sorted(tail, key=lambda each: each[0])),
        tail_dice=dice_of(since),
        played=record.played[:number],
    )


def unfinished(record: Record) -> Record:
    """A finished game's record, without its end and the calls of time that led to it."""
    cuts = [at for at, event in enumerate(record.events) if isinstance(event, GameEnded | TimeCalled)]
    return replace(
        record,
        events=[event for at, event in enumerate(record.events) if at not in cuts],
        played=[
            replace(p, at=p.at - bisect_left(cuts, p.at), quiet=p.quiet - bisect_left(cuts, p.quiet))
            for p in record.played
        ],
    )


def check_commands(record: Record) -> None:
    """Raises RecordError unless the commands played stand in order in the history."""
    places = [(p.quiet, p.at) for p in record.played]
    if places != sorted(places) or any(quiet > min(at, len(record.events)) for quiet, at in places):
        raise RecordError("its commands are out of step with its history")


def rebuild(config: GameConfig, events: Sequence[Event]) -> State:
    """The position after these events, between two actions. Raises RecordError if no game could be in it."""
    state = replay(config, events)
    if problem := next(impossibilities(state), None):
        raise RecordError(problem)
    if not state.outcome and (state.fight or state.phase == "sub_zero"):
        raise RecordError("the history stops in the middle of an action")
    return state


def replay(config: GameConfig, events: Sequence[Event]) -> State:
    """The position after these events. Raises RecordError if one of them cannot happen."""
    state = State.before_setup(config)
    turns = range(config.scenario.first_turn, config.scenario.last_turn + 1)
    for number, event in enumerate(events, 1):
        try:
            if isinstance(event, Moved | Placed | SetAside) and {
                state.units[i].side for i in event.units
            } != {event.side}:
                raise ValueError(f"not all of {', '.join(event.units)} are {event.side.title()}")
            if isinstance(event, PhaseBegan) and event.turn not in turns:
                raise ValueError(f"the scenario has no turn {event.turn}")
            if isinstance(event, Moved) and not event.hex:
                raise ValueError(f"{', '.join(event.units)} would be off the map")
            event.apply(state)
        except (LookupError, ValueError) as error:
            cause = f"there is no counter {error}" if isinstance(error, KeyError) else str(error)
            raise RecordError(f"event {number} ({type(event).__name__}) is impossible: {cause}") from None
    return state


def impossibilities(state: State, at_rest: bool = True) -> Iterator[str]:
    """What no legal position has. Only `at_rest`, between actions, must stacks be within the limit."""
    for unit in state.units.values():
        if (unit.status == "map") != bool(unit.hex) or (unit.hex and unit.counter.kind == "artillery"):
            yield f"{unit.id} is neither on the map nor off it"
        elif unit.hex and unit.hex not in state.config.sides[unit.side].open_hexes:
            yield f"{unit.id} is in {hex_name(unit.hex)}, which is out of play for it"
        if unit.reduced and unit.counter.reduced_cs is None:
            yield f"{unit.id} is reduced, but has only one step"
        if (unit.status == "waiting") != (unit.arrival is not None):
            yield f"{unit.id} is neither on the turn track nor off it"
    for side in SIDES:
        for hex_, ids in state.stacks[side].items():
            if at_rest and not state.outcome and not is_within_limit(load_of(ids)):
                yield f"{hex_name(hex_)} is overstacked, with {len(ids)} units: {', '.join(ids)}"
        if state.ammo[side] < 0:
            yield f"the {side.title()} ammo is below zero"
    for hex_ in state.stacks["soviet"].keys() & state.stacks["finnish"].keys():
        yield f"{hex_name(hex_)} holds units of both sides"
    if not state.turn <= state.last_turn <= state.config.scenario.last_turn:
        yield f"turn {state.turn} of {state.last_turn} is not in the scenario"
    if state.replacements < 0:
        yield "the replacement points are below zero"
    if state.momentum and not (
        state.momentum.units and len(state.on_map(state.momentum.units)) == len(state.momentum.units)
    ):
        yield "armor that is not on the map is in the middle of an overrun"
