"""The puzzle's panel beside the map: what to do, and afterwards the verdict."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from redwinter.engine.queries.counters import PEOPLE
from redwinter.learning.puzzles.attempt import PuzzleVerdict
from redwinter.learning.puzzles.judge import Puzzle, percent
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.widgets import Choice, Column, Rect, Span, Ui, cut
from redwinter.ui.widgets.scrolling import BAR_ROOM

WIDTH: Final = 296
_BUTTON: Final = 32
_NOTE: Final = theme.SMALL + 1
_LUCK: Final = {
    (True, False): "The dice were against you this time. That is no fault of the plan.",
    (False, True): "It worked this time, but you cannot count on such dice.",
}


def draw_card(
    ui: Ui,
    panel: Rect,
    caption: str,
    title: str,
    body: Callable[[Column], object],
    rows: Sequence[Sequence[Choice]],
) -> None:
    ui.panel(panel, theme.WELL)
    panel = panel.inflate(-32, -24)
    foot = cut(panel, "bottom", len(rows) * (_BUTTON + 6) - 6, 8)
    for row in rows:
        cells = w.split(cut(foot, "top", _BUTTON, 6), [choice.width(ui) for choice in row], 6)
        for choice, cell in zip(row, cells, strict=True):
            choice.draw(ui, cell)
    ui.text(cut(panel, "top", 18), caption, theme.MUTED, theme.SMALL)
    ui.text(cut(panel, "top", 28, 6), title, size=theme.HEADING + 1, weight="semibold", may_shorten=True)
    panel.w += BAR_ROOM
    with w.scroll(ui, panel, "puzzle", gap=10) as column:
        body(column)


def draw_task(column: Column, puzzle: Puzzle, shows_hint: bool) -> None:
    terms = puzzle.terms
    column.text([Span(f"You lead the {PEOPLE[puzzle.side]}. ", theme.SIDE_TEXT[puzzle.side])])
    column.text(terms.goal, theme.ACCENT, 15, "semibold")
    if shows_hint:
        column.text([Span("Hint: ", theme.LINK, "semibold"), terms.hint])
    column.text(puzzle.scenario.briefing, theme.MUTED if shows_hint else theme.TEXT)
    needs = "be certain" if terms.needs == 100 else f"work at least {terms.needs} times in 100"
    column.text(
        f"Play one turn. Your plan must {needs}; this try's dice do not count. "
        "Losses, retreats and advances are chosen for you.",
        theme.MUTED,
        _NOTE,
    )


def draw_verdict(column: Column, puzzle: Puzzle, verdict: PuzzleVerdict, is_the_answer: bool) -> None:
    terms = puzzle.terms
    if not is_the_answer:
        word, colour = ("Solved", theme.GOOD) if verdict.passed else ("Not yet", theme.BAD)
        column.text(word, colour, 22, "bold")
    _draw_chance(column, "The answer" if is_the_answer else "Your plan", verdict.chance, puzzle)
    for name, chance in verdict.others:
        _draw_chance(column, name, chance, puzzle)
    column.text(f"Over every roll of the dice. {terms.needs}% passes.", theme.MUTED, theme.SMALL)
    if luck := _LUCK.get((verdict.passed, verdict.reached_goal)):
        column.text(luck, theme.MUTED, _NOTE)
    column.text(terms.lesson if verdict.passed else terms.goal)
    if verdict.passed and terms.read:
        column.text(
            [Span("Read more", theme.LINK, on_click=partial(column.ui.open_help, terms.read), focusable=True)]
        )


def _draw_chance(column: Column, name: str, chance: float, puzzle: Puzzle) -> None:
    ui, row = column.ui, column.row(24)
    bar = cut(row, "bottom", 5)
    ui.text(cut(row, "right", 44), f"{percent(chance)}%", weight="semibold", align="right")
    ui.text(row, name, size=_NOTE, may_shorten=True)
    w.progress_bar(ui, bar, chance, theme.GOOD if puzzle.is_passed_by(chance) else theme.BAD)
    ui.fill((bar.x + (bar.w - 2) * puzzle.terms.needs / 100, bar.y - 1, 2, bar.h + 4), theme.TEXT)
