"""Games of Normal against Normal, kept in a folder as saves so that each is played only once."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from redwinter.ai import make_player
from redwinter.engine import Game, Scenario, load_scenario
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.host.selfplay import players_for
from redwinter.storage.match import Match

FITTING_SEED, CALIBRATION_SEED, OWN_SEED = 30_000, 40_000, 50_000
CALIBRATION_SHARE = 0.6
"""How many games there are for calibration, for each one for fitting."""


def own_scenarios() -> list[Scenario]:
    """Such as a player might write. The estimate is never fitted to them."""
    return [load_scenario(path) for path in sorted(Path(__file__).with_name("own_scenarios").glob("*.toml"))]


def is_small(scenario: Scenario) -> bool:
    return scenario.last_turn - scenario.first_turn < 6 and scenario.id not in ("17.12", "17.13")


def games_wanted(scenario: Scenario) -> int:
    """For fitting; a long game costs more, and has more positions."""
    return 20 if is_small(scenario) else 2 if scenario.last_turn - scenario.first_turn >= 20 else 4


def play(scenario: Scenario, seed: int, with_lapse: bool) -> Game:
    """A lapse is one player-turn of random play or of doing nothing, which shows what mistakes cost."""
    game, rng = Game.new(scenario, seed), Random(seed)
    players = players_for(dict.fromkeys(SIDES, "normal"), seed)
    lapse = (
        rng.randint(scenario.first_turn, (scenario.first_turn + scenario.last_turn) // 2),
        rng.choice(SIDES),
    )
    careless, is_idle = make_player("random", seed), rng.random() < 0.5
    while decision := game.decision:
        if (
            with_lapse
            and (decision.view.turn, decision.side) == lapse
            and decision.kind in ("action", "combat")
        ):
            game.submit(decision.default if is_idle else careless.decide(decision))
        else:
            game.submit(players[decision.side].decide(decision))
    return game


def saves(
    folder: Path, first_seed: int, share: float = 1.0, scenarios: Sequence[Scenario] = ()
) -> Iterator[Path]:
    """Of the shipped scenarios, unless told otherwise. Plays those that are missing.

    Every other game for fitting has a lapse.
    """
    folder.mkdir(parents=True, exist_ok=True)
    wanted: list[tuple[float, Scenario, int]] = []
    for index, scenario in enumerate(scenarios or shipped_scenarios()):
        count = round(share * games_wanted(scenario))
        wanted += [(n / count, scenario, first_seed + 500 * index + n) for n in range(count)]
    for _, scenario, seed in sorted(wanted, key=lambda each: each[0]):
        if not (path := folder / f"{scenario.id}-{seed}.redwinter").exists():
            Match(play(scenario, seed, first_seed == FITTING_SEED and seed % 2 == 1)).write(path)
        yield path
