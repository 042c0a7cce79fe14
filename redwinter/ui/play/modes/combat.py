"""The Combat phase: choosing a target, its attackers and support, or fire on its own."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Attack, EndPhase, Fire, FireAtArmor, HuntArmor, LiftMarker
from redwinter.engine.queries.board import NEIGHBOURS, Hex, describe_hex, distance, hex_name
from redwinter.engine.queries.chances import (
    combat_odds,
    fire_chances,
    is_estimate,
    pass_chance,
    total_of,
)
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import may_attack, may_attack_hex
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.fire import anti_tank_modifiers, fire_modifiers, may_engage, may_fire
from redwinter.engine.queries.narration import shift_text
from redwinter.engine.queries.position import Unit
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play import control_keys
from redwinter.ui.play import forecast_sheet as forecast
from redwinter.ui.play.modes.base import EDGE, HOSTILE, Mode, flipped, toggled
from redwinter.ui.play.modes.hunts import draw_hunts
from redwinter.ui.play.sheets import (
    ROW,
    factors_tip,
    fire_note,
    fire_tip,
    hint,
    unit_button,
    unit_tiles,
)
from redwinter.ui.play.wording import percent, plural
from redwinter.ui.widgets import Choice, Column

_UNABLE_SHOWN = 4


class CombatMode(Mode):
    def begin(self, previous: Mode | None) -> None:
        view, options = self.view, self.decision.options
        self.attackers = {c.target: c.units for c in options if isinstance(c, Attack)}
        self.columns = {h: combat_odds(view, view.on_map(ids), h) for h, ids in self.attackers.items()}
        self.firers: dict[Hex, list[Unit]] = {}
        self.anti_tank: dict[Hex, list[FireAtArmor]] = {}
        self.hunts: dict[Hex, list[HuntArmor]] = {}
        for option in options:
            if isinstance(option, Fire):
                self.firers.setdefault(option.target, []).append(view.units[option.unit])
            elif isinstance(option, FireAtArmor):
                self.anti_tank.setdefault(view.units[option.target].hex, []).append(option)
            elif isinstance(option, HuntArmor):
                self.hunts.setdefault(view.units[option.target].hex, []).append(option)
        aims = [*sorted(self.attackers), *sorted(self.firers), *self.anti_tank, *self.hunts]
        self.targets = list(dict.fromkeys(aims))
        self.target: Hex | None = None
        self.support: list[str] = []
        self.alone: bool = False
        """The sheet is for fire on its own, not for a Combat."""
        self.own_hex: Hex | None = None
        if (
            isinstance(previous, CombatMode)
            and previous.alone
            and previous.target in self.firers
            and previous.target == view.engaged
        ):
            self.aim(view.engaged)

    def aim(self, target: Hex) -> None:
        self.target, self.alone, self.own_hex = target, target not in self.attackers, None
        self.modifiers = {u.id: fire_modifiers(self.view, u, target) for u in self.firers.get(target, ())}
        # Units on the map fire for nothing; artillery spends ammo or goes away, so it waits to be ticked.
        free = [
            u.id for u in self.firers.get(target, ()) if u.hex and fire_chances(self.modifiers[u.id])[0] < 1
        ]
        self.support = free
        self.unable = self._unable(target)
        self.pick(self.attackers.get(target, ()))

    def _unable(self, target: Hex) -> list[str]:
        """Why those that a player might expect to help cannot."""
        view, reasons = self.view, []
        for unit in (*view.units_of(self.side), *view.units_of(self.side, "support")):
            if unit.hex in NEIGHBOURS[target]:
                refusal = (
                    unit.counter.is_combat_unit
                    and target in self.attackers
                    and may_attack(view, unit, target)
                )
            else:
                in_range = unit.ras is not None and (
                    not unit.hex or distance(unit.hex, target) <= unit.counter.range
                )
                refusal = in_range and unit.id not in self.modifiers and may_fire(view, unit, target)
            if refusal:
                reasons.append(
                    (
                        not unit.counter.is_indirect,
                        str(refusal) if unit.id in refusal.figures.values() else f"{unit.id}: {refusal}",
                    )
                )
        return [text for _, text in sorted(reasons, key=lambda reason: reason[0])]

    def refresh(self) -> None:
        view, target = self.view, self.target
        if target is None:
            return
        attackers = view.on_map(tuple(self.picked))
        self.odds = combat_odds(view, attackers, target)
        self.command = Attack(tuple(self.picked), target, tuple(self.support))
        self.refusal = self.why_not(self.command) if attackers else "Tick at least one attacker (8.0)"
        self.outlook = None if self.refusal else self.decision.outlook(self.command)

    def _tick_support(self, id_: str, on: bool) -> None:
        self.support = toggled(self.support, id_, on)
        self.refresh()

    def _tick_all_support(self) -> None:
        """The likeliest to hit first, in case the ammo runs out."""
        for id_ in sorted(self.modifiers, key=lambda id_: -total_of(self.modifiers[id_])):
            more = Attack(self.attackers[self.command.target], self.command.target, (*self.support, id_))
            if fire_chances(self.modifiers[id_])[0] < 1 and not self.why_not(more):
                self.support.append(id_)
        self.refresh()

    @property
    def prompt(self) -> str:
        if not self.targets:  # it is asked all the same, or the Soviets would learn as much
            return "No Soviet stack is where a barrage is planned. End the phase."
        if self.target is None:
            return "Click a ringed enemy to attack it or fire at it. Every attack is voluntary."
        if self.alone:
            verb = "hunt or fire" if self.target in self.hunts else "fire"
            return f"Choose a unit to {verb} at {describe_hex(self.target)}."
        return f"Tick attackers and support, then attack {describe_hex(self.target)}."

    @property
    def focus(self) -> Sequence[Hex]:
        """A hex that can be attacked matters more than one that can only be fired at."""
        best = sorted(self.attackers) or self.targets
        return best[:1] if set(self.screen.board.camera.visible_hexes()).isdisjoint(best) else ()

    def candidates(self) -> Sequence[Hex]:
        return self.targets

    def visit(self, hex_: Hex) -> None:
        self.aim(hex_)

    def banner(self) -> Sequence[Choice]:
        return (
            Choice(
                "End phase", partial(self.screen.submit, EndPhase()), hotkey="E", key=control_keys.END_PHASE
            ),
        )

    def footer(self) -> Sequence[Choice]:
        if self.target is None:
            return ()
        back = Choice("Back", self.cancel)
        attack = Choice(
            "Attack",
            partial(self.screen.submit, self.command),
            True,
            disabled=self.refusal,
            key=control_keys.ATTACK,
        )
        return (back,) if self.alone else (back, attack)

    def sheet(self, column: Column) -> None:
        if self.target is None:
            self._draw_targets(column)
            return
        target = self.target
        column.heading(f"{'Fire' if self.alone else 'Combat'} at {describe_hex(target)}", size=theme.HEADING)
        if target in self.attackers and target in {*self.firers, *self.anti_tank, *self.hunts}:
            kinds = {False: "Combat", True: "Hunt or fire" if target in self.hunts else "Fire on its own"}
            w.segmented(
                column.ui,
                column.row(28),
                kinds,
                self.alone,
                partial(setattr, self, "alone"),
                keys={False: control_keys.COMBAT},
            )
        if self.alone:
            self._draw_fire(column, target)
        else:
            self._draw_combat(column, target)
        for reason in self.unable[:_UNABLE_SHOWN]:
            column.text(reason, theme.FAINT, theme.SMALL)

    def _draw_targets(self, column: Column) -> None:
        column.heading("Combat phase", plural(len(self.targets), "target"), theme.HEADING)
        hint(
            column,
            (
                "Units next to an enemy may attack it together (8.0). "
                "Others in range may support them, or fire on their own (10.0)."
            ),
        )
        for hex_ in self.targets:
            odds = self.columns.get(hex_)
            otherwise = "hunt or fire" if hex_ in self.hunts else "fire only"
            label = f"{hex_name(hex_)}: " + (f"attack at {odds.column} before fire" if odds else otherwise)
            label += ", or hunt" * bool(odds and hex_ in self.hunts)
            column.button(label, partial(self._go_to, hex_), align="left")
        if self.own_hex in self.view.dug_in_markers and self.own_hex:
            column.button(
                f"Lift the marker in {hex_name(self.own_hex)}",
                partial(self.screen.submit, LiftMarker(self.own_hex)),
            )

    def _go_to(self, hex_: Hex) -> None:
        self.aim(hex_)
        self.screen.board.camera.reveal((hex_,))

    def _draw_combat(self, column: Column, target: Hex) -> None:
        view = self.view
        if self.outlook:
            forecast.forecast_card(column, self.outlook, view, self.side, target)
        else:
            forecast.no_forecast(column, self.refusal or "")
        if firers := self.firers.get(target):
            can_hit = {id_ for id_, modifiers in self.modifiers.items() if fire_chances(modifiers)[0] < 1}
            forecast.support_heading(column, self._tick_all_support if can_hit - set(self.support) else None)
            for unit in forecast.dearest_first(view, firers):
                on = unit.id in self.support
                forecast.support_row(column, view, unit, self.modifiers[unit.id], on, self._tick_support)
            column.space(4)
        column.heading("Attackers", "click to leave one out")
        unit_tiles(column, view.on_map(self.attackers[target]), self.picked, self.tick)
        if self.outlook and self.odds:
            forecast.odds_details(column, self.outlook, self.odds, self.side, is_estimate(view, target))

    def _draw_fire(self, column: Column, target: Hex) -> None:
        if target in self.hunts:
            draw_hunts(column, self, self.hunts[target])
        if target in self.attackers and (target in self.firers or target in self.anti_tank):
            column.text(
                "Fire on its own rules out a Combat against this hex in this phase (10.4).",
                theme.ACCENT,
                theme.SMALL + 1,
            )
        if target in self.firers:
            column.heading(
                "Ranged Attack",
                "estimates" if is_estimate(self.view, target) else "chance to suppress · to kill a step",
            )
        for unit in self.firers.get(target, ()):
            modifiers, fire = self.modifiers[unit.id], partial(self.screen.submit, Fire(unit.id, target))
            unit_button(
                column, unit, f"Fire {unit.id}", fire, fire_note(modifiers), tooltip=fire_tip(modifiers)
            )
            if unit.counter.is_indirect:
                line = column.row(14).move(ROW + 20, -5)
                column.ui.text(line, forecast.cost_in_words(self.view, unit), theme.ACCENT, theme.SMALL)
                column.space(-6)
        for shot in self.anti_tank.get(target, ()):
            gun = self.view.units[shot.unit]
            modifiers = anti_tank_modifiers(self.view, gun, self.view.units[shot.target])
            note = percent(pass_chance(CHARTS.anti_tank, modifiers))
            unit_button(
                column,
                gun,
                f"AT fire at {shot.target}",
                partial(self.screen.submit, shot),
                note,
                tooltip=factors_tip(modifiers),
            )

    def under(self, surface: Surface) -> None:
        if target := self.target:
            for hex_ in {
                u.hex for u in self.firers.get(target, ()) if u.hex and (self.alone or u.id in self.support)
            }:
                self.marks.line_of_fire(surface, hex_, target, EDGE)
        for hex_ in self.targets:
            chosen = hex_ == self.target
            if chosen or self.target is None:
                self.marks.tint(surface, (hex_,), (*HOSTILE, 70))
                self.marks.ring(
                    surface, hex_, HOSTILE, 0.11 if chosen else 0.08, dashed=hex_ not in self.attackers
                )

    def over(self, surface: Surface, hover: Hex | None) -> None:
        marks, view = self.marks, self.view
        target = self.target or (hover if hover in self.targets else None)
        if target is None:
            return
        chosen = self.target is not None and not self.alone
        if self.alone and self.target:
            return
        for hex_ in {
            u.hex for u in view.on_map(tuple(self.picked) if chosen else self.attackers.get(target, ()))
        }:
            marks.attack(surface, hex_, target)
        if odds := self.odds if chosen else self.columns.get(target):
            columns = forecast.column_range(self.outlook) if chosen and self.outlook else ""
            marks.badge(
                surface, target, "≈" * is_estimate(view, target) + (columns or odds.column), size=0.32
            )

    def tip(self, hover: Hex) -> str:
        if hover == self.target:
            return ""
        if odds := self.columns.get(hover):
            shift = f", then {shift_text(net)}" if (net := total_of(odds.shifts)) else ""
            return "Attack at {} before any fire: {} against {}{}.".format(
                odds.column, *odds.strengths, shift
            )
        return "In range of fire: click for the sheet." if hover in self.targets else ""

    def click(self, hex_: Hex, shift: bool = False) -> None:
        view = self.view
        here = [u.id for u in view.combat_units_at(hex_)]
        attackers = [id_ for id_ in here if self.target and id_ in self.attackers.get(self.target, ())]
        firers = [id_ for id_ in here if self.target and id_ in self.modifiers]
        if hex_ in self.targets:
            self.aim(hex_)
        elif attackers and not self.alone:
            self.pick(flipped(self.picked, attackers))
        elif firers and not self.alone:
            self.support = flipped(self.support, firers)
            self.refresh()
        elif hex_ in view.stacks[ENEMY[self.side]]:
            closed = may_engage(view, hex_) or may_attack_hex(view, hex_)
            self.refuse(
                closed
                or next(
                    iter(self._unable_at(hex_)),
                    f"No unit is next to {hex_name(hex_)} or can fire at it (8.0)",
                )
            )
        else:
            self.cancel()
            self.own_hex = hex_ if here else None

    def _unable_at(self, hex_: Hex) -> list[str]:
        self.cancel()
        self.modifiers = {}
        beside = [u for u in self.view.units_of(self.side) if u.hex in NEIGHBOURS[hex_]]
        return [str(why) for u in beside if (why := may_attack(self.view, u, hex_))] or self._unable(hex_)

    def cancel(self) -> bool:
        had, self.target, self.picked = self.target is not None, None, []
        return had
