"""The scenario format, key for key as it stands in TOML. docs/scenario-format.md is the reference."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Final, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from redwinter.engine.board.counters import Side
from redwinter.engine.board.hexes import hex_name
from redwinter.engine.board.track import LAST_TURN
from redwinter.engine.options import OPTION_NAMES
from redwinter.engine.scenario.areas import clean_area_term, read_hexes
from redwinter.engine.scenario.forces import clean_force_term
from redwinter.engine.scenario.names import UnknownNames, fold

SCENARIO_FORMAT: Final = 1


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str) else value


def one_of(what: str, literal: object) -> BeforeValidator:
    def read(value: object) -> object:
        valid = get_args(literal)
        word = fold(value).replace(" ", "_") if isinstance(value, str) else value
        if word not in valid:
            raise UnknownNames(what, {str(value): valid})
        return word

    return BeforeValidator(read)


def as_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("this must be a number, not true or false")
    return value.replace("−", "-").strip() if isinstance(value, str) else value


def option_name(name: object) -> str:
    """An option or a group of them, in its proper spelling. Raises ValueError if there is none."""
    if isinstance(name, float):  # 20.10 would be read as 20.1
        raise ValueError("a rule's number needs quotation marks, as in '20.4'")
    for known in OPTION_NAMES:
        if fold(known) == fold(str(name)):
            return known
    raise UnknownNames("optional rule", {str(name): OPTION_NAMES})


def _distinct_keys(table: object) -> object:
    if isinstance(table, dict) and (pair := two_spellings(map(str, table))):
        raise ValueError(given_twice(*pair))
    return table


def _in_order(turns: tuple[int, int]) -> tuple[int, int]:
    if turns[0] > turns[1]:
        raise ValueError("the first turn comes after the last")
    return turns


_Moment = Literal["instant", "after_enemy_turn", "end"]
_Penalty = Literal["half", "minus_one"]
_Ending = Literal["score", "draw", "finnish", "soviet"]
_Feat = Literal["artillery_park", "main_road", "dug_in", "exit"]

_Term = Annotated[str, Field(max_length=5000)]
Area = Annotated[
    tuple[Annotated[_Term, AfterValidator(clean_area_term)], ...],
    Field(max_length=1000),
    BeforeValidator(_listed),
]
Units = Annotated[
    tuple[Annotated[_Term, AfterValidator(clean_force_term)], ...],
    Field(max_length=1000),
    BeforeValidator(_listed),
]
HexName = Annotated[str, AfterValidator(lambda name: hex_name(*read_hexes(name)))]
OptionName = Annotated[str, BeforeValidator(option_name)]
SideName = Annotated[Side, one_of("side", Side)]
TurnNumber = Annotated[int, Field(ge=1, le=LAST_TURN), BeforeValidator(as_number)]
TurnRange = Annotated[tuple[TurnNumber, TurnNumber], AfterValidator(_in_order)]
Count = Annotated[int, Field(ge=0, le=999), BeforeValidator(as_number)]
Points = Annotated[
    float, Field(ge=-9999, le=9999, multiple_of=0.25, allow_inf_nan=False), BeforeValidator(as_number)
]
ShortText = Annotated[str, Field(max_length=300), AfterValidator(str.strip)]
Prose = Annotated[str, Field(max_length=20_000), AfterValidator(str.strip)]
_FEW = Field(default=(), max_length=100)


def clean_key(key: str) -> str:
    return fold(key).replace(" ", "_").replace("-", "_")


def two_spellings(keys: Iterable[str]) -> tuple[str, str] | None:
    """The first two keys that mean the same. Turns are keys too, and 07 is 7."""
    seen: dict[str, str] = {}
    for key in keys:
        if (clean := re.sub("^0+(?=[0-9])", "", clean_key(key))) in seen:
            return seen[clean], key
        seen[clean] = key
    return None


def given_twice(first: str, second: str) -> str:
    return f"one key is given twice, as {first[:60]!r} and as {second[:60]!r}"


class FormatTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive_spelling(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        clean = {clean_key(str(key)): value for key, value in data.items()}
        if len(clean) < len(data):
            _distinct_keys(data)
        # TOML has no null, so `false` switches off an inherited setting.
        fields = cls.model_fields
        return {
            k: v for k, v in clean.items() if not (v is False and k in fields and fields[k].default is None)
        }


class Quota(FormatTable):
    at_least: Count = 0
    up_to: Count | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.up_to is not None and self.up_to < self.at_least:
            raise ValueError("at_least is more than up_to")
        return self


class SetupLine(Quota):
    """Each unit that starts on the map fills exactly one line."""

    units: Units = ("all",)
    area: Area = ("anywhere",)
    label: ShortText = ""
    stacked_with: Units = ()
    whole_battalions: bool = False
    on_ice: bool = False
    """Lake hexes in the area count too."""


class Limit(FormatTable):
    """A cap on what may stand in an area, whichever lines the units fill."""

    area: Area
    units: Units = ("all",)
    up_to: Count | None = None
    max_adjacent_enemies: Count | None = None


class Reduction(FormatTable):
    """The player chooses `count` of these units to start reduced; or, without it, all but `keep_full`."""

    units: Units = ("all",)
    area: Area = ("anywhere",)
    count: Count | None = None
    keep_full: Count = 0


class DugIn(Quota):
    """Dug-In markers at the start, each in a hex of `area` that holds one of `units`."""

    area: Area = ("anywhere",)
    units: Units = ("all",)


class Suggestion(FormatTable):
    hexes: Annotated[dict[HexName, Units], BeforeValidator(_distinct_keys)] = {}
    reduced: Units = ()
    dug_in: Area = ()


class Reinforcement(FormatTable):
    turn: TurnNumber
    units: Units
    entry: HexName | None = None
    entry_cost: Count | None = None
    if_enemy_controls: Area = ()
    """If given, they may enter on `turn` and later only while the enemy controls one of these hexes."""


class Tether(FormatTable):
    """These units never leave this area."""

    units: Units
    area: Area


class Garrison(FormatTable):
    """Units that begin `turn` in `area` and move make no attack in that Combat phase."""

    turn: TurnNumber
    area: Area


class Army(FormatTable):
    """One side's part of a scenario. None means: as on the map or the turn track."""

    forces: Units = ()
    """The units that start on the map; by default, all that the setup lines name."""
    setup: tuple[SetupLine, ...] = _FEW
    limits: tuple[Limit, ...] = _FEW
    reduced: Units = ()
    reductions: tuple[Reduction, ...] = _FEW
    dug_in: tuple[DugIn, ...] = _FEW
    suggested: Suggestion = Field(default_factory=Suggestion)
    eliminated: Units = ()
    dead_pool: Units = ()
    """Companies that are lost but can be rebuilt (8.6)."""
    points: Points = 0
    """VPs in hand at the start."""
    artillery: Units = ()
    ammo: Count = 0
    ammo_from_track: bool = False
    replacements: Annotated[dict[TurnNumber, Count], BeforeValidator(_distinct_keys)] | None = None
    reinforcements_from_track: bool = False
    """Every counter due on the first turn or later that the scenario does not otherwise mention."""
    reinforcements: tuple[Reinforcement, ...] = _FEW
    markers: Count | None = None
    morale: TurnRange | None = None
    supply: Area = ()
    artillery_park: HexName | None = None
    barred: Area = ()
    tethers: tuple[Tether, ...] = _FEW
    garrisons: tuple[Garrison, ...] = _FEW


