"""A scenario in words, for the chooser and for the briefing during play."""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from redwinter.engine import Scenario
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.victory import special_rules, victory_terms
from redwinter.ui import theme
from redwinter.ui.widgets import Column, Rect, Span, paragraph

_BULLET = re.compile(r"^[ \t]*[-+*][ \t]+", re.MULTILINE)
_WRAPPED = re.compile(r"\n(?![•|]|\d+[.)] )[ \t]*")
"""A line end within a paragraph, unless a list's item or a table's row follows."""


def length_of(scenario: Scenario) -> str:
    turns = scenario.last_turn - scenario.first_turn + 1
    text = f"{turns} {'turn' if turns == 1 else 'turns'}"
    if not scenario.minutes:
        return text
    hours = round(scenario.minutes / 30) / 2
    return f"{text} · about " + (f"{scenario.minutes} minutes" if hours < 2 else f"{hours:g} hours")


def dates_of(scenario: Scenario) -> str:
    first, last = TURNS[scenario.first_turn].day, TURNS[scenario.last_turn].day
    return f"{first if first == last else f'{first}–{last}'} December 1939"


@lru_cache(maxsize=4)
def paragraphs(text: str) -> list[list[Span]]:
    """Blank lines part paragraphs and stars give emphasis. Any other Markdown is shown as it was typed."""
    text = _BULLET.sub("• ", text)
    tokens = MarkdownIt("zero").enable(["emphasis", "escape"]).parse(text)
    return [list(_spans(token.children)) for token in tokens if token.children]


def _spans(tokens: list[Token]) -> Iterator[Span]:
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif text := _WRAPPED.sub(" ", token.content) if token.tag != "br" else "\n":
            yield Span(text, weight="bold" if depth["strong"] else "italic" if depth["em"] else None)


def draw_briefing(column: Column, scenario: Scenario) -> None:
    for spans in paragraphs(scenario.briefing or scenario.summary):
        column.text(spans)
    for heading, lines in (
        ("How to win", victory_terms(scenario)),
        ("Special rules", list(special_rules(scenario))),
    ):
        if lines:
            column.space(6)
            column.heading(heading, size=15)
        for line in lines:
            row = Rect(column.rect.x + 16, column.y, column.rect.w - 16, 0)
            column.ui.dot((row.x - 11, row.y + 10), 2, theme.MUTED)
            column.row(paragraph(column.ui, row, line))
