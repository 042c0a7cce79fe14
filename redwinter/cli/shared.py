"""What the commands have in common: their arguments, their errors, and opening what the user names."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from redwinter.storage.terminal import complain

if TYPE_CHECKING:
    from redwinter.engine import Scenario
    from redwinter.storage.match import Match
    from redwinter.ui.shared.routes import Destination

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

SAVE = ("FILE", "a saved game")
SCENARIO_OR_FILE = (
    "SCENARIO|FILE",
    "a scenario's number (17.2) or name (first-day), a save or a scenario file",
)


class Mistake(Exception):
    """Something that the user can mend, said in one line."""


def add_command(
    commands: Commands,
    name: str,
    run: Callable[[argparse.Namespace], int],
    purpose: str,
    subject: tuple[str, str] | None = None,
) -> argparse.ArgumentParser:
    """`subject` is the name and the meaning of the command's one positional argument."""
    command = commands.add_parser(name, help=purpose, description=purpose)
    command.set_defaults(run=run)
    if subject:
        command.add_argument("subject", metavar=subject[0], help=subject[1])
    return command


def add_game_flags(command: argparse.ArgumentParser, players: Sequence[str], default: str) -> None:
    for side in ("finnish", "soviet"):
        meaning = f"{', '.join(players)} (default: {default})"
        command.add_argument(f"--{side}", type=str.lower, choices=players, metavar="WHO", help=meaning)
    command.add_argument("--seed", type=int, metavar="N", help="the same seed rolls the same dice")
    add_option_flag(command)


def add_option_flag(command: argparse.ArgumentParser) -> None:
    meaning = (
        "an optional rule such as 20.4, a house rule such as H1, all (printed) or house; may be repeated"
    )
    command.add_argument("--option", action="append", default=[], metavar="ID", help=meaning)


def within(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return number


def open_subject(subject: str, *, tell: bool = True) -> "Match | Scenario":
    from redwinter.engine import Scenario, ScenarioError
    from redwinter.storage.loading import open_any

    try:
        opened = open_any(subject)
    except ScenarioError as error:
        raise Mistake(str(error)) from error
    if tell and not isinstance(opened, Scenario):
        for notice in opened.notices:
            complain(notice)
    return opened


def output_path(args: argparse.Namespace, *suffixes: str) -> Path:
    """The file to write. Insisting on its ending keeps a slip of the hand from replacing a save."""
    path: Path = args.output
    if path.suffix.lower() not in suffixes:
        raise Mistake(f"{path}: the name to write must end in {' or '.join(suffixes)}")
    return path


def open_window(start: "Destination | None") -> int:
    from redwinter.ui.app import App
    from redwinter.ui.crash import Crash
    from redwinter.ui.display import NoDisplay

    try:
        app = App()
        app.may_sketch_map = True
        if start:
            app.go(start)
        app.run()
    except (NoDisplay, Crash) as error:
        raise Mistake(str(error)) from error
    return 0
