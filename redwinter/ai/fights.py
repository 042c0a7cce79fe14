"""What a fight is expected to cost each side. The engine gives the odds and the results; this prices them."""

from collections import Counter as Tally
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Final

from redwinter.ai.roster import TYPICAL_COMPANY
from redwinter.ai.valuation import Valuation
from redwinter.ai.weights import Weights
from redwinter.engine.queries.actions import is_demoralized
from redwinter.engine.queries.chances import TWO_DICE, total_of
from redwinter.engine.queries.combat import (
    COMBAT_COLUMNS,
    FightFacts,
    HexFacts,
    TroopFacts,
    TurnFacts,
    attack_factors,
    attacker_bill,
    combat_result,
    defence_factors,
    defender_bill,
    halved,
    hotel_spares_a_loss,
    only_defends,
    ratio_column,
    retreat_limit,
    retreat_toll,
    shift_factors,
    troop_facts,
    turn_facts,
)
from redwinter.engine.queries.counters import Counter, Side
from redwinter.engine.queries.movement import can_assault, companies_among
from redwinter.engine.queries.position import STRENGTH_MARKS, Mark, State, Unit

TRAPPED: Final = 9
"""In place of the eZOC hexes on the way of a retreat: it has no way at all."""
_LAST: Final = len(COMBAT_COLUMNS) - 1
_MOST_LOSSES: Final = 12
_DEFENDER_TERMS: Final = defender_bill("combat", "soviet"), defender_bill("assault", "soviet")
_ATTACKER_TERMS: Final = attacker_bill("combat", "soviet"), attacker_bill("assault", "soviet")
"""How losses may be paid, by whether the fight is an Assault."""


@cache
def _losses(party: int, spared: bool) -> list[list[tuple[int, float]]]:
    """For each column, each number of losses above none that attacker (0) or defender (1) may owe."""
    table = []
    for column in COMBAT_COLUMNS:
        ways: Tally[int] = Tally()
        for total, count in TWO_DICE.items():
            ways[combat_result(column, total)[party] - spared] += count
        table.append([(losses, count / 36) for losses, count in sorted(ways.items()) if losses > 0])
    return table


@cache
def _strengths(counter: Counter, reduced: bool, marks: frozenset[Mark], night: bool) -> tuple[int, int]:
    """In attack and in defence."""
    alone = [Unit(counter.id, counter.side, counter, reduced=reduced, marks=marks)]
    return total_of(attack_factors(alone, (), night)), total_of(defence_factors(alone, night))


@cache
def _makeup(counters: tuple[Counter, ...]) -> tuple[TroopFacts, int]:
    """Their facts and their companies, were they in one hex. A hidden counter is taken for infantry."""
    facts = troop_facts([Unit(c.id, c.side, c) for c in counters])
    hidden = any(c.kind == "unknown" for c in counters)
    return facts._replace(infantry=True) if hidden else facts, companies_among(counters)


class RatedUnit:
    """A unit, with the figures that judging a fight needs."""

    __slots__ = (
        "assaults", "attack", "counter", "defence", "id", "is_armor", "is_leader", "limit", "ma", "steps",
        "unit",
    )  # fmt: skip

    def __init__(self, view: State, valuation: Valuation, unit: Unit) -> None:
        self.unit, self.id, self.counter = unit, unit.id, unit.counter
        self.is_armor, self.is_leader = unit.counter.is_armor, unit.counter.kind == "leader"
        likely = TYPICAL_COMPANY[unit.side] if unit.counter.kind == "unknown" else unit
        self.ma, self.limit = likely.counter.ma, retreat_limit(likely)
        attack, self.defence = _strengths(
            unit.counter, unit.reduced, unit.marks & STRENGTH_MARKS, view.is_night
        )
        passive = only_defends(unit.counter) or is_demoralized(view, unit)
        self.attack = 0 if passive else attack + (likely is not unit)
        self.assaults = not (passive or self.is_leader) and can_assault(likely.counter)
        self.steps = valuation.steps(unit)


