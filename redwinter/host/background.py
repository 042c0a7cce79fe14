"""One long calculation at a time in a spawned process, which tells its progress and can be stopped."""

from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Generic, Literal, TypeVar

from redwinter.ai.worker import Worker

T = TypeVar("T")
Progress = Callable[[float], object]
_Message = tuple[Literal["progress", "result", "fault"], object]


class Background(Generic[T]):
    """No method waits. The process is kept from one calculation to the next, until `stop`."""

    def __init__(self) -> None:
        self.running, self.share = False, 0.0
        self.result: T | None = None
        self.fault: str | None = None
        self._link: tuple[Worker, SimpleQueue[object], SimpleQueue[_Message]] | None = None

    def start(self, work: Callable[[Progress], T]) -> None:
        """`work` must pickle. It is given a function to tell its progress to, from 0 to 1."""
        if self.running or self.fault:
            self.stop()
        self.running, self.share, self.result, self.fault = True, 0.0, None, None
        if not self._link:
            try:
                self._link = Worker(_serve, "redwinter-background"), SimpleQueue(), SimpleQueue()
            except OSError as error:
                self.running, self.fault = False, str(error)
                return
            Thread(target=_relay, args=self._link, daemon=True).start()
        self._link[1].put(work)

    def poll(self) -> bool:
        """Whether there is news."""
        has_news = False
        while self.running and self._link and not self._link[2].empty():
            has_news, (kind, content) = True, self._link[2].get()
            setattr(self, "share" if kind == "progress" else kind, content)
            self.running = kind == "progress"
        return has_news

    def stop(self) -> None:
        if self._link:
            self._link[1].put(None)
            self._link[0].kill()
        self.running, self._link = False, None


def _relay(worker: Worker, work: "SimpleQueue[object]", news: "SimpleQueue[_Message]") -> None:
    with closing(worker):
        try:
            while job := work.get():
                worker.send(job)
                while (message := worker.receive())[0] == "progress":
                    news.put(message)
                news.put(message)
        except ChildProcessError as error:
            news.put(("fault", str(error)))


def _serve(pipe: Connection) -> None:
    while True:
        work = pipe.recv()
        try:
            message = "result", work(lambda share: pipe.send(("progress", share)))
        except Exception as error:
            message = "fault", " ".join(f"{type(error).__name__}: {error}".split())[:200]
        pipe.send(message)
