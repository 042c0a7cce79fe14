"""Thinking in another process, so that the window keeps all its frames."""

from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Final, NamedTuple

from redwinter.ai.advice import Advice, Player
from redwinter.ai.player import make_player
from redwinter.ai.worker import Worker
from redwinter.engine import Decision

PATIENCE: Final = 120.0
"""Seconds after which a process that has not answered counts as stuck."""
_TRIES: Final = 2  # a process that dies is started again, once


class _Question(NamedTuple):
    number: int
    decision: Decision
    who: str
    seed: int


class Thinker:
    """Answers one question at a time in a spawned process. No method blocks, and none raises."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._asked = 0
        self._open: _Question | None = None
        self._answers: SimpleQueue[tuple[int, Advice | str]] = SimpleQueue()
        self._questions: SimpleQueue[_Question | None] | None = None
        self._worker: Worker | None = None

    def ask(self, decision: Decision, who: str, seed: int = 0) -> None:
        """Start thinking. The answer to any earlier question is dropped."""
        self._asked += 1
        self._open = _Question(self._asked, decision, who, seed)
        if self._questions is None:
            self._questions = SimpleQueue()
            Thread(target=self._relay, args=(self._questions,), name="thinker", daemon=True).start()
        self._questions.put(self._open)

    def poll(self) -> Advice | None:
        """The answer to the last question, once; it is always legal."""
        while self._open:
            try:
                number, answer = self._answers.get_nowait()
            except Empty:
                break
            if number == self._open.number:
                decision, self._open = self._open.decision, None
                return _checked(decision, answer)
        return None

    def cancel(self) -> None:
        self._open = None

    def close(self) -> None:
        """End the process. A later `ask` starts another."""
        self.cancel()
        if self._questions:
            self._questions.put(None)
            self._questions = None
        if self._worker:
            self._worker.kill()

    def _relay(self, questions: "SimpleQueue[_Question | None]") -> None:
        """Starting a process, pickling and waiting all take longer than a frame, so a thread does them."""
        worker: Worker | None = None
        while question := questions.get():
            answer: Advice | str = ""
            for _ in range(_TRIES):
                if question is not self._open:
                    break
                try:
                    worker = self._worker = worker or Worker(_serve, "redwinter-thinker")
                    worker.send(question, self._patience)
                    answer = worker.receive(self._patience)
                    break
                except Exception as error:
                    answer = _describe(error)
                    if worker:
                        worker.close()
                    worker = None
                    if isinstance(error, TimeoutError):
                        break
            self._answers.put((question.number, answer))
        if worker:
            worker.close()


def _serve(pipe: Connection) -> None:
    # Players are kept, because one plan answers many questions.
    players: dict[tuple[str, str, int], Player] = {}
    while True:
        _, decision, who, seed = pipe.recv()
        key = (decision.side, who, seed)
        answer: Advice | str
        try:
            player = players.pop(key, None) or make_player(who, seed)
            answer = player.advise(decision)
            players = dict([*players.items(), (key, player)][-4:])
        except Exception as error:
            answer = _describe(error)
        pipe.send(answer)


def _describe(error: Exception) -> str:
    text = str(error) if isinstance(error, OSError) else f"{type(error).__name__}: {error}"
    return " ".join(text.split())[:120]


def _checked(decision: Decision, answer: Advice | str) -> Advice:
    if isinstance(answer, Advice):
        if not (refusal := decision.refusal(answer.command)):
            return answer
        answer = f"its move was refused under {refusal.rule}"
    notice = f"The computer could not decide ({answer})."
    return Advice(decision.default, "The default.", notice)
