"""The umpire's mode: changing the position by hand. The engine says which changes are possible."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, Literal

from pygame import Surface

from redwinter.engine import IllegalCommand
from redwinter.engine.queries import umpire as um
from redwinter.engine.queries.board import NOWHERE, Hex, describe_hex
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.narration import MARKER_NAMES, describe_change, name_units
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.victory import score, vp_text
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.sheets import draw_counter, hint, number_key, unit_row, unit_tip
from redwinter.ui.play.tools.base import MapTool
from redwinter.ui.widgets import Column, cut

_Page = Literal["map", "off_map", "tracks"]
_PAGES: Final[dict[_Page, str]] = {"map": "On the map", "off_map": "Off the map", "tracks": "Ammo, VPs"}
_PROMPTS: Final[dict[_Page, str]] = {
    "map": "Click a stack or a hex to change it.",
    "off_map": "Pick a counter on the sheet, then the hex where it comes back.",
    "tracks": "Type a figure and press Enter.",
}
_PLACES: Final = {
    "dead_pool": "Dead Pool",
    "eliminated": "Eliminated",
    "exited": "Left the map",
    "removed": "Out of the game",
    "support": "Off-map artillery",
    "waiting": "Still to come",
    "absent": "Not in play",
}
_BOXES: Final[dict[um.Box, tuple[str, str]]] = {
    "dead_pool": ("Dead Pool", "A loss, but it can be rebuilt (13.2.1)"),
    "eliminated": ("Eliminate", "A loss for good (8.6)"),
    "removed": ("Take out", "Out of the game, and no loss"),
}
_TILE: Final = 36
_QUARTERS: Final = {"¼": 0.25, "½": 0.5, "¾": 0.75, "": 0.0}


def read_number(text: str) -> float | None:
    """ "4.5", "4,5" and "4½" alike; None if it is no number."""
    text = text.replace("−", "-").replace(",", ".").replace(" ", "")
    if re.fullmatch(r"[+-]?\d*\.\d{1,2}", text):
        return float(text)
    found = re.fullmatch(r"([+-]?)(\d*)([¼½¾]?)", text)
    if not found or not (found[2] or found[3]):
        return None
    return (float(found[2] or 0) + _QUARTERS[found[3]]) * (-1 if found[1] == "-" else 1)


class UmpireTool(MapTool):
    title = "Umpire"
    changes_position = True

    def begin(self) -> None:
        self.page: _Page = "map"
        self.hex: Hex = NOWHERE
        """The hex whose counters and markers the sheet shows."""
        self._shown_side = self.side
        self._shows_absent = self._dragging = False
        self._typed: dict[str, str] = {}

    @property
    def view(self) -> State:
        return self.session.view

    @property
    def prompt(self) -> str:
        if self._movers():
            return f"Click a hex to put {name_units(self.picked)} there."
        return f"{_PROMPTS[self.page]} Every change is logged."

    def _movers(self) -> tuple[str, ...]:
        return tuple(u.id for u in self.view.named(self.picked) if u.counter.kind != "artillery")

    def _why_not(self, change: um.Change) -> str | None:
        refusal = um.may_change(self.view, self.side, change)
        return str(refusal) if refusal else None

    def _make(self, change: um.Change) -> None:
        try:
            self.session.umpire(change)
        except IllegalCommand as refusal:
            self.app.refuse(str(refusal))
            return
        self.app.sounds.play("click")
        self.app.toasts.clear()
        self._typed.clear()
        if isinstance(change, um.PutCounters | um.RemoveCounters):
            self.picked, self.hex = [], change.hex if isinstance(change, um.PutCounters) else NOWHERE
            self.page = "map" if self.hex else self.page
            self.app.guard()

    def forget_picks(self) -> None:
        """After an undo or a redo, which may have put them anywhere."""
        self.picked, self._typed = [], {}

    # Input

    def _nameable(self, units: Sequence[Unit]) -> list[Unit]:
        return [unit for unit in units if not um.may_name(self.view, self.side, (unit.id,))]

    def _moves_to(self, hex_: Hex, joins: bool) -> bool:
        """A plain click on another stack picks that stack, unless the counters come from off the map."""
        is_returning = not self.hex
        return (
            bool(self._movers())
            and hex_ != self.hex
            and (joins or is_returning or not self.view.units_at(hex_))
        )

    def click(self, hex_: Hex, shift: bool) -> None:
        dragged, self._dragging = self._dragging, False
        if self._moves_to(hex_, shift or dragged):
            self._make(um.PutCounters(self._movers(), hex_))
        elif hex_ == self.hex and self.picked and not dragged:
            self.picked = []
        else:
            self._pick_hex(hex_)

    def _pick_hex(self, hex_: Hex) -> None:
        self.page, self.hex = "map", hex_
        self.picked = [unit.id for unit in self._nameable(self.view.units_at(hex_))]

    def grab(self, hex_: Hex) -> bool:
        self._dragging = bool(self._nameable(self.view.units_at(hex_)))
        if self._dragging and not (hex_ == self.hex and self.picked):
            self._pick_hex(hex_)
        return self._dragging

    def cancel(self) -> bool:
        had_any, self.picked, self.hex = bool(self.picked or self.hex), [], NOWHERE
        return had_any

    def _tick(self, id_: str, on: bool) -> None:
        self.picked = [other for other in self.picked if other != id_] + [id_] * on

    def _pick_off_map(self, id_: str) -> None:
        self.hex, self.picked = NOWHERE, [] if self.picked == [id_] else [id_]

    def _turn_to(self, page: _Page) -> None:
        self.cancel()
        self.page = page

    # Drawing

    def tip(self, hover: Hex) -> str:
        if self._moves_to(hover, self._dragging):
            change = um.PutCounters(self._movers(), hover)
            return self._why_not(change) or f"Click: {describe_change(change)}."
        if self._movers() and hover != self.hex:
            return "Click to pick this stack; Shift+click or drag to join it."
        return ""

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if self.hex:
            self.app.board.marks.ring(surface, self.hex, theme.ACCENT, 0.1)

    def sheet(self, column: Column) -> None:
        w.segmented(column.ui, column.row(), _PAGES, self.page, self._turn_to)
        {"map": self._on_map, "off_map": self._off_map, "tracks": self._tracks}[self.page](column)

    def _buttons(self, column: Column, *buttons: tuple[str, um.Change, str, str]) -> None:
        """Each is a label, its change, a key and a tooltip."""
        for (label, change, key, tip), cell in zip(buttons, w.split(column.row(), len(buttons)), strict=True):
            why = self._why_not(change)
            w.button(
                column.ui, cell, label, partial(self._make, change), hotkey=key, tooltip=tip, disabled=why
            )

    def _counter_buttons(self, column: Column) -> None:
        ids, units = tuple(self.picked), self.view.named(self.picked)
        reduce = not all(u.reduced for u in units if u.counter.reduced_cs is not None)
        flips = tuple(u.id for u in units if not self._why_not(um.FlipCounters((u.id,), reduce)))
        used = tuple(id_ for id_ in ids if not self._why_not(um.ReadyCounters((id_,))))
        first: tuple[str, um.Change, str, str] = (
            ("Flip", um.FlipCounters(flips or ids, reduce), "F", "To the reduced side, or back")
            if self._movers()
            else ("Make available", um.PutCounters(ids), "", "")
        )
        self._buttons(
            column,
            first,
            ("Act again", um.ReadyCounters(used or ids), "R", "As if it had not acted or fired"),
        )
        self._buttons(
            column, *((label, um.RemoveCounters(ids, box), "", tip) for box, (label, tip) in _BOXES.items())
        )

    def _on_map(self, column: Column) -> None:
        view, hex_ = self.view, self.hex
        if not hex_:
            hint(column, "Click a stack to move, flip or remove its counters, or any hex to set its markers.")
            return
        column.heading(describe_hex(hex_))
        units = self._nameable(view.units_at(hex_))
        for place, unit in enumerate(units):
            tick, only = partial(self._tick, unit.id), partial(setattr, self, "picked", [unit.id])
            unit_row(column, unit, unit.id in self.picked, tick, only=only, hotkey=number_key(place))
        if len(units) < len(view.units_at(hex_)):
            hint(column, "Only their owner can ask to change the hidden counters (20.7).")
        if self.picked:
            self._counter_buttons(column)
        for (marker, name), cell in zip(MARKER_NAMES.items(), w.split(column.row(24), 3), strict=True):
            change = um.SetHexMarker(hex_, marker, not um.has_marker(view, hex_, marker))
            make: Callable[[bool], None] = partial(self._toggle, change)
            w.checkbox(column.ui, cell, name, not change.on, make, disabled=self._why_not(change))
        owner = view.owner(hex_)
        reasons = {s: why for s in SIDES if s != owner and (why := self._why_not(um.SetControl(hex_, s)))}
        names = {side: PEOPLE[side] for side in SIDES}
        w.segmented(column.ui, column.field("Held by", 70), names, owner, self._give_hex, disabled=reasons)

    def _toggle(self, change: um.Change, _: bool) -> None:
        self._make(change)

    def _give_hex(self, side: Side) -> None:
        if side != self.view.owner(self.hex):
            self._make(um.SetControl(self.hex, side))

    def _off_map(self, column: Column) -> None:
        names = {side: PEOPLE[side] for side in SIDES}
        w.segmented(column.ui, column.row(), names, self._shown_side, partial(setattr, self, "_shown_side"))
        if self.picked:
            column.heading(name_units(self.picked), "click a hex to put it there" * bool(self._movers()))
            self._counter_buttons(column)
        for status, title in _PLACES.items():
            units = self._nameable(
                [u for u in self.view.units.values() if (u.side, u.status) == (self._shown_side, status)]
            )
            if units and status == "absent":
                column.checkbox(
                    "Show those not in play", self._shows_absent, partial(setattr, self, "_shows_absent")
                )
            if units and (status != "absent" or self._shows_absent):
                column.heading(title)
                self._tiles(column, units)

    def _tiles(self, column: Column, units: Sequence[Unit]) -> None:
        across = int((column.rect.w + 5) // (_TILE + 5))
        for first in range(0, len(units), across):
            row = column.row(_TILE)
            for unit in units[first : first + across]:
                tile = cut(row, "left", _TILE, 5)
                if column.ui.visible.colliderect(tile):
                    draw_counter(column.ui, tile, unit, unit.id in self.picked)
                column.ui.region(tile, unit.id, partial(self._pick_off_map, unit.id), tooltip=unit_tip(unit))

    def _tracks(self, column: Column) -> None:
        view, totals = self.view, score(self.view)
        for side in SIDES:
            self._number(column, f"{side.title()} ammo", str(view.ammo[side]), partial(self._set_ammo, side))
        for side in SIDES:
            self._number(column, f"{side.title()} VPs", vp_text(totals[side]), partial(self._set_vps, side))
        hint(column, "The score shows a difference in VPs on a line of its own.")
        if view.config.scenario.victory.otherwise != "score":
            hint(column, "This scenario is not decided on points.")

    def _number(self, column: Column, label: str, now: str, set_to: Callable[[str], None]) -> None:
        row, text = column.field(label, 110), self._typed.get(label, now)
        submit, same = partial(set_to, text), "Type another figure first." if text == now else None
        cell = cut(row, "right", 70, 8)
        w.text_input(
            column.ui, row, label, text, partial(self._typed.__setitem__, label), on_submit=submit, limit=8
        )
        w.button(column.ui, cell, "Set", submit, disabled=same, key=f"set {label}")

    def _set_ammo(self, side: Side, text: str) -> None:
        if (ammo := read_number(text)) is None or not ammo.is_integer():
            self.app.refuse("Type the ammo as a whole number, such as 4.")
        else:
            self._make(um.SetAmmo(side, int(ammo)))

    def _set_vps(self, side: Side, text: str) -> None:
        if (total := read_number(text)) is None:
            self.app.refuse("Type the VPs as a number, such as 12 or 4.5.")
        else:
            self._make(um.AddVps(side, total - score(self.view)[side]))
