"""The map's picture from the ground up, and the cards that lie on it."""

from collections.abc import Collection, Iterable, Sequence

from redwinter.engine import events
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui.board import BoardView
from redwinter.ui.board.notes import draw_notes
from redwinter.ui.play import advice_view, effects
from redwinter.ui.play.danger import Selection
from redwinter.ui.play.hover import HoverCard
from redwinter.ui.play.modes import Mode
from redwinter.ui.play.modes.action import ActionMode
from redwinter.ui.play.overlays import Overlays
from redwinter.ui.play.session import Session
from redwinter.ui.play.tools import MapTools, draw_words
from redwinter.ui.shared.map_input import MapInput
from redwinter.ui.widgets import Point, Rect, Ui


def viewing_side(session: Session, mode: Mode | None, view: State) -> Side:
    """Whose case the overlays show."""
    return mode.side if mode else session.seated or view.phasing


class MapLayers:
    def __init__(self, board: BoardView, overlays: Overlays, map_input: MapInput, tools: MapTools) -> None:
        self._tools = tools
        self._board, self._overlays, self._map_input = board, overlays, map_input
        self._fight_view, self._card = effects.FightView(), HoverCard()

    def draw_map(
        self,
        ui: Ui,
        session: Session,
        mode: Mode | None,
        view: State,
        hover: Hex | None,
        pointed: Collection[Hex],
        trails: Iterable[Sequence[Hex]],
    ) -> None:
        surface, side = ui.surface, viewing_side(session, mode, view)
        advice = session.advice if mode else None
        board, overlays, animations = self._board, self._overlays, session.animations
        mode = None if overlays.measures else mode
        moving = mode if isinstance(mode, ActionMode) and mode.reach else None
        selection = (
            Selection(tuple(moving.picked), frozenset(moving.reach) | {moving.hex}) if moving else None
        )
        overlays.follow(view, side, selection, not animations.is_running)
        board.draw_ground(surface, view)
        overlays.under(surface, view, side, hover)
        if mode:
            mode.under(surface)
        tool = self._tools.current
        picked = mode.picked if mode else tool.picked if tool else ()
        overlays.shade(surface)
        for trail in () if picked or overlays.enemy_stack else trails:
            board.marks.path(surface, trail, theme.SIDE_TEXT[ENEMY[side]], 0.1, short=0.62)
        if advice:
            advice_view.draw_plan(surface, board, advice)
        if hover and not self._map_input.cursor:  # under the counters, or it would cross out a stack's total
            board.marks.ring(surface, hover, width=0.05)
        board.draw_counters(
            surface, self._fight_view.on(view), picked, effects.in_motion(animations), overlays.lifted
        )
        effects.draw_fight(surface, board, view)
        if self._map_input.cursor:
            board.marks.ring(surface, self._map_input.cursor, theme.INK, 0.09, dashed=True)
        draw_notes(surface, board, self._tools.notes(view))
        if advice:  # under the mode's marks, whose odds must stay readable
            advice_view.draw_on_map(surface, board, view, advice)
        if mode:
            mode.over(surface, hover)
        elif tool:
            tool.over(surface, hover)
        effects.draw_animation(surface, board, animations)
        overlays.over(surface, view, side, hover)
        for hex_ in pointed:
            board.marks.ring(surface, hex_, theme.LINK, 0.14)

    def draw_cards(
        self, ui: Ui, room: Rect, session: Session, mode: Mode | None, view: State, hover: Hex | None
    ) -> None:
        side = viewing_side(session, mode, view)
        mode = None if self._overlays.measures else mode
        animations, camera = session.animations, self._board.camera

        def spot(hex_: Hex) -> Point:
            x, y = camera.to_screen(hex_)
            return x / ui.scale, y / ui.scale

        if animations.rolls:
            last = animations.rolls[-1]
            scene = last.hex if isinstance(last, events.Rolled) else last.target
            effects.draw_dice(ui, room, animations, spot(scene) if scene else None)
        if hover:
            hexes = [hover, *{u.hex for u in view.on_map(tuple(mode.picked if mode else ()))}]
            tip = clicked.tip(hover) if (clicked := mode or self._tools.current) else ""
            is_move = isinstance(mode, ActionMode) and hover in mode.reach
            danger = (
                self._overlays.danger.words(hover) if is_move or self._overlays.overlay == "danger" else ""
            )
            stacks = [spot(h) for of_side in view.stacks.values() for h in of_side]
            self._card.draw(ui, room, view, side, hover, tip, danger, [spot(h) for h in hexes], stacks)
            draw_words(ui, room, self._tools.notes(view), hover, spot(hover))
        self._overlays.draw(ui, room, view, side, hover)
        if mode:
            mode.floating(ui)
