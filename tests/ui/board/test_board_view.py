from itertools import combinations

import numpy as np
import pygame
import pytest

from redwinter.engine import parse_hex
from redwinter.engine.queries.board import disc
from redwinter.engine.queries.position import DugInMarker, FogMarkers
from redwinter.ui.board import CENTRES, BoardView, objective_hexes, picture
from redwinter.ui.board.overlays import OVERLAYS, draw_sightline, sightline_legend
from redwinter.ui.board.paint import opaque
from tests.ui.board.games import first_day

HOTEL, ICE, BOG = map(parse_hex, ("M16", "K18", "O19"))
PINK = (255, 0, 255)


@pytest.fixture
def board():
    board = BoardView()
    board.camera.viewport = (40, 30, 700, 560)
    board.camera.fit(disc(parse_hex("M17"), 3))
    return board


def frame(board, view, overlay=None, hex_=None, **how):
    surface = opaque((800, 620))
    surface.fill(PINK)
    board.draw_ground(surface, view)
    if overlay:
        OVERLAYS[overlay].draw(surface, board, view, "soviet", hex_)
    board.draw_counters(surface, view, **how)
    return pygame.surfarray.array3d(surface).astype(int)


def changed_hexes(board, before, after):
    """The hexes whose middles differ between two frames."""
    differs = (before != after).any(axis=2)
    middles = {h: board.camera.to_screen(h) for h in board.camera.visible_hexes(-0.5)}
    inside = board.camera.viewport.inflate(-20, -20).collidepoint
    return {
        h for h, (x, y) in middles.items() if inside(x, y) and differs[x - 8 : x + 8, y - 8 : y + 8].any()
    }


@pytest.mark.parametrize("overlay", OVERLAYS)
@pytest.mark.parametrize(
    ("factor", "smooth"), [(0.01, False), (1, False), (100, False), (0.2, True), (3, True)]
)
def test_a_frame_fills_the_viewport_and_nothing_else(board, overlay, factor, smooth):
    view = first_day(turn=5, M16="1/1/JR16 Pajari", O19="1/1/609", I16="Mtr/JR16a", Q17="2/1/609")
    view.bonfires = frozenset([BOG])
    frame(board, view)
    board.camera.zoom(factor, smooth=smooth)
    board.update(0.05)
    untouched = (frame(board, view, overlay, BOG) == PINK).all(axis=2)
    assert not untouched[40:740, 30:590].any()
    assert untouched.sum() == 800 * 620 - 700 * 560


def test_after_a_zoom_the_board_sharpens_and_comes_to_rest(board):
    view = first_day(M16="1/1/JR16 2/1/JR16", N17="1/1/609")
    frame(board, view)
    board.camera.zoom(1.4)
    for _ in range(400):
        if board.update(1 / 60):
            last = frame(board, view)
    assert not board.busy
    fresh = BoardView()
    fresh.camera.viewport = board.camera.viewport
    fresh.camera.radius, fresh.camera.centre = board.camera.radius, board.camera.centre
    assert np.array_equal(last, frame(fresh, view))


def test_a_panned_map_looks_like_one_drawn_there_at_once(board):
    view = first_day(M16="1/1/JR16")
    for pull in [(37, -23)] * 12 + [(-300, 400)] * 8:
        board.camera.pan(*pull)
        last = frame(board, view)
    fresh = BoardView()
    fresh.camera.viewport = board.camera.viewport
    fresh.camera.radius, fresh.camera.centre = board.camera.radius, board.camera.centre
    assert np.array_equal(last, frame(fresh, view))


def test_counters_stand_in_their_hexes_unless_moving_or_lifted(board):
    empty, view = frame(board, first_day()), first_day(M16="1/1/JR16", O19="1/1/609")
    assert changed_hexes(board, empty, frame(board, view)) == {HOTEL, BOG}
    assert changed_hexes(board, empty, frame(board, view, moving={"1/1/609": CENTRES[ICE]})) == {HOTEL, ICE}
    assert changed_hexes(board, empty, frame(board, view, lifted=True)) == set()


