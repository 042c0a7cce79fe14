"""The turn's strategy: what each aim needs, where the enemy is likely to go, and how much to risk."""

from collections import defaultdict
from typing import Final

from redwinter.ai.aims import Aim, choose_aims, digging_jobs
from redwinter.ai.fights import Conditions, Piece
from redwinter.ai.masks import Distances, mask_of, open_distances
from redwinter.ai.orders import Orders
from redwinter.ai.roster import TURN, going_for, in_play, standing
from redwinter.ai.stakes import Stakes
from redwinter.ai.style import Style
from redwinter.engine.queries.board import LAKE, Hex, distance
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.victory import final_outcome

_ALARM: Final = 3.5
"""A hex that loses the game gets a guard once the enemy is this many turns from it."""
_LAST_CHANCE: Final = 8
_SLIGHT: Final = 0.01
"""The lure of an aim that is worth nothing, such as Pajari alone."""
_HOPELESS: Final = 0.02
_SUPERIORITY: Final = {1: 0.9, 0: 1.4, -1: 2.2}
"""The CS wanted for each point of the defence, by who has the morale bonus."""


def _morale_ahead(view: State, side: Side, turns: int) -> int:
    """The side's morale bonus, or the worse one that it will soon have: armies are slow to turn about."""
    later = view.copy()
    later.turn = min(view.last_turn, view.turn + turns)
    return min(Conditions(view, side).morale, Conditions(later, side).morale)


