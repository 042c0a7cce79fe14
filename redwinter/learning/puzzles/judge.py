"""The exact chance that a plan reaches a puzzle's goal.

Every roll is followed on a fork of the real game. The enemy picks whatever is worst for the player, among
the orders of the puzzle's reply and in the small decisions of a fight. The player's own small decisions are
made as well as they can be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from redwinter.engine import (
    Advance,
    Command,
    Decision,
    EndPhase,
    EnterDice,
    Game,
    Retreat,
    Scenario,
    Support,
    TakeLosses,
)
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.chances import TWO_DICE
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.decisions import DiceDetails, SupportDetails
from redwinter.engine.queries.history import decision_to_json
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import area
from redwinter.learning.puzzles.format import PuzzleTerms
from redwinter.learning.puzzles.orders import PHASES, Plan, commands_for, phase_of

MAX_POSITIONS: Final = 30_000
_ROLLS: Final = {
    1: [(EnterDice((pips,)), 1 / 6) for pips in range(1, 7)],
    2: [(EnterDice((total // 2, total - total // 2)), ways / 36) for total, ways in TWO_DICE.items()],
}
_SAME: Final = 1e-9


class TooManyPositions(Exception):
    def __str__(self) -> str:
        return f"judging it takes more than the limit of {MAX_POSITIONS:,} positions"


@dataclass(frozen=True)
class Puzzle:
    scenario: Scenario
    terms: PuzzleTerms

    @property
    def side(self) -> Side:
        return self.scenario.first_player

    def is_passed_by(self, chance: float) -> bool:
        """As the player reads it, in whole percent."""
        return percent(chance) >= self.terms.needs

    def new_game(self, seed: int = 0) -> Game:
        """At the player's first decision."""
        game = Game.new(self.scenario, seed)
        while (decision := game.decision) and decision.kind == "setup":
            game.submit(decision.default)
        return game

    @property
    def named_plans(self) -> list[tuple[str, Plan]]:
        """Each wrong plan, then the answer."""
        return [
            *((wrong.name, wrong.orders) for wrong in self.terms.mistakes),
            ("The answer", self.terms.solution),
        ]


def percent(chance: float) -> int:
    """Only what is certain, either way, is 0 or 100."""
    return max(int(chance > _SAME), min(round(chance * 100), 100 - (chance < 1 - _SAME)))


class OrdersLeft(NamedTuple):
    plan: Plan
    reply: Plan


class Judge:
    """An order that the dice have made impossible is left out. Raises TooManyPositions.

    It remembers the positions that it has met, which speeds up further questions about the same game.
    """

    def __init__(self, puzzle: Puzzle, start: Game | None = None) -> None:
        self._puzzle, self._start = puzzle, self._fork(start or puzzle.new_game())
        self._known: dict[object, list[tuple[State, object, float]]] = {}
        self._positions = 0
        self.given: set[Plan] = set()
        """For each of the player's orders that was ever carried out, the rest of the plan after it."""

    def chance(self, plan: Plan) -> float:
        self._positions = 0
        return self._worth(self._start, OrdersLeft(plan, self._puzzle.terms.reply))

    def best(self, game: Game, left: OrdersLeft) -> tuple[Command, OrdersLeft]:
        """What the side that must decide does in this game."""
        assert game.decision
        self._positions = 0
        choices = list(self._choices(game.decision, left))
        return choices[0] if len(choices) == 1 else self._choose(self._fork(game), iter(choices))[1]

    @staticmethod
    def _fork(game: Game) -> Game:
        fork = game.fork()
        fork.own_dice = True
        return fork

    def _after(self, game: Game, command: Command, left: OrdersLeft) -> float:
        self._positions += 1
        if self._positions > MAX_POSITIONS:
            raise TooManyPositions
        fork = game.fork()
        fork.submit(command)
        return self._worth(fork, left)

    def _worth(self, game: Game, left: OrdersLeft) -> float:
        if not (decision := game.decision):
            return float(game.outcome is not None and game.outcome.winner == self._puzzle.side)
        # Many rolls lead to one position. The key only sorts them; equal views and steps make them the same.
        view, steps = decision.view, decision_to_json(decision)["steps"]
        units = tuple((u.id, u.hex, u.reduced) for u in view.units.values() if u.hex)
        alike = self._known.setdefault((left, decision.kind, view.fight, units), [])
        for other, other_steps, worth in alike:
            if other_steps == steps and other == view:
                return worth
        if isinstance(details := decision.details, DiceDetails):
            worth = sum(share * self._after(game, roll, left) for roll, share in _ROLLS[details.count])
        else:
            worth = self._choose(game, self._choices(decision, left))[0]
        alike.append((view, steps, worth))
        return worth

    def _choose(
        self, game: Game, choices: Iterator[tuple[Command, OrdersLeft]]
    ) -> tuple[float, tuple[Command, OrdersLeft]]:
        """The first of the best, and the player's chance after it."""
        ideal = float(game.decision is not None and game.decision.side == self._puzzle.side)
        first = next(choices)
        best = self._after(game, *first), first
        while abs(best[0] - ideal) > _SAME and (choice := next(choices, None)):
            worth = self._after(game, *choice)
            if abs(worth - ideal) < abs(best[0] - ideal) - _SAME:
                best = worth, choice
        return best

    def _choices(self, decision: Decision, left: OrdersLeft) -> Iterator[tuple[Command, OrdersLeft]]:
        if decision.kind not in PHASES:
            yield from ((command, left) for command in _small_choices(decision))
        elif decision.side == self._puzzle.side:
            command, rest = next(_next_orders(decision, left.plan))
            if not isinstance(command, EndPhase):
                self.given.add(rest)
            yield command, left._replace(plan=rest)
        else:
            yield from ((c, left._replace(reply=rest)) for c, rest in _next_orders(decision, left.reply))


