"""Sharing out losses, on counters laid out beside the fight."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Halt, TakeLosses
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.decisions import (
    LossDetails,
)
from redwinter.engine.queries.position import Unit
from redwinter.ui import theme
from redwinter.ui.play import control_keys
from redwinter.ui.play.modes.base import PICKED, Mode
from redwinter.ui.play.sheets import draw_counter, hint, number_key, unit_tip
from redwinter.ui.play.wording import describe, plural
from redwinter.ui.widgets import Choice, Column, Rect, Ui, cut

_TILE, _GAP, _ACROSS = 56, 6, 8


class LossesMode(Mode):
    def begin(self, previous: Mode | None) -> None:
        details = self.decision.details
        assert isinstance(details, LossDetails)
        self.bill = details.bill
        self.units = self.bill.payers(self.view)
        self.may_halt = Halt() in self.decision.options
        self.by_length: dict[int, TakeLosses] = {}
        """The least painful way to pay with each length of retreat."""
        for option in self.decision.options:
            if isinstance(option, TakeLosses):
                self.by_length.setdefault(option.retreat, option)
        self._adopt(next(iter(self.by_length.values()), TakeLosses()))

    def _adopt(self, payment: TakeLosses) -> None:
        self.payment = payment
        self.refusal = self.why_not(payment)

    def _charge(self, unit: Unit) -> None:
        """One more step from the unit, or past its last none. The retreat is what is left owing."""
        steps = list(self.payment.steps)
        if steps.count(unit.id) >= min(unit.steps, self.bill.owed):
            steps = [id_ for id_ in steps if id_ != unit.id]
        else:
            if len(steps) >= self.bill.owed:
                steps.remove(next(id_ for id_ in steps if id_ != unit.id))
            steps.append(unit.id)
        alive = [u.id for u in self.units if steps.count(u.id) < u.steps]
        retreat = self.bill.owed - len(steps) if self.bill.may_retreat and alive else 0
        self._adopt(
            TakeLosses(tuple(steps), retreat, tuple(id_ for id_ in self.payment.stay if id_ in alive))
        )

    def _set_stay(self, id_: str, stays: bool) -> None:
        stay = tuple(other for other in self.payment.stay if other != id_) + (id_,) * stays
        self._adopt(TakeLosses(self.payment.steps, self.payment.retreat, stay))

    @property
    def focus(self) -> Sequence[Hex]:
        return [u.hex for u in self.units]

    def footer(self) -> Sequence[Choice]:
        pay = Choice(
            "Go on" if self.may_halt else "Confirm",
            partial(self.screen.submit, self.payment),
            not self.may_halt,
            disabled=self.refusal,
            key=control_keys.CONFIRM_LOSSES,
        )
        return (pay, self.choice("Halt", Halt(), True)) if self.may_halt else (pay,)

    def sheet(self, column: Column) -> None:
        bill = self.bill
        column.heading(f"{plural(bill.owed, 'loss')} to pay", size=theme.HEADING)
        retreat = (
            f" Each loss is one step, or one hex of retreat by all ({bill.rule})."
            if bill.may_retreat
            else f" ({bill.rule})"
        )
        hint(
            column,
            f"Click the counters on the map to choose who loses a step{'.' * bill.may_retreat}{retreat}",
        )
        for length, payment in sorted(self.by_length.items()) if bill.may_retreat else ():
            label = f"Retreat {plural(length, 'hex')}" if length else "Stand"
            label += f", lose {plural(len(payment.steps), 'step')}" if payment.steps else ""
            column.button(
                label,
                partial(self._adopt, payment),
                selected=length == self.payment.retreat,
                align="left",
                key=control_keys.retreat(length),
            )
        for unit in self.units if self.payment.retreat and bill.armor == "may_pay" else ():
            if unit.counter.is_armor:
                column.checkbox(
                    f"{unit.id} stays", unit.id in self.payment.stay, partial(self._set_stay, unit.id)
                )
        column.text(
            self.refusal or describe(self.payment) + ".", theme.ACCENT if self.refusal else theme.TEXT
        )

    def under(self, surface: Surface) -> None:
        for hex_ in {u.hex for u in self.units}:
            self.marks.ring(surface, hex_, PICKED, 0.1)

    def floating(self, ui: Ui) -> None:
        camera = self.screen.board.camera
        rows = [self.units[first : first + _ACROSS] for first in range(0, len(self.units), _ACROSS)]
        card = Rect(0, 0, len(rows[0]) * (_TILE + _GAP) + 14, len(rows) * (_TILE + 24) + 12)
        points = [camera.to_screen(h) for h in (*self.focus, *self.bill.foes)]
        room = Rect(*(part / ui.scale for part in camera.viewport)).inflate(-16, -16)
        card.midtop = points[0][0] / ui.scale, (max(y for _, y in points) + camera.radius) / ui.scale
        if card.bottom > room.bottom - 60:
            card.bottom = (min(y for _, y in points) - camera.radius) / ui.scale
        card.clamp_ip(room)
        ui.panel(card, theme.BACKGROUND, 8)
        ui.outline(card, theme.ACCENT, 8)
        for place, unit in enumerate(self.units):
            down, across = divmod(place, _ACROSS)
            self._draw_tile(
                ui,
                Rect(
                    card.x + 10 + across * (_TILE + _GAP),
                    card.y + 10 + down * (_TILE + 24),
                    _TILE,
                    _TILE + 20,
                ),
                unit,
                place,
            )

    def _draw_tile(self, ui: Ui, cell: Rect, unit: Unit, place: int) -> None:
        lost = self.payment.steps.count(unit.id)
        dead = lost >= unit.steps
        tip = f"{unit_tip(unit)}\nIn {hex_name(unit.hex)}. Click to take a step from it."
        ui.region(
            cell,
            f"Step from {unit.id}",
            partial(self._charge, unit),
            tooltip=tip,
            hotkey=number_key(place),
            key=control_keys.take_step(unit.id),
        )
        tile = cut(cell, "top", _TILE, 2)
        draw_counter(
            ui,
            tile,
            unit._replace(reduced=unit.reduced or (lost > 0 and not dead), marks=unit.marks & {"lmg"}),
            lost > 0,
        )
        if dead:
            ui.fill(tile, (19, 22, 29, 120), 4)
            inner = tile.inflate(-16, -16)
            ui.line([inner.topleft, inner.bottomright], theme.BAD, 3)
            ui.line([inner.bottomleft, inner.topright], theme.BAD, 3)
        word = "lost" if dead else "reduced" if lost else "unhurt"
        ui.text(cell, word, theme.BAD if lost else theme.MUTED, theme.SMALL, align="centre")

    def click(self, hex_: Hex, shift: bool = False) -> None:
        here = [u for u in self.units if u.hex == hex_]
        if here:
            self._charge(min(here, key=lambda u: self.payment.steps.count(u.id)))
