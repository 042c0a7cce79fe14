"""Who goes to each goal, and how hard he marches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from redwinter.ai.goals import Goal
from redwinter.ai.masks import Distances, mask_of
from redwinter.ai.roster import TURN, TYPICAL_COMPANY, battalion_of, costs_for, footing_of, standing
from redwinter.ai.valuation import Valuation
from redwinter.ai.weights import Weights
from redwinter.engine.queries.actions import can_dig
from redwinter.engine.queries.board import NEIGHBOURS, Hex
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.movement import allowance_of
from redwinter.engine.queries.position import State, Unit


class Assignment(NamedTuple):
    goal: Goal
    distances: Distances
    pull: float
    """The worth of each half MP nearer."""
    leash: float = inf
    """The most half MP from the goal at which a guard is still ahead after the enemy's next move."""


class _Recruit(NamedTuple):
    cost: float
    """Of each point of its CS: a long march and a change of assignments both waste time."""
    cs: int
    strength: float
    id: str


class _Bid(NamedTuple):
    rate: float
    recruits: int


class Assignments:
    def __init__(
        self,
        view: State,
        side: Side,
        valuation: Valuation,
        weights: Weights,
        goals: list[Goal],
        earlier: "Assignments | None",
    ) -> None:
        self._view, self._side, self._valuation, self._weights, self._goals = (
            view,
            side,
            valuation,
            weights,
            goals,
        )
        self._enemies = view.stacks[ENEMY[side]]
        self._earlier = (
            {id_: assignment.goal for id_, assignment in earlier._given.items()} if earlier else {}
        )
        self._battalion_goals: dict[str, Goal] = earlier.by_battalion() if earlier else {}
        self._under_way = {goal for goal in self._earlier.values() if goal.strength and not goal.held}
        self._given: dict[str, Assignment] = {}
        self._battalions: dict[tuple[str, Goal], int] = defaultdict(int)
        self._day = TURNS[view.turn].day
        kept = earlier.main_effort if earlier and earlier._day == self._day else None
        self.main_effort: Goal | None = next(
            (g for g in goals if kept and g.is_ground and not g.held and g.is_like(kept)), None
        )
        """The attack that the day is spent on. It is kept until it succeeds or finds no units."""
        self.push: dict[Hex, float] = defaultdict(float)
        """What clearing an enemy hex opens up."""

    def of(self, unit: Unit) -> Assignment:
        if unit.id not in self._given:
            self._send_surplus(unit)
        return self._given[unit.id]

    def by_battalion(self) -> dict[str, Goal]:
        """Where most of each battalion is going."""
        ranked = sorted(self._battalions, key=self._battalions.__getitem__)
        return {battalion: goal for battalion, goal in ranked if battalion}

    def give(self, units: Sequence[Unit], is_winning: bool) -> None:
        """Again and again, the goal and the nearest few units that gain most for their strength."""
        if self.main_effort:
            self.main_effort.worth *= self._weights.main_effort
        sent = dict(self._diggers())
        free = [unit for unit in units if unit.id not in sent]
        queues = {goal: self._queue(goal, free, goal.is_decisive) for goal in self._goals if goal.need > 0.1}
        least = {goal: self._least(goal, is_winning) for goal in queues}
        bids = {goal: _bid(goal, queue, least[goal], self._weights) for goal, queue in queues.items()}
        while bids and (bid := bids[goal := max(bids, key=bids.__getitem__)]).recruits:
            for recruit in queues[goal][: bid.recruits]:
                goal.strength += recruit.strength
                sent[recruit.id] = goal
            for other, queue in queues.items():
                queues[other] = [recruit for recruit in queue if recruit.id not in sent]
                if any(recruit.id in sent for recruit in queue[: bids[other].recruits]):
                    bids[other] = _bid(other, queues[other], least[other], self._weights)
        if not (self.main_effort and self.main_effort.strength):
            attacks = [g for g in self._goals if g.is_ground and not g.held and g.strength]
            self.main_effort = max(attacks, key=lambda g: g.worth * g.chance(g.strength), default=None)
        for unit in free:
            if goal_of := sent.get(unit.id):
                self._battalions[battalion_of(unit), goal_of] += unit.cs
        for unit in units:
            if unit.id in sent:
                self._send(unit, sent[unit.id], 1.0)
            else:
                self._send_surplus(unit)
        for goal in self._goals:
            if goal.held and goal.least_opposition:
                self._keep_a_guard(goal, units)

    def _keep_a_guard(self, goal: Goal, units: Sequence[Unit]) -> None:
        """One guard of a hex that loses the game stays ahead in the race to it, whatever else beckons."""
        guards = [u for u in units if self._given[u.id].goal is goal]
        able = guards or [u for u in units if u.counter.is_company]
        if not (guard := min(able, key=lambda u: self._turns(u, goal), default=None)):
            return
        view, runner = self._view, TYPICAL_COMPANY[ENEMY[self._side]]
        turns = range(view.turn + (self._side != view.first_player), view.last_turn + 1)
        marches = [_march(runner, turn) + self._weights.dash for turn in turns]
        his_way, our_way = goal.warning * TURN, self._distances(goal, guard)[standing(guard)]
        if not marches or his_way > sum(marches):
            return
        if his_way <= marches[0]:
            # He could be there next turn: the garrison stays, and the threats judge who else must come.
            leashes = {u.id: 0.0 for u in guards if u.hex in goal.hexes}
        else:
            # Merely being in time is not enough: whoever is ahead on the road bars it.
            leashes = {guard.id: his_way - marches[0]} if our_way <= his_way + TURN else {}
            if leashes and not guards:
                if our_way + TURN <= leashes[guard.id]:
                    return
                self._send(guard, goal, self._weights.surplus)
        self._given |= {id_: self._given[id_]._replace(leash=leash) for id_, leash in leashes.items()}

    def timely_strength(self, goal: Goal, units: Sequence[Unit]) -> float:
        """What could be there before the end, if all went."""
        return sum(recruit.strength for recruit in self._queue(goal, units, 1.0))

    def _diggers(self) -> Iterator[tuple[str, Goal]]:
        """Someone stays in each hex that is to be dug, since the work is lost when all leave (14.4)."""
        for goal in self._goals:
            stack = self._view.combat_units_at(goal.hexes[0]) if goal.is_works else ()
            if able := [u for u in stack if can_dig(u.counter)]:
                digger = min(able, key=lambda u: (u.reduced and u.counter.is_company, u.cs))
                goal.strength += digger.cs
                yield digger.id, goal

    def _least(self, goal: Goal, is_winning: bool) -> float:
        """The strength below which nobody is sent."""
        if goal.held or goal.is_decisive:
            return 0.0
        is_under_way = any(goal.is_like(other) for other in self._under_way)
        return (
            goal.need
            * (1.0 if is_winning else self._weights.forlorn)
            * (self._weights.persistence if is_under_way else 1.0)
        )

    def _queue(self, goal: Goal, units: Sequence[Unit], grace: float) -> list[_Recruit]:
        """The units that could be there in time, the readiest first."""
        time, queue = self._valuation.turns_left + self._weights.grace + grace, []
        is_outpost = goal.need < self._weights.outpost and not goal.is_works
        for unit in units:
            tether = self._view.config.tethers.get(unit.id)
            if unit.counter.kind == "aerosani":  # it can hold and take nothing (H10)
                continue
            if unit.counter.ma <= 2 or unit.counter.is_indirect or not self._suits(unit, goal):
                continue
            if (turns := self._turns(unit, goal)) < time and not (tether and tether.isdisjoint(goal.hexes)):
                cost = 1 + self._weights.distance * turns * (1 + turns / 4)
                if is_outpost and (unit.counter.kind == "mg" or unit.counter.is_armor):
                    cost *= 2  # alone, neither can retreat far enough from an Assault
                if (before := self._battalion_goals.get(battalion_of(unit))) and not before.is_like(goal):
                    cost *= self._weights.cohesion
                if (before := self._earlier.get(unit.id)) and before.is_like(goal):
                    cost *= 1 - self._weights.resolve
                queue.append(
                    _Recruit(
                        cost, unit.cs, unit.cs * min(1.0, (time - turns) / self._weights.deploying), unit.id
                    )
                )
        return sorted(queue)

    def _suits(self, unit: Unit, goal: Goal) -> bool:
        if goal.held:
            return True
        # The Finns have no armor, so a Soviet AT gun's one merit is its doubled defence (8.0).
        if unit.side == "soviet" and unit.counter.kind == "at_gun":
            return False
        is_tied = self.may_rest(unit) or (goal.is_rash and not goal.is_decisive)
        return not is_tied or self._turns(unit, goal) <= self._weights.sortie

    def may_rest(self, unit: Unit) -> bool:
        return unit.reduced and unit.counter.is_company and self._valuation.turns_left > 2

    def _send_surplus(self, unit: Unit) -> None:
        """A unit that no goal asked for goes where the fighting is heavy, near, and not yet crowded."""

        def heat(goal: Goal) -> float:
            turns = self._turns(unit, goal)
            if not (self._suits(unit, goal) and (goal.held or turns <= self._valuation.turns_left)):
                return 0.0
            attack = min(goal.strength, goal.need) or self._weights.feint * min(goal.worth, goal.opposition)
            engaged = goal.opposition if goal.held else attack
            crowding = 1 + goal.surplus / (5 + goal.need) if unit.counter.ma > 2 else 1
            draw = self._weights.reinforce if goal is self.main_effort else 1.0
            if (battalion_of(unit), goal) in self._battalions:
                draw *= self._weights.cohesion
            return draw * (0.1 + engaged) * min(1.0, 0.1 + goal.worth / 2) / (1.5 + turns) / crowding

        goal = max(self._goals, key=heat)
        goal.surplus += unit.cs
        self._send(unit, goal, 1.0 if unit.counter.is_indirect else self._weights.surplus)

    def _send(self, unit: Unit, goal: Goal, eagerness: float) -> None:
        weights, distances, left = self._weights, self._distances(goal, unit), self._valuation.turns_left
        time = min(goal.warning, left) if goal.held else left - weights.siege
        haste = max(
            0.5,
            (weights.haste_to_hold if goal.held else weights.haste_to_take)
            / (1 + max(0.0, time - self._turns(unit, goal)) / 2),
        )
        gain = goal.worth * (goal.chance(goal.strength) - goal.chance(0)) / max(5.0, goal.strength)
        pull = max(2, unit.cs) * (
            weights.march + weights.ambition * gain * haste * (weights.zeal if goal.is_decisive else 1)
        )
        if self.may_rest(unit):
            eagerness *= weights.rest
        if self._side == "soviet" and self._view.is_night:
            eagerness *= weights.night_march
        self._given[unit.id] = Assignment(goal, distances, eagerness * pull / TURN)
        for step in () if goal.held else distances.way_from(standing(unit))[:10]:
            met = [step] if step in self._enemies else [h for h in NEIGHBOURS[step] if h in self._enemies]
            if met:
                for hex_ in met:
                    self.push[hex_] += weights.push * pull / len(met)
                break

    def _distances(self, goal: Goal, unit: Unit) -> Distances:
        footing = footing_of(unit)
        if footing not in goal.distances:
            ways, hexes = costs_for(self._view, self._side, footing), mask_of(goal.hexes + goal.approach)
            goal.distances[footing] = Distances(hexes, ways, mask_of(self._enemies))
        return goal.distances[footing]

    def _turns(self, unit: Unit, goal: Goal) -> float:
        return self._distances(goal, unit)[standing(unit)] / (2 * max(4, min(6, unit.counter.ma)))


def _march(unit: Unit, turn: int) -> int:
    return allowance_of(unit.counter, TURNS[turn].light == "night", False)


def _bid(goal: Goal, queue: list[_Recruit], least: float, weights: Weights) -> _Bid:
    if goal.held and goal.strength >= weights.most_garrison * goal.need:
        return _Bid(0.0, 0)
    before, strength, spent, best = goal.chance(goal.strength), goal.strength, 0.0, _Bid(0.0, 0)
    for count, recruit in enumerate(queue, 1):
        strength += recruit.strength
        spent += recruit.cs * recruit.cost
        if strength >= least:
            best = max(best, _Bid(goal.worth * (goal.chance(strength) - before) / spent, count))
            if strength > weights.most_bid * goal.need:
                break
    return best
