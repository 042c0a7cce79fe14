"""A turning point in words, for the debrief and for the coach."""

from collections.abc import Callable
from functools import partial

from redwinter.coach.debrief import TurningPoint
from redwinter.ui import theme
from redwinter.ui.widgets import Column, Span, button, button_width, cut


def draw_explanation(column: Column, point: TurningPoint, open_help: Callable[[str], object]) -> None:
    for paragraph in point.why.split("\n"):
        column.text(paragraph, links=False)
    for label, words in point.details().items():
        column.text([Span(f"{label}: ", weight="semibold"), words], theme.MUTED, links=False)
    if point.tip:
        label, ui = f"Tip: {point.tip}", column.ui
        button(
            ui,
            cut(column.row(28), "left", button_width(ui, label)),
            label,
            partial(open_help, point.tip.place),
        )
