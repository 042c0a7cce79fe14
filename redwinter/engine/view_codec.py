"""A view as JSON. Equal views give equal text, so its order tells nothing of how the position came about."""

from functools import cache
from typing import Any, Final, NamedTuple, get_type_hints

from pydantic import BaseModel, ValidationError, create_model

from redwinter.engine.board.counters import COUNTERS, HIDDEN, SIDES, UNKNOWN, Side
from redwinter.engine.board.hexes import HEXES, Hex
from redwinter.engine.codec import first_problem
from redwinter.engine.config import GameConfig
from redwinter.engine.state import Arrival, Mark, State, Status, Unit

FLAG_TABLES: Final = ("last_near", "soviet_held")
DERIVED: Final = ("config", "zones", "marked")


class UnitRow(NamedTuple):
    id: str
    side: Side
    status: Status
    hex: Hex
    reduced: bool
    marks: list[Mark]
    arrival: Arrival | None
    parent: str


def row_of_unit(u: Unit) -> UnitRow:
    return UnitRow(u.id, u.side, u.status, u.hex, u.reduced, sorted(u.marks), u.arrival, u.parent)


def unit_of_row(row: UnitRow) -> Unit:
    """Raises ValueError if there is no such counter."""
    id_, side, status, hex_, reduced, marks, arrival, parent = row
    counter = UNKNOWN[side] if id_.startswith(HIDDEN) else COUNTERS.get(id_)
    if counter is None or counter.side != side:
        raise ValueError(f"view.units: there is no {side.title()} counter {id_[:40]!r}")
    return Unit(id_, side, counter, status, hex_, reduced, frozenset(marks), arrival, parent)


@cache
def _model() -> type[BaseModel]:
    """The fields of State, so that a new one is sent without being listed here."""
    hints = get_type_hints(State, include_extras=True)
    hints |= {"units": list[UnitRow], **dict.fromkeys(FLAG_TABLES, list[Hex])}
    fields: dict[str, Any] = {name: (hint, ...) for name, hint in hints.items() if name not in DERIVED}
    return create_model("View", **fields)


def view_to_json(view: State) -> dict[str, Any]:
    """All but the scenario and the optional rules, which never change."""
    values = {name: getattr(view, name) for name in _model().model_fields}
    values |= {name: [h for h in HEXES if values[name][h]] for name in FLAG_TABLES}
    values["units"] = [
        row_of_unit(u) for u in view.units.values() if u.status != "absent" or u.marks or u.reduced
    ]
    data = _model().model_construct(**values).model_dump(mode="json")
    return data | {name: sorted(data[name]) for name, value in values.items() if isinstance(value, frozenset)}


def view_from_json(data: object, config: GameConfig) -> State:
    """Raises ValueError, in one line, if the data is no view."""
    try:
        values = dict(_model().model_validate(data))
    except ValidationError as error:
        raise ValueError(first_problem("view", error)) from None
    view = State.before_setup(config)
    view.units.update((row.id, unit_of_row(row)) for row in values.pop("units"))
    view.marked = {id_: None for id_, unit in view.units.items() if unit.marks}
    for name in FLAG_TABLES:
        for hex_ in values.pop(name):
            getattr(view, name)[hex_] = 1
    stacks = values.pop("stacks")
    for name, value in values.items():
        setattr(view, name, value)
    for side in SIDES:
        for hex_, ids in stacks.get(side, {}).items():
            if not ids or [u.id for u in view.on_map(ids) if u.hex == hex_ and u.side == side] != list(ids):
                raise ValueError("view.stacks: a stack and its units disagree")
            view.set_stack(side, hex_, ids)
    return view
