"""Marches in the Action phase: giving, showing, cancelling and going on with them."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Final

from pygame import Surface

from redwinter.engine import IllegalCommand, Move
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.marches import MarchLeg, MarchRoutes, Obstacle, next_leg
from redwinter.engine.queries.movement import Path, may_move_together
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import Unit
from redwinter.storage.notes import Note
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.modes.base import Mode
from redwinter.ui.play.modes.follow_ups import submit_each
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Column, cut

MARCH_COLOUR: Final = (24, 132, 112)
OBSTACLES: Final[dict[Obstacle, str]] = {
    "no_way": "there is no way there",
    "attack": "farther on, the enemy could attack",
    "fire": "farther on, the enemy could see them and fire",
    "supply": "farther on, they would be out of supply",
    "full": "the hexes ahead are full",
}


class Marches:
    """The deciding side's marches. Each is kept as a private note, so it is saved and never sent."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._view = mode, mode.view
        self._notes = [note for note in mode.screen.seat.marches if note.side == mode.side]

    @property
    def under_way(self) -> dict[Note, list[Unit]]:
        """Each march with its units. One whose units have parted or arrived is over."""
        ours = {
            u.id: u for u in self._view.units.values() if u.side == self._mode.side and (u.hex or u.arrival)
        }
        found = {note: [ours[id_] for id_ in note.marchers if id_ in ours] for note in self._notes}
        return {note: units for note, units in found.items() if _is_on_its_way(note, units)}

    @property
    def ready(self) -> dict[Note, list[Unit]]:
        return {n: units for n, units in self.under_way.items() if not may_move_together(self._view, units)}

    def begin(self, units: Sequence[Unit], goal: Hex, leg: MarchLeg) -> None:
        mode, ids = self._mode, tuple(u.id for u in units)
        self.cancel(ids)
        note = Note.model_validate(
            {"side": mode.side, "turn": self._view.turn, "hexes": [hex_name(goal)], "marchers": ids}
        )
        self._write(partial(mode.screen.seat.add_note, note), [*self._notes, note])
        if leg.path:
            mode.screen.submit(Move(ids, leg.path))

    def cancel(self, ids: Sequence[str] = ()) -> None:
        """End the marches of these units, and forget those that are over."""
        for note in list(self._notes):
            if note not in self.under_way or not set(ids).isdisjoint(note.marchers):
                erase = partial(self._mode.screen.seat.erase_note, note)
                self._write(erase, [other for other in self._notes if other != note])

    def _write(self, change: Callable[[], object], notes: list[Note]) -> None:
        try:
            change()
        except IllegalCommand as refusal:
            self._mode.refuse(str(refusal))
        else:
            self._notes = notes
            vars(self).pop("_ways", None)

    def go_on(
        self, then: Callable[[Mode], object] | None = None, done: frozenset[Note] = frozenset()
    ) -> None:
        """A leg of each march, worked out once the one before has been made."""
        for note, units in self.ready.items():
            if note not in done and (path := next_leg(self._view, units, note.hexes[0]).path):
                move = Move(tuple(u.id for u in units), path)
                submit_each(self._mode, [move], partial(_go_on, then, done | {note}))
                return
            done |= {note}
        if then:
            then(self._mode)

    def halted(self) -> list[str]:
        """Why each march that could go on does not."""
        legs = {note: next_leg(self._view, units, note.hexes[0]) for note, units in self.ready.items()}
        return [
            f"The march of {name_units(note.marchers)} to {hex_name(note.hexes[0])} is halted: "
            f"{OBSTACLES[leg.obstacle]}."
            for note, leg in legs.items()
            if leg.obstacle and not leg.path
        ]

    def _press_on(self) -> None:
        def report(mode: Mode) -> None:
            if halted := Marches(mode).halted():
                mode.screen.app.notify(" ".join(halted))

        self.go_on(report)

    def sheet(self, column: Column, only: Sequence[Unit] = ()) -> None:
        """All marches, or only those of these units."""
        marches = {n: units for n, units in self.under_way.items() if not only or units[0] in only}
        if marches:
            column.heading("Marches", "they go on as you end the phase")
        for note, units in marches.items():
            row, goal = column.row(28), hex_name(note.hexes[0])
            stop = partial(self.cancel, note.marchers)
            w.button(column.ui, cut(row, "right", 76, 6), "Cancel", stop, key=f"cancel march {units[0].id}")
            who = units[0].id + f" and {len(units) - 1} more" * (len(units) > 1)
            column.ui.text(row, f"{who} to {goal}", may_shorten=True)
        if not only and (ready := self.ready):
            column.button(f"March on now: {plural(len(ready), 'stack')}", self._press_on, align="left")

    @cached_property
    def _ways(self) -> list[tuple[Hex, Path]]:
        return [
            (note.hexes[0], (units[0].hex, *MarchRoutes(self._view, units).to(note.hexes[0])))
            for note, units in self.under_way.items()
        ]

    def draw(self, surface: Surface) -> None:
        for goal, way in self._ways:
            draw_march(self._mode, surface, goal, way)


def draw_march(mode: Mode, surface: Surface, goal: Hex, way: Path) -> None:
    if len(way := tuple(filter(None, way))) > 1:
        mode.marks.path(surface, way, MARCH_COLOUR, 0.07)
    mode.marks.ring(surface, goal, MARCH_COLOUR, 0.08, dashed=True)
    mode.marks.badge(surface, goal, "march", MARCH_COLOUR, "bottom", 0.24)


def march_sheet(column: Column, goal: Hex, leg: MarchLeg, why_not_now: str) -> None:
    column.heading(f"March to {hex_name(goal)}", size=theme.HEADING)
    column.text(why_not_now, theme.MUTED, theme.SMALL + 1)
    now = f"They go as far as {hex_name(leg.path[-1])} now" if leg.path else "They wait for now"
    column.text(now + (f": {OBSTACLES[leg.obstacle]}." if leg.obstacle else "."))
    column.text(
        "In later turns they march on as you end the Action phase. They stop short of any hex where "
        "the enemy could attack or see them. Moving them yourself cancels the march.",
        theme.MUTED,
        theme.SMALL + 1,
    )


def _is_on_its_way(note: Note, units: Sequence[Unit]) -> bool:
    hexes = {u.hex for u in units}
    return len(hexes) == 1 and note.hexes[0] not in hexes


def _go_on(then: Callable[[Mode], object] | None, done: frozenset[Note], mode: Mode) -> None:
    Marches(mode).go_on(then, done)
