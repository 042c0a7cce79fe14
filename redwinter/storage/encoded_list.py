"""A game's events or commands as plain data, kept in step with play at no cost for what is unchanged."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from redwinter.engine.queries.history import shared_length
from redwinter.storage.document import checksum

T = TypeVar("T")


class EncodedList(Generic[T]):
    def __init__(self, encode: Callable[[T], Any]) -> None:
        self._encode = encode
        self._items: list[T] = []
        self._checksums = [0]  # of no item, of the first, of the first two ...
        self.data: list[Any] = []
        self.saved = 0
        """How many items the autosave has right."""

    def follow(self, items: Sequence[T]) -> None:
        same = shared_length(self._items, items)
        self._items[same:] = items[same:]
        self.data[same:] = map(self._encode, items[same:])
        del self._checksums[same + 1 :]
        self.saved = min(self.saved, same)

    @property
    def checksum(self) -> int:
        for item in self.data[len(self._checksums) - 1 :]:
            self._checksums.append(checksum([item], self._checksums[-1]))
        return self._checksums[-1]
