"""The end of a game: the verdict, the score and how it came about."""

from functools import partial

import pygame

from redwinter.engine import Scenario
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.history import RecordError
from redwinter.engine.queries.narration import describe_turn
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.engine.queries.victory import final_outcome, score, score_lines, victory_terms, vp_text
from redwinter.host.coaching import why_no_debrief
from redwinter.host.matches import carried_on, rematch, watch
from redwinter.storage.match import Match
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens import pictures
from redwinter.ui.screens.frame import MARGIN
from redwinter.ui.shared import routes, saving
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.debriefing import ReportRequest
from redwinter.ui.shared.learning_path import next_on_path
from redwinter.ui.shared.screen import Screen
from redwinter.ui.verdict import verdict
from redwinter.ui.widgets import Choice, Column, Rect, Series, Ui, cut


class EndScreen(Screen):
    """It goes above the play screen, to which reviewing the game returns."""

    match: Match

    def __init__(self, app: AppContext, match: Match) -> None:
        super().__init__(app)
        self.match = match
        seat = watch(match)
        self.state = seat.view
        self.outcome = self.state.outcome or final_outcome(self.state)
        self.lines, self.totals = score_lines(self.state), score(self.state)
        self.turns = seat.replay.turns()
        self.sequel = self._find_sequel()
        self._picture: pygame.Surface | None = None
        self._next = next_on_path(self.state.config.scenario.id)
        self._report = ReportRequest(app, match)

    def update(self, seconds: float) -> None:
        self._report.update()

    def close(self) -> None:
        self._report.stop()

    def _find_sequel(self) -> Scenario | None:
        """The longer scenario that this one runs on into, if it was played to its last turn."""
        scenario = self.state.config.scenario
        if not scenario.continues_as or self.state.turn < scenario.last_turn:
            return None
        return next((s for s in shipped_scenarios() if scenario.continues_as in (s.id, s.name)), None)

    def _carry_on(self, sequel: Scenario) -> None:
        try:
            match = carried_on(self.match, sequel)
        except RecordError as error:
            self.app.notify(f"This game cannot be carried on into {sequel.title}: {error}", "error")
            return
        self.app.go(routes.ToGame(match))

    def _play_again(self, swap: bool) -> None:
        if self.match.mode in ("solitaire", "hotseat"):
            self.app.go(routes.ToGame(rematch(self.match, swap)))
        else:  # the sides are to be settled anew
            self._go_on(routes.ToNewGame(self.state.config.scenario, dict(self.match.players)))

    def _go_on(self, route: routes.Destination) -> None:
        self.app.home()
        self.app.go(route)

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.rect, theme.BACKGROUND)
        body = ui.rect.inflate(min(-2 * MARGIN, 1400 - ui.rect.w), 0)
        reason_height = w.paragraph_height(ui, body.w, self.outcome.reason, 15, links=False)
        banner = cut(body, "top", 96 + reason_height, 18)
        ui.fill((0, 0, ui.rect.w, banner.h), theme.SIDE.get(self.outcome.winner or "", theme.CONTROL))
        cut(banner, "top", 14)
        where = f"{self.match.title} · {describe_turn(self.state.turn)}"
        ui.text(cut(banner, "top", 20), where, theme.TEXT, 13, align="centre", may_shorten=True)
        result = verdict(self.outcome.winner, self.outcome.level)
        ui.text(cut(banner, "top", 46), result, size=34, weight="bold", align="centre", may_shorten=True)
        w.paragraph(ui, banner, self.outcome.reason, size=15, align="centre", links=False)
        foot = cut(body, "bottom", 108, 0).inflate(0, -28)
        sheet, graphs = w.split(body, (5, 7), 16)
        with w.scroll(ui, sheet, "final score", gap=3, main=True) as column:
            self._draw_score(column)
        if (room := sheet.bottom - column.y) > 140 and column.rect.y == sheet.y:
            self._draw_map(ui, column.row(room))
        self._draw_graphs(ui, graphs)
        self._draw_choices(ui, foot)

    def _draw_score(self, column: Column) -> None:
        if self.state.config.scenario.victory.otherwise != "score":
            column.text("This scenario is won by its terms, not on points.", theme.MUTED)
            for term in victory_terms(self.state.config.scenario):
                column.text(term)
        for side in SIDES if self._is_scored else ():
            row = column.row(30)
            total = f"{vp_text(self.totals[side])} VP"
            column.ui.text(row, PEOPLE[side], theme.SIDE_TEXT[side], theme.HEADING, "semibold")
            column.ui.text(row, total, theme.SIDE_TEXT[side], theme.HEADING, "semibold", "right")
            column.divider()
            own = [line for line in self.lines if line.side == side]
            for line in own:
                column.figure([w.Span(line.label, plain=True)], vp_text(line.points))
            if not own:
                column.text("Nothing scored", theme.MUTED)
            column.space(14)

    def _draw_map(self, ui: Ui, rect: Rect) -> None:
        if not self._picture or self._picture.size != ui.px(rect).size:
            self._picture = pictures.position(self.app, self.state, ui.px(rect).size)
        ui.image(rect, self._picture)

    @property
    def _is_scored(self) -> bool:
        return bool(self.lines) or self.state.config.scenario.victory.otherwise == "score"

    def _draw_graphs(self, ui: Ui, rect: Rect) -> None:
        labels = ["Start", *(f"Turn {turn.turn}" for turn in self.turns[1:])]

        def series(values: list[dict[Side, float]]) -> list[Series]:
            return [Series(PEOPLE[s], theme.SIDE_TEXT[s], [turn[s] for turn in values]) for s in SIDES]

        graphs = {"Steps lost": series([dict(turn.steps_lost) for turn in self.turns])}
        if self._is_scored:
            graphs = {
                "Victory points, had it ended then": series([turn.score for turn in self.turns])
            } | graphs
        height = (rect.h + 12) / len(graphs) - 12
        for title, lines in graphs.items():
            card = cut(rect, "top", height, 12)
            ui.fill(card, theme.CARD, 8)
            w.line_graph(ui, card.inflate(-28, -22), title, labels, lines)

    def _draw_choices(self, ui: Ui, rect: Rect) -> None:
        """Above, what looks back on this game; below, what leads to another."""
        go, match = self.app.go, self.match
        debrief = partial(go, routes.ToDebrief(match))
        back = [
            Choice("Debrief", debrief, primary=True, hotkey="D", disabled=why_no_debrief(match)),
            Choice("Review on the map", self.app.pop, hotkey="Esc"),
            Choice("Battle report", self._report.begin, hotkey="R"),
        ]
        if match.mode == "by_file":
            back.append(Choice("Send the result", partial(saving.export, self.app, match)))
        if self.sequel:
            back.append(
                Choice(f"Carry on: {self.sequel.title}", partial(self._carry_on, self.sequel), hotkey="C")
            )
        onward = [Choice("Play again", partial(self._play_again, False), hotkey="A")]
        if len(set(match.players.values())) > 1:
            onward.append(Choice("Swap sides", partial(self._play_again, True), hotkey="S"))
        if self._next:
            onward.append(
                Choice(f"Next: {self._next.title}", partial(self._go_on, self._next.route), hotkey="N")
            )
        onward.append(Choice("Main menu", self.app.home, hotkey="M"))
        for choices in (back, onward):
            row = cut(rect, "top", 36, 8)
            cut(row, "left", (row.w + 10 - sum(choice.width(ui) + 10 for choice in choices)) / 2)
            for choice in choices:
                choice.draw(ui, cut(row, "left", choice.width(ui), 10))
