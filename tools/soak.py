"""Play whole random games of every scenario, checking the engine's invariants after every command.

    python tools/soak.py                     2,000 games, 100 of them campaigns
    python tools/soak.py --house             a short game with each of the 1,024 mixes of house rules
    python tools/soak.py --only 17.5:all:12  one game again, with the traceback of its fault

Exits 1 if a game crashes, has no way on or breaks an invariant, or if some kind of thing never occurred.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from multiprocessing import Pool
from random import Random
from string import digits
from typing import NamedTuple

from redwinter.engine.queries.charts import HOUSE_RULES
from redwinter.engine.queries.scenarios import shipped_scenarios
from tests.engine.random_play.players import MIXES, Plan, house_plans, never_seen, play_plan
from tests.engine.random_play.referee import Effort
from tests.engine.random_play.stages import STAGES, play_stage

EFFORT = Effort(save=0.002, short_lists=0.1, long_lists=0.001, tried=1, queries=0.002)


class Result(NamedTuple):
    plan: Plan
    fault: str
    seen: Counter[str]
    checks: Counter[str]


def plans(games: int, campaigns: int, seed: int) -> list[Plan]:
    """The other scenarios get about as many turns each. A run cut short has still seen some of everything."""
    rng, (campaign, *rest) = Random(seed), shipped_scenarios()
    weights = [1 / (scenario.last_turn - scenario.first_turn + 1) for scenario in rest]
    scenarios = [campaign] * campaigns + rng.choices(rest, weights, k=games - campaigns)
    chosen = [Plan(scenario.id, MIXES[n % len(MIXES)], seed + n) for n, scenario in enumerate(scenarios)]
    return rng.sample(chosen, len(chosen))


def run(plan: Plan) -> Result:
    try:
        referee = play_plan(plan, EFFORT)
    except Exception as error:
        return Result(plan, f"{type(error).__name__}: {error}", Counter(), Counter())
    return Result(plan, "", referee.seen, referee.checks)


def report(results: list[Result], seconds: float) -> Iterator[str]:
    sound = [r for r in results if not r.fault]
    seen, checks = (
        sum(counts, Counter[str]()) for counts in ([r.seen for r in sound], [r.checks for r in sound])
    )
    commands = sum(count for name, count in seen.items() if name.startswith("command "))
    faults = len(results) - len(sound)
    yield f"{len(sound):,} whole games, {commands:,} commands, {faults} faults, {seconds:.0f} s"
    tables = {
        "Games by scenario": Counter(r.plan.scenario for r in sound),
        "Games by optional rules": Counter(r.plan.mix.rstrip(digits) for r in sound),
        "Checks run": checks,
    }
    for name, count in seen.items():
        what, kind = name.split(" ", 1)
        tables.setdefault(f"Kinds of {what}", Counter())[kind] = count
    for title, table in tables.items():
        yield f"\n{title}: " + ", ".join(f"{kind} {count:,}" for kind, count in table.most_common())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--campaigns", type=int, help="how many of the games (default: one in twenty)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--house", action="store_true", help="play every mix of house rules instead")
    parser.add_argument("--only", metavar="SCENARIO:MIX:SEED", help=f"MIX is one of {', '.join(MIXES)}")
    args = parser.parse_args()
    if args.only:
        scenario, mix, seed = args.only.split(":")
        referee = play_plan(Plan(scenario, mix, int(seed)), EFFORT)
        print(f"{referee.commands} commands, no fault")
        return 0
    todo = plans(args.games, args.games // 20 if args.campaigns is None else args.campaigns, args.seed)
    if args.house:
        todo = house_plans(range(2 ** len(HOUSE_RULES)))
    results, began = [], time.monotonic()
    with Pool(args.jobs) as pool:
        try:
            for result in pool.imap_unordered(run, todo):
                results.append(result)
                if result.fault:
                    print(f"FAULT {result.plan}: {result.fault}", flush=True)
                if len(results) % 100 == 0:
                    print(f"{len(results)} of {len(todo)}", file=sys.stderr, flush=True)
        except KeyboardInterrupt:
            print("Stopped early.")
    print("\n".join(report(results, time.monotonic() - began)))
    seen = sum((result.seen for result in results), Counter[str]())
    print(f"\nNot met in whole games: {', '.join(never_seen(seen)) or 'nothing'}")
    seen = sum((play_stage(name, EFFORT) for name in STAGES), seen)
    print(f"Nor from staged positions: {', '.join(never_seen(seen)) or 'nothing'}")
    return 1 if len(results) < len(todo) or any(r.fault for r in results) or never_seen(seen) else 0


if __name__ == "__main__":
    sys.exit(main())
