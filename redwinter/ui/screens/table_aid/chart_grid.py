"""A chart's table as it is printed, and the player's filling in of a cell that cannot be read."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Final

from redwinter.charts.files import Chart, ChartError, load_chart
from redwinter.charts.filling import filled_in
from redwinter.charts.format import MAX_CELL, UNREADABLE, ChartTable
from redwinter.charts.rolling import ChartCell, rows_in_order
from redwinter.engine.queries.toml_files import fold
from redwinter.storage import folders
from redwinter.storage.files import StorageError, listing, write_atomically
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, Span, Ui, cut

_SIZE: Final = theme.SMALL + 1
_BOX: Final = "What the card says"


def draw_grid(
    column: Column,
    name: str,
    table: ChartTable,
    to_fill: Collection[ChartCell],
    fill: Callable[[ChartCell], object],
    lit: int | None,
) -> None:
    """Columns that do not fit go on in a further band below. `lit` is the column in use."""
    ui, rows, room = column.ui, rows_in_order(table), column.rect.w
    corner = table.row_title or table.dice or ""

    def width_of(texts: Sequence[str], most: float) -> float:
        return min(most, max(ui.measure(text, _SIZE, "semibold") for text in texts) + 14)

    first = width_of([corner, *rows], room * 0.4)
    widths = [
        width_of(
            [
                heading,
                *(
                    "unreadable" if (text := cells[n]) == UNREADABLE else text
                    for cells in table.rows.values()
                ),
            ],
            room - first - 2,
        )
        for n, heading in enumerate(table.columns)
    ]
    for band in _bands(widths, room - first):
        stretch = min(1.8, (room - first - 2 * len(band)) / sum(widths[n] for n in band))
        for heading in (None, *rows):
            row = column.row(22)
            column.space(2 - column.gap)
            if not ui.visible.inflate(0, 60).colliderect(row):  # a little further, so that Tab finds the next
                continue
            _draw_cell(ui, cut(row, "left", first, 2), heading or corner, theme.CONTROL)
            for n in band:
                area = cut(row, "left", widths[n] * stretch, 2)
                if heading is None:
                    _draw_cell(
                        ui, area, table.columns[n], theme.CONTROL, theme.ACCENT if n == lit else theme.TEXT
                    )
                elif (cell := ChartCell(name, heading, table.columns[n])) in to_fill:
                    _draw_fillable(ui, area, cell, table.rows[heading][n], partial(fill, cell))
                else:
                    _draw_cell(ui, area, table.rows[heading][n], theme.CONTROL if n == lit else theme.CARD)
        column.space(12)


def _bands(widths: Sequence[float], room: float) -> Iterator[list[int]]:
    band: list[int] = []
    for number, width in enumerate(widths):
        if band and sum(widths[n] + 2 for n in band) + width + 2 > room:
            yield band
            band = []
        band.append(number)
    yield band


def _draw_cell(ui: Ui, area: Rect, text: str, fill: theme.Colour, ink: theme.Colour = theme.TEXT) -> None:
    ui.fill(area, fill, 3)
    ui.text(area, text, ink, _SIZE, align="centre", may_shorten=True)
    if ui.measure(text, _SIZE) > area.w:
        ui.region(area, tooltip=text)


def _draw_fillable(ui: Ui, area: Rect, cell: ChartCell, text: str, fill: w.Action) -> None:
    garbled = text == UNREADABLE
    tip = "Fill it in from your own card" if garbled else "You filled this in. Click to change it."
    control = ui.region(area, f"{cell.column} at {cell.row}", fill, tooltip=tip)
    ui.fill(area, theme.CONTROL if control.hovered else theme.WELL, 3)
    ui.outline(area, theme.BAD if garbled else theme.GOOD, 3)
    ink = theme.BAD if garbled else theme.TEXT
    ui.text(area, "unreadable" if garbled else text, ink, _SIZE, "italic", "centre", may_shorten=True)


def ask_to_fill(app: AppContext, chart: Chart, cell: ChartCell, on_done: Callable[[Chart], object]) -> None:
    table = chart.content.tables[cell.table]
    typed = table.rows[cell.row][table.columns.index(cell.column)].replace(UNREADABLE, "")

    def edit(text: str) -> None:
        nonlocal typed
        typed = text

    def save() -> None:
        try:
            on_done(_fill(chart, cell, typed.strip() or UNREADABLE))
        except (ChartError, StorageError) as error:
            app.notify(f"Nothing was changed. {error}", "error")

    def body(column: Column) -> None:
        w.text_input(column.ui, column.row(34), _BOX, typed, edit, limit=MAX_CELL, placeholder="unreadable")

    where = f"in {chart.path}" if chart.is_players_own else f"on a copy of your own, in {folders.charts()}"
    text = [Span(f"Type what your card says. It is kept {where}", plain=True)]
    choices = Choice("Cancel"), Choice("Save", save, primary=True)
    app.show(Dialog(f"Column “{cell.column}”, row “{cell.row}”", text, choices, body))
    app.ui.forget(_BOX)
    app.ui.focus = _BOX


def _fill(chart: Chart, cell: ChartCell, result: str) -> Chart:
    """A shipped chart is copied, unless the player has a copy already, however damaged."""
    assert chart.path
    source = target = chart.path
    if not chart.is_players_own:
        copies = [path for path in listing(folders.charts(), ".toml") if fold(path.stem) == chart.name]
        source, target = (copies[-1], copies[-1]) if copies else (source, folders.charts() / source.name)
    write_atomically(target.resolve(), filled_in(source, cell, result).encode())
    return load_chart(target)
