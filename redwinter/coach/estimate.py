"""The chance of winning from a position, between two players of equal skill.

Small fitted models give each unit's chance of ending dead or reduced, and each victory hex's of changing
hands. The scenario's own victory terms turn those into a chance, and a last model calibrates it.
`tools/fit_estimate.py` fits them all.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from math import inf, log, prod, sqrt, tanh
from typing import Final

import numpy as np

from redwinter.coach.features import MARCH, SIGN, Array, ForceMap
from redwinter.coach.stakes import unit_vps, victory_hexes
from redwinter.engine.queries.actions import markers_left
from redwinter.engine.queries.board import Hex, distance
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import Objective, Win, area
from redwinter.engine.queries.victory import kill_count, score, share_of
from redwinter.resources import ASSETS

Coefficients = Mapping[str, Array]
COEFFICIENTS_FILE: Final = ASSETS / "estimate.json"
_SPREAD: Final = 1.5
"""Losses and objectives go together, so a score varies this much more than if each went its own way."""


@cache
def shipped_coefficients() -> Coefficients:
    return {name: np.array(row) for name, row in json.loads(COEFFICIENTS_FILE.read_bytes()).items()}


def soviet_chance(state: State, coefficients: Coefficients | None = None) -> float:
    """The Soviets' expected score, a draw counting half. The position must have no hidden units."""
    if state.outcome:
        return result_for(state.outcome.winner)
    coefficients = coefficients or shipped_coefficients()
    return float(logistic(LikelyEnding(ForceMap(state), coefficients).row() @ coefficients["result"]))


def for_side(side: Side, soviet: float) -> float:
    return soviet if side == "soviet" else 1 - soviet


def result_for(winner: Side | None) -> float:
    return 0.5 if winner is None else float(winner == "soviet")


