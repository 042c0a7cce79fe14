"""Sharing things out among lines that each want at least, and take at most, so many."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def share_out(candidates: Mapping[T, Sequence[int]], bounds: Sequence[tuple[int, int]]) -> list[list[T]]:
    """What fills each line, meeting as many minimums and then placing as many things as is possible.

    `candidates` gives each thing's possible lines, the preferred first. This is bipartite matching by
    augmenting paths, run to the minimums and then on to the caps: a path never empties a place.
    """
    lines: list[list[T]] = [[] for _ in bounds]

    def seat(thing: T, room: Sequence[int], tried: set[int]) -> bool:
        fresh = [line for line in candidates[thing] if line not in tried]
        for line in fresh:
            if len(lines[line]) < room[line]:
                lines[line].append(thing)
                return True
        tried.update(fresh)
        for line in fresh:
            for place, sitter in enumerate(lines[line]):
                if seat(sitter, room, tried):
                    lines[line][place] = thing
                    return True
        return False

    waiting = list(candidates)
    for room in ([least for least, _ in bounds], [most for _, most in bounds]):
        waiting = [thing for thing in waiting if not seat(thing, room, set())]
    return lines
