"""The editor's test of balance: games in a process of their own, which can be stopped at any moment."""

import multiprocessing
import signal
from multiprocessing.connection import Connection

from redwinter.engine import Scenario
from redwinter.host.selfplay import GameResult
from redwinter.host.simulate import results


class Trial:
    def __init__(self, scenario: Scenario, games: int, who: str) -> None:
        self.scenario, self.games = scenario, games
        self.played: list[GameResult] = []
        self.running = True
        context = multiprocessing.get_context("spawn")
        self._inbox, outbox = context.Pipe(duplex=False)
        self._process = context.Process(target=_play, args=(scenario, games, who, outbox), daemon=True)
        self._process.start()
        outbox.close()

    def poll(self) -> bool:
        """Collect the games that have finished, and say whether there is news."""
        before = len(self.played), self.running
        try:
            while self.running and self._inbox.poll():
                self.played.append(self._inbox.recv())
        except (EOFError, OSError):
            self.stop()
        return before != (len(self.played), self.running)

    def stop(self) -> None:
        if self.running:
            self.running = False
            self._process.kill()
            self._process.join()
            self._inbox.close()


def _play(scenario: Scenario, games: int, who: str, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for result in results(scenario, games=games, finnish=who, soviet=who):
        outbox.send(result)
