"""Rows of a panel that point at the map."""

from collections.abc import Callable, Sequence

from redwinter.engine.queries.board import Hex
from redwinter.ui import theme
from redwinter.ui.widgets import Rect, Ui

PointAt = Callable[[Hex, bool], object]
"""Rings a hex on the map; with True it also brings it into view."""


def pointing_row(ui: Ui, row: Rect, label: str, hexes: Sequence[Hex], point_at: PointAt) -> None:
    """Call it before drawing the row. The pointer or the focus rings the hexes; a click goes to the first."""
    if not hexes:
        return
    control = ui.region(row, label, lambda: point_at(hexes[0], True))
    if control.hovered or control.focused:
        ui.fill(row, theme.CONTROL, 4)
        for hex_ in hexes:
            point_at(hex_, False)
