"""The players, by name."""

from random import Random

from redwinter.ai.advice import Advice, Player
from redwinter.ai.planner import Planner
from redwinter.ai.weights import LEVEL_WEIGHTS
from redwinter.engine import Decision
from redwinter.levels import LEVELS


class RandomPlayer(Player):
    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def advise(self, decision: Decision) -> Advice:
        return Advice(decision.sample(self._rng), "Chosen at random.")


def make_player(who: str, seed: int = 0) -> Player:
    """`who` is one of LEVELS. The seed is the player's own, and has nothing to do with the dice."""
    if who not in LEVELS:
        raise ValueError(f"there is no computer player {who!r}; choose from {', '.join(LEVELS)}")
    return RandomPlayer(seed) if who == "random" else Planner(LEVEL_WEIGHTS[who], seed)
