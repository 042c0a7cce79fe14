"""A part of a screen that is drawn again only when it may have changed."""

from collections import Counter
from collections.abc import Callable

import pygame

from redwinter.ui.widgets.canvas import Rect
from redwinter.ui.widgets.core import Control, Ui


class CachedPanel:
    """Keeps an opaque panel's picture and controls while the pointer roams elsewhere.

    Any click, key or `app.redraw()` makes it draw afresh, and so does a change in `showing`.
    """

    def __init__(self) -> None:
        self._signature: tuple[object, ...] | None = None
        self._last_drawn: tuple[object, ...] | None = None
        self._picture = pygame.Surface((0, 0))
        self._controls: list[Control] = []
        self._texts: list[tuple[str, Rect]] = []
        self._names: Counter[str] = Counter()
        self._page_keys: Callable[[str], bool] | None = None

    def draw(self, ui: Ui, rect: Rect, showing: object, paint: Callable[[], object]) -> None:
        box = ui.px(rect).clip(ui.surface.get_rect())
        signature = (ui.epoch, ui.scale, tuple(box), showing)
        is_pointed_at = rect.collidepoint(ui.mouse) or ui.is_pressed
        if signature == self._signature and not is_pointed_at:
            ui.surface.blit(self._picture, box)
            ui.controls += self._controls
            ui.texts += self._texts
            ui.names += self._names
            ui.page_keys = self._page_keys
            return
        controls, texts, names = len(ui.controls), len(ui.texts), ui.names.copy()
        paint()
        self._controls, self._texts = ui.controls[controls:], ui.texts[texts:]
        self._names, self._page_keys = ui.names - names, ui.page_keys
        lit = is_pointed_at or any(control.hovered for control in self._controls)
        # Copying takes time, so it waits until the frame that answers a click is out.
        keeps = not lit and not ui.unsettled and signature == self._last_drawn
        self._signature, self._last_drawn = signature if keeps else None, signature
        if keeps:
            self._picture = ui.surface.subsurface(box).copy()
