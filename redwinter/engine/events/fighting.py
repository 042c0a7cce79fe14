"""Events of fights, fire and the small tables."""

from typing import Annotated, Literal

from pydantic import Field

from redwinter.engine.board.counters import ENEMY, Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.board.values import (
    Amount,
    MapHex,
    OneOrTwoDice,
    SomeUnitIds,
    TwoDice,
    UnitId,
    UnitIds,
)
from redwinter.engine.events.base import Event, add_mark
from redwinter.engine.state import Factor, Fight, FightKind, Odds, Shot, State

FireKind = Literal["own", "support", "friction", "stray"]
Test = Literal[
    "recovery", "anti_tank", "sub_zero", "raid", "lmgs", "lost", "heart", "escape", "return",
    "mine", "obstacle", "quality", "hunt",
]  # fmt: skip


def _engage(state: State, hex_: Hex) -> None:
    if state.engaged not in (hex_, NOWHERE):
        state.closed |= {state.engaged}
    state.engaged = hex_


@plain
class FightBegan(Event):
    kind: FightKind
    side: Side
    target: MapHex
    attackers: SomeUnitIds
    defenders: UnitIds
    """None, if Friction Fire at the attackers strayed and killed them (20.3)."""
    origins: Annotated[tuple[MapHex, ...], Field(min_length=1)]

    def apply(self, state: State) -> None:
        state.fight = Fight(self.kind, self.side, self.target, self.attackers, self.defenders, self.origins)
        if self.kind == "combat":
            add_mark(state, self.attackers, "attacked")
            _engage(state, self.target)
            state.fought |= {self.target}


@plain
class SupportDeclared(Event):
    side: Side
    shots: tuple[Shot, ...]

    def apply(self, state: State) -> None:
        if state.fight:
            state.fight = state.fight._replace(support=state.fight.support + self.shots)


@plain
class Fired(Event):
    """A roll on the Ranged Attack Table; the RAS is the first modifier.

    `effect` is 0 for a miss, 1 for Suppressed, 2 with one step and 3 with two. For Friction Fire it is
    the steps that the target must lose if it does not halt.
    """

    side: Side
    unit: UnitId
    origin: Hex
    target: MapHex
    kind: FireKind
    dice: TwoDice
    modifiers: tuple[Factor, ...]
    effect: Annotated[int, Field(ge=0, le=3)]

    def apply(self, state: State) -> None:
        if self.kind in ("own", "support"):
            add_mark(state, (self.unit,), "fired")
        if self.kind == "own":
            _engage(state, self.target)
            state.shelled |= {self.target}
        if self.effect and self.kind != "friction":
            state.suppressed |= {self.target}


@plain
class Shifted(Event):
    """A Suppressed result counts toward the Combat under way, for `side`."""

    side: Side

    def apply(self, state: State) -> None:
        if fight := state.fight:
            gain = -1 if ENEMY[self.side] == fight.side else 1
            state.fight = fight._replace(suppression=fight.suppression + gain)


@plain
class ArmorEngaged(Event):
    """An AT gun aims at an armored unit. On its own this rules out a later Combat there (11.0)."""

    unit: UnitId
    target: UnitId
    hex: MapHex
    closes: bool = True
    """True only in events from save format 1, where AT fire closed the hex attacked before it (8.1)."""

    def apply(self, state: State) -> None:
        add_mark(state, (self.unit,), "fired_at_armor")
        if not state.fight:
            if self.closes:
                _engage(state, self.hex)
            state.shelled |= {self.hex}


@plain
class Rolled(Event):
    """A roll on one of the small tables, for these units in this hex. `passed` is the roller's good news."""

    side: Side
    test: Test
    units: UnitIds
    hex: Hex
    dice: OneOrTwoDice
    modifiers: tuple[Factor, ...]
    target: Amount
    passed: bool

    def apply(self, state: State) -> None:
        if self.test == "raid":
            state.facts |= {"raided"}
            state.raid_turn = state.turn


@plain
class Fought(Event):
    """A roll on the Combat Results Table. `result` is the attacker's and the defender's losses as printed."""

    kind: FightKind
    side: Side
    target: MapHex
    odds: Odds
    dice: TwoDice
    result: tuple[Amount, Amount]

    def apply(self, state: State) -> None:
        if state.fight:
            state.fight = state.fight._replace(odds=self.odds, result=self.result)


@plain
class RetreatBegan(Event):
    side: Side
    units: SomeUnitIds
    length: Amount

    def apply(self, state: State) -> None:
        add_mark(state, self.units, "retreated")
        if state.fight and state.fight.side != self.side:
            state.fight = state.fight._replace(retreat=self.length)


@plain
class FightEnded(Event):
    def apply(self, state: State) -> None:
        if state.fight and state.fight.retreat:  # a hex opens again where the retreat ended (8.1)
            state.closed -= {u.hex for u in state.on_map(state.fight.defenders) if u.counter.is_combat_unit}
        state.fight = None
