"""5 What each hex costs whom, in half MP, and where armor may go (12.1.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Final, Literal, get_args

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import COUNTERS, HIDDEN, Counter
from redwinter.engine.board.hexes import NEIGHBOURS, NOWHERE, TABLE_SIZE, Hex
from redwinter.engine.board.terrain import ROAD_LINKS, TERRAIN
from redwinter.engine.options import AEROSANI, MINED_ICE, OBSTACLES, OFF_ROAD_ARMOR, TANK_HUNTERS, THICK_ICE
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import aerosani, obstacles, off_road_armor, thick_ice
from redwinter.engine.state import State, Unit

Footing = Literal["foot", "skis", "tank", "armored_car", "sled"]

MP: Final = {name: round(2 * cost) for name, cost in CHARTS.movement.items()}
_OVERRUN: Final = {name: round(2 * cost) for name, cost in CHARTS.overrun.items()}


@dataclass(frozen=True, slots=True, eq=False)
class Cost:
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
    if counter.kind == "aerosani":
        return "sled"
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
    return _table(mix, state.config.armor_rules)


def onward_table(state: State, units: Sequence[Unit]) -> CostTable:
    """For a move or an advance: no way leads on from an obstacle that the units enter (H2)."""
    if not (halts := obstacles.halting_hexes(state, units)):
        return cost_table(state, units)
    mix = sum({_BITS[unit.counter.id] for unit in units})
    return _with_halts(mix, state.config.armor_rules, tuple([h for h in halts if h != units[0].hex]))


@lru_cache(maxsize=256)
def _with_halts(mix: int, armor_rules: frozenset[str], halts: tuple[Hex, ...]) -> CostTable:
    return tuple({} if h in halts else ways for h, ways in enumerate(_table(mix, armor_rules)))


def footing_table(footing: Footing, armor_rules: frozenset[str]) -> CostTable:
    """`armor_rules` are a GameConfig's."""
    return _table(1 << _FOOTINGS.index(footing), armor_rules)


def ground_cost(footing: Footing, hex_: Hex) -> int:
    terrain = TERRAIN[hex_]
    return MP["lake_on_skis" if terrain == "lake" and footing == "skis" else terrain]


def open_hexes(state: State, units: Sequence[Unit]) -> frozenset[Hex]:
    """The hexes that the scenario and the house rules let all of these units enter."""
    hexes, tethers = state.config.sides[units[0].side].open_hexes, state.config.tethers
    for unit in units:
        if (id_ := unit.parent or unit.id) in tethers:
            hexes &= tethers[id_]
    return _left_open(state, units, hexes) if state.config.house_rules else hexes


def _left_open(state: State, units: Sequence[Unit], hexes: frozenset[Hex]) -> frozenset[Hex]:
    if any("jammed" in unit.marks for unit in units):  # H7
        return frozenset()
    teeth = state.house.teeth if obstacles.is_kept_out_by_teeth(units) else NOWHERE
    return _without(hexes, (state.house.open_water, teeth))


@lru_cache(maxsize=64)
def _without(hexes: frozenset[Hex], closed: tuple[Hex, ...]) -> frozenset[Hex]:
    return hexes.difference(closed)


def why_house_rules_close(state: State, units: Sequence[Unit], here: Hex, there: Hex) -> Refusal | None:
    if jammed := next((unit for unit in units if "jammed" in unit.marks), None):
        return Refusal(TANK_HUNTERS, "tracks_jammed", unit=jammed.id)
    if here != units[0].hex and here in obstacles.halting_hexes(state, units):
        return Refusal(OBSTACLES, "obstacle_halts", hex=here)
    if there == state.house.open_water:
        return Refusal(MINED_ICE, "open_water", hex=there)
    if there == state.house.teeth and obstacles.is_kept_out_by_teeth(units):
        return Refusal(OBSTACLES, "teeth_bar_the_way", hex=there)
    if there not in aerosani.GROUND and any(unit.counter.kind == "aerosani" for unit in units):
        return Refusal(AEROSANI, "sled_off_ice", hex=there)
    return None


def can_stand_in(state: State, units: Sequence[Unit], hex_: Hex) -> bool:
    """The hex is open to these units, and some way leads them into it."""
    ways = cost_table(state, units)
    return hex_ in open_hexes(state, units) and any(hex_ in ways[h] for h in ways[hex_])


@cache
def _table(mix: int, armor_rules: frozenset[str]) -> CostTable:
    """`mix` has a bit for each footing in the stack."""
    footings = {footing: 1 << n for n, footing in enumerate(_FOOTINGS) if mix >> n & 1}
    if len(footings) == 1:
        (footing,) = footings
        return tuple(
            {b: cost for b in NEIGHBOURS[a] if (cost := _cost(footing, a, b, armor_rules))}
            for a in range(TABLE_SIZE)
        )
    tables = [_table(bit, armor_rules) for bit in footings.values()]
    armor_alone = footings.keys() <= {"tank", "armored_car"}
    mixed = []
    for ways in zip(*tables, strict=True):
        open_to_all = [b for b in ways[-1] if all(b in each for each in ways)]
        mixed.append({b: _dearest(armor_alone, *[each[b] for each in ways]) for b in open_to_all})
    return tuple(mixed)


@cache
def _dearest(armor_alone: bool, *costs: Cost) -> Cost:
    into_zone = max(c.into_zone for c in costs)
    # Only a stack of armor alone overruns (12.1.2).
    assault = max(c.assault for c in costs) if armor_alone else into_zone + MP["assault"]
    return _shared(max(c.clear for c in costs), into_zone, assault)


def _cost(footing: Footing, a: Hex, b: Hex, armor_rules: frozenset[str]) -> Cost | None:
    ground, road = ground_cost(footing, b), ROAD_LINKS[a].get(b)
    if footing in ("foot", "skis"):
        return _shared(MP["road"] if road else ground, ground, ground + MP["assault"])
    if footing == "sled":
        return _shared(*(aerosani.COST,) * 3) if b in aerosani.GROUND else None
    village = TERRAIN[b] == "village"
    if road:
        rate = f"secondary_road_{footing}" if road == "secondary" else "road"
        if village:
            return _shared(min(MP[rate], ground), ground, min(_OVERRUN[rate], ground + MP["assault"]))
        return _shared(MP[rate], ground, _OVERRUN[rate])
    if THICK_ICE in armor_rules and (by_ice := thick_ice.armor_cost(a, b, ground)):
        ground = by_ice
    elif OFF_ROAD_ARMOR in armor_rules and TERRAIN[b] != "lake":
        ground += off_road_armor.surcharge(footing == "tank", b)
    elif not (village or (TERRAIN[a] == "village" and ROAD_LINKS[b])):
        return None
    return _shared(ground, ground, ground + MP["assault"])
