"""The orders that a player leaves for the defence while he is away. host/standing_orders.py follows them."""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from redwinter.engine.queries.board import HEXES, Hex
from redwinter.engine.queries.combat import COMBAT_COLUMNS

Ground = Literal["hold", "hold_objectives", "give_ground"]
MOST_AMMO: Final = 4


def _column(name: str) -> str:
    if name not in COMBAT_COLUMNS:
        raise ValueError(f"odds are one of {', '.join(COMBAT_COLUMNS)}")
    return name


class DefenceOrder(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    ground: Ground = "hold_objectives"
    """To hold is to pay losses in steps, and to give ground is to pay them in hexes of retreat."""
    ammo: Annotated[int, Field(ge=0, le=MOST_AMMO)] = 1
    """The most 76mm shots in one fight."""
    from_odds: Annotated[str, AfterValidator(_column)] = "2:1"
    """Artillery fires only against an attack at these odds or better, before support."""
    heavy_artillery: bool = False
    """Whether the 354th may fire, and so be away for turns (12.4.2)."""
    ask_for_units: bool = False
    """Stop and ask if a unit would die."""
    ask_for_objectives: bool = False
    """Stop and ask if an objective would fall."""


class DefenceOrders(BaseModel):
    """One side's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    general: DefenceOrder = DefenceOrder()
    hexes: Annotated[dict[Hex, DefenceOrder], Field(max_length=len(HEXES))] = {}

    def at(self, hex_: Hex) -> DefenceOrder:
        return self.hexes.get(hex_, self.general)


DEFAULT_DEFENCE: Final = DefenceOrders()
