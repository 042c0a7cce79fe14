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
        self._checksums = [(0, 0)]  # of the first so many items, as far as they have been asked for
        self.data: list[Any] = []
        self.saved = 0
        """How many items the autosave has right."""

    def follow(self, items: Sequence[T]) -> None:
        same = shared_length(self._items, items)
        self._items[same:] = items[same:]
        self.data[same:] = map(self._encode, items[same:])
        while self._checksums[-1][0] > same:
            self._checksums.pop()
        self.saved = min(self.saved, same)

    @property
    def checksum(self) -> int:
        count, earlier = self._checksums[-1]
        if count < len(self.data):
            self._checksums.append((len(self.data), checksum(self.data[count:], earlier)))
        return self._checksums[-1][1]
