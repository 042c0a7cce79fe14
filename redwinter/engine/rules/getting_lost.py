"""20.5 Getting lost in the woods."""

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NEIGHBOURS, Hex
from redwinter.engine.board.terrain import ROAD_LINKS, TERRAIN
from redwinter.engine.rules.modifiers import table_factors
from redwinter.engine.state import Factor, State


def is_trackless(state: State, movers: tuple[str, ...], hex_: Hex) -> bool:
    """Forest or suo with no road, village, lake or other unit in it or next to it."""
    return not any(
        ROAD_LINKS[h]
        or TERRAIN[h] in ("village", "lake")
        or any(u.id not in movers for u in state.units_at(h))
        for h in (hex_, *NEIGHBOURS[hex_])
    )


def lost_modifiers(state: State, side: Side) -> tuple[Factor, ...]:
    lines = (
        ("Finnish", "finnish", side == "finnish"),
        (state.light, "night" if state.is_night else "poor_light", state.light != "day"),
    )
    return table_factors(CHARTS.lost, "20.5", lines)
