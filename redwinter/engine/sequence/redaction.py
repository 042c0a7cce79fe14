"""What a side may know of the steps that are waiting. A kind of step that is not named here stays secret."""

from collections.abc import Sequence
from dataclasses import replace

from redwinter.engine.board.counters import COUNTERS, Side
from redwinter.engine.options import FOG_OF_WAR
from redwinter.engine.sequence.advancing import AdvanceAfterCombat
from redwinter.engine.sequence.dice import OwnDice
from redwinter.engine.sequence.fight import (
    AfterResult,
    DefensiveSupport,
    EndFight,
    FindOdds,
    Overrun,
    RaidOdds,
)
from redwinter.engine.sequence.first_fights import QualityRoll
from redwinter.engine.sequence.machine import Step, Task
from redwinter.engine.sequence.retreating import BeginRetreat, FightLosses, RetreatRound
from redwinter.engine.sequence.shooting import AntiTankFire, FireRoll, StrayFire
from redwinter.engine.sequence.travel import FrictionFire, FrictionRoll, LostRoll, PressOn, Travel, UnderFire
from redwinter.engine.sequence.turn import BeginPhase
from redwinter.engine.state import State

_PUBLIC = (
    AdvanceAfterCombat, AntiTankFire, BeginPhase, BeginRetreat, EndFight, FightLosses, FindOdds, Overrun,
    QualityRoll, RaidOdds, RetreatRound,
)  # fmt: skip
"""These name only units that a fight has revealed."""
_ALWAYS_SECRET = frozenset((FrictionFire, FrictionRoll, LostRoll, OwnDice, PressOn, Travel, UnderFire))
"""All that `_as_seen` hides or changes without Fog of War."""


def steps_seen_by(steps: Sequence[Task], side: Side, view: State) -> tuple[Task, ...]:
    """Where the enemy means to move is secret in any game; under Fog of War, so is what names his units."""
    if not view.uses(FOG_OF_WAR) and _ALWAYS_SECRET.isdisjoint(map(type, steps)):
        return tuple(steps)
    return tuple([seen for step in steps if (seen := _as_seen(step, side, view))])


def _as_seen(step: Task, side: Side, view: State) -> Task | None:
    fog = view.uses(FOG_OF_WAR)
    match step:
        case OwnDice():
            return replace(step, roll=_as_seen(step.roll, side, view))  # type: ignore[arg-type]
        case FrictionFire() | FrictionRoll() if step.side == side:
            entered = isinstance(step, FrictionRoll) and step.entered
            return replace(step, travel=_next_hex_only(step.travel, view, entered))
        case Travel():
            return step if COUNTERS[step.units[0]].side == side else None
        case PressOn() | LostRoll() | FrictionRoll():
            return step if _as_seen(step.travel, side, view) else None
        case UnderFire():
            return step if step.side == side else None
        case DefensiveSupport() if fog:
            return replace(step, offensive=tuple(replace(roll, spotter=None) for roll in step.offensive))
        case StrayFire() if fog and step.side == side:
            return replace(step, spotter=None)
        case FireRoll() if fog and step.side != side:
            return replace(step, spotter=None)
        case AfterResult() if fog and side == "soviet":
            return AfterResult(())
    is_own = not isinstance(step, Step) and step.side == side
    return step if is_own or not fog or isinstance(step, _PUBLIC) else None


def _next_hex_only(travel: Travel, view: State, entered: bool) -> Travel:
    here, path = travel.here, () if entered else travel.path[travel.done : travel.done + 1]
    if view.uses(FOG_OF_WAR) and here not in view.exposed:
        return Travel((), travel.gait, here, path)
    return Travel(travel.units, travel.gait, here, path, arrivals=(None,) * len(travel.units))
