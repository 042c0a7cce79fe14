"""The command line. docs/command-line.md is its manual.

Each command imports what it needs, so that the menu opens quickly and the rest need no pygame.
"""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from redwinter.levels import LEVELS
from redwinter.storage import folders
from redwinter.storage.files import StorageError, write_atomically
from redwinter.storage.terminal import complain, printable, say

if TYPE_CHECKING:
    from redwinter.engine import Scenario
    from redwinter.storage.match import Match
    from redwinter.ui.shared.routes import Destination


_PICTURE_SIDES = range(100, 8001)
_Command = Callable[[argparse.Namespace], int]


class _Mistake(Exception):
    """Something that the user can mend, said in one line."""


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
    except (_Mistake, StorageError) as error:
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
    parser = _Parser(prog="redwinter", description=about)
    parser.set_defaults(run=_menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, run: _Command, purpose: str, subject: str = "") -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=run)
        if subject:
            files = "a save or a scenario file" if run not in (_report, _debrief) else "a saved game"
            named = "a scenario's number (17.2) or name (first-day), " * subject.startswith("SCENARIO")
            command.add_argument("subject", metavar=subject, help=named + files)
        return command

    def add_game_flags(command: argparse.ArgumentParser, players: Sequence[str], default: str) -> None:
        for side in ("finnish", "soviet"):
            meaning = f"{', '.join(players)} (default: {default})"
            command.add_argument(f"--{side}", type=str.lower, choices=players, metavar="WHO", help=meaning)
        command.add_argument("--seed", type=int, metavar="N", help="the same seed rolls the same dice")
        meaning = "an optional rule, such as 20.4, or all; may be repeated"
        command.add_argument("--option", action="append", default=[], metavar="ID", help=meaning)

    play = add("play", _play, "start a scenario or resume a save", "SCENARIO|FILE")
    add_game_flags(play, ("human", *LEVELS), "human")
    add("scenarios", _scenarios, "list the scenarios").add_argument(
        "--json", action="store_true", help="as JSON"
    )
    check = add("check", _check, "say whether a scenario, a puzzle or a save is sound", "FILE")
    check.add_argument("--json", action="store_true", help="print a save's position as JSON")
    render = add("render", _render, "draw the map and counters; needs no window", "SCENARIO|FILE")
    render.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    render.add_argument("--size", type=_size, default=(2000, 2000), metavar="WxH", help="default: 2000x2000")
    report = add("report", _report, "write an illustrated after-action report", "FILE")
    report.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html")
    report.add_argument("--no-debrief", action="store_true", help="leave it out, which is much quicker")
    debrief = add("debrief", _debrief, "tell a game's chances, luck and mistakes", "FILE")
    debrief.add_argument("--json", action="store_true", help="as JSON")
    simulate = add("simulate", _simulate, "have the computer play itself", "SCENARIO|FILE")
    add_game_flags(simulate, LEVELS, "normal")
    simulate.add_argument("--games", type=int, default=10, metavar="N", help="default: 10")
    simulate.add_argument("--jobs", type=int, default=1, metavar="N", help="games at once; 0 for every core")
    simulate.add_argument("--save-dir", type=Path, metavar="DIR", help="keep each game here")
    simulate.add_argument("--json", action="store_true", help="print each game's result as JSON")
    _add_network_commands(add)
    return parser


def _add_network_commands(add: Callable[..., argparse.ArgumentParser]) -> None:
    serve = add("serve", _serve, "keep games for players at other computers")
    serve.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="default: 127.0.0.1")
    serve.add_argument(
        "--port", type=_within(0, 65535), metavar="N", help="default: 1939; 0 for any free one"
    )
    serve.add_argument("--data", type=Path, metavar="DIR", help="where the games are kept")
    serve.add_argument("--cert", type=Path, metavar="FILE", help="a PEM certificate, for wss://")
    serve.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")
    invite = add("invite", _invite, "create a game on a server, and print its links", "SCENARIO")
    invite.add_argument("--server", required=True, metavar="URL", help="such as ws://127.0.0.1:1939")
    meaning = "an optional rule, such as 20.7, or all; may be repeated"
    invite.add_argument("--option", action="append", default=[], metavar="ID", help=meaning)
    meaning = "a chess clock with this much for each side"
    invite.add_argument("--clock", type=_within(1, 100_000), metavar="MINUTES", help=meaning)
    invite.add_argument("--json", action="store_true", help="print the links as JSON")
    for command in (serve, invite):
        meaning = "the key needed to create a game (default: $REDWINTER_INVITE_KEY)"
        default = os.environ.get("REDWINTER_INVITE_KEY", "")
        command.add_argument("--invite-key", type=_invite_key, default=default, metavar="KEY", help=meaning)
    join = add("join", _join, "play or watch a game on a server")
    join.add_argument("link", metavar="LINK")
    meaning = f"the computer takes the seat, without a window: {', '.join(LEVELS)}"
    join.add_argument("--as", dest="level", type=str.lower, choices=LEVELS, metavar="LEVEL", help=meaning)
    join.add_argument("--json", action="store_true", help="with --as, print the result as JSON")


