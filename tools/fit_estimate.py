"""Fit the debrief's estimate of the chance of winning, or measure its calibration.

    python -m tools.fit_estimate fit FOLDER         rewrites assets/estimate.json
    python -m tools.fit_estimate calibrate FOLDER   on other games, and on those of tools/own_scenarios

Both play the games that FOLDER lacks. Empty it after a change to the rules or to the computer player.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from redwinter.coach.estimate import (
    COEFFICIENTS_FILE,
    Coefficients,
    LikelyEnding,
    logistic,
    result_for,
    soviet_chance,
)
from redwinter.coach.features import Array, ForceMap
from redwinter.coach.stakes import victory_hexes
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.position import State
from redwinter.storage.loading import load_match
from tools.selfplay_games import (
    CALIBRATION_SEED,
    CALIBRATION_SHARE,
    FITTING_SEED,
    OWN_SEED,
    own_scenarios,
    saves,
)

Case = tuple[Array, Sequence[float], float]
"""Some rows, their outcomes, and the weight of each."""

_RIDGE, _FOLDS = 0.3, 5


class PlayedGame(NamedTuple):
    scenario: str
    positions: list[State]
    """As each Action phase began."""
    end: State

    @property
    def result(self) -> float:
        assert self.end.outcome
        return result_for(self.end.outcome.winner)

    @property
    def middle(self) -> State:
        """With half of the game's player-turns played."""
        return self.positions[len(self.positions) // 2]


def read(path: Path) -> PlayedGame:
    game = load_match(path).game
    state, positions = game.start, []
    for event in game.history:
        event.apply(state)
        if isinstance(event, ev.PhaseBegan) and event.phase == "action":
            positions.append(state.copy())
    return PlayedGame(game.scenario.id, positions, state)


def regress(cases: Sequence[Case]) -> Array:
    """Logistic regression by Newton's method."""
    x, y = np.vstack([rows for rows, _, _ in cases]), np.concatenate([outcomes for _, outcomes, _ in cases])
    weight = np.concatenate([np.full(len(rows), each) for rows, _, each in cases])
    beta = np.zeros(x.shape[1])
    for _ in range(10):
        p = logistic(x @ beta)
        curvature = x.T @ (x * (weight * p * (1 - p))[:, None]) + _RIDGE * np.eye(len(beta))
        beta += np.linalg.solve(curvature, x.T @ (weight * (y - p)) - _RIDGE * beta)
    return beta


def cases_of(games: Sequence[PlayedGame]) -> dict[str, list[Case]]:
    """For the models of units and hexes. A large game counts for more, but not in proportion."""
    cases: dict[str, list[Case]] = defaultdict(list)
    for game, state in [(each, position) for each in games for position in each.positions]:
        forces, weight = ForceMap(state), len(game.positions) ** -0.5
        for side in SIDES:
            if ends := [game.end.units[u.id] for u in forces.units[side]]:
                rows, each = forces.unit_rows(side), 2 * weight * len(ends) ** -0.5
                dead = [u.id in game.end.kills[len(state.kills) :] for u in ends]
                cases[f"{side} dead"].append((rows, dead, each))
                alive = [n for n, u in enumerate(ends) if not dead[n] and u.counter.reduced_cs]
                cases[f"{side} reduced"].append((rows[alive], [ends[n].reduced for n in alive], each))
            if held := [h for h in victory_hexes(state.config) if state.owner(h) == side]:
                kept = [game.end.owner(h) == side for h in held]
                cases[f"{side} kept"].append(
                    (forces.hex_rows(side, held), kept, 2 * weight * len(held) ** -0.5)
                )
    return cases


def fit(games: Sequence[PlayedGame]) -> Coefficients:
    """The last model learns how far to trust the others on games that they were not fitted to."""
    ordered = sorted(games, key=lambda game: game.scenario)
    folds = [ordered[fold::_FOLDS] for fold in range(_FOLDS)]
    cases, last = list(map(cases_of, folds)), list[Case]()

    def parts(without: int | None) -> dict[str, Array]:
        names = sorted({name for each in cases for name in each})
        return {
            name: regress([case for fold, each in enumerate(cases) if fold != without for case in each[name]])
            for name in names
        }

    for fold, unseen in enumerate(folds):
        others = parts(without=fold)
        for game in unseen:
            rows = np.array([LikelyEnding(ForceMap(state), others).row() for state in game.positions])
            last.append((rows, [game.result] * len(rows), len(rows) ** -0.5))
    return parts(without=None) | {"result": regress(last)}


def brier(games: Sequence[PlayedGame]) -> str:
    errors = [(soviet_chance(game.middle) - game.result) ** 2 for game in games]
    margin = f" ± {1.96 * stdev(errors) / len(errors) ** 0.5:.3f}" if len(errors) > 1 else ""
    even = fmean((0.5 - game.result) ** 2 for game in games)
    return f"{len(games)} games, {fmean(errors):.3f}{margin} (always 50%: {even:.3f})"


def calibrate(games: Sequence[PlayedGame]) -> None:
    print(f"Brier score at mid-game: {brier(games)}")
    for scenario in dict.fromkeys(game.scenario for game in games):
        print(f"  {scenario}: {brier([game for game in games if game.scenario == scenario])}")
    said = [(soviet_chance(state), game.result) for game in games for state in game.positions]
    for fifth in range(5):
        if cases := [case for case in said if min(4, int(5 * case[0])) == fifth]:
            chance, result = map(fmean, zip(*cases, strict=True))
            print(f"In {len(cases)} positions it said {chance:.0%}, and the Soviets scored {result:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=("fit", "calibrate"))
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.task == "calibrate":
        calibrate([read(path) for path in saves(args.folder, CALIBRATION_SEED, CALIBRATION_SHARE)])
        print("\nIn scenarios that the fit never saw")
        calibrate([read(path) for path in saves(args.folder, OWN_SEED, 1, own_scenarios())])
        return
    fitted = [read(path) for path in saves(args.folder, FITTING_SEED)]
    lines = [f"{json.dumps(name)}: {row.round(3).tolist()}" for name, row in fit(fitted).items()]
    COEFFICIENTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Fitted to {sum(len(game.positions) for game in fitted)} positions of {len(fitted)} games")


if __name__ == "__main__":
    main()
