"""7 Zones of control, and who owns a hex."""

from collections.abc import Iterable, Sequence

from redwinter.engine.board.counters import COUNTERS, ENEMY, Side
from redwinter.engine.board.hexes import NEIGHBOURS, TABLE_SIZE, Hex, disc
from redwinter.engine.rules.aerosani import holders
from redwinter.engine.state import State, Unit

NEAR = 3
"""Within this many hexes of an enemy, a unit is not far from him."""
_FINNISH_GUNS = tuple(c.id for c in COUNTERS.values() if c.side == "finnish" and c.kind == "at_gun")


def heeded_zone(state: State, units: Sequence[Unit]) -> bytearray:
    """Non-zero where these units are in an eZOC. Armor alone heeds only Finnish AT guns (7.2)."""
    for unit in units:
        if not unit.counter.is_armor:
            return state.zones[ENEMY[unit.side]]
    zone = bytearray(TABLE_SIZE)
    for gun in state.on_map(_FINNISH_GUNS):
        for hex_ in NEIGHBOURS[gun.hex]:
            zone[hex_] = 1
    return zone


def in_enemy_zone(state: State, unit: Unit) -> bool:
    return heeded_zone(state, (unit,))[unit.hex] > 0


def zone_makers(state: State, unit: Unit) -> list[Unit]:
    """The enemies whose ZOC this unit is in, and heeds."""
    enemy = state.stacks[ENEMY[unit.side]]
    near = [state.units[id_] for hex_ in NEIGHBOURS[unit.hex] for id_ in enemy.get(hex_, ())]
    if unit.counter.is_armor:
        return [u for u in near if u.id in _FINNISH_GUNS]
    return [u for u in near if u.counter.kind != "aerosani"]


def is_far_from_enemy(state: State, side: Side, hex_: Hex) -> bool:
    """Four or more hexes from every enemy; Pajari alone is none (12.3.1)."""
    return disc(hex_, NEAR).isdisjoint(state.stacks[ENEMY[side]])


def control_changes(state: State, hexes: Iterable[Hex]) -> tuple[list[Hex], list[Hex]]:
    """Which of these hexes now pass to the Soviets, and which to the Finns (7.3)."""
    soviets, finns = state.stacks["soviet"], state.stacks["finnish"]
    if state.config.has_sleds:
        soviets, finns = holders(state, "soviet"), holders(state, "finnish")
    red, white, held = state.zones["soviet"], state.zones["finnish"], state.soviet_held
    to_soviets, to_finns = [], []
    for h in hexes:
        if held[h]:
            if h in finns or (white[h] and h not in soviets and not (red[h] and state.last_near[h])):
                to_finns.append(h)
        elif h in soviets or (red[h] and h not in finns and (not white[h] or state.last_near[h])):
            to_soviets.append(h)
    return to_soviets, to_finns
