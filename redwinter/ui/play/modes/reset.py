"""The Reset phase: replacements and captured LMGs."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import EndPhase, Equip, Rebuild, Restore
from redwinter.engine.queries.actions import (
    is_reduced_company,
    may_pay_for_rebuild,
    rebuild_cost,
    rebuild_hexes,
)
from redwinter.engine.queries.board import Hex
from redwinter.ui import theme
from redwinter.ui.play import control_keys
from redwinter.ui.play.modes.base import PICKED, Mode
from redwinter.ui.play.sheets import hint, unit_button
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Choice, Column


class ResetMode(Mode):
    def begin(self, previous: Mode | None) -> None:
        view = self.view
        self.reduced = {
            u.id: self.why_not(Restore(u.id)) for u in view.units_of(self.side) if is_reduced_company(u)
        }
        self.unequipped = [c.unit for c in self.decision.options if isinstance(c, Equip)]
        self.rebuilding: Rebuild | None = None
        self.hexes: list[Hex] = []

    @property
    def prompt(self) -> str:
        return f"Click a lit hex for {self.rebuilding.unit}." if self.rebuilding else self.decision.prompt

    def candidates(self) -> Sequence[Hex]:
        ids = [id_ for id_, refusal in self.reduced.items() if not refusal]
        return self.hexes if self.rebuilding else sorted({u.hex for u in self.view.on_map(tuple(ids))})

    def banner(self) -> Sequence[Choice]:
        return (Choice("End phase", self._end, hotkey="E", key=control_keys.END_PHASE),)

    def _end(self) -> None:
        left = f"{plural(self.view.replacements, 'replacement point')} will be lost (13.2). " * bool(
            self.view.replacements
        )
        left += "The captured LMGs will be lost (20.4)." * bool(self.unequipped)
        end = Choice("End phase", partial(self.screen.submit, EndPhase()), True, key=control_keys.END_PHASE)
        self.screen.app.ask("End the upkeep?", left, Choice("Go back"), end)

    def footer(self) -> Sequence[Choice]:
        if self.rebuilding:
            return Choice("Back", self.cancel), self.choice("Enter next turn", self.rebuilding, True)
        return ()

    def sheet(self, column: Column) -> None:
        view = self.view
        column.heading("Replacements", plural(view.replacements, "point"), theme.HEADING)
        if self.rebuilding:
            hint(
                column,
                (
                    "Place it in supply, within 10 hexes of your source and 4 or more from the enemy; "
                    "or bring it on next turn (13.2.1)."
                ),
            )
            return
        hint(column, "Each turn opens with upkeep, which the rules call the Reset phase (3).")
        for id_ in self.unequipped:
            unit_button(
                column, view.units[id_], f"Give the LMGs to {id_}", partial(self.screen.submit, Equip(id_))
            )
        for id_, refusal in self.reduced.items() if view.replacements else ():
            unit_button(
                column,
                view.units[id_],
                f"Restore {id_}",
                partial(self.screen.submit, Restore(id_)),
                "1 point",
                disabled=refusal,
            )
        for unit in view.units_of(self.side, "dead_pool") if view.replacements else ():
            for reduced in (True, False):
                if self.is_refused_as(Rebuild(unit.id, reduced), "platoon_not_reducible"):
                    continue
                cost = rebuild_cost(unit, reduced)
                short = may_pay_for_rebuild(view, unit, reduced)
                label = f"Rebuild {unit.id}" + " reduced" * reduced
                start = partial(self._start, Rebuild(unit.id, reduced))
                unit_button(
                    column,
                    unit._replace(reduced=reduced),
                    label,
                    start,
                    plural(cost, "point"),
                    disabled=str(short) if short else None,
                )

    def _start(self, command: Rebuild) -> None:
        self.rebuilding, self.hexes = command, rebuild_hexes(self.view, self.view.units[command.unit])
        self.screen.board.camera.ensure_visible(self.view.config.sides[self.side].sources[0], margin=6)

    def under(self, surface: Surface) -> None:
        if self.rebuilding:
            self.light(surface, self.hexes)
        for hex_ in () if self.rebuilding else self.candidates():
            self.marks.ring(surface, hex_, PICKED)

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if self.rebuilding:
            self.screen.submit(Rebuild(self.rebuilding.unit, self.rebuilding.reduced, hex_))
        elif here := [u.id for u in self.view.units_at(hex_) if u.id in self.reduced]:
            self.screen.submit(Restore(here[0]))

    def cancel(self) -> bool:
        was, self.rebuilding = self.rebuilding, None
        return was is not None
