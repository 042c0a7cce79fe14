import pygame
import pytest

from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.display import MIN_LAYOUT, scale_for
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets.rich import RULE_NUMBER
from redwinter.ui.widgets.typeset import width_of, wrapped


class Sheet(Screen):
    """A screen that draws what it is given and notes the keys and clicks that reach it."""

    def __init__(self, driver, paint):
        super().__init__(driver.app)
        self.paint, self.events, self.frames = paint, [], 0
        driver.show(self)

    def draw(self, ui):
        self.frames += 1
        ui.fill(ui.rect, theme.BACKGROUND)
        self.paint(ui)

    def handle(self, event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.events.append(event.type)
        return False


def one_button(driver, **more):
    clicks = []

    def click():
        clicks.append(1)
        driver.app.guard()

    return clicks, Sheet(driver, lambda ui: w.button(ui, (20, 20, 200, 32), "Attack", click, **more))


def test_a_button_answers_to_mouse_hotkey_and_focus(driver):
    clicks, sheet = one_button(driver, hotkey="Ctrl+Z")
    driver.click("Attack")
    driver.press("Ctrl+Z", "Tab", "Space", "Enter")
    assert len(clicks) == 4
    assert sheet.events == []


def test_what_no_control_takes_goes_to_the_screen(driver):
    _, sheet = one_button(driver)
    driver.click((600, 400))
    driver.press("Q")
    assert sheet.events == [pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN]


def test_a_double_click_or_held_key_acts_once(driver):
    clicks, _ = one_button(driver, hotkey="Enter")
    driver.click("Attack", times=2)
    assert len(clicks) == 1
    driver.press("Enter", repeats=20)
    assert len(clicks) == 2


def test_releasing_elsewhere_is_no_click(driver):
    clicks, _ = one_button(driver)
    driver.drag("Attack", (600, 400))
    assert clicks == []


def test_a_disabled_button_gives_its_reason_and_links_the_rule(driver):
    clicks, _ = one_button(driver, disabled="It is next to the enemy. (13.3)")
    driver.hover("Attack")
    driver.wait(0.5)
    assert driver.shows("next to the enemy")
    driver.click("Attack")
    assert clicks == []
    assert driver.control("13.3").on_click


@pytest.mark.parametrize("corner", [(0, 0), (1250, 0), (0, 700), (1250, 700)])
def test_a_tooltip_stays_inside_the_window(driver, corner):
    Sheet(driver, lambda ui: ui.region((*corner, 30, 20), "spot", tooltip="many words " * 20))
    driver.hover("spot")
    driver.wait(0.5)
    assert driver.app.ui.rect.contains(dict(driver.app.ui.texts)["many words " * 20])


def test_a_dialog_takes_all_input_until_closed(driver):
    clicks, sheet = one_button(driver, hotkey="A")
    answers = []
    driver.app.ask("Sure?", "Really.", w.Choice("No"), w.Choice("Yes", lambda: answers.append("yes"), True))
    driver.click((30, 30))
    driver.press("A", "Enter", "A")
    assert (answers, clicks, sheet.events) == (["yes"], [1], [])


def test_typing_edits_and_triggers_no_hotkey(driver):
    names = []
    clicks, _ = one_button(driver, hotkey="A")
    driver.app.ask_text("Name it", "old", "Save", names.append)
    driver.type("Tolvajärvx\0")
    driver.press("Backspace", "Backspace", "A")
    driver.type("i")
    driver.press("Home", "Shift+Right")
    driver.type("t")
    driver.press("Enter")
    assert (names, clicks) == (["tolvajärvi"], [])


def test_the_cursor_crosses_the_lines_of_a_text_box(driver):
    texts = ["one\ntwo"]
    Sheet(
        driver,
        lambda ui: w.text_input(ui, (20, 20, 300, 120), "Briefing", texts[-1], texts.append, multiline=True),
    )
    driver.click("Briefing")
    driver.press("Home", "Up", "End", "Enter")
    driver.type("and")
    assert texts[-1] == "one\nand\ntwo"


def test_a_slider_and_a_stepper_keep_to_their_range(driver):
    values = [5]

    def paint(ui):
        w.slider(ui, (20, 20, 200, 30), "Volume", values[-1], 0, 10, values.append)
        w.stepper(ui, (20, 60, 200, 30), "Bid", values[-1], 0, 10, values.append)

    Sheet(driver, paint)
    driver.drag("Volume", (900, 30))
    driver.click("Bid +")
    assert values[-1] == 10
    driver.click("Bid −")
    driver.press("Tab", "Left")
    assert values[-1] == 8


def test_tab_scrolls_a_control_into_view(driver):
    def paint(ui):
        with w.scroll(ui, (20, 20, 300, 200), "list") as column:
            for number in range(20):
                column.button(f"Row {number}", print)

    Sheet(driver, paint)
    assert not driver.shows("Row 19")
    driver.press("Shift+Tab")
    assert driver.shows("Row 19")


def test_a_long_list_draws_only_what_shows_and_follows_its_end(driver):
    lines = [f"line {number}" for number in range(5000)]

    def paint(ui):
        w.virtual_list(
            ui, (20, 20, 300, 200), "log", len(lines), 20, lambda i, r: ui.text(r, lines[i]), follow=True
        )

    Sheet(driver, paint)
    assert driver.texts() == lines[-10:]
    lines.append("new")
    driver.hover((50, 50))
    assert driver.texts()[-1] == "new"
    driver.wheel(3)
    shown = driver.texts()
    lines.append("newer")
    driver.hover((51, 50))
    assert driver.texts() == shown


def test_layout_faults_are_listed(driver):
    def paint(ui):
        ui.text((0, 0, 30, 20), "Far too long to fit")
        w.button(ui, (20, 40, 100, 30), "A", print)
        w.button(ui, (80, 40, 100, 30), "B", print)
        w.button(ui, (1250, 40, 100, 30), "C", print)

    Sheet(driver, paint)
    assert driver.problems() == ["clipped: Far too long to fit", "outside the window: C", "overlap: A and B"]


def test_an_idle_window_draws_nothing(driver):
    _, sheet = one_button(driver)
    before = sheet.frames
    driver.wait(3)
    assert sheet.frames == before


@pytest.mark.parametrize("pixels", [(1280, 720), (1920, 1080), (3840, 2160), (900, 1400)])
@pytest.mark.parametrize("percent", [75, 100, 200])
def test_no_scale_crowds_the_layout(pixels, percent):
    scale = scale_for(pixels, 1, percent)
    assert all(round(side / scale) >= least for side, least in zip(pixels, MIN_LAYOUT, strict=True))


def test_figures_are_not_taken_for_rule_numbers():
    text = "See 8.2, (12.4.3) and 20.10. It is 7.5% or 4.5 VP, +3.5, in version 1.0.0, with (4) guns (15)."
    assert RULE_NUMBER.findall(text) == ["8.2", "12.4.3", "20.10", "15"]


def test_wrapping_loses_nothing_and_never_runs_over_even_where_a_word_spans_runs():
    texts = ("After the change of stance (", "17.1", "), see /a/very/long/path/without/any/spaces")
    for width in range(60, 300, 3):
        lines = wrapped(tuple((text, "regular") for text in texts), 14, width)
        written = ["".join(piece.text for piece in line) for line in lines]
        assert "".join(written) == "".join(texts)
        assert any("(17.1)," in line for line in written)
        assert all(width_of(line.rstrip(), 14, "regular") <= width + 2 for line in written)


def test_a_letter_with_a_tail_does_not_lift_its_line(driver):
    def top_of(text, size):
        ui = driver.app.ui
        ui.surface.fill("black")
        ui.text((0, 0, 100, 34), text, (255, 255, 255), size)
        ink = pygame.mask.from_threshold(ui.surface.subsurface(0, 0, 8, 34), "white", (128, 128, 128))
        return min(rect.top for rect in ink.get_bounding_rects())

    assert all(top_of("Hg", size) == top_of("H", size) for size in range(11, 20))
