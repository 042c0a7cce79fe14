"""Going through a game's history as one viewer saw it."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import COUNTERS, SIDES, Side
from redwinter.engine.board.plain import SHARED_KINDS
from redwinter.engine.game import Game
from redwinter.engine.reported import ReportedGame, as_reported
from redwinter.engine.rules.fog_of_war import Viewer, view_of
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


def shared_length(old: Sequence[object], new: Sequence[object]) -> int:
    """How much of a history still stands. An undo replaces only its end, so the rest is not looked at."""
    same = min(len(old), len(new))
    for at in reversed(range(same)):
        if old[at] is not new[at]:
            same = at
        elif type(old[at]) not in SHARED_KINDS:
            break
    return same


class Replay:
    """A game's history for one viewer, or with None for one who sees all. It follows play and undo.

    Events are numbered as the viewer learnt of them, so no number tells of one that was kept secret.
    """

    def __init__(self, game: Game | ReportedGame, viewer: Viewer | None) -> None:
        self._game = game
        self._viewer = viewer if game.start.config.has_secrets else None
        self._history: list[ev.Event] = []  # the game's, as far as it has been read
        self._known: list[ev.Event] = []
        self._places: list[int] = []  # of each known event in the game's history
        self._checkpoints = [game.start]
        self._recent = deque[tuple[int, State]](maxlen=3)  # true positions lately worked out, by place

    @property
    def known(self) -> Sequence[ev.Event]:
        """The events that the viewer has learnt of, as he learnt of them."""
        self._catch_up()
        return self._known

    def position(self, count: int) -> State:
        """The view once the first `count` events are known."""
        return self._seen(self._truth(self.place_of(count)))

    def events(self, start: int = 0) -> Iterator[tuple[int, ev.Event]]:
        """The known events from number `start` on, with their numbers."""
        return enumerate(self.known[start:], start)

    def frames(self, start: int) -> Iterator[tuple[int, ev.Event, State]]:
        """The same, each with the view after it."""
        return ((number, event, self._seen(state.copy())) for number, event, state in self._walk(start))

    def turns(self) -> list[TurnSummary]:
        lost = dict.fromkeys(SIDES, 0)
        summaries, turn, playing = [], self._game.start.turn - 1, False
        for number, event, state in self._walk(0):
            if isinstance(event, ev.PhaseBegan) and event.phase != "setup" and event.turn > turn:
                summaries.append(TurnSummary(turn, number, score(self._seen(state)), dict(lost)))
                turn, playing = event.turn, True
            elif isinstance(event, ev.Eliminated) or (
                isinstance(event, ev.Flipped) and event.reduced and event.why not in ("setup", "rebuilt")
            ):
                # Even a hidden loss is in a hex whose side is known.
                real = as_reported(self._history[self._places[number]])
                assert isinstance(real, ev.Eliminated | ev.Flipped)
                if real.unit in COUNTERS:  # a game played elsewhere has only the redacted event
                    lost[COUNTERS[real.unit].side] += 1
        count = len(self._known)
        now = TurnSummary(turn, count, score(self.position(count)), lost)
        return [*summaries, now] if playing else [now]

    # For the host alone: places in the whole history tell how much was kept secret.

    def place_of(self, count: int) -> int:
        """How long the whole history was, at most, while just `count` events were known."""
        self._catch_up()
        return self._places[count] if count < len(self._places) else len(self._history)

    def count_at(self, place: int) -> int:
        """How many events were known when the whole history was this long."""
        self._catch_up()
        return bisect_left(self._places, place)

    def _catch_up(self) -> None:
        history = self._game.history
        same = shared_length(self._history, history)
        if same == len(history) == len(self._history):
            return
        kept = bisect_left(self._places, same)
        del self._known[kept:], self._places[kept:], self._checkpoints[same // _CHECKPOINT_GAP + 1 :]
        if same < len(self._history):
            self._recent.clear()
        self._history[same:] = history[same:]
        if not self._viewer:
            self._known += map(as_reported, history[same:])
            self._places += range(same, len(history))
            return
        state = self._truth(same)
        for place in range(same, len(history)):
            if known := apply_and_redact(history[place], self._viewer, state):
                self._known.append(known)
                self._places.append(place)
            self._pass(place + 1, state)
        self._recent.append((len(history), state))

    def _seen(self, state: State) -> State:
        return view_of(state, self._viewer) if self._viewer else state

    def _walk(self, start: int) -> Iterator[tuple[int, ev.Event, State]]:
        """Each known event with the true position after it, which the next one changes."""
        first = self.place_of(start)
        state, events = self._truth(first), self._history[first:]
        known = dict(zip(self._places[start:], enumerate(self._known[start:], start), strict=True))
        for place, event in enumerate(events, first):
            event.apply(state)
            if place in known:
                yield *known[place], state

    def _pass(self, place: int, state: State) -> None:
        if place == len(self._checkpoints) * _CHECKPOINT_GAP:
            self._checkpoints.append(state.copy())

    def _truth(self, place: int) -> State:
        nearest = min(place // _CHECKPOINT_GAP, len(self._checkpoints) - 1)
        done, state = nearest * _CHECKPOINT_GAP, self._checkpoints[nearest]
        for recent in self._recent:
            if done < recent[0] <= place:
                done, state = recent
        state = state.copy()
        for count, event in enumerate(self._history[done:place], done + 1):
            event.apply(state)
            self._pass(count, state)
        self._recent.append((place, state.copy()))
        return state


def dice_rolled(events: Iterable[ev.Event]) -> dict[Side, Counter[int]]:
    """How often each side's dice have shown each face."""
    faces: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}
    for event in events:
        if isinstance(event, ev.Fired | ev.Fought | ev.Rolled):
            faces[event.side].update(event.dice)
    return faces
