"""Leaving orders for the defence, for the whole side and for single hexes."""

from functools import partial
from typing import Final

from pygame import Surface

from redwinter.engine.queries.board import Hex, describe_hex, hex_name
from redwinter.engine.queries.combat import COMBAT_COLUMNS
from redwinter.host.defence import objective_hexes
from redwinter.storage.defence_orders import DEFAULT_DEFENCE, MOST_AMMO, DefenceOrders, Ground
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.sheets import hint
from redwinter.ui.play.tools.base import MapTool
from redwinter.ui.shared.standing_orders import MEANINGS, ORDERS
from redwinter.ui.widgets import Column

_GROUND: Final[dict[Ground, str]] = {
    "hold": "Hold",
    "hold_objectives": "Hold objectives",
    "give_ground": "Give ground",
}
_GROUND_TIPS: Final[dict[Ground, str]] = {
    "hold": "Pay losses in steps. Retreat only if the hex would be lost anyway.",
    "hold_objectives": "Hold the hexes with a dashed ring, and give ground elsewhere.",
    "give_ground": "Retreat as far as the losses allow.",
}
_LABELS: Final = 150


class DefenceTool(MapTool):
    title = "Orders for defence"

    def begin(self) -> None:
        self.hex: Hex | None = None
        self._put_by = DEFAULT_DEFENCE

    @property
    def prompt(self) -> str:
        return "They answer for you while you are away. Click a hex to give it orders of its own."

    @property
    def _orders(self) -> DefenceOrders | None:
        return self.session.orders_of(self.side)[1]

    def _leave(self, orders: DefenceOrders | None) -> None:
        self.session.set_orders(self.side, self.session.orders_of(self.side)[0], orders)

    def _follow(self, on: bool) -> None:
        self._put_by, orders = self._orders or self._put_by, self._put_by if on else None
        self._leave(orders)

    def _set(self, field: str, value: object) -> None:
        orders = self._orders or DEFAULT_DEFENCE
        order = (orders.at(self.hex) if self.hex else orders.general).model_copy(update={field: value})
        change = {"hexes": orders.hexes | {self.hex: order}} if self.hex else {"general": order}
        self._leave(orders.model_copy(update=change))

    def _forget_hex(self) -> None:
        if orders := self._orders:
            others = {hex_: order for hex_, order in orders.hexes.items() if hex_ != self.hex}
            self._leave(orders.model_copy(update={"hexes": others}))
        self.hex = None

    def _set_standing(self, field: str, value: object) -> None:
        standing, defence = self.session.orders_of(self.side)
        self.session.set_orders(self.side, standing.model_copy(update={field: value}), defence)

    def click(self, hex_: Hex, shift: bool) -> None:
        self.hex = None if hex_ == self.hex else hex_

    def cancel(self) -> bool:
        had_hex, self.hex = self.hex is not None, None
        return had_hex

    def over(self, surface: Surface, hover: Hex | None) -> None:
        marks = self.app.board.marks
        for hex_ in objective_hexes(self.session.view.config):
            marks.ring(surface, hex_, theme.INK, 0.06, dashed=True)
        for hex_ in self._orders.hexes if self._orders else ():
            marks.ring(surface, hex_, theme.LINK, 0.12)
        if self.hex:
            marks.ring(surface, self.hex, theme.ACCENT, 0.14)

    def sheet(self, column: Column) -> None:
        orders = self._orders
        column.heading(describe_hex(self.hex) if self.hex else "The whole side", size=theme.HEADING)
        if not (self.session.match or self.hex):
            column.checkbox("Follow orders while I am away", orders is not None, self._follow)
        if orders or self.hex:
            self._draw_order(column, orders or DEFAULT_DEFENCE)
        else:
            hint(column, "Without orders, the game waits for you at every choice.")
        if self.hex:
            has_own = orders and self.hex in orders.hexes
            why_not = None if has_own else "It has none of its own yet."
            column.button("Use the side's orders here", self._forget_hex, disabled=why_not)
            return
        if orders and orders.hexes:
            hint(column, f"With orders of their own: {', '.join(map(hex_name, sorted(orders.hexes)))}")
        if not self.session.match:  # otherwise these are in the settings
            self._draw_standing(column)

    def _draw_order(self, column: Column, orders: DefenceOrders) -> None:
        ui, change = column.ui, partial(partial, self._set)
        order = orders.at(self.hex) if self.hex else orders.general
        w.segmented(ui, column.row(), _GROUND, order.ground, change("ground"), tooltips=_GROUND_TIPS)
        row = column.field("76mm shots a fight", _LABELS)
        w.stepper(ui, row, "76mm shots", order.ammo, 0, MOST_AMMO, change("ammo"))
        w.stepper(
            ui,
            column.field("Artillery from odds of", _LABELS),
            "Odds",
            COMBAT_COLUMNS.index(order.from_odds),
            0,
            len(COMBAT_COLUMNS) - 1,
            lambda index: self._set("from_odds", COMBAT_COLUMNS[index]),
            shown=order.from_odds,
        )
        if self.side == "soviet":
            column.checkbox("The 354th may fire", order.heavy_artillery, change("heavy_artillery"))
        column.checkbox("Ask me if a unit would die", order.ask_for_units, change("ask_for_units"))
        label = "Ask me if an objective would fall"
        column.checkbox(label, order.ask_for_objectives, change("ask_for_objectives"))

    def _draw_standing(self, column: Column) -> None:
        standing = self.session.orders_of(self.side)[0]
        column.heading("Even when I am here")
        for field, (label, choices) in ORDERS.items():
            row, change = column.field(label, 126, 28), partial(self._set_standing, field)
            w.segmented(column.ui, row, choices, getattr(standing, field), change, tooltips=MEANINGS)
