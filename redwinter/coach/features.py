"""The figures of a position from which the estimate is made. None knows which scenario it is."""

from functools import cache
from math import exp, log, log1p
from typing import Final

import numpy as np
from numpy.typing import NDArray

from redwinter.coach.stakes import kills_decide, unit_vps, victory_hexes
from redwinter.engine.queries.actions import soviet_backbone
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, TABLE_SIZE, Hex, distances_to
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.engine.queries.position import State, Unit

Array = NDArray[np.float64]

SIGN: Final[dict[Side, int]] = {"soviet": 1, "finnish": -1}
MARCH: Final = 4.5
"""Hexes a turn, across country."""


def turns_left(state: State, side: Side) -> int:
    """The side's Action phases, counting one that is under way."""
    is_spent = state.phase in ("sub_zero", "victory") or (
        state.phase == "combat" if side == state.phasing else side == state.first_player
    )
    return state.last_turn - state.turn + 1 - is_spent


def moves_next(state: State) -> Side:
    if state.phase in ("reset", "action"):
        return state.phasing
    return ENEMY[state.phasing] if state.phase == "combat" else state.first_player


@cache
def _distances(hex_: Hex) -> Array:
    return np.frombuffer(distances_to(hex_), np.uint8).astype(float)


def _place(unit: Unit) -> Hex:
    return unit.hex or (unit.arrival.hex if unit.arrival else 0)


def _power(unit: Unit) -> float:
    return unit.cs + (0 if unit.counter.is_company else 0.4 * (unit.ras or 0))


def _collapse(state: State, time: float) -> float:
    """How near Soviet morale is to collapse (17.0.4), from 0 to 1. A longer game can wear more down."""
    threshold = state.config.rules.morale_collapse
    if threshold is None or "collapsed" in state.facts:
        return float(threshold is not None)
    coming = sum(u.counter.kind in ("infantry", "mg") for u in state.units_of("soviet", "waiting"))
    spare = soviet_backbone(state) + coming - threshold
    return min(1.0, exp(-spare / (0.5 + min(time, 8) / 2)))


class ForceMap:
    """Who can bring how much to bear on a hex: in the next turn, and before the game ends."""

    def __init__(self, state: State) -> None:
        self.state, self.next = state, moves_next(state)
        self.left = {side: turns_left(state, side) for side in SIDES}
        self.time = max(0.25, sum(self.left.values()) / 2)  # the last Combat phase and night can still tell
        self.units: dict[Side, list[Unit]] = {side: [] for side in SIDES}
        for u in state.units.values():
            if u.counter.is_combat_unit and (
                u.hex or (u.arrival and u.arrival.hex and u.arrival.turn <= state.last_turn)
            ):
                self.units[u.side].append(u)
        hexes = list({*victory_hexes(state.config), *(_place(u) for s in SIDES for u in self.units[s])})
        self._row_of = {h: row for row, h in enumerate(hexes)}
        self._bearing = {side: self._bring_to_bear(side, hexes) for side in SIDES}
        totals = [sum(map(_power, self.units[side])) + 5 for side in SIDES]
        self.balance = log(totals[0] / totals[1])
        """Of all the Soviet strength against all the Finnish, as a logarithm."""
        turns, config = range(state.turn, state.last_turn + 1), state.config
        morale = [sum(SIGN[s] for s in SIDES if t in config.sides[s].morale_turns) for t in turns]
        self.morale = sum(morale) / len(morale) - _collapse(state, self.time)
        self.nights = sum(TURNS[t].light == "night" for t in turns[:2]) * (state.phase != "victory")

    def _bring_to_bear(self, side: Side, hexes: list[Hex]) -> Array:
        """For each hex the strength close by, within a turn and within the game, and the least distance."""
        units, turn, left = self.units[side], self.state.turn, self.left[side]
        waits = np.array([max(0.2, u.arrival.turn - turn) if u.arrival else 0 for u in units])
        ways = np.array([_distances(_place(u)) for u in units]).reshape(len(units), TABLE_SIZE)[:, hexes]
        ways += MARCH * waits[:, None]
        shares = np.array([(3.5 - ways) / 2.5, (8 - ways) / 5, (MARCH * left + 3 - ways) / (MARCH + left)])
        shares = np.minimum(np.maximum(shares, 0), 1)
        shares[1] *= min(1, left)
        shares[2] /= 1 + ways / 6
        strengths = np.log1p(np.array([_power(u) for u in units]) @ shares / 3)
        return np.vstack([strengths, np.minimum(ways.min(axis=0, initial=40) / (MARCH * left + 1), 2)]).T

    def _rows(self, side: Side, hexes: list[Hex], own: list[list[float]]) -> Array:
        """What a unit or a hex of this side has around it. Each figure counts anew when time is short."""
        state, enemy, sign = self.state, ENEMY[side], SIGN[side]
        general = [1, sign * self.balance, sign * self.morale, self.next == side, not self.left[enemy]]
        ground = {
            h: [
                log1p(sum([u.steps for u in state.named(state.stacks[side].get(h, ()))])),
                h in LAKE,
                state.is_dug_in(h),
                state.zones[enemy][h],
                *general,
            ]
            for h in set(hexes)
        }
        plain = np.array([each + ground[h] for each, h in zip(own, hexes, strict=True)])
        at = [self._row_of[h] for h in hexes]
        rows = np.hstack([plain, self._bearing[side][at, :3], self._bearing[enemy][at]])
        return np.hstack([rows, rows / (1 + self.time), np.full((len(hexes), 1), log1p(self.time))])

    def unit_rows(self, side: Side) -> Array:
        """A row for each of `units[side]`, of which there must be some."""
        state, units = self.state, self.units[side]
        zone, foes, allowed = state.zones[ENEMY[side]], state.stacks[ENEMY[side]], state.config.hexes
        hexes = [_place(u) for u in units]
        exits = {
            h: sum(n in allowed and not zone[n] and n not in foes for n in NEIGHBOURS[h]) for h in set(hexes)
        }
        own: list[list[float]] = [
            [
                u.reduced,
                u.counter.reduced_cs is None,
                u.counter.is_company,
                u.counter.is_armor,
                u.counter.kind == "mg",
                max(0, 3 - exits[h]),
                kills_decide(state, u),
                log1p(max(0, unit_vps(state, u)[1])),
                self.nights * ("sheltered" not in u.marks),
            ]
            for u, h in zip(units, hexes, strict=True)
        ]
        return self._rows(side, hexes, own)

    def hex_rows(self, side: Side, hexes: list[Hex]) -> Array:
        """A row for each of these hexes, which the side controls."""
        zone, stakes = self.state.zones[side], victory_hexes(self.state.config)
        sources = self.state.config.sides[side].sources
        return self._rows(side, hexes, [[min(2, zone[h]), stakes[h], h in sources] for h in hexes])
