"""A Seat at the far end of a socket. It trusts what the server sends no more than a file."""

import queue
import secrets
import time
from collections import deque
from pathlib import Path
from typing import Any, Final

from redwinter.engine import (
    Command,
    Decision,
    IllegalCommand,
    ScenarioError,
    command_from_json,
    event_from_json,
    to_json,
)
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import (
    Replay,
    ReportedGame,
    changed_view,
    decision_from_json,
    faults_of_view,
    view_changes,
)
from redwinter.engine.queries.position import GameConfig, Refusal, State, read_options
from redwinter.engine.queries.scenarios import parse_scenario
from redwinter.engine.queries.umpire import Change, Umpire
from redwinter.host.seat import Seat
from redwinter.net import protocol as p
from redwinter.net.connection import Disconnection, GameConnection, NetworkError
from redwinter.net.limits import MAX_CHAT_LINES, MAX_KNOWN_EVENTS
from redwinter.net.links import GameLink
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.document import checksum, parse
from redwinter.storage.files import StorageError
from redwinter.storage.loading import match_of_document
from redwinter.storage.match import Match
from redwinter.storage.notes import MAX_NOTES, Note
from redwinter.storage.settings import StandingOrders

_POLL_SECONDS: Final = 0.02
_TOO_FAST_PAUSE: Final = 0.25
_CHANGES_PLAY: Final = ("command", "undo", "redo")


