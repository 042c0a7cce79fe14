"""One viewer's whole access to a game."""

from abc import ABC, abstractmethod
from typing import Any

from redwinter.engine import Command, Decision, to_json
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Replay, Viewer, decision_to_json, view_to_json
from redwinter.engine.queries.position import Refusal, State
from redwinter.engine.queries.umpire import Change, Umpire
from redwinter.storage.notes import Note


class Seat(ABC):
    """What a seat is never given cannot leak through a screen, a pickle or a socket.

    Fog of War lifts when the game ends: `replay` is then another, with every event.
    """

    viewer: Viewer | None
    """A side; or a watcher, who knows only what both sides do; or None for one who sees all."""

    @property
    @abstractmethod
    def view(self) -> State:
        """The present position. The same object for as long as the game stands still."""

    @property
    @abstractmethod
    def replay(self) -> Replay:
        """The events so far, and the views between them."""

    @property
    @abstractmethod
    def waiting_for(self) -> Side | None:
        """Who must decide; None once the game is over."""

    @property
    @abstractmethod
    def decision(self) -> Decision | None:
        """The seat's own, when it has one."""

    @abstractmethod
    def submit(self, command: Command) -> None:
        """Answer the seat's decision, or raise IllegalCommand and change nothing."""

    @abstractmethod
    def roll(self) -> None:
        """Answer the seat's decision of kind "dice" with the game's own dice."""

    @abstractmethod
    def why_no_undo(self) -> Refusal | None: ...

    @abstractmethod
    def undo(self) -> None:
        """Take back the seat's last command; with take-backs, any person's last. Raises IllegalCommand."""

    @property
    @abstractmethod
    def can_redo(self) -> bool: ...

    @abstractmethod
    def redo(self) -> None: ...

    # Notes. One's JSON form is `note.model_dump(mode="json")`, read by `Note.model_validate`.

    @property
    @abstractmethod
    def notes(self) -> tuple[Note, ...]:
        """The shared notes, and the seat's own private ones."""

    @property
    def written_notes(self) -> tuple[Note, ...]:
        return tuple(note for note in self.notes if not note.marchers)

    @property
    def marches(self) -> tuple[Note, ...]:
        return tuple(note for note in self.notes if note.marchers and not note.shared)

    @abstractmethod
    def add_note(self, note: Note) -> None:
        """Write one of the seat's own side, at any time; a repeat does nothing. Raises IllegalCommand."""

    @abstractmethod
    def erase_note(self, note: Note) -> None:
        """Erase one of the seat's own side; a repeat does nothing. Raises IllegalCommand."""

    # The umpire. A proposal's JSON form is a command's, read by `command_from_json`.

    @property
    @abstractmethod
    def proposal(self) -> Umpire | None:
        """The change that one side has asked for and the other has not answered. It is not saved."""

    @abstractmethod
    def propose(self, change: Change) -> None:
        """Ask for an umpire's change; unless two people play, it is made at once. Raises IllegalCommand."""

    @abstractmethod
    def answer_proposal(self, accept: bool) -> None:
        """Accept or decline the other side's proposal, or withdraw one's own. Raises IllegalCommand."""

    def to_json(self, start: int = 0) -> dict[str, Any]:
        """All that the seat is given, as plain data, with the events from number `start` on."""
        decision, proposal = self.decision, self.proposal
        return {
            "viewer": self.viewer,
            "start": start,
            "events": [to_json(event) for _, event in self.replay.events(start)],
            "view": view_to_json(self.view),
            "waiting_for": self.waiting_for,
            "decision": decision and decision_to_json(decision),
            # At other times it would tell whether the enemy has done something unseen.
            "can_undo": decision is not None and not self.why_no_undo(),
            "can_redo": self.can_redo,
            "notes": [note.model_dump(mode="json") for note in self.notes],
            "proposal": proposal and to_json(proposal),
        }
