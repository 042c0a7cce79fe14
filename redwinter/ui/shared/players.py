"""Who can hold a side, as the screens name them."""

from redwinter.levels import LADDER
from redwinter.storage.match import Who

PLAYERS: dict[Who, str] = {"human": "Human", **{level: level.title() for level in LADDER}, "random": "Random"}
