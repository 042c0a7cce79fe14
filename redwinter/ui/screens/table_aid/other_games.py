"""The page for chart files: their list, a table's form, and the table itself."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from redwinter.charts.chart_situation import ChartAtTable
from redwinter.charts.files import Chart, all_charts
from redwinter.charts.filling import cells_to_fill
from redwinter.charts.format import UNREADABLE, ChartModifier, ChartTable
from redwinter.charts.rolling import ChartCell, RolledTable, amount_text
from redwinter.charts.rolls import PreparedRoll
from redwinter.storage import folders
from redwinter.storage.files import listing
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.table_aid.chart_grid import ask_to_fill, draw_grid
from redwinter.ui.screens.table_aid.form import AidForm, AidPage
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.saving import open_on_desktop
from redwinter.ui.widgets import Choice, Column, Span, cut

_LETTERS: Final = "ABDEFGHIJKLMNOPQRSUVWYZ"  # C is the column's, T shows the table and X clears


class OtherGamesPage(AidPage):
    title = "Other games"
    wanted = "Type the first strength, Enter, and the second."

    def __init__(self, app: AppContext, opened: Chart | None = None) -> None:
        """`opened` is a file from outside the player's folder."""
        super().__init__(app)
        self._opened = opened
        self.chart: Chart | None = None
        self.roll: ChartAtTable | None = None
        self._name, self._shows_grid = "", False
        self._to_fill: set[ChartCell] = set()
        self._chosen: dict[int, int] = {}  # of each modifier with choices, which may be worth the same
        self.read_folder()

    def read_folder(self) -> None:
        charts, self._errors = all_charts(listing(folders.charts(), ".toml"))
        self._charts = [chart for chart in charts if chart.path]  # ours has the other pages
        if self._opened and all(chart.path != self._opened.path for chart in charts):
            self._charts.insert(0, self._opened)

    def open(self, chart: Chart, name: str) -> None:
        self.chart, self._name, self._shows_grid = chart, name, False
        self._to_fill = cells_to_fill(chart)
        self.clear()
        self.app.ui.forget("form")
        self.app.ui.start_afresh()

    def clear(self) -> None:
        super().clear()
        self.roll, self._chosen = None, {}
        if self.chart and (table := self._table).dice:
            title = f"{self.chart.content.title}, {table.title or self._name}"
            self.roll = ChartAtTable(title, self._name, RolledTable(table))

    def back(self) -> bool:
        if not self.chart:
            return False
        if self._shows_grid:
            self._toggle_grid()
        else:
            self.chart = self.roll = None
            self.read_folder()
            self.app.ui.start_afresh()
        return True

    @property
    def _table(self) -> ChartTable:
        assert self.chart
        return self.chart.content.tables[self._name]

    @property
    def is_wide(self) -> bool:
        return not self.roll or self._shows_grid

    @property
    def boxes(self) -> Sequence[str]:
        return (
            () if self.is_wide or self._table.column_by == "picked" else ("First strength", "Second strength")
        )

    def prepare(self) -> PreparedRoll | None:
        return self.roll.prepare() if self.roll else None

    def rolled(self, total: int) -> None:
        table, cell = self._table, self.roll and self.roll.cell(total)
        if self.chart and cell and table.rows[cell.row][table.columns.index(cell.column)] == UNREADABLE:
            text = f"Column {cell.column}, row {cell.row} cannot be read. Look it up on your own card."
            self.app.notify(text, "info", Choice("Fill it in", partial(self._fill, self.chart, cell)))

    def _fill(self, chart: Chart, cell: ChartCell) -> None:
        ask_to_fill(self.app, chart, cell, self._take)

    def _take(self, chart: Chart) -> None:
        """Once a cell is filled in. What was ticked stays, unless the file has changed in other ways."""
        if self._opened and self._opened.path == chart.path:
            self._opened = chart
        self.read_folder()
        if self.chart and self.chart.name == chart.name and (table := chart.content.tables.get(self._name)):
            same_form = table.model_copy(update={"rows": self._table.rows}) == self._table
            self.chart = chart
            if self.roll and same_form:
                self.roll.rolled = RolledTable(table)
            else:
                self.clear()

    def _toggle_grid(self) -> None:
        self._shows_grid = not self._shows_grid
        self.app.ui.forget("form")

    def draw(self, form: AidForm) -> None:
        if not self.chart:
            self._draw_list(form)
            return
        ui, column, table = form.ui, form.column, self._table
        row = column.row(30)
        if self.roll:
            label = "Roll on it" if self._shows_grid else "The table"
            w.button(ui, cut(row, "right", 120, 8), label, self._toggle_grid, hotkey="T")
        ui.text(row, table.title or self._name, size=theme.HEADING, weight="semibold", may_shorten=True)
        _note(column, self.chart.content.title)
        if self.roll and not self._shows_grid:
            self._draw_column(form, self.roll)
            for number, modifier in enumerate(self.roll.modifiers):
                self._draw_modifier(form, self.roll, number, modifier)
        else:
            _note(column, table.column_title and f"Columns: {table.column_title}")
            lit = self.roll.column if self.roll else None
            draw_grid(column, self._name, table, self._to_fill, partial(self._fill, self.chart), lit)
            self.draw_key(column)
            _note(column, self.chart.content.credit)

    def draw_key(self, column: Column) -> None:
        for mark, meaning in self._table.key:
            column.text([Span(mark, weight="bold"), f"  {meaning}"], size=theme.SMALL + 1, links=False)
            column.space(-4)
        column.space(4)
        _note(column, self._table.note)

    def _draw_list(self, form: AidForm) -> None:
        ui, column = form.ui, form.column
        for chart in self._charts:
            title = chart.content.title + " (yours)" * chart.is_players_own
            column.text(title, size=theme.HEADING, weight="semibold", links=False)
            _note(column, chart.content.credit)
            tables = chart.content.tables
            form.chips(
                [table.title or name for name, table in tables.items()], None, partial(self._open_nth, chart)
            )
            column.divider()
        for error in self._errors:
            column.text(str(error), theme.BAD, theme.SMALL + 1, links=False)
        _note(column, f"A chart file of your own in {folders.charts()} is listed here too.")
        row = column.row(30)
        actions: dict[str, w.Action] = {
            "Open the folder": self._open_folder,
            "Read it again": self.read_folder,
            "How to write one": partial(self.app.open_help, "chart-format"),
        }
        for label, action in actions.items():
            w.button(ui, cut(row, "left", w.button_width(ui, label), 8), label, action)

    def _open_nth(self, chart: Chart, number: int) -> None:
        self.open(chart, list(chart.content.tables)[number])

    def _open_folder(self) -> None:
        with suppress(OSError):
            folders.charts().mkdir(parents=True, exist_ok=True)
        open_on_desktop(self.app, folders.charts())

    def _draw_column(self, form: AidForm, roll: ChartAtTable) -> None:
        table, column = self._table, form.column
        if self.boxes:
            for side, head in zip(table.sides, w.split(column.row(20), 2, 20), strict=True):
                form.ui.text(head, side, weight="semibold", may_shorten=True)
            for box, name, cell in zip(
                self.boxes, ("attack", "defence"), w.split(column.row(34), 2, 20), strict=True
            ):
                form.strength(cell, box, roll, name)
        elif len(table.columns) > 1:
            pick, row = partial(self.set, roll, "picked"), column.row(20)
            form.letter(row, "C", lambda by: pick((roll.picked + by) % len(table.columns)))
            form.ui.text(row, table.column_title or "Column", weight="semibold", may_shorten=True)
            form.chips(table.columns, roll.picked, pick)

    def _draw_modifier(self, form: AidForm, roll: ChartAtTable, number: int, modifier: ChartModifier) -> None:
        ui, hotkey, value = form.ui, _LETTERS[number : number + 1], roll.value_of(number)
        change, shown = partial(roll.values.__setitem__, number), amount_text(modifier.applies_to, value)
        room = form.column.rect.w - (140 if modifier.range else 80)
        row = form.column.row(max(26 if modifier.range else 20, w.paragraph_height(ui, room, modifier.name)))
        if modifier.value is not None:
            worth = modifier.value
            note = f"{amount_text(modifier.applies_to, worth)}   {hotkey}"
            w.checkbox(
                ui,
                row,
                modifier.name,
                bool(value),
                lambda on: change(worth * on),
                note=note,
                hotkey=hotkey,
                wraps=True,
            )
            return
        if modifier.range:
            strip = row.move_to(height=26)
            form.number(strip, modifier.name, value, modifier.range, change, hotkey, shown)
        elif modifier.choices:
            values = list(modifier.choices.values())
            chosen = self._chosen.get(number, values.index(value))

            def choose(place: int) -> None:
                self._chosen[number] = place % len(values)
                change(values[self._chosen[number]])

            form.letter(row, hotkey, lambda by: choose(chosen + by))
            ui.text(row, shown, theme.MUTED, align="right")
            form.chips(list(modifier.choices), chosen, choose)
        w.paragraph(ui, (row.x, row.y + 3 * (row.h == 26), room, 0), modifier.name, links=False)


def _note(column: Column, text: str) -> None:
    """Numbers in another game's words are none of our rules."""
    if text:
        column.text(text, theme.MUTED, theme.SMALL + 1, links=False)
