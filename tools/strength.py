"""Measure the computer player: its strength against another player, or its speed.

    python -m tools.strength normal random --games 10   normal on each side of 10 seeds of every scenario
    python -m tools.strength normal rusher              a scripted foe of tests/ai/foes.py
    python -m tools.strength normal normal              each scenario's balance
    python -m tools.strength hard hard --only 17.1      with the thinking time of player-turns

The games are those that `redwinter simulate` plays with the same seeds.
"""

import argparse
import sys
from collections.abc import Sequence
from multiprocessing import Pool
from statistics import fmean
from typing import NamedTuple

from redwinter.ai import LEVELS
from redwinter.engine import Game, load_scenario
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.host.selfplay import GameResult, play_out, players_for
from redwinter.host.simulate import rate
from tests.ai.foes import FOES


class Pairing(NamedTuple):
    scenario: str
    seed: int
    side: Side
    who: str
    foe: str
    options: tuple[str, ...]


def play(pairing: Pairing) -> GameResult:
    scenario, seed, side, who, foe, options = pairing
    players = players_for({side: who, ENEMY[side]: foe if foe in LEVELS else who}, seed)
    if foe in FOES:
        players[ENEMY[side]] = FOES[foe]()
    return play_out(Game.new(load_scenario(scenario), seed, options), players)


def tally(games: Sequence[tuple[Side, GameResult]]) -> tuple[int, int, int]:
    """Won, drawn and lost."""
    won, drawn = sum(g.winner == side for side, g in games), sum(g.winner is None for _, g in games)
    return won, drawn, len(games) - won - drawn


def describe(side: Side, games: Sequence[GameResult]) -> str:
    won, drawn, lost = tally([(side, game) for game in games])
    margin = fmean(game.score[side] - game.score[ENEMY[side]] for game in games)
    dead = [fmean(game.losses[s] for game in games) for s in (side, ENEMY[side])]
    return f"{PEOPLE[side]} {won}-{drawn}-{lost}, {margin:+.1f} VPs, dead {dead[0]:.1f} to {dead[1]:.1f}"


def describe_speed(games: Sequence[GameResult]) -> str:
    seconds = sorted(s for game in games for s in game.turn_seconds)
    median, most = seconds[len(seconds) // 2], seconds[int(0.95 * len(seconds))]
    return (
        f"{len(seconds)} player-turns: median {median:.2f} s, 95% {most:.2f} s, slowest {seconds[-1]:.2f} s"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("who", choices=LEVELS)
    parser.add_argument("foe", choices=[*LEVELS, *FOES])
    parser.add_argument("--games", type=int, default=5, help="seeds for each scenario")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--only", nargs="+", default=[s.id for s in shipped_scenarios() if not s.rules.options]
    )
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    sides = SIDES[: 1 if args.who == args.foe else 2]
    seeds = range(args.seed, args.seed + args.games)
    pairings = [
        Pairing(scenario, seed, side, args.who, args.foe, tuple(args.option))
        for scenario in args.only
        for side in sides
        for seed in seeds
    ]
    played: list[tuple[Side, GameResult]] = []
    with Pool(args.jobs) as pool:
        stream = pool.imap(play, pairings)
        for scenario in args.only:
            games = {side: [next(stream) for _ in seeds] for side in sides}
            print(scenario, *(describe(side, games[side]) for side in sides), sep=" | ", flush=True)
            if args.who == args.foe:
                print(f"    {describe_speed(games[sides[0]])}", flush=True)
            played += [(side, game) for side in sides for game in games[side]]
    won, drawn, lost = tally(played)
    print(
        f"Won-drawn-lost {won}-{drawn}-{lost}; counting a draw as half, {rate(won + drawn / 2, len(played))}"
    )
    faults = [(p, game.fault) for p, (_, game) in zip(pairings, played, strict=True) if game.fault]
    for pairing, fault in faults:
        print(f"{pairing}: {fault}", file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
