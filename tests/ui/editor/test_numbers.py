"""Numbers are typed as well as stepped."""

import pytest


def enter(driver, label, text):
    driver.click(label)
    driver.type(text)
    driver.press("Enter")
    return driver.screen.draft.scenario


def test_a_number_is_typed_over_stepped_and_undone(editor):
    draft = editor.screen.draft
    editor.click("Scenario")
    editor.tab_to("Minutes")
    for digit in "122":
        editor.type(digit)
    editor.press("Tab")
    assert draft.scenario.minutes == 122
    editor.press("Shift+Tab", "Right", "+")
    editor.type("+")  # as the key itself does
    editor.press("Enter")
    assert (draft.scenario.minutes, editor.app.toasts) == (132, [])
    assert enter(editor, "Last turn", " １２ ").last_turn == 12
    editor.press("Ctrl+Z")
    assert draft.scenario.last_turn != 12
    editor.click("Minutes")
    editor.press("Backspace", "Enter")
    assert draft.scenario.minutes is None
    assert not editor.problems()


@pytest.mark.parametrize("text", ["99", "2.5", " ", "²"])
def test_what_is_no_turn_is_refused(editor, text):
    editor.click("Scenario")
    before = editor.screen.draft.scenario
    assert enter(editor, "Last turn", text) == before
    assert editor.shows("Last turn is left as it was. Type a whole number from 1 to")
