"""What an answer to a loss or a retreat costs in the end, found by playing it out on a copy."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, Pass, TakeLosses
from redwinter.engine.sequence.machine import DecisionStep, GameOver, Step, Transaction
from redwinter.engine.state import Outcome, State

_MOST_TRIES: Final = 24  # for each length of retreat, to find a payment that does not lose the game


@plain
class LossCost:
    """If the rest of the retreat goes the default way, and the enemy holds his Friction Fire."""

    side: Side
    steps: int
    """All that are lost, the toll included."""
    toll: int
    """Those lost for entering enemy zones of control (8.5.2.2)."""
    eliminated: tuple[str, ...]
    off_map: tuple[str, ...]
    """Units that retreat off the map, never to return."""
    trails: tuple[tuple[Hex, ...], ...]
    """Each way taken, from the hex where it starts."""
    outcome: Outcome | None
    """If it ends the game."""

    @property
    def loses_the_game(self) -> bool:
        return self.outcome is not None and self.outcome.winner != self.side


def cost_of(state: State, step: DecisionStep, command: Command) -> LossCost:
    txn = Transaction(state.copy(), ())
    with suppress(GameOver):
        step.resolve(txn, command)
        while txn.stack:  # rolls are left out: none takes a step
            if isinstance(task := txn.stack.pop(), Step):
                task.run(txn)
            elif isinstance(task, DecisionStep):
                declines = task.side != step.side and not task.check(txn.state, Pass())
                task.resolve(txn, Pass() if declines else next(task.options(txn.state), Pass()))
    losses = [e for e in txn.events if isinstance(e, ev.Flipped | ev.Eliminated)]
    trails: dict[str, tuple[Hex, ...]] = {}
    off_map: list[str] = []
    for event in txn.events:
        if isinstance(event, ev.Moved) and event.gait == "retreat":
            trails |= {id_: (*trails.get(id_, (event.origin,)), event.hex) for id_ in event.units}
        elif isinstance(event, ev.SetAside) and event.why == "retreat":
            off_map += event.units
    return LossCost(
        step.side,
        len(losses),
        sum(e.why == "retreat" for e in losses),
        tuple(e.unit for e in losses if isinstance(e, ev.Eliminated)),
        tuple(off_map),
        tuple(dict.fromkeys(trails.values())),
        txn.state.outcome,
    )


def best_of(
    state: State, step: DecisionStep, ways: Iterator[TakeLosses]
) -> tuple[TakeLosses, LossCost] | None:
    """The first of these payments that does not lose the game; if all do, the first."""
    first = None
    for way in islice(ways, _MOST_TRIES):
        priced = way, cost_of(state, step, way)
        if not priced[1].loses_the_game:
            return priced
        first = first or priced
    return first


def cheapest_payment(
    state: State, step: DecisionStep, by_length: Iterable[Iterator[TakeLosses]]
) -> tuple[TakeLosses, LossCost]:
    """Of the ways to pay with each length of retreat, the longest first.

    Not losing the game comes first, then steps, then units; ground is given up only for a saving.
    """

    def rank(priced: tuple[TakeLosses, LossCost]) -> tuple[bool, int, int, int]:
        way, cost = priced
        gone = sum(state.units[id_].steps for id_ in cost.off_map)
        return cost.loses_the_game, cost.steps + gone, len(cost.eliminated + cost.off_map), way.retreat

    found: list[tuple[TakeLosses, LossCost]] = []
    for ways in by_length:
        if priced := best_of(state, step, ways):
            found.append(priced)
            if rank(priced)[:2] == (False, len(priced[0].steps)) and not priced[0].stay:
                break  # it costs no more than it seems to, and a shorter retreat takes more steps
    return min(found, key=rank)
