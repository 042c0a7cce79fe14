"""The position: plain data that changes only by applying events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple

from redwinter.engine.board.counters import COUNTERS, PAJARI, SIDES, SLEDS, Counter, Side
from redwinter.engine.board.hexes import NEIGHBOURS, NOWHERE, TABLE_SIZE, Hex
from redwinter.engine.board.track import NIGHTS, TURNS, Light
from redwinter.engine.board.values import Amount, CombatColumn, SignedAmount
from redwinter.engine.config import GameConfig

Phase = Literal["setup", "reset", "action", "combat", "sub_zero", "victory"]

Status = Literal[
    "absent",  # takes no part, so far
    "tray",  # to be set up
    "map",
    "support",  # off-map artillery that has arrived
    "waiting",  # a reinforcement
    "split",  # a company that is on the map as platoons (20.2)
    "dead_pool",
    "eliminated",
    "exited",  # left the map by choice (4.2)
    "removed",  # gone for good, and no loss
]

Mark = Literal[
    # Until the phase ends:
    "acted",  # took its action (3)
    "rested",  # tried Recovery (13.3)
    "pinned",  # began a night Action phase in an eZOC (16.1)
    "attacked",
    "fired",
    "fired_at_armor",
    "retreated",
    "revealed",  # known to the enemy despite Fog of War (20.7)
    # Until the player's turn ends:
    "garrison",  # began the turn in a hex that the scenario wants held
    "deserted",  # and left it
    # Until the game turn ends:
    "sheltered",  # built a Bonfire (16.2)
    "skull",
    "raider",
    # Until an event takes it off:
    "spent",  # an indirect firer, until its Reset (10.0)
    "lmg",  # has captured LMGs (20.4)
    "had_lmg",  # died with them, and gets no more if rebuilt (20.4)
    "on_top",  # its owner shows it on top of its stack (20.7.1)
    "feasting",  # in a captured kitchen (20.8)
    "sated",  # loses its next action (20.8)
    "bogged",  # misses its next Action phase (H2)
    "strong",  # what a company proved to be in its first fight (H4)
    "ordinary",
    "weak",
    "jammed",  # never moves again (H7)
]
PHASE_MARKS: Final = frozenset[Mark](
    ("acted", "rested", "pinned", "attacked", "fired", "fired_at_armor", "retreated", "revealed")
)
PLAYER_TURN_MARKS: Final = PHASE_MARKS | frozenset[Mark](("garrison", "deserted"))
GAME_TURN_MARKS: Final = PLAYER_TURN_MARKS | frozenset[Mark](("sheltered", "skull", "raider"))

Fact = Literal[
    "column_i_reached",  # 12.8
    "raided",  # 16.4
    "collapsed",  # 17.0.4
    "soviet_park_taken",  # 12.4.3
    "finnish_park_taken",  # 12.4.4
    "soviet_main_road",  # the side has held the whole main road at some instant
    "finnish_main_road",
    "heart_failed",  # 20.6
    "tie_breaks",  # a tournament game
]
FightKind = Literal["combat", "assault", "raid"]
HouseNote = Literal["mine", "wire", "teeth", "barrages"]
LMG_BONUS: Final = 2
QUALITY_BONUS: Final[dict[Mark, int]] = {"strong": 1, "ordinary": 0, "weak": -1}
STRENGTH_MARKS: Final = frozenset[Mark](("lmg", "strong", "weak"))
LONE_SLED: Final = {side: (id_,) for side, id_ in SLEDS.items()}
"""The one stack of each side that has no ZOC (H10)."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """When and where a reinforcement may enter (13.1). Costs are in half MP."""

    turn: Amount
    hex: Hex = NOWHERE
    cost: Amount | None = None
    penalty: Amount = 0
    diverted: bool = False


@dataclass(slots=True, unsafe_hash=True)
class Unit:
    """A counter and what has become of it. `hex` is NOWHERE unless it is on the map.

    Positions share their units, so one is replaced, never altered. The type checker holds that: a frozen
    dataclass takes four times as long to make, and a named tuple as much longer to read.
    """

    id: Final[str]
    side: Final[Side]
    counter: Final[Counter]
    status: Final[Status] = "absent"
    hex: Final[Hex] = NOWHERE
    reduced: Final[bool] = False
    marks: Final[frozenset[Mark]] = frozenset()
    arrival: Final[Arrival | None] = None
    parent: Final[str] = ""
    """The company that a platoon stands for."""

    def _replace(self, **changes: Any) -> "Unit":
        """A copy with these fields changed, as a named tuple gives it."""
        unit = self.with_marks(self.marks)
        for name, value in changes.items():
            setattr(unit, name, value)
        return unit

    def with_marks(self, marks: frozenset[Mark]) -> "Unit":
        u = self
        return Unit(u.id, u.side, u.counter, u.status, u.hex, u.reduced, marks, u.arrival, u.parent)

    @property
    def steps(self) -> int:
        return 1 if self.reduced or self.counter.reduced_cs is None else 2

    @property
    def cs(self) -> int:
        printed = (self.counter.reduced_cs or 0) if self.reduced else self.counter.cs
        marks = self.marks
        if marks.isdisjoint(STRENGTH_MARKS):
            return printed
        quality = sum(QUALITY_BONUS.get(mark, 0) for mark in marks) if self.counter.is_company else 0
        return max(1, printed + quality) + LMG_BONUS * ("lmg" in marks)

    @property
    def ras(self) -> int | None:
        printed = self.counter.reduced_ras if self.reduced else self.counter.ras
        return None if printed is None else printed + LMG_BONUS * ("lmg" in self.marks)


_ALONE: Final = {id_: (id_,) for id_ in COUNTERS}


def ids_of(units: Iterable[Unit]) -> tuple[str, ...]:
    ids: tuple[str, ...] = ()
    for unit in units:
        # The many events and commands of one unit share a tuple.
        ids += _ALONE.get(unit.id) or (unit.id,)
    return ids


@dataclass(frozen=True, slots=True)
class Factor:
    """One line of a sum that a player might want to check: a strength, a shift or a die modifier."""

    label: str
    """For people to read. No rule looks at it."""
    value: SignedAmount
    rule: str
    code: str = ""
    """What it is for, in the charts' own keys. Empty in events from save format 1."""


