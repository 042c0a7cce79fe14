"""Plain data that the engine makes by the thousand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, ParamSpec, TypeVar, cast, dataclass_transform

T = TypeVar("T")
P = ParamSpec("P")
SHARED_KINDS: Final[set[object]] = set()
"""One of these may stand in many places, so its identity tells nothing of where it came from."""


@dataclass_transform(frozen_default=True)
def plain(kind: type[T]) -> type[T]:
    """A hashable dataclass, frozen to the type checker only: a frozen one is three times as slow to make."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


def shared(kind: Callable[P, T]) -> Callable[P, T]:
    """A constructor that gives one object for the same arguments, for values that come up again and again.

    That is quicker than making another, and leaves the garbage collector a shorter history to walk.
    """
    SHARED_KINDS.add(kind)
    return cast("Callable[P, T]", lru_cache(maxsize=4096)(kind))
