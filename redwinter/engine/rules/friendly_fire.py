"""20.3 Friendly fire."""

from redwinter.engine.board.hexes import NEIGHBOURS, Hex, distance
from redwinter.engine.options import FRIENDLY_FIRE
from redwinter.engine.state import State, Unit


def stray_hexes(state: State, firer: Unit, target: Hex, dice: tuple[int, ...]) -> tuple[Hex, ...]:
    """After indirect fire rolls 2 or 3: the firer's own hexes that are next to the target and in range."""
    if not (state.uses(FRIENDLY_FIRE) and firer.counter.is_indirect and sum(dice) <= 3):
        return ()
    friends = [h for h in NEIGHBOURS[target] if h in state.stacks[firer.side]]
    return tuple(h for h in friends if not firer.hex or distance(firer.hex, h) <= firer.counter.range)
