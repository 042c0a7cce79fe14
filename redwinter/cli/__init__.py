"""The command line. docs/command-line.md is its manual.

Each module adds its commands to the parser, and imports what a command needs only when that runs, so that
the menu opens quickly and the rest need no pygame.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from redwinter.cli import chart, check, network, play, render, review, scenarios, simulate
from redwinter.cli.shared import Mistake, open_window
from redwinter.storage.files import StorageError
from redwinter.storage.terminal import complain, printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"redwinter: {printable(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a terminal that lacks "ä" must not stop us
    args = _parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (Mistake, StorageError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 1
    except Exception as error:
        from redwinter.storage.crash_log import write_crash_log

        where = "There is no log."
        with suppress(StorageError):
            where = f"The log is in {write_crash_log(error)}"
        return _fail(f"a fault in the program: {error!r}. {where}")
    return status


def _fail(message: str) -> int:
    complain(message)
    return 1


def _parser() -> argparse.ArgumentParser:
    about = "An unofficial computer edition of Red Winter. With no command it opens the main menu."
    parser: argparse.ArgumentParser = _Parser(prog="redwinter", description=about)
    parser.set_defaults(run=lambda args: open_window(None))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (play, scenarios, check, render, review, simulate, network, chart):
        module.add_to(commands)
    return parser
