"""What one connection has been sent, and so what is new to it."""

from itertools import islice
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

from redwinter.engine import Event, to_json
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Replay, Viewer, changes_to_json, shared_length, view_changes
from redwinter.engine.queries.position import State
from redwinter.net.protocol import PAGE, Json, PlayersStatus, Reply, SeatStatus, Update
from redwinter.net.referee import Referee
from redwinter.storage.document import checksum
from redwinter.storage.notes import Note


class _Page(NamedTuple):
    """Some events with their frames, and the views on either side of them."""

    events: list[Event]
    before: State
    after: State
    frames: list[tuple[Json, Json]]


_LAST_PAGES: Final[WeakKeyDictionary[Replay, _Page]] = WeakKeyDictionary()


class UpdateStream:
    """It keeps no queue, so a client that reads slowly costs nothing and just gets fewer, fuller updates."""

    def __init__(self, referee: Referee, viewer: Viewer, known: int = 0, known_checksum: int = 0) -> None:
        self._referee, self._viewer, self._seat = referee, viewer, referee.host.seat(viewer)
        self._replay = self._seat.replay  # kept, so that the end of the fog does not renumber the events
        self._events: list[Event] = list(self._replay.known[:known])
        if len(self._events) < known or checksum([to_json(e) for e in self._events]) != known_checksum:
            self._events = []
        self._view = State.before_setup(self._seat.view.config)
        self._seat_status: SeatStatus | None = None
        self._players_status: PlayersStatus | None = None
        self._notes: tuple[Note, ...] = ()
        self._chat_sent = 0
        self.has_more = False

    def next_update(self, present: tuple[Side, ...], reply: Reply | None = None) -> Update | None:
        """None if the viewer would learn nothing, so not even an update's coming tells of a hidden command.

        While it `has_more`, the reply has not gone.
        """
        known, referee = self._replay.known, self._referee
        start = shared_length(self._events, known)
        was_cut = start < len(self._events)
        del self._events[start:]
        frames = self._next_frames(start) if start < len(known) else []
        all_chat = [] if self._viewer == "watcher" else referee.stored.chat
        chat_start, chat = self._chat_sent, all_chat[self._chat_sent : self._chat_sent + PAGE]
        self._chat_sent += len(chat)
        self.has_more = len(self._events) < len(known) or self._chat_sent < len(all_chat)
        if self.has_more:
            return Update(start=start, frames=frames, chat_start=chat_start, chat=chat)

        changes = self._changes_to(self._present_view(after_frames=bool(frames)))
        seat, players = referee.seat_status(self._viewer), referee.players_status(self._viewer, present)
        is_seat_new, is_players_new = seat != self._seat_status, players != self._players_status
        before, notes = self._notes, self._seat.notes
        self._seat_status, self._players_status, self._notes = seat, players, notes
        are_notes_new = notes != before
        if not any((reply, was_cut, frames, chat, changes, is_seat_new, is_players_new, are_notes_new)):
            return None
        return Update(
            start=start,
            frames=frames,
            view=changes,
            seat=seat if is_seat_new else None,
            players=players if is_players_new else None,
            clock=referee.seconds_left(),
            chat_start=chat_start,
            chat=chat,
            reply=reply,
        ).model_copy(update=_note_changes(before, notes) if are_notes_new else None)

    def _next_frames(self, start: int) -> list[tuple[Json, Json]]:
        """In a game without secrets all connections share a replay, and the first works for the rest."""
        events = list(self._replay.known[start : start + PAGE])
        page = _LAST_PAGES.get(self._replay)
        if not (page and (page.events, page.before) == (events, self._view)):
            before, walk = self._view, islice(self._replay.frames(start), PAGE)
            frames = [(to_json(event), self._changes_to(view)) for _, event, view in walk]
            page = _Page(events, before, self._view, frames)
            if not before.config.has_secrets:
                _LAST_PAGES[self._replay] = page
        self._events += events
        self._view = page.after
        return page.frames

    def _present_view(self, after_frames: bool) -> State:
        """The replay's is the seat's view too, but shares its parts with the frames and so compares fast."""
        replay, count = self._replay, len(self._events)
        if not self._seat.waiting_for:
            return self._seat.view  # without the fog
        if after_frames and replay.place_of(count - 1) + 1 == replay.place_of(count):
            return self._view
        return replay.position(count)

    def _changes_to(self, view: State) -> Json:
        before, self._view = self._view, view
        return changes_to_json(view_changes(before, view))


def _note_changes(before: tuple[Note, ...], after: tuple[Note, ...]) -> dict[str, list[Note]]:
    old, new = set(before), set(after)
    return {
        "notes_added": [note for note in after if note not in old],
        "notes_erased": [note for note in before if note not in new],
    }
