"""The README's moving picture: the first Soviet turn of The First Day, played with posted clicks and keys."""

from pathlib import Path
from typing import Final

import pygame
from PIL import Image, ImageDraw

from redwinter.engine import EndPhase, Game, Place, load_scenario, parse_hex
from redwinter.engine.queries.board import Hex
from redwinter.storage.match import Match
from redwinter.storage.settings import StandingOrders
from tools.window import Window

_SIZE: Final = (1280, 720)
_SHOWN: Final = (960, 540)
_SEED: Final = 1
_FINNISH_SETUP: Final = {
    "1/1/JR16 2/1/JR16 3/1/JR16 MG/1/JR16a": "O22",
    "MG/1/JR16b Mtr/JR16a Pajari": "K20",
}
_TICK: Final = 0.1
_GLIDE_FRAMES: Final = 4
_MOST_FRAMES: Final = 600
_COLOURS: Final = 255  # the last is for "as in the frame before", which keeps the file small
_ARROW: Final = ((0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16))


class _Recorder:
    """Works the window as a player would, and keeps what it shows."""

    def __init__(self, window: Window) -> None:
        self._window, self._pointer = window, pygame.Vector2(_SIZE) / 2
        self.frames: list[Image.Image] = []
        self.seconds: list[float] = []

    def hold(self, seconds: float) -> None:
        surface = self._window.app.ui.surface
        frame = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        arrow = [(self._pointer.x + x, self._pointer.y + y) for x, y in _ARROW]
        ImageDraw.Draw(frame).polygon(arrow, "white", "black", 2)
        self.frames.append(frame.resize(_SHOWN, Image.Resampling.HAMMING))
        self.seconds.append(seconds)

    def point_at(self, target: Hex | str) -> None:
        """A hex, or a control by its label. The window hears only of the arrival, or cards flicker."""
        ui, start = self._window.app.ui, self._pointer
        if isinstance(target, str):
            end = ui.px({control.label: control for control in ui.controls}[target].exposed).center
        else:
            x, y = self._window.app.board.camera.to_screen(target)
            end = round(x), round(y)
        for frame in range(1, _GLIDE_FRAMES + 1) if start.distance_to(end) else ():
            self._pointer = start.lerp(end, frame / _GLIDE_FRAMES)
            self.hold(_TICK * 0.7)
        self._window.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(0, 0, 0))
        self._window.step()

    def click(self, target: Hex | str, look_first: float = 0.2) -> None:
        self.point_at(target)
        while self._window.is_busy:
            self._window.step()
        self.hold(look_first)
        self._window.step(1)  # a hasty click would be taken for the tail of the last
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._window.post(kind, pos=tuple(self._pointer), button=pygame.BUTTON_LEFT, touch=False)
        self.watch()

    def watch(self) -> None:
        for _ in range(_MOST_FRAMES):
            self._window.step(_TICK)
            self._window.step(0)  # the next decision comes a frame after the last animation
            if self._window.app.board.camera.moving:  # to the Finns' turn; each such frame is a whole picture
                return
            self.hold(_TICK)
            if not self._window.is_busy:
                return


def _opening() -> Match:
    """The Finns have set up at the bridge, and answer by standing orders."""
    game = Game.new(load_scenario("17.2"), _SEED)
    for units, hex_ in _FINNISH_SETUP.items():
        game.submit(Place(tuple(units.split()), parse_hex(hex_)))
    game.submit(EndPhase())
    match = Match(game, mode="solitaire")
    match.orders["finnish"] = StandingOrders(support="automatic", losses="automatic")
    return match


def _play(window: Window) -> _Recorder:
    window.app.settings.animation = "fast"
    screen = window.play(_opening())
    screen.board.camera.centre_on(parse_hex("Q24"), smooth=False)
    window.settle()
    player = _Recorder(window)
    player.hold(1)
    player.click(parse_hex("Q25"))
    player.click(parse_hex("O23"), look_first=1.5)
    for stack, goal in (
        (parse_hex("R27"), "P24"),
        ("3/609 at X28", "Q25"),
        ("Mtr/609, IG/609 at X28", "Q26"),
    ):
        player.click(stack)
        player.click(parse_hex(goal), look_first=0.4)
    player.click("End phase")
    player.click(parse_hex("O22"), look_first=0.6)
    player.point_at("Attack")
    player.hold(3)
    player.click("Attack")
    while screen.view.fight and screen.mode:
        player.hold(1)
        player.click(next(choice.label for choice in screen.mode.footer() if choice.primary))
    player.seconds[-1] = 3
    return player


def save_turn(path: Path) -> None:
    window = Window(_SIZE)
    player = _play(window)
    window.app.close()
    # One palette and no dithering, so that a pixel that has not changed costs nothing.
    samples = [frame for frame, held in zip(player.frames, player.seconds, strict=True) if held > 2 * _TICK]
    strip = Image.new("RGB", (_SHOWN[0], _SHOWN[1] * len(samples)))
    for place, frame in enumerate(samples):
        strip.paste(frame, (0, place * _SHOWN[1]))
    palette = strip.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in player.frames)
    durations = [round(1000 * seconds) for seconds in player.seconds]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
