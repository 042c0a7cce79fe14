"""What else a roll could have given, worked out from its event and the position before it."""

from collections.abc import Callable
from typing import NamedTuple

from redwinter.engine import events as ev
from redwinter.engine.board.counters import COUNTERS
from redwinter.engine.forecast.branches import THROWS, Branch, run_until
from redwinter.engine.rules.raid import best_plan
from redwinter.engine.sequence.action_phase import RecoveryRoll
from redwinter.engine.sequence.fight import CombatRoll, EndFight, FindOdds, RaidRoll
from redwinter.engine.sequence.machine import Task
from redwinter.engine.sequence.shooting import AntiTankRoll, FireRoll
from redwinter.engine.sequence.turn import ColdRoll
from redwinter.engine.state import Shot, State


class RollResult(NamedTuple):
    """The totals of one roll that come to the same."""

    chance: float
    totals: list[int]
    branch: Branch


def results_of(before: State, event: ev.Event) -> list[RollResult]:
    """Empty unless it is a roll for a fight, a raid, aimed fire, Recovery or the cold, by units in sight."""
    if not isinstance(event, ev.Fought | ev.Fired | ev.Rolled) or not (stack := _steps(before, event)):
        return []
    start, results = Branch(1.0, before, stack), list[RollResult]()
    for dice, chance in THROWS[len(event.dice)].items():
        branch, last = start.rolled(dice), results[-1] if results else None
        if last and (last.branch.stack, last.branch.state) == (branch.stack, branch.state):
            results[-1] = RollResult(last.chance + chance, [*last.totals, sum(dice)], last.branch)
        else:
            results.append(RollResult(chance, [sum(dice)], branch))
    return results


class ResultValuer:
    """The mean value of the positions in which a result's shot or fight could end.

    Every choice on the way is the default, and no further support is fired. Use one for each fight.
    """

    def __init__(self, value: Callable[[State], float]) -> None:
        self._value, self._known = value, dict[object, float]()

    def __call__(self, result: RollResult) -> float:
        rolled = run_until(result.branch, lambda state, _: bool(state.fight and state.fight.result))
        return sum(branch.chance * self._settled(branch._replace(chance=1.0)) for branch in rolled)

    def _settled(self, branch: Branch) -> float:
        """Paying for a result is slow, and the rolls of one fight lead to the same few again and again."""
        state = branch.state
        key = state.fight and state.fight.result, tuple((u.hex, u.reduced) for u in state.units.values())
        if key not in self._known:
            ends = run_until(branch, lambda *_: False)
            self._known[key] = sum(end.chance * self._value(end.state) for end in ends)
        return self._known[key]


def _steps(state: State, event: ev.Fought | ev.Fired | ev.Rolled) -> tuple[Task, ...]:
    """The roll, on top of what is left of its fight."""
    side, fight = event.side, state.fight
    rest: tuple[Task, ...] = (EndFight(), FindOdds()) if fight else ()
    if isinstance(event, ev.Fought):
        return (EndFight(), CombatRoll(side, event.odds)) if fight else ()
    ids = (event.unit,) if isinstance(event, ev.Fired) else event.units
    if not ids or not all(id_ in COUNTERS and state.units[id_].status in ("map", "support") for id_ in ids):
        return ()
    if isinstance(event, ev.Fired):
        roll = FireRoll.declare(state, Shot(event.unit, event.target), event.kind)
        return (*rest, roll) if event.kind in ("own", "support") and roll.count(state) else ()
    if event.test == "recovery":
        return (RecoveryRoll(side, ids[0], event.modifiers),)
    if event.test == "sub_zero":
        return (ColdRoll(side, ids, event.hex),)
    if event.test == "anti_tank" and len(ids) == 2:
        return (*rest, AntiTankRoll(side, *ids))
    if event.test == "raid" and fight:
        codes = {factor.code for factor in event.modifiers}
        plan = best_plan(state, state.named(ids), fight.target, "short" in codes, "open_ground" in codes)
        return (EndFight(), RaidRoll(side, plan)) if plan else ()
    return ()
