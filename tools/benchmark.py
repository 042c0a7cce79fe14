"""Every figure of docs/performance.md, in the order of its tables.

python tools/benchmark.py [PART ...]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial


def main() -> None:
    # Not at the top: a spawned process imports this file again, and its memory would then include pygame's.
    from tools import benchmark_engine, benchmark_forecast, benchmark_start, benchmark_window, save_benchmark

    parts: dict[str, Callable[[], None]] = {
        "frames": partial(benchmark_window.frames, benchmark_window.FULL_HD),
        "4k": partial(benchmark_window.frames, benchmark_window.ULTRA_HD),
        "danger": benchmark_window.danger,
        "picking": benchmark_window.picking,
        "memory": partial(benchmark_window.memory, benchmark_window.FULL_HD),
        "4k-memory": partial(benchmark_window.memory, benchmark_window.ULTRA_HD),
        "start": benchmark_start.start,
        "lists": benchmark_start.lists,
        "engine": benchmark_engine.main,
        "forecast": benchmark_forecast.main,
        "saves": save_benchmark.main,
    }
    parser = argparse.ArgumentParser(description="Time the window, the start, the engine and saves.")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all by default")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    del sys.argv[1:]
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"REDWINTER_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        if len(chosen) == 1:
            parts[chosen[0]]()
        # A process each, so that no part inherits another's heap.
        for name in chosen if len(chosen) > 1 else ():
            subprocess.run([sys.executable, __file__, name], check=True)


if __name__ == "__main__":
    main()
