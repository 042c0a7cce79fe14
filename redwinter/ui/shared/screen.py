"""What the window shows at any one time."""

from typing import TYPE_CHECKING

import pygame

from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Rect, Ui

if TYPE_CHECKING:
    from redwinter.storage.match import Match


class Screen:
    """A screen is drawn after any input, after `app.redraw()`, and in every frame while `animating`."""

    match: "Match | None" = None
    """The game on show, if any: the window shows its notices and saves it on leaving, even by a crash."""

    def __init__(self, app: AppContext) -> None:
        self.app = app

    @property
    def animating(self) -> bool:
        return False

    def update(self, seconds: float) -> None:
        """Called sixty times a second while on top, drawn or not, with the time since the last call."""

    def draw(self, ui: Ui) -> None:
        """Paint the whole window."""
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> bool:
        """An event that no control took; returns whether it was used, which keeps Esc from going back.

        Its `pos` and `rel` are in device pixels; `app.ui.mouse` is the pointer in logical ones.
        """
        return False

    def back(self) -> None:
        """Esc was pressed and nothing used it."""
        self.app.pop()

    def covered(self) -> None:
        """Another screen has been put above."""

    def resumed(self) -> None:
        """The screen above has gone."""

    def may_close(self) -> bool:
        """Asked before quitting or opening a dropped file.

        With unsaved work, ask the player, return False, and call `app.retry_closing` once it is safe.
        """
        return True

    def close(self) -> None:
        """The screen is going for good: stop whatever it started."""

    def toast_area(self, ui: Ui) -> Rect:
        """Notices stack up from the middle of this rectangle's bottom edge."""
        return ui.rect.inflate(-32, -150)
