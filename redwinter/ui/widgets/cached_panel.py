"""A part of a screen that is drawn again only when it may have changed."""

from collections import Counter
from collections.abc import Callable

from redwinter.ui.widgets.canvas import Rect
from redwinter.ui.widgets.core import Control, Ui


class CachedPanel:
    """Leaves an opaque panel standing in the window, with its controls, while the pointer roams elsewhere.

    It is drawn afresh when something has been drawn over it, or `showing` changes. So it is after any click,
    key or `app.redraw()`, unless `showing` is all that it depends on.
    """

    def __init__(self, *, showing_is_all: bool = False) -> None:
        self._showing_is_all = showing_is_all
        self._signature: tuple[object, ...] | None = None
        self._controls: list[Control] = []
        self._texts: list[tuple[str, Rect]] = []
        self._clipped: list[str] = []
        self._names: Counter[str] = Counter()
        self._page_keys: Callable[[str], bool] | None = None

    def draw(self, ui: Ui, rect: Rect, showing: object, paint: Callable[[], object]) -> None:
        box = ui.px(rect)
        signature = (0 if self._showing_is_all else ui.epoch, ui.scale, showing)
        is_pointed_at = rect.collidepoint(ui.mouse) or ui.is_pressed
        if signature == self._signature and ui.untouched.get(self) == box and not is_pointed_at:
            ui.controls += self._controls
            ui.texts += self._texts
            ui.clipped += self._clipped
            ui.names += self._names
            ui.page_keys = self._page_keys or ui.page_keys
            return
        controls, texts, clipped = len(ui.controls), len(ui.texts), len(ui.clipped)
        names, page_keys = ui.names.copy(), ui.page_keys
        ui.untouched.pop(self, None)
        paint()
        self._signature, self._controls = signature, ui.controls[controls:]
        self._texts, self._clipped = ui.texts[texts:], ui.clipped[clipped:]
        self._names, self._page_keys = ui.names - names, None if ui.page_keys is page_keys else ui.page_keys
        if not (is_pointed_at or ui.unsettled or any(control.hovered for control in self._controls)):
            ui.untouched[self] = box
