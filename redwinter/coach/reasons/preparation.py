"""Reasons that pay in later turns: supply, digging, Recovery and marching."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean

from redwinter.coach.choices import FIGHTS
from redwinter.coach.reasons.contrast import Contrast, Reason, Tip, unit_names
from redwinter.coach.reasons.tally import Trace
from redwinter.coach.stakes import victory_hexes
from redwinter.engine import DigIn, Recover
from redwinter.engine.queries.board import NOWHERE, Hex, describe_hex, distance
from redwinter.engine.queries.chances import recovery_chance
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.movement import is_in_supply


def supply(c: Contrast) -> Iterator[Reason]:
    for side in SIDES:
        worse, better = (round(tally.mean(partial(_cut_off, side))) for tally in (c.worse, c.better))
        is_ours, stacks = side == c.side, "stack is" if worse == 1 else "stacks are"
        if (extra := worse - better if is_ours else better - worse) >= 2:
            yield Reason(
                0.2 * extra,
                f"{worse or 'no'} {side.title()} {stacks} out of supply afterwards, on average",
                "one is" if better == 1 else f"{better or 'none'} are",
                "Will your units be in supply?" if is_ours else "Can you reach the enemy's supply line?",
                Tip.SUPPLY,
            )


def _cut_off(side: Side, trace: Trace) -> float:
    return sum(not is_in_supply(trace.end, side, h) for h in trace.end.stacks[side])


def chores(c: Contrast) -> Iterator[Reason]:
    if isinstance(c.comparison.worse_commands[-1], FIGHTS):
        return  # the phase went on, so they may have done it later
    for kind in (DigIn, Recover):
        worse, better = (
            [command.unit for command in commands if isinstance(command, kind)]
            for commands in (c.comparison.worse_commands, c.comparison.better_commands)
        )
        if not (ids := [id_ for id_ in better if id_ not in worse]):
            continue
        units, (it, s) = c.view.named(ids), ("it", "s") if len(ids) == 1 else ("they", "")
        if kind is DigIn:
            omission = f"do{'es' * bool(s)} not dig"
            deed = f"{it} dig{s}, and a finished trench is worth a column"
        else:
            chance = fmean(recovery_chance(c.view, unit) for unit in units)
            omission = f"stay{s} reduced"
            deed = f"{it} rest{s}, {'with' if s else 'each with about'} a chance of {chance:.0%} to recover"
        yield Reason(
            0.4 * (len(better) - len(worse)),
            f"{unit_names(ids)} {omission}",
            deed,
            f"Is there anything better for {unit_names(ids)} to do with this turn?",
            Tip.DIG if kind is DigIn else Tip.REST,
            tuple(unit.hex for unit in units),
            tuple(ids),
        )


def marches(c: Contrast) -> Iterator[Reason]:
    """Units that end a good way further from a victory hex that the enemy holds, or from the enemy."""
    view = c.view
    prizes = [
        h for h, stake in victory_hexes(view.config).items() if stake > 0.05 and view.owner(h) == c.enemy
    ]
    if view.turn == view.last_turn or not (goals := [*prizes, *view.stacks[c.enemy]]):
        return
    lags: dict[Hex, list[str]] = {}

    def stand(id_: str) -> Hex:
        arrival = view.units[id_].arrival
        return c.worse.hex_of(id_) or (arrival.hex if arrival else NOWHERE)

    for id_ in c.own:
        if (better := c.better.hex_of(id_)) and stand(id_):
            goal = min(goals, key=partial(distance, better))
            if min(distance(stand(id_), h) for h in goals) >= distance(better, goal) + 2:
                lags.setdefault(goal, []).append(id_)
    for goal, ids in lags.items():
        far, near = (round(fmean(distance(at(id_), goal) for id_ in ids)) for at in (stand, c.better.hex_of))
        about, s, it = ("", "s", "it") if len(ids) == 1 else ("about ", "", "they")
        place = f"{f'the {c.enemy.title()} stack in ' * (goal in view.stacks[c.enemy])}{describe_hex(goal)}"
        nearness = ("there", "next to it", f"within {about}{near} hexes of it")[min(near, 2)]
        yield Reason(
            0.05 * len(ids) * min(5, far - near),
            f"{unit_names(ids)} end{s} the turn {about}{far} hexes from {place}",
            f"{it} get{s} {nearness}",
            f"Will {unit_names(ids)} be near enough to the fighting next turn?",
            Tip.PRESS if c.side == "soviet" else Tip.TERMS,
            (goal,),
            tuple(ids),
        )