class SpecialRules(FormatTable):
    morale_collapse: Count | None = None
    stance_change: TurnRange | None = None
    stance_shift_turn: TurnNumber | None = None
    armor_for_sale: bool = False
    provisional_company: bool = False
    night_raids: bool = True
    first_raid_bonus: bool = False
    heavy_artillery_fires_once: bool = False
    options: Annotated[tuple[OptionName, ...], BeforeValidator(_listed)] = _FEW
    """The optional and house rules that it is always played with."""


class Objective(FormatTable):
    """Pays `all` for the whole area; failing that `each` a hex; failing that `any` for one or more."""

    name: ShortText
    area: Area
    side: SideName | None = None
    """Who can score it; both, if not given."""
    all: Points = 0
    each: Points = 0
    any: Points = 0
    needs_supply: bool = False


class LossAward(FormatTable):
    """What `side` earns for enemy `units`: the awards of 17.0.3 `times` over, or `each` for a kill."""

    side: SideName
    units: Units = ("all",)
    times: Points = 1
    reduced: bool = True
    each: Points | None = None


class Award(FormatTable):
    """Once for a park or the whole main road; for each Dug-In marker in, or full unit exited from, `area`."""

    side: SideName
    feat: Annotated[_Feat, one_of("feat", _Feat)]
    points: Points
    area: Area = ("anywhere",)
    units: Units = ("all",)


