"""Listing and sampling the commands of an Action phase. Legality is the phase's own check."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random
from typing import Final

from redwinter.engine import commands as cmd
from redwinter.engine.board.counters import ARMOR, ENEMY, PAJARI
from redwinter.engine.board.hexes import NEIGHBOURS, Hex, disc, distances_to
from redwinter.engine.board.plain import shared
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import raid
from redwinter.engine.rules.arrivals import due_units
from redwinter.engine.rules.movement import Mover, may_act, may_assault_with, may_move_together
from redwinter.engine.rules.stacking import has_room
from redwinter.engine.state import State, Unit, ids_of

_Check = Callable[[State, cmd.Command], Refusal | None]
_END_CHANCE: Final = 0.01
_ARMOR_CHANCE: Final = 0.2
_ALONE_CHANCE: Final = 0.75
_HALT_CHANCE: Final = 0.4  # after each hex
_TRIES: Final = range(12)
_dig_in: Final = shared(cmd.DigIn)


def action_options(state: State) -> Iterator[cmd.Command]:
    """For each unit alone: every action, and the cheapest way to each hex and each Assault."""
    side = state.phasing
    yield from (cmd.CommitArmor((id_,)) for id_ in ARMOR)
    yield from map(cmd.RaiseCompany, sorted(disc(state.pajari_hex, 1)) if state.pajari_hex else ())
    yield from map(cmd.LiftMarker, state.dug_in_markers)
    yield from (cmd.Regroup(u.id) for u in state.units_of(side, "split"))
    yield from (cmd.Conceal(h, h not in state.fog_markers) for h in state.stacks[side])
    yield from (cmd.ClearWire(id_) for h in state.house.found_wire for id_ in state.stacks[side].get(h, ()))
    if state.momentum:
        yield from _journeys(state, state.on_map(state.momentum.units))
    for unit in (*state.units_of(side), *due_units(state, side)):
        yield from (kind(unit.id) for kind in (cmd.Recover, cmd.DigIn, cmd.BreakDown, cmd.ShowOnTop))
        yield cmd.BuildBonfire((unit.id,))
        if not raid.may_raid_with(state, (unit,)):
            yield from (cmd.Raid((unit.id,), h) for h in state.stacks["soviet"])
        yield from _journeys(state, (unit,))


def _journeys(state: State, units: Sequence[Unit]) -> Iterator[cmd.Command]:
    if may_move_together(state, units):
        return
    mover, ids = Mover(state, units), ids_of(units)
    routes = mover.routes()
    yield from (cmd.Move(ids, route.path) for route in routes.values())
    yield from (cmd.Assault(ids, route.path, target) for target, route in mover.assaults())
    yield from (cmd.Exit(ids, routes[h].path) for h in state.config.sides[mover.side].sources if h in routes)


def sample_action(state: State, rng: Random, check: _Check) -> cmd.Command:
    """A random legal command: the kind is picked first, and moves lean toward the enemy."""
    if not state.has_acted and rng.random() < _ARMOR_CHANCE:  # it is now or not this turn (12.1.4)
        commitment = cmd.CommitArmor((rng.choice(ARMOR),))
        if not check(state, commitment):
            return commitment
    for _ in _TRIES if rng.random() > _END_CHANCE else ():
        travels = rng.random() < 0.7
        if not (units := _some_stack(state, rng)):
            break
        if travels:
            if command := _wander(state, units, rng):
                return command
        elif (command := _stay_put(state, units, rng)) and not check(state, command):
            return command
    return cmd.EndPhase()


def _some_stack(state: State, rng: Random) -> list[Unit]:
    """Units that may act together: an overrun, or a unit alone or with some of its fellows."""
    if state.momentum and rng.random() < 0.8:
        return state.on_map(state.momentum.units)
    if (first := _some_unit(state, rng)) is None:
        return []
    if rng.random() < _ALONE_CHANCE:
        return [first]
    return _with_some_fellows(state, first, rng)


def _with_some_fellows(state: State, first: Unit, rng: Random) -> list[Unit]:
    fellows = state.units_at(first.hex) if first.hex else due_units(state, first.side)[:2]
    stack = [first, *[u for u in fellows if u is not first and "acted" not in u.marks and rng.random() < 0.8]]
    return [first] if may_move_together(state, stack) else stack


def _some_unit(state: State, rng: Random) -> Unit | None:
    """One that has yet to act: mostly from a stack, else a reinforcement or Pajari."""
    units, stacks = state.units, [*state.stacks[state.phasing].values()]
    start = int(len(stacks) * rng.random())
    if rng.random() < 0.1 and (unit := _some_other_unit(state, rng)):
        return unit
    for stack in stacks[start:] + stacks[:start]:
        for id_ in stack:
            if "acted" not in units[id_].marks:
                return units[id_]
    return _some_other_unit(state, rng)


def _some_other_unit(state: State, rng: Random) -> Unit | None:
    others = due_units(state, state.phasing)
    if state.phasing == "finnish" and not may_act(state.units[PAJARI]):
        others.append(state.units[PAJARI])
    return rng.choice(others) if others else None


def _wander(state: State, units: Sequence[Unit], rng: Random) -> cmd.Command | None:
    """Legal by construction, so that sampling costs no search."""
    mover, random = Mover(state, units), rng.random
    enemies, enemy = [*mover.enemies], ENEMY[mover.side]
    goal = (
        enemies[int(len(enemies) * random())]
        if enemies and random() < 0.85
        else state.config.sides[enemy].park
    )
    near, to_go = state.zones[enemy], distances_to(goal)
    path: tuple[Hex, ...] = ()
    here, left = mover.origin, mover.allowance - mover.spent
    stopped = not mover.fresh and mover.is_stopped(path)
    while not stopped and not (near[here] and random() < 0.5):
        best = inf
        for there, cost in mover.steps_from(here):
            if cost <= left and (score := 2 * to_go[there] + cost + 3.0 * random()) < best:
                best, here, paid = score, there, cost
        if best == inf:
            break
        path += (here,)
        left -= paid
        stopped = random() < _HALT_CHANCE or mover.is_stopped(path)
    if near[here] and random() < 0.5 and not may_assault_with(state, units):
        target = rng.choice(list(filter(mover.enemies.__contains__, NEIGHBOURS[here])))
        if not mover.may_assault(path, target):
            return cmd.Assault(ids_of(units), path, target)
    return cmd.Move(ids_of(units), path) if path and has_room(state, units, here) else None


def _stay_put(state: State, units: Sequence[Unit], rng: Random) -> cmd.Command | None:
    unit, roll = units[0], rng.random()
    if not unit.hex:
        return None
    if unit.hex in state.house.found_wire and roll < 0.4:
        return cmd.ClearWire(unit.id)
    if state.is_night and roll < 0.5:
        if unit.side == "soviet":
            return cmd.BuildBonfire(ids_of(units))
        return _some_raid(state, units, rng)
    if roll < 0.8:
        return cmd.Recover(unit.id, roll < 0.7) if unit.reduced else _dig_in(unit.id)
    return rng.choice(_RARE)(state, unit, rng)


_RARE: Final[tuple[Callable[[State, Unit, Random], cmd.Command], ...]] = (
    lambda state, unit, rng: cmd.RaiseCompany(state.pajari_hex),
    lambda state, unit, rng: cmd.LiftMarker(unit.hex),
    lambda state, unit, rng: cmd.Exit((unit.id,)),
    lambda state, unit, rng: cmd.Regroup(unit.parent) if unit.parent else cmd.BreakDown(unit.id),
    lambda state, unit, rng: cmd.Conceal(unit.hex, rng.random() < 0.7, rng.randrange(3)),
    lambda state, unit, rng: cmd.ShowOnTop(unit.id),
)


def _some_raid(state: State, units: Sequence[Unit], rng: Random) -> cmd.Command | None:
    raiders = tuple(
        u.id for u in units if u.counter.kind == "leader" or (u.counter.is_company and not u.reduced)
    )
    targets = [h for h in state.stacks["soviet"] if not raid.may_raid_hex(state, h)]
    if not (raiders and targets):
        return None
    nearest = min(targets, key=distances_to(units[0].hex).__getitem__)
    return cmd.Raid(raiders, nearest, rng.random() < 0.2, rng.random() < 0.3)
