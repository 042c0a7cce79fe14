"""A box to type in, of one line or many, with selection and the clipboard."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import pygame

from redwinter.ui import theme
from redwinter.ui.widgets import typeset
from redwinter.ui.widgets.canvas import AnyRect, Point, Rect
from redwinter.ui.widgets.core import Action, Ui
from redwinter.ui.widgets.rich import LEADING

_LINE = theme.BODY * LEADING
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indian spelling


@dataclass
class _Cursor:
    at: int
    anchor: int  # the other end of the selection
    shift: float = 0  # how far the text is scrolled: sideways for one line, down for many


@dataclass
class _Box:
    ui: Ui
    inner: Rect
    value: str
    cursor: _Cursor
    on_change: Callable[[str], object]
    on_submit: Action | None
    multiline: bool
    limit: int
    accepts: str

    def __post_init__(self) -> None:
        self.cursor.at = min(self.cursor.at, len(self.value))
        self.cursor.anchor = min(self.cursor.anchor, len(self.value))
        self.start, self.end = sorted((self.cursor.at, self.cursor.anchor))
        self.lines = self._wrap() if self.multiline else [(0, self.value)]
        self.row = max(row for row, (start, _) in enumerate(self.lines) if start <= self.cursor.at)
        start, text = self.lines[self.row]
        self.x = self._x_of(text, self.cursor.at - start)

    def _x_of(self, line: str, at: int) -> float:
        return typeset.caret_x(line, max(0, at), self.ui.dots(theme.BODY), "regular") / self.ui.scale

    def _wrap(self) -> list[tuple[int, str]]:
        """Each line with the place in the value where it starts."""
        lines, start = [], 0
        for block in self.value.split("\n"):
            for line in typeset.wrapped(
                ((block, "regular"),), self.ui.dots(theme.BODY), self.ui.dots(self.inner.w)
            ):
                lines.append((start, line[0].text if line else ""))
                start += len(lines[-1][1])
            start += 1
        return lines

    def _place(self, row: int, x: float) -> int:
        start, text = self.lines[min(len(self.lines) - 1, max(0, row))]
        return start + typeset.caret_near(text, x * self.ui.scale, self.ui.dots(theme.BODY), "regular")

    def drag(self, point: Point) -> None:
        x, y = point[0] - self.inner.x, point[1] - self.inner.y
        shift = self.cursor.shift
        self.cursor.at = (
            self._place(int((y + shift) // _LINE), x) if self.multiline else self._place(0, x + shift)
        )

    def press(self, point: Point) -> None:
        self.drag(point)
        self.cursor.anchor = self.cursor.at

    def type(self, text: str) -> None:
        if self.accepts and not set(text) <= set(self.accepts):
            return
        text = text.replace("\r\n", "\n")
        kept = _JOINERS + "\n" * self.multiline
        text = "".join(c if c.isprintable() or c in kept else " " for c in text)
        text = text[: max(0, self.limit - len(self.value) + self.end - self.start)]
        self.cursor.at = self.cursor.anchor = self.start + len(text)
        if (value := self.value[: self.start] + text + self.value[self.end :]) != self.value:
            self.on_change(value)

    def key(self, name: str) -> bool:
        at, (start, line) = self.cursor.at, self.lines[self.row]
        before, after = max(0, at - 1), min(len(self.value), at + 1)
        backwards = typeset.reads_backwards(line)
        moves = {
            "Left": after if backwards else before,
            "Right": before if backwards else after,
            "Home": start,
            "End": start + len(line),
        }
        if self.multiline:
            moves |= {"Up": self._place(self.row - 1, self.x), "Down": self._place(self.row + 1, self.x)}
        if (plain := name.removeprefix("Shift+")) in moves:
            self.cursor.at = moves[plain]
            self.cursor.anchor = self.cursor.at if plain == name else self.cursor.anchor
        elif plain in ("Backspace", "Delete"):
            if self.start == self.end:
                self.start, self.end = sorted((at, before if plain == "Backspace" else after))
            self.type("")
        elif name == "Ctrl+A":
            self.cursor.anchor, self.cursor.at = 0, len(self.value)
        elif name in ("Ctrl+C", "Ctrl+X", "Ctrl+V"):
            self._use_clipboard(name)
        elif name == "Enter" and self.multiline:
            self.type("\n")
        elif name == "Enter" and self.on_submit:
            self.on_submit()
        elif self.accepts and plain.isalpha() and len(plain) == 1:
            return False
        else:
            return len(plain) == 1 or plain == "Space"  # typed text must not also act as a hotkey
        return True

    def _use_clipboard(self, name: str) -> None:
        with suppress(pygame.error):  # not every display has one
            if name == "Ctrl+V":
                self.type(pygame.scrap.get_text())
            elif self.start < self.end:
                pygame.scrap.put_text(self.value[self.start : self.end])
                if name == "Ctrl+X":
                    self.type("")

    def draw_composing(self, text: str, caret: int) -> None:
        """An input method's unfinished text stands underlined in place of the selection."""
        at = self.start + caret
        value = self.value[: self.start] + text + self.value[self.end :]
        box = replace(self, value=value, cursor=_Cursor(at, at, self.cursor.shift))
        box.start, box.end = self.start, self.start + len(text)
        box.draw(True, underlined=True)

    def draw(self, focused: bool, underlined: bool = False) -> None:
        ui, inner, cursor = self.ui, self.inner, self.cursor
        reach, size, room = (self.row * _LINE, _LINE, inner.h) if self.multiline else (self.x, 2, inner.w)
        cursor.shift = max(min(cursor.shift, reach), reach + size - room, 0) if focused else 0
        left, top = (inner.x, inner.y - cursor.shift) if self.multiline else (inner.x - cursor.shift, inner.y)
        for row, (start, text) in enumerate(self.lines):
            line = Rect(left, top + row * _LINE, inner.w + cursor.shift, _LINE)
            if ui.visible.colliderect(line):
                low, high = sorted(self._x_of(text, end - start) for end in (self.start, self.end))
                if underlined:
                    ui.fill((line.x + low, line.bottom - 2, high - low, 1), theme.TEXT)
                elif focused:
                    ui.fill((line.x + low, line.y, high - low, _LINE), theme.SIDE["finnish"])
                ui.write(line, text, theme.TEXT, theme.BODY, "regular")
        if focused:
            ui.caret = Rect(left + self.x, top + self.row * _LINE + 1, 1.5, _LINE - 2)
            ui.fill(ui.caret, theme.ACCENT)


