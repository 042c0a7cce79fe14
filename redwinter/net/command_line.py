"""The work of `redwinter serve`, `invite` and `join --as`."""

import asyncio
import gc
import json
import logging
import signal
import ssl
import sys
import time
from collections.abc import Iterable
from contextlib import aclosing, closing, suppress
from pathlib import Path
from typing import Final

from redwinter.ai import make_player
from redwinter.engine import Scenario
from redwinter.engine.queries.position import read_options
from redwinter.net.connection import NetworkError, create_game
from redwinter.net.limits import ServerLimits
from redwinter.net.links import GameLink, is_loopback, plain_text_warning, server_address
from redwinter.net.remote_seat import RemoteSeat
from redwinter.net.server import GameServer, cannot_listen
from redwinter.storage.files import StorageError, read_limited
from redwinter.storage.match import new_seed
from redwinter.storage.terminal import complain, say

_PATIENCE_SECONDS: Final = 300
"""For how long the computer tries to get a lost connection back."""
_MOST_REFUSALS: Final = 10
_SPARE_FILES: Final = 100
_YOUNG_OBJECTS: Final = 400
_NEVER: Final = 10**9
_COLLECTION_SECONDS: Final = 600


def serve(host: str, port: int, folder: Path, cert: Path | None, key: Path | None, invite_key: str) -> None:
    """Until it is interrupted or terminated. Raises NetworkError or StorageError."""
    tls = _tls(cert, key) if cert else None
    logging.basicConfig(format="%(asctime)s redwinter: %(message)s")
    sys.setswitchinterval(0.001)  # or a long game that is being read holds every other up
    # Only the youngest objects are collected in play: a walk through the older ones holds every game up.
    gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
    limits = ServerLimits(connections=_room_for(ServerLimits.connections))

    async def run() -> None:
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has only Ctrl+C
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with aclosing(GameServer(folder, tls=tls, invite_key=invite_key, limits=limits)) as server:
            bound = await server.listen(host, port)
            say(f"Listening on {server_address(host, bound, tls is not None)}")
            say(f"Games are kept in {folder}")
            sys.stdout.flush()
            if not (tls or is_loopback(host)):
                complain("without --cert and --key, or a proxy in front, nothing is encrypted")
            while not stop.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), _COLLECTION_SECONDS)
                # With many games open a full collection takes a second, so it is left to a slow clock.
                if gc.get_count()[1] and not stop.is_set():
                    gc.collect()

    try:
        asyncio.run(run())
    except (OSError, UnicodeError) as error:
        raise NetworkError(cannot_listen(host, port, error)) from error


def _tls(cert: Path, key: Path | None) -> ssl.SSLContext:
    for path in (cert, key or cert):
        read_limited(path, 1_000_000)  # OpenSSL would not say which of them is missing
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        cause = "it must be a PEM certificate, and --key its private key without a passphrase"
        raise StorageError(cert, cause) from error
    return context


def _room_for(connections: int) -> int:
    """Ask the system for that many sockets, and say how many there is room for."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * connections if hard == resource.RLIM_INFINITY else min(2 * connections, hard)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        wanted = 2 * connections if soft == resource.RLIM_INFINITY else soft
    else:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (OSError, ValueError):
            wanted = soft
    return min(connections, wanted - _SPARE_FILES)


def warn_of_plain_text(server: str) -> None:
    if warning := plain_text_warning(server):
        complain(f"warning: {warning}")


def invite(
    scenario: Scenario,
    options: Iterable[str],
    server: str,
    clock_minutes: int | None,
    key: str,
    as_json: bool,
) -> None:
    """Raises NetworkError, or ValueError for an unknown option."""
    chosen = sorted(read_options(options))
    warn_of_plain_text(server)
    links = create_game(server, scenario, chosen, clock_minutes, key)
    named = {"finnish": links["finnish"], "soviet": links["soviet"], "watch": links["watcher"]}
    if as_json:
        print(json.dumps({name: str(link) for name, link in named.items()}))
        return
    for name, link in named.items():
        say(f"{name.title():8} {link}")
    say("Whoever has a side's link plays that side. The server cannot show these again.")


def join_as_computer(link: GameLink, level: str, as_json: bool) -> None:
    """Play the seat to the end of the game. Raises NetworkError."""
    warn_of_plain_text(link.server)
    with closing(RemoteSeat(link)) as seat:
        _play_out(seat, level)
    outcome = seat.view.outcome
    assert outcome
    if as_json:
        result = {"winner": outcome.winner, "last_turn": seat.view.turn, "commands": seat.commands_played}
        print(json.dumps(result))
    else:
        say(f"The game ended on turn {seat.view.turn}. {outcome.reason}")


def _play_out(seat: RemoteSeat, level: str) -> None:
    player, connected_at, refused = make_player(level, new_seed()), time.monotonic(), 0
    while not (seat.is_ready and seat.view.outcome):
        seat.poll(wait_seconds=1)
        if seat.viewer == "watcher":
            raise NetworkError("That link is for watching; --as needs a side's link.")
        if not (trouble := seat.trouble):
            connected_at = time.monotonic()
        elif not (seat.viewer and trouble.may_pass) or time.monotonic() > connected_at + _PATIENCE_SECONDS:
            raise trouble
        if seat.refusals:
            refusal, refused = seat.refusals.pop(), refused + 1
            if refused == _MOST_REFUSALS:
                raise NetworkError(f"The server keeps refusing the computer's commands: {refusal.reason}")
        if seat.is_connected and (decision := seat.decision):
            seat.submit(player.decide(decision))
        elif seat.is_connected and not seat.has_unanswered and (offer := seat.players.offer):
            seat.answer(offer, accept=False)
