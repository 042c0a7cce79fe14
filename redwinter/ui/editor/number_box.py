"""A whole number that can be stepped or typed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from redwinter.ui import theme
from redwinter.ui.editor.draft import ScenarioDraft, Typing
from redwinter.ui.widgets import Rect, Ui, stepper, text_input


@dataclass(frozen=True)
class NumberBox:
    draft: ScenarioDraft
    label: str
    value: int | None
    low: int
    high: int
    on_change: Callable[[int | None], object]
    step: int = 1
    optional: bool = False
    """It may be left out, by emptying the box or by stepping below the least number."""

    def draw(self, ui: Ui, rect: Rect, shown: str) -> None:
        least = self.low - self.step * self.optional
        number = least if self.value is None else self.value
        middle = partial(self._draw_middle, ui, shown)
        stepper(ui, rect, self.label, number, least, self.high, self._stepped, step=self.step, middle=middle)

    def _draw_middle(self, ui: Ui, shown: str, rect: Rect, step: Callable[[str], bool]) -> None:
        if ui.focus != self.label:
            ui.forget(self.label)
            # Taking text is what makes a click give it the keyboard.
            if ui.region(rect, self.label, focusable=True, on_text=self._edit).hovered:
                ui.outline(rect, theme.FAINT)
            ui.text(rect, shown, weight="semibold", align="centre")
            return
        typing = self.draft.typing if self.draft.typing and self.draft.typing.label == self.label else None
        text = typing.text if typing else "" if self.value is None else str(self.value)

        def key(name: str) -> bool:
            return not typing and step(name)

        def edit(text: str) -> None:
            if typing or not text.endswith(("+", "-")):  # those keys have just stepped it
                self._edit(text)
            else:
                ui.forget(self.label)

        blank = shown if self.value is None else ""
        text_input(
            ui, rect, self.label, text, edit, placeholder=blank, on_submit=self._submit, on_key=key, limit=12
        )

    def _edit(self, text: str) -> None:
        self.draft.typing = Typing(self.label, text, self._accept)

    def _submit(self) -> None:
        self.draft.finish_typing()
        self.draft.app.ui.forget(self.label)  # selects it all, ready to be typed over

    def _stepped(self, number: int) -> None:
        self.draft.app.ui.forget(self.label)
        self.on_change(None if number < self.low else number)

    def _accept(self, text: str) -> None:
        digits = text.strip().removeprefix("+")
        if self.optional and not digits:
            self.on_change(None)
        elif digits.isdecimal() and self.low <= int(digits) <= self.high:
            self.on_change(int(digits))
        else:
            raise ValueError(
                f"type a whole number from {self.low} to {self.high}" + ", or nothing" * self.optional
            )
