"""Buttons and the other simple controls. Each draws itself and registers its callback."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

from redwinter.ui import theme
from redwinter.ui.theme import Colour
from redwinter.ui.widgets.canvas import Align, AnyRect, Canvas, Point, Rect, cut, split
from redwinter.ui.widgets.core import Action, Ui
from redwinter.ui.widgets.rich import paragraph

T = TypeVar("T")
ButtonStyle = Literal["plain", "primary", "quiet", "banner"]

_FILLS: dict[ButtonStyle, Colour] = {
    "plain": theme.CONTROL,
    "primary": theme.ACCENT,
    "quiet": (255, 255, 255, 0),
    "banner": (0, 0, 0, 80),
}
_HOVER_WASH = (255, 255, 255, 26)
_PADDING, _HINT_GAP = 14, 8


def button_width(ui: Ui, label: str, hotkey: str = "") -> float:
    hint = ui.measure(hotkey, theme.SMALL) + _HINT_GAP if hotkey else 0
    return ui.measure(label, weight="semibold") + hint + 2 * _PADDING


def button(
    ui: Ui,
    area: AnyRect,
    label: str,
    on_click: Action,
    *,
    style: ButtonStyle = "plain",
    hotkey: str = "",
    tooltip: str = "",
    disabled: str | None = None,
    selected: bool = False,
    align: Align = "centre",
    key: str = "",
) -> None:
    """A "quiet" button has no fill and a "banner" one darkens a coloured bar; `selected` marks a toggle."""
    rect = Rect(area)
    # The key's name gives way to the label when both do not fit, and moves to the tooltip.
    hint = hotkey if button_width(ui, label, hotkey) - _PADDING <= rect.w else ""
    if hotkey and not hint:
        tooltip = f"{tooltip or label} ({hotkey})"
    control = ui.region(rect, label, on_click, hotkey=hotkey, tooltip=tooltip, disabled=disabled, key=key)
    fill = theme.CARD if disabled and style in ("plain", "primary") else _FILLS[style]
    ink = theme.INK if style == "primary" else theme.ACCENT if selected else theme.TEXT
    if disabled:
        ink = (205, 190, 195) if style == "banner" else theme.FAINT
    if style != "quiet":
        ui.fill(rect, fill, theme.RADIUS)
    if control.hovered and not disabled:
        ui.fill(rect, _HOVER_WASH, theme.RADIUS)
    if selected:
        ui.outline(rect, theme.ACCENT)
    inner = rect.inflate(-4 if align == "centre" else -2 * _PADDING, 0)
    if hint:
        if align == "centre":
            inner.inflate_ip(button_width(ui, label, hint) - 2 * _PADDING + 2 - inner.w, 0)
        room = cut(inner, "right", ui.measure(hint, theme.SMALL), _HINT_GAP)
        ui.write(room, hint, theme.mix(ink, fill, 0.3), theme.SMALL, "regular")
    ui.text(inner, label, ink, weight="regular" if disabled or style == "quiet" else "semibold", align=align)


def checkbox(
    ui: Ui,
    area: AnyRect,
    label: str,
    checked: bool,
    on_change: Callable[[bool], object],
    *,
    note: str = "",
    hotkey: str = "",
    tooltip: str = "",
    disabled: str | None = None,
    key: str = "",
    wraps: bool = False,
) -> None:
    """A row with a box to tick, and a `note` at its right end."""
    rect = Rect(area)
    toggle = partial(on_change, not checked)
    control = ui.region(rect, label, toggle, hotkey=hotkey, tooltip=tooltip, disabled=disabled, key=key)
    if control.hovered and not disabled:
        ui.fill(rect, (255, 255, 255, 12), 4)
    box = Rect(0, 0, 16, 16).move_to(center=cut(rect, "left", 20, 6).center)
    if checked:
        ui.fill(box, theme.FAINT if disabled else theme.ACCENT, 4)
        ui.line([(box.x + 4, box.y + 8), (box.x + 6.5, box.y + 11), (box.x + 12, box.y + 4.5)], theme.INK, 2)
    else:
        ui.outline(box, theme.LINE if disabled else theme.MUTED, 4)
    if note:
        ui.text(cut(rect, "right", ui.measure(note) + 4, 8), note, theme.FAINT if disabled else theme.MUTED)
    if wraps:
        paragraph(ui, rect, label, theme.FAINT if disabled else theme.TEXT, links=False)
        return
    if ui.measure(label) > rect.w and not tooltip:
        control.tooltip = label
    ui.text(rect, label, theme.FAINT if disabled else theme.TEXT)


def segmented(
    ui: Ui,
    area: AnyRect,
    choices: Mapping[T, str],
    value: T | None,
    on_change: Callable[[T], object],
    *,
    tooltips: Mapping[T, str] | None = None,
    disabled: str | Mapping[T, str] | None = None,
    keys: Mapping[T, str] | None = None,
) -> None:
    """One of a few values, each shown by its label. `disabled` is one reason for all, or reasons by value."""
    ui.fill(area, theme.WELL, theme.RADIUS)
    widths = [ui.measure(label, weight="semibold") + 16 for label in choices.values()]
    if max(widths, default=0) * len(widths) < Rect(area).w:
        widths = [1.0] * len(widths)
    for (choice, label), cell in zip(
        choices.items(), split(Rect(area).inflate(-4, -4), widths, 2), strict=True
    ):
        reason = disabled.get(choice) if isinstance(disabled, Mapping) else disabled
        tooltip = (tooltips or {}).get(choice, "")
        key = (keys or {}).get(choice, "")
        control = ui.region(
            cell, label, partial(on_change, choice), tooltip=tooltip, disabled=reason, key=key
        )
        if choice == value:
            ui.fill(cell, theme.CONTROL, theme.RADIUS - 1)
            ui.text(cell, label, theme.MUTED if reason else theme.ACCENT, weight="semibold", align="centre")
        else:
            colour = theme.FAINT if reason else theme.TEXT if control.hovered else theme.MUTED
            ui.text(cell, label, colour, align="centre")


def tabs(
    ui: Ui, area: AnyRect, choices: Mapping[T, str], value: T | None, on_change: Callable[[T], object]
) -> None:
    rect = Rect(area)
    ui.fill((rect.x, rect.bottom - 1, rect.w, 1), theme.LINE)
    widths = [ui.measure(label, weight="semibold") + 24 for label in choices.values()]
    rect.w = min(rect.w, sum(widths))
    for (choice, label), cell in zip(choices.items(), split(rect, widths, 0), strict=True):
        control = ui.region(cell, label, partial(on_change, choice))
        if choice == value:
            ui.fill((cell.x + 4, cell.bottom - 2, cell.w - 8, 2), theme.ACCENT)
        colour = theme.TEXT if choice == value or control.hovered else theme.MUTED
        ui.text(cell, label, colour, weight="semibold" if choice == value else "regular", align="centre")


def _stepping(
    value: int, low: int, high: int, step: int, on_change: Callable[[int], object]
) -> Callable[[str], bool]:
    targets = {"Left": value - step, "-": value - step, "Right": value + step, "+": value + step}
    targets |= {"Home": low, "End": high}

    def on_key(name: str) -> bool:
        if name in targets and (target := min(high, max(low, targets[name]))) != value:
            on_change(target)
        return name in targets

    return on_key


def slider(
    ui: Ui,
    area: AnyRect,
    label: str,
    value: int,
    low: int,
    high: int,
    on_change: Callable[[int], object],
    *,
    step: int = 1,
    shown: str = "",
) -> None:
    """A value to drag or to move with the arrow keys, with `shown` at its right. `label` is not drawn."""
    rect = Rect(area)
    if shown:
        ui.text(cut(rect, "right", max(48, ui.measure(shown)), 4), shown, align="right")
    track = Rect(rect.x + 8, rect.centery - 2, rect.w - 16, 4)

    def drag(point: Point) -> None:
        share = min(1.0, max(0.0, (point[0] - track.x) / track.w))
        if (target := min(high, low + round(share * (high - low) / step) * step)) != value:
            on_change(target)

    on_key = _stepping(value, low, high, step, on_change)
    control = ui.region(rect, label, on_press=drag, on_drag=drag, on_key=on_key, focusable=True)
    reached = track.w * (value - low) / max(1, high - low)
    ui.fill(track, theme.CONTROL, 2)
    ui.fill((track.x, track.y, reached, track.h), theme.ACCENT, 2)
    ui.dot((track.x + reached, track.centery), 8 if control.hovered else 7, theme.TEXT)


def stepper(
    ui: Ui,
    area: AnyRect,
    label: str,
    value: int,
    low: int,
    high: int,
    on_change: Callable[[int], object],
    *,
    step: int = 1,
    shown: str = "",
    middle: Callable[[Rect, Callable[[str], bool]], object] | None = None,
) -> None:
    """A number between minus and plus buttons, each labelled with `label` and its sign.

    `middle` draws a control of the caller's in the number's place, given its room and the keys that step.
    """
    rect, on_key = Rect(area), _stepping(value, low, high, step, on_change)
    ui.fill(rect, theme.WELL, theme.RADIUS)
    if not middle:
        ui.region(rect, label, on_key=on_key, focusable=True)
    ends = cut(rect, "left", rect.h), cut(rect, "right", rect.h)
    for cell, sign, name, at_limit in zip(ends, "−+", "-+", (value <= low, value >= high), strict=True):
        control = ui.region(cell, f"{label} {sign}", partial(on_key, name), focusable=False)
        lit = control.hovered and not at_limit
        ui.fill(cell.inflate(-4, -4), theme.LINE if lit else theme.CARD if at_limit else theme.CONTROL, 4)
        ui.text(cell, sign, theme.FAINT if at_limit else theme.TEXT, weight="semibold", align="centre")
    if middle:
        middle(rect, on_key)
    else:
        ui.text(rect, shown or str(value), weight="semibold", align="centre")


def progress_bar(ui: Canvas, area: AnyRect, share: float, colour: Colour = theme.ACCENT) -> None:
    rect = Rect(area)
    ui.fill(rect, theme.CONTROL, rect.h / 2)
    ui.fill((rect.x, rect.y, rect.w * min(1.0, max(0.0, share)), rect.h), colour, rect.h / 2)


def rule_link(ui: Ui, area: AnyRect, rule: str) -> None:
    """A rule's number at the right of the area; it opens the help there."""
    box = ui.text(area, rule, theme.LINK, theme.SMALL, align="right")
    if rule and ui.region(box, rule, partial(ui.open_help, rule), focusable=False).hovered:
        ui.fill((box.x, box.centery + 7, box.w, 1), theme.LINK)
