"""H9 Snow suits."""


def soviet_sight(limit: int) -> int:
    """Of a Finnish unit, on a turn with this limit."""
    return max(1, limit - 1)
