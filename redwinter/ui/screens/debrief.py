"""The debrief: the chances turn by turn, luck apart from skill, and the turning points."""

from functools import partial

import pygame

from redwinter.coach.debrief import Debrief, TurningPoint
from redwinter.coach.estimate import for_side
from redwinter.engine.queries.counters import PEOPLE, SIDES
from redwinter.engine.queries.history import Viewer
from redwinter.host.coaching import only_person
from redwinter.host.host import Host
from redwinter.host.matches import branched
from redwinter.learning.story import compare_with_history
from redwinter.storage.match import Match
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import BoardView
from redwinter.ui.board.turning_point import MAP_KEY, draw_point
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.debriefing import Debriefing
from redwinter.ui.shared.screen import Screen
from redwinter.ui.shared.turning_points import draw_explanation
from redwinter.ui.widgets import Column, Rect, Series, Ui, cut


class DebriefScreen(Screen):
    match: Match

    def __init__(self, app: AppContext, match: Match, viewer: Viewer | None) -> None:
        super().__init__(app)
        self.match, self._chosen = match, -1
        self.debriefing = Debriefing(match, viewer)
        self._host = Host(match, autosave=False)
        self._seat = self._host.seat(viewer)
        self._history = compare_with_history(self._seat.view)
        self._picture: tuple[object, pygame.Surface] | None = None

    def update(self, seconds: float) -> None:
        if self.debriefing.poll():
            if self.debriefing.result and not self._seat.view.outcome:
                self.match.note_aid("advice")
            self.app.redraw()

    def close(self) -> None:
        self.debriefing.stop()

    @property
    def chosen(self) -> int:
        """Until the player picks a turning point, his dearest mistake."""
        points, you = self.debriefing.result.points if self.debriefing.result else [], only_person(self.match)
        costs = [point.swing * (point.kind == "mistake" and you in (None, point.side)) for point in points]
        return costs.index(min(costs)) if costs and self._chosen < 0 else self._chosen

    def _choose(self, number: int) -> None:
        self._chosen = number
        self.app.ui.forget("turning point")

    def _why_not_again(self) -> str | None:
        is_secret = self.match.mode == "by_file" or (self._host.has_secrets and self._seat.viewer)
        if is_secret and not self._seat.view.outcome:
            return "Not until this game is over: it would show what may lie ahead."
        return None

    def _try_again(self, point: TurningPoint) -> None:
        match = branched(self.match, self._seat.replay, point.number)
        if not self._host.humans:
            match.players[point.side], match.mode = "human", "solitaire"
        self.app.go(routes.ToGame(match))

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, f"Debrief: {self.match.title}", width=1600)
        if not (debrief := self.debriefing.result):
            self._draw_wait(ui, body)
            return
        w.button(ui, cut(bar, "right", 170), "How it is judged", partial(self.app.open_help, "debrief"))
        with w.scroll(ui, cut(body, "left", max(330, body.w * 0.36), 16), "debrief", main=True) as column:
            self._draw_overview(ui, column, debrief)
        if debrief.points:
            self._draw_point(ui, body, debrief.points[self.chosen])
        else:
            ui.text(
                body, "No decision and no roll stands out as a turning point.", theme.MUTED, align="centre"
            )

    def _draw_wait(self, ui: Ui, body: Rect) -> None:
        column = Column(ui, Rect(0, 0, min(body.w, 420), 150).move_to(center=body.center), 14)
        if fault := self.debriefing.fault:
            column.text(
                [w.Span(f"The debrief failed ({fault}). The game is unharmed.", plain=True)], theme.BAD
            )
            return
        column.heading("Playing each decision again, with other dice…")
        w.progress_bar(ui, column.row(8), self.debriefing.share)
        column.button("Cancel", self.back)

    def _draw_overview(self, ui: Ui, column: Column, debrief: Debrief) -> None:
        column.text("\n".join(debrief.summary(only_person(self.match))), size=16, links=False)
        if debrief.start is not None:
            labels, chances = zip(*debrief.graph(), strict=True)
            lines = [
                Series(PEOPLE[s], theme.SIDE_TEXT[s], [round(100 * for_side(s, each)) for each in chances])
                for s in SIDES
            ]
            ui.fill(card := column.row(max(180, column.rect.h * 0.34)), theme.CARD, 8)
            w.line_graph(ui, card.inflate(-24, -20), "Chance of winning, %", labels, lines, top=100)
        for number, point in enumerate(debrief.points):
            w.button(
                ui,
                column.row(32),
                f"{point.title}, {point.size}",
                partial(self._choose, number),
                style="primary" if number == self.chosen else "plain",
                hotkey=str(number + 1),
                align="left",
            )
        if self._history:
            column.heading("The real battle")
            column.text(self._history, theme.MUTED, links=False)

    def _draw_point(self, ui: Ui, rect: Rect, point: TurningPoint) -> None:
        card = cut(rect, "bottom", min(130 if point.kind == "dice" else 270, rect.h * 0.5), 10)
        if point.hard:
            ui.text(cut(rect, "bottom", 16, 4), MAP_KEY, theme.MUTED, theme.SMALL, may_shorten=True)
        ui.image(rect, self._picture_of(point, ui.px(rect).size))
        ui.fill(card, theme.CARD, 8)
        card.inflate_ip(-24, -20)
        top, again = cut(card, "top", 32, 6), partial(self._try_again, point)
        button = cut(top, "right", w.button_width(ui, "Try again from here", "T"), 8)
        w.button(ui, button, "Try again from here", again, hotkey="T", disabled=self._why_not_again())
        ui.text(top, f"{point.title}, {point.size}", size=theme.HEADING, weight="semibold", may_shorten=True)
        with w.scroll(ui, card, "turning point", gap=4) as column:
            draw_explanation(column, point, self.app.open_help)

    def _picture_of(self, point: TurningPoint, size: tuple[int, int]) -> pygame.Surface:
        if not self._picture or self._picture[0] != (self.chosen, size):
            self.app.load_map()
            self._picture = (self.chosen, size), pygame.Surface(size)
            draw_point(self._picture[1], BoardView(), point)
        return self._picture[1]
