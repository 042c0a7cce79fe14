"""A window that tools can drive without a display, on a clock of their own."""

import os

import pygame

from redwinter.engine import Game
from redwinter.engine.queries.board import Hex, parse_hex
from redwinter.storage.match import Match
from redwinter.ui.app import App
from redwinter.ui.play import PlayScreen
from redwinter.ui.shared import routes


class Window:
    def __init__(self, size: tuple[int, int]) -> None:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        self._time = 0.0
        self.app = App(size, clock=lambda: self._time)

    def step(self, seconds: float = 1 / 60) -> None:
        self._time += seconds
        self.app.step()

    @property
    def is_busy(self) -> bool:
        screen = self.app.screen
        return screen.animating or (isinstance(screen, PlayScreen) and screen.overlays.danger.busy)

    def settle(self) -> None:
        """Until nothing moves any more."""
        self.app.redraw()
        for _ in range(600):
            self.step(0.1)
            if not self.is_busy:
                return

    def play(self, match: Match | Game) -> PlayScreen:
        self.app.go(
            routes.ToGame(
                match if isinstance(match, Match) else Match(match, mode="solitaire", own_dice=match.own_dice)
            )
        )
        self.settle()
        assert isinstance(self.app.screen, PlayScreen)
        return self.app.screen

    def point_at(self, hex_: Hex | str) -> None:
        at = self.app.board.camera.to_screen(parse_hex(hex_) if isinstance(hex_, str) else hex_)
        self.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))

    def post(self, kind: int, **fields: object) -> None:
        pygame.event.post(pygame.Event(kind, fields))
