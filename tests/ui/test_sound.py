from typing import get_args

import pygame
import pytest

from redwinter.ui.sound import RATE, SoundName, Sounds, samples


@pytest.fixture
def audio_driver(monkeypatch):
    pygame.mixer.quit()
    yield lambda name: monkeypatch.setenv("SDL_AUDIODRIVER", name)
    pygame.mixer.quit()


@pytest.mark.parametrize("name", get_args(SoundName))
def test_a_sound_is_short_and_quiet_and_does_not_pop(name):
    wave = samples(name)
    assert len(wave) < 1.2 * RATE
    assert 2000 < max(map(abs, wave)) < 32767 / 2
    assert abs(wave[0]) + abs(wave[-1]) < 50


def test_sounds_play_unless_muted_or_turned_right_down(audio_driver):
    audio_driver("dummy")
    sounds = Sounds()
    assert sounds.wait_until_open(30)
    assert all(sounds.play(name) for name in get_args(SoundName))
    sounds.muted = True
    assert not sounds.play("dice")
    sounds.muted, sounds.volume = False, 0
    assert not sounds.play("dice")


def test_no_audio_device_is_no_failure(audio_driver):
    audio_driver("no such driver")
    sounds = Sounds()
    assert not sounds.wait_until_open(30)
    assert not sounds.play("click")


def test_a_muted_game_opens_the_device_only_once_it_is_unmuted(audio_driver):
    audio_driver("dummy")
    sounds = Sounds(muted=True)
    sounds.play("click")
    assert not sounds.wait_until_open(30)
    sounds.muted = False
    sounds.play("click")
    assert sounds.wait_until_open(30)
