"""Measuring, shortening, wrapping and rendering text, all in device pixels and all cached."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from redwinter.ui.theme import Colour, Weight, font
from redwinter.ui.widgets.glyphs import is_in_own_font

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_MOST_CARETS = 300  # each is measured in turn
_WORDS = re.compile(r"\n|[^ \n]+| +")


class TextPiece(NamedTuple):
    """The part of one run of text that falls on one line."""

    run: int
    text: str
    x: int
    width: int


def _printable(text: str) -> str:
    """SDL refuses NUL and lone surrogates, and players' files and file names may hold either."""
    return _UNPRINTABLE.sub(" ", text)


def _is_plain(text: str) -> bool:
    """Most text is, so the libraries and the fonts for the rest are loaded only when it first appears."""
    return text.isascii() or all(map(is_in_own_font, text))


@lru_cache(maxsize=16384)
def width_of(text: str, size: int, weight: Weight) -> int:
    if _is_plain(text := _printable(text)):
        return font(size, weight).size(text)[0]
    from redwinter.ui.widgets import fallback

    return fallback.width_of(fallback.runs_of(text, size, weight))


@lru_cache(maxsize=512)
def rendered(text: str, size: int, weight: Weight, colour: Colour) -> pygame.Surface:
    if _is_plain(text := _printable(text)):
        return font(size, weight).render(text, True, colour)
    from redwinter.ui.widgets import fallback

    return fallback.render(text, size, weight, colour)


def line_height(image: pygame.Surface, size: int, weight: Weight) -> int:
    """What to centre rendered text by. A "g" can add a row below the line, which must not lift the rest."""
    usual = font(size, weight).get_height()
    return usual if image.height == usual + 1 else image.height


def _has_backward_letters(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def reads_backwards(text: str) -> bool:
    """Whether a line starts at the right, as one does whose first letter is Hebrew or Arabic."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


@lru_cache(maxsize=1024)
def caret_x(text: str, at: int, size: int, weight: Weight) -> int:
    """How far from the line's left end a caret stands that follows `at` letters."""
    if not _has_backward_letters(text):
        return width_of(text[:at], size, weight)
    from redwinter.ui.widgets import fallback

    return fallback.caret_x(_printable(text), at, size, weight)


def caret_near(text: str, x: float, size: int, weight: Weight) -> int:
    """How many letters come before the place that is pointed at."""
    if not _has_backward_letters(text):
        return letters_within(text, size, weight, x + size / 4)
    return min(
        range(min(len(text), _MOST_CARETS) + 1), key=lambda at: abs(caret_x(text, at, size, weight) - x)
    )


def letters_within(text: str, size: int, weight: Weight, width: float) -> int:
    """How many of the first letters fit in `width`."""
    # Measuring is dear, so the search starts from letters as wide as they are tall, as Chinese ones are.
    most, fitting, stride = min(len(text), int(width)), 0, 1
    guess = max(1, int(width / size))
    while guess <= most and width_of(text[:guess], size, weight) <= width:
        fitting, guess, stride = guess, guess + stride, stride * 2
    lengths = range(fitting + 1, min(guess, most + 1))
    return fitting + bisect_right(lengths, width, key=lambda length: width_of(text[:length], size, weight))


@lru_cache(maxsize=2048)
def shortened(text: str, size: int, weight: Weight, width: int) -> str:
    if len(text) <= width and width_of(text, size, weight) <= width:
        return text
    return text[: letters_within(text, size, weight, width - width_of("…", size, weight))].rstrip() + "…"


@lru_cache(maxsize=4096)
def wrapped(runs: tuple[tuple[str, Weight], ...], size: int, width: int) -> tuple[tuple[TextPiece, ...], ...]:
    """Break runs of text into lines at spaces and newlines, and inside a word only if it fills a line.

    Every character but the newlines is kept, so a text box can map its cursor onto the lines.
    """
    lines: list[list[TextPiece]] = [[]]

    def line_end() -> int:
        return lines[-1][-1].x + lines[-1][-1].width if lines[-1] else 0

    def append(run: int, text: str) -> None:
        if lines[-1] and lines[-1][-1].run == run:
            text = lines[-1].pop().text + text
        lines[-1].append(TextPiece(run, text, line_end(), width_of(text, size, runs[run][1])))

    tokens = [(run, token) for run, (text, _) in enumerate(runs) for token in _WORDS.findall(text)]
    # A word may be made of several runs, as a link is with its brackets, and moves to the next line whole.
    for is_gap, group in groupby(tokens, key=lambda token: token[1][0] in " \n"):
        parts = list(group)
        length = 0 if is_gap else sum(width_of(text[:width], size, runs[run][1]) for run, text in parts)
        if length and lines[-1] and line_end() + length > width:
            lines.append([])
        for run, text in parts:
            weight = runs[run][1]
            while length > width:
                fitting = max(1, letters_within(text, size, weight, width - line_end()))
                if fitting == len(text):
                    break
                append(run, text[:fitting])
                lines.append([])
                text = text[fitting:]
            if text == "\n":
                lines.append([])
            else:
                append(run, text)
    return tuple(tuple(line) for line in lines)
