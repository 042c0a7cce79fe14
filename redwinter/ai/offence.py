"""What our attacks on each enemy hex would gain."""

from collections.abc import Sequence
from typing import NamedTuple

from redwinter.ai.fights import SHIFTS, TRAPPED, Conditions, Force, Piece
from redwinter.ai.gunnery import Gunnery, columns_for
from redwinter.ai.masks import BIT, FIRM, RING, Mask, mask_of_area, spread
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.actions import sub_zero_modifiers
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.chances import pass_chance
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import defence_strength, is_concentric
from redwinter.engine.queries.position import State


class Target:
    """An enemy stack."""

    __slots__ = ("artillery", "dug_in", "force", "hex", "hold", "shift", "step")

    def __init__(self, view: State, strategy: Strategy, guns: Gunnery, hex_: Hex) -> None:
        stakes = strategy.stakes
        self.hex, self.dug_in = hex_, view.is_dug_in(hex_)
        self.force = force = Force([Piece(view, stakes, u) for u in view.units_at(hex_)])
        force.defence = sum(f.value for f in defence_strength(view, hex_))
        self.shift = SHIFTS["bonfire"] * (hex_ in view.bonfires) - SHIFTS["dug_in"] * self.dug_in
        self.hold = stakes.holding(hex_) + stakes.answered * min(4.0, strategy.orders.push.get(hex_, 0.0))
        if self.dug_in:
            self.hold += strategy.style.trench * stakes.answered + stakes.trenches[strategy.enemy].get(
                hex_, 0.0
            )
        self.artillery = guns.artillery(hex_, force.companies, self.dug_in)
        soft = sorted(step for p in force.pieces if not p.is_armor for step in p.steps)
        self.step = 0.8 * soft[0] + 0.2 * soft[:2][-1] if soft else 0.0
        """The worth of a step lost to fire."""


class Storm(NamedTuple):
    """An Assault."""

    gain: float
    gone: float
    column: int
    party: Force
    start: Hex
    target: Hex


class Offence:
    def __init__(self, view: State, strategy: Strategy) -> None:
        self._view, self._strategy = view, strategy
        self.guns = Gunnery(view, strategy.side, fresh=False)
        self._their_guns = Gunnery(view, strategy.enemy, fresh=False)
        self._conditions = Conditions(view, strategy.side)
        self._open = mask_of_area(view.config.sides[strategy.enemy].open_hexes)
        self._targets: dict[Hex, Target] = {}
        self._freezes = view.is_night and strategy.side == "finnish"

    def target(self, hex_: Hex) -> Target:
        if hex_ not in self._targets:
            self._targets[hex_] = Target(self._view, self._strategy, self.guns, hex_)
        return self._targets[hex_]

    def toll(self, hex_: Hex, ours: Mask) -> int:
        """The steps that zones of control would cost a retreat from the hex."""
        return retreat_toll(hex_, self._open, ours) if self._strategy.style.encircles else 0

    def frostbite(self, force: Force, hex_: Hex) -> float:
        """What attacking at night costs Finns."""
        if not self._freezes or all("skull" in p.unit.marks for p in force.pieces):
            return 0.0
        return (1 - pass_chance(CHARTS.sub_zero, sub_zero_modifiers("finnish", hex_))) * force.stand[1]

    def storm(self, party: Force, start: Hex, target: Target, toll: int) -> Storm:
        firm = party.attack if BIT[start] & FIRM[target.hex] else 0
        column = self._conditions.column(firm, party.attack - firm, party, target.force, target.hex, True)
        column += target.shift
        cost, gone = target.force.suffers(column, target.hex, toll, target.hold, True)
        gain = cost - party.spends(column, True) - self.frostbite(party, start)
        if party.has_armor and (guns := [p for p in target.force.pieces if p.unit.counter.at_range]):
            gain -= 0.6 * sum(len(gun.steps) for gun in guns) * party.stand[1]
        return Storm(gain, gone, column, party, start, target.hex)

    def opening(self, stacks: Sequence[tuple[Hex, Force]], target: Target) -> tuple[float, float, Force]:
        """A Combat's column before our support, what it costs besides its result, and the attackers."""
        firm = hampered = 0
        answer, wounds, cold = 0.0, 0.0, 0.0
        for hex_, force in stacks:
            if BIT[hex_] & FIRM[target.hex]:
                firm += force.attack
            else:
                hampered += force.attack
            indirect, direct = self._their_guns.on(hex_, force.companies, False)
            answer = max(answer, 0.8 * indirect.suppressions + direct.suppressions)
            wounds = max(wounds, (0.8 * indirect.steps + direct.steps) * force.stand[1])
            cold += self.frostbite(force, hex_)
        everyone = stacks[0][1] if len(stacks) == 1 else Force([p for _, f in stacks for p in f.pieces])
        column = self._conditions.column(firm, hampered, everyone, target.force, target.hex, False)
        if len(stacks) > 1 and is_concentric([hex_ for hex_, _ in stacks], target.hex):
            column += SHIFTS["concentric"]
        return column + target.shift - columns_for(answer), 0.7 * wounds + cold, everyone

    def combat(
        self, stacks: Sequence[tuple[Hex, Force]], target: Target, toll: int, suppressions: float
    ) -> tuple[float, float, float]:
        """A Combat's gain, its chance to empty the hex, and its column."""
        column, price, everyone = self.opening(stacks, target)
        column += columns_for(suppressions)
        cost, gone = target.force.suffers(column, target.hex, toll, target.hold, False)
        return cost - everyone.spends(column, False) - price, gone, column


def retreat_toll(hex_: Hex, allowed: Mask, enemies: Mask) -> int:
    allowed &= ~(enemies | BIT[hex_])
    if not (first := RING[hex_] & allowed):
        return TRAPPED
    clear = allowed & ~spread(enemies)
    return 0 if first & clear else 1 if spread(first) & clear else 2
