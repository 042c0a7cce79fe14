import multiprocessing
import subprocess
import sys
import time

import pytest

from redwinter.ai import Advice, make_player
from redwinter.ai.thinker import Thinker, _checked
from redwinter.engine import Game, Recover, load_scenario


@pytest.fixture
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


@pytest.fixture(scope="module")
def decision():
    return Game.new(load_scenario("17.16"), 1).decision


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def workers():
    return [p for p in multiprocessing.active_children() if p.name == "redwinter-jobs"]


def test_only_the_newest_question_is_answered_and_a_fault_ends_in_the_default(thinker, decision):
    thinker.ask(decision, "random", 1)
    thinker.ask(decision, "easy", 5)
    assert until(thinker.poll) == make_player("easy", 5).advise(decision)
    assert thinker.poll() is None

    thinker.ask(decision, "random", 1)
    thinker.cancel()
    assert thinker.poll() is None

    thinker.ask(decision, "no such level")
    advice = until(thinker.poll)
    assert advice.command == decision.default
    assert "no such level" in advice.fault


def kill_the_next(known):
    """While it is still starting."""
    [worker] = until(lambda: [p for p in workers() if p not in known])
    worker.kill()
    return [*known, worker]


def test_a_dead_process_is_started_again_and_asked_again_once(thinker, decision):
    before = workers()
    thinker.ask(decision, "random", 1)
    known = kill_the_next(before)
    assert until(thinker.poll) == make_player("random", 1).advise(decision)

    known = kill_the_next(known)
    thinker.ask(decision, "random", 1)
    kill_the_next(known)
    assert "process ended" in until(thinker.poll).fault

    thinker.ask(decision, "random", 1)
    assert until(thinker.poll).fault is None
    thinker.close()
    until(lambda: all(p in before for p in workers()))


def test_a_stuck_process_ends_in_the_default(decision):
    thinker = Thinker(patience=0)
    thinker.ask(decision, "hard", 1)
    assert "too long" in until(thinker.poll).fault
    thinker.close()


def test_an_illegal_answer_ends_in_the_default(decision):
    advice = _checked(decision, Advice(Recover("1/PPP7"), "Not during the setup."))
    assert advice.command == decision.default
    assert "refused" in advice.fault


def test_thinking_needs_no_pygame():
    check = "import sys, redwinter.ai.thinker; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
