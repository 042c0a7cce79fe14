"""The map's picture from the ground up, and the cards that lie on it."""

from typing import TYPE_CHECKING

from redwinter.engine import events
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui.play import counsel, stage
from redwinter.ui.play.hover import HoverCard
from redwinter.ui.widgets import Point, Ui

if TYPE_CHECKING:
    from redwinter.ui.play.screen import PlayScreen


class Layers:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self._spotlight, self._card = stage.Spotlight(), HoverCard()

    def _side(self, view: State) -> Side:
        """Whose case the overlays show."""
        screen = self._screen
        return screen.mode.side if screen.mode else screen.session.seated or view.phasing

    def draw_map(self, ui: Ui, view: State, hover: Hex | None, pointed: Hex | None) -> None:
        screen, surface = self._screen, ui.surface
        board, lenses, reel = screen.board, screen.lenses, screen.session.reel
        mode = None if lenses.measures else screen.mode
        board.draw_ground(surface, view)
        lenses.under(surface, view, self._side(view), hover)
        if mode:
            mode.under(surface)
        picked = mode.picked if mode else ()
        board.draw_counters(surface, self._spotlight.on(view), picked, stage.in_motion(reel), lenses.lifted)
        stage.draw_fight(surface, board, view)
        if screen.steering.cursor:
            board.marks.ring(surface, screen.steering.cursor, theme.INK, 0.09, dashed=True)
        elif hover:
            board.marks.ring(surface, hover, width=0.05)
        if mode:
            mode.over(surface, hover)
        stage.draw_beat(surface, board, reel)
        lenses.over(surface, view, hover)
        if screen.mode and (advice := screen.session.advice):
            counsel.draw_on_map(surface, board, view, advice.command)
        if pointed:
            board.marks.ring(surface, pointed, theme.LINK, 0.14)

    def draw_cards(self, ui: Ui, view: State, hover: Hex | None) -> None:
        screen, room = self._screen, self._screen.map_area
        mode = None if screen.lenses.measures else screen.mode
        reel, camera = screen.session.reel, screen.board.camera

        def spot(hex_: Hex) -> Point:
            x, y = camera.to_screen(hex_)
            return x / ui.scale, y / ui.scale

        if reel.rolls:
            last = reel.rolls[-1]
            scene = last.hex if isinstance(last, events.Rolled) else last.target
            stage.draw_dice(ui, room, reel, spot(scene) if scene else None)
        if hover:
            hexes = [hover, *{u.hex for u in view.on_map(tuple(mode.picked if mode else ()))}]
            self._card.draw(ui, room, view, hover, mode.tip(hover) if mode else "", [spot(h) for h in hexes])
        screen.lenses.draw(ui, room, view, self._side(view), hover)
        if mode:
            mode.floating(ui)
