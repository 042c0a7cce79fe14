"""What is wrong with a chart whose every key is well formed."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from redwinter.charts.format import UNREADABLE, ChartFile, ChartTable
from redwinter.charts.headings import HeadingRange, number_range, ratio_range
from redwinter.charts.rolling import RolledTable
from redwinter.engine.queries.toml_files import KeyPath, Problem, clean_key, fold

_Placed = tuple[KeyPath, str, HeadingRange]


def chart_problems(chart: ChartFile) -> Iterator[Problem]:
    for name, table in chart.tables.items():
        rest = _roll_problems(table) if table.dice else _look_up_problems(table)
        for place, cause in (*_grid_problems(table), *rest):
            yield Problem(("tables", name, *place), cause)


def chart_remarks(chart: ChartFile) -> Iterator[str]:
    """What is allowed, but may be a slip or worth knowing."""
    for name, table in chart.tables.items():
        if garbled := sum(cells.count(UNREADABLE) for cells in table.rows.values()):
            yield f"{name}: {garbled} of its cells cannot be read"
        covered = sorted(found for row in table.rows if (found := number_range(row)))
        if table.dice and covered:
            totals, first, last = RolledTable(table).dice.totals, covered[0], covered[-1]
            if totals[0] < first.low and not first.open_below:
                yield f"{name}: the dice can roll {totals[0]}, which counts as the first row, {first.low}"
            if totals[-1] > last.high and not last.open_above:
                yield f"{name}: the dice can roll {totals[-1]}, which counts as the last row, {last.high}"


def _grid_problems(table: ChartTable) -> Iterator[Problem]:
    headings = [fold(heading) for heading in table.columns]
    for number, heading in enumerate(headings):
        if heading in headings[:number]:
            yield Problem(("columns", number), f"the column {table.columns[number]!r} is given twice")
    for heading, cells in table.rows.items():
        if clean_key(heading) in ChartTable.model_fields and (table.dice or len(cells) != len(headings)):
            yield Problem(("rows", heading), "this key belongs above the heading of the rows")
        elif len(cells) != len(headings):
            cause = f"a row needs a cell for each column: this has {len(cells)}, for {len(headings)}"
            yield Problem(("rows", heading), cause)
        elif table.dice and "" in cells:
            cause = 'a result must not be empty; write "-" for no effect, or "?" if you cannot read it'
            yield Problem(("rows", heading, cells.index("")), cause)


def _look_up_problems(table: ChartTable) -> Iterator[Problem]:
    for key in ("column_by", "sides", "first_face", "modifiers"):
        if getattr(table, key) != ChartTable.model_fields[key].default:
            yield Problem((key,), 'this is for a table that is rolled on; give its dice, as in dice = "2d6"')


def _roll_problems(table: ChartTable) -> Iterator[Problem]:
    rows: list[_Placed] = []
    for heading in table.rows:
        if covered := number_range(heading):
            rows.append((("rows", heading), heading, covered))
        elif clean_key(heading) not in ChartTable.model_fields:
            yield Problem(("rows", heading), "head the row with a total, as in 7, or with several, as in 1-3")
    if len(rows) == len(table.rows):
        yield from _order_problems(sorted(rows, key=lambda row: row[2]), gaps=False)
    if table.column_by == "ratio":
        yield from _column_problems(table, ratio_range, 'a ratio, as in "3:1" or "1:1.5"')
    elif table.column_by == "difference":
        yield from _column_problems(table, number_range, 'a difference, as in "-2", "+3" or "4-5"')
    for number, modifier in enumerate(table.modifiers):
        if table.column_by == "picked" and modifier.applies_to in ("attack", "defence"):
            cause = 'only a table with column_by = "ratio" or "difference" has strengths to modify'
            yield Problem(("modifiers", number, "applies_to"), cause)


def _column_problems(
    table: ChartTable, read: Callable[[str], HeadingRange | None], wanted: str
) -> Iterator[Problem]:
    columns: list[_Placed] = []
    for number, heading in enumerate(table.columns):
        if covered := read(heading):
            columns.append((("columns", number), heading, covered))
        else:
            yield Problem(("columns", number), f"{heading!r} must be {wanted}")
    yield from _order_problems(columns, gaps=True)


def _order_problems(headings: list[_Placed], gaps: bool) -> Iterator[Problem]:
    for (_, before, lower), (place, after, higher) in pairwise(headings):
        if higher.high < lower.low:
            yield Problem(place, f"{after!r} must come before {before!r}: columns rise from left to right")
        elif higher.low <= lower.high or lower.open_above or higher.open_below:
            yield Problem(place, f"{after!r} overlaps {before!r}")
        elif not gaps and higher.low > lower.high + 1:
            yield Problem(place, f"there is no row for a total of {lower.high + 1}")
