"""The News panel: the new turn, and what happened since the last. It opens by itself as a turn begins."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.queries.counters import ENEMY, PEOPLE
from redwinter.engine.queries.narration import describe_turn
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.header import draw_turn_chip
from redwinter.ui.play.news import News, NewsLine
from redwinter.ui.play.panels.pointing import PointAt, pointing_row
from redwinter.ui.play.sheets import hint
from redwinter.ui.widgets import Column, cut

_SIZE: Final = theme.SMALL + 1


def draw_news(column: Column, news: News, point_at: PointAt) -> None:
    column.space(2)
    row = column.row(24)
    cut(row, "left", 3)
    draw_turn_chip(column.ui, cut(row, "left", 28, 10), news.turn, True)
    column.ui.text(row, describe_turn(news.turn), theme.ACCENT, weight="semibold")
    _draw_lines(column, news.announcements, point_at)
    if news.happenings or news.trails:
        column.heading("Since your last turn")
        _draw_lines(column, news.happenings or [NewsLine("No fighting.")], point_at)
        arrows = f"Arrows show where the {PEOPLE[ENEMY[news.side]]} moved. " * bool(news.trails)
        hint(column, f"{arrows}P replays and pauses.")


def _draw_lines(column: Column, lines: Sequence[NewsLine], point_at: PointAt) -> None:
    ui = column.ui
    for text, hexes in lines:
        row = column.row(w.paragraph_height(ui, column.rect.w - 18, text, _SIZE))
        pointing_row(ui, row, text, hexes, point_at)
        ui.fill((row.x + 4, row.y + 7, 5, 5), theme.LINK if hexes else theme.FAINT, 2.5)
        w.paragraph(ui, (row.x + 18, row.y, row.w - 18, 0), text, size=_SIZE)
