"""The table that makes a scenario file a puzzle. docs/puzzle-format.md is the reference."""

import re
from typing import Annotated, Any, Final, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from redwinter.engine.queries.authoring import Area, Count, FormatTable, Prose, ShortText, Units, one_of

PUZZLE_FORMAT: Final = 1
MAX_ORDERS: Final = 20

Verb = Literal["move", "assault", "attack", "fire", "dig_in", "recover", "bonfire", "raid", "raise"]
_KEYS: Final[dict[Verb, tuple[str, ...]]] = {
    "move": ("units", "to"),
    "assault": ("units", "to", "target"),
    "attack": ("units", "target", "support"),
    "fire": ("units", "target"),
    "dig_in": ("units",),
    "recover": ("units",),
    "bonfire": ("units",),
    "raid": ("units", "target"),
    "raise": ("to",),
}


def _help_place(text: str) -> str:
    if not re.fullmatch(r"[\w.#-]*", text):
        raise ValueError('this must be a rule ("8.3") or a page of the help ("tactics#keep-warm")')
    return text


class PuzzleOrder(FormatTable):
    """An area leaves a choice of hexes."""

    do: Annotated[Verb, one_of("order", Verb)]
    units: Units = ("all",)
    to: Area | None = None
    target: Area = ("anywhere",)
    support: Units = ("all",)

    @model_validator(mode="after")
    def _has_its_own_keys(self) -> Self:
        for key in sorted(self.model_fields_set - {"do", *_KEYS[self.do]}):
            raise ValueError(f"{self.do} takes no {key}, only {', '.join(_KEYS[self.do])}")
        if "units" not in self.model_fields_set and self.do not in ("attack", "raise"):
            raise ValueError(f"{self.do} needs its units")
        return self


_Orders = Annotated[tuple[PuzzleOrder, ...], Field(max_length=MAX_ORDERS)]


class WrongPlan(FormatTable):
    name: ShortText
    orders: _Orders


class PuzzleTerms(FormatTable):
    format: Annotated[Count, Field(ge=1, le=PUZZLE_FORMAT)] = PUZZLE_FORMAT
    goal: ShortText
    needs: Annotated[Count, Field(ge=1, le=100)]
    """The chance that a plan must have, in percent."""
    hint: Prose = ""
    lesson: Prose = ""
    read: Annotated[ShortText, AfterValidator(_help_place)] = ""
    shows: Area = ()
    """Hexes to keep in view besides the counters and the objectives."""
    solution: _Orders
    mistakes: Annotated[tuple[WrongPlan, ...], Field(max_length=5)] = ()
    reply: _Orders = ()

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, data: Any) -> Any:
        version = data.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > PUZZLE_FORMAT:
            raise ValueError(
                f"it is in puzzle format {version}; this version reads up to format {PUZZLE_FORMAT}"
            )
        return data


class PuzzleTable(FormatTable):
    """What a puzzle's file has beyond a scenario's."""

    puzzle: PuzzleTerms
