"""The planning player: it hands each kind of decision to the part that knows it."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Final

from redwinter.ai import reactions
from redwinter.ai.action import ActionPlan, press_on
from redwinter.ai.advice import Advice, Player
from redwinter.ai.combat import CombatPlan, defensive_support
from redwinter.ai.day_plan import DayPlan, describe_plan
from redwinter.ai.deployment import set_up
from redwinter.ai.house_notes import NOTES
from redwinter.ai.lookahead import Candidate, choose_plan
from redwinter.ai.postures import FACTORS, Factors, posture_of
from redwinter.ai.special_actions import choose_stance, opening_move
from redwinter.ai.strategy import Strategy
from redwinter.ai.weights import Weights, hasty, scaled
from redwinter.engine import Decision

_REACTIONS: Final[dict[str, Callable[[Decision, Strategy, Random], Advice]]] = {
    "advance": reactions.advance,
    "anti_tank": reactions.fire_at_armor,
    "displace": reactions.displace,
    "losses": reactions.pay_losses,
    "park": reactions.take_park,
    "reset": reactions.reset,
    "retreat": reactions.retreat,
    "stance": lambda decision, strategy, _: choose_stance(decision, strategy),
    "stray_fire": reactions.direct_stray_fire,
    **NOTES,
    "support": lambda decision, strategy, _: defensive_support(decision, strategy),
}
_BY_DEFAULT: Final = {
    "friction_fire": "Direct fire costs nothing, but a mortar is better kept for support.",
    "lmgs": "The LMGs are of most use at once.",
    "under_fire": "A few hexes are not worth a step.",
}


class Planner(Player):
    """What it remembers only saves thinking: each part checks that it still fits the position."""

    def __init__(self, weights: Weights, seed: int, factors: Factors = FACTORS) -> None:
        self._weights, self._factors, self._rng = weights, factors, Random(seed)
        self._moment: tuple[object, ...] = ()
        self._strategy: Strategy | None = None
        self._day_plan: DayPlan | None = None
        self._plan: ActionPlan | None = None
        self._combat_plan: CombatPlan | None = None

    def advise(self, decision: Decision) -> Advice:
        if decision.kind == "dice":
            return Advice(decision.sample(self._rng), "A fair roll.")
        if decision.kind == "setup":
            return set_up(decision, self._weights_for(decision), self._rng)
        if decision.kind == "action":
            strategy = self._think(decision)
            plan = self._day_plan = self._day_plan or describe_plan(decision.view, strategy)
            return self._act(decision, strategy)._replace(plan=plan.text, arrows=plan.arrows)
        if decision.kind == "combat":
            strategy = self._think(decision)
            if not (self._combat_plan and self._combat_plan.fits(decision.view)):
                self._combat_plan = CombatPlan(decision.view, strategy)
            return self._combat_plan.next_step(decision)
        if react := _REACTIONS.get(decision.kind):
            return react(decision, self._think(decision), self._rng)
        return Advice(decision.default, _BY_DEFAULT.get(decision.kind, "The usual choice."))

    def _weights_for(self, decision: Decision) -> Weights:
        view = decision.view
        weights = self._weights
        if weights.adapts:
            weights = scaled(weights, self._factors[posture_of(view, decision.side)])
        is_opening = view.turn == view.config.scenario.first_turn
        return replace(weights, blur=max(weights.blur, weights.variety)) if is_opening else weights

    def _think(self, decision: Decision) -> Strategy:
        """One strategy serves for a player-turn."""
        view = decision.view
        moment = (view.config, decision.side, view.turn, view.last_turn, view.phasing, view.phase == "reset")
        if self._strategy is None or moment != self._moment:
            self._moment = moment
            self._strategy = Strategy(view, decision.side, self._weights_for(decision), self._strategy)
            self._plan = self._combat_plan = self._day_plan = None
        return self._strategy

    def _act(self, decision: Decision, strategy: Strategy) -> Advice:
        view, rng = decision.view, self._rng
        if advice := press_on(decision, strategy, rng) or opening_move(decision, strategy, rng):
            return advice
        if self._plan is None:
            chosen = choose_plan(decision, strategy, rng, self._opponents)
            self._strategy, self._plan = chosen.strategy, chosen.plan
            if chosen.first:
                return chosen.first
        elif not self._plan.fits(view):
            self._plan = ActionPlan(view, strategy, rng, self._plan)
        return self._plan.next_step(decision)

    def _opponents(self, candidate: Candidate, seed: int) -> tuple[Player, Player]:
        ours, theirs = (Planner(hasty(self._weights), seed, self._factors) for _ in range(2))
        ours._moment, ours._strategy, ours._plan = self._moment, candidate.strategy.hasty(), candidate.plan
        return ours, theirs
