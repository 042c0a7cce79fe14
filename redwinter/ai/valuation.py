"""What a scenario's victory terms make each step and each hex worth on this turn."""

from collections import defaultdict
from functools import lru_cache
from typing import Final, NamedTuple

from redwinter.ai.masks import BIT, Mask, mask_of
from redwinter.ai.roster import TYPICAL_COMPANY
from redwinter.ai.weights import Weights
from redwinter.engine.queries.actions import soviet_backbone
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import COUNTERS, ENEMY, SIDES, Side
from redwinter.engine.queries.house import SLED_VPS
from redwinter.engine.queries.movement import supply_path
from redwinter.engine.queries.position import GameConfig, State, Unit
from redwinter.engine.queries.scenarios import Objective, Win, area, select
from redwinter.engine.queries.victory import (
    exits_pay,
    kill_count,
    loss_vps,
    objective_parts,
    score,
    share_of,
    supply_penalty,
)

_FEW_HEXES: Final = 8
"""A win that needs more hexes than this is too far off to steer by."""


class EntryReward(NamedTuple):
    """Something that `side` gains by having one of `units` in one of the hexes."""

    name: str
    side: Side
    hexes: frozenset[Hex]
    mask: Mask
    worth: float
    units: frozenset[str]
    full_strength: bool
    sudden: bool
    """Entering is enough."""
    ends_the_game: bool = False

    def is_open_to(self, unit: Unit) -> bool:
        known = unit.id in self.units or unit.counter.kind == "unknown"
        return unit.side == self.side and known and not (self.full_strength and unit.reduced)


