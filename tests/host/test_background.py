import time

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
