"""How fast the engine plays, reopens a game and jumps about in its history.

    python tools/benchmark_engine.py [--games N]

Times are this process's CPU time, so other work on the machine counts for little.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time
from typing import NamedTuple

from redwinter.engine import Game, events, load_scenario
from redwinter.engine.queries.history import Replay


class HistoryTimes(NamedTuple):
    events: int
    resume: float
    """Seconds for Game.resume."""
    first_jump: float
    """Seconds for a new Replay to reach the last event."""
    jump: float
    """Seconds for the slowest jump to a turn after that."""
    fork: float
    """Seconds for Game.fork, the mean of 1,000."""


class RandomPlay(NamedTuple):
    commands: int
    commands_per_second: float
    fights: int
    longest: Game


class EngineFigures(NamedTuple):
    commands: int
    commands_per_second: float
    fights: int
    """The Combats, Assaults and raids played: random play that avoided them would prove little."""
    campaign: HistoryTimes
    ten_times: HistoryTimes


def play_randomly(seed: int) -> tuple[Game, int]:
    """A whole campaign, setup included, and how many commands it took."""
    game, rng, commands = Game.new(load_scenario("17.1"), seed), Random(seed), 0
    while decision := game.decision:
        game.submit(decision.sample(rng))
        commands += 1
    return game, commands


def lengthened(game: Game, times: int) -> Game:
    """The game with its history of play repeated. No rule allows that, but each event costs what it did."""
    record = game.record()
    start = next(
        i for i, e in enumerate(record.events) if isinstance(e, events.PhaseBegan) and e.phase == "reset"
    )
    opening = Replay(game, None).position(start)
    rewind: list[events.Event] = []
    for unit in opening.units.values():
        rewind.append(events.SetAside(unit.side, (unit.id,), "absent", "setup"))
        rewind.append(events.Flipped(unit.id, unit.reduced, "setup"))
    # Laying the scenario out again needs an empty table.
    again = [*rewind, *record.events]
    return Game.resume(replace(record, events=[*record.events, *again * (times - 1)]))


def time_history(game: Game) -> HistoryTimes:
    replay, history = Replay(game, None), game.history
    turns = [i for i, e in enumerate(history) if isinstance(e, events.PhaseBegan) and e.phase == "victory"]
    return HistoryTimes(
        len(history),
        _seconds(partial(Game.resume, game.record())),
        _seconds(partial(replay.position, len(history))),
        max(_seconds(partial(replay.position, index)) for index in turns),
        _seconds(lambda: [game.fork(seed) for seed in range(1000)]) / 1000,
    )


def time_random_play(games: int) -> RandomPlay:
    """Plays seeds 1 to `games`, after one game that fills the engine's tables."""
    longest, _ = play_randomly(0)
    commands, fights, seconds = 0, 0, 0.0
    for seed in range(1, games + 1):
        start = process_time()
        game, count = play_randomly(seed)
        seconds += process_time() - start
        commands += count
        fights += sum(isinstance(event, events.FightBegan) for event in game.history)
        longest = max(longest, game, key=lambda g: len(g.history))
    return RandomPlay(commands, commands / seconds, fights, longest)


def measure(games: int = 20) -> EngineFigures:
    commands, rate, fights, longest = time_random_play(games)
    return EngineFigures(commands, rate, fights, time_history(longest), time_history(lengthened(longest, 10)))


def _seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the rules engine.")
    parser.add_argument("--games", type=int, default=20, help="random campaigns to play (default 20)")
    figures = measure(max(1, parser.parse_args().games))
    print(
        f"Random play: {figures.commands_per_second:,.0f} commands a second "
        f"({figures.commands:,} commands, {figures.fights:,} fights)"
    )
    for name, times in (("A whole campaign", figures.campaign), ("Ten times as long", figures.ten_times)):
        print(
            f"{name}, {times.events:,} events: resume {times.resume * 1000:.0f} ms, "
            f"first jump {times.first_jump * 1000:.0f} ms, slowest later jump {times.jump * 1000:.1f} ms, "
            f"fork {times.fork * 1000:.3f} ms"
        )


if __name__ == "__main__":
    main()
