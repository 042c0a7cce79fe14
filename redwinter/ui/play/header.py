"""The two bars along the top: where the game stands, and who is to do what."""

from collections.abc import Sequence
from typing import Final

from redwinter.engine.queries.actions import morale_holder
from redwinter.engine.queries.charts import TURNS, Light
from redwinter.engine.queries.counters import PEOPLE, Side
from redwinter.engine.queries.narration import PHASE_NAMES, describe_turn
from redwinter.engine.queries.position import Phase, State
from redwinter.engine.queries.victory import vp_text
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import emblem
from redwinter.ui.widgets import Action, Choice, Rect, Ui, cut

LIGHTS: Final[dict[Light, theme.Colour]] = {
    "dawn": (196, 170, 178),
    "fog": (156, 172, 196),
    "day": (214, 226, 240),
    "dusk": (150, 132, 150),
    "night": (46, 54, 98),
}
_CHIP: Final = 28

_SHORT_NAMES: dict[Phase, str] = {"reset": "Upkeep"}


def draw_turn_chip(ui: Ui, rect: Rect, turn: int, current: bool) -> None:
    light = TURNS[turn].light
    ui.fill(rect, LIGHTS[light], 5)
    if current:
        ui.outline(rect.inflate(4, 4), theme.ACCENT, 7, 2)
    ink = theme.TEXT if light == "night" else theme.INK
    ui.text(rect, str(turn), ink, weight="bold" if current else "regular", align="centre")


def draw_status(
    ui: Ui,
    bar: Rect,
    view: State,
    score: dict[Side, float],
    clock: str,
    open_menu: Action,
    open_briefing: Action,
) -> None:
    """The title and the turn's neighbours give way when the window is narrow."""
    ui.panel(bar)
    bar = bar.inflate(-16, -12)
    w.button(ui, cut(bar, "left", 62, 6), "Menu", open_menu, tooltip="Save, review, settings, help (Esc)")
    w.button(
        ui, cut(bar, "left", 74, 12), "Briefing", open_briefing, tooltip="The situation and how to win (B)"
    )
    holder = morale_holder(view)
    morale = (
        "Soviets collapsed"
        if "collapsed" in view.facts
        else f"Morale: {PEOPLE[holder] if holder else 'even'}"
    )
    facts = [(morale, "The side with the morale bonus shifts every fight one column, an Assault two (8.3).")]
    facts += [(clock, "When the time is up, the game turn under way is the last.")] * bool(clock)
    victory = view.config.scenario.victory
    if victory.otherwise == "score" and view.phase != "setup":
        _draw_pair(
            ui,
            bar,
            "VP",
            {side: vp_text(points) for side, points in score.items()},
            "as if the game ended now",
        )
    _draw_pair(ui, bar, "Ammo", {side: str(shots) for side, shots in view.ammo.items()}, "76mm shots (12.4)")
    for text, tip in facts:
        ui.region(
            ui.text(cut(bar, "right", ui.measure(text) + 2, 18), text, theme.MUTED), tooltip=tip, key=tip
        )
    _draw_phases(ui, bar, view)
    when = f"{describe_turn(view.turn)} · sight {TURNS[view.turn].sight}"
    first = view.config.scenario.first_turn
    room = bar.w - ui.measure(when) - 24
    count = max(1, min(view.last_turn - first + 1, 7, int(room // (_CHIP + 5))))
    start = max(first, min(view.turn - count // 3, view.last_turn - count + 1))
    for turn in reversed(range(start, start + count)):
        chip = cut(bar, "right", _CHIP, 5).inflate(0, -6)
        draw_turn_chip(ui, chip, turn, turn == view.turn)
        ui.region(chip, tooltip=f"Turn {turn} of {view.last_turn}: {describe_turn(turn)}", key=f"turn {turn}")
    title = view.config.scenario.title
    if (spare := bar.w - ui.measure(when) - 28) > 70:
        width = min(spare, ui.measure(title, 16, "semibold") + 2)
        ui.text(cut(bar, "left", width, 16), title, size=16, weight="semibold", may_shorten=True)
    ui.text(bar, when, theme.MUTED)


def _draw_pair(ui: Ui, bar: Rect, label: str, values: dict[Side, str], what: str) -> None:
    right = bar.right
    sides: tuple[Side, Side] = ("finnish", "soviet")
    for side in sides:
        ui.text(
            cut(bar, "right", ui.measure(values[side], weight="semibold") + 2, 4),
            values[side],
            weight="semibold",
        )
        box = ui.px(Rect(0, 0, 15, 15).move_to(center=cut(bar, "right", 15, 8).center))
        ui.surface.blit(emblem(side, box.w), box)
    ui.text(cut(bar, "right", ui.measure(label) + 2, 18), label, theme.MUTED)
    tip = f"Soviets {values['soviet']}, Finns {values['finnish']}: {what}."
    ui.region((bar.right + 18, bar.y, right - bar.right - 18, bar.h), tooltip=tip, key=label)


def _draw_phases(ui: Ui, bar: Rect, view: State) -> None:
    usual: tuple[Phase, ...] = ("reset", "action", "combat")
    for phase in reversed(usual if view.phase in usual else (view.phase,)):
        name, now = _SHORT_NAMES.get(phase) or PHASE_NAMES[phase], phase == view.phase
        cell = cut(bar, "right", ui.measure(name, weight="semibold") + 14)
        ui.text(
            cell,
            name,
            theme.TEXT if now else theme.FAINT,
            weight="semibold" if now else "regular",
            align="centre",
        )
        if now:
            ui.fill((cell.x + 7, cell.bottom - 2, cell.w - 14, 2), theme.ACCENT)
    cut(bar, "right", 12)


def draw_banner(
    ui: Ui, bar: Rect, side: Side | None, title: str, prompt: str, choices: Sequence[Choice]
) -> None:
    """One line, in the colour of the side that decides."""
    ui.panel(bar, theme.SIDE[side] if side else theme.CONTROL)
    bar = bar.inflate(-24, -4)
    for choice in reversed(choices):
        hint = choice.shortcut if len(choice.shortcut) < 6 else ""
        cell = cut(bar, "right", w.button_width(ui, choice.label, hint), 8).inflate(0, -10)
        w.button(
            ui,
            cell,
            choice.label,
            choice.on_click or bool,
            style="banner",
            hotkey=choice.shortcut,
            disabled=choice.disabled,
            key=choice.key,
        )
    if side:
        box = ui.px(Rect(0, 0, 22, 22).move_to(center=cut(bar, "left", 22, 10).center))
        ui.surface.blit(emblem(side, box.w), box)
    text = [w.Span(f"{title}.  ", weight="semibold"), w.Span(prompt, plain=True)]
    size = 15 if w.paragraph_height(ui, bar.w, text, 15) < bar.h else 13
    height = w.paragraph_height(ui, bar.w, text, size)
    w.paragraph(ui, (bar.x, bar.centery - height / 2, bar.w, bar.h), text, size=size)
