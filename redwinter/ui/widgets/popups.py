"""What floats over a screen: dialogs, toasts and tooltips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from redwinter.ui import theme
from redwinter.ui.widgets.canvas import AnyRect, Rect, cut
from redwinter.ui.widgets.column import Column
from redwinter.ui.widgets.controls import ButtonStyle, button, button_width
from redwinter.ui.widgets.core import Action, Ui
from redwinter.ui.widgets.rich import Text, paragraph, paragraph_height
from redwinter.ui.widgets.scrolling import BAR_ROOM, scroll

Tone = Literal["info", "refusal", "error"]
_TONES: dict[Tone, theme.Colour] = {"info": theme.LINK, "refusal": theme.ACCENT, "error": theme.BAD}


class Choice(NamedTuple):
    """A button of a dialog or a toast. The primary one answers to Enter."""

    label: str
    on_click: Action | None = None
    primary: bool = False
    hotkey: str = ""
    disabled: str | None = None
    key: str = ""  # of its control

    @property
    def shortcut(self) -> str:
        return self.hotkey or "Enter" * self.primary

    def width(self, ui: Ui) -> float:
        return max(88, button_width(ui, self.label, self.shortcut))

    def draw(self, ui: Ui, rect: Rect, close: Action | None = None) -> None:
        def choose() -> None:
            if close:
                close()
            if self.on_click:
                self.on_click()

        style: ButtonStyle = "primary" if self.primary else "plain"
        button(
            ui,
            rect,
            self.label,
            choose,
            style=style,
            hotkey=self.shortcut,
            disabled=self.disabled,
            key=self.key,
        )


@dataclass(eq=False)
class Dialog:
    """A question that takes all input. Any choice closes it first; Esc only closes it."""

    title: str
    text: Text = ""
    choices: Sequence[Choice] = (Choice("Close", primary=True),)
    body: Callable[[Column], object] | None = None  # draws whatever goes under the text
    width: float = 460
    _content_height: float = 0

    def draw(self, ui: Ui, close: Action) -> None:
        ui.cover()
        width = min(ui.rect.w - 32, max(self.width, sum(c.width(ui) + 8 for c in self.choices) + 40))
        rect = Rect(0, 0, width, min(ui.rect.h - 32, self._content_height + 128))
        rect.center = ui.rect.center
        _card(ui, rect, theme.BACKGROUND, 10)
        rect.inflate_ip(-48, -40)
        ui.text(cut(rect, "top", 26, 10), self.title, size=theme.HEADING, weight="semibold", may_shorten=True)
        foot = cut(rect, "bottom", 34, 17)
        rect.w += BAR_ROOM
        with scroll(ui, rect, "dialog", main=True) as column:
            if self.text:
                column.text(self.text)
            if self.body:
                self.body(column)
        height = column.y - column.gap - column.rect.y
        ui.unsettled |= abs(height - self._content_height) > 0.5
        self._content_height = height
        cut(foot, "left", foot.w + 8 - sum(choice.width(ui) + 8 for choice in self.choices))
        for choice in self.choices:
            choice.draw(ui, cut(foot, "left", choice.width(ui), 8), close)


@dataclass(eq=False)
class Toast:
    text: str
    tone: Tone
    until: float
    choice: Choice | None = None


def draw_toasts(ui: Ui, toasts: list[Toast], area: Rect) -> None:
    """Stack them up from the bottom of the area. Clicks pass through all but their links and buttons."""
    bottom = area.bottom
    for toast in reversed(toasts):
        extra = toast.choice.width(ui) + 12 if toast.choice else 0
        width = min(ui.measure(toast.text) + 6, 560, area.w - 60 - extra)
        height = paragraph_height(ui, width, toast.text)
        rect = Rect(0, 0, width + extra + 38, height + 22).move_to(midbottom=(area.centerx, bottom))
        bottom = rect.top - 8
        _card(ui, rect, theme.CARD, 8)
        ui.fill((rect.x + 9, rect.y + 10, 3, rect.h - 20), _TONES[toast.tone], 1.5)
        paragraph(ui, (rect.x + 22, rect.y + 11, width, 0), toast.text)
        if toast.choice:
            ui.region(rect)
            cell = Rect(rect.right - extra + 4, rect.centery - 14, extra - 12, 28)
            toast.choice.draw(ui, cell, partial(toasts.remove, toast))


def beside(ui: Ui, anchor: AnyRect, width: float, height: float) -> Rect:
    """A place for a box under `anchor`, or over it where there is no room, and inside the window."""
    near = Rect(anchor)
    rect = Rect(near.x, near.bottom + 6, width, height)
    if rect.bottom > ui.rect.bottom - 6:
        rect.bottom = near.top - 6
    return rect.clamp(ui.rect.inflate(-12, -12))


def tooltip(ui: Ui, anchor: AnyRect, text: str) -> None:
    size = theme.SMALL + 1
    width = min(340, max(ui.measure(line, size) for line in text.split("\n")) + 4)
    rect = beside(ui, anchor, width + 20, paragraph_height(ui, width, text, size, links=False) + 14)
    _card(ui, rect, theme.WELL, theme.RADIUS)
    paragraph(ui, (rect.x + 10, rect.y + 7, width, 0), text, size=size, links=False)


def _card(ui: Ui, rect: Rect, colour: theme.Colour, radius: float) -> None:
    ui.fill(rect.inflate(6, 6).move(0, 2), (0, 0, 0, 60), radius + 3)
    ui.fill(rect, colour, radius)
    ui.outline(rect, theme.LINE, radius)
