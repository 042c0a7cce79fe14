"""20.7 Fog of War: what a side learns of each event."""

from dataclasses import replace

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ENEMY, HIDDEN, PAJARI, Side
from redwinter.engine.board.hexes import NOWHERE
from redwinter.engine.options import FOG_OF_WAR
from redwinter.engine.rules.fog_of_war import Viewer, height, in_box_order, is_drafting, is_known, view_of
from redwinter.engine.rules.noted_hexes import without_noted_hex
from redwinter.engine.rules.umpire import as_seen
from redwinter.engine.state import State


def apply_and_redact(event: ev.Event, viewer: Viewer, state: State) -> ev.Event | None:
    """Apply the event to the true position, and return it as the viewer learns of it, or None."""
    known: ev.Event | None = event
    if state.uses(FOG_OF_WAR):
        known = _through_the_fog(event, viewer, state)
    else:
        event.apply(state)
    return (
        without_noted_hex(known) if known and state.config.has_noted_hexes and viewer != "finnish" else known
    )


def _through_the_fog(event: ev.Event, viewer: Viewer, state: State) -> ev.Event | None:
    if viewer == "watcher":
        soviet, finnish = (
            _through_the_fog(event, "soviet", state.copy()),
            _through_the_fog(event, "finnish", state),
        )
        return soviet and finnish and (finnish if soviet == event else soviet)
    enemy = ENEMY[viewer]
    if getattr(event, "side", enemy) == viewer:
        event.apply(state)
        return event
    if isinstance(event, ev.Umpired):
        change = event.change if event.by == viewer else as_seen(event.change, view_of(state, viewer))
        event.apply(state)
        return replace(event, change=change)
    if isinstance(event, ev.Moved | ev.Placed):
        return _journey(event, state)
    if isinstance(event, ev.ActionTaken | ev.Marked | ev.SetAside):
        seen = _apply_and_look(event, event.units, enemy, state)
        is_own = all(state.units[id_].side == viewer for id_ in event.units)
        if is_own:
            return event
        is_private = state.phase == "setup" or (isinstance(event, ev.Marked) and event.mark == "on_top")
        return replace(event, units=seen) if seen and not is_private else None
    if isinstance(event, ev.Flipped):
        is_own = state.units[event.unit].side == viewer
        if _apply_and_look(event, (event.unit,), enemy, state) and (is_own or event.why != "setup"):
            return event
        # The owner must say when fire costs a step, but not whose (20.7.4).
        return replace(event, unit=HIDDEN) if event.why == "fire" else None
    event.apply(state)
    if isinstance(event, ev.Rolled):
        return _roll(event, state)
    return None if _is_secret(event, enemy, state) else event


def _is_secret(event: ev.Event, enemy: Side, state: State) -> bool:
    """For an event that is the enemy's, or nobody's."""
    match event:
        case ev.Screened() | ev.PhasePassed():
            return True
        case ev.BrokeDown() | ev.Regrouped():
            return enemy == "finnish"
        case ev.ReplacementsChanged():
            return event.change < 0  # it would tell that a hidden company was reduced
        case ev.Dug() | ev.MarkerLifted():
            return is_drafting(state, enemy)
    return False


def _apply_and_look(event: ev.Event, ids: tuple[str, ...], enemy: Side, state: State) -> tuple[str, ...]:
    """Those of the units that the viewer can identify before the event or after it."""
    units = state.units
    unseen = [id_ for id_ in ids if units[id_].side == enemy and not is_known(state, units[id_])]
    event.apply(state)
    unseen = [id_ for id_ in unseen if not is_known(state, units[id_])]
    return in_box_order([id_ for id_ in ids if id_ not in unseen])


def _journey(event: ev.Moved | ev.Placed, state: State) -> ev.Event | None:
    """Moves are watched: the counters that go, dummies among them, can be counted but not all named."""
    origin = next((state.units[id_].hex for id_ in event.units), NOWHERE)
    counters = height(state, event.side, origin) if origin else len(event.units)
    seen = _apply_and_look(event, event.units, event.side, state)
    if origin:
        counters -= height(state, event.side, origin)
    units = (*seen, HIDDEN) if len(seen) < counters else seen
    if isinstance(event, ev.Placed):
        return None if event.why == "setup" else replace(event, units=units)
    return ev.Moved(
        event.side, units, event.origin, event.hex, event.gait
    )  # the cost would tell who has skis


def _roll(event: ev.Rolled, state: State) -> ev.Event | None:
    if event.test == "recovery":
        # Its modifiers, or just its dice and its result, would tell of Pajari or a kitchen in the stack.
        return event if event.hex in state.exposed else None
    if event.test in ("anti_tank", "raid", "lmgs", "mine", "obstacle", "quality", "hunt"):
        return event  # all who take part have been revealed
    seen = in_box_order(id_ for id_ in event.units if is_known(state, state.units[id_]))
    if event.test in ("heart", "escape", "return") and event.units == (PAJARI,):
        return event if seen else replace(event, hex=NOWHERE)
    # Whether a hex rolls for the cold at all tells if someone in it lacks a Bonfire, or has a Skull.
    return replace(event, units=seen) if seen or event.test != "sub_zero" else None
