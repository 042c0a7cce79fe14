"""Positions told apart only by what fire has done to them."""

from collections import defaultdict
from collections.abc import Iterable

from redwinter.engine import events as ev
from redwinter.engine.board.counters import PAJARI
from redwinter.engine.board.hexes import NOWHERE, Hex
from redwinter.engine.state import State

Damage = int
"""A set of changes to the position, each a bit whose meaning a `DamageTable` holds."""


class DamageTable:
    """The changes that fire can make to one position, and the positions that result."""

    def __init__(self, state: State) -> None:
        self.base = state
        self._changes: list[ev.Event | Hex] = []
        """Each an event, or a hex that has been Suppressed."""
        self._bits: dict[ev.Event | Hex, Damage] = {}
        self._in_hex: defaultdict[Hex, Damage] = defaultdict(int)
        self._states = {0: state}
        self._steps: defaultdict[str, Damage] = defaultdict(int)

    def in_hex(self, hex_: Hex) -> Damage:
        """With NOWHERE, the changes that are to no one hex."""
        return self._in_hex[hex_]

    def steps(self, ids: Iterable[str]) -> Damage:
        """The changes that are a step lost by one of these units."""
        return sum(self._steps.get(id_, 0) for id_ in ids)

    def suppressed(self, hex_: Hex) -> Damage:
        return self._bit(hex_, hex_)

    def of(self, events: Iterable[ev.Event], far_reaching: bool) -> Damage:
        """What these events did to stacks and, if `far_reaching`, to Pajari and to the game."""
        damage = 0
        for event in events:
            if isinstance(event, ev.Flipped | ev.Eliminated):
                unit = self.base.units[event.unit]
                damage |= (bit := self._bit(event, unit.hex))
                self._steps[unit.id] |= bit
            elif isinstance(event, ev.BonfireChanged):
                damage |= self._bit(event, event.hex)
            elif far_reaching and (
                isinstance(event, ev.ControlChanged | ev.GameEnded)
                or (isinstance(event, ev.Placed | ev.SetAside) and PAJARI in event.units)
            ):
                damage |= self._bit(event, NOWHERE)
        return damage

    def _bit(self, change: ev.Event | Hex, hex_: Hex) -> Damage:
        if (bit := self._bits.get(change)) is None:
            bit = self._bits[change] = 1 << len(self._changes)
            self._changes.append(change)
            self._in_hex[hex_] |= bit
        return bit

    def state(self, damage: Damage) -> State:
        if (state := self._states.get(damage)) is None:
            known, missing = damage, []
            while known not in self._states:  # bits are in the order in which their changes can happen
                missing.append(self._changes[last := known.bit_length() - 1])
                known ^= 1 << last
            state = self._states[damage] = self._states[known].copy()
            for change in reversed(missing):
                if isinstance(change, ev.Event):
                    change.apply(state)
                else:
                    state.suppressed |= {change}
        return state