def _within(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return number


def _invite_key(text: str) -> str:
    if len(text) > 1000 or not text.isprintable():
        raise argparse.ArgumentTypeError("a key is at most 1,000 printable characters")
    return text


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})x(\d{1,5})", text)
    if not found or not all(int(side) in _PICTURE_SIDES for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"give two sides from {_PICTURE_SIDES[0]} to {_PICTURE_SIDES[-1]}, as in 1920x1080"
        )
    return int(found[1]), int(found[2])


def _open(subject: str, *, tell: bool = True) -> "Match | Scenario":
    from redwinter.engine import Scenario, ScenarioError
    from redwinter.storage.loading import open_any

    try:
        opened = open_any(subject)
    except ScenarioError as error:
        raise _Mistake(str(error)) from error
    if tell and not isinstance(opened, Scenario):
        for notice in opened.notices:
            _fail(notice)
    return opened


def _menu(args: argparse.Namespace) -> int:
    return _window(None)


def _window(start: "Destination | None") -> int:
    from redwinter.ui.app import App
    from redwinter.ui.crash import Crash
    from redwinter.ui.display import NoDisplay

    try:
        app = App()
        if start:
            app.go(start)
        app.run()
    except (NoDisplay, Crash) as error:
        raise _Mistake(str(error)) from error
    return 0


def _play(args: argparse.Namespace) -> int:
    from redwinter.engine.queries.counters import SIDES
    from redwinter.host.matches import new_match
    from redwinter.host.received_files import check_received
    from redwinter.learning.puzzles.files import is_puzzle_file
    from redwinter.storage.match import Match
    from redwinter.storage.settings import load_settings
    from redwinter.ui.shared import routes

    if is_puzzle_file(Path(args.subject)):
        return _window(routes.ToPuzzle(Path(args.subject)))
    match = _open(args.subject, tell=False)
    if not isinstance(match, Match):
        try:
            match = new_match(match, args.option, seed=args.seed, orders=load_settings()[0].orders)
        except ValueError as error:
            raise _Mistake(str(error)) from error
    elif args.seed is not None or args.option:
        raise _Mistake("--seed and --option are for a new game; a save keeps its own")
    else:
        report = check_received(match, Path(args.subject))
        match.notices += report.faults + report.warnings
    match.players = {side: getattr(args, side) or match.players[side] for side in SIDES}
    if match.mode == "hotseat" and set(match.players.values()) != {"human"}:
        match.mode = "solitaire"
    return _window(routes.ToGame(match))