class Strategy:
    def __init__(self, view: State, side: Side, style: Style, earlier: "Strategy | None" = None) -> None:
        self.side, self.enemy, self.style = side, ENEMY[side], style
        self.stakes = stakes = Stakes(view, side, style)
        self._view = view
        self._foes: dict[Hex, list[Piece]] = defaultdict(list)
        for unit in in_play(view, self.enemy, view.turn + 1):
            self._foes[standing(unit)].append(Piece(view, stakes, unit))
        self._their_strength = sum(p.attack for pieces in self._foes.values() for p in pieces)
        self._morale = _morale_ahead(view, side, style.outlook)
        self._aims = choose_aims(view, side, stakes, style)
        self.intents: dict[Hex, tuple[Distances, float]] = {}
        """For each enemy stack, the way to where it is likely going and the worth of a half MP of it."""
        self.block: dict[Hex, float] = defaultdict(float)
        """What standing in a hex denies the enemy."""
        self.caution, self.zeal = style.danger, 1.0
        self._weigh_opposition()
        self._aims += digging_jobs(view, side, stakes)
        before = earlier.orders if earlier and earlier.side == side else None
        self.orders: Orders = Orders(view, side, stakes, style, self._aims, before)
        units = [u for u in in_play(view, side, view.turn) if u.counter.is_combat_unit]
        if not (is_winning := final_outcome(view).winner == side):
            self._go_for_broke(units)
        self.orders.give(units, is_winning)

    def _enemy_might(self) -> float:
        """His strength as a part of what he would want for attacking all of ours."""
        view = self._view
        ours = sum(u.cs for u in in_play(view, self.side, view.turn))
        wanted = _SUPERIORITY[-self._morale] * ours
        return self._their_strength / (wanted or 1)

    def _weigh_opposition(self) -> None:
        view, style, left = self._view, self.style, self.stakes.turns_left
        ways, mine = going_for(view, self.enemy), mask_of(view.stacks[self.side])
        goals = [mask_of(aim.hexes) for aim in self._aims]
        roads = [Distances(goal, ways, mine) for goal in goals]
        foremost: dict[Aim, tuple[float, Hex]] = {}
        might = self._enemy_might()
        keen = max(0.3, min(1.0, might))
        # A much stronger enemy follows one blow with another, which looking one attack ahead misses.
        overmatch = max(0.0, min(1.0, might - 0.7))
        self.caution *= 1 + style.awe * overmatch
        for hex_, pieces in self._foes.items():
            attack, defence = sum(p.attack for p in pieces), sum(p.defence for p in pieces)
            turns = {aim: road[hex_] / TURN for aim, road in zip(self._aims, roads, strict=True)}
            lures = {
                a: max(a.worth, _SLIGHT) ** 0.7 / (1 + t) ** 2.5 for a, t in turns.items() if t <= left + 0.5
            }
            ours = {aim: lure for aim, lure in lures.items() if aim.held}
            for aim, lure in lures.items():
                if not aim.held:
                    aim.opposition += defence * lure / sum(lures.values()) / (1 + 0.5 * turns[aim])
                    continue
                coming = (
                    keen * attack * lure / sum(ours.values()) / (1 + (style.remoteness * turns[aim]) ** 2)
                )
                aim.opposition += coming
                aim.warning = min(aim.warning, turns[aim])
                if (urge := coming / (1 + turns[aim])) > foremost.get(aim, (0.0, 0))[0]:
                    foremost[aim] = (urge, hex_)
            if ours and attack:
                goal = max(ours, key=ours.__getitem__)
                road = open_distances(mask_of(goal.hexes), ways)
                # Against an enemy too strong to stop, only the clock can save a place.
                delay = style.delay * keen + style.race * overmatch * goal.worth / left / self._their_strength
                self.intents[hex_] = (road, delay / TURN)
                for step in road.way_from(hex_)[:10]:
                    self.block[step] += delay * attack * style.push
        # Whoever is the stronger can spare units to hunt down a detachment.
        reserves = style.reserves * keen**2 * self._their_strength
        for aim, hexes in zip(self._aims, goals, strict=True):
            if aim.held:
                caution = style.garrison * _SUPERIORITY[0] / _SUPERIORITY[-self._morale]
                aim.need = caution * max(aim.opposition, aim.least_opposition * (aim.warning < _ALARM)) + 0.01
                # A guard that stands forward of a hex that loses the game can be walked round.
                if aim in foremost and not aim.least_opposition:
                    way = open_distances(hexes, ways).way_from(foremost[aim][1])
                    aim.approach = [
                        h
                        for h in way[-round(style.outposts) :]
                        if h not in LAKE and h not in view.stacks[self.enemy]
                    ]
            else:
                # The Finns on skis can get away again; the Soviets cannot.
                aim.is_rash = self.side == "soviet" and self._morale < 0 and not hexes & self.stakes.winning
                near = sum(
                    p.defence * (1.0 if away <= 2 else 0.3)
                    for h, pieces in self._foes.items()
                    if (away := distance(h, aim.hexes[0])) <= 5
                    for p in pieces
                )
                aim.need = (
                    1.5 + reserves + style.odds * _SUPERIORITY[self._morale] * max(aim.opposition, near)
                )

    def _go_for_broke(self, units: list[Unit]) -> None:
        """A side that is losing, and cannot wait for better days, must try whatever the odds."""
        ours, theirs = sum(u.cs for u in units), self._their_strength
        if self.stakes.turns_left > _LAST_CHANCE or not (ours * 1.3 > theirs or self._morale > 0):
            return

        def chance(aim: Aim) -> float:
            timely = self.orders.timely_strength(aim, units)
            return min(1.0, timely / aim.need) ** 2 * (1.0 if aim.is_ground else 0.5)

        aims = [aim for aim in self._aims if not aim.held]
        if self._morale < 0 and ours < 2 * theirs:
            # Against the morale bonus a lunge for VPs loses more of them than it gains.
            aims = [aim for aim in aims if mask_of(aim.hexes) & self.stakes.winning]
        aim = max(aims, key=lambda aim: aim.worth * chance(aim), default=None)
        if aim and chance(aim) > _HOPELESS:
            aim.is_decisive = True
            aim.need = min(aim.need, 0.7 * ours)
            self.caution *= 1 - self.style.daring
            self.zeal = self.style.zeal
