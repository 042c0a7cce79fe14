"""Luck: what a roll gave against what it gives on average, in the Soviets' chance of winning."""

from typing import Final, NamedTuple

from redwinter.coach.estimate import soviet_chance
from redwinter.engine import events as ev
from redwinter.engine.queries.position import State
from redwinter.engine.queries.rolls import ResultValuer, results_of

RollEvent = ev.Fought | ev.Fired | ev.Rolled
_LOW, _MEAN, _HIGH = 4, 7, 10
_TINY: Final = 1e-9


class Luck(NamedTuple):
    soviet: float
    rarity: float
    """The chance of this result or one further along its table, in the direction of the luck."""


def luck_of(before: State, event: RollEvent, valuer: ResultValuer | None = None) -> Luck:
    """The result that came is valued in the very way of those that did not, so luck averages exactly zero."""
    if len(results := results_of(before, event)) < 2:
        return Luck(0.0, 1.0)
    valuer = valuer or ResultValuer(soviet_chance)
    cases = [(result.chance, valuer(result)) for result in results]
    came = next(row for row, result in enumerate(results) if sum(event.dice) in result.totals)
    mean = sum(chance * value for chance, value in cases)
    if abs(luck := cases[came][1] - mean) < _TINY:
        return Luck(0.0, 1.0)
    # The estimate may rank two neighbouring results the other way round, but a player counts along the table.
    slope = sum(row * chance * (value - mean) for row, (chance, value) in enumerate(cases))
    return Luck(luck, sum(chance for chance, _ in (cases[came:] if slope * luck > 0 else cases[: came + 1])))


def rough_luck(before: State, event: RollEvent) -> float:
    """For playouts: a fight is valued at two totals, and its support not at all. It averages zero too."""
    if not isinstance(event, ev.Fought):
        return 0.0 if before.fight else luck_of(before, event).soviet
    if sum(event.dice) == _MEAN:
        return 0.0
    valuer, results = ResultValuer(soviet_chance), results_of(before, event)
    low, high = (next(valuer(r) for r in results if total in r.totals) for total in (_LOW, _HIGH))
    return (high - low) * (sum(event.dice) - _MEAN) / (_HIGH - _LOW)
