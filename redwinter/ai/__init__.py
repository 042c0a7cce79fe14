"""Computer players. docs/opponent.md says how they work and how well they play."""

from redwinter.ai.advice import Advice, Player
from redwinter.ai.player import make_player
from redwinter.levels import LEVELS

__all__ = ["LEVELS", "Advice", "Player", "make_player"]
