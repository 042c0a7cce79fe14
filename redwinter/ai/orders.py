"""Who goes to each aim, and how hard he marches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from redwinter.ai.aims import Aim
from redwinter.ai.masks import Distances, mask_of
from redwinter.ai.roster import TURN, footing_of, going_for, standing
from redwinter.ai.stakes import Stakes
from redwinter.ai.style import Style
from redwinter.engine.queries.board import NEIGHBOURS, Hex
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.position import State, Unit

_FORLORN: Final = {False: 0.7, True: 1.0}
"""The least part of its need with which an attack is begun, by whether the side is winning."""
_ENOUGH: Final = 2.0
"""No garrison is given more than this many times its need."""
_OUTPOST: Final = 6
"""An aim that needs less CS than this gets a single unit."""
_SIEGE: Final = 2
"""The turns that taking a place needs, once it is reached."""


class Order(NamedTuple):
    aim: Aim
    distances: Distances
    pull: float
    """The worth of each half MP nearer."""


class _Recruit(NamedTuple):
    cost: float
    """Of each point of its CS: a long march and a change of orders both waste time."""
    cs: int
    strength: float
    id: str


class _Bid(NamedTuple):
    rate: float
    recruits: int


class Orders:
    def __init__(
        self, view: State, side: Side, stakes: Stakes, style: Style, aims: list[Aim], earlier: "Orders | None"
    ) -> None:
        self._view, self._side, self._stakes, self._style, self._aims = view, side, stakes, style, aims
        self._enemies = view.stacks[ENEMY[side]]
        self._earlier = {id_: order.aim for id_, order in earlier._given.items()} if earlier else {}
        self._under_way = {aim for aim in self._earlier.values() if aim.strength and not aim.held}
        self._given: dict[str, Order] = {}
        self.push: dict[Hex, float] = defaultdict(float)
        """What clearing an enemy hex opens up."""

    def of(self, unit: Unit) -> Order:
        if unit.id not in self._given:
            self._send_surplus(unit)
        return self._given[unit.id]

    def give(self, units: Sequence[Unit], is_winning: bool) -> None:
        """Again and again, the aim and the nearest few units that gain most for their strength."""
        sent = dict(self._diggers())
        free = [unit for unit in units if unit.id not in sent]
        queues = {aim: self._queue(aim, free, aim.is_decisive) for aim in self._aims if aim.need > 0.1}
        least = {aim: self._least(aim, is_winning) for aim in queues}
        bids = {aim: _bid(aim, queue, least[aim]) for aim, queue in queues.items()}
        while bids and (bid := bids[aim := max(bids, key=bids.__getitem__)]).recruits:
            for recruit in queues[aim][: bid.recruits]:
                aim.strength += recruit.strength
                sent[recruit.id] = aim
            for other, queue in queues.items():
                queues[other] = [recruit for recruit in queue if recruit.id not in sent]
                if any(recruit.id in sent for recruit in queue[: bids[other].recruits]):
                    bids[other] = _bid(other, queues[other], least[other])
        for unit in units:
            if unit.id in sent:
                self._send(unit, sent[unit.id], 1.0)
            else:
                self._send_surplus(unit)

    def timely_strength(self, aim: Aim, units: Sequence[Unit]) -> float:
        """What could be there before the end, if all went."""
        return sum(recruit.strength for recruit in self._queue(aim, units, 1.0))

    def _diggers(self) -> Iterator[tuple[str, Aim]]:
        """Someone stays in each hex that is to be dug, since the work is lost when all leave (14.4)."""
        for aim in self._aims:
            stack = self._view.combat_units_at(aim.hexes[0]) if aim.is_works else ()
            if able := [u for u in stack if u.counter.is_infantry or u.counter.kind == "mg"]:
                digger = min(able, key=lambda u: (u.reduced and u.counter.is_company, u.cs))
                aim.strength += digger.cs
                yield digger.id, aim

    def _least(self, aim: Aim, is_winning: bool) -> float:
        """The strength below which nobody is sent."""
        if aim.held or aim.is_decisive:
            return 0.0
        is_under_way = any(aim.is_like(other) for other in self._under_way)
        return aim.need * _FORLORN[is_winning] * (self._style.persistence if is_under_way else 1.0)

    def _queue(self, aim: Aim, units: Sequence[Unit], grace: float) -> list[_Recruit]:
        """The units that could be there in time, the readiest first."""
        time, queue = self._stakes.turns_left + 0.4 + grace, []
        is_outpost = aim.need < _OUTPOST and not aim.is_works
        for unit in units:
            tether = self._view.config.tethers.get(unit.id)
            if unit.counter.ma <= 2 or unit.counter.is_indirect or not self._suits(unit, aim):
                continue
            if (turns := self._turns(unit, aim)) < time and not (tether and tether.isdisjoint(aim.hexes)):
                cost = 1 + self._style.distance * turns * (1 + turns / 4)
                if is_outpost and (unit.counter.kind == "mg" or unit.counter.is_armor):
                    cost *= 2  # alone, neither can retreat far enough from an Assault
                if (before := self._earlier.get(unit.id)) and before.is_like(aim):
                    cost *= 1 - self._style.resolve
                queue.append(_Recruit(cost, unit.cs, unit.cs * min(1.0, (time - turns) / 1.2), unit.id))
        return sorted(queue)

    def _suits(self, unit: Unit, aim: Aim) -> bool:
        if aim.held:
            return True
        # The Finns have no armor, so a Soviet AT gun's one merit is its doubled defence (8.0).
        if unit.side == "soviet" and unit.counter.kind == "at_gun":
            return False
        is_tied = self._may_rest(unit) or (aim.is_rash and not aim.is_decisive)
        return not is_tied or self._turns(unit, aim) <= self._style.sortie

    def _may_rest(self, unit: Unit) -> bool:
        return unit.reduced and unit.counter.is_company and self._stakes.turns_left > 2

    def _send_surplus(self, unit: Unit) -> None:
        """A unit that no aim asked for goes where the fighting is heavy, near, and not yet crowded."""

        def heat(aim: Aim) -> float:
            turns = self._turns(unit, aim)
            if not (self._suits(unit, aim) and (aim.held or turns <= self._stakes.turns_left)):
                return 0.0
            attack = min(aim.strength, aim.need) or 0.2 * min(aim.worth, aim.opposition)
            engaged = aim.opposition if aim.held else attack
            crowding = 1 + aim.surplus / (5 + aim.need) if unit.counter.ma > 2 else 1
            return (0.1 + engaged) * min(1.0, 0.1 + aim.worth / 2) / (1.5 + turns) / crowding

        aim = max(self._aims, key=heat)
        aim.surplus += unit.cs
        self._send(unit, aim, 1.0 if unit.counter.is_indirect else self._style.surplus)

    def _send(self, unit: Unit, aim: Aim, eagerness: float) -> None:
        style, distances, left = self._style, self._distances(aim, unit), self._stakes.turns_left
        time = min(aim.warning, left) if aim.held else left - _SIEGE
        haste = max(0.5, (1.5 if aim.held else 3.5) / (1 + max(0.0, time - self._turns(unit, aim)) / 2))
        gain = aim.worth * (aim.chance(aim.strength) - aim.chance(0)) / max(5.0, aim.strength)
        pull = max(2, unit.cs) * (
            style.march + style.ambition * gain * haste * (style.zeal if aim.is_decisive else 1)
        )
        if self._may_rest(unit):
            eagerness *= style.rest
        if self._side == "soviet" and self._view.is_night:
            eagerness *= style.night_march
        self._given[unit.id] = Order(aim, distances, eagerness * pull / TURN)
        for step in () if aim.held else distances.way_from(standing(unit))[:10]:
            met = [step] if step in self._enemies else [h for h in NEIGHBOURS[step] if h in self._enemies]
            if met:
                for hex_ in met:
                    self.push[hex_] += style.push * pull / len(met)
                break

    def _distances(self, aim: Aim, unit: Unit) -> Distances:
        footing = footing_of(unit)
        if footing not in aim.distances:
            ways, goal = going_for(self._view, self._side, footing), mask_of(aim.hexes + aim.approach)
            aim.distances[footing] = Distances(goal, ways, mask_of(self._enemies))
        return aim.distances[footing]

    def _turns(self, unit: Unit, aim: Aim) -> float:
        return self._distances(aim, unit)[standing(unit)] / (2 * max(4, min(6, unit.counter.ma)))


def _bid(aim: Aim, queue: list[_Recruit], least: float) -> _Bid:
    if aim.held and aim.strength >= _ENOUGH * aim.need:
        return _Bid(0.0, 0)
    before, strength, spent, best = aim.chance(aim.strength), aim.strength, 0.0, _Bid(0.0, 0)
    for count, recruit in enumerate(queue, 1):
        strength += recruit.strength
        spent += recruit.cs * recruit.cost
        if strength >= least:
            best = max(best, _Bid(aim.worth * (aim.chance(strength) - before) / spent, count))
            if strength > 1.3 * aim.need:
                break
    return best
