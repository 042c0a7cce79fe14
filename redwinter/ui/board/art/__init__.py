"""The painted map, made by our own code from the map's data, and kept on disk between runs."""

import contextlib
import io
import os
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Final

import pygame
from pygame import Surface

from redwinter.resources import ASSETS
from redwinter.ui.board.art.stored_sheet import StoredSheet
from redwinter.ui.board.paint import opaque

Progress = Callable[[float], None]
"""Told how much is done, from 0 to 1."""
Art = dict[int, Surface | StoredSheet]
"""Copies of the map, by their scale."""

VERSION: Final = 3
"""Raise this whenever the painting changes, so that players' cached copies are replaced."""
SCALES: Final = (96, 48, 24, 12)
"""Pixels to a hex radius in each copy of the map, the painted one first."""

_copies: Art = {}
_painting: list[Future[Art]] = []


def cache_file(folder: Path) -> Path:
    return folder / f"map-{VERSION}-{zlib.crc32((ASSETS / 'map.toml').read_bytes()):08x}.art"


def _checksum(picture: bytes) -> bytes:
    return zlib.crc32(picture).to_bytes(4)


def read_cache(folder: Path) -> bytes | None:
    """The cached JPEG, if it is there and whole. A damaged JPEG would often load, hence the checksum."""
    try:
        data = cache_file(folder).read_bytes()
    except OSError:
        return None
    picture = data[:-4]
    return picture if picture and data[-4:] == _checksum(picture) else None


def write_cache(folder: Path, picture: bytes) -> None:
    """A cache that cannot be written costs only time at the next start."""
    file = cache_file(folder)
    draft = file.with_suffix(f".{os.getpid()}.part")
    with contextlib.suppress(OSError):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(picture + _checksum(picture))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
        for other in folder.glob("map-*.art"):
            if other != file:
                other.unlink()


def _paint(progress: Progress) -> Surface:
    from redwinter.ui.board.art.sheet import paint_sheet  # only a first start pays for these imports

    progress(0.0)
    return paint_sheet(SCALES[0], lambda share: progress(0.9 * share))


def _full_size(cache_dir: Path | None, progress: Progress) -> Surface:
    if cache_dir and (cached := read_cache(cache_dir)):
        return pygame.image.load(io.BytesIO(cached), "map.jpg").convert(opaque((1, 1)))
    sheet = _paint(progress)
    if cache_dir:
        pygame.image.save(sheet, picture := io.BytesIO(), "map.jpg")
        write_cache(cache_dir, picture.getvalue())
    progress(1.0)
    return sheet


def _with_smaller_copies(sheet: Surface, scale: int) -> Art:
    copies: Art = {scale: sheet}
    for smaller in SCALES[SCALES.index(scale) + 1 :]:
        sheet = copies[smaller] = pygame.transform.smoothscale_by(sheet, 0.5)
    return copies


def _art(cache_dir: Path | None, progress: Progress) -> Art:
    copies = _with_smaller_copies(sheet := _full_size(cache_dir, progress), SCALES[0])
    if cache_dir:
        with contextlib.suppress(OSError):  # then it stays in memory
            copies[SCALES[0]] = StoredSheet(sheet, cache_dir)
    return copies


def load_art(cache_dir: Path | None = None, progress: Progress | None = None) -> Art:
    """The map at each of `SCALES`, shared by the whole process. `progress` is told only if it is painted."""
    if not _copies:
        _copies.update(_painting.pop().result() if _painting else _art(cache_dir, progress or _untold))
    return _copies


def start_painting(cache_dir: Path) -> None:
    """If the map must be painted, have another thread do it. `load_art` then waits for that."""
    if not (_copies or _painting or read_cache(cache_dir)):
        painter = ThreadPoolExecutor(1, "map")
        _painting.append(painter.submit(_art, cache_dir, _untold))
        painter.shutdown(wait=False)


def is_being_painted() -> bool:
    return any(not painting.done() for painting in _painting)


def sketched_art() -> Art:
    from redwinter.ui.board.art.sketch import sketch

    return _with_smaller_copies(sketch(SCALES[1]), SCALES[1])


def _untold(share: float) -> None:
    """For a painting whose progress nobody shows."""
