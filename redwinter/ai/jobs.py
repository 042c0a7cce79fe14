"""Long calculations in another process, one after another, so that the window keeps all its frames."""

from collections.abc import Callable
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any, Final, Generic, Literal, TypeVar

from redwinter.ai.worker import Worker

T = TypeVar("T")
Progress = Callable[[float], object]
_Message = tuple[Literal["progress", "result", "fault"], object]
_TRIES: Final = 2  # a process that dies is started again, once


class Job(Generic[T]):
    """What a `JobRunner` has been asked to do. Only `poll` brings its fields up to date."""

    def __init__(self, work: Callable[[Progress], T], patience: float | None) -> None:
        self.running, self.share = True, 0.0
        self.result: T | None = None
        self.fault: str | None = None
        self._work, self._patience = work, patience
        self._news: SimpleQueue[_Message] = SimpleQueue()

    def poll(self) -> bool:
        """Whether there is news."""
        has_news = False
        while self.running and not self._news.empty():
            has_news, (kind, content) = True, self._news.get()
            setattr(self, "share" if kind == "progress" else kind, content)
            self.running = kind == "progress"
        return has_news

    def drop(self) -> None:
        """It is not begun; or, if it has been, its process goes on and the answer is ignored."""
        self.running = False


class JobRunner:
    """Keeps one process until `close`. No method waits, and none raises."""

    def __init__(self) -> None:
        self._relay: _Relay | None = None

    def start(self, work: Callable[[Progress], T], patience: float | None = None) -> Job[T]:
        """`work` must pickle, and is given a function to tell its progress to, from 0 to 1.

        A process that is silent for `patience` seconds counts as stuck.
        """
        self._relay = self._relay or _Relay()
        self._relay.jobs.put(job := Job(work, patience))
        return job

    def stop(self, job: Job[T]) -> None:
        """Drop the job, and end the process if it is at work on it."""
        job.drop()
        if self._relay and self._relay.current is job:
            self._relay.kill()

    def close(self) -> None:
        """End the process and every job. A later `start` begins another."""
        if relay := self._relay:
            self._relay, relay.is_closed = None, True
            relay.jobs.put(None)
            relay.kill()


class _Relay:
    """Starting a process, pickling and waiting all take longer than a frame, so a thread does them."""

    def __init__(self) -> None:
        self.jobs: SimpleQueue[Job[Any] | None] = SimpleQueue()
        self.current: Job[Any] | None = None
        self.is_closed = False
        self._worker: Worker | None = None
        Thread(target=self._run, name="jobs", daemon=True).start()

    def kill(self) -> None:
        if worker := self._worker:
            worker.kill()

    def _run(self) -> None:
        while job := self.jobs.get():
            self.current = job
            answer = self._answer(job)
            self.current = None
            job._news.put(answer)
        self._discard_worker()

    def _answer(self, job: Job[Any]) -> _Message:
        fault = "it was stopped"
        for _ in range(_TRIES):
            if not self._is_wanted(job):
                break
            try:
                return self._converse(job)
            except Exception as error:
                fault = _describe(error)
                self._discard_worker()
                if isinstance(error, TimeoutError):
                    break
        return "fault", fault

    def _converse(self, job: Job[Any]) -> _Message:
        worker = self._worker = self._worker or Worker(_serve, "redwinter-jobs")
        if not self._is_wanted(job):  # it was stopped while there was no process to end
            return "fault", "it was stopped"
        worker.send(job._work, job._patience)
        message: _Message
        while (message := worker.receive(job._patience))[0] == "progress":
            job._news.put(message)
        return message

    def _is_wanted(self, job: Job[Any]) -> bool:
        return job.running and not self.is_closed

    def _discard_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()


def _serve(pipe: Connection) -> None:
    while True:
        work = pipe.recv()
        try:
            message = "result", work(lambda share: pipe.send(("progress", share)))
        except Exception as error:
            message = "fault", _describe(error)
        pipe.send(message)


def _describe(error: Exception) -> str:
    text = str(error) if isinstance(error, OSError) else f"{type(error).__name__}: {error}"
    return " ".join(text.split())[:120]
