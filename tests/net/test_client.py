"""The client against servers that are wrong, and the command line."""

import json
import shutil
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from random import Random
from socket import create_server

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from redwinter.cli import main
from redwinter.engine import IllegalCommand, load_scenario
from redwinter.engine.queries.narration import Log
from redwinter.engine.queries.victory import score
from redwinter.net.connection import NetworkError, create_game
from redwinter.net.links import GameLink
from redwinter.net.own_server import OwnServer
from tests.net.served import PATIENCE
from tests.net.test_playing import ATTACK, hotel_under_attack
from tools.server_process import LOOPBACK, ServerProcess


@contextmanager
def scripted_server(messages, **settings):
    """Sends whatever `messages` holds at the time to each who connects."""

    def answer(socket):
        with suppress(ConnectionClosed):
            socket.recv()
            for message in messages:
                socket.send(message if isinstance(message, str) else json.dumps(message))
            socket.recv()

    with serve(answer, LOOPBACK, 0, **settings) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield GameLink(f"ws://{LOOPBACK}:{server.socket.getsockname()[1]}", "0" * 32)


def places(data):
    for key in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, key
        yield from places(data[key])


def test_whatever_a_server_sends_the_seat_is_usable_or_says_that_it_makes_no_sense(served):
    game, rng, script, refused = hotel_under_attack(), Random(1), [], 0
    game.submit(ATTACK)
    honest = [json.loads(text) for text in served.raw(served.plant(game)[0]["finnish"]).heard]
    with scripted_server(script) as link:
        for _ in range(40):
            script[:] = deepcopy(honest)
            holder, key = rng.choice([place for place in places(script[1:]) if len(place[0]) < 20][1:])
            holder[key] = rng.choice([None, -1, 10**30, "", "A1", "1/2/609", "?", [], {}, [[]], True])
            seat = served.seat(link)
            if seat.trouble:
                assert ("makes no sense" in str(seat.trouble), seat.trouble.may_pass) == (True, False)
                refused += 1
            else:
                assert score(seat.view)
                assert Log(seat.replay.events()).lines
                with suppress(IllegalCommand):
                    seat.submit(seat.decision.default)
            seat.close()
            served.seats.clear()
    assert refused > 20


def test_a_token_is_not_taken_along_a_redirection(served):
    served.start()

    def redirect(socket, _):
        response = socket.respond(302, "")
        response.headers["Location"] = served.address
        return response

    with scripted_server([], process_request=redirect) as link:
        assert "no Red Winter server answers" in str(served.seat(link).trouble)


def test_a_servers_words_cannot_work_the_terminal(capsys):
    with scripted_server([{"type": "refused", "code": "link", "reason": "a\x1b[2J\nb"}]) as link:
        assert main(["join", str(link), "--as", "easy"]) == 1
    assert capsys.readouterr().err == "redwinter: a [2J b\n"


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
def test_a_certificate_must_be_trusted_and_name_the_server(served, tmp_path, monkeypatch):
    (settings := tmp_path / "openssl.cnf").write_text("[req]\ndistinguished_name = name\n[name]\n")
    monkeypatch.setenv("OPENSSL_CONF", str(settings))  # on Windows it may find none of its own
    for name, alternative in (("right", f"IP:{LOOPBACK}"), ("wrong", "DNS:another.invalid")):
        cert, key = tmp_path / f"{name}.pem", tmp_path / f"{name}.key"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
        command = ["openssl", *request.split(), f"subjectAltName={alternative}", "-out", cert, "-keyout", key]
        subprocess.run(command, check=True, capture_output=True)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(cert, key)
        served.start(tls=tls)
        with pytest.raises(NetworkError, match=r"cannot be trusted: self.signed"):
            served.create()
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
        if name == "right":
            with closing(served.seat(served.create()["soviet"])) as seat:
                assert seat.is_ready
    with pytest.raises(NetworkError, match="cannot be trusted: IP address mismatch"):
        served.create()


def test_two_computers_play_a_game_from_the_command_line(tmp_path, capsys):
    server = ServerProcess(tmp_path / "data")
    try:
        assert server.address.startswith(f"ws://{LOOPBACK}:")
        assert main(["invite", "17.7", "--server", server.address, "--option", "20.7", "--json"]) == 0
        links = json.loads(capsys.readouterr().out)
        assert list(links) == ["finnish", "soviet", "watch"]
        assert main(["join", links["watch"], "--as", "easy"]) == 1
        assert "for watching" in capsys.readouterr().err

        def join(side):
            command = [sys.executable, "-m", "redwinter", "join", links[side], "--as", "random", "--json"]
            return json.loads(
                subprocess.run(command, capture_output=True, check=True, timeout=3 * PATIENCE).stdout
            )

        with ThreadPoolExecutor(2) as pool:
            finnish, soviet = pool.map(join, ["finnish", "soviet"])
        assert (list(finnish), finnish) == (["winner", "last_turn", "commands"], soviet)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == (1 if sys.platform == "win32" else 0)  # Windows only kills
    finally:
        server.kill()
    assert main(["join", links["soviet"], "--as", "easy"]) == 1
    assert capsys.readouterr().err == f"redwinter: Cannot reach {server.address}: connection refused.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("serve --port 0 --key a.pem", "needs --cert"),
        ("serve --port 0 --cert missing.pem", "missing.pem: it cannot be read"),
        ("serve --port 0 --cert README.md", "must be a PEM certificate"),
        ("invite 17.7 --server ftp://127.0.0.1", "looks like ws://"),
        ("join nonsense --as easy", "no link to a game"),
    ],
)
def test_a_mistake_gets_one_line(line, cause, capsys):
    assert main(line.split()) == 1
    (error,) = capsys.readouterr().err.splitlines()
    assert cause in error


def test_games_hosted_on_two_ports_are_served_together_and_a_port_in_use_stops_neither(served):
    with create_server((LOOPBACK, 0)) as first, create_server((LOOPBACK, 0)) as second:
        ports = [each.getsockname()[1] for each in (first, second)]
    own, links = OwnServer(), []
    served.callback(own.stop)
    for port in ports:
        links.append(create_game(own.start(LOOPBACK, port), load_scenario("17.7"), key=own.key)["soviet"])
    with pytest.raises(NetworkError, match="Cannot listen"):
        own.start(LOOPBACK, served.start().port)
    assert [served.seat(link).is_connected for link in links] == [True, True]