class Valuation:
    """Worths are swings: what one side's gain and the other's loss come to together."""

    def __init__(self, view: State, side: Side, weights: Weights) -> None:
        self._view, self._side, self._weights = view, side, weights
        self._victory = victory = view.config.scenario.victory
        self.turns_left = view.last_turn - view.turn + 1
        self.answered = self.turns_left > 1 or view.phasing == view.first_player
        """The side that is not phasing will move again."""
        moves = self.turns_left - 1 + self.answered / 2
        self._future, self._soon = min(1.0, moves / weights.horizon), min(1.0, 0.3 + moves / 2)
        # Far from the end, an army counts for more than the ground that it stands on.
        self._future *= 1 + weights.endurance * max(0.0, min(1.0, moves / weights.long_game - 0.5))
        self.urgency: float = weights.ground + (1 - weights.ground) / self.turns_left**weights.ground_fade
        kills = [self._loss_vps(TYPICAL_COMPANY[side])[1] for side in SIDES]
        self.point = 6 / sum(kills) if sum(kills) else 1.0
        """Points for a VP."""
        self._steps: dict[tuple[str, Side, bool], tuple[float, ...]] = {}
        self._kill_wins = [
            (
                win,
                weights.win
                / max(1.0, win.kills - kill_count(view, win.side, win.units)) ** weights.kill_fade,
            )
            for win in victory.wins
            if win.kills
        ]
        self._brittleness = self._collapse_worth()

        self.shares: dict[Hex, float] = defaultdict(float)
        """Each hex's even part of the objectives that it belongs to, at the end of the game."""
        self.control: dict[Hex, float] = defaultdict(float)
        """The worth of controlling a hex now."""
        self.decisive: dict[Hex, float] = defaultdict(float)
        """The part of that which is owed to a win, and not to VPs."""
        self.objectives: list[tuple[Mask, list[float]]] = []
        """For each objective and each side that it pays, our gain by the number of its hexes that we hold."""
        self.sudden: list[tuple[Side, Mask]] = []
        """Hexes whose control, all together, would win the game for a side before its end."""
        self.vital: Mask = 0
        """The hexes whose control at the end decides the game."""
        self.winning: Mask = 0
        """The hexes that we could win the game by taking."""
        self.names: dict[Hex, str] = {}
        self.rewards: list[EntryReward] = []
        self.trenches: dict[Side, dict[Hex, float]] = {side: {} for side in SIDES}
        self.exits: list[EntryReward] = []
        for objective in victory.objectives:
            for scorer in SIDES if objective.side is None else (objective.side,):
                self._add_objective(objective, scorer)
        for win in victory.wins:
            self._add_win(win)
        self._add_awards()
        self.lifeline = self._lifeline()
        """For each hex of the Soviet supply road, what a cut there would cost at the end."""

    @property
    def is_critical(self) -> bool:
        """The game could well be decided before our next turn."""
        return self.turns_left == 1 or any(worth >= self._weights.win for _, worth in self._kill_wins)

    def steps(self, unit: Unit) -> tuple[float, ...]:
        """The worth of each step that the unit has, in the order in which they are lost."""
        key = (unit.id if unit.id in COUNTERS else "", unit.side, unit.reduced)
        if key not in self._steps:
            self._steps[key] = self._work_out_steps(unit)
        return self._steps[key]

    def use(self, unit: Unit) -> float:
        """What the unit may still do, apart from the VPs for its loss."""
        strength = self._weights.own_strength if unit.side == self._side else self._weights.strength
        return self._future * strength * unit.cs * self._weights.use_of(unit.counter.kind)

    def holding(self, hex_: Hex) -> float:
        """What is lost with the hex by the side that stands in it."""
        worth = self.control.get(hex_, 0.0)
        for reward in self.rewards:
            if hex_ in reward.hexes:
                inside = [h for h in self._view.stacks[reward.side] if h in reward.hexes]
                worth += reward.worth / (len(inside) + (hex_ not in inside))
        return worth

    def _work_out_steps(self, unit: Unit) -> tuple[float, ...]:
        if unit.counter.kind == "unknown":
            return tuple(self._weights.hidden * step for step in self.steps(TYPICAL_COMPANY[unit.side]))
        counter = unit.counter
        if not counter.is_combat_unit:
            return ()
        flipped, dead = (self.point * vps for vps in self._loss_vps(unit))
        dead += sum(worth for win, worth in self._kill_wins if self._counts(unit, ENEMY[win.side], win.units))
        dead *= share_of(self._view, unit.id, ("all",)) if unit.parent else 1
        use = self.use(unit._replace(reduced=False))
        if counter.reduced_cs is None:
            return (max(0.2, dead + use),)
        weights = self._weights
        lasting = (
            weights.lasting_step
            if not counter.is_company
            else weights.passing_step
            if self.turns_left > 2
            else 1.0
        )
        first = min(1.0, lasting) * flipped + lasting * use * (1 - counter.reduced_cs / counter.cs)
        first = max(0.1, first + weights.wound * self._soon * (dead - flipped))
        last = max(first, dead + use - first)
        if unit.side == "soviet" and not counter.is_armor:
            first = min(last, first + self._brittleness)
        return (last,) if unit.reduced else (first, last)

    @staticmethod
    def _counts(unit: Unit, side: Side, units: tuple[str, ...]) -> bool:
        return unit.side == side and (unit.parent or unit.id) in select(units, side)

    def _loss_vps(self, unit: Unit) -> tuple[float, float]:
        """What the enemy scores for it reduced, and dead."""
        if unit.counter.kind == "aerosani":
            return 0, SLED_VPS
        awards = [
            loss_vps(a, unit) for a in self._victory.losses if self._counts(unit, ENEMY[a.side], a.units)
        ]
        return sum(reduced for reduced, _ in awards), sum(dead for _, dead in awards)

    def _collapse_worth(self) -> float:
        """Each full-strength Soviet unit matters more as their number nears the collapse of morale."""
        threshold = self._view.config.rules.morale_collapse
        if threshold is None or "collapsed" in self._view.facts or self._view.uses(FOG_OF_WAR):
            return 0.0
        margin = soviet_backbone(self._view) - threshold
        return self._future * self._weights.collapse / (margin + 1) if margin > 0 else 0.0

    def _add_objective(self, objective: Objective, side: Side) -> None:
        hexes = sorted(area(objective.area))

        def pays(count: int) -> float:
            return sum(vps for vps, _ in objective_parts(objective, tuple(hexes[:count])))

        held = [h for h in hexes if self._view.owner(h) == side]
        # Long before the end a part of an objective is a step toward the whole; at the end only VPs count.
        exact, size = 1 / (1 + self._weights.patience * (self.turns_left - 1)), len(hexes)
        worths = [
            self.point * self.urgency * (exact * pays(n) + (1 - exact) * pays(size) * n / size)
            for n in range(size + 1)
        ]
        self.objectives.append((mask_of(hexes), worths if side == self._side else [-w for w in worths[::-1]]))
        for hex_ in hexes:
            others = len(held) - (hex_ in held)
            share, margin = pays(len(hexes)) / len(hexes), pays(others + 1) - pays(others)
            self.shares[hex_] += self.point * share
            self.control[hex_] += self.point * self.urgency * (share + exact * (margin - share))
            self.names.setdefault(hex_, objective.name)

    def _add_win(self, win: Win) -> None:
        view, sudden = self._view, win.when != "end"
        worth = self._weights.win / max(1, bool(win.occupies) + bool(win.controls) + bool(win.no_enemy_in))
        if win.occupies:
            hexes, units = area(win.occupies), frozenset(select(win.units, win.side))
            now = worth * (2 if sudden else self.urgency)
            reward = EntryReward("", win.side, hexes, mask_of(hexes), now, units, win.full_strength, sudden)
            self.rewards.append(reward._replace(ends_the_game=sudden))
        cleared = [h for h in view.stacks[ENEMY[win.side]] if h in area(win.no_enemy_in)]
        wanted = sorted(area(win.controls))
        vps = score(view) if win.not_behind else None
        if sudden and wanted and not cleared and not (vps and vps[win.side] < vps[ENEMY[win.side]]):
            self.sudden.append((win.side, mask_of(wanted)))
        if len(wanted) > _FEW_HEXES:
            wanted = [h for h in wanted if view.owner(h) != win.side]
            worth /= max(1, len(wanted)) ** 0.5
        if len(wanted) > _FEW_HEXES:
            wanted = []
        if win.side == self._side:
            self.winning |= mask_of([*area(win.occupies), *cleared, *wanted])
        for needed in (cleared, wanted):
            for hex_ in needed:
                self.shares[hex_] += worth / len(needed)
                now = worth / len(needed) * max(self.urgency, self._weights.sudden if sudden else 1.0)
                self.control[hex_] += now
                self.decisive[hex_] += now
                self.vital |= 0 if sudden else BIT[hex_]

    def _add_awards(self) -> None:
        view = self._view
        parks = dict.fromkeys(SIDES, 0.0)
        for award in self._victory.awards:
            hexes, worth = area(award.area), self.point * award.points
            if award.feat == "artillery_park":
                parks[award.side] += worth
            elif award.feat == "dug_in":
                self.trenches[award.side] |= dict.fromkeys(hexes, worth)
            elif award.feat == "exit" and exits_pay(view, award.side):
                hexes = hexes.intersection(view.config.sides[award.side].sources)
                units = frozenset(select(award.units, award.side))
                self.exits.append(
                    EntryReward("the exit", award.side, hexes, mask_of(hexes), worth, units, True, True)
                )
        for side in SIDES:
            park = view.config.sides[ENEMY[side]].park
            if f"{ENEMY[side]}_park_taken" in view.facts or park not in view.config.sides[side].open_hexes:
                continue
            guns = sum(u.ras or 0 for u in view.units_of(ENEMY[side], "support"))
            units = frozenset(c.id for c in COUNTERS.values() if c.is_infantry)
            if worth := parks[side] + self._weights.park * self._future * guns:
                hexes, full = frozenset((park,)), side == "finnish"
                self.rewards.append(
                    EntryReward("the artillery park", side, hexes, mask_of(hexes), worth, units, full, True)
                )

    def _lifeline(self) -> dict[Hex, float]:
        valuation: dict[Hex, float] = defaultdict(float)
        for objective in self._victory.objectives:
            hexes = sorted(area(objective.area))
            held = [h for h in hexes if self._view.owner(h) == "soviet"]
            if held and objective.needs_supply and objective.side != "finnish":
                loss = supply_penalty(
                    self._victory, [vps for vps, _ in objective_parts(objective, tuple(held))]
                )
                for hex_ in _supply_road(self._view.config, held[0]):
                    valuation[hex_] += self.point * loss
        return valuation


@lru_cache(maxsize=128)
def _supply_road(config: GameConfig, start: Hex) -> tuple[Hex, ...]:
    """The hexes of its supply path that there is no way round."""
    empty, cuts = State.before_setup(config), []
    for hex_ in supply_path(empty, "soviet", start) or ():
        barred = empty.copy()
        barred.zones["finnish"][hex_] = 1
        if not supply_path(barred, "soviet", start):
            cuts.append(hex_)
    return tuple(cuts)
