"""13.1 Reinforcements, 12.1.4 committing armor and 12.8 the Provisional Company."""

from operator import itemgetter

from redwinter.engine.board.counters import ARMOR, COUNTERS, ENEMY, PAJARI, PROVISIONAL_COMPANY, Side
from redwinter.engine.board.hexes import COMPASS, NOWHERE, Hex, disc, distance, parse_hex
from redwinter.engine.board.terrain import LAKE, PLACES, ROAD_LINKS, TERRAIN
from redwinter.engine.board.track import TURNS, armor_price
from redwinter.engine.options import THICK_ICE
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import aerosani, thick_ice
from redwinter.engine.rules.stacking import may_stack
from redwinter.engine.rules.supply import is_in_supply
from redwinter.engine.rules.terrain_costs import FOOTING, MP, ground_cost, open_hexes
from redwinter.engine.scenario.format import Reinforcement
from redwinter.engine.state import Arrival, State, Unit

_UNITS_OF = {side: itemgetter(*(c.id for c in COUNTERS.values() if c.side == side)) for side in ENEMY}


def source_arrival(state: State, side: Side, turn: int) -> Arrival:
    return Arrival(turn, state.config.sides[side].sources[0])


def arrival_of(state: State, id_: str, turn: int, listed: Reinforcement | None = None) -> Arrival:
    """A counter's place on the turn track, as printed or as the scenario lists it."""
    counter = COUNTERS[id_]
    if counter.kind == "artillery":
        return Arrival(turn)
    side_config = state.config.sides[counter.side]
    printed = counter.entry if counter.entry in side_config.open_hexes else side_config.sources[0]
    entry = parse_hex(listed.entry) if listed and listed.entry else printed
    cost = 2 * listed.entry_cost if listed and listed.entry_cost is not None else None
    return Arrival(turn, entry, cost, 2 * counter.entry_penalty)


def is_due(state: State, unit: Unit) -> bool:
    """A reinforcement for the map whose turn has come."""
    return unit.arrival is not None and unit.arrival.turn <= state.turn and unit.arrival.hex != NOWHERE


def due_units(state: State, side: Side) -> list[Unit]:
    turn, units = state.turn, _UNITS_OF[side](state.units)
    return [u for u in units if u.arrival is not None and u.arrival.turn <= turn and is_due(state, u)]


def entry_costs(state: State, unit: Unit, zone: bytearray) -> dict[Hex, int]:
    """The hexes by which a due reinforcement may enter, and the half MP that it pays for each."""
    arrival = unit.arrival
    if arrival is None:
        return {}
    allowed, enemy = open_hexes(state, (unit,)), state.stacks[ENEMY[unit.side]]
    costs: dict[Hex, int] = {}
    for h in _along_the_edge(state, arrival.hex) if arrival.diverted else (arrival.hex,):
        by_road = bool(ROAD_LINKS[h]) and (h == arrival.hex or unit.counter.is_armor)
        if h in enemy or h not in allowed:
            continue
        on_thick_ice = unit.counter.is_armor and h in LAKE and state.uses(THICK_ICE)
        if unit.counter.is_armor and not (by_road or on_thick_ice) and TERRAIN[h] != "village":
            continue
        if unit.counter.kind == "aerosani":
            costs |= {h: aerosani.COST} if h in aerosani.GROUND else {}
        elif arrival.cost is not None:
            costs[h] = arrival.cost
        elif on_thick_ice:
            costs[h] = thick_ice.COST
        elif by_road and not zone[h]:
            minor = unit.counter.is_armor and set(ROAD_LINKS[h].values()) == {"secondary"}
            costs[h] = MP[f"secondary_road_{unit.counter.kind}" if minor else "road"]
        else:
            costs[h] = ground_cost(FOOTING[unit.id], h)
    return costs


def _along_the_edge(state: State, entry: Hex) -> list[Hex]:
    """The hexes within 3 of an entry hex on the same edge, or on either edge at a corner."""

    def edges(h: Hex) -> set[int]:
        north, north_east, south_east, south, south_west, north_west = (n in in_play for n in COMPASS[h])
        sides = (north, north_east or south_east, south, south_west or north_west)
        return {compass for compass, goes_on in enumerate(sides) if not goes_on}

    in_play = state.config.hexes
    near = sorted(disc(entry, 3) & in_play)
    return [h for h in near if h == entry or edges(h) & edges(entry)]


def may_commit_armor(state: State, ids: tuple[str, ...]) -> Refusal | None:
    if state.phasing != "soviet" or not state.config.rules.armor_for_sale:
        return Refusal("12.1.4", "armor_not_for_sale")
    if armor_price(state.turn) is None:
        return Refusal("12.1.4", "armor_too_early")
    if state.has_acted:
        return Refusal("12.1.4", "armor_after_action")
    for id_ in ids:
        if id_ not in ARMOR or state.units[id_].status != "absent":
            return Refusal("12.1.4", "armor_not_in_reserve", unit=id_)
    return None


def has_company_to_raise(state: State) -> bool:
    """The phasing side may raise the Provisional Company, now or once its conditions are met (12.8)."""
    is_absent = state.units[PROVISIONAL_COMPANY].status == "absent"
    return state.phasing == "finnish" and state.config.rules.provisional_company and is_absent


def may_raise_company(state: State, hex_: Hex) -> Refusal | None:
    company, pajari = state.units[PROVISIONAL_COMPANY], state.units[PAJARI]
    if not has_company_to_raise(state):
        return Refusal("12.8", "no_provisional_company")
    if TURNS[state.turn].day < 9:
        return Refusal("12.8", "company_too_early")
    if "column_i_reached" not in state.facts:
        return Refusal("12.8", "column_i_not_reached")
    if not pajari.hex or distance(pajari.hex, PLACES["Lutikkamökki"][0]) > 4:
        return Refusal("12.8", "pajari_too_far")
    if "acted" in pajari.marks:
        return Refusal("12.8", "pajari_has_acted")
    if distance(pajari.hex, hex_) > 1 or hex_ not in open_hexes(state, (company,)):
        return Refusal("12.8", "company_not_by_pajari")
    for h in (pajari.hex, hex_):
        if state.zones["soviet"][h] or h in state.stacks["soviet"] or not is_in_supply(state, "finnish", h):
            return Refusal("12.8", "company_hex_unsafe", hex=h)
    return may_stack(state, (company,), hex_)
