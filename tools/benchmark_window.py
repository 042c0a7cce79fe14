"""The window's frames, picking a stack, and its memory.

SDL's dummy driver draws, unless SDL_VIDEODRIVER says otherwise. Frames are timed in processor time, so other
work on the machine counts for little.
"""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Final

import pygame

from redwinter.engine import Game, events, load_scenario
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.narration import Log
from redwinter.storage.match import Match
from redwinter.ui.board.overlays import OVERLAYS
from redwinter.ui.play import PlayScreen
from redwinter.ui.play.danger import DangerMap
from redwinter.ui.play.modes.stack_picker import StackPicker
from tools.save_benchmark import milliseconds
from tools.window import Window

FULL_HD: Final = (1920, 1080)
ULTRA_HD: Final = (3840, 2160)
_LOG_LINES: Final = 5000
_MOST_WAITS: Final = 10_000
_FRAMES: Final = 1800


def crowded_game() -> Game:
    """17.12 after setup, behind a log of 5,000 lines: the rolls of random games, which change nothing."""
    scenario, rolls, seed = load_scenario("17.12"), list[events.Event](), 1
    game, rng = Game.new(scenario, seed), Random(seed)
    while decision := game.decision:
        game.submit(decision.sample(rng))
    while len(Log(enumerate(rolls)).lines) < _LOG_LINES:
        rolls += [e for e in game.history if isinstance(e, events.Fought)] * 10
    record = _at_next_action(Game.new(scenario)).record()
    return Game.resume(replace(record, events=[*record.events, *rolls]))


def _at_next_action(game: Game) -> Game:
    while (decision := game.decision) and decision.kind != "action":
        game.submit(decision.default)
    return game


def _action_phases(scenario: str, night: bool = False) -> Iterator[Game]:
    """The first of each side, or of the first night, if nobody has done anything."""
    game, wanted = Game.new(load_scenario(scenario)), {"finnish", "soviet"}
    while wanted and (decision := _at_next_action(game).decision):
        if decision.side in wanted and (decision.view.is_night or not night):
            wanted.remove(decision.side)
            yield Game.resume(game.record())
        game.submit(decision.default)


def _spread(times: Sequence[float]) -> str:
    ordered = sorted(times)
    return (
        f"median {ordered[len(ordered) // 2]:.1f} ms; 99% within "
        f"{ordered[len(ordered) * 99 // 100]:.1f} ms; worst {ordered[-1]:.1f} ms"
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
        speed = window.app.window.size[0] / FULL_HD[0]
        pull = round(14 * speed * math.cos(frame / 90)), round(12 * speed * math.cos(frame / 50))
        window.post(pygame.MOUSEMOTION, pos=(x, y), rel=pull, buttons=(0, stage == 1, 0))


def _gestures(window: Window, frames: range) -> list[float]:
    times = []
    for frame in frames:
        _gesture(window, frame)
        times.append(milliseconds(window.step))
    return times


def frames(size: tuple[int, int]) -> None:
    game, window = crowded_game(), Window(size)
    screen = window.play(game)
    lines = len(Log(Replay(game, None).events()).lines)
    counters = sum(bool(u.hex) for u in screen.view.units.values())
    print(f"17.12 with {counters} counters and {lines:,} lines of log, {_FRAMES:,} frames")
    print(f"  A frame at {size[0]}x{size[1]}: {_spread(_gestures(window, range(_FRAMES)))}")
    window.app.close()


def danger() -> None:
    window = Window(FULL_HD)
    screen = window.play(crowded_game())
    screen.overlays.toggle("danger")
    window.app.redraw()
    working = [milliseconds(window.step)]
    while screen.overlays.danger.busy:
        working.append(milliseconds(window.step))
    times = _gestures(window, range(300))
    for first in range(300, _FRAMES, 500):  # the work starts afresh, as after a move, under a busy pointer
        screen.overlays.danger = DangerMap(screen.board)
        times += _gestures(window, range(first, first + 500))
    print(f"  A frame at 1920x1080 with Danger on: {_spread(times)}")
    print(f"  A frame while Danger is worked out, of {len(working)}: {_spread(working)}")
    window.app.close()


def _picks(window: Window, game: Game, how: str) -> Iterator[float]:
    """Each stack of the side to move, with the frame that shows its reach."""
    screen = window.play(game)
    assert isinstance(screen.mode, StackPicker)

    def pick(hex_: Hex) -> None:
        if how == "the N key":
            screen.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_n, mod=0, unicode="n"))
        else:
            screen.click_hex(hex_, False)
        window.app.redraw()
        window.app.draw()

    for hex_ in screen.mode.candidates():
        screen.board.camera.centre_on(hex_, smooth=False)
        window.settle()
        if how == "the mouse":
            window.point_at(hex_)
        else:
            window.post(pygame.WINDOWLEAVE)
        for _ in range(3):  # no hand clicks sooner after it has arrived
            window.step()
        if how == "nothing prepared":
            del screen.mode._reaches
        yield milliseconds(partial(pick, hex_))
        assert screen.mode.picked
        if how != "the N key":
            screen.step_back()


