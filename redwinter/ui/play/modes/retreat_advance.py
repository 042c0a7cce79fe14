"""Retreats and advances, chosen on the map."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from redwinter.engine import Advance, Pass, Retreat
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, NOWHERE, Hex, hex_name
from redwinter.engine.queries.combat import advance_paths
from redwinter.engine.queries.decisions import (
    AdvanceDetails,
    RetreatDetails,
)
from redwinter.engine.queries.movement import Path, heeded_zone
from redwinter.engine.queries.position import Unit
from redwinter.ui import theme
from redwinter.ui.play.modes.base import HOSTILE, Mode, flipped
from redwinter.ui.play.sheets import hint, number_key, unit_row
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Choice, Column


class _Marching(Mode):
    """Some units to tick, and lit hexes to send them to."""

    units: list[Unit]

    def draw_units(self, column: Column) -> None:
        for place, unit in enumerate(self.units):
            tick, only = partial(self.tick, unit.id), partial(self.pick, [unit.id])
            unit_row(
                column,
                unit,
                unit.id in self.picked,
                tick,
                only=only,
                note=hex_name(unit.hex),
                hotkey=number_key(place),
            )

    def units_in(self, hex_: Hex) -> list[str]:
        return [u.id for u in self.units if u.hex == hex_]


class RetreatMode(_Marching):
    def begin(self, previous: Mode | None) -> None:
        details = self.decision.details
        assert isinstance(details, RetreatDetails)
        self.left = details.left
        self.units = self.view.named(details.units)
        self.pick(self.units_in(self.units[0].hex))

    def refresh(self) -> None:
        """For each hex, as many of the ticked units as may go there together."""
        self.moves: dict[Hex, Retreat] = {}
        for option in self.decision.options:
            if isinstance(option, Retreat) and option.hex not in self.moves:
                going: tuple[str, ...] = ()
                for id_ in self.picked:
                    going += () if self.why_not(Retreat((*going, id_), option.hex)) else (id_,)
                if going:
                    self.moves[option.hex] = Retreat(going, option.hex)
        zone = heeded_zone(self.view, self.view.on_map(tuple(self.picked)) or self.units)
        self.costly = [h for h in self.moves if zone[h]]

    @property
    def prompt(self) -> str:
        return f"Retreat: click a lit hex. {plural(self.left, 'hex')} to go."

    @property
    def focus(self) -> Sequence[Hex]:
        return [self.units[0].hex, *self.candidates()]

    def candidates(self) -> Sequence[Hex]:
        return [h for h in self.moves if h]

    def footer(self) -> Sequence[Choice]:
        if not self.moves:
            return (Choice("Retreat", None, True, disabled="Tick the units that retreat next (8.5.2)"),)
        best = max(self.moves.values(), key=lambda move: (len(move.units), move.hex not in LAKE))
        label = f"Retreat to {hex_name(best.hex)}" if best.hex else "Retreat off the map"
        return (Choice(label, partial(self.screen.submit, best), True),)

    def sheet(self, column: Column) -> None:
        column.heading("Retreat", f"{plural(self.left, 'hex')} to go", theme.HEADING)
        hint(
            column,
            (
                "The lit hexes are those that the priorities allow. "
                "Untick units to send them another way (8.5.2)."
            ),
        )
        if self.costly:
            column.text(
                "Entering an enemy zone of control costs one more step (8.5.2.2).",
                theme.ACCENT,
                theme.SMALL + 1,
            )
        self.draw_units(column)
        if NOWHERE in self.moves and len(self.moves) > 1:
            column.button("Off the map", partial(self.screen.submit, self.moves[NOWHERE]))

    def under(self, surface: Surface) -> None:
        self.light(surface, self.candidates())

    def over(self, surface: Surface, hover: Hex | None) -> None:
        for hex_ in self.costly:
            self.marks.badge(surface, hex_, "−1 step", HOSTILE, "bottom", 0.24)
        if hover and hover in self.moves:
            self.marks.path(surface, (self.view.units[self.moves[hover].units[0]].hex, hover))

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if hex_ in self.moves:
            self.screen.submit(self.moves[hex_])
        elif here := self.units_in(hex_):
            self.pick(here)
        else:
            self.screen.submit(Retreat(tuple(self.picked), hex_))  # to hear why not


class AdvanceMode(_Marching):
    def begin(self, previous: Mode | None) -> None:
        details = self.decision.details
        assert isinstance(details, AdvanceDetails)
        self.target, self.units = self.view.fighting.target, self.view.named(details.units)
        self.is_first = details.is_first
        self.pick(details.first_group or details.units[:1])

    def refresh(self) -> None:
        units = self.view.on_map(tuple(self.picked))
        self.paths = advance_paths(self.view, self.view.fighting, units) if units else {}
        self.via: Path = ()

    def _add_waypoint(self, path: Path) -> None:
        """From a waypoint on, the way is given a hex at a time."""
        self.via = path
        ways = [path, *((*path, h) for h in NEIGHBOURS[path[-1]])]
        self.paths = {way[-1]: way for way in ways if not self.why_not(Advance(tuple(self.picked), way))}

    def cancel(self) -> bool:
        had = bool(self.via)
        self.refresh()
        return had

    def candidates(self) -> Sequence[Hex]:
        return list(self.paths)

    def footer(self) -> Sequence[Choice]:
        go = self.choice(f"Advance to {hex_name(self.target)}", Advance(tuple(self.picked), (self.target,)))
        stay = self.choice("Stay", Pass())
        # Once some have gone in, the rest usually stay.
        goes = not go.disabled and (self.is_first or bool(stay.disabled))
        return stay._replace(primary=not goes, hotkey="S" * goes), go._replace(primary=goes)

    def sheet(self, column: Column) -> None:
        column.heading("Advance", size=theme.HEADING)
        hint(
            column,
            (
                "Click a lit hex for the ticked units; the rest may follow, or go another way. "
                "A zone of control stops them (8.7.1). Shift-click or W sets a waypoint."
            ),
        )
        self.draw_units(column)

    def under(self, surface: Surface) -> None:
        self.light(surface, self.paths)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if hover and hover in self.paths:
            for origin in {u.hex for u in self.view.on_map(tuple(self.picked))}:
                self.marks.path(surface, (origin, *self.paths[hover]))

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if shift and hex_ in self.paths:
            self._add_waypoint(self.paths[hex_])
        elif (here := self.units_in(hex_)) and hex_ not in self.paths:
            self.pick(flipped(self.picked, here))
        else:
            guess = (self.target,) if hex_ == self.target else (self.target, hex_)
            self.screen.submit(Advance(tuple(self.picked), self.paths.get(hex_, guess)))
