"""The host: it alone plays a match's game, and hands out seats. It needs no window."""

from collections.abc import Callable
from typing import Final

from redwinter.engine import Command, Decision, IllegalCommand
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.history import Replay, Viewer, shared_length
from redwinter.engine.queries.position import Refusal, State
from redwinter.engine.queries.umpire import Change, Umpire, as_seen
from redwinter.host.computer import Computer
from redwinter.host.reloads import DiceSeen
from redwinter.host.seat import Seat
from redwinter.host.standing_orders import TURNS_OF_PLAY, standing_answer
from redwinter.storage.defence_orders import DEFAULT_DEFENCE
from redwinter.storage.match import Match
from redwinter.storage.notes import MAX_NOTES_A_SIDE, Note, readable_by

_CLOCK_SAVE_SECONDS: Final = 30
_QUICK_UNDOS: Final = 8
_LONGEST_TAKE_BACK: Final = 30


class Host:
    """Call `advance` often, `pass_time` if there is a clock, and `close` at the end."""

    def __init__(self, match: Match, *, autosave: bool = True) -> None:
        self.match, self._game = match, match.game
        self.absent: set[Side] = set()
        """Sides whose player is away: their defence follows their orders, and their rolls the game's dice."""
        self.computer = Computer()
        self.computer_fault: str | None = None
        """Why the computer could not decide. Play waits for `retry`, `take_default` or another player."""
        self.proposal: Umpire | None = None
        """An umpire's change that waits for the other side's answer, with nothing hidden."""
        self.shares_screen = False
        """Only then may one of two people undo a change that both agreed to."""
        self._autosaves = autosave
        self._seats: dict[Viewer | None, Seat] = {}
        self._replays: dict[Viewer | None, Replay] = {}
        self._undone: Decision | None = None
        self._unsaved_seconds = 0.0
        self._game.own_dice = match.own_dice
        self._game.keep_moments(_QUICK_UNDOS)
        self._dice_seen = DiceSeen(match) if autosave and match.mode == "by_file" else None

    def seat(self, viewer: Viewer | None) -> Seat:
        if viewer not in self._seats:
            self._seats[viewer] = _HostedSeat(self, viewer)
        return self._seats[viewer]

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.match.players[side] == "human"]

    @property
    def is_between_people(self) -> bool:
        return len(self.humans) == 2 and self.match.mode not in ("solitaire", "tutorial")

    @property
    def uses_secrets(self) -> bool:
        """Fog of War is in use, or a house rule under which hexes are noted."""
        return self._game.view(None).config.has_secrets

    @property
    def has_secrets(self) -> bool:
        """The end of the game has not yet told them."""
        return self.uses_secrets and not self._game.outcome

    @property
    def last_decider(self) -> Side | None:
        return self._game.last_decider

    @property
    def deciding_seat(self) -> Seat | None:
        """None once the game is over."""
        return self.seat(decision.side) if (decision := self._game.decision) else None

    @property
    def needs_a_person(self) -> bool:
        """The decision is a person's, and no standing order answers it."""
        decision = self._game.decision
        return bool(decision and decision.side in self.humans and not self._standing_answer(decision))

    # What happens without a person

    def advance(self, may_answer: bool = True) -> bool:
        """Give at most one answer that needs no person, and say whether anything changed. Never waits.

        Unless it `may_answer`, the computer only thinks ahead, as while the last move is being shown.
        """
        seat = self.deciding_seat
        if not (seat and (decision := seat.decision)) or self.computer_fault:
            return False
        who = self.match.players[decision.side]
        if decision.kind == "dice" and (who != "human" or decision.side in self.absent):
            if may_answer:
                seat.roll()
            return may_answer
        if who == "human":
            command = self._standing_answer(decision)
        else:
            advice = self.computer.think(decision, who)
            if advice and advice.fault:
                self.computer_fault = advice.fault
                return True
            command = advice.command if advice else None
        if command and may_answer:
            seat.submit(command)
        return bool(command and may_answer)

    def retry(self) -> None:
        """Ask the computer again."""
        self.computer.cancel()
        self.computer_fault = None

    def take_default(self) -> None:
        """Answer the one decision that the computer could not."""
        if self.computer_fault and (seat := self.deciding_seat) and seat.decision:
            seat.submit(seat.decision.default)

    def _standing_answer(self, decision: Decision) -> Command | None:
        if decision is self._undone or self.match.mode == "tutorial":
            return None
        side = decision.side
        defence = self.match.defence.get(side, DEFAULT_DEFENCE) if side in self.absent else None
        return standing_answer(decision, self.match.orders[side], defence)

    def pass_time(self, seconds: float, may_call_time: bool = True) -> bool:
        """True when the tournament clock shows a new second."""
        match = self.match
        if self._game.outcome:
            return False
        before = match.seconds_played
        match.seconds_played += seconds
        if match.time_limit is None:
            return False
        self._unsaved_seconds += seconds
        if match.seconds_played >= match.time_limit and may_call_time:
            self._game.call_time()
        if self._unsaved_seconds > _CLOCK_SAVE_SECONDS or before < match.time_limit <= match.seconds_played:
            self.save()
        return int(before) != int(match.seconds_played)

    # What each side has watched

    def first_unwatched(self, viewer: Viewer | None, *sides: Side) -> int:
        """The number, in the viewer's replay, of the first event that one of these sides has not watched."""
        return self._replay(viewer).count_at(min(self.match.seen[side] for side in sides))

    def mark_watched(self, *sides: Side) -> None:
        self.match.seen.update(dict.fromkeys(sides, len(self._game.history)))

    # The umpire

    def why_no_umpire(self, command: Umpire | None = None) -> Refusal | None:
        if self.match.mode == "tutorial":
            return Refusal("3", "umpire_in_lesson")
        return self._game.may_umpire(command)

    def _propose(self, command: Umpire) -> None:
        if self.proposal and self.proposal.by != command.by:
            raise IllegalCommand.of(Refusal("3", "proposal_waiting"))
        if refusal := self.why_no_umpire(command):
            raise IllegalCommand.of(refusal)
        if self.is_between_people:
            self.proposal = command
        else:
            self._change(lambda: self._game.submit(command))

    def _answer_proposal(self, side: Side, accept: bool) -> None:
        if accept:
            if not (command := self.proposal) or command.by == side:
                raise IllegalCommand.of(Refusal("3", "no_proposal"))
            if refusal := self.why_no_umpire():
                raise IllegalCommand.of(refusal)
            self.proposal = None
            if self.why_no_umpire(command):  # its own reason could name a hidden unit
                raise IllegalCommand.of(Refusal("3", "proposal_outdated"))
            self._change(lambda: self._game.submit(command))
        self.proposal = None

    # The match

    def arrangements_changed(self) -> None:
        """Call after changing who plays, take-backs or own dice."""
        self.match.take_backs &= not self.is_between_people
        self._change(lambda: setattr(self._game, "own_dice", self.match.own_dice))

    def save(self) -> None:
        self._unsaved_seconds = 0
        if self._dice_seen:
            self._dice_seen.follow()
        if self._autosaves:
            self.match.autosave()

    def close(self) -> None:
        self.computer.close()
        self.save()

    def _replay(self, viewer: Viewer | None) -> Replay:
        viewer = viewer if self.has_secrets else None
        if viewer not in self._replays:
            self._replays[viewer] = Replay(self._game, viewer)
        return self._replays[viewer]

    def _change(self, change: Callable[[], object]) -> None:
        change()
        self.retry()
        self.save()

    def take_back(self, side: Side) -> None:
        """By agreement: undo the side's last action or answer, and all since. Raises IllegalCommand."""
        game, played = self._game, self._game.record().played
        own = [number for number, each in enumerate(played) if each.side == side]
        if not own or len(played) - own[-1] > _LONGEST_TAKE_BACK:
            raise IllegalCommand.of(Refusal("", "take_back_too_long", most=_LONGEST_TAKE_BACK))
        while last := game.last_decider:
            game.undo(take_back=True)
            asked = game.decision
            if last == side and asked and (asked.kind in TURNS_OF_PLAY or asked.view.phasing != side):
                break
        self._change(lambda: setattr(self, "_undone", game.decision))

    def _undo(self) -> None:
        game, history = self._game, list(self._game.history)
        try:
            while last := game.last_decider:
                game.undo(self.match.take_backs)
                if last in self.humans:
                    break
        finally:
            kept = shared_length(history, game.history)
            self.match.seen.update({side: min(seen, kept) for side, seen in self.match.seen.items()})
            self._undone = game.decision  # or a standing order would at once do it again


