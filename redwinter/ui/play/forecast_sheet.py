"""A fight's forecast and its support, in plain words and from the side of whoever looks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.chances import fire_chances, is_estimate
from redwinter.engine.queries.combat import Outlook
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.fire import firing_cost
from redwinter.engine.queries.position import Factor, Odds, State, Unit
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play import control_keys
from redwinter.ui.play.sheets import draw_counter, fire_tip, hint, odds_lines, roll_chart, unit_tip
from redwinter.ui.play.wording import a_few, percent
from redwinter.ui.widgets import Column, Rect, Ui, cut

_SIZE: Final = theme.SMALL + 1
_MOST_OWED: Final = 4
_CARD, _ANSWERS, _ROW = 146, 34, 24
_METHOD: Final = (
    "Counted exactly, over all fire and every roll. The enemy fires as suggested to him; the defender pays "
    "in the way that saves most steps, and the attacker stands his ground."
)


def forecast_card(column: Column, outlook: Outlook, view: State, viewer: Side, target: Hex) -> None:
    """What may come of it, and who may fire back."""
    ui, card = column.ui, column.row(_CARD)
    attacks, prospects = viewer == outlook.attacker, outlook.prospects
    ui.fill(card, theme.CARD, 8)
    ui.region(card, tooltip=_METHOD, key="forecast")
    card.inflate_ip(-20, -12)
    head, about = cut(card, "top", 22), "about " * is_estimate(view, target)
    ground = ui.text(head, "Hex taken" if attacks else "Hex given up", weight="semibold")
    ui.text(
        cut(head, "right", 84),
        about + percent(prospects.emptied),
        theme.GOOD if attacks else theme.BAD,
        weight="semibold",
        align="right",
    )
    if not about:
        who = "they retreat" if attacks else "you retreat"
        ui.text(head.move(ground.w + 6, 1), f"if {who} to save steps", theme.MUTED, theme.SMALL)
    for side, whose, verb in ((viewer, "You", "at worst"), (ENEMY[viewer], "They", "at most")):
        row, (most, chance) = cut(card, "top", 19), prospects.worst[side]
        mean = f"{steps:.1f}" if (steps := prospects.expected_steps[side]) >= 0.05 else "<0.1"
        ui.text(row, f"{whose} lose {mean} steps on average" if most else f"{whose} lose no step", size=_SIZE)
        if most:
            ui.text(row, f"{verb} {most} ({percent(chance)})", theme.MUTED, theme.SMALL, align="right")
    cut(card, "top", 5)
    mine, theirs = w.split(card, 2, 18)
    _owed_chart(ui, mine, "You owe (steps or retreat)", _owed(outlook, not attacks), theme.BAD)
    _owed_chart(ui, theirs, "They owe", _owed(outlook, attacks), theme.GOOD)
    top = column.y
    column.text(_answers(outlook, view, viewer), size=theme.SMALL, links=False)
    column.y = max(column.y, top + _ANSWERS + column.gap)


def no_forecast(column: Column, why: str) -> None:
    """In the card's place, so that the ticks below stay where they are."""
    card = column.row(_CARD)
    column.ui.fill(card, theme.CARD, 8)
    w.paragraph(column.ui, card.inflate(-20, -20), why, theme.ACCENT)
    column.row(_ANSWERS)


def _owed(outlook: Outlook, by_the_defender: bool) -> list[float]:
    """The chance of owing no loss, one, two and so on. A fight without a roll costs none."""
    chances = [outlook.no_roll] + [0.0] * _MOST_OWED
    for result, chance in outlook.owed.items():
        chances[min(_MOST_OWED, result[by_the_defender])] += chance
    return chances


def _owed_chart(ui: Ui, rect: Rect, title: str, chances: Sequence[float], colour: theme.Colour) -> None:
    ui.text(cut(rect, "top", 16), title, theme.MUTED, theme.SMALL, align="centre")
    counts = cut(rect, "bottom", 14)
    for count, (chance, cell) in enumerate(zip(chances, w.split(rect, len(chances), 0), strict=True)):
        label = f"{count}{'+' * (count == _MOST_OWED)}"
        ui.text((cell.x, counts.y, cell.w, counts.h), label, theme.MUTED, theme.SMALL - 1, align="centre")
        if chance:
            bar = Rect(cell.x + 3, 0, cell.w - 6, max(1, (cell.h - 14) * chance)).move_to(bottom=cell.bottom)
            ui.fill(bar, colour if count else theme.NEUTRAL, 2)
            figure = Rect(cell.x - 6, bar.y - 14, cell.w + 12, 14)
            ui.text(figure, percent(chance), size=theme.SMALL - 1, align="centre")


