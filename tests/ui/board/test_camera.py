import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redwinter.engine.queries.board import COMPASS, HEXES, disc, parse_hex
from redwinter.ui.board import CENTRES, Camera, along
from redwinter.ui.board.geometry import HEIGHT, SIDES, WIDTH, border, hex_at, shifted

HOTEL = parse_hex("M16")


def settle(camera):
    for _ in range(120):
        camera.update(1 / 60)
    assert not camera.moving


def test_every_hex_lies_on_the_sheet_with_its_neighbours_where_the_compass_says():
    for hex_, (x, y) in CENTRES.items():
        assert 1.3 < x < WIDTH - 1.3
        assert 1.3 < y < HEIGHT - 1.3
        for side, neighbour in zip(SIDES, COMPASS[hex_], strict=True):
            assert hex_at(shifted((x, y), side, 0.98)) == hex_
            assert hex_at(shifted((x, y), side, 1.02)) == (neighbour or None)


def test_a_hex_and_its_neighbours_have_eighteen_outer_sides():
    assert len(border(disc(HOTEL, 1))) == 18


def test_halfway_along_a_path_is_its_middle_hex():
    path = tuple(map(parse_hex, ("O19", "O18", "N18")))
    assert [along(path, share) for share in (-1, 0.5, 2)] == [CENTRES[h] for h in path]


@pytest.mark.parametrize("viewport", [(0, 90, 900, 630), (300, 0, 3000, 2160), (0, 0, 240, 150)])
@pytest.mark.parametrize("hexes", [HEXES, disc(HOTEL, 4), disc(parse_hex("X31"), 2), [HOTEL]])
def test_fit_shows_every_hex_and_a_click_finds_it(viewport, hexes):
    camera = Camera(viewport)
    camera.fit(hexes)
    assert all(camera.hex_at(camera.to_screen(h)) == h for h in hexes)
    assert set(hexes) <= set(camera.visible_hexes())


def test_a_click_beside_the_viewport_finds_no_hex():
    assert Camera((100, 100, 600, 400)).hex_at((99, 300)) is None


@pytest.mark.parametrize("smooth", [True, False])
def test_zoom_keeps_the_point_under_the_cursor(smooth):
    camera = Camera((0, 80, 1200, 900))
    point, radius = camera.unproject((300, 200)), camera.radius
    camera.zoom(1.25, (300, 200), smooth=smooth)
    camera.zoom(1.2, (300, 200), smooth=smooth)
    settle(camera)
    assert camera.radius == pytest.approx(1.5 * radius)
    assert math.dist(camera.project(point), (300, 200)) < 2.5


def test_ensure_visible_moves_only_when_it_must():
    camera = Camera()
    camera.centre_on(HOTEL, smooth=False)
    camera.ensure_visible(parse_hex("N17"))
    assert not camera.moving
    for corner in map(parse_hex, ("A1", "X31")):
        camera.ensure_visible(corner)
        settle(camera)
        assert camera.hex_at(camera.to_screen(corner)) == corner


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.floats(0.01, 100), st.integers(-9999, 9999), st.integers(-9999, 9999))))
def test_the_map_cannot_be_lost(gestures):
    camera = Camera()
    for factor, x, y in gestures:
        camera.zoom(factor, (x, y))
        camera.pan(x, y)
        camera.update(0.05)
    settle(camera)
    assert camera.hex_at(camera.viewport.center) is not None
