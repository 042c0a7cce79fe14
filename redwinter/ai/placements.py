"""A stack in a hex, and all of its worth that does not depend on our other stacks."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Final

from redwinter.ai.attacks import AttackModel
from redwinter.ai.fights import Force, RatedUnit
from redwinter.ai.firepower import BY_THE_ICE, FireEstimate, shot
from redwinter.ai.house_tactics import hunting_worth
from redwinter.ai.masks import BIT, FAR, mask_of, spread, watched_by
from redwinter.ai.roster import TURN, is_spent, standing
from redwinter.ai.strategy import Strategy
from redwinter.ai.threats import Threat, ThreatModel
from redwinter.engine.queries.actions import (
    RecoveryFacts,
    finishes_digging,
    may_build_bonfire,
    may_dig,
    may_have_bonfire,
    may_recover,
    recovery_factors,
    recovery_facts,
    sub_zero_modifiers,
)
from redwinter.engine.queries.board import HOTEL, LAKE, NEIGHBOURS, NOWHERE, TABLE_SIZE, Hex, distance
from redwinter.engine.queries.chances import fire_chances, pass_chance
from redwinter.engine.queries.charts import CHARTS, FRICTION_FIRE
from redwinter.engine.queries.combat import HexFacts
from redwinter.engine.queries.fire import (
    FirerFacts,
    Spotter,
    TargetFacts,
    friction_modifiers,
    friction_shots,
    may_fight_this_turn,
    seen_from,
)
from redwinter.engine.queries.house import ROADLESS_FOREST
from redwinter.engine.queries.movement import Route, is_far_from_enemy, is_within_limit, load_of
from redwinter.engine.queries.position import State, Unit

AssaultOptions = Mapping[str, Mapping[Hex, list[Hex]]]
"""For each unit and each hex that it can move to, the hexes that it could then Assault."""

_BARE: Final = tuple(
    HexFacts(h in LAKE, h == HOTEL, roadless_forest=h in ROADLESS_FOREST) for h in range(TABLE_SIZE)
)


class Placement:
    __slots__ = (
        "bit", "fighters", "force", "ground", "hazard", "hex", "hold", "ids", "near", "parties", "rewards",
        "support", "targets", "threats", "value",
    )  # fmt: skip

    def __init__(self, hex_: Hex, ids: tuple[str, ...], force: Force) -> None:
        self.hex, self.ids, self.force = hex_, ids, force
        self.value = self.hold = 0.0
        self.hazard = 0.0
        """What fire and the ice are expected to cost it. `value` includes this."""
        self.bit = self.rewards = 0
        self.ground = _BARE[hex_]
        self.near: list[int] = []
        self.threats: dict[tuple[int, ...], Threat] = {}
        self.targets: list[Hex] = []
        self.fighters = force
        self.parties: list[tuple[Hex, Force]] = []
        """Each Assault that some of the units could make together: its target and its party."""
        self.support: dict[Hex, float] = {}
        """Expected Suppressed results on each enemy hex that it can fire at."""


class PlacementScorer:
    """Makes placements. `assaults` is given in our Action phase, with attacks and actions still to come."""

    def __init__(
        self,
        view: State,
        strategy: Strategy,
        rng: Random,
        assaults: AssaultOptions | None = None,
        routes: Mapping[str, Mapping[Hex, Route]] | None = None,
    ) -> None:
        self.view, self.strategy, self._rng = view, strategy, rng
        self.danger, self.offence = ThreatModel(view, strategy), AttackModel(view, strategy)
        self._valuation, self._weights, self._assaults = strategy.valuation, strategy.weights, assaults
        self._enemies, self._zone = view.stacks[strategy.enemy], view.zones[strategy.enemy]
        self._close = spread(spread(mask_of(self._enemies)))
        self.watched = watched_by(mask_of(self._enemies))
        """The hexes within 3 of an enemy."""
        self._placements: dict[tuple[Hex, tuple[str, ...]], Placement | None] = {}
        self._forces: dict[tuple[str, ...], Force] = {}
        self._rated: dict[str, RatedUnit] = {}
        self._alone: dict[tuple[str, Hex], tuple[float, dict[Hex, float]]] = {}
        self._recovery: dict[str, RecoveryFacts] = {}
        self._routes = routes if view.uses(FRICTION_FIRE) else None
        self._friction: dict[Hex, dict[str, float]] = {}
        self._exposures: dict[tuple[Force, Hex], float] = {}
        self._errors: dict[Hex, float] = {}
        self._shots: dict[tuple[Hex, int, int, bool], tuple[float, dict[Hex, float]]] = {}

    def rated(self, id_: str) -> RatedUnit:
        if id_ not in self._rated:
            self._rated[id_] = RatedUnit(self.view, self._valuation, self.view.units[id_])
        return self._rated[id_]

    def force(self, ids: tuple[str, ...]) -> Force:
        if ids not in self._forces:
            self._forces[ids] = Force([self.rated(id_) for id_ in ids], self._weights)
        return self._forces[ids]

    def placement(self, hex_: Hex, ids: tuple[str, ...]) -> Placement | None:
        """None if the units, whose ids are sorted, do not fit into one hex. NOWHERE is off the map."""
        key = (hex_, ids)
        if key not in self._placements:
            fits = not hex_ or is_within_limit(load_of(ids))
            self._placements[key] = self.crowd(hex_, ids) if fits else None
        return self._placements[key]

    def crowd(self, hex_: Hex, ids: tuple[str, ...]) -> Placement:
        """A placement, whether or not the units fit: a retreat may pass through a full hex."""
        force = self.force(ids)
        placement = Placement(hex_, ids, force)
        if not hex_:
            placement.value = sum(self._off_the_map(p.unit) for p in force.members)
            return placement
        for member in force.members:
            value, support = self._alone.get((member.id, hex_)) or self._score_alone(member, hex_)
            placement.value += value
            for target, suppressions in support.items():
                placement.support[target] = placement.support.get(target, 0.0) + suppressions
        if not force.steps:
            placement.value -= 1.0  # Pajari does nothing alone
            return placement
        placement.bit, placement.near = BIT[hex_], self.danger.near(hex_)
        for number, reward in enumerate(self._valuation.rewards):
            if placement.bit & reward.mask and any(reward.is_open_to(p.unit) for p in force.members):
                placement.rewards |= 1 << number
        placement.hold = self.holding(hex_)
        self._add_works(placement)
        self._add_weather(placement)
        if self.view.config.house_rules:
            self._add_house_rules(placement)
        if placement.near and not force.facts.infantry and (self.danger.has_morale or not force.facts.armor):
            risk = self._weights.unescorted
            if force.facts.armor and self.view.light == "dusk":
                risk = self._weights.benighted
            placement.value -= risk * force.stand[-1] * self.danger.is_coming
        if force.facts.pajari:
            placement.value += sum(self._pajaris_help(p.unit, hex_) for p in force.members if p.unit.reduced)
        if self.danger.is_coming:
            placement.hazard = self._hazard(force, hex_, placement.ground)
            placement.value -= placement.hazard
        if placement.near and self._valuation.turns_left > 1:
            # Only units that begin a phase together can Assault together (6.1).
            placement.value += self._weights.massing * (
                force.attack**2 - sum(p.attack**2 for p in force.members)
            )
        if placement.near and self.danger.is_coming:
            placement.value -= self._weights.alone * force.stand[-1] * (force.steps <= 2)
            placement.value -= self._weights.crowding * max(0, force.companies - 1)
        if self._assaults is not None and self._zone[hex_]:
            self._add_attacks(placement, self._assaults)
        return placement

    def _hazard(self, force: Force, hex_: Hex, ground: HexFacts) -> float:
        weights, guns = self._weights, self.danger.guns
        # Only companies, MGs and armor have any business on the ice.
        adrift = (1 if p.assaults and p.counter.kind != "engineer" else 6 for p in force.members)
        cost = weights.adrift * sum(adrift) if ground.lake else 0.0
        if hex_ in BY_THE_ICE and self.danger.near(hex_):
            indirect, direct = guns.on(hex_, force.companies, ground.dug_in)
            steps = direct.steps + indirect.steps * (
                weights.seen_on_ice if ground.lake else weights.seen_on_shore
            )
            steps += weights.movers * guns.moving_up(hex_, force.companies, ground.dug_in).steps
            cost += weights.gunfire * force.shelled(steps)
        return cost

    def exposure(self, force: Force, hex_: Hex) -> float:
        """What ending the turn in the hex would cost, with no other stack of ours in the enemy's way."""
        if not self.danger.is_coming:
            return 0.0
        if (force, hex_) not in self._exposures:
            danger, ground = self.danger, _BARE[hex_]
            threat = danger.threat(
                force, hex_, 0.0, ground, [danger.foes[n][0][hex_] for n in danger.near(hex_)]
            )
            self._exposures[force, hex_] = (
                self._hazard(force, hex_, ground) + self.strategy.caution * threat.gain
            )
        return self._exposures[force, hex_]

    def may_assault(self, id_: str, start: Hex, target: Hex) -> bool:
        return self._assaults is not None and target in self._assaults.get(id_, {}).get(start, ())

    def holding(self, hex_: Hex) -> float:
        """What we lose if we are driven from the hex."""
        return self._valuation.holding(hex_) + min(
            self._weights.most_block, self.strategy.block.get(hex_, 0.0)
        )

    def trench_worth(self, hex_: Hex) -> float:
        """Of a finished Dug-In marker."""
        valuation = self._valuation
        wanted = hex_ in valuation.control or hex_ in self.strategy.block
        use = (
            1.0 if wanted and BIT[hex_] & self.watched else 0.5 if wanted or BIT[hex_] & self.watched else 0.0
        )
        use += self._weights.fortress * valuation.control.get(hex_, 0.0) * min(1.0, valuation.turns_left / 4)
        return self._weights.trench * use * valuation.answered + valuation.trenches[self.strategy.side].get(
            hex_, 0.0
        )

    def digging(self, unit: Unit) -> float:
        """What the unit would gain by digging where it stands."""
        if not (worth := self.trench_worth(unit.hex)) or may_dig(self.view, unit):
            return 0.0
        return (
            worth
            * self._weights.digging
            * (1.0 if finishes_digging(self.view, unit) else (self._valuation.turns_left > 1) / 2)
        )

    def recovering(self, unit: Unit) -> float:
        """What the unit would gain by a Recovery roll where it stands."""
        if not (unit.reduced and unit.hex) or may_recover(self.view, unit):
            return 0.0
        return _recovery_chance(self._recovery_facts(unit)) * self._restoring(unit, unit.hex)

    def _restoring(self, unit: Unit, hex_: Hex) -> float:
        if self._zone[hex_] or not (unit.counter.is_company and self.rated(unit.id).attack):
            return 0.0
        return self._weights.recovery * self._valuation.steps(unit._replace(reduced=False))[0]

    def _recovery_facts(self, unit: Unit) -> RecoveryFacts:
        if unit.id not in self._recovery:
            here = unit._replace(hex=standing(unit))
            self._recovery[unit.id] = recovery_facts(self.view, here, with_pajari=False)
        return self._recovery[unit.id]

    def _pajaris_help(self, unit: Unit, hex_: Hex) -> float:
        facts = self._recovery_facts(unit)
        more = _recovery_chance(facts._replace(pajari=True)) - _recovery_chance(facts)
        return more * self._restoring(unit, hex_)

    def _stays(self, unit: Unit, hex_: Hex) -> bool:
        return self._assaults is not None and unit.hex == hex_ and "acted" not in unit.marks

    def _off_the_map(self, unit: Unit) -> float:
        assignment = self.strategy.assignments.of(unit)
        away = min(FAR / 2, assignment.distances[standing(unit)])
        value = -assignment.pull * away * (self._valuation.turns_left > 1)
        if not unit.hex:
            return value - 1.0
        awards = sum(reward.worth for reward in self._valuation.exits if reward.is_open_to(unit))
        use = self._valuation.use(unit)
        if is_spent(self.view, unit):  # it can no longer fight back, and off the map it is no loss
            return value + awards + self._weights.salvage * (sum(self._valuation.steps(unit)) - use)
        return value + awards - use

    def _score_alone(self, member: RatedUnit, hex_: Hex) -> tuple[float, dict[Hex, float]]:
        unit, assignment, valuation = member.unit, self.strategy.assignments.of(member.unit), self._valuation
        value = -assignment.pull * assignment.distances[hex_] * (valuation.turns_left > 1)
        if (late := assignment.distances[hex_] - assignment.leash) > 0:
            value -= self._weights.desertion * self.strategy.stakes * assignment.goal.worth * late / TURN
        if not member.attack and BIT[hex_] & self._close and valuation.answered:
            value -= self._weights.left_behind * sum(member.steps)
        # No level is careless with the garrison of a Dug-In objective, a mortar, or the last move.
        is_garrison = self.view.is_dug_in(unit.hex) and unit.hex in valuation.control
        is_careful = is_garrison or unit.counter.kind == "mortar" or not valuation.answered
        if self._weights.blur and not is_careful and (BIT[hex_] & self.watched or self.danger.near(hex_)):
            # One error for all units and none in the rear, so stacks keep together and march straight.
            value += self._errors.setdefault(hex_, self._rng.gauss(0, self._weights.blur))
        if hex_ != unit.hex:
            value -= self._weights.fuss + self._friction_cost(member, hex_)
        if unit.reduced and (worth := self._restoring(unit, hex_)):
            far = is_far_from_enemy(self.view, unit.side, hex_)
            chance = _recovery_chance(self._recovery_facts(unit)._replace(far=far))
            now = self.recovering(unit) if self._stays(unit, hex_) else 0.0
            value += now + self._weights.later * (worth - now) * (
                1 - (1 - chance) ** min(2, valuation.turns_left - 1)
            )
        for reward in valuation.exits:
            if valuation.turns_left == 2 and reward.is_open_to(unit):
                value += (
                    self._weights.later * reward.worth * any(distance(hex_, h) <= 5 for h in reward.hexes)
                )
        support: dict[Hex, float] = {}
        if unit.ras and self._assaults is not None and (member.is_armor or not self._zone[hex_]):
            key = (hex_, unit.ras, unit.counter.range, member.is_armor)
            if key not in self._shots:
                self._shots[key] = self._best_shot(unit, hex_)
            fire, support = self._shots[key]
            value += fire
        self._alone[unit.id, hex_] = found = (value, support)
        return found

    def _friction_cost(self, member: RatedUnit, hex_: Hex) -> float:
        """Of the Friction Fire on the unit's way to the hex, each enemy taking his best shot (20.1)."""
        route = self._routes.get(member.id, {}).get(hex_) if self._routes else None
        if not route or member.is_armor or not member.steps:
            return 0.0
        view, steps = self.view, dict[str, float]()
        for ice in LAKE.intersection((member.unit.hex, *route.path)):
            if ice not in self._friction:
                self._friction[ice] = {
                    s.unit: FireEstimate.of(
                        fire_chances(friction_modifiers(view, view.units[s.unit], ice, "move"))
                    ).steps
                    for s in friction_shots(view, [member.unit], ice, NOWHERE)
                }
            for firer, expected in self._friction[ice].items():
                steps[firer] = max(expected, steps.get(firer, 0.0))
        return sum(steps.values()) * member.steps[0]

    def _best_shot(self, unit: Unit, hex_: Hex) -> tuple[float, dict[Hex, float]]:
        """The worth of the unit's best shot from the hex, and its chance to suppress each target."""
        indirect, seen = unit.counter.is_indirect, seen_from(self.view, hex_, unit.side)
        best, support = 0.0, {}
        for enemy in self._enemies if indirect or hex_ in BY_THE_ICE else ():
            if (indirect or enemy in seen) and 1 < (away := distance(hex_, enemy)) <= unit.counter.range:
                target = self.offence.target(enemy)
                spotter: Spotter | None = ("itself" if enemy in seen else "adjacent") if indirect else None
                firer = FirerFacts(unit.counter, unit.ras or 0, away, spotter)
                facts = TargetFacts(
                    self.strategy.enemy, target.force.companies, target.ground.lake, target.ground.dug_in
                )
                support[enemy], steps = shot(firer, facts, self.view.light)
                best = max(best, self._weights.fire * steps * target.step + self._weights.in_range * indirect)
        return best, support

    def _add_house_rules(self, placement: Placement) -> None:
        stack, in_reach = [p.unit for p in placement.force.members], bool(placement.near)
        placement.value += hunting_worth(self.view, self.strategy, stack, placement.hex, in_reach)
        if [unit.counter.kind for unit in stack] == ["aerosani"]:  # it claims and bars nothing (H10)
            placement.bit, placement.hold = 0, 0.0

    def _add_works(self, placement: Placement) -> None:
        hex_, works = placement.hex, self.view.dug_in_markers.get(placement.hex)
        if hex_ in LAKE or not ((worth := self.trench_worth(hex_)) or works):
            return
        if self._assaults is not None and not any(p.unit.hex == hex_ for p in placement.force.members):
            works = None  # a relief may not fit in until the whole garrison has left, and the marker with it
        if works and works.finished:
            placement.ground = placement.ground._replace(dug_in=True)
            placement.value += worth
            placement.hold += worth
        else:
            stayers = [p.unit for p in placement.force.members if self._stays(p.unit, hex_)]
            placement.value += max([0.0, *(self.digging(u) - self.recovering(u) for u in stayers)])
            if any(self.digging(u) and finishes_digging(self.view, u) for u in stayers):
                placement.ground = placement.ground._replace(dug_in=True)
            if self._valuation.turns_left > 1:
                placement.value += self._weights.half_dug * worth * bool(works)
                placement.value += self._weights.half_dug * self._valuation.trenches[self.strategy.side].get(
                    hex_, 0.0
                )

    def _add_weather(self, placement: Placement) -> None:
        """Soviets freeze by the hex, so they huddle at dusk and light Bonfires at night."""
        view, hex_ = self.view, placement.hex
        if self.strategy.side != "soviet" or view.light not in ("dusk", "night"):
            return
        chance = 1 - pass_chance(CHARTS.sub_zero, sub_zero_modifiers("soviet", hex_))
        if not view.is_night:
            if self._valuation.turns_left > 1:
                is_fireless = may_have_bonfire(view, hex_)
                placement.value -= (
                    self._weights.dusk
                    * chance
                    * placement.force.stand[1]
                    * (1.0 if is_fireless else self._weights.fireside)
                )
            return
        exposed = [p.steps[0] for p in placement.force.members if not self._is_sheltered(p.unit, hex_)]
        placement.value -= chance * min(exposed, default=0.0)
        placement.ground = placement.ground._replace(bonfire=not exposed)

    def _is_sheltered(self, unit: Unit, hex_: Hex) -> bool:
        if unit.hex != hex_:
            return False
        return "sheltered" in unit.marks or (
            self._stays(unit, hex_) and not may_build_bonfire(self.view, unit)
        )

    def _add_attacks(self, placement: Placement, assaults: AssaultOptions) -> None:
        hex_, members = placement.hex, placement.force.members
        able = [p for p in members if (p.attack or p.is_leader) and not _is_tied(p.unit, hex_)]
        if not any(p.attack for p in able):
            return
        placement.targets = [h for h in NEIGHBOURS[hex_] if h in self._enemies]
        placement.fighters = self.force(tuple(p.id for p in able))
        parties: dict[tuple[Hex, Hex], list[str]] = {}
        for member in members:
            for target in assaults.get(member.id, {}).get(hex_, ()):
                parties.setdefault((target, standing(member.unit)), []).append(member.id)
        forces = [(target, self.force(tuple(ids))) for (target, _), ids in parties.items()]
        placement.parties = [(target, party) for target, party in forces if party.attack]


@cache
def _recovery_chance(facts: RecoveryFacts) -> float:
    return pass_chance(CHARTS.recovery, recovery_factors(facts))


def _is_tied(unit: Unit, hex_: Hex) -> bool:
    """It could not attack from the hex in the coming Combat phase."""
    return bool(may_fight_this_turn(unit)) or ("garrison" in unit.marks and unit.hex != hex_)
