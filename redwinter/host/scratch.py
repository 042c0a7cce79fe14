"""Trying things out: a scratch copy of a match, made from nothing but what one seat is given."""

from copy import deepcopy

from redwinter.engine import Game, IllegalCommand
from redwinter.engine.queries.position import Refusal, State, is_playable
from redwinter.host.seat import Seat
from redwinter.storage.match import Match, new_seed


def why_no_scratch(match: Match | None, seat: Seat, position: State | None = None) -> Refusal | None:
    """`position` is an earlier view of the seat's, to start from instead of the present.

    There is no match for a seat at a server.
    """
    if match and match.is_scratch:
        return Refusal("3", "scratch_of_scratch")
    if seat.view.outcome and not (position and not position.outcome):
        return Refusal("3", "scratch_after_end")
    if match and match.mode == "tournament" and not seat.view.outcome:
        return Refusal("3", "scratch_in_tournament")
    if seat.viewer == "watcher" and not seat.view.outcome:
        return Refusal("3", "not_a_player")
    if not position and (decision := seat.decision):
        return Refusal("3", "scratch_before_dice") if decision.kind == "dice" else None
    return None if is_playable(position or seat.view) else Refusal("3", "scratch_not_now")


def scratch_copy(match: Match | None, seat: Seat, position: State | None = None) -> Match:
    """One person plays both sides, with other dice, and hidden units are guesses. Raises IllegalCommand."""
    if refusal := why_no_scratch(match, seat, position):
        raise IllegalCommand.of(refusal)
    # The end of the game lifts the Fog of War from every view.
    side = None if seat.view.outcome or seat.viewer == "watcher" else seat.viewer
    if not position and (decision := seat.decision):
        game = Game.from_decision(decision, new_seed())
    else:
        game = Game.from_view(position or seat.view, side, new_seed())
    game.keep_moments(None)
    copy = Match(
        game,
        name=match.title if match else "",
        mode="solitaire",
        take_backs=True,
        notes=seat.notes,
        is_scratch=True,
    )
    if match and side:  # the other side's standing orders are its secret
        copy.orders[side] = deepcopy(match.orders[side])
    return copy
