"""How long saving and opening take at the end of a whole campaign, and with a history ten times as long.

python tools/save_benchmark.py
"""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from redwinter.engine import Game, events, load_scenario
from redwinter.engine.queries.history import Record
from redwinter.storage import library
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match


def milliseconds(work: Callable[[], object]) -> float:
    """Of this thread's processor time, so that other programs on the machine do not count."""
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def whole_campaign() -> tuple[Match, list[float]]:
    """The first game of random play that lasts to the final turn, and the cost of each of its autosaves."""
    scenario, seed = load_scenario("17.1"), 0
    while True:
        seed += 1
        match, rng, costs = Match(Game.new(scenario, seed)), Random(seed), []
        match.autosave()
        while decision := match.game.decision:
            match.game.submit(decision.sample(rng))
            costs.append(milliseconds(match.autosave))
        if match.game.view(None).turn == scenario.last_turn:
            return match, costs


def lengthened(record: Record, times: int) -> Record:
    """The same game after a preamble of its own Recovery rolls, which change nothing and are not short."""
    rolls = [e for e in record.events if isinstance(e, events.Rolled) and e.test != "raid"]
    padding = [replace(rolls[n % len(rolls)]) for n in range((times - 1) * len(record.events))]
    return replace(record, events=[*padding, *record.events], played=())


def report(match: Match, costs: list[float]) -> None:
    path = library.saved_games()[0].path
    after_kill = milliseconds(partial(load_match, path))
    leaving = milliseconds(match.close)
    opening = milliseconds(partial(load_match, path))
    print(f"{len(match.game.history):,} events, {path.stat().st_size / 1e6:.1f} MB")
    last = sorted(costs[-200:])
    print(f"  the last 200 autosaves: median {last[100]:.2f} ms, worst {last[-1]:.2f} ms")
    print(f"  the worst of all {len(costs):,}: {max(costs):.2f} ms")
    print(f"  leaving: {leaving:.0f} ms; opening: {opening:.0f} ms, or {after_kill:.0f} ms after a kill")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["REDWINTER_HOME"] = home
        match, costs = whole_campaign()
        report(match, costs)
        longer = Match(Game.resume(lengthened(match.game.record(), 10)))
        longer.autosave()
        report(longer, [milliseconds(longer.autosave) for _ in range(200)])


if __name__ == "__main__":
    main()
