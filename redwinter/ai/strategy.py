"""The turn's strategy: what each goal needs, where the enemy is likely to go, and how much to risk."""

from collections import defaultdict
from copy import copy
from random import Random
from typing import Final

from redwinter.ai.assignments import Assignments
from redwinter.ai.fights import ColumnFinder, RatedUnit
from redwinter.ai.goals import Goal, choose_goals, digging_jobs
from redwinter.ai.masks import Distances, Mask, mask_of, open_distances
from redwinter.ai.roster import TURN, costs_for, in_play, standing
from redwinter.ai.valuation import Valuation
from redwinter.ai.weights import Weights, hasty
from redwinter.engine.queries.board import LAKE, Hex, distance
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.victory import final_outcome

_SLIGHT: Final = 0.01
"""The lure of a goal that is worth nothing, such as Pajari alone."""


def _morale_ahead(view: State, side: Side, turns: int) -> int:
    """The side's morale bonus, or the worse one that it will soon have: armies are slow to turn about."""
    later = view.copy()
    later.turn = min(view.last_turn, view.turn + turns)
    return min(ColumnFinder(view, side).morale, ColumnFinder(later, side).morale)


class Strategy:
    def __init__(self, view: State, side: Side, weights: Weights, earlier: "Strategy | None" = None) -> None:
        self.side, self.enemy, self.weights = side, ENEMY[side], weights
        self.valuation = valuation = Valuation(view, side, weights)
        self._view = view
        self._foes: dict[Hex, list[RatedUnit]] = defaultdict(list)
        for unit in in_play(view, self.enemy, view.turn + 1):
            self._foes[standing(unit)].append(RatedUnit(view, valuation, unit))
        self._their_strength = sum(p.attack for members in self._foes.values() for p in members)
        self._morale = _morale_ahead(view, side, weights.outlook)
        self._morale_at_end = _morale_ahead(view, side, view.last_turn)
        self._goals = choose_goals(view, side, valuation, weights)
        self.intents: dict[Hex, tuple[Distances, float]] = {}
        """For each enemy stack, the way to where it is likely going and the worth of a half MP of it."""
        self.block: dict[Hex, float] = defaultdict(float)
        """What standing in a hex denies the enemy."""
        self.caution, self.zeal, self.thrift = weights.danger, 1.0, weights.thrift
        self.caution *= weights.care_at_end ** (1 / valuation.turns_left)
        self.zeal *= weights.zeal_at_end ** (1 / valuation.turns_left)
        self._weigh_opposition()
        self._goals += digging_jobs(view, side, valuation)
        before = earlier.assignments if earlier and earlier.side == side else None
        self.assignments: Assignments = Assignments(view, side, valuation, weights, self._goals, before)
        units = [u for u in in_play(view, side, view.turn) if u.counter.is_combat_unit]
        if is_winning := final_outcome(view).winner == side:
            self.caution *= weights.care_in_lead
            self.zeal *= weights.zeal_in_lead
        else:
            self._go_for_broke(units)
        self.assignments.give(units, is_winning)

    @property
    def stakes(self) -> float:
        """What an instant win or loss is multiplied by, so that no zeal for attacks outweighs it."""
        return max(1.0, self.weights.offence * self.zeal / 2)

    def bolder(self, boldness: float) -> "Strategy":
        """The same goals, pursued with more regard for attacks and less for danger; below 1, the reverse."""
        other = copy(self)
        other.caution, other.zeal = self.caution / boldness, self.zeal * boldness**0.5
        other.thrift = self.thrift / boldness**0.5
        return other

    def hasty(self) -> "Strategy":
        other = copy(self)
        other.weights = hasty(self.weights)
        return other

    def overlooks(self, hex_: Hex) -> bool:
        """Whether a weak level misses its chance to shoot at or for this hex."""
        return self._slips(self.weights.lapses, hex_)

    def forgets(self, hex_: Hex) -> bool:
        """Whether a weak level leaves its stack in this hex where it is."""
        return self._slips(self.weights.dawdling, hex_)

    def _slips(self, chance: float, hex_: Hex) -> bool:
        # The same for the whole turn, or thinking again after each fight would make up for it.
        return bool(chance) and Random(f"{self._view.turn} {hex_} {self._their_strength}").random() < chance

    def _enemy_might(self) -> float:
        """His strength as a part of what he would want for attacking all of ours."""
        view = self._view
        ours = sum(u.cs for u in in_play(view, self.side, view.turn))
        wanted = self.weights.superiority(-self._morale) * ours
        return self._their_strength / (wanted or 1)

    def _guards_of(self, goal: Goal) -> Mask:
        """For a hex that loses the game, our nearest stack and our lone units.

        Counted as bars to the enemy, they would make it seem safe, and then leave.
        """
        stacks = self._view.stacks[self.side] if goal.held and goal.least_opposition else {}
        nearest = sorted(stacks, key=lambda h: distance(h, goal.hexes[0]))[:1]
        return mask_of(h for h, ids in stacks.items() if h in nearest or len(ids) == 1)

    def _weigh_opposition(self) -> None:
        view, weights, left = self._view, self.weights, self.valuation.turns_left
        ways, mine = costs_for(view, self.enemy), mask_of(view.stacks[self.side])
        areas = [mask_of(goal.hexes) for goal in self._goals]
        roads = [
            Distances(area, ways, mine & ~self._guards_of(goal))
            for goal, area in zip(self._goals, areas, strict=True)
        ]
        foremost: dict[Goal, tuple[float, Hex]] = {}
        might = self._enemy_might()
        keen = max(weights.least_keenness, min(1.0, might))
        # A much stronger enemy follows one blow with another, which looking one attack ahead misses.
        overmatch = max(0.0, min(1.0, might - weights.overmatch))
        self.caution *= 1 + weights.awe * overmatch
        for hex_, members in self._foes.items():
            attack, defence = sum(p.attack for p in members), sum(p.defence for p in members)
            turns = {goal: road[hex_] / TURN for goal, road in zip(self._goals, roads, strict=True)}
            lures = {
                a: max(a.worth, _SLIGHT) ** weights.lure / (1 + t) ** weights.lure_fade
                for a, t in turns.items()
                if t <= left + 0.5
            }
            ours = {goal: lure for goal, lure in lures.items() if goal.held}
            for goal, lure in lures.items():
                if not goal.held:
                    goal.opposition += (
                        defence * lure / sum(lures.values()) / (1 + weights.relief * turns[goal])
                    )
                    continue
                coming = (
                    keen * attack * lure / sum(ours.values()) / (1 + (weights.remoteness * turns[goal]) ** 2)
                )
                goal.opposition += coming
                goal.warning = min(goal.warning, turns[goal])
                if (urge := coming / (1 + turns[goal])) > foremost.get(goal, (0.0, 0))[0]:
                    foremost[goal] = (urge, hex_)
            if ours and attack:
                likeliest = max(ours, key=ours.__getitem__)
                road = open_distances(mask_of(likeliest.hexes), ways)
                # Against an enemy too strong to stop, only the clock can save a place.
                delay = (
                    weights.delay * keen
                    + weights.race * overmatch * likeliest.worth / left / self._their_strength
                )
                self.intents[hex_] = (road, delay / TURN)
                for step in road.way_from(hex_)[:10]:
                    self.block[step] += delay * attack * weights.push
        # Whoever is the stronger can spare units to hunt down a detachment.
        strong = mask_of(h for h, ids in view.stacks[self.side].items() if len(ids) > 2)
        reserves = weights.reserves * keen**2 * self._their_strength
        for goal, hexes in zip(self._goals, areas, strict=True):
            if goal.held:
                caution = (
                    weights.garrison * self.weights.superiority(0) / self.weights.superiority(-self._morale)
                )
                goal.need = (
                    caution * max(goal.opposition, goal.least_opposition * (goal.warning < weights.alarm))
                    + 0.01
                )
                goal.need *= weights.vigilance if goal.least_opposition else 1.0
                if goal.least_opposition and self._morale > 0:
                    # With the morale bonus one company can hold it, and need only get there first.
                    ours_away = open_distances(hexes, costs_for(view, self.side)).nearest(mine) / TURN
                    if goal.warning - ours_away > weights.head_start:
                        goal.need = 0.01
                    elif goal.warning > 1:
                        goal.need = min(goal.need, weights.sentry)
                # A guard that stands forward of a hex that loses the game can be walked round.
                if goal in foremost and not goal.least_opposition:
                    way = open_distances(hexes, ways).way_from(foremost[goal][1])
                    goal.approach = [
                        h
                        for h in way[-round(weights.outposts) :]
                        if h not in LAKE and h not in view.stacks[self.enemy]
                    ]
            else:
                # The Finns on skis can get away again; the Soviets cannot.
                goal.is_rash = (
                    self.side == "soviet" and self._morale < 0 and not hexes & self.valuation.winning
                )
                turns_off = open_distances(hexes, costs_for(view, self.side)).nearest(strong or mine) / TURN
                must_hold = self._morale_at_end < 0 and not hexes & self.valuation.winning
                goal.worth /= 1 + (weights.detour * bool(mine) + weights.overreach * must_hold) * turns_off**2
                near = sum(
                    p.defence * (1.0 if away <= 2 else weights.second_line)
                    for h, members in self._foes.items()
                    if (away := distance(h, goal.hexes[0])) <= 5
                    for p in members
                )
                goal.need = (
                    weights.patrol
                    + reserves
                    + weights.odds * self.weights.superiority(self._morale) * max(goal.opposition, near)
                )

    def _go_for_broke(self, units: list[Unit]) -> None:
        """A side that is losing, and cannot wait for better days, must try whatever the odds."""
        ours, theirs = sum(u.cs for u in units), self._their_strength
        if self.valuation.turns_left > self.weights.last_chance or not (
            ours * self.weights.underdog > theirs or self._morale > 0
        ):
            return

        def chance(goal: Goal) -> float:
            timely = self.assignments.timely_strength(goal, units)
            return min(1.0, timely / goal.need) ** 2 * (1.0 if goal.is_ground else 0.5)

        goals = [goal for goal in self._goals if not goal.held]
        if self._morale < 0 and ours < 2 * theirs:
            # Against the morale bonus a lunge for VPs loses more of them than it gains.
            goals = [goal for goal in goals if mask_of(goal.hexes) & self.valuation.winning]
        goal = max(goals, key=lambda goal: goal.worth * chance(goal), default=None)
        if goal and chance(goal) > self.weights.hopeless:
            goal.is_decisive = True
            goal.need = min(goal.need, self.weights.all_in * ours)
            self.caution *= 1 - self.weights.daring
            self.zeal *= self.weights.zeal
