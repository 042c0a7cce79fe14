"""Kill a server and cut its connections at random moments, and check that nothing is lost or done twice.

    python -m tools.server_soak [--kills 100] [--cuts 100] [--seed 1] [--minutes 20]

Two clients play at random under every optional rule, with undo and chat, through a relay on the loopback
address. Each blow falls a few requests after the last, and up to 30 ms later. Half of the cuts first drop
the server's answers, so that a command is done but never acknowledged. At the end of each game its save must
hold exactly the commands that were acknowledged.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from redwinter.cli import main as command_line
from redwinter.engine import Command, command_from_json, load_scenario, to_json
from redwinter.engine.queries.counters import SIDES
from redwinter.net.connection import create_game
from redwinter.net.remote_seat import RemoteSeat
from tools.server_process import Relay

_FORKS = multiprocessing.get_context("forkserver")


def _serve(folder: Path, port: int, output: Connection) -> None:
    with open(output.fileno(), "w", closefd=False) as lines, redirect_stdout(lines):
        command_line(["serve", "--port", str(port), "--data", str(folder)])


class _ForkedServer:
    """`redwinter serve`, forked with its modules loaded: importing them would be most of the soak's work."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        self._output, written = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(target=_serve, args=(folder, port, written), daemon=True)
        self._process.start()
        written.close()
        with open(self._output.fileno(), closefd=False) as lines:
            self.port = int(lines.readline().rpartition(":")[2])

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._output.close()


class _Player:
    def __init__(self, seat: RemoteSeat, rng: Random) -> None:
        self.seat, self._rng = seat, rng
        self.commands: list[Command] = []
        self.lines: list[str] = []
        self.requests = 0

    def step(self, resigns: bool) -> None:
        """Each request is noted as it is made. Were one refused, the soak would fail."""
        seat, chance = self.seat, self._rng.random()
        seat.poll(0.005)
        if seat.refusals or (seat.trouble and not seat.trouble.may_pass):
            sys.exit(f"FAILED: the {seat.viewer} player was refused: {seat.refusals or seat.trouble}")
        if not seat.is_connected or seat.has_unanswered or not (decision := seat.decision):
            return
        self.requests += 1
        if resigns:
            seat.resign()
        elif chance < 0.03:
            self.lines.append(f"line {len(self.lines)}")
            seat.say(self.lines[-1])
        elif chance < 0.1 and not seat.why_no_undo():
            self.commands.pop()
            seat.undo()
        else:
            self.commands.append(command_from_json(to_json(decision.sample(self._rng))))
            seat.submit(self.commands[-1])

    def verify(self) -> None:
        seat = self.seat
        assert seat.finished_match
        game = seat.finished_match.game
        if [played.command for played in game.record().played if played.side == seat.viewer] != self.commands:
            sys.exit(f"FAILED: the server's {seat.viewer} commands are not those that were acknowledged")
        if [line.text for line in seat.chat if line.side == seat.viewer] != self.lines:
            sys.exit(f"FAILED: the server's {seat.viewer} chat is not what was acknowledged")
        if seat.view.units != game.view(None).units:
            sys.exit(f"FAILED: the {seat.viewer} player's last position is not the server's")


def soak(folder: Path, kills: int, cuts: int, rng: Random, minutes: int) -> Counter[str]:
    blows = ["kills"] * kills + ["cuts"] * cuts
    rng.shuffle(blows)
    server, counts, deadline = _ForkedServer(folder), Counter[str](), time.monotonic() + 60 * minutes
    relay = Relay(server.port)
    try:
        while blows:
            links = create_game(relay.address, load_scenario("17.3"), ["all"])
            players = [_Player(RemoteSeat(links[side]), rng) for side in SIDES]
            seats, blow_at, due = [player.seat for player in players], None, 1
            while not all(seat.finished_match for seat in seats):
                if (now := time.monotonic()) > deadline:
                    sys.exit(f"FAILED: not finished in {minutes} minutes")
                for player in players:
                    player.step(resigns=not blows)
                for seat in seats:
                    is_over = seat.is_ready and seat.view.outcome
                    if is_over and not (seat.has_unanswered or seat.finished_match):
                        seat.fetch_save()
                requests = sum(player.requests for player in players)
                if blows and blow_at is None and requests >= due:
                    blow_at = time.monotonic() + rng.uniform(0, 0.03)
                    relay.is_deaf = blows[-1] == "cuts" and rng.random() < 0.5
                if blow_at and now > blow_at:
                    blow, blow_at, due = blows.pop(), None, requests + rng.randint(1, 4)
                    counts[blow] += 1
                    counts[f"{blow} with a request unanswered"] += any(seat.has_unanswered for seat in seats)
                    if blow == "kills":
                        server.kill()
                        server = _ForkedServer(folder, server.port)
                    else:
                        relay.cut()
                    relay.heard.clear()
                    for seat in seats:
                        seat.poll(0.05)
            for player in players:
                player.verify()
                player.seat.close()
                counts["commands that stand"] += len(player.commands)
            counts["games"] += 1
            relay.cut()
    finally:
        relay.close()
        server.kill()
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in (("kills", 100), ("cuts", 100), ("seed", 1), ("minutes", 20)):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    _FORKS.set_forkserver_preload(["redwinter.cli", "redwinter.net.command_line"])
    with tempfile.TemporaryDirectory() as folder:
        counts = soak(Path(folder), args.kills, args.cuts, Random(args.seed), args.minutes)
    print(*(f"{count:6} {what}" for what, count in sorted(counts.items())), sep="\n")
    print("Nothing was lost or done twice.")


if __name__ == "__main__":
    main()
