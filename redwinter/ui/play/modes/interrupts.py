"""The short decisions: defensive support, a list of options, and dice rolled at the table."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Command, EnterDice, Fire, FireAtArmor, Pass, Shot, Support
from redwinter.engine.queries.board import Hex, describe_hex, hex_name
from redwinter.engine.queries.chances import fire_chances, pass_chance, total_of
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import odds
from redwinter.engine.queries.decisions import (
    DiceDetails,
    FrictionDetails,
    SupportDetails,
)
from redwinter.engine.queries.fire import anti_tank_modifiers, fire_modifiers, friction_modifiers
from redwinter.engine.queries.narration import signed
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import die
from redwinter.ui.play import forecast_sheet as forecast
from redwinter.ui.play.modes.base import EDGE, Mode, flipped
from redwinter.ui.play.sheets import (
    factors_tip,
    hint,
    number_key,
    unit_button,
)
from redwinter.ui.play.wording import describe, percent
from redwinter.ui.widgets import Choice, Column, cut

_LISTS = {
    "anti_tank": (
        "Anti-tank fire",
        "Hold fire",
        "One die for each step of the gun; 5 or more costs the armor a step (11.1).",
    ),
    "friction_fire": (
        "Friction Fire",
        "Hold fire",
        "A hit makes them halt or lose steps. A mortar or gun that fires is spent (20.1).",
    ),
    "stray_fire": ("Friendly fire", "", "Click one of the lit hexes (20.3)."),
    "displace": ("Pajari", "", "Click one of the lit hexes (12.3.1)."),
    "lmgs": ("Captured LMGs", "Not now", "They add 2 to a company's strength and fire, for good (20.4)."),
    "park": (
        "The artillery park",
        "Keep the unit",
        (
            "The unit leaves the game, and scores nothing as a loss. "
            "The Soviets lose the 354th, a 76mm battalion and half their ammo (12.4.3)."
        ),
    ),
    "stance": (
        "Change of stance",
        "Not yet",
        (
            "Once a game. You take two turns in a row, but raids "
            "then come before the Soviets light their Bonfires (17.1)."
        ),
    ),
}


class SupportMode(Mode):
    def begin(self, previous: Mode | None) -> None:
        details, view, default = self.decision.details, self.view, self.decision.default
        assert isinstance(details, SupportDetails)
        self.modifiers = {s: fire_modifiers(view, view.units[s.unit], s.target) for s in details.shots}
        self.targets: dict[str, list[Hex]] = {}
        for shot in sorted(self.modifiers, key=lambda s: -total_of(self.modifiers[s])):
            self.targets.setdefault(shot.unit, []).append(shot.target)
        usual = default.shots if isinstance(default, Support) else ()
        # The attacker's forecast counted on the default, so that is what Enter gives.
        self.aims = {id_: hexes[0] for id_, hexes in self.targets.items()} | {s.unit: s.target for s in usual}
        self.odds = odds(view, "combat", view.on_map(view.fighting.attackers), view.fighting.target)
        self.pick(shot.unit for shot in usual if fire_chances(self.modifiers[shot])[0] < 1)

    def refresh(self) -> None:
        shots = tuple(Shot(id_, self.aims[id_]) for id_ in self.picked)
        self.command = Support(shots) if shots else Pass()
        self.refusal = self.why_not(self.command)
        self.outlook = None if self.refusal else self.decision.outlook(self.command)

    def _aim(self, id_: str, hex_: Hex) -> None:
        self.aims[id_] = hex_
        self.refresh()

    def _tick_all(self) -> None:
        """The likeliest to hit first, in case the ammo runs out."""
        shots = [Shot(id_, self.aims[id_]) for id_ in self.picked]
        for shot in (Shot(id_, self.aims[id_]) for id_ in self.targets):
            if fire_chances(self.modifiers[shot])[0] < 1 and not self.why_not(Support((*shots, shot))):
                shots.append(shot)
        self.pick(shot.unit for shot in shots)

    def footer(self) -> Sequence[Choice]:
        hold = self.choice("Hold fire", Pass(), not self.picked, "H" * bool(self.picked))
        return (hold, self.choice("Fire", self.command, True)) if self.picked else (hold,)

    def sheet(self, column: Column) -> None:
        view, target = self.view, self.view.fighting.target
        column.heading(f"Defending {describe_hex(target)}", size=theme.HEADING)
        if self.outlook:
            forecast.forecast_card(column, self.outlook, view, self.side, target)
        else:
            forecast.no_forecast(column, self.refusal or "")
        if self.targets:
            forecast.support_heading(column, self._tick_all if len(self.picked) < len(self.targets) else None)
        else:
            hint(
                column,
                "No planned barrage reaches the attackers. You are asked so that they cannot tell (H8).",
            )
        for place, unit in enumerate(forecast.dearest_first(view, view.named(list(self.targets)))):
            id_, on = unit.id, unit.id in self.picked
            modifiers = self.modifiers[Shot(id_, self.aims[id_])]
            forecast.support_row(column, view, unit, modifiers, on, self.tick, number_key(place))
        column.space(4)
        if aimed := [id_ for id_ in self.picked if len(self.targets[id_]) > 1]:
            column.heading("Where each fires")
        for id_ in sorted(aimed):
            hexes = {h: hex_name(h) for h in sorted(self.targets[id_])}
            w.segmented(column.ui, column.field(id_, 100, 26), hexes, self.aims[id_], partial(self._aim, id_))
        if self.outlook and self.odds:
            forecast.odds_details(column, self.outlook, self.odds, self.side, False)

    def under(self, surface: Surface) -> None:
        for unit in self.view.on_map(tuple(self.picked)):
            self.marks.line_of_fire(surface, unit.hex, self.aims[unit.id], EDGE)
        self.light(surface, {u.hex for u in self.view.on_map(tuple(self.targets))})

    def click(self, hex_: Hex, shift: bool = False) -> None:
        self.aims.update({id_: hex_ for id_, hexes in self.targets.items() if hex_ in hexes})
        self.pick(flipped(self.picked, [u.id for u in self.view.units_at(hex_) if u.id in self.targets]))


class ListMode(Mode):
    """Any decision as a button for each option; an option with a hex can also be clicked there."""

    def begin(self, previous: Mode | None) -> None:
        self.title, self.decline, self.help = _LISTS.get(self.decision.kind, ("Decide", "Pass", ""))
        self.options = [option for option in self.decision.options if not isinstance(option, Pass)]
        self.by_hex: dict[Hex, Command] = {}
        for option in self.options:
            if hex_ := self._hex_of(option):
                self.by_hex.setdefault(hex_, option)

    def _hex_of(self, option: Command) -> Hex:
        unit = option.target if isinstance(option, FireAtArmor) else getattr(option, "unit", None)
        hex_: Hex = self.view.units[unit].hex if unit else getattr(option, "hex", 0)
        return hex_

    @property
    def focus(self) -> Sequence[Hex]:
        return [*super().focus, *self.by_hex]

    def candidates(self) -> Sequence[Hex]:
        return list(self.by_hex)

    def footer(self) -> Sequence[Choice]:
        default = self.decision.default
        declines = isinstance(default, Pass)
        choices = (
            [self.choice(self.decline, Pass(), declines, "H" * (not declines))]
            if Pass() in self.decision.options
            else []
        )
        verb = "Fire" if isinstance(default, Fire | FireAtArmor) else "Take the first"
        return choices if declines else [*choices, self.choice(verb, default, True)]

    def sheet(self, column: Column) -> None:
        column.heading(self.title, size=theme.HEADING)
        hint(column, self.help)
        for option in self.options:
            submit = partial(self.screen.submit, option)
            if unit := getattr(option, "unit", None):
                note, tip = self._chance(option)
                unit_button(column, self.view.units[unit], describe(option), submit, note, tooltip=tip)
            else:
                column.button(describe(option), submit, align="left")

    def _chance(self, option: Command) -> tuple[str, str]:
        view, details = self.view, self.decision.details
        if isinstance(option, FireAtArmor):
            modifiers = anti_tank_modifiers(view, view.units[option.unit], view.units[option.target])
            return percent(pass_chance(CHARTS.anti_tank, modifiers)), factors_tip(modifiers)
        if isinstance(option, Fire) and isinstance(details, FrictionDetails):
            modifiers = friction_modifiers(view, view.units[option.unit], option.target, details.gait)
            return f"{signed(total_of(modifiers))}  {percent(1 - fire_chances(modifiers)[0])}", factors_tip(
                modifiers
            )
        return "", ""

    def under(self, surface: Surface) -> None:
        self.light(surface, self.by_hex)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if isinstance(details := self.decision.details, FrictionDetails) and details.origin:
            self.marks.path(surface, (details.origin, details.destination))

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if hex_ in self.by_hex:
            self.screen.submit(self.by_hex[hex_])


class DiceMode(Mode):
    def begin(self, previous: Mode | None) -> None:
        details = self.decision.details
        assert isinstance(details, DiceDetails)
        self.dice = [0] * details.count

    def _set(self, which: int, pips: int) -> None:
        self.dice[which] = pips

    def key(self, name: str) -> bool:
        if name not in tuple("123456"):
            return False
        if all(self.dice):
            self.dice = [0] * len(self.dice)
        self._set(self.dice.index(0), int(name))
        return True

    def footer(self) -> Sequence[Choice]:
        return Choice("Roll for me", self.screen.roll_for_me, hotkey="R"), self.choice(
            "Confirm", EnterDice(tuple(self.dice)), True
        )

    def sheet(self, column: Column) -> None:
        ui = column.ui
        column.heading("Your own dice", size=theme.HEADING)
        hint(column, "Click what you rolled, or type it.")
        for which, chosen in enumerate(self.dice):
            row = column.row(44)
            for pips in range(1, 7):
                cell = cut(row, "left", 44, 8)
                ui.region(cell, f"Die {which + 1} shows {pips}", partial(self._set, which, pips))
                box = ui.px(cell.inflate(-8, -8))
                ui.surface.blit(die(pips, box.w, theme.ACCENT if pips == chosen else theme.MUTED), box)
                if pips == chosen:
                    ui.outline(cell, theme.TEXT, 10, 2)
