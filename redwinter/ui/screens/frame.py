"""The frame that the menu's screens share."""

from redwinter.ui import theme
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Rect, Ui, button, cut

MARGIN = 24


def frame(screen: Screen, ui: Ui, title: str, width: float = 1400) -> tuple[Rect, Rect]:
    """Paint the background and a bar with Back and the title; return the body and the rest of the bar."""
    ui.fill(ui.rect, theme.BACKGROUND)
    ui.fill((0, 0, ui.rect.w, 56), theme.WELL)
    body = ui.rect.inflate(min(-2 * MARGIN, width - ui.rect.w), 0)
    bar = cut(body, "top", 56, 16).inflate(0, -22)
    cut(body, "bottom", 16)
    button(ui, cut(bar, "left", 104, 18), "Back", screen.back, hotkey="Esc")
    cut(bar, "left", ui.text(bar, title, size=20, weight="semibold", may_shorten=True).w, 18)
    return body, bar
