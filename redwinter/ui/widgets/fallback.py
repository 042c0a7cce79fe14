"""Text that the game's own font cannot set: other scripts, in the system's fonts and their own direction.

SDL_ttf shapes one run of one font, script and direction. This module cuts a line into such runs.
"""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from bidi import get_display
from fontTools import unicodedata as scripts

from redwinter.ui import theme
from redwinter.ui.theme import Colour, Weight
from redwinter.ui.widgets.glyphs import PROBE_SIZE, has_glyph, is_in_own_font

# Tried after Noto Sans for the script. pygame knows a font by its family, but on macOS by its file.
_FAMILIES = (
    *("Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),
    *("Ebrima", "Segoe UI Symbol", "Segoe UI Emoji"),
    *("Geeza Pro", "Arial HB", "Hiragino Sans GB", "Apple SD Gothic Neo", "Arial Unicode", "Apple Symbols"),
    *("Noto Sans CJK SC", "WenQuanYi Micro Hei", "Droid Sans Fallback", "DejaVu Sans", "Noto Sans"),
    *("Noto Sans Symbols", "Noto Sans Symbols2", "Noto Emoji", "Symbola", "FreeSerif", "Unifont"),
)
# Invisible marks that take the direction of the letter before them, and so show where it was moved to.
_BRACKET, _CARET = "\ufe00\ufe01", "\ufe02"
_TURNED_BRACKET = re.compile(f"{_BRACKET[::-1]}(.)")
_SELECTORS = re.compile("[\ufe00-\ufe0f]")


class _Face(NamedTuple):
    path: str | None  # None for the game's own font
    script: str = ""
    backwards: bool = False


class GlyphRun(NamedTuple):
    font: pygame.font.Font
    text: str  # in the order of reading


def _script_of(letter: str) -> str:
    """Signs that several scripts share, such as Arabic's vowels, must stay in their word's run."""
    possible = scripts.script_extension(letter)
    return str(min(possible, key=lambda script: (script != "Arab", script)))


@lru_cache(maxsize=16)
def _probe(path: str) -> pygame.font.Font | None:
    with suppress(pygame.error, OSError):  # a system's list can name a font that is gone or damaged
        return pygame.font.Font(path, PROBE_SIZE)
    return None


@cache
def _face_of(letter: str, bold: bool) -> _Face:
    if is_in_own_font(letter):
        return _Face(None)
    script, kind = _script_of(letter), unicodedata.bidirectional(letter)
    backwards = kind in ("R", "AL") or (
        kind == "NSM" and scripts.script_horizontal_direction(script, "LTR") == "RTL"
    )
    for family in (f"Noto Sans {scripts.script_name(script, '')}", *_FAMILIES):
        path = pygame.font.match_font(family, bold=bold)
        if path and (font := _probe(path)) and has_glyph(font, letter):
            return _Face(path, script, backwards)
    return _Face(None)


@lru_cache(maxsize=48)  # each holds a file open
def _font(path: str, script: str, backwards: bool, size: int) -> pygame.font.Font:
    font = pygame.font.Font(path, size)
    with suppress(pygame.error):  # a build of SDL_ttf without HarfBuzz
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if backwards else pygame.DIRECTION_LTR)
    return font


def _mirror_image(letter: str) -> str:
    return chr(scripts.mirrored(ord(letter)) or ord(letter))


def _left_to_right(text: str) -> str:
    """The letters as they stand on screen, by Unicode's algorithm. The library leaves brackets unmirrored."""
    tagged = "".join(letter + _BRACKET * unicodedata.mirrored(letter) for letter in text)
    shown = _TURNED_BRACKET.sub(lambda found: _mirror_image(found[1]), get_display(tagged))
    return shown.replace(_BRACKET, "")


def _cut(shown: str, size: int, weight: Weight) -> list[GlyphRun]:
    runs, bold = [], weight in ("semibold", "bold")
    # A control such as the non-joiner ends a run, and is not drawn.
    for face, group in groupby(shown, lambda c: unicodedata.category(c) != "Cf" and _face_of(c, bold)):
        if isinstance(face, _Face):
            path, script, backwards = face
            font = _font(path, script, backwards, size) if path else theme.font(size, weight)
            runs.append(GlyphRun(font, "".join(group)[:: -1 if backwards else 1]))
    return runs


def runs_of(text: str, size: int, weight: Weight) -> list[GlyphRun]:
    """From left to right."""
    return _cut(_left_to_right(_SELECTORS.sub("", text)), size, weight)


def width_of(runs: list[GlyphRun]) -> int:
    return sum(font.size(text)[0] for font, text in runs)


def caret_x(text: str, at: int, size: int, weight: Weight) -> int:
    marked = _CARET.join(_SELECTORS.sub("", part) for part in (text[:at], text[at:]))
    return width_of(_cut(_left_to_right(marked).partition(_CARET)[0], size, weight))


def render(text: str, size: int, weight: Weight, colour: Colour) -> pygame.Surface:
    """The runs share a baseline, which is as far from the picture's middle as in the game's own font."""
    own, x = theme.font(size, weight), 0
    margin, runs = size // 2, runs_of(text, size, weight)
    picture = pygame.Surface((width_of(runs), own.size(" ")[1] + 2 * margin), pygame.SRCALPHA)
    for font, letters in runs:
        if width := font.size(letters)[0]:
            picture.blit(
                font.render(letters, True, colour), (x, margin + own.get_ascent() - font.get_ascent())
            )
            x += width
    return picture
