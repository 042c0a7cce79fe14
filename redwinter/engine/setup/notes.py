"""Where the Finns may put the mine and the obstacles of H1 and H2, and a guess at where they did."""

from functools import lru_cache
from random import Random
from typing import Final

from redwinter.engine.board.hexes import NOWHERE, Hex, within
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.config import GameConfig
from redwinter.engine.rules.mined_ice import LEAST_UNITS
from redwinter.engine.rules.obstacles import TEETH_GROUND, WIRE_GROUND
from redwinter.engine.setup.requirements import Setup
from redwinter.engine.state import HouseNote, Mine, Shot, State

GROUND_FOR: Final[dict[HouseNote, frozenset[Hex]]] = {
    "mine": LAKE,
    "wire": WIRE_GROUND,
    "teeth": TEETH_GROUND,
}


def hexes_to_note(state: State, kind: HouseNote) -> frozenset[Hex]:
    """In play, and where no Soviet unit is, is next to, or may set up. A barrage goes anywhere in play."""
    if kind == "barrages":
        return state.config.hexes
    return (GROUND_FOR[kind] & _beyond_soviet_setup(state.config)) - within(1, state.stacks["soviet"])


@lru_cache(maxsize=4)
def _beyond_soviet_setup(config: GameConfig) -> frozenset[Hex]:
    groups = Setup.facing(config, "soviet", {}).groups
    return config.hexes.difference(*(g.hexes for g in groups if g.units and not g.line.stacked_with))


def guess_noted_hexes(view: State, rng: Random) -> State:
    """The Soviets' view with a hex drawn for each that is noted: a barrage's near their own units."""
    house, soviets = view.house, view.stacks["soviet"].keys()

    def draw(kind: HouseNote, count: int) -> list[Hex]:
        hexes = (GROUND_FOR[kind] & _beyond_soviet_setup(view.config)) - {*soviets, *house.found_wire}
        return sorted(rng.sample(sorted(hexes), min(count, len(hexes))))

    if house.mine and house.mine.hex == NOWHERE:
        house = house._replace(
            mine=next((Mine(h, rng.choice(LEAST_UNITS[:3])) for h in draw("mine", 1)), None)
        )
    if NOWHERE in house.hidden_wire:
        house = house._replace(hidden_wire=tuple(draw("wire", len(house.hidden_wire))))
    targets = sorted(within(1, soviets) & view.config.hexes or view.config.hexes)
    state = view.copy()
    state.house = house._replace(
        barrages=tuple([Shot(s.unit, s.target or rng.choice(targets)) for s in house.barrages])
    )
    return state