def logistic(x: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(x / 2)


class LikelyEnding:
    """How the units and the victory hexes are likely to end, and what the victory terms make of that."""

    def __init__(self, forces: ForceMap, coefficients: Coefficients) -> None:
        self._forces, self._state = forces, forces.state
        self._dead: dict[Side, list[float]] = {side: [] for side in SIDES}
        self._reduced: dict[Side, list[float]] = {side: [] for side in SIDES}
        self._soviet: dict[Hex, float] = {}
        for side in SIDES:
            if forces.units[side]:
                rows = forces.unit_rows(side)
                self._dead[side] = logistic(rows @ coefficients[f"{side} dead"]).tolist()
                self._reduced[side] = logistic(rows @ coefficients[f"{side} reduced"]).tolist()
            if held := [h for h in victory_hexes(self._state.config) if self._state.owner(h) == side]:
                kept = logistic(forces.hex_rows(side, held) @ coefficients[f"{side} kept"]).tolist()
                self._soviet.update({h: for_side(side, p) for h, p in zip(held, kept, strict=True)})

    def row(self) -> Array:
        """The figures for the last model. All are positive where they favour the Soviets."""
        forces, victory = self._forces, self._state.config.scenario.victory
        by_points = self._by_points()
        soviet, finnish = (
            1 - prod(1 - self._win_chance(win, by_points) for win in victory.wins if win.side == side)
            for side in SIDES
        )
        if victory.otherwise == "score":
            otherwise = by_points
        else:
            otherwise = result_for(None if victory.otherwise == "draw" else victory.otherwise)
        chance = soviet * (1 - finnish / 2) + (1 - soviet) * (1 - finnish) * otherwise
        odds, long = log((chance + 0.002) / (1.002 - chance)), forces.time / (forces.time + 4)
        return np.array([odds, odds * long, soviet - finnish, long * forces.balance, long * forces.morale])

    def _holds(self, side: Side, hexes: Iterable[Hex]) -> list[float]:
        return [for_side(side, self._soviet[h]) for h in hexes]

    def _win_chance(self, win: Win, by_points: float) -> float:
        side = win.side
        chance = min(self._holds(side, area(win.controls) | area(win.no_enemy_in)), default=1.0)
        if win.occupies:
            chance *= max(self._holds(side, area(win.occupies)), default=0.0)
        if win.kills:
            chance *= self._kill_chance(win)
        return chance * (for_side(side, by_points) if win.not_behind else 1)

    def _kill_chance(self, win: Win) -> float:
        state, enemy = self._state, ENEMY[win.side]
        spread = np.ones(1)
        for unit, dead in zip(self._forces.units[enemy], self._dead[enemy], strict=True):
            if share_of(state, unit.id, win.units) == 1:
                spread = np.convolve(spread, (1 - dead, dead))
        return float(
            spread[np.arange(len(spread)) + kill_count(state, win.side, win.units) >= win.kills].sum()
        )

    def _by_points(self) -> float:
        """The Soviets' expected score if VPs decide."""
        state, victory = self._state, self._state.config.scenario.victory
        if victory.otherwise != "score" and not any(win.not_behind for win in victory.wins):
            return 0.5
        now = score(state)
        margin, variance = now["soviet"] - now["finnish"], 0.1
        for change, spread in (
            *self._loss_changes(),
            *self._ground_changes(),
            *self._digging_changes(),
            *self._exit_changes(),
        ):
            margin, variance = margin + change, variance + spread
        scale = _SPREAD * sqrt(variance)
        levels = sorted((level.at_least, result_for(level.winner)) for level in victory.levels)
        levels = levels or [(-inf, 0.0), (0.0, 0.5), (0.25, 1.0)]
        chance = below = levels[0][1]
        for at_least, result in levels[1:]:
            chance += (result - below) * (0.5 + 0.5 * tanh(0.85 * (margin - at_least + 0.125) / scale))
            below = result
        return chance

    # Each of these gives changes to the Soviet lead in VPs that are still to come: their mean and variance.

    def _loss_changes(self) -> Iterable[tuple[float, float]]:
        for side, units in self._forces.units.items():
            for unit, dead, reduced in zip(units, self._dead[side], self._reduced[side], strict=True):
                if_reduced, if_dead = unit_vps(self._state, unit)
                worn = (1 - dead) * reduced * (unit.counter.reduced_cs is not None)
                mean = dead * if_dead + worn * if_reduced
                variance = dead * if_dead**2 + worn * if_reduced**2 - mean**2
                yield -SIGN[side] * (mean - unit.reduced * if_reduced), variance

    def _ground_changes(self) -> Iterable[tuple[float, float]]:
        state = self._state
        for objective in state.config.scenario.victory.objectives:
            hexes = area(objective.area)
            for side in (objective.side,) if objective.side else SIDES:
                mean = _worth(objective, self._holds(side, hexes))
                now = _worth(objective, [state.owner(h) == side for h in hexes])
                most = _worth(objective, [1.0] * len(hexes))
                yield SIGN[side] * (mean - now), max(0, mean * (most - mean))

    def _digging_changes(self) -> Iterable[tuple[float, float]]:
        """About half of the companies that could still dig where it scores will do so."""
        state = self._state
        for award in state.config.scenario.victory.awards:
            if award.feat == "dug_in":
                side, hexes = award.side, area(award.area)
                room = sum(h not in state.dug_in_markers for h in hexes)
                begun = sum(h in hexes and not m.finished for h, m in state.dug_in_markers.items())
                companies = sum(u.counter.is_company for u in self._forces.units[side])
                left = self._forces.left[side]
                count = min(room, companies, markers_left(state, side)) * min(0.5, left / 4)
                count += 0.9 * begun * min(1, left)
                yield SIGN[side] * award.points * count, award.points**2 * count / 2

    def _exit_changes(self) -> Iterable[tuple[float, float]]:
        """So will about half of those that could still march off the map where that scores."""
        state, forces = self._state, self._forces
        for award in state.config.scenario.victory.awards:
            if award.feat == "exit" and award.points > 0:
                reach = 1.5 * MARCH * forces.left[award.side]
                gates = area(award.area).intersection(state.config.sides[award.side].sources)
                count = sum(
                    share_of(state, u.id, award.units) / 2
                    for u in forces.units[award.side]
                    if u.hex and not u.reduced and any(distance(u.hex, h) < reach for h in gates)
                )
                yield SIGN[award.side] * award.points * count, award.points**2 * count


def _worth(objective: Objective, holds: list[float]) -> float:
    """The mean VPs, given the chance of holding each hex and that its safer hexes are lost last."""
    whole, some = min(holds, default=0.0), max(holds, default=0.0)
    if objective.each:
        return objective.each * sum(holds) + bool(objective.all) * whole * (
            objective.all - objective.each * len(holds)
        )
    return objective.any * some + bool(objective.all) * whole * (objective.all - objective.any)
