"""Keyboard layouts. The events are those that X11 sent with each layout set by setxkbmap."""

import pygame
import pytest
from pygame import KMOD_LCTRL as CTRL
from pygame import KMOD_LSHIFT as SHIFT
from pygame import KMOD_RALT as ALTGR

from redwinter.engine import parse_hex
from redwinter.storage import library
from redwinter.ui.widgets import key_name
from tests.ui.play.hands import start

DEAD = 0x40000000
# Key, scancode, modifiers and the text typed.
VOLUME_DOWN, FINNISH_AE, RUSSIAN_ZHE = (1073741953, 129, 0, ""), (228, 52, 0, "ä"), (1078, 51, 0, "ж")
RUSSIAN_S, RUSSIAN_CTRL_A, FRENCH_6 = (1099, 22, 0, "ы"), (1092, 4, CTRL, "ф"), (54, 35, 0, "-")


def fields(stroke):
    return dict(zip(("key", "scancode", "mod", "unicode"), stroke, strict=True))


def strike(driver, stroke):
    driver.time += 1
    driver.post(pygame.KEYDOWN, **fields(stroke))
    if stroke[3]:
        driver.post(pygame.TEXTINPUT, text=stroke[3])
    driver.post(pygame.KEYUP, **fields(stroke))
    driver.step()


@pytest.mark.usefixtures("driver")
def test_keys_are_named_alike_in_every_layout():
    russian = {
        (1091, 8, 0, "у"): "E",
        (1103, 29, CTRL, "я"): "Ctrl+Z",
        (1100, 16, SHIFT, "Ь"): "Shift+M",
        (1093, 47, 0, "х"): "[",
        (1098, 48, 0, "ъ"): "]",
        (55, 36, SHIFT, "?"): "?",
        (46, 56, SHIFT, ","): ",",
        (61, 46, SHIFT, "+"): "+",
    }
    french = {
        (97, 20, 0, "a"): "A",
        (122, 26, CTRL, "\x1a"): "Ctrl+Z",
        (49, 30, 0, "&"): "1",
        (49, 30, SHIFT, "1"): "1",
        (50, 31, 0, "é"): "2",
        FRENCH_6: "6",
        (44, 16, SHIFT, "?"): "?",
        (53, 34, ALTGR, "["): "[",
        (41, 45, ALTGR, "]"): "]",
        (101, 8, ALTGR, "€"): "Alt+E",
    }
    finnish = {
        (43, 45, 0, "+"): "+",
        (43, 45, SHIFT, "?"): "?",
        (45, 56, 0, "-"): "-",
        (56, 37, ALTGR, "["): "[",
        (57, 38, ALTGR | CTRL, "]"): "]",  # AltGr as Windows documents it
        (229, 47, 0, "å"): "[",
        (DEAD, 48, 0, ""): "]",
        FINNISH_AE: "",
        (228, 52, SHIFT, "Ä"): "",
    }
    for layout in (russian, french, finnish):
        assert {each: key_name(pygame.Event(pygame.KEYDOWN, fields(each))) for each in layout} == layout


def test_a_key_with_no_name_presses_nothing(driver):
    hands = start(driver, "17.2")
    driver.click("Menu")
    menu = driver.app.dialogs[-1]
    for stroke in (VOLUME_DOWN, FINNISH_AE, RUSSIAN_ZHE):
        strike(driver, stroke)
    assert (driver.screen, driver.app.dialogs) == (hands.screen, [menu])
    driver.app.home()
    driver.step()
    driver.click("Saved games")
    for stroke in (VOLUME_DOWN, FINNISH_AE, RUSSIAN_ZHE):
        strike(driver, stroke)
    assert driver.control("Delete")
    assert len(library.saved_games()) == 1


@pytest.mark.parametrize("stroke", [(115, 22, 0, "s"), RUSSIAN_S])
def test_s_suggests_at_the_start_of_setup(driver, stroke):
    hands = start(driver, "17.2")
    strike(driver, stroke)
    assert hands.game.view(None).units["Pajari"].hex == parse_hex("O23")


def test_the_french_minus_zooms_out_when_nothing_wants_a_6(driver):
    camera = start(driver, "17.2").screen.board.camera
    before = camera.radius
    strike(driver, FRENCH_6)
    driver.wait(1)
    assert camera.radius == pytest.approx(before / 1.25)


def test_a_box_takes_foreign_letters_but_not_those_of_a_shortcut(driver):
    names = []
    driver.app.ask_text("Name it", "", "Done", names.append)
    driver.step()
    for stroke in (RUSSIAN_ZHE, RUSSIAN_CTRL_A, RUSSIAN_S, FINNISH_AE, (97, 4, CTRL | ALTGR, "ą"), FRENCH_6):
        strike(driver, stroke)
    strike(driver, RUSSIAN_CTRL_A)
    driver.press("Enter")
    assert names == ["ыäą-"]
