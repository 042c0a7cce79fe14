"""What happened in a set of playouts: who stood where, which fights there were, and what they cost."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from redwinter.coach.playouts import Playout
from redwinter.coach.stakes import kills_decide, unit_vps
from redwinter.engine import events as ev
from redwinter.engine.queries.board import NOWHERE, Hex
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import State

T = TypeVar("T", bound=Hashable)


class StepLost(NamedTuple):
    unit: str
    is_own: bool
    is_fatal: bool
    cause: str
    worth: float
    """Roughly in VPs, and only for ranking reasons."""
    target: Hex
    """Of the fight or the fire."""
    fight: ev.Fought | None
    in_own_turn: bool


class OwnFight(NamedTuple):
    began: ev.FightBegan
    roll: ev.Fought
    support: int


class Trace:
    """One playout, as the deciding side sees it."""

    def __init__(self, playout: Playout, side: Side) -> None:
        self.end = playout.end
        self.losses: list[StepLost] = []
        self.fights: dict[Hex, OwnFight] = {}
        self.fired_at: set[Hex] = set()
        self.attacked: set[Hex] = set()
        """By the enemy."""
        state, own_turn, after = playout.start.copy(), True, None
        began, roll, target, support = None, None, NOWHERE, 0
        for event in playout.events:
            match event:
                case ev.PhaseBegan() if own_turn and (event.side != side or event.phase != "combat"):
                    own_turn, after = False, state.copy()
                case ev.FightBegan():
                    began, target, support = event, event.target, 0
                    self.attacked |= {target} if event.side != side else set()
                case ev.SupportDeclared() if event.side == side:
                    support = len(event.shots)
                case ev.Fought():
                    roll = event
                    if own_turn and began:
                        self.fights.setdefault(target, OwnFight(began, event, support))
                case ev.FightEnded():
                    began = roll = None
                case ev.Fired(kind="own"):
                    target = event.target
                    self.fired_at |= {target} if own_turn else set()
                case ev.Eliminated() | ev.Flipped(reduced=True) if event.why not in ("setup", "rebuilt"):
                    is_own, is_fatal = state.units[event.unit].side == side, isinstance(event, ev.Eliminated)
                    worth = _worth(state, event.unit, is_fatal)
                    self.losses.append(
                        StepLost(event.unit, is_own, is_fatal, event.why, worth, target, roll, own_turn)
                    )
            event.apply(state)
        self.after = after or state
        """The position as the side's own turn ends."""


def _worth(state: State, id_: str, is_fatal: bool) -> float:
    unit = state.units[id_]
    if_reduced, if_dead = unit_vps(state, unit)
    kills_win = kills_decide(state, unit)
    if is_fatal:
        return 1.5 + if_dead - unit.reduced * if_reduced + 3 * kills_win
    return 0.7 + if_reduced + kills_win


class Tally:
    def __init__(self, playouts: Sequence[Playout], side: Side) -> None:
        self.traces = [Trace(playout, side) for playout in playouts]

    def count(self, test: Callable[[Trace], object]) -> int:
        return sum(bool(test(trace)) for trace in self.traces)

    def losses(self, test: Callable[[StepLost], object]) -> list[StepLost]:
        return [loss for trace in self.traces for loss in trace.losses if test(loss)]

    def steps(self, test: Callable[[StepLost], object]) -> float:
        """The mean number in a playout, as `worth` is the mean worth."""
        return len(self.losses(test)) / len(self.traces)

    def worth(self, test: Callable[[StepLost], object]) -> float:
        return sum(loss.worth for loss in self.losses(test)) / len(self.traces)

    def mean(self, figure: Callable[[Trace], float]) -> float:
        return fmean(map(figure, self.traces))

    def hex_of(self, id_: str) -> Hex:
        """Where the unit most often ends its own turn."""
        hexes = [h for trace in self.traces if (h := trace.after.units[id_].hex)]
        return commonest(hexes) if hexes else NOWHERE

    def fights_at(self, target: Hex) -> list[OwnFight]:
        return [trace.fights[target] for trace in self.traces if target in trace.fights]


def commonest(items: Iterable[T]) -> T:
    return Counter(items).most_common(1)[0][0]
