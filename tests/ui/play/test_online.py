"""The window at a real server on the loopback address, with a seat of the tests' own as its opponent."""

import socket
import time
from types import SimpleNamespace

import pytest

from redwinter.engine import EndPhase, Move, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes
from redwinter.engine.queries.counters import ENEMY, PEOPLE
from redwinter.engine.queries.umpire import FlipCounters
from redwinter.net.connection import create_game
from redwinter.net.links import parse_link
from redwinter.net.my_games import MyGame, entry_for, my_games
from redwinter.net.own_server import OWN_SERVER
from redwinter.storage import library
from redwinter.ui.play.online import OnlineGameScreen
from redwinter.ui.screens.end import EndScreen
from redwinter.ui.shared import routes
from redwinter.ui.shared.invitations import after_any_warning
from tests.net.served import PATIENCE, Served
from tests.net.test_playing import STEP, skirmish
from tools.server_process import LOOPBACK


class Online:
    def __init__(self, driver, served):
        self.driver, self.served = driver, served

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.driver.texts()
            self.driver.step(0.05)
            for seat in self.served.seats:
                seat.poll()
            time.sleep(0.002)

    def sees(self, text):
        self.until(lambda: self.driver.shows(text))
        assert self.driver.problems() == []

    def click(self, name):
        camera = self.driver.app.board.camera
        camera.centre_on(parse_hex(name), smooth=False)
        self.driver.click(camera.viewport.center)

    def join(self, link):
        self.driver.app.go(routes.ToJoining(entry_for(link)))
        self.until(lambda: isinstance(self.driver.screen, OnlineGameScreen))
        return self.driver.screen

    def start(self, side="soviet", **more):
        """Returns the opponent's seat."""
        (self.links,) = self.served.plant(skirmish(**more))
        other = self.served.seat(self.links["finnish" if side == "soviet" else "soviet"])
        self.join(self.links[side])
        return other


@pytest.fixture
def online(driver, tmp_path):
    with Served(tmp_path / "server") as served:
        served.callback(OWN_SERVER.stop)
        served.callback(driver.app.home)
        yield Online(driver, served)


def test_hosting_shows_a_link_that_works_and_the_list_says_whose_move_it_is(driver, online):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    driver.click("Play online")
    driver.click("Host a game")
    driver.press("Enter")
    online.sees("This computer holds the dice")
    driver.screen.port, driver.screen.clock = str(port), 1
    driver.click("Create the game")
    online.sees("Send the link")
    friend = online.served.seat(parse_link(next(t for t in driver.texts() if t.startswith("ws://"))))
    friend.set_name("Aaro 8.2 <b>")
    driver.press("Enter")
    online.sees("is here")
    assert any(text.startswith(("15:00", "14:5")) for text in driver.texts())
    assert driver.screen.session.seated != friend.viewer != "watcher"

    driver.app.home()
    OWN_SERVER.stop()  # as when the program ends
    driver.step()
    driver.click("Play online")
    online.sees("against Aaro 8.2 <b>")
    assert driver.shows("Your move") == (friend.waiting_for != friend.viewer)


def test_a_pasted_link_joins_and_a_bad_one_says_why(driver, online):
    link = online.served.create()["finnish"]
    driver.click("Play online")
    driver.click("Join")
    driver.type(str(link)[:-1])
    online.sees("cut short")
    driver.type("1" if link.token.endswith("0") else "0")
    driver.click("Join the game")
    online.sees("no game with that link")
    assert my_games() == ([], [])
    driver.click("Give up")
    driver.click("Join")
    driver.type(f" {link}\n")
    driver.press("Enter")
    online.until(lambda: isinstance(driver.screen, OnlineGameScreen))
    assert [game.link for game in my_games()[0]] == [link]


def test_a_player_who_was_sent_his_link_can_change_it_even_if_the_server_then_stops(driver, online):
    sent = online.served.create()["finnish"]
    online.join(sent)
    online.sees("link's sender")
    assert not driver.shows("Read the briefing")
    online.until(lambda: not driver.screen.session.remote.has_unanswered)
    driver.click("My link")
    online.sees(str(sent))
    online.served.stop()
    driver.click("Change my link")
    online.sees("It keeps trying")
    driver.click("Give up")
    online.served.start()
    screen = online.join(sent)  # the list knows what became of it
    ((kept,), _) = my_games()
    assert (screen.session.seated, kept.link) == ("finnish", screen.session.remote.link)
    assert "no game with that link" in str(online.served.seat(sent).trouble)
    assert not driver.shows("link's sender")


def test_a_changed_scenario_under_a_known_title_is_pointed_out(driver, online):
    longer = load_scenario("17.7").model_copy(update={"last_turn": load_scenario("17.7").last_turn + 1})
    online.join(create_game(online.served.start().address, longer)["finnish"])
    online.sees("Read the briefing")


def test_plain_text_to_another_machine_needs_consent(driver):
    connected = []
    after_any_warning(driver.app, "ws://example.invalid", lambda: connected.append(True))
    driver.step()
    assert driver.shows("is not encrypted")
    driver.press("Enter")
    assert (connected, driver.app.dialogs) == ([], [])


def test_a_damaged_entry_is_named_and_kept(driver):
    (entry := MyGame(address=f"ws://{LOOPBACK}/{'0' * 32}")).save()
    entry.path.write_text("{")
    assert my_games() == ([], [entry.path])


