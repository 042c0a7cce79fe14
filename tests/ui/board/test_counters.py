import pygame
import pytest

from redwinter.engine.queries.counters import COUNTERS
from redwinter.ui.board import Face, die, face_sprite


def grey(sprite):
    return pygame.surfarray.array_red(pygame.transform.grayscale(sprite))


def test_no_two_counters_look_alike():
    faces = {Face.printed(counter, reduced) for counter in COUNTERS.values() for reduced in (False, True)}
    assert len({grey(face_sprite(face, 56)).tobytes() for face in faces}) == len(faces)


@pytest.mark.parametrize("size", [1, 7, 19, 20, 41, 42, 301])
def test_a_counter_of_every_kind_is_drawn_at_any_size(size):
    for counter in {counter.kind: counter for counter in COUNTERS.values()}.values():
        face = Face.printed(counter, True)._replace(marks=frozenset(("lmg", "skull", "spent")), selected=True)
        assert face_sprite(face, size).size == (size, size)


@pytest.mark.parametrize("size", [24, 64])
def test_in_greyscale_every_finn_is_lighter_than_every_soviet(size):
    tones = {"finnish": [], "soviet": []}
    for face in [*map(Face.printed, COUNTERS.values()), *map(Face.hidden, tones)]:
        tones[face.counter.side].append(grey(face_sprite(face, size)).mean())
    assert min(tones["finnish"]) > max(tones["soviet"]) + 10


@pytest.mark.parametrize("size", [24, 64])
def test_each_state_shows_without_colour(size):
    plain = Face.printed(COUNTERS["1/1/JR16"])
    faces = [plain, plain._replace(reduced=True), plain._replace(selected=True)]
    faces += [plain._replace(marks=frozenset([mark])) for mark in ("acted", "fired", "lmg", "skull")]
    assert len({(grey(face_sprite(face, size)) // 64).tobytes() for face in faces}) == len(faces)


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_has_as_many_pips_as_its_value(value):
    face = die(value, 100).subsurface(10, 10, 80, 80)
    assert len(pygame.mask.from_threshold(face, (0, 0, 0), (90, 90, 90)).connected_components()) == value
