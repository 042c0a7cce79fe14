"""The turn track, the forces off the map, the score and the dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from redwinter.engine.queries.actions import markers_left, soviet_backbone
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.charts import FOG_OF_WAR, armor_price
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.history import dice_rolled
from redwinter.engine.queries.narration import describe_turn, name_units
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.victory import (
    ScoreLine,
    final_outcome,
    kill_count,
    score_lines,
    victory_terms,
    vp_text,
)
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.header import draw_turn_chip
from redwinter.ui.play.known_history import KnownHistory
from redwinter.ui.play.sheets import draw_counter, hint, unit_tip
from redwinter.ui.play.wording import plural
from redwinter.ui.verdict import verdict
from redwinter.ui.widgets import Column, Rect, Span, cut

_SIZE = theme.SMALL + 1


class Tables:
    """What takes time to work out is kept until the view changes."""

    def __init__(self, point_at: Callable[[Hex, bool], object]) -> None:
        self._point_at = point_at
        self._for: tuple[str, State] | None = None
        self._turns: dict[int, list[tuple[Side, str]]] = {}
        self._score: list[ScoreLine] = []
        self._verdict = ""
        self._dice: dict[Side, Counter[int]] = {}

    def draw(self, tab: str, column: Column, view: State, known_history: KnownHistory, index: int) -> None:
        stale = not self._for or self._for[0] != tab or self._for[1] is not view
        self._for = tab, view
        if tab == "turns":
            if stale:
                self._turns = {turn: _arrivals(view, turn) for turn in range(view.turn, view.last_turn + 1)}
            self._draw_turns(column, view)
        elif tab == "score":
            if stale:
                outcome = view.outcome or final_outcome(view)
                when = "The result" if view.outcome else "If the game ended now"
                self._verdict = f"{when}: {verdict(outcome.winner, outcome.level, 'a draw')}."
                self._score = score_lines(view)
            self._draw_score(column, view)
        elif tab == "dice":
            if stale:
                self._dice = dice_rolled(
                    event for _, event in takewhile(lambda seen: seen[0] < index, known_history.rolls)
                )
            self._draw_dice(column)
        else:
            _draw_forces(column, view)

    def _draw_turns(self, column: Column, view: State) -> None:
        ui = column.ui
        column.space(2)
        for turn, arrivals in self._turns.items():
            row = column.row(24)
            cut(row, "left", 3)
            draw_turn_chip(ui, cut(row, "left", 28, 10), turn, turn == view.turn)
            ui.text(row, describe_turn(turn), weight="semibold" if turn == view.turn else "regular")
            for side, text in arrivals:
                spans = [Span(f"{PEOPLE[side]}: ", theme.SIDE_TEXT[side]), Span(text, plain=True)]
                column.row(w.paragraph(ui, (row.x, column.y, row.w, 0), spans, theme.MUTED, _SIZE))

    def _draw_score(self, column: Column, view: State) -> None:
        column.text(self._verdict, weight="semibold")
        victory = view.config.scenario.victory
        for side in SIDES if victory.otherwise == "score" or self._score else ():
            lines = [line for line in self._score if line.side == side]
            column.divider()
            column.figure(
                [Span(PEOPLE[side], weight="semibold")],
                vp_text(sum(line.points for line in lines)),
                colour=theme.SIDE_TEXT[side],
            )
            for line in lines:
                point = partial(partial, self._point_at, line.hexes[0]) if line.hexes else None
                label = (
                    Span(line.label, on_click=point(True), on_hover=point(False))
                    if point
                    else Span(line.label, plain=True)
                )
                column.figure([label], vp_text(line.points))
        for win in victory.wins:
            if win.kills:
                column.figure(
                    f"{win.side.title()} kills toward a win",
                    f"{kill_count(view, win.side, win.units):g} of {win.kills}",
                )
        if view.uses(FOG_OF_WAR) and not view.outcome:
            hint(column, "Reduced enemy units that you cannot see are left out (20.7).")
        column.divider()
        for term in victory_terms(view.config.scenario):
            hint(column, term)

    def _draw_dice(self, column: Column) -> None:
        ui = column.ui
        for side, faces in self._dice.items():
            count = faces.total()
            mean = sum(pips * times for pips, times in faces.items()) / count if count else 0
            column.heading(
                PEOPLE[side], f"{count} dice, mean {mean:.2f} (3.50 expected)" if count else "no dice yet"
            )
            card = column.row(84)
            ui.fill(card, theme.CARD, 8)
            card.inflate_ip(-20, -10)
            labels, tallest = cut(card, "bottom", 16), max(1, *(faces[pips] for pips in range(1, 7)))
            for pips, cell in enumerate(w.split(card, 6, 10), 1):
                bar = Rect(cell.x, 0, cell.w, (cell.h - 15) * faces[pips] / tallest).move_to(
                    bottom=cell.bottom
                )
                ui.fill(bar, theme.SIDE_TEXT[side], 3)
                ui.text((cell.x, card.y, cell.w, 14), str(faces[pips]), size=theme.SMALL - 1, align="centre")
                ui.text(
                    (cell.x, labels.y, cell.w, labels.h), str(pips), theme.MUTED, theme.SMALL, align="centre"
                )
            ui.fill((card.x, card.bottom - (card.h - 15) * count / 6 / tallest, card.w, 1), theme.TEXT)
        hint(column, "The line marks the expected count of each face. High rolls are good for the roller.")


def _arrivals(view: State, turn: int) -> list[tuple[Side, str]]:
    lines = []
    for side in SIDES:
        front, by_entry = view.config.sides[side], dict[Hex, list[str]]()
        for unit in view.units_of(side, "waiting"):
            if unit.arrival and max(unit.arrival.turn, view.turn) == turn:
                by_entry.setdefault(unit.arrival.hex, []).append(unit.id)
        parts = [
            f"{name_units(ids)} {f'at {hex_name(h)}' if h else 'off the map'}" for h, ids in by_entry.items()
        ]
        parts += [f"{front.ammo[turn]} ammo"] if turn in front.ammo else []
        parts += [plural(front.replacements[turn], "replacement point")] if turn in front.replacements else []
        parts += ["morale bonus begins"] * (turn == front.morale_turns[0]) + ["last turn of morale bonus"] * (
            turn == front.morale_turns[-1]
        )
        if (
            side == "soviet"
            and view.config.rules.armor_for_sale
            and armor_price(turn) != armor_price(turn - 1)
        ):
            parts.append(f"armor costs {armor_price(turn)} VPs")
        if parts:
            lines.append((side, "; ".join(parts)))
    return lines


def _draw_forces(column: Column, view: State) -> None:
    for side in SIDES:
        column.heading(
            PEOPLE[side], f"{view.ammo[side]} ammo · {plural(markers_left(view, side), 'digging marker')}"
        )
        away = [
            u
            for u in view.units_of(side, "waiting")
            if u.counter.kind == "artillery" and u.arrival and u.arrival.turn <= view.last_turn
        ]
        _draw_box(column, "Artillery off the map (12.4)", view.units_of(side, "support"))
        _draw_box(column, "Artillery to come, by turn", away)
        _draw_box(column, "Dead Pool: can be rebuilt (13.2.1)", view.units_of(side, "dead_pool"))
        _draw_box(column, "Eliminated for good (8.6)", view.units_of(side, "eliminated"))
        _draw_box(
            column, "Left the game (4.2)", view.units_of(side, "exited") + view.units_of(side, "removed")
        )
        threshold = view.config.rules.morale_collapse
        if side == "soviet" and threshold is not None and "collapsed" not in view.facts:
            seen = "in sight " * view.uses(FOG_OF_WAR)
            hint(
                column,
                (
                    f"Full companies and MGs {seen}on the map: "
                    f"{soviet_backbone(view)}. Morale collapses at {threshold} (17.0.4)."
                ),
            )
        if side == "finnish" and view.lmgs_due:
            hint(column, f"Captured LMGs are ready on turn {view.lmgs_due[0]} (20.4).")
        column.space(4)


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