def text_input(
    ui: Ui,
    area: AnyRect,
    label: str,
    value: str,
    on_change: Callable[[str], object],
    *,
    placeholder: str = "",
    multiline: bool = False,
    on_submit: Action | None = None,
    on_key: Callable[[str], bool] | None = None,
    limit: int = 0,
    secret: bool = False,
    accepts: str = "",
) -> None:
    """`label` names the box and is not drawn; `ui.focus = label` gives it the keyboard, its text selected.

    `on_key` is offered each key before the box is, and says whether it took it. A box that `accepts`
    only some figures and signs leaves the letters to the hotkeys.
    """
    rect = Rect(area)
    inner = rect.inflate(-18, -12 if multiline else _LINE - rect.h)
    cursor = ui.remember(label, lambda: _Cursor(len(value), len(value) if multiline else 0))
    limit = limit or (20_000 if multiline else 200)
    box = _Box(ui, inner, value, cursor, on_change, on_submit, multiline, limit, accepts)

    def key(name: str) -> bool:
        return (on_key is not None and on_key(name)) or box.key(name)

    control = ui.region(
        rect, label, focusable=True, on_press=box.press, on_drag=box.drag, on_key=key, on_text=box.type
    )
    ui.fill(rect, theme.WELL, theme.RADIUS)
    ui.outline(rect, theme.ACCENT if control.focused else theme.FAINT if control.hovered else theme.LINE)
    if secret and value:
        ui.text(inner, "•••")  # of one length, which would otherwise give a number away
        return
    ui.texts.append((value, rect))
    with ui.clip(inner.inflate(4, 0)):
        if control.focused and ui.input_method.text:
            box.draw_composing(ui.input_method.text, ui.input_method.caret)
            return
        if not value:
            ui.text((inner.x + 2, inner.y, inner.w, _LINE), placeholder, theme.FAINT, may_shorten=True)
        box.draw(control.focused)