class RemoteSeat(Seat):
    """Call `poll` often, and `close` at the end. It has nothing to show until it `is_ready`.

    A request returns at once. It is kept, and sent again after a lost connection, until the server replies.
    """

    players: p.PlayersStatus
    _status: p.SeatStatus
    _view: State

    def __init__(self, link: GameLink, replaces: GameLink | None = None) -> None:
        """With `replaces`, the seat that this opened is from now on opened by `link` alone."""
        self.link, self.viewer = link, None
        self._replaced_token = replaces.token if replaces else None
        self.is_ready = self.is_connected = False
        self.is_caught_up = False
        """No more of the history is on its way, so the view and the events agree."""
        self.trouble: NetworkError | None = None
        """Why it is not connected. Unless that `may_pass`, it has given up."""
        self.refusals: list[Refusal] = []
        """What the server refused. Whoever shows them removes them."""
        self.chat: list[p.ChatLine] = []
        self.finished_match: Match | None = None
        """After `fetch_save`."""
        self._unanswered: deque[p.Request] = deque()
        self._history: _ReceivedHistory | None = None
        self._decision: Decision | None = None
        self._proposal: Umpire | None = None
        self._notes: dict[Note, None] = {}
        self._clock: tuple[dict[Side, float] | None, float] = None, 0
        self._connection = GameConnection(link.server, self._greeting)

    def close(self) -> None:
        self._connection.close()
        self.is_connected = False

    # What the seat knows

    @property
    def view(self) -> State:
        return self._view

    @property
    def replay(self) -> Replay:
        assert self._history
        return self._history.replay

    @property
    def waiting_for(self) -> Side | None:
        return self._status.waiting_for

    @property
    def decision(self) -> Decision | None:
        """None too while the server has yet to reply to the last answer."""
        return None if any(r.type in _CHANGES_PLAY for r in self._unanswered) else self._decision

    @property
    def has_unanswered(self) -> bool:
        return bool(self._unanswered)

    @property
    def commands_played(self) -> int | None:
        """By both sides, once the game is over."""
        return self._status.commands

    def why_no_undo(self) -> Refusal | None:
        if not self.decision:
            return Refusal("3", "not_your_decision")
        return _worded(*self._status.why_no_undo) if self._status.why_no_undo else None

    @property
    def can_redo(self) -> bool:
        return self.decision is not None and self._status.can_redo

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(self._notes)

    @property
    def proposal(self) -> Umpire | None:
        return self._proposal

    def seconds_left(self, side: Side) -> float | None:
        """None without a clock."""
        left, since = self._clock
        if not left or side not in left:
            return None
        is_running = self.players.clock_runs and self.waiting_for == side
        return left[side] - is_running * (time.monotonic() - since)

    # Requests

    def submit(self, command: Command) -> None:
        if not (decision := self.decision):
            raise IllegalCommand.of(
                Refusal("3", "not_your_decision") if self.waiting_for else Refusal("3", "game_over")
            )
        if refusal := decision.refusal(command):
            raise IllegalCommand.of(refusal)
        self._request(p.CommandRequest, position=self._status.position, command=to_json(command))

    def roll(self) -> None:
        raise IllegalCommand.of(Refusal("", "server_rolls"))

    def undo(self) -> None:
        if refusal := self.why_no_undo():
            raise IllegalCommand.of(refusal)
        self._request(p.UndoRequest, type="undo", position=self._status.position)

    def redo(self) -> None:
        if not self.can_redo:
            raise IllegalCommand.of(Refusal("3", "nothing_to_redo"))
        self._request(p.UndoRequest, type="redo", position=self._status.position)

    def add_note(self, note: Note) -> None:
        self._request(p.NoteRequest, type="add_note", note=note)

    def erase_note(self, note: Note) -> None:
        self._request(p.NoteRequest, type="erase_note", note=note)

    def propose(self, change: Change) -> None:
        if not self.viewer or self.viewer == "watcher":
            raise IllegalCommand.of(Refusal("3", "not_a_player"))
        self._request(p.OfferRequest, kind="umpire", command=to_json(Umpire(self.viewer, change)))

    def answer_proposal(self, accept: bool) -> None:
        if (offer := self.players.offer) and offer.kind == "umpire":
            self.answer(offer, accept)

    def offer(self, kind: p.OfferKind) -> None:
        self._request(p.OfferRequest, kind=kind)

    def answer(self, offer: p.Offer, accept: bool) -> None:
        self._request(p.AnswerRequest, offer=offer.number, accept=accept)

    def say(self, text: str) -> None:
        line = p.one_line(text)
        for first in range(0, len(line), p.MAX_CHAT):
            self._request(p.ChatRequest, text=line[first : first + p.MAX_CHAT])

    def set_name(self, name: str) -> None:
        self._request(p.NameRequest, name=p.one_line(name)[: p.MAX_NAME])

    def set_orders(self, standing: StandingOrders, defence: DefenceOrders | None) -> None:
        self._request(p.OrdersRequest, standing=standing.model_copy(), defence=defence)

    def resign(self) -> None:
        self._request(p.PlainRequest, type="resign")

    def claim_time(self) -> None:
        self._request(p.PlainRequest, type="claim_time")

    def fetch_save(self) -> None:
        self._request(p.PlainRequest, type="save")

    def _request(self, message: type[p.Request], /, **fields: Any) -> None:
        self._unanswered.append(message(id=secrets.token_hex(8), **fields))
        if len(self._unanswered) == 1 and self.is_connected:
            self._send_first()

    def _send_first(self, after_seconds: float = 0) -> None:
        if self._unanswered:
            self._connection.send(self._unanswered[0], after_seconds)

    # Hearing from the server

    def poll(self, wait_seconds: float = 0) -> bool:
        """Take in what has come, for no longer than a frame. True if anything had."""
        inbox, has_heard, deadline = self._connection.inbox, False, None
        while not deadline or time.monotonic() < deadline:
            try:
                item = inbox.get(timeout=0 if has_heard else wait_seconds)
            except queue.Empty:
                break
            has_heard, deadline = True, deadline or time.monotonic() + _POLL_SECONDS
            try:
                if not self.trouble or self.trouble.may_pass:
                    self._hear(item)
            except Exception as error:
                # The rules assume a position that play can reach; a server can break that in endless ways.
                is_plain = isinstance(error, ValueError | ScenarioError | StorageError)
                cause = p.one_line(str(error) if is_plain else repr(error))[:300]
                self.trouble = NetworkError(f"The server's answer makes no sense: {cause}")
                self.close()
            inbox.task_done()
        return has_heard

    def _greeting(self) -> p.JoinGreeting:
        sums = self._history.checksums if self._history else [0]
        return p.JoinGreeting(
            token=self.link.token, replaces=self._replaced_token, known=len(sums) - 1, checksum=sums[-1]
        )

    def _hear(self, item: p.ServerMessage | Disconnection) -> None:
        if isinstance(item, Disconnection):
            self.is_connected, self.trouble = False, item.error
            if item.was_at_fault and self._unanswered:
                self._unanswered.popleft()
                self.refusals.append(_worded("", str(item.error)))
        elif isinstance(item, p.Welcome):
            if not self._history:
                config = GameConfig(parse_scenario(item.scenario, "scenario"), read_options(item.options))
                self.viewer, self._history = item.viewer, _ReceivedHistory(config)
            self._history.begin_connection()
        elif isinstance(item, p.Update) and self._history:
            self._update(item, self._history)
        else:
            raise ValueError(f"{item.type} is out of place")

    def _update(self, update: p.Update, history: "_ReceivedHistory") -> None:
        history.add(update.start, update.frames)
        if update.chat_start > min(len(self.chat), MAX_CHAT_LINES):
            raise ValueError("the chat has a gap, or is too long")
        self.chat[update.chat_start : update.chat_start + len(update.chat)] = update.chat
        self.is_caught_up = update.view is not None
        if update.view is None:
            return
        is_first = not self.is_connected
        if is_first and not (update.seat and update.players):
            raise ValueError("it does not say how the game stands")
        self._follow_play(history.next_view(update.view), update.seat or self._status)
        if update.players:
            self._follow_players(update.players)
        self._clock = update.clock, time.monotonic()
        self._notes = {} if is_first else self._notes
        for note in update.notes_erased:
            self._notes.pop(note, None)
        self._notes |= dict.fromkeys(update.notes_added)
        if len(self._notes) > MAX_NOTES:
            raise ValueError("there are too many notes")
        self.is_ready, self.is_connected, self.trouble = True, True, None
        if is_first:
            self._send_first()
        elif update.reply and self._unanswered and update.reply.id == self._unanswered[0].id:
            self._take_reply(update.reply)

    def _follow_play(self, view: State, status: p.SeatStatus) -> None:
        if self.is_ready and not view_changes(self._view, view):
            view = self._view
        if not self.is_ready or view is not self._view or status != self._status:
            decision = decision_from_json(status.decision, view) if status.decision else None
            is_mine = status.waiting_for == self.viewer
            if bool(view.outcome) == bool(status.waiting_for) or bool(decision) != is_mine:
                raise ValueError("it is not clear who must decide")
            if decision and (decision.side != self.viewer or not decision.prompt or not decision.default):
                raise ValueError("the decision is not this seat's")
            self._view, self._status, self._decision = view, status, decision

    def _follow_players(self, players: p.PlayersStatus) -> None:
        offer = players.offer
        command = command_from_json(offer.command) if offer and offer.command else None
        self.players, self._proposal = players, command if isinstance(command, Umpire) else None

    def _take_reply(self, reply: p.Reply) -> None:
        if not reply.too_fast:
            request = self._unanswered.popleft()
            if reply.refusal:
                self.refusals.append(_worded(*reply.refusal))
            elif reply.save and request.type == "save":
                source = Path("its save")
                self.finished_match = match_of_document(source, parse(source, reply.save))
        self._send_first(reply.too_fast * _TOO_FAST_PAUSE)


def _worded(rule: str, reason: str) -> Refusal:
    return Refusal(rule, "other", text=reason)


class _ReceivedHistory:
    def __init__(self, config: GameConfig) -> None:
        self._game = ReportedGame(config)
        self.replay = Replay(self._game, None)
        self.checksums = [0]
        """Of the first so many events."""
        self._last_sent = self._after_events = self._game.start

    def begin_connection(self) -> None:
        self._last_sent = self._game.start

    def next_view(self, changes: p.Json) -> State:
        view = changed_view(self._last_sent, changes)
        if fault := next(faults_of_view(view), None):
            raise ValueError(f"view: {fault}")
        self._last_sent = view
        return view

    def add(self, start: int, frames: list[tuple[p.Json, p.Json]]) -> None:
        history = self._game.history
        if start > min(len(history), MAX_KNOWN_EVENTS):
            raise ValueError("the history has a gap, or is too long")
        if start < len(history):
            del history[start:], self.checksums[start + 1 :]
            self._after_events = self.replay.position(start)
        for data, changes in frames:
            event, view = event_from_json(data), self.next_view(changes)
            self._game.add(event, self._after_events, view)
            self._after_events = view
            self.checksums.append(checksum([data], self.checksums[-1]))
