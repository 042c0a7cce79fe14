"""A page of the table aid, and the rows that its form is made of. Each row has a letter that works it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

from redwinter.charts.rolls import PreparedRoll
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Action, Column, Rect, Ui, cut

T = TypeVar("T")
DICE_BOX: Final = "Dice"
_MOST_STRENGTH: Final = 9999
_LABEL_WIDTH: Final = 112


class AidPage:
    """One kind of roll. `typed` is the text of each of its boxes, by their labels."""

    title = ""
    wanted = ""
    """What to ask for while there is nothing to roll."""

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.typed: dict[str, str] = {}
        self.sequel: PreparedRoll | None = None

    @property
    def boxes(self) -> Sequence[str]:
        """The boxes that Enter goes through on its way to the dice."""
        return ()

    @property
    def is_wide(self) -> bool:
        """It has nothing to roll, and takes the room of the chances too."""
        return False

    def prepare(self) -> PreparedRoll | None:
        raise NotImplementedError

    def draw(self, form: "AidForm") -> None:
        raise NotImplementedError

    def draw_key(self, column: Column) -> None:
        """What goes under the chances."""

    def clear(self) -> None:
        self.typed, self.sequel = {}, None

    def rolled(self, total: int) -> None:
        """The dice have been read."""

    def back(self) -> bool:
        """Whether Esc had something to close here."""
        return False

    def set(self, subject: object, name: str, value: object) -> None:
        setattr(subject, name, value)
        self.sequel = None


class Tick(NamedTuple):
    label: str
    subject: object
    name: str
    hotkey: str
    tooltip: str = ""
    from_counters: bool = False
    """The picked counters have settled it."""


def strength_of(text: str) -> int | None:
    """A number, or a sum such as "5+5+3". None if it is empty or neither."""
    text = re.sub(" *([+-]) *", r"\1", text).strip().rstrip("+-")
    if not re.fullmatch(r"[0-9]+([+-][0-9]+)*", text):
        return None
    total = sum(map(int, re.findall(r"[+-]?[0-9]+", text)))
    return total if 0 <= total <= _MOST_STRENGTH else None


def is_mistyped(text: str) -> bool:
    return bool(text.strip()) and strength_of(text) is None


def figure_box(
    ui: Ui, area: Rect, label: str, text: str, on_change: Callable[[str], object], **keys: Action
) -> None:
    """Letters pass through it to the form's rows. `keys` are what Enter and Esc do."""

    def on_key(name: str) -> bool:
        if name in keys:
            keys[name]()
        return name in keys

    if ui.focus != label:
        ui.forget(label)  # so that coming back to it selects the old figure, and typing replaces that
    w.text_input(ui, area, label, text, on_change, on_key=on_key, limit=60, accepts="0123456789+-., ")


class AidForm:
    def __init__(self, page: AidPage, column: Column, back: Action) -> None:
        self.page, self.column, self.ui, self._back = page, column, column.ui, back

    def heading(self, text: str) -> None:
        self.column.space(2)
        self.ui.text(self.column.row(16), text, theme.MUTED, theme.SMALL, "semibold")

    def hint(self, text: str) -> None:
        self.column.text(text, theme.MUTED, theme.SMALL + 1)

    def strength(self, area: Rect, label: str, subject: object, name: str) -> None:
        page = self.page

        def change(text: str) -> None:
            page.typed[label] = text
            page.set(subject, name, strength_of(text))

        def go_on() -> None:
            order = [*page.boxes, DICE_BOX]
            self.ui.focus = order[order.index(label) + 1] if label in order else DICE_BOX

        figure_box(self.ui, area, label, page.typed.get(label, ""), change, Enter=go_on, Esc=self._back)
        if is_mistyped(page.typed.get(label, "")):
            self.ui.outline(area, theme.BAD, width=2)

    def labelled(self, label: str, height: float = 30) -> Rect:
        return self.column.field(label, _LABEL_WIDTH, height)

    def ticks(self, *ticks: Tick | None) -> None:
        """Two to a row."""
        shown = [tick for tick in ticks if tick]
        for first in range(0, len(shown), 2):
            for tick, cell in zip(
                shown[first : first + 2], w.split(self.column.row(22), 2, 20), strict=False
            ):
                w.checkbox(
                    self.ui,
                    cell,
                    tick.label,
                    tick.from_counters or getattr(tick.subject, tick.name),
                    partial(self.page.set, tick.subject, tick.name),
                    note=tick.hotkey,
                    hotkey=tick.hotkey,
                    tooltip=tick.tooltip,
                    disabled="The counters that you picked say so." if tick.from_counters else None,
                )

    def choice(
        self, label: str, choices: Mapping[T, str], value: T, on_change: Callable[[T], object], hotkey: str
    ) -> None:
        row, values = self.labelled(label), list(choices)
        self.letter(row, hotkey, lambda by: on_change(values[(values.index(value) + by) % len(values)]))
        w.segmented(self.ui, row, choices, value, on_change)

    def field(self, label: str, choices: Mapping[T, str], subject: object, name: str, hotkey: str) -> None:
        self.choice(label, choices, getattr(subject, name), partial(self.page.set, subject, name), hotkey)

    def number(
        self,
        row: Rect,
        label: str,
        value: int,
        span: tuple[int, int],
        on_change: Callable[[int], object],
        hotkey: str,
        shown: str = "",
    ) -> None:
        """A stepper at the right of `row`, which keeps what is left."""
        self.letter(row, hotkey, lambda by: on_change(max(span[0], min(span[1], value + by))))
        w.stepper(self.ui, cut(row, "right", 110, 8), label, value, *span, on_change, shown=shown)

    def letter(self, row: Rect, hotkey: str, step: Callable[[int], object]) -> None:
        """The row's letter steps on, and with Shift back."""
        cell = cut(row, "right", 16, 6)
        if hotkey:
            self.ui.text(cell, hotkey, theme.MUTED, align="centre")
            self.ui.region(cell, hotkey, partial(step, -1), hotkey=f"Shift+{hotkey}", focusable=False)
            tip = f"{hotkey} for the next, Shift+{hotkey} for the one before"
            self.ui.region(cell, hotkey, partial(step, 1), hotkey=hotkey, tooltip=tip, focusable=False)

    def chips(self, labels: Sequence[str], chosen: int | None, on_choose: Callable[[int], object]) -> None:
        """Buttons that run on into as many rows as they need."""
        row = self.column.row(28)
        for number, label in enumerate(labels):
            width = min(self.column.rect.w, w.button_width(self.ui, label) - 8)
            if width > row.w:
                row = self.column.row(28)
            cell = cut(row, "left", width, 4)
            w.button(self.ui, cell, label, partial(on_choose, number), selected=number == chosen)
