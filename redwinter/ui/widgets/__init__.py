"""A small immediate-mode widget kit.

A screen draws everything afresh in `draw(ui)`, in logical pixels, and hands each control a callback:

    side = cut(area := ui.rect.copy(), "right", 340)
    ui.panel(side)
    with scroll(ui, side.inflate(-24, -24), "sheet") as column:
        column.heading("Combat at the Hotel")
        column.figure("25 against 11", "2:1", "8.2")
        column.checkbox("Mtr/609", mortar in support, toggle_mortar, note="42%")
        column.button("Attack", attack, style="primary", hotkey="Enter", disabled=reason)
"""

from redwinter.ui.widgets.cached_panel import CachedPanel
from redwinter.ui.widgets.canvas import AnyRect, Point, Rect, cut, split
from redwinter.ui.widgets.column import Column
from redwinter.ui.widgets.controls import (
    button,
    button_width,
    checkbox,
    progress_bar,
    rule_link,
    segmented,
    slider,
    stepper,
    tabs,
)
from redwinter.ui.widgets.core import Action, Control, Ui
from redwinter.ui.widgets.graph import Series, line_graph
from redwinter.ui.widgets.keys import key_name
from redwinter.ui.widgets.popups import Choice, Dialog, beside, tooltip
from redwinter.ui.widgets.rich import Span, Text, paragraph, paragraph_height
from redwinter.ui.widgets.scrolling import scroll, scroll_to, virtual_list
from redwinter.ui.widgets.text_input import text_input

__all__ = [
    "Action",
    "AnyRect",
    "CachedPanel",
    "Choice",
    "Column",
    "Control",
    "Dialog",
    "Point",
    "Rect",
    "Series",
    "Span",
    "Text",
    "Ui",
    "beside",
    "button",
    "button_width",
    "checkbox",
    "cut",
    "key_name",
    "line_graph",
    "paragraph",
    "paragraph_height",
    "progress_bar",
    "rule_link",
    "scroll",
    "scroll_to",
    "segmented",
    "slider",
    "split",
    "stepper",
    "tabs",
    "text_input",
    "tooltip",
    "virtual_list",
]
