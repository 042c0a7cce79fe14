"""A scroll area for a page of mixed things, and a list that draws only the rows in view."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from redwinter.ui import theme
from redwinter.ui.widgets.canvas import AnyRect, Point, Rect
from redwinter.ui.widgets.column import Column
from redwinter.ui.widgets.core import Ui

BAR_ROOM = 12
_NOTCH = 56
_FAR = 1e9


@dataclass
class _Position:
    offset: float = 0  # pixels in a scroll area; rows, with a fraction, in a list
    extent: float = 0
    grip: float = 0  # where the bar's thumb was taken hold of
    at_end: bool = True


def scroll_to(ui: Ui, key: str, offset: float) -> None:
    """Move a scroll area to a height in its content, or a list to a row."""
    position = ui.remember(key, _Position)
    position.offset, position.at_end = offset, False
    position.extent = max(position.extent, _FAR)  # not known until it is next drawn
    ui.unsettled = True


@contextmanager
def _viewport(
    ui: Ui, rect: Rect, key: str, move: Callable[[float], None], overflows: bool, main: bool
) -> Iterator[None]:
    distances = {"Up": -_NOTCH, "Down": _NOTCH, "PageUp": 30 - rect.h, "PageDown": rect.h - 30}
    distances |= {"Home": -_FAR, "End": _FAR}

    def on_key(name: str) -> bool:
        if name in distances:
            move(distances[name])
        return name in distances

    def reveal(target: Rect) -> None:
        move(min(target.top - 8 - rect.top, max(0, target.bottom + 8 - rect.bottom)))

    ui.region(
        rect, key=key, on_wheel=lambda notches: move(-notches * _NOTCH), on_key=on_key, focusable=overflows
    )
    if main:
        ui.page_keys = on_key
    outer, ui.reveal = ui.reveal, reveal
    try:
        with ui.clip(rect):
            yield
    finally:
        ui.reveal = outer


def _bar(ui: Ui, rect: Rect, key: str, position: _Position, most: float, share_shown: float) -> None:
    track = Rect(rect.right - BAR_ROOM + 2, rect.y, BAR_ROOM - 2, rect.h)
    length = min(track.h - 1, max(28, track.h * share_shown))
    top = track.y + (track.h - length) * position.offset / most

    def drag(point: Point) -> None:
        share = (point[1] - position.grip - track.y) / (track.h - length)
        position.offset, position.at_end = most * min(1.0, max(0.0, share)), share >= 1

    def press(point: Point) -> None:
        position.grip = point[1] - top if top <= point[1] <= top + length else length / 2
        drag(point)

    control = ui.region(track, f"{key} bar", on_press=press, on_drag=drag)
    ui.fill((track.x + 3, top, 5, length), theme.MUTED if control.hovered else theme.LINE, 2.5)


@contextmanager
def scroll(ui: Ui, area: AnyRect, key: str, *, gap: float = 6, main: bool = False) -> Iterator[Column]:
    """Yields a column that scrolls once it outgrows the area. The `main` one takes the page keys."""
    rect, position = Rect(area), ui.remember(key, _Position)

    def move(distance: float) -> None:
        position.offset = max(0, min(position.offset + distance, position.extent - rect.h))

    move(0)
    column = Column(ui, (rect.x, rect.y - position.offset, rect.w - BAR_ROOM, rect.h), gap)
    with _viewport(ui, rect, key, move, position.extent > rect.h + 1, main):
        yield column
    drawn_at, position.extent = position.offset, column.y - gap - column.rect.y
    move(0)
    ui.unsettled |= abs(drawn_at - position.offset) > 0.5
    if position.extent > rect.h + 1:
        _bar(ui, rect, key, position, position.extent - rect.h, rect.h / position.extent)


def virtual_list(
    ui: Ui,
    area: AnyRect,
    key: str,
    count: int,
    height: float | Callable[[int, float], float],
    draw_row: Callable[[int, Rect], object],
    *,
    follow: bool = False,
    main: bool = False,
) -> None:
    """Rows of any number: only those in view are measured and drawn.

    `height` is fixed, or a function of a row's number and width. With `follow`, a list that shows its last
    row keeps doing so as it grows, like a log.
    """
    rect, position = Rect(area), ui.remember(key, _Position)
    width = rect.w - BAR_ROOM

    def height_of(row: int) -> float:
        return max(1, height(row, width) if callable(height) else height)

    last_top, room = count, rect.h
    while last_top and room > 0:
        last_top -= 1
        room -= height_of(last_top)
    most = last_top - room / height_of(last_top) if room < 0 else last_top

    def move(distance: float) -> None:
        if most:
            position.offset = max(0, min(most, position.offset + distance / height_of(int(position.offset))))
            position.at_end = position.offset >= most

    position.offset = most if follow and position.at_end else min(position.offset, most)
    with _viewport(ui, rect, key, move, most > 0, main):
        row = int(position.offset)
        y = rect.y - (position.offset - row) * height_of(row) if count else rect.y
        while row < count and y < rect.bottom + 10:  # a little further, so that Tab finds the next row
            row_rect = Rect(rect.x, y, width, height_of(row))
            y = row_rect.bottom
            draw_row(row, row_rect)
            row += 1
    if most > 0:
        _bar(ui, rect, key, position, most, 1 - most / count)
