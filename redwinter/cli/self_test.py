"""`redwinter self-test`"""

import argparse
import os

from redwinter.cli.shared import Commands, Mistake, add_command
from redwinter.storage.terminal import say


def add_to(commands: Commands) -> None:
    add_command(commands, "self-test", _self_test, "check that this copy of the game is whole")


def _self_test(args: argparse.Namespace) -> int:
    import tempfile

    from redwinter.ui.self_test import SelfTestFailure, self_test

    usual = dict(os.environ)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(REDWINTER_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        try:
            lines = list(self_test())
        except SelfTestFailure as failure:
            raise Mistake(str(failure)) from failure
        finally:  # so that a log goes to the player's own folder, which lasts
            os.environ.clear()
            os.environ.update(usual)
    for line in lines:
        say(line)
    return 0
