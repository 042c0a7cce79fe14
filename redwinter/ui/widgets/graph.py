"""A line graph."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from redwinter.ui import theme
from redwinter.ui.widgets.canvas import AnyRect, Point, Rect, cut
from redwinter.ui.widgets.core import Ui


class Series(NamedTuple):
    name: str
    colour: theme.Colour
    values: Sequence[float]


def _grid_step(span: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 ... that crosses `span` in four steps."""
    power = 10 ** max(0, math.floor(math.log10(max(1, span / 4))))
    return int(next(factor * power for factor in (1, 2, 5, 10) if factor * power * 4 >= span))


def _marker(ui: Ui, point: Point, number: int, colour: theme.Colour) -> None:
    """Lines take round and square markers in turn, so that colour is not all that tells them apart."""
    ui.fill((point[0] - 3.5, point[1] - 3.5, 7, 7), colour, 0 if number % 2 else 3.5)


def line_graph(
    ui: Ui, area: AnyRect, title: str, labels: Sequence[str], series: Sequence[Series], top: float = 0
) -> None:
    """One value in each series for each of `labels`. The axis reaches `top`. Hovering gives figures."""
    rect = Rect(area)
    legend = cut(rect, "top", 20, 12)
    for number, line in reversed(list(enumerate(series))):
        ui.text(
            cut(legend, "right", ui.measure(line.name, theme.SMALL), 2), line.name, line.colour, theme.SMALL
        )
        _marker(ui, cut(legend, "right", 12, 12).center, number, line.colour)
    ui.text(legend, title, weight="semibold")

    values = [0, top, *(value for line in series for value in line.values)]
    step = _grid_step(max(values) - min(values))
    low, high = math.floor(min(values) / step) * step, max(1, math.ceil(max(values) / step)) * step
    axis, foot = cut(rect, "left", 30, 6), cut(rect, "bottom", 16, 6)
    slot = rect.w / max(1, len(labels))

    def place(index: int, value: float) -> Point:
        return rect.x + slot * (index + 0.5), rect.bottom - rect.h * (value - low) / (high - low)

    for level in range(low, high + 1, step):
        y = place(0, level)[1]
        ui.fill((rect.x, y, rect.w, 1), theme.CONTROL if level else theme.FAINT)
        ui.text((axis.x, y - 8, axis.w, 16), str(level), theme.MUTED, theme.SMALL, align="right")
    every = math.ceil(
        (max((ui.measure(label, theme.SMALL) for label in labels), default=0) + 10) / max(1, slot)
    )
    for index, label in enumerate(labels):
        x = place(index, 0)[0]
        if index % every == 0:
            ui.text((x - 30, foot.y, 60, foot.h), label, theme.MUTED, theme.SMALL, align="centre")
        figures = ", ".join(f"{line.name} {line.values[index]:g}" for line in series)
        if ui.region((x - slot / 2, rect.y, slot, rect.h), label, tooltip=f"{label}: {figures}").hovered:
            ui.fill((x, rect.y, 1, rect.h), theme.FAINT)
    for number, line in enumerate(series):
        points = [place(index, value) for index, value in enumerate(line.values)]
        ui.line(points, line.colour, 2)
        for point in points:
            _marker(ui, point, number, line.colour)