def picking() -> None:
    window = Window(FULL_HD)
    positions = {"17.12": list(_action_phases("17.12")), "17.1 at night": list(_action_phases("17.1", True))}
    for how, (name, games) in product(("the mouse", "the N key", "nothing prepared"), positions.items()):
        times = sorted(ms for game in games for ms in _picks(window, game, how))
        figures = f"median {times[len(times) // 2]:.1f} ms; worst {times[-1]:.1f} ms"
        print(f"  Picking a stack with {how}, {name}, of {len(times)}: {figures}")
    pace, start, used = pygame.Clock(), time.monotonic(), time.process_time()
    for _ in range(180):
        window.step()
        pace.tick(60)
    print(
        f"  An idle window: {100 * (time.process_time() - used) / (time.monotonic() - start):.1f}% of a core"
    )
    window.app.close()


def _megabytes(process: str, figure: str = "VmHWM") -> int:
    """By default the most that has been resident."""
    return round(int(Path(f"/proc/{process}/status").read_text().split(f"{figure}:")[1].split()[0]) / 1024)


def _children() -> list[str]:
    """Python's own helper, which `multiprocessing` starts and does not list, is among them."""
    tasks = Path("/proc/self/task").iterdir()
    return [pid for task in tasks for pid in (task / "children").read_text().split()]


def _look_at_everything(window: Window, screen: PlayScreen) -> None:
    """With a stack picked and each overlay in turn, zoom right out and right in."""
    screen.click_hex(min(screen.view.stacks[screen.view.phasing]), False)
    for number, name in enumerate((*OVERLAYS, "danger")):
        screen.overlays.toggle(name)
        screen.board.camera.zoom(20 if number % 2 else 1 / 20)
        _gestures(window, range(100, 140))
        window.settle()


def memory(size: tuple[int, int]) -> None:
    if sys.platform != "linux":
        print("  Memory is measured on Linux only")
        return
    window = Window(size)
    window.settle()  # the menu, behind which the map is painted
    _look_at_everything(window, window.play(crowded_game()))
    game = next(_action_phases("17.1", night=True))
    _look_at_everything(window, window.play(game))
    thinking = max(_peak_of_thinking(window, "17.12", 2), _peak_of_thinking(window, "17.1", 6))
    own = _megabytes("self")
    print(f"  Peak memory at {size[0]}x{size[1]}: {own + thinking} MB")
    print(f"  The window: {own} MB; the processes beside it: {thinking} MB")
    window.app.close()


def _peak_of_thinking(window: Window, scenario: str, turns: int) -> int:
    """Hard's Soviets play so many turns, against Finns who end each phase once the coach has looked."""
    match = Match(_at_next_action(Game.new(load_scenario(scenario))), mode="solitaire", coach=True)
    match.players["soviet"] = "hard"
    screen = window.play(match)
    end = screen.view.turn + turns
    for _ in range(_MOST_WAITS):
        if screen.view.turn >= end or match.game.outcome:
            # Their libraries are the window's too, and are in memory once.
            return sum(_megabytes(child) - _megabytes(child, "RssFile") for child in _children())
        if screen.mode and not screen.coach.is_looking:
            window.app.dialogs.clear()
            screen.submit(screen.mode.decision.default)
        window.step(1)
        time.sleep(0.02)
    sys.exit("FAILED: the game did not go on")
