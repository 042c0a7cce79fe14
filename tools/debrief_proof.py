"""Check the debrief over many games.

python -m tools.debrief_proof skill [--games 1]   what it charges Random and Hard, and how long it takes
python -m tools.debrief_proof luck FOLDER         the mean luck in the small games of tools.fit_estimate
"""

import argparse
import time
from pathlib import Path
from statistics import fmean, stdev

from redwinter.coach.debrief import make_debrief
from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.counters import ENEMY, SIDES
from redwinter.engine.queries.history import Replay
from redwinter.host.selfplay import play_out, players_for
from redwinter.storage.loading import load_match
from tools.selfplay_games import CALIBRATION_SEED, CALIBRATION_SHARE, is_small, saves

_SCENARIOS = ("17.6", "17.8", "17.10", "17.15")


def skill(games: int) -> None:
    charged: dict[str, list[float]] = {"hard": [], "random": []}
    seconds = []
    for scenario, seed, side in ((s, n, side) for n in range(games) for s in _SCENARIOS for side in SIDES):
        who, game = {side: "hard", ENEMY[side]: "random"}, Game.new(load_scenario(scenario), seed)
        play_out(game, players_for(who, seed))
        began = time.process_time()
        debrief = make_debrief(Replay(game, None))
        seconds.append(time.process_time() - began)
        for each, level in who.items():
            charged[level].append(-sum(point.swing for point in debrief.mistakes if point.side == each))
        costs = ", ".join(f"{level} {each[-1]:.1%}" for level, each in charged.items())
        print(f"{scenario}, seed {seed}, {side} hard: {costs}, {seconds[-1]:.1f} s", flush=True)
    for level, every in charged.items():
        print(f"{level}: {fmean(every):.1%} a game, and something in {sum(map(bool, every))} of {len(every)}")
    print(f"A debrief took {fmean(seconds):.1f} s, and at most {max(seconds):.1f} s")


def luck(folder: Path) -> None:
    paths = saves(folder, CALIBRATION_SEED, CALIBRATION_SHARE)
    games = (load_match(path).game for path in paths)
    lucks = [make_debrief(Replay(game, None), effort=0).luck for game in games if is_small(game.scenario)]
    margin = 1.96 * stdev(lucks) / len(lucks) ** 0.5
    print(f"Soviet luck in {len(lucks)} games: {fmean(lucks):+.1%} ± {margin:.1%}, spread {stdev(lucks):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    tasks = parser.add_subparsers(dest="task", required=True)
    tasks.add_parser("skill").add_argument("--games", type=int, default=1, help="of each scenario and side")
    tasks.add_parser("luck").add_argument("folder", type=Path)
    args = parser.parse_args()
    skill(args.games) if args.task == "skill" else luck(args.folder)


if __name__ == "__main__":
    main()
