"""A clicked enemy stack's reach and field of fire."""

from typing import Final

from pygame import Surface

from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.counters import ENEMY, Side
from redwinter.engine.queries.enemy_turn import next_enemy_turn, stack_reach
from redwinter.engine.queries.position import State
from redwinter.ui.board import SIDE_COLOURS, BoardView

_FIRE: Final = (226, 96, 16)


class InspectedStack:
    """It is shown for as long as `view` is."""

    def __init__(self, view: State, side: Side, hex_: Hex) -> None:
        self.view, self.hex, self._colour = view, hex_, SIDE_COLOURS[ENEMY[side]]
        self._turn, self._reach = next_enemy_turn(view, side), stack_reach(view, side, hex_)

    def under(self, surface: Surface, board: BoardView) -> None:
        if reach := self._reach:
            board.marks.tint(surface, reach.moves, (*self._colour[:3], 52))
            board.marks.outline(surface, reach.moves | {self.hex}, self._colour, 0.08)
        board.marks.ring(surface, self.hex, self._colour, 0.12)

    def over(self, surface: Surface, board: BoardView) -> None:
        if self._reach:
            board.marks.gunsights(surface, self._reach.fire, _FIRE)

    @property
    def legend(self) -> str:
        name = hex_name(self.hex)
        if not (reach := self._reach):
            return f"The stack in {name} has no turn left."
        fire = "Gunsights: its shots if it stays." if reach.fire else "If it stays, it has no shot."
        guess = " Hidden counters are taken to move as a company, and not to fire." * reach.is_estimate
        return f"Outlined: where the stack in {name} can move on turn {self._turn}. {fire}{guess}"
