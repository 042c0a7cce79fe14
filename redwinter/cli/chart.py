"""`redwinter chart`"""

import argparse
import json
import re
from typing import TYPE_CHECKING

from redwinter.cli.shared import Commands, Mistake, add_command
from redwinter.storage import folders
from redwinter.storage.files import listing
from redwinter.storage.terminal import complain, say, say_table

if TYPE_CHECKING:
    from redwinter.charts.files import Chart
    from redwinter.charts.format import ChartModifier, ChartTable


def add_to(commands: Commands) -> None:
    purpose = "list the charts, print a table, or give a column's chances"
    command = add_command(commands, "chart", _chart, purpose)
    command.add_argument(
        "name", nargs="?", metavar="NAME", help="a chart, such as red-winter, or a chart file"
    )
    command.add_argument("table", nargs="?", metavar="TABLE", help="one of its tables, such as combat")
    command.add_argument("--column", metavar="C", help="a column's heading, a ratio or a difference")
    command.add_argument("--modifier", type=_modifier, metavar="N", help="added to the dice")
    command.add_argument("--json", action="store_true", help="as JSON")


def _modifier(text: str) -> int:
    if not re.fullmatch(r"[+−-]?[0-9]{1,3}", text.strip()):
        raise argparse.ArgumentTypeError("give a whole number from -999 to 999")
    return int(text.replace("−", "-"))


def _chart(args: argparse.Namespace) -> int:
    from redwinter.charts.files import ChartError, all_charts, find_chart
    from redwinter.engine.queries.toml_files import clean_key, unknown

    own, rolls = listing(folders.charts(), ".toml"), args.column is not None or args.modifier is not None
    if args.name is None:
        if rolls:
            raise Mistake("--column and --modifier need a chart and a table, as in: chart red-winter combat")
        charts, errors = all_charts(own)
        for error in errors:
            complain(str(error))
        _list_charts(charts, args.json)
        return 0
    try:
        chart = find_chart(args.name, own)
    except ChartError as error:
        raise Mistake(str(error)) from error
    tables = {clean_key(name): table for name, table in chart.content.tables.items()}
    if args.table is None:
        if rolls:
            raise Mistake(f"name one of the tables of {chart.name}: {', '.join(chart.content.tables)}")
        _list_tables(chart, args.json)
    elif not (table := tables.get(clean_key(args.table))):
        raise Mistake(f"{chart.name}: {unknown('table', args.table, chart.content.tables)}")
    elif rolls or (args.json and table.dice and len(table.columns) == 1):
        _give_chances(table, args)
    elif args.json:
        print(json.dumps(table.model_dump(mode="json")))
    else:
        _print_table(table)
    return 0


def _summary(chart: "Chart") -> dict[str, object]:
    content = chart.content
    return {"name": chart.name, "title": content.title, "credit": content.credit, "tables": [*content.tables]}


def _list_charts(charts: "list[Chart]", as_json: bool) -> None:
    if as_json:
        print(json.dumps([_summary(chart) for chart in charts]))
        return
    rows = [
        (c.name, c.content.title + " (yours)" * c.is_players_own, ", ".join(c.content.tables)) for c in charts
    ]
    say_table([("Name", "Title", "Tables"), *rows])


def _list_tables(chart: "Chart", as_json: bool) -> None:
    if as_json:
        print(json.dumps(_summary(chart)))
        return
    for line in (chart.content.title, *chart.content.credit.splitlines(), ""):
        say(line)
    rows = [(name, table.dice or "none", table.title) for name, table in chart.content.tables.items()]
    say_table([("Table", "Dice", "Title"), *rows])


def _give_chances(table: "ChartTable", args: argparse.Namespace) -> None:
    from redwinter.charts.format import UNREADABLE
    from redwinter.charts.rolling import RolledTable
    from redwinter.charts.rolls import chance_text

    if not table.dice:
        raise Mistake(f"{args.table} is a table to look up, with no dice; leave out --column and --modifier")
    if args.column is None and len(table.columns) > 1:
        raise Mistake(f"give a --column too; the columns are {', '.join(table.columns)}")
    rolled, modifier = RolledTable(table), args.modifier or 0
    try:
        column = 0 if args.column is None else rolled.column_named(args.column)
    except ValueError as error:
        raise Mistake(str(error)) from error
    chances = rolled.chances(column, modifier)
    if args.json:
        print(json.dumps({"results": chances}))
        return
    say(f"{rolled.dice}{f'{modifier:+d}' * bool(modifier)} in the column {table.columns[column]}")
    say_table(
        [(chance_text(c).rjust(5), r + " (unreadable)" * (r == UNREADABLE)) for r, c in chances.items()]
    )


def _print_table(table: "ChartTable") -> None:
    from redwinter.charts.format import UNREADABLE
    from redwinter.charts.rolling import modified_text, rows_in_order

    for line in filter(None, (table.title, table.column_title and f"Columns: {table.column_title}")):
        say(line)
    corner = table.row_title or table.dice or ""
    say_table([(corner, *table.columns), *((row, *table.rows[row]) for row in rows_in_order(table))])
    garbled = any(UNREADABLE in cells for cells in table.rows.values())
    notes = table.note.splitlines() + [f"{UNREADABLE} marks a cell that is unreadable."] * garbled
    modifiers = [(modified_text(table, m.applies_to), m.name, _amounts(m)) for m in table.modifiers]
    for rows in ([(note,) for note in notes], table.key, modifiers):
        if rows:
            say("")
            say_table(rows)


def _amounts(modifier: "ChartModifier") -> str:
    from redwinter.charts.rolling import amount_text

    if modifier.choices:
        return "; ".join(
            f"{name} {amount_text(modifier.applies_to, n)}" for name, n in modifier.choices.items()
        )
    return " to ".join(amount_text(modifier.applies_to, n) for n in modifier.range or [modifier.value or 0])
