"""Finding the mistakes and the best move among a game's choices, within a budget."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from redwinter.coach.choices import PlayerChoice
from redwinter.coach.estimate import for_side, soviet_chance
from redwinter.coach.playouts import Budget, Comparison, hard_commands, play_ahead
from redwinter.coach.reasons import reasons_for
from redwinter.coach.reasons.contrast import Reason
from redwinter.engine import Command, Decision, EndPhase, Game
from redwinter.engine.queries.counters import Side

_LEAST_GAP, _LEAST_GAP_WHEN_LOSING = 0.03, 0.006
"""A smaller difference is within the estimate's own error, however many playouts agree on it."""
_LEAST_UNEXPLAINED: Final = 0.15
"""A smaller difference for which no reason shows is more likely chance."""
_ALLOWANCE: Final = 450
"""Of the budget, for one comparison."""
_FIRST_LOOK, _SECOND_LOOK, _MISTAKES, _LAST_START = 0.4, 0.25, 0.75, 0.85
"""The shares of the budget by which each stage ends: two looks, people's mistakes, and the computer's."""
_BEST_MOVE_TRIES: Final = {"combat": 6, "action": 3}
"""A Combat phase is much the quicker to play ahead."""
_SCREENING_SEED: Final = 1000
"""Not those of a comparison, or a choice picked for its bad playouts would be judged on them too."""


class Verdict(NamedTuple):
    choice: PlayerChoice
    chances: tuple[float, float]
    """The worse way's and the better's: a mistake's and Hard's, or doing nothing's and the best move's."""
    other: tuple[Command, ...]
    reasons: list[Reason]

    @property
    def gap(self) -> float:
        return self.chances[1] - self.chances[0]


class _Suspect:
    """A choice, and a first look at how much it lowered its side's chances."""

    def __init__(self, choice: PlayerChoice, decision: Decision) -> None:
        self.choice, self.decision = choice, decision
        self.chance = for_side(choice.side, soviet_chance(Game.from_decision(decision).start))
        self.drops: list[float] = []

    @property
    def drop(self) -> float:
        return fmean(self.drops)

    @property
    def least_cost(self) -> float:
        """Who has little chance left can still throw away a good part of it."""
        return min(_LEAST_GAP, max(_LEAST_GAP_WHEN_LOSING, self.chance / 5))

    @property
    def stake(self) -> float:
        """Most is at stake in an even game, and a little more for who is ahead than for who is behind."""
        return self.chance * (1.1 - self.chance)

    def look(self, budget: Budget) -> None:
        seed, expected = _SCREENING_SEED + len(self.drops), self.chance
        if self.decision.kind == "combat":  # the estimate does not foresee the attacks that are to come
            if (hard := hard_commands(self.decision, budget)) == self.choice.commands:
                self.drops.append(0.0)
                return
            expected = play_ahead(self.decision, hard, seed, budget).chance
        self.drops.append(expected - play_ahead(self.decision, self.choice.commands, seed, budget).chance)


def find_mistake(choice: PlayerChoice, decision: Decision, least: float, budget: Budget) -> Verdict | None:
    comparison = Comparison(decision, choice.commands, hard_commands(decision, budget))
    if not comparison.shows_a_gap(least, budget, _ALLOWANCE):
        return None
    if not (reasons := reasons_for(comparison)) and comparison.gap < _LEAST_UNEXPLAINED:
        return None
    return Verdict(choice, comparison.chances, comparison.better_commands, reasons)


def judge(
    choices: Sequence[tuple[PlayerChoice, Decision]], people: Collection[Side], budget: Budget
) -> tuple[list[Verdict], Verdict | None]:
    """The mistakes, the dearest first, and the best move. The choices of `people` are looked at first."""

    def weight(suspect: _Suspect) -> float:
        return 1.0 if suspect.choice.side in people else 0.2

    def suspicion(suspect: _Suspect) -> float:
        return weight(suspect) * suspect.drop / suspect.least_cost

    suspects = [_Suspect(*each) for each in choices]
    suspects.sort(key=lambda each: -weight(each) * each.stake)
    for suspect in suspects:
        if budget.used < _FIRST_LOOK and suspect.chance >= _LEAST_GAP_WHEN_LOSING:
            suspect.look(budget)
    suspects = [suspect for suspect in suspects if suspect.drops]
    for suspect in sorted(suspects, key=suspicion, reverse=True)[: len(suspects) // 2]:
        if budget.used < _SECOND_LOOK:
            suspect.look(budget)
    suspects.sort(key=suspicion, reverse=True)
    own = [suspect for suspect in suspects if suspect.choice.side in people]
    mistakes = _mistakes(own, budget, _MISTAKES)
    faulty = {_player_turn(each.choice) for each in mistakes}
    best = _best_move([suspect for suspect in own if _player_turn(suspect.choice) not in faulty], budget)
    mistakes += _mistakes([suspect for suspect in suspects if suspect not in own], budget, _LAST_START)
    return sorted(mistakes, key=lambda each: -each.gap), best


def _player_turn(choice: PlayerChoice) -> tuple[int, Side]:
    return choice.view.turn, choice.side


def _mistakes(suspects: Sequence[_Suspect], budget: Budget, until: float) -> list[Verdict]:
    return [
        verdict
        for each in suspects
        if budget.used < until
        and (verdict := find_mistake(each.choice, each.decision, each.least_cost, budget))
    ]


def _best_move(suspects: Sequence[_Suspect], budget: Budget) -> Verdict | None:
    """The better of one Action phase's and one Combat phase's, each the likeliest that shows a gain."""
    active = [suspect for suspect in suspects if suspect.choice.commands != (EndPhase(),)]
    active.sort(key=lambda each: each.drop - each.stake)
    found = []
    for phase, tries in _BEST_MOVE_TRIES.items():
        for count, suspect in enumerate([s for s in active if s.decision.kind == phase][:tries]):
            if count and budget.used == 1:
                break
            if verdict := _gain(suspect, budget):
                found.append(verdict)
                break
    return max(found, key=lambda each: each.gap, default=None)


def _gain(suspect: _Suspect, budget: Budget) -> Verdict | None:
    # The phase ends with it, or it would get the credit for what Normal does next.
    comparison = Comparison(suspect.decision, (EndPhase(),), (*suspect.choice.commands, EndPhase()))
    if not comparison.shows_a_gap(_LEAST_GAP, budget, _ALLOWANCE):
        return None
    reasons = reasons_for(comparison, is_praise=True)
    return Verdict(suspect.choice, comparison.chances, (EndPhase(),), reasons) if reasons else None
