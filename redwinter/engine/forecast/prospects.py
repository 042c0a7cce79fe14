"""What a fight's results come to in steps and ground."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Final

from redwinter.engine.board.counters import ENEMY, SIDES, Side
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.forecast.damage import Damage
from redwinter.engine.rules.odds import result_chances
from redwinter.engine.sequence.fight import bills
from redwinter.engine.sequence.retreating import FightLosses
from redwinter.engine.state import Odds, State

if TYPE_CHECKING:
    from redwinter.engine.forecast.cases import FightCases

_NOTHING_OWED: Final = {(0, 0): 1.0}


@dataclass(frozen=True, slots=True)
class Prospects:
    """If the defender pays in the cheapest way and the attacker stands. Steps lost to fire are included."""

    emptied: float
    """The chance that the defender is gone from the hex."""
    expected_steps: dict[Side, float]
    worst: dict[Side, tuple[int, float]]
    """The most steps that a side can lose, and the chance of that."""


@cache
def owed_chances(column: str, hotel: bool) -> dict[tuple[int, int], float]:
    return result_chances(Odds((), (), (), column, column, hotel))


def prospects_of(fights: Iterable["FightCases"], attacker: Side) -> Prospects:
    steps = {side: defaultdict[int, float](float) for side in SIDES}
    emptied = 0.0
    for fight in fights:
        for chance, lost in _attackers_endings(fight, attacker):
            steps[attacker][lost] += chance
        for chance, lost, is_gone in _defenders_endings(fight, ENEMY[attacker]):
            steps[ENEMY[attacker]][lost] += chance
            emptied += chance * is_gone
    return Prospects(
        emptied,
        {side: sum(lost * chance for lost, chance in steps[side].items()) for side in SIDES},
        {side: max(steps[side].items()) for side in SIDES},
    )


def _attackers_endings(fight: "FightCases", side: Side) -> Iterator[tuple[float, int]]:
    """Each with its chance and the steps lost."""
    table, state = fight.table, fight.table.base
    bill = bills(state, 0, 0)[0] if state.fight else None
    bound = [u for u in bill.payers(state) if bill.is_bound(u)] if bill else []
    own, payable = table.steps(u.id for u in state.units_of(side)), table.steps(u.id for u in bound)
    most = sum(u.steps for u in bound)

    def lost_and_left(damage: Damage) -> tuple[int, int]:
        return (damage & own).bit_count(), most - (damage & payable).bit_count()

    for roll, chance, damage in fight.cases(lost_and_left, lost_and_left):
        lost, left = lost_and_left(damage)
        for (owed, _), share in (owed_chances(*roll) if roll else _NOTHING_OWED).items():
            yield chance * share, lost + min(owed, left)


def _defenders_endings(fight: "FightCases", side: Side) -> Iterator[tuple[float, int, bool]]:
    """Each with its chance, the steps lost, and whether the hex is emptied."""
    table, state = fight.table, fight.table.base
    own = table.steps(u.id for u in state.units_of(side))
    hex_ = state.fight.target if state.fight else NOWHERE
    target = table.in_hex(hex_)
    stacks = [ids for each in SIDES for ids in state.stacks[each].values()]
    attackers = state.fight.attackers if state.fight else ()
    groups = [ids for stack in stacks for ids in (stack, tuple(id_ for id_ in stack if id_ in attackers))]
    hit = [(steps, sum(u.steps for u in state.named(ids))) for ids in groups if (steps := table.steps(ids))]

    @cache
    def gone(damage: Damage) -> Hashable:
        """Which stacks, and the attackers of which, are no more. That shapes a retreat."""
        return tuple([(damage & steps).bit_count() == all_ for steps, all_ in hit])

    defences: dict[Hashable, dict[int, tuple[int, bool]]] = defaultdict(dict)
    for roll, chance, damage in fight.cases(lambda d: d, lambda d: (gone(d), (d & own).bit_count())):
        known, lost = defences[damage & target, gone(damage & ~target)], (damage & own).bit_count()
        for (_, owed), share in (owed_chances(*roll) if roll else _NOTHING_OWED).items():
            if owed not in known:
                known[owed] = _defence(table.state(damage), hex_, owed)
            yield chance * share, lost + known[owed][0], known[owed][1]


def _defence(state: State, target: Hex, owed: int) -> tuple[int, bool]:
    """The steps that the defender loses by the cheapest payment, and whether he has then left the hex."""
    if not owed:
        return 0, bool(target) and not state.combat_units_at(target)
    bill = bills(state, 0, owed)[1]
    payment, cost = FightLosses(bill.side, bill).cheapest(state)
    stay = payment.stay if payment.retreat else state.stacks[bill.side][target]
    return cost.steps, set(stay) <= set(cost.eliminated)
