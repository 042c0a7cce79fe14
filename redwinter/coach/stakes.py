"""What a scenario's victory terms put on each hex and each unit."""

from functools import lru_cache

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.position import GameConfig, State, Unit
from redwinter.engine.queries.scenarios import area
from redwinter.engine.queries.victory import loss_vps, share_of


@lru_cache(maxsize=32)
def victory_hexes(config: GameConfig) -> dict[Hex, float]:
    """Each with how much it matters, from 0 to 1: its objective's share of the VPs, or of a win."""
    victory = config.scenario.victory
    worths = [(area(o.area), max(o.all, o.any, o.each * len(area(o.area)))) for o in victory.objectives]
    total = sum(abs(vps) for _, vps in worths) or 1
    shares = [(hexes, abs(vps) / total) for hexes, vps in worths]
    parts = [area(part) for win in victory.wins for part in (win.controls, win.occupies, win.no_enemy_in)]
    shares += [(hexes, min(1, 2 / len(hexes))) for hexes in parts if hexes]
    every = sorted({h for hexes, _ in shares for h in hexes})
    return {h: min(1, sum(share for hexes, share in shares if h in hexes)) for h in every}


def kills_decide(state: State, unit: Unit) -> bool:
    """Its death counts toward an enemy win by kills."""
    wins = state.config.scenario.victory.wins
    return any(win.kills and win.side != unit.side and share_of(state, unit.id, win.units) for win in wins)


def unit_vps(state: State, unit: Unit) -> tuple[float, float]:
    """What the enemy scores if it ends the game reduced, and if dead."""
    known = _vps_by_unit(state.config)
    if (key := (unit.id, unit.parent)) not in known:
        awards = [a for a in state.config.scenario.victory.losses if a.side != unit.side]
        worths = [(share_of(state, unit.id, a.units), *loss_vps(a, unit)) for a in awards]
        known[key] = sum(s * reduced for s, reduced, _ in worths), sum(s * dead for s, _, dead in worths)
    return known[key]


@lru_cache(maxsize=32)
def _vps_by_unit(config: GameConfig) -> dict[tuple[str, str], tuple[float, float]]:
    return {}
