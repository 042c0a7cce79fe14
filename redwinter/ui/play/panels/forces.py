"""The Forces panel: the order of battle, and the counters off the map."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from redwinter.engine.queries.actions import markers_left
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.forces import (
    Formation,
    collapse_count,
    hidden_counters,
    lmgs_ready_on,
    order_of_battle,
)
from redwinter.engine.queries.position import State, Unit
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.panels.pointing import PointAt, pointing_row
from redwinter.ui.play.sheets import draw_counter, hint, unit_tip
from redwinter.ui.play.wording import plural
from redwinter.ui.widgets import Column, Rect, cut

_SIZE: Final = theme.SMALL + 1
_NAME_WIDTH: Final = 104


class _Row(NamedTuple):
    name: str
    text: str
    hexes: list[Hex]


class Forces:
    """Of one position, the viewer's own side first."""

    def __init__(self, view: State, side: Side) -> None:
        self._view, self._rows = view, dict[Side, list[_Row]]()
        self._guns_to_come: dict[Side, list[Unit]] = {}
        for each in (side, ENEMY[side]):
            formations = order_of_battle(view, each)
            self._rows[each] = [_row(view, formation) for formation in formations]
            if hidden := hidden_counters(view, each):
                self._rows[each].append(_Row("Hidden", plural(len(hidden), "counter"), _hexes(hidden)))
            self._guns_to_come[each] = [
                u for f in formations for u in f.to_come if u.counter.kind == "artillery"
            ]

    def draw(self, column: Column, point_at: PointAt) -> None:
        ui, view = column.ui, self._view
        for side, rows in self._rows.items():
            markers = plural(markers_left(view, side), "digging marker")
            column.heading(PEOPLE[side], f"{view.ammo[side]} ammo · {markers}")
            for name, text, hexes in rows:
                row = column.row(w.paragraph_height(ui, column.rect.w - _NAME_WIDTH, text, _SIZE))
                if ui.visible.colliderect(row):
                    pointing_row(ui, row, name, hexes, point_at)
                    label = cut(row, "left", _NAME_WIDTH).move_to(height=18)
                    ui.text(label, name, theme.SIDE_TEXT[side], _SIZE, "semibold", may_shorten=True)
                    w.paragraph(ui, row, text, theme.TEXT if hexes else theme.MUTED, _SIZE)
            _draw_box(column, "Artillery off the map (12.4)", view.units_of(side, "support"))
            _draw_box(column, "Artillery to come, by turn", self._guns_to_come[side])
            _draw_box(column, "Dead Pool: can be rebuilt (13.2.1)", view.units_of(side, "dead_pool"))
            _draw_box(column, "Eliminated for good (8.6)", view.units_of(side, "eliminated"))
            _draw_box(
                column, "Left the game (4.2)", view.units_of(side, "exited") + view.units_of(side, "removed")
            )
            if count := collapse_count(view, side):
                counted = f"Full companies and MGs {'in sight ' * view.uses(FOG_OF_WAR)}on the map"
                hint(column, f"{counted}: {count[0]}. Morale collapses at {count[1]} (17.0.4).")
            if turn := lmgs_ready_on(view, side):
                hint(column, f"Captured LMGs are ready on turn {turn} (20.4).")
            column.space(4)


def _hexes(units: Sequence[Unit]) -> list[Hex]:
    return sorted({unit.hex for unit in units if unit.hex})


def _row(view: State, formation: Formation) -> _Row:
    """ "3 units, 1 reduced, in M17 N17; 1 due on turn 4; 1 lost"."""
    present, parts = formation.present, []
    hexes = _hexes(present)
    if present:
        reduced = sum(unit.reduced for unit in present)
        where = f"in {' '.join(map(hex_name, hexes))}" if hexes else "off the map"
        parts.append(f"{plural(len(present), 'unit')}{f', {reduced} reduced,' * bool(reduced)} {where}")
    arrivals = [unit.arrival for unit in formation.to_come if unit.arrival]
    if turns := sorted({max(arrival.turn, view.turn) for arrival in arrivals}):
        when = "now" if turns == [view.turn] else f"{'on' if len(turns) == 1 else 'from'} turn {turns[0]}"
        parts.append(f"{len(arrivals)} due {when}")
    parts += [f"{len(formation.lost)} lost"] * bool(formation.lost)
    parts += [f"{len(formation.gone)} gone"] * bool(formation.gone)
    return _Row(formation.name, "; ".join(parts), hexes or sorted({a.hex for a in arrivals if a.hex}))


def _draw_box(column: Column, title: str, units: Sequence[Unit]) -> None:
    ui, across = column.ui, int(column.rect.w // 44)
    if units:
        hint(column, title)
    for first in range(0, len(units), across):
        row = column.row(40)
        for unit in units[first : first + across]:
            tile = cut(row, "left", 40, 4)
            draw_counter(ui, tile, unit)
            ui.region(tile, tooltip=unit_tip(unit), key=f"box {unit.id}")
            if unit.arrival:
                tag = Rect(0, 0, 20, 16).move_to(topright=tile.topright)
                ui.fill(tag, theme.WELL, 4)
                ui.text(tag, str(unit.arrival.turn), size=theme.SMALL, align="centre")
