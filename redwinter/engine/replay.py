"""Going through a game's history as one side saw it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import COUNTERS, ENEMY, SIDES, Side
from redwinter.engine.game import Game
from redwinter.engine.options import FOG_OF_WAR
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.engine.rules.fog_of_war_events import apply_and_redact
from redwinter.engine.state import State
from redwinter.engine.victory.score import score

_CHECKPOINT_GAP = 400


class TurnSummary(NamedTuple):
    """The state of play at the end of a game turn. The first, of the turn before play, is after setup."""

    turn: int
    events: int
    """How many events had happened."""
    score: dict[Side, float]
    steps_lost: dict[Side, int]
    """So far."""


class _Bookmark(NamedTuple):
    """The true position after so many events."""

    events: int
    last: ev.Event
    state: State

    def is_in(self, history: Sequence[ev.Event]) -> bool:
        """An undo replaces the end of the history, and with it the event that a later bookmark ends on."""
        return self.events <= len(history) and history[self.events - 1] is self.last


class Replay:
    """A game's history for `side`, or with None for one who sees all. It follows play and undo.

    Events go by their numbers in the whole history. Under Fog of War the gaps in these are the events kept
    secret, so a number is for passing back to a Replay: never show one, or step or scale by them.
    """

    def __init__(self, game: Game, side: Side | None) -> None:
        self._game = game
        self._side = side if FOG_OF_WAR in game.options else None
        self._start = State.before_setup(game.view(None).config)
        self._checkpoints: list[_Bookmark] = []
        self._latest: _Bookmark | None = None
        """Where the last walk ended, which is where a log that follows the game starts the next."""

    def position(self, index: int) -> State:
        """The view after the first `index` events."""
        return self._seen(self._truth(index))

    def events(self, start: int = 0) -> Iterator[tuple[int, ev.Event]]:
        """The events from number `start` on that the side learns of, as it learns of them."""
        if not self._side:
            return enumerate(self._game.history[start:], start)
        return ((index, event) for index, event, _ in self._walk(start) if event)

    def frames(self, start: int) -> Iterator[tuple[int, ev.Event, State]]:
        """The same, each with the view after it."""
        return (
            (index, event, self._seen(state.copy())) for index, event, state in self._walk(start) if event
        )

    def turns(self) -> list[TurnSummary]:
        history, lost = self._game.history, dict.fromkeys(SIDES, 0)
        summaries, turn, playing = [], self._start.turn - 1, False
        for index, event, state in self._walk(0):
            if isinstance(event, ev.PhaseBegan) and event.phase != "setup" and event.turn > turn:
                summaries.append(TurnSummary(turn, index, score(self._seen(state)), dict(lost)))
                turn, playing = event.turn, True
            elif isinstance(event, ev.Eliminated) or (
                isinstance(event, ev.Flipped) and event.reduced and event.why not in ("setup", "rebuilt")
            ):
                known = COUNTERS.get(event.unit)
                lost[known.side if known else ENEMY[self._side or "soviet"]] += 1
        now = TurnSummary(turn, len(history), score(self.position(len(history))), lost)
        return [*summaries, now] if playing else [now]

    def _seen(self, state: State) -> State:
        return view_of(state, self._side) if self._side else state

    def _walk(self, start: int) -> Iterator[tuple[int, ev.Event | None, State]]:
        state, side = self._truth(start), self._side
        events = self._game.history[start:]
        for index, event in enumerate(events, start):
            if side:
                yield index, apply_and_redact(event, side, state), state
            else:
                event.apply(state)
                yield index, event, state
            self._pass(index + 1, event, state)
        if events:
            self._latest = _Bookmark(start + len(events), events[-1], state)

    def _pass(self, count: int, last: ev.Event, state: State) -> None:
        if count == (len(self._checkpoints) + 1) * _CHECKPOINT_GAP:
            self._checkpoints.append(_Bookmark(count, last, state.copy()))

    def _truth(self, index: int) -> State:
        history, saved = self._game.history, self._checkpoints
        while saved and not saved[-1].is_in(history):
            saved.pop()
        marks = saved[: index // _CHECKPOINT_GAP][-1:]
        if self._latest and self._latest.events <= index and self._latest.is_in(history):
            marks.append(self._latest)
        done, _, state = max(marks, key=lambda mark: mark.events) if marks else (0, None, self._start)
        state = state.copy()
        for count, event in enumerate(history[done:index], done + 1):
            event.apply(state)
            self._pass(count, event, state)
        return state


def dice_rolled(events: Iterable[ev.Event]) -> dict[Side, Counter[int]]:
    """How often each side's dice have shown each face."""
    faces: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}
    for event in events:
        if isinstance(event, ev.Fired | ev.Fought | ev.Rolled):
            faces[event.side].update(event.dice)
    return faces
