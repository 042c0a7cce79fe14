"""What our attacks on each enemy hex would gain."""

from collections.abc import Sequence
from typing import NamedTuple

from redwinter.ai.fights import TRAPPED, ColumnFinder, Force, RatedUnit
from redwinter.ai.firepower import Firepower, columns_for
from redwinter.ai.masks import BIT, FIRM, RING, Mask, mask_of_area, spread
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.actions import sub_zero_modifiers
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.chances import pass_chance
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import defence_strength, hex_facts, is_concentric
from redwinter.engine.queries.fire import anti_tank_factors
from redwinter.engine.queries.position import State
from redwinter.engine.queries.victory import final_outcome


class TargetStack:
    """An enemy stack."""

    __slots__ = ("artillery", "force", "ground", "hex", "hold", "step")

    def __init__(self, view: State, strategy: Strategy, guns: Firepower, hex_: Hex) -> None:
        valuation = strategy.valuation
        self.hex, self.ground = hex_, hex_facts(view, hex_)
        self.force = force = Force(
            [RatedUnit(view, valuation, u) for u in view.units_at(hex_)], strategy.weights
        )
        force.defence = sum(f.value for f in defence_strength(view, hex_))
        self.hold = valuation.holding(hex_) + valuation.answered * min(
            strategy.weights.most_push, strategy.assignments.push.get(hex_, 0.0)
        )
        if self.ground.dug_in:
            self.hold += strategy.weights.trench * valuation.answered + valuation.trenches[
                strategy.enemy
            ].get(hex_, 0.0)
        self.artillery = guns.artillery(hex_, force.companies, self.ground.dug_in)
        soft = sorted(step for p in force.members if not p.is_armor for step in p.steps)
        self.step = soft[0] + strategy.weights.second_step * (soft[:2][-1] - soft[0]) if soft else 0.0
        """The worth of a step lost to fire."""


class PlannedAssault(NamedTuple):
    """An Assault."""

    gain: float
    gone: float
    column: int
    party: Force
    start: Hex
    target: Hex


class AttackModel:
    def __init__(self, view: State, strategy: Strategy) -> None:
        self._view, self._strategy = view, strategy
        self.guns = Firepower(view, strategy.side, fresh=False)
        self._their_guns = Firepower(view, strategy.enemy, fresh=False)
        self._columns = ColumnFinder(view, strategy.side)
        self._open = mask_of_area(view.config.sides[strategy.enemy].open_hexes)
        self._targets: dict[Hex, TargetStack] = {}
        self.thrift = strategy.thrift
        """What our own losses in an attack count for."""
        if not strategy.valuation.answered and view.phase == "combat":
            # The last blows of the game: a lead is not to be risked, and a lost game has nothing to lose.
            is_winning = final_outcome(view).winner == strategy.side
            self.thrift = strategy.weights.swing ** (1 if is_winning else -2)
        self._freezes = view.is_night and strategy.side == "finnish"

    def target(self, hex_: Hex) -> TargetStack:
        if hex_ not in self._targets:
            self._targets[hex_] = TargetStack(self._view, self._strategy, self.guns, hex_)
        return self._targets[hex_]

    def toll(self, hex_: Hex, ours: Mask) -> int:
        """The eZOC hexes that a retreat from the hex would enter."""
        return zones_on_retreat(hex_, self._open, ours) if self._strategy.weights.encircles else 0

    def frostbite(self, force: Force, hex_: Hex) -> float:
        """What attacking at night costs Finns."""
        if not self._freezes or all("skull" in p.unit.marks for p in force.members):
            return 0.0
        return (1 - pass_chance(CHARTS.sub_zero, sub_zero_modifiers("finnish", hex_))) * force.stand[1]

    def assault(self, party: Force, start: Hex, target: TargetStack, toll: int) -> PlannedAssault:
        firm = party.attack if BIT[start] & FIRM[target.hex] else 0
        column = self._columns.column(firm, party.attack - firm, party, target.force, target.ground, True)
        cost, gone = target.force.suffers(column, target.ground, toll, target.hold, True)
        gain = cost - self.thrift * party.spends(column, True) - self.frostbite(party, start)
        for gun in target.force.members if party.facts.armor else ():
            if gun.counter.at_range:
                armor = next(p.counter for p in party.members if p.is_armor)
                hit = pass_chance(CHARTS.anti_tank, anti_tank_factors(gun.counter, armor, True, True))
                gain -= hit * len(gun.steps) * party.stand[1]
        return PlannedAssault(gain, gone, column, party, start, target.hex)

    def opening(self, stacks: Sequence[tuple[Hex, Force]], target: TargetStack) -> tuple[float, float, Force]:
        """A Combat's column before our support, what it costs besides its result, and the attackers."""
        firm = hampered = 0
        answer, wounds, cold = 0.0, 0.0, 0.0
        for hex_, force in stacks:
            if BIT[hex_] & FIRM[target.hex]:
                firm += force.attack
            else:
                hampered += force.attack
            indirect, direct = self._their_guns.on(hex_, force.companies, False)
            answer = max(answer, self._strategy.weights.gun_use * indirect.suppressions + direct.suppressions)
            wounds = max(
                wounds, (self._strategy.weights.gun_use * indirect.steps + direct.steps) * force.stand[1]
            )
            cold += self.frostbite(force, hex_)
        weights, origins = self._strategy.weights, [hex_ for hex_, _ in stacks]
        everyone = (
            stacks[0][1] if len(stacks) == 1 else Force([p for _, f in stacks for p in f.members], weights)
        )
        ringed = len(stacks) > 1 and is_concentric(origins, target.hex)
        column = self._columns.column(firm, hampered, everyone, target.force, target.ground, False, ringed)
        return column - columns_for(answer), weights.return_fire * wounds + cold, everyone

    def combat(
        self, stacks: Sequence[tuple[Hex, Force]], target: TargetStack, toll: int, suppressions: float
    ) -> tuple[float, float, float]:
        """A Combat's gain, its chance to empty the hex, and its column."""
        column, price, everyone = self.opening(stacks, target)
        column += columns_for(suppressions)
        cost, gone = target.force.suffers(column, target.ground, toll, target.hold, False)
        return cost - self.thrift * (everyone.spends(column, False) + price), gone, column


def zones_on_retreat(hex_: Hex, allowed: Mask, enemies: Mask) -> int:
    allowed &= ~(enemies | BIT[hex_])
    if not (first := RING[hex_] & allowed):
        return TRAPPED
    clear = allowed & ~spread(enemies)
    return 0 if first & clear else 1 if spread(first) & clear else 2
