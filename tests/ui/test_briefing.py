"""A briefing shows every word that its author typed."""

import pytest

from redwinter.ui.shared.briefing import paragraphs


def shown(text):
    return ["".join(span.text for span in spans) for spans in paragraphs(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Hold the bridge <at any cost> until dusk.",
        "<div>Hold</div> &amp; <!-- wait -->",
        "[Orders]: Attack",
        "![map](north.png) [road](M16)",
        "| Turn | Arrives |\n|---|---|\n| 3 | 2/609 | by the road |",
        "1. Dig\n2. Wait",
        "> " * 500 + "Hold",
        "*" * 5000,
    ],
    ids=range(8),
)
def test_markup_is_shown_as_typed(text):
    assert shown(text) == [text]


def test_paragraphs_lists_and_bold():
    text = "**Finns:** hold\nthe line.\n\n- dig\n* wait"
    assert shown(text) == ["Finns: hold the line.", "• dig\n• wait"]
    assert [span.weight for span in paragraphs(text)[0]] == ["bold", None]


def test_thousands_of_stars_round_a_word():
    assert shown("*" * 5000 + "Hold" + "*" * 5000) == ["Hold"]
