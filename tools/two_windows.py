"""Two real windows play a scenario under Fog of War through a real server, and every byte to them is checked.

    python -m tools.two_windows FOLDER [--scenario 17.11] [--displays 71 72] [--minutes 15]

It needs Xvfb and xdotool. Each window has its own display, of 1280x720 and 1366x768, and is worked by its
keys alone: A asks for advice and Y follows it. Screenshots go into the folder.
"""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import pygame

from redwinter.engine import Game, load_scenario, to_json
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.history import Replay, changed_view, view_to_json
from redwinter.engine.queries.position import State
from redwinter.engine.rules.fog_of_war import view_of
from redwinter.net.connection import create_game
from redwinter.net.links import GameLink
from redwinter.net.remote_seat import RemoteSeat
from redwinter.net.store import DATABASE
from redwinter.storage.settings import Settings
from tools.server_process import Relay, ServerProcess

_SIZES = (1280, 720), (1366, 768)
_KEY_SECONDS, _LONGEST_WAIT = 0.6, 3
_SCREENSHOT_SECONDS = 20


class _Window:
    def __init__(
        self, stack: ExitStack, home: Path, display: int, size: tuple[int, int], link: GameLink
    ) -> None:
        home.mkdir()
        (home / "settings.json").write_text(Settings(animation="fast", muted=True).model_dump_json())
        self._home, self._size = home, size
        self._env = os.environ | {"DISPLAY": f":{display}", "REDWINTER_HOME": str(home)}
        self._env |= {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
        screen = f"{size[0]}x{size[1]}x24"
        self._start(
            stack, "Xvfb", f":{display}", "-screen", "0", screen, "-fbdir", str(home), "-nolisten", "tcp"
        )
        time.sleep(2)
        if self._process.poll() is not None:
            sys.exit(f"Display {display} is in use: choose others with --displays.")
        self._start(stack, sys.executable, "-m", "redwinter", "join", str(link))

    def _start(self, stack: ExitStack, *command: str) -> None:
        self._process = stack.enter_context(subprocess.Popen(command, env=self._env))
        stack.callback(self._process.terminate)

    def do(self, *words: str) -> str:
        return subprocess.check_output(["xdotool", *words], env=self._env, text=True, timeout=60)

    def fill_the_screen(self) -> None:
        window = self.do("mousemove", "600", "400", "getmouselocation").rpartition(":")[2].strip()
        self.do("windowsize", window, *map(str, self._size), "windowmove", window, "0", "0")
        self.do("windowfocus", window, "mousemove", "600", "4")

    def screenshot(self, path: Path) -> None:
        pixels = (self._home / "Xvfb_screen0").read_bytes()[-4 * self._size[0] * self._size[1] :]
        image = pygame.image.frombytes(pixels, self._size, "BGRA")
        pygame.image.save(pygame.image.frombytes(pygame.image.tobytes(image, "RGB"), self._size, "RGB"), path)


def _plain(view: State) -> dict[str, object]:
    data = view_to_json(view)
    return data | {"units": sorted(data["units"], key=lambda row: row[0])}


def _check_bytes(heard: bytes, game: Game, side: Side, seed: int) -> int:
    """Every event and view sent must be one that the side may have. Returns how many views there were."""
    if str(seed).encode() in heard:
        sys.exit(f"FAILED: the seed was sent to the {side} window")
    state, allowed = game.start, [_plain(game.view(None))]  # the end lifts the fog
    for event in game.history:
        event.apply(state)
        allowed.append(_plain(view_of(state, side)))
    known, text = [to_json(event) for event in Replay(game, side).known], heard.decode(errors="replace")
    view, count = game.start, 0
    for found in re.finditer(r'\{"type":"(update|welcome)"', text):
        if (message := json.JSONDecoder().raw_decode(text, found.start())[0])["type"] == "welcome":
            view = game.start
            continue
        events = [event for event, _ in message["frames"]]
        if events != known[message["start"] :][: len(events)]:
            sys.exit(f"FAILED: the {side} window was sent an event that it may not know")
        for changes in [*(changes for _, changes in message["frames"]), message["view"] or {}]:
            view, count = changed_view(view, changes), count + 1
            if _plain(view) not in allowed:
                sys.exit(f"FAILED: the {side} window was sent a view that it may not have")
    return count


def _until(seats: list[RemoteSeat], condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        for seat in seats:
            seat.poll(0.1)
    return bool(condition())


def _agree_on_advice(links: list[GameLink]) -> None:
    with closing(RemoteSeat(links[0])) as first, closing(RemoteSeat(links[1])) as second:
        first.offer("advice")
        _until([first, second], lambda: second.is_ready and second.players.offer, 30)
        assert second.players.offer
        second.answer(second.players.offer, accept=True)
        _until([first, second], lambda: second.players.advice, 30)


def _play(stack: ExitStack, scratch: Path, args: argparse.Namespace) -> None:
    server = ServerProcess(scratch / "server")
    stack.callback(server.kill)
    links = create_game(server.address, load_scenario(args.scenario), ["20.7"], clock_minutes=60)
    _agree_on_advice([links[side] for side in SIDES])
    relays = {side: stack.enter_context(closing(Relay(server.port))) for side in SIDES}
    windows = {
        side: _Window(stack, scratch / side, display, size, links[side]._replace(server=relays[side].address))
        for side, display, size in zip(SIDES, args.displays, _SIZES, strict=True)
    }
    watcher = stack.enter_context(closing(RemoteSeat(links["watcher"])))
    _until([watcher], lambda: watcher.is_ready and len(watcher.players.present) == 2, 120)
    for window in windows.values():
        window.fill_the_screen()

    def take_screenshots(name: str) -> None:
        for side, window in windows.items():
            window.screenshot(args.folder / f"{name}-{side}.png")

    began, shots, pause = time.monotonic(), 0, _KEY_SECONDS
    while side := watcher.waiting_for:
        if (elapsed := time.monotonic() - began) > 60 * args.minutes:
            sys.exit(f"FAILED: not finished in {args.minutes} minutes")
        windows[side].do("key", "y")
        has_moved = watcher.poll(_KEY_SECONDS)
        windows[side].do("key", "a")
        # Each key costs a frame, which a busy machine needs for the advice.
        pause = _KEY_SECONDS if has_moved else min(1.5 * pause, _LONGEST_WAIT)
        _until([watcher], bool, pause)
        if elapsed > shots * _SCREENSHOT_SECONDS:
            take_screenshots(f"{(shots := shots + 1):02}")
    watcher.fetch_save()
    if not _until([watcher], lambda: all(b'"save":"' in relay.heard for relay in relays.values()), 120):
        sys.exit("FAILED: a window never asked for the finished game")
    _until([watcher], bool, 15)
    take_screenshots("end")
    assert watcher.finished_match
    game = watcher.finished_match.game
    with closing(sqlite3.connect(scratch / "server" / DATABASE)) as db:
        seed = json.loads(db.execute("SELECT json FROM items WHERE list = 'save'").fetchone()[0])["seed"]
    print(f"{watcher.commands_played} commands, {len(game.history)} events. {game.outcome}")
    for side, relay in relays.items():
        views, known = _check_bytes(bytes(relay.heard), game, side, seed), len(Replay(game, side).known)
        print(f"{side}: {len(relay.heard):,} bytes, {known} events and {views} views, and nothing hidden")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenario", default="17.11")
    parser.add_argument("--displays", type=int, nargs=2, default=(71, 72))
    parser.add_argument("--minutes", type=int, default=15, help="after which it gives up")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        _play(stack, Path(scratch), args)


if __name__ == "__main__":
    main()
