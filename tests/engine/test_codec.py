"""Commands and events as JSON."""

import json
from dataclasses import fields, is_dataclass
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest

from redwinter.engine import (
    Move,
    Retreat,
    command_from_json,
    event_from_json,
    parse_hex,
    to_json,
)
from redwinter.engine.board.values import CombatColumn, MapHex, TwoDice, UnitId
from redwinter.engine.codec import COMMAND_KINDS, EVENT_KINDS, normalize
from redwinter.engine.notation import hexes
from redwinter.engine.queries.board import Hex
from tests.engine.table import (
    RED,
)


def example(hint):
    """A value of this type with nothing left at its default."""
    if hint == Hex:
        return parse_hex("M16")
    if get_origin(hint) is Annotated:
        named = {MapHex: parse_hex("M16"), UnitId: RED, CombatColumn: "2:1", TwoDice: (3, 4)}
        return named.get(hint) or example(get_args(hint)[0])
    if is_dataclass(hint):
        hints = get_type_hints(hint, include_extras=True)
        return hint(*(example(hints[field.name]) for field in fields(hint)))
    parts = [part for part in get_args(hint) if part is not ... and part is not NoneType]
    if get_origin(hint) is Literal:
        return parts[-1]
    if get_origin(hint) is tuple:
        return tuple(map(example, parts))
    return example(parts[0]) if parts else {str: "x", int: 3, float: 0.25, bool: True}[hint]


@pytest.mark.parametrize("kind", COMMAND_KINDS.values())
def test_every_command_survives_json_and_normalizing(kind):
    command = example(kind)
    assert command_from_json(json.loads(json.dumps(to_json(command)))) == command == normalize(command)


@pytest.mark.parametrize("kind", EVENT_KINDS.values())
def test_every_event_survives_json(kind):
    event = example(kind)
    assert event_from_json(json.loads(json.dumps(to_json(event)))) == event


def test_hexes_go_by_name_and_off_the_map_is_null():
    assert to_json(Move((RED,), hexes("O22 O21"))) == {"type": "Move", "units": [RED], "path": ["O22", "O21"]}
    assert to_json(Retreat((RED,))) == {"type": "Retreat", "units": [RED], "hex": None}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "unknown command 'None'"),
        ({"type": "Fly"}, "unknown command 'Fly'"),
        ({"type": "Moved"}, "unknown command 'Moved'"),
        ({"type": "DigIn"}, "DigIn.unit: Field required"),
        ({"type": "DigIn", "unit": RED, "depth": 2}, "DigIn.depth: "),
        ({"type": "Fire", "unit": RED, "target": "Z9"}, "Fire.target: the map has no hex 'Z9'"),
        ({"type": "Fire", "unit": RED, "target": 400}, "Fire.target: a hex is a name such as 'M16'"),
    ],
)
def test_bad_data_gets_one_clear_line(data, message):
    with pytest.raises(ValueError, match=rf"^{message}[^\n]*$"):
        command_from_json(data)


@pytest.mark.filterwarnings("error")
def test_a_command_written_with_lists_and_names_gives_the_same_json():
    assert to_json(Move([RED], ["p25"])) == {"type": "Move", "units": [RED], "path": ["P25"]}
