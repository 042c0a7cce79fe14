"""Editing any one field of a save. tools/edit_soak.py tries every edit, and the tests a sample."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from redwinter.engine import Game, load_scenario
from redwinter.host.host import Host
from redwinter.host.matches import watch
from redwinter.storage.files import StorageError
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from redwinter.storage.notes import Note
from redwinter.ui.report import report_html
from redwinter.ui.report.maps import TurnMap

Field = tuple[str | int, ...]
DELETED = object()
ODD_VALUES = [
    DELETED, None, True, False, -1, 0, 1, 7, 33, 9999, 10**30, 1.5, float("nan"), "", "M16", "A1", "?",
    "1/1/609", "Pajari", "1/47", "soviet", "finnish", "setup", "victory", "map", "\ud800",
    [], {}, [1], ["Pajari"], ["M16"],
]  # fmt: skip


@cache
def sound_save() -> str:
    """In a fight of a game with every optional rule, after many kinds of event."""
    scenario, games = load_scenario("17.15"), []
    for seed in range(4):
        game, rng = Game.new(scenario, seed, ["all"], bid=("finnish", 2)), Random(seed)
        while (decision := game.decision) and not (
            decision.view.fight and decision.view.turn > scenario.first_turn + 1
        ):
            game.submit(decision.sample(rng))
        games += [game] * bool(game.decision)
    game = max(games, key=lambda each: len(set(map(type, each.history))))
    note = Note.model_validate(
        {"side": "soviet", "shared": True, "turn": 1, "hexes": ["M16"], "text": "Here"}
    )
    return Match(game, notes=(note,)).to_bytes().decode()


@cache
def fields() -> list[Field]:
    """One of each kind: the same key of a second event of one type is no new field."""
    found: dict[object, Field] = {}
    for kind, field in _walk(json.loads(sound_save()), (), ()):
        found[kind] = field
    return list(found.values())


def _walk(node: Any, kind: Field, field: Field) -> Iterator[tuple[Field, Field]]:
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        is_row = len(field) == 2 and field[0] == "commands"
        name = (
            key
            if isinstance(key, str) or is_row
            else child.get("type", "")
            if isinstance(child, dict)
            else ""
        )
        yield (*kind, name), (*field, key)
        if isinstance(child, dict | list):
            yield from _walk(child, (*kind, name), (*field, key))


def try_edit(path: Path, field: Field, value: object, with_maps: bool) -> bool:
    """False if the edited save is refused; True if it plays to its end and gives a report. Else it raises."""
    save = node = json.loads(sound_save())
    for key in field[:-1]:
        node = node[key]
    if value is DELETED:
        del node[field[-1]]
    else:
        node[field[-1]] = value
    path.write_text(json.dumps(save))
    try:
        match = load_match(path)
    except StorageError:
        return False
    host, rng = Host(match, autosave=False), Random(1)
    for number in range(20_000):
        if not ((seat := host.deciding_seat) and (decision := seat.decision)):
            break
        seat.submit(decision.sample(rng) if number < 10 else decision.default)
    assert match.game.outcome
    assert match.to_bytes()
    no_maps = patch("redwinter.ui.report.draw_chapter", lambda *_: TurnMap(b"", 1, 1))
    with nullcontext() if with_maps else no_maps:
        assert report_html(watch(match), match.name)
    return True
