"""Playing a choice again with fresh dice, from no more than its player knew."""

from collections import deque
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple

from redwinter.ai import make_player
from redwinter.coach.choices import FIGHTS
from redwinter.coach.estimate import for_side, soviet_chance
from redwinter.coach.luck import RollEvent, rough_luck
from redwinter.engine import Command, Decision, EndPhase, Event, Game
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.position import State

_HARD_PLAN, _HARD_PLAN_A_UNIT = 20, 2
"""What Hard's plan for an Action phase counts against the budget."""
_FEWEST_PAIRS, _MOST_PAIRS = 4, 16
_STUDENT: Final = {4: 2.35, 5: 2.13, 6: 2.02, 7: 1.94, 8: 1.89}
"""Standard errors for a one-sided 95% bound from so many pairs; about 1.85 from more."""


class Budget:
    """A count of the commands played ahead, so that a game gets the same debrief on any machine."""

    def __init__(self, total: float, on_spending: Callable[[float], object] = lambda _: None) -> None:
        self.total, self.spent, self._on_spending = total, 0.0, on_spending

    @property
    def used(self) -> float:
        return 1.0 if self.spent >= self.total else self.spent / self.total

    def spend(self, count: float) -> None:
        self.spent += count
        self._on_spending(self.used)


class Playout(NamedTuple):
    chance: float
    """The deciding side's at the end, less its luck on the way."""
    start: State
    events: Sequence[Event]
    end: State


def play_ahead(decision: Decision, commands: Sequence[Command], seed: int, budget: Budget) -> Playout:
    """Normal plays on for both sides: to the end of a Combat phase, or else through the enemy's answer."""
    game, script = Game.from_decision(decision, seed), deque(commands)
    players = {side: make_player("normal", seed) for side in SIDES}
    count = 0
    while (asked := game.decision) and not _has_reached_horizon(decision, asked.view):
        if script and (asked.side, asked.kind) == (decision.side, decision.kind):
            if not asked.refusal(command := script.popleft()):  # other dice may have spoilt it
                game.submit(command)
        else:
            game.submit(players[asked.side].decide(asked))
            count += 1
    luck, state = 0.0, game.start.copy()
    for event in game.history:
        if isinstance(event, RollEvent):
            luck += rough_luck(state, event)
            count += 1
        event.apply(state)
    budget.spend((count + 1) * _weight(decision.view))
    return Playout(for_side(decision.side, soviet_chance(state) - luck), game.start, game.history, state)


def _weight(view: State) -> float:
    """A command takes longer to choose on a crowded map, and under Fog of War."""
    units = sum(len(ids) for stacks in view.stacks.values() for ids in stacks.values())
    return (0.55 + units / 80) * (1.4 if view.uses(FOG_OF_WAR) else 1)


def _has_reached_horizon(decision: Decision, view: State) -> bool:
    if view.phase not in ("reset", "action", "combat"):
        return False
    is_later = view.turn > decision.view.turn
    if decision.kind == "combat":
        return is_later or view.phasing != decision.side
    return is_later and view.phasing == decision.side


def hard_commands(decision: Decision, budget: Budget) -> tuple[Command, ...]:
    """What Hard would do, up to its first fight or the end of the phase."""
    game, hard, commands = Game.from_decision(decision), make_player("hard"), list[Command]()
    others = make_player("normal")
    while (asked := game.decision) and not (commands and isinstance(commands[-1], (*FIGHTS, EndPhase))):
        if (asked.view.phase, asked.view.phasing) != (decision.kind, decision.side):
            commands.append(EndPhase())  # it had nothing left to do
        elif (asked.side, asked.kind) == (decision.side, decision.kind):
            commands.append(hard.decide(asked))
            game.submit(commands[-1])
        else:
            game.submit(others.decide(asked))
    if decision.kind == "action":
        budget.spend(_HARD_PLAN + _HARD_PLAN_A_UNIT * len(decision.view.units_of(decision.side)))
    return tuple(commands)


class Comparison:
    """Two ways to play one decision, each played ahead on the same seeds."""

    def __init__(self, decision: Decision, worse: Sequence[Command], better: Sequence[Command]) -> None:
        self.decision, self.worse_commands, self.better_commands = decision, tuple(worse), tuple(better)
        self.worse: list[Playout] = []
        self.better: list[Playout] = []

    @property
    def _gaps(self) -> list[float]:
        return [b.chance - w.chance for w, b in zip(self.worse, self.better, strict=True)]

    @property
    def gap(self) -> float:
        return fmean(self._gaps)

    @property
    def chances(self) -> tuple[float, float]:
        """The worse way's and the better way's. Taking the luck out can carry a mean past 0 or 1."""
        gap = min(1.0, self.gap)
        worse = min(1 - gap, max(0.0, fmean(playout.chance for playout in self.worse)))
        return worse, worse + gap

    @property
    def _error(self) -> float:
        return stdev(self._gaps) / sqrt(len(self.worse))

    @property
    def noise(self) -> float:
        return _STUDENT.get(len(self.worse), 1.85) * self._error

    def shows_a_gap(self, least: float, budget: Budget, allowance: float) -> bool:
        """Plays pairs until the better way leads by `least` and beyond the noise, or seems unlikely to.

        Past the fewest pairs that can tell, it spends no more than `allowance`.
        """
        if self.worse_commands == self.better_commands:
            return False
        limit = min(budget.total, budget.spent + allowance)
        for count in range(1, _MOST_PAIRS + 1):
            self.worse.append(play_ahead(self.decision, self.worse_commands, count, budget))
            self.better.append(play_ahead(self.decision, self.better_commands, count, budget))
            if count >= 2 and self.gap + self._error / count < least:
                return False
            if count >= _FEWEST_PAIRS:
                is_last = count == _MOST_PAIRS or budget.spent >= limit
                # Looking after every pair would find gaps that are not there, so an early one must be wider.
                if self.gap >= max(least, self.noise * (1 if is_last else 1.4)):
                    return True
                if is_last or self.gap < self._error / 2:
                    break
        return False
