"""Tune the computer player's weights by self-play.

    python -m tools.tune play games.jsonl --rounds 5 --games 2000 --seed 100001
    python -m tools.tune fit games.jsonl      prints a new table for redwinter/ai/postures.py

In each game both sides have every knob turned a step up, a step down or not at all, at random, so each game
tells a little about all of them. A regression then finds the best setting for each posture, around which one
side plays in the next round. The steps are large: at 1.7 times, 1,900 games could tell no weight from noise.
A log belongs to the table that it was played with. Accept a posture's column only after tools.paired.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import Any, Final

import numpy as np

from redwinter.ai.advice import Advice, Player
from redwinter.ai.planner import Planner
from redwinter.ai.postures import FACTORS, POSTURES, Factors, Posture, posture_of
from redwinter.ai.weights import LEVEL_WEIGHTS, hasty
from redwinter.engine import Decision, Game, load_scenario
from redwinter.engine.queries.counters import SIDES
from redwinter.host.selfplay import play_out
from tools.yardsticks import SMALL, points, soviet_luck

_KNOBS: Final = """danger:2.6, offence:2.2, gunfire:2.6 return_fire:1.6, thrift:1.7, march:2.5, ambition:2.8,
delay:3 race:3, hunt:3, ground:2.2, recovery:2.5, garrison:2.2, odds:1.8, own_strength:2.5, strength:2.5,
win:2.3, trench:3, care_in_lead:2.1 zeal_in_lead:0.68, massing:4, alone:5, unescorted:4, adrift:4, wound:2.5,
passing_step:1.8, vigilance:2.2 sentry:1.7 head_start:1.5, softening:3, lingering:3,
care_at_end:1.55 zeal_at_end:0.63, detour:5, second_assault:3.5 stormed:1.35, storming:1.8, zeal:1.9 daring:2,
push:3.4 most_push:2, busy:2.4, fire:3 in_range:3, after_win:2.5 ashore:1.6, crowding:6, approach:1.7,
his_exposure:3.5, risk:1.9 breach:3, reserves:4, distance:3, remoteness:2.8, surplus:2.8, rest:3, horizon:2.2,
most_block:3, mg_use:2, kill_fade:1.6, forlorn:2, shared:2.2 pursuit:2, last_chance:2,
disorder:4 giving_way:3"""
KNOBS: Final = [
    {name: float(step) for name, step in (part.split(":") for part in knob.split())}
    for knob in _KNOBS.split(",")
]
"""For each knob, what a step up multiplies its weights by."""
_SCENARIOS: Final = [
    each
    for large in ("17.4", "17.12", "17.13", "17.3", "17.5", "17.12")
    for each in (*SMALL, *SMALL, *SMALL, "17.10", "17.11", "17.16", large)
]
_SLOPE, _BEND, _DOUBT = 0.02, 0.008, 0.004
"""In score: a step's usual gain, the usual loss for the square of the steps, and how much that varies."""
_CONTEMPT: Final = 0.15
"""A draw counts this much less than a half for both, or an attacker learns to stay at home."""
_LEAST_BEND, _FARTHEST = 0.01, 2.0
"""These keep a knob near what has been tried."""
_SAFEGUARDS: Final = frozenset(("win", "vigilance"))
"""Never turned down: a person runs for an instant win more often than the computer does."""
_LONG_GAME: Final = 1.6
"""A large scenario has more decisions for a step to tell in."""

Record = dict[str, Any]
Setting = Any
"""An array of steps, by posture and knob."""


def factors_at(setting: Setting) -> Factors:
    found = {}
    for posture, steps in zip(POSTURES, setting, strict=True):
        found[posture] = factors = dict(FACTORS[posture])
        for knob, count in zip(KNOBS, steps, strict=True):
            factors |= {name: factors.get(name, 1.0) * step ** float(count) for name, step in knob.items()}
    return found


class _Watched(Player):
    """Notes each turn's postures as it plays."""

    def __init__(self, player: Player, turns: set[tuple[int, int]]) -> None:
        self._player, self._turns = player, turns

    def advise(self, decision: Decision) -> Advice:
        view = decision.view
        self._turns |= {(view.turn, POSTURES.index(posture_of(view, side))) for side in SIDES}
        return self._player.advise(decision)


def play(setting: Setting, seed: int) -> Record | None:
    rng, game = Random(seed), Game.new(load_scenario(_SCENARIOS[seed % len(_SCENARIOS)]), seed)
    turned = {side: [rng.choice((-1, 0, 1)) for _ in KNOBS] for side in SIDES}
    weights = hasty(LEVEL_WEIGHTS["hard"])
    # Against itself each side would learn only to meet the other's newest habits.
    learner = rng.choice(SIDES)
    players = {s: Planner(weights, seed, factors_at(setting * (s == learner) + turned[s])) for s in SIDES}
    turns: set[tuple[int, int]] = set()
    result = play_out(game, {side: _Watched(player, turns) for side, player in players.items()})
    if result.fault:
        print(f"Seed {seed} is left out: {result.fault}", file=sys.stderr)
        return None
    return {
        "scenario": game.scenario.id,
        "turned": turned,
        "learner": learner,
        "postures": [posture for _, posture in sorted(turns)],
        "points": points(result, "soviet"),
        "lead": result.score["soviet"] - result.score["finnish"],
        "kills": result.losses["finnish"] - result.losses["soviet"],
        "luck": soviet_luck(game),
    }


