"""The command line. docs/command-line.md is its manual.

Each module adds its commands to the parser, and imports what a command needs only when that runs, so that
the menu opens quickly and the rest need no pygame.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from redwinter.cli import chart, check, network, play, render, review, scenarios, self_test, simulate
from redwinter.cli.shared import Commands, Mistake, open_window
from redwinter.storage.files import StorageError
from redwinter.storage.output_log import OutputLog, replace_missing_streams
from redwinter.storage.terminal import complain, printable


class _BadUsage(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _BadUsage(f"{printable(message)} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None, tell: Callable[[str], None] = complain) -> int:
    """`tell` is given the reason if the command fails."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    replace_missing_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a terminal that lacks "ä" must not stop us
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except (_BadUsage, Mistake, StorageError) as error:
        tell(str(error))
        return 2 if isinstance(error, _BadUsage) else 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        else:
            tell(_logged(error))
        return 1
    return status


def _run(words: Sequence[str]) -> int:
    parser, commands = _parser()
    if words and words[0] not in commands.choices and _is_file_or_link(words[0]):
        from redwinter.ui.shared.routes import ToDropped

        if len(words) > 1:
            parser.error("give one file or link alone, or put a command before it")
        return open_window(ToDropped(words[0]))
    args = parser.parse_args(words)
    status: int = args.run(args)
    return status


def _is_file_or_link(word: str) -> bool:
    if word.startswith("-"):
        return False
    return "://" in word or word.lower().endswith((".redwinter", ".toml")) or os.path.isfile(word)


def _is_closed_pipe(error: Exception) -> bool:
    if isinstance(sys.stdout, OutputLog):
        return False
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Its C library has no EPIPE for a write. Its other errors name a file or have a number of their own.
        return not (error.filename or error.winerror)
    return isinstance(error, BrokenPipeError)


def _logged(error: Exception) -> str:
    from redwinter.storage.crash_log import write_crash_log

    where = "There is no log."
    with suppress(StorageError):
        where = f"The log is in {write_crash_log(error)}"
    return f"a fault in the program: {error!r}. {where}"


def _parser() -> tuple[argparse.ArgumentParser, Commands]:
    about = (
        "An unofficial computer edition of Red Winter. With no command it opens the main menu, "
        "or the save, scenario file or invitation that is named."
    )
    parser: argparse.ArgumentParser = _Parser(prog="redwinter", description=about)
    parser.set_defaults(run=lambda args: open_window(None))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (play, scenarios, check, render, review, simulate, network, chart, self_test):
        module.add_to(commands)
    return parser, commands
