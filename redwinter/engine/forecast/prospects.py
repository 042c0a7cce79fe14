"""What a fight's results come to in steps and ground."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from redwinter.engine.board.counters import ENEMY, SIDES, Side
from redwinter.engine.forecast.cases import FightCases, owed_chances
from redwinter.engine.forecast.support import Damage
from redwinter.engine.sequence.fight import bills
from redwinter.engine.sequence.retreating import FightLosses
from redwinter.engine.state import State


@dataclass(frozen=True, slots=True)
class Prospects:
    """If the defender pays in the cheapest way and the attacker stands. Steps lost to fire are included."""

    emptied: float
    """The chance that the defender is gone from the hex."""
    expected_steps: dict[Side, float]
    worst: dict[Side, tuple[int, float]]
    """The most steps that a side can lose, and the chance of that."""


def prospects_of(fights: Iterable[FightCases], attacker: Side) -> Prospects:
    steps = {side: defaultdict[int, float](float) for side in SIDES}
    emptied = 0.0
    for fight in fights:
        for chance, ours, theirs, is_gone in _endings(fight, attacker):
            steps[attacker][ours] += chance
            steps[ENEMY[attacker]][theirs] += chance
            emptied += chance * is_gone
    return Prospects(
        emptied,
        {side: sum(lost * chance for lost, chance in steps[side].items()) for side in SIDES},
        {side: max(steps[side].items()) for side in SIDES},
    )


def _endings(fight: FightCases, attacker: Side) -> Iterator[tuple[float, int, int, bool]]:
    """Each with its chance, the attacker's and the defender's lost steps, and whether the hex is emptied."""
    table, defender = fight.table, ENEMY[attacker]
    defences: dict[object, dict[int, tuple[int, bool]]] = defaultdict(dict)

    def shot(damage: Damage, side: Side) -> int:
        return (damage & table.steps[side]).bit_count()

    @cache
    def attack(damage: Damage) -> tuple[int, int, object]:
        """The steps lost, those still to lose, and where the attackers are, which shapes a retreat."""
        ours, theirs = bills(state := table.state(damage), 0, 0)
        left = sum(u.steps for u in ours.payers(state) if ours.is_bound(u))
        return shot(damage, attacker), left, (theirs.foes, frozenset(state.stacks[attacker]))

    for defenders, attackers, columns, hotel, no_roll in fight.cases(attack):
        hit = shot(attackers | defenders, defender)
        if no_roll:
            state = table.state(defenders)
            is_gone = state.fight is not None and state.fight.target not in state.stacks[defender]
            yield no_roll, shot(attackers, attacker), hit, is_gone
            continue
        lost, left, hexes = attack(attackers)
        known = defences[defenders, hexes]
        for column, chance in columns.items():
            for (ours, theirs), share in owed_chances(column, hotel).items():
                if theirs not in known:
                    known[theirs] = _defence(table.state(attackers | defenders), theirs)
                yield chance * share, lost + min(ours, left), hit + known[theirs][0], known[theirs][1]


def _defence(state: State, owed: int) -> tuple[int, bool]:
    """The steps that the defender loses by the cheapest payment, and whether he has then left the hex."""
    if not owed:
        return 0, False
    bill = bills(state, 0, owed)[1]
    payment, cost = FightLosses(bill.side, bill).cheapest(state)
    stay = payment.stay if payment.retreat else state.stacks[bill.side][state.fighting.target]
    return cost.steps, set(stay) <= set(cost.eliminated)
