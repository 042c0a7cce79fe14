"""The column, each result's chance, and the figures behind them."""

from collections.abc import Mapping
from typing import Final

from redwinter.charts.rolls import PreparedRoll, chance_text
from redwinter.engine.queries.narration import signed
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.widgets import Column, Span, cut

_BIG: Final = 30


def draw_chances(column: Column, roll: PreparedRoll) -> None:
    ui, row = column.ui, column.row(38)
    dice = str(roll.dice) + f" {signed(roll.modifier)}" * bool(roll.modifier)
    if roll.column:
        ui.text(cut(row, "right", ui.measure(dice, theme.HEADING) + 2, 8), dice, theme.MUTED, theme.HEADING)
    ui.text(row, roll.column or dice, theme.ACCENT, _BIG, "bold", may_shorten=True)
    _draw_bars(column, roll.legend, roll.chances())
    for line in roll.lines:
        if line.figure or line.rule:
            column.figure([Span(line.label, plain=True)], line.figure, line.rule or None)
        else:
            column.text(line.label, theme.MUTED, theme.SMALL, links=False)
        column.space(-3)
    if roll.sequel:
        column.space(8)
        _draw_bars(
            column, "With the fight that follows: the raiders' losses / the defender's", roll.final_chances()
        )


def _draw_bars(column: Column, legend: str, chances: Mapping[str, float]) -> None:
    ui, most = column.ui, max(chances.values())
    if legend:
        column.text(legend, theme.MUTED, theme.SMALL, links=False)
    width = min(column.rect.w * 0.6, max(ui.measure(result, weight="semibold") for result in chances) + 2)
    for result, chance in chances.items():
        row = column.row(max(20, w.paragraph_height(ui, width, result, weight="semibold", links=False)))
        column.space(1 - column.gap)
        if ui.visible.colliderect(row):
            w.paragraph(ui, cut(row, "left", width, 10), result, weight="semibold", links=False)
            ui.text(cut(row, "right", 52, 4), chance_text(chance), align="right")
            ui.fill((row.x, row.centery - 4, max(2, row.w * chance / most), 8), theme.NEUTRAL, 3)
    column.space(8)
