"""Plain data that the engine makes by the thousand."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def plain(kind: type[T]) -> type[T]:
    """A hashable dataclass, frozen to the type checker only: a frozen one is three times as slow to make."""
    return dataclass(slots=True, unsafe_hash=True)(kind)
