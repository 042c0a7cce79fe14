"""What a decision is about, beyond its options. Kinds that need nothing more have no details."""

from dataclasses import dataclass

from redwinter.engine.board.hexes import Hex
from redwinter.engine.commands import Deploy
from redwinter.engine.events import Gait
from redwinter.engine.rules.losses import Bill
from redwinter.engine.rules.retreat import RetreatingUnit
from redwinter.engine.state import Shot


@dataclass(frozen=True, slots=True)
class SetupDetails:
    suggestion: Deploy | None
    """A whole legal setup."""


@dataclass(frozen=True, slots=True)
class SupportDetails:
    shots: tuple[Shot, ...]
    """Every shot that could be fired in defence."""


@dataclass(frozen=True, slots=True)
class LossDetails:
    bill: Bill


@dataclass(frozen=True, slots=True)
class RetreatDetails:
    units: tuple[str, ...]
    """Those that have yet to move in this round."""
    left: int
    """Hexes to go, this one included."""
    runners: tuple[RetreatingUnit, ...]
    foes: tuple[Hex, ...]
    """These two are what `retreat_routes` needs."""


@dataclass(frozen=True, slots=True)
class AdvanceDetails:
    units: tuple[str, ...]
    """Those that may still advance."""
    first_group: tuple[str, ...]
    """As many of them as fit into the emptied hex, the strongest first."""
    is_first: bool
    """Nobody has advanced yet."""


@dataclass(frozen=True, slots=True)
class FrictionDetails:
    """The step that the enemy is about to take."""

    gait: Gait
    origin: Hex
    destination: Hex


@dataclass(frozen=True, slots=True)
class DiceDetails:
    count: int


Details = (
    SetupDetails
    | SupportDetails
    | LossDetails
    | RetreatDetails
    | AdvanceDetails
    | FrictionDetails
    | DiceDetails
)
