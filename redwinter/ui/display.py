"""The window itself: opening it, its density, and the scale that follows from its size."""

import os
import sys

import pygame

from redwinter.ui.icon import icon

MIN_LAYOUT = (1100, 620)
"""The least logical size; every screen fits in it."""
_NATURAL_LAYOUT = (1600, 900)
_LINUX_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_WINDOWLESS_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplay(Exception):
    def __init__(self) -> None:
        super().__init__(
            "there is no display to open a window on; scenarios, check, render, report and simulate need none"
        )


def _scales(pixels: tuple[int, int], density: float, percent: int) -> tuple[float, float]:
    """The scale wanted, which grows with a large or dense window, and the most that the layouts allow."""
    width, height = pixels
    natural = max(density, min(width / _NATURAL_LAYOUT[0], height / _NATURAL_LAYOUT[1]))
    return natural * percent / 100, min(width / MIN_LAYOUT[0], height / MIN_LAYOUT[1])


def scale_for(pixels: tuple[int, int], density: float, percent: int) -> float:
    """Device pixels to a logical one."""
    return min(_scales(pixels, density, percent))


def crowds_layout(pixels: tuple[int, int], density: float, percent: int) -> bool:
    wanted, most = _scales(pixels, density, percent)
    return wanted > most


def open_window(size: tuple[int, int] | None) -> pygame.Window:
    """A resizable window; without a size, one that fills most of the desktop."""
    if sys.platform == "win32":
        # Otherwise Windows draws the window small and stretches it. SDL reads its hints from the environment.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or an input method's candidates are hidden
    elif sys.platform == "linux" and not any(map(os.environ.get, _LINUX_DISPLAYS)):
        raise NoDisplay  # before SDL's search for one fills the terminal with complaints
    try:
        pygame.display.init()
        # With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
        if pygame.display.get_driver() in _WINDOWLESS_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplay
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            size = min(width, max(1280, width * 5 // 6)), min(height, max(720, height * 5 // 6))
        window = pygame.Window("Red Winter", size, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise NoDisplay from error
    window.minimum_size = (min(800, size[0]), min(450, size[1]))
    window.set_icon(icon(64))
    pygame.key.set_repeat(350, 35)
    return window
