"""The pieces from which the sheets beside the map are made."""

from collections.abc import Callable, Sequence
from functools import partial

from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.chances import TWO_DICE, fire_chances, total_of
from redwinter.engine.queries.combat import losses_owed
from redwinter.engine.queries.narration import shift_text, signed, strength_sum
from redwinter.engine.queries.position import Factor, Odds, Unit
from redwinter.learning.story import unit_story
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import counter_sprite
from redwinter.ui.play import control_keys
from redwinter.ui.play.wording import percent, unit_figures, unit_name, unit_summary
from redwinter.ui.widgets import Action, AnyRect, Column, Rect, Ui, cut

ROW = 30
_TILE = 43


def draw_counter(ui: Ui, area: AnyRect, unit: Unit, selected: bool = False) -> None:
    box = ui.px(area)
    ui.surface.blit(counter_sprite(unit, ui.dots(Rect(area).h), selected), box)


def prepare_rows(ui: Ui, units: Sequence[Unit]) -> None:
    """Paint the counters of `unit_row` ahead of the click that shows them."""
    for unit in units:
        counter_sprite(unit, ui.dots(ROW), False)


def unit_tip(unit: Unit) -> str:
    return f"{unit_name(unit)}: {unit_summary(unit)}\n{unit_figures(unit)}\n{unit_story(unit.id)}".rstrip()


def unit_row(
    column: Column,
    unit: Unit,
    checked: bool,
    on_change: Callable[[bool], object],
    *,
    only: Action | None = None,
    note: str = "",
    tooltip: str = "",
    hotkey: str = "",
    disabled: str | None = None,
) -> None:
    """A counter and a box to tick. With `only`, a click on the counter picks that unit alone."""
    ui, row = column.ui, column.row(ROW)
    column.space(-3)
    tile = cut(row, "left", ROW, 6)
    draw_counter(ui, tile, unit)
    tip = unit_tip(unit) + "\nClick the counter to pick it alone." * bool(only)
    ui.region(
        tile,
        f"Only {unit.id}",
        only or partial(on_change, not checked),
        tooltip=tip,
        disabled=disabled,
        focusable=False,
    )
    w.checkbox(
        ui,
        row,
        unit.id,
        checked,
        on_change,
        note=note,
        tooltip=tooltip,
        hotkey=hotkey,
        disabled=disabled,
        key=control_keys.tick(unit.id),
    )


def number_key(place: int) -> str:
    """The key that ticks the unit in this place, counted from 0."""
    return str(place + 1) if place < 9 else ""


def unit_tiles(
    column: Column, units: Sequence[Unit], chosen: Sequence[str], on_change: Callable[[str, bool], object]
) -> None:
    """Counters side by side, to tick by clicking: a long list in little room."""
    ui, across = column.ui, int((column.rect.w + 5) // (_TILE + 5))
    for first in range(0, len(units), across):
        row = column.row(_TILE)
        for place, unit in enumerate(units[first : first + across], first):
            tile, on = cut(row, "left", _TILE, 5), unit.id in chosen
            draw_counter(ui, tile, unit, on)
            if not on:
                ui.fill(tile, (19, 22, 29, 170), 4)
                ui.text(tile, "out", weight="semibold", align="centre")
            tip = f"{unit_tip(unit)}\nIn {hex_name(unit.hex)}."
            ui.region(
                tile,
                unit.id,
                partial(on_change, unit.id, not on),
                hotkey=number_key(place),
                tooltip=tip,
                key=control_keys.tick(unit.id),
            )


def unit_button(
    column: Column, unit: Unit, label: str, on_click: Action, note: str = "", **more: str | None
) -> None:
    """A counter, and a button that does something with it."""
    ui, row = column.ui, column.row(ROW)
    tile = cut(row, "left", ROW, 6)
    draw_counter(ui, tile, unit)
    ui.region(tile, tooltip=unit_tip(unit), key=f"counter {unit.id}")
    if note:
        ui.text(cut(row, "right", ui.measure(note) + 2, 8), note, theme.MUTED)
    w.button(
        ui,
        row,
        label,
        on_click,
        align="left",
        tooltip=more.get("tooltip") or "",
        disabled=more.get("disabled"),
    )


def hint(column: Column, text: w.Text) -> None:
    column.text(text, theme.MUTED, theme.SMALL + 1)


def factors_tip(factors: Sequence[Factor]) -> str:
    return "\n".join(f"{signed(f.value)}  {f.label} ({f.rule})" for f in factors) or "No modifiers."


def fire_tip(modifiers: Sequence[Factor]) -> str:
    """What `fire_note` says, spelt out."""
    miss, suppress, *_ = fire_chances(modifiers)
    chances = f"{percent(1 - miss)} to suppress the hex, {percent(1 - miss - suppress)} to cost it a step."
    return f"Two dice {signed(total_of(modifiers))}: {chances}\n{factors_tip(modifiers)}"


def fire_note(modifiers: Sequence[Factor]) -> str:
    """The shot's chance to suppress, and its chance to cost a step."""
    miss, suppress, *_ = fire_chances(modifiers)
    return f"{percent(1 - miss)} · {percent(1 - miss - suppress)}"


def odds_lines(column: Column, odds: Odds, estimate: bool = False) -> None:
    """Each strength and shift with its rule."""
    attack, defence = odds.strengths
    column.figure(f"{attack} against {'about ' * estimate}{defence}", odds.ratio, "8.2")
    for role, factors in (("Attack", odds.attack), ("Defence", odds.defence)):
        column.space(-5)
        column.text(f"{role}: {strength_sum(factors)}", theme.MUTED, theme.SMALL, links=False)
    for shift in odds.shifts:
        column.figure([shift.label, w.Span(f"  {shift_text(shift.value)}", theme.MUTED)], "", shift.rule)
        column.space(-4)
    if odds.hotel:
        column.figure("Defender ignores one loss", "", "5.2.5")
        column.space(-4)
    column.space(4)


def roll_chart(column: Column, odds: Odds, for_the_attacker: bool) -> None:
    """The result of each roll on one column, green where it favours whoever looks."""
    ui, rect = column.ui, column.row(118)
    ui.fill(rect, theme.CARD, 8)
    rect = rect.inflate(-20, -14)
    head = cut(rect, "top", 18, 2)
    ui.text(
        cut(head, "right", 180), "attacker's / defender's losses", theme.MUTED, theme.SMALL, align="right"
    )
    ui.text(head, f"Two dice at {odds.column}", weight="semibold")
    rolls = cut(rect, "bottom", 15)
    for (total, ways), cell in zip(TWO_DICE.items(), w.split(rect, len(TWO_DICE), 3), strict=True):
        mine, theirs = losses_owed(odds, total)
        bar = Rect(cell.x, 0, cell.w, (cell.h - 16) * ways / 6).move_to(bottom=cell.bottom)
        gain = theirs - mine if for_the_attacker else mine - theirs
        ui.fill(bar, theme.GOOD if gain > 0 else theme.BAD if gain else theme.NEUTRAL, 3)
        ui.text(
            (cell.x - 2, bar.y - 16, cell.w + 4, 16), f"{mine}/{theirs}", size=theme.SMALL - 1, align="centre"
        )
        ui.text((cell.x, rolls.y, cell.w, rolls.h), str(total), theme.MUTED, theme.SMALL - 1, align="centre")
        tip = (
            f"Roll {total}: {ways} in 36 ({percent(ways / 36)}).\nThe "
            f"attacker owes {mine}, the defender {theirs}."
        )
        ui.region(cell, tooltip=tip, key=f"roll {total}")
