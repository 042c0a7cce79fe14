"""A side's counters, laid out by formation, with a word under each on how it comes into the scenario."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import groupby
from typing import Final

from redwinter.engine.queries.authoring import editing
from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.counters import COUNTERS, PRINTED_COUNTERS, Counter, Kind, Side
from redwinter.ui import theme
from redwinter.ui.board import Face, face_sprite
from redwinter.ui.editor.draft import ScenarioDraft
from redwinter.ui.widgets import Column, Control, Rect, Ui, button, cut

CHIP: Final = 46
_GAP: Final = 5
_NAME_WIDTH: Final = 80
_UNATTACHED: Final[dict[Kind, str]] = {"tank": "Armor", "armored_car": "Armor", "field_kitchen": "Kitchens"}


def on_map_counters(side: Side) -> list[Counter]:
    return [c for c in PRINTED_COUNTERS if c.side == side and c.kind not in ("artillery", "platoon")]


def _formation(counter: Counter) -> str:
    if counter.kind in _UNATTACHED:
        return _UNATTACHED[counter.kind]
    if counter.kind == "at_gun" and counter.battalion:
        return counter.regiment
    if counter.kind == "artillery":
        return counter.regiment if counter.side == "soviet" else "Batteries"
    if counter.battalion:
        return counter.battalion
    return f"{counter.regiment} aux." if counter.regiment and not counter.is_company else "Others"


def _status(post: editing.Posting | None) -> tuple[str, str]:
    """A word, and the same at more length."""
    if post is None:
        return "", "not in the scenario"
    return {
        "fixed": (hex_name(post.hex), f"starts in {hex_name(post.hex)}"),
        "area": ("area", "the player places it in a setup area"),
        "due": (f"turn {post.turn}", f"arrives on turn {post.turn}"),
        "artillery": ("ready", "fires from off the map"),
        "eliminated": ("lost", "already eliminated"),
        "dead_pool": ("pool", "in the Dead Pool"),
    }[post.role]


def draw_chip(ui: Ui, rect: Rect, draft: ScenarioDraft, id_: str) -> None:
    post = draft.roster.get(id_)
    face = Face.printed(COUNTERS[id_], bool(post and post.reduced))
    ui.surface.blit(face_sprite(face, ui.dots(rect.w)), ui.px(rect))


def draw_tray(
    column: Column,
    draft: ScenarioDraft,
    counters: Sequence[Counter],
    chosen: Collection[str],
    toggle: Callable[[Sequence[str]], object],
    equip: Callable[[Control, Sequence[str]], object] | None = None,
) -> None:
    """A formation's name stands for all its counters. `equip` may make the controls draggable."""
    ui = column.ui
    order = list(dict.fromkeys(map(_formation, counters)))
    across = max(1, int((column.rect.w - _NAME_WIDTH) // (CHIP + _GAP)))
    rows: list[list[Control]] = []
    for name, members in groupby(sorted(counters, key=lambda c: order.index(_formation(c))), _formation):
        ids = [c.id for c in members]
        for start in range(0, len(ids), across):
            row = column.row(CHIP + 17).move(0, 3)
            head = cut(row, "left", _NAME_WIDTH - _GAP, _GAP + 2)
            first = len(ui.controls)
            if not start:
                whole = partial(toggle, ids)
                button(ui, head.move_to(h=CHIP), name, whole, style="quiet", key=f"all {name}")
                if equip:
                    equip(ui.controls[-1], ids)
            for id_ in ids[start : start + across]:
                cell = cut(row, "left", CHIP, _GAP).move_to(h=CHIP)
                word, words = _status(draft.roster.get(id_))
                control = ui.region(cell, id_, partial(toggle, [id_]), tooltip=f"{id_}: {words}")
                if equip:
                    equip(control, [id_])
                if ui.visible.colliderect(cell):
                    _draw_cell(ui, cell, draft, control, word, id_ in chosen)
            rows.append(ui.controls[first:])
    for index, controls in enumerate(rows):
        for place, control in enumerate(controls):
            control.on_key = partial(_change_row, ui, rows, index, place)


def _change_row(ui: Ui, rows: list[list[Control]], index: int, place: int, key: str) -> bool:
    if key == "Down" and index + 1 < len(rows):
        return ui.move_focus(len(rows[index]) - place + min(place, len(rows[index + 1]) - 1))
    if key == "Up" and index:
        return ui.move_focus(min(place, len(rows[index - 1]) - 1) - len(rows[index - 1]) - place)
    return False


def _draw_cell(ui: Ui, cell: Rect, draft: ScenarioDraft, control: Control, word: str, chosen: bool) -> None:
    draw_chip(ui, cell, draft, control.label)
    if word and not chosen and not control.hovered:
        ui.fill(cell, (*theme.BACKGROUND, 120), 4)
    if chosen or control.hovered:
        ui.outline(cell.inflate(5, 5), theme.ACCENT if chosen else theme.MUTED, 6, 2.5 if chosen else 1)
    under = Rect(cell.x - 2, cell.bottom + 2, CHIP + 4, 14)
    ui.text(under, word, theme.ACCENT if chosen else theme.MUTED, theme.SMALL - 1, align="centre")


def toggled(chosen: Sequence[str], ids: Sequence[str]) -> list[str]:
    """With these added or, if all of them are there, taken away."""
    if set(ids) <= set(chosen):
        return [id_ for id_ in chosen if id_ not in ids]
    return list(dict.fromkeys((*chosen, *ids)))
