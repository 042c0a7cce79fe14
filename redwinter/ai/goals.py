"""The places worth taking or keeping."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from redwinter.ai.masks import Distances
from redwinter.ai.valuation import Valuation
from redwinter.ai.weights import Weights
from redwinter.engine.queries.actions import actions_to_dig
from redwinter.engine.queries.board import Hex, distance, hex_name, place_name
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.movement import Footing
from redwinter.engine.queries.position import State


@dataclass(eq=False)
class Goal:
    """A place to take or to keep."""

    name: str
    hexes: list[Hex]
    worth: float
    held: bool
    opposition: float = 0.0
    """The enemy CS that bears on it."""
    least_opposition: float = 0.0
    warning: float = 99.0
    """The turns that the nearest enemy needs to get there."""
    is_ground: bool = True
    """The victory terms name it; it is not just where some enemy stands."""
    is_decisive: bool = False
    """Worth trying for however poor the chance."""
    is_rash: bool = False
    """Those who marched far for it would be cut off."""
    is_road: bool = False
    """It is where the Soviet supply can be cut."""
    is_works: bool = False
    """It is held for the VPs of a Dug-In marker."""
    approach: list[Hex] = field(default_factory=list)
    strength: float = 0.0
    need: float = 1.0
    surplus: float = 0.0
    """The CS sent to it that it did not ask for."""
    distances: dict[Footing, Distances] = field(default_factory=dict)

    def chance(self, strength: float) -> float:
        # Half a garrison does some good; half an attack does little.
        odds = ((strength + 1) / self.need) ** 2 if self.held else (strength / self.need) ** 3
        return odds / (1 + odds)

    def is_like(self, other: "Goal") -> bool:
        """Goals are made anew each turn, and their hexes shift a little."""
        return distance(self.hexes[0], other.hexes[0]) <= 3


def choose_goals(view: State, side: Side, valuation: Valuation, weights: Weights) -> list[Goal]:
    goals: list[Goal] = []

    def add(name: str, hexes: Sequence[Hex], worth: float, held: bool, radius: int = 2) -> Goal:
        for goal in goals:
            if goal.held == held and any(distance(goal.hexes[0], h) <= radius for h in hexes):
                goal.worth += worth
                goal.hexes += [h for h in hexes if h not in goal.hexes and radius > 2]
                return goal
        goals.append(Goal(name or _name(hexes[0]), list(hexes), worth, held))
        return goals[-1]

    for reward in valuation.rewards:
        hexes, mine = sorted(reward.hexes), reward.side == side
        inside = [h for h in hexes if h in view.stacks[reward.side]]
        worth = reward.worth if reward.sudden else reward.worth / valuation.urgency
        goal = add(reward.name, inside or hexes, min(worth, weights.win), mine == bool(inside), 3)
        if reward.sudden and not mine and worth >= weights.win:
            goal.least_opposition = 4
    for hex_, share in sorted(valuation.shares.items(), key=lambda item: -item[1]):
        if share > 0:
            add(valuation.names.get(hex_, ""), [hex_], share, view.owner(hex_) == side, 3)
    places = len(goals)
    for hex_ in dict.fromkeys(u.hex for u in view.units_of(ENEMY[side])):
        worth = weights.hunt * sum(sum(valuation.steps(u)) for u in view.units_at(hex_))
        nuisance = _nuisance(valuation, hex_) if side == "soviet" else 0.0
        add(f"the enemy in {hex_name(hex_)}", [hex_], worth + nuisance, False)
    for goal in goals[places:]:
        goal.is_ground = False
    if side == "finnish":
        goals += _road_cuts(view, valuation, weights)
    elif "collapsed" in view.facts:
        goals = [goal for goal in goals if goal.held]
        add("", view.config.sides[side].sources, weights.way_out, True).name = "the supply source"
    return goals or [Goal("the supply source", [view.config.sides[side].sources[0]], 1.0, True)]


def digging_jobs(view: State, side: Side, valuation: Valuation) -> Iterator[Goal]:
    """Each hex whose Dug-In marker scores wants one unit, whether or not the enemy is coming."""
    work = sum(
        1 / actions_to_dig(TURNS[t].light == "night") for t in range(view.turn + 1, view.last_turn + 1)
    )
    for hex_, worth in sorted(valuation.trenches[side].items()):
        # A newcomer has only the later turns for the work.
        if view.owner(hex_) == side and (work >= 1 or hex_ in view.stacks[side]):
            yield Goal(_name(hex_), [hex_], 2 * worth, True, is_works=True)


def _name(hex_: Hex) -> str:
    name = place_name(hex_) or hex_name(hex_)
    return f"the {name}" if name in ("Hotel", "Gravel Pits") else name


def _nuisance(valuation: Valuation, hex_: Hex) -> float:
    """Finns near the supply road must be driven off before the end."""
    cuts = [worth for h, worth in valuation.lifeline.items() if distance(h, hex_) <= 2]
    return max(cuts, default=0.0) * valuation.urgency


def _road_cuts(view: State, valuation: Valuation, weights: Weights) -> Iterator[Goal]:
    most, zone = max(valuation.lifeline.values(), default=0.0), view.zones["soviet"]
    if hexes := [
        h for h, worth in valuation.lifeline.items() if worth > weights.road_cut * most and not zone[h]
    ]:
        yield Goal("the Soviet supply road", hexes, most * valuation.urgency, False, 3.0, is_road=True)
