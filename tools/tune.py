"""Tune the computer player's weights by self-play.

    python -m tools.tune play games.jsonl --games 2000 --seed 100001
    python -m tools.tune fit games.jsonl      prints a new FACTORS for redwinter/ai/weights.py

In each game both sides have every tuned weight moved up or down at random, so each game tells a little about
all of them. A regression then finds which way each should go. Accept the result only after tools.paired.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any, Final

import numpy as np

from redwinter.ai.planner import Planner
from redwinter.ai.weights import FACTORS, LEVEL_WEIGHTS, POSTURES, hasty, posture_of
from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.counters import SIDES
from redwinter.host.selfplay import play_out
from tools.yardsticks import SMALL, points, soviet_luck

_FINE: Final = "strength own_strength ground offence their_support next_attack passing_step approach"
_COARSE: Final = """win march ambition push delay danger awe daring zeal gunfire recovery trench hunt odds
distance reserves remoteness outposts garrison race surplus rest night_march dusk adrift unescorted picket
armor disorder our_support second_assault busy risk after_win least_assault pursuit wound mg_use horizon
most_block second_blow forlorn fire movers stranded off_the_ice patience most_garrison fortress endurance"""
_WIDE: Final = "massing alone his_exposure overreach giving_way"
STEPS: Final = {
    name: step for names, step in ((_FINE, 1.3), (_COARSE, 1.7), (_WIDE, 2.5)) for name in names.split()
}
"""What each tuned weight is multiplied or divided by."""
_SCENARIOS: Final = (*SMALL, "17.4", *SMALL, "17.12", "17.5", *SMALL, "17.13", "17.3")
_PRIOR: Final = (0.006, 0.005, 0.005)
"""How far a step is expected to move the score: for everyone, for one side more, and for one posture more."""
_FULL_STEP: Final = 0.012
"""A weight whose step gains this much takes all of it."""


def play(seed: int) -> dict[str, Any]:
    rng, game = Random(seed), Game.new(load_scenario(_SCENARIOS[seed % len(_SCENARIOS)]), seed)
    moves = {side: {name: rng.choice((-1, 1)) for name in STEPS} for side in SIDES}
    players = {}
    for side, signs in moves.items():
        factors = {
            posture: {**old, **{name: old.get(name, 1.0) * STEPS[name] ** signs[name] for name in STEPS}}
            for posture, old in FACTORS.items()
        }
        players[side] = Planner(hasty(LEVEL_WEIGHTS["hard"]), seed, factors)
    result, config = play_out(game, players), game.view(None).config
    turns = range(config.scenario.first_turn, config.scenario.last_turn + 1)
    return {
        "scenario": config.scenario.id,
        "moves": moves,
        "finnish_morale": sum(t in config.sides["finnish"].morale_turns for t in turns) / len(turns),
        "points": points(result, "soviet"),
        "lead": result.score["soviet"] - result.score["finnish"],
        "kills": result.losses["finnish"] - result.losses["soviet"],
        "luck": soviet_luck(game),
        "fault": result.fault,
    }


def _skill(games: list[dict[str, Any]]) -> Any:
    """For games of one scenario: how well the Soviets did, less their luck. A margin says more than a win."""
    won, lead, kills = (np.array([game[key] for game in games], float) for key in ("points", "lead", "kills"))
    margin, weight = (lead, 0.7) if lead.std() else (kills, 0.2)
    score = (1 - weight) * won + weight * (1 + np.tanh((margin - margin.mean()) / (margin.std() or 1))) / 2
    score -= score.mean()
    luck = np.array([game["luck"] for game in games])
    luck = (luck - luck.mean(axis=0)) / (luck.std(axis=0) + 1e-9)
    return score - luck @ np.linalg.solve(luck.T @ luck + 5 * np.eye(luck.shape[1]), luck.T @ score)


def gains(games: list[dict[str, Any]]) -> dict[str, dict[str, float]]:
    """For each posture and weight, the score that a step up gains: the mean of a Bayesian regression."""
    by_scenario = defaultdict(list)
    for game in games:
        by_scenario[game["scenario"]].append(game)
    skill = np.concatenate([_skill(some) for some in by_scenario.values()])
    rows = []
    for game in (game for some in by_scenario.values() for game in some):
        row = {}
        for side, sign in zip(SIDES, (1, -1), strict=True):
            signs = sign * np.array([game["moves"][side].get(name, 0) for name in STEPS], float)
            row[posture_of(side, "finnish")] = signs * game["finnish_morale"]
            row[posture_of(side, None)] = signs * (1 - game["finnish_morale"])
        rows.append(np.concatenate([row[posture] for posture in POSTURES]))
    moves = np.array(rows)
    kinship = (
        _PRIOR[0] ** 2 + _PRIOR[1] ** 2 * np.kron(np.eye(2), np.ones((2, 2))) + _PRIOR[2] ** 2 * np.eye(4)
    )
    prior = np.kron(np.linalg.inv(kinship), np.eye(len(STEPS)))
    found = np.linalg.solve(moves.T @ moves + skill.var() * prior, moves.T @ skill).reshape(len(POSTURES), -1)
    return {posture: dict(zip(STEPS, row, strict=True)) for posture, row in zip(POSTURES, found, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["play", "fit"])
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=100001)
    args = parser.parse_args()
    if args.job == "play":
        with args.log.open("a") as log:
            for seed in range(args.seed, args.seed + args.games):
                print(json.dumps(play(seed)), file=log, flush=True)
        return
    games = [json.loads(line) for line in args.log.read_text().splitlines()]
    for posture, found in gains([game for game in games if not game["fault"]]).items():
        steps = {name: STEPS[name] ** max(-1, min(1, gain / _FULL_STEP)) for name, gain in found.items()}
        factors = dict(FACTORS[posture]) | {
            n: FACTORS[posture].get(n, 1.0) * step for n, step in steps.items()
        }
        print(f'"{posture}":', {n: round(float(f), 2) for n, f in factors.items() if abs(f - 1) > 0.08}, ",")


if __name__ == "__main__":
    main()
