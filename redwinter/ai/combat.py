"""The Combat phase: Combats with their support, then the fire that is left; and defensive support."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from redwinter.ai import reasons
from redwinter.ai.advice import Advice
from redwinter.ai.attacks import AttackModel, TargetStack
from redwinter.ai.fights import Force, RatedUnit
from redwinter.ai.firepower import FireEstimate
from redwinter.ai.house_tactics import hunts
from redwinter.ai.masks import mask_of
from redwinter.ai.strategy import Strategy
from redwinter.engine import Attack, Decision, EndPhase, Fire, FireAtArmor, Pass, Shot, Support
from redwinter.engine.queries.board import Hex, disc
from redwinter.engine.queries.chances import fire_chances, pass_chance
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import may_attack_hex, possible_attackers, with_pajari
from redwinter.engine.queries.fire import (
    ANTI_TANK_GUNS,
    anti_tank_modifiers,
    fire_modifiers,
    possible_shots,
    uses_ammo,
)
from redwinter.engine.queries.movement import ARMOR
from redwinter.engine.queries.position import State, Unit


class _Option(NamedTuple):
    gain: float
    target: TargetStack
    stacks: list[tuple[Hex, Force]]
    toll: int


def _volley(view: State, one: Shot) -> FireEstimate:
    return FireEstimate.of(fire_chances(fire_modifiers(view, view.units[one.unit], one.target)))


def _price(view: State, strategy: Strategy, unit: Unit) -> float:
    """What a shot uses up: ammo, a heavy battalion's next turns, or a mortar's defensive support."""
    left = strategy.valuation.turns_left
    if not unit.counter.is_indirect or not strategy.valuation.answered:
        return 0.0
    if uses_ammo(unit):
        guns = sum(map(uses_ammo, view.units_of(unit.side, "support")))
        plenty = view.ammo[unit.side] / (guns * min(left, 6))
        return (
            (strategy.weights.shell + strategy.weights.scarce_shell * max(0.0, 1 - plenty))
            * (unit.ras or 0)
            / 5
        )
    if not unit.hex:
        return strategy.weights.heavy_shot * (left > 1)
    return strategy.weights.mortar_shot * (view.phasing == unit.side)


class CombatPlan:
    """Our Combat phase, for as long as no unit moves or dies."""

    def __init__(self, view: State, strategy: Strategy) -> None:
        self._strategy, self._offence = strategy, AttackModel(view, strategy)
        self._position = _position(view)
        self._targets = targets = [
            h for h in view.stacks[strategy.enemy] if h not in view.closed and not strategy.overlooks(h)
        ]
        self._shots = {one: _volley(view, one) for one in possible_shots(view, strategy.side, targets)}
        self._attack = self._best_attack(view)
        self._fired = _fired(view)

    def fits(self, view: State) -> bool:
        return self._position == _position(view) and self._fired <= _fired(view)

    def next_step(self, decision: Decision) -> Advice:
        return next(a for a in self._steps(decision.view) if not decision.refusal(a.command))

    def _steps(self, view: State) -> Iterator[Advice]:
        if self._attack:
            yield self._attack
        if self._strategy.side == "finnish":
            yield from anti_tank_shots(view, self._strategy)
            yield from hunts(view, self._strategy)
        gains = []
        for one, volley in self._shots.items():
            unit = view.units[one.unit]
            if volley.steps and "fired" not in unit.marks and one.target not in view.closed:
                gain = volley.steps * self._offence.target(one.target).step - _price(
                    view, self._strategy, unit
                )
                gains.append((gain, one))
        best: dict[str, tuple[float, Shot]] = {}
        for gain, one in sorted(gains, key=lambda entry: -entry[0]):
            if gain > 0:
                best.setdefault(one.unit, (gain, one))
        # Turning to another hex closes this one, so its shots go first.
        for _, one in sorted(best.values(), key=lambda entry: entry[1].target != view.engaged):
            steps = self._shots[one].steps
            yield Advice(
                Fire(one.unit, one.target),
                reasons.firing(one.target, steps),
            )
        yield Advice(EndPhase(), "No other attack or shot is worth its cost.")

    def _best_attack(self, view: State) -> Advice | None:
        options = [o for h in self._targets for o in self._options(view, h)]
        options = sorted(
            (o for o in options if o.gain > self._strategy.weights.least_combat), key=lambda o: -o.gain
        )
        if not options:
            return None

        def sequel(first: _Option) -> float:
            """The best other Combat that this one leaves the units for."""
            used = {h for h, _ in first.stacks}
            others = (
                o for o in options if o.target is not first.target and used.isdisjoint(h for h, _ in o.stacks)
            )
            return next((o.gain for o in others), 0.0)

        return self._declare(
            view, max(options[:20], key=lambda o: o.gain + self._strategy.weights.sequel * sequel(o))
        )

    def _options(self, view: State, hex_: Hex) -> Iterator[_Option]:
        if not view.zones[self._strategy.side][hex_] or may_attack_hex(view, hex_):
            return
        by_hex: dict[Hex, list[RatedUnit]] = {}
        for unit in with_pajari(view, possible_attackers(view, hex_)):
            by_hex.setdefault(unit.hex, []).append(RatedUnit(view, self._strategy.valuation, unit))
        stacks = [
            (h, force)
            for h, members in by_hex.items()
            if (force := Force(members, self._strategy.weights)).attack
        ]
        target = self._offence.target(hex_)
        toll = self._offence.toll(hex_, mask_of(view.stacks[self._strategy.side]))
        attackers = {p.id for _, force in stacks for p in force.members}
        support = sum(
            v.suppressions for s, v in self._shots.items() if s.target == hex_ and s.unit not in attackers
        )
        for size in range(len(stacks), 0, -1):
            for some in combinations(stacks, size):
                yield _Option(self._offence.combat(some, target, toll, support)[0], target, list(some), toll)

    def _declare(self, view: State, option: _Option) -> Advice:
        """Add support, the strongest first, while a shot adds more than it uses up."""
        target, cap = option.target, CHARTS.shifts["suppression_cap"]
        column, _, everyone = self._offence.opening(option.stacks, target)
        units = tuple(p.id for p in everyone.members if not p.is_leader)
        gains = [
            target.force.suffers(column + n, target.ground, option.toll, target.hold, False)[0]
            - everyone.spends(column + n, False)
            for n in range(cap + 1)
        ]
        chances, support, ammo = [1.0] + [0.0] * cap, [], view.ammo[self._strategy.side]
        shots = [
            (s.unit, v) for s, v in self._shots.items() if s.target == target.hex and s.unit not in units
        ]
        for id_, (hit, steps) in sorted(
            shots, key=lambda s: (view.units[s[0]].counter.is_indirect, -s[1][0])
        ):
            unit = view.units[id_]
            more = hit * sum(chances[n] * (gains[n + 1] - gains[n]) for n in range(cap)) + steps * target.step
            if more > _price(view, self._strategy, unit) and ammo >= uses_ammo(unit):
                support.append(id_)
                ammo -= uses_ammo(unit)
                for n in reversed(range(cap)):
                    chances[n + 1] += hit * chances[n]
                    chances[n] *= 1 - hit
        column += sum(n * chance for n, chance in enumerate(chances))
        gone = target.force.suffers(column, target.ground, option.toll, target.hold, False)[1]
        reason = reasons.attacking(target.hex, column, gone, option.toll, bool(support))
        return Advice(Attack(units, target.hex, tuple(support)), reason)


def _position(view: State) -> tuple[object, ...]:
    return view.fought, [(u.id, u.hex, u.reduced) for u in view.units.values() if u.hex]


def _fired(view: State) -> set[str]:
    return {id_ for id_ in view.marked if "fired" in view.units[id_].marks}


def anti_tank_shots(view: State, strategy: Strategy) -> list[Advice]:
    """The shots that could hit, the best first. They may not all be legal."""
    shots = [
        (pass_chance(CHARTS.anti_tank, anti_tank_modifiers(view, gun, tank)), gun, tank)
        for gun in view.on_map(ANTI_TANK_GUNS)
        for tank in view.on_map(ARMOR)
        if tank.hex in disc(gun.hex, gun.counter.at_range)
    ]
    return [
        Advice(FireAtArmor(gun.id, tank.id), f"{gun.id} has a {chance:.0%} chance to hit {tank.id}.")
        for chance, gun, tank in sorted(shots, key=lambda s: -s[0] * strategy.valuation.steps(s[2])[0])
        if chance
    ]


def defensive_support(decision: Decision, strategy: Strategy) -> Advice:
    view, valuation = decision.view, strategy.valuation
    steps = {
        h: min(
            (valuation.steps(u)[0] for u in view.combat_units_at(h) if not u.counter.is_armor), default=0.0
        )
        for h in view.fighting.origins
    }
    gains = []
    for one in possible_shots(view, strategy.side, view.fighting.origins):
        volley = _volley(view, one)
        gain = strategy.weights.column * volley.suppressions + volley.steps * steps[one.target]
        gains.append((gain - _price(view, strategy, view.units[one.unit]), one))
    chosen: dict[str, Shot] = {}
    ammo = view.ammo[strategy.side]
    for gain, one in sorted(gains, key=lambda entry: -entry[0]):
        if gain > 0 and one.unit not in chosen and ammo >= uses_ammo(view.units[one.unit]):
            chosen[one.unit] = one
            ammo -= uses_ammo(view.units[one.unit])
    if not chosen or strategy.overlooks(view.fighting.target):
        return Advice(Pass(), "No shot is likely enough to tell.")
    return Advice(
        Support(tuple(chosen.values())), "Each unit fires where it is likeliest to suppress or to hurt."
    )
