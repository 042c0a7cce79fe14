"""The counters' faces, drawn afresh for each size so that they are sharp at any."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, NamedTuple

import pygame
from pygame import Surface

from redwinter.engine.queries.counters import UNKNOWN, Counter, Side
from redwinter.engine.queries.position import Unit
from redwinter.ui import theme
from redwinter.ui.board import markers
from redwinter.ui.board.paint import WHITE, Pen, blit_centred, clear, faded
from redwinter.ui.board.symbols import SYMBOLS, formation_colour
from redwinter.ui.theme import INK, Colour, mix


class _Card(NamedTuple):
    body: Colour
    stripe: Colour
    ink: Colour
    boosted: Colour


# Dark on light against light on dark: the sides differ even in greyscale.
_CARDS: Final[dict[Side, _Card]] = {
    "finnish": _Card((244, 247, 251), (112, 144, 188), (18, 34, 66), (176, 30, 30)),
    "soviet": _Card((134, 72, 48), (238, 216, 180), (255, 246, 228), (255, 220, 90)),
}
_DONE: Final = frozenset(("acted", "attacked", "fired", "spent"))
_SHOWN: Final = _DONE | {"lmg", "skull", "bogged", "jammed", "strong", "ordinary", "weak"}
_DEFENSIVE: Final = ("mortar", "field_kitchen")
"""Kinds whose strength is printed in brackets, since they only defend."""
_FULL_FACE: Final = 42
"""The fewest pixels at which all the print can be read."""
_BARE_FACE: Final = 20
_MOST_EDGES: Final = 4


class Face(NamedTuple):
    """All that a counter shows."""

    counter: Counter
    cs: int = 0
    ras: int | None = None
    reduced: bool = False
    marks: frozenset[str] = frozenset()
    selected: bool = False

    @classmethod
    def of(cls, unit: Unit, selected: bool = False) -> Face:
        return cls(unit.counter, unit.cs, unit.ras, unit.reduced, _SHOWN & unit.marks, selected)

    @classmethod
    def printed(cls, counter: Counter, reduced: bool = False) -> Face:
        """A counter that is in no game."""
        if reduced and counter.reduced_cs is not None:
            return cls(counter, counter.reduced_cs, counter.reduced_ras, True)
        return cls(counter, counter.cs, counter.ras)

    @classmethod
    def hidden(cls, side: Side) -> Face:
        return cls(UNKNOWN[side])


@lru_cache(maxsize=24)
def blank(side: Side, reduced: bool, size: int) -> Surface:
    """The card with nothing printed on it but the stripe of a reduced unit."""
    card = _CARDS[side]
    pen = Pen(size)
    line = max(1.6, 100 / size)
    inner = 100 - 2 * line
    pen.box(mix(card.body, INK, 0.82), 0, 0, 100, 100, 10)
    pen.box(mix(card.body, INK, 0.24), line, line, inner, inner, 9)
    pen.box(mix(card.body, WHITE, 0.3), line, line, inner - 2, inner - 2.5, 8)
    pen.box(card.body, line + 1.5, line + 1.5, inner - 3.5, inner - 4, 7)
    if reduced:
        pen.box(card.stripe, line, *((33, inner, 20) if size >= _FULL_FACE else (19, inner, 22)))
    return pen.finish()


@lru_cache(maxsize=64)
def _symbol(counter: Counter, size: int) -> Surface:
    pen = Pen(size, round(size * 0.66))
    colour = formation_colour(counter)
    if counter.is_armor:
        pen.box(colour, 13, 24.5, 74, 38, 7)
    SYMBOLS[counter.kind](pen, counter, colour)
    return pen.finish()


@lru_cache(maxsize=256)
def _type(text: str, size: int, colour: Colour, weight: theme.Weight = "bold") -> Surface:
    return theme.font(size, weight).render(text, True, colour)


def _print_name(sprite: Surface, counter: Counter, ink: Colour) -> None:
    size = sprite.width
    height = round(size * 0.185)
    name = _type(counter.id, height, ink, "semibold")
    while name.width > size * 0.88 and height > 5:
        height = min(height - 1, int(height * size * 0.9 / name.width))
        name = _type(counter.id, height, ink, "semibold")
    blit_centred(sprite, name, (size / 2, size * 0.15))


def _figures(face: Face, size: float) -> list[list[tuple[Surface, float]]]:
    """The bottom row in groups: each piece of type, and how far its top is above the line."""
    counter, card = face.counter, _CARDS[face.counter.side]
    strong = card.boosted if "lmg" in face.marks else card.ink

    def piece(text: object, share: float, ink: Colour, rise: float = 0) -> tuple[Surface, float]:
        height = round(size * share)
        return _type(str(text), height, ink), theme.font(height, "bold").get_ascent() + rise * size

    if counter.kind == "artillery":
        return [[piece(face.ras, 0.3, strong)], [piece(f"{counter.calibre}mm", 0.18, card.ink)]]
    strength = (
        piece(f"({face.cs})", 0.235, strong) if counter.kind in _DEFENSIVE else piece(face.cs, 0.3, strong)
    )
    fire = [piece(face.ras, 0.235, strong), piece(counter.range, 0.165, card.ink, 0.085)]
    return [
        [strength] if face.cs else [],
        [] if face.ras is None else fire,
        [piece(counter.ma, 0.3, card.ink)],
    ]


def _print_figures(sprite: Surface, face: Face) -> None:
    """Combat strength, ranged strength with its range raised, and movement allowance."""
    size = sprite.width
    for squeeze in (1, 0.92, 0.84, 0.76):
        groups = _figures(face, size * squeeze)
        gap = (size * 0.84 - sum(text.width for group in groups for text, _ in group)) / (len(groups) - 1)
        if gap >= size * 0.06:
            break
    x = size * 0.08
    for group in groups:
        for text, rise in group:
            x += sprite.blit(text, (round(x), round(size * 0.89 - rise))).width
        x += gap


def _print_briefly(sprite: Surface, face: Face) -> None:
    """A small counter shows only its symbol and, if there is room, its strength and movement."""
    counter, size = face.counter, sprite.width
    figures = size >= _BARE_FACE
    symbol = _symbol(counter, round(size * (1.12 if counter.is_armor else 1.3 if figures else 1.45)))
    sprite.blit(
        symbol, ((size - symbol.width) // 2, round(size * (0.3 if figures else 0.5) - symbol.width * 0.43))
    )
    if figures:
        strength = face.ras if counter.kind == "artillery" else face.cs
        text = "-".join(str(figure) for figure in (strength, counter.ma) if figure)
        height = round(size * (0.44 if len(text) < 4 else 0.36))
        blit_centred(sprite, _type(text, height, _CARDS[counter.side].ink), (size / 2, size * 0.74))


def _show_marks(sprite: Surface, face: Face) -> None:
    size = sprite.width
    row = size * (0.43 if size >= _FULL_FACE else 0.3)
    chip = max(round(size * 0.27), min(9, size // 2))
    if face.marks & _DONE:
        sprite.fill((152, 152, 152), special_flags=pygame.BLEND_RGB_MULT)
        sprite.fill((48, 51, 58), special_flags=pygame.BLEND_RGB_ADD)
        icon: markers.Icon = "fired" if face.marks & {"fired", "spent"} else "acted"
        blit_centred(sprite, markers.chip(icon, chip), (size - chip * 0.56, row))
    icons: list[markers.Icon] = ["lmg", "skull", "bogged", "jammed", "strong", "ordinary", "weak"]
    icons = [icon for icon in icons if icon in face.marks]
    for place, icon in enumerate(icons):
        blit_centred(
            sprite, markers.chip(icon, chip), (chip * 0.56, row + chip * (place - (len(icons) - 1) * 0.6))
        )


def draw_face(face: Face, size: int) -> Surface:
    """A new sprite, `size` pixels square."""
    counter = face.counter
    sprite = blank(counter.side, face.reduced, size).copy()
    if counter.kind == "unknown":
        blit_centred(sprite, markers.emblem(counter.side, round(size * 0.56)), (size / 2, size / 2))
    elif size >= _FULL_FACE:
        sprite.blit(_symbol(counter, size))
        _print_name(sprite, counter, _CARDS[counter.side].ink)
        _print_figures(sprite, face)
    else:
        _print_briefly(sprite, face)
    _show_marks(sprite, face)
    if face.selected:
        sprite.blit(_rim(size))
    return sprite


@lru_cache(maxsize=4)
def _rim(size: int) -> Surface:
    pen = Pen(size, fringe=theme.ACCENT)
    rim = max(3.5, 150 / size)
    pen.box(theme.ACCENT, 0, 0, 100, 100, 5)
    pen.box(faded(theme.ACCENT, 0), rim, rim, 100 - 2 * rim, 100 - 2 * rim, 7)
    return pen.finish()


def draw_stack(face: Face, height: int, led: bool, strength: str, size: int) -> Surface:
    """A stack with its shadow, its height and `strength` in figures and, if `led`, Pajari's star; centred."""
    beneath = min(height - 1, _MOST_EDGES)
    step = max(1, round(size * 0.052))
    pad = round(size * 0.14) + 2
    depth = step * beneath
    sprite = clear((size + depth + 2 * pad, size + depth + 2 * pad))
    if face.selected:
        for colour, reach in ((INK, pad * 0.46), (theme.ACCENT, pad * 0.32)):
            halo = pygame.Rect(pad, pad, size + depth, size + depth).inflate(
                2 * round(reach), 2 * round(reach)
            )
            pygame.draw.rect(sprite, colour, halo, border_radius=round(size * 0.1 + reach))
    else:
        sprite.blit(_shadow(size), (depth + pad - size // 12, depth + pad - size // 16))
    for layer in range(beneath, 0, -1):
        sprite.blit(blank(face.counter.side, False, size), (pad + layer * step, pad + layer * step))
    sprite.blit(draw_face(face, size), (pad, pad))
    if height > 1 and size >= 28:
        count = _count(height, max(round(size * 0.17), 9))
        sprite.blit(count, (min(pad + size + depth - count.width * 0.6, sprite.width - count.width), 0))
    if led:
        sprite.blit(markers.chip("leader", round(size * 0.3)))
    if not strength or size < 28:
        return sprite
    total = _total(strength, max(round(size * 0.18), 9))  # above the stack: a place's name lies below it
    rise = max(0, total.height - pad - 1)
    taller = clear((sprite.width, sprite.height + 2 * rise))
    taller.blit(sprite, (0, rise))
    taller.blit(total, (pad + (size - total.width) // 2, 0))
    return taller


@lru_cache(maxsize=8)
def _count(height: int, size: int) -> Surface:
    return markers.badge(str(height), INK, size)


@lru_cache(maxsize=32)
def _total(strength: str, size: int) -> Surface:
    return markers.badge(f"Σ{strength}", WHITE, size)


@lru_cache(maxsize=4)
def _shadow(size: int) -> Surface:
    dot = clear((16, 16))
    pygame.draw.rect(dot, (*INK, 120), (1, 1, 14, 14), border_radius=3)
    return pygame.transform.smoothscale(dot, (round(size * 1.16), round(size * 1.16)))


face_sprite = lru_cache(maxsize=200)(draw_face)
"""`draw_face` for panels and trays. The sprite is shared: do not draw on it."""


def counter_sprite(unit: Unit, size: int, selected: bool = False) -> Surface:
    """A unit's counter for a panel or a tray, `size` pixels square. Shared: do not draw on it."""
    return face_sprite(Face.of(unit, selected), size)