def test_moves_go_both_ways_are_animated_and_survive_a_lost_connection(driver, online):
    driver.app.settings.animation = "normal"
    finn = online.start(options=["20.7"])
    online.until(lambda: driver.screen.mode)
    assert "both have agreed" in driver.control("Advise me").disabled
    online.served.stop()
    online.sees("Reconnecting")
    online.click("O22")
    online.click("O21")
    online.sees("will be sent when the connection is back")
    online.served.start()
    online.until(lambda: parse_hex("O21") in finn.view.stacks["soviet"] and driver.screen.mode)
    driver.press("Ctrl+Z")
    online.until(lambda: parse_hex("O21") not in finn.view.stacks["soviet"] and driver.screen.mode)
    driver.screen.submit(EndPhase())
    online.until(lambda: finn.decision)
    online.sees("Waiting for the Finns")
    while finn.decision.kind != "action":
        finn.submit(finn.decision.default)
        online.until(lambda: finn.decision)
    finn.submit(Move(("1/1/JR16", "2/1/JR16"), hexes("E14")))
    animations = driver.screen.session.animations
    online.until(lambda: animations.current and isinstance(animations.current.event, ev.Moved))
    assert animations.current.event.units == ("1/1/JR16", "?")


def test_moves_that_were_missed_are_played_back(driver, online):
    driver.app.settings.animation = "slow"
    soviet = online.start("finnish")
    driver.app.home()
    soviet.submit(STEP)
    online.until(lambda: not soviet.has_unanswered)
    animations = online.join(online.links["finnish"]).session.animations
    online.until(lambda: animations.current)
    assert animations.current.event.hex == parse_hex("O21")


def test_chat_orders_and_requests(driver, online):
    finn = online.start()
    finn.say("See rule 8.2, **now**")
    online.sees("Chat (1)")
    driver.press("Ctrl+M")
    driver.type("No")
    driver.press("Enter")
    online.until(lambda: [line.text for line in finn.chat][1:] == ["No"])
    assert (driver.shows("8.2, **now**"), "8.2" in driver.labels()) == (True, False)
    driver.press("Esc", "Ctrl+D")
    driver.click("Follow orders")
    online.click("O22")
    driver.click("Give ground")
    remote = driver.screen.session.remote
    online.until(lambda: remote.players.defence and remote.players.defence.hexes)
    assert remote.players.defence.at(parse_hex("O22")).ground == "give_ground"
    assert (remote.players.defence.general.ground, finn.players.defence) == ("hold_objectives", None)
    assert driver.problems() == []
    driver.click("Done")

    finn.propose(FlipCounters(("1/1/609",), True))
    online.sees("asks for an umpire's change")
    driver.click("Answer")
    online.sees("1/1/609")
    driver.click("Accept")
    online.until(lambda: finn.view.units["1/1/609"].reduced and not remote.players.offer)
    driver.click("Game")
    driver.click("Ask to allow advice")
    online.until(lambda: finn.players.offer)
    finn.answer(finn.players.offer, accept=True)
    online.until(lambda: driver.screen.mode and not driver.control("Advise me").disabled)
    driver.press("Ctrl+T")
    online.sees("Trying it")


def test_only_a_shared_arrow_reaches_the_opponent(driver, online):
    finn = online.start()
    driver.press("Ctrl+N")
    driver.click("Arrow")
    for name in ("O22", "M20", "M20"):
        online.click(name)
    driver.click("The other side can see it")
    for name in ("O21", "L19", "L19"):
        online.click(name)
    online.until(lambda: finn.notes and len(driver.screen.session.remote.notes) == 2)
    assert [note.hexes for note in finn.notes] == [hexes("O21 L19")]


def test_a_win_on_time_can_be_claimed(driver, online, monkeypatch):
    links = online.served.create(clock_minutes=1)
    late = online.served.seat(links["watcher"]).waiting_for
    online.served.seat(links[late])
    online.join(links[ENEMY[late]])
    assert "Claim the win" not in driver.labels()
    monkeypatch.setattr("redwinter.net.referee.time", SimpleNamespace(time=lambda: time.time() + 61))
    driver.screen.session.remote.say("Well?")
    online.sees("has run out of time")
    driver.click("Claim the win")
    online.sees(f"The {PEOPLE[late]} ran out of time")


def test_a_finished_game_shows_its_result_and_is_saved_once(driver, online):
    online.start(options=["20.7"])
    driver.click("Game")
    driver.click("Resign")
    driver.click("Resign")
    online.until(lambda: isinstance(driver.screen, EndScreen))
    online.sees("The Soviets resigned")
    driver.app.home()
    driver.app.go(routes.ToJoining(entry_for(online.links["soviet"])))
    online.until(lambda: isinstance(driver.screen, EndScreen))
    assert not driver.control("Debrief").disabled
    driver.app.pop()
    online.sees("Review")
    assert not driver.screen.session.is_veiled
    assert len(library.saved_games()) == 1


def test_a_watcher_can_only_watch(driver, online):
    (links,) = online.served.plant(skirmish(options=["20.7"]))
    screen = online.join(links["watcher"])
    online.sees("You are watching")
    driver.press("Ctrl+M", "Ctrl+D", "Ctrl+N", "Ctrl+U", "Ctrl+T", "Q", "T", "Esc")
    assert (driver.screen, screen.mode, screen.tools.current, "Game" in driver.labels()) == (
        screen,
        None,
        None,
        False,
    )
