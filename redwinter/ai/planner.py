"""The planning player: it hands each kind of decision to the part that knows it."""

from collections.abc import Callable
from random import Random
from typing import Final

from redwinter.ai import reactions
from redwinter.ai.action import ActionPlan, press_on
from redwinter.ai.advice import Advice, Player
from redwinter.ai.combat import CombatPlan, defensive_support
from redwinter.ai.deployment import set_up
from redwinter.ai.special_actions import choose_stance, opening_move
from redwinter.ai.strategy import Strategy
from redwinter.ai.weights import Weights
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
    "support": lambda decision, strategy, _: defensive_support(decision, strategy),
}
_BY_DEFAULT: Final = {
    "friction_fire": "Direct fire costs nothing, but a mortar is better kept for support.",
    "lmgs": "The LMGs are of most use at once.",
    "under_fire": "A few hexes are not worth a step.",
}


class Planner(Player):
    """What it remembers only saves thinking: each part checks that it still fits the position."""

    def __init__(self, weights: Weights, seed: int) -> None:
        self._weights, self._rng = weights, Random(seed)
        self._moment: tuple[object, ...] = ()
        self._strategy: Strategy | None = None
        self._plan: ActionPlan | None = None
        self._combat_plan: CombatPlan | None = None

    def advise(self, decision: Decision) -> Advice:
        if decision.kind == "dice":
            return Advice(decision.sample(self._rng), "A fair roll.")
        if decision.kind == "setup":
            return set_up(decision, self._weights, self._rng)
        if decision.kind == "action":
            return self._act(decision)
        if decision.kind == "combat":
            strategy = self._think(decision)
            if not (self._combat_plan and self._combat_plan.fits(decision.view)):
                self._combat_plan = CombatPlan(decision.view, strategy)
            return self._combat_plan.next_step(decision)
        if react := _REACTIONS.get(decision.kind):
            return react(decision, self._think(decision), self._rng)
        return Advice(decision.default, _BY_DEFAULT.get(decision.kind, "The usual choice."))

    def _think(self, decision: Decision) -> Strategy:
        """One strategy serves for a player-turn."""
        view = decision.view
        moment = (view.config, decision.side, view.turn, view.last_turn, view.phasing, view.phase == "reset")
        if self._strategy is None or moment != self._moment:
            self._moment = moment
            self._strategy = Strategy(view, decision.side, self._weights, self._strategy)
            self._plan = self._combat_plan = None
        return self._strategy

    def _act(self, decision: Decision) -> Advice:
        view, strategy, rng = decision.view, self._think(decision), self._rng
        if advice := press_on(decision, strategy, rng) or opening_move(decision, strategy, rng):
            return advice
        if not (self._plan and self._plan.fits(view)):
            self._plan = ActionPlan(view, strategy, rng, self._plan)
        return self._plan.next_step(decision)