def _answers(outlook: Outlook, view: State, viewer: Side) -> list[str | w.Span]:
    parts: list[str | w.Span] = []
    if outlook.answers:
        verb = "Will fire back" if viewer == outlook.attacker else "Fire against you"
        parts += [w.Span(f"{verb}, counted above: ", theme.BAD), f"{a_few(outlook.answers)}. "]
    if outlook.held_back:
        parts += [
            w.Span("Enemy guns that may join, not counted: ", theme.ACCENT),
            f"{a_few(outlook.held_back)}. ",
        ]
    if any(u.counter.kind == "unknown" for u in view.units_of(ENEMY[viewer])):
        parts.append(w.Span("Estimate: hidden units may change all this.", theme.ACCENT))
    elif not parts:
        parts.append(w.Span("No enemy gun can fire in this fight.", theme.MUTED))
    return parts


def odds_details(column: Column, outlook: Outlook, odds: Odds, viewer: Side, estimate: bool) -> None:
    """The arithmetic, for those who want it."""
    rolls = "fire or first-fight rolls" if outlook.has_first_fights else "fire"
    before = "any roll" if outlook.has_first_fights else "any fire"
    column.heading("The odds", f"{odds.column} before {before}" if len(outlook.columns) > 1 else odds.column)
    odds_lines(column, odds, estimate)
    if list(outlook.columns) == [odds.column]:
        roll_chart(column, odds, viewer == outlook.attacker)
    else:
        after = [
            f"{name} {percent(chance)}".replace(" ", "\N{NBSP}") for name, chance in outlook.columns.items()
        ]
        hint(column, f"After {rolls}: {', '.join(after)}." * bool(after))
    if outlook.no_roll:
        hint(column, f"In {percent(outlook.no_roll)} of cases it ends before the roll.")
    hint(column, "A loss is paid with a step, or where allowed with a hex of retreat (8.5).")


def cost_in_words(view: State, unit: Unit) -> str:
    """Of one shot."""
    return {
        "nothing": "free",
        "spent": "idle till your next turn",
        "ammo": f"uses 1 of {view.ammo[unit.side]} ammo",
        "reload": "gone for 1 to 6 turns",
        "removed": "gone for good",
    }[firing_cost(view, unit)]


def dearest_first(view: State, units: Sequence[Unit]) -> list[Unit]:
    """Those that need thought come before those that are ticked anyway."""
    return sorted(units, key=lambda u: (bool(u.hex), firing_cost(view, u) == "nothing"))


def support_heading(column: Column, tick_all: w.Action | None) -> None:
    ui, row = column.ui, column.row(24)
    ui.text(cut(row, "left", 66), "Support", weight="semibold")
    if tick_all:
        tip = "Tick every unit that can hit, artillery too, while the ammo lasts."
        w.button(ui, cut(row, "left", 90), "Tick all", tick_all, hotkey="S", tooltip=tip)
    ui.text(row, "cost · chance to hit", theme.MUTED, theme.SMALL, align="right")


def support_row(
    column: Column,
    view: State,
    unit: Unit,
    modifiers: Sequence[Factor],
    checked: bool,
    on_change: Callable[[str, bool], object],
    hotkey: str = "",
) -> None:
    ui, row = column.ui, column.row(_ROW)
    column.space(-4)
    tile, cost = cut(row, "left", _ROW, 4), cost_in_words(view, unit)
    draw_counter(ui, tile, unit)
    ui.region(tile, tooltip=unit_tip(unit), key=f"counter {unit.id}")
    tip = f"A hit shifts the odds one column your way (10.4).\n{fire_tip(modifiers)}"
    tick, key = partial(on_change, unit.id), control_keys.tick(unit.id)
    w.checkbox(ui, row, unit.id, checked, tick, tooltip=tip, hotkey=hotkey, key=key)
    ui.text(cut(row, "right", 44, 4), percent(1 - fire_chances(modifiers)[0]), size=_SIZE, align="right")
    ui.text(
        cut(row, "right", 132), cost, theme.MUTED if unit.hex else theme.ACCENT, theme.SMALL, align="right"
    )


def column_range(outlook: Outlook) -> str:
    """ "1:2 to 2:1"; empty if there can be no roll."""
    columns = list(outlook.columns)
    return " to ".join(dict.fromkeys(columns[:1] + columns[-1:]))
