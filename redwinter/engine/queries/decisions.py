"""What each kind of decision is about: the types of `Decision.details`."""

from redwinter.engine.details import (
    AdvanceDetails,
    DiceDetails,
    FrictionDetails,
    LossDetails,
    RetreatDetails,
    SetupDetails,
    SupportDetails,
)
