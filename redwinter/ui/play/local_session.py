"""The session of a match that this computer holds."""

from collections.abc import Callable, Sequence

from redwinter.engine import Decision
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.narration import describe_change
from redwinter.engine.queries.position import Refusal
from redwinter.engine.queries.umpire import Change
from redwinter.host.host import Host
from redwinter.host.seat import Seat
from redwinter.host.seating import Seating
from redwinter.learning.wins import record_win
from redwinter.storage.defence_orders import DEFAULT_DEFENCE, DefenceOrders
from redwinter.storage.match import Match
from redwinter.storage.settings import StandingOrders
from redwinter.ui.play.animations import Animation
from redwinter.ui.play.session import Session


def _umpire_notice(news: Sequence[ev.Event], side: Side | None) -> list[str]:
    changes = [describe_change(e.change) for e in news if isinstance(e, ev.Umpired) and e.by != side]
    more = f", and {len(changes) - 3} more in the log" * (len(changes) > 3)
    return [f"Your opponent called the umpire: {'; '.join(changes[:3])}{more}."] * bool(changes)


class LocalSession(Session):
    """With `fixed`, that side's player has the screen throughout."""

    match: Match

    def __init__(
        self, match: Match, on_animation: Callable[[Animation], object], fixed: Side | None = None
    ) -> None:
        super().__init__(on_animation)
        self.match, self.host = match, Host(match)
        self.seating = Seating(self.host, fixed)
        self.is_leaving_orders = False
        """By file, the hand-over waits while the player whose turn is done has the map back for this."""
        self._was_over = bool(self.view.outcome)
        if match.mode == "by_file" and self.view.outcome:  # no hand-over is left to show the last turn
            self._show_news(to_watch=True)

    # What is on screen

    @property
    def seat(self) -> Seat:
        return self.seating.seat

    @property
    def seated(self) -> Side | None:
        return self.seating.seated

    def is_computer(self, side: Side) -> bool:
        return side not in self.host.humans

    @property
    def is_handing_over(self) -> bool:
        return self.seating.awaited is not None and not self.is_leaving_orders

    @property
    def is_veiled(self) -> bool:
        return self.host.has_secrets and self.seat.viewer is not None

    @property
    def awaited(self) -> Side | None:
        return None if self.animations.current or self.is_leaving_orders else self.seating.awaited

    @property
    def question(self) -> Decision | None:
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

    def umpire(self, change: Change) -> None:
        self._act(lambda _: self.seating.umpire(change))

    def why_no_undo(self) -> Refusal | None:
        return self.seating.seat_for_undo.why_no_undo()

    def undo(self) -> None:
        self.seating.seat_for_undo.undo()
        self.animations.clear()
        self.seating.catch_up()
        self._show_news()

    def take_default(self) -> None:
        self.host.take_default()
        self._show_news()

    def _act(self, action: Callable[[Seat], object]) -> None:
        self.seating.follow()
        action(self.seat)
        self._show_news()

    def why_no_umpire(self) -> str | None:
        return refusal.reason if (refusal := self.host.why_no_umpire()) else None

    @property
    def is_shared_by_opponents(self) -> bool:
        return self.host.is_between_people

    def why_no_advice(self) -> str | None:
        mode = self.match.mode
        return f"There is no advice in a {mode} game." if mode in ("tournament", "tutorial") else None

    def why_no_trying(self) -> str | None:
        is_curtained = (
            self.host.has_secrets and self.host.humans and (not self.seated or self.is_handing_over)
        )
        return "Only a player at the screen can do this." if is_curtained else None

    @property
    def is_distant(self) -> bool:
        return self.match.mode == "by_file"

    def orders_of(self, side: Side) -> tuple[StandingOrders, DefenceOrders | None]:
        return self.match.orders[side], self.match.defence.get(side, DEFAULT_DEFENCE)

    def set_orders(self, side: Side, standing: StandingOrders, defence: DefenceOrders | None) -> None:
        self.match.orders[side], self.match.defence[side] = standing, defence or DEFAULT_DEFENCE
        self.host.save()

    def update(self, seconds: float, slowness: float) -> bool:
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
        if self._take_advice(self.host.computer, self.match.notices):
            if self.advice:
                self.match.note_aid("advice")
            return True
        return changed

    def close(self) -> None:
        self.host.close()
