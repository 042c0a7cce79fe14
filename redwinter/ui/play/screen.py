"""The play screen's layout, and the wiring between its parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame

from redwinter.engine import Command, EndPhase, IllegalCommand
from redwinter.engine import events as ev
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import State
from redwinter.host.matches import branched
from redwinter.host.seat import Seat
from redwinter.ui.play import advice_view, effects, framing, headline, menus, side_panel, top_bar
from redwinter.ui.play.animations import Animation
from redwinter.ui.play.layers import MapLayers, viewing_side
from redwinter.ui.play.modes import Mode, mode_for
from redwinter.ui.play.overlays import Overlays
from redwinter.ui.play.panels import Panels
from redwinter.ui.play.review import Review
from redwinter.ui.play.session import Session
from redwinter.ui.play.tools import MapTools
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.map_input import MapInput
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Action, Point, Rect, Ui, cut, key_name


class GameScreen(Screen, ABC):
    """A subclass knows where the game is held, and makes a session that tells `_on_animation`."""

    warns_of_loose_ends = True

    def __init__(self, app: AppContext, session: Session) -> None:
        super().__init__(app)
        self.session, self.board = session, app.board
        self.map_input, self.overlays = MapInput(app, self), Overlays(self.board)
        self.panels = Panels(self._point_at)
        self.tools = MapTools(app, self.session, self.map_input, self._make_way, self._reviewed)
        self._layers = MapLayers(self.board, self.overlays, self.map_input, self.tools)
        self.mode: Mode | None = None
        self.follow_up: Callable[[Mode], object] | None = None
        self.review: Review | None = None
        self.map_area = Rect(0, 0, 1, 1)
        self._last_mode: Mode | None = None
        self._pointed: set[Hex] = set()
        self._at_rest: object = None
        self._expected: Iterator[Hex] | None = None
        """Where, and for how many frames."""
        self._top = top_bar.TopBar(session, self._headline, self.open_menu, self.open_briefing)
        self._side = side_panel.SidePanel(session, self.panels, self.submit)
        self._outlook = self.board.camera.radius, self.board.camera.centre
        self._framed = self._ended = self._over_map = False

    # What is on show

    @property
    def view(self) -> State:
        animation = self.session.animations.current
        return animation.after if animation else self.review.view if self.review else self.session.view

    @property
    def _viewer(self) -> Side:
        return viewing_side(self.session, self.mode, self.view)

    @property
    def _events_shown(self) -> int:
        animations = self.session.animations
        if animations.current:
            return animations.current.number + 1 - animations.is_rolling
        return self.review.index if self.review else len(self.session.seat.replay.known)

    @property
    def animating(self) -> bool:
        return self.board.busy or self.session.animations.is_running

    def update(self, seconds: float) -> None:
        session = self.session
        session.paused = bool(self.review or self.tools.current or self.app.dialogs)
        self.board.update(seconds)
        advice = session.advice
        if session.update(seconds, self.app.settings.duration_factor):
            self.app.redraw()
        if self.overlays.danger.work() | session.animations.age_rolls(seconds):
            self.app.redraw()
        if session.advice and not advice:
            self._bring_into_view(advice_view.hexes_of(session.view, session.advice.command))
        self._follow_decision()
        self._expect_a_pick()
        if session.view.outcome and not (session.animations.current or self._ended):
            self._ended = True
            self.show_result()

    def _expect_a_pick(self) -> None:
        """One hex in each frame that has nothing else to do: the pointer's, the N key's, then the rest."""
        hex_ = self.map_input.hover(self._over_map)
        now = self.app.ui.mouse, hex_, self.mode
        if now != self._at_rest or self.animating or self.overlays.danger.busy or not self.mode:
            self._at_rest, self._expected = now, None
            return
        if self._expected is None:
            self._expected = filter(None, (hex_, self._candidate(1), *self.mode.candidates()))
        if expected := next(self._expected, None):
            self.mode.expect(expected)

    def _follow_decision(self) -> None:
        question = None if self.review or self.tools.current else self.session.question
        if (self.mode.decision if self.mode else None) is question:
            return
        before = self._last_mode = self.mode or self._last_mode
        self.mode = mode_for(self, question, before) if question else None
        self.panels.follow(question)
        self.app.ui.forget("sheet")
        self.app.redraw()
        if self.mode:
            # A new kind of question, or the other player's, must not catch the tail of the last answer.
            if not before or (before.side, before.decision.kind) != (self.mode.side, self.mode.decision.kind):
                self.app.ui.start_afresh()
            if not before or before.side != self.mode.side:
                self.app.sounds.play("turn")
            self._bring_into_view(self.mode.focus)
            if follow_up := self.follow_up:
                self.follow_up = None
                follow_up(self.mode)

    def _bring_into_view(self, hexes: Sequence[Hex]) -> None:
        if len(hexes) > 12:
            self._frame(hexes)
        else:
            self.board.camera.reveal(hexes, self.mode.clearance if self.mode else 0.5)

    def _frame(self, hexes: Sequence[Hex]) -> None:
        framing.frame_legibly(self.board.camera, hexes, self.app.ui.scale)

    def _on_animation(self, animation: Animation) -> None:
        if self.app.settings.duration_factor and (sound := effects.SOUNDS.get(type(animation.event))):
            self.app.sounds.play(sound)
        if hex_ := effects.scene_of(animation):
            self.board.camera.reveal((hex_,))

    def _point_at(self, hex_: Hex, go: bool) -> None:
        self._pointed.add(hex_)
        if go:
            self.board.camera.centre_on(hex_)

    # What the modes ask for

    @property
    def seat(self) -> Seat:
        return self.session.seat

    @property
    def is_dragging(self) -> bool:
        return self.map_input.is_carrying

    def submit(self, command: Command) -> bool:
        if isinstance(command, EndPhase):
            self.session.animations.rolls = []
        try:
            self.session.submit(command)
        except IllegalCommand as refusal:
            self.app.refuse(str(refusal))
            return False
        self._answered()
        return True

    def roll_for_me(self) -> None:
        self.session.roll_for_me()
        self._answered()

    def _answered(self) -> None:
        self.app.toasts[:] = [toast for toast in self.app.toasts if toast.tone != "refusal"]
        self.app.sounds.play("click")
        self.app.guard()
        self.tools.position_changed()
        self._last_mode, self.mode = self.mode or self._last_mode, None

    def switch(self, mode: Mode) -> None:
        self.mode = mode
        self._bring_into_view(mode.focus)

    def hex_under(self, point: Point) -> Hex | None:
        scale = self.app.ui.scale
        return self.board.camera.hex_at((point[0] * scale, point[1] * scale))

    # Input

    def click_hex(self, hex_: Hex, shift: bool) -> None:
        if self.overlays.measures:
            self.overlays.anchor = None if self.overlays.anchor == hex_ else hex_
            return
        if tool := self.tools.current:
            tool.click(hex_, shift)
            return
        mode, is_paused = self.mode, self.session.animations.paused
        is_free = (
            not (mode.picked or hex_ in mode.candidates())
            if mode
            else is_paused or not self.session.animations.current
        )
        self.overlays.inspect(self.view, self._viewer, hex_ if is_free else None)
        if not is_paused and self._skip_for_the_pointer() and self.mode:
            if self.mode.decision.kind in ("action", "combat"):
                self.session.animations.rolls = []  # the player has moved on from those dice
            self.mode.click(hex_, shift)

    def _skip_for_the_pointer(self) -> bool:
        """A click skips the animation. It counts as well only after the player's own plain move."""
        if self.review or not self.session.animations.current:
            return True
        is_own_move = self._shows_own_move
        self.skip()
        return is_own_move and self.mode is not None and self.mode.decision.kind == "action"

    @property
    def _shows_own_move(self) -> bool:
        animations, decision = self.session.animations, self.seat.decision
        event = animations.current.event if animations.current else None
        if not (isinstance(event, ev.Moved) and decision):
            return False
        return event.gait == "move" and event.side == decision.side and not animations.rolls

    def grab_hex(self, hex_: Hex) -> bool:
        if self._shows_own_move:
            self.skip()
        holder = self.tools.current or self.mode
        return holder is not None and not self.overlays.measures and holder.grab(hex_)

    def step_back(self) -> bool:
        if self.overlays.measures:
            self.overlays.toggle("sight")
        elif self.overlays.enemy_stack:
            self.overlays.enemy_stack = None
        elif self.review:
            self._close_review()
        elif tool := self.tools.current:
            if not tool.cancel():
                tool.close()
        elif self.session.animations.current:
            self.skip()
        else:
            return self.mode is not None and self.mode.cancel()
        return True

    def back(self) -> None:
        if not self.step_back():
            self.open_menu()

    @abstractmethod
    def open_menu(self) -> None: ...

    @abstractmethod
    def save_as(self) -> None: ...

    def open_briefing(self) -> None:
        menus.open_briefing(self.app, self.session.view.config)

    def handle(self, event: pygame.Event) -> bool:
        if self.session.awaited and not self.review:
            return False
        if event.type == pygame.KEYDOWN and self._key(key_name(event)):
            return True
        return self.map_input.handle(event)

    def _key(self, name: str) -> bool:
        if self.tools.key(name) or (self.mode and self.mode.key(name)):
            return True
        if name in ("Space", "Enter") and self.session.animations.current and not self.review:
            self.skip()
            return True
        actions: dict[str, Action] = {
            "N": partial(self._next_candidate, 1),
            "Shift+N": partial(self._next_candidate, -1),
            "Home": lambda: self.board.camera.fit(self.view.config.hexes),
            "G": partial(menus.ask_for_hex, self.app, self.map_input.put_cursor),
            "B": self.open_briefing,
            "X": partial(menus.open_charts, self.app),
            "?": partial(menus.open_keys, self.app),
            "P": self.replay_last_turn,
            "Shift+P": self.open_review,
            "T": self.panels.next_tab,
            "M": self._toggle_mute,
            "Ctrl+S": self.save_as,
            "Ctrl+Shift+Z": self.redo,
        }
        if name in actions:
            actions[name]()
        return name in actions

    def _candidate(self, by: int) -> Hex | None:
        if not (self.mode and (hexes := self.mode.candidates())):
            return None
        here = self.map_input.cursor
        return hexes[(hexes.index(here) + by) % len(hexes)] if here and here in hexes else hexes[0]

    def _next_candidate(self, by: int) -> None:
        self.skip()
        if self.mode and (hex_ := self._candidate(by)):
            self.board.camera.reveal((hex_,), 3)  # clear of the overlays' bar, with room to move
            self.map_input.put_cursor(hex_)
            self.mode.visit(hex_)

    def _toggle_mute(self) -> None:
        self.app.settings.muted = not self.app.settings.muted
        self.app.apply_settings()
        self.app.notify("Sound off." if self.app.settings.muted else "Sound on.")

    def skip(self) -> None:
        if not self.review:
            self.session.animations.skip()
            self.session.update(0, 0)
            self._follow_decision()

    def undo(self) -> None:
        self.follow_up = None
        try:
            self.session.undo()
        except IllegalCommand as refusal:
            self.app.refuse(str(refusal))
        self._ended = False
        self._answered()

    def redo(self) -> None:
        if self.session.can_redo and not self.review:
            self.session.redo()
            self._answered()

    def replay_last_turn(self) -> None:
        self.tools.close()
        self._close_review()
        if not self.session.replay_last_turn():
            self.app.notify("The other side has not had a turn yet.")

    def _make_way(self) -> None:
        self._close_review()
        self.session.animations.clear()

    def _reviewed(self) -> State | None:
        return self.view if self.review else None

    def open_review(self) -> None:
        self.tools.close()
        self.review = Review(self.session, self._close_review, self._play_on)

    def _close_review(self) -> None:
        if self.review:
            self.review = None
            self.session.animations.clear()

    def _play_on(self, index: int) -> None:
        session, match = self.session, self.session.match
        is_secret = session.mode in ("tournament", "by_file") or session.is_veiled
        if not match or (is_secret and not session.view.outcome):
            self.app.refuse("Not until this game is over: it would show what may lie ahead.")
        else:
            self.app.go(routes.ToGame(branched(match, session.seat.replay, index)))

    def show_result(self) -> None:
        if match := self.session.match:
            self.app.go(routes.ToResult(match))

    def resumed(self) -> None:
        self.board.camera.radius, self.board.camera.centre = self._outlook  # the editor shares the camera
        if self.session.view.outcome and not self.review:
            self.open_review()

    def close(self) -> None:
        self.session.close()

    def toast_area(self, ui: Ui) -> Rect:
        return self.map_area.inflate(-32, -120)

    # Drawing

    def draw(self, ui: Ui) -> None:
        self._follow_decision()
        view, area = self.view, ui.rect.copy()
        top = cut(area, "top", top_bar.HEIGHT)
        side = cut(area, "right", side_panel.WIDTH)
        self.make_room(area)
        self.map_area, self.board.camera.viewport = area, ui.px(area)
        if not self._framed:
            self._framed = True
            self._frame(self._first_sight(view))
            self._bring_into_view(self.mode.focus if self.mode else ())
        self._outlook = self.board.camera.radius, self.board.camera.centre
        pointed, self._pointed = self._pointed, set()
        hover = self.map_input.hover(self._over_map and not self.app.dialogs)
        trails = self.panels.trails(view, self._viewer, self.session.known_history, self._events_shown)
        self._layers.draw_map(ui, self.session, self.mode, view, hover, pointed, trails)
        animation = self.session.animations.current
        showing = (
            id(view),
            self.mode or self.tools.current,
            self.review,
            animation and (animation.number, self.session.animations.is_rolling),
        )
        self._top.draw(ui, top, showing, view)
        owner = self.review or self.tools.current or self.mode
        self._side.draw(ui, side, showing, owner, view, self._viewer, self._events_shown)
        self._layers.draw_cards(ui, area, self.session, self.mode, view, hover)
        over_map = ui.under_mouse is None
        ui.unsettled |= pointed != self._pointed or over_map != self._over_map
        self._over_map = over_map

    def make_room(self, area: Rect) -> None:
        """A subclass may cut a panel of its own off the map's area, as the tutorial does."""

    def _first_sight(self, view: State) -> list[Hex]:
        return framing.first_sight(view, self.mode)

    def _headline(self, view: State) -> headline.Headline:
        actions = headline.BannerActions(self.undo, self.redo, self.skip, self.show_result)
        reviewing, measuring = self.review is not None, self.overlays.measures
        return headline.of(
            self.session,
            view,
            self.mode,
            actions,
            reviewing=reviewing,
            measuring=measuring,
            tool=self.tools.current,
        )
