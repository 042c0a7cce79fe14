"""8.5 Paying losses in steps and hexes of retreat, with the exceptions for armor (12.1.1)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Final, Literal

from redwinter.engine.board.counters import PAJARI, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import TakeLosses
from redwinter.engine.events import LossCause
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.retreat import RetreatPaths, retreat_limit, retreating_units
from redwinter.engine.state import FightKind, State, Unit

_MOST_TRIES: Final = 200
_RULES: Final = {"combat": "8.5", "assault": "9.2", "raid": "16.4"}


@plain
class Bill:
    """The losses that some of one side's units owe."""

    side: Side
    units: tuple[str, ...]
    owed: int
    cause: LossCause
    rule: str
    armor: Literal["pays", "may_pay", "immune"] = "pays"
    may_retreat: bool = False
    first_is_step: bool = False
    foes: tuple[Hex, ...] = ()
    """What a retreat goes away from."""

    @property
    def leaves_a_retreat(self) -> bool:
        """False too if the only loss is the one that must be a step."""
        return self.may_retreat and self.owed > self.first_is_step

    def payers(self, state: State) -> list[Unit]:
        """The units that can lose a step. Pajari never does (12.3.1)."""
        immune, payers = self.armor == "immune", []
        for unit in state.on_map(self.units):
            if unit.counter.is_combat_unit and not (immune and unit.counter.is_armor):
                payers.append(unit)
        return payers

    def is_bound(self, unit: Unit) -> bool:
        return self.armor == "pays" or not unit.counter.is_armor


def defender_bill(
    kind: FightKind, side: Side, units: tuple[str, ...] = (), owed: int = 0, foes: tuple[Hex, ...] = ()
) -> Bill:
    """Nobody retreats from a raid (16.4)."""
    return Bill(side, units, owed, "result", _RULES[kind], _armor_in(kind), kind != "raid", False, foes)


def attacker_bill(
    kind: FightKind, side: Side, units: tuple[str, ...] = (), owed: int = 0, foes: tuple[Hex, ...] = ()
) -> Bill:
    """An attacker retreats only from a Combat, and only after a step (8.5)."""
    return Bill(side, units, owed, "result", _RULES[kind], _armor_in(kind), kind == "combat", True, foes)


def _armor_in(kind: FightKind) -> Literal["pays", "may_pay"]:
    """Armor ignores only the losses of a Combat (12.1.1)."""
    return "may_pay" if kind == "combat" else "pays"


def retreaters(state: State, bill: Bill, payment: TakeLosses) -> list[Unit]:
    """Who goes once the steps are paid: all but armor that stays, and Pajari with his hex."""
    going = [
        u for u in bill.payers(state) if payment.steps.count(u.id) < u.steps and u.id not in payment.stay
    ]
    if PAJARI in bill.units and any(u.hex == state.pajari_hex for u in going):
        going.append(state.units[PAJARI])
    return going


def may_pay(state: State, bill: Bill, payment: TakeLosses) -> Refusal | None:
    payers = {u.id: u for u in bill.payers(state)}
    for id_ in payment.steps:
        if id_ not in payers:
            return Refusal(bill.rule, "cannot_pay", unit=id_)
        if payment.steps.count(id_) > payers[id_].steps:
            return Refusal(bill.rule, "too_few_steps", unit=id_)
    bound = [u for u in payers.values() if bill.is_bound(u)]
    if payment.steps and not bound:
        return Refusal("12.1.1", "armor_ignores_losses")
    left = [u for u in payers.values() if payment.steps.count(u.id) < u.steps]
    paid = len(payment.steps) + payment.retreat
    if payment.retreat < 0 or paid > bill.owed or (paid < bill.owed and any(map(bill.is_bound, left))):
        return Refusal(bill.rule, "wrong_payment", paid=paid, owed=bill.owed)
    if not payment.retreat:
        return None
    if not bill.may_retreat:
        return Refusal(bill.rule, "steps_only")
    if bill.first_is_step and bound and not payment.steps:
        return Refusal("8.5", "first_loss_is_step")
    armor = [u.id for u in left if u.counter.is_armor]
    if armor and bill.armor == "pays":
        return Refusal("12.1.1", "armor_cannot_retreat")
    if not set(payment.stay) <= set(armor):
        return Refusal("8.5", "all_retreat")
    going = retreaters(state, bill, payment)
    if not going:
        return Refusal("8.5", "nobody_to_retreat")
    dead = [id_ for id_, unit in payers.items() if payment.steps.count(id_) == unit.steps]
    return _may_retreat(state, going, payment.retreat, dead)


def _may_retreat(state: State, units: Sequence[Unit], length: int, dead: Sequence[str]) -> Refusal | None:
    for unit in units:
        if (limit := retreat_limit(unit)) < length:
            if not limit:
                return Refusal("8.5.2.1", "cannot_retreat", unit=unit.id)
            return Refusal("8.5.2.1", "retreat_limit", unit=unit.id, limit=limit)
    if not RetreatPaths(state, [u.id for u in units], dead).can_finish(retreating_units(units, length)):
        return Refusal("8.5.2", "no_way_to_retreat", length=length)
    return None


def payments(state: State, bill: Bill, retreat: int) -> Iterator[TakeLosses]:
    """Legal ways to pay with this length of retreat, the least painful first."""
    payers = bill.payers(state)
    if len(payers) == 1 and bill.is_bound(alone := payers[0]):  # the commonest case has nothing to choose
        if retreat <= bill.owed < retreat + alone.steps or not retreat:
            payment = TakeLosses((alone.id,) * min(bill.owed - retreat, alone.steps), retreat)
            if not (retreat and may_pay(state, bill, payment)):
                yield payment
        return
    doomed: list[Unit] = []
    stay: list[str] = []
    for unit in payers if retreat else ():
        stuck = len(payers) > 1 and _may_retreat(state, (unit,), retreat, bill.units)
        if bill.is_bound(unit) and (stuck or unit.counter.is_armor):
            doomed.append(unit)
        elif stuck:
            stay.append(unit.id)
    forced = tuple([u.id for u in doomed for _ in range(u.steps)]) if doomed else ()
    budget = bill.owed - retreat - len(forced)
    if budget < 0:
        return
    free = [u for u in payers if u.id not in forced] if forced else payers
    slots = [id_ for _, id_ in sorted([(_pain(u, step), u.id) for u in free for step in range(u.steps)])]
    bound = sum([u.steps for u in free if bill.is_bound(u)])
    seen, is_plain = set(), not retreat and bound == len(slots)  # then any choice of steps will do
    for count in range(min(budget, bound), min(budget, len(slots)) + 1):
        for chosen in islice(combinations(slots, count), _MOST_TRIES):
            steps = forced + chosen
            if (key := tuple(sorted(steps))) not in seen:
                seen.add(key)
                alive = [id_ for id_ in stay if steps.count(id_) < state.units[id_].steps] if stay else ()
                payment = TakeLosses(steps, retreat, tuple(alive))
                if is_plain or not may_pay(state, bill, payment):
                    yield payment


def retreat_lengths(bill: Bill) -> range:
    return range(bill.owed + 1 if bill.may_retreat else 1)


def _pain(unit: Unit, step: int) -> tuple[int, int]:
    """A full company's first step is the cheapest, since it can be recovered; armor goes last."""
    fatal = step == unit.steps - 1
    return 4 * unit.counter.is_armor + 2 * fatal + (not unit.counter.is_company), unit.cs
