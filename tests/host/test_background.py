import multiprocessing
import time

from redwinter.ai.jobs import JobRunner
from redwinter.host.background import Background


def finish(background):
    for _ in range(3000):
        background.poll()
        if not background.running:
            return
        time.sleep(0.02)
    raise AssertionError("it never finished")


def test_a_fault_is_told_and_the_next_calculation_runs():
    background = Background()
    background.start(len)  # a function has no length
    finish(background)
    assert background.result is None
    assert background.fault.startswith("TypeError")
    background.start(callable)
    finish(background)
    background.stop()
    assert (background.result, background.fault) == (True, None)


def own_process(progress):
    return multiprocessing.current_process().pid


def for_a_minute(progress):
    for _ in range(600):
        progress(0.5)
        time.sleep(0.1)


def answer_of(background, work):
    background.start(work)
    finish(background)
    return background.result


def test_a_lent_process_is_shared_and_outlives_a_stop():
    runner = JobRunner()
    first, second = Background(runner), Background(runner)
    process = answer_of(first, own_process)
    first.stop()
    assert answer_of(second, own_process) == process != own_process(None)
    runner.close()


def test_stopping_a_calculation_under_way_lets_the_next_one_run():
    runner = JobRunner()
    slow, waiting = Background(runner), Background(runner)
    slow.start(for_a_minute)
    assert any(slow.poll() or time.sleep(0.02) for _ in range(3000))
    waiting.start(callable)
    slow.stop()
    assert any(waiting.poll() or time.sleep(0.02) for _ in range(2000))
    assert (waiting.result, waiting.fault, slow.running) == (True, None, False)
    runner.close()
