"""A spawned process and the pipe to it, neither of which can keep a caller waiting for ever."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any


class Worker:
    """Runs `serve(pipe)`. `send` and `receive` block, and raise ChildProcessError once it has ended."""

    def __init__(self, serve: Callable[[Connection], None], name: str) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._is_ready = False
        # Nothing large goes with the start: on Windows, writing to a child that died unready never returns.
        self._process = context.Process(target=_run, args=(serve, theirs), name=name, daemon=True)
        with theirs:
            self._process.start()

    def send(self, message: object, patience: float | None = None) -> None:
        self._is_ready = self._is_ready or self.receive(patience)
        try:
            self._pipe.send(message)
        except ConnectionError:
            raise ChildProcessError("its process ended") from None

    def receive(self, patience: float | None = None) -> Any:
        """Raises TimeoutError after `patience` seconds."""
        if not wait([self._pipe, self._process.sentinel], patience):
            raise TimeoutError("it thought for too long")
        with suppress(EOFError, ConnectionError):
            if self._pipe.poll():
                return self._pipe.recv()
        raise ChildProcessError("its process ended")

    def kill(self) -> None:
        """From any thread. The one that uses the worker then gets ChildProcessError, and calls `close`."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


def _run(serve: Callable[[Connection], None], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):
        pipe.send(True)
        serve(pipe)
