"""What the play screen shows of a hosted match: the seat on screen, its animations, its log and advice."""

from collections.abc import Callable, Sequence
from typing import Final

from redwinter.ai import Advice
from redwinter.engine import Command, Decision
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.narration import describe_change
from redwinter.engine.queries.position import Refusal, State
from redwinter.engine.queries.umpire import Change
from redwinter.host.host import Host
from redwinter.host.seat import Seat
from redwinter.host.seating import Seating
from redwinter.learning.wins import record_win
from redwinter.storage.match import Match
from redwinter.ui.play.animations import Animation, AnimationQueue
from redwinter.ui.play.known_history import KnownHistory

_ADVISER: Final = "hard"


def _umpire_notice(news: Sequence[ev.Event], side: Side | None) -> list[str]:
    changes = [describe_change(e.change) for e in news if isinstance(e, ev.Umpired) and e.by != side]
    more = f", and {len(changes) - 3} more in the log" * (len(changes) > 3)
    return [f"Your opponent called the umpire: {'; '.join(changes[:3])}{more}."] * bool(changes)


class Session:
    """With `fixed`, that side's player has the screen throughout."""

    def __init__(
        self, match: Match, on_animation: Callable[[Animation], object], fixed: Side | None = None
    ) -> None:
        self.match, self.host = match, Host(match)
        self.seating = Seating(self.host, fixed)
        self.animations = AnimationQueue(on_animation)
        self.advice: Advice | None = None
        self.paused = False
        """The computer waits, as during a review."""
        self._known_histories: dict[Replay, KnownHistory] = {}
        self._wants_advice_on: Decision | None = None
        self._was_over = bool(self.view.outcome)
        if match.mode == "by_file" and self.view.outcome:  # no hand-over is left to show the last turn
            self._show_news(to_watch=True)

    # What is on screen

    @property
    def seat(self) -> Seat:
        return self.seating.seat

    @property
    def view(self) -> State:
        return self.seat.view

    @property
    def is_veiled(self) -> bool:
        """Fog of War hides something from the screen."""
        return self.host.has_secrets and self.seat.viewer is not None

    @property
    def known_history(self) -> KnownHistory:
        replay = self.seat.replay
        if replay not in self._known_histories:
            self._known_histories[replay] = KnownHistory(replay)
        self._known_histories[replay].catch_up()
        return self._known_histories[replay]

    @property
    def awaited(self) -> Side | None:
        """The side to which the screen must be handed, once all has been shown."""
        return None if self.animations.current else self.seating.awaited

    @property
    def question(self) -> Decision | None:
        """The decision that the person at the screen is to make now."""
        return None if self.animations.current else self.seating.question

    def hand_over(self) -> None:
        """The awaited player has taken the seat; he first sees what he missed."""
        if self.awaited:
            self.seating.hand_over()
            self.animations.clear()
            self._show_news(to_watch=self.match.mode == "by_file")
            self.host.save()

    def players_changed(self) -> None:
        self.host.arrangements_changed()
        self.animations.clear()
        self.seating.follow()
        self._show_news()

    def replay_last_turn(self) -> bool:
        """Show the other side's latest turn again, and all since. False if it has had none."""
        me, replay = self.seating.seated or self.view.phasing, self.seat.replay
        for number, event in reversed(list(replay.events())):
            if isinstance(event, ev.PhaseBegan) and event.phase == "reset" and event.side != me:
                self.animations.load(replay, number, to_watch=True)
                return True
        return False

    def _show_news(self, to_watch: bool = False) -> None:
        self.advice = self._wants_advice_on = None
        if self.view.outcome and not self._was_over:
            record_win(self.match)
        self._was_over = bool(self.view.outcome)
        replay, first = self.seat.replay, self.seating.catch_up()
        self.animations.load(replay, first, to_watch)
        if to_watch:  # by file, nothing can make the sender ask first
            self.match.notices += _umpire_notice(replay.known[first:], self.seating.seated)

    # Playing

    def submit(self, command: Command) -> None:
        """Raises IllegalCommand."""
        self._act(lambda seat: seat.submit(command))

    def roll_for_me(self) -> None:
        self._act(lambda seat: seat.roll())

    def umpire(self, change: Change) -> None:
        """Raises IllegalCommand."""
        self._act(lambda _: self.seating.umpire(change))

    def why_no_undo(self) -> Refusal | None:
        return self.seating.seat_for_undo.why_no_undo()

    def undo(self) -> None:
        """Raises IllegalCommand."""
        self.seating.seat_for_undo.undo()
        self.animations.clear()
        self.seating.catch_up()
        self._show_news()

    @property
    def can_redo(self) -> bool:
        return self.seat.can_redo

    def redo(self) -> None:
        self._act(lambda seat: seat.redo())

    def take_default(self) -> None:
        self.host.take_default()
        self._show_news()

    def _act(self, action: Callable[[Seat], object]) -> None:
        self.seating.follow()
        action(self.seat)
        self._show_news()

    def ask_advice(self) -> None:
        self._wants_advice_on = self.question

    @property
    def awaits_advice(self) -> bool:
        return self._wants_advice_on is not None

    def update(self, seconds: float, slowness: float) -> bool:
        """Let time pass. True if anything changed that is not an animation."""
        self.animations.update(seconds, slowness)
        is_still = not self.animations.current
        changed = self.host.pass_time(seconds, may_call_time=is_still)
        if is_still:
            self.seating.follow()
            self.animations.paused &= self.seat.waiting_for not in self.host.humans
        if self.paused:
            return changed
        if self.host.advance(may_answer=is_still and not self.awaited):
            self._show_news()
            return True
        if self._wants_advice_on and (advice := self.host.computer.think(self._wants_advice_on, _ADVISER)):
            self._wants_advice_on = None
            if advice.fault:
                self.match.notices.append(advice.fault)
                self.host.retry()
            else:
                self.advice = advice
                self.match.note_aid("advice")
            return True
        return changed

    def close(self) -> None:
        self.host.close()
