"""The largest copy of the map, kept in a file: it takes 74 MB, and is only ever read a tile at a time."""

import sys
import tempfile
import weakref
from itertools import product
from pathlib import Path
from typing import Final, cast

from pygame import Rect, Surface

from redwinter.ui.board.paint import opaque

TILE: Final = 192
"""A tile's side in pixels of the copy that it is cut from."""
_SIDE: Final = TILE + 1  # enlarging blends toward the next pixel
_BYTES: Final = 4 * _SIDE * _SIDE


class StoredSheet:
    """The file goes with the process. Raises OSError if it cannot be written."""

    def __init__(self, sheet: Surface, folder: Path) -> None:
        self._rect, self._block = sheet.get_rect(), opaque((_SIDE, _SIDE))
        self._places: dict[tuple[int, int], int] = {}
        # Linux may keep its own temporary folder in memory. On Windows an open file pins its folder.
        self._file = tempfile.TemporaryFile(dir=None if sys.platform == "win32" else folder)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        for top, left in product(range(0, sheet.height, TILE), range(0, sheet.width, TILE)):
            self._places[left, top] = len(self._places) * _BYTES
            self._block.blit(sheet, (-left, -top))
            self._file.write(self._pixels())
        self._file.flush()

    def get_rect(self) -> Rect:
        return self._rect.copy()

    def subsurface(self, tile: Rect) -> Surface:
        """A tile, with or without the next row and column. It holds until the next is asked for."""
        self._file.seek(self._places[tile.topleft])
        self._file.readinto(self._pixels())
        return self._block.subsurface((0, 0), tile.size)

    def _pixels(self) -> memoryview:
        return cast("memoryview", self._block.get_buffer())  # pygame's stubs call it a buffer only from 3.12
