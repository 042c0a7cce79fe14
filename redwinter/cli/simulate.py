"""`redwinter simulate`"""

import argparse
from pathlib import Path

from redwinter.cli.shared import (
    SCENARIO_OR_FILE,
    Commands,
    Mistake,
    add_command,
    add_game_flags,
    open_subject,
)
from redwinter.levels import LEVELS


def add_to(commands: Commands) -> None:
    command = add_command(commands, "simulate", _simulate, "have the computer play itself", SCENARIO_OR_FILE)
    add_game_flags(command, LEVELS, "normal")
    command.add_argument("--games", type=int, default=10, metavar="N", help="default: 10")
    command.add_argument("--jobs", type=int, default=1, metavar="N", help="games at once; 0 for every core")
    command.add_argument("--save-dir", type=Path, metavar="DIR", help="keep each game here")
    command.add_argument("--json", action="store_true", help="print each game's result as JSON")


def _simulate(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario
    from redwinter.host.simulate import simulate

    opened = open_subject(args.subject)
    scenario, options = (
        (opened, ()) if isinstance(opened, Scenario) else (opened.game.scenario, opened.game.options)
    )
    try:
        return simulate(
            scenario,
            games=args.games,
            seed=1 if args.seed is None else args.seed,
            finnish=args.finnish or "normal",
            soviet=args.soviet or "normal",
            options=[*sorted(options), *args.option],
            jobs=args.jobs,
            save_dir=args.save_dir,
            as_json=args.json,
        )
    except ValueError as error:
        raise Mistake(str(error)) from error
