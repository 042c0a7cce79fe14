"""Who is at the one screen: in hotseat, solitaire, a tournament, or a game by file."""

from redwinter.engine import Decision
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.engine.queries.umpire import Change
from redwinter.host.host import Host
from redwinter.host.seat import Seat
from redwinter.host.standing_orders import TURNS_OF_PLAY


class Seating:
    """With `fixed`, that side's player has the screen throughout."""

    def __init__(self, host: Host, fixed: Side | None = None) -> None:
        self._host, self._fixed = host, fixed
        self.seated: Side | None = None
        """Who is at the screen; None if it is the computer's game, or nobody has taken a seat yet."""
        host.shares_screen = True
        if not self.has_handovers:
            host.mark_watched(*SIDES)
        elif self._is_by_file:
            self._sit(host.match.local_side)
        self.follow()

    @property
    def seat(self) -> Seat:
        """What the screen may show."""
        return self._host.seat(self.seated or ("watcher" if self._host.humans else None))

    @property
    def seat_for_undo(self) -> Seat:
        """Where nobody hands over, whoever is at the screen may undo for either person."""
        is_shared = len(self._host.humans) == 2 and not (self.has_handovers or self._fixed)
        return self._host.seat(self._host.last_decider or self.seated) if is_shared else self.seat

    @property
    def has_handovers(self) -> bool:
        return self._host.is_between_people and (self._host.uses_secrets or self._is_by_file)

    @property
    def awaited(self) -> Side | None:
        """The side to which the screen must be handed before play goes on."""
        seat = self._host.deciding_seat
        if not (self.has_handovers and seat and (decision := seat.decision)):
            return None
        if self.seated:
            return decision.side if decision.side != self.seated and self._host.needs_a_person else None
        if self._is_by_file and (sender := self._host.match.sent_by) and sender != decision.side:
            return decision.side  # in mid-turn too, if his orders said to ask
        is_interrupt = self._is_by_file and decision.kind not in TURNS_OF_PLAY
        return decision.view.phasing if is_interrupt else decision.side

    @property
    def question(self) -> Decision | None:
        """The decision that the person at the screen is to make now."""
        seat = self._host.deciding_seat
        return seat.decision if seat and self._host.needs_a_person and not self.awaited else None

    def follow(self) -> None:
        """Give the screen to whoever must decide, where that needs no hand-over."""
        humans = self._host.humans
        if self._fixed or len(humans) < 2:
            self._sit(self._fixed or next(iter(humans), None))
        elif not self.has_handovers and (question := self.question):
            self._sit(question.side)

    def hand_over(self) -> None:
        """The awaited player takes the seat."""
        self._sit(self.awaited or self.seated)

    def umpire(self, change: Change) -> None:
        """Make a change that those at the screen have agreed on. Raises IllegalCommand."""
        self.seat.propose(change)
        if proposal := self._host.proposal:
            self._host.seat(ENEMY[proposal.by]).answer_proposal(True)

    def catch_up(self) -> int:
        """The number of the first event that is new to the screen. They all count as watched from now on."""
        sides = (self.seated,) if self.has_handovers and self.seated else SIDES
        first = self._host.first_unwatched(self.seat.viewer, *sides)
        self._host.mark_watched(*sides)
        return first

    @property
    def _is_by_file(self) -> bool:
        return self._host.match.mode == "by_file"

    def _sit(self, side: Side | None) -> None:
        self.seated = side
        if self._is_by_file:
            self._host.match.local_side = side
            self._host.absent = {ENEMY[side]} if side else set()
