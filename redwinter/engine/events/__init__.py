"""What has happened. Each event changes the position without asking any rule, so a list of them is a game.

Movement costs are in half MP. Events with no `apply` of their own only tell.
"""

from redwinter.engine.events.base import Event
from redwinter.engine.events.fighting import (
    ArmorEngaged,
    FightBegan,
    FightEnded,
    Fired,
    FireKind,
    Fought,
    RetreatBegan,
    Rolled,
    Shifted,
    SupportDeclared,
    Test,
)
from redwinter.engine.events.house import (
    ArmorHunted,
    BarragesPlanned,
    IceMined,
    MineSprung,
    NotesDue,
    TeethPlaced,
    WireCleared,
    WireFound,
    WireLaid,
)
from redwinter.engine.events.markers import (
    AmmoChanged,
    ArmorPaid,
    BonfireChanged,
    ControlChanged,
    Dug,
    Exposed,
    LmgsChanged,
    MarkerLifted,
    ParkTaken,
    ReplacementsChanged,
    Screened,
)
from redwinter.engine.events.sequence import (
    BidPaid,
    GameEnded,
    Noted,
    PhaseBegan,
    PhasePassed,
    StanceChanged,
    TakenBack,
    TimeCalled,
)
from redwinter.engine.events.umpire import Umpired
from redwinter.engine.events.units import (
    ActionTaken,
    BrokeDown,
    Eliminated,
    Flipped,
    Gait,
    Halted,
    LossCause,
    Marked,
    Moved,
    Overran,
    Placed,
    Regrouped,
    SetAside,
    Why,
)

__all__ = [
    "ActionTaken", "AmmoChanged", "ArmorEngaged", "ArmorHunted", "ArmorPaid", "BarragesPlanned", "BidPaid",
    "BonfireChanged", "BrokeDown", "ControlChanged", "Dug", "Eliminated", "Event", "Exposed", "FightBegan",
    "FightEnded", "FireKind", "Fired", "Flipped", "Fought", "Gait", "GameEnded", "Halted", "IceMined",
    "LmgsChanged", "LossCause", "Marked", "MarkerLifted", "MineSprung", "Moved", "Noted", "NotesDue",
    "Overran", "ParkTaken", "PhaseBegan", "PhasePassed", "Placed", "Regrouped", "ReplacementsChanged",
    "RetreatBegan", "Rolled", "Screened", "SetAside", "Shifted", "StanceChanged", "SupportDeclared",
    "TakenBack", "TeethPlaced", "Test", "TimeCalled", "Umpired", "Why", "WireCleared", "WireFound",
    "WireLaid",
]  # fmt: skip
