"""The window's loop: a stack of screens, with dialogs and notices above them."""

import time
from collections import deque
from collections.abc import Callable

import pygame

from redwinter.ui import crash, display
from redwinter.ui.navigation import navigate
from redwinter.ui.screens.menu import MenuScreen
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.routes import Destination, ToDropped
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import (
    Ui,
    key_name,
    tooltip,
)
from redwinter.ui.widgets.popups import draw_toasts
from redwinter.ui.widgets.rich import RULE_NUMBER

_FRAMES_A_SECOND = 60
_LONGEST_FRAME = 20
_TOOLTIP_DELAY = 0.35
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_NEW_SURFACE = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWDISPLAYCHANGED)
# Each of these may change which controls exist, so the next must meet a freshly drawn frame.
_ACTIONS = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.TEXTEDITING,
    pygame.DROPFILE,
)


class App(AppContext):
    """It opens on the main menu."""

    def __init__(
        self, size: tuple[int, int] | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(size, clock())
        self.screens: list[Screen] = []
        self._updated: list[float] = []  # when each last was, so a game's clock runs on under the help
        self._clock = clock
        self._pointer: tuple[float, float] = (-1, -1)
        self.recent_input: deque[str] = deque(maxlen=40)
        self._tooltip_at: float | None = None
        self._closing: pygame.Event | None = None
        self._keyboard_in_use = self._hotkey_down = False
        self._pixels = (0, 0)
        self._begin_frame()
        self.push(MenuScreen(self))

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def go(self, destination: Destination) -> None:
        if screen := navigate(self, self.screen, destination):
            self.push(screen)

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screen.covered()
        self.screens.append(screen)
        self._updated.append(self.now)
        self._appeared()

    def pop(self) -> None:
        if len(self.screens) > 1:
            self._close_top()
            self._appeared()
            self.screen.resumed()

    def home(self) -> None:
        while len(self.screens) > 2:
            self._close_top()
        self.pop()
        self.dialogs.clear()

    def retry_closing(self) -> None:
        if self._closing and all(screen.may_close() for screen in reversed(self.screens)):
            event, self._closing = self._closing, None
            if event.type == pygame.QUIT:
                self.quit()
            else:
                self.go(ToDropped(event.file if event.type == pygame.DROPFILE else event.text))

    def close(self) -> None:
        while self.screens:
            self._close_top()
        self.sounds.wait_until_open()
        self.window.destroy()

    # The loop

    def run(self) -> None:
        pace = pygame.Clock()
        try:
            while self.running:
                try:
                    self.step()
                except Exception as error:
                    self.recover(error)
                pace.tick(_FRAMES_A_SECOND)
        finally:
            self.close()

    def recover(self, error: Exception) -> None:
        crash.recover(self, error, self.screens, self.recent_input)

    def step(self) -> None:
        """One frame: take the input, let time pass, and draw if anything may have changed."""
        last_frame, self.now = self.now, self._clock()
        if (gap := self.now - last_frame) > _LONGEST_FRAME:  # the computer slept, so nobody played
            self._updated = [then + gap for then in self._updated]
        for event in pygame.event.get():
            if event.type in _POINTER_EVENTS and getattr(event, "button", 0) in _WHEEL_BUTTONS:
                continue  # pygame reports each notch as a click too, which would cost two frames
            if self._stale and event.type in _ACTIONS:
                self.draw()
            self._take(event)
        was_animating = self.screen.animating
        before, self._updated[-1] = self._updated[-1], self.now
        self.screen.update(self.now - before)
        self._keep_time()
        if self._dirty or was_animating or self.screen.animating:
            self.draw()
            self.window.flip()

    def draw(self) -> None:
        # Heights and hovers are known only once drawn, so a changed layout may need another pass.
        for _ in range(3):
            self.ui.epoch += self._stale
            self._dirty = self._stale = False
            ui = self._begin_frame()
            screen = self.screen
            screen.draw(ui)
            if self.dialogs:
                self.dialogs[-1].draw(ui, self.dismiss)
            draw_toasts(ui, self.toasts, screen.toast_area(ui))
            ui.end()
            if not ui.unsettled:
                break
        subject = ui.focused if self._keyboard_in_use else ui.under_mouse
        if subject and self._tooltip_at is None and (text := subject.disabled or subject.tooltip):
            tooltip(ui, subject.exposed, text)
        ui.guard.frame_shown(self._clock())
        self._place_input_method()

    def _place_input_method(self) -> None:
        ui, points = self.ui, self.ui.scale / self.density
        spot = pygame.Rect([round(part * points) for part in ui.caret]) if ui.typing and ui.caret else None
        ui.input_method.follow(ui.focus if ui.typing else "", spot)

    def _begin_frame(self) -> Ui:
        surface = self.window.get_surface()
        if surface.size != self._pixels:
            self._pixels = surface.size
            self.ui.untouched.clear()
        self.density = surface.width / self.window.size[0]
        self.ui.begin(surface, display.scale_for(surface.size, self.density, self.settings.scale))
        self._locate_pointer()
        return self.ui

    def _locate_pointer(self) -> None:
        x, y = self._pointer
        self.ui.mouse = x * self.density / self.ui.scale, y * self.density / self.ui.scale

    def _keep_time(self) -> None:
        while self.screen.match and self.screen.match.notices:
            self.notify(self.screen.match.notices.pop(0), "error")
        if self._tooltip_at is not None and self.now >= self._tooltip_at:
            self._tooltip_at, self._dirty = None, True
        if any(toast.until <= self.now for toast in self.toasts):
            self.toasts[:] = [toast for toast in self.toasts if toast.until > self.now]
            self.redraw()

    def _take(self, event: pygame.Event) -> None:
        self._dirty = True
        if event.type in _NEW_SURFACE:
            self.ui.untouched.clear()
        if event.type in _ACTIONS:
            self._stale |= getattr(event, "button", 0) != pygame.BUTTON_MIDDLE  # which only pans the map
            self.recent_input.append(f"{type(self.screen).__name__} at {self.ui.surface.size}: {event}")
        if event.type in _POINTER_EVENTS or event.type == pygame.KEYDOWN:
            self._keyboard_in_use, self._tooltip_at = event.type == pygame.KEYDOWN, self.now + _TOOLTIP_DELAY
        if event.type in _POINTER_EVENTS:
            self._pointer = event.pos
            self._locate_pointer()
            for field in {"pos", "rel"} & event.dict.keys():
                event.dict[field] = tuple(round(part * self.density) for part in event.dict[field])
        elif event.type == pygame.MOUSEWHEEL:
            self.ui.wheel.read(event, self.now)
        elif event.type == pygame.WINDOWLEAVE and not any(pygame.mouse.get_pressed()):
            self._pointer = (-1, -1)

        is_dropped_link = event.type == pygame.DROPTEXT and "://" in event.text
        if event.type in (pygame.QUIT, pygame.DROPFILE) or is_dropped_link:
            self._closing = event
            self.retry_closing()
        elif event.type == pygame.TEXTEDITING and event.text and not self.ui.typing:
            self.ui.input_method.abandon()
            self.notify("Your input method is taking the keys. Switch it to Latin letters to use hotkeys.")
        elif self.ui.guard.admits(event, self.ui.mouse, self.now) and not self.ui.input_method.take(event):
            self._route(event)

    def _route(self, event: pygame.Event) -> None:
        key = key_name(event) if event.type == pygame.KEYDOWN else ""
        # A key that opens a text box must not go on to type its letter there.
        # Nor must a shortcut, as Ctrl with a Cyrillic letter does under X11.
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._hotkey_down = key.startswith("Ctrl+") or (bool(key) and not self.ui.typing)
        elif event.type == pygame.TEXTINPUT and self._hotkey_down and self.ui.typing:
            return
        if key == "F11":
            self.set_full_screen(not self.settings.full_screen)
        elif key == "F1":
            self.open_help(self._rule_in_question())
        elif key == "Esc" and self.dialogs:
            self.dismiss()
        elif key == "Esc" and (focused := self.ui.focused):
            if not (focused.on_key and focused.on_key(key)):
                self.ui.focus = ""
        elif not self.ui.take(event):
            # A screen still hears of releases under a dialog, or it would think a key held for ever.
            listening = not self.dialogs or event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP)
            if listening and not self.screen.handle(event) and key == "Esc":
                self.screen.back()

    def _rule_in_question(self) -> str:
        """The rule that the focused control or latest notice cites: the keyboard's way to follow a link."""
        control = self.ui.focused or self.ui.under_mouse
        texts = [control.disabled or control.tooltip] if control else []
        found = RULE_NUMBER.search(" ".join(texts + [toast.text for toast in reversed(self.toasts)]))
        return found[0] if found else ""

    def _close_top(self) -> None:
        screen = self.screens.pop()
        self._updated.pop()
        screen.close()
        if screen.match and all(other.match is not screen.match for other in self.screens):
            screen.match.close()
            for notice in screen.match.notices:
                self.notify(notice, "error")
