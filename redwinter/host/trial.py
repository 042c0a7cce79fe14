"""The editor's test of balance: games in a process of their own, which can be stopped at any moment."""

from contextlib import closing, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread

from redwinter.ai.worker import Worker
from redwinter.engine import Scenario
from redwinter.host.selfplay import GameResult
from redwinter.host.simulate import results


class Trial:
    def __init__(self, scenario: Scenario, games: int, who: str) -> None:
        self.scenario, self.games = scenario, games
        self.played: list[GameResult] = []
        self.running = True
        self._inbox: SimpleQueue[GameResult | None] = SimpleQueue()
        self._worker = Worker(_play, "redwinter-trial")
        self._thread = Thread(target=self._relay, args=(who,), daemon=True)
        self._thread.start()

    def poll(self) -> bool:
        """Collect the games that have finished, and say whether there is news."""
        has_news = self.running and not self._inbox.empty()
        while self.running and not self._inbox.empty():
            if result := self._inbox.get():
                self.played.append(result)
            else:
                self.running = False
        return has_news

    def stop(self) -> None:
        self.running = False
        self._worker.kill()
        self._thread.join()

    def _relay(self, who: str) -> None:
        with closing(self._worker), suppress(ChildProcessError):
            self._worker.send((self.scenario, self.games, who))
            for _ in range(self.games):
                self._inbox.put(self._worker.receive())
        self._inbox.put(None)


def _play(pipe: Connection) -> None:
    scenario, games, who = pipe.recv()
    for result in results(scenario, games=games, finnish=who, soviet=who):
        pipe.send(result)
