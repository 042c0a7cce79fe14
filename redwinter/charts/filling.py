"""Filling in a cell that the scan of a card garbled."""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from redwinter.charts.files import Chart, ChartError, load_chart, shipped_chart
from redwinter.charts.format import UNREADABLE, ChartFile, tidied
from redwinter.charts.rolling import ChartCell
from redwinter.engine.queries.toml_files import clean_key, read_source


def cells_to_fill(chart: Chart) -> set[ChartCell]:
    """Those that are unreadable, and on a copy those that were, so that a slip can be mended."""
    original = shipped_chart(chart.name)
    return {*_unreadable(chart.content), *(_unreadable(original.content) if original else ())}


def filled_in(path: Path, cell: ChartCell, result: str) -> str:
    """The text of this chart file with one cell changed, and its comments kept. Raises ChartError."""
    import tomlkit  # 20 ms, which only this needs
    from tomlkit.exceptions import TOMLKitError

    text = read_source(path, ChartError)
    wanted = load_chart(path, text).content.model_dump(mode="json")
    try:
        table, result = wanted["tables"][cell.table], tidied(result)
        column = table["columns"].index(cell.column)
        table["rows"][cell.row][column] = result
        document = tomlkit.parse(text)
        rows: Any = document
        for key in ("tables", cell.table, "rows"):
            rows = rows[_spelling(rows, key)]
        if isinstance(rows[row := _spelling(rows, cell.row)], list):
            rows[row][column] = result
        else:
            rows[row] = result
        text = document.as_string()
    except (KeyError, ValueError, TOMLKitError):
        raise ChartError(str(path), ["that cell is no longer in it; the file is left as it is"]) from None
    if load_chart(path, text).content.model_dump(mode="json") != wanted:
        raise ChartError(str(path), ["its layout cannot be kept; change the cell in a text editor"])
    return text.replace("\n", "\r\n") if _has_windows_lines(path) else text


def _has_windows_lines(path: Path) -> bool:
    with suppress(OSError):
        return b"\r" in path.read_bytes()
    return False


def _spelling(table: MutableMapping[str, Any], key: str) -> str:
    return {clean_key(written): written for written in table}[clean_key(key)]


def _unreadable(chart: ChartFile) -> Iterator[ChartCell]:
    for name, table in chart.tables.items():
        for row, cells in table.rows.items():
            for column, text in zip(table.columns, cells, strict=True):
                if text == UNREADABLE:
                    yield ChartCell(name, row, column)
