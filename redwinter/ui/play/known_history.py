"""The log and the rolls of one replay, kept in step with play and undo."""

from redwinter.engine import Event
from redwinter.engine.queries.history import Replay, shared_length
from redwinter.engine.queries.narration import Log
from redwinter.ui.play.animations import RollEvent


class KnownHistory:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.log = Log()
        self.rolls: list[tuple[int, RollEvent]] = []
        self._read: list[Event] = []

    def catch_up(self) -> None:
        kept = shared_length(self._read, self.replay.known)
        if kept < len(self._read):
            del self._read[kept:]
            self.log.cut(kept)
            self.rolls = [(number, roll) for number, roll in self.rolls if number < kept]
        for number, event in self.replay.events(kept):
            self._read.append(event)
            self.log.add(number, event)
            if isinstance(event, RollEvent):
                self.rolls.append((number, event))
