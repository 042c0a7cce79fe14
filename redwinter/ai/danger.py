"""What the enemy can do in his next turn, given where our stacks stand."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations
from typing import Final, NamedTuple

from redwinter.ai.fights import SHIFTS, Conditions, Force, Piece
from redwinter.ai.gunnery import Gunnery, columns_for
from redwinter.ai.masks import BIT, FIRM, RING, SHIFT, Distances, Mask, flood, mask_of, spread
from redwinter.ai.roster import footing_of, going_for, in_play, standing
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.board import HOTEL, LAKE, NEIGHBOURS, Hex
from redwinter.engine.queries.combat import is_concentric
from redwinter.engine.queries.movement import MP, ground_cost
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
_FULL_HEX: Final = 18
"""The CS that usually fits into one hex."""


class Threat(NamedTuple):
    gain: float
    """What his best attack on a stack gains the enemy."""
    foes: int
    """The flags of the foes that could join it."""
    spare: float
    """The part of their strength that it does not need."""


NO_THREAT: Final = Threat(0.0, 0, 0.0)


class Reach(dict[Hex, int]):
    """Where one foe can go; and for a hex of ours, from which sides it can attack and whether Assault."""

    __slots__ = ("_foe", "_within", "hexes", "prizes", "progress", "zone")

    def __init__(self, foe: "Foe", within: list[Mask]) -> None:
        self._foe, self._within = foe, within
        self.hexes = within[-1]
        self.zone = spread(self.hexes)
        self.progress = -foe.pull * foe.road.nearest(self.hexes) if foe.road is not None else 0.0
        self.prizes = sum(flag for flag, mask in foe.prizes if mask & self.hexes)

    def __missing__(self, hex_: Hex) -> int:
        code = (self.hexes & RING[hex_]) >> SHIFT[hex_]
        if code and self._foe.ways.open & BIT[hex_]:
            foe = self._foe
            cost = MP["assault"] + (MP["road"] if foe.force.has_armor else ground_cost(foe.footing, hex_))
            if starts := self._within[max(0, len(self._within) - 1 - cost)] & RING[hex_]:
                code |= _FIRM_ASSAULT if starts & FIRM[hex_] else _HAMPERED_ASSAULT
        self[hex_] = code = code | (self.zone & RING[hex_]) >> SHIFT[hex_] << _ZONE_BITS
        return code


class Foe(dict[Mask, Reach]):
    """Enemy units that move together; and their reach, by which of our stacks stand in their way."""

    def __init__(self, view: State, strategy: Strategy, hex_: Hex, pieces: list[Piece], number: int) -> None:
        super().__init__()
        self.flag, self.force = 1 << number, Force(pieces)
        lead = max(pieces, key=lambda p: (not p.is_leader, p.ma))
        self.footing, self._start, self._ma = footing_of(lead.unit), BIT[hex_], lead.ma
        self._night = view.is_night
        self._recent: deque[tuple[Mask, Mask, Reach]] = deque(maxlen=8)
        self.ways = going_for(view, strategy.enemy, self.footing)
        intent = strategy.intents.get(hex_)
        self.road: Distances | None = intent[0] if intent else None
        self.pull = intent[1] * self.force.attack if intent else 0.0
        self.prizes = [
            (1 << n, prize.mask)
            for n, prize in enumerate(strategy.stakes.prizes)
            if any(prize.is_open_to(p.unit) for p in pieces)
        ]
        self.influence = self[0].zone
        """Where a stack of ours can be attacked by it, or can hinder it."""

    def __missing__(self, ours: Mask) -> Reach:
        for known, seen, reach in self._recent:
            # Stacks that come or go away from where it gets to make no difference.
            if not (ours ^ known) & seen:
                self[ours] = reach
                return reach
        zone = 0 if self.force.has_armor else spread(ours)
        allowance = self._ma * (4 if self._night and not self._start & zone else 2)
        self[ours] = reach = Reach(self, flood(self._start, allowance, self.ways, ours, zone))
        self._recent.appendleft((ours, reach.zone, reach))
        return reach


class Danger:
    def __init__(self, view: State, strategy: Strategy) -> None:
        self._style = strategy.style
        later = view.copy()
        later.turn = min(
            view.last_turn, view.turn + (strategy.side != view.first_player and view.phase != "setup")
        )
        self._conditions = Conditions(later, strategy.enemy)
        self.has_morale = self._conditions.morale > 0
        self._cold = 0.3 * later.is_night * (strategy.enemy == "finnish")
        self.guns = Gunnery(later, strategy.enemy, fresh=True)
        self._our_guns = Gunnery(later, strategy.side, fresh=False)
        self.is_coming = strategy.stakes.answered or view.phasing != strategy.side
        parties: dict[tuple[Hex, bool], list[Piece]] = {}
        for unit in in_play(view, strategy.enemy, later.turn) if self.is_coming else ():
            piece = Piece(later, strategy.stakes, unit)
            if piece.assaults or piece.is_leader:
                parties.setdefault((standing(unit), piece.is_armor), []).append(piece)
        armed = [(h, pieces) for (h, _), pieces in parties.items() if any(p.attack for p in pieces)]
        self.foes = [Foe(later, strategy, h, pieces, n) for n, (h, pieces) in enumerate(armed)]
        self._near: dict[Hex, list[int]] = {}

    def near(self, hex_: Hex) -> list[int]:
        """The numbers of the foes that could attack the hex if nothing stood in their way."""
        if hex_ not in self._near:
            self._near[hex_] = [n for n, foe in enumerate(self.foes) if foe.influence & BIT[hex_]]
        return self._near[hex_]

    def threat(
        self, force: Force, hex_: Hex, hold: float, shift: int, dug_in: bool, codes: Sequence[int]
    ) -> Threat:
        """`codes` are the entries for the hex in the reach of each foe that is near it."""
        firm_sides = FIRM[hex_] >> SHIFT[hex_]
        firm = hampered = covered = flags = count = 0
        main: Force | None = None
        stormers: list[tuple[int, int, Force]] = []
        for number, code in zip(self._near[hex_], codes, strict=True):
            covered |= code
            if not code & _AROUND:
                continue
            foe = self.foes[number]
            party = foe.force
            flags, count = flags | foe.flag, count + len(party.pieces)
            if code & firm_sides:
                firm += party.attack
            else:
                hampered += party.attack
            if code & _FIRM_ASSAULT:
                stormers.append((party.attack, 0, party))
            elif code & _HAMPERED_ASSAULT:
                stormers.append((0, party.attack, party))
            if main is None or party.is_led or party.has_armor:
                main = party
        if main is None:
            return NO_THREAT
        spare = max(0.0, 1 - force.defence * (2 if hex_ in LAKE else 4) / (firm + hampered / 2))
        sides = covered & _AROUND
        room = _FULL_HEX * (sides & firm_sides).bit_count()
        hampered = min(hampered + max(0, firm - room), _FULL_HEX * (sides & ~firm_sides).bit_count())
        firm = min(firm, room)
        ringed = count > 1 and sides in _CONCENTRIC and self._style.encircles
        sealed = count > 2 and covered >> _ZONE_BITS & _AROUND == _AROUND and self._style.foresight
        toll = (ringed or sealed) + (ringed and count > 3 and sides.bit_count() > 4)

        indirect, direct = self.guns.on(hex_, force.companies, dug_in)
        support = columns_for(0.8 * (indirect.suppressions + direct.suppressions))
        if hex_ not in LAKE:
            support -= 0.4 * min(2.0, self._our_guns.on(hex_, 2 + (not firm), False)[0].suppressions)
        column = self._conditions.column(firm, hampered, main, force, hex_, False) + shift + support
        column += ringed * SHIFTS["concentric"]
        cost, _ = force.suffers(column, hex_, toll, hold, False)
        gain = max(0.1 * cost, cost - main.spends(column, False) - self._cold)
        # Whoever can come next to a stack can spot it for the guns.
        gain += self._style.gunfire * force.shelled(indirect.steps)
        if stormers:
            firm, hampered, party = max(stormers, key=lambda s: 2 * s[0] + s[1] + 8 * s[2].is_led)
            column = float(self._conditions.column(firm, hampered, party, force, hex_, True) + shift)
            # Armor follows a retreat and overruns it again, which costs about as much as a zone of control.
            toll = (toll if len(stormers) > 1 else 0) + (party.has_armor and self._style.foresight)
            cost, gone = force.suffers(column, hex_, toll, hold, True)
            if (stormed := cost - party.spends(column, True) - self._cold) > 0:
                gain = max(gain, stormed * (1 + 0.3 * (len(stormers) > 1)) + (1 - 0.6 * gone) * gain)
        return Threat(min(gain, force.stand[-1] + hold), flags, spare * self._style.foresight)
