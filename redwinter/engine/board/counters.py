"""The counters, as printed."""

from dataclasses import dataclass, field
from typing import Final, Literal

from redwinter.engine.board._asset import Asset, read_asset
from redwinter.engine.board.hexes import NOWHERE, Hex

Side = Literal["finnish", "soviet"]
SIDES: Final[tuple[Side, Side]] = ("soviet", "finnish")
ENEMY: Final[dict[Side, Side]] = {"finnish": "soviet", "soviet": "finnish"}
PEOPLE: Final[dict[Side, str]] = {"finnish": "Finns", "soviet": "Soviets"}

Kind = Literal[
    "infantry",
    "mg",
    "mortar",
    "infantry_gun",
    "at_gun",
    "artillery",
    "tank",
    "armored_car",
    "engineer",
    "leader",
    "field_kitchen",
    "platoon",
    "aerosani",
    "unknown",
]
"""`unknown` stands in a view for a counter that Fog of War hides (20.7)."""


@dataclass(frozen=True, slots=True, eq=False)
class Counter:
    id: str
    side: Side
    kind: Kind
    regiment: str = ""
    battalion: str = ""
    cs: int = 0
    ras: int | None = None
    reduced_cs: int | None = None
    reduced_ras: int | None = None
    range: int = 0
    at_range: int = 0
    ma: int = 0
    arrives: int | None = None
    entry: Hex = NOWHERE
    entry_penalty: int = 0
    calibre: int = 0
    bicycle: bool = False

    # The rules' terms, worked out once.
    is_company: bool = field(init=False)
    is_infantry: bool = field(init=False)
    is_armor: bool = field(init=False)
    is_indirect: bool = field(init=False)
    is_combat_unit: bool = field(init=False)

    def __post_init__(self) -> None:
        terms = {
            "is_company": self.kind == "infantry",
            "is_infantry": self.kind in ("infantry", "engineer", "platoon"),
            "is_armor": self.kind in ("tank", "armored_car"),
            "is_indirect": self.kind in ("mortar", "infantry_gun", "artillery"),
            "is_combat_unit": self.kind not in ("leader", "artillery"),
        }
        for name, value in terms.items():
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[object, tuple[str, Side]]:
        # Counters compare by identity, so another process must find its own copy.
        return _find, (self.id, self.side)


class _Counters(Asset):
    counters: list[Counter]


COUNTERS: Final = {counter.id: counter for counter in read_asset("counters.toml", _Counters).counters}
HIDDEN: Final = "?"
"""The id that a redacted event gives to a unit that the viewer may not identify."""
UNKNOWN: Final = {side: Counter(HIDDEN, side, "unknown", cs=3) for side in SIDES}
"""Its strength is a guess between a dummy and a full company, for estimating odds."""
ARMOR: Final = tuple(c.id for c in COUNTERS.values() if c.is_armor)
KITCHENS: Final = tuple(c.id for c in COUNTERS.values() if c.kind == "field_kitchen")
SLEDS: Final = {c.side: c.id for c in COUNTERS.values() if c.kind == "aerosani"}
PRINTED_COUNTERS: Final = tuple(c for c in COUNTERS.values() if c.kind != "aerosani")
"""Those that a scenario can name. The sleds come by house rule H10 alone."""
PAJARI: Final = "Pajari"
PROVISIONAL_COMPANY: Final = "Prov/TF-P"


def _find(id_: str, side: Side) -> Counter:
    return COUNTERS.get(id_) or UNKNOWN[side]
