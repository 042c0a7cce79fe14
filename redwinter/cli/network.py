"""`redwinter serve`, `invite` and `join`"""

import argparse
import os
from pathlib import Path

from redwinter.cli.shared import (
    Commands,
    Mistake,
    add_command,
    add_option_flag,
    open_subject,
    open_window,
    within,
)
from redwinter.levels import LEVELS
from redwinter.storage import folders


def add_to(commands: Commands) -> None:
    serve = add_command(commands, "serve", _serve, "keep games for players at other computers")
    serve.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="default: 127.0.0.1")
    serve.add_argument("--port", type=within(0, 65535), metavar="N", help="default: 1939; 0 for any free one")
    serve.add_argument("--data", type=Path, metavar="DIR", help="where the games are kept")
    serve.add_argument("--cert", type=Path, metavar="FILE", help="a PEM certificate, for wss://")
    serve.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")
    subject = ("SCENARIO", "a scenario's number (17.2) or name (first-day), or a scenario file")
    invite = add_command(
        commands, "invite", _invite, "create a game on a server, and print its links", subject
    )
    invite.add_argument("--server", required=True, metavar="URL", help="such as ws://127.0.0.1:1939")
    add_option_flag(invite)
    meaning = "a chess clock with this much for each side"
    invite.add_argument("--clock", type=within(1, 100_000), metavar="MINUTES", help=meaning)
    invite.add_argument("--json", action="store_true", help="print the links as JSON")
    for command in (serve, invite):
        meaning = "the key needed to create a game (default: $REDWINTER_INVITE_KEY)"
        default = os.environ.get("REDWINTER_INVITE_KEY", "")
        command.add_argument("--invite-key", type=_invite_key, default=default, metavar="KEY", help=meaning)
    join = add_command(commands, "join", _join, "play or watch a game on a server")
    join.add_argument("link", metavar="LINK")
    meaning = f"the computer takes the seat, without a window: {', '.join(LEVELS)}"
    join.add_argument("--as", dest="level", type=str.lower, choices=LEVELS, metavar="LEVEL", help=meaning)
    join.add_argument("--json", action="store_true", help="with --as, print the result as JSON")


def _invite_key(text: str) -> str:
    if len(text) > 1000 or not text.isprintable():
        raise argparse.ArgumentTypeError("a key is at most 1,000 printable characters")
    return text


def _serve(args: argparse.Namespace) -> int:
    from redwinter.net.command_line import serve
    from redwinter.net.connection import NetworkError
    from redwinter.net.links import DEFAULT_PORT

    if args.key and not args.cert:
        raise Mistake(
            "--key is a certificate's, and needs --cert; the key for creating games is --invite-key"
        )
    if not args.host.strip():
        raise Mistake("--host needs an address; 0.0.0.0 means every one")
    port = DEFAULT_PORT if args.port is None else args.port
    try:
        serve(args.host, port, args.data or folders.server(), args.cert, args.key, args.invite_key)
    except NetworkError as error:
        raise Mistake(str(error)) from error
    return 0


def _invite(args: argparse.Namespace) -> int:
    from redwinter.engine import Scenario
    from redwinter.net.command_line import invite
    from redwinter.net.connection import NetworkError
    from redwinter.net.links import parse_server

    if not isinstance(scenario := open_subject(args.subject), Scenario):
        raise Mistake(f"{args.subject} is a saved game; a server starts only new ones")
    try:
        invite(scenario, args.option, parse_server(args.server), args.clock, args.invite_key, args.json)
    except (NetworkError, ValueError) as error:
        raise Mistake(str(error)) from error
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
        raise Mistake(str(error)) from error
    if not args.level:
        if args.json:
            raise Mistake("--json needs --as")
        return open_window(routes.ToJoining(entry_for(link)))
    try:
        join_as_computer(link, args.level, args.json)
    except NetworkError as error:
        raise Mistake(str(error)) from error
    return 0
