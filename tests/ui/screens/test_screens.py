"""The screens around a game, worked through posted events. The play screen has tests of its own."""

import errno
import socket
import threading
import time
from random import Random

import pytest

from redwinter.engine import load_scenario
from redwinter.engine.queries.victory import score_lines
from redwinter.learning.path import path_steps
from redwinter.storage import folders, library
from redwinter.storage.settings import load_settings
from redwinter.ui.screens.end import EndScreen
from redwinter.ui.shared import desktop, routes
from tests.storage.games import started


@pytest.fixture
def begun(driver, monkeypatch):
    """The matches that the window has been told to play."""
    matches, go = [], driver.app.go
    monkeypatch.setattr(
        driver.app, "go", lambda to: matches.append(to.match) if isinstance(to, routes.ToGame) else go(to)
    )
    return matches


@pytest.fixture
def sealed(monkeypatch):
    """No socket connects or listens, no name is looked up, and no other program opens. Lists the attempts."""
    attempts, older_threads = [], set(threading.enumerate())

    def refuse(*arguments, **_):
        attempts.append(arguments[-1])
        raise OSError(errno.ENETDOWN, "this test has no network")

    for name in ("bind", "listen", "connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(desktop, "launch", attempts.append)
    yield attempts
    # A request still on its way must meet the refusal, not the real socket.
    for thread in set(threading.enumerate()) - older_threads:
        thread.join(30)


def choose(driver, title):
    driver.click("New game")
    driver.click(title)
    driver.press("Enter")


def test_a_game_against_the_computer_with_the_designers_five(driver, begun):
    choose(driver, "The First Day")
    for label in ("Designer's five", "Friction Fire", "Field kitchens", "Allow take-backs"):
        driver.click(label)
    driver.click("Hard", nth=1)
    driver.press("Enter")
    [match] = begun
    assert match.game.scenario.id == "17.2"
    assert match.game.options == {"20.1", "20.2", "20.4", "20.6", "20.10"}
    assert (match.players, match.take_backs) == ({"soviet": "human", "finnish": "hard"}, True)


def test_the_higher_sealed_bid_chooses_and_pays_the_other_side(driver, begun):
    choose(driver, "The First Day")
    driver.click("Two players")
    driver.click("Bid for sides")
    driver.press("Enter")
    for bid in ("6", "6", "13", "47"):
        driver.type(bid)
        assert bid not in driver.texts()
        driver.press("Enter")
    assert driver.shows("Player 2 chooses")
    driver.click("Play the Soviets")
    assert begun[0].game.view(None).bid_vps == {"finnish": 47, "soviet": 0}


def test_a_tournament_has_a_die_two_hours_tie_breaks_and_no_take_backs(driver, begun):
    choose(driver, "The First Day")
    driver.click("Allow take-backs")
    driver.click("Tournament")
    driver.press("Enter", "Enter")
    rolls = [text for text in driver.texts() if text.startswith(("Player 1:", "Player 2:"))]
    assert driver.shows(f"{max(rolls, key=lambda text: text[-1])[:8]} chooses")
    driver.click("Play the Finns")
    [match] = begun
    assert (match.time_limit, match.take_backs, set(match.players.values())) == (7200, False, {"human"})
    assert "tie_breaks" in match.game.view(None).facts


def test_a_bad_scenario_file_is_listed_with_its_error_beside_the_good(driver, begun):
    folders.scenarios().mkdir(parents=True)
    (folders.scenarios() / "bad.toml").write_text('extends = "17.7"\ntitel = "Bad"')
    (folders.scenarios() / "good.toml").write_text('extends = "17.7"\ntitle = "Mine"')
    choose(driver, "bad.toml")
    assert driver.shows("titel")
    driver.press("Down", "Enter", "Enter")
    assert begun[0].game.scenario.title == "Mine"


def test_many_scenario_files_are_read_after_the_list_has_opened(driver, begun):
    folders.scenarios().mkdir(parents=True)
    for number in range(9):
        (folders.scenarios() / f"{number}.toml").write_text(f'extends = "17.7"\ntitle = "Mine {number}"')
    driver.press("N")
    assert "8.toml" in driver.labels()
    driver.until(lambda: not driver.screen.animating, limit=9)
    driver.click("Mine 8")
    driver.press("Enter", "Enter")
    assert begun[0].game.scenario.title == "Mine 8"


def test_continue_opens_the_last_game(driver, begun):
    match = started(9)
    driver.screen.resumed()
    driver.press("Enter")
    assert begun[0].game.record() == match.game.record()


def test_dropping_files_on_the_window(driver, begun, tmp_path):
    save = started(4).save_as("sent")
    driver.drop(save)
    assert begun[0].name == "sent"
    (scenario := tmp_path / "x.toml").write_text('extends = "17.7"\ntitle = "Dropped"')
    driver.drop(scenario)
    assert "Dropped" in driver.texts()
    save.write_text("{")
    driver.drop(save)
    assert driver.shows("sent.redwinter: it is cut short")


def test_renaming_deleting_and_undoing_in_the_list(driver, begun):
    started(4, name="older").close()
    started(4, name="newer").close()
    driver.click("Saved games")
    driver.click("Rename")
    driver.type("Yö")
    driver.press("Enter")
    driver.click("Delete", times=2)
    assert [entry.name for entry in library.saved_games()] == ["older"]
    driver.press("Ctrl+Z")
    driver.click("Open")
    assert begun[0].name == "Yö"


def test_settings_take_effect_and_are_kept(driver):
    driver.click("Settings")
    for label in ("Scale −", "Instant", "Mute"):
        driver.click(label)
    driver.click("Hold", nth=1)
    kept, _ = load_settings()
    assert (kept.scale, kept.animation, kept.soviet_orders.support) == (75, "instant", "hold")
    assert (driver.app.ui.scale, driver.app.sounds.muted) == (0.75, True)


def test_the_end_screen_gives_the_verdict_the_score_a_report_and_the_next_day(driver, begun):
    match = started(-1, "17.2")
    driver.show(EndScreen(driver.app, match))
    assert driver.shows(match.game.outcome.reason)
    assert all(driver.shows(line.label) for line in score_lines(match.game.view(None)))
    assert driver.problems() == []
    driver.click("Battle report")
    driver.click("Leave the debrief out")
    assert [path.name for path in folders.reports().iterdir()] == ["The First Day.html"]
    driver.press("Esc")
    driver.click("Carry on")
    assert (begun[0].game.scenario.id, begun[0].game.view(None).turn) == ("17.3", 6)


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 200), ((1920, 1080), 75), ((1024, 1200), 100)])
def test_nothing_is_clipped(driver, size, scale):
    started(4)
    driver.screen.resumed()
    driver.app.settings.scale = scale
    driver.resize(size)
    for key in ("Tab", "N", "Enter", "Esc", "Esc", "L", "Esc", "S", "Esc", "F1"):
        driver.press(key)
        assert driver.problems() == []


