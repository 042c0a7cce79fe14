"""`redwinter report` and `debrief`, which look back on a saved game."""

import argparse
import json
from pathlib import Path

from redwinter.cli.shared import (
    SAVE,
    Commands,
    Mistake,
    add_command,
    open_subject,
    output_path,
)
from redwinter.storage.terminal import say


def add_to(commands: Commands) -> None:
    report = add_command(commands, "report", _report, "write an illustrated after-action report", SAVE)
    report.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html")
    report.add_argument("--no-debrief", action="store_true", help="leave it out, which is much quicker")
    debrief = add_command(commands, "debrief", _debrief, "tell a game's chances, luck and mistakes", SAVE)
    debrief.add_argument("--json", action="store_true", help="as JSON")


def _report(args: argparse.Namespace) -> int:
    from redwinter.host.coaching import debrief_work, why_no_debrief
    from redwinter.storage.match import Match
    from redwinter.ui.report import write_report

    path, match = output_path(args, ".html", ".htm"), open_subject(args.subject)
    if not isinstance(match, Match):
        raise Mistake(f"{args.subject} is a scenario; a report needs a saved game")
    debrief = None if args.no_debrief or why_no_debrief(match) else debrief_work(match, "watcher")()
    write_report(match, path, debrief=debrief)
    return 0


def _debrief(args: argparse.Namespace) -> int:
    from redwinter.host.coaching import debrief_work, only_person, usual_viewer
    from redwinter.storage.match import Match

    if not isinstance(match := open_subject(args.subject), Match):
        raise Mistake(f"{args.subject} is a scenario; a debrief needs a saved game")
    debrief = debrief_work(match, usual_viewer(match))()
    if args.json:
        print(json.dumps(debrief.to_json()))
    else:
        for line in debrief.lines(only_person(match)):
            say(line)
    return 0
