"""What a fight is expected to cost each side, from the game's own tables.

The engine's odds need a whole position. These take bare stacks, so that thousands can be tried.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from redwinter.ai.stakes import Stakes
from redwinter.engine.queries.actions import is_demoralized, morale_holder
from redwinter.engine.queries.board import HOTEL, LAKE, Hex
from redwinter.engine.queries.chances import TWO_DICE
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import COMBAT_COLUMNS, combat_result, retreat_limit
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.position import State, Unit

SHIFTS: Final = CHARTS.shifts
TRAPPED: Final = 9
"""The toll of a retreat that has no way at all."""
_EVEN: Final = COMBAT_COLUMNS.index("1:1")
_LAST: Final = len(COMBAT_COLUMNS) - 1
_MOST_LOSSES: Final = 12
_GIVING_GROUND: Final = 0.12
"""The disorder of each hex of retreat."""
_USUAL_MA: Final[dict[Side, int]] = {"soviet": 5, "finnish": 6}


def _losses(party: int) -> list[list[tuple[int, float]]]:
    """For each column, each number of losses above none with its chance."""
    table = []
    for column in COMBAT_COLUMNS:
        ways: Counter[int] = Counter()
        for total, count in TWO_DICE.items():
            ways[combat_result(column, total)[party]] += count
        table.append([(losses, count / 36) for losses, count in sorted(ways.items()) if losses])
    return table


_ATTACKER: Final = _losses(0)
_DEFENDER: Final = _losses(1)


class Piece:
    """A unit, with the figures that judging a fight needs."""

    __slots__ = (
        "assaults", "attack", "defence", "id", "is_armor", "is_leader", "limit", "ma", "steps", "unit",
    )  # fmt: skip

    def __init__(self, view: State, stakes: Stakes, unit: Unit) -> None:
        counter, kind = unit.counter, unit.counter.kind
        self.unit, self.id = unit, unit.id
        self.is_armor, self.is_leader = counter.is_armor, kind == "leader"
        self.ma = counter.ma or _USUAL_MA[unit.side]
        self.limit = retreat_limit(unit) if counter.ma else self.ma - 2
        cs = unit.cs // 2 if counter.is_armor and view.is_night else unit.cs
        passive = kind in ("mortar", "field_kitchen") or is_demoralized(view, unit)
        self.attack = 0 if passive else cs + (kind == "unknown")
        self.defence = 2 * cs if kind == "mg" or (kind == "at_gun" and unit.side == "soviet") else cs
        self.assaults = not passive and (counter.is_infantry or counter.is_armor or kind in ("mg", "unknown"))
        self.steps = stakes.steps(unit)


class Force:
    """The pieces of one side that fight together."""

    __slots__ = (
        "_flight", "attack", "companies", "defence", "has_armor", "has_infantry", "is_led", "pieces", "stand",
        "steps",
    )  # fmt: skip

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.attack = self.defence = self.companies = 0
        self.has_armor = self.has_infantry = self.is_led = False
        steps: list[float] = []
        for piece in pieces:
            counter = piece.unit.counter
            self.attack += piece.attack
            self.defence += piece.defence
            self.companies += counter.is_company
            self.has_armor |= piece.is_armor
            self.has_infantry |= counter.is_infantry or counter.kind == "unknown"
            self.is_led |= piece.is_leader
            steps += piece.steps
        self.steps = len(steps)
        self.stand = _bill(steps)
        """The least that each number of steps costs."""
        self._flight: dict[int, list[float]] = {}

    def suffers(self, column: float, hex_: Hex, toll: int, hold: float, assault: bool) -> tuple[float, float]:
        """The expected cost of defending, and the chance that the hex is emptied.

        A retreat costs `toll` more steps and gives up `hold`. A column may lie between two of the table's.
        """
        stand, steps, flight = (
            self.stand,
            self.steps,
            self._retreats(TRAPPED if self.has_armor and assault else toll),
        )
        if self.has_armor and not assault:  # the armor stays, whatever the others do
            stand = _bill([step for p in self.pieces if not p.is_armor for step in p.steps])
            steps, hold = _MOST_LOSSES, 0.0
        spared = hex_ == HOTEL and self.has_infantry
        cost = gone = 0.0
        for whole, part in _between(column):
            for losses, chance in _DEFENDER[whole]:
                if not (losses := losses - spared):
                    continue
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
        if not assault and all(p.is_armor for p in self.pieces):
            return 0.0
        stand, cost = self.stand, 0.0
        for whole, part in _between(column):
            for losses, chance in _ATTACKER[whole]:
                paid = stand[losses] if assault else min(stand[losses], stand[1] + 0.4 * (losses - 1))
                cost += part * chance * paid
        return cost

    def shelled(self, steps: float) -> float:
        """The cost of losing this many steps to fire, on average."""
        if all(p.is_armor for p in self.pieces):
            return 0.0
        whole = min(3, int(steps := 0.8 * steps))
        return self.stand[whole] + min(1.0, steps - whole) * (self.stand[whole + 1] - self.stand[whole])

    def _retreats(self, toll: int) -> list[float]:
        """The least that each number of losses costs if it is paid with a retreat, or with the last step."""
        if flight := self._flight.get(toll):
            return flight
        flight = [self.stand[-1]] * _MOST_LOSSES
        for limit in {p.limit for p in self.pieces if p.limit and p.steps} if toll < TRAPPED else ():
            # Those too slow for this length must be lost first.
            slow = [step for p in self.pieces if p.limit < limit for step in p.steps]
            rest = (
                _bill([s for p in self.pieces if p.limit >= limit for s in p.steps]) if slow else self.stand
            )
            lost = sum(slow)
            for losses in range(len(slow) + 1, 9):
                hexes = min(limit, losses - len(slow))
                cost = lost + rest[losses - len(slow) - hexes + min(toll, hexes)] + _GIVING_GROUND * hexes
                if cost < flight[losses]:
                    flight[losses] = cost
        self._flight[toll] = flight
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


class Conditions:
    """The shifts that hold for all of one side's attacks in one turn."""

    def __init__(self, view: State, attacker: Side) -> None:
        self._finnish = 1 if attacker == "finnish" else -1
        holder = morale_holder(view)
        self.morale = 0 if holder is None else 1 if holder == attacker else -1
        self._general = self._finnish * SHIFTS["stance"] * (view.stance_turn == view.turn)
        if attacker == "finnish" and "collapsed" in view.facts:
            self._general += SHIFTS["collapse"]
        self._on_lake = SHIFTS["finns_attack_lake" if attacker == "finnish" else "soviets_attack_lake"]

    def column(
        self, firm: int, hampered: int, attacker: Force, defender: Force, hex_: Hex, assault: bool
    ) -> int:
        """Before works, Bonfires, support and a concentric attack, and not yet limited to the table.

        `firm` is the CS that attacks at full strength, and `hampered` that from the ice or over a bridge.
        """
        finnish, shift = self._finnish, self._general
        strength = firm + (hampered + 1) // 2
        if hex_ not in LAKE:
            if assault and (attacker if finnish > 0 else defender).has_infantry:
                shift += finnish * SHIFTS["submachine_guns"]
        elif firm:
            shift += self._on_lake
        else:
            strength = hampered
            shift += finnish * SHIFTS["all_on_lake"]
        shift += self.morale * SHIFTS["morale_in_assault" if assault else "morale"]
        if attacker.is_led or defender.is_led:
            shift += finnish * SHIFTS["pajari"]
        if attacker.has_armor or defender.has_armor:
            shift -= finnish * SHIFTS["armor"]
        strength, defence = strength or 1, defender.defence or 1
        ratio = strength // defence - 1 if strength >= defence else 1 + -defence // strength
        return _EVEN + ratio + shift
