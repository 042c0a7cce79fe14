"""Panels are left standing from frame to frame, which must never show."""

import pygame

from tests.ui.play.hands import start
from tools import scenes


def assert_as_if_drawn_afresh(driver):
    driver.wait(0.5)
    app = driver.app
    shown, texts = pygame.image.tobytes(app.ui.surface, "RGB"), driver.texts()
    app.ui.fill(app.ui.rect, (255, 0, 255))
    app.redraw()
    app.draw()
    assert driver.texts() == texts
    assert pygame.image.tobytes(app.ui.surface, "RGB") == shown


def test_whatever_lay_over_a_panel_leaves_no_trace(driver):
    hands = start(driver, scenes.first_day("action"))
    middle = hands.screen.board.camera.viewport.center
    gestures = (
        lambda: (driver.hover("Briefing"), driver.wait(1), driver.hover(middle)),  # a tooltip on the banner
        lambda: hands.click(min(hands.mode.candidates())),
        lambda: driver.press("Tab"),  # the ring of the focus
        lambda: driver.press("Tab", "Esc"),
        lambda: (driver.press("B"), driver.hover((600, 300)), driver.hover((610, 300))),  # a dimming dialog
        lambda: driver.press("Esc"),
        lambda: driver.press("F1", "Esc"),
        lambda: (driver.app.show_progress("Working", 0.5), driver.hover(middle)),
        lambda: driver.drag(middle, (middle[0] + 90, middle[1] - 70), pygame.BUTTON_MIDDLE),
        lambda: driver.resize((1366, 768)),
    )
    for gesture in gestures:
        gesture()
        assert_as_if_drawn_afresh(driver)
