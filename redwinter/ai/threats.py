"""What the enemy can do in his next turn, given where our stacks stand."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations
from typing import Final, NamedTuple

from redwinter.ai.fights import ColumnFinder, Force, RatedUnit
from redwinter.ai.firepower import Firepower, columns_for
from redwinter.ai.masks import (
    BIT,
    FIRM,
    RING,
    SHIFT,
    Distances,
    Mask,
    extended_march,
    flood,
    mask_of,
    spread,
    watched_by,
)
from redwinter.ai.roster import TYPICAL_COMPANY, costs_for, footing_of, in_play, standing
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.board import HOTEL, LAKE, NEIGHBOURS, Hex
from redwinter.engine.queries.combat import HexFacts, is_concentric
from redwinter.engine.queries.movement import allowance_of
from redwinter.engine.queries.position import State

_AROUND: Final = RING[HOTEL] >> SHIFT[HOTEL]
"""Any hex's neighbours, once shifted down. Bits 2 and 3 are free for the two flags."""
_FIRM_ASSAULT: Final = 4
_HAMPERED_ASSAULT: Final = 8
_ZONE_BITS: Final = 4
"""This much higher stand the neighbours that the foe could put in its zone of control."""
_CONCENTRIC: Final = frozenset(
    mask_of(hexes) >> SHIFT[HOTEL]
    for count in range(2, 7)
    for hexes in combinations(NEIGHBOURS[HOTEL], count)
    if is_concentric(hexes, HOTEL)
)


class Threat(NamedTuple):
    gain: float
    """What his best attack on a stack gains the enemy."""
    foes: int
    """The flags of the foes that could join it."""
    spare: float
    """The part of their strength that it does not need."""


NO_THREAT: Final = Threat(0.0, 0, 0.0)


class EnemyReach(dict[Hex, int]):
    """Where one foe can go; and for a hex of ours, from which sides it can attack and whether Assault."""

    __slots__ = ("_ways", "_within", "hexes", "progress", "rewards", "zone")

    def __init__(self, foe: "EnemyStack", within: list[Mask], by_road: Mask) -> None:
        # Not the foe itself, which holds this: a cycle would keep both until a garbage collection.
        self._ways, self._within = foe.ways, within[-1 - foe.ways.dearest_assault :]
        self.hexes = within[-1]
        self.zone = spread(self.hexes)
        self.progress = -foe.pull * foe.road.nearest(self.hexes) if foe.road is not None else 0.0
        self.rewards = sum(flag for flag, mask in foe.rewards if mask & (self.hexes | by_road))

    def __missing__(self, hex_: Hex) -> int:
        code = (self.hexes & RING[hex_]) >> SHIFT[hex_]
        if code and self._ways.open & BIT[hex_]:
            cost = self._ways.assault[hex_]
            if starts := self._within[max(0, len(self._within) - 1 - cost)] & RING[hex_]:
                code |= _FIRM_ASSAULT if starts & FIRM[hex_] else _HAMPERED_ASSAULT
        self[hex_] = code = code | (self.zone & RING[hex_]) >> SHIFT[hex_] << _ZONE_BITS
        return code


class EnemyStack(dict[Mask, EnemyReach]):
    """Enemy units that move together; and their reach, by which of our stacks stand in their way."""

    def __init__(
        self, view: State, strategy: Strategy, hex_: Hex, members: list[RatedUnit], number: int
    ) -> None:
        super().__init__()
        self.flag, self.force = 1 << number, Force(members, strategy.weights)
        lead = max(members, key=lambda p: (not p.is_leader, p.ma))
        counter = TYPICAL_COMPANY[lead.unit.side].counter if lead.counter.kind == "unknown" else lead.counter
        self.footing, self._start = footing_of(lead.unit), BIT[hex_]
        self._allowance = [allowance_of(counter, view.is_night, pinned) for pinned in (False, True)]
        if all("jammed" in p.unit.marks for p in members):  # H7
            self._allowance = [0, 0]
        self._recent: deque[tuple[Mask, Mask, EnemyReach]] = deque(maxlen=8)
        self.ways = costs_for(view, strategy.enemy, self.footing)
        intent = strategy.intents.get(hex_)
        self.road: Distances | None = intent[0] if intent else None
        self.pull = intent[1] * self.force.attack if intent else 0.0
        self.rewards = [
            (1 << n, reward.mask)
            for n, reward in enumerate(strategy.valuation.rewards)
            if any(reward.is_open_to(p.unit) for p in members)
        ]
        dash = extended_march(self._start, self._allowance[0], 0) if self.rewards else 0
        self._may_dash = any(mask & dash for _, mask in self.rewards)
        self._dash_zone = watched_by(dash) if self._may_dash else 0
        self.influence = self[0].zone | self._dash_zone
        """Where a stack of ours can be attacked by it, or can hinder it."""

    def __missing__(self, ours: Mask) -> EnemyReach:
        for known, seen, reach in self._recent:
            # Stacks that come or go away from where it gets to make no difference.
            if not (ours ^ known) & seen:
                self[ours] = reach
                return reach
        zone = 0 if self.force.facts.armor else spread(ours)
        allowance = self._allowance[bool(self._start & zone)]
        within = flood(self._start, allowance, self.ways, ours, zone)
        by_road = extended_march(self._start, allowance, ours) if self._may_dash else 0
        self[ours] = reach = EnemyReach(self, within, by_road)
        self._recent.appendleft((ours, self._dash_zone | reach.zone, reach))
        return reach


