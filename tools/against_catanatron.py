"""Random play of the campaign beside catanatron 3.2.1's, a yardstick that does not depend on the machine.

    python tools/against_catanatron.py PYTHON

PYTHON is the interpreter of another environment of the same Python version, with `catanatron==3.2.1`
installed. Each run is a new process, timed by its processor time after one game to warm up.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Final

_PAIRS: Final = 5
_OURS: Final = """
from tools.benchmark_engine import time_random_play
print(time_random_play(20).commands_per_second)
"""
_THEIRS: Final = """
from time import process_time
from catanatron import Color, Game, RandomPlayer

def play(seed):
    game = Game([RandomPlayer(color) for color in Color], seed=seed)
    game.play()
    return len(game.state.actions)

play(100)
start = process_time()
print(sum(map(play, range(1, 41))) / (process_time() - start))
"""


def rate(python: str, program: str) -> float:
    checkout = Path(__file__).parent.parent
    return float(
        subprocess.run([python, "-c", program], cwd=checkout, check=True, stdout=subprocess.PIPE).stdout
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", metavar="PYTHON", type=lambda path: str(Path(path).absolute()))
    python, ratios = parser.parse_args().python, []
    for _ in range(_PAIRS):
        ours, theirs = rate(sys.executable, _OURS), rate(python, _THEIRS)
        ratios.append(ours / theirs)
        print(f"{ours:,.0f} commands a second against {theirs:,.0f}: {ratios[-1]:.2f}", flush=True)
    print(f"Median {median(ratios):.2f}")


if __name__ == "__main__":
    main()
