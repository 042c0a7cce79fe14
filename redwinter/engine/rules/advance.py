"""8.7 Advance after combat."""

from collections.abc import Iterator, Sequence

from redwinter.engine.board.counters import ENEMY
from redwinter.engine.board.hexes import Hex
from redwinter.engine.options import FIELD_KITCHENS
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import kitchens
from redwinter.engine.rules.movement import Path, why_closed
from redwinter.engine.rules.retreat import retreat_limit
from redwinter.engine.rules.stacking import may_stack
from redwinter.engine.rules.terrain_costs import cost_table, onward_table, open_hexes
from redwinter.engine.rules.zones import heeded_zone
from redwinter.engine.state import Fight, State, Unit


def advancers(state: State, fight: Fight, done: Sequence[str]) -> list[Unit]:
    """The attackers that may still advance into the emptied hex."""
    if fight.kind == "raid" or fight.target in state.stacks[ENEMY[fight.side]]:
        return []
    return [
        u
        for u in state.on_map(fight.attackers)
        if u.id not in done
        and u.hex in fight.origins
        and u.counter.kind not in ("mortar", "at_gun", "infantry_gun")
        and ("retreated" not in u.marks or not u.counter.is_combat_unit)
        and fight.target in cost_table(state, (u,))[u.hex]
        and fight.target in open_hexes(state, (u,))
    ]


def advance_length(state: State, fight: Fight) -> int:
    """As far as the defender retreated (8.7.1); only into the hex if he died or lost a kitchen (20.8)."""
    if fight.retreat <= 1:
        return 1
    fled = state.named(fight.defenders)
    lives = any(u.counter.is_combat_unit and u.status in ("map", "removed") for u in fled)
    return fight.retreat if lives and not kitchens.was_captured(state, fight) else 1


def must_advance(state: State, fight: Fight) -> Refusal | None:
    if fight.kind == "assault":
        return Refusal("9.2", "must_advance_assault")
    if kitchens.was_captured(state, fight):
        return Refusal(FIELD_KITCHENS, "must_advance_kitchen")
    return None


def may_advance(state: State, fight: Fight, units: Sequence[Unit], path: Path) -> Refusal | None:
    """For units that are among the `advancers`."""
    if not path or path[0] != fight.target:
        return Refusal("8.7", "advance_start", hex=fight.target)
    if len(path) > (length := advance_length(state, fight)):
        return Refusal("8.7.1", "advance_too_long", length=length)
    for unit in units:
        if len(path) > retreat_limit(unit):
            return Refusal("8.5.2.1", "advance_limit", unit=unit.id, limit=retreat_limit(unit))
    zone, ways, allowed = heeded_zone(state, units), onward_table(state, units), open_hexes(state, units)
    for index in range(1, len(path)):
        here, there = path[index - 1], path[index]
        if zone[here]:
            return Refusal("8.7.1", "advance_stopped", hex=here)
        if there not in ways[here] or there not in allowed:
            return why_closed(state, units, here, there)
        if there in state.stacks[ENEMY[fight.side]] or there in path[:index]:
            return Refusal("8.7.1", "advance_closed", hex=there)
    escorted = any(u.hex == path[-1] for u in state.on_map(fight.advanced))
    if not (escorted or any(u.counter.is_combat_unit for u in units)):
        return Refusal("12.3", "pajari_advances_alone")
    return may_stack(state, units, path[-1])


def advance_paths(state: State, fight: Fight, units: Sequence[Unit]) -> dict[Hex, Path]:
    """Each hex where these units may end their advance together, by a shortest path."""
    return {p[-1]: p for p in _spread(state, fight, units) if not may_advance(state, fight, units, p)}


def _spread(state: State, fight: Fight, units: Sequence[Unit]) -> Iterator[Path]:
    zone, ways, allowed = heeded_zone(state, units), onward_table(state, units), open_hexes(state, units)
    length, enemies = advance_length(state, fight), state.stacks[ENEMY[fight.side]]
    paths: list[Path] = [(fight.target,)]
    seen = {fight.target}
    for path in paths:
        yield path
        if len(path) < length and not zone[path[-1]]:
            onward = [h for h in ways[path[-1]] if h in allowed and h not in enemies and h not in seen]
            seen.update(onward)
            paths += [(*path, h) for h in onward]
