"""Wrapped text in mixed styles, with parts that can be clicked. Rule numbers become links by themselves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from redwinter.ui import theme
from redwinter.ui.theme import Colour, Weight
from redwinter.ui.widgets import typeset
from redwinter.ui.widgets.canvas import Align, AnyRect, Rect
from redwinter.ui.widgets.core import Action, Ui

# Chapters 3 to 21. A figure with a unit after it ("7.5%", "4.5 VP", "3.2 s") is not a rule.
# A whole chapter counts only in brackets at the end of a clause, and a house rule only in brackets,
# since H1 to H10 are also hexes.
RULE_NUMBER = re.compile(
    r"(?<![\w.+−$])(?:[3-9]|1\d|2[01])(?:\.\d{1,2}){1,3}(?![\w%]|\.\d| ?(?:VPs?|MP|ms|s|MB|km|steps?)\b)"
    r"|(?<=\()(?:[3-9]|1\d|2[01])(?=\)(?:[.;,]|$))"
    r"|(?<=\()H(?:10|[1-9])(?=\))"
)
LEADING = 1.42


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of text. What it leaves as None it takes from the text around it."""

    text: str
    colour: Colour | None = None
    weight: Weight | None = None
    on_click: Action | None = None
    on_hover: Action | None = None  # called while drawing, in each frame that the pointer is on it
    tooltip: str = ""
    fill: Colour | None = None
    focusable: bool = False
    plain: bool = False  # numbers in it are not rules


Text = str | Sequence[str | Span]


def _spans(text: Text) -> list[Span]:
    return [
        Span(part) if isinstance(part, str) else part for part in ([text] if isinstance(text, str) else text)
    ]


def _linked(ui: Ui, spans: list[Span]) -> list[Span]:
    parts = []
    for span in spans:
        start = 0
        for found in () if span.on_click or span.plain else RULE_NUMBER.finditer(span.text):
            parts.append(replace(span, text=span.text[start : found.start()]))
            parts.append(
                replace(span, text=found[0], colour=theme.LINK, on_click=partial(ui.open_help, found[0]))
            )
            start = found.end()
        parts.append(replace(span, text=span.text[start:]) if start else span)
    return parts


def _lines(
    ui: Ui, spans: list[Span], width: float, size: float, weight: Weight
) -> tuple[tuple[typeset.TextPiece, ...], ...]:
    runs = tuple((span.text, span.weight or weight) for span in spans)
    return typeset.wrapped(runs, ui.dots(size), ui.dots(width))


def paragraph_height(
    ui: Ui,
    width: float,
    text: Text,
    size: float = theme.BODY,
    weight: Weight = "regular",
    *,
    links: bool = True,
) -> float:
    spans = _linked(ui, _spans(text)) if links else _spans(text)
    return len(_lines(ui, spans, width, size, weight)) * size * LEADING


def paragraph(
    ui: Ui,
    area: AnyRect,
    text: Text,
    colour: Colour = theme.TEXT,
    size: float = theme.BODY,
    weight: Weight = "regular",
    align: Align = "left",
    *,
    links: bool = True,
) -> float:
    """Wrap text from the top of the area down, and return the height that it took.

    An area with a height drops the lines that do not fit, as a layout fault; one of height 0 has no limit.
    """
    rect = Rect(area)
    spans = _linked(ui, _spans(text)) if links else _spans(text)
    lines, leading = _lines(ui, spans, rect.w, size, weight), size * LEADING
    whole = "".join(span.text for span in spans)
    if rect.h and len(lines) > (room := max(1, int(rect.h / leading + 0.25))):
        lines = lines[:room]
        ui.clipped.append(whole)
    rect.h = len(lines) * leading
    if ui.visible.colliderect(rect):
        ui.texts.append((whole, rect))
    for number, line in enumerate(lines):
        spare = rect.w - (line[-1].x + line[-1].width) / ui.scale if line else 0
        left = rect.x + {"left": 0, "centre": spare / 2, "right": spare}[align]
        for piece in line:
            span = spans[piece.run]
            box = Rect(left + piece.x / ui.scale, rect.y + number * leading, piece.width / ui.scale, leading)
            if ui.visible.colliderect(box):
                _draw_piece(ui, box, piece.text, span, span.colour or colour, size, span.weight or weight)
    return rect.h


def _draw_piece(
    ui: Ui, box: Rect, text: str, span: Span, colour: Colour, size: float, weight: Weight
) -> None:
    if span.fill:
        ui.fill(box.inflate(2, -2), span.fill, 3)
    ui.write(box, text, colour, size, weight)
    if span.on_click or span.on_hover or span.tooltip:
        focusable = span.focusable and span.on_click is not None
        control = ui.region(box, span.text, span.on_click, tooltip=span.tooltip, focusable=focusable)
        if control.hovered and span.on_click:
            ui.fill((box.x, box.bottom - 2, box.w, 1), colour)
        if control.hovered and span.on_hover:
            span.on_hover()