def _skill(games: list[Record]) -> Any:
    """For games of one scenario: how well the Soviets did, less their luck. A margin says more than a win."""
    won, lead, kills = (np.array([game[key] for game in games], float) for key in ("points", "lead", "kills"))
    margin, weight = (lead, 0.45) if lead.std() else (kills, 0.1)
    # A lead is worth nothing to one who then loses at a stroke.
    margin = np.where(margin * (won - 0.5) < 0, 2 * (won - 0.5) * margin.std(), margin)
    skill = (1 - weight) * won + weight * (1 + np.tanh(margin / (1.5 * margin.std() or 1))) / 2
    skill -= skill.mean()
    luck = np.array([game["luck"] for game in games])
    luck = (luck - luck.mean(axis=0)) / (luck.std(axis=0) + 1e-9)
    return skill - luck @ np.linalg.solve(luck.T @ luck + 5 * np.eye(luck.shape[1]), luck.T @ skill)


def _steps_and_squares(game: Record, setting: Setting) -> Any:
    """Each posture's steps by its share of the turns, counted for the Soviets and against the Finns."""
    found = np.zeros((2, *setting.shape))
    postures: list[int] = game["postures"]
    for number, turns in Counter(postures).items():
        side = POSTURES[number].side
        share = (2 if side == "soviet" else -2) * turns / len(postures)
        steps = setting[number] * (game["learner"] == side) + game["turned"][side]
        found[:, number] = share * steps, share * steps**2
    return found.ravel() * (1.0 if game["scenario"] in SMALL else _LONG_GAME)


def _kinship(a: Posture, b: Posture) -> float:
    """How much of what is good in one posture is expected to be good in the other."""
    return 0.2 + (a.side == b.side) * (
        0.2 + 0.12 * (a.stage == b.stage) + 0.13 * (a.game == b.game) + 0.35 * (a == b)
    )


def best_setting(rounds: list[Record]) -> Setting:
    """The top of a parabola for each posture and knob, by Bayesian regression."""
    size = len(POSTURES) * len(KNOBS)
    if not rounds:
        return np.zeros((len(POSTURES), len(KNOBS)))
    precision, evidence = np.zeros((2 * size, 2 * size)), np.zeros(2 * size)
    expected = np.repeat([0, -_BEND], size)
    signs = np.tile(np.repeat([1 if p.side == "soviet" else -1 for p in POSTURES], len(KNOBS)), 2)
    for played in rounds:
        by_scenario = defaultdict(list)
        for game in played["games"]:
            by_scenario[game["scenario"], game["learner"]].append(game)
        for games in by_scenario.values():
            rows = np.array([_steps_and_squares(game, np.array(played["setting"])) for game in games])
            rows -= rows.mean(axis=0)
            skill = _skill(games)
            noise = max(0.05, skill.var())
            precision += rows.T @ rows / noise
            drawn = np.array([game["points"] == 0.5 for game in games])
            evidence += (rows.T @ (skill - rows @ expected) - _CONTEMPT * signs * (rows.T @ drawn)) / noise
    kinship = np.linalg.inv([[_kinship(a, b) for b in POSTURES] for a in POSTURES])
    precision += np.kron(np.diag([_SLOPE**-2, _DOUBT**-2]), np.kron(kinship, np.eye(len(KNOBS))))
    slope, bend = (expected + np.linalg.solve(precision, evidence)).reshape(2, len(POSTURES), -1)
    least = [-_FARTHEST * _SAFEGUARDS.isdisjoint(knob) for knob in KNOBS]
    return np.clip(slope / (2 * np.maximum(-bend, _LEAST_BEND)), least, _FARTHEST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["play", "fit"])
    parser.add_argument("log", type=Path)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--games", type=int, default=2000, help="in a round")
    parser.add_argument("--seed", type=int, default=100001)
    args = parser.parse_args()
    lines = args.log.read_text("utf-8").splitlines() if args.log.exists() else []
    rounds = [json.loads(line) for line in lines]
    if args.job == "fit":
        factors = factors_at(best_setting(rounds))
        for name in sorted(factors[POSTURES[0]]):
            print(f"{name:15}", *(f"{round(factors[posture][name], 2):4.2g}" for posture in POSTURES))
        return
    for _ in range(args.rounds):
        setting, first = best_setting(rounds), args.seed + sum(each["played"] for each in rounds)
        with Pool() as pool:
            games = pool.map(partial(play, setting), range(first, first + args.games), 1)
        rounds.append({"setting": setting.tolist(), "played": args.games, "games": [*filter(None, games)]})
        with args.log.open("a", encoding="utf-8") as log:
            print(json.dumps(rounds[-1]), file=log)


if __name__ == "__main__":
    main()
