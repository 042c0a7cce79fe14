"""Names for key presses, and the guard against double clicks and held keys."""

import math
from string import ascii_uppercase, digits, punctuation

import pygame

_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
}
_SIGNS = frozenset(digits + punctuation)
# What a US keyboard has in each place. SDL numbers the places as USB does.
_DIGIT_ROW = dict(enumerate("1234567890", pygame.KSCAN_1))
_PLACES = dict(enumerate(ascii_uppercase, pygame.KSCAN_A)) | {
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
# Only keys that move or erase something repeat while held; one that answers a question never does.
_REPEATING = {
    "Left",
    "Right",
    "Up",
    "Down",
    "PageUp",
    "PageDown",
    "Backspace",
    "Delete",
    "Tab",
    "+",
    "-",
    "=",
}
DOUBLE_CLICK_SECONDS = 0.4
DOUBLE_PRESS_SECONDS = 0.2
_DOUBLE_CLICK_REACH = 12


def key_name(event: pygame.Event) -> str:
    """A key press as hotkeys are written: "E", "Enter", "?", "Shift+Tab", "Ctrl+Z" (Command on a Mac).

    A Latin letter or a sign goes by what the layout types, and a digit or any other letter by its place.
    A key that has no name, such as Volume Down, gives "".
    """
    alt = bool(event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE))
    ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) and not alt  # AltGr may come as Ctrl+Alt
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    place = getattr(event, "scancode", 0)
    digit = _DIGIT_ROW.get(place)
    if not ctrl and (shift or alt or not digit) and event.unicode in _SIGNS:
        return str(event.unicode)  # which modifiers make a sign depends on the layout
    name = digit or _NAMES.get(event.key) or pygame.key.name(event.key).title() or _PLACES.get(place)
    return "Ctrl+" * ctrl + "Alt+" * alt + "Shift+" * shift + name if name else ""


class Guard:
    """Keeps the tail of one gesture from reaching whatever that gesture brought up."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._last_key = 0
        self._last_click = (-math.inf, -math.inf)
        self._swallowing_click = False
        self._shown_at = -math.inf

    def arm(self) -> None:
        self._shown_at = math.inf

    def frame_shown(self, now: float) -> None:
        """The wait runs from when the new thing is first seen, however long it took to draw."""
        self._shown_at = min(self._shown_at, now)

    def admits(self, event: pygame.Event, mouse: tuple[float, float], now: float) -> bool:
        waited = now - self._shown_at
        if event.type == pygame.KEYDOWN:
            repeated, same = event.key in self._held, event.key == self._last_key
            self._held.add(event.key)
            self._last_key = event.key
            if key_name(event).removeprefix("Shift+") in _REPEATING:
                return True
            return not repeated and not (same and waited < DOUBLE_PRESS_SECONDS)
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            same_place = math.dist(mouse, self._last_click) < _DOUBLE_CLICK_REACH
            self._last_click = mouse
            self._swallowing_click = same_place and waited < DOUBLE_CLICK_SECONDS
            return not self._swallowing_click
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return not self._swallowing_click
        return True