class ThreatModel:
    def __init__(self, view: State, strategy: Strategy) -> None:
        self._weights, self._zone = strategy.weights, view.zones[strategy.enemy]
        later = view.copy()
        later.turn = min(
            view.last_turn, view.turn + (strategy.side != view.first_player and view.phase != "setup")
        )
        self._columns = ColumnFinder(later, strategy.enemy)
        self.has_morale = self._columns.morale > 0
        self._cold = self._weights.their_cold * later.is_night * (strategy.enemy == "finnish")
        self.guns = Firepower(later, strategy.enemy, fresh=True)
        self._our_guns = Firepower(later, strategy.side, fresh=False)
        self.is_coming = strategy.valuation.answered or view.phasing != strategy.side
        parties: dict[tuple[Hex, bool], list[RatedUnit]] = {}
        for unit in in_play(view, strategy.enemy, later.turn) if self.is_coming else ():
            member = RatedUnit(later, strategy.valuation, unit)
            if member.assaults or member.is_leader:
                parties.setdefault((standing(unit), member.is_armor), []).append(member)
        armed = [(h, members) for (h, _), members in parties.items() if any(p.attack for p in members)]
        self.foes = [EnemyStack(later, strategy, h, members, n) for n, (h, members) in enumerate(armed)]
        self._near: dict[Hex, list[int]] = {}

    def near(self, hex_: Hex) -> list[int]:
        """The numbers of the foes that could attack the hex if nothing stood in their way."""
        if hex_ not in self._near:
            self._near[hex_] = [n for n, foe in enumerate(self.foes) if foe.influence & BIT[hex_]]
        return self._near[hex_]

    def threat(self, force: Force, hex_: Hex, hold: float, ground: HexFacts, codes: Sequence[int]) -> Threat:
        """`codes` are the entries for the hex in the reach of each foe that is near it."""
        firm_sides = FIRM[hex_] >> SHIFT[hex_]
        firm = hampered = covered = flags = count = 0
        main: Force | None = None
        assaulters: list[tuple[int, int, Force]] = []
        for number, code in zip(self._near[hex_], codes, strict=True):
            covered |= code
            if not code & _AROUND:
                continue
            foe = self.foes[number]
            party = foe.force
            flags, count = flags | foe.flag, count + len(party.members)
            if code & firm_sides:
                firm += party.attack
            else:
                hampered += party.attack
            if code & _FIRM_ASSAULT:
                assaulters.append((party.attack, 0, party))
            elif code & _HAMPERED_ASSAULT:
                assaulters.append((0, party.attack, party))
            if main is None or party.facts.pajari or party.facts.armor:
                main = party
        if main is None:
            return NO_THREAT
        spare = max(0.0, 1 - force.defence * (2 if hex_ in LAKE else 4) / (firm + hampered / 2))
        sides = covered & _AROUND
        room = self._weights.full_hex * (sides & firm_sides).bit_count()
        hampered = min(
            hampered + max(0, firm - room), self._weights.full_hex * (sides & ~firm_sides).bit_count()
        )
        firm = min(firm, room)
        ringed = count > 1 and sides in _CONCENTRIC and self._weights.encircles
        sealed = count > 2 and covered >> _ZONE_BITS & _AROUND == _AROUND and self._weights.foresight
        toll = (ringed or sealed) + (ringed and count > 3 and sides.bit_count() > 4)

        indirect, direct = self.guns.on(hex_, force.companies, ground.dug_in)
        support = columns_for(self._weights.their_support * (indirect.suppressions + direct.suppressions))
        if hex_ not in LAKE:
            support -= self._weights.our_support * min(
                2.0, self._our_guns.on(hex_, 2 + (not firm), False)[0].suppressions
            )
        column = self._columns.column(firm, hampered, main, force, ground, False, ringed) + support
        column += self._weights.softening * min(1.0, (indirect.steps + direct.steps) / force.steps)
        cost, _ = force.suffers(column, ground, toll, hold, False)
        # An attacker lays himself open in turn, most of all on the ice.
        price = self._cold + self._weights.his_exposure * (1 + 3 * (ringed or not firm))
        gain = max(self._weights.long_shot * cost, cost - main.spends(column, False) - price)
        # Whoever can come next to a stack can spot it for the guns.
        gain += self._weights.gunfire * force.shelled(indirect.steps)
        if assaulters:
            firm, hampered, party = max(assaulters, key=lambda s: 2 * s[0] + s[1] + 8 * s[2].facts.pajari)
            column = float(self._columns.column(firm, hampered, party, force, ground, True))
            # Armor follows a retreat and overruns it again, which costs about as much as a zone of control.
            toll = (toll if len(assaulters) > 1 else 0) + (party.facts.armor and self._weights.foresight)
            cost, gone = force.suffers(column, ground, toll, hold, True)
            if (assaulted := cost - party.spends(column, True) - price) > 0:
                assaulted *= self._weights.stormed * (
                    1 + self._weights.second_assault * (len(assaulters) > 1)
                )
                gain = max(gain, assaulted + (1 - self._weights.escape * gone) * gain)
        gain = min(gain, force.stand[-1] + hold) * (1.0 if self._zone[hex_] else self._weights.approach)
        return Threat(gain, flags, spare * self._weights.foresight)
