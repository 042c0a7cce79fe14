"""Wheels and trackpads."""

import sys

import pygame
import pytest

from redwinter.ui.widgets.wheel import Wheel
from tests.ui.play.hands import start


def reports(step, count):
    """What reaches a program of `count` small steps: those that complete a notch."""
    notches = [int(round(step * done, 6)) for done in range(count + 1)]
    return [
        {"x": 0, "y": notches[i + 1] - notches[i], "precise_x": 0.0, "precise_y": step}
        for i in range(count)
        if notches[i + 1] != notches[i]
    ]


def turn(driver, step, count, pause):
    for report in reports(step, count):
        driver.post(pygame.MOUSEWHEEL, **report)
        driver.step(pause)
    driver.wait(1)


@pytest.fixture
def camera(driver, monkeypatch):
    camera = start(driver, "17.1").screen.board.camera
    monkeypatch.setattr("redwinter.ui.widgets.wheel.sys", type("Linux", (), {"platform": "linux"}))
    driver.hover(camera.viewport.center)
    camera.zoom(30 / camera.radius, smooth=False)
    camera.centre = camera.centre[0], 25
    return camera


def test_slow_fingers_pan_as_far_as_quick_ones(driver, camera):
    tops = [camera.origin[1]]
    for step, count, pause in ((0.05, 80, 1), (1.3, 3, 0.02), (-0.1, 70, 0.3)):
        turn(driver, step, count, pause)
        tops.append(camera.origin[1])
    assert [top - tops[0] for top in tops] == [0, 4 * 22, 7 * 22, 0]
    assert camera.radius == pytest.approx(30)


@pytest.mark.parametrize("parts", [1, 4, 8, 15])
def test_a_notch_zooms_as_much_however_finely_the_wheel_reports(driver, camera, parts):
    turn(driver, 1 / parts, 2 * parts, 0.1)
    assert camera.radius == pytest.approx(30 * 1.25**2)


def test_a_burst_zooms_only_a_little(driver, camera):
    turn(driver, 1, 40, 0.002)
    assert 30 * 1.25**2 <= camera.radius < 30 * 1.25**2.5


def test_a_burst_is_drawn_once(driver, camera, monkeypatch):
    frames = []
    monkeypatch.setattr(driver.app, "draw", lambda: frames.append(camera.radius))
    for report in reports(1, 30):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):  # as pygame adds them
            driver.post(kind, pos=driver.pointer, button=pygame.BUTTON_WHEELUP)
        driver.post(pygame.MOUSEWHEEL, **report)
    driver.step()
    assert len(frames) == 1


def test_steps_that_get_through_early_are_not_counted_twice():
    wheel, travel = Wheel(), []
    for notches in (0, 0, 0, 1):
        wheel.read(pygame.Event(pygame.MOUSEWHEEL, x=1, y=notches, precise_x=1.0, precise_y=0.25), 0)
        travel.append(wheel.up)
    assert travel == [0.25] * 4


def test_on_macos_any_fraction_is_a_trackpad(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    wheel = Wheel()
    wheel.read(pygame.Event(pygame.MOUSEWHEEL, reports(0.25, 4)[0]), 0)
    assert wheel.is_trackpad
