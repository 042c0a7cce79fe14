"""Mouse, trackpad and keys on the map: panning, zooming, the hex cursor, and clicks on hexes."""

import math
from typing import Final, Protocol

import pygame

from redwinter.engine.queries.board import Hex, is_hex
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import key_name

_DRAG_START: Final = 7
_ZOOM_STEP: Final = 1.25
_KEY_PAN: Final = 120
_TRACKPAD_PAN: Final = 22
_NOTCHES_AT_ONCE: Final = 2
_NOTCHES_A_SECOND: Final = 5
_COLUMN: Final = 32
# Left and right keep the row's number, so the cursor zigzags as the rows do.
_ARROWS: Final = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}


class MapListener(Protocol):
    def click_hex(self, hex_: Hex, shift: bool) -> None: ...
    def grab_hex(self, hex_: Hex) -> bool: ...
    def step_back(self) -> bool: ...


class MapInput:
    def __init__(self, app: AppContext, listener: MapListener) -> None:
        self.app, self.camera, self._listener = app, app.board.camera, listener
        self.cursor: Hex | None = None
        """The keyboard's hex. Moving the mouse puts it away."""
        self._pressed: tuple[int, tuple[int, int]] | None = None
        self._pressed_hex: Hex | None = None
        self._panning = self._carrying = False
        self._zoom_rested_at = -math.inf  # when the wheel's recent notches cease to count

    @property
    def pointer(self) -> tuple[float, float]:
        ui = self.app.ui
        return ui.mouse[0] * ui.scale, ui.mouse[1] * ui.scale

    def hover(self, over_map: bool) -> Hex | None:
        return self.cursor or (self.camera.hex_at(self.pointer) if over_map and not self._panning else None)

    def put_cursor(self, hex_: Hex) -> None:
        self.cursor = hex_
        self.camera.ensure_visible(hex_, margin=3)

    @property
    def is_carrying(self) -> bool:
        """Something is being dragged over the map, or is just being dropped."""
        return self._carrying

    def handle(self, event: pygame.Event) -> bool:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if self.camera.viewport.collidepoint(event.pos):
                self._pressed, self.cursor = (event.button, event.pos), None
                self.camera.pan(0, 0)  # ends a glide, so that the hex pressed stays under the pointer
                self._pressed_hex = self.camera.hex_at(event.pos)
            case pygame.MOUSEMOTION:
                self._drag(event)
            case pygame.MOUSEBUTTONUP if self._pressed and self._pressed[0] == event.button:
                self._release(event)
            case pygame.MOUSEWHEEL:
                self._wheel()
            case pygame.MULTIGESTURE:
                self.camera.zoom(math.exp(5 * event.pinched), self.pointer, smooth=False)
            case pygame.KEYDOWN:
                # A French keyboard has minus on its 6, which zooms when nothing else wants the digit.
                name = key_name(event)
                return self._key(event.unicode if name.isdigit() else name)
            case _:
                return False
        self.camera.is_held = self._pressed is not None
        return True

    def _drag(self, event: pygame.Event) -> None:
        self.cursor = None
        if self._pressed and not any(event.buttons):  # the release went to a control, or outside the window
            self._pressed, self._panning, self._carrying = None, False, False
        if not self._pressed or self._carrying:
            return
        button, start = self._pressed
        if self._panning:
            self.camera.pan(*event.rel)
        elif math.dist(start, event.pos) > _DRAG_START * self.app.ui.scale:
            held = self._pressed_hex if button == pygame.BUTTON_LEFT else None
            self._carrying = held is not None and self._listener.grab_hex(held)
            self._panning = not self._carrying
            if self._panning:
                self.camera.pan(event.pos[0] - start[0], event.pos[1] - start[1])

    def _release(self, event: pygame.Event) -> None:
        panned, self._pressed, self._panning = self._panning, None, False
        hex_ = self.camera.hex_at(event.pos) if self._carrying else self._pressed_hex
        if not (panned or self.app.dialogs):
            if event.button == pygame.BUTTON_RIGHT:
                self._listener.step_back()
            elif event.button == pygame.BUTTON_LEFT and hex_ and not self.app.ui.under_mouse:
                self._listener.click_hex(hex_, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        self._carrying = False

    def _wheel(self) -> None:
        """A wheel zooms. A trackpad pans; with Ctrl, which is how Windows reports a pinch, it zooms."""
        ui, now = self.app.ui, self.app.now
        if ui.wheel.is_trackpad and not pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_META):
            step = _TRACKPAD_PAN * ui.scale
            self.camera.pan(-ui.wheel.right * step, ui.wheel.up * step)
            return
        # A free-spinning wheel, or a trackpad under X11, sends dozens of notches in a moment.
        recent = max(0.0, self._zoom_rested_at - now) * _NOTCHES_A_SECOND
        if (notches := min(abs(ui.wheel.up), _NOTCHES_AT_ONCE - recent)) > 0:
            self._zoom_rested_at = now + (recent + notches) / _NOTCHES_A_SECOND
            self.camera.zoom(_ZOOM_STEP ** math.copysign(notches, ui.wheel.up), self.pointer)

    def _key(self, name: str) -> bool:
        plain = name.removeprefix("Shift+")
        if name in _ARROWS:
            self._move_cursor(*_ARROWS[name])
        elif plain in _ARROWS:
            self.camera.pan(*(-way * _KEY_PAN * self.app.ui.scale for way in _ARROWS[plain]))
        elif name in ("+", "=", "-"):
            at = self.camera.to_screen(self.cursor) if self.cursor else None
            self.camera.zoom(1 / _ZOOM_STEP if name == "-" else _ZOOM_STEP, at)
        elif name in ("Space", "W", "Shift+Space") and (hex_ := self.hover(not self.app.ui.under_mouse)):
            self._listener.click_hex(hex_, name != "Space")
        else:
            return False
        return True

    def _move_cursor(self, across: int, down: int) -> None:
        if self.cursor is None:
            start = self.hover(not self.app.ui.under_mouse) or self.camera.hex_at(self.camera.viewport.center)
            self.put_cursor(start or self.camera.visible_hexes()[0])
            return
        wanted = self.cursor + across * _COLUMN + down
        # Every other column has no row 31.
        self.put_cursor(next((h for h in (wanted, wanted - abs(across)) if is_hex(h)), self.cursor))
