"""Who can hold a side, as the screens name them."""

from redwinter.storage.match import Who

PLAYERS: dict[Who, str] = {
    "human": "Human",
    "easy": "Easy",
    "normal": "Normal",
    "hard": "Hard",
    "random": "Random",
}