class Win(FormatTable):
    """`side` wins when every condition given holds."""

    side: SideName
    text: ShortText
    """Completes "The Soviets win by ...", as in "taking the whole main road"."""
    when: Annotated[_Moment, one_of("moment", _Moment)] = "instant"
    level: ShortText = ""
    controls: Area = ()
    occupies: Area = ()
    kills: Count = 0
    units: Units = ("all",)
    """Which of its own count for `occupies`, or which of the enemy's for `kills`."""
    full_strength: bool = False
    no_enemy_in: Area = ()
    not_behind: bool = False


class Level(FormatTable):
    """The verdict when Soviet VPs less Finnish VPs reach `at_least`. The highest level reached counts."""

    at_least: Points = -9999
    winner: SideName | None = None
    name: ShortText = ""


class Victory(FormatTable):
    objectives: tuple[Objective, ...] = _FEW
    out_of_supply: Annotated[_Penalty, one_of("penalty", _Penalty)] = "half"
    losses: tuple[LossAward, ...] = _FEW
    awards: tuple[Award, ...] = _FEW
    exits_score_alone: bool = False
    """Exit VPs are paid even to a side that scores for no objective and no enemy loss."""
    wins: tuple[Win, ...] = _FEW
    levels: tuple[Level, ...] = _FEW
    otherwise: Annotated[_Ending, one_of("ending", _Ending)] = "score"


class Scenario(FormatTable):
    """A whole scenario, with any `extends` already resolved. Get one from `load_scenario`."""

    format: Annotated[int, Field(ge=1, le=SCENARIO_FORMAT)] = SCENARIO_FORMAT
    id: ShortText
    name: ShortText = ""
    title: ShortText
    summary: ShortText = ""
    briefing: Prose = ""
    minutes: Count | None = None
    beginner: bool = False
    continues_as: ShortText = ""
    first_turn: TurnNumber
    last_turn: TurnNumber
    first_player: SideName = "soviet"
    sets_up_first: SideName = "finnish"
    play_area: Area = ("anywhere",)
    soviet_control: Area = ("X28",)
    """The Finns own the rest; then occupation and uncontested zones of control apply (7.3)."""
    rules: SpecialRules = Field(default_factory=SpecialRules)
    finnish: Army = Field(default_factory=Army)
    soviet: Army = Field(default_factory=Army)
    victory: Victory = Field(default_factory=Victory)

    def army(self, side: Side) -> Army:
        return self.soviet if side == "soviet" else self.finnish


@cache
def keys_at(path: tuple[str, ...], top: type[FormatTable] = Scenario) -> tuple[str, ...]:
    """The keys that the table at this path may hold."""
    table: type[BaseModel] = top
    for key in path:
        annotation = table.model_fields[key].annotation
        table = next(t for t in (annotation, *get_args(annotation)) if type(t) is type(FormatTable))
    return tuple(table.model_fields)
