"""5 What each hex costs whom, in half MP, and where armor may go (12.1.3)."""

from collections.abc import Sequence
from functools import cache
from typing import Final, Literal, NamedTuple, get_args

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import COUNTERS, HIDDEN, Counter
from redwinter.engine.board.hexes import NEIGHBOURS, TABLE_SIZE, Hex
from redwinter.engine.board.terrain import ROAD_LINKS, TERRAIN
from redwinter.engine.options import OFF_ROAD_ARMOR
from redwinter.engine.rules import off_road_armor
from redwinter.engine.state import State, Unit

Footing = Literal["foot", "skis", "tank", "armored_car"]

MP: Final = {name: round(2 * cost) for name, cost in CHARTS.movement.items()}
_OVERRUN: Final = {name: round(2 * cost) for name, cost in CHARTS.overrun.items()}


class Cost(NamedTuple):
    clear: int
    into_zone: int
    """The road rate never applies into an eZOC (5.3)."""
    assault: int


_shared = cache(Cost)  # a few dozen costs serve all the tables' hexsides

CostTable = tuple[dict[Hex, Cost], ...]
"""For each hex, the neighbours that may be entered from it."""


def _footing(counter: Counter) -> Footing:
    if counter.is_armor:
        return "tank" if counter.kind == "tank" else "armored_car"
    on_skis = counter.side == "finnish" and counter.kind not in ("at_gun", "field_kitchen")  # 4.4
    return "skis" if on_skis else "foot"


FOOTING: Final[dict[str, Footing]] = {c.id: _footing(c) for c in COUNTERS.values()} | {HIDDEN: "foot"}
"""By the id of a unit's counter."""


_FOOTINGS: Final[tuple[Footing, ...]] = get_args(Footing)
_BITS: Final = {id_: 1 << _FOOTINGS.index(footing) for id_, footing in FOOTING.items()}


def cost_table(state: State, units: Sequence[Unit]) -> CostTable:
    """A stack pays its dearest member's cost, and goes only where all may (6.1)."""
    mix = 0
    for unit in units:
        mix |= _BITS[unit.counter.id]
    return _table(mix, OFF_ROAD_ARMOR in state.config.options)


def footing_table(footing: Footing, off_road: bool) -> CostTable:
    """`off_road` is whether 20.9 is in use."""
    return _table(1 << _FOOTINGS.index(footing), off_road)


def ground_cost(footing: Footing, hex_: Hex) -> int:
    terrain = TERRAIN[hex_]
    return MP["lake_on_skis" if terrain == "lake" and footing == "skis" else terrain]


def open_hexes(state: State, units: Sequence[Unit]) -> frozenset[Hex]:
    """The hexes that the scenario lets all of these units enter."""
    hexes, tethers = state.config.sides[units[0].side].open_hexes, state.config.tethers
    for unit in units:
        if (id_ := unit.parent or unit.id) in tethers:
            hexes &= tethers[id_]
    return hexes


@cache
def _table(mix: int, off_road: bool) -> CostTable:
    """`mix` has a bit for each footing in the stack."""
    footings = {footing: 1 << n for n, footing in enumerate(_FOOTINGS) if mix >> n & 1}
    if len(footings) == 1:
        (footing,) = footings
        return tuple(
            {b: cost for b in NEIGHBOURS[a] if (cost := _cost(footing, a, b, off_road))}
            for a in range(TABLE_SIZE)
        )
    tables = [_table(bit, off_road) for bit in footings.values()]
    armor_alone = footings.keys() <= {"tank", "armored_car"}

    def dearest(costs: list[Cost]) -> Cost:
        into_zone = max(c.into_zone for c in costs)
        # Only a stack of armor alone overruns (12.1.2).
        assault = max(c.assault for c in costs) if armor_alone else into_zone + MP["assault"]
        return _shared(max(c.clear for c in costs), into_zone, assault)

    return tuple(
        {b: dearest([t[a][b] for t in tables]) for b in tables[-1][a] if all(b in t[a] for t in tables)}
        for a in range(TABLE_SIZE)
    )


def _cost(footing: Footing, a: Hex, b: Hex, off_road: bool) -> Cost | None:
    ground, road = ground_cost(footing, b), ROAD_LINKS[a].get(b)
    if footing in ("foot", "skis"):
        return _shared(MP["road"] if road else ground, ground, ground + MP["assault"])
    village = TERRAIN[b] == "village"
    if road:
        rate = f"secondary_road_{footing}" if road == "secondary" else "road"
        if village:
            return _shared(min(MP[rate], ground), ground, min(_OVERRUN[rate], ground + MP["assault"]))
        return _shared(MP[rate], ground, _OVERRUN[rate])
    if off_road and TERRAIN[b] != "lake":
        ground += off_road_armor.surcharge(footing == "tank", b)
    elif not (village or (TERRAIN[a] == "village" and ROAD_LINKS[b])):
        return None
    return _shared(ground, ground, ground + MP["assault"])
