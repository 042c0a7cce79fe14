"""What the server refuses, and that it and its games go on."""

import asyncio
import errno
import json
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from redwinter.engine import EndPhase, Game, load_scenario, to_json
from redwinter.engine.codec import COMMAND_KINDS
from redwinter.net.background import BackgroundServer
from redwinter.net.connection import NetworkError
from redwinter.net.limits import MAX_REQUEST_BYTES
from redwinter.net.links import parse_link, parse_server, plain_text_warning
from redwinter.net.protocol import PROTOCOL_VERSION
from redwinter.net.store import DATABASE
from tests.net.served import Served
from tests.net.test_playing import STEP, skirmish
from tools.server_process import LOOPBACK

WORDS = st.sampled_from(["1/1/609", "1/1/JR16", "O21", "M16", "?", "soviet", "", "\0", "\ud800"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | WORDS
KEYS = st.sampled_from([
    "units", "unit", "path", "hex", "target", "hexes", "dice", "shots", "steps", "by", "change", "kind",
    "token", "tokens", "scenario", "options", "text", "name", "note", "standing", "defence", "offer",
    "accept", "position", "command", "known",
])  # fmt: skip
VALUES = st.recursive(
    LEAVES, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=3), max_leaves=6
)


def objects(types, **fixed):
    fields = st.dictionaries(KEYS, VALUES, max_size=3)
    return st.builds(lambda kind, rest: {"type": kind} | fixed | rest, st.sampled_from(sorted(types)), fields)


COMMANDS = objects(COMMAND_KINDS.keys() - {"EndPhase"})
NOISE = st.text(max_size=40) | st.binary(max_size=40) | VALUES.map(json.dumps) | st.just("[" * 5000)
PROPERTY = settings(max_examples=50, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A server with one game, in which the Soviets are to move."""
    with Served(tmp_path_factory.mktemp("server")) as served:
        (links,) = served.plant(skirmish(), connections_a_side=10_000, watchers=10_000)
        yield served, links


def history_on_disk(served):
    with closing(sqlite3.connect(served.folder / DATABASE)) as db:
        return db.execute("SELECT * FROM items WHERE list IN ('events', 'commands')").fetchall()


@PROPERTY
@given(NOISE | objects(["join", "create", "status"], protocol=PROTOCOL_VERSION))
def test_any_greeting_gets_an_answer_and_never_a_fault(table, greeting):
    client = table[0].raw()
    client.send(greeting)
    answer = client.hear()
    assert answer == {"type": "statuses", "games": []} or answer["code"] in ("malformed", "scenario")
    client.socket.close()


@PROPERTY
@given(
    st.sampled_from(["soviet", "finnish", "watcher"]),
    NOISE
    | objects(["command", "undo", "redo", "chat", "name", "orders", "add_note", "offer", "answer", "save"]),
)
def test_no_malformed_request_changes_the_game(table, viewer, request):
    served, links = table
    before, client = history_on_disk(served), served.raw(links[viewer])
    assert client.ask(request).get("code", "malformed") == "malformed"
    assert history_on_disk(served) == before
    client.socket.close()


@PROPERTY
@given(
    st.sampled_from(["soviet", "finnish", "watcher"]),
    COMMANDS | st.sampled_from([to_json(STEP), to_json(EndPhase())]),
    st.sampled_from([0, 0, 1, 7]),
)
def test_a_command_that_is_malformed_stale_or_from_the_wrong_seat_is_refused(table, viewer, command, ahead):
    served, links = table
    before, client = history_on_disk(served), served.raw(links[viewer])
    ahead += viewer == "soviet" and command in (to_json(STEP), to_json(EndPhase()))
    answer = client.ask({"type": "command", "position": client.seat["position"] + ahead, "command": command})
    assert answer.get("refusal") or answer["code"] == "malformed"
    assert history_on_disk(served) == before
    client.socket.close()


@settings(PROPERTY, max_examples=8)
@given(st.integers(1, 3 * MAX_REQUEST_BYTES), st.booleans())
def test_an_oversized_message_closes_only_its_connection(table, excess, has_joined):
    served, links = table
    client = served.raw(links["soviet"] if has_joined else None)
    with suppress(ConnectionClosed):
        client.send("x" * (MAX_REQUEST_BYTES + excess))
    with pytest.raises(ConnectionClosed) as closed:
        [client.hear() for _ in range(10)]
    assert f"limit of {MAX_REQUEST_BYTES} bytes" in closed.value.rcvd.reason
    assert served.raw(links["soviet"]).seat["decision"]


def test_another_protocol_is_refused_with_both_numbers(table):
    client = table[0].raw()
    client.send({"type": "greetings", "protocol": 77})
    assert f"protocol {PROTOCOL_VERSION} and your program protocol 77" in client.hear()["reason"]


def test_a_web_page_cannot_connect(table):
    with pytest.raises(InvalidStatus), connect(table[0].address, proxy=None, origin=f"http://{LOOPBACK}"):
        pass


def test_tokens_are_neither_stored_nor_logged_and_a_wrong_one_opens_nothing(served, caplog):
    caplog.set_level("DEBUG")
    links = served.create()
    served.both(links)
    stranger = served.seat(links["soviet"]._replace(token="0" * 32))
    assert (str(stranger.trouble), stranger.trouble.may_pass) == (
        "The server has no game with that link, or its player changed it.",
        False,
    )
    written = b"".join(path.read_bytes() for path in served.folder.iterdir()) + caplog.text.encode()
    for link in links.values():
        assert link.token.encode() not in written
        assert bytes.fromhex(link.token) not in written


def test_a_key_may_be_needed_to_create_a_game(served):
    served.start(invite_key="sisu")
    for key in ("", "sisä"):
        with pytest.raises(NetworkError, match="needs a key"):
            served.create(key=key)
    assert served.seat(served.create(key="sisu")["soviet"]).is_ready


def test_a_scenario_is_sent_whole_and_never_read_from_the_servers_disk(served):
    client = served.start().raw()
    scenario = load_scenario("17.7").model_dump(mode="json") | {"continues_as": str(served.folder / DATABASE)}
    client.send({"type": "create", "protocol": PROTOCOL_VERSION, "scenario": scenario})
    assert client.hear()["code"] == "scenario"
    with pytest.raises(NetworkError, match=r"20\.99"):
        served.create(options=["20.99"])


def test_past_each_limit_comes_a_refusal_that_names_it(served):
    first, second = served.plant(
        skirmish(), skirmish(), stored_games=2, open_games=1, watchers=1, connections=4
    )
    with pytest.raises(NetworkError, match="2 games, which is its limit"):
        served.create()
    watchers = [served.raw(first["watcher"]) for _ in "ab"]
    assert [w.refusal for w in watchers] == [None, "The game has 1 watchers, which is the limit."]
    assert "1 games open" in served.raw(second["soviet"]).refusal
    soviet, *_ = (served.seat(first["soviet"]) for _ in "abc")
    assert "4 connections" in served.raw().hear()["reason"]
    soviet.submit(STEP)
    served.settle()
    assert not soviet.refusals


def test_a_silent_connection_and_a_sides_oldest_are_let_go(served):
    (links,) = served.plant(skirmish(), connections_a_side=1, greeting_seconds=0.5)
    old, new = served.seat(links["soviet"]), served.seat(links["soviet"])
    served.until(lambda: old.trouble)
    assert ("opened elsewhere" in str(old.trouble), old.trouble.may_pass, new.is_connected) == (
        True,
        False,
        True,
    )
    assert "No greeting" in served.raw().hear()["reason"]


def test_a_game_has_a_limit_of_commands(served):
    (links,) = served.plant(skirmish(), commands_a_game=1)
    soviet = served.seat(links["soviet"])
    for command in (STEP, EndPhase()):
        soviet.submit(command)
        served.settle()
    assert [refusal.reason for refusal in soviet.refusals] == [
        "The server takes at most 1 commands in a game."
    ]


def test_a_flood_is_refused_while_the_other_side_and_a_patient_client_go_on(served):
    (links,) = served.plant(skirmish(), requests_a_second=10)
    flood, soviet = served.raw(links["finnish"]), served.seat(links["soviet"])
    answers = []
    while len(answers) < 5000 and not (answers and answers[-1].get("code")):
        answers.append(
            flood.ask(
                {"type": "name", "name": "x" * 40, "id": "x"} if len(answers) < 40 else {"type": "save"}
            )
        )
    assert any(answer.get("too_fast") for answer in answers)
    assert "10 requests a second" in answers[-1]["reason"]
    for number in range(7):
        soviet.say(str(number))
    served.until(lambda: not soviet.has_unanswered)
    assert ([line.text for line in soviet.chat], soviet.refusals) == (list("0123456"), [])


def test_a_game_leaves_memory_when_nobody_has_it_open(served):
    first, second = served.plant(skirmish(), skirmish(), open_games=1, away_seconds=0.01)
    served.seat(first["soviet"]).close()
    seat = served.seat(second["soviet"])
    served.until(lambda: seat.is_ready)


def test_a_backup_made_while_it_runs_opens_with_the_same_links(served, tmp_path):
    (links,) = served.plant(skirmish())
    served.seat(links["soviet"]).submit(STEP)
    served.settle()
    (restored := tmp_path / "restored").mkdir()
    with (
        closing(sqlite3.connect(served.folder / DATABASE)) as db,
        closing(sqlite3.connect(restored / DATABASE)) as copy,
    ):
        db.backup(copy)
    served.folder = restored
    assert served.start().seat(links["watcher"]).view.units["1/1/609"].hex == STEP.path[-1]


def test_a_second_server_cannot_take_the_folder_nor_the_port(served, tmp_path):
    served.start()
    with pytest.raises(NetworkError, match="another server is using it"):
        BackgroundServer(served.folder)
    with pytest.raises(NetworkError, match="already in use"):
        served.enter_context(closing(BackgroundServer(tmp_path / "other"))).listen(LOOPBACK, served.port)


def test_a_server_that_cannot_have_an_event_loop_says_so(tmp_path, monkeypatch):
    def refuse():
        raise OSError(errno.ENETDOWN, "down")

    monkeypatch.setattr(asyncio.events, "new_event_loop", refuse)
    with pytest.raises(NetworkError, match="cannot start"):
        BackgroundServer(tmp_path)


def test_a_damaged_game_troubles_no_other(served):
    damaged, sound = served.plant(skirmish(), Game.new(load_scenario("17.7")))
    with closing(sqlite3.connect(served.folder / DATABASE)) as db, db:
        db.execute("UPDATE items SET json = '{}' WHERE game = 1 AND list = 'events'")
    assert "cannot read" in str(served.seat(damaged["soviet"]).trouble)
    assert served.seat(sound["soviet"]).is_ready


TOKEN = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    "pasted",
    [
        "wss://example.org/rw/{}",
        " <WSS://Example.org/rw/{}>.\n",
        "https://example.org/rw/\n{}/",
        "“wss://example.org/rw/{}”",
    ],
)
def test_a_link_reads_the_same_however_it_was_pasted(pasted):
    assert parse_link(pasted.format(TOKEN)) == ("wss://example.org/rw", TOKEN)


@pytest.mark.parametrize(
    "pasted", ["", "{}", "ws://a/{}0", "ftp://a/{}", "ws://a:x/{}", "ws://u@a/{}", "ws://[/{}"]
)
def test_a_bad_link_is_refused_without_being_repeated(pasted):
    with pytest.raises(ValueError, match=r"link|server") as error:
        parse_link(pasted.format(TOKEN))
    assert TOKEN not in str(error.value)


def test_only_plain_text_to_another_machine_is_warned_of():
    quiet = ["127.0.0.1", "ws://localhost:1", "ws://[::1]:2", "wss://example.org"]
    assert [plain_text_warning(parse_server(each)) for each in quiet] == [None] * 4
    assert "ws://127.0.0.1.example.org:1939 is not encrypted" in plain_text_warning(
        parse_server("127.0.0.1.example.org")
    )


def test_a_changed_link_shuts_out_whoever_has_the_old_one_and_changing_again_is_harmless(served):
    links = served.create()
    old = links["finnish"]
    new, other = (old._replace(token=digit * 32) for digit in "12")
    sender, opponent = served.seat(old), served.seat(links["soviet"])
    assert served.seat(new, replaces=old).viewer == "finnish"
    served.until(lambda: sender.trouble)
    assert (str(sender.trouble), sender.trouble.may_pass) == ("This seat now has another link.", False)
    assert opponent.is_connected
    served.start()
    for link, replaces in ((old, None), (other, old)):
        assert "no game with that link" in str(served.seat(link, replaces=replaces).trouble)
    assert [served.seat(new, replaces=each).viewer for each in (old, None)] == ["finnish"] * 2


def test_no_change_of_link_takes_another_seat_or_the_watchers_link(served):
    links = served.create()
    refused = served.seat(links["watcher"]._replace(token="1" * 32), replaces=links["watcher"])
    assert "cannot be changed" in str(refused.trouble)
    served.seat(links["soviet"], replaces=links["finnish"])
    assert [served.seat(link).viewer for link in links.values()] == list(links)
