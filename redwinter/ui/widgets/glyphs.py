"""Whether a font has a letter."""

from functools import cache

import pygame

from redwinter.ui import theme

PROBE_SIZE = 200
_NO_LETTER = "\uffff"


def has_glyph(font: pygame.font.Font, letter: str) -> bool:
    """pygame measures a missing letter as the font's empty box, which at PROBE_SIZE no letter matches."""
    return font.metrics(letter) != font.metrics(_NO_LETTER)


@cache
def is_in_own_font(letter: str) -> bool:
    return letter.isascii() or has_glyph(theme.font(PROBE_SIZE), letter)
