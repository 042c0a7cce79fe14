"""The umpire's changes: their kinds, which are possible, and what each side is told of one."""

from redwinter.engine.changes import (
    AddVps,
    Box,
    Change,
    CounterChange,
    FlipCounters,
    HexMarker,
    PutCounters,
    ReadyCounters,
    RemoveCounters,
    SetAmmo,
    SetControl,
    SetHexMarker,
)
from redwinter.engine.commands import Umpire
from redwinter.engine.rules.umpire import as_seen, has_marker, may_change, may_name
