"""Many games between computer players: `redwinter simulate`, and the editor's test of balance."""

import json
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean
from typing import Final, NamedTuple, cast

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from redwinter.ai.player import make_player
from redwinter.engine import Game, Scenario
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.host.selfplay import GameResult, play_out, players_for
from redwinter.storage import folders
from redwinter.storage.files import StorageError, safe_name
from redwinter.storage.match import Match, Who
from redwinter.storage.terminal import complain, say

_Z95: Final = 1.959964
_QUEUED_PER_JOB: Final = 4
_MOST_JOBS: Final = 61 if sys.platform == "win32" else sys.maxsize  # a pool there refuses more


class Rate(NamedTuple):
    """A share of games, with its 95% Wilson interval."""

    share: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.low:.0%} to {self.high:.0%})"


def rate(successes: float, trials: int) -> Rate:
    if not trials:
        return Rate(0, 0, 1)
    share, spread = successes / trials, _Z95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Rate(share, max(0, centre - half), min(1, centre + half))


def results(
    scenario: Scenario,
    *,
    games: int = 10,
    seed: int = 1,
    finnish: str = "normal",
    soviet: str = "normal",
    options: Iterable[str] = (),
    jobs: int = 1,
    save_dir: Path | None = None,
) -> Generator[GameResult, None, None]:
    """The games with seeds `seed`, `seed + 1` ..., in that order. Closing the generator stops them.

    `jobs` of 0 is one for each core.
    """
    who: dict[Side, str] = {"finnish": finnish, "soviet": soviet}
    play = partial(_play, scenario, tuple(options), who, save_dir)
    seeds, jobs = range(seed, seed + games), min(jobs or os.cpu_count() or 1, games, _MOST_JOBS)
    if jobs <= 1:
        yield from map(play, seeds)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _ignore_interrupts)
    queued: deque[Future[GameResult]] = deque()
    try:
        for number in seeds:
            queued.append(pool.submit(play, number))
            if len(queued) > jobs * _QUEUED_PER_JOB:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        for process in set(multiprocessing.active_children()) - others:  # or the games under way play on
            process.kill()
        pool.shutdown(cancel_futures=True)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(
    scenario: Scenario, options: Sequence[str], who: dict[Side, str], save_dir: Path | None, seed: int
) -> GameResult:
    game = Game.new(scenario, seed, options)
    result = play_out(game, players_for(who, seed))
    if not (save_dir or result.fault):
        return result
    name = safe_name(f"{scenario.id} {who['finnish']} {who['soviet']} seed {seed}").replace(" ", "-")
    match = Match(game, cast(dict[Side, Who], who), name)
    return replace(result, save=str(match.save_in(save_dir or folders.saves())))


def summary(played: Sequence[GameResult]) -> list[str]:
    """Lines for a player to read: win rates with their intervals, mean score and mean losses."""
    if not (finished := [game for game in played if not game.fault]):
        return ["No game was finished."]
    lines = []
    for side in (*SIDES, None):
        count = sum(game.winner == side for game in finished)
        label = f"{PEOPLE[side]} win" if side else "Draws"
        lines.append(f"{label}: {count} of {len(finished)}, {rate(count, len(finished))}")
    scores = [f"{PEOPLE[s]} {fmean(game.score[s] for game in finished):.1f}" for s in SIDES]
    losses = [f"{PEOPLE[s]} {fmean(game.losses[s] for game in finished):.1f}" for s in SIDES]
    return [*lines, f"Mean VPs: {', '.join(scores)}", f"Mean units lost: {', '.join(losses)}"]


def simulate(
    scenario: Scenario,
    *,
    games: int = 10,
    seed: int = 1,
    finnish: str = "normal",
    soviet: str = "normal",
    options: Iterable[str] = (),
    jobs: int = 1,
    save_dir: Path | None = None,
    as_json: bool = False,
) -> int:
    """All of `redwinter simulate`. Returns its exit status; raises ValueError for a bad argument."""
    options = tuple(options)
    if games < 1 or jobs < 0:
        raise ValueError("--games must be 1 or more" if games < 1 else "--jobs cannot be below 0")
    for who in (finnish, soviet):
        make_player(who)
    Game.new(scenario, seed, options)
    stream = results(
        scenario, games=games, seed=seed, finnish=finnish, soviet=soviet, options=options, jobs=jobs,
        save_dir=save_dir,
    )  # fmt: skip
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    played: list[GameResult] = []
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Playing", total=games)
            for result in stream:
                played.append(result)
                bar.advance(task)
                if not (console.is_terminal or as_json) and len(played) % max(1, games // 10) == 0:
                    print(f"Played {len(played)} of {games}", file=sys.stderr)
    except (StorageError, BrokenProcessPool) as error:
        complain(str(error))
        return 1
    finally:
        stream.close()
    if as_json:
        print(json.dumps({"games": [_as_json(game) for game in played]}, indent=1))
    else:
        say(f"{scenario.id} {scenario.title}: {finnish} Finns against {soviet} Soviets")
        print(*summary(played), "Ranges are 95% intervals.", sep="\n")
    for game in (failed := [game for game in played if game.fault]):
        complain(f"seed {game.seed} failed ({game.fault}); saved as {game.save}")
    return 1 if failed else 0


def _as_json(game: GameResult) -> dict[str, object]:
    return {
        "seed": game.seed,
        "winner": game.winner,
        "last_turn": game.last_turn,
        "commands": game.commands,
        "seconds": round(game.seconds, 3),
        "slowest_turn_seconds": round(game.slowest_turn_seconds, 3),
        "level": game.level,
        "score": game.score,
        "losses": game.losses,
        "fault": game.fault,
        "save": game.save,
    }
