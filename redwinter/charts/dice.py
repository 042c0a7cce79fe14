"""A handful of like dice: its chances, its roll, and reading what a player rolled himself."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import Final, NamedTuple

MAX_DICE: Final = 10
MAX_FACES: Final = 100


class DiceSet(NamedTuple):
    number: int
    faces: int
    first_face: int = 1

    def __str__(self) -> str:
        return f"{self.number}d{self.faces}"

    @property
    def one_die(self) -> range:
        return range(self.first_face, self.first_face + self.faces)

    @property
    def totals(self) -> range:
        return range(self.number * self.one_die[0], self.number * self.one_die[-1] + 1)

    def chances(self, result_of: Callable[[int], str]) -> dict[str, float]:
        """Of each result, in the order of the lowest total that gives it."""
        ways = Counter[str]()
        for total, count in _ways(self).items():
            ways[result_of(total)] += count
        return {result: count / self.faces**self.number for result, count in ways.items()}

    def roll(self, rng: Random) -> tuple[int, ...]:
        return tuple(rng.choice(self.one_die) for _ in range(self.number))

    def read(self, typed: str) -> tuple[int, ...]:
        """Each die, or the total alone. Raises ValueError.

        "34" is never a 3 and a 4, for then "11" and "12" could mean two things.
        """
        numbers = tuple(map(int, re.findall("-?[0-9]+", typed)))
        if len(numbers) == 1 and numbers[0] in self.totals:
            return numbers
        if len(numbers) == self.number and all(number in self.one_die for number in numbers):
            return numbers
        span = f"from {self.totals[0]} to {self.totals[-1]}"
        if self.number == 1:
            raise ValueError(f"Type a number {span}.")
        raise ValueError(f"Type the total, {span}, or all {self.number} dice with a space or + between them.")


ONE_D6: Final = DiceSet(1, 6)
TWO_D6: Final = DiceSet(2, 6)


def parse_dice(text: str) -> DiceSet:
    """Raises ValueError."""
    found = re.fullmatch(r"([0-9]{1,9})? ?[dD] ?([0-9]{1,9})", text)
    if not found:
        raise ValueError('write the dice as in "2d6" or "1d10"')
    dice = DiceSet(int(found[1] or 1), int(found[2]))
    if not (1 <= dice.number <= MAX_DICE and 2 <= dice.faces <= MAX_FACES):
        raise ValueError(f"the limit is 1 to {MAX_DICE} dice of 2 to {MAX_FACES} faces")
    if dice.faces == 66:
        raise ValueError("dice are added up here, and d66 means two dice read as tens and ones")
    return dice


@cache
def _ways(dice: DiceSet) -> Mapping[int, int]:
    ways = Counter({0: 1})
    for _ in range(dice.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in dice.one_die:
                ways[total + face] += count
    return ways