def total_of(factors: Iterable[Factor]) -> int:
    total = 0
    for factor in factors:
        total += factor.value
    return total


@dataclass(frozen=True, slots=True)
class Shot:
    """A unit's fire at a hex."""

    unit: str
    target: Hex


@dataclass(frozen=True, slots=True)
class Odds:
    """How a fight's column comes about (8.2, 8.3). Positive shifts are toward the attacker."""

    attack: tuple[Factor, ...]
    defence: tuple[Factor, ...]
    shifts: tuple[Factor, ...]
    ratio: str
    column: CombatColumn
    hotel: bool = False
    """The defender ignores his first loss (5.2.5)."""

    @property
    def strengths(self) -> tuple[int, int]:
        return total_of(self.attack), total_of(self.defence)


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    level: str
    """Such as "major", in scenarios that grade a victory."""
    reason: str


class DugInMarker(NamedTuple):
    """A Digging In marker, or when `finished` a Dug-In one (14)."""

    side: Side
    finished: bool
    turn: int


class FogMarkers(NamedTuple):
    """The Fog of War markers in one hex (20.7.3)."""

    side: Side
    cover: bool
    dummies: int


class PassingStack(NamedTuple):
    """A stack with Fog of War markers that has just joined another, and takes them along if it goes on."""

    units: tuple[str, ...]
    hex: Hex
    brought: FogMarkers
    found: FogMarkers | None


class Fight(NamedTuple):
    """The Combat, Assault or raid under way. Pajari is among the units of the side that he is with."""

    kind: FightKind
    side: Side
    target: Hex
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    origins: tuple[Hex, ...]
    support: tuple[Shot, ...] = ()
    suppression: int = 0
    """Net Suppressed results for the attacker, before the cap."""
    odds: Odds | None = None
    result: tuple[int, int] | None = None
    retreat: int = 0
    """How far the defender retreated."""
    slain: tuple[tuple[str, bool], ...] = ()
    """Each unit that the result eliminated, and whether it was in supply."""
    advanced: tuple[str, ...] = ()


class Momentum(NamedTuple):
    """Armor that has overrun a hex and may move on, having spent this many half MP (12.1.2)."""

    units: tuple[str, ...]
    spent: int


class Mine(NamedTuple):
    """The charge under the ice, and the fewest units that it is set off for (H1)."""

    hex: Hex
    least: int


class HouseState(NamedTuple):
    """What the house rules keep. Where a viewer may not know a noted hex, it is NOWHERE."""

    due: tuple[HouseNote, ...] = ()
    """What the Finns have yet to note before play goes on."""
    mine: Mine | None = None
    open_water: Hex = NOWHERE
    hidden_wire: tuple[Hex, ...] = ()
    found_wire: tuple[Hex, ...] = ()
    teeth: Hex = NOWHERE
    barrages: tuple[Shot, ...] = ()
    hunts: tuple[tuple[int, Hex], ...] = ()
    """The turn and the hex of each of the latest hunts (H7)."""


def _by_side(value: int) -> dict[Side, int]:
    return dict.fromkeys(SIDES, value)