def _next_orders(decision: Decision, plan: Plan) -> Iterator[tuple[Command, Plan]]:
    """Each way to go on within this phase, then its end; and the orders that would be left."""
    phase = PHASES.index(decision.kind)
    while plan and phase_of(plan[0]) <= phase:
        order, plan = plan[0], plan[1:]
        if phase_of(order) == phase:
            yield from ((command, plan) for command in commands_for(order, decision))
    yield EndPhase(), plan


def _small_choices(decision: Decision) -> Iterator[Command]:
    """Those that can matter. Units retreat and advance in the groups that the default takes."""
    view, default = decision.view, decision.default
    if isinstance(details := decision.details, SupportDetails):
        yield from (_volley(decision, details, h) for h in dict.fromkeys(s.target for s in details.shots))
    elif isinstance(default, TakeLosses):
        yield from _distinct_losses(decision)
    elif isinstance(default, Retreat):
        yield default
        if not (view.fight and view.fight.side == decision.side):  # beaten attackers go the default way
            yield from (
                c for c in decision.options[1:] if isinstance(c, Retreat) and c.units == default.units
            )
    elif isinstance(default, Advance):
        yield default
        victory = view.config.scenario.victory
        goals = [*(o.area for o in victory.objectives), *(w.occupies + w.controls for w in victory.wins)]
        named = {hex_ for goal in goals for hex_ in area(goal)}
        for c in decision.options[1:]:
            if not isinstance(c, Advance) or (c.units == default.units and c.path[-1] in named):
                yield c
    else:
        yield from decision.options


def _volley(decision: Decision, details: SupportDetails, target: Hex) -> Support:
    """Everyone fires: at this hex if he can."""
    volley = Support(())
    for shot in sorted(details.shots, key=lambda shot: shot.target != target):
        if not decision.refusal(more := Support((*volley.shots, shot))):
            volley = more
    return volley


def _distinct_losses(decision: Decision) -> list[Command]:
    """Ways to pay that differ only in which of two like units suffers are one."""
    ways: dict[object, Command] = {}
    for way in decision.options:
        assert isinstance(way, TakeLosses)
        hit = decision.view.named(tuple(dict.fromkeys(way.steps)))
        steps = sorted((u.hex, u.counter.kind, u.cs, u.steps, way.steps.count(u.id)) for u in hit)
        ways.setdefault((tuple(steps), way.retreat, way.stay), way)
    return list(ways.values())
