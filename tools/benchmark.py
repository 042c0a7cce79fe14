"""Every figure of docs/performance.md.

    python tools/benchmark.py [window] [danger] [start] [engine] [forecast] [saves]

The window is drawn by SDL's dummy driver unless SDL_VIDEODRIVER says otherwise. Frames are timed in
processor time, so other work on the machine counts for little; starts and idling are timed on the clock.
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import pygame

from redwinter.engine import Game, events, load_scenario
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.narration import Log
from redwinter.storage import folders
from redwinter.ui.play.danger import DangerMap
from tools import benchmark_engine, benchmark_forecast, save_benchmark
from tools.window import Window

_LOG_LINES = 5000
_FRAMES = 3000
_START = """
import sys, time
from redwinter import cli
from redwinter.ui.app import App

def first_frame(app):
    app.step()
    print(time.time(), flush=True)
    app.close()

App.run = first_frame
cli.main(sys.argv[1:])
"""


def crowded_game() -> Game:
    """17.12 after setup, behind a log of 5,000 lines: the rolls of random games, which change nothing."""
    scenario, rolls, seed = load_scenario("17.12"), list[events.Event](), 0
    while len(Log(enumerate(rolls)).lines) < _LOG_LINES:
        game, rng = Game.new(scenario, seed := seed + 1), Random(seed)
        while decision := game.decision:
            game.submit(decision.sample(rng))
        rolls += [e for e in game.history if isinstance(e, events.Fought)]
    game = Game.new(scenario)
    while (decision := game.decision) and decision.kind != "action":
        game.submit(decision.default)
    record = game.record()
    return Game.resume(replace(record, events=[*record.events, *rolls]))


def _spread(times: Sequence[float]) -> str:
    ordered = sorted(times)
    return (
        f"median {ordered[len(ordered) // 2]:.1f} ms, 99% "
        f"{ordered[len(ordered) * 99 // 100]:.1f} ms, worst {ordered[-1]:.1f} ms"
    )


def _gesture(window: Window, frame: int) -> None:
    """A second of hovering, a second of dragging and a second of zooming, over and over."""
    viewport = window.app.board.camera.viewport
    x, y = (
        round(viewport.centerx + 0.4 * viewport.w * math.sin(frame / 37)),
        round(viewport.centery + 0.35 * viewport.h * math.sin(frame / 23)),
    )
    stage, tick = frame // 60 % 3, frame % 60
    if stage == 1 and tick in (0, 59):
        kind = pygame.MOUSEBUTTONUP if tick else pygame.MOUSEBUTTONDOWN
        window.post(kind, pos=(x, y), button=pygame.BUTTON_MIDDLE)
    elif stage == 2 and tick % 10 == 0:
        notch = 1 if frame // 180 % 2 else -1
        window.post(pygame.MOUSEWHEEL, x=0, y=notch, precise_x=0.0, precise_y=notch)
    else:
        pull = round(14 * math.cos(frame / 90)), round(12 * math.cos(frame / 50))
        window.post(pygame.MOUSEMOTION, pos=(x, y), rel=pull, buttons=(0, stage == 1, 0))


def window() -> None:
    game, window = crowded_game(), Window((1920, 1080))
    screen = window.play(game)
    lines, counters = (
        len(Log(Replay(game, None).events()).lines),
        sum(bool(u.hex) for u in screen.view.units.values()),
    )
    print(f"17.12 at 1920x1080, {counters} counters, {lines:,} lines of log")
    times = []
    for frame in range(_FRAMES):
        _gesture(window, frame)
        times.append(save_benchmark.milliseconds(window.step))
    print(f"  {_FRAMES:,} frames of hovering, panning and zooming: {_spread(times)}")

    def select(hex_: int) -> None:
        screen.click_hex(hex_, False)
        window.app.redraw()
        window.app.draw()

    times = []
    for hex_ in screen.view.stacks["finnish"]:
        screen.step_back()
        screen.board.camera.centre_on(hex_, smooth=False)
        window.settle()
        times.append(save_benchmark.milliseconds(partial(select, hex_)))
    print(f"  picking each of {len(times)} stacks, with the frame that shows its reach: {_spread(times)}")
    pace, start, used = pygame.Clock(), time.monotonic(), time.process_time()
    for _ in range(300):
        window.step()
        pace.tick(60)
    print(f"  idle: {100 * (time.process_time() - used) / (time.monotonic() - start):.1f}% of a core")
    if sys.platform == "linux":
        import resource

        print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    window.app.close()


def danger() -> None:
    window = Window((1920, 1080))
    screen = window.play(crowded_game())
    screen.overlays.toggle("danger")
    window.app.redraw()
    times = [save_benchmark.milliseconds(window.step)]
    while screen.overlays.danger.busy:
        times.append(save_benchmark.milliseconds(window.step))
    print(f"17.12 at 1920x1080 with Danger on\n  {len(times)} frames to work it out: {_spread(times)}")
    times = []
    for frame in range(_FRAMES):
        if frame % 600 == 300:  # start the work afresh, as a move does, while the pointer is busy
            screen.overlays.danger = DangerMap(screen.board)
        _gesture(window, frame)
        times.append(save_benchmark.milliseconds(window.step))
    print(f"  {_FRAMES:,} frames of hovering, panning and zooming: {_spread(times)}")
    window.app.close()


def start() -> None:
    def seconds(*arguments: str) -> float:
        began = time.time()
        environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"} | dict(os.environ)
        # An installed copy has its bytecode compiled.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        environment["PYTHONPYCACHEPREFIX"] = os.path.join(os.environ["REDWINTER_HOME"], "bytecode")
        run = subprocess.run(
            [sys.executable, "-c", _START, *arguments], capture_output=True, check=True, env=environment
        )
        return float(run.stdout.split()[-1]) - began

    seconds()
    shutil.rmtree(folders.cache(), ignore_errors=True)
    print(f"From the command to the first frame\n  the very first game: {seconds('play', '17.12'):.2f} s")
    for name, arguments in (("the menu", ()), ("a game of 17.12", ("play", "17.12"))):
        print(f"  {name}: {sorted(seconds(*arguments) for _ in range(5))[2]:.2f} s (median of 5)")


def main() -> None:
    parts = {
        "engine": benchmark_engine.main,
        "forecast": benchmark_forecast.main,
        "saves": save_benchmark.main,
        "start": start,
        "window": window,
        "danger": danger,
    }
    parser = argparse.ArgumentParser(description="Time the window, the start, the engine and saves.")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all by default")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    del sys.argv[1:]
    with tempfile.TemporaryDirectory() as home:
        os.environ["REDWINTER_HOME"] = home
        if len(chosen) == 1:
            parts[chosen[0]]()
        # A process each, so that no part inherits another's heap.
        for name in chosen if len(chosen) > 1 else ():
            subprocess.run([sys.executable, __file__, name], check=True)


if __name__ == "__main__":
    main()
