"""What a player at the table says of a fight, a shot or a test, and the roll that the engine makes of it.

Nothing here judges whether the rules allow it: that needs the map, which is on the table.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from redwinter.charts.dice import ONE_D6, TWO_D6, DiceSet
from redwinter.charts.red_winter import losses_text, one_die_result, raid_result
from redwinter.charts.rolling import amount_text
from redwinter.charts.rolls import PreparedRoll, SumLine
from redwinter.engine.events import Gait, Test
from redwinter.engine.queries.actions import RecoveryFacts, cold_factors, recovery_factors
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.charts import Light
from redwinter.engine.queries.combat import (
    FightFacts,
    HexFacts,
    RaidFacts,
    TroopFacts,
    TurnFacts,
    fight_odds,
    losses_owed,
    raid_factors,
    raid_odds_of,
    troop_facts,
)
from redwinter.engine.queries.counters import COUNTERS, ENEMY, Counter, Kind, Side
from redwinter.engine.queries.fire import (
    FirerFacts,
    Spotter,
    TargetFacts,
    anti_tank_factors,
    fire_effect,
    fire_factors,
    friction_factors,
)
from redwinter.engine.queries.narration import FIGHT_NAMES, TESTS, effect_text, signed, strength_sum
from redwinter.engine.queries.position import Factor, Mark, Odds, Unit


@dataclass
class TurnAtTable:
    """What holds for every roll of a turn."""

    light: Light = "day"
    morale: Side | None = None
    day: int = 8
    stance: bool = False
    collapsed: bool = False
    foxholes: bool = False
    tank_terror: bool = False

    @property
    def night(self) -> bool:
        return self.light == "night"

    @night.setter
    def night(self, night: bool) -> None:
        self.light = "night" if night else "day"


@dataclass
class PickedCounter:
    counter: Counter
    reduced: bool = False
    hampered: bool = False
    """It attacks from the ice or across a bridge."""
    apart: bool = False
    """Armor that is in no hex with other armor."""
    retreated: bool = False
    lmg: bool = False

    def unit(self, place: int = 0) -> Unit:
        """The rules ask of its hex only whether another unit shares it; `place` is its number in the list."""
        marks: dict[Mark, bool] = {"retreated": self.retreated, "lmg": self.lmg}
        counter, hex_ = self.counter, 3 + place if self.apart else 1 + self.hampered
        on = frozenset(mark for mark in marks if marks[mark])
        return Unit(counter.id, counter.side, counter, "map", hex_, self.reduced, on)


@dataclass
class Troops:
    """One side of a fight: counters, a typed strength, or both."""

    counters: list[PickedCounter] = field(default_factory=list)
    typed: int | None = None
    typed_hampered: int | None = None

    def __bool__(self) -> bool:
        return bool(self.counters) or self.typed is not None or self.typed_hampered is not None

    def units(self, side: Side) -> list[Unit]:
        return [picked.unit(place) for place, picked in enumerate(self._all(side))]

    def hampered(self, side: Side, everyone: bool) -> list[str]:
        return [picked.counter.id for picked in self._all(side) if everyone or picked.hampered]

    def _all(self, side: Side) -> list[PickedCounter]:
        """A typed strength is a counter of no particular kind, so that no rule doubles it or favours it."""
        typed = (("typed", self.typed, False), ("typed, to be halved", self.typed_hampered, True))
        return self.counters + [
            PickedCounter(Counter(name, side, "unknown", cs=strength), hampered=hampered)
            for name, strength, hampered in typed
            if strength is not None
        ]


@dataclass
class FightAtTable:
    """A Combat or an Assault. `armor` and `infantry` say what a typed strength cannot."""

    assault: bool = False
    side: Side = "soviet"
    attackers: Troops = field(default_factory=Troops)
    defenders: Troops = field(default_factory=Troops)
    all_hampered: bool = False
    from_lake: bool = False
    concentric: bool = False
    suppression: int = 0
    lake: bool = False
    hotel: bool = False
    dug_in: bool = False
    bonfire: bool = False
    feast: bool = False
    roadless_forest: bool = False
    pajari: bool = False
    armor: bool = False
    infantry: bool = False
    mixed: bool = False

    def odds(self, turn: TurnAtTable) -> Odds | None:
        if not (self.attackers and self.defenders):
            return None
        attackers, defenders = self.attackers.units(self.side), self.defenders.units(ENEMY[self.side])
        holders = self._troops(defenders)
        facts = FightFacts(
            side=self.side,
            attackers=self._troops(attackers),
            # Whoever ticks the Hotel for a typed strength says that it is of a kind that the Hotel shelters.
            defenders=holders._replace(mg=holders.mg or self.defenders.typed is not None),
            hex=HexFacts(self.lake, self.hotel, self.dug_in, self.bonfire, self.feast, self.roadless_forest),
            turn=TurnFacts(
                turn.night,
                turn.morale,
                turn.stance,
                turn.collapsed,
                coordination=self.mixed,
                foxholes=turn.foxholes,
                tank_terror=turn.tank_terror,
            ),
            assault=self.assault,
            from_lake=self.from_lake,
            concentric=self.concentric,
            suppression=self.suppression,
        )
        hampered = self.attackers.hampered(self.side, self.all_hampered or self.from_lake)
        return fight_odds(facts, attackers, defenders, hampered)

    def prepare(self, turn: TurnAtTable) -> PreparedRoll | None:
        title = f"{self.side.title()} {FIGHT_NAMES['assault' if self.assault else 'combat']}"
        return _fight_roll(title, self.odds(turn))

    def _troops(self, units: Sequence[Unit]) -> TroopFacts:
        seen = troop_facts(units)
        if units[0].side == "finnish":
            return seen._replace(pajari=self.pajari, infantry=seen.infantry or self.infantry)
        return seen._replace(armor=seen.armor or self.armor, mixed_regiments=self.mixed)


@dataclass
class RaidAtTable:
    attackers: Troops = field(default_factory=Troops)
    defenders: Troops = field(default_factory=Troops)
    all_hampered: bool = False
    first: bool = False
    pajari: bool = False
    bonfire: bool = False
    short: bool = False
    open_ground: bool = False

    def prepare(self) -> PreparedRoll | None:
        raiders, defenders = self.attackers.units("finnish"), self.defenders.units("soviet")
        if not (any(unit.cs for unit in raiders) and defenders):
            return None
        halved = self.attackers.hampered("finnish", self.all_hampered)
        factors = raid_factors(RaidFacts(self.first, self.pajari, self.bonfire, self.short, self.open_ground))

        def fight(total: int) -> PreparedRoll | None:
            return _fight_roll(FIGHT_NAMES["raid"], raid_odds_of(raiders, defenders, halved, total))

        return _modified_roll(TESTS["raid"][0], ONE_D6, factors, raid_result, fight)


@dataclass
class FireAtTable:
    """A picked counter stands in place of `typed` and `kind`."""

    side: Side = "soviet"
    counters: list[PickedCounter] = field(default_factory=list)
    typed: int | None = None
    kind: Kind = "infantry"
    distance: int = 2
    spotter: Spotter = "adjacent"
    companies: int = 0
    lake: bool = False
    dug_in: bool = False
    feast: bool = False
    friction: Gait | None = None

    @property
    def unit(self) -> Unit:
        typed = PickedCounter(Counter("", self.side, self.kind, ras=self.typed))
        return next(iter(self.counters), typed).unit()

    @property
    def spotters(self) -> tuple[Spotter, ...]:
        """Artillery is off the map."""
        return (
            ("adjacent", "distant")
            if self.unit.counter.kind == "artillery"
            else ("itself", "adjacent", "distant")
        )

    @property
    def spotted_by(self) -> Spotter:
        return self.spotter if self.spotter in self.spotters else self.spotters[0]

    def prepare(self, turn: TurnAtTable) -> PreparedRoll | None:
        unit, friction = self.unit, self.friction
        if unit.ras is None:
            return None
        if unit.counter.is_indirect:
            firer = FirerFacts(unit.counter, unit.ras, spotter=self.spotted_by)
        else:
            firer = FirerFacts(unit.counter, unit.ras, self.distance)
        target = TargetFacts(ENEMY[self.side], self.companies, self.lake, self.dug_in, self.feast)
        if friction:
            factors = friction_factors(firer, target, turn.light, friction)
        else:
            factors = fire_factors(firer, target, turn.light)
        title = f"{unit.id or self.side.title()} {'Friction Fire' if friction else 'fire'}"
        return _modified_roll(title, TWO_D6, factors, lambda n: effect_text(fire_effect(n), bool(friction)))


@dataclass
class AntiTankAtTable:
    gun: str
    armor: str
    adjacent: bool = False
    assaulting: bool = False

    def prepare(self) -> PreparedRoll:
        factors = anti_tank_factors(COUNTERS[self.gun], COUNTERS[self.armor], self.assaulting, self.adjacent)
        return _one_die_roll("anti_tank", f"{self.gun} fires at {self.armor}", factors)


@dataclass
class RecoveryAtTable:
    side: Side = "soviet"
    far: bool = False
    pajari: bool = False
    out_of_supply: bool = False
    kitchen: bool = False

    def prepare(self, turn: TurnAtTable) -> PreparedRoll:
        facts = RecoveryFacts(
            self.side,
            turn.day,
            morale=turn.morale == self.side,
            far=self.far,
            pajari=self.pajari,
            night=turn.night,
            out_of_supply=self.out_of_supply,
            kitchen=self.kitchen,
        )
        return _one_die_roll("recovery", f"{self.side.title()} Recovery", recovery_factors(facts))


@dataclass
class ColdAtTable:
    side: Side = "soviet"
    lake: bool = False

    def prepare(self) -> PreparedRoll:
        return _one_die_roll(
            "sub_zero", f"{self.side.title()} sub-zero roll", cold_factors(self.side, self.lake)
        )


def _fight_roll(title: str, odds: Odds | None) -> PreparedRoll | None:
    if not odds:
        return None
    attack, defence = odds.strengths
    lines = [SumLine(f"{attack} against {defence}", odds.ratio, "8.2")]
    for role, factors in (("Attack", odds.attack), ("Defence", odds.defence)):
        if len(factors) > 1 or factors[0].label != "typed":
            lines.append(SumLine(f"{role}: {strength_sum(factors)}"))
    lines += [SumLine(f.label, amount_text("column", f.value), f.rule) for f in odds.shifts]
    lines += [SumLine("The Hotel spares the defender one loss", "", "5.2.5")] * odds.hotel
    return PreparedRoll(
        title,
        TWO_D6,
        lambda total: losses_text(losses_owed(odds, total)),
        column=odds.column,
        lines=lines,
        legend="The attacker's losses / the defender's",
    )


def _one_die_roll(test: Test, title: str, factors: Sequence[Factor]) -> PreparedRoll:
    return _modified_roll(title, ONE_D6, factors, lambda total: one_die_result(test, total))


def _modified_roll(
    title: str,
    dice: DiceSet,
    factors: Sequence[Factor],
    result: Callable[[int], str],
    sequel: Callable[[int], PreparedRoll | None] | None = None,
) -> PreparedRoll:
    """`result` and `sequel` take the modified total."""
    modifier = total_of(factors)
    return PreparedRoll(
        title,
        dice,
        lambda total: result(total + modifier),
        modifier=modifier,
        lines=[SumLine(f.label[0].upper() + f.label[1:], signed(f.value), f.rule) for f in factors],
        sequel=sequel and (lambda total: sequel(total + modifier)),
    )