class _HostedSeat(Seat):
    def __init__(self, host: Host, viewer: Viewer | None) -> None:
        self.viewer, self._host, self._game = viewer, host, host._game
        self._view: tuple[State, State] | None = None

    @property
    def view(self) -> State:
        truth = self._game.view(None)
        if not self._view or self._view[0] is not truth:
            self._view = truth, self._game.view(self.viewer) if self._host.has_secrets else truth
        return self._view[1]

    @property
    def replay(self) -> Replay:
        return self._host._replay(self.viewer)

    @property
    def waiting_for(self) -> Side | None:
        return decision.side if (decision := self._game.decision) else None

    @property
    def decision(self) -> Decision | None:
        return self._game.decision if self.waiting_for == self.viewer else None

    def submit(self, command: Command) -> None:
        side = self._require_decision().side
        if isinstance(command, Umpire):
            raise IllegalCommand.of(Refusal("3", "must_propose"))
        self._host.match.note_player(side)
        self._host._change(lambda: self._game.submit(command))

    def roll(self) -> None:
        self._require_decision()
        self._host._change(self._game.roll)

    def why_no_undo(self) -> Refusal | None:
        host, last = self._host, self._game.last_decider
        if isinstance(self._game.last_command, Umpire) and host.is_between_people and not host.shares_screen:
            return Refusal("3", "undo_agreed")
        if host.match.take_backs and last and self.viewer in host.humans:
            return None
        if last and (last != self.viewer or last not in host.humans):
            return Refusal("3", "undo_answered")
        if self._game.outcome and host.uses_secrets:
            return Refusal(FOG_OF_WAR if FOG_OF_WAR in self._game.options else "3", "undo_game_over")
        return self._game.why_no_undo()

    def undo(self) -> None:
        if refusal := self.why_no_undo():
            raise IllegalCommand.of(refusal)
        self._host._change(self._host._undo)

    @property
    def can_redo(self) -> bool:
        return self.decision is not None and self._game.can_redo

    def redo(self) -> None:
        self._require_decision()
        self._host._change(self._game.redo)

    @property
    def notes(self) -> tuple[Note, ...]:
        return readable_by(self._host.match.notes, self.viewer)

    def add_note(self, note: Note) -> None:
        notes = self._host.match.notes
        if note not in notes and sum(n.side == self.viewer for n in notes) >= MAX_NOTES_A_SIDE:
            raise IllegalCommand.of(Refusal("3", "too_many_notes", most=MAX_NOTES_A_SIDE))
        self._set_notes(note, notes if note in notes else (*notes, note))

    def erase_note(self, note: Note) -> None:
        self._set_notes(note, tuple(n for n in self._host.match.notes if n != note))

    def _set_notes(self, changed: Note, notes: tuple[Note, ...]) -> None:
        if changed.side != self._player():
            raise IllegalCommand.of(Refusal("3", "not_your_note"))
        self._host.match.set_notes(changed.side, notes)
        self._host.save()

    @property
    def proposal(self) -> Umpire | None:
        command = self._host.proposal
        if not command or command.by == self.viewer:
            return command
        return Umpire(command.by, as_seen(command.change, self.view))

    def propose(self, change: Change) -> None:
        self._host._propose(Umpire(self._player(), change))

    def answer_proposal(self, accept: bool) -> None:
        self._host._answer_proposal(self._player(), accept)

    def _player(self) -> Side:
        if side := next((side for side in self._host.humans if side == self.viewer), None):
            return side
        raise IllegalCommand.of(Refusal("3", "not_a_player"))

    def _require_decision(self) -> Decision:
        if not (decision := self.decision):
            raise IllegalCommand.of(
                Refusal("3", "not_your_decision") if self.waiting_for else Refusal("3", "game_over")
            )
        return decision
