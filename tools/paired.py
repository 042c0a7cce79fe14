"""Test a change to the computer player: this checkout against an earlier commit, in pairs of games.

    python -m tools.paired main                      Hard against main's Hard, until the answer is clear
    python -m tools.paired HEAD~3 --quick --large    with the least search on both sides, in large scenarios

A pair is one seed played from both sides. Both players run on this checkout's engine. It stops when a
sequential test can tell a score of 50% from one of --hope, with 5% errors either way, and exits with 0 only
if the change is the better. With --all it plays every one of --pairs, for a figure that stopping cannot bias.
"""

import argparse
import importlib
import io
import math
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from redwinter.ai import Player
from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.counters import ENEMY, SIDES
from redwinter.host.selfplay import play_out
from tools.yardsticks import LARGE, SMALL, mean_and_error, points

_BOUND: Final = math.log(0.95 / 0.05)
_LEAST_PAIRS: Final = 18


def unpack(commit: str, folder: Path) -> str:
    """The commit's redwinter.ai as a package of another name, which is returned."""
    archive = subprocess.run(["git", "archive", f"{commit}:redwinter/ai"], check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "earlier_ai", filter="data")
    for path in folder.rglob("*.py"):
        path.write_text(path.read_text("utf-8").replace("redwinter.ai", "earlier_ai"), "utf-8")
    sys.path.insert(0, str(folder))
    return "earlier_ai"


def players_of(package: str, level: str, quick: bool) -> Callable[[int], Player]:
    weights = importlib.import_module(f"{package}.weights").LEVEL_WEIGHTS[level]
    if quick:
        least = {"passes": 1, "width": 1, "repairs": 0, "gather": 2, "refuges": 10, "playouts": 0}
        weights = replace(weights, **{name: n for name, n in least.items() if hasattr(weights, name)})
    planner: Callable[..., Player] = importlib.import_module(f"{package}.planner").Planner
    return lambda seed: planner(weights, seed)


def evidence(pairs: Sequence[float], hope: float) -> float:
    """The log-likelihood ratio of a true score of `hope` over one of a half, by the normal approximation."""
    mean, error = mean_and_error(pairs)
    return (hope - 0.5) * (2 * mean - hope - 0.5) / (2 * error**2) if error else 0.0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("commit")
    parser.add_argument("--level", default="hard")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--only", nargs="+", help="scenarios")
    parser.add_argument("--hope", type=float, default=0.55)
    parser.add_argument("--pairs", type=int, default=1000, help="the most to play")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--seed", type=int, default=300001)
    args = parser.parse_args()
    scenarios, pairs = args.only or (LARGE if args.large else SMALL), list[float]()
    games = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        packages = ("redwinter.ai", unpack(args.commit, Path(folder)))
        new, old = (players_of(package, args.level, args.quick) for package in packages)
        while len(pairs) < args.pairs and (
            args.all or len(pairs) < _LEAST_PAIRS or abs(evidence(pairs, args.hope)) < _BOUND
        ):
            rounds, number = divmod(len(pairs), len(scenarios))
            seed, scenario = args.seed + rounds, scenarios[number]
            pairs.append(0.0)
            for side in SIDES:
                result = play_out(
                    Game.new(load_scenario(scenario), seed), {side: new(seed), ENEMY[side]: old(seed)}
                )
                if result.fault:
                    sys.exit(f"{scenario}, seed {seed}, the change as {side}: {result.fault}")
                games[scenario, side].append(
                    (points(result, side), result.score[side] - result.score[ENEMY[side]])
                )
                pairs[-1] += points(result, side) / 2
    for (scenario, side), played in games.items():
        won, lead = (sum(column) / len(played) for column in zip(*played, strict=True))
        print(f"{scenario:6} {side:8} {won:4.0%} {lead:+5.1f} VPs", end="\n" if side == SIDES[-1] else "    ")
    (mean, error), found = mean_and_error(pairs), evidence(pairs, args.hope)
    print(f"{len(pairs)} pairs: {mean:.1%} ± {1.96 * error:.1%}; evidence {found:+.1f} of ±{_BOUND:.1f}")
    return int(found < _BOUND)


if __name__ == "__main__":
    sys.exit(main())
