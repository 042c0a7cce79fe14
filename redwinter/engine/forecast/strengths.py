"""The odds that damage leaves. The real rules are asked once for all the damages that are alike.

The shifts, and whether there is a roll at all, depend on which sorts of unit are left, and where, but not
on their strengths. The strengths of the stacks add up, except that the hampered ones count together (8.2).
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from redwinter.engine.board.counters import ARMOR
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.forecast.damage import Damage, DamageTable
from redwinter.engine.rules.combat import defence_strength, fight_facts, hex_facts
from redwinter.engine.rules.odds import (
    FightFacts,
    attack_factors,
    defence_factors,
    fight_odds,
    is_hampered,
    troop_facts,
)
from redwinter.engine.rules.tank_terror import terror_holds
from redwinter.engine.rules.uneven_units import bonus_chances, untried, ways_to_prove, with_bonus
from redwinter.engine.sequence.fight import CombatRoll, FindOdds
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.state import Odds, Unit

SideStrength = tuple[int, int]
"""A strength, and a bit for each sort of unit that is left."""


class _Stack(NamedTuple):
    """The attackers in one hex."""

    units: list[Unit]
    strength: int
    sorts: int


class Strengths:
    def __init__(self, table: DamageTable) -> None:
        self._table, self._fight = table, table.base.fighting
        self._origins = {h: is_hampered(h, self._fight.target) for h in self._fight.origins}
        self._bits: dict[Hashable, int] = {}
        self._stacks: dict[Hex, dict[Damage, _Stack]] = {h: {} for h in self._origins}
        self._facts: dict[int, FightFacts] = {}
        self._odds: dict[tuple[int, int], Odds | None] = {}

    def defence(self, damage: Damage) -> SideStrength:
        state, target = self._table.state(damage), self._fight.target
        strength = sum(f.value for f in defence_strength(state, target))
        facts = troop_facts(state.units_at(target)), hex_facts(state, target)
        return strength, self._bit((facts, bool(state.combat_units_at(target)), bool(strength)))

    def attacks(self, damages: Sequence[Damage]) -> list[SideStrength]:
        far = self._table.in_hex(NOWHERE)
        if terror_holds(self._table.base):  # a hit on any armor ends it (H6)
            far |= self._table.steps(ARMOR)
        sorts = [self._bit(damage & far) for damage in damages]
        strengths = {hampers: [0] * len(damages) for hampers in (False, True)}
        for hex_, hampers in self._origins.items():
            stacks = self._stacks_at(hex_, damages)
            sorts = [bits | stack.sorts for bits, stack in zip(sorts, stacks, strict=True)]
            strengths[hampers] = [n + s.strength for n, s in zip(strengths[hampers], stacks, strict=True)]
        hampered = list(zip(sorts, strengths[True], strict=True))
        counts = {k: self._hampered(k[0], d) for k, d in dict(zip(hampered, damages, strict=True)).items()}
        return [(free + counts[key], key[0]) for free, key in zip(strengths[False], hampered, strict=True)]

    def tried_defences(self, damage: Damage) -> dict[SideStrength, float]:
        """The chance of each `defence`, once untried companies have rolled (H4)."""
        state, sorts = self._table.state(damage), self.defence(damage)[1]
        chances = defaultdict[SideStrength, float](float)
        for units, chance in ways_to_prove(state, state.combat_units_at(self._fight.target)):
            chances[sum(f.value for f in defence_factors(units, state.is_night)), sorts] += chance
        return chances

    def tried_attacks(self, damages: Sequence[Damage]) -> list[dict[SideStrength, float]]:
        """The same for the `attacks`."""
        base, in_hex, tried = self._table.base, self._table.in_hex, []
        known: dict[Hashable, dict[SideStrength, float]] = {}
        for damage, (attack, sorts) in zip(damages, self.attacks(damages), strict=True):
            units: dict[bool, list[Unit]] = {False: [], True: []}
            for hex_, hampers in self._origins.items():
                units[hampers] += self._stacks[hex_][damage & in_hex(hex_)].units
            free, hampered = len(untried(base, units[False])), untried(base, units[True])
            key = attack, sorts, free, len(hampered), sum(u.cs for u in units[True])
            if key not in known:
                known[key] = chances = defaultdict[SideStrength, float](float)
                others = [u for u in units[True] if u not in hampered]
                before = self._together(sorts, units[True])
                for bonus, chance in bonus_chances(self._fight.side, len(hampered)).items():
                    change = self._together(sorts, others + with_bonus(hampered, bonus)) - before
                    for more, share in bonus_chances(self._fight.side, free).items():
                        chances[attack + change + more, sorts] += chance * share
            tried.append(known[key])
        return tried

    def odds(self, sorts: tuple[int, int], damage: Damage) -> Odds | None:
        """Of some damage that leaves the two sides with these sorts, as this one does. None for no roll."""
        if sorts not in self._odds:
            txn = Transaction(self._table.state(damage), ())
            if not txn.state.outcome:
                FindOdds().run(txn)
            self._odds[sorts] = next((step.odds for step in txn.stack if isinstance(step, CombatRoll)), None)
        return self._odds[sorts]

    def _stacks_at(self, hex_: Hex, damages: Sequence[Damage]) -> list[_Stack]:
        changes, known = self._table.in_hex(hex_), self._stacks[hex_]
        for damage in {damage & changes for damage in damages} - known.keys():
            state = self._table.state(damage)
            units = [u for u in state.combat_units_at(hex_) if u.id in self._fight.attackers]
            strength = sum([f.value for f in attack_factors(units, (), state.is_night)])
            sorts = {(u.counter.kind, u.counter.regiment, u.marks) for u in units}
            bits = sum(map(self._bit, sorts)) | self._bit((hex_, bool(units), bool(strength)))
            known[damage] = _Stack(units, strength, bits)
        return [known[damage & changes] for damage in damages]

    def _hampered(self, sorts: int, damage: Damage) -> int:
        """What the hampered stacks count for together."""
        fight, in_hex = self._fight, self._table.in_hex
        stacks = [self._stacks[h][damage & in_hex(h)] for h, hampers in self._origins.items() if hampers]
        if not (units := [unit for stack in stacks for unit in stack.units]):
            return 0
        if sorts not in self._facts:
            state = self._table.state(damage)
            self._facts[sorts] = fight_facts(state, fight.kind, state.on_map(fight.attackers), fight.target)
        return self._together(sorts, units)

    def _together(self, sorts: int, units: Sequence[Unit]) -> int:
        odds = fight_odds(self._facts[sorts], units, (), {u.id for u in units}) if units else None
        return odds.strengths[0] if odds else 0

    def _bit(self, sort: Hashable) -> int:
        return self._bits.setdefault(sort, 1 << len(self._bits))
