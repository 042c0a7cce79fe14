"""The chart format, key for key as it stands in TOML. docs/chart-format.md is the reference."""

import unicodedata
from typing import Annotated, Final, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from redwinter.charts.dice import parse_dice
from redwinter.engine.queries.toml_files import FormatTable, Prose, as_number, one_of

CHART_FORMAT: Final = 1
UNREADABLE: Final = "?"
MAX_CELL: Final = 80
MAX_MODIFIER: Final = 999

ColumnBy = Literal["picked", "ratio", "difference"]
Modified = Literal["roll", "column", "attack", "defence"]


def tidied(text: str) -> str:
    """So that two cells which look the same are one result."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _one_line(value: object) -> object:
    """A whole number may stand without quotes. 1.10 may not, for it would come out as 1.1."""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return tidied(value) if isinstance(value, str) else value


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError("this must not be empty")
    return text


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str | int) else value


def _british(value: object) -> object:
    return value.lower().replace("defense", "defence") if isinstance(value, str) else value


_Line = Annotated[str, Field(max_length=300), BeforeValidator(_one_line)]
_Cell = Annotated[str, Field(max_length=MAX_CELL), BeforeValidator(_one_line)]
_Name = Annotated[_Cell, AfterValidator(_not_empty)]
_Amount = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER), BeforeValidator(as_number)]


class ChartModifier(FormatTable):
    """A box to tick, a number to set, or one of a few choices."""

    name: Annotated[_Line, AfterValidator(_not_empty)]
    applies_to: Annotated[Modified, one_of("thing to modify", Modified), BeforeValidator(_british)] = "roll"
    value: _Amount | None = None
    range: tuple[_Amount, _Amount] | None = None
    choices: Annotated[dict[_Name, _Amount], Field(min_length=2, max_length=40)] | None = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if [self.value, self.range, self.choices].count(None) != 2:
            raise ValueError("give exactly one of value, range and choices")
        if self.range and self.range[0] > self.range[1]:
            raise ValueError("the range must give its lower end first")
        return self


class ChartTable(FormatTable):
    """With `dice` it is rolled on, and its rows are headed by totals; without, it is looked up."""

    title: _Line = ""
    note: Prose = ""
    dice: Annotated[_Name, AfterValidator(lambda text: str(parse_dice(text)))] | None = None
    first_face: Annotated[int, Field(ge=0, le=1), BeforeValidator(as_number)] = 1
    column_by: Annotated[ColumnBy, one_of("way to find the column", ColumnBy)] = "picked"
    sides: tuple[_Name, _Name] = ("Attack", "Defence")
    column_title: _Line = ""
    row_title: _Cell = ""
    columns: Annotated[tuple[_Name, ...], Field(min_length=1, max_length=40), BeforeValidator(_listed)]
    rows: Annotated[
        dict[_Name, Annotated[tuple[_Cell, ...], BeforeValidator(_listed)]],
        Field(min_length=1, max_length=200),
    ]
    modifiers: tuple[ChartModifier, ...] = Field(default=(), max_length=50)
    key: tuple[tuple[_Name, _Line], ...] = Field(default=(), max_length=100)
    """Pairs, since "r" and "R" may be two marks, and keys that differ only in case are one."""


class ChartFile(FormatTable):
    format: Annotated[int, Field(ge=1, le=CHART_FORMAT), BeforeValidator(as_number)] = CHART_FORMAT
    title: Annotated[_Line, AfterValidator(_not_empty)]
    credit: Prose = ""
    tables: Annotated[dict[_Name, ChartTable], Field(min_length=1, max_length=50)]