@dataclass(slots=True)
class State:
    """A position, or one side's view of it. One that a Game has handed out never changes.

    Apart from the six tables that `copy` names, every field is replaced, never altered in place.
    """

    config: GameConfig
    turn: int
    last_turn: int
    first_player: Side
    phasing: Side
    phase: Phase = "setup"
    outcome: Outcome | None = None

    units: dict[str, Unit] = field(
        default_factory=lambda: {c.id: Unit(c.id, c.side, c) for c in COUNTERS.values()}
    )
    stacks: dict[Side, dict[Hex, tuple[str, ...]]] = field(default_factory=lambda: {s: {} for s in SIDES})
    """Each side's combat units by hex. Pajari is not among them."""
    zones: dict[Side, bytearray] = field(default_factory=lambda: {s: bytearray(TABLE_SIZE) for s in SIDES})
    """For each hex, how many of the side's stacks have a ZOC in it (7.0)."""
    last_near: bytearray = field(default_factory=lambda: bytearray(TABLE_SIZE))
    """1 where a Soviet unit came next to the hex more recently than a Finnish one."""
    soviet_held: bytearray = field(default_factory=lambda: bytearray(TABLE_SIZE))
    marked: dict[str, None] = field(default_factory=dict)
    """The units that have marks, so that a phase change need not look at the rest."""

    dug_in_markers: dict[Hex, DugInMarker] = field(default_factory=dict)
    bonfires: frozenset[Hex] = frozenset()
    ammo: dict[Side, int] = field(default_factory=lambda: _by_side(0))
    replacements: int = 0
    facts: frozenset[Fact] = frozenset()
    stance_turn: int | None = None
    """The game turn of the Finnish stance shift, once the stance has changed."""
    raid_turn: int = 0
    park_turn: int = 0
    kills: tuple[str, ...] = ()
    """Every elimination so far, even of a unit since rebuilt."""
    exits: tuple[tuple[str, Hex], ...] = ()
    armor_vps: int = 0
    bid_vps: dict[Side, int] = field(default_factory=lambda: _by_side(0))
    umpire_vps: dict[Side, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 0.0))
    lmgs_taken: int = 0
    lmgs_due: tuple[int, ...] = ()
    fog_markers: dict[Hex, FogMarkers] = field(default_factory=dict)
    exposed: frozenset[Hex] = frozenset()
    """Under Fog of War, the stacks that their enemy may examine."""

    # This phase only:
    has_acted: bool = False
    start_hexes: tuple[Hex, ...] = ()
    momentum: Momentum | None = None
    fight: Fight | None = None
    suppressed: frozenset[Hex] = frozenset()
    fought: frozenset[Hex] = frozenset()
    shelled: frozenset[Hex] = frozenset()
    closed: frozenset[Hex] = frozenset()
    engaged: Hex = NOWHERE
    passing: PassingStack | None = None
    fog_markers_lifted: int = 0
    """The phasing side's Fog of War markers that have come off (20.7.4)."""

    house: HouseState = field(default_factory=HouseState)

    @classmethod
    def before_setup(cls, config: GameConfig) -> "State":
        """An empty table; the first events of every game lay the scenario out on it."""
        s = config.scenario
        return cls(config, s.first_turn, s.last_turn, s.first_player, s.sets_up_first)

    def copy(self) -> "State":
        """A position that can be changed without touching this one."""
        # Spelt out because it runs for every command: a call of State() takes half as long again.
        new, stacks, zones = object.__new__(State), self.stacks, self.zones
        new.units, new.marked = self.units.copy(), self.marked.copy()
        new.stacks = {"soviet": stacks["soviet"].copy(), "finnish": stacks["finnish"].copy()}
        new.zones = {"soviet": zones["soviet"].copy(), "finnish": zones["finnish"].copy()}
        new.last_near, new.soviet_held = self.last_near.copy(), self.soviet_held.copy()
        new.config, new.turn, new.last_turn = self.config, self.turn, self.last_turn
        new.first_player, new.phasing, new.phase = self.first_player, self.phasing, self.phase
        new.outcome, new.bonfires, new.ammo = self.outcome, self.bonfires, self.ammo
        new.dug_in_markers, new.replacements = self.dug_in_markers, self.replacements
        new.facts, new.stance_turn, new.raid_turn = self.facts, self.stance_turn, self.raid_turn
        new.park_turn, new.kills, new.exits = self.park_turn, self.kills, self.exits
        new.armor_vps, new.bid_vps, new.umpire_vps = self.armor_vps, self.bid_vps, self.umpire_vps
        new.lmgs_taken, new.lmgs_due, new.exposed = self.lmgs_taken, self.lmgs_due, self.exposed
        new.fog_markers, new.has_acted, new.fight = self.fog_markers, self.has_acted, self.fight
        new.start_hexes, new.momentum, new.engaged = self.start_hexes, self.momentum, self.engaged
        new.suppressed, new.fought, new.shelled = self.suppressed, self.fought, self.shelled
        new.closed, new.passing, new.house = self.closed, self.passing, self.house
        new.fog_markers_lifted = self.fog_markers_lifted
        return new

    @property
    def light(self) -> Light:
        return TURNS[self.turn].light

    @property
    def is_night(self) -> bool:
        return self.turn in NIGHTS

    @property
    def fighting(self) -> Fight:
        """The fight under way, for steps that only run inside one."""
        if self.fight is None:
            raise LookupError("no fight is under way")
        return self.fight

    def uses(self, option: str) -> bool:
        return option in self.config.options

    def owner(self, hex_: Hex) -> Side:
        return "soviet" if self.soviet_held[hex_] else "finnish"

    def is_dug_in(self, hex_: Hex) -> bool:
        return hex_ in self.dug_in_markers and self.dug_in_markers[hex_].finished

    @property
    def pajari_hex(self) -> Hex:
        pajari = self.units.get(PAJARI)
        return pajari.hex if pajari else NOWHERE

    def named(self, ids: Sequence[str]) -> list[Unit]:
        units, found = self.units, []
        for id_ in ids:
            found.append(units[id_])
        return found

    def combat_units_at(self, hex_: Hex) -> list[Unit]:
        return self.named(self.stacks["soviet"].get(hex_) or self.stacks["finnish"].get(hex_, ()))

    def units_at(self, hex_: Hex) -> list[Unit]:
        """The whole stack, Pajari last."""
        stack = self.combat_units_at(hex_)
        return [*stack, self.units[PAJARI]] if hex_ and self.pajari_hex == hex_ else stack

    def units_of(self, side: Side, status: Status = "map") -> list[Unit]:
        return [unit for unit in self.units.values() if unit.status == status and unit.side == side]

    def on_map(self, ids: tuple[str, ...]) -> list[Unit]:
        """Those of these units that are still on the map."""
        units, found = self.units, []
        for id_ in ids:
            if id_ in units and units[id_].hex:
                found.append(units[id_])
        return found

    def put(self, unit: Unit) -> None:
        """Store a unit as it now is, and keep the tables in step. Only for events and for copies."""
        id_, hex_, units = unit.id, unit.hex, self.units
        was = units[id_].hex if id_ in units else NOWHERE
        units[id_] = unit
        if unit.marks:
            self.marked[id_] = None
        if was == hex_ or not unit.counter.is_combat_unit:
            return
        if self.config.has_sleds:
            self._restack_among_sleds(unit, was)
            return
        stacks, zone = self.stacks[unit.side], self.zones[unit.side]
        if was:
            stack = stacks[was]
            if len(stack) > 1:
                at = stack.index(id_)
                stacks[was] = stack[:at] + stack[at + 1 :]
            else:
                del stacks[was]
                for n in NEIGHBOURS[was]:
                    zone[n] -= 1
        soviet, last_near = 1 if unit.side == "soviet" else 0, self.last_near
        if hex_ in stacks:
            stacks[hex_] += (id_,)
            for n in NEIGHBOURS[hex_]:
                last_near[n] = soviet
        elif hex_:
            stacks[hex_] = (id_,)
            for n in NEIGHBOURS[hex_]:
                zone[n] += 1
                last_near[n] = soviet

    def _restack_among_sleds(self, unit: Unit, was: Hex) -> None:
        """The slower way, for when not every stack has a ZOC (H10)."""
        stacks = self.stacks[unit.side]
        if was:
            self.set_stack(unit.side, was, tuple([id_ for id_ in stacks[was] if id_ != unit.id]))
        if unit.hex:
            self.set_stack(unit.side, unit.hex, (*stacks.get(unit.hex, ()), unit.id))
            for n in NEIGHBOURS[unit.hex] if unit.id != SLEDS[unit.side] else ():
                self.last_near[n] = unit.side == "soviet"

    def set_stack(self, side: Side, hex_: Hex, ids: tuple[str, ...]) -> None:
        """Store a stack, or none, and keep the zones in step. Only for events and for copies."""
        stacks, no_zone = self.stacks[side], ((), LONE_SLED[side])
        if change := (ids not in no_zone) - (stacks.get(hex_, ()) not in no_zone):
            for n in NEIGHBOURS[hex_]:
                self.zones[side][n] += change
        stacks[hex_] = ids
        if not ids:
            del stacks[hex_]