def test_each_marker_and_each_height_of_stack_looks_different(board):
    stacks = ["1/1/JR16", "1/1/JR16 2/1/JR16", "1/1/JR16 Pajari", "1/1/JR16 2/1/JR16 3/1/JR16"]
    views = [first_day(M16=ids) for ids in stacks]
    for name, value in (
        ("dug_in_markers", {HOTEL: DugInMarker("finnish", False, 1)}),
        ("dug_in_markers", {HOTEL: DugInMarker("finnish", True, 1)}),
        ("suppressed", frozenset([HOTEL])),
        ("bonfires", frozenset([HOTEL])),
        ("fog_markers", {HOTEL: FogMarkers("finnish", True, 0)}),
        ("fog_markers", {HOTEL: FogMarkers("finnish", False, 2)}),
    ):
        views.append(first_day(M16="1/1/JR16"))
        setattr(views[-1], name, value)
    assert len({frame(board, view).tobytes() for view in views}) == len(views)


def test_every_light_differs_and_night_is_darkest(board):
    tones = {}
    for light in ("dawn", "fog", "day", "dusk", "night"):
        board.draw_map(surface := opaque((800, 620)), light)
        tones[light] = np.array(pygame.transform.average_color(surface, board.camera.viewport)[:3])
    assert all(abs(a - b).sum() > 15 for a, b in combinations(tones.values(), 2))
    assert min(tones, key=lambda light: tones[light].sum()) == "night"


def test_hexes_out_of_play_are_dimmed(board):
    whole, part = opaque((800, 620)), opaque((800, 620))
    board.draw_map(whole)
    board.draw_map(part, play_area=disc(HOTEL, 1))
    hotel, ice = map(board.camera.to_screen, (HOTEL, ICE))
    assert part.get_at(hotel) == whole.get_at(hotel)
    assert part.get_at(ice).b < 0.7 * whole.get_at(ice).b


def test_a_flag_changes_with_its_hex(board):
    view = first_day()
    assert HOTEL in objective_hexes(view)
    taken = view.copy()
    taken.soviet_held[HOTEL] = 1
    assert not np.array_equal(frame(board, view), frame(board, taken))


@pytest.mark.parametrize("size", [(1, 1), (160, 90), (90, 900), (1600, 1200)])
def test_a_picture_has_the_size_asked_for(size):
    assert picture(first_day(M16="1/1/JR16"), size, close=size[0] < 200).size == size


def test_the_zones_overlay_covers_the_six_neighbours(board):
    view = first_day(K18="1/1/JR16")
    shown = changed_hexes(board, frame(board, view), frame(board, view, "zones"))
    assert shown == set(map(parse_hex, ["K17", "K19", "J18", "J19", "L18", "L19"]))


def test_the_supply_legend_follows_the_view():
    legend = OVERLAYS["supply"].legend
    # Along the main road: O19 O20 O21 O22 O23 P24 P25 Q25 Q26 R27 S27 T28 U27 V28 W27 X28.
    assert (
        legend(first_day(O19="1/1/609"), "soviet", BOG) == "O19 is in Soviet supply: 15 hexes to X28 (15.1)."
    )
    cut = first_day(O19="1/1/609", W27="1/1/JR16")
    assert legend(cut, "soviet", BOG) == "O19 is out of Soviet supply (15.1)."
    assert "Finnish supply" in legend(cut, "soviet", parse_hex("W27"))


@pytest.mark.parametrize(
    ("turn", "origin", "target", "finding"),
    [
        (3, "L16", "L20", "a clear line of sight"),
        (3, "M16", "M19", "M17 blocks the line of sight"),
        (3, "K15", "K19", "seen, but friends in K17 block direct fire"),
        (4, "L16", "L20", "too far, since sight is 2 hexes now"),
    ],
)
def test_a_sightline_names_what_is_in_the_way(turn, origin, target, finding):
    view = first_day(turn, K15="MG/1/JR16a", K17="1/1/JR16")
    assert finding in sightline_legend(view, parse_hex(origin), parse_hex(target))


def test_a_sightline_marks_the_hex_that_blocks_it(board):
    surface = opaque((800, 620))
    draw_sightline(surface, board, first_day(), HOTEL, parse_hex("M19"))
    beside_the_line = {name: board.camera.to_screen(parse_hex(name), (0.2, 0)) for name in ("M17", "M18")}
    assert [name for name, at in beside_the_line.items() if surface.get_at(at).r] == ["M17"]
