"""`redwinter render`"""

import argparse
import io
import re
from pathlib import Path

from redwinter.cli.shared import (
    SCENARIO_OR_FILE,
    Commands,
    add_command,
    open_subject,
    output_path,
)
from redwinter.storage import folders
from redwinter.storage.files import write_atomically

_PICTURE_SIDES = range(100, 8001)


def add_to(commands: Commands) -> None:
    purpose = "draw the map and counters; needs no window"
    command = add_command(commands, "render", _render, purpose, SCENARIO_OR_FILE)
    command.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    command.add_argument("--size", type=_size, default=(2000, 2000), metavar="WxH", help="default: 2000x2000")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})x(\d{1,5})", text)
    if not found or not all(int(side) in _PICTURE_SIDES for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"give two sides from {_PICTURE_SIDES[0]} to {_PICTURE_SIDES[-1]}, as in 1920x1080"
        )
    return int(found[1]), int(found[2])


def _render(args: argparse.Namespace) -> int:
    import pygame

    from redwinter.engine import Scenario
    from redwinter.engine.queries.position import opening_position
    from redwinter.host.host import Host
    from redwinter.ui.board import picture

    path, opened = output_path(args, ".png", ".jpg", ".jpeg"), open_subject(args.subject)
    if isinstance(opened, Scenario):
        view = opening_position(opened)
    else:
        host = Host(opened, autosave=False)
        view = (host.deciding_seat or host.seat(None)).view
    image = io.BytesIO()
    pygame.image.save(picture(view, args.size, folders.cache()), image, f"map{path.suffix.lower()}")
    write_atomically(path, image.getvalue())
    return 0
