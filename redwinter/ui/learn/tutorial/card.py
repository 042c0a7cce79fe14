"""The lesson's panel beside the map, and the pointers to what it asks for."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.scenarios import area
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import BoardView
from redwinter.ui.board.paint import polygon
from redwinter.ui.learn.tutorial.cues import Cue
from redwinter.ui.learn.tutorial.lessons import LESSONS, Lesson
from redwinter.ui.play.sheets import draw_counter
from redwinter.ui.widgets import Choice, Column, Point, Rect, Ui, cut
from redwinter.ui.widgets.scrolling import BAR_ROOM

WIDTH: Final = 296
_POINTER: Final = (64, 232, 214)
"""A colour that the play screen uses for nothing else."""
_BUTTON: Final = 34
_ARROW: Final = 30


def draw_card(
    ui: Ui, panel: Rect, lesson: Lesson, view: State, cue: Cue | None, choices: Sequence[Choice]
) -> None:
    ui.panel(panel, theme.WELL)
    panel = Rect(panel.x + 16, panel.y + 12, panel.w - 32, panel.h - 24)
    number = LESSONS.index(lesson) + 1
    ui.text(cut(panel, "top", 18, 4), f"Lesson {number} of {len(LESSONS)}", theme.MUTED, theme.SMALL)
    w.progress_bar(ui, cut(panel, "top", 4, 12), number / len(LESSONS), _POINTER)
    # Buttons keep to the foot, so that Next stays under the mouse from card to card.
    foot = cut(panel, "bottom", len(choices) * (_BUTTON + 6) - 6, 8)
    for choice in choices:
        choice.draw(ui, cut(foot, "top", _BUTTON, 6))
    panel.w += BAR_ROOM
    with w.scroll(ui, panel, "lesson", gap=10) as column:
        if lesson.news:
            column.text(lesson.news, theme.MUTED, theme.SMALL + 1)
        column.heading(lesson.title, size=theme.HEADING + 1)
        column.text(lesson.text)
        if lesson.counter:
            _explain_counter(column, view.units[lesson.counter])
        if cue:
            _draw_cue(column, cue)


def _explain_counter(column: Column, unit: Unit) -> None:
    row = column.row(84)
    draw_counter(column.ui, cut(row, "left", 84, 12), unit)
    name = "Its name is at the top. The figures, from left to right:"
    w.paragraph(column.ui, row.move(0, 12), name, theme.MUTED, theme.SMALL + 1)
    for figure, meaning in (
        (unit.cs, "Strength in a fight"),
        (unit.ras, "Firepower at a distance"),
        (unit.counter.range, "Its range in hexes (raised)"),
        (unit.counter.ma, "Movement points"),
    ):
        row = column.row(12).inflate(0, 8)
        column.ui.text(cut(row, "left", 22), str(figure), theme.ACCENT, 16, "bold")
        column.ui.text(row, meaning)


def _draw_cue(column: Column, cue: Cue) -> None:
    ui, inner = column.ui, column.rect.w - 24
    height = w.paragraph_height(ui, inner, cue.text, 15, "semibold")
    box = column.row(height + 20)
    ui.fill(box, theme.CARD, 8)
    ui.outline(box, _POINTER, 8, 2)
    w.paragraph(ui, (box.x + 12, box.y + 10, inner, 0), cue.text, _POINTER, 15, "semibold")
    if cue.hex:
        column.text(
            "By keyboard: take the cursor there with the arrows, and press Space.", theme.FAINT, theme.SMALL
        )


def name_flags(ui: Ui, board: BoardView, view: State) -> None:
    for objective in view.config.scenario.victory.objectives:
        for hex_ in area(objective.area):
            board.marks.ring(ui.surface, hex_, _POINTER, 0.12)
            board.marks.badge(ui.surface, hex_, objective.name, size=0.42)


def point_at(ui: Ui, board: BoardView, cue: Cue) -> None:
    if cue.hex:
        board.marks.ring(ui.surface, cue.hex, _POINTER, 0.14)
        x, y = board.camera.to_screen(cue.hex, (1.05, 0))
        with board.marks.clipped(ui.surface):
            _draw_arrow(ui, (x / ui.scale, y / ui.scale), (1, 0))
    elif cue.control and (target := ui.find(cue.control)):
        if target.reveal and target.exposed.h < target.rect.h - 1:
            target.reveal(target.rect)
            ui.unsettled = True
        box = target.exposed.inflate(6, 6)
        ui.outline(box, _POINTER, theme.RADIUS + 2, 3)
        # From a side where it hides none of the neighbouring controls.
        if target.reveal:
            _draw_arrow(ui, (box.left - 3, box.centery), (-1, 0))
        else:
            _draw_arrow(ui, (box.centerx, box.bottom + 3), (0, 1))


def _draw_arrow(ui: Ui, tip: Point, tail: Point) -> None:
    """`tail` is the direction from the tip to the arrow's other end."""
    (x, y), (dx, dy) = tip, tail
    half = [(0.0, 0.0), (0.55, 0.48), (0.55, 0.2), (1.2, 0.2)]
    outline = [*half, *((along, -across) for along, across in reversed(half[1:]))]
    points = [
        ((x + _ARROW * (along * dx + across * dy)), (y + _ARROW * (along * dy + across * dx)))
        for along, across in outline
    ]
    ui.touch(polygon(ui.surface, _POINTER, [(px * ui.scale, py * ui.scale) for px, py in points]))
    ui.line([*points, points[0]], theme.INK, 2)
