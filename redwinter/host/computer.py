"""The computer at a seat, or as a person's adviser. It is given decisions and nothing else."""

from redwinter.ai import Advice
from redwinter.ai.thinker import Thinker
from redwinter.engine import Decision
from redwinter.storage.match import new_seed


class Computer:
    def __init__(self) -> None:
        self._thinker = Thinker()
        self.runner = self._thinker.runner
        """Its process, for the coach to share."""
        self._seed = new_seed()  # never the game's, which would tell of the dice to come
        self._asked: tuple[Decision, str] | None = None
        self._answer: Advice | None = None

    def think(self, decision: Decision, level: str) -> Advice | None:
        """Never waits: ask again until there is an answer."""
        if self._asked != (decision, level):
            self._asked, self._answer = (decision, level), None
            self._thinker.ask(decision, level, self._seed)
        self._answer = self._answer or self._thinker.poll()
        return self._answer

    def cancel(self) -> None:
        self._thinker.cancel()
        self._asked = self._answer = None

    def close(self) -> None:
        self._thinker.close()
