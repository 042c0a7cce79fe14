"""A few quiet sounds, synthesised here. With no audio device they are simply not heard."""

import contextlib
import math
import threading
from array import array
from collections.abc import Callable
from random import Random
from typing import Final, Literal

import pygame

SoundName = Literal["click", "move", "dice", "fire", "loss", "turn", "refusal"]
RATE: Final = 22_050

_Wave = list[float]


def _tone(pitch: float, seconds: float, level: float = 1.0, slide: float = 0.0) -> _Wave:
    """A struck note that dies away within `seconds`, its pitch changing by the share `slide`."""
    times = (i / RATE for i in range(int(seconds * RATE)))
    return [
        level * math.sin(math.tau * pitch * t * (1 + slide * t / seconds / 2)) * _envelope(t, seconds)
        for t in times
    ]


def _noise(seconds: float, brightness: float, level: float = 1.0) -> _Wave:
    """A burst of noise: a thud at a brightness near 0, a hiss near 1."""
    random, smooth, wave = Random(1939), 0.0, []
    for i in range(int(seconds * RATE)):
        smooth += (random.uniform(-1, 1) - smooth) * brightness
        wave.append(level * smooth / math.sqrt(brightness) * _envelope(i / RATE, seconds))
    return wave


def _envelope(t: float, seconds: float) -> float:
    # From silence and back to it, or the loudspeaker would pop.
    return min(t / 0.002, 1) * math.exp(-4 * t / seconds) * (1 - t / seconds)


def _mix(*parts: tuple[float, _Wave]) -> _Wave:
    """Waves added together, each from its starting time."""
    mixed = [0.0] * max(int(start * RATE) + len(wave) for start, wave in parts)
    for start, wave in parts:
        for i, value in enumerate(wave, int(start * RATE)):
            mixed[i] += value
    return mixed


def _knock(pitch: float, level: float) -> _Wave:
    return _mix((0, _tone(pitch, 0.035, level)), (0, _noise(0.02, 0.6, level)))


_BOUNCES: Final = ((0, 1500, 1.0), (0.07, 1150, 0.8), (0.16, 1700, 0.7), (0.22, 1250, 0.5), (0.27, 1600, 0.3))
_RECIPES: Final[dict[SoundName, tuple[float, Callable[[], _Wave]]]] = {
    # The loudest sample as a share of full scale, and the wave.
    "click": (0.14, lambda: _knock(900, 1)),
    "move": (0.16, lambda: _mix((0, _noise(0.09, 0.25)), (0.07, _noise(0.1, 0.15, 0.7)))),
    "dice": (0.28, lambda: _mix(*((at, _knock(pitch, level)) for at, pitch, level in _BOUNCES))),
    "fire": (
        0.4,
        lambda: _mix((0, _noise(0.08, 0.5, 0.7)), (0, _noise(0.6, 0.03)), (0, _tone(80, 0.4, 0.8, -0.5))),
    ),
    "loss": (0.3, lambda: _mix((0, _tone(196, 0.3, 1, -0.35)), (0, _noise(0.12, 0.06, 0.6)))),
    "turn": (
        0.2,
        lambda: _mix((0, _tone(440, 0.7)), (0.14, _tone(659.3, 0.9)), (0.14, _tone(1318.5, 0.4, 0.15))),
    ),
    "refusal": (0.2, lambda: _mix((0, _tone(233, 0.12)), (0.11, _tone(185, 0.18)))),
}


def samples(name: SoundName) -> "array[int]":
    """The sound as 16-bit mono samples at `RATE`."""
    loudness, recipe = _RECIPES[name]
    wave = recipe()
    gain = loudness * 32767 / max(map(abs, wave))
    return array("h", (round(value * gain) for value in wave))


class Sounds:
    """Set `muted` and `volume` (0 to 1) at any time.

    Opening an audio device can take seconds, so it happens in the background, and not at all while muted.
    A sound asked for before it is open is dropped.
    """

    def __init__(self, volume: float = 0.7, muted: bool = False) -> None:
        self.volume = volume
        self.muted = muted
        self._sounds: dict[SoundName, pygame.mixer.Sound] = {}
        self._opener = threading.Thread(target=self._open, name="audio", daemon=True)
        self._start()

    def play(self, name: SoundName) -> bool:
        """True if it is being played."""
        self._start()
        sound = self._sounds.get(name)
        if sound is None or self.muted or self.volume <= 0:
            return False
        try:
            sound.set_volume(min(self.volume, 1.0))
            sound.stop()  # a run of quick moves must not pile up into a roar
            return sound.play() is not None
        except pygame.error:  # the device has gone
            return False

    def wait_until_open(self, seconds: float = 2.0) -> bool:
        """True if there is a device. Call it before `pygame.quit`, which must not race with the opening."""
        if self._opener.is_alive():
            self._opener.join(seconds)
        return bool(self._sounds)

    def _start(self) -> None:
        if self._opener.ident is None and not self.muted:
            self._opener.start()

    def _open(self) -> None:
        # NotImplementedError is how a pygame built without a mixer answers.
        with contextlib.suppress(pygame.error, NotImplementedError):
            if pygame.mixer.get_init() != (RATE, -16, 1):
                pygame.mixer.quit()
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            for name in _RECIPES:
                self._sounds[name] = pygame.mixer.Sound(buffer=samples(name))
