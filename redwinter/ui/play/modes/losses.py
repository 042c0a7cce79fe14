"""Sharing out losses, on counters laid out beside the fight."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Halt, TakeLosses
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.combat import LossCost
from redwinter.engine.queries.decisions import (
    LossDetails,
)
from redwinter.engine.queries.fire import FRICTION_FIRE
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import Unit
from redwinter.ui import theme
from redwinter.ui import widgets as w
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
        self.by_length: dict[int, tuple[TakeLosses, LossCost]] = {}
        """With each length of retreat, the least painful payment that does not lose the game, if any."""
        for option in self.decision.options:
            if isinstance(option, TakeLosses):
                known = self.by_length.get(option.retreat)
                if not known or known[1].loses_the_game:
                    cost = self.decision.cost(option)
                    self.by_length[option.retreat] = (
                        known if known and cost.loses_the_game else (option, cost)
                    )
        self.suggested = next((payment for payment, _ in self.by_length.values()), TakeLosses())
        self._adopt(self.suggested)

    def _adopt(self, payment: TakeLosses) -> None:
        self.payment = payment
        self.refusal = self.why_not(payment)
        self.cost = None if self.refusal else self.decision.cost(payment)

    def _confirm(self) -> None:
        pay = partial(self.screen.submit, self.payment)
        avoidable = self.may_halt or any(not cost.loses_the_game for _, cost in self.by_length.values())
        if self.cost and self.cost.loses_the_game and avoidable:
            text = f"{_ending(self.cost)} There is a way to pay that does not end it."
            self.screen.app.ask(
                "Lose the game?", text, Choice("Lose it", pay), Choice("Go back", primary=True)
            )
        else:
            pay()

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
            self._confirm,
            not self.may_halt,
            disabled=self.refusal,
            key=control_keys.CONFIRM_LOSSES,
        )
        return (pay, self.choice("Halt", Halt(), True)) if self.may_halt else (pay,)

    def sheet(self, column: Column) -> None:
        bill = self.bill
        column.heading(f"{plural(bill.owed, 'loss')} to pay", size=theme.HEADING)
        if bill.cause == "result" and (fight := self.view.fight) and fight.odds and fight.result:
            ours, theirs = fight.result if fight.side == self.side else fight.result[::-1]
            column.text(
                f"At {fight.odds.column} the dice gave you {plural(ours, 'loss')}, and them {theirs}."
            )
        retreat = ". Each loss is one step, or one hex of retreat by all" * bill.leaves_a_retreat
        hint(column, f"Click the counters on the map to choose who loses a step{retreat} ({bill.rule}).")
        for _, (payment, cost) in sorted(self.by_length.items()) if bill.leaves_a_retreat else ():
            self._draw_way(column, payment, cost)
        for unit in self.units if self.payment.retreat else ():
            if not bill.is_bound(unit):
                column.checkbox(
                    f"{unit.id} stays", unit.id in self.payment.stay, partial(self._set_stay, unit.id)
                )
        column.text(
            self.refusal or describe(self.payment) + ".", theme.ACCENT if self.refusal else theme.TEXT
        )
        if self.cost and self.cost.outcome:
            column.text(
                _ending(self.cost), theme.BAD if self.cost.loses_the_game else theme.GOOD, weight="semibold"
            )
        if self.cost and self.cost.toll and bill.cause != "retreat":  # then this loss is the toll
            column.text(
                "Even the best way back enters enemy zones of control, which costs "
                f"{plural(self.cost.toll, 'step')} more (8.5.2.2).",
                theme.ACCENT,
                theme.SMALL + 1,
            )
        if self.payment.retreat and self.view.uses(FRICTION_FIRE):
            hint(column, "A retreat over the ice may also draw Friction Fire (20.1).")

    def _draw_way(self, column: Column, payment: TakeLosses, cost: LossCost) -> None:
        length = payment.retreat
        label = f"Retreat {plural(length, 'hex')}" if length else "Stand"
        label += f", lose {plural(cost.steps, 'step')}" if cost.steps else ", lose no step"
        row = column.row()
        w.button(
            column.ui,
            row,
            label,
            partial(self._adopt, payment),
            selected=length == self.payment.retreat,
            align="left",
            key=control_keys.retreat(length),
        )
        if payment == self.suggested and len(self.by_length) > 1:
            column.ui.text(
                cut(row, "right", 80).move(-10, 0), "cheapest", theme.GOOD, theme.SMALL, align="right"
            )
        notes = ["loses the game"] * cost.loses_the_game
        notes += [f"{cost.toll} of them in enemy zones"] * bool(cost.toll)
        notes += [f"{name_units(cost.eliminated)} destroyed"] * bool(cost.eliminated)
        notes += [f"{name_units(cost.off_map)} off the map for good"] * bool(cost.off_map)
        if notes:
            column.space(-4)
            column.text(
                "; ".join(notes), theme.BAD if cost.loses_the_game else theme.MUTED, theme.SMALL, links=False
            )

    def under(self, surface: Surface) -> None:
        for hex_ in {u.hex for u in self.units}:
            self.marks.ring(surface, hex_, PICKED, 0.1)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        for trail in self.cost.trails if self.cost else ():
            self.marks.path(surface, trail, width=0.08)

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
        as_it_is = "reduced" if unit.reduced else "full"
        word = "lost" if dead else "−1 step" if lost else as_it_is
        ui.text(cell, word, theme.BAD if lost else theme.MUTED, theme.SMALL, align="centre")

    def click(self, hex_: Hex, shift: bool = False) -> None:
        here = [u for u in self.units if u.hex == hex_]
        if here:
            self._charge(min(here, key=lambda u: self.payment.steps.count(u.id)))


def _ending(cost: LossCost) -> str:
    assert cost.outcome
    return f"This {'loses' if cost.loses_the_game else 'wins'} the game. {cost.outcome.reason}"
