"""A game's result, in the words that every screen and the report use."""

from redwinter.engine.queries.counters import Side


def verdict(winner: Side | None, grade: str, draw: str = "A draw") -> str:
    """Such as "Soviet minor victory"."""
    return " ".join(filter(None, (winner.title(), grade, "victory"))) if winner else draw
