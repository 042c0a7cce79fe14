"""The turn track, the score and the dice."""

from collections import Counter
from functools import partial
from itertools import takewhile

from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.forces import turn_schedule
from redwinter.engine.queries.history import dice_rolled
from redwinter.engine.queries.narration import describe_turn, name_units
from redwinter.engine.queries.position import State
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
from redwinter.ui.play.panels.pointing import PointAt
from redwinter.ui.play.sheets import hint
from redwinter.ui.play.wording import plural
from redwinter.ui.verdict import verdict
from redwinter.ui.widgets import Column, Rect, Span, cut

_SIZE = theme.SMALL + 1


class Tables:
    """What takes time to work out is kept until the view changes."""

    def __init__(self, point_at: PointAt) -> None:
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
        else:
            if stale:
                self._dice = dice_rolled(
                    event for _, event in takewhile(lambda seen: seen[0] < index, known_history.rolls)
                )
            self._draw_dice(column)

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
        due = turn_schedule(view, side, turn)
        parts = [
            f"{name_units(ids)} {f'at {hex_name(h)}' if h else 'off the map'}"
            for h, ids in due.arrivals.items()
        ]
        parts += [f"{due.ammo} ammo"] * bool(due.ammo)
        parts += [plural(due.replacements, "replacement point")] * bool(due.replacements)
        parts += ["morale bonus begins"] * due.morale_begins + ["last turn of morale bonus"] * due.morale_ends
        parts += [f"armor costs {due.new_armor_price} VPs"] * (due.new_armor_price is not None)
        if parts:
            lines.append((side, "; ".join(parts)))
    return lines
