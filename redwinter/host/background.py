"""One long calculation at a time, which tells its progress and can be stopped."""

from collections.abc import Callable
from typing import Generic, TypeVar

from redwinter.ai.jobs import Job, JobRunner, Progress

T = TypeVar("T")


class Background(Generic[T]):
    """No method waits. Lend it the computer's `runner` where there is one: a process takes some 60 MB."""

    def __init__(self, runner: JobRunner | None = None) -> None:
        self.running, self.share = False, 0.0
        self.result: T | None = None
        self.fault: str | None = None
        self._runner, self._is_lent = runner or JobRunner(), runner is not None
        self._job: Job[T] | None = None

    def start(self, work: Callable[[Progress], T]) -> None:
        """`work` must pickle. It is given a function to tell its progress to, from 0 to 1."""
        if self.running:
            self.stop()
        self.running, self.share, self.result, self.fault = True, 0.0, None, None
        self._job = self._runner.start(work)

    def poll(self) -> bool:
        """Whether there is news."""
        if not ((job := self._job) and job.poll()):
            return False
        self.running, self.share, self.result, self.fault = job.running, job.share, job.result, job.fault
        return True

    def stop(self) -> None:
        """Also ends the process, unless that is lent and idle."""
        if self._job:
            self._runner.stop(self._job)
        if not self._is_lent:
            self._runner.close()
        self.running, self._job = False, None
