"""What players write on the map. The save format has room for it."""

from typing import Annotated, Final

from pydantic import BaseModel, ConfigDict, Field

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side

MAX_NOTES: Final = 2000


class Note(BaseModel):
    """Words at one hex, or an arrow through several."""

    model_config = ConfigDict(frozen=True)

    side: Side
    """Who wrote it."""
    shared: bool = False
    turn: Annotated[int, Field(ge=0, le=1000)]
    hexes: Annotated[tuple[Hex, ...], Field(max_length=100)] = ()
    text: Annotated[str, Field(max_length=2000)] = ""
