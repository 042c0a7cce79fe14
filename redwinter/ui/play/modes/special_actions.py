"""Two actions of the Action phase that need the map to themselves: a Night Raid and raising a company."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Raid, RaiseCompany
from redwinter.engine.queries.actions import may_act
from redwinter.engine.queries.board import Hex, describe_hex, disc, hex_name
from redwinter.engine.queries.chances import is_estimate, raid_chances, total_of
from redwinter.engine.queries.combat import (
    RaidPlan,
    may_raid_hex,
    may_raid_with,
    raid_modifiers,
    raid_odds,
    raid_plans,
)
from redwinter.engine.queries.narration import signed
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.modes.base import HOSTILE, PICKED, Mode, flipped
from redwinter.ui.play.sheets import hint, number_key, unit_row
from redwinter.ui.play.wording import percent
from redwinter.ui.widgets import Choice, Column


class _SpecialAction(Mode):
    def begin(self, previous: Mode | None) -> None:
        self.parent = previous

    def cancel(self) -> bool:
        if self.parent:
            self.screen.switch(self.parent)
        return True

    def footer(self) -> Sequence[Choice]:
        return (Choice("Back", self.cancel),)


class RaiseMode(_SpecialAction):
    def begin(self, previous: Mode | None) -> None:
        super().begin(previous)
        around = sorted(disc(self.view.pajari_hex, 1)) if self.view.pajari_hex else []
        self.hexes = [h for h in around if not self.why_not(RaiseCompany(h))]

    @property
    def prompt(self) -> str:
        return "Click a lit hex for the Provisional Company."

    @property
    def focus(self) -> Sequence[Hex]:
        return self.hexes

    def candidates(self) -> Sequence[Hex]:
        return self.hexes

    def sheet(self, column: Column) -> None:
        column.heading("The Provisional Company", size=theme.HEADING)
        hint(column, "Pajari arms the cooks and clerks. Both he and they may then act in full (12.8).")

    def under(self, surface: Surface) -> None:
        self.light(surface, self.hexes)

    def click(self, hex_: Hex, shift: bool = False) -> None:
        self.screen.submit(RaiseCompany(hex_))


class RaidMode(_SpecialAction):
    def begin(self, previous: Mode | None) -> None:
        super().begin(previous)
        view = self.view
        companies = [u for u in view.units_of("finnish") if not may_raid_with(view, (u,))]
        pajari = [u for u in view.units_at(view.pajari_hex)[-1:] if not may_act(u)]
        self.able = companies + pajari
        self._chances: dict[object, dict[tuple[int, int], float]] = {}
        self.target: Hex | None = None
        self.pick(u.id for u in self.able if previous and u.id in previous.picked)

    def refresh(self) -> None:
        view = self.view
        self.units = [u for u in self.able if u.id in self.picked]
        self.refusal = may_raid_with(view, self.units) if self.units else None
        camps = (
            [h for h in view.stacks["soviet"] if not may_raid_hex(view, h)]
            if self.units and not self.refusal
            else []
        )
        self.plans = {h: plans for h in camps if (plans := raid_plans(view, self.units, h))}
        self.target, self.plan = self.target if self.target in self.plans else None, 0

    @property
    def prompt(self) -> str:
        if self.target:
            return f"Raid {describe_hex(self.target)}? Enter rolls the dice."
        return "Click a ringed Soviet hex to raid." if self.plans else "Tick the raiders."

    def candidates(self) -> Sequence[Hex]:
        return sorted(self.plans)

    def visit(self, hex_: Hex) -> None:
        self.click(hex_)

    def footer(self) -> Sequence[Choice]:
        if not self.target:
            return super().footer()
        plan = self.plans[self.target][self.plan]
        command = Raid(tuple(u.id for u in self.units), self.target, plan.short, plan.open_ground)
        return *super().footer(), Choice("Raid", partial(self.screen.submit, command), True)

    def sheet(self, column: Column) -> None:
        column.heading(
            f"Night Raid on {hex_name(self.target)}" if self.target else "Night Raid", size=theme.HEADING
        )
        if self.target:
            self._draw_chances(column, self.target, self.plans[self.target])
        elif self.refusal:
            column.text(str(self.refusal), theme.ACCENT, theme.SMALL + 1)
        elif self.units and not self.plans:
            hint(
                column,
                (
                    "No Soviet hex can be raided: it must have been 4 or more hexes from "
                    "every Finn, and within 18 MP by a route free of enemy zones (16.4)."
                ),
            )
        else:
            hint(
                column,
                (
                    "One to three full companies, in or next to one "
                    "another's hexes, with or without Pajari (16.4)."
                ),
            )
        for place, unit in enumerate(self.able):
            unit_row(
                column,
                unit,
                unit.id in self.picked,
                partial(self.tick, unit.id),
                note=hex_name(unit.hex),
                hotkey=number_key(place),
            )

    def _draw_chances(self, column: Column, target: Hex, plans: list[RaidPlan]) -> None:
        for index, other in enumerate(plans if len(plans) > 1 else ()):
            label = f"Route {signed(other.short + other.open_ground)}, {len(other.halved) or 'none'} halved"
            column.button(label, partial(setattr, self, "plan", index), selected=index == self.plan)
        plan = plans[self.plan]
        modifiers = raid_modifiers(self.view, self.units, target, plan)
        for factor in modifiers:
            column.figure(factor.label[0].upper() + factor.label[1:], signed(factor.value), factor.rule)
        columns = [
            raid_odds(self.view, self.units, target, plan.halved, die + total_of(modifiers))
            for die in range(1, 7)
        ]
        ui, card = column.ui, column.row(50)
        ui.fill(card, theme.CARD, 8)
        for die, (odds, cell) in enumerate(
            zip(columns, w.split(card.inflate(-12, -10), 6, 0), strict=True), 1
        ):
            ui.text(w.cut(cell, "top", 18), f"die {die}", theme.MUTED, theme.SMALL, align="centre")
            ui.text(cell, odds.column if odds else "lost", weight="semibold", align="centre")
        if (key := (tuple(self.picked), target, plan)) not in self._chances:
            self._chances[key] = raid_chances(self.view, self.units, target, plan)
        results = self._chances[key].items()
        for who, label in ((1, "Soviets lose a step or more"), (0, "Raiders lose a step or more")):
            column.figure(
                label,
                "≈" * is_estimate(self.view, target) + percent(sum(c for r, c in results if r[who])),
            )
        hint(column, "Each raider then rolls for the cold (16.4).")

    def over(self, surface: Surface, hover: Hex | None) -> None:
        for unit in self.units:
            self.marks.ring(surface, unit.hex, PICKED)
        for hex_ in self.plans:
            self.marks.ring(surface, hex_, HOSTILE, 0.09, dashed=hex_ != self.target)
        shown = self.target or hover
        if shown and shown in self.plans:
            routes = self.plans[shown][self.plan if self.target else 0].routes
            for start, route in dict.fromkeys(zip((u.hex for u in self.units), routes, strict=True)):
                self.marks.path(surface, (start, *route), width=0.09)
                self.marks.attack(surface, route[-1], shown)

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if hex_ in self.plans:
            self.target, self.plan = hex_, 0
        elif here := [u.id for u in self.able if u.hex == hex_]:
            self.pick(flipped(self.picked, here))
        elif self.units and (why := self.why_not(Raid(tuple(self.picked), hex_))):
            self.refuse(why)
