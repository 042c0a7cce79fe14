"""A turning point in words, for the debrief and for the coach."""

from collections.abc import Callable
from functools import partial

from redwinter.coach.debrief import TurningPoint
from redwinter.ui import theme
from redwinter.ui.widgets import Column, Span


def draw_explanation(column: Column, point: TurningPoint, open_help: Callable[[str], object]) -> None:
    for paragraph in point.why.split("\n"):
        column.text(paragraph, links=False)
    for label, words in point.ways().items():
        column.text([Span(f"{label}: ", weight="semibold"), words], theme.MUTED, links=False)
    if point.tip:
        column.button(f"Tip: {point.tip}", partial(open_help, point.tip.place), style="quiet", align="left")
