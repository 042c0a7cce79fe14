"""How one view differs from another. Redacted events cannot be applied, so a distant seat is sent these.

Values are compared and never identities, so the changes tell nothing that the two views do not.
"""

import re
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, Final, get_type_hints

from pydantic import TypeAdapter, ValidationError

from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.board.hexes import TABLE_SIZE, Hex
from redwinter.engine.codec import first_problem
from redwinter.engine.state import State
from redwinter.engine.view_codec import DERIVED, FLAG_TABLES, UnitRow, row_of_unit, unit_of_row

ViewChanges = dict[str, Any]
"""New values by field of State. Units and stacks are listed singly, and a flag table by its flipped hexes."""

_WHOLE: Final = tuple(
    f.name for f in fields(State) if f.name not in (*DERIVED, *FLAG_TABLES, "units", "stacks")
)
_whole_values = attrgetter(*_WHOLE)
_SET: Final = re.compile(rb"[^\0]")


def view_changes(old: State, new: State) -> ViewChanges:
    if old is new:
        return {}
    pairs = zip(_WHOLE, _whole_values(old), _whole_values(new), strict=True)
    changes: ViewChanges = {name: now for name, was, now in pairs if was is not now and was != now}
    lists: dict[str, list[Any]] = {"stacks": []}
    before = old.units.get
    changed = [id_ for id_, unit in new.units.items() if (was := before(id_)) is not unit and was != unit]
    lists["units"] = [new.units[id_] for id_ in sorted(changed)]
    if len(old.units) != len(new.units) or not all(map(old.units.__contains__, changed)):
        lists["units_gone"] = sorted(old.units.keys() - new.units.keys())
    for side in SIDES:
        if (a := old.stacks[side]) != (b := new.stacks[side]):
            hexes = {hex_ for hex_, _ in a.items() ^ b.items()}
            lists["stacks"] += [(side, hex_, b.get(hex_, ())) for hex_ in sorted(hexes)]
    for name in FLAG_TABLES:
        if (flags := getattr(old, name)) != (others := getattr(new, name)):
            flipped = (int.from_bytes(flags) ^ int.from_bytes(others)).to_bytes(TABLE_SIZE)
            lists[name] = [match.start() for match in _SET.finditer(flipped)]
    return changes | {name: items for name, items in lists.items() if items}


def apply_changes(view: State, changes: ViewChanges) -> None:
    """Alters the view, so give it a copy."""
    for name, value in changes.items():
        if name == "units":
            for unit in value:
                view.units[unit.id] = unit
                if unit.marks:
                    view.marked[unit.id] = None
                else:
                    view.marked.pop(unit.id, None)
        elif name == "units_gone":
            for id_ in value:
                view.units.pop(id_, None)
                view.marked.pop(id_, None)
        elif name == "stacks":
            for side, hex_, ids in value:
                view.set_stack(side, hex_, ids)
        elif name in FLAG_TABLES:
            for hex_ in value:
                getattr(view, name)[hex_] ^= 1
        else:
            setattr(view, name, value)


@cache
def _adapters() -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(State, include_extras=True)
    kinds = {name: hints[name] for name in _WHOLE} | dict.fromkeys(FLAG_TABLES, list[Hex])
    kinds |= {"units": list[UnitRow], "units_gone": list[str]}
    kinds |= {"stacks": list[tuple[Side, Hex, tuple[str, ...]]]}
    return {name: TypeAdapter(kind) for name, kind in kinds.items()}


def changes_to_json(changes: ViewChanges) -> dict[str, Any]:
    data = {}
    for name, value in changes.items():
        plain = [row_of_unit(unit) for unit in value] if name == "units" else value
        plain = _adapters()[name].dump_python(plain, mode="json")
        data[name] = sorted(plain) if isinstance(value, frozenset) else plain
    return data


def changed_view(view: State, data: dict[str, Any]) -> State:
    """The view after the changes in this JSON. Raises ValueError, in one line, if they give no view."""
    changes: ViewChanges = {}
    for name, plain in data.items():
        if name not in _adapters():
            raise ValueError(f"a view has no {name[:40]!r}")
        try:
            value = _adapters()[name].validate_python(plain)
        except ValidationError as error:
            raise ValueError(first_problem(f"view.{name}", error)) from None
        changes[name] = [unit_of_row(row) for row in value] if name == "units" else value
    if not changes:
        return view
    apply_changes(after := view.copy(), changes)
    return after
