"""What an umpire can change. Each kind names itself under "kind" as JSON."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.board.values import MAX_AMOUNT, MapHex, SignedAmount, SomeUnitIds

Box = Literal["dead_pool", "eliminated", "removed"]
HexMarker = Literal["digging_in", "dug_in", "bonfire"]


@dataclass(frozen=True, slots=True)
class _Change:
    __pydantic_config__ = ConfigDict(extra="forbid", revalidate_instances="always")


@dataclass(frozen=True, slots=True)
class CounterChange(_Change):
    units: SomeUnitIds


@dataclass(frozen=True, slots=True)
class PutCounters(CounterChange):
    """Move counters to a hex, from the map or from off it. Off-map artillery comes back without a hex."""

    hex: Hex = NOWHERE
    kind: Literal["put"] = "put"


@dataclass(frozen=True, slots=True)
class FlipCounters(CounterChange):
    reduced: bool
    kind: Literal["flip"] = "flip"


@dataclass(frozen=True, slots=True)
class RemoveCounters(CounterChange):
    """The Dead Pool and "eliminated" count as losses; "removed" is none."""

    box: Box
    kind: Literal["remove"] = "remove"


@dataclass(frozen=True, slots=True)
class ReadyCounters(CounterChange):
    """Let units that have acted, attacked or fired do so again."""

    kind: Literal["ready"] = "ready"


@dataclass(frozen=True, slots=True)
class SetHexMarker(_Change):
    hex: MapHex
    marker: HexMarker
    on: bool = True
    kind: Literal["marker"] = "marker"


@dataclass(frozen=True, slots=True)
class SetControl(_Change):
    hex: MapHex
    side: Side
    kind: Literal["control"] = "control"


@dataclass(frozen=True, slots=True)
class SetAmmo(_Change):
    side: Side
    ammo: SignedAmount
    kind: Literal["ammo"] = "ammo"


@dataclass(frozen=True, slots=True)
class AddVps(_Change):
    """VPs on top of what the position earns; fewer if negative."""

    side: Side
    vps: Annotated[float, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
    kind: Literal["vps"] = "vps"


Change = Annotated[
    PutCounters
    | FlipCounters
    | RemoveCounters
    | ReadyCounters
    | SetHexMarker
    | SetControl
    | SetAmmo
    | AddVps,
    Field(discriminator="kind"),
]
