"""Asking a computer player in another process."""

from functools import lru_cache, partial
from typing import Final

from redwinter.ai.advice import Advice, Player
from redwinter.ai.jobs import Job, JobRunner, Progress
from redwinter.ai.player import make_player
from redwinter.engine import Decision
from redwinter.engine.queries.counters import Side

PATIENCE: Final = 120.0
"""Seconds after which a process that has not answered counts as stuck."""
_PLAYERS_KEPT: Final = 4


class Thinker:
    """Answers one question at a time. No method blocks, and none raises."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.runner = JobRunner()
        self._patience = patience
        self._open: tuple[Decision, Job[Advice]] | None = None

    def ask(self, decision: Decision, who: str, seed: int = 0) -> None:
        """Start thinking. The answer to any earlier question is dropped."""
        self.cancel()
        self._open = decision, self.runner.start(partial(_advise, decision, who, seed), self._patience)

    def poll(self) -> Advice | None:
        """The answer to the last question, once; it is always legal."""
        if not self._open or not self._open[1].poll():
            return None
        (decision, job), self._open = self._open, None
        return _checked(decision, job.result or job.fault or "")

    def cancel(self) -> None:
        if self._open:
            self._open[1].drop()
        self._open = None

    def close(self) -> None:
        """End the process. A later `ask` starts another."""
        self.cancel()
        self.runner.close()


@lru_cache(maxsize=_PLAYERS_KEPT)
def _player(side: Side, who: str, seed: int) -> Player:
    """Each side's is kept, because one plan answers many questions."""
    return make_player(who, seed)


def _advise(decision: Decision, who: str, seed: int, progress: Progress) -> Advice:
    try:
        return _player(decision.side, who, seed).advise(decision)
    except Exception:
        _player.cache_clear()  # asked again, it must not go on with a plan that it left half made
        raise


def _checked(decision: Decision, answer: Advice | str) -> Advice:
    if isinstance(answer, Advice):
        if not (refusal := decision.refusal(answer.command)):
            return answer
        answer = f"its move was refused under {refusal.rule}"
    notice = f"The computer could not decide ({answer})."
    return Advice(decision.default, "The default.", notice)
