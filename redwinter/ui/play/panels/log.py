"""The log, whose hexes and units point at the map."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Final

from redwinter.engine.queries.board import HEXES, hex_name
from redwinter.engine.queries.counters import COUNTERS
from redwinter.engine.queries.narration import LogLine
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.panels.pointing import PointAt
from redwinter.ui.widgets import Rect, Span, Ui

_NAMES: Final = sorted(
    {*COUNTERS, *(c.battalion for c in COUNTERS.values() if c.battalion)}, key=lambda n: (-len(n), n)
)
_HEXES: Final = {hex_name(h): h for h in HEXES}
_POINTER: Final = re.compile(
    rf"(?!(?<=\()H(?:10|[1-9])\))"
    rf"(?<![\w/])({'|'.join(map(re.escape, _NAMES))}|[A-X](?:[12]?\d|3[01]))(?![\w/])"
)
"""A unit or a hex; but H1 to H10 in brackets are house rules."""
_COLOURS: Final = {"heading": theme.MUTED, "detail": theme.MUTED, "loss": theme.BAD, "gain": theme.GOOD}
_SIZE: Final = theme.SMALL + 1
_INDENTED: Final = ("detail", "loss", "gain")


class LogPanel:
    def __init__(self, point_at: PointAt) -> None:
        self._point_at = point_at
        self._view: State | None = None
        self._spans = lru_cache(maxsize=256)(self._read)
        self._heights: dict[tuple[str, float, float], float] = {}

    def _read(self, text: str) -> list[Span]:
        """The hexes that a move passed through are there for checking, so they stand back."""
        spans, colour = [], None
        for place, part in enumerate(_POINTER.split(text)):
            colour = theme.FAINT if part == " by " and "→" in text else colour
            if place % 2:
                spans.append(
                    Span(
                        part,
                        colour,
                        on_click=partial(self._point, part, True),
                        on_hover=partial(self._point, part, False),
                    )
                )
            elif part:
                spans.append(Span(part, colour))
        return spans

    def _point(self, name: str, go: bool) -> None:
        units = self._view.units.values() if self._view else ()
        standing = (u.hex for u in units if u.hex and name in (u.id, u.counter.battalion))
        if hex_ := _HEXES.get(name) or next(standing, None):
            self._point_at(hex_, go)

    def draw(self, ui: Ui, rect: Rect, view: State, lines: Sequence[LogLine], index: int) -> None:
        self._view = view
        if len(self._heights) > 2000:
            self._heights.clear()

        def weight(line: LogLine) -> theme.Weight:
            return "semibold" if line.tone in ("heading", "notice") else "regular"

        def height(row: int, width: float) -> float:
            line = lines[row]
            if (key := (line.text, width, ui.scale)) not in self._heights:
                room = width - 14 * (line.tone in _INDENTED)
                text = w.paragraph_height(ui, room, self._spans(line.text), _SIZE, weight(line))
                self._heights[key] = text + (9 if line.tone == "heading" else 2)
            return self._heights[key]

        def draw_row(row: int, cell: Rect) -> None:
            line = lines[row]
            indent, above = 14 * (line.tone in _INDENTED), 7 * (line.tone == "heading")
            colour = (
                theme.SIDE_TEXT[line.side] if above and line.side else _COLOURS.get(line.tone, theme.TEXT)
            )
            w.paragraph(
                ui,
                (cell.x + indent, cell.y + above, cell.w - indent, 0),
                self._spans(line.text),
                colour,
                _SIZE,
                weight(line),
            )

        count = bisect_left(lines, index, key=lambda line: line.event)
        w.virtual_list(ui, rect, "log", count, height, draw_row, follow=True)
