"""A scenario in words, for the chooser and for the briefing during play."""

from functools import lru_cache

from redwinter.engine import Scenario
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.victory import special_rules, victory_terms
from redwinter.ui import theme
from redwinter.ui.shared.manual import parse_page
from redwinter.ui.widgets import Column, Rect, Span, paragraph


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
def _paragraphs(markdown: str) -> list[list[Span]]:
    return [
        [Span(f"{block.bullet} " * bool(block.bullet))]
        + [Span(run.text, weight=run.weight) for cell in block.cells for run in cell]
        for block in parse_page("briefing", markdown).blocks
    ]


def draw_briefing(column: Column, scenario: Scenario) -> None:
    for spans in _paragraphs(scenario.briefing or scenario.summary):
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
