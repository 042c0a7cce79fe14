import math
import tempfile
from collections import Counter
from random import Random
from threading import Event

import pygame
import pytest

from redwinter.engine.queries.board import COMPASS, ROAD_LINKS, ROADS_TO_THE_EDGE, TERRAIN
from redwinter.ui.board import CENTRES, BoardView, art
from redwinter.ui.board.art import roads
from redwinter.ui.board.art.ground import Ground
from redwinter.ui.board.art.stored_sheet import StoredSheet
from redwinter.ui.board.geometry import SIDES, hex_at, shifted
from redwinter.ui.board.paint import opaque


@pytest.fixture(scope="module")
def ground():
    return Ground()


@pytest.fixture
def paintings(monkeypatch):
    """Stands a small picture in for the map, and counts how often it is painted."""
    painted = []

    def paint(progress):
        painted.append(progress)
        return opaque((64, 64))

    monkeypatch.setattr(art, "_paint", paint)
    monkeypatch.setattr(art, "_copies", {})
    return painted


def start_afresh(folder):
    art._copies.clear()
    assert art.load_art(folder)[art.SCALES[0]].get_rect().size == (64, 64)


def test_the_middle_of_every_hex_is_its_own_terrain(ground):
    for hex_, kind in TERRAIN.items():
        for side in SIDES:
            point = shifted(CENTRES[hex_], side, 0.6)
            assert max(set(TERRAIN.values()), key=lambda k: ground.share(k, point)) == kind


def test_the_land_lies_the_same_every_time(ground):
    again = Ground()
    rims = [shifted(centre, SIDES[1]) for centre in CENTRES.values()]
    assert [again.share("lake", p) for p in rims] == [ground.share("lake", p) for p in rims]


def test_terrain_differs_in_greyscale_by_tone_or_by_texture():
    grey = pygame.transform.grayscale(art.load_art()[48])
    looks = {kind: [] for kind in TERRAIN.values()}
    for hex_, kind in TERRAIN.items():
        x, y = CENTRES[hex_]
        pixels = pygame.surfarray.array_red(grey.subsurface(x * 48 - 22, y * 48 - 22, 44, 44))
        looks[kind].append((pixels.mean(), pixels.std()))
    typical = [[sum(v) / len(v) for v in zip(*hexes, strict=True)] for hexes in looks.values()]
    assert all(math.dist(a, b) > 10 for a in typical for b in typical if a is not b)


def test_roads_cross_just_the_hexsides_that_the_map_links_and_meet_within_each_hex():
    ends = Counter()
    for stretch in roads.lay_out():
        ends.update((round(x, 3), round(y, 3)) for x, y in (stretch.points[0], stretch.points[-1]))
    for hex_, centre in CENTRES.items():
        for side, neighbour in zip(SIDES, COMPASS[hex_], strict=True):
            x, y = shifted(centre, side)
            if neighbour:
                assert ends[round(x, 3), round(y, 3)] == 2 * (neighbour in ROAD_LINKS[hex_])
        if exits := len(ROAD_LINKS[hex_]) + (hex_ in ROADS_TO_THE_EDGE):
            assert [n for end, n in ends.items() if math.dist(end, centre) < 0.6] == [exits]
    assert sum(n == 1 and hex_at(end) is None for end, n in ends.items()) == len(ROADS_TO_THE_EDGE)


def test_the_map_is_painted_once(paintings, tmp_path):
    start_afresh(tmp_path / "new folder")
    start_afresh(tmp_path / "new folder")
    assert len(paintings) == 1


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-40], lambda b: b[:300] + b"?" + b[301:]])
def test_a_damaged_cache_is_painted_again_and_mended(paintings, tmp_path, damage):
    start_afresh(tmp_path)
    file = art.cache_file(tmp_path)
    file.write_bytes(damage(file.read_bytes()))
    start_afresh(tmp_path)
    start_afresh(tmp_path)
    assert len(paintings) == 2


@pytest.mark.parametrize("tile", [(0, 0, 192, 192), (192, 0, 193, 193), (384, 192, 16, 108)])
def test_a_tile_comes_back_from_the_file_as_it_was_painted(tmp_path, tile):
    sheet = opaque((400, 300))
    sheet.blit(pygame.image.frombytes(Random(1).randbytes(400 * 300 * 3), sheet.size, "RGB"))
    read = StoredSheet(sheet, tmp_path).subsurface(pygame.Rect(tile))
    assert pygame.image.tobytes(read, "RGB") == pygame.image.tobytes(sheet.subsurface(tile), "RGB")


def test_the_map_stays_in_memory_if_its_folder_cannot_be_written(paintings, tmp_path, monkeypatch):
    (taken := tmp_path / "a file").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(taken))
    start_afresh(taken)
    assert isinstance(art.load_art()[art.SCALES[0]], pygame.Surface)


def test_a_board_shows_a_sketch_until_another_thread_has_painted_the_map(monkeypatch, tmp_path):
    painted, may_finish = pygame.transform.scale_by(art.load_art()[art.SCALES[1]], 2), Event()
    monkeypatch.setattr(art, "_paint", lambda _: may_finish.wait(60) and painted)
    monkeypatch.setattr(art, "_copies", {})
    art.start_painting(tmp_path)
    board, screen = BoardView(may_sketch=True), opaque((320, 200))

    def picture(board):
        board.camera.viewport = screen.get_rect()
        board.draw_map(screen)
        return pygame.image.tobytes(screen, "RGB")

    sketch = picture(board)
    assert not board.busy
    may_finish.set()
    finished = picture(BoardView())  # it waits for the painter
    assert board.busy
    assert picture(board) == finished != sketch
    assert not board.busy
    assert art.read_cache(tmp_path)


def test_a_cache_that_cannot_be_written_is_harmless(paintings, tmp_path):
    (tmp_path / "taken").write_text("a file where the folder should be")
    start_afresh(tmp_path / "taken")
    assert len(paintings) == 1


def test_new_art_replaces_the_old(paintings, tmp_path, monkeypatch):
    start_afresh(tmp_path)
    monkeypatch.setattr(art, "VERSION", art.VERSION + 1)
    start_afresh(tmp_path)
    assert len(paintings) == 2
    assert list(tmp_path.iterdir()) == [art.cache_file(tmp_path)]