def test_random_clicks_keys_and_resizes_never_crash_or_strand(sealed, driver, begun):
    started(4).save_as("one")
    rng = Random(1)
    keys = [
        "Tab",
        "Shift+Tab",
        "Enter",
        "Space",
        "Esc",
        "Up",
        "Down",
        "Left",
        "End",
        "F1",
        "Ctrl+Z",
        "Backspace",
    ]
    elsewhere = ("Scenario editor", "Open in the editor")
    for _ in range(100):
        controls = [c for c in driver.app.ui.controls if c.exposed and c.label not in elsewhere]
        if rng.random() < 0.6:
            driver.click(driver.app.ui.px(rng.choice(controls).exposed).center, times=rng.choice([1, 2]))
        elif rng.random() < 0.1:
            driver.resize((rng.randint(800, 1400), rng.randint(450, 900)))
        elif not (driver.app.ui.focused and driver.app.ui.focused.label in elsewhere):
            driver.press(rng.choice(keys))
            driver.type("7")
    back_out(driver)
    assert driver.shows("Mark Mokszycki")


def back_out(driver):
    """Esc goes back, except in a puzzle or the tutorial, where it offers to leave."""
    for _ in range(12):
        driver.press("Esc")
        if "Leave" in driver.labels():
            driver.click("Leave")


@pytest.mark.parametrize("step", [0, 1])
def test_the_tutorial_and_a_puzzle_can_be_left(driver, step):
    driver.app.go(routes.ToStep(path_steps()[step]))
    driver.step()
    assert not driver.shows("Mark Mokszycki")
    back_out(driver)
    assert driver.shows("Mark Mokszycki")


def test_hosting_without_a_network_says_so(sealed, driver):
    driver.app.go(routes.ToHosting(load_scenario("17.2")))
    driver.step()
    driver.click("Create the game")
    driver.until(lambda: driver.shows("The game was not created") or time.sleep(0.01))
    assert [host for host, _ in sealed] == ["127.0.0.1"]
