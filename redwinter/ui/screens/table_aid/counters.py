"""Picking counters for a roll at the table, and saying what has become of each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from redwinter.charts.situations import PickedCounter
from redwinter.engine.queries.counters import COUNTERS, Counter, Side
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import Face, face_sprite
from redwinter.ui.screens.table_aid.form import AidForm, AidPage
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, Ui, cut

_TILE: Final = 58
_STATES: Final = {
    "reduced": ("Reduced", ""),
    "hampered": ("Halved", "It attacks from the ice or across a bridge (8.2)."),
    "retreated": ("Retreated", "It has retreated in this phase (8.5.2.3)."),
    "apart": (
        "Apart",
        "No other armor shares its hex. At night each stack's armor is halved by itself (8.2).",
    ),
    "lmg": ("LMGs", "It has captured LMGs (20.4)."),
}


def open_picker(
    page: AidPage,
    title: str,
    side: Side,
    fits: Callable[[Counter], bool],
    picked: list[PickedCounter],
    one: bool = False,
) -> None:
    """Changes `picked` as the player clicks. With `one`, a second counter replaces the first."""
    counters = [counter for counter in COUNTERS.values() if counter.side == side and fits(counter)]

    def turn_over(counter: Counter) -> None:
        page.sequel, found = None, next((p for p in picked if p.counter is counter), None)
        if not found:
            picked[:] = [*([] if one else picked), PickedCounter(counter)]
        elif counter.reduced_cs is not None and not found.reduced:
            found.reduced = True
        else:
            picked.remove(found)

    def body(column: Column) -> None:
        chosen, row = {p.counter: p for p in picked}, column.row(_TILE)
        for counter in counters:
            if row.w < _TILE:
                row = column.row(_TILE)
            cell = cut(row, "left", _TILE, 6)
            column.ui.region(cell, counter.id, partial(turn_over, counter), tooltip=counter.id)
            _draw_counter(column.ui, cell, chosen.get(counter) or PickedCounter(counter))
            if counter in chosen:
                column.ui.outline(cell.inflate(4, 4), theme.ACCENT, width=3)
                column.ui.dot(cell.topright, 8, theme.ACCENT)
                column.ui.text(
                    Rect(0, 0, 16, 16).move_to(center=cell.topright), "✓", theme.INK, 11, "bold", "centre"
                )

    text = "Click a counter to pick it, again for its reduced side, and once more to put it back."
    page.app.show(Dialog(title, text, (Choice("Done", primary=True),), body, width=12 * (_TILE + 6) + 48))


def counter_rows(form: AidForm, picked: list[PickedCounter], states: Sequence[str]) -> None:
    """`states` are those of a PickedCounter that matter here."""
    ui, page = form.ui, form.page

    def put_back(each: PickedCounter) -> None:
        picked.remove(each)
        page.sequel = None

    for each in picked:
        row, counter = form.column.row(28), each.counter
        _draw_counter(ui, cut(row, "left", 28, 6), each)
        remove = partial(put_back, each)
        w.button(
            ui,
            cut(row, "right", 22),
            "×",
            remove,
            style="quiet",
            tooltip="Put it back",
            key=f"{counter.id} back",
        )
        ui.text(cut(row, "left", 92, 4), counter.id, may_shorten=True)
        possible = {
            "reduced": counter.reduced_cs is not None,
            "apart": counter.is_armor,
            "lmg": counter.side == "finnish" and counter.is_company,
        }
        for name in (name for name in states if possible.get(name, True)):
            label, tip = _STATES[name]
            cell, change = cut(row, "left", ui.measure(label) + 30, 6), partial(page.set, each, name)
            w.checkbox(ui, cell, label, getattr(each, name), change, tooltip=tip, key=f"{counter.id} {name}")


def _draw_counter(ui: Ui, area: Rect, picked: PickedCounter) -> None:
    box = ui.px(area)
    ui.surface.blit(face_sprite(Face.of(picked.unit()), box.w), box)
