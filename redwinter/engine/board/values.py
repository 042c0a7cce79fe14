"""The values that events may hold. pydantic checks them when an event is read from a file or a socket."""

from typing import Annotated, Final

from pydantic import AfterValidator, Field

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import COUNTERS, HIDDEN
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.track import LAST_TURN

MAX_AMOUNT: Final = 10_000
"""Far above any strength, cost, ammo or VPs of a real game."""


def _counter(id_: str) -> str:
    if id_ not in COUNTERS and id_ != HIDDEN:
        raise ValueError(f"there is no counter {id_[:40]!r}")
    return id_


def _on_the_map(hex_: int) -> int:
    if not hex_:
        raise ValueError("a hex is needed")
    return hex_


def _column(name: str) -> str:
    if name not in CHARTS.combat.columns:
        raise ValueError(f"the Combat Results Table has no column {name[:40]!r}")
    return name


UnitId = Annotated[str, AfterValidator(_counter)]
UnitIds = Annotated[tuple[UnitId, ...], Field(max_length=len(COUNTERS))]
SomeUnitIds = Annotated[UnitIds, Field(min_length=1)]
MapHex = Annotated[Hex, AfterValidator(_on_the_map)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
SignedAmount = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
TrackTurn = Annotated[int, Field(ge=1, le=LAST_TURN)]
Pips = Annotated[int, Field(ge=1, le=6)]
TwoDice = Annotated[tuple[Pips, ...], Field(min_length=2, max_length=2)]
OneOrTwoDice = Annotated[tuple[Pips, ...], Field(min_length=1, max_length=2)]
CombatColumn = Annotated[str, AfterValidator(_column)]
