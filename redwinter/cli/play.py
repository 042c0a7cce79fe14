"""`redwinter play`"""

import argparse
from pathlib import Path

from redwinter.cli.shared import (
    SCENARIO_OR_FILE,
    Commands,
    Mistake,
    add_command,
    add_game_flags,
    open_subject,
    open_window,
)
from redwinter.levels import LEVELS


def add_to(commands: Commands) -> None:
    command = add_command(commands, "play", _play, "start a scenario or resume a save", SCENARIO_OR_FILE)
    add_game_flags(command, ("human", *LEVELS), "human")


def _play(args: argparse.Namespace) -> int:
    from redwinter.engine.queries.counters import SIDES
    from redwinter.host.matches import new_match
    from redwinter.host.received_files import check_received
    from redwinter.learning.puzzles.files import is_puzzle_file
    from redwinter.storage.match import Match
    from redwinter.storage.settings import load_settings
    from redwinter.ui.shared import routes

    if is_puzzle_file(Path(args.subject)):
        return open_window(routes.ToPuzzle(Path(args.subject)))
    match = open_subject(args.subject, tell=False)
    if not isinstance(match, Match):
        try:
            match = new_match(match, args.option, seed=args.seed, orders=load_settings()[0].orders)
        except ValueError as error:
            raise Mistake(str(error)) from error
    elif args.seed is not None or args.option:
        raise Mistake("--seed and --option are for a new game; a save keeps its own")
    else:
        report = check_received(match, Path(args.subject))
        match.notices += report.faults + report.warnings
    match.players = {side: getattr(args, side) or match.players[side] for side in SIDES}
    if match.mode == "hotseat" and set(match.players.values()) != {"human"}:
        match.mode = "solitaire"
    return open_window(routes.ToGame(match))
