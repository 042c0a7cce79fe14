"""The places worth taking or keeping."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from redwinter.ai.masks import Distances
from redwinter.ai.stakes import Stakes
from redwinter.ai.style import Style
from redwinter.engine.queries.board import Hex, distance, hex_name, place_name
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.movement import Footing
from redwinter.engine.queries.position import State


@dataclass(eq=False)
class Aim:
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

    def is_like(self, other: "Aim") -> bool:
        """Aims are made anew each turn, and their hexes shift a little."""
        return distance(self.hexes[0], other.hexes[0]) <= 3


def choose_aims(view: State, side: Side, stakes: Stakes, style: Style) -> list[Aim]:
    aims: list[Aim] = []

    def add(name: str, hexes: Sequence[Hex], worth: float, held: bool, radius: int = 2) -> Aim:
        for aim in aims:
            if aim.held == held and any(distance(aim.hexes[0], h) <= radius for h in hexes):
                aim.worth += worth
                aim.hexes += [h for h in hexes if h not in aim.hexes and radius > 2]
                return aim
        aims.append(Aim(name or _name(hexes[0]), list(hexes), worth, held))
        return aims[-1]

    for prize in stakes.prizes:
        hexes, mine = sorted(prize.hexes), prize.side == side
        inside = [h for h in hexes if h in view.stacks[prize.side]]
        worth = prize.worth if prize.sudden else prize.worth / stakes.urgency
        aim = add(prize.name, inside or hexes, min(worth, style.win), mine == bool(inside), 3)
        if prize.sudden and not mine and worth >= style.win:
            aim.least_opposition = 4
    for hex_, share in sorted(stakes.shares.items(), key=lambda item: -item[1]):
        if share > 0:
            add(stakes.names.get(hex_, ""), [hex_], share, view.owner(hex_) == side, 3)
    places = len(aims)
    for hex_ in dict.fromkeys(u.hex for u in view.units_of(ENEMY[side])):
        worth = style.hunt * sum(sum(stakes.steps(u)) for u in view.units_at(hex_))
        nuisance = _nuisance(stakes, hex_) if side == "soviet" else 0.0
        add(f"the enemy in {hex_name(hex_)}", [hex_], worth + nuisance, False)
    for aim in aims[places:]:
        aim.is_ground = False
    if side == "finnish":
        aims += _road_cuts(view, stakes)
    elif "collapsed" in view.facts:
        aims = [aim for aim in aims if aim.held]
    return aims or [Aim("the supply source", [view.config.sides[side].sources[0]], 1.0, True)]


def digging_jobs(view: State, side: Side, stakes: Stakes) -> Iterator[Aim]:
    """Each hex whose Dug-In marker scores wants one unit, whether or not the enemy is coming."""
    shifts = sum(2 if TURNS[t].light == "night" else 1 for t in range(view.turn + 1, view.last_turn + 1))
    for hex_, worth in sorted(stakes.trenches[side].items()):
        # A newcomer has only the later turns for the work, which is two days' or one night's (14.2, 14.5).
        if view.owner(hex_) == side and (shifts >= 2 or hex_ in view.stacks[side]):
            yield Aim(_name(hex_), [hex_], 2 * worth, True, is_works=True)


def _name(hex_: Hex) -> str:
    return place_name(hex_) or hex_name(hex_)


def _nuisance(stakes: Stakes, hex_: Hex) -> float:
    """Finns near the supply road must be driven off before the end."""
    cuts = [worth for h, worth in stakes.lifeline.items() if distance(h, hex_) <= 2]
    return max(cuts, default=0.0) * stakes.urgency


def _road_cuts(view: State, stakes: Stakes) -> Iterator[Aim]:
    most, zone = max(stakes.lifeline.values(), default=0.0), view.zones["soviet"]
    if hexes := [h for h, worth in stakes.lifeline.items() if worth > 0.7 * most and not zone[h]]:
        yield Aim("the Soviet supply road", hexes, most * stakes.urgency, False, 3.0)