def _scenarios(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario, ScenarioError
    from redwinter.engine.queries.position import opening_position
    from redwinter.engine.queries.scenarios import shipped_scenarios
    from redwinter.storage.loading import players_scenarios

    own = [content for _, content in players_scenarios()]
    for content in own:
        if isinstance(content, ScenarioError):
            _fail(str(content))
    rows = []
    for scenario in [*shipped_scenarios(), *(content for content in own if isinstance(content, Scenario))]:
        position = opening_position(scenario)
        row = scenario.model_dump(include={"id", "name", "title", "first_turn", "last_turn", "first_player"})
        rows.append(
            row | {"counters": {side: len(position.units_of(side)) for side in ("finnish", "soviet")}}
        )
    if args.json:
        print(json.dumps(rows, indent=1))
        return 0
    table = [("Number", "Name", "Title", "Turns", "First", "Finnish", "Soviet")]
    for row in rows:
        turns, counters = f"{row['first_turn']}-{row['last_turn']}", map(str, row["counters"].values())
        id_, name, title = (printable(row[key]) for key in ("id", "name", "title"))
        table.append((id_, name, title, turns, row["first_player"], next(counters), next(counters)))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
    return 0


def _check(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario, ScenarioError
    from redwinter.engine.queries.authoring import cautions_of
    from redwinter.host.received_files import check_received
    from redwinter.learning.puzzles.files import is_puzzle_file
    from redwinter.storage.loading import open_any

    try:
        if is_puzzle_file(Path(args.subject)):
            return _check_puzzle(args)
        opened = open_any(args.subject)
    except (ScenarioError, StorageError) as error:
        problems = error.problems
    else:
        problems, remarks = [], []
        if not isinstance(opened, Scenario):
            report = check_received(opened, Path(args.subject))
            problems = opened.notices + [f"{args.subject}: {fault}" for fault in report.faults]
            remarks = report.warnings
        if args.json:
            if isinstance(opened, Scenario):
                raise _Mistake(f"{args.subject} is a scenario; --json needs a saved game")
            print(json.dumps(_position_json(opened)))
        elif not problems:
            kind = "scenario" if isinstance(opened, Scenario) else "save"
            say(f"{args.subject}: a sound {kind}, {opened.title}")
        for remark in cautions_of(opened) if isinstance(opened, Scenario) else remarks * (not args.json):
            say(f"{args.subject}: remark: {remark}")
    for problem in problems:
        _fail(problem)
    return 1 if problems else 0


def _check_puzzle(args: argparse.Namespace) -> int:
    from redwinter.learning.puzzles.files import load_puzzle
    from redwinter.learning.puzzles.judge import Judge, percent

    if args.json:
        raise _Mistake(f"{args.subject} is a puzzle; --json needs a saved game")
    puzzle = load_puzzle(Path(args.subject), judged=True)
    say(f"{args.subject}: a sound puzzle, {puzzle.scenario.title}; it needs {puzzle.terms.needs}%")
    judge = Judge(puzzle)
    for name, plan in puzzle.named_plans:
        say(f"{percent(judge.chance(plan)):4}%  {name}")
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


def _output(args: argparse.Namespace, *suffixes: str) -> Path:
    """The file to write. Insisting on its ending keeps a slip of the hand from replacing a save."""
    path: Path = args.output
    if path.suffix.lower() not in suffixes:
        raise _Mistake(f"{path}: the name to write must end in {' or '.join(suffixes)}")
    return path


def _render(args: argparse.Namespace) -> int:
    import pygame

    from redwinter.engine import Scenario
    from redwinter.engine.queries.position import opening_position
    from redwinter.host.host import Host
    from redwinter.ui.board import picture

    path, opened = _output(args, ".png", ".jpg", ".jpeg"), _open(args.subject)
    if isinstance(opened, Scenario):
        view = opening_position(opened)
    else:
        host = Host(opened, autosave=False)
        view = (host.deciding_seat or host.seat(None)).view
    image = io.BytesIO()
    pygame.image.save(picture(view, args.size, folders.cache()), image, f"map{path.suffix.lower()}")
    write_atomically(path, image.getvalue())
    return 0


def _report(args: argparse.Namespace) -> int:
    from redwinter.host.coaching import debrief_work, why_no_debrief
    from redwinter.storage.match import Match
    from redwinter.ui.report import write_report

    path, match = _output(args, ".html", ".htm"), _open(args.subject)
    if not isinstance(match, Match):
        raise _Mistake(f"{args.subject} is a scenario; a report needs a saved game")
    debrief = None if args.no_debrief or why_no_debrief(match) else debrief_work(match, "watcher")()
    write_report(match, path, debrief=debrief)
    return 0


def _debrief(args: argparse.Namespace) -> int:
    from redwinter.host.coaching import debrief_work, only_person, usual_viewer
    from redwinter.storage.match import Match

    if not isinstance(match := _open(args.subject), Match):
        raise _Mistake(f"{args.subject} is a scenario; a debrief needs a saved game")
    debrief = debrief_work(match, usual_viewer(match))()
    if args.json:
        print(json.dumps(debrief.to_json()))
    else:
        for line in debrief.lines(only_person(match)):
            say(line)
    return 0


def _simulate(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario
    from redwinter.host.simulate import simulate

    opened = _open(args.subject)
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
        raise _Mistake(str(error)) from error


def _serve(args: argparse.Namespace) -> int:
    from redwinter.net.command_line import serve
    from redwinter.net.connection import NetworkError
    from redwinter.net.links import DEFAULT_PORT

    if args.key and not args.cert:
        raise _Mistake(
            "--key is a certificate's, and needs --cert; the key for creating games is --invite-key"
        )
    if not args.host.strip():
        raise _Mistake("--host needs an address; 0.0.0.0 means every one")
    port = DEFAULT_PORT if args.port is None else args.port
    try:
        serve(args.host, port, args.data or folders.server(), args.cert, args.key, args.invite_key)
    except NetworkError as error:
        raise _Mistake(str(error)) from error
    return 0


def _invite(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario
    from redwinter.net.command_line import invite
    from redwinter.net.connection import NetworkError
    from redwinter.net.links import parse_server

    if not isinstance(scenario := _open(args.subject), Scenario):
        raise _Mistake(f"{args.subject} is a saved game; a server starts only new ones")
    try:
        invite(scenario, args.option, parse_server(args.server), args.clock, args.invite_key, args.json)
    except (NetworkError, ValueError) as error:
        raise _Mistake(str(error)) from error
    return 0


def _join(args: argparse.Namespace) -> int:
    from redwinter.net.command_line import join_as_computer
    from redwinter.net.connection import NetworkError
    from redwinter.net.links import parse_link
    from redwinter.net.my_games import entry_for
    from redwinter.ui.shared import routes

    try:
        link = parse_link(args.link)
    except ValueError as error:
        raise _Mistake(str(error)) from error
    if not args.level:
        if args.json:
            raise _Mistake("--json needs --as")
        return _window(routes.ToJoining(entry_for(link)))
    try:
        join_as_computer(link, args.level, args.json)
    except NetworkError as error:
        raise _Mistake(str(error)) from error
    return 0
