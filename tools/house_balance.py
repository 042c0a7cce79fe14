"""Whom each house rule favours: the computer against itself, on the same seeds with the rule and without.

    python -m tools.house_balance                   the table of docs/house-rules.md
    python -m tools.house_balance --only H1 H5 --pairs 50

Each figure is what the rule adds for the Soviets, with its 95% interval. The part that luck with the dice
explains is taken out, which narrows the interval.
"""

import argparse
from functools import cache
from typing import Final

import numpy as np

from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.charts import HOUSE_RULES
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.house import options_named
from redwinter.host.selfplay import play_out, players_for
from tools.yardsticks import mean_and_error, points, soviet_luck

_SCENARIOS: Final = dict.fromkeys(HOUSE_RULES, "HS1") | {"H5": "17.10"}
"""Where each rule can matter. Only in the second do Finns attack Soviets in the forest."""


@cache
def _game(number: str, options: frozenset[str], level: str, seed: int) -> tuple[float, ...]:
    """The Soviet score in percent, their lead in VPs, and their luck."""
    scenario = load_scenario(number)
    scenario = scenario.model_copy(update={"rules": scenario.rules.model_copy(update={"options": ()})})
    game = Game.new(scenario, seed, options)
    result = play_out(game, players_for(dict.fromkeys(SIDES, level), seed))
    if result.fault:
        raise RuntimeError(f"{number} with {sorted(options)}, seed {seed}: {result.fault}")
    lead = result.score["soviet"] - result.score["finnish"]
    return 100 * points(result, "soviet"), lead, *soviet_luck(game)


def effects(rule: str, level: str, seeds: range) -> list[tuple[float, float]]:
    """On the score and on the lead, each with half its interval. The scenario's other rules stay on."""
    number = _SCENARIOS[rule]
    usual = options_named(load_scenario(number).rules.options)
    on, off = (
        np.array([_game(number, rules, level, s) for s in seeds])
        for rules in (usual | {rule}, usual - {rule})
    )
    gains, luck = (on - off)[:, :2], (on - off)[:, 2:]
    gains = gains - luck @ np.linalg.lstsq(luck - luck.mean(0), gains - gains.mean(0))[0]
    return [(mean, 1.96 * error) for mean, error in map(mean_and_error, gains.T)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=list(HOUSE_RULES), default=list(HOUSE_RULES))
    parser.add_argument("--level", default="normal")
    parser.add_argument("--pairs", type=int, default=120)
    parser.add_argument("--seed", type=int, default=50001)
    args = parser.parse_args()
    print("| Rule | Scenario | Score, in points of 100 | Lead, in VPs | Favours |\n|---|---|---|---|---|")
    for rule in args.only:
        (score, within), (lead, error) = effects(rule, args.level, range(args.seed, args.seed + args.pairs))
        whom = "too close to tell" if abs(lead) <= error else "the Soviets" if lead > 0 else "the Finns"
        figures = f"{score:+.0f} ± {within:.0f} | {lead:+.1f} ± {error:.1f}".replace("-", "−")
        print(f"| {rule} {HOUSE_RULES[rule].title} | {_SCENARIOS[rule]} | {figures} | {whom} |", flush=True)


if __name__ == "__main__":
    main()
