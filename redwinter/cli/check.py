"""`redwinter check`"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from redwinter.cli.shared import (
    Commands,
    Mistake,
    add_command,
)
from redwinter.storage.files import StorageError
from redwinter.storage.terminal import complain, say

if TYPE_CHECKING:
    from redwinter.storage.match import Match


def add_to(commands: Commands) -> None:
    purpose = "say whether a scenario, a puzzle, a chart or a save is sound"
    command = add_command(commands, "check", _check, purpose, ("FILE", "the file to check"))
    command.add_argument("--json", action="store_true", help="print a save's position as JSON")


def _check(args: argparse.Namespace) -> int:
    from redwinter.charts.files import ChartError, is_chart_file
    from redwinter.engine import Scenario, ScenarioError
    from redwinter.engine.queries.authoring import cautions_of
    from redwinter.host.received_files import check_received
    from redwinter.learning.puzzles.files import is_puzzle_file
    from redwinter.storage.loading import open_any

    try:
        if is_puzzle_file(Path(args.subject)):
            return _check_puzzle(args)
        if is_chart_file(Path(args.subject)):
            return _check_chart(args)
        opened = open_any(args.subject)
    except (ChartError, ScenarioError, StorageError) as error:
        problems = error.problems
    else:
        problems, remarks = [], []
        if not isinstance(opened, Scenario):
            report = check_received(opened, Path(args.subject))
            problems = opened.notices + [f"{args.subject}: {fault}" for fault in report.faults]
            remarks = report.warnings
        if args.json:
            if isinstance(opened, Scenario):
                raise Mistake(f"{args.subject} is a scenario; --json needs a saved game")
            print(json.dumps(_position_json(opened)))
        elif not problems:
            kind = "scenario" if isinstance(opened, Scenario) else "save"
            say(f"{args.subject}: a sound {kind}, {opened.title}")
        for remark in cautions_of(opened) if isinstance(opened, Scenario) else remarks * (not args.json):
            say(f"{args.subject}: remark: {remark}")
    for problem in problems:
        complain(problem)
    return 1 if problems else 0


def _check_puzzle(args: argparse.Namespace) -> int:
    from redwinter.learning.puzzles.files import load_puzzle
    from redwinter.learning.puzzles.judge import Judge, percent

    if args.json:
        raise Mistake(f"{args.subject} is a puzzle; --json needs a saved game")
    puzzle = load_puzzle(Path(args.subject), judged=True)
    say(f"{args.subject}: a sound puzzle, {puzzle.scenario.title}; it needs {puzzle.terms.needs}%")
    judge = Judge(puzzle)
    for name, plan in puzzle.named_plans:
        say(f"{percent(judge.chance(plan)):4}%  {name}")
    return 0


def _check_chart(args: argparse.Namespace) -> int:
    from redwinter.charts.files import load_chart
    from redwinter.charts.soundness import chart_remarks

    if args.json:
        raise Mistake(f"{args.subject} is a chart; --json needs a saved game")
    chart = load_chart(Path(args.subject)).content
    say(f"{args.subject}: a sound chart, {chart.title}")
    for remark in chart_remarks(chart):
        say(f"{args.subject}: remark: {remark}")
    return 0


def _position_json(match: "Match") -> dict[str, object]:
    from redwinter.engine import hex_name
    from redwinter.host.host import Host

    host = Host(match, autosave=False)
    everything, decision = host.seat(None), host.deciding_seat and host.deciding_seat.decision
    view = everything.view
    return {
        "turn": view.turn,
        "phase": view.phase,
        "side": decision and decision.side,
        "kind": decision and decision.kind,
        "events": len(everything.replay.known),
        "units": sorted([u.id, hex_name(u.hex), u.reduced] for u in view.units.values() if u.hex),
    }
