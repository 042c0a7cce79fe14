"""The names of the computer's levels, for those who list them without loading a player."""

from typing import Final, Literal, get_args

ComputerLevel = Literal["random", "beginner", "easy", "normal", "hard"]
LEVELS: Final[tuple[ComputerLevel, ...]] = get_args(ComputerLevel)
"""The weakest first."""
LADDER: Final = LEVELS[1:]
"""Those that play to win."""
