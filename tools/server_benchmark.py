"""Load a real server on the loopback address, and measure it. Linux only, since it reads /proc.

    python -m tools.server_benchmark [--games 200] [--stored 10000] [--seconds 30] [--no-overload]

The games are campaigns, half of them under Fog of War, at points spread from the setup to the last day. Both
sides of each are connected. Their commands are random ones, worked out beforehand so that the clients cost
little. A command is answered when its update has come, which is after it is on disk. The overload is ten
times the games, all in their first day so that they open quickly.
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from redwinter.engine import load_scenario, to_json
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.history import Viewer
from redwinter.host.matches import new_match
from redwinter.net import protocol as p
from redwinter.net.limits import ServerLimits
from redwinter.net.referee import Referee
from redwinter.net.store import GameChange
from redwinter.net.stored_game import ServedState, StoredGame
from redwinter.storage.document import checksum
from tools.server_process import ServerProcess, put_in_store

_SCRIPTS = 50
"""Distinct games; the rest are copies. Fewer are quicker to prepare, but flatter the server's caches."""
_DEEPEST = 1100
_OVERLOAD_SECONDS = 10
_MOST_SECONDS = 600


class _Script(NamedTuple):
    game: GameChange
    known: dict[Side, tuple[int, int]]
    requests: list[tuple[Side, str]]


def _script(seed: int, depth: int, length: int) -> _Script:
    match = new_match(load_scenario("17.1"), ["20.7"] * (seed % 2), seed=seed)
    stored, rng = StoredGame(match, ServedState(joined=set(SIDES))), Random(seed)
    referee, requests = Referee(stored, ServerLimits()), []
    for number in range(depth + length):
        if number == depth:
            events = {side: [to_json(e) for e in referee.host.seat(side).replay.known] for side in SIDES}
            game, known = stored.whole(), {side: (len(each), checksum(each)) for side, each in events.items()}
        if not (decision := match.game.decision):
            return _script(seed + 2 * _SCRIPTS, depth, length)
        command, position = to_json(decision.sample(rng)), stored.state.positions[decision.side]
        request = p.CommandRequest(id=str(number), position=position, command=command)
        referee.carry_out(decision.side, request)
        referee.follow_orders(set())
        requests.append((decision.side, request.model_dump_json()))
    return _Script(game, known, requests[depth:])


class _Client:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.replies = socket, asyncio.Queue[str | bytes]()
        self.reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for text in self.socket:
            if '"reply":{' in str(text):
                self.replies.put_nowait(text)


async def _join(address: str, token: str, known: tuple[int, int]) -> _Client:
    socket = await connect(address, proxy=None, compression=None, ping_interval=None, open_timeout=60)
    await socket.send(p.JoinGreeting(token=token, known=known[0], checksum=known[1]).model_dump_json())
    for kind in (p.Welcome, p.Update):
        if not isinstance(message := p.read_server_message(await socket.recv()), kind):
            sys.exit(f"FAILED to join: {message}")
    return _Client(socket)


async def _play(clients: Mapping[Side, _Client], script: _Script, start: float, end: float) -> list[float]:
    times = []
    for number, (side, text) in enumerate(script.requests):
        await asyncio.sleep(start + number - time.monotonic())
        if (sent := time.monotonic()) > end:
            break
        await clients[side].socket.send(text)
        answer = await clients[side].replies.get()
        times.append(time.monotonic() - sent)
        if '"refusal":null' not in str(answer):
            sys.exit(f"FAILED: a command was refused: {answer[-300:]!r}")
    return times


async def _load(
    server: ServerProcess, games: Sequence[tuple[_Script, Mapping[Viewer, str]]], seconds: int
) -> None:
    few_at_once, began = asyncio.Semaphore(8), time.monotonic()

    async def open_game(script: _Script, tokens: Mapping[Viewer, str]) -> dict[Side, _Client]:
        async with few_at_once:
            return {side: await _join(server.address, tokens[side], script.known[side]) for side in SIDES}

    clients = await asyncio.gather(*(open_game(*game) for game in games))
    print(f"{len(games):,} games, opened in {time.monotonic() - began:.0f} s:")
    start, busy, rng = time.monotonic(), _processor_seconds(server), Random(1)
    plays = (
        _play(pair, script, start + rng.random(), start + seconds)
        for pair, (script, _) in zip(clients, games, strict=True)
    )
    times = sorted(1000 * each for game in await asyncio.gather(*plays) for each in game)
    elapsed, busy = time.monotonic() - start, _processor_seconds(server) - busy
    median, high, quick = times[len(times) // 2], times[len(times) * 99 // 100], sum(t <= 50 for t in times)
    print(f"  {len(times) / elapsed:.0f} commands a second, {quick / len(times):.1%} answered within 50 ms")
    print(f"  median {median:.1f} ms, 99th percentile {high:.1f} ms, slowest {times[-1]:.0f} ms")
    print(f"  {1000 * busy / len(times):.2f} ms of processor a command, {_megabytes(server)} MB at the most")
    print(f"  load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores, this benchmark included")
    for pair in clients:
        for client in pair.values():
            client.reader.cancel()
            client.socket.transport.abort()


def _processor_seconds(server: ServerProcess) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _megabytes(server: ServerProcess) -> int:
    return int(Path(f"/proc/{server.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def _idle(folder: Path, stored: int) -> None:
    server = ServerProcess(folder)
    busy = _processor_seconds(server)
    time.sleep(3)
    busy = _processor_seconds(server) - busy
    print(f"Idle with {stored:,} stored games: {_megabytes(server)} MB, {busy:.2f} s of processor in 3 s")
    server.kill()


def _run(folder: Path, count: int, deepest: int, seconds: int) -> None:
    scripts = [_script(n, 4 + deepest * n // (_SCRIPTS - 1), seconds) for n in range(_SCRIPTS)]
    chosen = [scripts[number % _SCRIPTS] for number in range(count)]
    games = list(zip(chosen, put_in_store(folder, [script.game for script in chosen]), strict=True))
    server = ServerProcess(folder)
    try:
        asyncio.run(asyncio.wait_for(_load(server, games, seconds), _MOST_SECONDS))
    finally:
        server.kill()


def main() -> None:
    import resource

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in (("games", 200), ("stored", 10_000), ("seconds", 30)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--no-overload", action="store_true")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory(dir=".") as name:  # the system's own may be in memory, and never flush
        folder = Path(name)
        _idle(folder, 0)
        put_in_store(folder, [_script(0, 4, 1).game] * args.stored)
        _idle(folder, args.stored)
        _run(folder, args.games, _DEEPEST, args.seconds)
        if not args.no_overload:
            _run(folder, 10 * args.games, 40, _OVERLOAD_SECONDS)


if __name__ == "__main__":
    main()
