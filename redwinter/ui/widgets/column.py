"""Laying things out from the top down."""

from collections.abc import Callable
from typing import Any

from redwinter.ui import theme
from redwinter.ui.theme import Colour, Weight
from redwinter.ui.widgets.canvas import AnyRect, Rect, cut
from redwinter.ui.widgets.controls import button, checkbox, rule_link
from redwinter.ui.widgets.core import Action, Ui
from redwinter.ui.widgets.rich import Text, paragraph


class Column:
    """Hands out rows down an area, with shorthands for the commonest things to put in them."""

    def __init__(self, ui: Ui, area: AnyRect, gap: float = 6) -> None:
        self.ui, self.rect, self.gap = ui, Rect(area), gap
        self.y = self.rect.y

    def row(self, height: float = theme.CONTROL_HEIGHT) -> Rect:
        rect = Rect(self.rect.x, self.y, self.rect.w, height)
        self.y += height + self.gap
        return rect

    def rest(self) -> Rect:
        return self.row(max(0, self.rect.bottom - self.y))

    def space(self, height: float = 8) -> None:
        self.y += height

    def divider(self) -> None:
        self.ui.fill(self.row(9).inflate(0, -8), theme.LINE)

    def heading(self, text: str, note: str = "", size: float = theme.BODY) -> None:
        row = self.row(size * 1.6)
        if note:
            self.ui.text(
                cut(row, "right", self.ui.measure(note, theme.SMALL), 8), note, theme.MUTED, theme.SMALL
            )
        self.ui.text(row, text, size=size, weight="semibold")

    def text(
        self,
        text: Text,
        colour: Colour = theme.TEXT,
        size: float = theme.BODY,
        weight: Weight = "regular",
        *,
        links: bool = True,
    ) -> None:
        """Wrapped text, as high as it needs to be."""
        area = (self.rect.x, self.y, self.rect.w, 0)
        self.row(paragraph(self.ui, area, text, colour, size, weight, links=links))

    def figure(self, label: Text, value: str, rule: str | None = None, colour: Colour = theme.TEXT) -> None:
        """A line of a sheet: what, how much, and by which rule ("" keeps the rule's column empty)."""
        row = Rect(self.rect.x, self.y, self.rect.w, 20)
        if rule is not None:
            rule_link(self.ui, cut(row, "right", max(44, self.ui.measure(rule, theme.SMALL)), 4), rule)
        room = cut(row, "right", self.ui.measure(value, weight="semibold"), 8)
        self.ui.text(room, value, colour, weight="semibold")
        self.row(paragraph(self.ui, (row.x, row.y, row.w, 0), label, colour))

    def field(self, label: str, label_width: float = 130, height: float = theme.CONTROL_HEIGHT) -> Rect:
        """A row of a form: writes the label and returns the room beside it."""
        row = self.row(height)
        self.ui.text(cut(row, "left", label_width, 8), label, theme.MUTED)
        return row

    def button(self, label: str, on_click: Action, **more: Any) -> None:
        button(self.ui, self.row(), label, on_click, **more)

    def checkbox(self, label: str, checked: bool, on_change: Callable[[bool], object], **more: Any) -> None:
        checkbox(self.ui, self.row(24), label, checked, on_change, **more)