class Force:
    """The members of one side that fight together."""

    __slots__ = (
        "_flight",
        "_weights",
        "attack",
        "companies",
        "defence",
        "facts",
        "members",
        "stand",
        "steps",
    )

    def __init__(self, members: Sequence[RatedUnit], weights: Weights) -> None:
        self.members, self._weights = members, weights
        self.facts, self.companies = _makeup(tuple([p.counter for p in members]))
        self.attack = self.defence = 0
        steps: list[float] = []
        for member in members:
            self.attack += member.attack
            self.defence += member.defence
            steps += member.steps
        self.steps = len(steps)
        self.stand = _bill(steps)
        """The least that each number of steps costs."""
        self._flight: dict[int, list[float]] = {}

    def suffers(
        self, column: float, ground: HexFacts, zones: int, hold: float, assault: bool
    ) -> tuple[float, float]:
        """The expected cost of defending, and the chance that the hex is emptied.

        A retreat enters `zones` eZOC hexes and gives up `hold`. A column may lie between two of the table's.
        """
        stand, steps = self.stand, self.steps
        if self.facts.armor:
            if _DEFENDER_TERMS[assault].armor == "pays":
                zones = TRAPPED
            else:  # the armor stays, whatever the others do
                stand = _bill([step for p in self.members if not p.is_armor for step in p.steps])
                steps, hold = _MOST_LOSSES, 0.0
        flight, table = self._retreats(zones), _losses(1, hotel_spares_a_loss(ground, self.facts))
        cost = gone = 0.0
        for whole, part in _between(column):
            for losses, chance in table[whole]:
                chance *= part
                leaving = flight[losses] + hold
                if losses < steps and stand[losses] <= leaving:
                    cost += chance * stand[losses]
                else:
                    cost += chance * leaving
                    gone += chance
        return cost, 0.0 if steps == _MOST_LOSSES else gone

    def spends(self, column: float, assault: bool) -> float:
        """The expected cost of attacking."""
        terms = _ATTACKER_TERMS[assault]
        if terms.armor != "pays" and self.facts.only_armor:
            return 0.0
        stand, cost, table = self.stand, 0.0, _losses(0, False)
        for whole, part in _between(column):
            for losses, chance in table[whole]:
                paid = stand[losses]
                if terms.may_retreat:
                    paid = min(paid, stand[1] + self._weights.repulse * (losses - 1))
                cost += part * chance * paid
        return cost

    def shelled(self, steps: float) -> float:
        """The cost of losing this many steps to fire, on average."""
        if self.facts.only_armor:
            return 0.0
        whole = min(_MOST_LOSSES - 2, int(steps := self._weights.shelling * steps))
        return self.stand[whole] + min(1.0, steps - whole) * (self.stand[whole + 1] - self.stand[whole])

    def _retreats(self, zones: int) -> list[float]:
        """The least that each number of losses costs if it is paid with a retreat, or with the last step."""
        if flight := self._flight.get(zones):
            return flight
        flight = [self.stand[-1]] * _MOST_LOSSES
        for limit in {p.limit for p in self.members if p.limit and p.steps} if zones < TRAPPED else ():
            # Those too slow for this length must be lost first.
            slow = [step for p in self.members if p.limit < limit for step in p.steps]
            rest = (
                _bill([s for p in self.members if p.limit >= limit for s in p.steps]) if slow else self.stand
            )
            lost, disorder = sum(slow), self._weights.disorder
            for losses in range(1, 9 - len(slow)):
                hexes = min(limit, losses)
                cost = lost + rest[losses - hexes + retreat_toll(min(zones, hexes))] + disorder * hexes
                if cost < flight[losses + len(slow)]:
                    flight[losses + len(slow)] = cost
        self._flight[zones] = flight
        return flight


def _bill(steps: list[float]) -> list[float]:
    bill = [0.0, *accumulate(sorted(steps))]
    return bill + bill[-1:] * (_MOST_LOSSES - len(bill))


def _between(column: float) -> tuple[tuple[int, float], ...]:
    if column <= 0 or column >= _LAST:
        return ((0 if column <= 0 else _LAST, 1.0),)
    whole = int(column)
    return ((whole, 1.0),) if column == whole else ((whole, 1 + whole - column), (whole + 1, column - whole))


def column_name(column: float) -> str:
    return COMBAT_COLUMNS[max(0, min(_LAST, round(column)))]


@cache
def _shift(
    side: Side,
    turn: TurnFacts,
    attackers: TroopFacts,
    defenders: TroopFacts,
    ground: HexFacts,
    assault: bool,
    from_lake: bool,
    concentric: bool,
) -> tuple[int, bool]:
    fight = FightFacts(side, attackers, defenders, ground, turn, assault, from_lake, concentric)
    return total_of(shift_factors(fight)), fight.all_on_lake


class ColumnFinder:
    """The columns of one side's attacks in one turn."""

    def __init__(self, view: State, attacker: Side) -> None:
        self._side, self._turn = attacker, turn_facts(view)
        self.morale = 0 if self._turn.morale is None else 1 if self._turn.morale == attacker else -1

    def column(
        self,
        firm: int,
        hampered: int,
        attacker: Force,
        defender: Force,
        ground: HexFacts,
        assault: bool,
        concentric: bool = False,
    ) -> int:
        """Before support, and not yet limited to the table.

        `firm` is the CS that attacks at full strength, and `hampered` that from the ice or over a bridge.
        """
        shift, all_on_lake = _shift(
            self._side, self._turn, attacker.facts, defender.facts, ground, assault, not firm, concentric
        )
        strength = firm + (hampered if all_on_lake else halved(hampered))
        return ratio_column(strength or 1, defender.defence or 1) + shift
