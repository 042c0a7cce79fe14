"""From a puzzle file's orders to the engine's commands."""

from collections.abc import Iterator

from redwinter.engine import (
    Assault,
    Attack,
    BuildBonfire,
    Command,
    Decision,
    DigIn,
    Fire,
    FireAtArmor,
    Move,
    Raid,
    RaiseCompany,
    Rebuild,
    Recover,
    Restore,
)
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.combat import may_raid_hex, may_raid_with, possible_attackers, raid_plans
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.fire import possible_shots
from redwinter.engine.queries.movement import Mover, may_move_together
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.scenarios import area, select
from redwinter.learning.puzzles.format import PuzzleOrder

PHASES = ("reset", "action", "combat")
"""The kinds of decision that a plan answers, in their order."""
Plan = tuple[PuzzleOrder | Command, ...]


def phase_of(order: PuzzleOrder | Command) -> int:
    """Its place in PHASES."""
    if isinstance(order, PuzzleOrder):
        return 2 if order.do in ("attack", "fire") else 1
    return (
        2 if isinstance(order, Attack | Fire | FireAtArmor) else int(not isinstance(order, Restore | Rebuild))
    )


def commands_for(order: PuzzleOrder | Command, decision: Decision) -> Iterator[Command]:
    """Each legal way to carry the order out now."""
    ways = _ways(order, decision) if isinstance(order, PuzzleOrder) else (order,)
    return (command for command in ways if not decision.refusal(command))


def _ways(order: PuzzleOrder, decision: Decision) -> Iterator[Command]:
    view, side = decision.view, decision.side
    named = select(order.units, side)
    units = view.on_map(named)
    ids = tuple(unit.id for unit in units)
    targets = sorted(area(order.target).intersection(view.stacks[ENEMY[side]]))
    match order.do:
        case "move" | "assault" if units and not may_move_together(view, units):
            yield from _marches(order, view, units, targets)
        case "attack":
            for target in targets:
                attackers = tuple(u.id for u in possible_attackers(view, target) if u.id in named)
                firers = set(select(order.support, side)).difference(attackers)
                attack = Attack(attackers, target)
                for shot in possible_shots(view, side, (target,)):
                    more = Attack(attackers, target, (*attack.support, shot.unit))
                    if shot.unit in firers and not decision.refusal(more):  # the ammo may run out
                        attack = more
                yield attack
        case "fire":
            yield from (Fire(id_, target) for target in targets for id_ in named)
        case "dig_in":
            yield from map(DigIn, ids)
        case "recover":
            yield from map(Recover, ids)
        case "bonfire":
            yield BuildBonfire(ids)
        case "raid" if units and not may_raid_with(view, units):
            for target in (target for target in targets if not may_raid_hex(view, target)):
                yield from (
                    Raid(ids, target, p.short, p.open_ground) for p in raid_plans(view, units, target)
                )
        case "raise" if view.pajari_hex:
            yield from map(RaiseCompany, sorted(area(order.to)) if order.to else (view.pajari_hex,))


def _marches(order: PuzzleOrder, view: State, units: list[Unit], targets: list[Hex]) -> Iterator[Command]:
    """With no hexes given, to any that is next to the enemy."""
    mover, ids = Mover(view, units), tuple(unit.id for unit in units)

    def is_wanted(hex_: Hex) -> bool:
        return hex_ in area(order.to) if order.to else view.zones[ENEMY[mover.side]][hex_] > 0

    if order.do == "move":
        yield from (Move(ids, route.path) for hex_, route in mover.reach().items() if is_wanted(hex_))
        return
    for target, route in mover.assaults():
        if target in targets and is_wanted((mover.origin, *route.path)[-1]):
            yield Assault(ids, route.path, target)
