"""Names in other scripts. The system's fonts are replaced by one made here, whose letters are plain bars."""

import subprocess
import sys

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from redwinter.ui.widgets import fallback, typeset

ALEF, BET, BEH, FATHA, MIDDLE = "א", "ב", "ب", "\u064e", "中"
SIZE, WHITE = 20, (255, 255, 255)
# Each glyph's letter, width and height, in twentieths of the size: so in pixels.
BARS = {
    ".notdef": ("", 7, 7),
    "alef": (ALEF, 10, 12),
    "bet": (BET, 10, 4),
    "beh": (BEH, 16, 6),
    "beh.init": ("", 5, 6),
    "fatha": (FATHA, 0, 0),
    "middle": (MIDDLE, 20, 14),
}


@pytest.fixture(scope="module")
def font_file(tmp_path_factory):
    def bar(width, height):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in ((0, height * 50), (width * 50, height * 50), (width * 50, 0)):
            pen.lineTo(corner)
        pen.closePath()
        return pen.glyph()

    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(BARS))
    builder.setupCharacterMap({ord(letter): name for name, (letter, _, _) in BARS.items() if letter})
    builder.setupGlyf({name: bar(width, height) for name, (_, width, height) in BARS.items()})
    builder.setupHorizontalMetrics({name: (width * 50, 0) for name, (_, width, _) in BARS.items()})
    builder.setupHorizontalHeader(ascent=1200, descent=-400)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupPost()
    builder.addOpenTypeFeatures("languagesystem arab dflt; feature init { sub beh by beh.init; } init;")
    builder.save(path := tmp_path_factory.mktemp("fonts") / "bars.ttf")
    return str(path)


@pytest.fixture(autouse=True)
def system_fonts(font_file, monkeypatch):
    fonts = {"DejaVu Sans": font_file, "Segoe UI": __file__, "Geeza Pro": font_file + ".gone"}
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold: fonts.get(name))
    caches = (fallback._face_of, typeset.width_of, typeset.rendered, typeset.caret_x, typeset.shortened)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


def width(text):
    return typeset.width_of(text, SIZE, "regular")


def ink(text, left, right):
    picture = typeset.rendered(text, SIZE, "regular", WHITE)
    return (
        picture.subsurface(left, 0, right - left, picture.height)
        .get_bounding_rect(128)
        .move(0, -picture.height // 2)
    )


def test_a_missing_letter_comes_from_the_system_and_stands_on_the_baseline():
    assert width(f"H{MIDDLE}") == width("H") + 20
    letter = ink(f"H{MIDDLE}", width("H"), width("H") + 20)
    assert (letter.size, letter.bottom) == ((20, 14), ink("H", 0, width("H")).bottom)


def test_hebrew_is_drawn_from_the_right():
    assert (ink(ALEF + BET, 0, 9).h, ink(ALEF + BET, 11, 20).h) == (4, 12)


def test_arabic_letters_join_across_a_vowel_but_not_across_a_non_joiner():
    assert [width(BEH + between + BEH) for between in ("", FATHA, "\u200c")] == [21, 21, 32]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (f"Saved {ALEF} {BET}.", ["Saved ", BET, " ", ALEF, "."]),
        (f"{ALEF}{BET} 17.2!", ["!17.2 ", ALEF + BET]),
        (f"{ALEF} ({BET})", ["(", BET, ") ", ALEF]),
        (f"{MIDDLE} (2)", [MIDDLE, " (2)"]),
    ],
)
def test_words_numbers_and_brackets_keep_their_order(text, runs):
    assert [run.text for run in fallback.runs_of(text, SIZE, "regular")] == runs


def test_the_caret_moves_leftwards_through_hebrew():
    assert [typeset.caret_x(ALEF + BET, at, SIZE, "regular") for at in range(3)] == [20, 10, 0]
    assert [typeset.caret_near(ALEF + BET, x, SIZE, "regular") for x in (19, 12, 1)] == [0, 1, 2]


@pytest.mark.parametrize(
    "text", ["\u2067a\u202e)\u2069", "\ufe00(\ufe01", "😀\ufe0f\u200d", "\U0010ffff\u0378\x85"]
)
def test_odd_text_is_drawn_as_wide_as_it_measures(text):
    assert typeset.rendered(text + ALEF, SIZE, "bold", WHITE).width == typeset.width_of(
        text + ALEF, SIZE, "bold"
    )


def test_latin_and_cyrillic_text_does_not_load_the_fallback():
    program = (
        "import sys; from redwinter.ui.widgets import typeset; typeset.width_of('Ä · Зима −', 14, 'bold');"
        "sys.exit('fontTools' in sys.modules)"
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", program.encode("ascii", "backslashreplace").decode()]
        ).returncode
        == 0
    )


def ask(driver, value):
    names = []
    driver.app.ask_text("Name it", value, "Done", names.append)
    driver.step()
    return names


def compose(driver, text):
    driver.post(pygame.TEXTEDITING, text=text, start=len(text), length=0)
    driver.step()


def test_arrows_follow_the_direction_of_the_line(driver):
    names = ask(driver, ALEF + BET)
    driver.press("Home", "Left", "Backspace", "Enter")
    assert names == [BET]


def test_a_composition_is_shown_and_keeps_its_keys_until_it_is_chosen(driver, monkeypatch):
    spots = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", spots.append)
    driver.resize((2400, 1350))
    names = ask(driver, "My ")
    driver.press("End")
    box, start = driver.app.ui.px(driver.control("Name").rect), spots[-1]
    compose(driver, "zhong")
    assert box.contains(spots[-1])
    assert spots[-1].x - start.x == pytest.approx(driver.app.ui.measure("zhong") * 1.5, abs=2)
    driver.press("Backspace", "Esc", "Enter")
    driver.type(MIDDLE)
    driver.press("Enter")
    assert names == [f"My {MIDDLE}"]


def test_a_composition_that_is_left_frees_the_keys(driver):
    names = ask(driver, "Old")
    compose(driver, "zhong")
    driver.click((5, 5))
    driver.press("Enter")
    assert names == ["Old"]
    compose(driver, "n")
    assert driver.shows("input method is taking the keys")
